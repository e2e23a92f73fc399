"""A book's pages on the sheets that a printer asks for."""

from pikepdf import Page, Pdf, Rectangle

from rulepress.game.geometry import Geometry
from rulepress.game.printers import INCH, Printer
from rulepress.pdf.files import saved
from rulepress.pdf.printing.imposition import MM, blank_sheet, place, reprinting
from rulepress.pdf.raster import page_picture

EASY_GUTTER = 0.75 * INCH
"""A bound page reads more easily with this much beside the spine, even where the printer asks for less."""
SLACK = 0.4
"""Millimetres to spare on either side of the text."""


def gutter_shift(printer: Printer, page: Geometry, pages: int) -> float:
    """How far the text moves away from the spine: as far as it should, or else as far as the outer margin lets it."""
    wanted = max(printer.gutter_for(pages) + SLACK, EASY_GUTTER) - page.inner
    return round(max(0, min(wanted, page.free_outer - printer.safe - SLACK)), 2)


def interior(data: bytes, printer: Printer, trim: tuple[float, float], pages: int) -> bytes:
    """`data` has the printer's bleed on all four sides. Blank pages are added up to `pages`."""
    (width, height), bleed = trim, printer.bleed
    at_spine = bleed if printer.bleed_at_spine else 0
    with reprinting(data) as (originals, pdf):
        for index in range(pages):
            on_the_right = index % 2 == 0
            left = at_spine if on_the_right else bleed
            size = width + bleed + at_spine, height + 2 * bleed
            sheet = blank_sheet(pdf, size, (left, bleed, left + width, bleed + height))
            if index >= len(originals):
                continue
            page, cut = originals[index], Rectangle(sheet.trimbox)
            box = Rectangle(page.mediabox)
            if abs(box.width / MM - width - 2 * bleed) < 0.1 and abs(box.height / MM - height - 2 * bleed) < 0.1:
                place(page, sheet, pdf, _inset(cut, -bleed, -bleed, -bleed))
                continue
            # A turned page keeps its own margins and only makes way for the gutter. A sheet is used to its edges.
            edge = 0 if Rectangle(page.trimbox).width < box.width - 1 else printer.safe
            gutter = edge + printer.gutter_for(pages) - printer.safe
            room = _inset(cut, gutter, edge, edge) if on_the_right else _inset(cut, edge, gutter, edge)
            _shrink(page, sheet, pdf, room, page_picture(data, index, 50, with_form=False).getpixel((0, 0)))
        return saved(pdf)


def _inset(box: Rectangle, left: float, right: float, ends: float) -> Rectangle:
    return Rectangle(box.llx + left * MM, box.lly + ends * MM, box.urx - right * MM, box.ury - ends * MM)


def _shrink(page: Page, sheet: Page, pdf: Pdf, room: Rectangle, paper: object) -> None:
    """Fits the trimmed page into the room, on a sheet of its paper's colour."""
    assert isinstance(paper, tuple)
    whole = Rectangle(sheet.mediabox)
    colour = " ".join(f"{level / 255:f}" for level in paper)
    sheet.contents_add(f"q {colour} rg 0 0 {whole.width:f} {whole.height:f} re f Q\n".encode())
    page.mediabox = page.trimbox
    place(page, sheet, pdf, room)
