"""Compares the laid-out text with the document's, because WeasyPrint can lose text without a word in its log.

This reads WeasyPrint's private page boxes.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from math import inf
from typing import Any, Literal, NamedTuple, TypeAlias
from xml.etree.ElementTree import Element

from weasyprint import Document, Page
from weasyprint.formatting_structure import boxes
from weasyprint.html import UA_COUNTER_STYLE

from rulepress.layout.engine.lists import NUMERALS, item_numbers
from rulepress.layout.engine.measuring.overprint import InkedBox, overprints
from rulepress.layout.engine.pictures.wrapping import opaque_parts

Kind: TypeAlias = Literal[
    "lost",
    "doubled",
    "misnumbered",
    "off the page",
    "off this side",
    "over the next column",
    "over other text",
    "over a picture",
    "too wide",
]
Point: TypeAlias = tuple[float, float]
Bounds: TypeAlias = tuple[float, float, float, float]

UNPRINTED = {"head", "style", "script", "template", "textarea", "select", "{http://www.w3.org/2000/svg}svg"}
UNSEEN = re.compile(r"[\s\u00ad\u2010\u200b]+")
SLACK, OVERHANG = 2, 12
"""In pixels: for rounding, and for what a theme hangs into the margin."""
FAINT, SLANT = 0.5, 0.02
LETTER_HEIGHT = 0.66


@dataclass(frozen=True)
class Fault:
    kind: Kind
    """What is "too wide" sticks out of its place, but can still be read. What is "off this side" of a spread would
    fit into the margin of the other."""
    element: Element
    text: str


def find_faults(document: Document, is_placed: bool = True) -> list[Fault]:
    """Unless the pages are in their place in the book, they may yet come to lie on the other side."""
    printed_text = _PrintedText(is_placed)
    for page in document.pages:
        printed_text.read(page)
    root = root_of(document)
    return [*printed_text.compare(root, False), *printed_text.misnumbered(root), *printed_text.faults]


def root_of(document: Document) -> Element:
    root: Element = document._html.etree_element
    return root


def _letters(text: str) -> str:
    """Text as it survives `text-transform`, which also drops accents in some languages."""
    plain = unicodedata.normalize("NFKD", text.upper().casefold())
    return "".join(char for char in plain if not unicodedata.combining(char))


class _Place(NamedTuple):
    """What a box takes over from those around it."""

    bounds: Bounds
    next_column: float
    matrix: Any = None
    is_backdrop: bool = False
    """Text is meant to lie on what is faint, slanted, or set behind it."""
    is_placed: bool = False
    """Positioned by hand, as the picture under a title is."""
    is_margin_note: bool = False


class _PrintedText:
    def __init__(self, is_placed: bool) -> None:
        self.is_placed = is_placed
        self.printed: dict[Element, list[str]] = defaultdict(list)
        self.markers: dict[Element, list[Any]] = defaultdict(list)
        self.marks: list[InkedBox] = []
        self.faults: list[Fault] = []
        self.margin = 0.0
        self.page: Bounds = (0, 0, 0, 0)
        self.either_side: Bounds = self.page

    def read(self, page: Page) -> None:
        self.margin = page._page_box.content_box_x() + page._page_box.width + OVERHANG
        self.marks = []
        shift = page._page_box.margin_left - page._page_box.margin_right
        self.page = (0, 0, page.width, page.height)
        self.either_side = (min(0, shift), 0, page.width + max(0, shift), page.height)
        for child in page._page_box.children:
            if not isinstance(child, boxes.MarginBox):
                self._walk(child, _Place(self.either_side, inf))
        for text, under in overprints(self.marks):
            self.faults.append(Fault("over other text" if under.text else "over a picture", text.element, text.text))

    def _walk(self, box: Any, place: _Place) -> None:
        box = getattr(box, "_box", box)
        if isinstance(box, boxes.TextBox):
            self._note(box, place)
            return
        if box.style["opacity"] == 0:
            return
        if not isinstance(box, boxes.LineBox):
            place = _inside(box, place)
        if isinstance(box, boxes.ReplacedBox) and not place.is_placed:
            x, y = box.content_box_x(), box.content_box_y()
            whole = [(x, y, x + box.width, y + box.height)]
            for left, top, right, bottom in opaque_parts(box) if "data-outline" in box.element.attrib else whole:
                self._mark(box, _corners((left, top), (right, bottom), place), "", place)
        children = box.children
        for child, following in zip(children, [*children[1:], None], strict=False):
            if child.is_table_wrapper and child.element_tag == "table" and child.border_width() > box.width + SLACK:
                self.faults.append(Fault("too wide", child.element, ""))
            if child.is_column and following and following.position_x > child.position_x:
                self._walk(child, place._replace(next_column=following.position_x))
            else:
                self._walk(child, place)

    def _note(self, box: Any, place: _Place) -> None:
        is_marker = box.element_tag == "li::marker"
        if ("::" in box.element_tag and not is_marker) or box.style["visibility"] != "visible" or not box.text.strip():
            return
        baseline = box.position_y + box.baseline
        top = baseline - box.style["font_size"] * LETTER_HEIGHT
        corners = _corners((box.position_x, top), (box.position_x + box.width, baseline), place)
        self._mark(box, corners, box.text, place)
        if is_marker:
            self.markers[box.element].append(box)
            return
        self.printed[box.element].append(box.text)
        for x, y in corners:
            if not _is_within(place.bounds, x, y):
                self.faults.append(Fault("off the page", box.element, box.text))
            elif self.is_placed and not _is_within(self.page, x, y):
                self.faults.append(Fault("off this side", box.element, box.text))
            elif x > place.next_column:
                self.faults.append(Fault("over the next column", box.element, box.text))
            elif x > self.margin and not place.is_margin_note:
                self.faults.append(Fault("too wide", box.element, box.text))

    def _mark(self, box: Any, corners: list[Point], text: str, place: _Place) -> None:
        if not place.is_backdrop:
            self.marks.append(InkedBox(*corners[0], *corners[1], box.element, text))

    def misnumbered(self, root: Element) -> Iterator[Fault]:
        for ordered in root.iter("ol"):
            for item, number in item_numbers(ordered).items():
                if not all(_shows(marker, number) for marker in self.markers.get(item, ())):
                    yield Fault("misnumbered", item, f"{number}. {' '.join(''.join(item.itertext()).split())}")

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


def depends_on_side(page: Page) -> bool:
    """Whether it has a margin note, or any text further out than the narrower of its margins reaches."""
    box = page._page_box
    reach = min(box.margin_left, box.margin_right) + SLACK
    left, right = box.border_box_x() - reach, box.border_box_x() + box.border_width() + reach
    inside = [getattr(inner, "_box", inner) for inner in box.children[0].descendants(placeholders=True)]
    if any(getattr(inner, "note_place", "") == "margin" for inner in inside):
        return True
    texts = (inner for inner in inside if isinstance(inner, boxes.TextBox))
    return any(text.position_x < left or text.position_x + text.width > right for text in texts)


def _is_within(bounds: Bounds, x: float, y: float) -> bool:
    left, top, right, bottom = bounds
    return left - SLACK <= x <= right + SLACK and top - SLACK <= y <= bottom + SLACK


def _inside(box: Any, place: _Place) -> _Place:
    style = box.style
    if matrix := box.transformation_matrix:
        is_slanted = abs(matrix[0][1]) > SLANT
        matrix = matrix @ place.matrix if place.matrix else matrix
        place = place._replace(matrix=matrix, is_backdrop=place.is_backdrop or is_slanted)
    if style["overflow"] != "visible" and isinstance(box, boxes.BlockBox) and not place.matrix:
        left, top, right, bottom = place.bounds
        x, y = box.padding_box_x(), box.padding_box_y()
        clipped = (
            max(left, x),
            max(top, y),
            min(right, x + box.padding_width()),
            min(bottom, y + box.padding_height()),
        )
        place = place._replace(bounds=clipped)
    is_behind = style["position"] != "static" and style["z_index"] != "auto" and style["z_index"] < 0
    if is_behind or style["opacity"] < FAINT:
        place = place._replace(is_backdrop=True)
    if style["position"] in ("absolute", "fixed"):
        place = place._replace(is_placed=True)
    if getattr(box, "note_place", "") == "margin":
        place = place._replace(is_margin_note=True)
    return place


def _corners(first: Point, last: Point, place: _Place) -> list[Point]:
    return (
        [place.matrix.transform_point(*first), place.matrix.transform_point(*last)] if place.matrix else [first, last]
    )


def _shows(marker: Any, number: int) -> bool:
    """Whether a marker gives this number in its list's numerals. One of an author's own design may give none."""
    numerals = marker.style["list_style_type"]
    if numerals in NUMERALS.values() and marker.text.strip()[:-1].isalpha():
        return bool(marker.text.casefold() == UA_COUNTER_STYLE.render_marker(numerals, number).casefold())
    shown = [int(figures) for figures in re.findall(r"-?[0-9]+", marker.text)]
    return not shown or number in shown
