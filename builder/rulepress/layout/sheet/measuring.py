"""Measures a sheet's sections by laying each out at the widths that it may get. Lengths are in millimetres."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from rulepress.layout.engine import Document
from rulepress.layout.engine.overhangs import overhangs
from rulepress.layout.sheet.panels import Bands, Panel, SheetPlan, give_of, grown
from rulepress.schema.paper import Paper
from rulepress.sheet.model import GUTTER, LINE, Density, SheetSection, Width
from rulepress.sheet.rows import rows_of

MILLIMETRE = 96 / 25.4
MARGIN = 10.0
AROUND_LINES = 28
SAFETY = 0.3
SLIGHT_OVERHANG = 1.0


@dataclass(frozen=True)
class Measured:
    panel: Panel
    height: float
    frame_height: float
    """Without its margins."""
    overhang: float
    """How far its contents stick out of their cells. 0 if that is too slight to matter."""

    @property
    def give(self) -> float:
        return give_of(self.panel)

    def taller(self, extra: float) -> Panel:
        return replace(grown(self.panel, extra), height=self.frame_height + extra if extra else 0, mark="")


def width_of(paper: Paper, span: int, columns: int) -> float:
    return (paper.width - 2 * MARGIN + GUTTER) * span / columns - GUTTER


class Measurements:
    """A width is that of a band, or a length in a map."""

    def __init__(
        self,
        wanted: Iterable[tuple[SheetSection, Width | float]],
        paper: Paper,
        density: Density,
        lay_out: Callable[[SheetPlan], Document],
    ) -> None:
        most_lines = max(2, int((paper.height - 2 * MARGIN - AROUND_LINES) / LINE))
        panels: dict[tuple[int, Width | float], Panel] = {}
        bands: Bands = []
        for section, width in wanted:
            length = width_of(paper, 1, 2 if width == "column" else 1) if isinstance(width, str) else width
            panel = Panel(section, rows_of(section, length, density, most_lines), mark=f"panel-{len(panels)}")
            panels[id(section), width] = panel = panel if isinstance(width, str) else replace(panel, width=width)
            bands.append([[panel], []] if width == "column" else [[panel]])
        document = lay_out(SheetPlan(density, [bands], [0], measuring=True))
        anchors = {name: box for page in document.pages for name, box in page.anchors.items()}
        heights = {name: (bottom - top) / MILLIMETRE for name, (_, top, _, bottom) in anchors.items()}
        out = {name: pixels / MILLIMETRE for name, pixels in overhangs(document, "cell").items()}
        out = {name: length for name, length in out.items() if length > SLIGHT_OVERHANG}
        self.room: float = heights.get("room", paper.height - 2 * MARGIN) - heights.get("footer", 0) - SAFETY
        self.first_room: float = self.room - heights.get("header", 0)
        self._measured: dict[tuple[int, Width | float], Measured] = {}
        for key, panel in panels.items():
            frame = f"{panel.mark}-frame"
            self._measured[key] = Measured(panel, heights.get(panel.mark, 0), heights.get(frame, 0), out.get(frame, 0))

    def of(self, section: SheetSection, width: Width | float) -> Measured:
        return self._measured[id(section), width]
