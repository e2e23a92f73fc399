"""A field of rows as a table, with aligned columns. Named rows that are narrow stand in several, side by side."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from rulepress.formula.values import show
from rulepress.rules.model import ValueInfo
from rulepress.rules.types.rows import RowsType
from rulepress.sheet.model import GUTTER, NORMAL, Cell, Item, ItemRow
from rulepress.sheet.parts.base import LETTER, Frame, SheetPart, with_lines

if TYPE_CHECKING:
    from rulepress.sheet.items import ItemMaker

HEADING_LETTER, NAME_LETTER, PADDING = 1.75, 1.7, 2.2
NUMBER, BOX = 10.5, 4.9
LEAST_TEXT, USUAL_TEXT, LONGEST_NAME = 18.0, 40.0, 42.0
PRINTED_LETTER = 1.6
SHORT_TEXT = 6
"""Letters. A column of dice or such codes is as narrow as one of numbers."""
MOST_ROWS_TOGETHER = 20


@dataclass(frozen=True)
class TableColumn:
    heading: str
    unit: str
    least: float
    wanted: float
    """More than `least` for a column of words."""
    written: bool = False
    """A player writes words in it, so it takes the room that is left."""
    squeezed: float = 0
    """What it can give up on narrow paper, where its heading must then break."""
    share: float = 0
    """Of the table's width, in percent."""

    @property
    def has_words(self) -> bool:
        return self.wanted > self.least


@dataclass(frozen=True)
class SheetTableLine:
    name: str
    cells: tuple[Item, ...]
    spans: tuple[int, ...]
    """How many columns each cell takes. 0 is one that is absent."""

    @property
    def places(self) -> Iterator[tuple[int, Item | None, int]]:
        """Each cell with its column and span, less those that another spans. One that is absent is None."""
        covered = 0
        for column, (cell, span) in enumerate(zip(self.cells, self.spans, strict=True)):
            if span or column >= covered:
                yield column, cell if span else None, span or 1
            covered = max(covered, column + span)


@dataclass(frozen=True)
class RowTable:
    columns: tuple[TableColumn, ...]
    """The first is for the rows' names, if they have any."""
    lines: tuple[SheetTableLine, ...]
    written_in: bool
    """Has words to write, which need more height than numbers and ticks."""
    has_headings: bool = True


