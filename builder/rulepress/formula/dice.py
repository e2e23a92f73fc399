"""Dice with numbers, once their count and size are known."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate, product
from random import Random
from typing import NamedTuple

from rulepress.diagnostics import Position, fault
from rulepress.formula.operations import whole_at
from rulepress.formula.tree import DIGIT_DICE, Dice, Literal
from rulepress.formula.values import Value
from rulepress.source import limits


def below(random: Random, size: int) -> int:
    # Python promises a stable sequence for random() alone, and a printed seed must roll the same for good.
    return int(random.random() * size)


def shuffled(random: Random, size: int) -> list[int]:
    return sorted(range(size), key=lambda _: random.random())


def by_weight(random: Random, weights: Sequence[int]) -> int:
    """The place of one of the weights, from 0."""
    ends = list(accumulate(weights))
    return bisect_right(ends, below(random, ends[-1]))


class NumberDie(NamedTuple):
    name: str
    faces: range | tuple[int, ...]
    """Each is as likely as the next."""
    explodes: bool = False
    rerolled_once: frozenset[int] = frozenset()
    sides: int = 0

    @property
    def top(self) -> int:
        return self.faces[-1]

    def roll(self, random: Random) -> int:
        return self.exploded(self.face(random), random)

    def face(self, random: Random) -> int:
        face = self.faces[below(random, len(self.faces))]
        return self.faces[below(random, len(self.faces))] if face in self.rerolled_once else face

    def exploded(self, face: int, random: Random) -> int:
        total = face
        for _ in range(limits.EXPLOSIONS):
            if not self.explodes or face != self.top:
                break
            face = self.face(random)
            total += face
        return total

    def weights(self, explosions: int = limits.EXPLOSIONS) -> dict[int, int]:
        first = Counter(self.faces)
        if rerolled := sum(first[face] for face in self.rerolled_once):
            for face in first:
                first[face] *= rerolled if face in self.rerolled_once else rerolled + len(self.faces)
        weights = first
        for _ in range(explosions if self.explodes else 0):
            cases = weights.total()
            stopped = Counter({face: weight * cases for face, weight in first.items() if face != self.top})
            weights = stopped + Counter({self.top + total: first[self.top] * own for total, own in weights.items()})
        return weights


class Throw(NamedTuple):
    """Like dice that are rolled together, as in 4d6kh3."""

    count: int  # type: ignore[assignment]
    die: NumberDie
    kept: int
    keeps_highest: bool
    keeps_first: bool = False

    def roll(self, random: Random) -> list[int]:
        """The faces that are kept."""
        roll_one = self.die.face if self.keeps_first else self.die.roll
        faces = [roll_one(random) for _ in range(self.count)]
        if self.keeps_first or self.kept < self.count:
            faces = sorted(faces, reverse=self.keeps_highest)[: self.kept]
        return [self.die.exploded(face, random) for face in faces] if self.keeps_first else faces


@lru_cache
def digit_faces(sizes: tuple[int, ...], order: str = "") -> tuple[int, ...]:
    """The equally likely results of dice that are read as digits, after sorting them if `order` says so."""
    rolls: Iterable[Sequence[int]] = product(*(range(1, size + 1) for size in sizes))
    if order:
        rolls = (sorted(roll, reverse=order == "falling") for roll in rolls)
    return tuple(sorted(int("".join(map(str, roll))) for roll in rolls))


def dice_count(count: Value, at: Position | None) -> int:
    if not 0 <= (number := whole_at(count, at)) <= limits.DICE:
        raise fault(f"{number} dice cannot be rolled", at, f"The limit is 0 to {limits.DICE} dice.")
    return number


def plain_die(sides: int) -> NumberDie:
    return throw_of(Dice(Literal(1), Literal(sides)), 1, sides).die


def throw_of(dice: Dice, count: Value, sides: Value) -> Throw:
    number, size = whole_at(count, dice.at), whole_at(sides, dice.at)
    if not (0 <= number <= limits.DICE and 1 <= size <= limits.SIDES):
        hint = f"The limit is 0 to {limits.DICE} dice of 1 to {limits.SIDES} sides."
        raise fault(f"{number}d{size} cannot be rolled", dice.at, hint)
    kept = min(number, dice.kept) if dice.keep.startswith("k") else max(0, number - dice.kept)
    return Throw(number, _die_of(dice, size), kept, dice.keep in ("kh", "dl"), dice.keeps_first)


def _die_of(dice: Dice, size: int) -> NumberDie:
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
    sides = dice.special or (f"({size})" if str(size) in DIGIT_DICE else size)
    name = f"d{sides}{reroll_notation(dice)}{'!' if dice.explodes else ''}"
    return NumberDie(name, faces, dice.explodes, dice.rerolled if dice.rerolls_once else frozenset(), size)


def reroll_notation(dice: Dice) -> str:
    """`r1`, `ro≤2`. The parser counts `<` from -1, the lowest face of a Fate die."""
    if not dice.rerolled:
        return ""
    letters = "ro" if dice.rerolls_once else "r"
    faces = sorted(dice.rerolled)
    run = [face for index, face in enumerate(faces) if face == index - 1]
    singles = "".join(f"{letters}{face}" for face in faces[len(run) :])
    if not run:
        return singles
    return f"{letters}≤{run[-1]}{singles}" if run[-1] >= 0 else f"{letters}<0{singles}"
