"""What each level brings, as the headings and cells of a class table."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

from rulepress.diagnostics import RulepressError
from rulepress.formula.display import display
from rulepress.formula.evaluate import Evaluator
from rulepress.formula.operations import items
from rulepress.formula.tree import Expr, Name
from rulepress.formula.values import Value, show, typeset
from rulepress.rules.characters.roller import without_each
from rulepress.rules.dependencies import Dependencies
from rulepress.rules.model import Rules
from rulepress.rules.steps import FOR_EVER, Advancement, Gain, Reward

USUAL_LEVELS = 10


class AdvancementTable:
    """What goes by the level alone has a column, and so has what every level brings. The rest is listed beside them."""

    def __init__(self, rules: Rules, advancement: Advancement, labels: Mapping[str, str]) -> None:
        self.rules, self.advancement, self.labels = rules, advancement, labels
        self.library, self.dependencies = rules.library, Dependencies(rules.library, rules.steps.deals)
        self.levels = advancement.levels_to_show
        self.totals = dict(self._totals())
        self.is_open_ended = advancement.last is None and not self.totals
        """Its last row stands for all further levels."""
        if advancement.last is None and self.totals:
            self.levels = range(advancement.start, max(self.levels.stop, advancement.start + USUAL_LEVELS))

    def headings_and_rows(self) -> tuple[list[str], list[list[str]]]:
        results = [(self._label(id), self._results(formula)) for id, formula in self.totals.items()]
        columns = [(label, list(map(typeset, cells))) for label, cells in results if not _are_lists(cells)]
        every = [reward for reward in self.advancement.rewards if reward.levels == ((self.levels[0] + 1, FOR_EVER),)]
        every = [reward for reward in every if len(reward.gains) == 1 and reward.gains[0].target not in self.totals]
        for reward in every:
            gain = reward.gains[0]
            cells = [self._at_start(gain), *(self._amount(gain, level) for level in self.levels[1:])]
            columns.append((self._label(gain.target), cells))
        columns.append((self.labels["gains"], [", ".join(self._others(level, every)) for level in self.levels]))
        columns = [(label, cells) for label, cells in columns if any(cells)]
        keys = [*map(typeset, self.levels[:-1]), typeset(self.levels[-1]) + ("+" if self.is_open_ended else "")]
        rows = [list(row) for row in zip(keys, *(cells for _, cells in columns), strict=True)]
        headings = [self._label(self.advancement.counter), *(label for label, _ in columns)]
        return headings, rows if any(rows[0][1:]) else rows[1:]

    def _label(self, id: str) -> str:
        if id in self.rules.budgets:
            return self.rules.budgets[id].label
        return self.library.values[id].label if id in self.rules.values else self.labels["scores"]

    def _goes_by_level(self, formula: Expr) -> bool:
        behind = self.dependencies.in_order(self.dependencies.named_in([formula]))
        return {id for id in behind if id not in self.rules.steps.following} == {self.advancement.counter}

    def _totals(self) -> Iterator[tuple[str, Expr]]:
        """The values, picks and points that are the same for every character of a level."""
        steps = self.rules.steps
        gained = {gain.target for gain in self.advancement.gains if not gain.is_in_formula}
        for id, info in self.rules.values.items():
            is_shown = info.role == "main" and id not in self.rules.hidden and not info.type.cells(id)
            if is_shown and id in steps.following and id not in gained and self._goes_by_level(Name(id)):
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
        return display(formula, self.library) if result is None else typeset(result)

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
        words = self._in_words(gain.amount, level)
        if words == "0":
            return ""
        return words if words[:1] in "+−" or self._gives_names(gain) else f"+{words}"

    def _gives_names(self, gain: Gain) -> bool:
        return gain.kind == "add" and self.library.values[gain.target].kind == "list"

    def _named(self, gain: Gain, level: int) -> str:
        choice = self.rules.steps.later_choices.get(gain.target)
        if choice and not choice.several:
            return self._label(gain.target)
        amount = self._amount(gain, level)
        return amount if self._gives_names(gain) or not amount else f"{self._label(gain.target)} {amount}"

    def _others(self, level: int, in_columns: list[Reward]) -> Iterator[str]:
        for formula in self.totals.values():
            if isinstance(now := self._result(formula, level), tuple):
                before = self._result(formula, level - 1) if level > self.levels[0] else ()
                yield from map(show, without_each(now, tuple(items([before]))))
        for reward in self.advancement.due(level):
            if reward not in in_columns and not (
                reward.gains[0].is_in_formula and reward.gains[0].target in self.totals
            ):
                named = filter(None, (self._named(gain, level) for gain in reward.gains))
                yield from filter(None, [f" {self.labels['or']} ".join(named)])


def _are_lists(cells: list[Value]) -> bool:
    return any(isinstance(cell, tuple) for cell in cells)
