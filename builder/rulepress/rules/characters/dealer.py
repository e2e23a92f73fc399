"""Settles values that belong together: from an array, by spending points, or by rolling and swapping."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import TYPE_CHECKING

from rulepress.diagnostics import fault
from rulepress.formula.dice import below, shuffled
from rulepress.formula.evaluate import Evaluator
from rulepress.formula.operations import items, whole_at
from rulepress.formula.tree import Expr, Literal
from rulepress.formula.values import Number, make_id, show
from rulepress.rules.characters.buying import Purchase, amount_of, limit_of, spend
from rulepress.rules.compile.compiler import SCORE
from rulepress.rules.compile.scores import wrong_length
from rulepress.rules.steps import Deal, SharedPoints

if TYPE_CHECKING:
    from rulepress.rules.characters.roller import Roller


def wanted_first(best_first: Expr | None, members: Sequence[str], evaluator: Evaluator) -> list[str]:
    """The members that `best_first` names, in its order."""
    if not best_first:
        return []
    values = evaluator.library.values
    ids = {make_id(values[id].label): id for id in members} | {id: id for id in members}
    named = [show(item) for item in items([evaluator.evaluate(best_first)]) if item]
    # A spreadsheet's cell can only list them with commas.
    names = [name.strip() for text in named for name in ([text] if make_id(text) in ids else text.split(","))]
    for name in names:
        if make_id(name) not in ids and make_id(name) not in values:
            hint = f"The attributes that share the scores are: {', '.join(members)}."
            raise fault(f"`best_first` names `{name}`, which is no attribute", best_first.at, hint)
    return list(dict.fromkeys(ids[make_id(name)] for name in names if make_id(name) in ids))


def open_members(members: Sequence[str], where: Mapping[str, Expr], evaluator: Evaluator) -> list[str]:
    return [id for id in members if id not in where or evaluator.evaluate(where[id])]


class Dealer:
    """Deals scores as they are before any raise."""

    def __init__(self, roller: "Roller", deal: Deal, random: Random) -> None:
        self.roller, self.deal, self.random = roller, deal, random
        self.variables = {id: roller.library.values[roller.base_of(id)] for id in deal.members}
        for id in deal.members:
            if id in roller.given:
                roller.value(self.variables[id].id)
        self.settled = {id: roller.known[base.id] for id, base in self.variables.items() if base.id in roller.known}
        self.free = [id for id in deal.members if id not in self.settled]

    def run(self) -> None:
        if self.deal.roll:
            scores = self._swapped({id: self._rolled(id, self.deal.roll) for id in self.free})
        elif self.deal.points:
            scores = self._bought(self.deal.points)
            have_one_range = len({(self.variables[id].low, self.variables[id].high) for id in self.free}) == 1
            if self.deal.best_first and have_one_range:
                scores = self._best_first(list(scores.values()))
        else:
            scores = self._best_first(self._left_in_array())
        for id in self.free:
            self.roller.known[self.variables[id].id] = self.variables[id].coerce(scores.get(id))

    def _wanted(self) -> list[str]:
        return [id for id in wanted_first(self.deal.best_first, self.deal.members, self.roller) if id in self.free]

    def _best_first(self, scores: list[int]) -> dict[str, int]:
        wanted = self._wanted()
        others = [self.free[index] for index in shuffled(self.random, len(self.free))]
        return dict(zip(dict.fromkeys(wanted + others), sorted(scores, reverse=True), strict=False))

    def _rolled(self, id: str, roll: Expr) -> int:
        return whole_at(self.roller.rolled_for(id, roll), roll.at)

    def _swapped(self, scores: dict[str, int]) -> dict[str, int]:
        """Each wanted member in turn takes the best score that none before it has, while swaps last."""
        swaps, unserved = self.deal.swaps, list(scores)
        for id in self._wanted():
            best = max(unserved, key=scores.__getitem__)
            if swaps and scores[best] > scores[id]:
                scores[id], scores[best] = scores[best], scores[id]
                swaps -= 1
            unserved.remove(id)
        return {id: self._within_limits(id, score) for id, score in scores.items()}

    def _within_limits(self, id: str, score: int) -> int:
        low = limit_of(self.variables[id].low, self.roller)
        high = limit_of(self.variables[id].high, self.roller)
        score = score if high is None else min(score, high)
        return score if low is None else max(score, low)

    def _left_in_array(self) -> list[int]:
        """Of an array that holds the scores that are given, or comes nearest to them."""
        arrays = [self._without_settled(self._scores_in(array)) for array in self.deal.arrays]
        least_miss = min(miss for _, miss in arrays)
        nearest = [scores for scores, miss in arrays if miss == least_miss]
        return nearest[below(self.random, len(nearest))] if len(nearest) > 1 else nearest[0]

    def _scores_in(self, array: Expr) -> list[int]:
        coerce = next(iter(self.variables.values())).coerce
        listed = items([self.roller.rolled_for(SCORE, array)])
        if listed and len(listed) != len(self.variables) and not isinstance(array, Literal):
            raise wrong_length(len(listed), self.deal.members, array.at)
        return [whole_at(coerce(score), array.at) for score in listed]

    def _without_settled(self, scores: list[int]) -> tuple[list[int], int]:
        """What is left of an array, and by how much it misses the scores that are given."""
        miss = 0
        for given in self.settled.values():
            if isinstance(given, int) and scores:
                scores.remove(taken := min(scores, key=lambda score: abs(score - given)))
                miss += abs(taken - given)
        return scores, miss

    def _bought(self, points: Expr) -> dict[str, int]:
        """Raises one member at a time, at random, until nothing more is affordable."""
        if (total := self.roller.evaluate(points)) is None:
            return {}
        purchases = {id: self._purchase(id) for id in self.free}
        purchases |= {id: self._purchase(id, score) for id, score in self.settled.items() if isinstance(score, int)}
        left = amount_of(total, points.at)
        if self.deal.shared:
            left += self._spend_shared(self.deal.shared, purchases)
        left -= sum(purchase.price(purchase.score) for purchase in purchases.values())
        spend(left, self._for_sale(purchases, self.deal.where), self._by_chance, points.at)
        return {id: purchases[id].score for id in self.free}

    def _purchase(self, id: str, score: int | None = None) -> Purchase:
        variable = self.variables[id]
        if score is None:
            score = limit_of(variable.low, self.roller) or 0
        return Purchase(variable, score, limit_of(variable.high, self.roller), self.deal.costs[id], self.roller)

    def _for_sale(self, purchases: Mapping[str, Purchase], where: Mapping[str, Expr]) -> dict[str, Purchase]:
        return {id: purchases[id] for id in open_members(self.free, where, self.roller)}

    def _by_chance(self, affordable: list[str]) -> str:
        return affordable[below(self.random, len(affordable))]

    def _spend_shared(self, shared: SharedPoints, purchases: Mapping[str, Purchase]) -> Number:
        """Gives what the second budget has paid."""
        points = amount_of(self.roller.evaluate(shared.points), shared.points.at)
        paid: Number = 0
        for id in open_members(list(purchases), shared.where, self.roller):
            purchase = purchases[id]
            paid += purchase.price(purchase.score) - purchase.price(limit_of(purchase.variable.low, self.roller) or 0)
        left = spend(points - paid, self._for_sale(purchases, shared.where), self._by_chance, shared.points.at)
        return points - max(0, left)
