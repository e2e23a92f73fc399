"""A printed formula, read back, has the odds of the one that it stands for."""

from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from rulepress.book.printed_formulas import Values
from rulepress.diagnostics import RulepressError
from rulepress.formula.dice import NumberDie
from rulepress.formula.display import display
from rulepress.formula.evaluate import Evaluator
from rulepress.formula.library import Library
from rulepress.formula.parser import parse
from rulepress.rules.odds import odds_of
from support import load_rules, run, run_json, write_game

GAME = """
constants:
  damage: 1d4
  dice: 2d3
  heavy: damage + 1
  crit: 2 * damage
  penalty: -2
  third: 1 / 3
  size: die(4)
functions:
  sq(b): d3 + b ^ 2
  check(bonus): dice + bonus
  twice(x): x + d2 + x
  area(x): x * x - d2
  less(a, b): d2 - (a - b)
  plain(x): x * 2
  pool(n, faces): (n)d(faces)
  above(x): d2 + mean(x)
  fresh: 1d3
"""
ATOMS = (
    "0 1 2 -1 d2 1d3 2d3kh1 2d2kh1! 2d2!kl1 dF d(66) damage dice heavy crit penalty third size fresh signed(1) "
    'roll(size) roll("1d2+1") pool(2,size) count([d2,d3]>=2) (d2)d2 d(d3) d3r2 2d3ro<3kh1'
)
SHAPES = (
    *("({} + {})", "({} - {})", "({} * {})", "({} / 2 + {})", "({} ^ 2 - {})", "(-{} + {})", "({} - -{})"),
    *("({} >= {})", "(({} < 2) = {})", "(not {} or {})", "max({}, {})", "sum([{}, {}])", "if({} > 1, {}, size)"),
    *("(sq({}) + {})", "(check({}) - {})", "(twice({}) * {})", "(area({}) + {})", "less({}, {})"),
    *("(plain({}) + {})", "(above({}) + {})", "count(2d3 >= {} + {})", "floor({} * third - {})"),
)
formulas = st.recursive(
    st.sampled_from(ATOMS.split()),
    lambda inner: st.builds(str.format, st.sampled_from(SHAPES), inner, inner),
    max_leaves=4,
)


@pytest.fixture(scope="module")
def rules(tmp_path_factory):
    return load_rules(write_game(tmp_path_factory.mktemp("printing"), {"game.yaml": GAME}))


@settings(derandomize=True, deadline=None, database=None, max_examples=250)
@given(formula=formulas)
def test_a_printed_formula_has_the_same_odds(rules, formula):
    try:
        odds = dict(odds_of(rules, f"({formula}) + 0").outcomes)
    except RulepressError:
        assume(False)
    printed = display(Values(rules).link(f"({formula}) + 0", None), rules.library)

    assert dict(odds_of(rules, f"({printed}) + 0").outcomes) == odds, printed


@pytest.mark.parametrize(
    ("formula", "printed"),
    [
        ("crit", "2 × 1d4"),
        ("crit + 1", "2 × 1d4 + 1"),
        ("damage * damage", "Damage × Damage"),
        ("fresh + fresh", "1d3 + 1d3"),
        ("sq(-2)", "d3 + 4"),
        ("penalty ^ d2", "(−2) ^ d2"),
        ("check(2)", "2d3 + 2"),
        ("check(penalty)", "2d3 − 2"),
        ("twice(d6)", "2 × d6 + d2"),
        ("area(d6)", "area(d6)"),
        ("d6 + size", "d6 + 4"),
        ("1d(d6)", "1d(d6)"),
        ("d(66)", "d(66)"),
        ("2d6kh1!", "2d6kh1!"),
    ],
)
def test_what_is_printed(rules, formula, printed):
    assert Values(rules).printed(formula, None) == printed


def chances(formula):
    return {row["value"]: Fraction(row["probability"]) for row in run_json("odds", formula)["outcomes"]}


def brute_force(cases):
    weights = Counter()
    for result, weight in cases:
        weights[result] += weight
    return {result: Fraction(weight, weights.total()) for result, weight in weights.items()}


@pytest.mark.parametrize(("count", "sides", "keep", "kept"), [(3, 3, "kh", 2), (3, 4, "kl", 2), (2, 10, "kh", 1)])
def test_exploding_pools_equal_brute_force(count, sides, keep, kept):
    die = NumberDie("", range(1, sides + 1), explodes=True).weights()

    def cases():
        for results in product(die, repeat=count):
            weight = 1
            for result in results:
                weight *= die[result]
            yield sum(sorted(results, reverse=keep == "kh")[:kept]), weight

    assert chances(f"{count}d{sides}!{keep}{kept}") == brute_force(cases())


@pytest.mark.parametrize(("dice", "faces"), [("d3", (1, 2, 3)), ("dF", (-1, 0, 1))])
def test_only_kept_dice_explode_when_the_mark_comes_last(dice, faces):
    exploded = chances(f"{dice}!")
    after = {face: {face: 1} for face in faces}
    onward = Counter()
    for rolls in product(faces, repeat=9):
        stop = next((index for index, face in enumerate(rolls) if face != faces[-1]), 8)
        onward[faces[-1] + sum(rolls[: stop + 1])] += Fraction(1, 3**9)
    after[faces[-1]] = onward
    expected = Counter()
    for rolls in product(faces, repeat=3):
        first, second = (after[face] for face in sorted(rolls)[1:])
        for one, other in product(first, second):
            expected[one + other] += Fraction(first[one] * second[other], 27)

    assert max(exploded) == max(onward)
    assert chances(f"3{dice}kh2!") == expected


@pytest.mark.parametrize(
    ("formula", "mean"), [("2d6kh1!", 5.756), ("2d6!kh1", 5.800), ("3d10!kh2", 15.31), ("10d10!kh5", 44.89)]
)
def test_the_means_of_exploding_pools(formula, mean):
    assert float(Fraction(run_json("odds", formula)["mean"])) == pytest.approx(mean, abs=0.005)


def test_sixes_are_digits():
    assert chances("d666") == {int("".join(digits)): Fraction(1, 216) for digits in product("123456", repeat=3)}
    assert (min(chances("d6666")), len(chances("d(666)"))) == (1111, 666)


@pytest.mark.parametrize(
    ("dice", "again", "once"),
    [("r1", {1}, False), ("r1r3", {1, 3}, False), ("ro<3", {1, 2}, True), ("RO<=1", {1}, True)],
)
def test_rerolled_dice_equal_brute_force(dice, again, once):
    pairs = product(range(1, 5), repeat=2)
    faces = [second if first in again else first for first, second in pairs] if once else {1, 2, 3, 4} - again
    expected = brute_force((sum(sorted(rolls)[1:]), 1) for rolls in product(faces, repeat=3))

    assert chances(f"3d4{dice}kh2") == expected
    roller = Evaluator(Library(), dice=Random)
    rolls = Counter(roller.evaluate(parse(f"3d4{dice}kh2")) for _ in range(1000))
    assert all(abs(rolls[result] / 1000 - chance) < 0.05 for result, chance in expected.items())


def test_dice_that_reroll_every_face_are_refused():
    assert "for ever" in run("odds", "d4r<5").stderr
