"""Dots to fill in, with their words beside them. They run down each column in turn, so that groups stay together."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from rulepress.rules.model import ValueInfo
from rulepress.sheet.model import GUTTER, Cell, Item, ItemRow
from rulepress.sheet.parts.base import Frame, SheetPart
from rulepress.sheet.parts.boxes import is_crowded, label_beside

if TYPE_CHECKING:
    from rulepress.sheet.items import ItemMaker

DOT = 4.9
"""From one to the next, as in part-dots.html."""
DOTS_ACROSS = 10
LABEL_LETTER = 1.65
WORDS_WITH_DESCRIPTION, LONGEST_LABEL = 26, 40


class DotsPart(SheetPart):
    STANDS_ALONE = False

    def finished(self, item: Item, info: ValueInfo, maker: "ItemMaker") -> Item:
        return replace(item, fields=tuple(replace(field, mark="dot") for field in item.fields))

    def least_width(self, item: Item) -> float:
        words = max(len(item.label) * LABEL_LETTER, WORDS_WITH_DESCRIPTION if item.description else 0)
        return DOT * min(len(item.fields), DOTS_ACROSS) + min(words, LONGEST_LABEL) + 1

    def rows(self, items: list[Item], frame: Frame) -> Iterator[ItemRow]:
        across = max(1, int((frame.width + GUTTER) / (max(map(self.least_width, items)) + GUTTER)))
        down = math.ceil(len(items) / across)
        across = math.ceil(len(items) / down)
        for row in range(down):
            cells = (
                Cell(item, 100 / across, label_beside(item, frame), is_crowded(item, DOT, frame))
                for item in items[row::down]
            )
            yield ItemRow("dots", tuple(cells))
