"""Finds the words and fields that stick out of their cells. This reads WeasyPrint's private page boxes."""

from typing import Any

from weasyprint import Document
from weasyprint.formatting_structure import boxes


def overhangs(document: Document, cell_class: str) -> dict[str, float]:
    """By the id of each element that has one, the most pixels by which something in it sticks out sideways."""
    found: dict[str, float] = {}

    def walk(box: Any, id: str, left: float, right: float) -> None:
        box = getattr(box, "_box", box)
        is_text = isinstance(box, boxes.TextBox)
        if is_text or box.element_tag == "input":
            if id and (not is_text or box.text.strip()) and "::" not in box.element_tag:
                start, end = box.position_x, box.position_x + box.width
                found[id] = max(found.get(id, 0), max(0, left - start) + max(0, end - right))
            return
        if box.element is not None and not box.transformation_matrix:
            own = box.element.get("id")
            if own or (id and cell_class in box.element.get("class", "").split()):
                id, left, right = own or id, box.border_box_x(), box.border_box_x() + box.border_width()
            for child in box.children:
                walk(child, id, left, right)

    for page in document.pages:
        walk(page._page_box.children[0], "", 0, page.width)
    return found
