"""What each level brings, as the headings and cells of a class table."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import groupby
from typing import NamedTuple

from rulepress.diagnostics import RulepressError
from rulepress.formula.evaluate import Evaluator
from rulepress.formula.operations import items
from rulepress.formula.prose import in_words
from rulepress.formula.ranges import show_span
from rulepress.formula.tree import Expr, Name
from rulepress.formula.values import Value, show, typeset
from rulepress.rules.characters.roller import without_each
from rulepress.rules.dependencies import Dependencies
from rulepress.rules.model import Rules
from rulepress.rules.steps import Advancement, Gain, Reward

USUAL_LEVELS = 10
GAINS = "gains"


class AdvancementColumn(NamedTuple):
    heading: str
    cells: list[str]


def _target(reward: Reward) -> str:
    """Nothing, for one of several."""
    return reward.gains[0].target if len(reward.gains) == 1 else ""


class AdvancementTable:
    """What goes by the level alone has a column, and so has what most levels bring. The rest is listed beside them."""

    def __init__(self, rules: Rules, advancement: Advancement, labels: Mapping[str, str]) -> None:
        self.rules, self.advancement, self.labels = rules, advancement, labels
        self.library, self.dependencies = rules.library, Dependencies(rules.library, rules.steps.deals)
        self.levels = advancement.levels_to_show
        self.totals = dict(self._totals())
        self.is_open_ended = advancement.last is None and not self.totals
        """Its last row stands for all further levels."""
        if advancement.last is None and self.totals:
            self.levels = range(advancement.start, max(self.levels.stop, advancement.start + USUAL_LEVELS))

    def columns(self) -> dict[str, AdvancementColumn]:
        """By id, without the counter's."""
        results = {id: self._results(formula) for id, formula in self.totals.items()}
        totals = {id: cells for id, cells in results.items() if not _are_lists(cells)}
        columns = {id: AdvancementColumn(self._label(id), list(map(typeset, cells))) for id, cells in totals.items()}
        often = self._often_gained()
        for id in often:
            gains = [
                [one.gains[0] for one in self.advancement.due(level) if _target(one) == id] for level in self.levels
            ]
            cells = [
                ", ".join(self._amount(gain, level) for gain in own)
                for level, own in zip(self.levels, gains, strict=True)
            ]
            cells[0] = self._at_start(next(gain for own in gains for gain in own))
            columns[id] = AdvancementColumn(self._label(id), cells)
        others = [", ".join(self._others(level, often)) for level in self.levels]
        columns.setdefault(GAINS, AdvancementColumn(self.labels[GAINS], others))
        return {id: column for id, column in columns.items() if any(column.cells)}

    def headings_and_rows(self, columns: Sequence[AdvancementColumn]) -> tuple[list[str], list[list[str]]]:
        """Levels in a row that bring the same are joined."""
        cells = [[column.cells[place] for column in columns] for place in range(len(self.levels))]
        rows = []
        for same, run in groupby(zip(self.levels, cells, strict=True), key=lambda pair: pair[1]):
            levels = [level for level, _ in run]
            is_last = self.is_open_ended and levels[-1] == self.levels[-1]
            if any(same):
                rows.append([f"{typeset(levels[0])}+" if is_last else show_span(levels[0], levels[-1]), *same])
        return [self._label(self.advancement.counter), *(column.heading for column in columns)], rows

    def _often_gained(self) -> list[str]:
        """The values that gain at half the levels or more."""
        counts = Counter(id for level in self.levels for id in dict.fromkeys(map(_target, self.advancement.due(level))))
        rises = len(self.levels) - 1
        return [
            id
            for id, count in counts.items()
            if id and id not in self.totals and count * 2 >= rises and (count > 1 or rises == 1)
        ]

    def _label(self, id: str) -> str:
        if id in self.rules.budgets:
            return self.rules.budgets[id].label
        return self.library.values[id].label if id in self.rules.values else self.labels["scores"]

    def _goes_by_level(self, formula: Expr) -> bool:
        behind = self.dependencies.in_order(self.dependencies.named_in([formula]))
        steps = self.rules.steps
        gains = (gain for one in steps.advancement.values() for gain in one.gains if not gain.is_in_formula)
        own = {gain.target for gain in gains}
        return {id for id in behind if id not in steps.following or id in own} == {self.advancement.counter}

    def _totals(self) -> Iterator[tuple[str, Expr]]:
        """The values, picks and points that are the same for every character of a level."""
        steps = self.rules.steps
        for id, info in self.rules.values.items():
            is_shown = info.role == "main" and id not in self.rules.hidden and not info.type.cells(id)
            if is_shown and id in steps.following and self._goes_by_level(Name(id)):
                yield id, Name(id)
        for id in steps.growing:
            formula = self.rules.budgets[id].points if id in self.rules.budgets else steps.later_choices[id].count
            if formula and id not in {gain.target for gain in self.advancement.gains} and self._goes_by_level(formula):
                yield id, formula

    def _result(self, formula: Expr, level: int) -> Value:
        with suppress(RulepressError):
            return Evaluator(self.library, {self.advancement.counter: level}).evaluate(formula)
        return None

    def _results(self, formula: Expr) -> list[Value]:
        return [self._result(formula, level) for level in self.levels]

    def _in_words(self, formula: Expr, level: int) -> str:
        result = self._result(formula, level) if self._goes_by_level(formula) else None
        return in_words(formula, self.library) if result is None else typeset(result)

    def _at_start(self, gain: Gain) -> str:
        formula = None
        if gain.target in self.rules.budgets:
            formula = self.rules.budgets[gain.target].points
        elif choice := self.rules.steps.later_choices.get(gain.target):
            formula = choice.points if gain.kind == "points" else choice.count
        elif gain.target in self.rules.values and self.library.values[gain.target].kind != "list":
            formula = self.library.values[gain.target].written
        words = self._in_words(formula, self.levels[0]) if formula else ""
        return "" if words == "0" else words

    def _amount(self, gain: Gain, level: int) -> str:
        if gain.text:
            return gain.text
        words = self._in_words(gain.amount, level)
        if words == "0":
            return ""
        return words if words[:1] in "+−" or self._gives_names(gain) else f"+{words}"

    def _gives_names(self, gain: Gain) -> bool:
        return gain.kind == "add" and self.library.values[gain.target].kind == "list"

    def _named(self, gain: Gain, level: int) -> str:
        choice = self.rules.steps.later_choices.get(gain.target)
        if gain.text:
            return gain.text
        if choice and not choice.several:
            return self._label(gain.target)
        amount = self._amount(gain, level)
        return amount if self._gives_names(gain) or not amount else f"{self._label(gain.target)} {amount}"

    def _others(self, level: int, in_columns: list[str]) -> Iterator[str]:
        for formula in self.totals.values():
            if isinstance(now := self._result(formula, level), tuple):
                before = self._result(formula, level - 1) if level > self.levels[0] else ()
                yield from map(show, without_each(now, tuple(items([before]))))
        for reward in self.advancement.due(level):
            if _target(reward) not in in_columns and not (
                reward.gains[0].is_in_formula and reward.gains[0].target in self.totals
            ):
                named = filter(None, (self._named(gain, level) for gain in reward.gains))
                yield from filter(None, [f" {self.labels['or']} ".join(named)])


def _are_lists(cells: list[Value]) -> bool:
    return any(isinstance(cell, tuple) for cell in cells)
