import pytest

from rulepress.diagnostics import Report
from rulepress.game.checking import check_rules
from rulepress.rules.odds import odds_of
from support import load_edition, load_rules, run, run_json


def table(make_game, text):
    return load_rules(make_game(f"constants: {{bonus: 2}}\ntables:\n  t: {text}")).library.tables["t"]


def printed(table):
    return [list(table.headings), *([*(key.text for key in row.keys), *row.printed] for row in table.rows)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("{rows: [Jet, '*Opal*']}", [["d2", "T"], ["1", "Jet"], ["2", "*Opal*"]]),
        ("{roll: 2d2, rows: [A, B, C]}", [["2d2", "T"], ["2", "A"], ["3", "B"], ["4", "C"]]),
        (
            "{rows: {Staff: {Price: 2}, Sabre: {Damage: 1d8}}}",
            [["", "Price", "Damage"], ["Staff", "2", ""], ["Sabre", "", "1d8"]],
        ),
        ("{rows: [{from: [A, B]}]}", [["d1", "T"], ["1", "d2: **1** A; **2** B"]]),
        (
            "{over: {n: -2..bonus}, columns: {Sign: 'max(0, n)'}}",
            [["N", "Sign"], ["−2 to 0", "0"], ["1", "1"], ["2", "2"]],
        ),
        ("{over: {n: [1, 3]}, columns: {Dice: (n)d6 + bonus}}", [["N", "Dice"], ["1", "1d6 + 2"], ["3", "3d6 + 2"]]),
        (
            "{over: {a: 1-2, b: 1-2}, columns: {Most: 'max(a, b)'}}",
            [["A", "B", "Most"], ["1", "1", "1"], ["1", "2", "2"], ["2", "1–2", "2"]],
        ),
    ],
)
def test_how_a_table_prints(make_game, text, expected):
    assert printed(table(make_game, text)) == expected


@pytest.mark.parametrize(
    ("cell", "results"),
    [
        ("1d2 coins", ["1 coins", "2 coins"]),
        ("1d2x10 gold", ["10 gold", "20 gold"]),
        ("1d2 + 1 rats", ["2 rats", "3 rats"]),
        ("'`1d2` coins'", ["1d2 coins"]),
        ("1d8", ["1d8"]),
        ("1d8 + 2", ["1d8 + 2"]),
        ("Sabre (1d8)", ["Sabre (1d8)"]),
        ("'A **big {{ 1d2 }}** and a_b_c'", ["A big 1 and a_b_c", "A big 2 and a_b_c"]),
        ("-3", [-3]),
        ("007", ["007"]),
        ("{table: gems}", ["Jet", "Opal"]),
    ],
)
def test_what_a_result_gives(make_game, cell, results):
    rules = load_rules(make_game(f"tables:\n  gems: {{rows: [Jet, Opal]}}\n  t:\n    rows:\n      - {cell}"))

    assert [value for value, _ in odds_of(rules, "t").outcomes] == results


def test_a_hundred_is_written_00(make_game):
    rules = load_rules(make_game("tables:\n  t: {columns: [d%, Find], rows: {01-95: Dust, 96-00: Gold}}"))

    assert [(value, str(chance)) for value, chance in odds_of(rules, "t").outcomes] == [
        ("Dust", "19/20"),
        ("Gold", "1/20"),
    ]


def test_a_choice_among_the_words_of_a_table(make_game):
    game = make_game("""
        tables:
          weapons: {columns: [Weapon, Price], rows: {Staff: 2, Sabre: 15}}
        choices: {Weapon: {table: weapons}}
        derived: {Paid: weapon.price, Again: weapons(weapon)}
    """)

    assert {tuple(each["values"].values()) for each in run_json("roll", game, "-n", 2)} == {
        (2, 2, "Staff"),
        (15, 15, "Sabre"),
    }


@pytest.mark.parametrize(
    "text",
    [
        "attributes: {A: 1d6}\nderived: {B: floor(6 / (a - 1))}\nrequire: [a > 1]",
        "attributes: {A: 1d6}\nderived: {B: a / 2}\nrequire: ['mod(a, 2) = 0']",
        "attributes: {A: 1d6}\nderived: {B: {formula: a / 2, fraction: yes}}",
        "attributes: {A: 1d6}\nderived: {B: 'if(a = 1, 0, floor(6 / (a - 1)))'}",
        "tables: {t: {rows: {4: Small, 6: Fair, 8: Large}}}",
        "tables: {t: {roll: d66, rows: {11-36: Low, 41-66: High}}}",
    ],
)
def test_the_check_accepts_what_cannot_go_wrong(make_game, text):
    report = Report()
    check_rules(load_edition(make_game(text)), report)

    assert report.problems == []


def test_results_with_signs_are_numbers(make_game):
    rules = """
        every_attribute: {roll: 1d3, derived: {Mod: mods(score)}}
        attributes: [Grit, Wits, Luck]
        tables:
          mods: {rows: {1: −1, 2: 0, 3: +1}}
        """
    scores = ["--set", "grit=1", "--set", "wits=2", "--set", "luck=3"]
    game = make_game({"game.yaml": rules})
    [hero] = run_json("roll", game, *scores)

    assert [hero["values"][f"{score}_mod"] for score in ("grit", "wits", "luck")] == [-1, 0, 1]
    assert "Mod +0" in run("roll", game, *scores).stdout


def test_a_die_that_heads_a_table_keeps_its_small_d(make_game):
    assert table(make_game, "{columns: [d2, past], rows: [Clerk, Drover]}").headings == ("d2", "Past")
