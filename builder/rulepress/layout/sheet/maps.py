"""One page of a sheet that is laid out by a map. Lengths are in millimetres."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import combinations, pairwise

from rulepress.diagnostics import Problem
from rulepress.layout.sheet.measuring import Measured, Measurements, width_of
from rulepress.layout.sheet.panels import Panel
from rulepress.schema.paper import Paper
from rulepress.schema.sheet_map import Area, SectionMap
from rulepress.sheet.mapping import fit_map, tallest_stack
from rulepress.sheet.model import GUTTER, SheetSection
from rulepress.sheet.rows import least_width
from rulepress.source.yaml import Text

NARROWEST_AREA = 18.0
WIDE_PAGE_COLUMNS = 3


def area_width(area: Area, page: SectionMap, paper: Paper) -> float:
    """One that is too narrow for anything is measured as the narrowest that is not."""
    return max(NARROWEST_AREA, width_of(paper, area.right - area.left, page.columns))


class MappedPage:
    def __init__(
        self, page: SectionMap, sections: Mapping[str, SheetSection], paper: Paper, measurements: Measurements
    ) -> None:
        self.page, self.paper = page, paper
        self.measured = {
            area.id: measurements.of(sections[area.id], area_width(area, page, paper)) for area in page.areas
        }
        self.heights = {id: one.height for id, one in self.measured.items()}
        self.stack = tallest_stack(page, self.heights)

    def problems(self, room: float) -> list[Problem]:
        """Why the map cannot be met. A section that is too narrow is also too tall for that reason."""
        narrow = [self._too_narrow(area) for area in self.page.areas if self._lacking_width(area)]
        return narrow or ([self._too_tall(room)] if self.stack.height > room else [])

    def _lacking_width(self, area: Area) -> float:
        measured, width = self.measured[area.id], width_of(self.paper, area.right - area.left, self.page.columns)
        if width < NARROWEST_AREA or measured.overhang:
            return max(
                NARROWEST_AREA - width + measured.overhang,
                measured.overhang,
                least_width(measured.panel.section) - width,
            )
        return 0

    def _too_narrow(self, area: Area) -> Problem:
        lacking, width = self._lacking_width(area), width_of(self.paper, area.right - area.left, self.page.columns)
        message = f"`{area.word}` does not fit in the map: it needs about {math.ceil(lacking)} mm more width"
        hint = f"It has {max(0, width):.0f} mm on {self.paper.name} paper. Repeat its name in the map to widen it."
        return Problem("error", message, area.word.at, hint)

    def _too_tall(self, room: float) -> Problem:
        words = {area.id: area.word for area in self.page.areas}
        word = words[max(self.stack.ids, key=self.heights.__getitem__)]
        message = f"`{word}` does not fit in the map: it needs {math.ceil(self.stack.height - room)} mm more height"
        stack = " + ".join(f"{words[id]} {self.heights[id]:.0f}" for id in self.stack.ids)
        hint = (
            f"On {self.paper.name} paper the page has {room:.0f} mm for {stack} mm. "
            "Widen it, move a section to another column or page, or give it fewer lines."
        )
        return Problem("error", message, word.at, hint)

    @property
    def give(self) -> float:
        return sum(self.measured[id].give for id in self.stack.ids)

    def band(self, height: float) -> list[list[Panel]]:
        places = fit_map(self.page, self.heights, {id: one.give for id, one in self.measured.items()}, height)
        pitch = width_of(self.paper, 1, self.page.columns) + GUTTER
        panels = []
        for area in _in_reading_order(self.page.areas):
            top, own = places[area.id]
            panel = self.measured[area.id].taller(own - self.heights[area.id])
            panels.append([replace(panel, left=area.left * pitch, top=top)])
        return panels


def _in_reading_order(areas: Sequence[Area]) -> list[Area]:
    """Each comes after all that stand above it, and the leftmost first."""
    waiting, ordered = sorted(areas, key=lambda area: (area.left, area.top)), []
    while waiting:
        ready = next(area for area in waiting if not any(_is_above(other, area) for other in waiting))
        waiting.remove(ready)
        ordered.append(ready)
    return ordered


def _is_above(upper: Area, lower: Area) -> bool:
    return upper.bottom <= lower.top and upper.left < lower.right and lower.left < upper.right


def map_in_columns(heads: Sequence[SheetSection], others: Sequence[Measured]) -> SectionMap:
    """For a wide page with no map: `heads` across the top, and the others in their order down even columns."""
    runs = min(
        (
            [others[start:end] for start, end in pairwise((0, *cuts, len(others)))]
            for cuts in combinations(range(1, len(others)), WIDE_PAGE_COLUMNS - 1)
        ),
        key=lambda runs: sorted((sum(one.height for one in run) for run in runs), reverse=True),
    )
    areas = [Area(head.id, Text(head.id), row, 0, row + 1, WIDE_PAGE_COLUMNS) for row, head in enumerate(heads)]
    foot = len(heads) + len(others)
    for column, run in enumerate(runs):
        for row, one in enumerate(run, len(heads)):
            id = one.panel.section.id
            areas.append(Area(id, Text(id), row, column, foot if one is run[-1] else row + 1, column + 1))
    return SectionMap(tuple(areas), WIDE_PAGE_COLUMNS)
