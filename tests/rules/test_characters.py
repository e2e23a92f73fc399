import json

import pytest

from rulepress.diagnostics import Report
from rulepress.game.characters import read_characters
from rulepress.rules.characters.making import as_json, party
from rulepress.source.files import Source
from support import load_edition, load_rules, run, run_json

GAME = """
every_attribute:
  roll: 3d6
  derived: {Mod: floor((score - 10) / 2), Half: floor(score / 2), Save: mod + 2}
attributes:
  Grit: {track: yes, max: 18}
  Luck: {derived: no}
derived:
  Carry: grit * 2
  Coins: 2d6 * 10
  Reach: percent(chance(d20 <= late))
  Late: 1d10
  Tool: calling.tool
choices:
  Name: [Ada, Bram, Cleo]
  Calling:
    from:
      Guide: {tool: "*Long* rope"}
      Trader: {tool: "{{ grit }} weights"}
fields:
  Used: tick
  Pack: {slots: 3, start: [Torch, 1d1 loaves]}
  Edge: {type: die, start: d8}
"""


def read(game, text):
    report = Report()
    return read_characters(load_edition(game), Source("a.yaml", "a.yaml", text), report), report.problems


def test_a_seed_gives_the_same_character_for_good(make_game):
    [values] = [each["values"] for each in run_json("roll", make_game(GAME), "--seed", 1)]

    assert (values["grit"], values["luck"], values["coins"], values["calling"]) == (12, 7, 70, "Guide")


def test_adding_a_value_changes_no_other(make_game):
    before = run_json("roll", make_game(GAME), "--seed", 9, "-n", 5)
    after = run_json(
        "roll", make_game(GAME.replace("attributes:\n", "attributes:\n  Wits:\n"), "b"), "--seed", 9, "-n", 5
    )

    assert all(old["values"].items() < new["values"].items() for old, new in zip(before, after, strict=True))


def test_the_seed_shown_rolls_the_same_again(make_game):
    first = run("roll", make_game(GAME)).stdout

    assert run("roll", make_game(GAME), "--seed", first.split()[-1]).stdout == first


def test_names_repeat_only_when_the_list_runs_out(make_game):
    names = [each.name for each in party(load_rules(make_game(GAME + "require: [grit > 12]")), 2, 9)]

    assert [sorted(names[start : start + 3]) for start in (0, 3, 6)] == [["Ada", "Bram", "Cleo"]] * 3


def test_a_condition_may_rule_out_a_choice(make_game):
    rules = load_rules(make_game(GAME + "require: ['calling = \"Guide\"', grit + luck >= 26]"))

    for each in party(rules, 2, 6):
        assert each.values["calling"] == "Guide"
        assert each.values["grit"] + each.values["luck"] >= 26


def test_kinds_and_what_a_sheet_works_out(make_game):
    rules = load_rules(make_game(GAME))
    values = rules.library.values

    assert [id for id in rules.values if values[id].signed] == [
        "grit_mod",
        "grit_save",
        "grit_current_mod",
        "grit_current_save",
    ]
    assert [values[id].kind for id in ("carry", "tool", "used", "pack", "edge")] == [
        "number",
        "text",
        "tick",
        "list",
        "die",
    ]
    assert [rules.values[id].calculated for id in ("carry", "tool", "coins", "grit_current")] == [
        True,
        True,
        False,
        False,
    ]
    assert "luck_mod" not in values
    assert rules.values["calling"].menu == ("Guide", "Trader")


def test_a_chance_uses_the_characters_own_values(make_game):
    for each in party(load_rules(make_game(GAME)), 1, 5):
        assert each.values["reach"] == f"{each.values['late'] * 5}%"


def test_set_values(make_game):
    settings = ["grit=7", "calling=trader", "used=yes", "edge=D10"]
    [each] = run_json("roll", make_game(GAME), *(f"--set={setting}" for setting in settings))

    assert [each["values"][id] for id in ("grit_save", "calling", "tool", "used", "edge")] == [
        0,
        "Trader",
        "7 weights",
        True,
        "d10",
    ]
    assert each["values"]["pack"] == ["Torch", "1 loaves"]


def test_what_roll_prints_reads_back_the_same(make_game):
    game = make_game(GAME)
    printed = run_json("roll", game, "-n", 3)
    characters, problems = read(game, json.dumps(printed))

    assert (list(map(as_json, characters)), problems) == (printed, [])


def test_a_file_may_overrule_write_in_and_leave_blank(make_game):
    [each], problems = read(make_game(GAME), 'name: Zoë\nvalues: {grit: "", luck: null, carry: 99, calling: Smuggler}')

    assert [each.values[id] for id in ("name", "grit_mod", "luck", "carry", "calling", "tool")] == [
        "Zoë",
        None,
        None,
        99,
        "Smuggler",
        None,
    ]
    assert [problem.message for problem in problems] == [
        "`Smuggler` is written in, so nothing of it is counted in Tool"
    ]


def test_a_file_need_not_name_the_only_genre(make_game):
    [each], problems = read(make_game({"genres/sea.yaml": GAME}), "values: {grit: 4}")

    assert (each.genre, each.values["carry"], problems) == ("sea", 8, [])


def test_a_foe_gets_only_what_follows(make_game):
    [foe], _ = read(make_game(GAME), "roll: no\nvalues: {grit: 4, calling: guide}")

    assert [foe.values[id] for id in ("carry", "tool", "luck", "coins", "name")] == [8, "Long rope", None, None, None]


@pytest.mark.parametrize(("id", "typed"), [("grit", "lots"), ("used", "maybe"), ("edge", "big")])
def test_text_of_the_wrong_kind_is_kept_with_a_warning(make_game, id, typed):
    [each], [problem] = read(make_game(GAME), f"values: {{{id}: {typed}}}")

    assert (each.values[id], problem.severity) == (typed, "warning")
    assert run("roll", make_game(GAME), "--set", f"{id}={typed}").exit_code == 1


def test_a_given_score_leaves_the_array(make_game):
    rules = load_rules(make_game("every_attribute: {array: [2, 0, -1]}\nattributes: [A, B, C, {D: 9}]"))

    assert {tuple(each.values[id] for id in "abcd") for each in party(rules, 1, 20, {"b": "2"})} == {
        (0, 2, -1, 9),
        (-1, 2, 0, 9),
    }
