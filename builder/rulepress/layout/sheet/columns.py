"""Draws a map for a sheet that has none, where that gets it on to one page. Widths are in twelfths of the page."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations

from rulepress.layout.sheet.measuring import Measurements, width_of
from rulepress.sheet.columns import THIRD, WHOLE, SectionSizes, map_in_columns
from rulepress.sheet.model import Sheet, SheetSection
from rulepress.sheet.rows import least_width

NARROWEST_COLUMN, ROOM_TO_WRITE = 56.0, 9.0
GRIDS = [(4, 4, 4), *permutations((3, 4, 5)), (3, 3, 3, 3)]
FEWEST_SECTIONS, MOST_SECTIONS = 3, 20
LIKELY, HOPEFUL = 0.98, 1.1
"""The most of the page that sections may fill in equal columns, for other widths to be worth measuring."""


def in_columns(sheet: Sheet, measured: Measurements, is_last_resort: bool) -> Sheet | None:
    """With a map of one page, and as a last resort without its empty notes."""
    sections = sheet.sections
    grids = [grid for grid in GRIDS if _length(min(grid), measured) >= NARROWEST_COLUMN]
    count = sum(section.width != "full" for section in sections)
    if not grids or not FEWEST_SECTIONS <= count <= MOST_SECTIONS or len({one.id for one in sections}) < len(sections):
        return None
    widths = [_widths(section, grids, measured) for section in sections]
    usual = [min(own, key=lambda width: abs(width - THIRD)) for own in widths]
    measured.add((section, _length(width, measured)) for section, width in zip(sections, usual, strict=True))
    fewest = len(sections) - (is_last_resort and sections[-1].is_blank_notes)
    needed = zip(sections[:fewest], usual, strict=False)
    area = sum(measured.of(section, _length(width, measured)).height * width for section, width in needed)
    if area > (HOPEFUL if is_last_resort else LIKELY) * WHOLE * measured.first_room:
        return None
    pairs = zip(sections, widths, strict=True)
    measured.add((section, _length(width, measured)) for section, own in pairs for width in own)
    sizes = [_sizes(index, sections, own, measured) for index, own in enumerate(widths)]
    for kept in dict.fromkeys([len(sections), fewest]):
        if page := map_in_columns(sizes[:kept], grids, measured.first_room):
            return replace(sheet, sections=sections[:kept], maps=(page,))
    return None


def _length(width: int, measured: Measurements) -> float:
    return width_of(measured.paper, WHOLE / width)


def _widths(section: SheetSection, grids: Sequence[tuple[int, ...]], measured: Measurements) -> list[int]:
    """A section spans several columns only if it would be cramped in a third."""
    if section.width == "full":
        return [WHOLE]
    least = least_width(section) + measured.density.padding
    if any(item.kind == "rows" and item.data.written_in for item in section.items):
        least += ROOM_TO_WRITE
    single = {width for grid in grids for width in grid}
    double = {sum(grid[left : left + 2]) for grid in grids for left in range(len(grid) - 1)}
    wanted = single if least <= _length(THIRD, measured) else single | double
    return sorted(width for width in wanted if _length(width, measured) >= least) or [WHOLE]


def _sizes(index: int, sections: Sequence[SheetSection], widths: list[int], measured: Measurements) -> SectionSizes:
    section = sections[index]
    found = {width: measured.of(section, _length(width, measured)) for width in widths}
    fitting = {width: one for width, one in found.items() if not one.overhang}
    kinds = [item.kind for item in section.items]
    follows = index > 0 and len(kinds) > 1 and kinds == [item.kind for item in sections[index - 1].items]
    heights = {width: one.height for width, one in fitting.items()}
    return SectionSizes(section.id, heights, {width: one.stretch for width, one in fitting.items()}, follows)
