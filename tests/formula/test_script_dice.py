"""Given the same dice, the script rolls what Python rolls. MuPDF's engine runs it, which knows only ES5."""

from random import Random

import pytest

from generated_formulas import GAME, formula, roll_with_lines
from rulepress.diagnostics import RulepressError
from rulepress.formula.evaluate import Evaluator
from rulepress.formula.library import OUTCOME, Variable
from rulepress.formula.link import Linker
from rulepress.formula.parser import parse
from rulepress.formula.script.javascript import literal, runtime
from rulepress.formula.script.portable import code_of, export, needs_pools, restore
from rulepress.formula.script.rolling import RollingExporter
from rulepress.formula.tree import Apply, Literal, Lookup
from rulepress.formula.values import show
from sheets import run_in_mutool
from support import ROOT, load_edition, load_rules, write_game

ROLLS = """
  action(rating):
    let: {rating: "if(rating > 0, (rating)d6, 2d6kl1)"}
    outcomes: {Critical: count(rating = 6) >= 2, Good: max(rating) >= 4, Poor: max(rating) >= 2}
  check(bonus):
    roll: 2d6 + bonus
    outcomes: {Even: roll = 7, Hit: roll > 7, Miss: yes}
  sown(bonus): {roll: d3 + bonus, outcomes: lots}
"""
OTHERS = [
    "d66",
    "d%",
    "d666",
    "4dF",
    "3d2!kh2",
    "3d2kl2!",
    "4d6r<3dl1",
    "2d4ro<=2",
    "again(4d3, 2)",
    "again(4d3, [1, 3])",
    "finds()",
]
OTHERS += ["pick(3, playing_cards)", "max(pick(3, tarot).rank)", "pick(2, lots)", "pool(d(omens), d3)", "pool(usual)"]
OTHERS += [
    "pick(2, without(omens, pick(1, omens)))",
    "pick(2, without(omens, ['Crow'])).signs",
    "(0 - 1)d6",
    "roll(wits)",
]
OTHERS += [
    'roll(arms("Axe"))',
    'max(roll("3d4ro1kh2!"))',
    'roll("2d6 × 10 − d4")',
    'roll("sword")',
    "count(d6 > item([], 1))",
]
OTHERS += ["has(pick(9, playing_cards).rank, 'Ace')", "max(shared) + shared + grit * grit", "reroll(3d(omens), 'Crow')"]
PROBE = """
print(JSON.stringify(cases.map(function (one) {
  var used = 0, args = one.args.map(function (code) { return run(program, code, {}); });
  function random() { return numbers[(one.start + used++) % numbers.length]; }
  var report = roll(program, one.code, {}, random, args);
  return report.error ? null : [show(report.value), report.outcome, used, report.dice, report.rows];
})));
"""
NUMBERS = [round(Random(seed).random(), 6) for seed in range(997)]


class Listed:
    def __init__(self, start, numbers=NUMBERS):
        self.start, self.used, self.numbers = start, 0, numbers

    def random(self):
        self.used += 1
        return self.numbers[(self.start + self.used - 1) % len(self.numbers)]


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    random = Random(5)
    rolls = ROLLS + "".join(roll_with_lines(random, f"r{number}") for number in range(20))
    return load_rules(write_game(tmp_path_factory.mktemp("dice"), {"game.yaml": f"{GAME}rolls:{rolls}"})).library


def in_python(library, expr, start, is_named):
    def rolled(part):
        dice = Listed(start)
        return show(Evaluator(library, dice=lambda _: dice).evaluate(part)), dice.used

    try:
        value, used = rolled(expr)
        has_outcome = is_named and library.functions[expr.function].outcomes
        return [value, rolled(Apply(expr.function, expr.args, OUTCOME))[0] if has_outcome else None, used]
    except RulepressError:
        return None


def in_script(library, exprs, named, folder, numbers=NUMBERS):
    exporter = RollingExporter(library, [id for id in library.values if not library.values[id].dealt])
    cases = [{"code": exporter.code(expr), "args": []} for expr in exprs]
    for call in named:
        cases.append({"code": exporter.roll(call.function)["code"], "args": [code_of(arg.value) for arg in call.args]})
    cases = [case | {"start": 7 * number} for number, case in enumerate(cases)]
    data = f"var program = {literal(exporter.program())}, cases = {literal(cases)}, numbers = {literal(numbers)};"
    return run_in_mutool(runtime(dice=True) + data + PROBE, folder)


