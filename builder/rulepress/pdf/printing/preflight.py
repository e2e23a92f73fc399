"""Finds what a printer would object to: coarse pictures, and text too near the knife or the binding."""

from collections.abc import Iterator
from contextlib import closing
from math import hypot
from typing import Any

import pypdfium2
from pikepdf import Rectangle

from rulepress.pdf.printing.imposition import MM
from rulepress.pdf.printing.printer import MOST_BOUND, Binding, safe_area

LEAST_PPI = 300


def _pictures(page: Any) -> Iterator[tuple[int, int, int]]:
    """The width, height and pixels per inch of each."""
    matrices: list[Any] = []
    for item in page.get_objects():
        del matrices[item.level :]
        matrix = item.get_matrix().multiply(matrices[-1]) if matrices else item.get_matrix()
        matrices.append(matrix)
        if isinstance(item, pypdfium2.PdfImage) and (across := hypot(matrix.a, matrix.b)):
            width, height = item.get_px_size()
            yield width, height, round(width * 72 / across)


def _unsafe_text(page: Any, number: int | None) -> str:
    area, text = safe_area(Rectangle(0, 0, *page.get_size()), number), page.get_textpage()
    outside = []
    for index in range(text.count_rects()):
        left, bottom, right, top = rectangle = text.get_rect(index)
        if left < area.llx - 1 or right > area.urx + 1 or bottom < area.lly - 1 or top > area.ury + 1:
            outside += text.get_text_bounded(*rectangle).split()
    return " ".join(outside)[:80]


def printer_report(interior: bytes, cover: bytes, binding: Binding) -> str:
    coarse, unsafe = [], []
    with closing(pypdfium2.PdfDocument(interior)) as inside, closing(pypdfium2.PdfDocument(cover)) as outside:
        sizes = [" × ".join(f"{side / MM:.1f}" for side in pdf[0].get_size()) for pdf in (inside, outside)]
        for number, page in [(None, outside[0]), *enumerate(inside, 1)]:
            where = f"page {number}" if number else "cover"
            coarse += [f"{where}: {x} × {y} pixels at {ppi} ppi" for x, y, ppi in _pictures(page) if ppi < LEAST_PPI]
            if text := _unsafe_text(page, number):
                unsafe.append(f"{where}: {text}")
    lines = [
        f"Binding: {binding.name}, {binding.pages} pages"
        + (f" (over the limit of {MOST_BOUND}: split the book)" if binding.pages > MOST_BOUND else ""),
        f"Interior: {sizes[0]} mm with bleed",
        f"Cover: {sizes[1]} mm with bleed, spine {binding.spine:.1f} mm",
    ]
    for title, found in ((f"Pictures under {LEAST_PPI} ppi", coarse), ("Text outside the safe area", unsafe)):
        lines += ["", f"{title}:", *(f"  {line}" for line in found or ["none"])]
    return "\n".join([*lines, "", "These files are not PDF/X. Compare the cover with the printer's own template.", ""])
