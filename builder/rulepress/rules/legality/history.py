"""What a character may have been at each earlier stage, from what it is now.

A sheet does not say when each point was added. So a value has a range at each stage, and a rule counts as kept if it
holds anywhere in that range. What cannot be known is None, and is never held against the character.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from math import inf, prod
from typing import Any, NamedTuple, TypeVar

from rulepress.diagnostics import RulepressError
from rulepress.formula.choices import Choice
from rulepress.formula.evaluate import Evaluator, NeedsDiceError
from rulepress.formula.odds import exact_odds
from rulepress.formula.operations import LADDER, items
from rulepress.formula.tree import Expr
from rulepress.formula.values import Value, is_number
from rulepress.rules.dependencies import Dependencies
from rulepress.rules.model import Rules
from rulepress.rules.steps import ATTRIBUTES, Advancement, Gain, Raise, Reward
from rulepress.source import limits

MOST_STATES = 300
_Found = TypeVar("_Found")


class ValueRange(NamedTuple):
    low: float
    high: float

    def plus(self, other: "ValueRange") -> "ValueRange":
        return ValueRange(self.low + other.low, self.high + other.high)

    def or_nothing(self) -> "ValueRange":
        return ValueRange(min(0, self.low), max(0, self.high))


NOTHING, ANYTHING = ValueRange(0, 0), ValueRange(-inf, inf)


def total(spans: Iterable[ValueRange]) -> ValueRange:
    found = NOTHING
    for span in spans:
        found = found.plus(span)
    return found


@dataclass(frozen=True)
class Stage:
    """The making of a character, or one advance."""

    place: int
    advancement: Advancement | None = None
    level: int = 0

    @property
    def rewards(self) -> list[Reward]:
        return self.advancement.due(self.level) if self.advancement else []

    @property
    def is_in_play(self) -> bool:
        return bool(self.advancement and not self.advancement.condition)

    def is_beside(self, other: "Stage") -> bool:
        """Of two counters that rise in play, either may have come first."""
        return self.is_in_play and other.is_in_play and self.advancement is not other.advancement

    def is_after(self, other: "Stage") -> bool:
        return self.place > other.place and not self.is_beside(other)

    def may_be_after(self, other: "Stage") -> bool:
        """An advance is partly after any moment of itself."""
        return self.is_after(other) or self.is_beside(other) or (self == other and bool(self.advancement))


class History:
    def __init__(self, rules: Rules, values: Mapping[str, Value]) -> None:
        """`values` are those that are known of the character."""
        self.rules, self.library, self.steps = rules, rules.library, rules.steps
        self.dependencies = Dependencies(rules.library, rules.steps.deals)
        self.values, self.stages = dict(values), [Stage(0)]
        for advancement in sorted(self.steps.advancement.values(), key=lambda one: not one.condition):
            reached = values.get(advancement.counter)
            reached = self.values[advancement.counter] = reached if isinstance(reached, int) else advancement.start
            for level in range(advancement.start + 1, min(reached, advancement.start + limits.ADVANCES) + 1):
                self.stages.append(Stage(len(self.stages), advancement, level))
        self.finished = [stage for stage in self.stages if not stage.is_in_play][-1]
        """When the new character is complete, after any life path."""
        self.is_veteran = self.stages[-1].is_in_play
        self._totals = {variable.unraised: id for id, variable in self.library.values.items() if variable.unraised}
        self._found: dict[Hashable, Any] = {}

    def _once(self, key: Hashable, unknown: _Found, find: Callable[[], _Found]) -> _Found:
        """A question that leads back to itself has no answer."""
        if key not in self._found:
            self._found[key] = unknown
            self._found[key] = find()
        found: _Found = self._found[key]
        return found

    def made_at(self, id: str) -> Stage:
        return self.stages[0] if id in self.steps.before_paths else self.finished

    def since(self, first: Stage) -> list[Stage]:
        return self.stages[first.place :]

    def gains(self, stage: Stage, kind: str, target: str) -> list[tuple[Gain, bool]]:
        """Each with whether it surely came, and is not one of several."""
        offered = ((gain, len(reward.gains) == 1) for reward in stage.rewards for gain in reward.gains)
        return [(gain, is_sure) for gain, is_sure in offered if (gain.kind, gain.target) == (kind, target)]

    def entries(self, id: str) -> list[Value]:
        return [name for name in items([self.values.get(id)]) if name not in (None, "")]

    # Formulas

    def states(
        self, formulas: Iterable[Expr | None], stage: Stage | None, fixed: Mapping[str, Value] | None = None
    ) -> list[Evaluator] | None:
        """Every way in which what the formulas read may have stood. With no stage, as it stands now."""
        fixed = fixed or {}
        candidates: dict[str, Sequence[Value]] = {}
        for id in self._stored_behind(self.dependencies.named_in(formulas), fixed):
            if (found := self._candidates(id, stage)) is None:
                return None
            candidates[id] = found
        if prod(map(len, candidates.values())) > MOST_STATES:
            return None
        states = (dict(zip(candidates, state, strict=True)) for state in product(*candidates.values()))
        return [Evaluator(self.library, {**state, **fixed}) for state in states]

    def _stored_behind(self, names: Iterable[str], fixed: Mapping[str, Value]) -> list[str]:
        stored, seen, pending = [], set(fixed), list(names)
        while pending:
            if (id := pending.pop()) not in seen:
                seen.add(id)
                if self._is_worked_out(id):
                    pending += self.dependencies.read_by(id)
                else:
                    stored.append(id)
        return stored

    def _is_worked_out(self, id: str) -> bool:
        info = self.rules.values.get(id)
        return id in self.steps.following and (not info or info.calculated)

    def results(
        self, formula: Expr, stage: Stage | None, fixed: Mapping[str, Value] | None = None
    ) -> list[Value] | None:
        """All that it may have given, with any roll of its dice."""
        if (states := self.states([formula], stage, fixed)) is None:
            return None
        with suppress(RulepressError):
            return [result for state in states for result in self._outcomes(formula, state)]
        return None

    def _outcomes(self, formula: Expr, state: Evaluator) -> Iterable[Value]:
        try:
            return [state.evaluate(formula)]
        except NeedsDiceError:
            return exact_odds(formula, self.library, state.known, meeting_conditions=False)

    def span(self, formula: Expr, stage: Stage | None, fixed: Mapping[str, Value] | None = None) -> ValueRange:
        """A blank counts as nothing."""
        results = self.results(formula, stage, fixed)
        if not results or not all(result is None or is_number(result) for result in results):
            return ANYTHING
        numbers = [float(result or 0) for result in results]  # type: ignore[arg-type]
        return ValueRange(min(numbers), max(numbers))

    # Values

    def _candidates(self, id: str, stage: Stage | None) -> Sequence[Value] | None:
        return self._once(("candidates", id, stage and stage.place), None, lambda: self._find_candidates(id, stage))

    def _find_candidates(self, id: str, stage: Stage | None) -> Sequence[Value] | None:
        if id in self._totals:
            return self._whole_numbers(id, self.base_span(self._totals[id]))
        if id not in self.values:
            return None
        now = self.values[id]
        if stage is None or len(self.stages) == 1:
            return [now]
        if id in self.steps.advancement:
            return self._levels(self.steps.advancement[id], stage)
        if id in self.steps.later_choices:
            return self._earlier_lists(self.steps.later_choices[id], stage)
        if id in self.steps.following and set(self.dependencies.in_order([id])) & (self._changed() - {id}):
            return None
        if id not in self._changed():
            return [now]
        changes = [span for later in self.stages[1:] for span in self._changes_after(id, later, stage)]
        changes += self._raises_after(id, stage)
        return self._whole_numbers(id, self._before(id, changes))

    def _changed(self) -> set[str]:
        """The values that some advance changes directly."""

        def find() -> set[str]:
            gains = (gain for one in self.steps.advancement.values() for gain in one.gains)
            raised = (one.target for one in self.steps.raises if one.follows or one.source in self.steps.later_choices)
            bought = (
                item for id in self.steps.growing if id in self.rules.budgets for item in self.rules.budgets[id].items
            )
            own = (*self.steps.advancement, *self.steps.later_choices)
            return {*own, *raised, *bought, *(id for gain in gains for id in self.rules.raised_by(gain))}

        return self._once("changed", set(), find)

    def _levels(self, advancement: Advancement, stage: Stage) -> range:
        own = [other for other in self.stages if other.advancement is advancement]
        passed = sum(not other.is_after(stage) and not other.is_beside(stage) for other in own)
        perhaps = sum(other.is_beside(stage) for other in own)
        return range(advancement.start + passed, advancement.start + passed + perhaps + 1)

    def _earlier_lists(self, choice: Choice, stage: Stage) -> list[Value]:
        """An advance adds to the end of a list, but a player may have changed its order."""
        entries = self.entries(choice.id)
        most = min(len(entries), self.most_entries(choice, stage))
        lists = [entries[:length] for length in range(int(most) + 1)]
        return [choice.value_of(names) for names in (*lists, *([entries] if 0 < most < len(entries) else []))]

    def most_entries(self, choice: Choice, stage: Stage) -> float:
        """How many the character may have had by the end of a stage."""

        def find() -> float:
            stages = [other for other in self.since(self.made_at(choice.id)) if not other.is_after(stage)]
            counted = stages if choice.id in self.steps.growing else stages[:1]
            most = len(choice.given) + max((self.span(choice.count, other).high for other in counted), default=0)
            for other in stages:
                most += sum(self.span(gain.amount, other).high for gain, _ in self.gains(other, "pick", choice.id))
                if self.gains(other, "add", choice.id) or self.gains(other, "points", choice.id):
                    return inf
            return max(0, most)

        return self._once(("entries", choice.id, stage.place), inf, find)

    def _whole_numbers(self, id: str, span: ValueRange) -> list[Value] | None:
        if span.high - span.low > MOST_STATES or span.low % 1:
            return None
        variable = self.library.values[id]
        return [variable.coerce(value) for value in range(int(span.low), int(span.high) + 1, self.step_of(id))]

    def step_of(self, id: str) -> int:
        return LADDER[1] - LADDER[0] if self.library.values[id].kind == "die" else 1

    def added(self, id: str, stage: Stage) -> list[ValueRange]:
        """What the gains of one advance have added to a number."""
        gains = [(gain, is_sure) for gain, is_sure in self.gains(stage, "add", id) if not gain.is_in_formula]
        spans = ((self.span(gain.amount, stage), is_sure) for gain, is_sure in gains)
        return [span if is_sure else span.or_nothing() for span, is_sure in spans]

    def _changes_after(self, id: str, later: Stage, stage: Stage) -> list[ValueRange]:
        if not later.may_be_after(stage):
            return []
        spans = self.added(id, later)
        if self.rules.values[id].role == "item":
            spans.append(ValueRange(0, inf))
        if id in self.rules.attributes:
            spans += [self.span(gain.amount, later).or_nothing() for gain, _ in self.gains(later, "points", ATTRIBUTES)]
        return spans if later.is_after(stage) else [span.or_nothing() for span in spans]

    def shares(self, one: Raise) -> list[ValueRange]:
        """Of a raise, what each entry of its choice has brought."""
        choice = self.library.values[one.source].choice if one.source else None
        if not choice:
            return [self.span(one.amount, None)]
        if choice.id not in self.values:
            return [ANYTHING]
        return [self.span(one.amount, None, {choice.id: choice.value_of([name])}) for name in self.entries(choice.id)]

    def _raises_after(self, id: str, stage: Stage) -> list[ValueRange]:
        spans: list[ValueRange] = []
        for one in (one for one in self.steps.raises if one.target == id):
            if choice := self.steps.later_choices.get(one.source):
                shares = self.shares(one)
                is_all_later = self.most_entries(choice, stage) == 0
                spans += shares if is_all_later else [share.or_nothing() for share in shares]
            elif one.follows:
                then = self.span(one.amount, stage)
                spans.append(self.span(one.amount, None).plus(ValueRange(-then.high, -then.low)))
        return spans

    def base_span(self, id: str) -> ValueRange:
        """What a value was before any raise or advance."""
        points = [gain for stage in self.stages for gain, _ in self.gains(stage, "points", ATTRIBUTES)]
        bought = [self.span(gain.amount, None).or_nothing() for gain in points if id in self.rules.attributes]
        return self.span_without_gifts(id, bought)

    def span_without_gifts(self, id: str, others: Iterable[ValueRange] = ()) -> ValueRange:
        """What a value would be without its raises, and without what advances have added."""
        raises = [share for one in self.steps.raises if one.target == id for share in self.shares(one)]
        return self._before(id, [*raises, *(span for stage in self.stages for span in self.added(id, stage)), *others])

    def _before(self, id: str, changes: list[ValueRange]) -> ValueRange:
        """What a number was before these changes. One that a limit cut short has left no trace."""
        now, step = self.values.get(id), self.step_of(id)
        if not isinstance(now, int):
            return ANYTHING
        change = total(changes)
        down, up = total(span.or_nothing() for span in changes)
        low, high = now - change.high * step, now - change.low * step
        lowest, highest = self._limits(id)
        if up and now - down * step >= highest:
            high = max(high, highest)
        if down and now - up * step <= lowest:
            low = min(low, lowest)
        return ValueRange(min(now, max(low, lowest)) if low < lowest else low, high)

    def _limits(self, id: str) -> ValueRange:
        low, high = self.rules.later_limits(id, None)
        ends = ValueRange(LADDER[0], LADDER[-1]) if self.library.values[id].kind == "die" else ANYTHING
        if self.rules.values[id].role == "item":
            ends, low = ValueRange(0, inf), None
        lowest = max(ends.low, self.span(low, None).low) if low else ends.low
        return ValueRange(lowest, min(ends.high, self.span(high, None).high) if high else ends.high)


class Alternatives:
    """The rewards that offered one of several gains. Each can account for one thing that a character has."""

    def __init__(self, history: History) -> None:
        self.history = history
        offered = [(stage, reward) for stage in history.stages for reward in stage.rewards if len(reward.gains) > 1]
        self.unused = sorted(offered, key=lambda pair: len(pair[1].gains))

    def cover(self, kind: str, target: str, excess: float) -> float:
        """Uses rewards up until they make good `excess`. Gives what they do not."""
        for stage, reward in list(self.unused):
            gain = next((gain for gain in reward.gains if (gain.kind, gain.target) == (kind, target)), None)
            if gain and excess > 0:
                excess -= self.history.span(gain.amount, stage).high
                self.unused.remove((stage, reward))
        return max(0, excess)
