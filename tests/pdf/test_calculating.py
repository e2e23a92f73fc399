"""Typing into real sheets with MuPDF, which runs their scripts."""

import shutil
from random import Random

import pikepdf
import pytest

from rulepress.formula.evaluate import Evaluator
from rulepress.formula.values import show
from sheets import field_values, make_sheet, page_texts, type_into
from support import SAMPLE_GAMES, load_edition, run_json, write_game

GAME = """
every_attribute:
  roll: 3d6
  derived: {Mod: floor((score - 10) / 2)}
attributes: {Grit: , Luck: {track: yes}}
choices:
  Trade: {from: {Smith: {kit: [Tongs, Apron]}, Scout: {kit: [Rope, Lamp, Chalk, Flint]}}}
derived:
  Half: floor(grit / 2)
  Carry: half * 3 + grit_mod
  Omen: 1d1 + 4
  Fate: omen + luck
  Kit: {formula: trade.kit, slots: 3}
  Load: count(kit) + stress + hurt
  Strong: grit > 12
  Pace: 30
fields:
  Stress: {type: track, boxes: 3}
  Hurt: {type: tick}
  Player:
sheet: {hide: [half, omen]}
"""
GENRES = ("heroic-fantasy", "superheroes", "horror", "science-fiction")


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    return write_game(tmp_path_factory.mktemp("game"), {"game.yaml": GAME})


@pytest.fixture(scope="module")
def blank(game):
    return make_sheet(game / "blank.pdf", game)


def column(states, name):
    return [state[name] for state in states]


def assert_follows_the_rules(rules, typed, state):
    values = rules.library.values
    evaluator = Evaluator(rules.library, {id: values[id].read(text) for id, text in typed.items()})
    worked_out = [id for id, entry in rules.values.items() if entry.calculated or entry.role == "current"]
    assert worked_out
    assert {id: state[id] for id in worked_out} == {id: show(evaluator.value(id)) for id in worked_out}


@pytest.mark.parametrize("genre", GENRES)
def test_a_generic_2d6_sheet_is_one_small_page_whose_formulas_equal_python_over_their_range(genre, tmp_path):
    rules = load_edition("generic-2d6").rules(genre, ["magic", "healers"])
    options = "--with", "magic", "--with", "healers"
    sheet = make_sheet(tmp_path / "sheet.pdf", "generic-2d6", "--genre", genre, *options)
    assert len(page_texts(sheet)) == 1
    assert sheet.stat().st_size <= 200_000
    scores = [id for id, entry in rules.values.items() if entry.group == "attribute" and entry.role == "main"]
    rounds = [{id: str((start + shift) % 21) for shift, id in enumerate(scores)} for start in range(21)]
    for typed, state in zip(rounds, type_into(sheet, *rounds), strict=True):
        assert_follows_the_rules(rules, typed, state)


def test_every_formula_of_five_attributes_equals_python_over_its_range(tmp_path):
    rules, random = load_edition("five-attributes").rules(), Random(1)
    scores = [id for id, entry in rules.values.items() if entry.group == "attribute"]
    skills = [entry for entry in rules.values.values() if entry.role == "item"]
    dots = [f"{skill.id}__{number}" for skill in skills for number in (1, 2, 3)]
    rounds = [
        {id: str((start + shift) % 12 + 1) for shift, id in enumerate(scores)}
        | dict.fromkeys(random.sample(dots, 4), True)
        for start in range(12)
    ]
    states = type_into(make_sheet(tmp_path / "sheet.pdf", "five-attributes"), *rounds)
    filled = set()
    for typed, state in zip(rounds, states, strict=True):
        filled ^= typed.keys() & dots
        levels = {skill.id: str(sum(dot.startswith(f"{skill.id}__") for dot in filled)) for skill in skills}
        assert_follows_the_rules(rules, {id: typed[id] for id in scores} | levels, state)


def test_a_pre_rolled_sheet_recalculates_through_tables_and_lists(tmp_path):
    game = SAMPLE_GAMES / "d20"
    sheet = make_sheet(tmp_path / "sheet.pdf", game, "--pregens", 1, "--seed", 5)
    (state,) = type_into(sheet, {"level": "9", "wisdom": "17", "constitution": "4"})
    settings = [f"--set={id}={state[id]}" for id in ("level", "wisdom", "constitution", "strength")]
    expected = run_json("roll", game, "--seed", 5, *settings)[0]["values"]
    for id in ("wisdom_mod", "wisdom_save", "hit_points", "hit_points_current", "passive_perception", "melee_attack"):
        assert int(state[id]) == expected[id]


def test_a_blank_gives_a_blank_and_a_true_minus_is_read(blank):
    assert {name for name, text in field_values(blank).items() if text not in ("", "/Off")} == {"pace"}
    states = type_into(blank, {"grit": "15"}, {"grit": ""}, {"grit": "−4"}, {"grit": "lots"})
    assert column(states, "grit_mod") == ["+2", "", "-7", ""]
    assert column(states, "carry") == ["23", "", "-13", ""]
    assert column(states, "strong") == ["X", "", "", ""]
    assert column(states, "luck_mod") == [""] * 4


def test_an_override_stays_until_its_inputs_change_even_after_saving(blank, tmp_path):
    sheet = shutil.copy(blank, tmp_path / "sheet.pdf")
    states = type_into(sheet, {"grit": "14"}, {"grit_mod": "+5"}, {"luck": "9"}, save=True)
    states += type_into(sheet, {"player": "Ada"}, {"grit_mod": ""}, {"grit_mod": "+5"}, {"grit": "15"})
    assert column(states, "grit_mod") == ["+2", "+5", "+5", "+5", "+2", "+5", "+2"]
    assert column(states, "carry") == ["23", "26", "26", "26", "23", "26", "23"]


def test_a_current_value_follows_the_full_one_until_it_is_changed(blank):
    states = type_into(blank, {"luck": "12"}, {"luck": "14"}, {"luck_current": "7"}, {"luck": "16"})
    assert column(states, "luck_current") == ["12", "14", "7", "7"]
    assert column(states, "luck_current_mod") == ["+1", "+2", "-2", "-2"]


def test_lists_ticks_and_tracks_are_inputs_and_results(blank):
    steps = {"trade": "Scout"}, {"trade": "Smith"}, {"kit__1": ""}, {"stress__1": True, "stress__3": True, "hurt": True}
    states = type_into(blank, *steps)
    kits = [[state[f"kit__{slot}"] for slot in (1, 2, 3)] for state in states]
    assert kits == [["Rope", "Lamp", "Chalk, Flint"], ["Tongs", "Apron", ""], ["", "Apron", ""], ["", "Apron", ""]]
    assert column(states, "load")[1:] == ["2", "1", "4"]


def test_no_two_fields_share_an_appearance_that_a_viewer_could_redraw(blank):
    with pikepdf.open(blank) as pdf:
        drawings = [field.AP.N.objgen for field in pdf.Root.AcroForm.Fields if field.FT != "/Btn"]
    assert len(set(drawings)) == len(drawings)


def test_each_sheet_of_a_pile_calculates_by_itself(game):
    pile = make_sheet(game / "pile.pdf", game, "--pregens", 23, "--seed", 1)
    before = {name: text.removeprefix("/") for name, text in field_values(pile).items()}
    (state,) = type_into(pile, {"c2__luck": "40", "c23__luck": "30"})
    assert (state["c2__fate"], state["c23__fate"], state["c23__luck_current_mod"]) == ("45", "35", "+10")
    assert {name.partition("__")[0] for name in state if state[name] != before[name]} == {"c2", "c23"}
