import json

import jsonschema
import pytest
import yaml

from rulepress.diagnostics import Report, RulepressError
from rulepress.formula.evaluate import Evaluator
from rulepress.formula.link import Linker
from rulepress.formula.odds import exact_odds
from rulepress.formula.parser import parse
from rulepress.formula.script.portable import export, restore
from rulepress.formula.values import show
from rulepress.game.checking import check_rules
from rulepress.game.diff import differences
from rulepress.game.game import load_game
from rulepress.rules.characters.making import party
from rulepress.rules.rows.printing import printed_columns
from rulepress.schema.editors import json_schemas
from support import write_game

FILES = {
    "game.yaml": """
constants: {Base: 10}
collections:
  Spells:
    from: data/spells.csv
    derived: {Cost: level * 2, Save: base + cost}
  Weapons:
    entries:
      Staff: {damage: 1d4, weight: 2, maker: {name: Oak & Son, town: Fen}, tags: [{name: Long}, {name: Blunt}]}
      Dart: {damage: 1d3, weight: 1/4, thrown: yes}
      Night blade: {damage: 1d10, weight: 1, only: gm}
fields:
  Level: {type: number, start: 1}
choices:
  Class: [Wizard, Priest, Fighter]
  Known: {collection: spells, where: "entry.level <= character.level and has(classes, class)", pick: 2}
  Weapon: {collection: weapons}
derived:
  Load: {formula: weapon.weight, fraction: yes}
  Mana: sum(known.cost)
  Rust cost: spells("Rust").cost
""",
    "data/spells.csv": """Name,Level,Classes,Text
Rust,1,"Sorcerer, Wizard",Iron crumbles for {{ level * 3 }} *turns*.
Glow,0,"Priest, Wizard",A light.
Bless,1,Priest,Luck.
Doom,5,Wizard,The end.
""",
    "editions/gm.yaml": "tags: [gm]",
    "editions/de.yaml": """
remove: [collections.spells.doom]
collections:
  spells:
    entries:
      rust: {label: Rost, level: 0}
""",
}


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    return load_game(write_game(tmp_path_factory.mktemp("game"), FILES), Report())


def linked(rules, formula):
    return Linker(rules.library).link(parse(formula))


def value(rules, formula):
    return show(Evaluator(rules.library).evaluate(linked(rules, formula)))


def problems(make_game, files):
    report = Report()
    with report.collecting():
        check_rules(load_game(make_game(files), report).edition(), report)
    return "\n".join(map(str, report.problems))


@pytest.mark.parametrize(
    ("formula", "result"),
    [
        ('spells("Rust").level', "1"),
        ('spells("rust").save', "12"),
        ('spells("Rust").text', "Iron crumbles for 3 turns."),
        ('has(spells("Rust").classes, "wizard")', "yes"),
        ('has(spells("Rust").classes, "Wiz")', "no"),
        ('has("Sorcerer, Wizard", "Wizard")', "no"),
        ('count(spells("Glow").classes)', "2"),
        ('weapons("Staff").maker.town', "Fen"),
        ('weapons("Staff").maker', "Oak & Son"),
        ('weapons("Staff").tags.name', "Long, Blunt"),
        ('weapons("Dart").weight', "1/4"),
        ('weapons("Dart").weight * 8', "2"),
        ('weapons("Staff").thrown', "no"),
        ('mean(roll(weapons("Staff").damage))', "2.5"),
        ("mean(roll(spells).level)", "1.75"),
    ],
)
def test_lookups(game, formula, result):
    assert value(game.edition().rules(), formula) == result


def test_a_roll_gives_every_entry_alike(game):
    rules = game.edition().rules()
    odds = exact_odds(linked(rules, "roll(spells)"), rules.library)
    assert {name: float(chance) for name, chance in odds.items()} == dict.fromkeys(
        ["Rust", "Glow", "Bless", "Doom"], 0.25
    )


def test_characters_know_only_what_is_open_to_them(game):
    known = {who.values["class"]: set(who.values["known"]) for who in party(game.edition().rules(), 1, 3)}
    assert known == {"Wizard": {"Rust", "Glow"}, "Priest": {"Glow", "Bless"}, "Fighter": set()}


def test_picked_entries_feed_formulas(game):
    (wizard,) = party(game.edition().rules(), 1, 1, {"class": "Wizard", "weapon": "staff"})
    assert (wizard.values["mana"], wizard.values["weapon"], wizard.values["load"]) == (2, "Staff", 2)


def test_a_sheet_stores_only_the_fields_it_reads_and_no_hidden_entry(game):
    def stored(edition, *ids):
        return json.dumps(export(game.edition(edition).rules().library, ids, ids))

    assert "Night blade" in stored("gm", "load")
    assert "Night blade" not in stored("standard", "load")
    assert "1d4" not in stored("standard", "load")
    assert "Glow" not in stored("standard", "rust_cost")
    assert game.edition().rules().values["weapon"].menu == ("Staff", "Dart")
    assert Evaluator(restore(json.loads(stored("standard", "load"))), {"weapon": "staff"}).value("load") == 2


