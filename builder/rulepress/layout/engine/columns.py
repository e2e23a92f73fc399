"""Fills columns in one pass.

WeasyPrint lays every column out at least twice, and once more to its very end to look ahead. Books only use plain
columns of equal width, so they can do without that. This touches WeasyPrint's private layout functions.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from weasyprint.css.properties import ZERO_PIXELS
from weasyprint.formatting_structure import boxes
from weasyprint.layout import block, column
from weasyprint.layout.percent import percentage

LEAST_ROOM, LEAST_OPENING_ROOM = 90, 150
"""With fewer pixels left, text that would not end on this page starts on the next."""
LEAST_TO_BALANCE = 55
AVOID = ("avoid", "avoid-column", "avoid-page")


@dataclass
class _Filling:
    columns: list[Any]
    resume: Any
    next_page: dict[str, Any]
    absolute: list[Any]
    """Boxes, such as the markers of lists, that the page lays out later."""


@dataclass
class _Container:
    context: Any
    box: Any
    start: Any
    containing_block: Any

    def fill(self, height: float, page_is_empty: bool) -> _Filling:
        box, context, count = self.box, self.context, self.box.style["column_count"]
        gap = percentage(box.style["column_gap"], box.style, box.width)
        width, top = (box.width - (count - 1) * gap) / count, box.content_box_y()
        filling = _Filling([], self.start, {"break": "any", "page": None}, [])
        for index in range(count):
            empty = column._create_column_box(box, self.containing_block, self._flush(filling.resume), width, top)
            empty.position_x += index * (width + gap)
            absolute: list[Any] = []
            filled, resume, next_page, *_ = block.block_box_layout(
                *(context, empty, context.page_bottom - top - height, filling.resume, self.containing_block),
                *(page_is_empty, absolute, [], None, None, None),
                discard=False,
                max_lines=None,
            )
            if filled is None:
                break
            filling = _Filling([*filling.columns, filled], resume, next_page, filling.absolute + absolute)
            if resume is None:
                break
        return filling

    def _flush(self, resume: Any) -> list[Any]:
        """The children, with no margin above the one that opens this column."""
        children, index = list(self.box.children), min(resume or [0])
        children[index] = children[index].copy()
        children[index].style = children[index].style.copy()
        children[index].style["margin_top"] = ZERO_PIXELS
        return children

    def balance(self, full: _Filling, room: float, page_is_empty: bool) -> _Filling:
        breaks, total = [], 0.0
        for filled in full.columns:
            breaks += [total + bottom - filled.position_y for bottom in _breaks(filled)]
            total += filled.height
        count = self.box.style["column_count"]
        tallest = max(filled.height for filled in full.columns)
        height = min((max(at, (total - at) / (count - 1)) for at in breaks), default=total) + 2
        if total < LEAST_TO_BALANCE or height > tallest - 16:
            return full
        for extra in (0, 20, 50, 110, 230):
            if (
                height + extra < tallest
                and (filling := self.fill(height + extra, False)).columns
                and not filling.resume
            ):
                return filling
        # Layouts share some boxes, so the one that is kept must be the last one made.
        return self.fill(room, page_is_empty)


def _breaks(box: Any) -> Iterator[float]:
    """The heights at which a column could end."""
    children = [child for child in box.children if child.is_in_normal_flow()]
    for index, child in enumerate(children):
        if isinstance(child, boxes.LineBox):
            if box.style["orphans"] <= index + 1 <= len(children) - box.style["widows"]:
                yield child.position_y + child.height
            continue
        if child.style["break_inside"] not in AVOID and not isinstance(child, boxes.TableRowBox):
            yield from _breaks(child)
        if index + 1 < len(children) and child.style["break_after"] not in AVOID:
            yield child.border_box_y() + child.border_height()


def _is_plain(box: Any) -> bool:
    style = box.style
    return (
        style["column_count"] not in ("auto", 1)
        and style["column_width"] == style["height"] == "auto"
        and style["column_gap"] != "normal"
        and style["direction"] == "ltr"
        and bool(box.children)
        and box.element.get("data-columns") is not None
    )


def lay_out_columns(
    context: Any, box: Any, bottom_space: float, start: Any, containing_block: Any, page_is_empty: bool, *rest: Any
) -> Any:
    if not _is_plain(box):
        return column.columns_layout(context, box, bottom_space, start, containing_block, page_is_empty, *rest)
    absolute_boxes, _, adjoining_margins, *_ = rest
    box = box.copy_with_children(box.children)
    box.position_y += block.collapse_margin(adjoining_margins)
    block.block_level_width(box, containing_block)
    room = context.page_bottom - box.content_box_y() - bottom_space
    container = _Container(context, box, start, containing_block)
    context.in_column = True
    filling = container.fill(room, page_is_empty)
    if filling.columns and filling.resume is None and box.style["column_fill"] == "balance":
        filling = container.balance(filling, room, page_is_empty)
    context.in_column = False
    least = LEAST_OPENING_ROOM if box.element.get("data-columns") == "opening" else LEAST_ROOM
    cramped = room < least or box.style["break_inside"] in AVOID
    if not filling.columns or (filling.resume and cramped and not page_is_empty):
        return None, {0: None}, {"break": "any", "page": None}, [], False
    absolute_boxes += filling.absolute
    box.children = filling.columns
    box.height = min(room, max(filled.margin_height() for filled in filling.columns))
    for filled in filling.columns:
        filled.height = box.height
    return box, filling.resume, filling.next_page, [], False
