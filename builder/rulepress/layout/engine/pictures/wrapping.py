"""Lets lines of text follow the outline of a floated picture. WeasyPrint has no `shape-outside`."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from html import escape
from types import SimpleNamespace
from typing import Any
from xml.etree.ElementTree import Element

from weasyprint.layout.float import avoid_collisions
from weasyprint.layout.replaced import replacedbox_layout

from rulepress.layout.engine.makeup.art import picture_in

ROWS, SAMPLE = 48, 300
"""An outline has so many rows, and is read from a page that is so many pixels tall."""
CLEARANCE = 4
"""Pixels above and below each part of the picture."""


def trace_outlines(root: Element, pdf_of: Callable[[str], bytes]) -> None:
    """Notes on each wrapped picture where its rows begin and end. Drawn on a page, a drawing is read like a photo."""
    from rulepress.pdf.outlines import opaque_rows

    for picture in root.iterfind(".//img[@data-wrap]"):
        width = max(1, SAMPLE * min(float(picture.get("data-ratio", 1)), 20))
        html = (
            f"<style>@page {{ size: {width}px {SAMPLE}px; margin: 0 }} img {{ position: absolute; top: 0; left: 0;"
            f' width: {width}px; height: {SAMPLE}px }}</style><img src="{escape(picture.get("src", ""))}">'
        )
        rows = opaque_rows(pdf_of(html), ROWS)
        picture.set("data-outline", " ".join(f"{row[0]:.3f},{row[1]:.3f}" if row else "-" for row in rows))


def opaque_parts(picture: Any) -> Iterator[tuple[float, float, float, float]]:
    """The left, top, right and bottom of each row of a picture that has an outline."""
    width, height, left, top = replacedbox_layout(picture)
    rows = picture.element.get("data-outline").split()
    for index, row in enumerate(rows):
        if row != "-":
            start, end = (left + width * float(share) for share in row.split(","))
            yield start, top + height * index / len(rows), end, top + height * (index + 1) / len(rows)


@dataclass(frozen=True)
class _Strip:
    """As much of a floated box as WeasyPrint asks about."""

    style: Any
    position_x: float
    position_y: float
    width: float
    height: float

    def margin_width(self) -> float:
        return self.width

    def margin_height(self) -> float:
        return self.height


def avoid_outlines(context: Any, line: Any, block: Any, outer: bool = True) -> Any:
    if context.excluded_shapes:
        shapes = [strip for shape in context.excluded_shapes for strip in _strips(shape, line)]
        context = SimpleNamespace(excluded_shapes=shapes)
    return avoid_collisions(context, line, block, outer)


def _strips(shape: Any, line: Any) -> list[Any]:
    foot = shape.position_y + shape.margin_height()
    picture = picture_in(shape) if foot > line.position_y and shape.element_tag == "figure" else None
    if not picture or "data-outline" not in picture.element.attrib or getattr(shape, "is_beside_list", False):
        return [shape]
    left, right = shape.position_x, shape.position_x + shape.margin_width()
    strips = []
    for start, top, end, bottom in opaque_parts(picture):
        if shape.style["float"] == "left":
            start, end = left, min(right, end + shape.margin_right)
        else:
            start, end = max(left, start - shape.margin_left), right
        strips.append(_Strip(shape.style, start, top - CLEARANCE, end - start, bottom - top + 2 * CLEARANCE))
    if any(child.element_tag == "figcaption" for child in shape.children):
        under = picture.position_y + picture.margin_height()
        strips.append(_Strip(shape.style, left, under, right - left, foot - under))
    return strips
