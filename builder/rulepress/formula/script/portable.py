"""Formulas without dice as plain data, which a sheet's script runs and `read` turns back into a library.

Sheets store this, so it may gain orders but never change one. Code is a list of orders for a stack machine:

    ["plain", null, a boolean or text]      ["number", "3/2", label?]      ["name", id]      ["parameter", id]
    ["call", operation, count]      ["function", index, count]      ["table", index, count]      ["column", index]
    test, ["then", length, length], first branch, ["else", length], second branch, ["end"]
    line, ["let", id], …, body      target, ["unless_blank", length], list, ["successes", comparison]

A function is [parameters, code]. A table has one column of results, in rows of [keys, code].
Only what the formulas reach is written.
"""

import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from fractions import Fraction
from math import inf
from typing import Any, TypeAlias

from rulepress.diagnostics import RulepressError
from rulepress.formula.display import fixed_value
from rulepress.formula.library import Function, Library, Row, Table, Variable
from rulepress.formula.operations import OPERATIONS, POOL_FUNCTIONS
from rulepress.formula.parser import COMPARISONS
from rulepress.formula.ranges import Key
from rulepress.formula.reach import ROLLING
from rulepress.formula.tree import Apply, Call, Column, Expr, Let, Literal, Lookup, Name, Parameter, Successes, branch
from rulepress.formula.values import Labelled, LabelledFraction, Number, Value, labelled_number, tidy

Code: TypeAlias = list[list[Any]]
Program: TypeAlias = dict[str, Any]
"""`values` (each after those that it `reads`), `functions` and `tables`."""
LIST_FUNCTIONS = POOL_FUNCTIONS.keys() - ROLLING


class NotPortableError(Exception):
    """A formula rolls dice or needs their odds."""


def export(library: Library, ids: Iterable[str], calculated: Collection[str]) -> Program:
    """These values and all that they read. Those in `calculated` come with their code, if it is portable."""
    exporter = Exporter(library, calculated)
    for id in ids:
        exporter.value(id)
    return exporter.program()


def needs_pools(program: Program) -> bool:
    """Whether it has orders that only pools.js can follow."""
    codes = [value.get("code", ()) for value in program["values"].values()]
    codes += [code for _, code in program["functions"]] + [code for rows in program["tables"] for _, code in rows]
    orders = (order for code in codes for order in code)
    return any(kind in ("let", "successes") or (kind == "call" and own[0] in LIST_FUNCTIONS) for kind, *own in orders)


def code_of(value: Value) -> Code:
    match value:
        case None | bool() | str():
            return [["plain", value]]
        case tuple():
            return [*(order for item in value for order in code_of(item)), ["call", "[]", len(value)]]
        case Labelled() | LabelledFraction():
            return [["number", str(tidy(value)), value.label]]
    return [["number", str(value)]]


class Exporter:
    def __init__(self, library: Library, calculated: Collection[str]) -> None:
        self.library, self.calculated = library, calculated
        self.values: dict[str, dict[str, Any]] = {}
        self.functions: list[list[Any]] = []
        self.tables: list[list[Any]] = []
        self._places: dict[object, int] = {}

    def program(self) -> Program:
        return {"values": self.values, "functions": self.functions, "tables": self.tables}

    def value(self, id: str) -> None:
        if id in self.values:
            return
        variable = self.library.values[id]
        stored: dict[str, Any] = {"kind": variable.kind, "signed": variable.signed, "steps": list(variable.steps)}
        if variable.blank_is_zero:
            stored["zero"] = True
        if id in self.calculated and variable.rule:
            with suppress(NotPortableError):
                stored["code"] = self.code(variable.rule)
                stored["reads"] = [name for name in self.library.inputs(variable.rule) if name in self.values]
        self.values[id] = stored

    def _pushed(self, args: Iterable[Expr]) -> Code:
        return [order for arg in args for order in self.code(arg)]

    def _lines(self, lines: Iterable[tuple[str, Expr]]) -> Code:
        return [order for id, line in lines for order in (*self.code(line), ["let", id])]

    def code(self, expr: Expr) -> Code:
        match expr:
            case Literal():
                return code_of(expr.value)
            case Parameter():
                return [["parameter", expr.id]]
            case Name() if not self.library.values[expr.id].constant:
                self.value(expr.id)
                return [["name", expr.id]]
            case Name():
                return self._constant(expr)
            case Call("if" | "and" | "or"):
                first, second = self._pushed([branch(expr, True)]), self._pushed([branch(expr, False)])
                jump = ["then", len(first) + 1, len(second)]
                return [*self._pushed(expr.args[:1]), jump, *first, ["else", len(second)], *second, ["end"]]
            case Let():
                return [*self._lines(expr.lines), *self.code(expr.body)]
            case Successes():
                target, counted = self.code(expr.target), [*self.code(expr.pool), ["successes", expr.comparison]]
                return [*target, ["unless_blank", len(counted)], *counted]
            case Call("no_outcome"):
                return code_of(None)
            case Call() if expr.name in OPERATIONS or expr.name in LIST_FUNCTIONS:
                return [*self._pushed(expr.args), ["call", expr.name, len(expr.args)]]
            case Call("mean" | "chance") if not self.library.inputs(expr):
                return self._fixed(expr)
            case Apply():
                return [*self._pushed(expr.args), ["function", self._function(expr), len(expr.args)]]
            case Lookup():
                keys = expr.args or self.library.tables[expr.table].default
                return [*self._pushed(keys), ["table", self._table(expr), len(keys)]]
            case Column():
                return [*self._pushed([expr.target]), ["column", self._table(expr)]]
        raise NotPortableError

    def _constant(self, name: Name) -> Code:
        rule = self.library.values[name.id].rule
        return self.code(rule) if rule and self.library.inputs(name) else self._fixed(name)

    def _fixed(self, expr: Expr) -> Code:
        with suppress(RulepressError):
            if fixed := fixed_value(expr, self.library):
                return code_of(fixed.value)
        raise NotPortableError

    def _function(self, call: Apply) -> int:
        place = call.function, call.part
        if place not in self._places:
            parameters = self.library.functions[call.function].parameters
            self.functions.append([list(parameters), self.code(self.library.body(call))])
            self._places[place] = len(self.functions) - 1
        return self._places[place]

    def _table(self, use: Lookup | Column) -> int:
        place = (type(use), use.table, use.column)
        if place not in self._places:
            # The table has its place before its rows are written, since one of them may roll on it again.
            rows: list[Any] = []
            self._places[place] = len(self.tables)
            self.tables.append(rows)
            try:
                rows += self._rows(use)
            except NotPortableError:
                del self._places[place]
                raise
        return self._places[place]

    def _rows(self, use: Lookup | Column) -> list[Any]:
        rows: list[Any] = []
        for row in self.library.tables[use.table].rows:
            if isinstance(use, Column):
                keys: list[list[object]] = [[name] for name in row.names]
            else:
                keys = [[_key_data(key) for key in row.keys]]
                # Formulas go on using the name that an edition has translated.
                keys += [[row.written_as]] if row.written_as and not row.keys[0].spans else []
            rows += [[own, self.code(row.cells[use.column])] for own in keys]
        return rows


