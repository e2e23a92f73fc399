"""A list in numbered slots, which run down each column in turn."""

import math
from collections.abc import Iterator
from dataclasses import replace

from rulepress.sheet.model import GUTTER, Cell, Item, ItemRow
from rulepress.sheet.parts.base import LETTER, Frame, SheetPart, with_lines

MOST_COLUMNS = 3


class ListPart(SheetPart):
    def rows(self, items: list[Item], frame: Frame) -> Iterator[ItemRow]:
        for item in items:
            down = math.ceil(len(item.fields) / _columns(item, frame))
            across = math.ceil(len(item.fields) / down)
            fields = [with_lines(field, frame.width / across - 4) for field in item.fields]
            columns = [tuple(fields[start : start + down]) for start in range(0, len(fields), down)]
            cells = (Cell(replace(item, fields=column), 100 / across, frame.label(item)) for column in columns)
            yield ItemRow("list", tuple(cells), titled=True)

    def eased(self, row: ItemRow) -> int:
        return len(row.cells[0].item.fields)


def _columns(item: Item, frame: Frame) -> int:
    slots = len(item.fields)
    letters = sorted(len(field.sample) for field in item.fields)[slots // 2]
    fitting = int((frame.width + GUTTER) / (max(letters, 20) * LETTER + 8))
    most = max(1, min(fitting, slots // 2, MOST_COLUMNS))
    if slots <= frame.density.tall_lists and most < MOST_COLUMNS and frame.width < 120:
        return 1
    return most
