"""Results with whole-number weights, and the ways to combine them. All work is counted."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from itertools import product
from math import lcm, prod
from typing import Any, TypeAlias, TypeVar

from rulepress.diagnostics import Position, Problem, RulepressError
from rulepress.formula.effort import Effort

Weights: TypeAlias = Mapping[Any, int]
_Key = TypeVar("_Key", bound=Hashable)


class NoExactOddsError(RulepressError):
    """The formula is sound, but its odds cannot be listed."""


def refusal(message: str, at: Position | None, hint: str) -> NoExactOddsError:
    return NoExactOddsError([Problem("error", message, at, hint)])


def regrouped(weights: Weights, change: Callable[[Any], _Key]) -> dict[_Key, int]:
    changed: dict[_Key, int] = {}
    for result, weight in weights.items():
        key = change(result)
        changed[key] = changed.get(key, 0) + weight
    return changed


class Mixer:
    def __init__(self, effort: Effort, at: Position | None) -> None:
        self.effort, self.at = effort, at

    def spend(self, steps: int) -> None:
        self.effort.spent += steps
        if self.effort.spent > self.effort.limit:
            raise self._too_many()

    def foresee(self, steps: int) -> None:
        """Gives up before work that could not be finished."""
        if self.effort.spent + steps > self.effort.limit:
            raise self._too_many()

    def _too_many(self) -> NoExactOddsError:
        hint = f"The limit is {self.effort.limit} steps. Use fewer or smaller dice."
        return refusal("this formula has too many cases for exact odds", self.at, hint)

    def cases(self, parts: Sequence[Weights]) -> Iterable[tuple[tuple[Any, ...], int]]:
        """Each combination of independent parts, with its weight."""
        self.spend(2 * prod(map(len, parts)))
        return zip(product(*parts), map(prod, product(*(part.values() for part in parts))), strict=True)

    def each(self, parts: Sequence[Weights], then: Callable[..., Weights]) -> Weights:
        """The mixture of what follows from each combination of independent parts."""
        if all(len(part) == 1 for part in parts):
            self.spend(1)
            return then(*(next(iter(part)) for part in parts))
        # Results with the same total are added up first, so that only a few totals need a common multiple.
        by_total: dict[int, Counter[Any]] = {}
        for values, weight in self.cases(parts):
            result = then(*values)
            self.spend(len(result))
            mixed = by_total.setdefault(sum(result.values()), Counter())
            for value, share in result.items():
                mixed[value] += weight * share
        common, mixture = lcm(*by_total), Counter[Any]()
        for total, mixed in by_total.items():
            for value, share in mixed.items():
                mixture[value] += share * (common // total)
        return mixture
