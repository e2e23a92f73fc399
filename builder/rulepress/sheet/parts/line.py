"""Writing lines. They start on a common grid, and the tightest in a row take what is left of it."""

from collections.abc import Iterator
from dataclasses import replace

from rulepress.rules.model import NAME
from rulepress.sheet.model import GUTTER, Cell, Item, ItemRow
from rulepress.sheet.parts.base import CAPITAL, LETTER, Frame, SheetPart, spanned, with_lines

LINE_CELL, FINE_GRID = 45.0, 6


class LinePart(SheetPart):
    STANDS_ALONE = False

    def rows(self, items: list[Item], frame: Frame) -> Iterator[ItemRow]:
        across = max(1, round(frame.width / LINE_CELL))
        rows = spanned(items, lambda item: _wanted(item, frame), frame.width, across)
        if len(rows) == 2 and any(item.fields[0].control == "number" for item in items):
            # A number needs only a part of a cell, and is not worth a second row.
            fine = spanned(items, lambda item: _wanted(item, frame), frame.width, across * FINE_GRID)
            if len(fine) == 1:
                rows, across = fine, across * FINE_GRID
        # A short line is not left alone in the last row.
        if len(rows) > 1 and len(rows[-1]) == 1 and len(rows[-2]) > 1:
            (_, span_before), (_, span_alone) = rows[-2][-1], rows[-1][0]
            if span_before + span_alone <= across:
                rows[-1].insert(0, rows[-2].pop())
        for row in rows:
            spans = {item.id: span for item, span in row}
            while sum(spans.values()) < across:
                tightest, _ = max(row, key=lambda pair: _wanted(pair[0], frame) / spans[pair[0].id])
                spans[tightest.id] += 1
            yield ItemRow("line", tuple(_cell(item, spans[item.id] / across, frame) for item, _ in row))


def _label_width(item: Item, frame: Frame) -> float:
    return len(frame.label(item)) * CAPITAL + 2


def _wanted(item: Item, frame: Frame) -> float:
    field = item.fields[0]
    if field.lines > 1:
        return frame.width
    letters = max(len(field.sample), 10) if field.sample else 15
    if field.control == "number":
        letters = 4
    room = max(letters, 20) * LETTER * 1.6 if item.id == NAME else letters * LETTER
    return _label_width(item, frame) + room


def _cell(item: Item, share: float, frame: Frame) -> Cell:
    room, label = share * (frame.width + GUTTER) - GUTTER, _label_width(item, frame)
    least_line = 8 if item.fields[0].control == "number" else max(16, room * 0.45)
    above = label > room - least_line
    field = with_lines(item.fields[0], room if above else room - label)
    field = replace(field, lines=min(field.lines, frame.most_lines))
    return Cell(replace(item, fields=(field,)), 100 * share, frame.label(item), above)
