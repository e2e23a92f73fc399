"""Tables, choices' lists and collections are one type, with one reader of cells."""

import json
import random
from fractions import Fraction

import pytest

from rulepress.diagnostics import RulepressError
from rulepress.formula.evaluate import Evaluator
from rulepress.formula.link import Linker
from rulepress.formula.numerals import numerals_of
from rulepress.formula.parser import parse
from rulepress.formula.script.portable import export, restore
from rulepress.formula.values import read_number, show
from rulepress.rules.check.checker import faults_in
from rulepress.rules.rows.printing import printed_columns
from rulepress.rules.rows.selection import select
from rulepress.source.yaml import text_at
from support import load_rules, run, run_json
from workbooks import xlsx

MARKS = {"en": ",.", "de": ".,", "es": ".,", "fr": "\u202f,", "pt-BR": ".,", "ru": "\u00a0,", "de-CH": "’.", "ja": ",."}
"""By language, what sets thousands and decimals apart."""


def value(rules, formula, **known):
    return Evaluator(rules.library, known).evaluate(Linker(rules.library).link(parse(formula)))


def problems(folder, **chosen):
    try:
        return "\n".join(map(str, faults_in(load_rules(folder, **chosen))))
    except RulepressError as error:
        return str(error)


def printed(rules, id, *columns):
    table = rules.library.tables[id]
    paths = [table.path(column, None) for column in columns]
    return {column.heading: column.cells for column in printed_columns(table, table.rows, paths)}


def three_ways(cells, language="en"):
    """Each cell in a column of its own, so that no other tells how to read it."""
    row = json.dumps({f"c{n}": cell for n, cell in enumerate(cells)}, ensure_ascii=False)
    return f"""
        language: {language}
        units: {{gp: 1, sp: 1/10}}
        tables: {{t: {{rows: {{A: {row}}}}}}}
        collections: {{k: {{entries: {{A: {row}}}}}}}
        choices: {{Own: {{from: {{A: {row}}}}}}}
    """


def readings(rules, n):
    return [value(rules, f"{row}.c{n}", own="A") for row in ('t("A")', 'k("A")', "own")]


@pytest.mark.parametrize("language", MARKS)
def test_a_number_means_the_same_in_a_table_a_choice_a_collection_and_a_field(make_game, language):
    dice, (group, point), typed = random.Random(language), MARKS[language], {}
    for _ in range(30):
        whole, places = dice.randrange(1, 10 ** dice.randint(1, 7)), dice.choice([0, 0, 1, 2, 3])
        digits = "".join(dice.choices("0123456789", k=places))
        sign = dice.choice(["", "", "-", "+"])
        text = sign + dice.choice([f"{whole:,}".replace(",", group), str(whole)]) + (point + digits if places else "")
        typed[text] = Fraction(f"{sign}{whole}.{digits or 0}")
    rules = load_rules(make_game(three_ways(typed, language)))

    for n, (text, number) in enumerate(typed.items()):
        assert [value(rules, f"{row}.c{n} * 1", own="A") for row in ('t("A")', 'k("A")', "own")] == [number] * 3, text
        assert [show(found) for found in readings(rules, n)] == [text] * 3
        assert read_number(numerals_of(language).plain(text)) == number


def test_other_cells_mean_the_same_too(make_game):
    meant = {
        "1½": Fraction(3, 2),
        "2 1/4": Fraction(9, 4),
        "1.5E+03": 1500,
        "０．５": Fraction(1, 2),
        "5 sp": Fraction(1, 2),
        "1,000 gp 5 sp": Fraction(2001, 2),
        "no": False,
        "✓": True,
        "007": "007",
        "1d6*level*2": "1d6*level*2",
        "A *bad* [[Ghoul|ghoul]]": "A bad ghoul",
        "{{ 2 * 3 }} teeth": "6 teeth",
        "{{ c0 * 2 }}": 3,
    }
    rules = load_rules(make_game(three_ways(meant)))

    assert [readings(rules, n) for n in range(len(meant))] == [[one] * 3 for one in meant.values()]


