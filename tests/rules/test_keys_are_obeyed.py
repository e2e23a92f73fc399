"""Every key of the rules, in every place where it may be typed, either changes something or is refused."""

import copy
import json

import pytest

from books import read
from rulepress.diagnostics import Report, RulepressError
from rulepress.formula.display import display
from rulepress.formula.values import show
from rulepress.rules.characters.making import party
from rulepress.schema import advancement, spec
from rulepress.sheet.sections import make_sheet
from rulepress.source.files import TEMPLATES, Source
from rulepress.source.yaml import parse_yaml
from support import load_edition, run, write_game

LABELS = parse_yaml(Source("en", "en", (TEMPLATES / "labels/en.yaml").read_text(encoding="utf-8")), Report())
ENTRIES = {"Axe": {"n": 1, "luck": 1}, "Bow": {"n": 2, "first": "Cap"}, "Cap": {"n": 3}, "Luck": {"n": 4}}
GAME = {
    "attributes": {"Luck": {"roll": "3d6"}},
    "tables": {"goods": {"columns": ["d2", "Item", "N"], "rows": [["Axe", 2], ["Bow", 3]]}},
    "collections": {"Wares": {"entries": {"Axe": {"n": 2}, "Pot": {"n": 1}}}},
}
SAMPLES = {
    **{"label": "Other", "description": "Words", "unit": "lb", "min": 11, "max": 2, "signed": True, "fraction": True},
    **{
        "formula": "luck + 7",
        "text": "Words",
        "type": "die",
        "roll": "1d4",
        "plus": 1,
        "derived": {"Half": "score + 1"},
    },
    **{"track": True, "show": "dots", "boxes": 5, "ticks": 2, "slots": 7, "lines": 3, "raises": True, "hide": True},
    **{"array": [5, 4], "swaps": 1, "best_first": ["B"], "points": 3, "cost": 2, "items": "goods", "size": "n"},
    **{"from": ["Pot", "Pan"], "table": "goods", "collection": "wares", "where": "luck > 10", "needs": "first"},
    **{"pick": 3, "repeats": True, "without": '["Axe"]', "weight": "n", "prefer": "n", "menu": False, "given": 1},
    **{"marks": ["Friend", "Foe"], "across": 2, "links": [["Axe", "Bow"]], "start": 4, "rows": 2, "names": ["Up"]},
    **{"columns": ["Thing"], "headings": False, "over": ["Swim"], "shares": "other", "steps": ["Low", "Mid", "Top"]},
    **{"add": 5, "one_of": {"luck": 3, "hp": 3}, "row_names": False},
}
OTHER_SAMPLES = {"given": ["Cap"], "menu": True, "show": "options", "max": 1, "start": ["Pot"], "raises": 1}
"""Tried as well, since a key's first sample may only say what is so already."""

SCORES = {"attributes": {"A": {}, "B": {}}}
SECTION = {"sheet": {"sections": {"Own": ["luck_x"]}}}
COLUMN = ("fields", "X", "columns", "C")
LEVEL = {"fields": {"Level": {"type": "number", "start": 1}}, "derived": {"HP": 1}}
PLACES = {
    "a constant": (spec.ConstantSpec, ("constants", "X"), {"formula": 2}, {"derived": {"D": "x"}}),
    "rolled scores": (spec.EveryAttributeSpec, ("every_attribute",), {"roll": "3d6"}, SCORES),
    "an array": (spec.EveryAttributeSpec, ("every_attribute",), {"array": [9, 3]}, SCORES),
    "point buy": (spec.EveryAttributeSpec, ("every_attribute",), {"points": 9}, SCORES),
    "an attribute": (spec.AttributeSpec, ("attributes", "X"), {"roll": "3d6"}, {}),
    "a die": (spec.AttributeSpec, ("attributes", "X"), {"roll": "d8", "type": "die"}, {}),
    "what a score derives": (spec.AspectSpec, ("attributes", "Luck", "derived", "X"), {"formula": "score"}, SECTION),
    **{
        f"a derived {kind}": (spec.DerivedSpec, ("derived", "X"), {"formula": formula}, {})
        for kind, formula in {"number": "luck", "text": "text(luck)", "list": '["Axe"]', "tick": "luck > 9"}.items()
    },
    "a choice of one": (spec.ChoiceSpec, ("choices", "X"), {"from": ENTRIES}, {}),
    "a choice of two": (spec.ChoiceSpec, ("choices", "X"), {"from": ENTRIES, "pick": 2}, {}),
    "a checklist": (spec.ChoiceSpec, ("choices", "X"), {"from": ENTRIES, "pick": 2, "show": "checklist"}, {}),
    "all of a choice": (spec.ChoiceSpec, ("choices", "X"), {"from": ENTRIES, "pick": "all"}, {}),
    **{
        f"a field of {kind}": (spec.FieldSpec, ("fields", "X"), {"type": kind}, {})
        for kind in ("text", "number", "die", "tick", "list", "track", "picture")
    },
    "a field of rows": (spec.FieldSpec, ("fields", "X"), {"columns": ["C", "D"]}, {}),
    "a typed column": (spec.ColumnSpec, COLUMN, {}, {}),
    "a number column": (spec.ColumnSpec, COLUMN, {"type": "number"}, {}),
    "a calculated column": (spec.ColumnSpec, COLUMN, {"formula": "luck"}, {}),
    "a chosen column": (spec.ColumnSpec, COLUMN, {"from": ENTRIES}, {}),
    "a picked column": (spec.ColumnSpec, COLUMN, {"from": ENTRIES, "pick": 2}, {}),
    "a budget": (spec.BudgetSpec, ("budgets", "X"), {"points": 7, "over": ["Ride", "Row"]}, {}),
    "an item": (spec.BudgetItemSpec, ("budgets", "S", "over", "X"), {}, {"budgets": {"S": {"points": 7}}}),
    "a gain": (advancement.RewardSpec, ("advancement", "level", "each", "hp"), {"add": 2}, LEVEL),
}


