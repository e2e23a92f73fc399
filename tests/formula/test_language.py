from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulepress.diagnostics import RulepressError
from rulepress.formula.display import display
from rulepress.formula.evaluate import Evaluator
from rulepress.formula.library import Library
from rulepress.formula.link import Linker
from rulepress.formula.odds import exact_odds
from rulepress.formula.parser import parse
from rulepress.formula.ranges import parse_key
from rulepress.formula.values import make_id, show


def linked(text):
    return Linker(Library()).link(parse(text))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("floor(90 * 0.7)", "63"),
        ("[round(2.5), round(-2.5), floor(-1 / 2), ceil(1 / 3)]", "3, -3, -1, 1"),
        ("[7 / 2, 1 / 3, -2 ^ 2, 2 ^ 3 ^ 2, 2 ^ -1, 10 - 2 - 3]", "3.5, 1/3, -4, 512, 0.5, 5"),
        ("6 × 2 ÷ 4 − 1", "2"),
        ('["Rope" = "rope", 1 ≠ 1, 2 ≥ 2 and not 1 > 2]', "yes, no, yes"),
        ("yes + yes + no", "2"),
        ("if (1 > 2) then 1 / 0 else if(no, 1, 2)", "2"),
        ("[mod(-1, 3), clamp(9, 1, 5), abs(-2), max([1, 4], 2), sum([1, 2] + [3])]", "2, 5, 2, 4, 6"),
        ('[count(["a", "b"]), has(["a"], "A")]', "2, yes"),
        ('text(signed(0), " ", signed(-1), " ", step(10, 3), " ", die(6))', "+0 -1 d12 d6"),
        ("[mean(3d6), percent(chance(2d6 >= 10)), percent(chance(3d6 = 18))]", "10.5, 17%, <1%"),
        ('mean(roll("2d4 + 1"))', "6"),
    ],
)
def test_values(text, expected):
    assert show(Evaluator(Library()).evaluate(linked(text))) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [("2D6+1", "2d6 + 1"), ("d20 + (1 - 3)", "d20 − 2"), ("(2d6 + 1) * 10", "(2d6 + 1) × 10"), ("4d6k3", "4d6kh3")],
)
def test_dice_print_as_notation(text, expected):
    assert display(linked(text), Library()) == expected


@pytest.mark.parametrize(
    ("text", "matched"),
    [
        *((text, [3, 4, 5]) for text in ("3-5", "3–5", "3 — 5", "3 to 5", "03-05", "3..5", "3, 4-5")),
        *((text, [99, 100]) for text in ("99+", "99 or more", "≥99", "> 98", "99-00")),
        *((text, [-1, 0, 1, 2]) for text in ("≤2", "2 or less", "<3", "−1 to 2", "-1-2")),
        ("00", [100]),
        ("Staff", []),
    ],
)
def test_ranges_as_people_type_them(text, matched):
    assert list(filter(parse_key(text).matches, range(-1, 101))) == matched


def test_ids():
    assert list(map(make_id, ["Body (Strength)", "Größe", "Сила духа", " A--b "])) == [
        "body_strength",
        "größe",
        "сила_духа",
        "a_b",
    ]


PIECES = '0 1 2.5 d6 2d4 d( dF kh ! ( ) [ ] , . + - * / ^ = < "a" "" if then else not and no x'.split()  # noqa: SIM905
PIECES += [f"{name}(" for name in ("max", "count", "pick", "roll", "mean", "step", "text", "signed", "die", "sum")]
PIECES += [f"{name}(" for name in ("pool", "highest", "reroll", "matches", "without", "default")]


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=7).map(" ".join) | st.text(max_size=8))
def test_any_text_is_a_formula_or_a_fault(text):
    with suppress(RulepressError):
        formula = linked(text)
        result = Evaluator(Library(), dice=Random).evaluate(formula)
        assert result in exact_odds(formula, Library())
