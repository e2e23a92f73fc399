"""Sets a section's items in rows, for one width and one density. Lengths are in millimetres."""

import math
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import groupby

from rulepress.rules.model import NAME
from rulepress.sheet.model import NOTES, Cell, Density, Field, Item, ItemRow, SheetSection, Width
from rulepress.sheet.scores import score_rows

LINE = 7.0
"""Between writing lines."""
MOST_LINES = 12
MOST_NOTE_LINES = 24
GUTTER = 6.0
LETTER, CAPITAL = 1.75, 1.8
"""The usual width of a letter in a field, and of one in a label."""
LINE_CELL = 45.0


def rows_of(section: SheetSection, width: float, density: Density, most_lines: int) -> list[ItemRow]:
    """A field cannot run on to another page, so none gets more than `most_lines`."""
    rows: list[ItemRow] = []
    shown = [item if density.descriptions else replace(item, description="") for item in section.items]
    for kind, run in groupby(shown, lambda item: item.kind):
        items = list(run)
        # Tracked values are wider, so they stand together.
        tracked, plain = [item for item in items if item.current], [item for item in items if not item.current]
        items = tracked + plain if items[0].current and kind != "score" else plain + tracked
        if kind == "score":
            rows += score_rows(items, width, density)
        elif kind == "list":
            rows += [row for item in items for row in _list_rows(item, width, density, _label(item, section))]
        elif kind == "line":
            rows += _line_rows(items, section, width, most_lines)
        else:
            rows += _grid_rows(items, width, density)
    return rows


def _label(item: Item, section: SheetSection) -> str:
    return "" if item.label.casefold() == section.label.casefold() else item.label


def _lines_for(field: Field, width: float) -> Field:
    needed = sum(math.ceil(len(line) * LETTER / max(width, 10)) or 1 for line in field.sample.splitlines())
    most = MOST_NOTE_LINES if field.id == NOTES else MOST_LINES
    return replace(field, lines=max(field.lines, min(needed, most)))


def _line_rows(items: list[Item], section: SheetSection, width: float, most_lines: int) -> Iterator[ItemRow]:
    """Lines start on a common grid, and the longest in a row takes what the others leave."""
    across = max(1, round(width / LINE_CELL))

    def label_width(item: Item) -> float:
        return len(_label(item, section)) * CAPITAL + 2

    def wanted(item: Item) -> float:
        field = item.fields[0]
        letters = 4 if field.control == "number" else max(len(field.sample), 10) if field.sample else 15
        room = max(letters, 20) * LETTER * 1.6 if item.id == NAME else letters * LETTER
        return width if field.lines > 1 else label_width(item) + room

    rows = _spanned(items, wanted, width, across)
    # A short line is not left alone in the last row.
    if len(rows) > 1 and len(rows[-1]) == 1 < len(rows[-2]) and rows[-2][-1][1] + rows[-1][0][1] <= across:
        rows[-1].insert(0, rows[-2].pop())
    for row in rows:
        longest = max(row, key=lambda pair: (pair[0].id == NAME, wanted(pair[0]) / pair[1]))[0]
        cells = []
        for item, span in row:
            share = (span + (item is longest) * (across - sum(span for _, span in row))) / across
            room = share * (width + GUTTER) - GUTTER
            above = label_width(item) > room - (8 if item.fields[0].control == "number" else max(16, room * 0.45))
            field = _lines_for(item.fields[0], room if above else room - label_width(item))
            field = replace(field, lines=min(field.lines, most_lines))
            cells.append(Cell(replace(item, fields=(field,)), 100 * share, _label(item, section), above))
        yield ItemRow("line", tuple(cells))


def _spanned(
    items: list[Item], wanted: Callable[[Item], float], width: float, across: int
) -> list[list[tuple[Item, int]]]:
    """Rows of items, each with the cells of a grid that it spans."""
    rows: list[list[tuple[Item, int]]] = [[]]
    for item in items:
        span = min(across, math.ceil((wanted(item) + GUTTER) / (width + GUTTER) * across))
        if span + sum(taken for _, taken in rows[-1]) > across:
            rows.append([])
        rows[-1].append((item, span))
    return rows


def _list_rows(item: Item, width: float, density: Density, label: str) -> Iterator[ItemRow]:
    """Slots run down each column in turn."""
    letters = sorted(len(field.sample) for field in item.fields)[len(item.fields) // 2]
    most = max(1, min(int((width + GUTTER) / (max(letters, 20) * LETTER + 8)), len(item.fields) // 2, 3))
    down = math.ceil(
        len(item.fields) / (1 if len(item.fields) <= density.tall_lists and most < 3 and width < 120 else most)
    )
    across = math.ceil(len(item.fields) / down)
    fields = [_lines_for(field, width / across - 4) for field in item.fields]
    columns = [tuple(fields[start : start + down]) for start in range(0, len(fields), down)]
    yield ItemRow("list", tuple(Cell(replace(item, fields=column), 100 / across, label) for column in columns))


def _grid_rows(items: list[Item], width: float, density: Density) -> Iterator[ItemRow]:
    across = max(1, int((width + GUTTER) / (density.narrowest_number + GUTTER / 2)))
    for row in _spanned(items, _least_width, width, across):
        # The last of a row may as well use the rest of it, unless that would carry its second box away.
        spans = [span for _, span in row]
        spans[-1] += 0 if row[-1][0].current else across - sum(spans)
        cells = (Cell(item, 100 * span / across, item.label) for (item, _), span in zip(row, spans, strict=True))
        yield ItemRow(items[0].kind, tuple(cells))


def _least_width(item: Item) -> float:
    """Enough for the fields, and for the label on two lines."""
    word = max(map(len, item.label.split()), default=0)
    label = max(word, len(item.label) / 2) * 1.5
    if item.kind == "track":
        return label + 6 * min(len(item.fields), 10)
    if item.kind == "level":
        return label + max(17, len(item.fields[0].sample) * LETTER) + 2
    return 5 + len(item.label) * 1.5 if item.kind == "tick" else label + (38 if item.current else 11)


def usual_width(section: SheetSection, column: float) -> Width | None:
    """A section is "full" if it must be, and otherwise as its author asked."""
    for table in section.tables:
        columns = zip(table.headings, *table.rows, strict=False)
        words = (max((word for cell in cells for word in re.split(r"<.*?>|\s", cell)), key=len) for cells in columns)
        if sum(len(word) * 1.6 + 3 for word in words) > column:
            return "full"
    return section.width
