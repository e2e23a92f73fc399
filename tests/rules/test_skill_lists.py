"""A percentile game's skills, typed as its author would type them."""

import shutil

import pytest

from books import build_book, prose
from rulepress.rules.characters.making import party
from sheets import make_sheet, type_into
from support import load_rules, run

GAME = """
paper: a5
pregens: 0
every_attribute: {roll: 3d6 * 5}
attributes: [Wits, Speed]
budgets:
  Skills:
    points: wits * 2
    max: 90
    over:
      Archives: 20%
      Swim: 10 %
      Dodge: floor(speed / 2)
"""
EDITH = "name: Edith\nvalues:\n  Wits: 20\n  Speed: 60\n  Skills: {Archives: 55%, Swim: 15}\n"


def test_points_are_spent_on_top_of_what_each_skill_starts_at(make_game):
    for one in (member.values for member in party(load_rules(make_game(GAME)), 3, 20)):
        bought = [one["archives"] - 20, one["swim"] - 10, one["dodge"] - one["speed"] // 2]
        assert min(bought) >= 0
        assert (sum(bought), one["skills_left"]) == (one["wits"] * 2, 0)


def test_the_book_prints_the_points_the_starting_levels_and_a_written_character(make_game):
    game = make_game(GAME)
    (game / "characters").mkdir()
    (game / "characters" / "edith.yaml").write_text(EDITH, encoding="utf-8")
    (game / "skills.md").write_text("# Skills\n\nShare {{ skills }}.\n\n::table skills\n\n::character edith\n")
    text = prose(build_book(game))
    assert "Share Wits × 2." in text
    assert "Archives 20% Swim 10% Dodge Speed ÷ 2, rounded down" in text
    assert "Archives 55%, Swim 15%, Dodge 30%" in text
    assert text.count("Speed ÷ 2, rounded down") == 2, "once in the table, and once on the sheet"


@pytest.mark.skipif(not shutil.which("mutool"), reason="needs MuPDF")
def test_the_sheet_charges_nothing_for_a_level_that_follows_from_a_score(make_game):
    game = make_game(GAME)
    (state,) = type_into(make_sheet(game / "sheet.pdf", game), {"wits": "20", "speed": "65", "dodge": "37"})
    assert (state["archives"], state["skills_left"]) == ("20", "35")


@pytest.mark.parametrize(
    ("game", "told"),
    [
        (GAME + "      Climb: 1d6", "Roll it in a derived value"),
        (GAME + "      Climb: Going up walls", "`description: Going up walls`"),
        (GAME + "      Climb: speed / 2", "floor"),
        (GAME + "derived: {Luck: 50%}", 'add `unit: "%"`'),
        (GAME + "derived: {Odd: 7 % 2}", "mod(a, b)"),
        (GAME + "sheet: {layout: attributes}", "Their section is called `scores`"),
    ],
)
def test_slips_are_told_with_their_cure(make_game, game, told):
    result = run("check", make_game(game))
    assert result.exit_code == 1
    assert told in result.stderr


def test_a_setting_with_a_space_is_told_to_take_quotes(make_game):
    game = make_game("collections: {Foes: {entries: {Eel: {hit points: 3}}}}")
    (game / "foes.md").write_text("# Foes\n\n::table foes columns=Name, Hit Points\n")
    assert "put it in quotes" in run("check", game).stderr


def test_each_faulty_formula_of_a_budget_is_told_in_one_run(make_game):
    rules = "budgets:\n  Skills:\n    points: foo\n    over: {A: {given: bar}, B: {given: baz * 2}}"
    told = run("check", make_game({"game.yaml": rules})).stderr
    assert [told.count(f"unknown name `{name}`") for name in ("foo", "bar", "baz")] == [1, 1, 1]