def test_only_a_table_rolls_its_opening_dice(make_game):
    rules = load_rules(make_game(three_ways(["2d1 x 1.000 coins"], "de")))
    linked = Linker(rules.library).link(parse('[t("A").c0, k("A").c0]'))

    assert Evaluator(rules.library, {}, random.Random).evaluate(linked) == ("2000 coins", "2d1 x 1.000 coins")


@pytest.mark.parametrize(
    ("language", "content", "numbers"),
    [
        ("de", "Name;Cost\nA;12.000", [12000]),
        ("en", "Name;Cost\nShip;1,500", [1500]),
        ("en", "Name;Cost\nA;0,5\nB;1.500\nC;1,125", [0.5, 1500, 1.125]),
        ("en", 'Name,Cost\nA,0.5\nB,"1,500"', [0.5, 1500]),
        ("de", "Name;Cost\nA;2.5\nB;1.125", [2.5, 1.125]),
    ],
)
def test_a_column_settles_its_decimal_mark_or_else_the_language(make_game, language, content, numbers):
    rules = load_rules(make_game({"game.yaml": f"language: {language}\ncollections: {{g: g.csv}}", "g.csv": content}))

    assert [value(rules, f'g("{row.name}").cost') for row in rules.collections["g"].rows] == numbers


def test_a_workbook_s_number_is_itself_in_any_language(make_game):
    files = {"game.yaml": "language: de\ncollections: {g: g.xlsx}", "g.xlsx": xlsx([["Name", "Cost"], ["A", 1.125]])}
    rules = load_rules(make_game(files))

    assert value(rules, 'g("A").cost') == Fraction(9, 8)
    assert printed(rules, "g")["Cost"] == ["1,125"]


def test_a_translation_reads_each_file_in_its_own_language(make_game):
    folder = make_game(
        {
            "game.yaml": 'tables: {cost: {rows: {Ship: "1,500"}}}',
            "editions/de.yaml": "language: de\ntables: {tolls: {rows: {0-999: 1, 1.000+: 2.000}}}",
        }
    )
    rules = load_rules(folder, edition="de")

    assert [value(rules, formula) for formula in ('cost("Ship")', "tolls(1000)", "tolls(999)")] == [1500, 2000, 1]


def test_a_sheet_s_formulas_keep_a_number_as_typed(make_game):
    rules = load_rules(
        make_game(three_ways(["1½", "1,500"]) + "    derived: {Told: 'text(own.c0, \" \", own.c0 * own.c1)'}")
    )
    stored = restore(json.loads(json.dumps(export(rules.library, ["told"], ["told"]))))

    assert Evaluator(stored, {"own": "A"}).value("told") == "1½ 2250"


GEAR = """
    tables:
      gear:
        columns: [Item, Price, Weight, Uses]
        rows:
          Ship: ["1,000 gp", 900, "Sailing, Trade"]
          Rope: [2 gp, 1, Climbing]
          Torch: [5 sp, 1/2, "Light, Fire"]
"""


def names(rules, **settings):
    table = rules.library.tables["gear"]
    return [entry.name for entry in select(table, **{key: text_at(text, table.at) for key, text in settings.items()})]


def test_amounts_sort_add_and_buy_by_their_rates(make_game):
    text = GEAR + "    units: {sp: 1, gp: 10 sp}\n    choices: {Kit: {table: gear, points: 25, cost: price}}"
    folder = make_game(text + "\n    derived: {Spent: sum(kit.price)}")
    (hero,) = run_json("roll", folder, "--seed", 1)

    assert names(load_rules(folder), sort="price") == ["Torch", "Rope", "Ship"]
    assert (hero["values"]["kit"], hero["values"]["spent"]) == (["Rope", "Torch"], 25)


