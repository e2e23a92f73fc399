"""Errata hold each edit that shows in print, on its page, and nothing else."""

import random
import re
import shutil
from pathlib import Path

import pypdfium2
import pytest

from rulepress.diagnostics import Report
from rulepress.errata.comparing import errata_between
from rulepress.errata.edits import edits_between
from rulepress.errata.recording import record_of
from rulepress.errata.wording import as_markdown
from rulepress.game.labels import labels_of
from rulepress.outputs.history import VersionHistory
from rulepress.schema.history import Passage, read_record
from support import ROOT, load_edition, run, write_game

WORDS = ["salt", "road", "well", "bird", "rope", "night", "lamp", "dust", "mule", "track", "stone", "wind"]
TOKEN = re.compile(r"\b[qz]\d{3}\b")
"""Each stands once in the source. An edit turns q001 into z001."""


def files_of(edited=(), is_moved=False):
    """Tokens below 100 are in prose, those up to 103 constants, and the others cells. 103 and 250 are not printed."""
    pick = random.Random(1)

    def token(number):
        return f"{'z' if number in edited else 'q'}{number:03}"

    def sentence(number):
        return (
            f"{' '.join(pick.choices(WORDS, k=22)).capitalize()} {token(number)} {' '.join(pick.choices(WORDS, k=9))}."
        )

    paragraphs = [" ".join(map(sentence, range(start, start + 4))) for start in range(0, 40, 4)]
    paragraphs[2] += " It costs {{ c100 }}, or {{ c101 }} at night."
    paragraphs[8] += " The toll is {{ c100 }} and {{ c102 }} for a mule."
    if is_moved:
        paragraphs.insert(0, paragraphs.pop(5))
    constants = "".join(f"  c{number}: '\"{token(number)}\"'\n" for number in range(100, 104))
    rows = "".join(f"Thing {row},{token(200 + row)},{pick.choice(WORDS)} and more,{token(250)}\n" for row in range(45))
    keys = "collections:\n  Gear: {from: gear.csv, fields: {note: {hide: yes}}}\n"
    return {
        "game.yaml": f"title: Salt\npaper: a5\nlanguage: en\ncontents: 0\nconstants:\n{constants}{keys}",
        "chapters/one.md": "# One\n\n" + "\n\n".join(paragraphs) + "\n\n## Gear\n\n::table gear\n",
        "gear.csv": f"Name,Mark,Use,Note\n{rows}",
    }


def printed_tokens(game, out, *more):
    """Each token with each page that it is on, by the PDF itself."""
    assert run("build", game, "--only", "rulebook", "-j", "1", "-o", out, *more).exit_code == 0
    book = pypdfium2.PdfDocument(out / game.name / "standard/rulebook.pdf")
    texts = [page.get_textpage().get_text_range() for page in book]
    return sorted((token, number) for number, text in enumerate(texts, 1) for token in TOKEN.findall(text))


def words_between(mark, text):
    """A lone "or" between two edits joins them into one."""
    runs = re.findall(f"{mark}(.*?){mark}", text)
    return [word.strip(",.") for run in runs for word in re.split(" (?:or|and) ", run)]


@pytest.fixture(scope="module")
def first_printing(tmp_path_factory):
    game = write_game(tmp_path_factory.mktemp("first") / "salt", files_of())
    return game, printed_tokens(game, game.parent / "out")


@pytest.mark.parametrize("seed", [1, 2])
def test_random_edits_are_listed_on_their_pages_and_nothing_else(seed, first_printing, tmp_path):
    old, old_tokens = first_printing
    pick = random.Random(seed)
    edited = {
        *pick.sample(range(40), 12),
        *pick.sample(range(100, 103), 2),
        *pick.sample(range(200, 245), 12),
        103,
        250,
    }
    game = write_game(tmp_path / "salt", files_of(edited, is_moved=seed == 2))
    new_tokens = printed_tokens(game, tmp_path / "out")

    text = run("errata", game, "--since", old, "-j", "1").stdout.partition("## The book")[2]

    cut, added = [], []
    for was, now, lines in re.findall(r"### p\. (\d+)(?: \(now p\. (\d+)\))?\n([^#]*)", text):
        cut += [(word, int(was)) for word in words_between("~~", lines)]
        added += [(word, int(now or was)) for word in words_between(r"\*\*", lines)]
    assert len({page for _, page in added}) > 3
    assert sorted(added) == [(token, page) for token, page in new_tokens if token[0] == "z"]
    assert sorted(cut) == [(token, page) for token, page in old_tokens if int(token[1:]) in edited]


