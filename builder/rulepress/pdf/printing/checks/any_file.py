"""The rules that hold for an interior, a cover and a deck alike."""

import math
from collections.abc import Iterator

from rulepress.game.printers import Printer
from rulepress.pdf.printing.checks.findings import Finding
from rulepress.pdf.printing.checks.measuring import MeasuredFile

OUR_FAULT = "rulepress should have seen to this. Take out the art on that page to find the cause, and save it as a PNG."
SPACE_NAMES = {"/DeviceRGB": "RGB", "/DeviceCMYK": "CMYK", "/ICCBased": "profiled", "/Separation": "spot"}


def file_findings(file: MeasuredFile, printer: Printer, grey: bool = False) -> Iterator[Finding]:
    pages, for_press = file.pages, printer.color == "cmyk"
    if for_press and file.pdfx_lacks:
        fault = f"it is not PDF/X-1a, as it lacks {', '.join(file.pdfx_lacks)}"
        yield Finding("PDF/X", fault, "Upload the file as `publish` wrote it, without saving it in another program.")
    for wrong_type in file.wrong_types:
        yield Finding("types", f"it is malformed: {wrong_type}", "If a PDF of your own is in it, export that again.")
    allowed = {"/DeviceGray"} if grey else {"/DeviceGray", "/DeviceCMYK" if for_press else "/DeviceRGB"}
    if wrong := {page.number: page.contents.spaces - allowed for page in pages if page.contents.spaces - allowed}:
        names = sorted({SPACE_NAMES.get(space, space[1:]) for spaces in wrong.values() for space in spaces})
        fault = f"it has {' and '.join(names)} colours, and should be {'grey' if grey else printer.color.upper()}"
        yield Finding("colour", fault, OUR_FAULT, tuple(wrong))
    if heavy := {page.number: page.contents.ink for page in pages if round(page.contents.ink, 1) > printer.ink_limit}:
        fault = (
            f"up to {math.ceil(max(heavy.values()))}% of ink lies on one spot, and the limit is {printer.ink_limit}%"
        )
        yield Finding("ink", fault, OUR_FAULT, tuple(heavy))
    if clear := tuple(page.number for page in pages if page.contents.transparent):
        yield Finding("transparency", "something is still see-through", OUR_FAULT, clear)
    if annotated := tuple(page.number for page in pages if page.annotated):
        yield Finding("annotations", "it has links, notes or form fields", OUR_FAULT, annotated)
    for font in sorted({font for page in pages for font in page.contents.missing_fonts}):
        cure = "Export that PDF again with its fonts embedded, or with its text turned into outlines."
        using = tuple(page.number for page in pages if font in page.contents.missing_fonts)
        yield Finding("fonts", f"the font {font} is not in the file", cure, using)


def resolution_findings(file: MeasuredFile, printer: Printer, finest_only: bool = False) -> Iterator[Finding]:
    """A cover's bleed can be a stretched copy of its picture, so there only the finest copy of each counts."""
    least = printer.least_ppi
    coarse: dict[tuple[int, str, str], list[int]] = {}
    for page in file.pages:
        pictures = sorted(page.contents.pictures, key=lambda picture: picture.ppi)
        if finest_only:
            pictures = list({(picture.width, picture.height): picture for picture in pictures}.values())
        for picture in (picture for picture in pictures if picture.ppi < least - 1):
            scale = least / max(picture.ppi, 1)
            if picture.source_ppi:
                name, wanted = "a picture", f"{scale:.1f} times as many pixels across"
            else:
                name = f"a picture of {picture.width} × {picture.height} pixels"
                wanted = f"{math.ceil(picture.width * scale)} × {math.ceil(picture.height * scale)} pixels"
            coarse.setdefault((picture.ppi, name, wanted), []).append(page.number)
    for (ppi, name, wanted), pages in coarse.items():
        fault = f"{name} prints at {ppi} ppi, and may look soft below {least}"
        yield Finding("resolution", fault, f"Use a copy with {wanted}, or print it smaller.", tuple(pages), False)