def test_an_edition_changes_translates_and_removes_entries(game):
    rules = game.edition("de").rules()
    assert [record.name for record in rules.collections["spells"].rows] == ["Rost", "Glow", "Bless"]
    assert value(rules, 'spells("Rust").cost') == value(rules, 'spells("Rost").cost') == "0"
    changes = {
        (one.kind, one.subject, one.before, one.after) for one in differences(game.edition(), game.edition("de"))
    }
    assert changes == {
        ("changed", "Spells, Rost, name", "Rust", "Rost"),
        ("changed", "Spells, Rost, Level", "1", "0"),
        ("removed", "Spells, Doom", "", ""),
    }


def test_changes_printed_for_players_name_no_hidden_entry(game):
    players, gm = game.edition(), game.edition("gm")
    assert "Night blade" in str(differences(gm, players))
    assert "Night blade" not in str(differences(gm, players, within=players))


def test_a_hidden_entry_cannot_be_named(game):
    with pytest.raises(RulepressError, match="has no entry `Night blade`"):
        value(game.edition().rules(), 'weapons("Night blade").weight')


def test_the_sample_has_no_fault(make_game):
    assert problems(make_game, FILES) == ""


MONSTERS = "Name,HP,Hit Dice\nRat,3,1d6\nWolf,9,2d6 + 2\nBear,13,3d8\n"


@pytest.mark.parametrize(
    ("keys", "data", "told"),
    [
        (
            "require: hp = floor(mean(roll(hit_dice)))",
            MONSTERS.replace("9", "10"),
            "foes.csv:3 (cell B3): error: `Wolf` does not meet `hp = floor(mean(roll(hit_dice)))`: it has 10 against 9",
        ),
        ("", MONSTERS + "wolf,1,1d2\n", "foes.csv:5 (cell A5): error: the name `wolf` is repeated: `Wolf` is at"),
        ("", MONSTERS.replace("13", "l3"), "foes.csv:4 (cell B4): warning: `l3` is a word among the numbers of `hp`"),
        ("derived: {Half: hp / 2}", MONSTERS.replace("13", "many"), "(cell B4): error: in `Bear`, `many` is text"),
        ("entries: {Ox: {hp: 2, hit dcie: 1d4}}", MONSTERS, "`hit_dcie` looks like a misspelt field"),
        ("entries: {Wlof: {}}", MONSTERS, "`Wlof` adds a new entry, and does not change `Wolf`"),
        ("derived: {Half: hpp / 2}", MONSTERS, "`foes` has no field `hpp`"),
        ("derived: {A: b, B: a}", MONSTERS, "`a` of `Rat` depends on itself: a → b → a"),
        ("", "Name,Kind,HP\nRat,a,1\nOx,b,2\nTotal,,3\n", "(cell A4): error: the row `Total` is a sum"),
        ("", "Name,HP,XP\nRat,1,2\nOx,2,2\nElk,4,1\nAll,7,5\n", "(cell A5): error: the row `All` is a sum"),
        ("", "Name,HP\nImp +1,1\nImp -1,2\n", "Only letters and digits tell names apart."),
        ("require: kind = beast", "Name,Kind\nRat,Beast\n", 'put it in quotes: "Beast"'),
        ("", "Name,Only\nRat,gm\n", "(cell B2): error: `gm` is no tag"),
        ("", "Name,Onyl\nRat,gm\n", "error: the field `Onyl` would hide no entry"),
    ],
)
def test_check_names_the_cell(make_game, keys, data, told):
    files = {"game.yaml": f"collections:\n  Foes:\n    from: foes.csv\n    {keys}\n", "foes.csv": data}
    assert told in problems(make_game, files)


def test_a_name_that_could_be_either_offers_both_prefixes(make_game):
    files = FILES | {"game.yaml": FILES["game.yaml"].replace("entry.level", "level")}
    assert "Write `entry.level` or `character.level`" in problems(make_game, files)


def test_a_formula_gives_away_no_secret_part_of_a_text(make_game):
    rules = "collections: {Foes: foes.csv}\nderived: {Lore: 'foes(\"Rat\").text'}\n"
    files = {"game.yaml": rules, "editions/gm.yaml": "tags: [gm]"}
    secret = 'Name,Text\nRat,"Small.\n::: only gm\nA prince.\n:::"\n'
    assert "only a layout can print it" in problems(make_game, files | {"foes.csv": secret})
    commented = make_game(files | {"foes.csv": "Name,Text\nRat,Small.<!-- A prince. -->"})
    assert value(load_game(commented, Report()).edition().rules(), "lore") == "Small."


