"""Which paper a sheet is set on, and what is tried next if its map does not fit there."""

from collections.abc import Iterator
from dataclasses import replace

from rulepress.layout.sheet.measuring import width_of
from rulepress.rules.model import Arrangement
from rulepress.schema.paper import Paper, parse_paper
from rulepress.sheet.model import Sheet
from rulepress.sheet.rows import least_width

SMALLER = 0.85
"""Of a page's area. Letter and A4 are nearer to each other than this."""


def paper_choices(
    sheet: Sheet,
    blank: Sheet | None,
    arrangement: Arrangement,
    paper: Paper,
    bound: bool,
    is_asked_for: bool,
) -> Iterator[tuple[Sheet, Paper]]:
    """`paper` is the book's, or one that `is_asked_for`. `blank` is for a sheet that has made room for characters."""
    own = arrangement.paper or paper
    is_landscape = arrangement.orientation == "landscape" if arrangement.orientation else own.width > own.height
    papers = [paper if is_asked_for else own]
    if not (arrangement.paper or is_asked_for) and _is_smaller(paper, parse_paper(paper.at_home)):
        # The sheets of a small book are printed at home.
        papers.append(parse_paper(paper.at_home))
    unmapped, turned = replace(sheet, maps=()), papers[0].turned(is_landscape)
    fits_upright = all(least_width(section) <= width_of(paper, 1) for section in sheet.sections)
    if bound and _is_smaller(paper, own):
        # Scaled down it could not be read, so it is set anew on the book's pages.
        yield unmapped, paper if fits_upright else turned
    for turned in (one.turned(is_landscape) for one in papers):
        yield sheet, turned
        if blank and len(blank.fields()) == len(sheet.fields()):
            # Long values then get smaller type in the blank sheet's room, and not more lines.
            yield blank, turned
    if blank and len(blank.fields()) < len(sheet.fields()):
        # A character who needs more lines than the map has room for gets them without it.
        yield unmapped, turned
    if bound and not arrangement.paper and _is_smaller(paper, parse_paper(paper.at_home)):
        yield unmapped, paper if fits_upright else turned


def _is_smaller(paper: Paper, other: Paper) -> bool:
    return paper.width * paper.height < SMALLER * other.width * other.height
