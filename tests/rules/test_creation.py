"""The steps of making a character."""

import shutil
from collections import Counter
from fractions import Fraction
from textwrap import dedent

import pytest

from rulepress.rules.characters.making import party
from rulepress.rules.odds import odds_of
from sheets import field_values, make_sheet, type_into
from support import load_rules, run, run_json

SCORES = ("brawn", "wits", "charm")
THREE = "attributes: [Brawn, Wits, Charm]\n"
needs_mutool = pytest.mark.skipif(not shutil.which("mutool"), reason="needs MuPDF")


@pytest.fixture
def rolled(make_game):
    def roll(text, count=40, **given):
        return [one.values for one in party(load_rules(make_game(text)), 3, count, given)]

    return roll


def scores_of(characters):
    return [[one[id] for id in SCORES] for one in characters]


def test_assigning_keeps_the_rolls_and_puts_the_best_first(rolled):
    plain = scores_of(rolled(THREE + "every_attribute: {roll: 3d6}"))
    assigned = scores_of(rolled(THREE + "every_attribute: {roll: 3d6, swaps: any, best_first: [Charm, Wits]}"))

    assert assigned == [sorted(scores) for scores in plain] != plain


def test_one_swap_goes_to_the_first_score_that_gains_by_it(rolled):
    plain = scores_of(rolled(THREE + "every_attribute: {roll: 3d6}"))
    swapped = scores_of(rolled(THREE + "every_attribute: {roll: 3d6, swaps: 1, best_first: [Charm, Wits]}"))

    for before, after in zip(plain, swapped, strict=True):
        assert sorted(after) == sorted(before)
        assert after[2] == max(before)
        assert sum(one != other for one, other in zip(before, after, strict=True)) <= 2
        assert before[2] < max(before) or after[1] >= after[0]


def test_one_of_several_arrays_is_taken_whole(rolled):
    text = THREE + "every_attribute: {array: [[2, 0, -1], [1, 1, 0]], best_first: [Wits]}"

    assert {(one[1], *sorted(one)) for one in scores_of(rolled(text))} == {(2, -1, 0, 2), (1, 0, 1, 1)}
    assert {tuple(one) for one in scores_of(rolled(text, charm="-1"))} == {(0, 2, -1)}


def test_an_array_may_come_from_a_choice_or_hold_dice(rolled):
    chosen = "every_attribute: {array: build.dice, type: die}\nchoices:\n  Build: {from: {Even: {dice: [d8, d8, d6]}}}"

    assert {tuple(sorted(one)) for one in scores_of(rolled(THREE + chosen))} == {(6, 8, 8)}
    assert {sorted(one)[0] for one in scores_of(rolled(THREE + "every_attribute: {array: [18, 8, 2d2]}"))} == {2, 3, 4}


KIN = {
    "list": "choices:\n  Kin: {raises: yes, from: {Dwarf: {brawn: 2, charm: -1}, Human: }}",
    "table": "tables:\n  kins: {columns: [d2, Kin, Brawn, Charm], rows: [[Dwarf, 2, -1], [Human, 0, 0]]}\n"
    "derived:\n  Kin: {formula: roll(kins), raises: yes}",
    "collection": "collections:\n  Kins: {entries: {Dwarf: {brawn: 2, charm: -1}, Human: {size: 2}}}\n"
    "choices:\n  Kin: {collection: kins, raises: yes}",
}


@pytest.mark.parametrize("source", KIN)
@pytest.mark.parametrize("making", ["roll: 3d6", "array: [15, 12, 8]", "points: 9, min: 8, max: 12, cost: score - 8"])
def test_a_raise_comes_on_top_and_the_modifier_follows(rolled, source, making):
    text = f"{THREE}every_attribute: {{{making}, derived: {{Mod: score - 10}}}}\n"

    for before, after in zip(rolled(text, 8), rolled(text + KIN[source], 8), strict=True):
        raises = [2, 0, -1] if after["kin"] == "Dwarf" else [0, 0, 0]
        assert [after[id] - before[id] for id in SCORES] == raises
        assert after["brawn_mod"] == after["brawn"] - 10


