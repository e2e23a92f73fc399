"""Measures a sheet's sections by laying each out at the widths that it may get. Lengths are in millimetres."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from rulepress.layout.engine import Document
from rulepress.layout.engine.measuring.overhangs import overhangs
from rulepress.layout.sheet.panels import Bands, Panel, SheetPlan, grown, stretch_of
from rulepress.schema.paper import Paper
from rulepress.sheet.model import GUTTER, LINE, Density, ItemRow, SheetSection, Width
from rulepress.sheet.rows import rows_of

MILLIMETRE = 96 / 25.4
MARGIN = 10.0
AROUND_LINES = 28
SAFETY = 0.3
SLIGHT_OVERHANG = 1.0
AS_IF_NARROWER = 0.6
KEPT_WIDE = ("line", "score", "track", "clock", "dots", "option-line")
_Key: TypeAlias = tuple[int, Width | float, bool]
"""A section, its width, and whether it has fewer columns than would fit."""


@dataclass(frozen=True)
class MeasuredSection:
    panel: Panel
    height: float
    frame_height: float
    """Without its margins."""
    overhang: float
    """How far its contents stick out of their cells. 0 if that is too slight to matter."""

    @property
    def stretch(self) -> float:
        return stretch_of(self.panel)

    def taller(self, extra: float) -> Panel:
        return replace(grown(self.panel, extra), height=self.frame_height + extra if extra else 0, mark="")


def width_of(paper: Paper, columns: float) -> float:
    """Of one of so many columns."""
    return round((paper.width - 2 * MARGIN + GUTTER) / columns - GUTTER, 2)


class Measurements:
    """Of one density. A width is that of a band, or a length in a map."""

    def __init__(self, paper: Paper, density: Density, lay_out: Callable[[SheetPlan], Document]) -> None:
        self.paper, self.density, self._lay_out = paper, density, lay_out
        self.first_room = self.room = paper.height - 2 * MARGIN
        """The height for sections on the first page, and on the others."""
        self._measured: dict[_Key, MeasuredSection] = {}

    def add(self, wanted: Iterable[tuple[SheetSection, Width | float]], with_fewer_columns: bool = False) -> None:
        """Lays out those that are not measured yet."""
        panels: dict[_Key, Panel] = {}
        for section, width in wanted:
            length = width_of(self.paper, 2 if width == "column" else 1) if isinstance(width, str) else width
            panel = Panel(section, self._rows(section, length), width=0 if isinstance(width, str) else length)
            panels[id(section), width, False] = panel
            if with_fewer_columns and panel.width:
                narrow = self._rows(section, length * AS_IF_NARROWER)
                if _across(narrow) < _across(panel.rows) and not any(row.kind in KEPT_WIDE for row in narrow):
                    panels[id(section), width, True] = replace(panel, rows=narrow)
        new = [(key, panel) for key, panel in panels.items() if key not in self._measured]
        if new:
            self._measure({key: replace(panel, mark=f"panel-{number}") for number, (key, panel) in enumerate(new)})

    def _rows(self, section: SheetSection, width: float) -> list[ItemRow]:
        most_lines = max(2, int((self.paper.height - 2 * MARGIN - AROUND_LINES) / LINE))
        return rows_of(section, width, self.density, most_lines)

    def _measure(self, panels: dict[_Key, Panel]) -> None:
        bands: Bands = [[[panel], []] if key[1] == "column" else [[panel]] for key, panel in panels.items()]
        document = self._lay_out(SheetPlan(self.density, [bands], [0], measuring=True))
        anchors = {name: box for page in document.pages for name, box in page.anchors.items()}
        heights = {name: (bottom - top) / MILLIMETRE for name, (_, top, _, bottom) in anchors.items()}
        out = {name: pixels / MILLIMETRE for name, pixels in overhangs(document, "cell").items()}
        out = {name: length for name, length in out.items() if length > SLIGHT_OVERHANG}
        whole = heights.get("room", self.paper.height - 2 * MARGIN) - heights.get("footer", 0) - SAFETY
        self.first_room, self.room = whole - heights.get("header", 0), whole - heights.get("later-header", 0)
        for key, panel in panels.items():
            frame = f"{panel.mark}-frame"
            height, frame_height = heights.get(panel.mark, 0), heights.get(frame, 0)
            self._measured[key] = MeasuredSection(panel, height, frame_height, out.get(frame, 0))

    def of(self, section: SheetSection, width: Width | float) -> MeasuredSection:
        return self._measured[id(section), width, False]

    def in_fewer_columns(self, section: SheetSection, width: float) -> MeasuredSection | None:
        """A taller way to set it, for a tall place in a map."""
        return self._measured.get((id(section), width, True))


def _across(rows: Sequence[ItemRow]) -> int:
    return max((len(row.cells) for row in rows), default=0)