def game_with(path, keys, others):
    game = copy.deepcopy({key: GAME.get(key, {}) | others.get(key, {}) for key in (*GAME, *others)})
    node = game
    for step in path:
        node = node.setdefault(step, {})
    node.update(keys)
    return game


def outcome(game, folder):
    """All that a reader can come to see, or None if the game is refused."""
    report = Report()
    try:
        rules = load_edition(write_game(folder, {"game.yaml": json.dumps(game | {"language": "en"})})).rules()
        members = party(rules, 1, 6, {"level": "3"} if rules.steps.advancement else {})
        sheet = make_sheet(rules, [], LABELS, "en", report)
    except RulepressError:
        return None
    library, infos = rules.library, rules.values.values()
    limits = [display(end, library) for one in library.values.values() for end in (one.low, one.high) if end]
    typed_in = [show(library.values[info.id].read("3")) for info in infos if info.type.CONTROL == "number"]
    fractions = [info.fraction for info in infos if info.type.KIND in ("number", "text") and info.calculated]
    tabled = [info.description for info in infos if info.group != "field" and info.role != "cell"]
    tabled += [gain.text for one in rules.steps.advancement.values() for gain in one.gains]
    listed = [one.drawn_from for one in library.values.values()]
    rolled = [[show(value) for value in one.values.values()] for one in members]
    rolled += [info.with_unit("1") for info in infos if info.role == "cell"]  # As a stat block has them.
    return (
        repr(sheet),
        rolled,
        limits,
        typed_in,
        fractions,
        tabled,
        listed,
        rules.constants,
        rules.steps.players_swaps,
        list(library.values),
    )


@pytest.mark.parametrize("place", PLACES)
def test_each_key_changes_something_or_is_refused(place, tmp_path):
    kind, path, keys, others = PLACES[place]
    plain = outcome(game_with(path, keys, others), tmp_path)
    assert plain

    def is_idle(key):
        samples = [every[key] for every in (SAMPLES, OTHER_SAMPLES) if key in every]
        rivals = kind.RIVALS if key in kind.RIVALS else ()
        kept = {other: value for other, value in keys.items() if other not in rivals}
        outcomes = [outcome(game_with(path, kept | {key: sample}, others), tmp_path) for sample in samples]
        if key == "menu" and outcomes[1] is None:
            return False  # `menu: no` is true of a list that can have none.
        return plain in outcomes and all(one in (plain, None) for one in outcomes)

    assert kind.spellings().keys() <= SAMPLES.keys()
    assert [key for key in kind.spellings() if key not in keys and is_idle(key)] == []


