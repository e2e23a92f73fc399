"""The odds of a pool's summary, with one example of a pool for each.

The rest of the formula is worked out on that example, by the same functions as in a real roll.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from operator import add
from typing import Any, NamedTuple, Protocol, TypeAlias

from rulepress.diagnostics import Position
from rulepress.formula.dice import NumberDie
from rulepress.formula.odds.readings import AddingDie, DiceListing, Filter, InColumn, Readings, Showing, Tally, View
from rulepress.formula.odds.weights import Mixer, Weights, regrouped
from rulepress.formula.pools import Die, FaceKey, Source, adds_die, shows_one_of, source_of
from rulepress.formula.values import Number, Value
from rulepress.source import limits

MERGES_IN_A_STEP = 3


@dataclass(frozen=True)
class Reroll:
    keys: frozenset[FaceKey]
    at: Position | None


@dataclass(frozen=True)
class Again:
    target: Value
    at: Position | None
    left: int = limits.EXPLOSIONS


@dataclass(frozen=True)
class Explode:
    """For dice that were kept before they explode."""

    die: NumberDie


Change: TypeAlias = Filter | Reroll | Again | Explode
Summary: TypeAlias = tuple[tuple[Number, ...], tuple[Hashable, ...]]
"""The tallies, and the other readings."""


class Group(NamedTuple):
    """Like dice that all go through the same changes."""

    size: int
    start: Source | Die
    """A Die has been rolled already."""
    changes: tuple[Change, ...] = ()


class DiceFaces(Protocol):
    def faces(self, source: Source) -> dict[Die, int]: ...

    def in_column(self, die: Die, column: InColumn) -> list[Die]: ...


class Summariser:
    """For one set of readings."""

    def __init__(self, readings: Readings, dice: DiceFaces, mixer: Mixer) -> None:
        self.dice, self.mixer = dice, mixer
        self.tallies = [reading for reading in readings if isinstance(reading, Tally)]
        # The order of a set differs from run to run, and the steps that are counted must not.
        self.listings = sorted((one for one in readings if isinstance(one, DiceListing)), key=_order)
        self._examples: dict[Summary, Any] = {}
        """A list of dice, or a pair of examples, which is cheaper to make than their joined list."""
        self._changed: dict[tuple[Source | Die, tuple[Change, ...]], Weights] = {}
        self._shares: dict[Die, tuple[Number, ...]] = {}
        self._groups: dict[Group, Weights] = {}
        self.empty = self.summary([])

    def seen(self, dice: Iterable[Die], view: View) -> list[Die]:
        left = list(dice)
        for step in view:
            match step:
                case Showing():
                    left = [die for die in left if shows_one_of(die, step.keys) == step.wanted]
                case AddingDie():
                    left = [die for die in left if adds_die(die.face, step.target, None)]
                case InColumn():
                    left = [shown for die in left for shown in self.dice.in_column(die, step)]
        return left

    def summary(self, dice: Sequence[Die]) -> Summary:
        self.mixer.spend(2 + len(dice) * (1 + len(self.listings)) // 2)
        tallies: tuple[Number, ...] = (0,) * len(self.tallies)
        for die in dice:
            tallies = tuple(map(add, tallies, self._tallied(die)))
        summary = tallies, tuple(one.of(self.seen(dice, one.view)) for one in self.listings)
        self._examples.setdefault(summary, list(dice))
        return summary

    def _tallied(self, die: Die) -> tuple[Number, ...]:
        if die not in self._shares:
            self.mixer.spend(sum(len(tally.terms) for tally in self.tallies))
            shares = (sum(term.of(self.seen([die], term.view)) for term in tally.terms) for tally in self.tallies)
            self._shares[die] = tuple(shares)
        return self._shares[die]

    def example(self, summary: Summary) -> tuple[Die, ...]:
        dice, pending = [], [self._examples[summary]]
        while pending:
            if isinstance(part := pending.pop(), list):
                dice += part
            else:
                pending += part
        self.mixer.spend(len(dice) // 10)
        return tuple(dice)

    def weigh(self, groups: Iterable[Group]) -> Weights:
        weights: Weights = {self.empty: 1}
        for part in sorted(map(self._group, groups), key=len):
            weights = self._merged(weights, part)
        return weights

    def one(self, start: Source | Die, changes: tuple[Change, ...]) -> Weights:
        """What becomes of one die."""
        if (start, changes) not in self._changed:
            if isinstance(start, Die):
                weights = self._change(start, changes)
            else:
                weights = self._mixed(self.dice.faces(start), lambda die: self.one(die, changes))
            self._changed[start, changes] = weights
        return self._changed[start, changes]

    def _mixed(self, dice: dict[Die, int], then: Callable[[Die], Weights]) -> Weights:
        return self.mixer.each([dice], then)

    def _change(self, die: Die, changes: tuple[Change, ...]) -> Weights:
        if not changes:
            return {self.summary([die]): 1}
        change, later = changes[0], changes[1:]
        match change:
            case Reroll() if shows_one_of(die, change.keys):
                return self.one(source_of(die, change.at), later)
            case Again() if change.left and adds_die(die.face, change.target, change.at):
                further = Again(change.target, change.at, change.left - 1)
                return self._merged(self.one(die, later), self.one(source_of(die, change.at), (further, *later)))
            case Explode():
                added = change.die.weights(limits.EXPLOSIONS - 1) if die.face == change.die.top else {0: 1}
                exploded = regrouped(added, lambda more: Die(die.face + more, change.die))
                return self._mixed(exploded, lambda result: self.one(result, later))
            case Reroll() | Again():
                return self.one(die, later)
        return self.weigh(Group(1, left, later) for left in self.seen([die], (change,)))

    def _group(self, group: Group) -> Weights:
        if group not in self._groups:
            smaller = (group._replace(size=size) for size in range(group.size - 1, 0, -1))
            known = next((other for other in smaller if other in self._groups), None)
            weights = self._groups[known] if known else {self.empty: 1}
            for _ in range(known.size if known else 0, group.size):
                weights = self._merged(weights, self.one(group.start, group.changes))
            self._groups[group] = weights
        return self._groups[group]

    def _merged(self, first: Weights, second: Weights) -> Weights:
        """The odds of two independent pools together. This is where the time goes."""
        self.mixer.spend(1 + len(first) * len(second) * (1 + 2 * len(self.listings)) // MERGES_IN_A_STEP)
        merged: dict[Summary, int] = {}
        examples, listings, listed = self._examples, self.listings, tuple[Hashable, ...]()
        for left, weight in first.items():
            tallies, others = left
            for right, share in second.items():
                listed = tuple(map(_merge, listings, others, right[1])) if listings else ()
                summary = tuple(map(add, tallies, right[0])), listed
                if summary in merged:
                    merged[summary] += weight * share
                else:
                    merged[summary] = weight * share
                    examples.setdefault(summary, (examples[left], examples[right]))
        # Long summaries cost time and memory too.
        self.mixer.spend(len(merged) * sum(len(one) for one in listed if isinstance(one, tuple)) // 2)
        return merged


def _merge(listing: DiceListing, first: Hashable, second: Hashable) -> Hashable:
    return listing.merged(first, second)


def _order(listing: DiceListing) -> tuple[str, str, list[tuple[tuple[str, int], ...]]]:
    columns = [step.columns for step in listing.view if isinstance(step, InColumn)]
    return type(listing).__name__, getattr(listing, "function", ""), columns
