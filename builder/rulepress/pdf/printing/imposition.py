"""Sets a book's pages onto other sheets: facing pages, and a booklet to fold."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO

import pikepdf
from pikepdf import Matrix, Name, Page, Pdf, Rectangle

from rulepress.pdf.files import editing, saved

MM = 72 / 25.4
A4, LETTER = (297 * MM, 210 * MM), (792.0, 612.0)
"""Both lying on their sides."""


@contextmanager
def reprinting(data: bytes) -> Iterator[tuple[list[Page], Pdf]]:
    """The pages of a book, and an empty PDF with its title."""
    with editing(data) as book, pikepdf.new() as new:
        for key in ("/Title", "/Author", "/Creator"):
            if key in book.docinfo:
                new.docinfo[key] = str(book.docinfo[key])
        yield list(book.pages), new


def page_count(data: bytes) -> int:
    with pikepdf.open(BytesIO(data)) as pdf:
        return len(pdf.pages)


def title_of(data: bytes) -> str:
    with pikepdf.open(BytesIO(data)) as pdf:
        return str(pdf.docinfo.get("/Title", ""))


def blank_sheet(pdf: Pdf, size: tuple[float, float], trim: tuple[float, float, float, float]) -> Page:
    """A page with its bleed, and where it is cut, in millimetres."""
    sheet = pdf.add_blank_page(page_size=(size[0] * MM, size[1] * MM))
    sheet.obj.BleedBox, sheet.obj.TrimBox = sheet.mediabox, [side * MM for side in trim]
    return sheet


def place(page: Page, sheet: Page, pdf: Pdf, area: Rectangle) -> None:
    """Draws the page in the middle of the area, as large as fits, turning it if it lies the other way."""
    box = Rectangle(page.mediabox)
    drawing = page.as_form_xobject()
    drawing.BBox = box.as_array()
    turned = (box.width > box.height) != (area.width > area.height)
    width, height = (box.height, box.width) if turned else (box.width, box.height)
    scale = min(area.width / width, area.height / height)
    matrix = (
        Matrix(1, 0, 0, 1, -(box.llx + box.urx) / 2, -(box.lly + box.ury) / 2)
        @ (Matrix(0, scale, -scale, 0, 0, 0) if turned else Matrix(scale, 0, 0, scale, 0, 0))
        @ Matrix(1, 0, 0, 1, (area.llx + area.urx) / 2, (area.lly + area.ury) / 2)
    )
    name = sheet.add_resource(pdf.copy_foreign(drawing), Name.XObject, Name(f"/Page{round(area.llx)}"))
    sheet.contents_add(b"q " + matrix.encode() + b" cm " + name.unparse() + b" Do Q\n")


def spreads(data: bytes) -> bytes:
    with reprinting(data) as (pages, pdf):
        size = Rectangle(pages[0].mediabox)
        for facing in [pages[:1], *(pages[start : start + 2] for start in range(1, len(pages), 2))]:
            sheet = pdf.add_blank_page(page_size=(size.width * len(facing), size.height))
            for side, page in enumerate(facing):
                place(page, sheet, pdf, Rectangle(side * size.width, 0, (side + 1) * size.width, size.height))
        return saved(pdf)


def booklet(data: bytes, back: bytes, paper: tuple[float, float], has_back: bool = False) -> bytes:
    """`back` is a back cover for a spare last page. A book that ends with its own keeps that on the outside."""
    with reprinting(data) as (pages, pdf), editing(back) as cover:
        size, middle = Rectangle(pages[0].mediabox), paper[0] / 2
        scale = min(1, middle / size.width, paper[1] / size.height)
        width, foot = size.width * scale, (paper[1] - size.height * scale) / 2
        count = math.ceil(len(pages) / 4) * 4
        last = pages.pop() if has_back else cover.pages[0]
        numbered = {count - 1: last, **dict(enumerate(pages))}
        for low in range(count // 2):
            high = count - 1 - low
            sheet = pdf.add_blank_page(page_size=paper)
            for left, number in zip((middle - width, middle), (low, high) if low % 2 else (high, low), strict=True):
                if number in numbered:
                    place(numbered[number], sheet, pdf, Rectangle(left, foot, left + width, paper[1] - foot))
        pdf.Root.ViewerPreferences = pikepdf.Dictionary(Duplex=Name.DuplexFlipShortEdge, PrintScaling=Name("/None"))
        return saved(pdf)
