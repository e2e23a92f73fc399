"""One page of a sheet that is laid out by a map. Lengths are in millimetres."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from rulepress.diagnostics import Problem
from rulepress.layout.sheet.measuring import MeasuredSection, Measurements, width_of
from rulepress.layout.sheet.panels import Panel
from rulepress.schema.paper import Paper
from rulepress.schema.sheet_map import MapArea, SectionMap
from rulepress.sheet.mapping import fit_map, tallest_stack
from rulepress.sheet.model import GUTTER, SheetSection
from rulepress.sheet.rows import least_width

NARROWEST_AREA = 18.0
WIDENING = 1.17
SMALL_HOLE = 6.0


def _edges(area: MapArea, page: SectionMap, paper: Paper) -> tuple[float, float]:
    """Its left edge and its width."""
    each = (width_of(paper, 1) + GUTTER) / sum(page.shares)
    columns = sum(page.shares) / sum(page.shares[area.left : area.right])
    return each * sum(page.shares[: area.left]), width_of(paper, columns)


def area_width(area: MapArea, page: SectionMap, paper: Paper) -> float:
    """One that is too narrow for anything is measured as the narrowest that is not."""
    return max(NARROWEST_AREA, _edges(area, page, paper)[1])


class MappedPage:
    def __init__(
        self, page: SectionMap, sections: Mapping[str, SheetSection], paper: Paper, measurements: Measurements
    ) -> None:
        self.page, self.paper, self.measurements = page, paper, measurements
        self.measured = {
            area.id: measurements.of(sections[area.id], area_width(area, page, paper)) for area in page.areas
        }
        self.heights = {id: one.height for id, one in self.measured.items()}
        self.stack = tallest_stack(page, self.heights)

    def misfits(self, room: float) -> list[MapArea]:
        """Those that are too narrow, or else the tallest in a stack that is too tall."""
        narrow = [area for area in self.page.areas if self._lacking_width(area)]
        if narrow or self.stack.height <= room:
            return narrow
        tallest = max(self.stack.ids, key=self.heights.__getitem__)
        return [area for area in self.page.areas if area.id == tallest]

    def eased(self, room: float) -> SectionMap:
        """The map with wider columns for the sections that do not fit."""
        wider = {column for area in self.misfits(room) for column in range(area.left, area.right)}
        shares = (share * WIDENING if column in wider else share for column, share in enumerate(self.page.shares))
        return replace(self.page, shares=tuple(shares))

    def problems(self, room: float) -> list[Problem]:
        misfits = self.misfits(room)
        return [self._too_narrow(area) if self._lacking_width(area) else self._too_tall(area, room) for area in misfits]

    def _lacking_width(self, area: MapArea) -> float:
        measured, (_, width) = self.measured[area.id], _edges(area, self.page, self.paper)
        lacking = max(0, NARROWEST_AREA - width) + measured.overhang
        return max(lacking, least_width(measured.panel.section) - width) if lacking else 0

    def _too_narrow(self, area: MapArea) -> Problem:
        lacking, (_, width) = self._lacking_width(area), _edges(area, self.page, self.paper)
        message = f"`{area.word}` does not fit in the map: it needs about {math.ceil(lacking)} mm more width"
        hint = f"It has {max(0, width):.0f} mm on {self.paper.name} paper. Repeat its name in the map to widen it."
        return Problem("error", message, area.word.at, hint)

    def _too_tall(self, area: MapArea, room: float) -> Problem:
        lacking = math.ceil(self.stack.height - room)
        message = f"`{area.word}` does not fit in the map: it needs {lacking} mm more height"
        stack = " + ".join(f"{id} {self.heights[id]:.0f}" for id in self.stack.ids)
        hint = (
            f"On {self.paper.name} paper the page has {room:.0f} mm for {stack} mm. "
            "Widen it, move a section to another column or page, or give it fewer lines."
        )
        return Problem("error", message, area.word.at, hint)

    @property
    def stretch(self) -> float:
        return sum(self.measured[id].stretch for id in self.stack.ids)

    def _places(self, measured: Mapping[str, MeasuredSection], height: float) -> dict[str, tuple[float, float]]:
        heights, stretches = (
            {id: one.height for id, one in measured.items()},
            {id: one.stretch for id, one in measured.items()},
        )
        return fit_map(self.page, heights, stretches, height)

    def _filling(self, height: float) -> dict[str, MeasuredSection]:
        """A section that would leave a hole is set in fewer columns, if the page has room for that."""
        measured = dict(self.measured)
        for id, (_, own) in self._places(measured, height).items():
            one = measured[id]
            taller = self.measurements.in_fewer_columns(one.panel.section, one.panel.width)
            if taller and not taller.overhang and own - one.height - one.stretch > SMALL_HOLE:
                heights = {id: one.height for id, one in measured.items()} | {id: taller.height}
                if tallest_stack(self.page, heights).height <= height and taller.height < own + one.stretch:
                    measured[id] = taller
        return measured

    def band(self, height: float) -> list[list[Panel]]:
        measured = self._filling(height)
        places = self._places(measured, height)
        panels = []
        for area in _in_reading_order(self.page.areas):
            top, own = places[area.id]
            panel = measured[area.id].taller(own - measured[area.id].height)
            panels.append([replace(panel, left=_edges(area, self.page, self.paper)[0], top=top)])
        return panels


def _in_reading_order(areas: Sequence[MapArea]) -> list[MapArea]:
    """Each comes after all that stand above it, and the leftmost first."""
    waiting, ordered = sorted(areas, key=lambda area: (area.left, area.top)), []
    while waiting:
        ready = next(area for area in waiting if not any(_is_above(other, area) for other in waiting))
        waiting.remove(ready)
        ordered.append(ready)
    return ordered


def _is_above(upper: MapArea, lower: MapArea) -> bool:
    return upper.bottom <= lower.top and upper.left < lower.right and lower.left < upper.right
