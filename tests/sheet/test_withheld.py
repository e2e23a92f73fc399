"""A table that the text keeps from the players is not on their sheets."""

import pytest

from rulepress.book.withheld import withheld_tables
from sheets import make_sheet, page_texts
from support import load_edition, run

GAME = """
paper: a5
language: en
pregens: 0
fields: {Motto: }
tables: {Fates: {rows: {6 or less: Betrayed, 7+: Spared}}}
rolls: {doom: {roll: 2d6, outcomes: fates}}
"""
FILES = {"game.yaml": GAME, "editions/gm.yaml": "tags: [gm]"}
SECRET = "::: only gm\n::table fates\n:::\n"


@pytest.mark.parametrize(
    ("files", "is_withheld"),
    [
        ({"one.md": SECRET}, True),
        ({"one.md": '::: except standard\n::: note\n::table Fates title="Doom"\n:::\n:::'}, True),
        ({"one.md": "---\nonly: gm\n---\n::table fates"}, True),
        ({"one.md": "Text", "reference.md": SECRET}, True),
        (
            {
                "chapters/one.md": "A",
                "gm.md": "::table fates",
                "editions/gm.yaml": "tags: [gm]\nchapters: {add: gm.md}",
            },
            True,
        ),
        ({"one.md": SECRET, "two.md": "::table fates"}, False),
        ({"one.md": "No chapter prints it."}, False),
    ],
)
def test_a_table_is_withheld_if_only_other_readers_get_it(make_game, files, is_withheld):
    game = make_game(FILES | files)
    assert ("fates" in withheld_tables(load_edition(game))) == is_withheld
    assert withheld_tables(load_edition(game, "gm")) == set()


def test_a_sheet_follows_the_conditions_and_is_not_made_again_for_other_words(make_game, tmp_path):
    game = make_game(FILES | {"one.md": "::table fates\n"})
    sheet = tmp_path / "out" / "game" / "standard" / "sheets" / "blank.pdf"
    made = []
    for text in ("::table fates\n", SECRET, f"More words.\n\n{SECRET}"):
        (game / "one.md").write_text(text)
        assert run("build", game, "--only", "sheets", "-j1", "-o", tmp_path / "out").exit_code == 0
        made.append(("Betrayed" in page_texts(sheet)[0], sheet.stat().st_ino))
    assert [printed for printed, _ in made] == [True, False, False]
    assert made[1] == made[2]
    assert "Betrayed" in page_texts(make_sheet(tmp_path / "gm.pdf", game, "-e", "gm"))[0]
