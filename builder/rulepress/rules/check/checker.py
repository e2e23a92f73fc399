"""Proofreads one set of rules, over every character that can be rolled."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cached_property

from rulepress.diagnostics import Position, Problem, Report, RulepressError
from rulepress.formula.effort import Effort
from rulepress.formula.library import OUTCOME, MissingRow, Table
from rulepress.formula.odds import NoExactOddsError, exact_odds
from rulepress.formula.tree import Apply, Column, Expr, Literal, Lookup, Name, rolls_own_table, walk
from rulepress.formula.values import Value, show
from rulepress.rules.characters.roller import Roller
from rulepress.rules.check.lint import check_compared_entries, check_compared_results, check_shared_rolls
from rulepress.rules.check.rolls import check_roll
from rulepress.rules.check.tables import check_table
from rulepress.rules.model import Rules
from rulepress.rules.rows.checks import check_rows
from rulepress.rules.rows.table import Rows
from rulepress.source import limits


def faults_in(rules: Rules) -> list[Problem]:
    report = Report()
    for id, table in rules.library.tables.items():
        if isinstance(table, Rows) and not table.inline and id not in rules.borrowed:
            check_rows(table, report)
    with report.collecting():
        _Checker(rules, report).check()
    return report.problems


class _Checker:
    def __init__(self, rules: Rules, report: Report) -> None:
        self.rules, self.library, self.report = rules, rules.library, report
        self.faulty_tables: set[str] = set()
        self.faulty_places: set[Position | None] = set()
        self.spent = 0

    def check(self) -> None:
        self.report.extend(self.rules.warnings)
        check_shared_rolls(self.rules, self.report)
        for table in self.library.tables.values():
            found = Report()
            check_table(table, self.library, found)
            self.report.extend(found.problems)
            if found.failed:
                self.faulty_tables.add(table.id)
            self._check_computed(table)
        for node in (node for formula in self._formulas() for node in walk(formula)):
            if isinstance(node, Column):
                self._check_column(node)
        check_compared_results(self._formulas(), self.library, self.report)
        check_compared_entries(self._formulas(), self.rules, self.report)
        if failure := Roller(self.rules, 1, 1, {}).meet_conditions():
            raise failure
        self._check_values()
        for formula in self._standalone():
            self._results(formula)
        for function in self.library.functions.values():
            is_sound = function.outcomes not in self.faulty_tables and self.spent <= limits.WHOLE_CHECK_STEPS
            if function.outcomes and function.id not in self.rules.borrowed and is_sound:
                self.spent += check_roll(function, self.library, self.report)

    def _formulas(self) -> Iterator[Expr]:
        yield from (variable.rule for variable in self.library.values.values() if variable.rule)
        for function in self.library.functions.values():
            yield from (function.body, *function.conditions)
        yield from (cell for table in self.library.tables.values() for row in table.rows for cell in row.cells)
        yield from self.rules.conditions.values()

    def _standalone(self) -> Iterator[Expr]:
        """What is rolled in play without arguments."""
        for function in self.library.functions.values():
            if not function.parameters and function.id not in self.rules.borrowed:
                yield Apply(function.id, (), OUTCOME if function.outcomes else "", at=function.body.at)
        for table in self.library.tables.values():
            if isinstance(table, Rows) and table.hidden_keys:
                continue  # It is only printed, unless a formula rolls on it.
            if table.default and not table.computed and not table.inline and table.id not in self.rules.borrowed:
                rolled = [
                    n for n in range(len(table.columns)) if any(type(row.cells[n]) is not Literal for row in table.rows)
                ]
                if not rolled and not table.listed:
                    rolled = [0]  # Its die may still miss every row.
                yield from (Lookup(table.id, (), column, at=table.at) for column in rolled)

    def _check_column(self, column: Column) -> None:
        table = self.library.tables[column.table]
        for row in table.rows:
            first = row.cells[0]
            found = table.row_giving(first.value) if isinstance(first, Literal) else None
            if rolls_own_table(first):
                continue
            if first == Literal(None) or (found and found.cells[column.column] == row.cells[column.column]):
                continue
            cause = "stands in more than one row" if found else "is rolled or worked out"
            message = (
                f"`.{table.columns[column.column]}` finds its row by the first result, but `{row.printed[0]}` {cause}"
            )
            self.report.error(
                message, row.at, f"Make each first result a plain, different name. It is used at {column.at}."
            )
            return

    def _check_computed(self, table: Table) -> None:
        cells = (cell.value for row in table.rows for cell in row.cells if table.computed and isinstance(cell, Literal))
        if fraction := next((value for value in cells if isinstance(value, Fraction)), None):
            hint = "Round it with floor(…), ceil(…) or round(…). To print it as it is, write text(…)."
            self.report.warn(f"the table `{table.title}` prints {show(fraction)}", table.at, hint, "fractions")

    def _check_values(self) -> None:
        fractional: set[str] = set()
        for id, variable in self.library.values.items():
            info = self.rules.values.get(id)
            if not (variable.rule or variable.dealt):
                continue
            results = self._results(Name(id))
            if fraction := next((result for result in results if isinstance(result, Fraction)), None):
                inherited = variable.rule and fractional & set(self.library.uses(variable.rule))
                if info and not info.fraction and not inherited:
                    hint = "Round it with floor(…), ceil(…) or round(…), or allow it with `fraction: yes`."
                    at = variable.written.at if variable.written else info.at
                    self.report.warn(f"`{id}` can be a fraction, such as {show(fraction)}", at, hint, "fractions")
                    fractional.add(id)
                if inherited:
                    fractional.add(id)

    def _results(self, formula: Expr) -> list[Value]:
        """All that a formula can give. A fault on the way is reported, unless a table's own fault explains it."""
        if self.spent > limits.WHOLE_CHECK_STEPS:
            hint = f"The limit is {limits.WHOLE_CHECK_STEPS} steps. Simplify the slowest formulas."
            self.report.warn("these rules take too long to be checked to the end", hint=hint)
            return []
        try:
            with suppress(NoExactOddsError):
                return self._exact_results(formula)
            return list(self._sampled_results(formula))
        except RulepressError as error:
            for problem in error.problems:
                self._tell(problem)
            return []

    def _tell(self, problem: Problem) -> None:
        """A mistake shows in all that is derived from it, with other numbers each time, and is told once."""
        explained = isinstance(problem, MissingRow) and problem.table in self.faulty_tables
        if not explained and problem.at not in self.faulty_places:
            self.faulty_places.add(problem.at)
            self.report.extend([problem])

    def _exact_results(self, formula: Expr) -> list[Value]:
        # Counting with the conditions is slower, so it is only done to confirm a fault.
        conditions = self.rules.conditions
        try:
            results = self._possible(formula, meeting_conditions=False)
            if not conditions or not any(isinstance(result, Fraction) for result in results):
                return results
        except RulepressError as error:
            if isinstance(error, NoExactOddsError) or not conditions:
                raise
        return self._possible(formula, meeting_conditions=True)

    def _possible(self, formula: Expr, meeting_conditions: bool) -> list[Value]:
        effort = Effort(limits.CHECK_STEPS)
        try:
            return list(exact_odds(formula, self.library, effort=effort, meeting_conditions=meeting_conditions))
        finally:
            self.spent += min(effort.spent, effort.limit)

    def _sampled_results(self, formula: Expr) -> Iterator[Value]:
        """Slow formulas get fewer samples, down to one."""
        enough = self.spent + limits.FORMULA_STEPS
        for roller in self._samples:
            before = roller.spent
            yield roller.evaluate(formula)
            self.spent += roller.spent - before
            if self.spent > enough:
                return

    @cached_property
    def _samples(self) -> list[Roller]:
        rollers, spent = [], 0
        for number in range(1, limits.SAMPLES + 1):
            roller = Roller(self.rules, 1, number, {})
            failure, spent = roller.meet_conditions(), spent + roller.spent
            if not failure:
                rollers.append(roller)
            if spent > limits.ODDS_STEPS:
                break
        return rollers
