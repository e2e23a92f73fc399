"""Finds for each entry that a character has a pick that it can have been taken with."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from math import inf

from rulepress.diagnostics import RulepressError
from rulepress.formula.choices import Choice, Option, Picking
from rulepress.formula.evaluate import Evaluator
from rulepress.formula.operations import items
from rulepress.formula.tree import Expr, Literal
from rulepress.formula.values import Value, show, tidy, typeset
from rulepress.rules.characters.buying import amount_of
from rulepress.rules.characters.roller import without_each
from rulepress.rules.legality.history import Alternatives, History, Stage
from rulepress.rules.legality.reasons import why_closed


@dataclass(frozen=True, eq=False)
class Pick:
    """The right to one entry."""

    stages: tuple[Stage, ...]
    """When it may have been used."""
    is_sure: bool = True
    """The character surely had it. It is not rolled for, or one of several rewards."""
    is_alternative: bool = False


class PickCheck:
    def __init__(self, history: History, choice: Choice, holder: str) -> None:
        """`holder` is the value that has the entries: the choice itself, or the cells of a column."""
        self.history, self.first = history, choice
        self.choice = history.steps.later_choices.get(choice.id, choice)
        self.made = history.made_at(choice.id)
        self.entries = without_each(tuple(history.entries(holder)), (*choice.given, *self._gifts()))
        self.is_counted = holder == choice.id and self._has_a_count()
        self.picks = list(self._picks()) if self.is_counted else self._any_number_of_picks()
        self._open_at = self._stages_open()
        self._taken: dict[Pick, int] = {}
        """By pick, the place of the entry that it is used for."""
        self._match([pick for pick in self.picks if not pick.is_alternative])
        self._match(self.picks)

    def _gifts(self) -> Iterator[Value]:
        for stage in self.history.stages:
            for gain, _ in self.history.gains(stage, "add", self.choice.id):
                yield from dict.fromkeys(items(self.history.results(gain.amount, stage) or []))

    def _has_a_count(self) -> bool:
        """`pick: 0` leaves a list to be filled in play, and a veteran has been shopping since."""
        history, choice = self.history, self.choice
        if any(history.gains(stage, "points", choice.id) for stage in history.stages):
            return False
        if choice.points and history.is_veteran:
            return False
        return choice.count != Literal(0) or choice.id in history.steps.later_choices

    def _any_number_of_picks(self) -> list[Pick]:
        return [Pick(tuple(self.history.since(self.made)), is_sure=False) for _ in self.entries]

    def _picks(self) -> Iterator[Pick]:
        history, choice, enough = self.history, self.choice, len(self.entries) + len(self.choice.options)
        stages = history.since(self.made) if choice.id in history.steps.growing else [self.made]
        counts = [history.span(self._rules_at(stage).count, stage) for stage in stages]
        for number in range(1, int(min(enough, max(count.high for count in counts))) + 1):
            first = next(place for place, count in enumerate(counts) if count.high >= number)
            last = next((place for place, count in enumerate(counts) if count.low >= number), None)
            yield Pick(
                tuple(stages[first : None if last is None else last + 1]), last is not None and not choice.points
            )
        for stage in history.stages:
            for gain, is_sure in history.gains(stage, "pick", choice.id):
                count = history.span(gain.amount, stage)
                for number in range(1, int(min(enough, count.high)) + 1):
                    yield Pick((stage,), is_sure and number <= count.low, is_alternative=not is_sure)

    def _rules_at(self, stage: Stage) -> Choice:
        return self.first if stage == self.made and not stage.advancement else self.choice

    def _rules_for(self, stage: Stage) -> list[Choice]:
        """A choice that is made after a life path shares that path's last stage."""
        return [self.first, self.choice] if stage == self.made and stage.advancement else [self._rules_at(stage)]

    def _stages_open(self) -> dict[Value, set[Stage]]:
        """An entry that needs another opens when that one has."""
        open_at: dict[Value, set[Stage]] = {name: set() for name in self.entries}
        for stage in sorted({stage for pick in self.picks for stage in pick.stages}, key=lambda stage: stage.place):
            while True:
                reached = [name for name in self.entries if open_at[name]]
                opened = [name for name, stages in open_at.items() if stage not in stages]
                opened = [name for name in opened if not self._why_closed(name, stage, reached)]
                for name in opened:
                    open_at[name].add(stage)
                if not (opened and self.choice.looks_back):
                    break
        return open_at

    def _why_closed(self, name: Value, stage: Stage, reached: list[Value]) -> str:
        """Empty if it was open in any way that things may have stood."""
        if show(name).lower() in self.choice.shut_out:
            return "is not open to this character"
        gifts = [*self.choice.given, *self._gifts()]
        others = [other for other in reached if other != name]
        before = [other for other in self.entries[: self.entries.index(name)] if other in others]
        lists = [before, others] if self.choice.looks_back else [[]]
        reason = ""
        for choice in self._rules_for(stage):
            for had in lists:
                if not (reason := self._why_closed_with(choice, name, stage, without_each((*gifts, *had), name))):
                    return ""
        return reason

    def _why_closed_with(self, choice: Choice, name: Value, stage: Stage, had: list[Value]) -> str:
        option = Picking(choice, _unasked, ()).option_named(name)
        if not option and not choice.among:
            return self._of_another_list(name)
        option = option or Option(Literal(name))
        formulas = [option.where, option.needs, choice.among, choice.without]
        reason = ""
        for state in self.history.states(formulas, stage, {choice.id: choice.value_of(had)}) or ():
            picking = Picking(choice, state.evaluate, had)
            try:
                if not (closed := picking.broken_rule(option)):
                    return ""
            except RulepressError:
                return ""
            reason = why_closed(picking, option, closed, self.history.library)
        return reason

    def _of_another_list(self, name: Value) -> str:
        """Any other name is a write-in. What is bought or found may be anything."""
        values = self.history.library.values.values()
        others = (one for one in values if one.choice and show(name).lower() in one.choice.by_word)
        other = next(others, None) if self.is_counted and not self.choice.points else None
        return f"is not in this list, but in {other.label}" if other else ""

    def write_ins(self) -> list[str]:
        """Those that take the place of a pick."""
        if not (self.is_counted and self.choice.several) or self.choice.points or self.choice.among:
            return []
        return [
            show(name) for name in self.entries if show(name).lower() not in self.choice.by_word and self._open_at[name]
        ]

    def _match(self, picks: list[Pick]) -> None:
        def place_entry(place: int, tried: set[Pick]) -> bool:
            fitting = [pick for pick in picks if self._open_at[self.entries[place]].intersection(pick.stages)]
            for pick in sorted(fitting, key=self._taken.__contains__):
                if pick not in tried:
                    tried.add(pick)
                    if pick not in self._taken or place_entry(self._taken[pick], tried):
                        self._taken[pick] = place
                        return True
            return False

        for place in range(len(self.entries)):
            if place not in self._taken.values():
                place_entry(place, set())

    def breaches(self, alternatives: Alternatives) -> Iterator[str]:
        """Each follows the choice's name."""
        last = max((stage for pick in self.picks for stage in pick.stages), key=lambda one: one.place, default=None)
        closed = [name for name, stages in self._open_at.items() if last and not stages]
        reached = [name for name in self.entries if name not in closed]
        for name in closed:
            assert last
            when = "" if last == self.history.stages[-1] else f" {self._when(last)}"
            yield f"{show(name)} {self._why_closed(name, last, reached)}{when}"
        yield from self._repeats()
        extra = sum(pick.is_alternative for pick in self._taken)
        allowed = sum(not pick.is_alternative for pick in self.picks) + extra
        allowed -= int(alternatives.cover("pick", self.choice.id, extra))
        unplaced = [name for place, name in enumerate(self.entries) if place not in self._taken.values()]
        if len(self.entries) > allowed and (len(self.entries) > len(self.picks) or not unplaced):
            besides = " besides what is given" if self.choice.given else ""
            yield f"too many picks: {len(self.entries)} chosen{besides}, and {allowed} allowed"
        elif late := [name for name in unplaced if name not in closed]:
            opened = min(self._open_at[late[-1]], key=lambda stage: stage.place)
            yield f"{show(late[-1])} is first open {self._when(opened)}, and the picks from then on are used up"
        yield from self._overspending()

    def _when(self, stage: Stage) -> str:
        if not stage.advancement:
            return "when the character is made"
        return f"at {self.history.rules.values[stage.advancement.counter].label} {stage.level}"

    def _repeats(self) -> Iterator[str]:
        for name, count in Counter(self.entries).items() if self.is_counted else ():
            option = self.choice.by_word.get(show(name).lower())
            if option and count > (most := max(1, self.history.span(option.times, None).high)):
                yield f"{show(name)} is taken {count} times, and {int(most)} is the most"

    def _overspending(self) -> Iterator[str]:
        choice = self.first
        if not (choice.points and self.is_counted):
            return
        options = filter(None, (choice.by_word.get(show(name).lower()) for name in self.entries))
        costs = [option.cost for option in options]
        overspent = []
        with suppress(RulepressError):
            for state in self.history.states([choice.points, *costs], self.made) or ():
                points = amount_of(state.evaluate(choice.points), choice.at)
                overspent.append((sum(amount_of(state.evaluate(cost), choice.at) for cost in costs) - points, points))
        excess, points = min(overspent, default=(-inf, 0))
        if excess > 0:
            yield f"overspent: this costs {typeset(tidy(points + excess))}, and there is {typeset(points)} to spend"  # type: ignore[arg-type]

    def unused(self) -> list[Stage]:
        """For each pick that is still to be made and can be, the stage whose rules it follows."""
        if len(self._taken) < len(self.entries):
            return []
        owed = [pick.stages[-1] for pick in self.picks if pick.is_sure and pick not in self._taken]
        had = self.history.entries(self.choice.id)
        names = [option.name.value for option in self.choice.options if isinstance(option.name, Literal)]
        left, stages = without_each(tuple(names), tuple(had)), []
        for stage in sorted(owed, key=lambda stage: stage.place):
            if name := next((name for name in left if self._is_surely_open(name, stage, had)), None):
                left.remove(name)
                stages.append(stage)
        return stages

    def _is_surely_open(self, name: Value, stage: Stage, had: list[Value]) -> bool:
        choice = self._rules_at(stage)
        option = choice.by_word[show(name).lower()]
        formulas = [option.where, option.needs, option.weight, choice.among, choice.without]
        states = self.history.states(formulas, stage, {choice.id: choice.value_of(had)})

        def is_open(state: Evaluator) -> bool:
            return not Picking(choice, state.evaluate, had).broken_rule(option) and bool(state.evaluate(option.weight))

        with suppress(RulepressError):
            return bool(states) and all(map(is_open, states or ()))
        return False


def _unasked(formula: Expr, parameters: Mapping[str, Value]) -> Value:
    raise AssertionError("an option is found by its name alone")
