"""Sets a section's items in rows, for one width and one density. Lengths are in millimetres."""

import re
from itertools import groupby

from rulepress.sheet.model import Density, ItemRow, SheetSection, Width
from rulepress.sheet.parts import part_named
from rulepress.sheet.parts.base import Frame


def rows_of(section: SheetSection, width: float, density: Density, most_lines: int) -> list[ItemRow]:
    frame = Frame(section, width, density, most_lines)
    rows: list[ItemRow] = []
    for kind, run in groupby(section.items, lambda item: item.kind):
        rows += part_named(kind).rows(list(run), frame)
    return rows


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