def differences(library, exprs, named, folder):
    reports = in_script(library, exprs, named, folder)
    assert sum(map(bool, reports)) > len(reports) * 0.8
    ours = [in_python(library, expr, 7 * n, n >= len(exprs)) for n, expr in enumerate([*exprs, *named])]
    compared = zip([*exprs, *named], ours, reports, strict=True)
    return [(expr, one, other) for expr, one, other in compared if one != (other and other[:3])]


def test_generated_formulas_and_named_rolls_agree(library, tmp_path):
    random = Random(8)
    texts = [*(formula(random, random.choice("NP")) for _ in range(250)), *OTHERS * 4, *(f"r{n}" for n in range(20))]
    named = [Apply(id, (Literal(n % 4),)) for id in ("action", "check", "sown") for n in range(20)]

    assert differences(library, [Linker(library).link(parse(text)) for text in texts], named, tmp_path) == []


@pytest.mark.parametrize("game", ["barrowlight", "salvage-rights", "generic-2d6"])
def test_the_rolls_and_tables_of_a_bundled_game_agree(game, tmp_path):
    library = load_edition(ROOT / "content" / game).shared_rules(None, ()).library
    tables = [library.tables[id] for id in library.named_tables]
    lookups = [Lookup(table.id, ()) for table in tables if table.default and not library.inputs(Lookup(table.id, ()))]
    rolls = [one for one in library.functions.values() if one.is_roll]
    named = [Apply(one.id, (Literal(n),) * len(one.parameters)) for one in rolls for n in (1, 2, 3)]

    assert differences(library, lookups * 3, named, tmp_path) == []


def test_each_die_and_row_is_reported(library, tmp_path):
    def told(text, *numbers):
        ((value, _, _, dice, rows),) = in_script(library, [Linker(library).link(parse(text))], [], tmp_path, numbers)
        marks = [
            f"{die['die']} {die['face']}{' ' + die['note'] if die['note'] else ''}{'' if die['kept'] else ' x'}"
            for die in dice
        ]
        return value, marks, [(row["table"], row["key"], row["result"]) for row in rows]

    assert told("2d6!kh1", 0.9, 0.2, 0.5)[:2] == ("8", ["d6 6", "d6 2 extra", "d6 4 x"])
    assert told("reroll(2d(rune), 0)", 0.8, 0.6, 0.3)[1] == ["Rune Edge × 2 rerolled x", "Rune Hit, Edge", "Rune Hit"]
    assert told("finds()", 0.9, 0.5, 0.9, 0.1)[2] == [
        ("Finds", "3", "Coins, Yew"),
        ("Finds", "2", "Yew"),
        ("Lots", "6", "Yew"),
        ("Finds", "1", "Coins"),
    ]


def test_a_sheet_reads_lists_as_pools_and_stores_that(make_game, tmp_path):
    game = "fields: {x: {type: number}}\nfunctions:\n  gap(x): {let: {x: x + 1, y: x * 2}, formula: y - x}\n"
    game += "derived: {Plain: x + 1}"
    library = load_rules(make_game(game)).library
    expected = {"gap(x)": "3", "matches([x, 2, 5])": "2", "count([x, 1, 5] >= x)": "2", "highest([5, x, 7], 2)": "5, 7"}
    for number, text in enumerate(expected):
        library.values[f"f{number}"] = Variable(id=f"f{number}", rule=Linker(library).link(parse(text)), kind="text")
    ids = [f"f{number}" for number in range(len(expected))]
    program = export(library, ids, ids)
    probe = f"var p = {literal(program)}; print(JSON.stringify({literal(ids)}.map(function (id) {{"
    probe += "return show(run(p, p.values[id].code, {x: fraction(2)})); })));"

    assert run_in_mutool(runtime(pools=True) + probe, tmp_path) == list(expected.values())
    assert [show(Evaluator(restore(program), {"x": 2}).value(id)) for id in ids] == list(expected.values())
    assert (needs_pools(program), needs_pools(export(library, ["plain"], ["plain"]))) == (True, False)