def _key_data(key: Key) -> object:
    return [[None if abs(end) == inf else str(end) for end in span] for span in key.spans] or key.text


def restore(program: Program) -> Library:
    """Data that `export` did not write raises one of Python's own errors, here or when it is evaluated."""
    library = Library()
    for id, stored in program["values"].items():
        rule = expression_of(stored["code"]) if "code" in stored else None
        steps = tuple(map(str, stored["steps"]))
        library.values[id] = Variable(
            id=id, rule=rule, kind=stored["kind"], blank_is_zero="zero" in stored, signed=stored["signed"], steps=steps
        )
    for index, (parameters, code) in enumerate(program["functions"]):
        library.functions[str(index)] = Function(str(index), tuple(parameters), expression_of(code))
    for index, rows in enumerate(program["tables"]):
        library.tables[str(index)] = Table(str(index), tuple(_row_of(*row) for row in rows))
    return library


def _number_of(text: str) -> Number:
    if not re.fullmatch(r"-?[0-9]+(/[0-9]+)?", text):
        raise ValueError(text)
    return tidy(Fraction(text))


def _key_of(data: Any) -> Key:
    if isinstance(data, str):
        return Key(data)
    ends = [(_number_of(low) if low else -inf, _number_of(high) if high else inf) for low, high in data]
    return Key("", tuple(ends))


def _row_of(keys: list[Any], code: Code) -> Row:
    return Row(tuple(map(_key_of, keys)), (Literal(str(keys[0])), expression_of(code)))


def expression_of(code: Code) -> Expr:
    stack: list[Expr] = []
    lines: list[tuple[str, Expr]] = []

    def taken(count: int) -> tuple[Expr, ...]:
        return tuple(reversed([stack.pop() for _ in range(count)]))

    for order in code:
        match order:
            case ["plain", None | bool() | str() as value]:
                stack.append(Literal(value))
            case ["number", text]:
                stack.append(Literal(_number_of(text)))
            case ["number", text, str(label)]:
                stack.append(Literal(labelled_number(_number_of(text), label)))
            case ["name", str(id)]:
                stack.append(Name(id))
            case ["parameter", str(id)]:
                stack.append(Parameter(id))
            case ["call", name, count] if name in OPERATIONS or name in LIST_FUNCTIONS:
                stack.append(Call(name, taken(count)))
            case ["function", index, count]:
                stack.append(Apply(str(index), taken(count)))
            case ["table", index, count]:
                stack.append(Lookup(str(index), taken(count), 1))
            case ["column", index]:
                stack.append(Column(str(index), stack.pop(), 1))
            case ["end"]:
                stack.append(Call("if", taken(3)))
            case ["let", str(id)]:
                lines.append((id, stack.pop()))
            case ["successes", comparison] if comparison in COMPARISONS:
                target, pool = taken(2)
                stack.append(Successes(pool, comparison, target))
            case ["then" | "else" | "unless_blank", *_]:
                pass
            case _:
                raise ValueError(order)
    (expr,) = stack
    return Let(tuple(lines), expr) if lines else expr
