"""Writes page numbers into pages that are already laid out.

`target-counter` lays a book out twice and cannot see across units. A number is laid out as "000" in figures of equal
width, so it can be changed in place. This touches WeasyPrint's private page boxes.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from weasyprint import Page
from weasyprint.formatting_structure import boxes


def _lines(box: Any) -> Iterator[Any]:
    for child in box.children:
        if isinstance(child, boxes.LineBox):
            yield child
        elif not isinstance(child, boxes.MarginBox):
            yield from _lines(getattr(child, "_box", child))


def _number(box: Any, folios: Mapping[str, int]) -> float:
    """Returns how much wider the box has become."""
    if isinstance(box, boxes.TextBox):
        id = box.element.get("data-folio")
        if id is None or "::" in box.element_tag or not box.text.isdigit():
            return 0
        text = str(folios.get(id, 0))
        growth = box.width * (len(text) / len(box.text) - 1)
        box.text = box.pango_layout.text = text
    else:
        growth = 0
        for child in box.children:
            if growth and child.is_in_normal_flow():
                child.translate(dx=growth)
            growth += _number(child, folios)
    if growth:
        box.width += growth
    return float(growth)


def numbered(page: Page, folios: Mapping[str, int]) -> Page:
    """`folios` gives the page number for each id. A page can be numbered again."""
    for line in _lines(page._page_box):
        if growth := _number(line, folios):
            share = {"right": 1, "end": 1, "center": 0.5}.get(line.style["text_align_all"], 0)
            line.translate(dx=-growth * share)
    # A new Page gathers the links again, from where they now stand.
    return Page(page._page_box)


def filled_share(page: Page) -> float:
    """How far down the page its text and pictures reach, from 0 to 1."""
    box = page._page_box
    bottom = max((line.position_y + line.height for line in _lines(box)), default=0)
    pictures = [inner for inner in box.descendants() if isinstance(inner, boxes.ReplacedBox)]
    bottom = max([bottom, *(picture.position_y + picture.height for picture in pictures)])
    return float((bottom - box.content_box_y()) / box.height)
