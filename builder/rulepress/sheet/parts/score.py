"""Sets scores in even rows of tiles, with shapes as large as there is room for. Lengths are in millimetres."""

import math
from collections.abc import Sequence

from rulepress.game.geometry import POINT
from rulepress.sheet.model import Cell, Density, Item, ItemRow
from rulepress.sheet.parts.base import Frame, SheetPart

ASPECT_WIDTH, CURRENT_WIDTH = 0.57, 1.18
"""What each adds to a score's shape, as in part-score.html."""
WIDE_CAPITAL, USUAL_CAPITAL = 0.72 * POINT, 0.68 * POINT
"""For each point of type size."""
CAPTION_LETTER = 1.65
SHORT_CAPTION = 4 * CAPTION_LETTER
SMALLEST_SHAPE = 7.0
SMALLEST_LABEL = 6.5
PADDING = 3.5
WORDS_BESIDE = 30
ONLY_ROW = 1.25


class ScorePart(SheetPart):
    STANDS_ALONE = False

    def rows(self, items: list[Item], frame: Frame) -> list[ItemRow]:
        grouped = _grouped(items, frame.width, frame.density)
        rows = list(map(_shared_out, grouped))
        largest = frame.density.largest_shape
        if len(rows) == 1 and len(items) > 1:
            largest *= ONLY_ROW
        shape = min(largest, *(_largest_shape(cell.item, _room(cell, frame.width)) for row in rows for cell in row))
        return [_finished(row, shape, frame.width) for row in rows]


def _room(cell: Cell, width: float) -> float:
    tile = cell.share / 100 * width
    return tile - max(PADDING, min(0.14 * tile, 2 * PADDING))


def _finished(row: list[Cell], shape: float, width: float) -> ItemRow:
    beside = all(_room(cell, width) - _width(cell.item, shape) >= WORDS_BESIDE for cell in row)
    if beside:
        rooms = [(cell.item, _room(cell, width) - (_width(cell.item, shape) + 5)) for cell in row]
        largest = min(12, shape * 0.9)
    else:
        rooms = [(cell.item, _room(cell, width)) for cell in row]
        largest = min(10.5, shape * 0.65)
    fitting = min(free / _longest_word(item) / WIDE_CAPITAL for item, free in rooms)
    size = max(6, min(fitting, largest))
    lines = max(math.ceil(len(item.label) * size * USUAL_CAPITAL / (free + 1)) for item, free in rooms)
    return ItemRow("score", tuple(row), round(shape, 2), round(size, 1), lines, beside)


def _shared_out(items: list[Item]) -> list[Cell]:
    """In halves of the narrowest tile, so that the rows' edges tend to line up."""
    halves = [round(2 * _shapes(item) / min(map(_shapes, items))) for item in items]
    return [Cell(item, 100 * count / sum(halves), item.label) for item, count in zip(items, halves, strict=True)]


def _shapes(item: Item) -> float:
    """The width of a score's shapes, counted in shapes."""
    shapes = 1 + ASPECT_WIDTH * (len(item.aspects) + len(item.current_aspects))
    return shapes + CURRENT_WIDTH if item.current else shapes


def _captions(item: Item) -> list[float]:
    """The width of each small shape's caption, with a line for each word."""
    labels = (aspect.label for aspect in (*item.aspects, *item.current_aspects))
    return [CAPTION_LETTER * max(map(len, label.split()), default=0) for label in labels]


def _width(item: Item, shape: float) -> float:
    """Of a score's shapes. A long caption widens its own."""
    wider = sum(max(0, caption - ASPECT_WIDTH * shape) for caption in _captions(item) if caption > SHORT_CAPTION)
    return shape * _shapes(item) + wider


def _largest_shape(item: Item, room: float) -> float:
    shape = room / _shapes(item)
    while shape > SMALLEST_SHAPE and _width(item, shape) > room + 0.01:
        shape -= 0.1
    return shape


def _longest_word(item: Item) -> int:
    return max(map(len, item.label.split()), default=1)


def _grouped(items: list[Item], width: float, density: Density) -> list[list[Item]]:
    """Tracked scores that follow the others get rows of their own, where that takes no more rows."""

    def least_width(item: Item) -> float:
        word = _longest_word(item) * SMALLEST_LABEL * WIDE_CAPITAL
        return max(_width(item, density.smallest_shape), word, 16) + PADDING

    def split(part: list[Item]) -> list[list[Item]]:
        return [part[row.start : row.stop] for row in _balanced(list(map(least_width, part)), width)]

    mixed = split(items)
    apart = split([item for item in items if not item.current]) + split([item for item in items if item.current])
    is_in_order = [item for row in apart for item in row] == items
    return apart if is_in_order and len(apart) == len(mixed) and min(map(len, apart)) > 1 else mixed


def _balanced(sizes: Sequence[float], room: float) -> list[range]:
    """The fewest rows, as even as can be, with the fuller ones first."""

    def filled(limit: float) -> list[range]:
        rows: list[range] = []
        for index, size in enumerate(sizes):
            if rows and sum(sizes[rows[-1].start : index]) + size <= limit:
                rows[-1] = range(rows[-1].start, index + 1)
            else:
                rows.append(range(index, index + 1))
        return rows

    count = len(filled(room))
    return next(rows for percent in range(30, 101, 2) if len(rows := filled(room * (percent / 100))) == count)
