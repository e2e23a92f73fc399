"""The wrap-round cover: its measurements, and its back and front put on one sheet."""

from dataclasses import dataclass

import pikepdf
from pikepdf import Name, Page, Pdf, Rectangle

from rulepress.diagnostics import fault
from rulepress.game.printers import INCH, PrintRun
from rulepress.pdf.files import editing, saved
from rulepress.pdf.printing.imposition import MM, blank_sheet, reprinting
from rulepress.schema.lengths import show_lengths
from rulepress.schema.paper import Paper

TOLERANCE = 1
SMALLEST_SPINE_TEXT = 1.9
RIM = 3.5
"""All in millimetres. A wider edge, as of a hardcover, is filled by stretching the rim."""
LAP = 1
"""Points by which pieces overlap, since pieces that only meet show a pale seam."""


@dataclass(frozen=True)
class Wrap:
    """In millimetres. From the left: an edge, the back, a hinge, the spine, a hinge, the front and an edge."""

    face: tuple[float, float]
    """The back and the front are as large as a page."""
    spine: float = 0
    hinge: float = 0
    edge: tuple[float, float] = (0, 0)
    """Beside the faces and above them: the bleed, and what a hardcover folds round its boards."""
    spine_text: float = 0
    """How tall the spine's lettering may be; 0 for none."""
    barcode: tuple[float, float] | None = None

    @property
    def between(self) -> float:
        return self.spine + 2 * self.hinge

    @property
    def size(self) -> tuple[float, float]:
        return 2 * (self.edge[0] + self.face[0]) + self.between, self.face[1] + 2 * self.edge[1]


def wrap_for(run: PrintRun, paper: Paper, text_pages: int) -> Wrap:
    printer, binding = run.printer, run.binding_for(text_pages)
    pages, bleed = run.printed_pages(text_pages), printer.bleed
    template = f"{printer.name}'s template for a {binding.name} of {pages} pages"
    if binding.hard and (run.spine is None or run.cover_size is None):
        hint = f"Get {template}, and copy its figures to `spine` and `cover_size` under `print`."
        raise fault(f"a {binding.name} needs the width of its spine and the size of its cover", run.at, hint)
    spine = run.spine
    if spine is None and run.cover_size:
        spine = max(0, run.cover_size[0] - 2 * paper.width - (run.cover_size[1] - paper.height))
    if spine is None:
        spine = binding.spine(pages)
    usual = 2 * (paper.width + bleed) + spine, paper.height + 2 * bleed
    width, height = run.cover_size or usual
    beside, above = (width - spine) / 2 - paper.width, (height - paper.height) / 2
    uneven = not binding.hard and abs(beside - above) > TOLERANCE
    if uneven or min(beside, above) < bleed - TOLERANCE or max(beside, above) > 2 * INCH:
        message = f"a `cover_size` of {show_lengths(width, height)} does not fit this book"
        hint = f"Two pages, the spine and the bleed make {show_lengths(*usual)}. Check it against {template}."
        raise fault(message, run.at, hint)
    hinge = max(0, beside - above) if binding.hard else 0
    room = spine - 2 * printer.spine_safe
    lettered = pages >= printer.spine_text_from and room >= SMALLEST_SPINE_TEXT
    face = paper.width, paper.height
    return Wrap(face, spine, hinge, (beside - hinge, above), room if lettered else 0, printer.barcode)


def _sheet_for(pdf: Pdf, wrap: Wrap) -> Page:
    (width, height), (beside, above) = wrap.size, wrap.edge
    return blank_sheet(pdf, (width, height), (beside, above, width - beside, height - above))


def wrapped(data: bytes, wrap: Wrap) -> bytes:
    """From two pages: the back with all up to the front, and the front. Both are as on the screen, with no bleed."""
    with reprinting(data) as ((back, front), pdf):
        sheet = _sheet_for(pdf, wrap)
        (width, height), (beside, above) = wrap.size, wrap.edge
        fold = (beside + wrap.face[0] + wrap.between) * MM
        _draw_with_bleed(back, sheet, pdf, (beside * MM, above * MM), Rectangle(0, 0, fold + LAP, height * MM))
        _draw_with_bleed(front, sheet, pdf, (fold, above * MM), Rectangle(fold - LAP, 0, width * MM, height * MM))
        return saved(pdf)


def _draw_with_bleed(page: Page, sheet: Page, pdf: Pdf, corner: tuple[float, float], area: Rectangle) -> None:
    """Mirror images of the page's rim, less its text, fill the area round it. So any art bleeds, and none moves."""
    box, drawing = Rectangle(page.mediabox), pdf.copy_foreign(page.as_form_xobject())
    # The very edge is left off, because layers that all end there show through one another.
    drawing.BBox = [LAP / 2, LAP / 2, box.width - LAP / 2, box.height - LAP / 2]
    art = pdf.make_stream(_without_text(drawing), Type=Name.XObject, Subtype=Name.Form)
    art.BBox, art.Resources = drawing.BBox, drawing.Resources
    whole, mirrored = (sheet.add_resource(form, Name.XObject, Name(f"/F{form.objgen[0]}")) for form in (drawing, art))
    orders = [f"q {area.llx:f} {area.lly:f} {area.width:f} {area.height:f} re W n"]
    for scale_x, across in _placings(corner[0], box.width, area.llx, area.urx):
        for scale_y, up in _placings(corner[1], box.height, area.lly, area.ury):
            name = whole if scale_x == scale_y == 1 else mirrored
            orders.append(f"q {scale_x:f} 0 0 {scale_y:f} {across:f} {up:f} cm {name} Do Q")
    sheet.contents_add("\n".join([*orders, "Q\n"]).encode())


def _placings(start: float, length: float, low: float, high: float) -> list[tuple[float, float]]:
    """Along one side, the scale and offset of the mirror image at each end that needs one, and last of the page."""
    placings = []
    for axis, room in ((LAP, start - low), (length - LAP, high - start - length)):
        if room > LAP / 2:
            stretch = max(1, room / (RIM * MM))
            placings.append((-stretch, start + axis * (1 + stretch)))
    return [*placings, (1, start)]


def _without_text(drawing: pikepdf.Object) -> bytes:
    kept = [order for order in pikepdf.parse_content_stream(drawing) if str(order.operator) not in ("Tj", "TJ")]
    return pikepdf.unparse_content_stream(kept)


def own_wrap(data: bytes, wrap: Wrap, title: str) -> bytes:
    """From an author's PDF, whose first page is the whole cover. Marks around its bleed are cut off."""
    with editing(data) as own, pikepdf.new() as pdf:
        pdf.docinfo.Title, page, sheet = title, own.pages[0], _sheet_for(pdf, wrap)
        page.obj.TrimBox = page.obj.CropBox = page.obj.MediaBox = page.bleedbox
        sheet.add_overlay(page, Rectangle(sheet.mediabox))
        return saved(pdf)


def own_wrap_size(data: bytes) -> tuple[float, float] | None:
    """In millimetres. None if the PDF cannot be read."""
    try:
        with editing(data) as pdf:
            box, turned = Rectangle(pdf.pages[0].bleedbox), int(pdf.pages[0].get("/Rotate", 0)) % 180
            return (box.height / MM, box.width / MM) if turned else (box.width / MM, box.height / MM)
    except (pikepdf.PdfError, pikepdf.PasswordError, IndexError):
        return None