def test_a_raised_score_has_exact_odds_and_keeps_its_limits(make_game):
    rules = load_rules(make_game(THREE + "every_attribute: {roll: 1d2, max: 3}\n" + KIN["list"]))

    assert odds_of(rules, "brawn").outcomes == [(1, Fraction(1, 4)), (2, Fraction(1, 4)), (3, Fraction(1, 2))]


def test_a_score_that_is_given_is_the_raised_one(rolled):
    text = THREE + "every_attribute: {array: [15, 13, 8]}\n" + KIN["list"]

    assert {tuple(one) for one in scores_of(rolled(text, kin="Dwarf", brawn="15"))} == {(15, 15, 7), (15, 8, 14)}


def test_what_raises_a_score_sees_it_unraised(rolled):
    text = """
        every_attribute: {array: [9, 10, 14], derived: {Mod: score - 10}}
        attributes: [Brawn, Wits, Charm]
        choices:
          Drill:
            raises: 3
            prefer: -own
            from: {Brawn: {own: "{{ brawn_mod }}"}, Wits: {own: "{{ wits - 10 }}"}}
        """

    assert {tuple(sorted(one)) for one in scores_of(rolled(text, charm="14"))} == {(10, 12, 14)}


def test_points_left_on_the_sheet_leave_out_the_raise(make_game, tmp_path):
    game = make_game(THREE + "every_attribute: {points: 9, min: 8, max: 12, cost: score - 8}\n" + KIN["list"])
    (tmp_path / "a.yaml").write_text("values: {kin: Dwarf, brawn: 14, wits: 10, charm: 8}", encoding="utf-8")

    assert field_values(make_sheet(tmp_path / "a.pdf", game, "--character", tmp_path / "a.yaml"))["points_left"] == "2"


WARES = "{Sword: {price: 10, share: 6}, Lamp: {price: 5, share: 3}, Rope: {price: 1, share: 1}, Relic: {share: 0}}"
SOURCES = {
    "list": ("", f"from: {WARES}"),
    "table": (f"tables:\n  wares: {{rows: {WARES}}}\n", "table: wares"),
    "collection": (f"collections:\n  Wares: {{entries: {WARES}}}\n", "collection: wares"),
}


@pytest.fixture(params=SOURCES)
def picked(request, rolled):
    def pick(keys, count=30, **given):
        before, source = SOURCES[request.param]
        text = f"{before}fields: {{Gold: number, Had: list}}\nchoices:\n  Gear: {{{source}, {keys}}}"
        return Counter(one["gear"] for one in rolled(text, count, **given))

    return pick


def test_weights_make_an_entry_likelier(picked):
    found = picked("weight: share", 600)

    assert [found[name] / 600 for name in ("Sword", "Lamp", "Rope")] == pytest.approx([0.6, 0.3, 0.1], abs=0.06)
    assert "Relic" not in found


def test_picks_leave_out_what_is_had(picked):
    assert set(picked("pick: 2, without: had", had="sword, Relic")) == {("Lamp", "Rope")}
    assert set(picked("pick: 3, without: had", had="Sword, Lamp, Relic")) == {("Rope",)}


def test_the_best_liked_entry_that_is_open_is_taken(picked):
    assert set(picked("where: price <= gold, prefer: price", gold="7")) == {"Lamp"}


def test_gear_is_bought_until_nothing_more_can_be_paid_for(picked):
    assert set(picked("points: gold, cost: price", gold="12")) == {("Sword", "Rope"), ("Lamp", "Rope")}
    assert set(picked("points: gold, cost: price, prefer: share, pick: 2", gold="99")) == {("Sword", "Lamp")}
    assert set(picked("points: gold, cost: price, given: [Sword]", gold="1")) == {("Sword", "Rope")}


def test_rows_are_filled_with_what_is_bought(rolled):
    text = SOURCES["collection"][0] + "fields:\n  Kit: {columns: {Item: {collection: wares, points: 6, cost: price}}}"

    assert {one["kit"] for one in rolled(text, 5)} == {("Lamp", "Rope")}


