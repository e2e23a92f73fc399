"""A formula as a reader should see it: dice as notation, values by their labels, and fixed parts worked out."""

import re
from collections.abc import Mapping
from contextlib import suppress

from rulepress.diagnostics import RulepressError
from rulepress.formula.evaluate import Evaluator, NeedsDiceError
from rulepress.formula.library import Library
from rulepress.formula.parser import PRECEDENCE
from rulepress.formula.tree import Apply, Call, Column, Dice, Expr, Literal, Lookup, Name, Parameter, Successes, walk
from rulepress.formula.values import Value, is_number, typeset

_SIGNS = {"-": "−", "*": "×", "/": "÷", "<=": "≤", ">=": "≥", "!=": "≠"}
_ATOM = 9
_LONGEST = 2_000


def fixed_value(expr: Expr, library: Library) -> Literal | None:
    """The value of a formula that needs neither dice nor a character."""
    if any(isinstance(node, Parameter) for node in walk(expr)):
        return None
    with suppress(NeedsDiceError):
        summarises = any(isinstance(node, Call) and node.name in ("mean", "chance") for node in walk(expr))
        if summarises or not library.inputs(expr):
            value = Evaluator(library).evaluate(expr)
            return None if value is None and summarises else Literal(value)
    return None


def display(expr: Expr, library: Library, fold: bool = True) -> str:
    """With `fold` off, constants and functions keep their names, as in the rules file."""
    return _Writer(library, fold).write(expr, {})[0]


class _Writer:
    def __init__(self, library: Library, fold: bool) -> None:
        self.library, self.fold, self.budget = library, fold, _LONGEST

    def inside(self, expr: Expr, scope: Mapping[str, tuple[str, int]], floor: int) -> str:
        text, rank = self.write(expr, scope)
        return f"({text})" if rank < floor else text

    def listed(self, exprs: tuple[Expr, ...], scope: Mapping[str, tuple[str, int]]) -> str:
        return ", ".join(self.inside(expr, scope, 0) for expr in exprs)

    def write(self, expr: Expr, scope: Mapping[str, tuple[str, int]]) -> tuple[str, int]:
        """The text, and how tightly it binds."""
        self.budget -= 1
        if self.budget < 0:
            return "…", _ATOM
        if self.fold:
            with suppress(RulepressError):
                expr = fixed_value(expr, self.library) or expr
        match expr:
            case Literal():
                return self.literal(expr.value)
            case Parameter():
                return scope.get(expr.id, (expr.id.replace("_", " "), _ATOM))
            case Name():
                variable = self.library.values.get(expr.id)
                if self.fold and variable and variable.constant and variable.rule:
                    return self.write(variable.rule, {})
                return (variable.label if variable else expr.id), _ATOM
            case Dice():
                return self.dice(expr, scope), _ATOM
            case Successes():
                sign = _SIGNS.get(expr.comparison, expr.comparison)
                return f"count({self.listed(expr.pool, scope)} {sign} {self.inside(expr.target, scope, 5)})", _ATOM
            case Apply():
                function = self.library.functions[expr.function]
                if self.fold and self.library.has_own_dice(function.body):
                    args = [self.write(arg, scope) for arg in expr.args]
                    return self.write(function.body, dict(zip(function.parameters, args, strict=True)))
                return f"{function.id.replace('_', ' ')}({self.listed(expr.args, scope)})", _ATOM
            case Lookup():
                title = self.library.tables[expr.table].title
                return (f"{title} ({self.listed(expr.args, scope)})" if expr.args else title), _ATOM
            case Column():
                column = self.library.tables[expr.table].columns[expr.column].replace("_", " ")
                return f"{self.inside(expr.target, scope, _ATOM)} {column}", _ATOM
            case Call():
                return self.call(expr, scope)
        raise AssertionError(f"not linked: {expr}")

    def literal(self, value: Value) -> tuple[str, int]:
        text = typeset(value)
        return text, PRECEDENCE["/"] if is_number(value) and "/" in text else _ATOM

    def dice(self, dice: Dice, scope: Mapping[str, tuple[str, int]]) -> str:
        count, sides = (self.inside(part, scope, 0) for part in (dice.count, dice.sides))
        count, sides = (part if part.isdigit() else f"({part})" for part in (count, sides.removeprefix("d")))
        count = "" if count == "1" and (dice.special in ("%", "66") or dice.bare) else count
        explodes, keep = "!" if dice.explodes else "", f"{dice.keep}{dice.kept}" if dice.keep else ""
        return f"{count}d{dice.special or sides}{explodes}{keep}"

    def call(self, call: Call, scope: Mapping[str, tuple[str, int]]) -> tuple[str, int]:
        name, rank = call.name, PRECEDENCE.get(call.name, _ATOM)
        if name in ("-x", "not"):
            return ("−" if name == "-x" else "not ") + self.inside(call.args[0], scope, rank), rank
        if name == "if":
            return "if {} then {} else {}".format(*(self.inside(arg, scope, 1) for arg in call.args)), 0
        if name == "[]":
            return self.listed(call.args, scope), 0
        if name == "roll" and re.fullmatch(r"d[0-9]+", size := self.inside(call.args[0], scope, 0)):
            return size, _ATOM
        if name == "text":
            return "".join(self.inside(arg, scope, 0) for arg in call.args), 0
        if rank == _ATOM:
            return f"{name}({self.listed(call.args, scope)})", _ATOM
        left = self.inside(call.args[0], scope, rank + 1 if name == "^" else rank)
        right = self.inside(call.args[1], scope, rank if name in ("+", "*") else rank + 1)
        if name == "+" and self.fold and right in ("0", "+0"):
            return left, rank
        if name == "+" and right[:1] in ("−", "+"):
            name, right = right[0], right[1:]
        return f"{left} {_SIGNS.get(name, name)} {right}", rank
