"""The odds of dice that are only added up, perhaps after dropping some."""

from collections import Counter
from functools import lru_cache, reduce
from itertools import product

from rulepress.diagnostics import Position
from rulepress.formula.dice import Throw
from rulepress.formula.odds.weights import refusal
from rulepress.source import limits


def sum_weights(throw: Throw, at: Position | None) -> dict[int, int]:
    if throw.count > 1 and (hint := _limit_passed(throw)):
        raise refusal("these dice are too large for exact odds", at, hint)
    return _sum_weights(throw)


def sum_steps(throw: Throw) -> int:
    faces = len(throw.die.faces) * (limits.EXPLOSIONS + 1 if throw.die.explodes else 1)
    if throw.count == 1:
        return faces * 4
    if throw.kept == throw.count:
        return (throw.count * faces) ** 2 // 16
    return (throw.kept * faces) ** 2 // 8 if throw.die.explodes else (throw.count * faces) ** 2


def _limit_passed(throw: Throw) -> str:
    sides = len(throw.die.faces)
    if throw.kept < throw.count and throw.count * sides > limits.ODDS_KEPT_FACES:
        return f"The limit is {limits.ODDS_KEPT_FACES} for dice × sides."
    if throw.die.explodes and throw.kept * sides * (limits.EXPLOSIONS + 1) > limits.ODDS_FACES:
        return f"The limit is {limits.ODDS_FACES} for dice × sides; an exploding die that is kept counts ten times."
    if throw.kept * sides > limits.ODDS_FACES:
        return f"The limit is {limits.ODDS_FACES} for dice × sides."
    return ""


def _added(first: dict[int, int], second: dict[int, int]) -> dict[int, int]:
    sums: dict[int, int] = {}
    for (left, weight), (right, other_weight) in product(first.items(), second.items()):
        sums[left + right] = sums.get(left + right, 0) + weight * other_weight
    return sums


@lru_cache(maxsize=512)
def _sum_weights(throw: Throw) -> dict[int, int]:
    if throw.kept == 0:
        return {0: 1}
    if throw.kept == throw.count:
        # Most games only add dice up, which takes less time than importing icepool.
        return reduce(_added, [throw.die.weights()] * throw.count)
    return _kept_then_exploded(throw) if throw.keeps_first else _kept(throw, throw.die.weights())


def _kept(throw: Throw, weights: dict[int, int]) -> dict[int, int]:
    from icepool import Die

    die = Die(weights)
    return dict((die.highest if throw.keeps_highest else die.lowest)(throw.count, throw.kept).items())


def _kept_then_exploded(throw: Throw) -> dict[int, int]:
    die, kept = throw.die, throw.kept
    # The top face stands as a number beyond every sum of the others, so a total also tells how many were kept.
    lowest = min(0, die.faces[0])
    mark = kept * (die.top - lowest) + 1
    marked = {mark if face == die.top else face: weight for face, weight in die.weights(explosions=0).items()}
    by_tops: dict[int, dict[int, int]] = {}
    for total, weight in _kept(throw, marked).items():
        tops = (total - lowest * kept) // mark
        by_tops.setdefault(tops, {})[total - tops * (mark - die.top)] = weight
    onward = die.weights(limits.EXPLOSIONS - 1)
    cases = sum(onward.values())
    added, sums = {0: 1}, Counter[int]()
    for tops in range(kept + 1):
        for total, weight in _added(by_tops.get(tops, {}), added).items():
            sums[total] += weight * cases ** (kept - tops)
        added = _added(added, onward)
    return sums