def test_a_weighted_list_prints_the_die_that_it_is_rolled_with(make_game):
    rules = load_rules(make_game("choices:\n  Kin: {weight: n, from: {Human: {n: 7}, Elf: {n: 1}}}"))
    table = rules.library.tables[rules.values["kin"].table]

    assert (table.headings[0], [row.keys[0].text for row in table.rows]) == ("d8", ["1–7", "8"])


def test_a_table_keeps_the_odds_of_its_die(rolled):
    text = "tables:\n  t: {roll: d20, rows: {1-17: A, 18-19: B, 20: C}}\n"
    text += "choices:\n  Two: {table: t, pick: 2, weight: chance}"

    assert Counter(one["two"] for one in rolled(text, 100))["B", "C"] < 8


PACK = """
    tables:
      goods:
        columns: [Item, Slots]
        rows: {Tent: 2, Chalk: 0, Ring: 0}
    fields:
      Pack: {slots: 5, start: [Chalk, Tent, Bread, Ring], items: goods, size: slots}
    derived:
      Load: pack_used
      Copy: {formula: pack, slots: 5, items: goods, size: slots}
    """


def slots(fields, id):
    return [fields[f"{id}__{number}"] for number in (1, 2, 3, 4, 0)]


def test_items_fill_their_slots_and_read_back(make_game, tmp_path):
    path = make_sheet(tmp_path / "a.pdf", make_game(PACK), "--pregens", 1)
    fields = field_values(path)

    assert (slots(fields, "pack"), fields["load"]) == (["Tent", "↑", "Bread", "", "Chalk; Ring"], "3")
    assert run_json("read", path)[0]["values"]["pack"] == ["Chalk", "Tent", "Bread", "Ring"]


@needs_mutool
def test_the_sheet_s_script_counts_and_fills_slots_alike(make_game, tmp_path):
    path = make_sheet(tmp_path / "a.pdf", make_game(PACK))
    *_, fields = type_into(path, {"pack__1": "tent"}, {"pack__3": "Rope"}, {"pack__0": "Chalk;Ring"})

    assert (slots(fields, "copy"), fields["load"]) == (["tent", "↑", "Rope", "", "Chalk; Ring"], "3")


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("every_attribute: {roll: 3d6, swaps: two}", "Give a number such as 1, or `any`."),
        ("every_attribute: {array: [[1, 2, 3], [1, 2]]}", "the array has 2 scores for 3 attributes"),
        ("every_attribute: {array: b.s}\nchoices: {B: {from: {X: {s: [1, 2]}}}}", "has 2 scores for 3 attributes"),
        ("choices: {Kin: {raises: yes, from: {Dwarf: {brown: 2}}}}", "`kin` raises nothing"),
        ("choices: {Kin: {raises: 1, from: [Dwarf]}}", "`kin` raises nothing"),
        ("derived: {A: wits}\nchoices: {K: {raises: 1, from: [Wits], where: a > 1}}", "`wits` is raised by something"),
        ("choices: {Gear: {from: {Rope: {price: 1}}, cost: price}}", "`cost` needs `points`"),
        ("choices: {Gear: {from: {Rope: {price: 1}}, points: 3, cost: entry.prise}}", "Did you mean `price`?"),
        ("choices: {Gear: {from: {Rope: {price: cheap}}, points: 3, cost: price}}", "`cheap` is text"),
        ("choices: {Gear: {from: {Rope: {wits: 1}}, weight: wits}}", "Write `entry.wits` or `character.wits`."),
        ("choices: {Gear: {from: {Rope: {n: -1}}, weight: n}}", "a weight cannot be -1"),
        ("choices: {Gear: {from: {Rope: {n: big}}, pick: 1, size: n}}", "no number of slots for `Rope`"),
        ("fields: {Pack: {size: 2}}", "`size` needs `items`"),
    ],
)
def test_a_step_that_cannot_be_taken_is_told(make_game, text, told):
    checked = run("check", make_game({"game.yaml": THREE + text, "one.md": "# One"}))

    assert checked.exit_code == 1
    assert told in checked.stderr


