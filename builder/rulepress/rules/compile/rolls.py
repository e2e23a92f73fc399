"""Functions and rolls: their `let` lines, their outcomes and their `text`."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from rulepress.diagnostics import RulepressError, fault
from rulepress.formula.die_sizes import size_parameters
from rulepress.formula.library import OUTCOME, ROLL, Function, RowFunction, Table
from rulepress.formula.link import UnknownNameError
from rulepress.formula.lint import dice_in_several, lint_let
from rulepress.formula.members import RowsUnknownError
from rulepress.formula.parser import is_name
from rulepress.formula.prose import condition_in_words
from rulepress.formula.ranges import parse_key
from rulepress.formula.tree import Call, Expr, Let, Literal, Lookup, Parameter
from rulepress.formula.values import NO, YES, escaped
from rulepress.rules.compile.compiler import Compiler, unfinished
from rulepress.rules.compile.tables import table_named
from rulepress.rules.compile.typed_rows import TypedRow, add_table
from rulepress.rules.rows.cells import without_emphasis, worked_cell
from rulepress.rules.rows.reading import text_formula
from rulepress.rules.rows.table import numbered
from rulepress.schema.rolls import OutcomeSpec
from rulepress.schema.spec import FunctionSpec, RollSpec
from rulepress.source import limits
from rulepress.source.yaml import Text, text_at

_TESTS = re.compile(r"[=<>≤≥≠(]")


def compile_function(compiler: Compiler, id: str, spec: FunctionSpec | RollSpec) -> None:
    try:
        compiler.library.functions[id] = _FunctionMaker(compiler, id, spec).function()
    except RowsUnknownError as error:
        if isinstance(spec, RollSpec):
            hint = "Give the roll the cell itself, or put this part under `functions`, whose parameters may be rows."
            raise RulepressError(replace(problem, hint=hint) for problem in error.problems) from None
        compiler.library.row_functions[id] = RowFunction(spec.parameters or (), partial(_for_call, compiler, id, spec))


def _for_call(compiler: Compiler, id: str, spec: FunctionSpec, args: Sequence[Expr]) -> Function:
    functions = compiler.library.functions
    if len(functions) > limits.FUNCTIONS:
        hint = "Each call of a function with a dot after a parameter counts as one."
        raise fault(f"these rules have over {limits.FUNCTIONS} functions", spec.key.at, hint)
    maker = _FunctionMaker(compiler, id, spec)
    maker.names = {name: Parameter(name, arg) for name, arg in zip(maker.parameters, args, strict=True)}
    function = replace(maker.function(), id=f"{id}__{len(functions)}")
    functions[function.id] = function
    return function


class _FunctionMaker:
    def __init__(self, compiler: Compiler, id: str, spec: FunctionSpec | RollSpec) -> None:
        self.compiler, self.library, self.id, self.spec = compiler, compiler.library, id, spec
        self.parameters = spec.parameters or ()
        self.lines: list[tuple[str, Expr]] = []
        self.names: dict[str, Parameter] = {}
        """The lines so far, and parameters whose arguments are known."""

    def formula(self, text: Text) -> Expr:
        return self.compiler.formula(text, [id for id in self.parameters if id not in self.names], self.names)

    def after_lines(self, body: Expr) -> Expr:
        return Let(tuple(self.lines), body, at=body.at) if self.lines else body

    def name_line(self, id: str, line: Expr) -> Parameter:
        """A line may have a parameter's name, as in `dice: (dice)d6`. Its own id then tells the two apart."""
        self.names[id] = Parameter(f"{id}__let" if id in self.parameters else id, line, at=line.at)
        self.lines.append((self.names[id].id, line))
        return self.names[id]

    def function(self) -> Function:
        spec = self.spec
        text = spec.roll if isinstance(spec, RollSpec) else spec.formula
        outcomes = spec.outcomes if isinstance(spec, RollSpec) else None
        if not text and not (outcomes and isinstance(outcomes, dict)):
            hint = f"Write it after the colon, or under `{spec.SHORT}`."
            raise unfinished(f"`{spec.key}` has no formula", spec.key.at, hint)
        self._add_lines()
        total = self.formula(text) if text else None
        function = Function(
            id=self.id,
            parameters=self.parameters,
            body=self.after_lines(total or Literal(None)),
            label=spec.name,
            is_roll=isinstance(spec, RollSpec),
            text=text_formula(spec.text, self._in_text, self.compiler.notation, False) if spec.text else None,
        )
        parts = {id: self.after_lines(self.names[id]) for id in spec.let}
        if total and function.is_roll:
            parts.setdefault(ROLL, function.body)
        if isinstance(outcomes, Text) and total:
            function = replace(function, outcomes=self._table(outcomes).id)
            parts[OUTCOME] = self.after_lines(Lookup(function.outcomes, (total,), at=total.at))
        elif outcomes and isinstance(outcomes, dict):
            conditions = self._conditions(outcomes, total)
            parts[OUTCOME] = self.after_lines(self._first_that_holds(conditions))
            body = function.body if total else parts[OUTCOME]
            tests = tuple(self.after_lines(condition) for condition in conditions)
            function = replace(function, body=body, outcomes=self.id, conditions=tests)
        whole = Call("[]", (function.body, parts.get(OUTCOME, Literal(None))))
        self.compiler.report.extend(lint_let(whole, self.library))
        sizes = size_parameters(whole, self.library) & set(self.parameters)
        return replace(function, parts=parts, sizes=sizes)

    def _in_text(self, text: Text) -> Expr:
        """A line that is named there is printed as what it stands for."""
        return self.compiler.formula(
            text, self.parameters, {id: self.after_lines(self.names[id]) for id in self.spec.let}
        )

    def _add_lines(self) -> None:
        if len(self.spec.let) > limits.LET_LINES:
            raise fault(f"`let` has over {limits.LET_LINES} lines", self.spec.key.at, "Split it into functions.")
        for id, line in self.spec.let.items():
            if not is_name(id) or id == OUTCOME:
                raise fault(f"`{id}` has a meaning of its own in formulas", line.key.at, "Give the line another name.")
            if not line.formula:
                raise fault(f"`{line.key}` has no formula", line.key.at, "Write it after the colon.")
            self.name_line(id, self._line(line.formula))

    def _line(self, text: Text) -> Expr:
        try:
            return self.formula(text)
        except UnknownNameError as error:
            problem = error.problems[0]
            if any(problem.message == f"unknown name `{id}`" for id in self.spec.let):
                raise UnknownNameError([replace(problem, hint="A line may use only those above it.")]) from None
            raise

    def _table(self, name: Text) -> Table:
        table = table_named(self.compiler, name)
        if table.key_count > 1:
            raise fault(f"the table `{name}` has several keys", name.at, "Outcomes are read from one total.")
        return table

    def _conditions(self, outcomes: Mapping[str, OutcomeSpec], total: Expr | None) -> list[Expr]:
        """Adds the table of outcomes, under the roll's own id."""
        if len(outcomes) > limits.OUTCOMES:
            raise fault(f"this roll has over {limits.OUTCOMES} outcomes", self.spec.key.at, "Put them in a table.")
        if total and not any(ROLL in ids for ids in (self.names, self.parameters, self.compiler.declared["value"])):
            self.name_line(ROLL, total)
        conditions = [self._condition(outcome) for outcome in outcomes.values()]
        self.compiler.report.extend(dice_in_several([total or Literal(None), *conditions], self.library))
        words = self.library.words
        headings = {"when": words["when"], OUTCOME: words["result"]}
        if any(outcome.description for outcome in outcomes.values()):
            headings["description"] = words["description"]
        rows = [
            self._row(number, outcome, condition, len(headings) - 1)
            for number, (outcome, condition) in enumerate(zip(outcomes.values(), conditions, strict=True), 1)
        ]
        description = str(self.spec.description or "")
        shape = Table(self.id, (), title=self.spec.name, description=description, computed=True, at=self.spec.key.at)
        add_table(self.compiler, shape, headings, rows)
        return conditions

    def _condition(self, outcome: OutcomeSpec) -> Expr:
        if not outcome.when:
            hint = "Write one after the colon, such as `max(dice) = 6`, or `yes` for all that is left."
            raise fault(f"the outcome `{outcome.key}` has no condition", outcome.key.at, hint)
        if outcome.when.lower() in ("else", "otherwise"):
            return Literal(True)
        is_range = parse_key(outcome.when).spans or (parse_key(outcome.key).spans and not _TESTS.search(outcome.when))
        if is_range and outcome.when.lower() not in (*YES, *NO, *self.names):
            hint = "Write a test, such as `roll >= 10`. For ranges of a total, name a table under `outcomes`."
            raise fault(f"`{outcome.when}` is no condition", outcome.when.at, hint)
        condition = self.formula(outcome.when)
        if self.compiler.kinds.of(condition) in ("text", "list"):
            hint = "The outcome's name comes before the colon, and a test such as `max(dice) = 6` after it."
            raise fault(f"`{outcome.when}` is no condition", outcome.when.at, hint)
        return condition

    def _row(self, number: int, outcome: OutcomeSpec, condition: Expr, columns: int) -> TypedRow:
        at = outcome.key.at
        said = outcome.text or escaped(condition_in_words(condition, self.library, self.lines))
        key = replace(numbered(number)[0], text=str(said))
        name = worked_cell(Literal(without_emphasis(outcome.name)), outcome.name, at)
        description = outcome.description or text_at("", at)
        told = worked_cell(Literal(without_emphasis(description) or None), description, description.at)
        return TypedRow((key,), [name, told][:columns], at, outcome.key if outcome.label else None)

    def _first_that_holds(self, conditions: list[Expr]) -> Expr:
        at = self.spec.key.at
        number: Expr = Call("no_outcome", (Literal(self.id),), at=at)
        for place, condition in reversed(list(enumerate(conditions, 1))):
            is_last = condition == Literal(True)
            number = Literal(place) if is_last else Call("if", (condition, Literal(place), number), at=condition.at)
        return Lookup(self.id, (number,), at=at)
