"""The sheet's runtime, run by MuPDF's own JavaScript engine, against Python."""

import json
from random import Random

import pytest

from rulepress.diagnostics import RulepressError
from rulepress.formula.evaluate import Evaluator
from rulepress.formula.library import Variable
from rulepress.formula.link import Linker
from rulepress.formula.operations import OPERATIONS
from rulepress.formula.parser import parse
from rulepress.formula.script.javascript import literal, runtime
from rulepress.formula.script.portable import export, restore
from rulepress.formula.values import show
from sheets import run_in_mutool
from support import load_rules

GAME = """
constants: {bonus: 2, coin: {text: mark}, usual: mean(2d6), secret: 41}
functions:
  modifier(score): floor((score - 10) / 2)
  gap(first, second): abs(first - second) + bonus
fields:
  x: {type: number}
  y: {type: number}
  size: {type: die}
  word:
tables:
  bands:
    columns: [Total, Band, Cost, Rumour]
    rows: {-1 or less: [Low, 1, Hush], 0-3: [Mid, "{{ x * 2 }}", Hush], "5, 7": [Odd, 3, Hush], 9+: [High, 4, Hush]}
  tools:
    columns: [Tool, Price]
    rows: {Rope: 2, Łom: 15}
  grid:
    by: [x, y]
    rows: {"1, 1-3": Near, "2, 1-3": Far}
  unused: {rows: [Unseen]}
derived: {Band: bands(y)}
"""
ATOMS = ["x", "y", "x", "y", "size", "word", "0", "1", "2", "3", "7", "10", "0.7", "2.5", "90", "9999999", "10000001"]
ATOMS += ["123456789012345", "bonus", "usual", "coin", "yes", "no", '"3"', '"Rope"', '""', "band.cost", "grid()"]
FORMS = [f"(@ {sign} @)" for sign in [*"+-*/+-*/=<>", "!=", "<=", ">=", "and", "or"]]
FORMS += [
    f"{name}(@)"
    for name in ["floor", "ceil", "round", "abs", "signed", "die", "percent", "modifier", "bands", "tools", "sum"]
]
FORMS += [f"{name}(@, @)" for name in ["mod", "min", "max", "has", "text", "step", "gap", "item", "without"]]
FORMS += [
    "(@ ^ 3)",
    "(@ ^ -2)",
    "(@ ^ y)",
    "(-@)",
    "count(word)",
    "count([@, @])",
    "(not @)",
    "[@, @]",
    "if(@, @, @)",
    "clamp(@, @, @)",
    "bands(@).cost",
]
TYPED = [
    {"x": "1", "y": "2", "size": "d8", "word": "łOM"},
    {"x": "−7", "y": "-3", "size": "12", "word": "4"},
    {"x": "2.5", "y": "5", "size": "", "word": "rope"},
    {"x": "", "y": "+1/3", "size": "1D4", "word": ""},
    {"x": " 010 ", "y": "lots", "size": "d7", "word": "-.5"},
]
KINDS = [{"kind": kind} for kind in ("text", "number", "die", "list", "tick")]
KINDS += [{"signed": True}, {"blank_is_zero": True, "steps": ("Green", "Fair")}]
PROBE = """
print(JSON.stringify(cases.map(function (typed) {
  var known = {};
  Object.keys(typed).forEach(function (id) { known[id] = read(program.values[id], typed[id]); });
  return order.map(function (id) {
    return show(known[id] = coerce(program.values[id], run(program, program.values[id].code, known)));
  });
})));
"""


def random_formula(random, depth):
    if depth == 0 or random.random() < 0.15:
        return random.choice(ATOMS)
    first, *others = random.choice(FORMS).split("@")
    return first + "".join(random_formula(random, depth - 1) + other for other in others)


def with_formulas(library, formulas, mixed=False):
    for number, formula in enumerate(formulas):
        rule = Linker(library).link(parse(formula))
        library.values[f"f{number}"] = Variable(id=f"f{number}", rule=rule, **KINDS[number % len(KINDS) * mixed])
    order = ["band", *(f"f{number}" for number in range(len(formulas)))]
    return order, export(library, [*TYPED[0], *order], order)


def in_python(library, order, typed):
    known = {id: library.values[id].read(text) for id, text in typed.items()}
    for id in order:
        try:
            known[id] = Evaluator(library, known).value(id)
        except RulepressError:
            known[id] = library.values[id].coerce(None)
    return [show(known[id]) for id in order]


def in_javascript(program, order, cases, folder):
    data = f"var program = {literal(program)}, order = {literal(order)}, cases = {literal(cases)};"
    return run_in_mutool(runtime() + data + PROBE, folder)


@pytest.fixture
def library(make_game):
    return load_rules(make_game(GAME)).library


def test_random_formulas_give_the_same_in_python_in_a_script_and_after_storing(library, tmp_path):
    random = Random(4)
    formulas = [random_formula(random, random.randint(1, 4)) for _ in range(900)]
    order, program = with_formulas(library, formulas, mixed=True)
    used = {order[1] for value in program["values"].values() for order in value.get("code", ()) if order[0] == "call"}
    assert used == set(OPERATIONS)
    restored = restore(json.loads(json.dumps(program)))
    for typed, results in zip(TYPED, in_javascript(program, order, TYPED, tmp_path), strict=True):
        compared = zip(["band", *formulas], results, in_python(library, order, typed), strict=True)
        assert [(formula, ours, theirs) for formula, ours, theirs in compared if ours != theirs] == []
        assert in_python(restored, order, typed) == results
        assert sum(map(bool, results)) > len(results) / 4


def test_large_fractions_are_exact(library, tmp_path):
    random = Random(1)

    def large():
        return "".join(random.choice(["9999999", "0000000", "1", "5000000", "31"]) for _ in range(random.randint(1, 4)))

    cases = [TYPED[0] | {"x": f"{large()}/1{large()}", "y": f"-1{large()}"} for _ in range(60)]
    order, program = with_formulas(library, ["x * y", "x ^ 3 - y", "floor(y / (x + 1))", "mod(y ^ 3, x + 7)", "x < y"])
    assert in_javascript(program, order, cases, tmp_path) == [in_python(library, order, typed) for typed in cases]


def test_the_cases_that_floats_and_small_engines_get_wrong(library, tmp_path):
    expected = {
        "floor(90 * 0.7)": "63",
        "round(2.5)": "3",
        "round(-2.5)": "-3",
        "0.1 + 0.2 = 0.3": "yes",
        "2 ^ 64 + 1": "18446744073709551617",
        "1 / 3": "1/3",
        '"123456789012345678901234567890 gold" + 1': "",
        "signed(x - 1)": "+0",
        "1 / (x - 1)": "",
        "(9 ^ 100) ^ 100": "",
        "if x = 0 then 0 else " * 25 + "5": "5",
        " + ".join(["x"] * 70): "70",
    }
    order, program = with_formulas(library, list(expected))
    assert in_javascript(program, order, TYPED[:1], tmp_path)[0][1:] == list(expected.values())


def test_a_program_holds_only_what_its_formulas_reach(library):
    _, program = with_formulas(library, ["band.cost + bonus", "x + 1d6", "chance(2d6 > x)"])
    assert not any(word in json.dumps(program) for word in ("Hush", "Unseen", "Rope", "41", "secret"))
    assert ["code" in program["values"][id] for id in ("f0", "f1", "f2")] == [True, False, False]
