"""The sums that a brew may hold in a variable's place, such as `$[floor(hp / 2)]`."""

import ast
import math
import operator
import re
from collections.abc import Callable, Mapping
from typing import Any

from rulepress.importers.numerals import roman
from rulepress.source.data.grid import column_letters

SIGNS = re.compile(r"[-+*/^(),]")
_OPERAND = re.compile(r"(?<![^-+*/^(),])[^-+*/^(),]++(?!\()")
_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}


def _figures(number: float) -> str:
    return f"{number:.15g}"


def _letters(number: float) -> str:
    return column_letters(int(number) - 1) if number >= 1 else _figures(number)


_FUNCTIONS: dict[str, Callable[[float], float | str]] = {
    "round": lambda number: math.floor(number + 0.5),
    "floor": math.floor,
    "ceil": math.ceil,
    "abs": abs,
    "sign": lambda number: "+" if number >= 0 else "-",
    "signed": lambda number: f"{number:+.15g}",
    "toRomans": lambda number: roman(int(number)).upper(),
    "toRomansUpper": lambda number: roman(int(number)).upper(),
    "toRomansLower": lambda number: roman(int(number)),
    "toChar": _letters,
    "toCharUpper": _letters,
    "toCharLower": lambda number: _letters(number).lower(),
}


def worked_out(written: str, values: Mapping[str, str]) -> str | None:
    """None if it is no sum, or names a variable that is no number."""

    def figures(operand: re.Match[str]) -> str:
        name = operand[0].strip()
        return name and f"({float(values.get(name, name))})"

    try:
        result = _value(ast.parse(_OPERAND.sub(figures, written).replace("^", "**").strip(), mode="eval").body)
    except (ValueError, SyntaxError, ArithmeticError, RecursionError):
        return None
    return result if isinstance(result, str) else _figures(result)


def _value(node: ast.expr) -> float | str:
    match node:
        case ast.Constant(float(number)):
            return number
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            return float(_OPERATORS[type(sign)](float(_value(left)), float(_value(right))))
        case ast.UnaryOp(sign, operand) if type(sign) in _OPERATORS:
            return float(_OPERATORS[type(sign)](float(_value(operand))))
        case ast.Call(ast.Name(name), [argument]) if name in _FUNCTIONS:
            return _FUNCTIONS[name](float(_value(argument)))
    raise ValueError(node)
