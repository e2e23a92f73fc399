"""Whether a character's scores and levels can have been rolled, dealt or bought."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from math import ceil, inf

from rulepress.diagnostics import RulepressError
from rulepress.formula.operations import items
from rulepress.formula.tree import Expr
from rulepress.formula.values import Value, typeset
from rulepress.rules.characters.buying import amount_of
from rulepress.rules.compile.compiler import SCORE
from rulepress.rules.legality.history import ANYTHING, Alternatives, History, ValueRange, total
from rulepress.rules.legality.reasons import conditions_in
from rulepress.rules.model import Budget
from rulepress.rules.steps import ATTRIBUTES, SCORES, Deal

Breach = tuple[str, str]
"""The value that it is about, and what is wrong."""
MOST_IN_AN_ARRAY = 12


def _figure(number: float) -> str:
    return f"{number:g}".replace("-", "−")


class ScoreCheck:
    """Works out how many points the attributes need on top of a new character's, and whether advances gave those."""

    def __init__(self, history: History, alternatives: Alternatives) -> None:
        self.history, self.rules, self.alternatives = history, history.rules, alternatives
        self.spans = {id: history.span_without_gifts(id) for id in self.rules.attributes}
        gains = (
            (gain, stage, is_sure)
            for stage in history.stages
            for gain, is_sure in history.gains(stage, "points", ATTRIBUTES)
        )
        self.gained = [(history.span(gain.amount, stage).high, is_sure) for gain, stage, is_sure in gains]
        self.most_points = sum(points for points, _ in self.gained)

    def breaches(self) -> Iterator[Breach]:
        deal, needed = self.rules.steps.deals.get(SCORES), 0.0
        for id in self.rules.attributes:
            base = self.history.library.values[self.history.dependencies.base_of(id)]
            roll = base.rule or (deal.roll if deal and id in deal.members else None)
            rolled = self.history.span(roll, self.history.made_at(id)) if roll else ANYTHING
            rolled = self._within_limits(id, rolled)
            points = self._points_between(id, rolled.high)
            if self.spans[id].high < rolled.low or points > self.most_points:
                ends = " to ".join(dict.fromkeys(map(_figure, rolled)))
                yield id, f"{self._stands(id)}, but a new character has {ends}{self._before_raises([id])}"
            else:
                needed += points
        if deal and not deal.roll and deal.members:
            points = self._for_purchase(deal, deal.points) if deal.points else self._for_array(deal)
            if points > self.most_points:
                yield deal.members[0], self._misdealt(deal)
            else:
                needed += points
        sure = sum(points for points, is_sure in self.gained if is_sure)
        if excess := self.alternatives.cover("points", ATTRIBUTES, needed - sure):
            message = f"the scores have {_figure(needed)} points added, and advances gave {_figure(needed - excess)}"
            yield self.rules.attributes[0], message

    def _stands(self, id: str) -> str:
        return f"{self.rules.values[id].label} is {typeset(self.history.values.get(id))}"

    def _before_raises(self, ids: list[str] | tuple[str, ...]) -> str:
        is_raised = self.gained or any(self.spans[id] != (self.history.values.get(id),) * 2 for id in ids)
        return " before anything is added" if is_raised else ""

    def _within_limits(self, id: str, span: ValueRange) -> ValueRange:
        low, high = self.rules.later_limits(id, None)
        lowest = self.history.span(low, None).high if low else -inf
        highest = self.history.span(high, None).low if high else inf
        return ValueRange(min(span.low, highest), max(span.high, lowest))

    def _points_between(self, id: str, base: float) -> float:
        """The fewest that take a score from `base` to where it is."""
        gap = self.spans[id].low - base
        return ceil(gap / self.history.step_of(id)) if gap > 0 else 0

    def _arrays(self, deal: Deal) -> list[list[Value]] | None:
        arrays: list[list[Value]] = []
        for array in deal.arrays:
            if (results := self.history.results(array, self.history.made_at(deal.members[0]))) is None:
                return None
            coerce = self.history.library.values[deal.members[0]].coerce
            arrays += [[coerce(score) for score in items([result])] for result in results]
        return arrays

    def _for_array(self, deal: Deal) -> float:
        arrays, members = self._arrays(deal), deal.members

        @cache
        def fewest(place: int, scores: tuple[int, ...]) -> float:
            """For the members from `place` on, which share these scores."""
            if place == len(members):
                return 0
            id, found = members[place], inf
            for index, score in enumerate(scores):
                if self._within_limits(id, ValueRange(score, score)).low <= self.spans[id].high:
                    rest = fewest(place + 1, scores[:index] + scores[index + 1 :])
                    found = min(found, self._points_between(id, score) + rest)
            return found

        whole = [tuple(sorted(score for score in array if isinstance(score, int))) for array in arrays or ()]
        if not whole or len(members) > MOST_IN_AN_ARRAY or any(len(array) != len(members) for array in whole):
            return 0
        return min(fewest(0, array) for array in whole)

    def _for_purchase(self, deal: Deal, points: Expr) -> float:
        """Takes the dearest step off, again and again, until the rest can be paid for."""
        history, stage = self.history, self.history.made_at(deal.members[0])
        bases = {id: history.library.values[history.dependencies.base_of(id)] for id in deal.members}
        lows = {id: history.span(base.low, stage).low if base.low else 0 for id, base in bases.items()}
        highs = {id: history.span(base.high, stage).high if base.high else inf for id, base in bases.items()}
        if any(self.spans[id].high < lows[id] for id in bases):
            return inf
        if -inf in lows.values():
            return 0
        scores = {id: int(max(lows[id], min(highs[id], self.spans[id].low))) for id in bases}
        needed, budget = sum(self._points_between(id, scores[id]) for id in bases), history.span(points, stage).high
        while needed <= self.most_points and self._price(deal, scores) > budget:
            lower = [scores | {id: scores[id] - history.step_of(id)} for id in bases if scores[id] > lows[id]]
            if not lower:
                return 0
            scores = min(lower, key=lambda scores: self._price(deal, scores))
            needed += 1
        return needed

    def _price(self, deal: Deal, scores: Mapping[str, int]) -> float:
        return sum(price_of(self.history, deal.costs[id], score) for id, score in scores.items())

    def _misdealt(self, deal: Deal) -> str:
        scores = ", ".join(self._stands(id).replace(" is ", " ", 1) for id in deal.members)
        raises = self._before_raises(deal.members)
        if deal.points:
            return f"the scores ({scores}) cannot be bought with {self.rules.score} points{raises}"
        arrays = " or ".join(", ".join(map(typeset, array)) for array in (self._arrays(deal) or ())[:4])
        return f"the scores ({scores}) are not the array {arrays}{raises}"


