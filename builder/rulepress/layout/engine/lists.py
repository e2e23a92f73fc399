"""Gives the items of a list the numbers that its HTML asks for, and keeps their markers off floated pictures.

WeasyPrint ignores `start`, `value`, `reversed` and `type`, and places a marker without regard to floats.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from xml.etree.ElementTree import Element

from weasyprint.formatting_structure import boxes

NUMERALS = {"a": "lower-alpha", "A": "upper-alpha", "i": "lower-roman", "I": "upper-roman"}
LISTS = ("ul", "ol")
FIGURE_WIDTH, FIGURES_WITH_ROOM, INDENT = 0.55, 2, 1.7
"""The width and the indent are in ems, as in the base theme."""


def item_numbers(ordered: Element) -> dict[Element, int]:
    """As the HTML standard counts them."""
    items = ordered.findall("li")
    step = -1 if "reversed" in ordered.attrib else 1
    number = _whole(ordered.get("start"), len(items) if step < 0 else 1)
    numbers = {}
    for item in items:
        numbers[item] = _whole(item.get("value"), number)
        number = numbers[item] + step
    return numbers


def _whole(written: str | None, otherwise: int) -> int:
    match = re.match(r"\s*([+-]?[0-9]{1,9})", written or "")
    return int(match[1]) if match else otherwise


def number_lists(root: Element) -> None:
    for ordered in root.iter("ol"):
        numbers = item_numbers(ordered)
        if list(numbers.values()) != list(range(1, len(numbers) + 1)):
            for item, number in numbers.items():
                _add_style(item, f"counter-increment: none; counter-set: list-item {number}")
        if numerals := NUMERALS.get(ordered.get("type", "")):
            _add_style(ordered, f"list-style-type: {numerals}")
        figures = max((len(str(number)) for number in numbers.values()), default=0)
        if figures > FIGURES_WITH_ROOM:
            _add_style(ordered, f"padding-left: {INDENT + (figures - FIGURES_WITH_ROOM) * FIGURE_WIDTH}em")


def _add_style(element: Element, style: str) -> None:
    element.set("style", f"{element.get('style', '')};{style}")


def floats_on_the_left(context: Any) -> list[Any]:
    return [shape for shape in context.excluded_shapes if shape.style["float"] == "left"]


@contextmanager
def widened(floats: list[Any], indent: float) -> Iterator[None]:
    """While a list is laid out, floats take its indent too, which leaves room for the markers."""
    for shape in floats:
        shape.margin_right += indent
        shape.is_beside_list = True
    try:
        yield
    finally:
        for shape in floats:
            shape.margin_right -= indent
            shape.is_beside_list = False


def move_markers(laid_list: Any, floats: list[Any]) -> None:
    """Puts each marker before the first line of its item, wherever the floats have pushed that."""
    for item in laid_list.children:
        markers = [child for child in item.children if child.is_outside_marker]
        line = _first_line(item)
        if markers and line:
            top, bottom = line.position_y, line.position_y + line.height
            edges = [
                shape.position_x + shape.margin_width()
                for shape in floats
                if shape.position_y < bottom and top < shape.position_y + shape.margin_height()
            ]
            left = max([item.border_box_x(), *edges])
            markers[0].translate(left - item.border_box_x(), top - item.content_box_y())


def _first_line(box: Any) -> Any:
    while box is not None and not isinstance(box, boxes.LineBox):
        box = next((child for child in box.children if child.is_in_normal_flow()), None)
    return box
