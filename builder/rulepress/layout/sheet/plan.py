"""Decides where each section of a sheet goes, from a first layout that only measures them."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from rulepress.diagnostics import RulepressError
from rulepress.layout.engine import Document
from rulepress.layout.sheet.columns import in_columns
from rulepress.layout.sheet.maps import MappedPage, area_width
from rulepress.layout.sheet.measuring import Measurements, width_of
from rulepress.layout.sheet.panels import Bands, SheetPlan
from rulepress.schema.paper import Paper
from rulepress.schema.sheet_map import SectionMap
from rulepress.sheet.mapping import without_absent
from rulepress.sheet.model import DENSE, NORMAL, ROOMY, SNUG, Density, Sheet, SheetSection, Width
from rulepress.sheet.packing import PackedPage, PackedSection, SectionMeasure, pack
from rulepress.sheet.rows import usual_width

NARROWEST_COLUMN = 55.0
WIDE_PAGE = 250.0
MOST_WIDENINGS = 3
LARGE_HOLE = 45.0
HOPELESS = 0.8
"""No easing saves a map that is too tall by this share of the page."""
ROOMY_AREA, ROOMY_LEAVES = 1100, 0.04
"""With this many square millimetres a field, large shapes are tried, and kept if they leave this share of the page."""


class UnmetMapError(RulepressError):
    """A section does not fit where the map puts it."""


def plan_sheet(
    sheet: Sheet, paper: Paper, lay_out: Callable[[SheetPlan], Document], density: Density | None = None
) -> SheetPlan:
    """The airiest plan with the fewest pages, unless a `density` is asked for."""
    densities = [density] if density else [NORMAL, SNUG, DENSE]
    if not density and len(sheet.fields()) * ROOMY_AREA <= paper.width * paper.height * max(1, len(sheet.maps)):
        densities.insert(0, ROOMY)
    ladder = [Measurements(paper, density, lay_out) for density in densities]
    attempts: list[_Attempt] = []
    for attempt in _attempts(sheet, ladder):
        if attempt.density is ROOMY and not density and attempt.spare_share() <= ROOMY_LEAVES:
            continue
        attempts.append(attempt)
        is_improvable = attempt.density is NORMAL and attempt.is_shuffled()
        if attempt.spare_share() >= 0 and not is_improvable:
            break
    met = [attempt for attempt in attempts if not attempt.problems] or _eased(sheet, attempts[-1], ladder[-2:])
    if not met:
        raise UnmetMapError(attempts[-1].problems)
    return min(met, key=_Attempt.faults).plan()


def _attempts(sheet: Sheet, ladder: Sequence[Measurements]) -> Iterator["_Attempt"]:
    """From the best to the last resort. A wide page has three columns or more, and an upright one if it must."""
    is_wide = ladder[0].paper.width >= WIDE_PAGE and not sheet.maps
    has_fitted = False
    for measured in ladder:
        if not is_wide:
            yield _Attempt(sheet, measured)
        is_last = measured is ladder[-1]
        if not sheet.maps and (is_wide or is_last) and (drawn := in_columns(sheet, measured, is_last)):
            attempt = _Attempt(drawn, measured, drawn_for=sheet)
            has_fitted |= attempt.density is not ROOMY and not attempt.problems
            yield attempt
    if is_wide and not has_fitted:
        yield from (_Attempt(sheet, measured) for measured in ladder)


def _eased(sheet: Sheet, attempt: "_Attempt", ladder: Sequence[Measurements]) -> list["_Attempt"]:
    """Before a map is given up, its crowded columns are widened, and then its empty notes give way."""
    if attempt.spare_in_maps() < -HOPELESS:
        return []
    for _ in range(MOST_WIDENINGS):
        wider = replace(sheet, maps=attempt.eased_maps())
        if not (attempt := _Attempt(wider, ladder[-1])).problems:
            return [airier for airier in (_Attempt(wider, ladder[0]), attempt) if not airier.problems]
    sections = tuple(section for section in sheet.sections if not section.is_blank_notes)
    maps = tuple(without_absent(page, {section.id for section in sections}) for page in sheet.maps)
    if maps == sheet.maps:
        return []
    sheet = Sheet(sections, tuple(page for page in maps if page.areas))
    attempt = _Attempt(sheet, ladder[-1])
    return _eased(sheet, attempt, ladder) if attempt.problems else [attempt]


class _Attempt:
    """A sheet at one density: the pages that its maps draw, and the other sections packed after them."""

    def __init__(self, sheet: Sheet, measured: Measurements, drawn_for: Sheet | None = None) -> None:
        """`drawn_for` is the sheet as the author has it, if the map is ours."""
        self.measured, self.density, self.paper = measured, measured.density, measured.paper
        self.has_own_map = bool(sheet.maps) and not drawn_for
        by_id = {section.id: section for section in reversed(sheet.sections)}
        areas = [(by_id[area.id], area_width(area, page, self.paper)) for page in sheet.maps for area in page.areas]
        self.rest = [section for section in sheet.sections if not any(section is mapped for mapped, _ in areas)]
        packed = [(section, width) for section in self.rest for width in _allowed(section, self.paper)]
        measured.add([*areas, *packed], with_fewer_columns=True)
        self.mapped = [MappedPage(page, by_id, self.paper, measured) for page in sheet.maps]
        self.problems = [
            problem for number, page in enumerate(self.mapped) for problem in page.problems(self._room(number))
        ]
        self.pages, self.last_map = self._packed()
        if self._fill_a_hole_with_notes():
            self.pages, self.last_map = self._packed()
        self.drops_notes = self._ends_in_bare_notes()
        if self.drops_notes:
            self.pages.pop()
        elif drawn_for:
            self.drops_notes = len(sheet.sections) < len(drawn_for.sections)

    def _room(self, number: int) -> float:
        return self.measured.room if number else self.measured.first_room

    def eased_maps(self) -> tuple[SectionMap, ...]:
        return tuple(page.eased(self._room(number)) for number, page in enumerate(self.mapped))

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

    def _fill_a_hole_with_notes(self) -> bool:
        """Moves empty notes from the last page to an earlier one that has more room for them."""
        if len(self.pages) < 2 or not self.rest[-1].is_blank_notes:
            return False
        emptiest = max(self.pages[:-1], key=lambda page: page.unused)
        if emptiest.unused < max(LARGE_HOLE, self.pages[-1].spare / 2):
            return False
        self.rest.insert(max(one.index for one in _placed(emptiest)) + 1, self.rest.pop())
        return True

    def _page_count(self) -> int:
        return len(self.mapped) + len(self.pages) - bool(self.last_map)

    def _ends_in_bare_notes(self) -> bool:
        """Room to write is not worth a page of its own."""
        has_own_page = self.pages and self._page_count() > max(1, len(self.mapped))
        return bool(has_own_page and len(_placed(self.pages[-1])) == 1 and self.rest[-1].is_blank_notes)

    def faults(self) -> tuple[float, ...]:
        """The worst first."""
        running_on = sum(math.ceil(max(0, -page.spare) / self.measured.room) for page in self.pages)
        return (
            self._is_cramped(),
            self._page_count() + running_on,
            self.drops_notes,
            self.density is DENSE,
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
        is_short = self._page_count() <= max(1, len(self.mapped)) and (self.has_own_map or not self.drops_notes)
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


def _placed(page: PackedPage) -> list[PackedSection]:
    return [placed for band in page.bands for column in band for placed in column]


def _allowed(section: SheetSection, paper: Paper) -> list[Width]:
    column = width_of(paper, 2)
    width = usual_width(section, column) if column >= NARROWEST_COLUMN else "full"
    kinds = [item.kind for item in section.items]
    if not width and kinds[:1] == ["number"] and kinds.count("dots") > 1:
        # One column of dots under its value would leave the rest of the width empty.
        return ["column"]
    return [width] if width else ["column", "full"]
