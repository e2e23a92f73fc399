"""Dice once their count and size are known: a roll of them, and their exact odds."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce
from itertools import product
from random import Random

from rulepress.diagnostics import Problem, RulepressError, fault
from rulepress.formula.operations import whole_at
from rulepress.formula.tree import DIGIT_DICE, Dice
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
    keeps_first: bool = False
    rerolled_once: frozenset[int] = frozenset()

    @property
    def top(self) -> int:
        return self.faces[-1]

    def roll_each(self, random: Random) -> list[int]:
        return [self._exploded(self._face(random), random) for _ in range(self.count)]

    def _face(self, random: Random) -> int:
        face = self.faces[below(random, len(self.faces))]
        return self.faces[below(random, len(self.faces))] if face in self.rerolled_once else face

    def face_weights(self) -> Counter[int]:
        weights = Counter(self.faces)
        if again := sum(weights[face] for face in self.rerolled_once):
            for face in weights:
                weights[face] *= again if face in self.rerolled_once else again + len(self.faces)
        return weights

    def _exploded(self, face: int, random: Random) -> int:
        total = face
        for _ in range(limits.EXPLOSIONS):
            if not self.explodes or face != self.top:
                break
            total += (face := self._face(random))
        return total

    def _keep(self, results: list[int]) -> list[int]:
        return sorted(results, reverse=self.keeps_highest)[: self.kept]

    def roll(self, random: Random) -> int:
        if self.keeps_first:
            kept = self._keep([self._face(random) for _ in range(self.count)])
            return sum(self._exploded(face, random) for face in kept)
        return sum(self._keep(self.roll_each(random)))

    def one_die(self, explosions: int = limits.EXPLOSIONS) -> dict[int, int]:
        weights = first = self.face_weights()
        for _ in range(explosions if self.explodes else 0):
            cases = weights.total()
            stopped = Counter({face: weight * cases for face, weight in first.items() if face != self.top})
            weights = stopped + Counter({self.top + total: first[self.top] * own for total, own in weights.items()})
        return weights


@lru_cache
def digit_faces(sizes: tuple[int, ...], order: str = "") -> tuple[int, ...]:
    """The equally likely results of dice that are read as digits, after sorting them if `order` says so."""
    rolls: Iterable[Sequence[int]] = product(*(range(1, size + 1) for size in sizes))
    if order:
        rolls = (sorted(roll, reverse=order == "falling") for roll in rolls)
    return tuple(sorted(int("".join(map(str, roll))) for roll in rolls))


def pool_of(dice: Dice, count: Value, sides: Value) -> Pool:
    number, size = whole_at(count, dice.at), whole_at(sides, dice.at)
    if not (0 <= number <= limits.DICE and 1 <= size <= limits.SIDES):
        hint = f"The limit is 0 to {limits.DICE} dice of 1 to {limits.SIDES} sides."
        raise fault(f"{number}d{size} cannot be rolled", dice.at, hint)
    faces: range | tuple[int, ...] = range(-1, 2) if dice.special == "F" else range(1, size + 1)
    if dice.special in DIGIT_DICE:
        faces = digit_faces(tuple(map(int, dice.special)), dice.digit_order)
    if dice.rerolled and not dice.rerolls_once:
        others = tuple(face for face in faces if face not in dice.rerolled)
        if not others:
            raise fault("these dice would be rolled again for ever", dice.at, "Reroll fewer faces, or once with `ro`.")
        if dice.explodes and others[-1] != faces[-1]:
            raise fault("these dice reroll the face that they explode on", dice.at, "Remove `!`, or reroll others.")
        faces = others
    once = dice.rerolled if dice.rerolls_once else frozenset()
    kept = min(number, dice.kept) if dice.keep.startswith("k") else max(0, number - dice.kept)
    return Pool(number, faces, dice.explodes, kept, dice.keep in ("kh", "dl"), dice.keeps_first, once)


def sum_weights(pool: Pool, dice: Dice) -> dict[int, int]:
    if pool.count > 1 and (hint := _limit_passed(pool)):
        raise NoExactOddsError([Problem("error", "these dice are too large for exact odds", dice.at, hint)])
    return _sum_weights(pool)


def _limit_passed(pool: Pool) -> str:
    sides = len(pool.faces)
    if pool.kept < pool.count and pool.count * sides > limits.ODDS_KEPT_FACES:
        return f"The limit is {limits.ODDS_KEPT_FACES} for dice × sides."
    if pool.explodes and pool.kept * sides * (limits.EXPLOSIONS + 1) > limits.ODDS_FACES:
        return f"The limit is {limits.ODDS_FACES} for dice × sides; an exploding die that is kept counts ten times."
    if pool.kept * sides > limits.ODDS_FACES:
        return f"The limit is {limits.ODDS_FACES} for dice × sides."
    return ""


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
    return _kept_then_exploded(pool) if pool.keeps_first else _kept(pool, pool.one_die())


def _kept(pool: Pool, weights: dict[int, int]) -> dict[int, int]:
    from icepool import Die

    die = Die(weights)
    return dict((die.highest if pool.keeps_highest else die.lowest)(pool.count, pool.kept).items())


def _kept_then_exploded(pool: Pool) -> dict[int, int]:
    # The top face stands as a number beyond every sum of the others, so a total also tells how many were kept.
    lowest = min(0, pool.faces[0])
    mark = pool.kept * (pool.top - lowest) + 1
    by_tops: dict[int, dict[int, int]] = {}
    marked = {mark if face == pool.top else face: weight for face, weight in pool.face_weights().items()}
    for total, weight in _kept(pool, marked).items():
        tops = (total - lowest * pool.kept) // mark
        by_tops.setdefault(tops, {})[total - tops * (mark - pool.top)] = weight
    onward = pool.one_die(limits.EXPLOSIONS - 1)
    cases, added, sums = sum(onward.values()), {0: 1}, Counter[int]()
    for tops in range(pool.kept + 1):
        for total, weight in _added(by_tops.get(tops, {}), added).items():
            sums[total] += weight * cases ** (pool.kept - tops)
        added = _added(added, onward)
    return sums