def price_of(history: History, cost: Expr, score: int) -> float:
    """Nothing, if it cannot be known."""
    with suppress(RulepressError):
        for state in history.states([cost], None) or ():
            return float(amount_of(state.evaluate(cost, {SCORE: score}), cost.at))
    return 0


def budget_breaches(history: History, budget: Budget, alternatives: Alternatives) -> Iterator[Breach]:
    rules, deal = history.rules, history.steps.deals[budget.id]
    left = history.span(rules.library.values[f"{budget.id}_left"].rule or budget.points, None).high  # type: ignore[arg-type]
    if budget.points and left < inf:
        # Points that a character once had stay spent, though what gave them has fallen since.
        most = max(history.span(budget.points, stage).high for stage in history.since(history.made_at(budget.items[0])))
        left += max(0, most - history.span(budget.points, None).high) if most < inf else 0
    for stage in history.stages:
        gains = [gain for gain, is_sure in history.gains(stage, "points", budget.id) if is_sure]
        left += sum(history.span(gain.amount, stage).high for gain in gains if not gain.is_in_formula)
    for id in budget.items:
        spent, least = _spent_on(history, deal, id)
        left += spent - least
        if least > 0 and (reason := _why_closed(history, deal, id)):
            yield id, f"{budget.label}: points are spent on {rules.values[id].label}, which {reason}"
    if excess := alternatives.cover("points", budget.id, -left):
        yield f"{budget.id}_left", f"{budget.label}: overspent by {_figure(excess)}"


def _spent_on(history: History, deal: Deal, id: str) -> tuple[float, float]:
    """What the budget's formula charges for an item, and the least that it can have cost, since gifts are free."""
    level, low = history.values.get(id), history.library.values[id].low
    free = history.span(low, None).high if low else 0
    if not isinstance(level, int) or free == inf:
        return 0, 0
    raises = (one for one in history.steps.raises if one.target == id and one.source in history.steps.later_choices)
    gifts = total(share.or_nothing() for one in raises for share in history.shares(one)).high
    added = total(span.or_nothing() for stage in history.stages for span in history.added(id, stage)).high
    first = max(0, free - gifts)
    bought = max(first, level - gifts - added)
    prices = [price_of(history, deal.costs[id], int(score)) for score in (level, free, bought, first)]
    return prices[0] - prices[1], min(prices[2] - prices[3], max(0, prices[0] - prices[1]))


def _why_closed(history: History, deal: Deal, id: str) -> str:
    if not (where := deal.where.get(id)):
        return ""
    if any((results := history.results(where, stage)) is None or any(results) for stage in history.stages):
        return ""
    unmet = (one for one in conditions_in(where, history.library) if not any(history.results(one.formula, None) or ()))
    condition = next(unmet, None)
    return (
        f"needs {condition.words}" if condition and history.library.inputs(where) else "is not open to this character"
    )