@pytest.mark.parametrize("place", ["page", "end"])
def test_a_note_that_is_typed_at_its_mark_is_listed_on_its_own_page(tmp_path, place):
    def game(name, token):
        text = f"# One\n\nA.[^a]\n\n\\page\n\nB.^[Or {token}.]\n\n\\page\n\nC.\n\n[^a]: First."
        return write_game(tmp_path / name, {"game.yaml": f"title: Salt\nfootnotes: {place}", "a.md": text})

    old, new = game("old", "q001"), game("new", "z001")
    [(_, page)] = printed_tokens(new, tmp_path / "out")
    assert f"### p. {page}\n" in run("errata", new, "--since", old, "-j", "1").stdout


def test_change_marks_move_nothing_and_the_errata_print(first_printing, tmp_path):
    old, old_tokens = first_printing
    game = write_game(tmp_path / "salt", files_of({1}))

    marked = printed_tokens(game, tmp_path / "out", "--since", old)
    assert run("errata", game, "--since", old, "-j", "1", "-o", tmp_path / "errata.pdf").exit_code == 0

    assert sorted((token.replace("z", "q"), page) for token, page in marked) == old_tokens
    book = pypdfium2.PdfDocument(tmp_path / "out/salt/standard/rulebook.pdf")
    colours = [
        {colour for _, colour in page.render(scale=0.7).to_pil().convert("RGB").getcolors(99999)} for page in book
    ]
    assert [number for number, seen in enumerate(colours, 1) if (255, 230, 128) in seen] == [dict(marked)["z001"]]
    assert "q001 z001" in pypdfium2.PdfDocument(tmp_path / "errata.pdf")[0].get_textpage().get_text_range()


def test_errata_write_no_pages_of_the_book_and_leave_a_later_build_whole(first_printing, tmp_path, monkeypatch):
    old, old_tokens = first_printing
    game = write_game(tmp_path / "salt", files_of({1}))
    with monkeypatch.context() as patch:
        patch.delattr("rulepress.layout.units.making.write_unit")
        text = run("errata", game, "--since", old, "-j", "1").stdout

    assert f"### p. {dict(old_tokens)['q001']}\n" in text
    built = printed_tokens(game, tmp_path / "out")
    assert sorted((token.replace("z", "q"), page) for token, page in built) == old_tokens


def told(old, new):
    sides = ([Passage(text=text, heading=heading) for heading, text in side] for side in (old, new))
    return [(edit.heading, *(run.text for run in edit.runs if run.kind != "same")) for edit in edits_between(*sides)]


ROPE, WELL = "A rope holds two people at once.", "The well is dry in late summer."


@pytest.mark.parametrize(
    ("old", "new", "edits"),
    [
        ([("A", ROPE), ("B", WELL)], [("A", WELL), ("B", ROPE)], []),
        ([("A", f"{ROPE} {WELL}")], [("A", ROPE), ("A", WELL)], []),
        (
            [("Rat", "HP 4"), ("Bat", "HP 5")],
            [("Rat", "HP 5"), ("Bat", "HP 4")],
            [("Rat", "4", "5"), ("Bat", "5", "4")],
        ),
        ([("Rat", "Rat"), ("Rat", "HP 4")], [("Vole", "Vole"), ("Vole", "HP 4")], [("Vole", "Rat", "Vole")]),
        ([("A", ROPE), ("A", WELL)], [("A", WELL), ("A", ROPE.replace("two", "three"))], [("A", "two", "three")]),
        ([("A", ROPE)], [], [("A", ROPE)]),
    ],
    ids=["moved", "parted", "swapped figures", "renamed", "moved and edited", "all gone"],
)
def test_what_has_only_moved_is_no_edit(old, new, edits):
    assert told(old, new) == edits


GAME = {
    "game.yaml": """
        title: Salt
        constants: {bonus: 1, villain: 71}
        attributes: {Grit: {roll: 3d6}}
        derived: {Load: grit + bonus}
        rolls: {ambush: 1d6, forage: 2d6 + bonus}
        collections:
          Spells: {entries: {Rust: {cost: 1, text: Iron fails.}, Fear: {cost: 2, text: They run.}}}
        cards: {Spells: }
        """,
    "editions/gm.yaml": "tags: [gm]",
    "chapters/one.md": "# One\n\nRoll {{ forage }}.\n\n::table spells\n\nThe cook is the thief of bells.\n\n"
    "::: only gm\nHe is {{ villain }}, and rolls {{ ambush }}.\n:::\n",
}


def errata_after(tmp_path, *changes, edition="standard"):
    files = dict(GAME)
    for was, now in changes:
        files = {path: text.replace(was, now) for path, text in files.items()}
    old, new = write_game(tmp_path / "old", GAME), write_game(tmp_path / "new", files)
    records = [record_of(load_edition(game, edition), Report()) for game in (old, new)]
    found = errata_between(*records, lambda: [record_of(load_edition(new, "gm"), Report())])
    return found, as_markdown(found, labels_of("en"))


