"""Finds the top and height of each section in a page's map. Lengths are in millimetres."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product

from rulepress.schema.sheet_map import MapArea, SectionMap

MOST_WEIGHT = 150
"""The share of spare height for a section that can grow without end, beside others' millimetres of stretch."""
SLACK = 0.01
WORTH_ALIGNING = 8
"""How much more empty height is taken on to keep the edges of a row level."""


@dataclass(frozen=True)
class SectionStack:
    """Sections that stand on one another."""

    ids: tuple[str, ...]
    height: float


def without_absent(page: SectionMap, present: Collection[str]) -> SectionMap:
    """A section that these rules do not have leaves its cells to its neighbours."""
    areas = {area.id: area for area in page.areas}
    for id in [id for id in areas if id not in present]:
        gone = areas.pop(id)
        areas |= {area.id: area for area in _grown_over(gone, list(areas.values()))}
    return replace(page, areas=tuple(areas.values()))


def _grown_over(gone: MapArea, others: list[MapArea]) -> list[MapArea]:
    """The areas along one of its sides, grown over it."""
    within_columns = [area for area in others if gone.left <= area.left and area.right <= gone.right]
    above = [replace(area, bottom=gone.bottom) for area in within_columns if area.bottom == gone.top]
    below = [replace(area, top=gone.top) for area in within_columns if area.top == gone.bottom]
    for side in (above, below):
        if sum(area.right - area.left for area in side) == gone.right - gone.left:
            return side
    within_rows = [area for area in others if gone.top <= area.top and area.bottom <= gone.bottom]
    before = [replace(area, right=gone.right) for area in within_rows if area.right == gone.left]
    after = [replace(area, left=gone.left) for area in within_rows if area.left == gone.right]
    for side in (before, after):
        if sum(area.bottom - area.top for area in side) == gone.bottom - gone.top:
            return side
    return []


class _Edges:
    """Which sections must end before each starts. With `level`, the edges on one line of the map move together."""

    def __init__(self, areas: Sequence[MapArea], level: bool) -> None:
        self.areas = sorted(areas, key=lambda area: area.top)
        self.above: dict[str, set[str]] = {area.id: set() for area in areas}
        for upper, lower in product(areas, areas):
            if upper.bottom <= lower.top and (level or (upper.left < lower.right and lower.left < upper.right)):
                self.above[lower.id].add(upper.id)
        # Two that hang from one section start together, or one of them would leave a hole.
        for first, second in [*product(self.areas, self.areas), *product(self.areas[::-1], self.areas[::-1])]:
            parents = (area for area in areas if area.bottom == first.top == second.top)
            if any(area.id in self.above[first.id] & self.above[second.id] for area in parents):
                self.above[first.id] |= self.above[second.id]

    def tops(self, heights: Mapping[str, float]) -> dict[str, float]:
        tops: dict[str, float] = {}
        for area in self.areas:
            tops[area.id] = max((tops[id] + heights[id] for id in self.above[area.id]), default=0)
        return tops

    def height(self, heights: Mapping[str, float]) -> float:
        return max((top + heights[id] for id, top in self.tops(heights).items()), default=0)

    def stretched(self, heights: Mapping[str, float], stretches: Mapping[str, float], room: float) -> dict[str, float]:
        """All grow at once, each as fast as it can stretch, and each stops when its stack fills the room."""
        heights, growing = dict(heights), set(heights)
        weights = {id: min(stretches[id], MOST_WEIGHT) + SLACK * (1 + heights[id]) for id in heights}
        while growing:
            low, high = 0.0, room / min(weights[id] for id in growing)
            for _ in range(40):
                middle = (low + high) / 2
                tried = heights | {id: heights[id] + middle * weights[id] for id in growing}
                low, high = (middle, high) if self.height(tried) <= room else (low, middle)
            heights |= {id: heights[id] + low * weights[id] for id in growing}
            growing = {id for id in growing if self.height(heights | {id: heights[id] + SLACK}) < room}
        return heights


def tallest_stack(page: SectionMap, heights: Mapping[str, float]) -> SectionStack:
    """The sections that decide how much height the map needs."""
    edges = _Edges(page.areas, level=False)
    bottoms = {id: top + heights[id] for id, top in edges.tops(heights).items()}
    ids: list[str] = []
    choices = set(bottoms)
    while choices:
        ids.insert(0, max(sorted(choices), key=bottoms.__getitem__))
        choices = edges.above[ids[0]]
    return SectionStack(tuple(ids), edges.height(heights))


def fit_map(
    page: SectionMap, heights: Mapping[str, float], stretches: Mapping[str, float], room: float
) -> dict[str, tuple[float, float]]:
    """By id, the top and the height that fill `room`, which must hold the tallest stack."""
    heights = {area.id: heights[area.id] for area in page.areas}
    fits = []
    for level in (True, False):
        edges = _Edges(page.areas, level)
        if not level or edges.height(heights) <= room:
            grown = edges.stretched(heights, stretches, room)
            empty = sum(max(0, grown[id] - heights[id] - stretches[id]) for id in grown)
            places = {id: (top, grown[id]) for id, top in edges.tops(grown).items()}
            fits.append((empty if level else empty + WORTH_ALIGNING, places))
    return min(fits, key=lambda fit: fit[0])[1]
