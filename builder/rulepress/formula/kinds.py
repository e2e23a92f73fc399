"""What kind of value a formula gives, and what it gives when every die is low or high."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from random import Random

from rulepress.diagnostics import RulepressError
from rulepress.formula.evaluate import Evaluator
from rulepress.formula.library import Library
from rulepress.formula.parser import COMPARISONS
from rulepress.formula.pool_links import PASS_ON_DICE, has_dice, sources
from rulepress.formula.tree import (
    Apply,
    Call,
    Column,
    Dice,
    Expr,
    FaceColumn,
    FacedDice,
    Hand,
    Let,
    Literal,
    Lookup,
    Name,
    Parameter,
    Repeat,
)
from rulepress.formula.values import Labelled, Value, is_number

_RESULTS = {
    **dict.fromkeys((*COMPARISONS, "and", "or", "not", "has"), "tick"),
    **{
        "[]": "list",
        "pick": "list",
        "draw": "list",
        "sets": "list",
        "text": "text",
        "item": "text",
        "percent": "text",
        "die": "die",
        "step": "die",
        "signed": "signed",
    },
}


class Kinds:
    """A kind is number, signed, die, text, list or tick, or "" for a blank."""

    def __init__(self, library: Library) -> None:
        self.library = library
        self._found: dict[object, str] = {}

    def of(self, expr: Expr, scope: Mapping[str, str] | None = None) -> str:
        match expr:
            case Literal():
                return _of_value(expr.value)
            case Parameter() if expr.definition:
                return self._once((id(expr.definition), *(scope or {}).items()), [expr.definition], scope or {})
            case Parameter():
                return (scope or {}).get(expr.id, "number")
            case Name():
                variable = self.library.values[expr.id]
                return "signed" if variable.signed else variable.kind
            case Apply():
                function, args = self.library.functions[expr.function], tuple(self.of(arg, scope) for arg in expr.args)
                own = dict(zip(function.parameters, args, strict=True))
                return self._once((function.id, expr.part, args), [self.library.body(expr)], own)
            case Let():
                return self.of(expr.body, scope)
            case Repeat() if expr.is_own and expr.times == Literal(1):
                return ""
            case Hand() | Repeat():
                return "list"
            case FacedDice():
                return self._of_faces(expr.count, [(expr.table, 0)])
            case FaceColumn():
                is_hand = self.of(expr.target, scope) == "list" and not has_dice(expr.target, self.library)
                return "list" if is_hand else self._of_faces(getattr(expr.target, "count", None), expr.columns)
            case Call("without") if not has_dice(expr.args[0], self.library):
                return "list"
            case Call("matched"):
                return "number" if all(isinstance(one, Dice) for one in sources(expr.args[0], self.library)) else "text"
            case Call(name) if name in PASS_ON_DICE:
                return "list" if self.of(expr.args[0], scope) == "list" else "number"
            case Call("pool"):
                are_lists = all(self.of(arg, scope) == "list" for arg in expr.args)
                return "list" if are_lists and any(map(_is_drawn, sources(expr, self.library))) else "number"
            case Call("default"):
                return _common(self.of(arg, scope) for arg in expr.args)
            case Column() if self.of(expr.target, scope) == "list":
                return "list"
            case Lookup() | Column():
                return self._of_column(expr.table, expr.column)
            case Call("if"):
                return _common(self.of(arg, scope) for arg in expr.args[1:])
            case Call("+") if "list" in [self.of(arg, scope) for arg in expr.args]:
                return "list"
            case Call():
                return _RESULTS.get(expr.name, "number")
        return "number"

    def _of_faces(self, count: Expr | None, columns: Iterable[tuple[str, int]]) -> str:
        """Numbers add up, and words are listed."""
        if all(self._of_column(table, column) in ("number", "signed", "tick", "") for table, column in columns):
            return "number"
        return "text" if count == Literal(1) else "list"

    def _of_column(self, table: str, column: int) -> str:
        """A column such as -1, 0, +1 is signed throughout."""
        if (table, column) not in self._found:
            kinds = {self.of(row.cells[column]) for row in self.library.tables[table].rows} - {""}
            self._found[table, column] = "signed" if kinds == {"signed", "number"} else _common(kinds)
        return self._found[table, column]

    def _once(self, key: object, exprs: Iterable[Expr], scope: Mapping[str, str]) -> str:
        if key not in self._found:
            self._found[key] = _common(self.of(expr, scope) for expr in exprs)
        return self._found[key]


def _is_drawn(expr: Expr) -> bool:
    return isinstance(expr, Hand | FaceColumn | FacedDice) or (isinstance(expr, Call) and expr.name == "pick")


def _of_value(value: Value) -> str:
    if isinstance(value, Labelled):
        return "die" if value.label.startswith("d") else "signed" if value.label[:1] in "+-" else "number"
    if isinstance(value, bool):
        return "tick"
    return "number" if is_number(value) else "list" if isinstance(value, tuple) else "text" if value else ""


def _common(kinds: Iterable[str]) -> str:
    found = set(kinds) - {""}
    if len(found) <= 1:
        return next(iter(found), "")
    return "list" if "list" in found else "text" if "text" in found else "number"


class _FixedRandom(Random):
    """Always gives the same number, so that every die shows its lowest face, or its highest."""

    def __init__(self, share: float) -> None:
        self.share = share

    def random(self) -> float:
        return self.share


def extremes(expr: Expr, library: Library, known: Mapping[str, Value] | None = None) -> list[Value]:
    """The results with every die on its lowest face and on its highest, where those can be worked out."""
    results = []
    for dice in (_FixedRandom(0), _FixedRandom(1 - 1e-9)):
        with suppress(RulepressError):
            results.append(Evaluator(library, known, lambda _, dice=dice: dice).evaluate(expr))  # type: ignore[misc]
    return [result for result in results if result is not None]
