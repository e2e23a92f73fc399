"""Spends points on scores, one step at a time."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from rulepress.diagnostics import Position, fault
from rulepress.formula.evaluate import Evaluator
from rulepress.formula.library import Variable
from rulepress.formula.operations import LADDER, checked, number, whole_at
from rulepress.formula.tree import Expr
from rulepress.formula.values import Number, Value
from rulepress.rules.compile.compiler import SCORE
from rulepress.source import limits


def amount_of(value: Value, at: Position | None) -> Number:
    """A blank is nothing."""
    return number(checked(number, [value or 0], at))


def limit_of(formula: Expr | None, evaluator: Evaluator) -> int | None:
    value = evaluator.evaluate(formula) if formula else None
    return whole_at(value, formula.at) if formula and value is not None else None


def stepped(variable: Variable, score: int, steps: int) -> int:
    """A die goes from size to size."""
    if variable.kind != "die":
        return score + steps
    if score not in LADDER:
        return score
    return LADDER[max(0, min(len(LADDER) - 1, LADDER.index(score) + steps))]


@dataclass
class Purchase:
    """A score that points may raise. With no `cost`, each step takes one point."""

    variable: Variable
    score: int
    highest: int | None
    cost: Expr | None
    evaluator: Evaluator
    _prices: dict[int, Number] = field(default_factory=dict)

    def price(self, score: int) -> Number:
        """The whole price of a score."""
        if self.cost and score not in self._prices:
            self._prices[score] = amount_of(self.evaluator.evaluate(self.cost, {SCORE: score}), self.cost.at)
        return self._prices.get(score, 0)

    def next_price(self) -> Number | None:
        """None at the top."""
        above = stepped(self.variable, self.score, 1)
        if above == self.score or (self.highest is not None and above > self.highest):
            return None
        return self.price(above) - self.price(self.score) if self.cost else 1


def spend(
    points: Number, purchases: Mapping[str, Purchase], choose: Callable[[list[str]], str | None], at: Position | None
) -> Number:
    """Raises what `choose` takes of the affordable, until it takes nothing or nothing is. Gives the points left."""
    prices = {id: purchase.next_price() for id, purchase in purchases.items()}
    for _ in range(limits.PURCHASES):
        affordable = {id: price for id, price in prices.items() if price is not None and price <= points}
        if not affordable or (id := choose(list(affordable))) is None:
            return points
        purchase = purchases[id]
        purchase.score = stepped(purchase.variable, purchase.score, 1)
        points -= affordable[id]
        prices[id] = purchase.next_price()
    raise fault(f"these points buy over {limits.PURCHASES} steps", at, "Set a `max`, or raise the `cost`.")
