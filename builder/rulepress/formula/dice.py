"""Dice once their count and size are known: a roll of them, and their exact odds."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache, reduce
from itertools import product
from random import Random

from rulepress.diagnostics import Problem, RulepressError, fault
from rulepress.formula.operations import whole_at
from rulepress.formula.tree import Dice
from rulepress.formula.values import Value
from rulepress.source import limits


class NoExactOddsError(RulepressError):
    """The formula is sound, but its odds cannot be listed."""


def below(random: Random, size: int) -> int:
    # Python promises a stable sequence for random() alone, and a printed seed must roll the same for good.
    return int(random.random() * size)


def shuffled(random: Random, size: int) -> list[int]:
    return sorted(range(size), key=lambda _: random.random())


@dataclass(frozen=True)
class Pool:
    count: int
    faces: range | tuple[int, ...]
    explodes: bool
    kept: int
    keeps_highest: bool

    def roll_each(self, random: Random) -> list[int]:
        return [self._roll_one(random) for _ in range(self.count)]

    def _roll_one(self, random: Random) -> int:
        total = 0
        for _ in range(limits.EXPLOSIONS + 1):
            total += (face := self.faces[below(random, len(self.faces))])
            if not self.explodes or face != self.faces[-1]:
                break
        return total

    def roll(self, random: Random) -> int:
        return sum(sorted(self.roll_each(random), reverse=self.keeps_highest)[: self.kept])

    def one_die(self) -> dict[int, int]:
        weights = Counter(self.faces)
        for _ in range(limits.EXPLOSIONS if self.explodes else 0):
            onward = Counter({self.faces[-1] + total: weight for total, weight in weights.items()})
            weights = Counter(dict.fromkeys(self.faces[:-1], weights.total())) + onward
        return weights


def pool_of(dice: Dice, count: Value, sides: Value) -> Pool:
    number, size = whole_at(count, dice.at), whole_at(sides, dice.at)
    if not (0 <= number <= limits.DICE and 1 <= size <= limits.SIDES):
        hint = f"The limit is 0 to {limits.DICE} dice of 1 to {limits.SIDES} sides."
        raise fault(f"{number}d{size} cannot be rolled", dice.at, hint)
    faces: range | tuple[int, ...] = range(-1, 2) if dice.special == "F" else range(1, size + 1)
    if dice.special == "66":
        faces = tuple(10 * tens + units for tens in range(1, 7) for units in range(1, 7))
    kept = min(number, dice.kept) if dice.keep.startswith("k") else max(0, number - dice.kept)
    return Pool(number, faces, dice.explodes, kept, dice.keep in ("kh", "dl"))


def sum_weights(pool: Pool, dice: Dice) -> dict[int, int]:
    limit = limits.ODDS_FACES if pool.kept == pool.count else limits.ODDS_KEPT_FACES
    if pool.count > 1 and pool.count * len(pool.faces) * (limits.EXPLOSIONS + 1 if pool.explodes else 1) > limit:
        exploding = "; an exploding die counts ten times" if pool.explodes else ""
        hint = f"The limit is {limit} for dice × sides{exploding}."
        raise NoExactOddsError([Problem("error", "these dice are too large for exact odds", dice.at, hint)])
    return _sum_weights(pool)


def _added(first: dict[int, int], second: dict[int, int]) -> dict[int, int]:
    sums: dict[int, int] = {}
    for (left, weight), (right, other_weight) in product(first.items(), second.items()):
        sums[left + right] = sums.get(left + right, 0) + weight * other_weight
    return sums


@lru_cache(maxsize=512)
def _sum_weights(pool: Pool) -> dict[int, int]:
    if pool.kept == 0:
        return {0: 1}
    if pool.kept == pool.count:
        # Most games only add dice up, which takes less time than importing icepool.
        return reduce(_added, [pool.one_die()] * pool.count)
    from icepool import Die

    die = Die(pool.one_die())
    return dict((die.highest if pool.keeps_highest else die.lowest)(pool.count, pool.kept).items())
