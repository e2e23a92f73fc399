"""The rules for an interior and for a deck: size, bleed, page count and margins."""

import math
from collections.abc import Iterator

from rulepress.game.geometry import Geometry
from rulepress.game.printers import SIZE_TOLERANCE, Binding, Printer
from rulepress.pdf.printing.checks.findings import Finding
from rulepress.pdf.printing.checks.measuring import Area, MeasuredFile, MeasuredPage
from rulepress.schema.lengths import show_lengths

TEXT_TOLERANCE = 0.35
OVERHANG = 1
"""All in millimetres. The tails of italics reach this far out of a book's lines, and no printer minds them."""
HEAD_ROOM = {"top": 6, "bottom": 6}
"""Millimetres of a margin that a running head or a page number takes."""
SIDES = ("inner", "bottom", "outer", "top")


def _from_the_spine(gaps: Area, page: MeasuredPage) -> Area:
    """In the order of SIDES. Odd pages lie on the right."""
    return gaps if page.number % 2 else Area(gaps.right, gaps.bottom, gaps.left, gaps.top)


def size_findings(file: MeasuredFile, printer: Printer) -> Iterator[Finding]:
    trim = (file.pages[0].trim or file.pages[0].sheet).size
    if printer.sizes and all(math.dist(trim, size) > SIZE_TOLERANCE for size in printer.sizes):
        width, height = min(printer.sizes, key=lambda size: math.dist(trim, size))
        cure = (
            f"Its nearest size is `paper: {width:.5g}mm x {height:.5g}mm`. "
            f"If it does offer yours, list that under `sizes` in printers/{printer.id}.yaml."
        )
        yield Finding("trim size", f"{printer.name} does not cut to {show_lengths(*trim)}", cure)
    bleeds = printer.bleed if printer.bleed_at_spine else 0, printer.bleed, printer.bleed, printer.bleed

    def fits(page: MeasuredPage) -> bool:
        if not page.trim or math.dist(page.trim.size, trim) > SIZE_TOLERANCE:
            return False
        return math.dist(_from_the_spine(page.sheet.gaps(page.trim), page), bleeds) < 0.1

    if wrong := tuple(page.number for page in file.pages if not fits(page)):
        edges = "all four edges" if printer.bleed_at_spine else "the three outer edges"
        fault = f"it is not {show_lengths(*trim)} with {show_lengths(printer.bleed)} of bleed on {edges}"
        yield Finding("boxes", fault, "Take any `size` or `bleed` out of the @page rules in theme/.", wrong)


def count_findings(file: MeasuredFile, printer: Printer, binding: Binding) -> Iterator[Finding]:
    count = len(file.pages)
    if count < binding.least_pages:
        fault = f"it has {count} pages, and a {binding.name} needs at least {binding.least_pages}"
        yield Finding("page count", fault, "Add pages, set a smaller `paper`, or choose another `binding` or printer.")
    if count > binding.most_pages:
        fault = f"it has {count} pages, and a {binding.name} holds at most {binding.most_pages}"
        yield Finding("page count", fault, "Split it into two editions, or set a larger `paper` or another `binding`.")
    if count % binding.multiple:
        yield Finding("page count", f"its {count} pages are no multiple of {binding.multiple}", "Add blank pages.")
    if printer.last_page_blank and not file.pages[-1].is_blank:
        yield Finding("page count", f"{printer.name} needs the last page for itself", "Add a blank page.", (count,))


def margin_findings(file: MeasuredFile, printer: Printer, margins: Geometry | None = None) -> Iterator[Finding]:
    """`margins` are those of a book as printed, and only serve to word the cure. Cards have none."""
    gutter = printer.gutter_for(len(file.pages)) if margins else printer.safe
    needs = dict(zip(SIDES, (gutter, printer.safe, printer.safe, printer.safe), strict=True))
    close: dict[str, list[tuple[float, int, Area]]] = {}
    for page in file.pages:
        for text in page.text:
            for side, gap in zip(SIDES, _from_the_spine((page.trim or page.sheet).gaps(text), page), strict=True):
                if gap < needs[side] - (OVERHANG if margins else TEXT_TOLERANCE):
                    close.setdefault(side, []).append((gap, page.number, text))
    lacking = {
        side: needs[side] - min(found)[0]
        for side, found in close.items()
        if margins and getattr(margins, side) < needs[side] + HEAD_ROOM.get(side, 0)
    }
    for side, found in close.items():
        if not margins:
            cure = "Make the card's text shorter, or its padding larger."
        elif side in lacking:
            cure = _margins_cure(margins, lacking)
        else:
            cure = (
                "The margins are wide enough, so this text is in an SVG picture or placed by your own theme. "
                "Move it inwards. If it is meant to run into the fold or off the page, turn it into outlines."
            )
        gap, number, text = min(found)
        nearest = f"“{file.words(number, text)[:40]}” on page {number} is {max(0, gap):.1f} mm from"
        pages, need = tuple(page for _, page, _ in found), show_lengths(needs[side])
        if side == "inner" and margins:
            fault = f"{nearest} the spine, and a book of {len(file.pages)} pages needs {need}"
            yield Finding("gutter", fault, cure, pages)
        else:
            edge = f"{side} edge" if margins else "edge"
            yield Finding("safe area", f"{nearest} the {edge}, and the knife needs {need}", cure, pages)


def _margins_cure(margins: Geometry, lacking: dict[str, float]) -> str:
    sides = [side for side in ("inner", "outer", "top", "bottom") if side in lacking or side in ("inner", "outer")]
    wanted = ", ".join(f"{side}: {math.ceil(getattr(margins, side) + lacking.get(side, 0))}mm" for side in sides)
    return f"Set `margins: {{{wanted}}}`. If the text is part of a picture or of your own theme, move it inwards."
