"""A frame for a picture, as tall as some writing lines."""

from collections.abc import Iterator
from dataclasses import replace

from rulepress.sheet.model import Cell, Item, ItemRow
from rulepress.sheet.parts.base import Frame, SheetPart

USUAL_LINES = 6


class PicturePart(SheetPart):
    def rows(self, items: list[Item], frame: Frame) -> Iterator[ItemRow]:
        for item in items:
            (field,) = item.fields
            field = replace(field, lines=min(field.lines if field.lines > 1 else USUAL_LINES, frame.most_lines))
            yield ItemRow("picture", (Cell(replace(item, fields=(field,)), 100, frame.label(item)),), titled=True)

    def eased(self, row: ItemRow) -> int:
        return 8