class RowsPart(SheetPart):
    def finished(self, item: Item, info: ValueInfo, maker: "ItemMaker") -> Item:
        rows, infos = info.type, maker.rules.values
        assert isinstance(rows, RowsType)
        columns, cells, spans = [], [], []
        for column, heading in zip(rows.columns, rows.headings, strict=True):
            ids = [rows.cell(info.id, row, column) for row in rows.rows]
            words = [rows.words_in(row, column) for row in rows.rows]
            own_spans = [rows.span(row, column) for row in rows.rows]
            shown = [id for id in ids if id not in maker.rules.hidden]
            # A column with no cell of its own still takes the room that others span.
            if shown or any(words) or not any(own_spans):
                cells.append([_cell(infos[id], text, maker) for id, text in zip(ids, words, strict=True)])
                spans.append(own_spans)
                present = [cell for cell in cells[-1] if cell.id in shown or not cell.fields] or cells[-1]
                calculated = all(infos[id].calculated for id in shown)
                columns.append(_column(heading if rows.has_headings else "", present, calculated))
        written_in = any(column.written for column in columns)
        names = rows.names if rows.names and rows.has_row_names else [""] * len(rows.rows)
        if any(names):
            longest = min(LONGEST_NAME, max(map(len, rows.names)) * NAME_LETTER + PADDING)
            columns.insert(0, TableColumn("", "", longest, longest + 1))
        lines = tuple(map(SheetTableLine, names, zip(*cells, strict=True), zip(*spans, strict=True)))
        fields = tuple(field for line in lines for _, cell, _ in line.places if cell for field in cell.fields)
        return replace(item, fields=fields, data=RowTable(tuple(columns), lines, written_in, rows.has_headings))

    def least_width(self, item: Item) -> float:
        return float(sum(column.least for column in item.data.columns))

    def rows(self, items: list[Item], frame: Frame) -> Iterator[ItemRow]:
        for item in items:
            table: RowTable = item.data
            across = 1
            if table.lines[0].name and not table.written_in:
                fitting = int((frame.width + GUTTER) / (self.least_width(item) + GUTTER))
                across = max(1, min(fitting, len(table.lines) // 2))
            table = _fitted(table, (frame.width + GUTTER) / across - GUTTER, frame.most_lines)
            for start in range(0, len(table.lines), MOST_ROWS_TOGETHER * across):
                run = table.lines[start : start + MOST_ROWS_TOGETHER * across]
                down = math.ceil(len(run) / across)
                shares = [replace(table, lines=run[first : first + down]) for first in range(0, len(run), down)]
                cells = tuple(Cell(replace(item, data=share), 100 / across, frame.label(item)) for share in shares)
                yield ItemRow("rows", cells, titled=start == 0)

    def eased(self, row: ItemRow) -> int:
        return len(row.cells[0].item.data.lines)


def _cell(info: ValueInfo, words: str, maker: "ItemMaker") -> Item:
    """A cell to write in is only as tall as what is really in it, since one long entry would heighten every row."""
    if words:
        return Item("words", info.id, info.label, (), words, prose=maker.inline(words, info.at))
    item = maker.item(info)
    if item.kind != "line" or info.calculated or info.menu:
        return item
    texts = [show(info.given), *(show(character.values.get(info.id)) for character in maker.characters)]
    return replace(item, fields=(replace(item.fields[0], sample=max(texts, key=len)),))


def _column(heading: str, cells: list[Item], calculated: bool) -> TableColumn:
    printed = max((len(cell.description) for cell in cells if not cell.fields), default=0) * PRINTED_LETTER
    cells = [cell for cell in cells if cell.fields]
    if printed and not any(cell.kind == "line" for cell in cells):
        least = min(printed, LEAST_TEXT) + PADDING
        others = _column(heading, cells, calculated).least if cells else 0
        return TableColumn(heading, "", max(least, others), max(others, min(printed, 2 * USUAL_TEXT) + PADDING) + 1)
    first = cells[0]
    word = max(map(len, f"{heading} {first.unit}".split()), default=0) * HEADING_LETTER + PADDING
    letters = max(len(cell.fields[0].sample) for cell in cells)
    if first.kind == "clock":
        least = first.data.size + PADDING
    elif first.kind == "track":
        least = max(cell.data.length(len(cell.data.boxes), NORMAL) for cell in cells) + PADDING
    elif first.fields[0].control == "tick":
        least = BOX * max(len(cell.fields) for cell in cells) + PADDING + len(first.fields) // 5
    elif first.kind != "line" or (calculated and letters <= SHORT_TEXT):
        least = max(NUMBER, letters * LETTER + PADDING)
    else:
        wanted = letters * LETTER + PADDING if calculated or first.fields[0].menu else USUAL_TEXT
        least = max(word, LEAST_TEXT)
        wanted = max(least + 1, min(wanted, 2 * USUAL_TEXT))
        return TableColumn(heading, first.unit, least, wanted, written=not calculated, squeezed=least - LEAST_TEXT)
    return TableColumn(heading, first.unit, max(word, least), max(word, least), squeezed=max(0, word - least))


def _widened(widths: list[float], claims: list[float], whole: float, at_most: bool) -> list[float]:
    """Shares out what is left of `whole` in proportion to the claims, and `at_most` no more than is claimed."""
    spare = max(0, whole - sum(widths))
    part = spare / sum(claims) if any(claims) else 0
    if at_most:
        part = min(part, 1)
    return [width + part * claim for width, claim in zip(widths, claims, strict=True)]


def _fitted(table: RowTable, width: float, most_lines: int) -> RowTable:
    """Shares the width out, and gives long words more lines."""
    widths = [column.least - column.squeezed for column in table.columns]
    widths = _widened(widths, [column.squeezed for column in table.columns], width, at_most=True)
    widths = _widened(widths, [column.wanted - column.least for column in table.columns], width, at_most=True)
    takers = [column.wanted * column.has_words for column in table.columns]
    if not table.written_in:
        takers = [column.wanted if column.has_words else column.wanted / 4 for column in table.columns]
    widths = _widened(widths, takers, width, at_most=False)
    shares = [100 * own / sum(widths) for own in widths]
    columns = tuple(replace(column, share=share) for column, share in zip(table.columns, shares, strict=True))

    def roomy(cell: Item, room: float) -> Item:
        if cell.kind != "line" or cell.fields[0].menu:
            return cell
        # A field sets two small rows on a line before it gives up.
        field = with_lines(cell.fields[0], 2 * room)
        return replace(cell, fields=(replace(field, lines=min(field.lines, most_lines)),))

    lines = []
    for line in table.lines:
        rooms = widths[len(widths) - len(line.cells) :]
        lines.append(replace(line, cells=tuple(map(roomy, line.cells, rooms))))
    return replace(table, columns=columns, lines=tuple(lines))
