from fractions import Fraction

import pytest

from support import load_rules, run, run_json

STEPS = """
    constants: {most: 5}
    attributes:
      Wits: {type: die, roll: d8}
    functions:
      twice(size): test(size) + test(step(size, 1))
      plus(amount): amount + 0
    rolls:
      test(size): roll(size)
      pair(size): 2d(size)
    fields:
      Stress: {type: track, boxes: most}
    """


@pytest.mark.parametrize(
    ("formula", "mean"),
    [
        ("test(d8)", "9/2"),
        ("test(1d8)", "9/2"),
        ("roll(d8)", "9/2"),
        ("pair(d6)", "7"),
        ("twice(d6)", "8"),
        ("test(if(yes, d4, d6))", "5/2"),
        ("roll(step(d6, 1))", "9/2"),
        ("(wits >= d10) + 0", "0"),
        ("plus(d8)", "9/2"),
    ],
)
def test_a_die_is_a_size_where_one_is_wanted(make_game, formula, mean):
    assert Fraction(run_json("odds", formula, "--game", make_game(STEPS))["mean"]) == Fraction(mean)


def test_a_track_s_boxes_may_be_a_constant(make_game):
    assert load_rules(make_game(STEPS)).values["stress"].boxes == 5


@pytest.mark.parametrize(
    ("overlay", "told"),
    [
        ("constants: {damge: 1d8}", "house.yaml:1:13: error: `damge` adds a new entry, and does not change `damage`"),
        ("choices: {Names: [Ada]}", "error: `Names` adds a new entry, and does not change `name`"),
        (
            "tables: {outcome: {rows: {1-3: Miss, 4+: Success}}}",
            "game.yaml:3:36: error: the table `outcome` never gives “Hit”",
        ),
        ("attributes: {Grit: Standing your ground}", "Put `description: Standing your ground`"),
        ("fonts: {text: Papyrus}", "house.yaml:1:15: error: there is no font `Papyrus`"),
        ("cover: Art/cover.JPG", "Did you mean `art/cover.jpg`?"),
        ("constants: {damages: {formula: 2, label: Damages}, damage_2: 1, armour: 1}", ""),
    ],
)
def test_likely_slips_in_an_edition_are_told(make_game, overlay, told):
    rules = """
        constants: {damage: 1d6, damage_1: 1}
        tables: {outcome: {rows: {1-3: Miss, 4+: Hit}}}
        functions: {wins(n): 'outcome(n) = "Hit"'}
        """
    problems = run("check", make_game({"game.yaml": rules, "editions/house.yaml": overlay, "art/cover.jpg": ""})).stderr
    assert told in problems if told else not problems