def test_amounts_with_no_rate_are_not_sorted_by_spelling(make_game):
    with pytest.raises(RulepressError, match="it has gp, sp, and no rate for sp"):
        names(load_rules(make_game(GEAR + "    units: {gp: 1}")), sort="price")
    assert names(load_rules(make_game(GEAR.replace("5 sp", "30 gp"), "one")), sort="price") == ["Rope", "Torch", "Ship"]


def test_a_table_does_what_a_collection_does(make_game):
    more = "        derived: {Bulk: weight * 2}\n        fields: {Weight: {unit: lb}, Price: {hide: yes}}\n"
    folder = make_game(GEAR + more + "        require: [weight < 100]")
    rules = load_rules(folder)

    assert names(rules, where='has(uses, "Fire") or bulk > 100', sort="-weight") == ["Ship", "Torch"]
    assert list(printed(rules, "gear")) == ["Item", "Weight (lb)", "Uses", "Bulk"]
    assert printed(rules, "gear", "bulk") == {"Item": ["Ship", "Rope", "Torch"], "Bulk": ["1800", "2", "1"]}
    assert value(rules, 'gear("Rope").bulk') == 2
    assert "`Ship` does not meet `weight < 100`" in problems(folder)


@pytest.mark.parametrize(
    ("content", "keys", "formula", "result"),
    [
        ("Level,Bonus\n1-4,+2\n5+,+3", "", "t(7)", 3),
        ("d2,Name,Cost\n1,Rope,\n2,Rope,1½", "", "t(2).cost", Fraction(3, 2)),
        ("Omen\nAsh\nBell", "", "t(2)", "Bell"),
        ("First,Last\nAda,Bell\nAda,Ash", ", roll: d2", "t(2).last", "Ash"),
        ("Grit,Purse,Past\n1,1,Beggar\n1,2,Clerk", ", keys: 2", "t(1, 2)", "Clerk"),
    ],
)
def test_a_table_is_read_from_a_spreadsheet(make_game, content, keys, formula, result):
    folder = make_game({"game.yaml": f"tables: {{t: {{from: t.csv{keys}}}}}", "t.csv": content})

    assert value(load_rules(folder), formula) == result
    assert problems(folder) == ""


def test_a_row_of_totals_is_no_row_of_a_table(make_game):
    files = {"game.yaml": "tables: {t: {from: t.csv}}", "t.csv": "Item,Kind,Cost\nRope,a,1\nLamp,b,2\nTotal,,3"}

    assert "(cell A4): error: the row `Total` is a sum of the others" in problems(make_game(files))


def test_a_spreadsheet_s_own_heading_for_its_names_is_kept(make_game):
    files = {"game.yaml": "collections: {steps: s.csv}", "s.csv": "Level,Bonus\n10,+4\n2,+2"}
    files["editions/de.yaml"] = "collections: {steps: {fields: {level: {label: Stufe}}}}"
    folder = make_game(files)

    assert list(printed(load_rules(folder), "steps")) == ["Level", "Bonus"]
    assert list(printed(load_rules(folder, edition="de"), "steps")) == ["Stufe", "Bonus"]
    assert value(load_rules(folder), "steps(10).level + steps(10).bonus") == 14


@pytest.mark.parametrize(
    ("formula", "result"),
    [
        ('if(1 > 2, k("A"), k("B")).n', 2),
        ("item(known, 2).n", 2),
        ("sum(k.n)", 7),
        ('sum(without(known, "A").n)', 2),
        ('sum((known + [spare, "A"]).n)', 8),
    ],
)
def test_a_row_is_a_value(make_game, formula, result):
    text = """
        collections: {k: {entries: {A: {n: 1}, B: {n: 2}, C: {n: 4}}}}
        choices: {Known: {collection: k, pick: 2}, Spare: {collection: k}}
    """

    assert value(load_rules(make_game(text)), formula, known=("A", "B"), spare="C") == result


