"""What every part of a sheet can do. Lengths are in millimetres."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from rulepress.rules.model import ValueInfo
from rulepress.sheet.model import GUTTER, NOTES, Cell, Density, Field, Item, ItemRow, SheetSection

if TYPE_CHECKING:
    from rulepress.sheet.items import ItemMaker

LETTER, CAPITAL = 1.75, 1.8
"""The usual width of a letter in a field, and of one in a label."""
MOST_LINES = 12
MOST_NOTE_LINES = 24


@dataclass(frozen=True)
class Frame:
    """The room that a section's items are set in."""

    section: SheetSection
    width: float
    density: Density
    most_lines: int
    """A field cannot run on to another page, so none gets more lines than this."""

    @property
    def inside(self) -> float:
        return self.width - self.density.padding

    def label(self, item: Item) -> str:
        """Without what the section's heading says: under Insight, `Insight XP` is XP if Insight itself is there."""
        heading = self.section.label.casefold()
        if item.label.casefold() == heading:
            return ""
        leads = self.section.items[0].label.casefold() == heading
        is_named_after_it = leads and item.label.casefold().startswith(f"{heading} ") and item.kind == "track"
        return item.label[len(heading) :].strip() if is_named_after_it else item.label


class SheetPart:
    """By default an item has a row to itself, under its title, in a section of its own."""

    STANDS_ALONE = True
    """Has a section of its own, unless the author puts it in one."""

    def finished(self, item: Item, info: ValueInfo, maker: "ItemMaker") -> Item:
        """With whatever its template needs besides the value's words and fields."""
        return item

    def least_width(self, item: Item) -> float:
        return 0

    def rows(self, items: list[Item], frame: Frame) -> Iterable[ItemRow]:
        """`items` follow each other in the section, and are all of this part."""
        return [ItemRow(item.kind, (Cell(item, 100, frame.label(item)),), titled=True) for item in items]

    def eased(self, row: ItemRow) -> int:
        """How many times the row's template adds `--ease` above and below."""
        return 1


def with_lines(field: Field, width: float) -> Field:
    """With lines enough for its sample."""
    needed = sum(math.ceil(len(line) * LETTER / max(width, 10)) or 1 for line in field.sample.splitlines())
    most = MOST_NOTE_LINES if field.id == NOTES else MOST_LINES
    return replace(field, lines=max(field.lines, min(needed, most)))


def spanned(
    items: list[Item], wanted: Callable[[Item], float], width: float, across: int
) -> list[list[tuple[Item, int]]]:
    """Rows of items, each with the cells of a grid that it spans."""
    rows: list[list[tuple[Item, int]]] = [[]]
    for item in items:
        span = min(across, math.ceil((wanted(item) + GUTTER) / (width + GUTTER) * across))
        if span + sum(taken for _, taken in rows[-1]) > across:
            rows.append([])
        rows[-1].append((item, span))
    return rows
