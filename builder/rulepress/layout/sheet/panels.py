"""What a sheet's template is given, and how a section grows to fill its place. Lengths are in millimetres."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil, inf
from typing import TypeAlias

from rulepress.sheet.model import LINE, NOTES, Cell, Density, ItemRow, SheetSection
from rulepress.sheet.parts import part_named

MOST_EASE, MOST_EASE_IN_A_MAP = 2.4, 4.5
MOST_ADDED_LINES = 4


@dataclass(frozen=True)
class Panel:
    """A section at one width, as the template gets it."""

    section: SheetSection
    rows: Sequence[ItemRow]
    height: float = 0
    """At least."""
    ease: float = 0
    """Added to each row."""
    pitch: float = LINE
    """Between the lines of a long text."""
    mark: str = ""
    """Its id while it is being measured."""
    width: float = 0
    """In a map, with `left` and `top`. Otherwise its column decides."""
    left: float = 0
    top: float = 0


Bands: TypeAlias = list[list[list[Panel]]]
"""Each is one or two columns of panels, or a map with a column for each panel."""


@dataclass(frozen=True)
class SheetPlan:
    density: Density
    pages: list[Bands]
    heights: list[float]
    """Of each page's bands together, which puts its footer at the foot. 0 on a page that runs on."""
    map_heights: Sequence[float] = ()
    """Of the map that opens each of the first pages."""
    measuring: bool = False


def _is_writing(cell: Cell) -> bool:
    return cell.item.kind == "line" and cell.item.fields[0].lines > 1


def _eased_rows(panel: Panel) -> int:
    rows = sum(part_named(row.kind).eased(row) for row in panel.rows)
    return rows + sum(len(table.rows) for table in panel.section.tables)


def _writing_rows(panel: Panel) -> list[int]:
    return [index for index, row in enumerate(panel.rows) if len(row.cells) == 1 and _is_writing(row.cells[0])]


def stretch_of(panel: Panel) -> float:
    """How much taller it can grow and still look right. Notes can grow without end."""
    if panel.section.id == NOTES and _writing_rows(panel):
        return inf
    return MOST_EASE * _eased_rows(panel) + LINE * MOST_ADDED_LINES * len(_writing_rows(panel))


def _with_more_lines(row: ItemRow, added: int) -> ItemRow:
    (cell,) = row.cells
    field = replace(cell.item.fields[0], lines=cell.item.fields[0].lines + added)
    return replace(row, cells=(replace(cell, item=replace(cell.item, fields=(field,))),))


def grown(panel: Panel, extra: float) -> Panel:
    """Long texts get more lines, and what is left over eases the rows apart."""
    rows, writing = list(panel.rows), _writing_rows(panel)
    is_notes = stretch_of(panel) == inf
    added = int(extra / LINE / len(writing)) if writing else 0
    if not is_notes and not panel.width:
        added = min(added, MOST_ADDED_LINES)
    for index in writing:
        rows[index] = _with_more_lines(rows[index], added)
    left = extra - added * LINE * len(writing)
    if is_notes or (panel.width and writing):
        lines = sum(rows[index].cells[0].item.fields[0].lines for index in writing)
        return replace(panel, rows=rows, pitch=LINE + left / lines)
    most, eased = MOST_EASE_IN_A_MAP if panel.width else MOST_EASE, max(1, _eased_rows(panel))
    pictures = [index for index, row in enumerate(rows) if row.kind == "picture"]
    if panel.width and pictures and left > most * eased:
        # A taller frame is better than a hole in the map.
        added = ceil((left - most * eased) / LINE / len(pictures))
        for index in pictures:
            rows[index] = _with_more_lines(rows[index], added)
        left -= added * LINE * len(pictures)
    return replace(panel, rows=rows, ease=min(most, left / eased))