def test_ranges_sort_as_numbers_and_a_dot_reaches_into_a_first_result(make_game):
    text = "tables: {gear: {columns: [Level, XP], rows: {10+: 30, 1-2: 10, 3: 20}}, t: {rows: {1: {a: {b: 5}, c: 1}}}}"
    rules = load_rules(make_game(text))

    assert names(rules, sort="level") == ["1-2", "3", "10+"]
    assert value(rules, "t(1).a.b") == 5


def test_an_entry_may_bring_a_mapping(make_game):
    rules = load_rules(make_game("choices: {Past: {from: {Thief: {skills: {Sneak: 2, Climb: 1}}}}}"))

    assert value(rules, "past.skills.sneak", past="Thief") == 2
    assert value(rules, "past.skills", past="Thief") == ("Sneak 2", "Climb 1")


def test_a_word_among_numbers_is_blamed_on_its_cell(make_game):
    rules = "collections: {gear: g.csv}\nchoices: {G: {collection: gear, pick: 2}}\nderived: {Worth: sum(g.price)}"
    said = problems(make_game({"game.yaml": rules, "g.csv": "Name,Price\nRope,1\nShip,about 1250.5"}))

    assert "g.csv:3 (cell B3): error: `about 1250.5` is text, but a number is needed" in said
    assert "dice" not in said.lower()


SKILLS = """
    fields:
      Skills:
        type: rows
        names: [Climb, Swim]
        columns:
          Trained: {type: tick, start: "has(knows, row)"}
          Notes:
"""


@pytest.mark.parametrize(
    "more", ["", "choices: {Knows: {from: {Climb: {label: Klettern}}}}", "choices: {Knows: [Klettern]}"]
)
def test_a_relabelled_row_is_the_same_row(make_game, more):
    edition = f"fields: {{Skills: {{names: {{Climb: {{label: Klettern}}, Swim: }}}}}}\n{more}"
    folder = make_game(
        {"game.yaml": SKILLS + "    choices: {Knows: {from: [Climb], pick: 1}}", "editions/de.yaml": edition}
    )
    (hero,) = run_json("roll", folder, "-e", "de", "--seed", 1)

    assert [bool(row.get("trained")) for row in hero["values"]["skills"]] == [True, False]


def test_rows_that_need_a_playbook_are_blank_without_one(make_game):
    files = {"playbooks/a.yaml": "choices: {Knows: {from: [Climb], pick: 1}}", "editions/x.yaml": "playbooks: []"}
    result = run("check", make_game({"game.yaml": SKILLS, "a.md": "# A"} | files))

    assert result.exit_code == 0, result.stderr


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("tables: {t: {rows: [A], unit: gp}}", "a table has no `unit`"),
        ("tables: {t: {rows: [A], merge: no}}", "only a computed table has `merge`"),
        ("tables: {t: {rows: [A], fields: {Prise: text}}}", "has no column `Prise`"),
        ("tables: {t: {rows: [{from: [A], roll: d6}]}}", "`roll` goes with `rows`"),
        ("tables: {t: {over: {n: 1-2}, keys: 2, columns: {A: n}}}", "must agree with `over`"),
        ("tables: {t: {rows: {1.000: A, 2.000: B}}}", "`1.000` could be 1 or 1000"),
        ("collections: {k: {fields: {twsit: {hide: yes}}, entries: {A: {twist: B}}}}", "Did you mean `twist`?"),
        ("units: {gp: much}", "`gp` cannot be worth `much`"),
        ("collections: {k: {fields: {rare: tick}, entries: {A: {rare: maybe}}}}", "error: `rare` is yes or no"),
        (
            "collections: {k: {layout: '{{ range }}', entries: {A: {range: 1}, B: {range: 2}, C: {rnage: 3}}}}",
            "error: `rnage` looks like a misspelt field of `k`, so its value would be lost",
        ),
    ],
)
def test_what_would_do_nothing_or_go_wrong_is_refused(make_game, text, told):
    assert told in problems(make_game(text))
