"""Rows, checklists and what is given: in rolls, character files, stat blocks and differences."""

import pytest

import rulepress
from books import read
from support import run, run_json, write_game

GAME = """
attributes: {Might: 3}
choices:
  Gear: {pick: 2, given: [rope], show: checklist, from: {Lamp: {load: 1}, Rope: {load: 2}, Axe: {load: 4}}}
budgets:
  Actions: {points: 2, max: 3, cost: score * score, show: dots, over: {Hunt: {given: 2}, Study: , Sway: }}
fields:
  Prowl: {boxes: 4, show: dots, given: 2, start: 1d3}
  Attacks:
    rows: 3
    start: [Club, Bow]
    columns:
      Weapon: {from: {Club: {damage: 1d6}, Bow: {damage: 1d8}, Pike: {damage: 1d10}}}
      Skilled: {type: tick, start: row = 1}
      Might: {formula: "might + if(skilled, 2, 0)", signed: yes}
      Damage: weapon.damage
  Skills:
    rows: {Climb: {Base: might}, Swim: {Base: might - 1}}
    columns: {Trained: tick, Base: {hide: yes}, Bonus: base + trained}
derived:
  Load: sum(gear.load)
  Speed: skills.swim.bonus * 2
"""


@pytest.fixture
def game(make_game):
    return make_game(GAME)


def test_what_is_given_comes_on_top_of_picks_and_points(game):
    party = [character["values"] for character in run_json("roll", game, "-n", 12, "--seed", 1)]
    for values in party:
        assert (values["gear"], values["load"]) == (["Rope", "Lamp", "Axe"], 7)
        assert [values[id] for id in ("hunt", "study", "sway", "actions_left")] == [2, 1, 1, 0]
    assert {values["prowl"] for values in party} == {2, 3}


def test_rows_are_a_list_of_mappings_and_their_cells_no_values_of_their_own(game):
    values = run_json("roll", game)[0]["values"]
    assert values["attacks"] == [
        {"weapon": "Club", "skilled": True, "might": 5, "damage": "1d6"},
        {"weapon": "Bow", "skilled": False, "might": 3, "damage": "1d8"},
    ]
    assert values["skills"][1] == {"name": "Swim", "trained": False, "base": 2, "bonus": 2}
    assert not [id for id in values if "__" in id]
    printed = "Club (Skilled, Might~+5, Damage~1d6); Bow (Might~+3, Damage~1d8)"
    assert printed.replace("~", "\u00a0") in run("roll", game).stdout


@pytest.mark.parametrize(
    "skills", [["swim"], {"Swim": "yes"}, {"swim": {"Trained": True}}, [{"name": "Swim", "trained": True}]]
)
def test_named_rows_are_given_in_the_ways_that_people_write_them(game, skills):
    values = rulepress.load(game).roll(given={"skills": skills, "attacks": ["pike"]})[0]["values"]
    assert (values["speed"], [row["damage"] for row in values["attacks"]]) == (6, ["1d10"])


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ("attacks: [Club, Club, Club, Bow]", "`attacks` has room for 3 rows, but is given 4"),
        ("attacks: [{wepon: Club}]", "`attacks` has no column `wepon`"),
        ("attacks: [{weapon: Club, skilled: very}]", "is yes or no, not `very`"),
        ("skills: {Swin: yes}", "`skills` has no row `Swin`"),
        ("skills: [{trained: yes}]", "this row of `skills` needs a name"),
    ],
)
def test_what_a_row_cannot_hold_is_named(game, values, message):
    write_game(game, {"characters/kit.yaml": f"name: Kit\nvalues:\n  {values}"})
    told = run("check", game).stderr
    assert message in told and "kit.yaml:3" in told


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ("fields: {A: {type: rows}}", "`A` needs from 1 to 12 columns"),
        ("fields: {A: {type: list, columns: [B]}}", "`A` has rows or columns, but not that type"),
        ("fields: {A: {columns: {B: c, C: b}}}", "depends on itself"),
        ("fields: {A: {columns: {B: list}}}", "a column cannot be of the type `list`"),
        ("fields: {A: {names: {X: 3}, columns: [B]}}", "the row `X` takes columns with their formulas"),
        ("fields: {A: {names: {X: {Bonnus: 3}}, columns: [Bonus]}}", "there is no column `Bonnus`"),
        ("fields: {A: {names: [X, x], columns: [B]}}", "the id `x` is already taken"),
        ("fields: {A: {columns: [Weight]}}\nderived: {B: sum(a.wieght)}", "`a` has no column `wieght`"),
        ("fields: {A: {type: text, show: clock}}", "`A` is of the type `text`, so it cannot be shown as `clock`"),
        ("fields: {A: {boxes: 20, show: clock}}", "a clock cannot have 20 segments"),
        ("fields: {A: {boxes: 4, given: 5}}", "`given` cannot be 5"),
        ("fields: {A: {boxes: 4, given: 1d4}}", "`given` must be the same for every character"),
        ("fields: {A: {type: picture, given: Wren}}", "`a` is a picture, not `Wren`"),
        ("choices: {A: {from: [Rope], given: Roap}}", "`A` has no entry `Roap` to give"),
        ("choices: {A: {from: [1d4 candles], show: checklist}}", "`1d4 candles` is rolled or worked out"),
        ("attributes: {A: {roll: 1d4, show: dots}}", "`A` cannot be drawn as dots"),
    ],
)
def test_mistakes_in_the_parts_are_named_with_their_line(make_game, rules, message):
    result = run("roll", make_game(rules))
    assert result.exit_code == 1 and message in result.stderr and "game.yaml:" in result.stderr


def test_a_stat_block_prints_rows_and_ticks_as_words(game):
    write_game(
        game, {"characters/kit.yaml": "name: Kit\nvalues: {skills: [Swim]}", "one.md": "# One\n\n::character kit"}
    )
    assert read(game).texts("//p[@class='detail']") == [
        "Actions Hunt 2, Study 1, Sway 1",
        "Attacks Club (Skilled, Might +5, Damage 1d6); Bow (Might +3, Damage 1d8)",
        "Skills Swim 3",
        "Gear Rope, Lamp, Axe",
    ]


def test_diff_tells_of_columns_rows_and_what_is_given(game):
    edition = """
    fields:
      Prowl: {given: 1}
      Attacks: {rows: 5, columns: {Might: might + skilled, Notes: }}
      Skills: {rows: {Climb: {Base: might}, Swim: {Base: might}}}
    """
    write_game(game, {"editions/house.yaml": edition})
    told = " ".join(run("diff", game, "standard", "house").stdout.split())
    for words in (
        "Prowl, given: 2 → 1",
        "Attacks, rows: 3 → 5",
        "Attacks, Might:",
        "added Notes",
        "Swim, Base: Might − 1 → Might",
    ):
        assert words in told


def test_named_rows_with_one_figure_print_it_without_its_heading(make_game):
    game = make_game("""
        fields:
          Skills:
            type: rows
            names: [Climb, Sneak]
            columns:
              Trained: {type: tick, start: row = "Climb"}
              Bonus: {formula: "if(trained, 2, 0)", signed: yes}
    """)

    assert "Climb\u00a0+2 (Trained); Sneak\u00a0+0" in run("roll", game).stdout
