"""Scores and levels count and print as their author meant."""

import pytest

from rulepress.formula.values import show
from rulepress.rules.characters.making import as_json, party
from support import load_rules

THREE = "attributes: [Brawn, Wits, Charm]\n"


@pytest.mark.parametrize(
    ("keys", "total"),
    [
        ("points: 10, min: 8, max: 15", 34),
        ("points: 3, type: die, min: d4, max: d12", 18),
        ("points: 3, type: die, max: d12", 18),
        ("points: 4, min: -1, max: 2", 1),
    ],
)
def test_without_a_cost_each_step_is_one_point(make_game, keys, total):
    for one in party(load_rules(make_game(f"{THREE}every_attribute: {{{keys}}}")), 1, 6):
        assert sum(one.values[id] for id in ("brawn", "wits", "charm")) == total


def test_steps_are_counted_from_each_attributes_own_lowest_score(make_game):
    game = make_game("every_attribute: {points: 2, min: 1}\nattributes: {Brawn: {min: 5}, Wits: }")

    assert {one.values["brawn"] + one.values["wits"] for one in party(load_rules(game), 1, 6)} == {8}


@pytest.mark.parametrize(
    ("steps", "step", "parry", "shown"),
    [
        ("[none, d4, d6, d8]", "d8", 6, "d8"),
        ("[none, d4, d6, d8]", "none", 2, "none"),
        ("[-3, +0, +2, +4]", "+4", 4, "+4"),
        ("[Green, Fair, Good, Expert]", "Expert", 3, "Expert"),
    ],
)
def test_a_step_counts_as_it_is_printed(make_game, steps, step, parry, shown):
    game = make_game(f"""
        budgets: {{Skills: {{points: 3, over: [Fighting, Notice], steps: {steps}}}}}
        derived: {{Parry: 2 + floor(fighting / 2), Said: text(fighting)}}
    """)
    [one] = party(load_rules(game), 1, 1, {"fighting": step})

    assert (one.values["parry"], one.values["said"], one.values["skills_left"]) == (parry, shown, 0)
    assert as_json(one)["values"]["fighting"] == step


def test_what_attributes_derive_has_one_style_of_sign(make_game):
    game = make_game(f"""
        {THREE}
        every_attribute:
          array: [15, 12, 8]
          best_first: [Brawn, Wits]
          derived: {{Mod: floor((score - 10) / 2), Save: 'mod + if(attribute = "Brawn", 2, 0)'}}
    """)
    [one] = party(load_rules(game), 1, 1)

    assert [show(one.values[f"{id}_save"]) for id in ("brawn", "wits", "charm")] == ["+4", "+1", "-1"]
