"""Compares the laid-out text with the document's, because WeasyPrint can lose text without a word in its log.

This reads WeasyPrint's private page boxes.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias
from xml.etree.ElementTree import Element

from weasyprint import Document
from weasyprint.formatting_structure import boxes

Kind: TypeAlias = Literal["lost", "doubled", "off the page", "over the next column", "too wide"]
Bounds: TypeAlias = tuple[float, float, float, float]

UNPRINTED = {"head", "style", "script", "template", "textarea", "select", "{http://www.w3.org/2000/svg}svg"}
UNSEEN = re.compile(r"[\s\u00ad\u2010\u200b]+")
SLACK, OVERHANG = 2, 12
"""In pixels: for rounding, and for what a theme hangs into the margin."""


@dataclass(frozen=True)
class Fault:
    kind: Kind
    """What is "too wide" sticks out of its place, but can still be read."""
    element: Element
    text: str


def find_faults(document: Document) -> list[Fault]:
    survey = _Survey()
    for page in document.pages:
        survey.margin = page._page_box.content_box_x() + page._page_box.width + OVERHANG
        for child in page._page_box.children:
            if not isinstance(child, boxes.MarginBox):
                survey.walk(child, (0, 0, page.width, page.height), page.width, None)
    return [*survey.compare(root_of(document), False), *survey.faults]


def root_of(document: Document) -> Element:
    root: Element = document._html.etree_element
    return root


def _letters(text: str) -> str:
    """Text as it survives `text-transform`, which also drops accents in some languages."""
    plain = unicodedata.normalize("NFKD", text.upper().casefold())
    return "".join(char for char in plain if not unicodedata.combining(char))


class _Survey:
    def __init__(self) -> None:
        self.printed: dict[Element, list[str]] = defaultdict(list)
        self.faults: list[Fault] = []
        self.margin = 0.0

    def walk(self, box: Any, bounds: Bounds, next_column: float, matrix: Any) -> None:
        box = getattr(box, "_box", box)
        if isinstance(box, boxes.TextBox):
            self._note(box, bounds, next_column, matrix)
            return
        if box.style["opacity"] == 0:
            return
        if box.transformation_matrix:
            matrix = box.transformation_matrix @ matrix if matrix else box.transformation_matrix
        if box.style["overflow"] != "visible" and isinstance(box, boxes.BlockBox) and not matrix:
            left, top = box.padding_box_x(), box.padding_box_y()
            right, bottom = left + box.padding_width(), top + box.padding_height()
            bounds = (max(left, bounds[0]), max(top, bounds[1]), min(right, bounds[2]), min(bottom, bounds[3]))
        children = box.children
        for index, child in enumerate(children):
            if child.is_table_wrapper and child.element_tag == "table" and child.border_width() > box.width + SLACK:
                self.faults.append(Fault("too wide", child.element, ""))
            followed = (
                child.is_column and index + 1 < len(children) and children[index + 1].position_x > child.position_x
            )
            self.walk(child, bounds, children[index + 1].position_x if followed else next_column, matrix)

    def _note(self, box: Any, bounds: Bounds, next_column: float, matrix: Any) -> None:
        if "::" in box.element_tag or box.style["visibility"] != "visible" or not box.text.strip():
            return
        self.printed[box.element].append(box.text)
        baseline = box.position_y + box.baseline
        corners = [(box.position_x, baseline - box.style["font_size"] / 2), (box.position_x + box.width, baseline)]
        for x, y in [matrix.transform_point(*corner) for corner in corners] if matrix else corners:
            if not (bounds[0] - SLACK <= x <= bounds[2] + SLACK and bounds[1] - SLACK <= y <= bounds[3] + SLACK):
                self.faults.append(Fault("off the page", box.element, box.text))
            elif x > next_column:
                self.faults.append(Fault("over the next column", box.element, box.text))
            elif x > self.margin:
                self.faults.append(Fault("too wide", box.element, box.text))

    def compare(self, element: Element, repeats: bool) -> Iterator[Fault]:
        if element.tag in UNPRINTED or not isinstance(element.tag, str) or element.get("aria-hidden") == "true":
            return
        repeats = repeats or element.tag in ("thead", "tfoot")
        text = (element.text or "") + "".join(child.tail or "" for child in element)
        wanted, printed = UNSEEN.sub("", text), UNSEEN.sub("", "".join(self.printed.get(element, ())))
        if wanted != printed:
            wanted, printed = _letters(wanted), _letters(printed)
            copies = max(1, len(printed) // len(wanted)) if repeats and wanted else 1
            if printed != wanted * copies:
                yield Fault("doubled" if len(printed) > len(wanted) else "lost", element, " ".join(text.split()))
        for child in element:
            yield from self.compare(child, repeats)
