"""Generated pool formulas: exact odds against every way that the roller's dice can fall, and against plain Python."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations, product
from math import sqrt
from random import Random

import pytest

from generated_formulas import GAME, formula, roll_with_lines
from rulepress.diagnostics import RulepressError
from rulepress.formula import dice, evaluate
from rulepress.formula.evaluate import Evaluator
from rulepress.formula.link import Linker
from rulepress.formula.odds import exact_odds
from rulepress.formula.parser import parse
from rulepress.formula.values import show
from support import load_rules, write_game

ROLLS = 60
MOST_WAYS = 150
TWO_WAYS = """
  suited:
    let: {hand: "pick(3, cards)"}
    roll: '[matches(hand.rank), matched(hand.rank), matches(hand.suit), count(hand.suit = "Sun")]'
  beats(dice):
    let: {best: "max(reroll(dice, 1))", other: 2d3}
    roll: count(other > best) + count(other = 1)
  runes:
    let: {dice: "pool(3d(rune), d(hex))"}
    roll: 10 * matches(dice.hit) + sum(dice.edge)
"""


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    random = Random(2)
    rolls = "".join(roll_with_lines(random, f"r{number}") for number in range(ROLLS))
    return load_rules(
        write_game(tmp_path_factory.mktemp("pools"), {"game.yaml": f"{GAME}rolls:{TWO_WAYS}{rolls}"})
    ).library


def linked(text, library):
    return Linker(library).link(parse(text))


class Forks:
    """Stands in for chance: takes the forks that it is given, and notes how many ways each had."""

    def __init__(self, path):
        self.path, self.widths = path, []

    def take(self, width):
        self.widths.append(width)
        if len(self.path) < len(self.widths):
            self.path.append(0)
        return self.path[len(self.widths) - 1]

    def shuffle(self, size):
        orders = list(permutations(range(size)))
        return orders[self.take(len(orders))]


@pytest.fixture
def enumerated(library, monkeypatch):
    """The odds from rolling a formula once for every way that its dice can fall. None if those are too many."""
    monkeypatch.setattr(dice, "below", Forks.take)
    monkeypatch.setattr(evaluate, "shuffled", Forks.shuffle)

    def odds(expr, most=MOST_WAYS):
        chances, path = Counter(), []
        for _ in range(most):
            forks, chance = Forks(path), Fraction(1)
            result = Evaluator(library, dice=lambda _, forks=forks: forks).evaluate(expr)
            for width in forks.widths:
                chance /= width
            chances[result] += chance
            while path and path[-1] + 1 == forks.widths[len(path) - 1]:
                path.pop()
            if not path:
                return dict(chances)
            path[-1] += 1
        return None

    return odds


def test_generated_formulas_equal_enumeration(library, enumerated):
    random, compared = Random(1), 0
    for text in [*(formula(random, depth=2) for _ in range(170)), *(f"r{number}" for number in range(ROLLS))]:
        expr = linked(text, library)
        if expected := enumerated(expr):
            assert exact_odds(expr, library) == expected, text
            compared += 1
    assert compared > 140


@pytest.mark.parametrize(
    "text",
    [
        "count(again(d2, 2) = 1) + 10 * count(again(d3, 3) >= 2)",
        "matches(pool(again(d2, 2), d3))",
        "highest(again(reroll(2d2, 1), 2), 3)",
        "count(2d3kh1! >= 5)",
        "matched(pool(d2!, d4))",
        "max(shared) + 10 * count(shared = 1) + 100 * shared",
        "pick(2, omens)",
        "pick(2, lots)",
        'count(pick(2, omens).signs = "Air")',
        "matches(pick(3, omens).signs)",
        'pick(2, without(omens, ["Crow"]))',
        "pick(1, without(omens, pick(2, omens))).worth",
        "pool(d(omens), d3)",
        "sum(2d(rune).edge) - sum(2d(hex).miss)",
        "reroll(2d(omens), 'Crow').worth",
        'max(roll(arms("Bow")))',
        "pool(usual)",
        "suited()",
        "2d(omens).signs",
        "beats(2d2)",
        "count(again(2d3, [1]) = [2, 1])",
        "runes()",
    ],
)
def test_rarer_forms_equal_enumeration(library, enumerated, text):
    expr = linked(text, library)

    assert exact_odds(expr, library) == enumerated(expr, 2000)


def test_rolled_results_follow_their_odds(library):
    random, rolls = Random(3), 300
    for text in ["count(again(5d4, 4) >= 3)", "count(finds())", "matches(pick(4, tarot).suit)", "r0", "r1", "3d(hex)"]:
        expr = linked(text, library)
        odds = exact_odds(expr, library)
        counts = Counter(Evaluator(library, dice=lambda _: random).evaluate(expr) for _ in range(rolls))

        assert counts.keys() <= odds.keys(), text
        for value, chance in odds.items():
            assert abs(counts[value] - rolls * chance) <= 4 * sqrt(rolls * chance * (1 - chance)) + 1, text


def longest_run(faces):
    return max(length for length in range(1, 5) for face in faces if set(range(face, face + length)) <= set(faces))


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("max(4d4)", max),
        ("min(4d4)", min),
        ("has(4d4, 3)", lambda faces: 3 in faces),
        ("count(3 <= 4d4)", lambda faces: sum(face >= 3 for face in faces)),
        ("matched(4d4)", lambda faces: max(faces, key=lambda face: (faces.count(face), face))),
        ("sets(4d4)", lambda faces: tuple(sorted(Counter(faces).values(), reverse=True))),
        ("straight(4d4)", longest_run),
        ("min(highest(4d4, 2))", lambda faces: sorted(faces)[2]),
        ("without(4d4, [1, 4])", lambda faces: sum(face for face in faces if face in (2, 3))),
        ("cancel(4d4, [2, 2, 4])", lambda faces: sum((Counter(faces) - Counter([2, 2, 4])).elements())),
    ],
)
def test_what_each_function_means(library, text, rule):
    counts = Counter(map(rule, product(range(1, 5), repeat=4)))

    assert exact_odds(linked(text, library), library) == {value: Fraction(n, 256) for value, n in counts.items()}


def test_cards_are_dealt_without_repeats(library):
    flushes = sum(len(set(hand)) == 1 for hand in combinations("CDHS" * 13, 3))

    assert exact_odds(linked("matches(pick(3, playing_cards).suit) = 3", library), library)[True] == Fraction(
        flushes, 22100
    )
    assert [show(rank) for rank in exact_odds(linked("max(pick(45, playing_cards).rank)", library), library)] == [
        "King",
        "Ace",
    ]
    assert exact_odds(linked('count(pick(1, tarot).suit = "Major Arcana")', library), library)[1] == Fraction(22, 78)


def test_a_table_that_says_to_roll_twice_stops_at_the_third_level(library):
    odds = exact_odds(linked("count(finds())", library), library)

    assert (odds[1], odds[2], max(odds)) == (Fraction(2, 3), Fraction(1, 3) * Fraction(2, 3) ** 2, 8)
    assert exact_odds(linked("finds()", library), library)["Ash", "Coins"] == 2 * Fraction(1, 3 * 6 * 3)


@pytest.mark.parametrize(
    ("text", "told"),
    [("reroll([1, 2], 1)", "is no die"), ("pick(5, omens)", "5 picks from a list of 4"), ("2d(rune)!", "take no `!`")],
)
def test_what_cannot_be_done_with_a_pool(library, text, told):
    with pytest.raises(RulepressError, match=told):
        exact_odds(linked(text, library), library)
