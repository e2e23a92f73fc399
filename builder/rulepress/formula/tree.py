"""The nodes of a formula. The parser gives the first five; linking resolves names into the rest."""

from collections.abc import Callable, Iterator, Mapping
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
    """Of a function, or a name that `let` gives."""

    id: str
    definition: "Expr | None" = field(default=None, compare=False, repr=False)
    """Its line under `let`."""


@dataclass(frozen=True)
class Let(_Node):
    """Each line is worked out once, and is a parameter to those after it and to the body."""

    lines: tuple[tuple[str, "Expr"], ...]
    body: "Expr"


@dataclass(frozen=True)
class Apply(_Node):
    """A call of the game's own function or roll."""

    function: str
    args: tuple["Expr", ...]
    part: str = ""
    """What a dot after the call asks for, in place of its result: its outcome, or a line of its `let`."""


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
    """count(pool >= target)"""

    pool: "Expr"
    comparison: str
    target: "Expr"


@dataclass(frozen=True)
class FacedDice(_Node):
    """Dice whose faces are the rows of a table."""

    count: "Expr"
    table: str


@dataclass(frozen=True)
class Hand(_Node):
    """Rows of a table without repeats, leaving out those that are `drawn` already."""

    count: "Expr"
    table: str
    drawn: "Expr"


@dataclass(frozen=True)
class FaceColumn(_Node):
    """What each of some dice with faces, or each card of a hand, has in one column."""

    target: "Expr"
    columns: tuple[tuple[str, int], ...]
    """The tables that have the column, each with its place there. There are none for `.sides`."""
    name: str


@dataclass(frozen=True)
class Repeat(_Node):
    """A cell that says to roll on a table several times."""

    table: str
    times: "Expr"
    column: int = 0
    is_own: bool = False
    """It is a cell of that very table."""


Expr: TypeAlias = (
    Literal
    | Name
    | Member
    | Call
    | Dice
    | Parameter
    | Let
    | Apply
    | Lookup
    | Column
    | Successes
    | FacedDice
    | Hand
    | FaceColumn
    | Repeat
)

_CHILDREN: dict[type, tuple[str, ...]] = {
    Member: ("target",),
    Column: ("target",),
    FaceColumn: ("target",),
    Dice: ("count", "sides"),
    Successes: ("pool", "target"),
    FacedDice: ("count",),
    Hand: ("count", "drawn"),
    Repeat: ("times",),
}


def children(expr: Expr) -> tuple[Expr, ...]:
    match expr:
        case Literal() | Name() | Parameter():
            return ()
        case Call() | Apply() | Lookup():
            return expr.args
        case Let():
            return (*(line for _, line in expr.lines), expr.body)
    return tuple(getattr(expr, name) for name in _CHILDREN[type(expr)])


def mapped(expr: Expr, change: Callable[[Expr], Expr]) -> Expr:
    """The same node, with each child changed."""
    match expr:
        case Literal() | Name() | Parameter():
            return expr
        case Call() | Apply() | Lookup():
            return replace(expr, args=tuple(map(change, expr.args)))
        case Let():
            return replace(expr, lines=tuple((id, change(line)) for id, line in expr.lines), body=change(expr.body))
    return replace(expr, **{name: change(getattr(expr, name)) for name in _CHILDREN[type(expr)]})  # type: ignore[arg-type]


def walk(expr: Expr) -> Iterator[Expr]:
    pending = [expr]
    while pending:
        yield (node := pending.pop())
        pending += reversed(children(node))


def substituted(expr: Expr, values: Mapping[Name | Parameter, Expr]) -> Expr:
    if isinstance(expr, Name | Parameter):
        return values.get(expr, expr)
    return mapped(expr, lambda child: substituted(child, values))


def terms(expr: Expr, sign: int = 1) -> Iterator[tuple[int, Expr]]:
    """The parts of a sum, each with 1 or -1."""
    match expr:
        case Call("+", (left, right)):
            yield from (*terms(left, sign), *terms(right, sign))
        case Call("-", (left, right)):
            yield from (*terms(left, sign), *terms(right, -sign))
        case Call("-x", (inner,)):
            yield from terms(inner, -sign)
        case _:
            yield sign, expr


def branch(call: Call, test: object) -> Expr:
    """What is left to work out of `if`, `and` or `or` once the first part is known."""
    if call.name == "if":
        return call.args[1 if test else 2]
    if bool(test) == (call.name == "or"):
        return Literal(bool(test))
    return Call("not", (Call("not", (call.args[1],)),))


def rolls_own_table(cell: Expr) -> bool:
    return not isinstance(cell, Literal) and any(isinstance(node, Repeat) and node.is_own for node in walk(cell))
