"""A row with its cells as they were typed, and what is known of each column."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias

from rulepress.diagnostics import Position, fault
from rulepress.formula.library import Row
from rulepress.formula.tree import Expr
from rulepress.rules.rows import cells
from rulepress.rules.rows.numbers import Notation
from rulepress.schema.collections import EntryFieldSpec, EntryFormulaSpec
from rulepress.source.yaml import Node, Text, text_at

NAMING_FIELDS = ("label", "name")
"""Either gives a collection's entry a printed name other than its key."""
TEXT_FIELDS = ("text", "description")
Role: TypeAlias = Literal["name", "die", "key", "result"]
"""Of a column: it names the rows, or is rolled for, or looked up by, or else it tells something of them."""


@dataclass(frozen=True)
class FieldPath:
    steps: tuple[str, ...]
    """`school.name` has two."""
    as_items: bool = False
    """Text is split at its commas."""


NAME_PATH = FieldPath(("name",))


@dataclass(frozen=True, kw_only=True, eq=False)
class Entry(Row):
    cells: list[Expr]
    """One for each column that its table has compiled."""
    at: Position
    id: str
    """No other row of its table has it."""
    key: Text
    name: str
    fields: Mapping[str, Node]

    __eq__, __hash__ = object.__eq__, object.__hash__


@dataclass(frozen=True, kw_only=True)
class EntryField:
    id: str
    label: str
    at: Position
    role: Role = "result"
    type: str = ""
    """text, number, tick or list."""
    notation: Notation = field(default_factory=Notation)
    unit: str = ""
    drawn_as: str = ""
    """`track` or `clock`, for a number of boxes or segments to mark with a pencil."""
    signed: bool | None = None
    """It holds bonuses."""
    hidden: bool = False
    declared: bool = False
    """Is listed under `fields` or `derived`."""
    typed: bool = False
    """Its type was given, and not found."""
    formula: Text | None = None

    def with_sign(self, node: Node) -> Node:
        """A bonus as a book prints it: +2 or −1."""
        if not self.signed or not isinstance(node, Text) or not re.fullmatch(r"[-–]?[0-9][0-9.,/]*", node):
            return node
        return text_at(f"−{node[1:]}" if node[0] in "-–" else f"+{node}" if node != "0" else node, node.at)

    @property
    def is_detail(self) -> bool:
        """Whether an entry's usual layout prints it under the name."""
        return self.role in ("key", "result") and not self.hidden


def described(
    columns: Iterable[EntryField],
    entries: Sequence[Entry],
    notation: Notation,
    *declared: Mapping[str, EntryFieldSpec],
) -> dict[str, EntryField]:
    """The columns by id, each with what its cells show and what `derived` and `fields` say of it."""
    fields = {}
    for column in columns:
        nodes = [entry.fields[column.id] for entry in entries if column.id in entry.fields]
        for specs in declared:
            if column.id in specs:
                column = _as_declared(column, specs[column.id])
        column = replace(column, hidden=column.hidden or any(map(cells.is_withheld, nodes)))
        own = notation.of_column((node for node in nodes if isinstance(node, Text)), column.unit)
        fields[column.id] = replace(column, notation=own, type=column.type or cells.type_of(nodes, own))
    return fields


def _as_declared(column: EntryField, given: EntryFieldSpec) -> EntryField:
    if isinstance(given, EntryFormulaSpec) and not given.formula:
        raise fault(f"`{given.key}` has no formula", given.key.at, "Write it after the colon.")
    if given.type in ("track", "clock"):
        column = replace(column, type="number", drawn_as=given.type, typed=True)
        given = given.with_keys(type=None)
    return replace(
        column,
        label=str(given.label or column.label),
        type=given.type or column.type,
        unit=str(given.unit or column.unit),
        signed=column.signed if given.signed is None else given.signed,
        hidden=column.hidden or bool(given.hide),
        declared=True,
        typed=column.typed or bool(given.type),
        formula=given.formula if isinstance(given, EntryFormulaSpec) else column.formula,
    )
