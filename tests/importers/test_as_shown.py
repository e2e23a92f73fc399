"""Each importer gives what its program shows, and leaves out what that program hides."""

import re

import pytest

from importing import imported
from rulepress.diagnostics import Report
from rulepress.importers.dialects import read_draft
from rulepress.importers.opening import open_game
from rulepress.source import writing
from rulepress.source.files import Folder
from rulepress.web.page import web_page
from support import run, write_game
from word_files import NAMES, PICTURE, paragraph, table, word_file, words


def drafted(folder, files, dialect):
    """The first chapter without its title, and all that is said."""
    write_game(folder, files)
    draft = read_draft(folder, Folder(folder), dialect)
    chapter = next(text for path, text in draft.files().items() if "top" in path).decode()
    said = "\n".join(problem.message for problem in (*draft.losses, *draft.hidden, *draft.changes))
    return chapter.removeprefix("# Top\n").strip(), said


def style(id, kind, look, based_on=""):
    inside = f'<w:name w:val="{id}"/><w:basedOn w:val="{based_on}"/><w:rPr>{look}</w:rPr>'
    return f'<w:style w:type="{kind}" w:styleId="{id}">{inside}</w:style>'


STYLES = (
    style("heading 1", "paragraph", "<w:b/>")
    + style("Unseen", "character", "<w:vanish/>")
    + style("Twist", "character", "", "Unseen")
    + style("Aside", "paragraph", "<w:vanish/>")
    + style("Term", "character", "<w:b/>")
    + style("Strong", "character", "<w:b/>")
    + style("Verse", "paragraph", "<w:i/>")
    + style("Emphasis", "character", "<w:i/>")
)
DROP_CAP = '<w:p><w:pPr><w:framePr w:dropCap="drop"/></w:pPr><w:r><w:rPr><w:b/></w:rPr><w:t>T</w:t></w:r></w:p>'
HIDDEN_NOTE = '<w:r><w:rPr><w:vanish/></w:rPr><w:footnoteReference w:id="1"/></w:r>'


def styled(text, id, more=""):
    return words(text, f'<w:rStyle w:val="{id}"/>{more}')


@pytest.mark.parametrize(
    ("body", "ours"),
    [
        (paragraph(words("A cook.") + styled("A spy.", "Twist")), "A cook."),
        (paragraph("A spy.", "Aside", listed=1) + paragraph("A cook.", listed=1), "2. A cook."),
        (paragraph(words("A spy.") + words("A cook.", '<w:vanish w:val="0"/>'), "Aside"), "A cook."),
        (
            paragraph(words("A cook.") + HIDDEN_NOTE + PICTURE.replace("<w:r>", "<w:r><w:rPr><w:vanish/></w:rPr>")),
            "A cook.",
        ),
        (table(["Who", "Is"], [styled("Ada", "Unseen")] * 2, ["Bo", "cook"]), "| Who | Is |\n|---|---|\n| Bo | cook |"),
        (paragraph(styled("Grit", "Term") + styled(" roll", "Strong", '<w:b w:val="0"/>')), "**Grit** roll"),
        (paragraph(words("Aboard the ") + styled("Eel", "Emphasis"), "Verse"), "*Aboard the* Eel"),
        (DROP_CAP + paragraph("he marsh wakes."), "The marsh wakes."),
        (paragraph(words("ooþ", '<w:rFonts w:ascii="Wingdings"/>')), "☐☐☑"),
        (
            paragraph('<w:r><w:sym w:font="Wingdings" w:char="F0A8"/><w:sym w:font="Wingdings" w:char="F0E0"/></w:r>'),
            "☐→",
        ),
    ],
    ids=range(10),
)
def test_word(body, ours, tmp_path):
    parts = {"word/styles.xml": f"<w:styles {NAMES}>{STYLES}</w:styles>"}
    text, said = drafted(tmp_path, {"a.docx": word_file(paragraph("Top", "heading 1") + body, **parts)}, "word")
    assert text == ours
    assert set(said.splitlines()) == ({"hidden text is left out"} if "cook" in ours else set())


@pytest.mark.parametrize(
    ("typed", "ours"),
    [
        ("## Tides {purple}", "## Tides"),
        ("## Tides {#sea,purple}", "## Tides {#sea}"),
        ("{{wide\nThe tide {purple} turns.\n}}", "The tide turns."),
        (
            "[map](https://example.org/m) and [map], not [x].",
            "[map](https://example.org/m) and [map](https://example.org/m), not [x].",
        ),
        ("$[foe](Eel (large)) and $[foe].", "Eel (large) and Eel (large)."),
        ("[full]: $[first] $[last]\n\n[first]: Ada\n\n$[full]!\n\n[last]: Reed\n\n[last]: $[last]er", "Ada Reeder!"),
        ("[n]: 5\n\n$[n]($[n + 1]), $[n]($[n + 1]), $[signed(floor(n / 2))], $[toRomans(n)]", "6, 7, +3, VII"),
        ("[unused]: a note to myself\n\nText.", "Text."),
        ("A cook. {{display:none A spy.}}", "A cook."),
        ("A cook. <span hidden>A spy.</span>", "A cook."),
        ("A cook.\n\n<div style='display: none'>\nA spy.\n</div>", "A cook."),
        ("<style>.twist { display: none }</style>\n\nA cook.\n\n{{twist\nA spy.\n}}", "A cook."),
        ("{{note,secret\nA spy.\n}}", "::: secret\nA spy.\n:::"),
    ],
)
def test_the_homebrewery(typed, ours, tmp_path):
    assert drafted(tmp_path, {"a.md": f"# Top\n\n{typed}"}, "homebrewery")[0] == ours


