"""A collection as formulas see it: one small table for each field that they name, made when it is first named.

So a field's formulas are compiled only if they are needed, and a sheet stores only the fields that it reads.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol

from rulepress.diagnostics import Position, fault
from rulepress.formula.library import Library, Row, Table
from rulepress.formula.tree import Call, Column, Expr, Literal, Lookup, Member
from rulepress.formula.values import Value, make_id, show

WITHHELD = "…"
"""Stands for a hidden entry's name in a formula, which a book may print and a sheet stores."""


@dataclass(frozen=True)
class FieldPath:
    steps: tuple[str, ...] = ()
    """`school.name` has two. With none, this is the entry itself."""
    as_items: bool = False
    """Text is split at its commas."""


class FieldOwner(Protocol):
    def table(self, path: FieldPath, at: Position | None, entry: str = "") -> "FieldTable":
        """The field of every entry, or of the one that is named."""

    def lacks(self, name: str, at: Position | None) -> Exception: ...

    def hides(self, name: str) -> bool: ...


@dataclass(frozen=True, kw_only=True)
class FieldTable(Table):
    """The first result is the entry's name, and the second is the field."""

    owner: FieldOwner = field(compare=False, repr=False)
    path: FieldPath = field(default_factory=FieldPath)
    by_id: Mapping[str, Row] = field(compare=False, repr=False)
    """Each row under the ids of its key and of its printed name."""
    numbered: bool = False
    """A list to roll on, whose keys are numbers."""

    def find(self, keys: Sequence[Value]) -> Row | None:
        return super().find(keys) if self.numbered else self.row_giving(keys[0])

    def row(self, keys: Sequence[Value], at: Position | None) -> Row:
        if self.numbered or self.find(keys):
            return super().row(keys, at)
        raise self.owner.lacks(show(keys[0]), at)

    def row_giving(self, result: Value) -> Row | None:
        return self.by_id.get(make_id(show(result)))

    def hides(self, name: Value) -> bool:
        return isinstance(name, str) and self.owner.hides(name)

    def member(self, target: Expr, member: Member) -> Expr:
        return self._reach(target, FieldPath((*self.path.steps, member.name)), member.at)

    def items(self, target: Expr) -> Expr:
        return self._reach(target, replace(self.path, as_items=True), target.at)

    def _reach(self, target: Expr, path: FieldPath, at: Position | None) -> Expr:
        match target:
            case Lookup(args=(Literal() as name,)) if not self.numbered:
                if name.value is None:
                    raise fault("this names no entry", name.at, "Put an entry's name between the quotes.")
                return replace(target, table=self.owner.table(path, at, show(name.value)).id, column=1)
            case Lookup(args=(_,)) if not self.numbered:
                return replace(target, table=self.owner.table(path, at).id, column=1)
            case Column() if self.path.steps:
                return replace(target, table=self.owner.table(path, at).id)
        return Column(self.owner.table(path, at).id, target, 1, at=at)


def field_table(expr: Expr, library: Library) -> FieldTable | None:
    """The table of the entry or field that a linked formula gives, if it plainly gives one."""
    table = library.tables[expr.table] if isinstance(expr, Lookup | Column) else library.origin(expr)
    return table if isinstance(table, FieldTable) else None


def as_items(expr: Expr, library: Library) -> Expr:
    """A field such as `Sorcerer, Wizard` as a list, for has(…) and count(…). Anything else stays as it is."""
    table = field_table(expr, library)
    return table.items(expr) if table and table.path.steps else expr


def with_printed_names(expr: Expr, table: Table | None) -> Expr:
    """Names that are typed in a formula, alone or as a list, as a character of this edition has them."""
    if table is None:
        return expr

    def printed(name: Value) -> Value:
        if isinstance(name, tuple):
            return tuple(map(printed, name))
        return WITHHELD if table.hides(name) else table.printed_name(name)

    match expr:
        case Literal():
            return replace(expr, value=printed(expr.value))
        case Call("[]"):
            return replace(expr, args=tuple(with_printed_names(item, table) for item in expr.args))
    return expr
