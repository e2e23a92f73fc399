"""Rolls one character's values, each from a seed of its own, and keeps them as the character advances."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from random import Random
from typing import NamedTuple

from rulepress.diagnostics import Position, RulepressError, fault
from rulepress.formula.dice import shuffled
from rulepress.formula.evaluate import Evaluator
from rulepress.formula.operations import items, number, whole_at
from rulepress.formula.tree import Call, Expr, Literal, Lookup, Name
from rulepress.formula.values import Value, is_number, show
from rulepress.rules.characters.buying import amount_of, limit_of, stepped
from rulepress.rules.characters.dealer import Dealer
from rulepress.rules.characters.growth import Growth
from rulepress.rules.model import Rules
from rulepress.rules.steps import Advancement
from rulepress.rules.types.list import with_items
from rulepress.source import limits

TRIES_WITH_DEALT_CARDS = 100
"""A character who fails a condition keeps the choices dealt to it this long, so that a party has no repeats."""


class Requirement(NamedTuple):
    name: str
    at: Position | None
    formula: Expr


class Adjusted(NamedTuple):
    """A value that differs from its formula, because something was added to it or a player wrote over it."""

    base: Value
    """What the formula gave then."""
    total: Value


def dealt_card(deck: str, number: int, size: int) -> int:
    """From 0, the card for a party's member. The deck is shuffled anew when it runs out."""
    lap, place = divmod(number - 1, size)
    return shuffled(Random(f"{deck}/{lap}"), size)[place]


def without_each(names: Value, taken: Value) -> list[Value]:
    """The items of a list, less one for each of `taken`."""
    counts = Counter(show(name).lower() for name in items([taken]))
    left: list[Value] = []
    for name in items([names]):
        counts[show(name).lower()] -= 1
        if counts[show(name).lower()] < 0 and name not in (None, ""):
            left.append(name)
    return left


