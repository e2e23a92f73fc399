"""A list as a grid of pockets, which run along each row in turn."""

import math
from collections.abc import Iterator
from dataclasses import replace

from rulepress.sheet.model import Cell, Item, ItemRow
from rulepress.sheet.parts.base import Frame, SheetPart, with_lines

NARROWEST_POCKET = 26.0
MOST_ACROSS = 6


class GridPart(SheetPart):
    def rows(self, items: list[Item], frame: Frame) -> Iterator[ItemRow]:
        for item in items:
            across = _across(len(item.fields), frame.width)
            lines = max(with_lines(field, frame.width / across - 3).lines for field in item.fields)
            fields = [replace(field, lines=max(2, min(lines, frame.most_lines))) for field in item.fields]
            for start in range(0, len(fields), across):
                pockets = replace(item, fields=tuple(fields[start : start + across]), data=(start, across))
                yield ItemRow("grid", (Cell(pockets, 100, frame.label(item)),), titled=start == 0)


def _across(pockets: int, width: float) -> int:
    """As many as fit, or up to two fewer if that leaves fewer gaps in the last row."""
    most = max(1, min(int(width / NARROWEST_POCKET), MOST_ACROSS, pockets))
    counts = range(most, max(min(2, most), most - 2) - 1, -1)
    return min(counts, key=lambda across: math.ceil(pockets / across) * across - pockets)
