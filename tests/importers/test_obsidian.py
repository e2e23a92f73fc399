import pytest

from importing import imported
from support import run, write_game

VAULT = {
    ".obsidian/templates.json": '{"folder": "Forms"}',
    "Forms/Blank.md": "<% tp.file.title %>",
    "01) Start.md": "Meet [[03) Rats|the rats]] and [[Nobody]].\n\n![[Hoard#Chest]]\n\n#draft #todo/soon\n",
    "02) Places/Attic.md": "---\ntags: [room]\n---\nDust.\n\n"
    "| Who | Where |\n|---|---|\n| [[02) Places/Hoard|gold]] | up |\n",
    "02) Places/Hoard.md": "## Chest\n10 coins\nA ring\n\n## Shelf\n![[map.svg|200]]\n",
    "02) Places/02) Places.md": "Where things are.\n",
    "03) Rats.md": "A #small foe.\n",
    "pictures/map.svg": '<svg xmlns="http://www.w3.org/2000/svg"/>',
}


def converted(text, tmp_path, **others):
    vault = write_game(tmp_path / "vault", {".obsidian/app.json": "{}", "Top.md": text, **others})
    chapters, _ = imported(vault, tmp_path / "game")
    return next(text for name, text in chapters.items() if "top" in name).removeprefix("# Top\n").strip()


def test_a_vault_becomes_a_game(tmp_path):
    chapters, report = imported(write_game(tmp_path / "vault", VAULT), tmp_path / "game")
    assert chapters == {
        "01-start.md": "# Start\n\nMeet [the rats](#rats) and Nobody.\n\n**Chest**\n\n10 coins  \nA ring\n",
        "02-places.md": "# Places\n\nWhere things are.\n\n## Attic\n\nDust.\n\n"
        "| Who | Where |\n| --- | --- |\n| [gold](#hoard) | up |\n\n"
        "## Hoard\n\n### Chest\n\n10 coins  \nA ring\n\n### Shelf\n\n![](art/map.svg){width=200px}\n",
        "03-rats.md": "# Rats\n\nA small foe.\n",
    }
    assert "01) Start.md:1:1: there is no note `Nobody`" in report
    assert run("check", tmp_path / "game", "--strict").exit_code == 0


@pytest.mark.parametrize(
    ("typed", "ours"),
    [
        ("> [!warning|no-title] Unseen\n> Mind the gap.", "::: box\nMind the gap.\n:::"),
        ("> [!note|no-title]\n> # Ropes\n> Fray.\n> ## Knots", "::: note Ropes\nFray.\n\n**Knots**\n:::"),
        ("> [!tip]-\n> Run.", "::: box Tip\nRun.\n:::"),
        ("> [!readaloud]\n> Mist.", "::: read-aloud\nMist.\n:::"),
        ("```ad-example\ntitle: Ford\nWade.\n```", "::: example Ford\nWade.\n:::"),
        ("---\nlevel: 3\n---\nLevel `= this.level`, roll `dice: 1d6|avg`.", "Level 3, roll 1d6."),
        ("Owner:: Ada", "**Owner** Ada"),
        ("Room #3 of {{this}}, `#code`.", "Room #3 of \\{{this}}, `#code`."),
        ("Before.\n\n```dataview\nLIST\n```", "Before."),
        ("> [!tip] Ties\n> ```dataview\n> LIST\n\nAfter.", "::: box Ties\n:::\n\nAfter."),
        ("---\nabout: 'One.\n\nTwo lines.'\n---\nText.", "Text."),
        ("![[Top]]", "[Top](#top)"),
        ("Go to area #B2", "Go to area #B2"),
        ("She is (age:: 40) years old.", "She is 40 years old."),
        ("A ring\n<u>A comb</u>\n==A key==\n<div>x</div>", "A ring  \n<u>A comb</u>  \n==A key==\n<div>x</div>"),
        ("From 5%% of {{this}} to 9%% of it.", "From 5%% of \\{{this}} to 9%% of it."),
        ("Seen.%%Hidden.%% `%%`", "Seen.%%Hidden.%% `%%`"),
        ("Seen. %% One.\n\n# Two.\n\nThree. %% Seen.", "Seen. %% One.%%\n\n%%# Two.%%\n\n%%Three. %% Seen."),
        ("%%\n# One.\n\n[[Two]]\n%%", "%%\n# One.\n\n[[Two]]\n%%"),
        ("```statblock\ntraits:\n- [Keen, She sees, far.]\n```", "::: statblock\n***Keen.*** She sees, far.\n:::"),
    ],
)
def test_each_construct(typed, ours, tmp_path):
    assert converted(typed, tmp_path) == ours


