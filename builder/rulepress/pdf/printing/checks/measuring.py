"""Reads a finished file's measurements. Lengths are in millimetres."""

from contextlib import closing
from dataclasses import dataclass
from io import BytesIO
from typing import Any, NamedTuple

import pikepdf
import pypdfium2
from pikepdf import Array, Name, Pdf

from rulepress.pdf.printing.checks.contents import Meter, PageContents
from rulepress.pdf.printing.checks.key_types import wrong_types

POINT = 25.4 / 72


class Area(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @property
    def size(self) -> tuple[float, float]:
        return self.right - self.left, self.top - self.bottom

    def meets(self, other: "Area") -> bool:
        return (
            self.left < other.right and other.left < self.right and self.bottom < other.top and other.bottom < self.top
        )

    def gaps(self, inner: "Area") -> "Area":
        """How far the inner one keeps from each side."""
        return Area(inner.left - self.left, inner.bottom - self.bottom, self.right - inner.right, self.top - inner.top)


@dataclass(frozen=True)
class MeasuredPage:
    number: int
    sheet: Area
    trim: Area | None
    contents: PageContents
    annotated: bool
    text: list[Area]
    """Each stretch of text on the trimmed page."""
    is_blank: bool


@dataclass(frozen=True)
class MeasuredFile:
    data: bytes
    pages: list[MeasuredPage]
    pdfx_lacks: list[str]
    """What PDF/X-1a asks of the file as a whole, and it has not."""
    wrong_types: list[str]

    def words(self, number: int, area: Area) -> str:
        with closing(pypdfium2.PdfDocument(self.data)) as document:
            text = document[number - 1].get_textpage().get_text_bounded(*(side / POINT for side in area))
            return " ".join(text.split())


def _area(box: Any) -> Area:
    return Area(*(float(side) * POINT for side in box))


def measured(data: bytes) -> MeasuredFile:
    meter, pages = Meter(), []
    with pikepdf.open(BytesIO(data)) as pdf, closing(pypdfium2.PdfDocument(data)) as document:
        for number, page in enumerate(pdf.pages, 1):
            sheet, trim = _area(page.mediabox), _area(page.obj.TrimBox) if "/TrimBox" in page.obj else None
            with closing(document[number - 1]) as drawn, closing(drawn.get_textpage()) as letters:
                text = [_area(letters.get_rect(index)) for index in range(letters.count_rects())]
                is_blank = next(drawn.get_objects(), None) is None
            text = [area for area in text if area.meets(trim or sheet)]
            pages.append(MeasuredPage(number, sheet, trim, meter.page(page), bool(page.get("/Annots")), text, is_blank))
        return MeasuredFile(data, pages, _pdfx_lacks(pdf), wrong_types(pdf))


def _pdfx_lacks(pdf: Pdf) -> list[str]:
    info = pdf.trailer.get("/Info", pikepdf.Dictionary())
    intents = [one for one in pdf.Root.get("/OutputIntents", Array()).as_list() if one.get("/S") == Name.GTS_PDFX]
    wrapped_fonts = (isinstance(one, pikepdf.Stream) and one.get("/Subtype") == Name.OpenType for one in pdf.objects)
    has = {
        "PDF version 1.3": pdf.pdf_version == "1.3" and not any(wrapped_fonts),
        "the PDF/X-1a label": info.get("/GTS_PDFXConformance") == "PDF/X-1a:2001" and "/GTS_PDFXVersion" in info,
        "a title and dates": all(info.get(key) for key in ("/Title", "/CreationDate", "/ModDate")),
        "a note on trapping": info.get("/Trapped") in (Name("/True"), Name("/False")),
        "a file identifier": "/ID" in pdf.trailer,
        "the name of its press": len(intents) == 1
        and bool({"/RegistryName", "/DestOutputProfile"} & intents[0].keys()),
        "freedom from forms, scripts and passwords": not (
            pdf.is_encrypted or {"/AcroForm", "/AA", "/OpenAction", "/Names"} & pdf.Root.keys()
        ),
    }
    return [what for what, there in has.items() if not there]
