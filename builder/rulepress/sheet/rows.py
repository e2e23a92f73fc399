"""Sets a section's items in rows, for one width and one density. Lengths are in millimetres."""

import re
from dataclasses import replace
from itertools import groupby

from rulepress.sheet.model import GUTTER, Cell, Density, Item, ItemRow, SheetSection, Width
from rulepress.sheet.parts import part_named
from rulepress.sheet.parts.base import Frame
from rulepress.sheet.parts.track import lines_up_with_tracks

TICKS_BESIDE_A_CLOCK = 4


def rows_of(section: SheetSection, width: float, density: Density, most_lines: int) -> list[ItemRow]:
    frame = Frame(section, width, density, most_lines)
    rows: list[ItemRow] = []
    runs = groupby(section.items, lambda item: "track" if lines_up_with_tracks(item, section.items) else item.kind)
    for kind, run in runs:
        items = list(run)
        if kind == "tick" and rows and (joined := _beside_a_clock(rows[-1], items, frame)):
            rows[-1] = joined
        else:
            rows += part_named(kind).rows(items, frame)
    return rows


def _beside_a_clock(row: ItemRow, ticks: list[Item], frame: Frame) -> ItemRow | None:
    """A clock is as tall as a few ticks, which fill the room beside it."""
    if row.kind != "clock" or len(row.cells) > 1 or not 1 < len(ticks) <= TICKS_BESIDE_A_CLOCK:
        return None
    clock = row.cells[0]
    left = part_named("clock").least_width(clock.item) + GUTTER
    right = max(map(part_named("tick").least_width, ticks)) + GUTTER
    if left + right > frame.inside + GUTTER or any(tick.description for tick in ticks):
        return None
    share = 100 * left / (left + right)
    first, *others = (Cell(tick, 100 - share, tick.label) for tick in ticks)
    return replace(row, cells=(replace(clock, share=share), replace(first, below=tuple(others))))


def least_width(section: SheetSection) -> float:
    """About what its tables need."""
    alone = [item for item in section.items if part_named(item.kind).STANDS_ALONE]
    widths = [part_named(item.kind).least_width(item) for item in alone]
    for table in section.tables:
        columns = zip(table.headings, *table.rows, strict=False)
        words = (max((word for cell in cells for word in re.split(r"<.*?>|\s", cell)), key=len) for cells in columns)
        widths.append(sum(len(word) * 1.6 + 3 for word in words))
    return max(widths, default=0)


def usual_width(section: SheetSection, column: float) -> Width | None:
    """A section is "full" if it must be, and otherwise as its author asked."""
    return "full" if least_width(section) > column else section.width
