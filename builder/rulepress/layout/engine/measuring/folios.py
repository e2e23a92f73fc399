"""Measures how full a page is. This reads WeasyPrint's private page boxes."""

from collections.abc import Iterator, Sequence
from typing import Any

from weasyprint import Page
from weasyprint.formatting_structure import boxes
from weasyprint.text.line_break import strut


def _lines(box: Any) -> Iterator[Any]:
    for child in box.children:
        if isinstance(child, boxes.LineBox):
            yield child
        elif not isinstance(child, boxes.MarginBox) and not hasattr(child, "note_place"):
            yield from _lines(getattr(child, "_box", child))


def type_size(page: Page) -> float:
    """In pixels: the size that all others in a theme are reckoned from."""
    return float(page._page_box.children[0].style["font_size"])


def surplus_lines(pages: Sequence[Page], most: int) -> int | None:
    """The fewest lines that must go for the text to fit on `most` pages. None if forced breaks alone make more."""
    overflowing = [page for page in pages if any(getattr(box, "is_overflow", False) for box in _text_flows(page))]
    if len(overflowing) < len(pages) - most:
        return None
    return max(1, sum(sorted(map(_line_count, overflowing))[: len(pages) - most]))


def _text_flows(page: Page) -> list[Any]:
    return [text_flow for body in page._page_box.children[0].children for text_flow in body.children]


def _line_count(page: Page) -> int:
    """The lines of running text that would take the room of what is on the page, over all its columns."""
    body = page._page_box.children[0].children[0]
    pitch, _ = strut(body.style)
    columns = [box for box in body.descendants() if box.is_column and box.children]
    bands = {column.position_y: column.height for column in columns}
    in_columns = sum(
        column.children[-1].border_box_y() + column.children[-1].border_height() - column.position_y
        for column in columns
    )
    across = filled_share(page) * page._page_box.height - sum(bands.values())
    return round(float((in_columns + max(0, across)) / pitch))


def filled_share(page: Page) -> float:
    """How far down the page its text and pictures reach, from 0 to 1, if its footnotes stood right under them."""
    box = page._page_box
    bottom = max((line.position_y + line.height for line in _lines(box)), default=0)
    blocks = [block for text_flow in _text_flows(page) for block in text_flow.children]
    notes = [block for block in blocks if hasattr(block, "note_place")]
    in_notes = {inner for note in notes for inner in note.descendants()}
    pictures = [inner for inner in box.descendants() if isinstance(inner, boxes.ReplacedBox) and inner not in in_notes]
    bottom = max([bottom, *(picture.position_y + picture.height for picture in pictures)])
    foot = box.content_box_y() + box.height
    footnotes = max((foot - note.position_y for note in notes if note.note_place == "foot"), default=0)
    return float((bottom + footnotes - box.content_box_y()) / box.height)
