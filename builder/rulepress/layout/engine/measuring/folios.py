"""Measures how full a page is. This reads WeasyPrint's private page boxes."""

from collections.abc import Iterator
from typing import Any

from weasyprint import Page
from weasyprint.formatting_structure import boxes


def _lines(box: Any) -> Iterator[Any]:
    for child in box.children:
        if isinstance(child, boxes.LineBox):
            yield child
        elif not isinstance(child, boxes.MarginBox):
            yield from _lines(getattr(child, "_box", child))


def filled_share(page: Page) -> float:
    """How far down the page its text and pictures reach, from 0 to 1."""
    box = page._page_box
    bottom = max((line.position_y + line.height for line in _lines(box)), default=0)
    pictures = [inner for inner in box.descendants() if isinstance(inner, boxes.ReplacedBox)]
    bottom = max([bottom, *(picture.position_y + picture.height for picture in pictures)])
    return float((bottom - box.content_box_y()) / box.height)
