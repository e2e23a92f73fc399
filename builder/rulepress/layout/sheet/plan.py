"""Decides where each section of a sheet goes, from a first layout that only measures them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import inf

from rulepress.layout.engine import Document
from rulepress.schema.paper import Paper
from rulepress.sheet.model import (
    COMPACT,
    GUTTER,
    LINE,
    NORMAL,
    NOTES,
    ROOMY,
    SNUG,
    Cell,
    Density,
    ItemRow,
    Sheet,
    SheetSection,
    Width,
)
from rulepress.sheet.packing import Measure, PackedPage, Placed, pack
from rulepress.sheet.parts import part_named
from rulepress.sheet.rows import rows_of, usual_width

MILLIMETRE = 96 / 25.4
MARGIN = 10.0
NARROWEST_COLUMN = 55.0
MOST_EASE = 2.4
MOST_ADDED_LINES = 4
AROUND_LINES = 28
SAFETY = 0.3
ROOMY_AREA, ROOMY_LEAVES = 1100, 0.04
"""With this many square millimetres a field, large shapes are tried, and kept if they leave this share of the page."""


@dataclass(frozen=True)
class Panel:
    """A section at one width, as the template gets it."""

    section: SheetSection
    rows: Sequence[ItemRow]
    height: float = 0
    """At least, in millimetres."""
    ease: float = 0
    """Added to each row."""
    pitch: float = LINE
    """Between the lines of a long text."""
    mark: str = ""
    """Its id while it is being measured."""


@dataclass(frozen=True)
class SheetPlan:
    density: Density
    pages: list[list[list[list[Panel]]]]
    """Pages of bands of columns."""
    heights: list[float]
    """Of each page's bands together, which puts its footer at the foot. 0 on a page that runs on."""
    measuring: bool = False


def plan_sheet(sheet: Sheet, paper: Paper, lay_out: Callable[[SheetPlan], Document]) -> SheetPlan:
    """The airiest plan with the fewest pages."""
    if len(sheet.fields()) * ROOMY_AREA <= paper.width * paper.height:
        roomy = _Trial(sheet, paper, ROOMY, lay_out)
        if roomy.spare_share() > ROOMY_LEAVES:
            return roomy.plan()
    trials: list[_Trial] = []
    for density in (NORMAL, SNUG, COMPACT):
        if not trials or trials[-1].spare_share() < 0 or (density is SNUG and trials[-1].is_shuffled()):
            trials.append(_Trial(sheet, paper, density, lay_out))
    return min(trials, key=_Trial.faults).plan()


def _is_writing(cell: Cell) -> bool:
    return cell.item.kind == "line" and cell.item.fields[0].lines > 1


def _eased_rows(panel: Panel) -> int:
    rows = sum(part_named(row.kind).eased(row) for row in panel.rows)
    return rows + sum(len(table.rows) for table in panel.section.tables)


def _writing_rows(panel: Panel) -> list[int]:
    return [index for index, row in enumerate(panel.rows) if len(row.cells) == 1 and _is_writing(row.cells[0])]


def _give(panel: Panel) -> float:
    if panel.section.id == NOTES and _writing_rows(panel):
        return inf
    return MOST_EASE * _eased_rows(panel) + LINE * MOST_ADDED_LINES * len(_writing_rows(panel))


def _grown(panel: Panel, extra: float) -> Panel:
    """Long texts get more lines, and what is left over eases the rows apart."""
    rows, writing = list(panel.rows), _writing_rows(panel)
    added = int(extra / LINE / len(writing)) if writing else 0
    added = added if _give(panel) == inf else min(added, MOST_ADDED_LINES)
    lines = 0
    for index in writing:
        (cell,) = rows[index].cells
        field = replace(cell.item.fields[0], lines=cell.item.fields[0].lines + added)
        rows[index] = replace(rows[index], cells=(replace(cell, item=replace(cell.item, fields=(field,))),))
        lines += field.lines
    left = extra - added * LINE * len(writing)
    if _give(panel) == inf:
        return replace(panel, rows=rows, pitch=LINE + left / lines)
    return replace(panel, rows=rows, ease=min(MOST_EASE, left / max(1, _eased_rows(panel))))


