"""What a formula wants to know of a pool. Pools that agree in that are one case, however their dice lie.

A reading sums a pool up die by die: `of` gives the summary of some dice, and `merged` that of two pools together.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

from rulepress.formula.operations import checked, number
from rulepress.formula.pools import Die, FaceKey, face_key, passes, rank, source_name
from rulepress.formula.values import Number, Value, is_number


@dataclass(frozen=True)
class Showing:
    """Only the dice with one of these faces or, if not `wanted`, only the others."""

    keys: frozenset[FaceKey]
    wanted: bool = True


@dataclass(frozen=True)
class AddingDie:
    """Only the dice for which again(…) adds another."""

    target: Value


@dataclass(frozen=True)
class InColumn:
    columns: tuple[tuple[str, int], ...]


Filter: TypeAlias = Showing | AddingDie | InColumn
View: TypeAlias = tuple[Filter, ...]
"""What is done to each die before it is read."""


@dataclass(frozen=True)
class DiceTotal:
    """The sum of the faces or, with a comparison, how many dice pass it. ALL counts every die."""

    ALL = "all"

    view: View = ()
    comparison: str = ""
    target: Value = None
    sign: int = 1

    def of(self, dice: Sequence[Die]) -> Number:
        if self.comparison == self.ALL:
            return self.sign * len(dice)
        if self.comparison:
            return self.sign * sum(passes(die.face, self.comparison, self.target, None) for die in dice)
        return self.sign * sum(number(checked(number, [die.face or 0], None)) for die in dice)


@dataclass(frozen=True)
class Tally:
    """A number to which each die adds its share. Successes less failures are one tally of two terms."""

    terms: tuple[DiceTotal, ...]

    def behind(self, first: Filter) -> "Tally":
        return Tally(tuple(replace(term, view=(first, *term.view)) for term in self.terms))


@dataclass(frozen=True, kw_only=True)
class DiceListing:
    """The base of the other readings: something about each die, in sorted order."""

    view: View = ()

    def behind(self, first: Filter) -> "DiceListing":
        return replace(self, view=(first, *self.view))

    def about(self, die: Die) -> Any:
        raise NotImplementedError

    def of(self, dice: Sequence[Die]) -> Hashable:
        return self.shortened(sorted(map(self.about, dice)))

    def merged(self, first: Any, second: Any) -> Hashable:
        return self.shortened(sorted(first + second))

    def shortened(self, listed: list[Any]) -> Hashable:
        return tuple(listed)


@dataclass(frozen=True)
class Faces(DiceListing):
    def about(self, die: Die) -> FaceKey:
        return face_key(die.face)


@dataclass(frozen=True)
class Sources(DiceListing):
    """Which dice are to be rolled again."""

    def about(self, die: Die) -> str:
        return source_name(die)


@dataclass(frozen=True)
class Everything(DiceListing):
    def about(self, die: Die) -> Hashable:
        return rank(die)


@dataclass(frozen=True)
class Best(DiceListing):
    count: int
    highest: bool
    faces_alone: bool

    def of(self, dice: Sequence[Die]) -> Hashable:
        return super().of([die for die in dice if die.face is not None])

    def about(self, die: Die) -> Hashable:
        return face_key(die.face) if self.faces_alone else rank(die)

    def shortened(self, listed: list[Any]) -> Hashable:
        return tuple(listed[max(0, len(listed) - self.count) :] if self.highest else listed[: self.count])


@dataclass(frozen=True)
class AnyLeft(DiceListing):
    """Whether any die is left by the view."""

    def of(self, dice: Sequence[Die]) -> Hashable:
        return bool(dice)

    def merged(self, first: Any, second: Any) -> Hashable:
        return bool(first or second)


@dataclass(frozen=True)
class Total(DiceListing):
    """The pool as a plain value. For a hand, that takes `Everything`."""

    def of(self, dice: Sequence[Die]) -> Hashable:
        numbers = [number(die.face) for die in dice if is_number(die.face)]
        words = sorted(rank(die) for die in dice if not is_number(die.face))
        return sum(numbers), bool(numbers), tuple(words)

    def merged(self, first: Any, second: Any) -> Hashable:
        return first[0] + second[0], first[1] or second[1], tuple(sorted(first[2] + second[2]))


@dataclass(frozen=True)
class Sets(Faces):
    """What matches(…), matched(…), sets(…) or straight(…) finds.

    Pools are merged by all their faces. Where the faces can be taken in order, `closed` needs to remember far less.
    """

    function: str

    def closed(self, earlier: Any, key: FaceKey, size: int) -> Hashable:
        """The summary after all `size` dice with the next higher face. It starts as ()."""
        if self.function == "straight":
            longest, length, last = earlier or (0, 0, None)
            follows = not isinstance(key[1], str) and last == (0, key[1] - 1)
            length = (length + 1 if follows else 1) if size else 0
            return max(longest, length), length, key
        if not size:
            return earlier  # type: ignore[no-any-return]
        if self.function == "sets":
            return tuple(sorted((*earlier, size)))
        return max(earlier, (size, key) if self.function == "matched" else (size,))


Reading: TypeAlias = Tally | DiceListing
Readings: TypeAlias = frozenset[Reading]
PLAIN: Readings = frozenset({Total()})
WHOLLY: Readings = frozenset({Everything()})


def behind(first: Filter, readings: Readings) -> Readings:
    return frozenset(reading.behind(first) for reading in readings)


def mergeable(readings: Readings) -> Readings:
    """For a pool that other dice will join, whose sets may yet grow."""
    return frozenset(Faces(view=one.view) if isinstance(one, Sets) else one for one in readings)


def need_faces_alone(readings: Readings) -> bool:
    """Whether it is all the same which die or row shows a face."""
    for reading in readings:
        views = [term.view for term in reading.terms] if isinstance(reading, Tally) else [reading.view]
        if any(isinstance(step, InColumn) for view in views for step in view):
            return False
        if isinstance(reading, Sources | Everything | Total) or (isinstance(reading, Best) and not reading.faces_alone):
            return False
    return True


def all_faces(readings: Readings) -> Readings:
    """Enough for whatever is done to a pool before it is read in these ways."""
    return frozenset({Faces() if need_faces_alone(readings) else Everything()})
