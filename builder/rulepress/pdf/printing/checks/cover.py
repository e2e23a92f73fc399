"""The rules for a cover: its size, and where its text stands."""

import math
import re
from collections.abc import Iterator

from rulepress.game.printers import BARCODE_INSET, SIZE_TOLERANCE, Binding, PrintRun
from rulepress.pdf.printing.checks.findings import Finding
from rulepress.pdf.printing.checks.measuring import Area, MeasuredFile
from rulepress.pdf.printing.checks.pages import TEXT_TOLERANCE
from rulepress.schema.lengths import show_lengths

SPINE_TOLERANCE = 2
"""Millimetres. Papers differ in thickness too, so a spine may also be out by half."""


def cover_findings(cover: MeasuredFile, interior: MeasuredFile, run: PrintRun, binding: Binding) -> Iterator[Finding]:
    printer, page, pages = run.printer, cover.pages[0], len(interior.pages)
    width, height = (interior.pages[0].trim or interior.pages[0].sheet).size
    trim = page.trim or page.sheet
    spine = binding.spine(pages) if run.spine is None else run.spine
    if run.cover_size and run.spine is None:
        spine = trim.size[0] - 2 * width
    size = run.cover_size or (2 * (width + printer.bleed) + spine, height + 2 * printer.bleed)
    if len(cover.pages) > 1 or not page.trim or math.dist(page.sheet.size, size) > SIZE_TOLERANCE:
        fault = f"it is {show_lengths(*page.sheet.size)}, and should be one sheet of {show_lengths(*size)}"
        yield Finding("boxes", fault, "Check `spine` and `cover_size` against the printer's template.")
        return
    if printer.needs_template and run.spine is None and run.cover_size is None:
        fault = f"the spine of {show_lengths(spine)} is our estimate, and {printer.name} insists on its own template"
        cure = f"Get the template for a {binding.name} of {pages} pages, set `spine` from it, and publish again."
        yield Finding("template", fault, cure, refused=False)
    yield from _spine_findings(run, binding, pages, spine)
    yield from _text_findings(cover, run, pages, spine, width)


def _spine_findings(run: PrintRun, binding: Binding, pages: int, spine: float) -> Iterator[Finding]:
    """A given spine may be left from a draft of another length, or be meant for another printer."""
    if binding.hard or not any(one.pages_per_inch for one in run.printer.bindings.values()):
        return
    usual = binding.spine(pages)
    if abs(spine - usual) > max(SPINE_TOLERANCE, usual / 2):
        expected = f"about {show_lengths(usual)}" if usual else "none"
        fault = f"its spine is {show_lengths(spine)}, and a {binding.name} of {pages} pages usually has {expected}"
        cure = "Check `spine` against the template for this page count. Under `per_printer`, each printer has its own."
        yield Finding("template", fault, cure, refused=False)


def _text_findings(cover: MeasuredFile, run: PrintRun, pages: int, spine: float, face: float) -> Iterator[Finding]:
    printer, page = run.printer, cover.pages[0]
    trim = page.trim or page.sheet
    middle, clear = (trim.left + trim.right) / 2, printer.spine_safe - TEXT_TOLERANCE
    folds = Area(middle - spine / 2 - clear, trim.bottom, middle + spine / 2 + clear, trim.top)

    def quoted(areas: list[Area]) -> str:
        return f"“{cover.words(1, areas[0])[:40]}”"

    if outside := [text for text in page.text if min(trim.gaps(text)) < printer.cover_safe - TEXT_TOLERANCE]:
        fault = f"{quoted(outside)} is nearer to the edge than {show_lengths(printer.cover_safe)}"
        yield Finding("safe area", fault, "Shorten it, or move it inwards in your cover's art or theme.")
    on_spine = [text for text in page.text if text.meets(folds)]
    if on_spine and pages < printer.spine_text_from:
        fault = f"{quoted(on_spine)} is on the spine, which must be bare below {printer.spine_text_from} pages"
        yield Finding("spine text", fault, "Take it off the spine.")
    elif wide := [text for text in on_spine if max(middle - text.left, text.right - middle) > spine / 2 - clear]:
        fault = f"{quoted(wide)} is nearer to a fold of the spine than {show_lengths(printer.spine_safe)}"
        yield Finding("spine text", fault, "Make it smaller, or move it off the fold.")
    if printer.barcode and not run.cover:
        # A printer's own barcode may stand nearer to the corner than ours.
        (width, height), inset = printer.barcode, BARCODE_INSET * face
        room = Area(trim.left + face - inset - width, trim.bottom, trim.left + face, trim.bottom + inset + height)
        inside = [text for text in page.text if text.meets(room)]
        if hidden := [text for text in inside if not re.fullmatch(r"[ISBN0-9 -]*", cover.words(1, text))]:
            fault = f"{quoted(hidden)} stands where the barcode goes, at the foot of the back beside the spine"
            yield Finding("barcode", fault, "Shorten `description`, or move that text.")
