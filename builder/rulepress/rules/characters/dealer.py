"""Settles values that belong together: from an array, by spending points, or by rolling and swapping."""

from random import Random
from typing import TYPE_CHECKING

from rulepress.diagnostics import fault
from rulepress.formula.dice import below, shuffled
from rulepress.formula.operations import LADDER, checked, items, number, whole_at
from rulepress.formula.tree import Expr, Literal
from rulepress.formula.values import Number, Value, make_id, show
from rulepress.rules.compile.compiler import SCORE
from rulepress.rules.compile.scores import wrong_length
from rulepress.rules.model import Deal
from rulepress.source import limits

if TYPE_CHECKING:
    from rulepress.rules.characters.roller import Roller


class Dealer:
    """Deals scores as they are before any raise."""

    def __init__(self, roller: "Roller", deal: Deal, random: Random) -> None:
        self.roller, self.terms, self.random = roller, deal, random
        self.variables = {id: roller.library.values[roller.unraised(id)] for id in deal.members}
        for id in deal.members:
            if id in roller.given:
                roller.value(self.variables[id].id)
        self.settled = {id: roller.known[own.id] for id, own in self.variables.items() if own.id in roller.known}
        self.free = [id for id in deal.members if id not in self.settled]

    def deal(self) -> None:
        if self.terms.roll:
            scores = self._swapped({id: self._rolled(id, self.terms.roll) for id in self.free})
        elif self.terms.points:
            bought = self._bought()
            alike = len({(self.variables[id].low, self.variables[id].high) for id in self.free}) == 1
            in_order = dict(zip(self.free, bought, strict=False))
            scores = self._best_first(bought) if self.terms.best_first and alike else in_order
        else:
            scores = self._best_first(self._left_in_array())
        for id in self.free:
            self.roller.known[self.variables[id].id] = self.variables[id].coerce(scores.get(id))

    def _wanted(self) -> list[str]:
        """The free members that `best_first` names, in its order."""
        formula, library = self.terms.best_first, self.roller.library
        if not formula:
            return []
        ids = {make_id(own.label): id for id, own in self.variables.items()} | {id: id for id in self.variables}
        named = [show(item) for item in items([self.roller.evaluate(formula)]) if item]
        # A spreadsheet's cell can only list them with commas.
        names = [name.strip() for text in named for name in ([text] if make_id(text) in ids else text.split(","))]
        for name in names:
            if make_id(name) not in ids and make_id(name) not in library.values:
                hint = f"The attributes that share the scores are: {', '.join(self.variables)}."
                raise fault(f"`best_first` names `{name}`, which is no attribute", formula.at, hint)
        return list(dict.fromkeys(ids[make_id(name)] for name in names if ids.get(make_id(name)) in self.free))

    def _best_first(self, scores: list[int]) -> dict[str, int]:
        wanted, others = self._wanted(), (self.free[index] for index in shuffled(self.random, len(self.free)))
        return dict(zip(dict.fromkeys([*wanted, *others]), sorted(scores, reverse=True), strict=False))

    def _rolled(self, id: str, roll: Expr) -> int:
        return whole_at(self.roller.rolled_for(id, roll), roll.at)

    def _swapped(self, scores: dict[str, int]) -> dict[str, int]:
        """Each wanted member in turn takes the best score that none before it has, while swaps last."""
        swaps, unserved = self.terms.swaps, list(scores)
        for id in self._wanted():
            best = max(unserved, key=scores.__getitem__)
            if swaps and scores[best] > scores[id]:
                scores[id], scores[best], swaps = scores[best], scores[id], swaps - 1
            unserved.remove(id)
        return {id: self._within_limits(id, score) for id, score in scores.items()}

    def _within_limits(self, id: str, score: int) -> int:
        low, high = self._limit(self.variables[id].low), self._limit(self.variables[id].high)
        score = score if high is None else min(score, high)
        return score if low is None else max(score, low)

    def _left_in_array(self) -> list[int]:
        """Of an array that holds the scores that are given, or comes nearest to them."""
        options = [self._without_settled(self._scores_in(array)) for array in self.terms.arrays]
        nearest = [scores for scores, miss in options if miss == min(miss for _, miss in options)]
        return nearest[below(self.random, len(nearest))] if len(nearest) > 1 else nearest[0]

    def _scores_in(self, array: Expr) -> list[int]:
        coerce = next(iter(self.variables.values())).coerce
        listed = items([self.roller.rolled_for(SCORE, array)])
        if listed and len(listed) != len(self.variables) and not isinstance(array, Literal):
            raise wrong_length(len(listed), self.terms.members, array.at)
        return [whole_at(coerce(score), array.at) for score in listed]

    def _without_settled(self, scores: list[int]) -> tuple[list[int], int]:
        """What is left of an array, and by how much it misses the scores that are given."""
        miss = 0
        for given in self.settled.values():
            if isinstance(given, int) and scores:
                scores.remove(taken := min(scores, key=lambda score: abs(score - given)))
                miss += abs(taken - given)
        return scores, miss

    def _bought(self) -> list[int]:
        """Raises one member at a time, at random, until nothing more is affordable."""
        deal, evaluate = self.terms, self.roller.evaluate
        assert deal.points
        prices: dict[tuple[str, Value], Number] = {}

        def price(member: str, score: Value) -> Number:
            if (member, score) not in prices:
                cost = deal.costs[member]
                prices[member, score] = number(checked(number, [evaluate(cost, {SCORE: score}) or 0], cost.at))
            return prices[member, score]

        if (points := evaluate(deal.points)) is None:
            return []
        scores = {id: self._limit(self.variables[id].low) or 0 for id in self.free}
        tops = {id: self._limit(self.variables[id].high) for id in self.free}
        taken = {id: score for id, score in (scores | self.settled).items() if isinstance(score, int)}
        left = number(checked(number, [points], deal.points.at)) - sum(map(price, taken, taken.values()))
        for _ in range(limits.PURCHASES):
            above = {member: self._next_above(member, score) for member, score in scores.items()}
            rising = [member for member, top in tops.items() if top is None or above[member] <= top]
            steps = [(member, price(member, above[member]) - price(member, scores[member])) for member in rising]
            if not (affordable := [step for step in steps if step[1] <= left]):
                return list(scores.values())
            member, paid = affordable[below(self.random, len(affordable))]
            scores[member], left = above[member], left - paid
        raise fault(
            f"these points buy over {limits.PURCHASES} steps", deal.points.at, "Set a `max`, or raise the `cost`."
        )

    def _next_above(self, id: str, score: int) -> int:
        if self.variables[id].kind == "die" and score in LADDER[:-1]:
            return LADDER[LADDER.index(score) + 1]
        return score + 1

    def _limit(self, formula: Expr | None) -> int | None:
        value = self.roller.evaluate(formula) if formula else None
        return whole_at(value, formula.at) if formula and value is not None else None
