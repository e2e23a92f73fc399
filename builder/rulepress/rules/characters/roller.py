"""Rolls one character's values, each from a seed of its own."""

from collections.abc import Mapping
from random import Random

from rulepress.diagnostics import Position, RulepressError, fault
from rulepress.formula.dice import below, shuffled
from rulepress.formula.evaluate import Evaluator
from rulepress.formula.operations import checked, items, number, whole_at
from rulepress.formula.tree import Call, Expr, Literal, Lookup, Name
from rulepress.formula.values import Number, Value, make_id, show
from rulepress.rules.compile.workbench import SCORE
from rulepress.rules.model import Deal, Rules
from rulepress.source import limits

TRIES_WITH_DEALT_CARDS = 100
"""A character who fails a condition keeps the choices dealt to it this long, so that a party has no repeats."""


def dealt_card(deck: str, number: int, size: int) -> int:
    """From 0, the card for a party's member. The deck is shuffled anew when it runs out."""
    lap, place = divmod(number - 1, size)
    return shuffled(Random(f"{deck}/{lap}"), size)[place]


class Roller(Evaluator):
    def __init__(
        self, rules: Rules, seed: int | str, number: int, given: Mapping[str, Value], mixed: bool = False
    ) -> None:
        """A party that is `mixed` of several playbooks shares its decks, so that no two members have one name."""
        super().__init__(rules.library, given, self._generator)
        self.rules, self.number, self.given = rules, number, given
        shared = f"{seed}/{rules.genre or ''}" + (f"/kind {rules.kind}" if rules.kind else "")
        self._seed = f"{shared}/playbook {rules.playbook}" if rules.playbook else shared
        self._decks, self._attempt = shared if mixed else self._seed, 0
        self._deals = {member: id for id, deal in rules.deals.items() for member in deal.members}

    def _generator(self, id: str) -> Random:
        return Random(f"{self._seed}/{self.number}/{id}/{self._attempt}")

    def values(self) -> dict[str, Value]:
        start = self.spent
        for id, entry in self.rules.entries.items():
            self.value(id)
            if self.spent - start > limits.ODDS_STEPS:
                raise fault(f"a character takes over {limits.ODDS_STEPS} steps", entry.at, "Simplify the formulas.")
        return {id: self.known[id] for id in self.rules.entries}

    def value(self, id: str) -> Value:
        if id not in self.known and id in self._deals:
            self._deal(self._deals[id])
        return super().value(id)

    def rule_of(self, id: str) -> Expr | None:
        """A choice from a plain list takes its turn from a deck that the whole party shares."""
        rule, entry = super().rule_of(id), self.rules.entries.get(id)
        if not (entry and entry.table and isinstance(rule, Lookup)) or self._attempt > TRIES_WITH_DEALT_CARDS:
            return rule
        table = self.library.tables[rule.table]
        if not table.listed:
            return rule
        card = dealt_card(f"{self._decks}/deck/{id}", self.number, len(table.rows))
        return Lookup(table.id, (Literal(card + 1),), at=rule.at)

    def meet_conditions(self) -> RulepressError | None:
        """Rolls what the conditions read until they hold. If they never do, says which fails."""
        conditions: list[tuple[str, Position | None, Expr]] = [
            (f"`{text}`", text.at, condition) for text, condition in self.rules.conditions.items()
        ]
        for id, budget in self.rules.budgets.items():
            if self.given.keys() & budget.items:
                within = Call(">=", (Name(f"{id}_left"), Literal(0)))
                conditions.append((f"the budget `{budget.label}`", self.rules.entries[f"{id}_left"].at, within))
        for attempt in range(limits.ATTEMPTS):
            self._restart(attempt, self.given)
            failed = next((failure for failure in conditions if self.evaluate(failure[2]) in (False, "", ())), None)
            if not failed or self.spent > limits.ODDS_STEPS:
                break
        self._restart(0, self.given if failed else self.known)
        if not failed:
            return None
        hint = "Loosen it, or change the values that are given." if self.given else "Loosen it, or raise the dice."
        return fault(f"no character met {failed[0]} in {attempt + 1} tries", failed[1], hint)

    def _restart(self, attempt: int, known: Mapping[str, Value]) -> None:
        self._attempt, self.known = attempt, dict(known)
        self._generators.clear()

    def _deal(self, id: str) -> None:
        deal, random = self.rules.deals[id], self._generator(id)
        free = [member for member in deal.members if member not in self.known]
        scores = self._buy(deal, free, random) if deal.points else self._left_in_array(deal)
        limited_alike = len({(self.library.values[name].low, self.library.values[name].high) for name in free}) == 1
        if not deal.points or (deal.best_first and limited_alike):
            free, scores = self._by_priority(deal, free, random), sorted(scores, reverse=True)
        for index, member in enumerate(free):
            self.known[member] = self.library.values[member].dress(scores[index] if index < len(scores) else None)

    def _left_in_array(self, deal: Deal) -> list[int]:
        scores = list(deal.array)
        for given in (self.known.get(member) for member in deal.members):
            if isinstance(given, int) and scores:
                scores.remove(min(scores, key=lambda score: abs(score - given)))
        return scores

    def _by_priority(self, deal: Deal, free: list[str], random: Random) -> list[str]:
        ids = {make_id(self.library.values[id].label): id for id in deal.members} | {id: id for id in deal.members}
        wanted = [show(item) for item in items([self.evaluate(deal.best_first)]) if item] if deal.best_first else []
        for name in wanted:
            if deal.best_first and make_id(name) not in ids and make_id(name) not in self.library.values:
                hint = f"The attributes that share the scores are: {', '.join(deal.members)}."
                raise fault(f"`best_first` names `{name}`, which is no attribute", deal.best_first.at, hint)
        first = [ids[make_id(name)] for name in wanted if ids.get(make_id(name)) in free]
        return list(dict.fromkeys([*first, *(free[index] for index in shuffled(random, len(free)))]))

    def _buy(self, deal: Deal, free: list[str], random: Random) -> list[int]:
        """Raises one member at a time, at random, until nothing more is affordable."""
        assert deal.points and deal.cost
        cost, prices = deal.cost, dict[Value, Number]()

        def price(score: Value) -> Number:
            if score not in prices:
                prices[score] = number(checked(number, [self.evaluate(cost, {SCORE: score}) or 0], cost.at))
            return prices[score]

        if (points := self.evaluate(deal.points)) is None:
            return []
        scores = {member: self._limit(self.library.values[member].low) or 0 for member in free}
        tops = {member: self._limit(self.library.values[member].high) for member in free}
        taken = [
            score for member in deal.members if isinstance(score := scores.get(member, self.known.get(member)), int)
        ]
        left = number(checked(number, [points], deal.points.at)) - sum(map(price, taken))
        for _ in range(limits.PURCHASES):
            rising = [member for member, top in tops.items() if top is None or scores[member] < top]
            steps = [(member, price(scores[member] + 1) - price(scores[member])) for member in rising]
            if not (affordable := [step for step in steps if step[1] <= left]):
                return list(scores.values())
            member, paid = affordable[below(random, len(affordable))]
            scores[member], left = scores[member] + 1, left - paid
        raise fault(
            f"these points buy over {limits.PURCHASES} steps", deal.points.at, "Set a `max`, or raise the `cost`."
        )

    def _limit(self, formula: Expr | None) -> int | None:
        value = self.evaluate(formula) if formula else None
        return whole_at(value, formula.at) if formula and value is not None else None
