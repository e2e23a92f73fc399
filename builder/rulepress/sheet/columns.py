"""Finds columns for a sheet's sections, so that all fit one page. Widths are in twelfths of it.

It starts from the best split in the author's order, and moves sections for as long as the page gets better.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations, pairwise, product
from math import inf
from typing import NamedTuple, TypeAlias

from rulepress.schema.sheet_map import MapArea, SectionMap
from rulepress.source.yaml import Text

WHOLE, THIRD = 12, 4
EARLY, IN_ORDER, LATE = range(3)
"""A section that spans columns may go above all the narrow ones, or below."""
MOST_MOVED = 3
WORTH_IMPROVING = 4
# What a page costs: for each millimetre in a column of a third, and for each section.
OVERFLOW_COST, GAP_COST, STRETCH_COST, HEIGHT_COST = 40, 1.6, 0.3, 0.3
DISORDER_COST, PARTED_COST, UNEVEN_COST, UNFIT_COST = 25, 90, 10, 10_000


@dataclass(frozen=True)
class SectionSizes:
    id: str
    heights: Mapping[int, float]
    """In millimetres, by each width that it may have."""
    stretches: Mapping[int, float]
    follows: bool = False
    """It is built like the one before it, as groups of skills are, and belongs under it."""


class ColumnSpan(NamedTuple):
    left: int
    right: int
    """The first column that it does not cover."""
    turn: int = IN_ORDER

    @property
    def columns(self) -> int:
        return self.right - self.left


Spans: TypeAlias = tuple[ColumnSpan, ...]
"""One for each section."""


def map_in_columns(
    sections: Sequence[SectionSizes], grids: Sequence[tuple[int, ...]], room: float
) -> SectionMap | None:
    """On the best of `grids`, each of which gives the widths of its columns. None if nothing fits the room."""
    pages = [page for grid in grids if all((page := _GridPage(sections, grid, room)).options)]
    starts = {page: min(page.splits(), key=page.cost) for page in pages}
    pages.sort(key=lambda page: page.cost(starts[page]))
    best = {page: page.improved(starts[page]) for page in pages[:WORTH_IMPROVING]}
    costs = {page: page.cost(spans) for page, spans in best.items()}
    if min(costs.values(), default=inf) >= UNFIT_COST:
        return None
    page = min(costs, key=costs.__getitem__)
    return page.drawn(best[page])


class _GridPage:
    def __init__(self, sections: Sequence[SectionSizes], grid: tuple[int, ...], room: float) -> None:
        self.sections, self.grid, self.room = sections, grid, room
        self.widths = {(left, right): sum(grid[left:right]) for left, right in combinations(range(len(grid) + 1), 2)}
        self.options = [list(self._options(index)) for index in range(len(sections))]
        self.narrow = [index for index, spans in enumerate(self.options) if any(span.columns == 1 for span in spans)]
        self.ordered = [index for index in self.narrow if inf not in sections[index].stretches.values()]
        """Notes may go wherever there is room."""

    def _options(self, index: int) -> Iterator[ColumnSpan]:
        is_head = all(list(section.heights) == [WHOLE] for section in self.sections[: index + 1])
        for (left, right), width in self.widths.items():
            if width not in self.sections[index].heights:
                continue
            if is_head or right - left == 1:
                yield ColumnSpan(left, right, EARLY if is_head else IN_ORDER)
            else:
                yield from (ColumnSpan(left, right, turn) for turn in (EARLY, IN_ORDER, LATE))

    def splits(self) -> Iterator[Spans]:
        """The narrow sections in their order down the columns, with the wide ones in one corner."""
        columns = len(self.grid)
        corners = product((0, columns), (EARLY, LATE))
        starts = (tuple(min(spans, key=partial(_from_corner, *corner)) for spans in self.options) for corner in corners)
        nearest = {
            (index, column): min(self.options[index], key=partial(_from_column, column))
            for index, column in product(self.narrow, range(columns))
        }
        for start in dict.fromkeys(starts):
            spans = list(start)
            for cuts in combinations(range(len(self.narrow) + 1), min(columns - 1, len(self.narrow))):
                for order, index in enumerate(self.narrow):
                    spans[index] = nearest[index, sum(order >= cut for cut in cuts)]
                yield tuple(spans)

    def improved(self, spans: Spans) -> Spans:
        while self.cost(best := min(self._neighbours(spans), key=self.cost, default=spans)) < self.cost(spans):
            spans = best
        return spans

    def _neighbours(self, spans: Spans) -> Iterator[Spans]:
        """A few sections in a row move to another column, or two change places."""
        for index, options in enumerate(self.options):
            for span, count in product(options, range(1, MOST_MOVED + 1)):
                run = self.options[index : index + count]
                if len(run) == count and span != spans[index] and all(span in others for others in run):
                    yield (*spans[:index], *[span] * count, *spans[index + count :])
        for first, second in combinations(self.narrow, 2):
            one, other = spans[first], spans[second]
            if one != other and other in self.options[first] and one in self.options[second]:
                yield (*spans[:first], other, *spans[first + 1 : second], one, *spans[second + 1 :])

    def cost(self, spans: Spans) -> float:
        bottoms, stretches = [0.0] * len(self.grid), [0.0] * len(self.grid)
        cost = UNEVEN_COST * (len(set(self.grid)) - 1.0)
        for index in _in_turn(spans):
            left, right, _ = spans[index]
            width, top = self.widths[left, right], max(bottoms[left:right])
            height, stretch = self.sections[index].heights[width], self.sections[index].stretches[width]
            cost += HEIGHT_COST * height * width / THIRD
            for column in range(left, right):
                if right - left > 1:
                    cost += self._waste(top - bottoms[column], stretches[column], column)
                    stretches[column] = 0
                bottoms[column] = top + height
                stretches[column] += stretch
        if max(bottoms) > self.room:
            cost += UNFIT_COST + OVERFLOW_COST * sum(max(0, bottom - self.room) for bottom in bottoms)
        for column, bottom in enumerate(bottoms):
            cost += self._waste(max(0, self.room - bottom), stretches[column], column)
        cost += DISORDER_COST * any(spans[index].left for index in self.ordered[:1])
        for before, index in pairwise(self.ordered):
            cost += DISORDER_COST * (spans[index].left < spans[before].left)
            cost += PARTED_COST * (self.sections[index].follows and spans[index] != spans[before])
        return cost

    def _waste(self, gap: float, stretch: float, column: int) -> float:
        if stretch == inf:
            return 0
        hole = max(0, gap - stretch)
        # One large hole is worse than two small ones.
        return (
            (GAP_COST * hole * (0.7 + hole / self.room) + STRETCH_COST * min(gap, stretch)) * self.grid[column] / THIRD
        )

    def drawn(self, spans: Spans) -> SectionMap:
        """Each section reaches down to the next one under it."""
        depths, tops = [0] * len(self.grid), {}
        for index in _in_turn(spans):
            left, right, _ = spans[index]
            tops[index] = max(depths[left:right])
            depths[left:right] = [tops[index] + 1] * (right - left)
        areas = []
        for index, top in tops.items():
            (left, right, _), id = spans[index], self.sections[index].id
            in_line = (other for other in tops if spans[other].left < right and left < spans[other].right)
            bottom = min((tops[other] for other in in_line if tops[other] > top), default=max(depths))
            areas.append(MapArea(id, Text(id), top, left, bottom, right))
        return SectionMap(tuple(areas), tuple(map(float, self.grid)))


def _in_turn(spans: Spans) -> list[int]:
    return sorted(range(len(spans)), key=lambda index: spans[index].turn)


def _from_corner(edge: int, turn: int, span: ColumnSpan) -> tuple[bool, bool, int]:
    return span.turn != turn, edge not in (span.left, span.right), span.columns


def _from_column(column: int, span: ColumnSpan) -> tuple[int, int]:
    return span.columns, abs(span.left - column)
