"""Formulas that would give a plausible wrong result: each gives the right one, or stops and says how to settle it."""

from fractions import Fraction

import pytest

from rulepress.book.printed_formulas import Values
from rulepress.diagnostics import RulepressError
from rulepress.rules.characters.making import party
from rulepress.rules.odds import odds_of
from support import load_rules, run, run_json, write_game

GAME = """
constants: {damage: 1d6, heavy: damage + 1, target: 8, handful: 3d6}
attributes: {Grit: 3d6, Luck: 1d6}
require: [grit >= 15]
collections:
  Foes:
    entries: {Ghoul: {hp: 6}, Guard: {hp: 4, armor: 2}}
choices:
  Jobs: {from: [Pilot, Cook], pick: 2}
derived:
  Third: item(jobs, 3)
  Pilots: (item(jobs, 1) = "Pilot") + (item(jobs, 3) = "Pilot") + (third = "Pilot")
  Line: text("1 ", item(jobs, 1), if(item(jobs, 3), "!", "."), item(jobs, 3))
  Best: max(handful)
  Sum: handful + 0
functions:
  best_of(dice): max(dice)
  guard(foe): text("Armor ", foes(foe).armor)
"""


@pytest.fixture(scope="module")
def rules(tmp_path_factory):
    return load_rules(write_game(tmp_path_factory.mktemp("misleading"), {"game.yaml": GAME}))


@pytest.mark.parametrize(
    ("formula", "offer"),
    [
        ("count(3d10! >= 8)", "again(3d10, 10)"),
        ("count([2d6!, d8] >= target - 3)", "again(2d6, 6)"),
        ("count(4d6 > 3 and 4d6 < 6)", "count(p = [4, 5])"),
        ("sum(handful >= 5)", "count(p >= 5)"),
        ("count(3d6)", "count(3d6 >= 5)"),
        ("max(2d6 + 1)", "max(3d6) + 1"),
        ("count(3d6 + 2d8 >= 5)", "pool(3d6, 2d8)"),
        ("best_of(d6 + d8)", "pool(3d6, 2d8)"),
        ("max(grit)", "under `constants`"),
        ("item(2d10, 1)", "name each under `let`"),
        ("damage + damage", "`functions`. To use one roll twice, write `2 * damage`"),
        ("heavy + if(d6 = 6, damage, 0)", "`functions`"),
        ("if(count((luck)d6 >= 6) >= 2, 7, (luck)d6kh1)", "`let: {dice: (Luck)d6}`"),
        ("min(d6, 2,500)", "without its comma"),
    ],
)
def test_a_formula_that_misleads_is_refused(rules, formula, offer):
    with pytest.raises(RulepressError) as refusal:
        odds_of(rules, formula)

    assert offer in refusal.value.problems[0].hint


@pytest.mark.parametrize(
    ("formula", "mean"),
    [
        ("max(3d6)", Fraction(119, 24)),
        ("best_of(handful)", Fraction(119, 24)),
        ("max(2d2, 3)", Fraction(13, 4)),
        ("has(2d6, 6) + 0", Fraction(11, 36)),
        ("count(2d6! >= 7)", Fraction(1, 3)),
        ("if(damage > 3, damage, 0)", Fraction(5, 2)),
        ("max(handful) - min(handful)", Fraction(35, 12)),
        ("max(d6,100)", 100),
    ],
)
def test_what_is_plainly_meant(rules, formula, mean):
    assert odds_of(rules, formula).mean == mean


def test_a_chain_of_tests_on_like_dice_gets_the_offer_of_let():
    assert "`let: {dice: 2d6}`" in run("odds", "if(2d6 >= 10, 2, if(2d6 >= 7, 1, 0))").stderr


@pytest.mark.parametrize(
    "formula",
    [
        'text("HP ", foes("Ghoul").hp, ", Armor ", foes("Ghoul").armor)',
        'if(foes("Ghoul").armor > 0, "armored", "bare")',
        'd6 + foes("Ghoul").armor',
        'guard("Ghoul")',
    ],
)
def test_a_blank_that_would_swallow_a_printed_formula_is_named(rules, formula):
    with pytest.raises(RulepressError, match=r"(?s)armor` is blank.*default\("):
        Values(rules).printed(formula, None)


@pytest.mark.parametrize(
    ("formula", "printed"),
    [
        ('text("Armor ", default(foes("Ghoul").armor, 0), "/", default(foes("Guard").armor, 0))', "Armor 0/2"),
        ('foes("Ghoul").armor', ""),
        ('if(yes, foes("Ghoul").armor, 1)', ""),
        ('default(foes("Ghoul").armor + 1, "none")', "none"),
    ],
)
def test_a_blank_alone_or_with_a_default_prints(rules, formula, printed):
    assert Values(rules).printed(formula, None) == printed


def test_past_the_end_of_a_list_there_is_nothing_and_a_constant_keeps_its_dice(rules):
    for character in party(rules, 1, 5):
        values = character.values

        assert (values["third"], values["pilots"], values["line"]) == (None, 1, "1 Pilot.")
        assert values["sum"] / 3 <= values["best"] <= min(6, values["sum"] - 2)


def test_odds_are_those_of_the_characters_that_can_be_rolled(rules):
    odds = odds_of(rules, "grit")

    assert (dict(odds.outcomes), odds.estimate) == (
        {n: Fraction(w, 20) for n, w in {15: 10, 16: 6, 17: 3, 18: 1}.items()},
        None,
    )
    assert Values(rules).printed("percent(chance(grit = 15))", None) == "50%"
    assert odds_of(rules, "luck").mean == Fraction(7, 2)


def test_a_condition_binds_all_that_shares_its_dice(make_game):
    game = make_game("attributes: {A: 1d2, B: 1d2, C: 1d2}\nrequire: [a >= b, b + c = 3]")

    assert run_json("odds", "a", "--game", game)["mean"] == "5/3"


@pytest.mark.parametrize(
    ("game", "told"),
    [
        ("rolls:\n  r: {let: {p: 3d10!}, roll: count(p >= 8)}", "error: `!` adds to the same die"),
        ("rolls:\n  r: {outcomes: {A: 2d6 > 9, B: 2d6 > 6, C: yes}}", "error: 2d6 is written twice"),
        ('choices: {Kin: [Dwarf, Elf]}\nderived:\n  Low: kin = "Dwarff"', "error: `kin` has no entry “Dwarff”"),
        (
            'rolls:\n  r: has(pick(2, playing_cards).suit, "Heart")',
            "error: the table `playing_cards` never gives “Heart”",
        ),
    ],
)
def test_in_a_game(make_game, game, told):
    assert told in run("check", make_game(game)).stderr