class _Trial:
    def __init__(self, sheet: Sheet, paper: Paper, density: Density, lay_out: Callable[[SheetPlan], Document]) -> None:
        self.density = density
        full = paper.width - 2 * MARGIN
        most_lines = max(2, int((paper.height - 2 * MARGIN - AROUND_LINES) / LINE))
        widths: dict[Width, float] = {"full": full, "column": (full - GUTTER) / 2}
        self.panels = [
            {
                width: Panel(section, rows_of(section, widths[width], density, most_lines), mark=f"{width}-{index}")
                for width in _allowed(section, widths["column"])
            }
            for index, section in enumerate(sheet.sections)
        ]
        bands = [[[panel]] + [[]] * (width == "column") for panels in self.panels for width, panel in panels.items()]
        marks = {
            name: (bottom - top) / MILLIMETRE
            for page in lay_out(SheetPlan(density, [bands], [0], measuring=True)).pages
            for name, (_, top, _, bottom) in page.anchors.items()
        }
        self.marks = marks
        self.room = marks.get("room", paper.height - 2 * MARGIN) - marks.get("footer", 0) - SAFETY
        self.first_room = self.room - marks.get("header", 0)
        measures = [self._measure(index) for index in range(len(self.panels))]
        self.pages = pack(measures, self.first_room, self.room)
        last = sheet.sections[-1] if sheet.sections else None
        spare_notes = bool(last and last.id == NOTES and _is_blank_notes(last))
        self.drops_notes = spare_notes and len(self.pages) > 1 and len(_placed(self.pages[-1])) == 1
        self.pages = self.pages[:-1] if self.drops_notes else self.pages

    def _measure(self, index: int) -> Measure:
        panels = self.panels[index]
        heights = {width: self.marks.get(panel.mark, 0) for width, panel in panels.items()}
        return Measure(index, heights, {width: _give(panel) for width, panel in panels.items()})

    def faults(self) -> tuple[float, ...]:
        """The worst first."""
        pages = sum(1 + max(0, -page.spare) / self.room for page in self.pages)
        return pages, self.drops_notes, self.is_shuffled()

    def is_shuffled(self) -> bool:
        """Whether a section but the last had to leave its place in the order."""
        order = [one.index for page in self.pages for one in _placed(page) if one.index < len(self.panels) - 1]
        return order != sorted(order)

    def spare_share(self) -> float:
        """Of a sheet that fits on one page."""
        return self.pages[0].spare / self.room if len(self.pages) == 1 and not self.drops_notes else -1

    def plan(self) -> SheetPlan:
        pages = [[[list(map(self._panel, column)) for column in band] for band in page.bands] for page in self.pages]
        rooms = [self.first_room, *[self.room] * (len(pages) - 1)]
        return SheetPlan(
            self.density, pages, [room * (page.spare >= 0) for room, page in zip(rooms, self.pages, strict=False)]
        )

    def _panel(self, placed: Placed) -> Panel:
        panel = self.panels[placed.index][placed.width]
        height = self.marks.get(f"{panel.mark}-frame", 0) + placed.extra if placed.extra else 0
        return replace(_grown(panel, placed.extra), height=height, mark="")


def _is_blank_notes(section: SheetSection) -> bool:
    """Whether a section holds nothing but room to write, which is not worth a page of its own."""
    return not (section.tables or section.text) and [item.spare for item in section.items] == [True]


def _placed(page: PackedPage) -> list[Placed]:
    return [placed for band in page.bands for column in band for placed in column]


def _allowed(section: SheetSection, column: float) -> list[Width]:
    width = usual_width(section, column) if column >= NARROWEST_COLUMN else "full"
    return [width] if width else ["column", "full"]
