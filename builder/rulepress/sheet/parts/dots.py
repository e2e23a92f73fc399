"""Dots to fill in, with their words beside them. Rules count down a column of them, so a group keeps to one."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from rulepress.rules.model import ValueInfo
from rulepress.sheet.model import GUTTER, Cell, Item, ItemRow
from rulepress.sheet.own_values import usable_lengths
from rulepress.sheet.parts.base import CAPITAL, Frame, SheetPart
from rulepress.sheet.parts.boxes import ASPECT_BOX, label_beside
from rulepress.sheet.parts.track import Track, counted_boxes

if TYPE_CHECKING:
    from rulepress.sheet.items import ItemMaker

DOT = 4.9
DOTS_ACROSS = 10
FARTHEST_LABEL = 6.0
LABEL_LETTER = 1.65
WORDS_WITH_DESCRIPTION, LONGEST_LABEL = 26, 40
LARGEST_GROUP = 6
"""A longer run is several groups, unless it stands under a value of its own."""


class DotsPart(SheetPart):
    STANDS_ALONE = False

    def finished(self, item: Item, info: ValueInfo, maker: "ItemMaker") -> Item:
        fields = tuple(replace(field, mark="dot") for field in item.fields)
        boxes = tuple(counted_boxes(fields, 1, min(usable_lengths(info, maker.rules, maker.characters))))
        return replace(item, fields=fields, data=Track(boxes, (boxes,)))

    def least_width(self, item: Item) -> float:
        words = max(len(item.label) * LABEL_LETTER, WORDS_WITH_DESCRIPTION if item.description else 0)
        aspects = ASPECT_BOX * len(item.aspects)
        return DOT * min(len(item.fields), DOTS_ACROSS) + min(words, LONGEST_LABEL) + aspects + 1

    def rows(self, items: list[Item], frame: Frame) -> Iterator[ItemRow]:
        across = max(1, int((frame.width + GUTTER) / (max(map(self.least_width, items)) + GUTTER)))
        if _is_one_group(items, frame):
            across = 1
        down = math.ceil(len(items) / across)
        across = math.ceil(len(items) / down)
        room = (frame.inside + GUTTER) / across - GUTTER
        cells = [_cell(item, 100 / across, room, frame) for item in items]
        lengths = [cell.item.data.length(len(cell.item.data.lines[0]), frame.density) for cell in cells]
        for index, own in enumerate(lengths):
            # Labels line up, but none stands far from its own dots.
            near = max(length for length in lengths if length <= own + FARTHEST_LABEL)
            cells[index] = replace(cells[index], label_width=near, headed=index % down == 0)
        for row in range(down):
            yield ItemRow("dots", tuple(cells[row::down]))


def _is_one_group(items: list[Item], frame: Frame) -> bool:
    """Under the value that counts them, or few enough to be read as one."""
    first = frame.section.items[0]
    leads = first.kind in ("score", "number") and not (frame.section.label and frame.label(first))
    return leads or (len(items) <= LARGEST_GROUP and frame.section.width != "full")


def _cell(item: Item, share: float, room: float, frame: Frame) -> Cell:
    word = max(map(len, item.label.split()), default=0) * CAPITAL + ASPECT_BOX * len(item.aspects)
    beside, under = (item.data.broken(width, frame.density) for width in (room - word, room))
    is_above = len(under.lines) < len(beside.lines)
    return Cell(replace(item, data=under if is_above else beside), share, label_beside(item, frame), is_above)
