"""Filters, sorts and groups rows."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from rulepress.diagnostics import fault
from rulepress.formula.display import display, fixed_value
from rulepress.formula.tree import Literal
from rulepress.formula.values import Number, Value, read_number, show
from rulepress.rules.rows import cells
from rulepress.rules.rows.entries import Entry, FieldPath
from rulepress.rules.rows.numbers import Amount
from rulepress.rules.rows.table import Rows
from rulepress.source.files import natural_key
from rulepress.source.yaml import Text, text_at


@dataclass(frozen=True)
class Ordering:
    steps: tuple[str, ...]
    falling: bool = False


@dataclass(frozen=True)
class EntryGroup:
    value: Value
    """None for the entries that have nothing in the field."""
    entries: list[Entry]


def orderings(table: Rows, written: Text | None) -> list[Ordering]:
    """`school, -level` is by school, and then from the highest level down."""
    if not written:
        return []
    words = [word.strip() for word in written.split(",") if word.strip()]
    return [Ordering(table.path(word.lstrip("-−"), written.at), word[0] in "-−") for word in words]


def select(table: Rows, where: Text | None = None, sort: Text | None = None) -> list[Entry]:
    """The entries that meet `where`, in the order of `sort`, or else as they are written."""
    entries = list(table.rows)
    if where:
        entries = list(filter(table.formula(where).holds, entries))
    for ordering in reversed(orderings(table, sort)):
        _check_units(table, entries, ordering, sort)
        entries.sort(key=partial(_rank, table, ordering), reverse=ordering.falling)
    return entries


def groups(table: Rows, entries: Sequence[Entry], ordering: Ordering) -> list[EntryGroup]:
    """An entry with several items in the field, such as `Sorcerer, Wizard`, is in the group of each."""
    found: dict[object, EntryGroup] = {}
    for entry in entries:
        value = value_of(table, entry, FieldPath(ordering.steps, as_items=True))
        items = value if isinstance(value, tuple) else (value,)
        for item in items or (None,):
            order = _order(item, ordering.falling)
            group = found.setdefault(repr(order), EntryGroup(None if item == "" else item, []))
            if not group.entries or group.entries[-1] is not entry:
                group.entries.append(entry)
    return sorted(found.values(), key=lambda group: _order(group.value, ordering.falling), reverse=ordering.falling)


def value_of(table: Rows, entry: Entry, path: FieldPath) -> Value:
    """A field's value or, if it needs dice or a character, its formula as text."""
    cell, library = table.cell(entry, path), table.library
    fixed = cell if isinstance(cell, Literal) else fixed_value(cell, library)
    return fixed.value if fixed else display(cell, library)


def _amounts(table: Rows, entry: Entry, steps: tuple[str, ...]) -> list[Amount]:
    node, field = table.node(entry, steps), table.fields.get(steps[0])
    if not isinstance(node, Text) or not field or field.role == "name" or (field.typed and field.type == "text"):
        return []
    return field.notation.amounts(text_at(cells.plain_words(node), node.at))


def _check_units(table: Rows, entries: Sequence[Entry], ordering: Ordering, written: Text | None) -> None:
    """Amounts in one unit need no rate, and a few among words are only words."""
    amounts = [found for entry in entries if (found := _amounts(table, entry, ordering.steps))]
    units = sorted({amount.unit for found in amounts for amount in found})
    if len(units) < 2 or len(amounts) * 2 < sum(not cells.is_empty(table.node(one, ordering.steps)) for one in entries):
        return
    id = ordering.steps[0]
    if unrated := [unit for unit in units if unit not in table.fields[id].notation.rates]:
        message = f"`{id}` cannot be sorted by amount: it has {', '.join(units)}, and no rate for {', '.join(unrated)}"
        hint = (
            f"Say what each is worth, as in `units: {{{units[0]}: 1, {units[1]}: 10}}`. "
            f"To sort by spelling, add `fields: {{{id}: text}}`."
        )
        raise fault(message, written.at if written else table.at, hint)


def _lowest_in_range(text: str) -> int | None:
    """`3-5` and `10+` stand among the numbers."""
    start = re.fullmatch(r"([0-9]{1,9})(?:\+| ?[-–] ?[0-9]+)", text)
    return int(start[1]) if start else None


def _rank(table: Rows, ordering: Ordering, entry: Entry) -> tuple[int, Number, list[str]]:
    value = value_of(table, entry, FieldPath(ordering.steps))
    if isinstance(value, str) and (lowest := _lowest_in_range(value)) is not None:
        return _order(lowest, ordering.falling)
    if isinstance(value, str) and len(amounts := _amounts(table, entry, ordering.steps)) == 1:
        return _order(amounts[0].number, ordering.falling)
    return _order(value, ordering.falling)


def _order(value: Value, falling: bool) -> tuple[int, Number, list[str]]:
    """Numbers, then words whatever their case and accents. Blanks come last in both directions."""
    if value is None or value in ("", ()):
        return (-1 if falling else 2), 0, []
    number = read_number(value) if isinstance(value, str) else value
    if number is not None and not isinstance(number, tuple):
        return 0, number + 0, []
    letters = unicodedata.normalize("NFD", show(value))
    # Й is a letter of its own, and not an И with an accent.
    plain = "".join(char for char in letters if not unicodedata.combining(char) or char == "\u0306")
    return 1, 0, natural_key(plain.lstrip("\"'“‘„«(¿¡"))
