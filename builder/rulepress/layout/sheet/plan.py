"""Decides where each section of a sheet goes, from a first layout that only measures them."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import takewhile

from rulepress.diagnostics import RulepressError
from rulepress.layout.engine import Document
from rulepress.layout.sheet.maps import WIDE_PAGE_COLUMNS, MappedPage, area_width, map_in_columns
from rulepress.layout.sheet.measuring import Measurements, width_of
from rulepress.layout.sheet.panels import Bands, SheetPlan
from rulepress.schema.paper import Paper
from rulepress.schema.sheet_map import SectionMap
from rulepress.sheet.mapping import without_absent
from rulepress.sheet.model import COMPACT, NORMAL, NOTES, ROOMY, SNUG, Density, Sheet, SheetSection, Width
from rulepress.sheet.packing import PackedPage, PackedSection, SectionMeasure, pack
from rulepress.sheet.rows import usual_width

NARROWEST_COLUMN = 55.0
WIDE_PAGE = 250.0
MOST_IN_COLUMNS = 20
MOST_WIDENINGS = 3
HOPELESS = 0.8
"""No easing saves a map that is too tall by this share of the page."""
ROOMY_AREA, ROOMY_LEAVES = 1100, 0.04
"""With this many square millimetres a field, large shapes are tried, and kept if they leave this share of the page."""


class UnmetMapError(RulepressError):
    """A section does not fit where the map puts it."""


def plan_sheet(sheet: Sheet, paper: Paper, lay_out: Callable[[SheetPlan], Document]) -> SheetPlan:
    """The airiest plan with the fewest pages."""
    if len(sheet.fields()) * ROOMY_AREA <= paper.width * paper.height * max(1, len(sheet.maps)):
        roomy = _Attempt(sheet, paper, ROOMY, lay_out)
        if roomy.spare_share() > ROOMY_LEAVES:
            return roomy.plan()
    attempts: list[_Attempt] = []
    for density in (NORMAL, SNUG, COMPACT):
        if not attempts or attempts[-1].spare_share() < 0 or (density is SNUG and attempts[-1].is_shuffled()):
            attempts.append(_Attempt(sheet, paper, density, lay_out))
    met = [attempt for attempt in attempts if not attempt.problems] or _eased(sheet, attempts[-1], paper, lay_out)
    if not met:
        raise UnmetMapError(attempts[-1].problems)
    return min(met, key=_Attempt.faults).plan()


def _eased(
    sheet: Sheet, attempt: "_Attempt", paper: Paper, lay_out: Callable[[SheetPlan], Document]
) -> list["_Attempt"]:
    """Before a map is given up, its crowded columns are widened, and then its empty notes give way."""
    if attempt.spare_in_maps() < -HOPELESS:
        return []
    for _ in range(MOST_WIDENINGS):
        wider = replace(sheet, maps=attempt.eased_maps())
        if not (attempt := _Attempt(wider, paper, COMPACT, lay_out)).problems:
            return [airier for airier in (_Attempt(wider, paper, SNUG, lay_out), attempt) if not airier.problems]
    sections = tuple(section for section in sheet.sections if not _is_blank_notes(section))
    maps = tuple(without_absent(page, {section.id for section in sections}) for page in sheet.maps)
    if maps == sheet.maps:
        return []
    sheet = Sheet(sections, tuple(page for page in maps if page.areas))
    attempt = _Attempt(sheet, paper, COMPACT, lay_out)
    return _eased(sheet, attempt, paper, lay_out) if attempt.problems else [attempt]


class _Attempt:
    """A sheet at one density: the pages that its maps draw, and the other sections packed after them."""

    def __init__(self, sheet: Sheet, paper: Paper, density: Density, lay_out: Callable[[SheetPlan], Document]) -> None:
        self.density, self.paper = density, paper
        self.by_id = {section.id: section for section in reversed(sheet.sections)}
        areas = [(self.by_id[area.id], area_width(area, page, paper)) for page in sheet.maps for area in page.areas]
        self.rest = [section for section in sheet.sections if not any(section is mapped for mapped, _ in areas)]
        in_columns = [] if sheet.maps else list(self._in_columns())
        packed = [(section, width) for section in self.rest for width in _allowed(section, paper)]
        self.measured = Measurements([*areas, *packed, *in_columns], paper, density, lay_out)
        self.mapped = [MappedPage(page, self.by_id, paper, self.measured) for page in sheet.maps]
        if in_columns and (page := self._wide_page(in_columns)):
            self.mapped, self.rest = [page], []
        self.problems = [
            problem for number, page in enumerate(self.mapped) for problem in page.problems(self._room(number))
        ]
        self.pages, self.last_map = self._packed()
        self.drops_notes = self._ends_in_bare_notes()
        if self.drops_notes:
            self.pages.pop()

    def _room(self, number: int) -> float:
        return self.measured.room if number else self.measured.first_room

    def eased_maps(self) -> tuple[SectionMap, ...]:
        return tuple(page.eased(self._room(number)) for number, page in enumerate(self.mapped))

    def _in_columns(self) -> Iterator[tuple[SheetSection, float]]:
        """A wide page has three columns, if its sections suit them. They are measured for that too."""
        third, full = width_of(self.paper, WIDE_PAGE_COLUMNS), width_of(self.paper, 1)
        heads = list(takewhile(lambda section: usual_width(section, third) == "full", self.rest))
        others = self.rest[len(heads) :]
        suit = all(usual_width(section, third) != "full" for section in others) and len(self.by_id) == len(self.rest)
        if self.paper.width >= WIDE_PAGE and suit and WIDE_PAGE_COLUMNS <= len(others) <= MOST_IN_COLUMNS:
            yield from ((section, full) for section in heads)
            yield from ((section, third) for section in others)

    def _wide_page(self, widths: list[tuple[SheetSection, float]]) -> MappedPage | None:
        third = widths[-1][1]
        heads = [section for section, width in widths if width != third]
        others = [self.measured.of(section, width) for section, width in widths if width == third]
        page = MappedPage(map_in_columns(heads, others), self.by_id, self.paper, self.measured)
        return None if page.misfits(self._room(0)) else page

    def _widths(self, section: SheetSection) -> list[Width]:
        allowed = _allowed(section, self.paper)
        return [width for width in allowed if not self.measured.of(section, width).overhang] or allowed[-1:]

    def _measure(self, index: int, section: SheetSection) -> SectionMeasure:
        measured = {width: self.measured.of(section, width) for width in self._widths(section)}
        heights = {width: one.height for width, one in measured.items()}
        return SectionMeasure(index, heights, {width: one.stretch for width, one in measured.items()})

    def _packed(self) -> tuple[list[PackedPage], float]:
        """The pages of the rest, and the height of the last map. Unless that is 0, the rest starts under it."""
        measures = [self._measure(index, section) for index, section in enumerate(self.rest)]
        if not self.mapped:
            return pack(measures, self._room(0), self.measured.room), 0
        last, room = self.mapped[-1], self._room(len(self.mapped) - 1)
        free = room - last.stack.height
        if not measures or free < min(measures[0].heights.values()):
            return pack(measures, self.measured.room, self.measured.room), 0
        spare = max(0, pack(measures, free, self.measured.room)[0].spare)
        taken = min(spare / 2, last.stretch)
        pages = pack(measures, free - taken, self.measured.room)
        # What the rest cannot use goes back to the map. Notes can take it all, also beside the tallest stack.
        has_notes = any(one.stretch == math.inf for one in last.measured.values())
        returned = pages[0].unused if has_notes else min(pages[0].unused, last.stretch - taken)
        return pages, last.stack.height + taken + returned

    def _page_count(self) -> int:
        return len(self.mapped) + len(self.pages) - bool(self.last_map)

    def _ends_in_bare_notes(self) -> bool:
        """Room to write is not worth a page of its own."""
        has_own_page = self.pages and self._page_count() > max(1, len(self.mapped))
        return bool(has_own_page and len(_placed(self.pages[-1])) == 1 and _is_blank_notes(self.rest[-1]))

    def faults(self) -> tuple[float, ...]:
        """The worst first."""
        running_on = sum(math.ceil(max(0, -page.spare) / self.measured.room) for page in self.pages)
        return (
            self._is_cramped(),
            self._page_count() + running_on,
            self.drops_notes,
            self.density is COMPACT,
            self.is_shuffled(),
        )

    def _is_cramped(self) -> bool:
        return any(self.measured.of(section, self._widths(section)[0]).overhang for section in self.rest)

    def is_shuffled(self) -> bool:
        """Whether a section but the last had to leave its place in the order."""
        order = [one.index for page in self.pages for one in _placed(page) if one.index < len(self.rest) - 1]
        return order != sorted(order)

    def spare_share(self) -> float:
        """Of the fullest page. Negative if a tighter sheet might be better."""
        is_short = self._page_count() <= max(1, len(self.mapped)) and (self.mapped or not self.drops_notes)
        if self.problems or self._is_cramped() or not is_short:
            return -1
        return min([self.spare_in_maps(), *(page.spare / self.measured.room for page in self.pages)])

    def spare_in_maps(self) -> float:
        spares = (self._room(number) - page.stack.height for number, page in enumerate(self.mapped))
        return min(spares, default=self.measured.room) / self.measured.room

    def plan(self) -> SheetPlan:
        map_heights = [self._room(number) for number in range(len(self.mapped))]
        if self.last_map:
            map_heights[-1] = self.last_map
        pages: list[Bands] = [[page.band(height)] for page, height in zip(self.mapped, map_heights, strict=True)]
        heights = [self._room(number) for number in range(len(pages))]
        for number, packed in enumerate(self.pages):
            if number or not self.last_map:
                heights.append(self._room(len(pages)))
                pages.append([])
            pages[-1] += self._bands(packed)
            if packed.spare < 0:
                heights[-1] = 0
        return SheetPlan(self.density, pages, heights, map_heights)

    def _bands(self, page: PackedPage) -> Bands:
        return [
            [[self.measured.of(self.rest[one.index], one.width).taller(one.extra) for one in column] for column in band]
            for band in page.bands
        ]


def _is_blank_notes(section: SheetSection) -> bool:
    """Whether a section holds nothing but room to write."""
    is_bare = not (section.tables or section.text) and [item.spare for item in section.items] == [True]
    return section.id == NOTES and is_bare


def _placed(page: PackedPage) -> list[PackedSection]:
    return [placed for band in page.bands for column in band for placed in column]


def _allowed(section: SheetSection, paper: Paper) -> list[Width]:
    column = width_of(paper, 2)
    width = usual_width(section, column) if column >= NARROWEST_COLUMN else "full"
    return [width] if width else ["column", "full"]