def test_a_sheet_prints_a_collection_as_a_table(game):
    table = game.edition().rules().collections["weapons"]
    assert [(column.heading, column.cells) for column in printed_columns(table, table.rows)[:3]] == [
        ("", ["Staff", "Dart"]),
        ("Damage", ["1d4", "1d3"]),
        ("Weight", ["2", "1/4"]),
    ]


def test_the_editors_schema_knows_collections():
    jsonschema.validate(yaml.safe_load(FILES["game.yaml"]), json_schemas()["game"])
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"collections": {"Spells": {"form": "a.csv"}}}, json_schemas()["game"])


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("foes.json", '[{"name": "Rat", "hp": 3, "lair": null, "call": "", "loot": {"gem": null}}]'),
        ("foes.yaml", 'Rat: {"hp": 3, "lair": }'),
        ("foes.csv", "Name,HP\nImp,1\nOx,2\nRat,3\n"),
    ],
    ids=["blanks in JSON", "a quoted key", "a sum by chance"],
)
def test_sound_data_draws_no_complaint(make_game, name, data):
    files = {"game.yaml": f"collections: {{Foes: {name}}}", name: data}
    assert problems(make_game, files) == ""
    assert value(load_game(make_game(files), Report()).edition().rules(), 'foes("Rat").hp') == "3"


@pytest.mark.parametrize(
    ("cells", "results"),
    [("Y N", "yes no"), ("✅ ❌", "yes no"), ("✓ ✗", "yes no"), ("N N", "N N"), ("X Y", "X Y")],
)
def test_letters_and_crosses_are_ticks_where_they_can_mean_nothing_else(make_game, cells, results):
    data = "Name,Wild\nRat,{}\nOx,{}\n".format(*cells.split())
    game = make_game({"game.yaml": "collections: {Foes: foes.csv}", "foes.csv": data})
    rules = load_game(game, Report()).edition().rules()
    assert [value(rules, f'foes("{name}").wild') for name in ("Rat", "Ox")] == results.split()


TRANSLATED = {
    "game.yaml": """
        collections:
          Gear:
            entries:
              Axe: {cost: 1, for: [Smith]}
              Crossbow, light: {cost: 25, for: [Archer]}
              Night blade: {cost: 9, only: gm}
        choices:
          Trade: {given: Smith, from: {Smith: {}, Archer: {}}}
          Kit: {collection: gear, pick: 1, where: "has(for, trade)"}
          Moves: {show: checklist, given: [Wall], pick: 0, from: {Wall: {text: Stand.}}}
        fields:
          Attacks: {rows: 2, columns: {Weapon: {collection: gear, start: [Axe]}}}
        derived:
          Armed: has(kit, "Axe") and has(attacks, "Axe")
          Steady: has(moves, "Wall") and trade = "Smith"
          Cursed: has(kit, "Night blade")
          Cost: sum(kit.cost)
        """,
    "editions/gm.yaml": "tags: [gm]",
    "editions/fr.yaml": """
        collections: {gear: {entries: {Axe: {label: Hache}}}}
        choices:
          Trade: {from: {Smith: {label: Forgeron}, Archer: {}}}
          Moves: {from: {Wall: {label: Mur}}}
        """,
}


def test_formulas_and_characters_may_name_an_entry_by_its_key_after_a_label_renames_it(make_game):
    rules = load_game(make_game(TRANSLATED), Report()).edition("fr").rules()
    for given in ({}, {"kit": ["Axe"], "moves": ["Wall"], "trade": "Smith"}):
        values = party(rules, 1, 1, given)[0].values
        shown = [show(values[id]) for id in ("trade", "kit", "moves", "attacks", "armed", "steady")]
        assert shown == ["Forgeron", "Hache", "Mur", "Hache", "yes", "yes"]


def test_a_name_with_a_comma_can_be_set(make_game):
    rules = load_game(make_game(TRANSLATED), Report()).edition().rules()
    assert party(rules, 1, 1, {"kit": "Crossbow, light"})[0].values["cost"] == 25


def test_a_formula_that_asks_for_a_hidden_entry_does_not_store_its_name(make_game):
    game = load_game(make_game(TRANSLATED), Report())
    for edition, is_named in (("standard", False), ("gm", True)):
        stored = json.dumps(export(game.edition(edition).rules().library, ["cursed"], {"cursed"}))
        assert ("Night blade" in stored) == is_named


def test_a_row_cannot_start_with_a_hidden_entry(make_game):
    files = TRANSLATED | {"game.yaml": TRANSLATED["game.yaml"].replace("[Axe]", "[Night blade]")}
    assert "error: this edition hides `Night blade`" in problems(make_game, files)


def test_a_fixed_pick_from_too_short_a_list_says_that_what_is_given_does_not_count(make_game):
    assert "comes on top" in problems(make_game, {"game.yaml": "choices: {A: {pick: 2, given: [x], from: [x, y]}}"})