RAT = """---
statblock: true
name: Rat
hp: 1
languages: Squeak
traits: [{name: Keen, desc: Smells.}, {name: Small, desc: Hides.}]
actions: [{name: Bite, desc: Once.}, {name: Flee, desc: Far.}]
---
"""
KING = """```statblock
extends: Rat
name: King
languages+: and Common
traits-: [{name: Small}]
actions: [{name: Bite, desc: Twice.}, {name: Call, desc: More.}]
actions~: [{name: Fly, desc: Never.}]
```"""
MOODS = "| 1d2 | Mood |\n| --- | --- |\n| 1-2 | Glum |\n\n^moods"


@pytest.mark.parametrize(
    ("typed", "ours", "said"),
    [
        ("| Rats |\n|---|\n| `dice: 2d4\\|avg` |", "| Rats |\n| --- |\n| 2d4 |", ""),
        ("`dice:1d20+4|noform|noparens|text(+4)` to hit", "+4 to hit", ""),
        ("`dice: [](Top.md#^moods)`\n\n" + MOODS.replace("1d2", "dice: 1d2"), MOODS, ""),
        ("Roll on `dice: 2d[[Rat^kinds]]|Kind`.", "Roll on [Rat](#rat-at-1).", ""),
        ("Meet `dice: #npc`", "Meet", "`dice: #npc` is left out"),
        (
            "Add $\\frac{Grit}{2} \\times d^2$, for $5 or $6.",
            "Add Grit / 2 × d<sup>2</sup>, for $5 or $6.",
            "maths is set",
        ),
        ("$$\n\\begin{cases} 1 \\end{cases}\n$$", "`\\begin{cases} 1 \\end{cases}`", "printed as its TeX"),
        ("![[rules.pdf#page=3]]", "rules.pdf › page=3", "`rules.pdf` is no note or picture"),
        ("> [!secret]- Twist\n> A spy.", "::: secret Twist\nA spy.\n:::", ""),
        (
            KING,
            "::: statblock\n## King\n\n**Hit Points** 1  \n**Languages** Squeak and Common\n\n***Keen.*** Smells.\n\n"
            "### Actions\n\n***Bite.*** Twice.\n\n***Flee.*** Far.\n\n***Call.*** More.\n:::",
            "",
        ),
    ],
)
def test_obsidian(typed, ours, said, tmp_path):
    text, told = drafted(tmp_path, {"Top.md": typed, "Rat.md": RAT, "rules.pdf": "%PDF"}, "obsidian")
    assert text == ours
    assert said in told if said else not told


SECRETS = {
    ".obsidian/app.json": "{}",
    "Inn.md": "A cook.\n\n![[Plot]]\n\n::: only gm\nHUSH1\n:::\n\n%% HUSH0",
    "Plot.md": "---\nonly: gm\nbroken: [\n---\nHUSH2[^1]\n\n[^1]: HUSH3",
    "Folk/Folk.md": "---\ntags: [gm]\n---\nHUSH4",
    "Folk/Ada.md": "A miller.",
    "Folk/Bo.md": "---\ngm_only: true\n---\nHUSH5",
    "HUSH6/One.md": "---\nonly:\n  - gm\n---\nHUSH7",
    "HUSH6/Two.md": "---\nonly: gm\n---\nHUSH8",
    "Wip.md": "---\ndraft: true\n---\nHUSH9",
}


def test_a_note_for_the_gm_stays_so_in_a_vault_and_once_imported(tmp_path):
    vault = write_game(tmp_path / "vault", SECRETS)
    imported(vault, tmp_path / "game")
    for where in (vault, tmp_path / "game"):
        game = open_game(where, Report())
        players, gm = (web_page(game.edition(name), 1, Report()).decode() for name in ("standard", "gm"))
        assert "A cook." in players
        assert "A miller." in players
        assert [number for number in range(10) if f"HUSH{number}" in players] == []
        assert [number for number in range(10) if f"HUSH{number}" in gm] == [*range(1, 9)]


def test_a_mark_that_names_no_tag_is_not_forgotten(tmp_path):
    note = {".obsidian/app.json": "{}", "Top.md": "---\nhidden: true\n---\nA spy."}
    assert "secret: yes" in drafted(tmp_path, note, "obsidian")[0]
    write_game(tmp_path, {"Plot.md": "---\nonly: gm\n---\nA plot."})
    assert "Top.md:2:1: error: `hidden` marks a secret" in run("check", tmp_path).stderr


def test_the_report_names_what_is_marked_as_secret_but_printed(tmp_path):
    write_game(tmp_path, {"a.txt": "# Inn\n\n## Cellar (GM only)\n\nA body.\n\n## Secret doors\n"})
    assert re.findall("“(.*)” is printed", imported(tmp_path / "a.txt", tmp_path / "game")[1]) == ["Cellar (GM only)"]


@pytest.mark.parametrize("stop_at", [1, 3])
def test_an_import_that_is_interrupted_leaves_nothing(stop_at, tmp_path, monkeypatch):
    written = []

    def interrupt(_):
        written.append(_)
        if len(written) == stop_at:
            raise KeyboardInterrupt

    write_game(tmp_path, {"a.txt": "# One\n\n# Two\n"})
    monkeypatch.setattr(writing.os, "fsync", interrupt)
    assert run("import", tmp_path / "a.txt", "-o", tmp_path / "new/game").exit_code != 0
    assert [path.name for path in tmp_path.iterdir()] == ["a.txt"]
