"""Files for print on demand, by Lulu's published figures, in millimetres."""

from dataclasses import dataclass

from pikepdf import Page, Pdf, Rectangle

from rulepress.pdf.files import editing, saved
from rulepress.pdf.printing.imposition import MM, place, reprinting

INCH = 25.4
BLEED, SAFE, GUTTER = 0.125 * INCH, 0.5 * INCH, 0.25 * INCH
LAP = 0.4
MOST_STAPLED, MOST_BOUND, MOST_WITH_BARE_SPINE = 48, 800, 80


@dataclass(frozen=True)
class Binding:
    name: str
    pages: int
    """With the blank ones that are added at the end."""
    spine: float = 0
    spine_has_text: bool = False


def binding_for(pages: int) -> Binding:
    if pages <= MOST_STAPLED:
        return Binding("saddle stitch", -(-pages // 4) * 4)
    pages += pages % 2
    return Binding("paperback", pages, (pages / 444 + 0.06) * INCH, pages > MOST_WITH_BARE_SPINE)


def _sheet(pdf: Pdf, width: float, height: float) -> Page:
    """A blank page of this size, bleed included."""
    sheet = pdf.add_blank_page(page_size=(width, height))
    sheet.obj.BleedBox = sheet.mediabox
    sheet.obj.TrimBox = Rectangle(BLEED * MM, BLEED * MM, width - BLEED * MM, height - BLEED * MM).as_array()
    return sheet


def safe_area(sheet: Rectangle, number: int | None) -> Rectangle:
    """`number` tells which side the gutter is on. A cover has none."""
    edge, gutter = (BLEED + SAFE) * MM, GUTTER * MM
    left, right = (0, 0) if number is None else (gutter, 0) if number % 2 else (0, gutter)
    return Rectangle(edge + left, edge, sheet.width - edge - right, sheet.height - edge)


def interior(data: bytes) -> bytes:
    with reprinting(data) as (pages, pdf):
        size = Rectangle(pages[0].mediabox)
        whole = Rectangle(0, 0, size.width, size.height)
        sheets = [_sheet(pdf, size.width, size.height) for _ in range(binding_for(len(pages)).pages)]
        for number, (page, sheet) in enumerate(zip(pages, sheets, strict=False), 1):
            # A character sheet is laid out to its edges and has no bleed, so it shrinks to stay clear of the knife.
            bleeds = Rectangle(page.mediabox).width > Rectangle(page.trimbox).width + 1
            place(page, sheet, pdf, whole if bleeds else safe_area(whole, number))
        return saved(pdf)


def wrap_round(data: bytes) -> bytes:
    """Joins the back, with its spine, and the front."""
    with reprinting(data) as (pages, pdf):
        back, front = (Rectangle(page.mediabox) for page in pages)
        sheet = _sheet(pdf, back.width + front.width, front.height)
        place(pages[0], sheet, pdf, back)
        # The front grows a hair to lap over the back, since halves that only meet show a pale seam.
        wider = LAP * MM
        taller = wider * front.height / front.width / 2
        area = Rectangle(back.width - wider, -taller, back.width + front.width, front.height + taller)
        place(pages[1], sheet, pdf, area)
        return saved(pdf)


def trimmed_back(data: bytes) -> bytes:
    """The back of a wrap-round cover, without its bleed and spine."""
    with editing(data) as pdf:
        front = Rectangle(pdf.pages[1].mediabox)
        pdf.pages[0].mediabox = Rectangle(BLEED * MM, BLEED * MM, front.width, front.height - BLEED * MM).as_array()
        del pdf.pages[1]
        return saved(pdf)