def test_a_stat_block_keeps_every_field(tmp_path):
    block = """```statblock
layout: Basic 5e Layout
name: Eel
size: Large
type: beast
ac: 12
hp: 22
hit_dice: 5d8
stats: [14, 12, 10, 2, 10, 3]
saves:
  - dexterity: 3
morale: 7
actions:
  - name: Bite
    desc: One target.
```"""
    text = converted(block, tmp_path)
    assert text.startswith("::: statblock\n## Eel\n\n*Large beast*\n\n**Armor Class** 12  \n**Hit Points** 22 (5d8)")
    assert "| 14 (+2) | 12 (+1) | 10 (+0) | 2 (-4) | 10 (+0) | 3 (-4) |" in text
    assert "**Saving Throws** Dexterity +3  \n**Morale** 7\n\n### Actions\n\n***Bite.*** One target.\n:::" in text


def test_a_link_finds_its_note_among_equal_headings(tmp_path):
    text = converted("## Rats\n\nSee [[Rats]].", tmp_path, **{"Rats.md": "Many."})
    assert "See [Rats](#rats-at-1)." in text
    assert (tmp_path / "game/chapters/01-rats.md").read_text().startswith("# Rats {#rats-at-1}\n")


def test_strict_line_breaks_are_kept_strict(tmp_path):
    assert converted("One\ntwo", tmp_path, **{".obsidian/app.json": '{"strictLineBreaks": true}'}) == "One\ntwo"


def test_each_footnote_stays_with_its_own_note(tmp_path):
    others = {"Ada.md": "## Wants\nFlour.[^1]\n\n## Fears\nFire.[^2]\n\n[^1]: Of [[Top]].\n[^2]: Much."}
    text = converted("Old.[^1]\n\n[^1]: Very.\n\n![[Ada#Wants]]", tmp_path, **others)
    assert text == "Old.[^3]\n\n**Wants**\n\nFlour.[^1]\n\n[^3]: Very.\n\n[^1]: Of [Top](#top)."
    assert run("check", tmp_path / "game", "--strict").exit_code == 0


@pytest.mark.parametrize(("part", "name"), [("Looks", "Ada › Looks"), ("^gone", "Ada")])
def test_embedding_a_part_that_is_gone_prints_none_of_the_note(part, name, tmp_path):
    assert converted(f"![[Ada#{part}]]", tmp_path, **{"Ada.md": "A spy."}) == name
    assert f"Top.md:1:1: the note `Ada` has no `#{part}`" in (tmp_path / "game/import-report.txt").read_text()


def test_a_picture_may_have_brackets_in_its_name(tmp_path):
    picture = {"files/map (1).svg": VAULT["pictures/map.svg"]}
    assert converted("![Map](files/map%20(1).svg)", tmp_path, **picture) == "![Map](art/map-1.svg)"


def test_a_number_is_dropped_only_where_it_gives_the_order(tmp_path):
    names = ("Acts/09 Siege", "Acts/10 Finale", "Gear/10-foot pole", "Gear/50 rumours")
    vault = write_game(tmp_path / "vault", {".obsidian/app.json": "{}", **{f"{name}.md": "" for name in names}})
    chapters, _ = imported(vault, tmp_path / "game")
    assert list(chapters.values()) == [
        "# Acts\n\n## Siege\n\n## Finale\n",
        "# Gear\n\n## 10-foot Pole\n\n## 50 Rumours\n",
    ]
