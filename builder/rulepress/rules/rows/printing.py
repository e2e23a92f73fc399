"""Rows as the headings and cells of a printed table, in Markdown."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulepress.formula.values import escaped, typeset
from rulepress.rules.rows import cells
from rulepress.rules.rows.entries import NAME_PATH, Entry, FieldPath
from rulepress.rules.rows.selection import value_of
from rulepress.rules.rows.table import Rows
from rulepress.schema.spec import readable
from rulepress.source.yaml import text_at

LONGEST_CELL = 120
"""Characters: a collection's longer fields are left to its entries."""


@dataclass(frozen=True)
class PrintedColumn:
    heading: str
    cells: list[str]


def printed_columns(
    table: Rows, entries: Sequence[Entry], chosen: Sequence[tuple[str, ...]] = (), with_die: bool = True
) -> list[PrintedColumn]:
    """What a row is rolled for or looked up by comes first, unless it is among the `chosen` fields."""
    fields = table.fields.values()
    if table.is_collection:
        short = (field for field in fields if field.is_detail and _is_short(table, field.id))
        details = (_column(table, entries, (field.id,)) for field in short)
        return [_column(table, entries, NAME_PATH.steps), *(column for column in details if any(column.cells))]
    chosen = [(table.naming,) if steps == NAME_PATH.steps else steps for steps in chosen]
    keys = [(id,) for id in list(table.fields)[: table.key_count]]
    paths = [key for key in keys if key not in chosen] + chosen
    if not chosen:
        paths += [(field.id,) for field in fields if (field.id,) not in keys and not field.hidden]
    columns = [_column(table, entries, steps) for steps in paths if table.fields[steps[0]].role != "die"]
    if with_die and has_die(table):
        columns.insert(0, PrintedColumn(table.headings[0], [entry.keys[0].text for entry in entries]))
    return columns


def has_die(table: Rows) -> bool:
    """Whether its first column is one to roll on. Nobody rolls a d1."""
    is_rolled = table.taken_from is not None or next(iter(table.fields.values())).role == "die"
    return is_rolled and not (table.listed and len(table.rows) == 1)


def _is_short(table: Rows, id: str) -> bool:
    return all(len(str(entry.fields.get(id, ""))) <= LONGEST_CELL for entry in table.rows)


def _column(table: Rows, entries: Sequence[Entry], steps: tuple[str, ...]) -> PrintedColumn:
    if steps == NAME_PATH.steps and table.is_collection:
        return PrintedColumn(table.name_label, [escaped(entry.name) for entry in entries])
    field = table.fields[steps[0]]
    label = readable(steps[-1]) if steps[1:] else field.label
    heading = f"{label} ({field.unit})" if field.unit else label
    return PrintedColumn(heading, [_cell(table, entry, steps) for entry in entries])


def _cell(table: Rows, entry: Entry, steps: tuple[str, ...]) -> str:
    node, field = table.node(entry, steps), table.fields[steps[0]]
    is_tick = table.is_collection and field.type == "tick"
    if node is not None and not cells.is_empty(node) and not is_tick:
        node = field.with_sign(node)
        return cells.unguarded(table.filled(entry, text_at(cells.markdown_in(node), node.at)), node.at)
    value = value_of(table, entry, FieldPath(steps)) if is_tick or field.formula else None
    if isinstance(value, bool):
        return "✓" if value else ""
    return escaped(str(field.with_sign(text_at(typeset(value), entry.at))))
