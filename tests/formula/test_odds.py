"""Exact odds against brute force, and rolls against exact odds."""

import operator
import re
from collections import Counter
from fractions import Fraction
from itertools import product
from math import floor, prod, sqrt
from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from rulepress.diagnostics import RulepressError
from rulepress.formula.evaluate import Evaluator
from rulepress.formula.library import Library, Variable
from rulepress.formula.link import Linker
from rulepress.formula.odds import exact_odds, mean
from rulepress.formula.parser import parse

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=120)
LIBRARY = Library()


def linked(text):
    return Linker(LIBRARY).link(parse(text))


LIBRARY.values["base"] = Variable(id="base", rule=linked("1d3"))
LIBRARY.values["raised"] = Variable(id="raised", rule=linked("base + 1d2"))

# A case is a formula, and a plain function from the two named values to all its equally likely results.
KEEPING = {"": slice(None), "kh2": slice(-2, None), "kl1": slice(1), "dl1": slice(1, None), "dh1": slice(-1)}
BINARY = {
    "({} + {})": operator.add,
    "({} - {})": operator.sub,
    "({} * {})": operator.mul,
    "({} >= {})": operator.ge,
    "({} = {})": operator.eq,
    "max({}, {})": max,
    "floor({} / 2 + {} / 3)": lambda a, b: floor(Fraction(a, 2) + Fraction(b, 3)),
    "if({} > 2, {}, 7)": lambda a, b: b if a > 2 else 7,
    "({} > 2 or {} < 2)": lambda a, b: a > 2 or b < 2,
}


def faces(count, sides):
    return product(range(1, sides + 1), repeat=count)


def dice(count, sides, keep):
    return f"{count}d{sides}{keep}", lambda *_: [sum(sorted(roll)[KEEPING[keep]]) for roll in faces(count, sides)]


def pool(count, sides, target):
    return f"count({count}d{sides} >= {target})", lambda *_: [sum(f >= target for f in r) for r in faces(count, sides)]


def combined(form, left, right):
    return form.format(left[0], right[0]), lambda *names: [
        BINARY[form](*p) for p in product(left[1](*names), right[1](*names))
    ]


small = st.integers(1, 3)
leaves = st.one_of(
    st.builds(dice, small, st.integers(2, 4), st.sampled_from(list(KEEPING))),
    st.builds(pool, small, st.integers(2, 4), small),
    small.map(lambda number: (str(number), lambda *_: [number])),
    st.sampled_from([("base", lambda base, _: [base]), ("raised", lambda _, raised: [raised])]),
)
cases = st.recursive(
    leaves, lambda inner: st.builds(combined, st.sampled_from(list(BINARY)), inner, inner), max_leaves=4
)


@seeded
@given(cases)
def test_odds_agree_with_brute_force(case):
    text, results = case
    assume(prod(int(sides) ** int(count) for count, sides in re.findall(r"(\d)d(\d)", text)) <= 2000)
    counts = Counter(result for base, extra in faces(2, 3) if extra < 3 for result in results(base, base + extra))

    assert exact_odds(linked(text), LIBRARY) == {value: Fraction(n, counts.total()) for value, n in counts.items()}


@settings(seeded, max_examples=30)
@given(
    cases.map(lambda case: case[0]) | st.sampled_from(["d66", "d%", "4dF", "d4!", "(1d3)d6", "2d(base * 2)", "3d4!kh1"])
)
def test_rolls_agree_with_odds(text):
    formula, random, rolls = linked(text), Random(text), 1000
    odds = exact_odds(formula, LIBRARY)
    counts = Counter(Evaluator(LIBRARY, dice=lambda _: random).evaluate(formula) for _ in range(rolls))

    assert counts.keys() <= odds.keys()
    for value, chance in odds.items():
        assert abs(counts[value] - rolls * chance) <= 4.5 * sqrt(rolls * chance * (1 - chance)) + 2


@pytest.mark.parametrize(
    ("text", "lowest", "highest", "average"),
    [
        ("d66", 11, 66, Fraction(77, 2)),
        ("d%", 1, 100, Fraction(101, 2)),
        ("4dF", -4, 4, 0),
        ("4d6kh3", 3, 18, Fraction(15869, 1296)),
        ("2d20kl1", 1, 20, Fraction(287, 40)),
        ("d6!", 1, 60, Fraction(21, 5) * (1 - Fraction(1, 6**10))),
        ("(1d2)d4", 1, 8, Fraction(15, 4)),
        ("base - base", 0, 0, 0),
        ("d6 - d6", -5, 5, 0),
    ],
)
def test_known_dice(text, lowest, highest, average):
    odds = exact_odds(linked(text), LIBRARY)

    assert (min(odds), max(odds), mean(odds), sum(odds.values())) == (lowest, highest, average, 1)


@pytest.mark.parametrize("text", ["1001d6", "d10001", "200d20", "60d6kh3", "30d6!", "d1000 * d1000"])
def test_dice_too_large_are_refused_with_the_limit(text):
    with pytest.raises(RulepressError, match="The limit is"):
        exact_odds(linked(text), LIBRARY)
