"""One page of a designer's PDF as a PDF that holds only its drawing. Nothing in the file is trusted."""

import warnings
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from io import BytesIO

import pikepdf
from pikepdf import Array, Dictionary, Matrix, Name, Object, Page, Pdf, Rectangle

from rulepress.diagnostics import fault
from rulepress.pdf.artwork.copying import DrawingCopier
from rulepress.pdf.files import new_pdf, saved
from rulepress.pdf.raster import page_picture
from rulepress.source import limits
from rulepress.source.yaml import Text

POINT = 25.4 / 72
PIXELS_A_POINT = 300 / 72
MALFORMED = (ArithmeticError, AttributeError, LookupError, RecursionError, RuntimeError, TypeError, ValueError)


@dataclass(frozen=True)
class PageDrawing:
    data: bytes
    has_sound_fonts: bool
    """All are embedded and say which letter each shape is, as printers and PDF/UA ask."""


@contextmanager
def _opened(data: bytes, file: Text) -> Iterator[Pdf]:
    try:
        # pikepdf only warns of a drawing that is cut short.
        with warnings.catch_warnings(action="error", category=UserWarning), pikepdf.open(BytesIO(data)) as pdf:
            if not pdf.pages:
                raise ValueError(file)
            yield pdf
    except pikepdf.PasswordError:
        raise fault(f"`{file}` is locked with a password", file.at, "Save a copy with no password.") from None
    except (pikepdf.PdfError, pikepdf.DataDecodingError, zlib.error, UserWarning, *MALFORMED):
        raise fault(f"`{file}` is damaged and cannot be read", file.at, "Export it again as a PDF.") from None


def _shown(page: Page) -> tuple[Rectangle, Matrix]:
    """The part of a page that a viewer shows, and how it is turned and scaled. Bleed is left off."""
    boxes = [page.obj[key] for key in ("/MediaBox", "/CropBox", "/TrimBox") if key in page.obj]
    sides = [[float(side) for side in box.as_list()] for box in boxes]
    box = Rectangle(
        max(min(left, right) for left, _, right, _ in sides),
        max(min(bottom, top) for _, bottom, _, top in sides),
        min(max(left, right) for left, _, right, _ in sides),
        min(max(bottom, top) for _, bottom, _, top in sides),
    )
    if min(box.width, box.height) <= 0:
        raise ValueError(box)
    unit, quarters = float(page.obj.get("/UserUnit", 1)), int(page.obj.get("/Rotate", 0)) // 90
    return box, Matrix().scaled(unit, unit).rotated(-90 * quarters)


def page_sizes(data: bytes, file: Text) -> list[tuple[float, float]]:
    """In millimetres."""
    with _opened(data, file) as pdf:
        shown = [matrix.transform(box) for box, matrix in map(_shown, pdf.pages[: limits.SHEET_PAGES + 1])]
        return [(box.width * POINT, box.height * POINT) for box in shown]


def page_drawing(data: bytes, file: Text, index: int, width: float, height: float) -> PageDrawing:
    """On a page of this size in points."""
    with _opened(data, file) as source, new_pdf() as pdf:
        page = source.pages[index]
        copier = DrawingCopier(source, pdf, file)
        drawing = copier.page(page)
        box, matrix = _shown(page)
        drawing.BBox, drawing.Matrix = box.as_array(), matrix.as_array()
        turned = matrix.transform(box)
        onto = Matrix().scaled(width / turned.width, height / turned.height).translated(-turned.llx, -turned.lly)
        return PageDrawing(_alone(pdf, drawing, onto, width, height), copier.has_sound_fonts)


def as_picture(drawing: bytes, width: float, height: float) -> bytes:
    picture = page_picture(drawing, 0, round(width * PIXELS_A_POINT), with_form=False)
    with new_pdf() as pdf:
        image = pdf.make_stream(zlib.compress(picture.tobytes()), Subtype=Name.Image, Filter=Name.FlateDecode)
        image.Width, image.Height = picture.size
        image.ColorSpace, image.BitsPerComponent = Name.DeviceRGB, 8
        return _alone(pdf, image, Matrix().scaled(width, height), width, height)


def _alone(pdf: Pdf, drawing: Object, matrix: Matrix, width: float, height: float) -> bytes:
    page = Dictionary(
        Type=Name.Page,
        MediaBox=Array([0, 0, width, height]),
        Resources=Dictionary(XObject=Dictionary(Artwork=drawing)),
        Contents=pdf.make_stream(b"%b cm /Artwork Do" % matrix.encode()),
    )
    pdf.pages.append(Page(pdf.make_indirect(page)))
    return saved(pdf)
