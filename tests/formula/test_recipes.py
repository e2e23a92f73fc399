"""Each recipe of the manual against its game's rule, written out in plain Python over every way that dice fall."""

import re
from collections import Counter
from fractions import Fraction
from itertools import combinations, product
from math import prod

import pytest

from rulepress.rules.check.checker import faults_in
from rulepress.rules.odds import odds_of
from support import ROOT, load_rules, write_game

PAGE = (ROOT / "docs" / "dice-recipes.md").read_text(encoding="utf-8")
RECIPES = re.findall(r"```yaml\n(.*?)```", PAGE, re.DOTALL)


@pytest.fixture(scope="module")
def rules(tmp_path_factory):
    tables = "".join(recipe.partition("tables:\n")[2].partition("rolls:\n")[0] for recipe in RECIPES)
    rolls = "".join(recipe.partition("rolls:\n")[2] for recipe in RECIPES)
    return load_rules(
        write_game(tmp_path_factory.mktemp("recipes"), {"game.yaml": f"tables:\n{tables}rolls:\n{rolls}"})
    )


def die(sides):
    return {face: Fraction(1, sides) for face in range(1, sides + 1)}


def chained(sides):
    """The faces of a die that is rolled again on its top face, ten times at the most."""
    chains = {
        (sides,) * tops + (last,): Fraction(1, sides ** (tops + 1)) for tops in range(10) for last in range(1, sides)
    }
    return chains | {(sides,) * 10: Fraction(1, sides**10)}


def over(dice, rule):
    chances = Counter()
    for faces in product(*(one.items() for one in dice)):
        chances[rule(*(face for face, _ in faces))] += prod(chance for _, chance in faces)
    return dict(chances)


def forged(rating):
    def rule(*dice):
        best = max(dice) if rating else min(dice)
        if rating and dice.count(6) > 1:
            return "Critical"
        return "Success" if best == 6 else "Partial" if best > 3 else "Failure"

    return over([die(6)] * (rating or 2), rule)


def ironsworn(stat):
    def rule(action, first, second):
        beaten = sum(min(10, action + stat) > challenge for challenge in (first, second))
        return ["Miss", "Weak hit", "Strong hit"][beaten] + " with a match" * (first == second)

    return over([die(6), die(10), die(10)], rule)


def year_zero(base, skill, gear, read):
    with_banes = over([die(6)] * 2, lambda first, second: first if first in (1, 6) else second)
    without = over([die(6)] * 2, lambda first, second: first if first == 6 else second)
    dice = [with_banes] * (base + gear) + [without] * skill
    return over(dice, lambda *faces: read(faces.count(6), faces[: base + gear].count(1)))


def push(sixes, banes):
    return "Failure" if not sixes else "Success at a cost" if banes else "Clean success"


def savage(size, read):
    return over([chained(size), chained(6)], lambda own, wild: read(sum(own), sum(wild)))


def trait(own, wild):
    best = max(own, wild) - 1
    return "Critical failure" if own + wild == 2 else "Raise" if best >= 8 else "Success" if best >= 4 else "Failure"


def fate(*dice):
    shifts = sum(dice) - 8 + 3 - 2
    return "Failure" if shifts < 0 else ["Tie", "Success", "Success", "Success with style"][min(shifts, 3)]


def duality(light, shade):
    if light == shade:
        return "Critical"
    return f"{'Bright' if light > shade else 'Dark'} {'success' if light + shade + 2 >= 15 else 'failure'}"


def symbols(*counts):
    kinds = ("- e h h he ee", "- h h hh he e ee hC", "- - m s s ms", "- m mm ms s s ss mK")
    dice = [over([die(len(kind.split()))], lambda face, kind=kind: kind.split()[face - 1]) for kind in kinds]

    def rule(*faces):
        seen = Counter("".join(faces))
        if seen["h"] <= seen["m"]:
            return "Disaster" if seen["K"] else "Failure"
        return "Crowned" if seen["C"] else "Success with an edge" if seen["e"] > seen["s"] else "Success"

    return over([one for one, count in zip(dice, counts, strict=True) for _ in range(count)], rule)


def one_roll(*dice):
    width, height = max((dice.count(face), face) for face in dice)
    return "No set" if width == 1 else "Too low" if height < 4 else "Set" if width == 2 else "Wide set"


def darkness(*chains):
    dice = sum(chains, ())
    hits = sum(face > 7 for face in dice)
    return "Exceptional" if hits > 4 else "Success" if hits else "Botch" if 1 in dice else "Failure"