def test_rules_cards_and_sheets(tmp_path):
    found, text = errata_after(tmp_path, ("bonus: 1", "bonus: 2"), ("cost: 2", "cost: 3"))
    assert "*Forage*: ~~2d6 + 1~~ **2d6 + 2** (Average 8 → 9)" in text
    assert "*Load*: ~~Grit + 1~~ **Grit + 2**" in text
    assert ", Cost*: Fear · ~~2~~ **3**" in text
    assert found.reprints == {"Spells": ["Fear"], "Character sheet": [], "Ready-made characters": []}


def test_drawn_things_tables_and_notes_say_which_they_are(tmp_path):
    def record(name, boxes, key, rest, note):
        text = (
            f'# One\n\nRun.[^a]\n\n::track alarm title="Alarm"\n\n::map hexes=3x3 Mill={key}\n\n## Mill\n\n'
            f"::table rests\n\n[^a]: You may {note}."
        )
        keys = f"constants: {{alarm: {boxes}}}\ntables:\n  rests: {{title: Camps, rows: [Dry, {rest}]}}"
        return record_of(load_edition(write_game(tmp_path / name, {"game.yaml": keys, "a.md": text})), Report())

    found = errata_between(record("old", 6, "0101", "Wet", "walk"), record("new", 8, "0302", "Cold", "ride"))

    text = as_markdown(found, labels_of("en"))
    assert "*Alarm*: ~~6~~ **8**" in text
    assert re.search(r"Alarm \(.* ~~6\)~~ \*\*8\)", text)
    assert "Mill (Map: ~~" in text
    assert re.search(r"\*Camps.*~~Wet~~", text)
    assert "*One*: You may ~~walk.~~" in text
    assert len(found.book) == 4


def test_no_secret_of_another_edition(tmp_path):
    secrets = [("villain: 71", "villain: 72"), ("ambush: 1d6", "ambush: 1d8"), ("He is", "She is")]
    assert errata_after(tmp_path, *secrets)[0].is_empty
    assert "*Villain*: ~~71~~ **72**" in errata_after(tmp_path, *secrets, edition="gm")[1]

    found, text = errata_after(
        tmp_path, ("The cook is the thief of bells.\n\n::: only gm\n", "::: only gm\nThe cook is the thief of rings.\n")
    )
    assert len(found.book) == 1
    assert "thief" not in text


def test_a_version_that_was_published_keeps_its_record(tmp_path):
    history, report = VersionHistory(tmp_path), Report()
    for contents in (b"first", b"first", b"second", b"second", b"first"):
        write_game(tmp_path, history.addition("1.0", "gm", contents, report))
    assert {path.parent.name: path.read_bytes() for path in tmp_path.glob("*/gm.json")} == {
        "1.0": b"first",
        "1.0+2": b"second",
    }
    assert [problem.is_advice for problem in report.problems] == [True]
    assert list(history.addition("../..", "gm", b"", report)) == [tmp_path / "unnumbered/gm.json"]


def test_a_stored_record_still_serves(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(ROOT / "tests/format-1/product-line", tmp_path / "line"))
    stored = Path("published/ferry/history/1.0/standard.json")
    assert read_record(stored.read_bytes(), stored.name).version == "1.0"

    text = run("errata", "ferry", "--since", "1.0", "--published", "published", "-j", "1").stdout

    assert re.findall(r"~~(.*?)~~ \*\*(.*?)\*\*", text) == [("2", "3"), ("2", "3")]
    assert "The versions there are: 1.0." in run("errata", "ferry", "--since", "2", "--published", "published").stderr


def test_diff_says_what_differs_inside_a_chapter(tmp_path):
    game = write_game(tmp_path, GAME | {"editions/easy.yaml": "constants: {bonus: 3}"})
    assert "One\n      Roll 2d6 + [-1.-] {+3.+}" in run("diff", game, "standard", "easy").stdout


@pytest.mark.parametrize(("mark", "name"), [("**", "bold"), ("*", "italic"), ("~~", "struck out")])
def test_a_change_of_emphasis_alone_is_listed(tmp_path, mark, name):
    found, text = errata_after(tmp_path, ("the thief of", f"{mark}the thief{mark} of"))
    assert f"The cook is ~~the thief~~ **the thief** (now {name}) of bells." in text
    assert [edit.words for edit in found.book] == [(3, 4)]


def test_emphasis_is_no_edit_round_a_stop_or_against_a_record_without_any(tmp_path):
    def record(name, text):
        return record_of(load_edition(write_game(tmp_path / name, {"a.md": f"# A\n\n{text}"})), Report())

    inside, outside, plain = record("a", "**Run.** Far."), record("b", "**Run**. Far."), record("c", "Run. Far.")
    assert errata_between(inside, outside).is_empty
    assert "(now plain)" in as_markdown(errata_between(inside, plain), labels_of("en"))
    assert errata_between(plain.model_copy(update={"has_emphasis": False}), inside).is_empty
