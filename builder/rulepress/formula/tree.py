"""The nodes of a formula. The parser gives the first five; linking resolves names into the rest."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import TypeAlias

from rulepress.diagnostics import Position
from rulepress.formula.values import Value

DIGIT_DICE = ("66", "666", "6666")
"""Sizes that stand for several d6, read as digits."""


@dataclass(frozen=True)
class _Node:
    at: Position | None = field(default=None, compare=False, kw_only=True, repr=False)


@dataclass(frozen=True)
class Literal(_Node):
    value: Value


@dataclass(frozen=True)
class Name(_Node):
    id: str


@dataclass(frozen=True)
class Member(_Node):
    target: "Expr"
    name: str


@dataclass(frozen=True)
class Call(_Node):
    """An operator or a built-in function; before linking, any call."""

    name: str
    args: tuple["Expr", ...]


@dataclass(frozen=True)
class Dice(_Node):
    count: "Expr"
    sides: "Expr"
    special: str = ""
    """`%`, `F`, or one of DIGIT_DICE."""
    keep: str = ""
    """`kh`, `kl`, `dh` or `dl`, applied to `kept` dice."""
    kept: int = 0
    explodes: bool = False
    bare: bool = field(default=False, compare=False)
    """Written `d6`, not `1d6`."""
    keeps_first: bool = False
    """`2d6kh1!`: only the dice that are kept explode."""
    rerolled: frozenset[int] = frozenset()
    """Faces that are rolled again until another comes up, or just once with `rerolls_once`."""
    rerolls_once: bool = False
    digit_order: str = ""
    """`rising` or `falling`, for digit dice that are sorted before they are read."""


@dataclass(frozen=True)
class Parameter(_Node):
    id: str


@dataclass(frozen=True)
class Apply(_Node):
    """A call of the game's own function or roll."""

    function: str
    args: tuple["Expr", ...]


@dataclass(frozen=True)
class Lookup(_Node):
    """A cell of a table by its keys; with none, by the table's own roll."""

    table: str
    args: tuple["Expr", ...]
    column: int = 0


@dataclass(frozen=True)
class Column(_Node):
    """Another cell of the row whose first result is `target`, or of each such row if that is a list."""

    table: str
    target: "Expr"
    column: int


@dataclass(frozen=True)
class Successes(_Node):
    pool: tuple[Dice, ...]
    comparison: str
    target: "Expr"


Expr: TypeAlias = Literal | Name | Member | Call | Dice | Parameter | Apply | Lookup | Column | Successes


def children(expr: Expr) -> tuple[Expr, ...]:
    match expr:
        case Call() | Apply() | Lookup():
            return expr.args
        case Member() | Column():
            return (expr.target,)
        case Dice():
            return (expr.count, expr.sides)
        case Successes():
            return (*expr.pool, expr.target)
    return ()


def mapped(expr: Expr, change: Callable[[Expr], Expr]) -> Expr:
    """The same node, with each child changed."""
    match expr:
        case Call() | Apply() | Lookup():
            return replace(expr, args=tuple(map(change, expr.args)))
        case Member() | Column():
            return replace(expr, target=change(expr.target))
        case Dice():
            return replace(expr, count=change(expr.count), sides=change(expr.sides))
        case Successes():
            pool = tuple(replace(dice, count=change(dice.count), sides=change(dice.sides)) for dice in expr.pool)
            return replace(expr, pool=pool, target=change(expr.target))
    return expr


def walk(expr: Expr) -> Iterator[Expr]:
    pending = [expr]
    while pending:
        yield (node := pending.pop())
        pending += reversed(children(node))