def test_a_die_is_raised_by_sizes(rolled):
    game = THREE + dedent("""
        every_attribute: {array: [d6, d12, d20], type: die, best_first: [Charm, Wits]}
        choices: {Training: {from: [Brawn, Wits], pick: 2, raises: 1}}
    """)

    assert scores_of(rolled(game, 1)) == [[8, 12, 20]]


def test_dice_are_bought_by_sizes_and_a_given_raise_costs_nothing(make_game):
    dice = "every_attribute: {type: die, points: 3, min: d4, max: d12, cost: (score - 4) / 2}\n"
    game = make_game("attributes: [Brawn, Wits]\nchoices: {Training: {from: [Brawn], raises: 1}}\n" + dice)

    rolls = {(one["values"]["brawn"], one["values"]["wits"]) for one in run_json("roll", game, "-n", 60, "--seed", 1)}
    assert rolls == {("d6", "d10"), ("d8", "d8"), ("d10", "d6"), ("d12", "d4")}
    assert run_json("roll", game, "--set", "brawn=d10")[0]["values"]["wits"] == "d6"


@pytest.mark.parametrize(
    ("choice", "message"),
    [
        ("{raises: 1, from: [Brawn, Wit, Nothing]}", "`Wit` in `kin` is no value"),
        ("{raises: yes, from: {Elf: {wits: 1, charn: 1, speed: 30, charms: Two}}}", "`charn` in `kin` is no value"),
    ],
)
def test_a_misspelt_raise_is_an_error(make_game, choice, message):
    said = run("check", make_game(f"{THREE}every_attribute: {{roll: 3d6}}\nchoices: {{Kin: {choice}}}")).stderr

    assert message in said
    assert said.count("error:") == 1


def test_a_price_with_a_unit_is_reported_at_its_cell(make_game):
    game = make_game("""
        collections: {Wares: {entries: {Sword: {price: 10 gp}}}}
        choices: {Gear: {collection: wares, points: 12, cost: price}}
    """)
    said = run("check", game).stderr

    assert "game.yaml:1:48: error: `10 gp` is text" in said
    assert "Write the figure alone" in said


@pytest.mark.parametrize(("name", "doubted"), [("Wal", True), ("wall", False), ("Veteran II", False), ("Ram", False)])
def test_a_formula_that_nearly_names_an_entry_is_a_warning(make_game, name, doubted):
    game = make_game(f"""
        choices: {{Moves: {{from: [Wall, Veteran I], pick: 1}}}}
        derived:
          Armor: if(has(moves, "{name}"), 1, 0)
    """)

    assert ("Did you mean `Wall`?" if doubted else "No errors or warnings") in run("check", game).output


@pytest.mark.parametrize("kin", ["{collection: kins}", "{table: peoples}"])
def test_a_cell_with_commas_lists_what_is_had_and_what_is_needed(rolled, kin):
    game = THREE + dedent(f"""
        every_attribute: {{array: [3, 2, 1], best_first: kin.needs}}
        collections: {{Kins: {{entries: {{Elf: {{knows: "Riding, stars", needs: "Charm, Wits"}}}}}}}}
        tables: {{peoples: {{columns: [d1, Kin, Knows, Needs], rows: [[Elf, "Riding, stars", "Charm, Wits"]]}}}}
        choices:
          Kin: {kin}
          Skills: {{from: [Riding, Stars, Haggling, Cooking], without: kin.knows, pick: 2}}
    """)
    characters = rolled(game, 10)

    assert {one["skills"] for one in characters} == {("Haggling", "Cooking")}
    assert scores_of(characters) == [[1, 2, 3]] * 10


def test_without_takes_the_items_of_a_collections_cell(rolled):
    game = """
        collections: {Kins: {entries: {Elf: {knows: "Riding, Stars"}}}}
        choices: {Kin: {collection: kins}}
        derived:
          Open: without(["Stars", "Cooking"], kin.knows)
    """

    assert rolled(game, 1)[0]["open"] == ("Cooking",)
