"""Boxes with their words beside them, several to a row: numbers, levels and ticks."""

from collections.abc import Iterator
from dataclasses import replace

from rulepress.sheet.model import GUTTER, Cell, Item, ItemRow
from rulepress.sheet.parts.base import LETTER, Frame, SheetPart, spanned

LABEL_LETTER = 1.5
ASPECT_BOX, DESCRIBED = 8.6, 20
LONG_DESCRIPTION, READING_WIDTH = 140, 80.0
"""A description of more letters is a rule to be read, and gets this width."""


def label_width(item: Item) -> float:
    """On two lines."""
    word = max(map(len, item.label.split()), default=0)
    return max(word, len(item.label) / 2) * LABEL_LETTER


def label_beside(item: Item, frame: Frame) -> str:
    return frame.label(item) if len(frame.section.items) == 1 else item.label


class NumberPart(SheetPart):
    STANDS_ALONE = False

    def least_width(self, item: Item) -> float:
        return label_width(item) + (26 if item.current else 11) + ASPECT_BOX * len(item.aspects)

    def _wanted_width(self, item: Item) -> float:
        described = DESCRIBED if item.current and item.description else 0
        return max(self.least_width(item) + described, READING_WIDTH if len(item.description) > LONG_DESCRIPTION else 0)

    def rows(self, items: list[Item], frame: Frame) -> Iterator[ItemRow]:
        across = max(1, int((frame.width + GUTTER) / (frame.density.narrowest_number + GUTTER / 2)))
        if any(item.aspects for item in items):
            # Their small boxes stand in columns under one caption, so all take the same width.
            across = max(1, int((frame.inside + GUTTER) / (max(map(self._wanted_width, items)) + GUTTER)))
        captions: list[str] = []
        for row in spanned(items, self._wanted_width, frame.width, across):
            above, captions = captions, [aspect.label for aspect in row[0][0].aspects]
            spans = [span for _, span in row]
            # The last of a row may as well use the rest of it, unless that would carry its small boxes away.
            if not row[-1][0].aspects:
                spans[-1] += across - sum(spans)
            cells = (self.cell(item, span / across, frame) for (item, _), span in zip(row, spans, strict=True))
            yield ItemRow(items[0].kind, tuple(replace(cell, headed=captions != above) for cell in cells))

    def cell(self, item: Item, share: float, frame: Frame) -> Cell:
        return Cell(item, 100 * share, label_beside(item, frame))


class LevelPart(NumberPart):
    def least_width(self, item: Item) -> float:
        return label_width(item) + max(17, len(item.fields[0].sample) * LETTER) + 2 + ASPECT_BOX * len(item.aspects)


class TickPart(NumberPart):
    def least_width(self, item: Item) -> float:
        return 5 + len(item.label) * LABEL_LETTER