def percentile(extra, read=lambda result: result):
    def rule(units, *tens):
        results = [(10 * (ten - 1) + units - 1) or 100 for ten in tens]
        return read(min(results) if extra >= 0 else max(results))

    return over([die(10)] * (2 + abs(extra)), rule)


def grade(result):
    return "Extreme" if result <= 11 else "Hard" if result <= 27 else "Regular" if result <= 55 else "Failure"


def cortex(*dice):
    total = sum(sorted(face for face in dice if face > 1)[-2:])
    return "Botch" if set(dice) == {1} else "Heroic success" if total >= 14 else "Success" if total > 9 else "Failure"


def effect(*dice):
    worst = min(dice)
    return 4 if worst == 1 else max(sides for sides, face in zip((8, 6, 10), dice, strict=True) if face == worst)


def opposed(*dice):
    mine, theirs = dice[:3], dice[3:]
    if lead := sum(face > 4 for face in mine) - sum(face > 4 for face in theirs):
        return "Win" if lead > 0 else "Loss"
    return "Draw" if max(mine) == max(theirs) else "Narrow win" if max(mine) > max(theirs) else "Narrow loss"


def hands(size):
    def rule(ranks):
        most = max(map(ranks.count, ranks))
        return "Three of a kind" if most > 2 else "Pair" if most == 2 else "Ace" if "A" in ranks else "Nothing"

    counts = Counter(map(rule, combinations("A23456789TJQK" * 4, size)))
    return {name: Fraction(count, counts.total()) for name, count in counts.items()}


CASES = {
    "action(0)": lambda: forged(0),
    "action(1)": lambda: forged(1),
    "action(4)": lambda: forged(4),
    "move(1)": lambda: ironsworn(1),
    "move(6)": lambda: ironsworn(6),
    "pushed(2, 1, 1)": lambda: year_zero(2, 1, 1, push),
    "pushed(2, 2, 0).roll": lambda: year_zero(2, 2, 0, lambda sixes, _: sixes),
    "pushed(1, 1, 2).banes": lambda: year_zero(1, 1, 2, lambda _, banes: banes),
    "trait(d4, -1)": lambda: savage(4, trait),
    "trait(d8, 0).raises": lambda: savage(8, lambda own, wild: max(0, max(own, wild) // 4 - 1)),
    "overcome(3, 2)": lambda: over([die(3)] * 4, fate),
    "duality(2, 15)": lambda: over([die(12)] * 2, duality),
    "venture(2, 1, 1, 1)": lambda: symbols(2, 1, 1, 1),
    "venture(0, 2, 0, 2)": lambda: symbols(0, 2, 0, 2),
    "strike(4, 4)": lambda: over([die(10)] * 4, one_roll),
    "effort(2)": lambda: over([chained(10)] * 2, darkness),
    "percentile(55, 2)": lambda: percentile(2, grade),
    "percentile(55, 1).roll": lambda: percentile(1),
    "percentile(55, -1).roll": lambda: percentile(-1),
    "percentile(55, 0).roll": lambda: percentile(0),
    "mixed(d8, d4, d10, 9)": lambda: over([die(8), die(4), die(10)], cortex),
    "mixed(d8, d6, d10, 9).effect": lambda: over([die(8), die(6), die(10)], effect),
    "contest(3, 2)": lambda: over([die(6)] * 5, opposed),
    "draw(3)": lambda: hands(3),
}


@pytest.mark.parametrize("call", CASES)
def test_a_recipe_equals_brute_force(rules, call):
    odds = odds_of(rules, call)

    assert odds.estimate is None
    assert {result: chance for result, chance in odds.outcomes if chance} == CASES[call]()


def test_every_recipe_is_tried_and_passes_the_check(rules):
    assert {call.partition("(")[0] for call in CASES} == set(rules.library.functions)
    assert faults_in(rules) == []


@pytest.mark.parametrize(
    ("call", "outcome", "chance"),
    [
        ("strike(10, 1)", "No set", Fraction(3628800, 10**10)),
        ("effort(15)", "Botch", Fraction(7**15 - 6**15, 10**15)),
        ("pushed(6, 5, 3)", "Failure", Fraction(13, 18) ** 9 * Fraction(25, 36) ** 5),
        ("draw(5)", "Pair", Fraction(1098240 + 123552, 2598960)),
    ],
)
def test_large_pools_are_exact(rules, call, outcome, chance):
    odds = odds_of(rules, call)

    assert (odds.estimate, dict(odds.outcomes)[outcome]) == (None, chance)
