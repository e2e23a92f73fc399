"""Rolls one character's values, each from a seed of its own."""

from collections.abc import Mapping
from random import Random

from rulepress.diagnostics import Position, RulepressError, fault
from rulepress.formula.dice import shuffled
from rulepress.formula.evaluate import Evaluator
from rulepress.formula.operations import whole_at
from rulepress.formula.tree import Call, Expr, Literal, Lookup, Name
from rulepress.formula.values import Value
from rulepress.rules.characters.dealer import Dealer
from rulepress.rules.model import Rules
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
        self._raised = {variable.unraised: id for id, variable in rules.library.values.items() if variable.unraised}
        self._deals = {self.unraised(member): id for id, deal in rules.deals.items() for member in deal.members}

    def unraised(self, id: str) -> str:
        variable = self.library.values.get(id)
        return variable.unraised if variable and variable.unraised else id

    def _generator(self, id: str) -> Random:
        return Random(f"{self._seed}/{self.number}/{self._raised.get(id, id)}/{self._attempt}")

    def values(self) -> dict[str, Value]:
        start = self.spent
        for id, entry in self.rules.values.items():
            self.value(id)
            if self.spent - start > limits.ODDS_STEPS:
                raise fault(f"a character takes over {limits.ODDS_STEPS} steps", entry.at, "Simplify the formulas.")
        return {id: self.known[id] for id in self.rules.values}

    def value(self, id: str) -> Value:
        if id not in self.known and self._raised.get(id) in self.given:
            self._take_back_raise(id)
        if id not in self.known and id in self._deals:
            deal = self._deals[id]
            Dealer(self, self.rules.deals[deal], self._generator(deal)).deal()
        return super().value(id)

    def _take_back_raise(self, id: str) -> None:
        """A score that is given is the raised one. While its raise is worked out, it stands for the unraised too."""
        score = self.library.values[self._raised[id]]
        given = self.known[id] = self.given[score.id]
        if isinstance(given, int) and score.raised_by:
            at = score.raised_by.at
            raised_by = Literal(whole_at(self.rolled_for(score.id, score.raised_by), at), at=at)
            self.known[id] = self.evaluate(score.moved(Literal(given), raised_by, back=True))

    def rolled_for(self, id: str, formula: Expr) -> Value:
        """With the dice of that value."""
        outer, self._owner = self._owner, id
        try:
            return self.evaluate(formula)
        finally:
            self._owner = outer

    def rule_of(self, id: str) -> Expr | None:
        """A choice from a plain list takes its turn from a deck that the whole party shares."""
        rule, entry = super().rule_of(id), self.rules.values.get(id)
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
                conditions.append((f"the budget `{budget.label}`", self.rules.values[f"{id}_left"].at, within))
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
