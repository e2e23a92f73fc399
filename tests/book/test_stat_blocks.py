"""Characters as a book prints them, and the tables that they are made from."""

import re

from books import build_book, page_texts, read

HERO = """
    every_attribute: {derived: {Mod: score - 10, Save: 'score - 10 + 2 * (score > 11)'}}
    attributes: {Grit: 12, Wits: 10}
    derived: {HP: 7, Armour: 0}
    choices:
      Name: [Ada]
      Kin: {raises: yes, from: {Dwarf: {grit: 1, wits: -1, speed: 20}}}
      Home: [Fen]
      Knows: {from: [Climb], pick: 1}
    budgets: {Arts: {points: 2, max: 2, over: [Song]}}
    fields:
      Skills:
        names: [Climb, Swim]
        columns: {Trained: {type: tick, start: "has(knows, row)"}, Bonus: 1 + 2 * trained}
      Gear: {start: [Rope, Lamp]}
      Notes: text
      Weak: {type: tick, start: yes}
      Food: {boxes: 5, start: 3}
      Vow: {boxes: 10, ticks: 4, start: 11}
    tables:
      loot: {columns: [d2, Find, Worth], rows: [["A [[Ghoul]] waits", 1d6*level*2], ["See [the foes](#foes)", 1]]}
"""


def chapter(make_game, text):
    return read(make_game({"game.yaml": HERO, "chapters/1.md": f"# One\n\n{text}\n\n## Foes\n\n### Ghoul\n"}))


def words(found, path):
    return [" ".join(text.split()) for text in found.texts(path)]


def test_a_character_has_running_lines_and_nothing_empty_or_zero(make_game):
    assert words(chapter(make_game, "::pregens count=1"), "//div/p")[1:] == [
        "HP 7 · Weak · Food 3/5 · Vow 2/10",
        "Kin Dwarf · Home Fen",
        "Save Grit 5",
        "Arts Song 2",
        "Skills Climb 3",
        "Gear Rope, Lamp",
    ]


def test_a_table_of_one_row_has_no_die_and_bonuses_have_signs(make_game):
    found = chapter(make_game, "::table kin\n\nSee [[Dwarf]]: ●●○.")

    assert words(found, "//th") == ["Name", "Grit", "Wits", "Speed"]
    assert words(found, "//td") == ["Dwarf", "+1", "−1", "20"]
    assert words(found, "//span[@class='pips']") == ["●●○"]
    assert not found.problems


def test_a_table_s_links_have_page_numbers(make_game):
    game = make_game({"game.yaml": HERO, "chapters/1.md": "# One\n\n::table loot\n\n## Foes\n\n### Ghoul\n"})
    text = " ".join(" ".join(page_texts(build_book(game))).split())

    assert re.search(r"A Ghoul \(p\. \d\) waits 1d6\*level\*2 2 See the foes \(p\. \d\)", text)


def test_a_short_block_stays_whole_and_a_long_one_goes_on_under_its_name(make_game):
    def block(name, lines):
        return f"::: statblock {name}\n" + "".join(f"**{name}{n}.** It bites.\n\n" for n in range(lines)) + ":::\n\n"

    text = "# One\n\n" + block("Hydra", 45) + "".join(block(name, 11) for name in ("Rat", "Bat", "Cat"))
    built = build_book(make_game({"game.yaml": "paper: a5\ntheme: horror", "chapters/1.md": text}))
    pages = page_texts(built)

    assert [page.count("Hydra (continued)") for page in pages if "Hydra" in page and "Hydra0" not in page][:1] == [1]
    assert all((f"{name}0" in page) == (f"{name}10" in page) for page in pages for name in ("Rat", "Bat", "Cat"))
    assert "at (continued)" not in "".join(pages)
