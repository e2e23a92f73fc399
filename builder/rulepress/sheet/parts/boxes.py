"""Boxes with their words beside them, several to a row: numbers, levels, ticks and tracks."""

from collections.abc import Iterator

from rulepress.sheet.model import GUTTER, Cell, Item, ItemRow
from rulepress.sheet.parts.base import CAPITAL, LETTER, Frame, SheetPart, spanned

LABEL_LETTER = 1.5
BOX = 5.45
"""From one of a track's boxes to the next, as in part-track.html."""
PANEL_PADDING = 6
LONG_DESCRIPTION, READING_WIDTH = 140, 80.0
"""A description of more letters is a rule to be read, and gets this width."""


def label_width(item: Item) -> float:
    """On two lines."""
    word = max(map(len, item.label.split()), default=0)
    return max(word, len(item.label) / 2) * LABEL_LETTER


def label_beside(item: Item, frame: Frame) -> str:
    return frame.label(item) if len(frame.section.items) == 1 else item.label


def is_crowded(item: Item, pitch: float, frame: Frame) -> bool:
    """Whether a row of marks leaves no room for a whole word of its label, in a theme that frames its sections."""
    word = max(map(len, item.label.split()), default=0) * CAPITAL
    return pitch * min(len(item.fields), 10) + word > frame.width - PANEL_PADDING


class NumberPart(SheetPart):
    STANDS_ALONE = False

    def least_width(self, item: Item) -> float:
        return label_width(item) + (38 if item.current else 11)

    def _wanted_width(self, item: Item) -> float:
        return max(self.least_width(item), READING_WIDTH if len(item.description) > LONG_DESCRIPTION else 0)

    def rows(self, items: list[Item], frame: Frame) -> Iterator[ItemRow]:
        across = max(1, int((frame.width + GUTTER) / (frame.density.narrowest_number + GUTTER / 2)))
        for row in spanned(items, self._wanted_width, frame.width, across):
            spans = [span for _, span in row]
            # The last of a row may as well use the rest of it, unless that would carry its second box away.
            if not row[-1][0].current:
                spans[-1] += across - sum(spans)
            cells = (self.cell(item, span / across, frame) for (item, _), span in zip(row, spans, strict=True))
            yield ItemRow(items[0].kind, tuple(cells))

    def cell(self, item: Item, share: float, frame: Frame) -> Cell:
        return Cell(item, 100 * share, label_beside(item, frame))


class LevelPart(NumberPart):
    def least_width(self, item: Item) -> float:
        return label_width(item) + max(17, len(item.fields[0].sample) * LETTER) + 2


class TickPart(NumberPart):
    def least_width(self, item: Item) -> float:
        return 5 + len(item.label) * LABEL_LETTER


class TrackPart(NumberPart):
    def least_width(self, item: Item) -> float:
        return label_width(item) + 6 * min(len(item.fields), 10)

    def cell(self, item: Item, share: float, frame: Frame) -> Cell:
        return Cell(item, 100 * share, label_beside(item, frame), label_above=is_crowded(item, BOX, frame))
