"""Boxes with their words beside them, several to a row: numbers, levels, ticks and tracks."""

from collections.abc import Iterator

from rulepress.sheet.model import GUTTER, Cell, Item, ItemRow
from rulepress.sheet.parts.base import LETTER, Frame, Part, spanned

LABEL_LETTER = 1.5
LONG_DESCRIPTION, READING_WIDTH = 140, 80.0
"""A description of more letters is a rule to be read, and gets this width."""


def label_width(item: Item) -> float:
    """On two lines."""
    word = max(map(len, item.label.split()), default=0)
    return max(word, len(item.label) / 2) * LABEL_LETTER


def _label(item: Item, frame: Frame) -> str:
    return frame.label(item) if len(frame.section.items) == 1 else item.label


class NumberPart(Part):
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
            cells = (
                Cell(item, 100 * span / across, _label(item, frame)) for (item, _), span in zip(row, spans, strict=True)
            )
            yield ItemRow(items[0].kind, tuple(cells))


class LevelPart(NumberPart):
    def least_width(self, item: Item) -> float:
        return label_width(item) + max(17, len(item.fields[0].sample) * LETTER) + 2


class TickPart(NumberPart):
    def least_width(self, item: Item) -> float:
        return 5 + len(item.label) * LABEL_LETTER


class TrackPart(NumberPart):
    def least_width(self, item: Item) -> float:
        return label_width(item) + 6 * min(len(item.fields), 10)
