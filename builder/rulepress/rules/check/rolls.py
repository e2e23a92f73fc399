"""Finds an outcome that can never happen, and a result that has none."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from random import Random

from rulepress.diagnostics import Problem, Report, RulepressError
from rulepress.formula.effort import Effort
from rulepress.formula.evaluate import Evaluator
from rulepress.formula.library import OUTCOME, Function, Library, MissingRow, Row
from rulepress.formula.odds import NoExactOddsError, exact_odds
from rulepress.formula.pools import MissingOutcome
from rulepress.formula.tree import Expr, Let, Literal, Lookup, Parameter, walk
from rulepress.formula.values import Value, labelled, show
from rulepress.source import limits

USUAL = (2, 1, 3, 4, 5)
"""What a parameter is tried with. With these, every result must have an outcome."""
UNUSUAL = (0, 6, 8, 10, -1, -3, 15, 20, 50, 100, -10)
"""These are tried too, before an outcome is said to be out of reach."""
SIZES = (6, 8, 4, 10, 12, 20)
MIXED_TRIES = 60
SAMPLES = 100


def check_roll(function: Function, library: Library, report: Report) -> int:
    """Returns the steps that it took."""
    check = _RollCheck(function, library, report)
    check.run()
    return check.spent


class _RollCheck:
    def __init__(self, function: Function, library: Library, report: Report) -> None:
        self.function, self.library, self.report = function, library, report
        self.table = library.tables[function.outcomes]
        self.spent = 0
        self.is_exact = True
        """No usual try had to be left to chance."""

    def run(self) -> None:
        outcome = self.function.parts[OUTCOME]
        last = outcome.body if isinstance(outcome, Let) else outcome
        assert isinstance(last, Lookup)
        key = replace(outcome, body=last.args[0]) if isinstance(outcome, Let) else last.args[0]
        unseen = {id(row): row for row in self.table.rows if self._is_expected(row)}
        for is_usual, scope in self._tries():
            if not (is_usual or unseen):
                return
            if self.spent > limits.ROLL_CHECK_STEPS:
                return
            try:
                for result in self._results(key, scope, is_usual):
                    if result is not None and (is_usual or self.table.find([result])):
                        unseen.pop(id(self.table.row([result], last.at)), None)
            except RulepressError as error:
                if is_usual and self._told(error.problems[0], scope):
                    return
        if self.is_exact and not self.library.inputs(key):
            for row in unseen.values():
                self._tell_unreached(row)

    def _is_expected(self, row: Row) -> bool:
        """A table may serve several rolls. `no` is how an edition switches an outcome off."""
        if not self.function.conditions:
            return sum(other.outcomes == self.table.id for other in self.library.functions.values()) == 1
        return self._test(row) != Literal(False)

    def _condition(self, row: Row) -> Expr:
        return self.function.conditions[self.table.rows.index(row)]

    def _test(self, row: Row) -> Expr:
        condition = self._condition(row)
        return condition.body if isinstance(condition, Let) else condition

    def _tries(self) -> Iterator[tuple[bool, dict[str, Value]]]:
        ids = self.function.parameters
        sizes = [labelled(sides, f"d{sides}") for sides in SIZES]
        options: list[Sequence[Value]] = [sizes if id in self.function.sizes else USUAL + UNUSUAL for id in ids]
        alike = [tuple(own[place % len(own)] for own in options) for place in range(len(USUAL + UNUSUAL))]
        random = Random(0)
        mixed = product(*options) if len(ids) <= 1 else (tuple(map(random.choice, options)) for _ in range(MIXED_TRIES))
        for place, values in enumerate(dict.fromkeys([*alike, *mixed])):
            yield place < len(USUAL) - 2 * (len(ids) > 1), dict(zip(ids, values, strict=True))

    def _results(self, formula: Expr, scope: dict[str, Value], is_usual: bool) -> list[Value]:
        effort = Effort(limits.CHECK_STEPS if scope else limits.ROLL_CHECK_STEPS)
        try:
            return list(exact_odds(formula, self.library, parameters=scope, effort=effort))
        except NoExactOddsError:
            self.is_exact = self.is_exact and not is_usual
        finally:
            self.spent += min(effort.spent, effort.limit)
        results: list[Value] = []
        random, enough = Random(0), self.spent + limits.CHECK_STEPS
        while len(results) < SAMPLES and self.spent < enough:
            evaluator = Evaluator(self.library, dice=lambda _: random)
            results.append(evaluator.evaluate(formula, scope))
            self.spent += evaluator.spent
        return results

    def _told(self, problem: Problem, scope: dict[str, Value]) -> bool:
        """Other faults may only mean that the roll is not made with such values."""
        if isinstance(problem, MissingOutcome):
            self.report.extend([problem])
        elif isinstance(problem, MissingRow) and problem.table == self.table.id and scope:
            call = f"{self.function.id}({show(tuple(scope.values()))})"
            message = f"{problem.message}, which `{call}` can give"
            self.report.extend([replace(problem, severity="warning", message=message, is_advice=True)])
        else:
            self.is_exact = False
            return False
        return True

    def _tell_unreached(self, row: Row) -> None:
        name, roll = row.printed[0], self.function.id
        if self.function.conditions and self._is_taken_by_earlier(row):
            message = f"the outcome `{name}` can never happen, as an earlier one always holds too"
            self.report.error(message, row.at, "The first condition that holds counts, so move this one up.")
            return
        tried = f" with values from {min(UNUSUAL)} to {max(UNUSUAL)}" if self.function.parameters else ""
        hint = "Change its condition, or the dice." if self.function.conditions else "Change its row, or the dice."
        message = f"the outcome `{name}` can never happen in `{roll}`{tried}"
        self.report.extend([Problem("warning", message, row.at, hint, "unreachable rows", is_advice=bool(tried))])

    def _is_taken_by_earlier(self, row: Row) -> bool:
        """It can hold. An earlier test of a parameter might still let it through with a value that was not tried."""
        earlier = self.table.rows[: self.table.rows.index(row)]
        parameters = set(map(Parameter, self.function.parameters))
        if any(node in parameters for other in earlier for node in walk(self._test(other))):
            return False
        try:
            tries = (scope for is_usual, scope in self._tries() if is_usual)
            return any(any(self._results(self._condition(row), scope, True)) for scope in tries)
        except RulepressError:
            return False
