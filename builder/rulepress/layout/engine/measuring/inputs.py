"""The form inputs of laid-out pages, as plain data. This reads WeasyPrint's private page boxes."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from weasyprint import Document

POINTS_A_PIXEL = 0.75
ALIGNMENTS = {"center": 1, "right": 2, "end": 2}


@dataclass(frozen=True)
class FormInput:
    """Lengths are in points."""

    attributes: Mapping[str, str]
    width: float
    height: float
    font_size: float
    color: tuple[float, ...]
    """Red, green and blue, from 0 to 1."""
    alignment: int
    """As PDF numbers it: left, centre, right."""
    off_the_page: bool
    page: int
    """From 0."""


def form_inputs(document: Document) -> Iterator[FormInput]:
    for number, page in enumerate(document.pages):
        for form in page.forms.values():
            for box, (left, top, right, bottom) in form:
                yield FormInput(
                    attributes=box.element.attrib,
                    width=_points(right - left),
                    height=_points(bottom - top),
                    font_size=_points(box.style["font_size"]),
                    color=tuple(min(1.0, max(0.0, part or 0)) for part in box.style["color"].to("srgb").coordinates),
                    alignment=ALIGNMENTS.get(box.style["text_align_all"], 0),
                    off_the_page=left < 0 or right > page.width or bottom > page.height,
                    page=number,
                )


def _points(pixels: float) -> float:
    return round(abs(pixels) * POINTS_A_PIXEL, 2)
