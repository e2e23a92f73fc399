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


@pytest.fixture
def rolled(make_game):
    def roll(text, count=1, **given):
        return [one.values for one in party(load_rules(make_game(text)), 3, count, given)]

    return roll


KIN = "attributes: {Grit: 5}\nchoices: {Kin: {raises: yes, from: {Dwarf: {grit: 2, hp: 4}}}}\n"


@pytest.mark.parametrize(
    "hp",
    ["derived: {HP: 6}", "derived: {HP: 6 + kin.hp}", "derived: {HP: 6d1}", "fields: {HP: {start: 6}}"],
)
def test_a_column_raises_any_number_once(rolled, hp):
    [one] = rolled(KIN + hp)

    assert (one["grit"], one["hp"]) == (7, 10)


def test_a_column_raises_by_dice_adds_to_a_list_and_leaves_a_set_total_alone(rolled):
    game = "choices: {Kin: {raises: yes, from: {Elf: {gold: 2d1 * 10, pack: [Bow]}}}}\n"
    game += "fields: {Gold: number, Pack: {start: [Bread]}}"

    assert [(one["gold"], one["pack"]) for one in rolled(game)] == [(20, ("Bread", "Bow"))]
    assert rolled(game, gold="3")[0]["gold"] == 3


@pytest.mark.parametrize(("keys", "most"), [("slots: 2", 2), ("slots: 3, size: n", 3), ("slots: 2, pick: 3", 3)])
def test_buying_ends_when_the_slots_are_full(rolled, keys, most):
    game = f"choices: {{Gear: {{from: {{A: {{n: 2}}, B: , C: , D: }}, points: 10, {keys}}}}}"
    used = {len(one["gear"]) + ("size" in keys and "A" in one["gear"]) for one in rolled(game, 12)}

    assert used == {most}


SKILLS = "budgets: {Skills: {points: 3, cost: score * (score + 1) / 2, steps: [Raw, Fair, Good, Fine], over: [Sneak]}}"


@pytest.mark.parametrize(
    "past",
    [
        "choices: {Past: {from: {Thief: {skills: {Sneak: 2}}}}}",
        "choices: {Past: {from: {Thief: {skills: {Sneak: Good}}}}}",
        "collections: {Pasts: {entries: {Thief: {skills: {Sneak: 2}}}}}\nchoices: {Past: {collection: pasts}}",
        "choices: {Past: {raises: yes, from: {Thief: {sneak: 2}}}}",
        "choices: {Past: {raises: yes, pick: 2, repeats: yes, from: {Thief: {skills: [Sneak]}}}}",
        "choices: {Past: {raises: 2, from: [Sneak]}}",
    ],
)
def test_an_entry_gives_levels_that_cost_nothing(rolled, past):
    [one] = rolled(f"{past}\n{SKILLS}")

    assert (show(one["sneak"]), one["skills_left"]) == ("Fine", 0)


def test_a_second_budget_is_spent_first_on_the_items_that_are_open_to_it(rolled):
    game = """
        choices: {Job: {from: {Clerk: {trade: "Law, Lore"}}}}
        budgets:
          Skills: {points: 10, over: {Law: 5%, Lore: 5%, Swim: 20%}, derived: {Half: floor(score / 2)}}
          Trade: {shares: skills, points: 50, where: 'has(job.trade, entry.name)'}
    """
    for one in rolled(game, 5):
        assert one["law"] + one["lore"] + one["swim"] == 90 and one["swim"] <= 30
        assert (one["skills_left"], one["trade_left"], one["law_half"]) == (0, 0, one["law"] // 2)


def test_a_choice_may_be_from_a_value_that_has_only_names(rolled):
    game = """
        choices:
          Class: {from: {Thief: {skills: [Sneak, Climb, Lie]}}}
          Trained: {from: class.skills, pick: 2, where: entry.name != "Lie"}
    """

    assert {one["trained"] for one in rolled(game, 5)} == {("Sneak", "Climb")}