OVERLAID = {
    "constants": "{base: 7}",
    "functions": "{bonus(): 9}",
    "every_attribute": "{plus: 30}",
    "attributes": "{Grit: 40}",
    "derived": "{Extra: 1}",
    "tables": "{finds: {rows: [Gold]}}",
    "collections": "{Wares: {entries: {Axe: {n: 8}}}}",
    "choices": "{Kin: [Elf]}",
    "fields": "{Level: {start: 2}}",
    "budgets": "{Skills: {points: 2, over: [Ride]}}",
    "require": "[grit >= 15]",
    "advancement": "{level: {while: level < 3}}",
    "remove": "[derived.find]",
}
SHARED = "constants: {base: 1}\nfunctions: {bonus(): 1}\ntables: {finds: {rows: [Tin]}}\n"
SHARED += "collections: {Wares: {entries: {Axe: {n: 1}}}}\n"
VALUES = "attributes: {Grit: 3d6}\nfields: {Level: {type: number, start: 1}}\n"
VALUES += "derived: {Sum: 'base + bonus() + wares(\"Axe\").n', Find: roll(finds)}\n"
OVERLAYS = {
    "genres/sea.yaml": ("KEYS", {"genre": "sea"}),
    "options/magic.yaml": ("KEYS", {"options": ["magic"]}),
    "playbooks/thief.yaml": ("KEYS", {"playbook": "thief"}),
    "playbooks/raiders.yaml": ("kind: crew\nKEYS", {"playbook": "raiders"}),
    "editions/standard.yaml": ("KEYS", {}),
    "editions/standard.yaml#genre": ("per_genre: {sea: {KEYS}}", {"genre": "sea"}),
    "editions/standard.yaml#option": ("per_option: {magic: {KEYS}}", {"options": ["magic"]}),
    "editions/standard.yaml#playbook": ("per_playbook: {thief: {KEYS}}", {"playbook": "thief"}),
    "editions/standard.yaml#kind": ("per_kind: {crew: {KEYS}}", {"kind": "crew"}),
}


@pytest.mark.parametrize("overlay", OVERLAYS)
def test_each_overlay_obeys_each_key(overlay, tmp_path):
    text, asked = OVERLAYS[overlay]
    files = {"game.yaml": SHARED + VALUES, "kinds/crew.yaml": VALUES, "genres/sea.yaml": "title: Sea"}
    files |= {"options/magic.yaml": "title: Magic", "playbooks/thief.yaml": "title: Thief"}

    def rolled(keys):
        game = write_game(tmp_path, files | {overlay.partition("#")[0]: text.replace("KEYS", keys)})
        return [one.values for one in party(load_edition(game).rules(**asked), 1, 3)]

    plain = rolled("title: Plain")
    assert spec.RulesSpec.spellings().keys() - OVERLAID.keys() == {"rolls", "sheet", "units"}
    assert [key for key, value in OVERLAID.items() if rolled(f"{key}: {value}") == plain] == []


def test_a_key_that_another_file_makes_use_of_is_no_mistake(make_game):
    files = {
        "game.yaml": "every_attribute: {roll: 3d6}\nattributes: [A, B]",
        "playbooks/thief.yaml": "every_attribute: {best_first: [B]}",
    }

    assert "`best_first` does nothing here" in run("check", make_game(files)).stderr
    assert run("check", make_game(files | {"editions/fair.yaml": "every_attribute: {array: [9, 3]}"})).exit_code == 0


def test_a_column_needs_its_list_in_each_genre(make_game):
    files = {
        "game.yaml": "fields: {Arms: {columns: {Weapon: {pick: 1}}}}",
        "genres/sea.yaml": "fields: {Arms: {columns: {Weapon: {from: [Gaff, Oar]}}}}",
        "genres/land.yaml": "title: Land",
    }

    assert "the column `Weapon` has no list for `pick`" in run("check", make_game(files)).stderr


def test_game_yaml_has_nothing_beneath_it_to_remove(make_game):
    files = {"game.yaml": "remove: [attributes.luck]", "genres/sea.yaml": "attributes: [Luck]"}

    assert "game.yaml:1:10: error: `remove` does nothing here" in run("check", make_game(files)).stderr


def test_what_describes_a_constant_or_a_modifier_is_printed(make_game):
    game = """
        constants: {Reach: {formula: 30, unit: ft, description: A stone's throw}}
        attributes: {Grit: {derived: {Mod: {formula: score - 10, description: Added to rolls}}}}
    """
    book = read(make_game({"game.yaml": game, "one.md": "# One\n\n::table constants\n\n::table attributes"}))
    text = " ".join(book.texts("//*")).replace("\u00a0", " ")

    assert "30 ft" in text and "throw" in text and "Mod: Added to rolls" in text
