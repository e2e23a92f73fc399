"""`sheet.place`: where a value stands on a designer's own artwork."""

import re
from dataclasses import dataclass
from typing import Annotated

from rulepress.diagnostics import fault
from rulepress.schema.paper import MILLIMETRES
from rulepress.schema.shapes import Shape, Spec, about, one_of, text_of, texts_of, whole
from rulepress.source import limits
from rulepress.source.yaml import Node, Seq

NUMBERS = {"type": "array", "items": {"type": ["number", "string"]}}
HOW_TO_PLACE = "Write [left, top, width, height] in millimetres, with a point in decimals: [118, 22.5, 48, 7]."


@dataclass(frozen=True)
class Rectangle:
    """In millimetres from the top left corner."""

    left: float
    top: float
    width: float
    height: float


def _length(node: Node) -> float:
    match = re.fullmatch(r"([0-9]{1,4}(?:\.[0-9]{0,20})?|\.[0-9]{1,20}) ?(mm|cm|in|pt)?", text_of(node))
    if not match:
        raise fault(f"`{node}` is not a length", node.at, "Give millimetres, from 0 up, such as 22.5.")
    return float(match[1]) * MILLIMETRES[match[2] or "mm"]


def _rectangle(node: Node) -> Rectangle:
    if not isinstance(node, Seq) or len(node) != 4:
        raise fault("a place is four numbers in square brackets", node.at, HOW_TO_PLACE)
    return Rectangle(*map(_length, node))


def _rectangles(node: Node) -> tuple[Rectangle, ...]:
    is_several = isinstance(node, Seq) and any(isinstance(item, Seq) for item in node)
    return tuple(map(_rectangle, node)) if isinstance(node, Seq) and is_several else (_rectangle(node),)


def _lengths(node: Node) -> tuple[float, ...]:
    return tuple(map(_length, texts_of(node)))


def _points(node: Node) -> float:
    if not re.fullmatch(r"[0-9]{1,2}(\.[0-9]{1,4})?( ?pt)?", text_of(node)):
        raise fault(f"`{node}` is not a size of type", node.at, "Give points, such as 12.")
    return float(text_of(node).removesuffix("pt"))


class PlaceSpec(Spec):
    SHORT = "at"

    at: Annotated[tuple[Rectangle, ...] | None, Shape(_rectangles, {"type": "array"})] = about(
        "[left, top, width, height] in millimetres, or a list of such rectangles."
    )
    page: Annotated[int | None, whole(1, limits.SHEET_PAGES)] = about("The page of the artwork; 1 unless given.")
    columns: Annotated[int | None, whole(1, limits.SLOTS)] = about("How many boxes or slots stand side by side.")
    widths: Annotated[tuple[float, ...] | None, Shape(_lengths, NUMBERS)] = about("The share of each column.")
    gap: Annotated[float | None, Shape(_length, {"type": ["number", "string"]})] = about(
        "Millimetres between boxes or slots."
    )
    lines: Annotated[int | None, whole(1, limits.SLOTS)] = about("How many writing lines the drawing has there.")
    size: Annotated[float | None, Shape(_points, {"type": ["number", "string"]})] = about("Of the type, in points.")
    align: Annotated[str | None, one_of("left", "center", "right")] = about("Where the text stands in its field.")