class Roller(Evaluator):
    def __init__(
        self, rules: Rules, seed: int | str, number: int, given: Mapping[str, Value], mixed: bool = False
    ) -> None:
        """A party that is `mixed` of several playbooks shares its decks, so that no two members have one name.

        What is `given` is what the finished character has. A counter that is given is reached by advancing.
        """
        self.rules, self.number = rules, number
        counters = ((id, given.get(id), one.start) for id, one in rules.steps.advancement.items())
        self.goals = {id: goal for id, goal, start in counters if isinstance(goal, int) and goal >= start}
        self.given = {id: value for id, value in given.items() if id not in self.goals}
        super().__init__(rules.library, self.given, self._generator)
        shared = f"{seed}/{rules.genre or ''}" + (f"/kind {rules.kind}" if rules.kind else "")
        self._seed = f"{shared}/playbook {rules.playbook}" if rules.playbook else shared
        self._decks = shared if mixed else self._seed
        self._attempt = 0
        self._adjusted: dict[str, Adjusted] = {}
        self._totals = {variable.unraised: id for id, variable in rules.library.values.items() if variable.unraised}
        self._deals = {self.base_of(member): id for id, deal in rules.steps.deals.items() for member in deal.members}

    def base_of(self, id: str) -> str:
        variable = self.library.values.get(id)
        return variable.unraised if variable and variable.unraised else id

    def _generator(self, id: str) -> Random:
        return Random(f"{self._seed}/{self.number}/{self._totals.get(id, id)}/{self._attempt}")

    def random_for(self, id: str) -> Random:
        if id not in self._generators:
            self._generators[id] = self._generator(id)
        return self._generators[id]

    def rolled_for(self, id: str, formula: Expr, parameters: Mapping[str, Value] | None = None) -> Value:
        """With the dice of that value."""
        outer, self._owner = self._owner, id
        try:
            return self.evaluate(formula, parameters)
        finally:
            self._owner = outer

    def values(self) -> dict[str, Value]:
        start = self.spent
        for id, info in self.rules.values.items():
            self.value(id)
            if self.spent - start > limits.ODDS_STEPS:
                raise fault(f"a character takes over {limits.ODDS_STEPS} steps", info.at, "Simplify the formulas.")
        return {id: self.known[id] for id in self.rules.values}

    def value(self, id: str) -> Value:
        if id in self.known:
            return self.known[id]
        if id in self._adjusted:
            self.known[id] = self._adjusted_value(id)
        elif self._totals.get(id) in self.given:
            self._find_base(id, self.given[self._totals[id]])
        elif id in self._deals:
            deal = self._deals[id]
            Dealer(self, self.rules.steps.deals[deal], self._generator(deal)).run()
        return super().value(id)

    def _find_base(self, id: str, total: Value) -> None:
        """A person gives only the total. While its raise is worked out, that stands for the base too."""
        raised = self.library.values[self._totals[id]]
        self.known[id] = total
        assert raised.raised_by
        added, at = self.rolled_for(raised.id, raised.raised_by), raised.raised_by.at
        if isinstance(total, tuple):
            self.known[id] = tuple(without_each(total, added))
        elif isinstance(total, int) and raised.kind == "die":
            self.known[id] = raised.coerce(stepped(raised, total, -whole_at(added, at)))
        elif is_number(total):
            self.known[id] = raised.coerce(number(total) - amount_of(added, at))

    def rule_of(self, id: str) -> Expr | None:
        """A choice from a plain list takes its turn from a deck that the whole party shares."""
        rule, info = super().rule_of(id), self.rules.values.get(id)
        if not (info and info.table and isinstance(rule, Lookup)) or self._attempt > TRIES_WITH_DEALT_CARDS:
            return rule
        table = self.library.tables[rule.table]
        if not table.listed:
            return rule
        card = dealt_card(f"{self._decks}/deck/{id}", self.number, len(table.rows))
        return Lookup(table.id, (Literal(card + 1),), at=rule.at)

    # Making a new character

    def meet_conditions(self) -> RulepressError | None:
        """Lives the life paths, and rolls what the conditions read, until those hold. Else says which never does."""
        requirements = self._requirements()
        for attempt in range(limits.ATTEMPTS):
            self._start_again(attempt)
            self._live_paths()
            failed = next((one for one in requirements if self.evaluate(one.formula) in (False, "", ())), None)
            if not failed or self.spent > limits.ODDS_STEPS:
                break
        if not failed:
            self._attempt = 0
            self._generators.clear()
            return None
        self._start_again(0)
        self._live_paths()
        hint = "Loosen it, or change the values that are given." if self.given else "Loosen it, or raise the dice."
        return fault(f"no character met {failed.name} in {attempt + 1} tries", failed.at, hint)

    def _requirements(self) -> list[Requirement]:
        requirements = [Requirement(f"`{text}`", text.at, formula) for text, formula in self.rules.conditions.items()]
        for id, budget in self.rules.budgets.items():
            if self.given.keys() & budget.items and not self.is_veteran:
                within = Call(">=", (Name(f"{id}_left"), Literal(0)))
                at = self.rules.values[f"{id}_left"].at
                requirements.append(Requirement(f"the budget `{budget.label}`", at, within))
        return requirements

    @property
    def is_veteran(self) -> bool:
        return any(goal > self.rules.steps.advancement[id].start for id, goal in self.goals.items())

    def _start_again(self, attempt: int) -> None:
        self._attempt, self.known = attempt, dict(self.given)
        self._adjusted.clear()
        self._generators.clear()

    def _live_paths(self) -> None:
        steps = self.rules.steps
        waiting = [steps.later_choices[id] for id in steps.after_paths if id not in self.given]
        self.known |= {choice.id: choice.value_of(choice.given) for choice in waiting}
        for id in steps.before_paths:
            self.value(id)
        for path in self.rules.steps.life_paths:
            if path.counter in self.goals:
                self.advance_to(path, self.goals[path.counter])
            elif path.counter not in self.given:
                self._live(path)
        for choice in waiting:
            Growth(self).make(choice)

    def _live(self, path: Advancement) -> None:
        assert path.condition
        growth = Growth(self)
        for level in range(path.start + 1, path.start + limits.ADVANCES + 2):
            self.roll_constants_anew()
            if not (self.may_rise(path) and self.rolled_for(f"{path.counter} {level}", path.condition)):
                return
            growth.rise(path)
        hint = f"Give `while` a way to fail, as in `{path.counter} < 7 and 2d6 >= 5`, or give the field a `max`."
        raise fault(f"this life path has not ended after {limits.ADVANCES} rounds", path.condition.at, hint)

    # Advancing

    def grow_up(self) -> None:
        """Takes the finished beginner through every advance up to the counters that are given."""
        for id, advancement in self.rules.steps.advancement.items():
            if self.goals.get(id, advancement.start) > advancement.start and not advancement.condition:
                self._make_all_that_is_kept()
                self.advance_to(advancement, self.goals[id])

    def _make_all_that_is_kept(self) -> None:
        for id, variable in self.library.values.items():
            if id not in self.rules.steps.following and not variable.constant:
                self.value(id)

    def may_rise(self, advancement: Advancement) -> bool:
        highest = limit_of(self.library.values[advancement.counter].high, self)
        return highest is None or amount_of(self.value(advancement.counter), advancement.at) < highest

    def advance_to(self, advancement: Advancement, goal: int, growth: Growth | None = None) -> None:
        """Beyond the counter's `max` nothing more is gained."""
        growth = growth or Growth(self)
        for rises in range(goal - whole_at(self.value(advancement.counter), advancement.at)):
            if not self.may_rise(advancement):
                self.change(advancement.counter, goal)
                return
            if rises == limits.ADVANCES:
                hint = f"The limit is {limits.ADVANCES} advances at a time."
                raise fault(f"`{advancement.counter}` cannot rise to {goal}", advancement.at, hint)
            growth.rise(advancement)

    def resume(self, values: Mapping[str, Value]) -> None:
        """Takes up a finished character, so that it can advance."""
        self.known = dict(values)
        for base, id in self._totals.items():
            if id in self.rules.steps.following and id in values and base not in self.rules.steps.following:
                self._find_base(base, values[id])
        for id in filter(self.rules.steps.following.__contains__, values):
            if show(result := self.by_formula(id)) != show(values[id]) or isinstance(values[id], tuple):
                self._adjusted[id] = Adjusted(result, values[id])

    def change(self, id: str, value: Value) -> None:
        """All that follows from the value is worked out anew."""
        following = self.rules.steps.following
        if id in following:
            self._adjusted[id] = Adjusted(self.by_formula(id), value)
        else:
            self.known[id] = self.library.values[id].coerce(value)
        self.known = {id: kept for id, kept in self.known.items() if id not in following or id in self.given}

    def roll_constants_anew(self) -> None:
        """With `hit_die: 1d8`, each advance has a roll of its own."""
        for id in [id for id in self.known if self.library.values[id].constant]:
            del self.known[id]

    def by_formula(self, id: str) -> Value:
        """What a player has written in may leave a formula without an answer."""
        variable = self.library.values[id]
        with suppress(RulepressError):
            return variable.coerce(self.evaluate(variable.rule) if variable.rule else None)
        return None

    def _adjusted_value(self, id: str) -> Value:
        """The total moves as far as its base has moved. What a player keeps count of in a field stays."""
        variable, (base, total) = self.library.values[id], self._adjusted[id]
        now = self.by_formula(id)
        if isinstance(total, tuple):
            if lost := without_each(base, now):
                total = tuple(without_each(total, tuple(lost)))
            return with_items(total, without_each(now, base))
        is_tally = self.rules.values[id].group == "field" and not self.rules.values[id].calculated
        if not all(map(is_number, (base, total, now))) or now == base or (is_tally and not variable.raised_by):
            return variable.coerce(total)
        moved = number(total) + number(now) - number(base)
        low, high = limit_of(variable.low, self), limit_of(variable.high, self)
        moved = moved if high is None else min(moved, max(high, number(total)))
        return variable.coerce(moved if low is None else max(moved, min(low, number(total))))
