"""A choice with all its entries printed: as a checklist with their text, or as options in a line."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from rulepress.diagnostics import RulepressError
from rulepress.formula.display import fixed_value
from rulepress.formula.library import Library
from rulepress.formula.tree import Column, Name, walk
from rulepress.formula.values import is_number, read_number, typeset
from rulepress.rules.model import ValueInfo
from rulepress.rules.rows.entries import Entry
from rulepress.rules.rows.table import Rows, rows_in
from rulepress.rules.types.checklist import ChecklistType
from rulepress.sheet.model import GUTTER, Cell, Field, Item, ItemRow, Mark
from rulepress.sheet.parts.base import Frame, SheetPart

if TYPE_CHECKING:
    from rulepress.sheet.items import ItemMaker

NARROWEST_TEXT = 62.0
LETTER = 1.5
MOST_COLUMNS = 5
MOST_LINES_TOGETHER = 30
"""A page can only end between rows, so a long list has several."""


@dataclass(frozen=True)
class Listed:
    field: Field
    name: str = ""
    """As HTML, like `text`. Empty for a line to write on."""
    text: str = ""
    figures: str = ""
    """What the sheet's formulas take from it, such as "Load 2"."""


@dataclass(frozen=True)
class Checklist:
    entries: tuple[Listed, ...]
    hint: str = ""
    """How many to choose."""


class ChecklistPart(SheetPart):
    MARK: Mark = "tick"
    HAS_TEXT = True

    def finished(self, item: Item, entry: ValueInfo, maker: "ItemMaker") -> Item:
        assert isinstance(entry.type, ChecklistType)
        table, names = rows_in(maker.rules.library, entry.table), entry.type.names
        added = _read_columns(entry.id, maker.rules.library)
        boxes = {
            name: self._listed(replace(field, label=f"{item.label}: {name}", mark=self.MARK), name, table, added, maker)
            for name, field in zip(names, item.fields, strict=False)
        }
        lines = [
            Listed(replace(field, control="text", label=f"{item.label} {number}"))
            for number, field in enumerate(item.fields[len(names) :], 1)
        ]
        words = maker.labels["choose_more" if entry.given else "choose"]
        count = entry.picks if entry.picks.isdecimal() else f"({entry.picks})"
        hint = words.replace("#", count) if entry.picks and not item.description else ""
        listed = (*boxes.values(), *lines)
        return replace(item, fields=tuple(one.field for one in listed), data=Checklist(listed, hint))

    def _listed(self, field: Field, name: str, table: Rows, added: list[Column], maker: "ItemMaker") -> Listed:
        row = table.row_giving(name)
        assert isinstance(row, Entry)
        figures = [_figure(name, column, maker.rules.library) for column in added]
        text = maker.blocks(table.text_of(row), row.at) if self.HAS_TEXT else ""
        return Listed(field, maker.inline(row.printed[0], row.at), text, ", ".join(filter(None, figures)))

    def rows(self, items: list[Item], frame: Frame) -> Iterator[ItemRow]:
        for item in items:
            across = _columns(item.data.entries, frame.width)
            letters = (frame.width + GUTTER) / across / LETTER
            for number, run in enumerate(_runs(item.data.entries, letters, MOST_LINES_TOGETHER * across)):
                hint = item.data.hint if number == 0 else ""
                shares = [replace(item, data=Checklist(share)) for share in _shared(run, letters, across)]
                cells = tuple(Cell(share, 100 / across, frame.label(item)) for share in shares)
                yield ItemRow("checklist", cells, titled=number == 0, hint=hint)

    def eased(self, row: ItemRow) -> int:
        return max(len(cell.item.data.entries) for cell in row.cells)


class OptionsPart(ChecklistPart):
    STANDS_ALONE = False
    MARK = "dot"
    HAS_TEXT = False

    def rows(self, items: list[Item], frame: Frame) -> Iterator[ItemRow]:
        return (ItemRow(item.kind, (Cell(item, 100, frame.label(item)),)) for item in items)

    def eased(self, row: ItemRow) -> int:
        return 1


def _read_columns(id: str, library: Library) -> list[Column]:
    """What a character's formulas take from a choice's entries, which a player with a pencil needs too."""
    nodes = (node for variable in library.values.values() if variable.rule for node in walk(variable.rule))
    return list(dict.fromkeys(node for node in nodes if isinstance(node, Column) and node.target == Name(id)))


def _figure(name: str, column: Column, library: Library) -> str:
    table = rows_in(library, column.table)
    with suppress(RulepressError):
        fixed = fixed_value(table.beside(name, column.column), library)
        if fixed and (is_number(fixed.value) or read_number(typeset(fixed.value)) is not None):
            return f"{table.heading(column.column)}\u00a0{typeset(fixed.value)}"
    return ""


def _columns(entries: Sequence[Listed], width: float) -> int:
    longest = max(len(one.name) + len(one.text) + len(one.figures) for one in entries)
    narrowest = min(NARROWEST_TEXT, 7 + LETTER * max(longest, 12))
    return max(1, min(int((width + GUTTER) / (narrowest + GUTTER)), math.ceil(len(entries) / 2), MOST_COLUMNS))


def _lines(entry: Listed, letters: float) -> int:
    return math.ceil((len(entry.name) + len(entry.text)) / letters) or 1


def _runs(entries: Sequence[Listed], letters: float, most_lines: float) -> list[list[Listed]]:
    runs: list[list[Listed]] = [[]]
    for entry in entries:
        if runs[-1] and sum(_lines(one, letters) for one in [*runs[-1], entry]) > most_lines:
            runs.append([])
        runs[-1].append(entry)
    return runs


def _shared(entries: Sequence[Listed], letters: float, across: int) -> list[tuple[Listed, ...]]:
    """In columns that are as even as can be."""
    height = math.ceil(sum(_lines(entry, letters) for entry in entries) / across)
    while len(columns := _runs(entries, letters, height)) > across:
        height += 1
    return list(map(tuple, columns))
