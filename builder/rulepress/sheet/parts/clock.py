"""A circle in segments. A form's fields are upright boxes that must not overlap, so each segment holds a dot."""

import math
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from rulepress.rules.model import ValueInfo
from rulepress.sheet.model import Item
from rulepress.sheet.parts.boxes import NumberPart, label_width

if TYPE_CHECKING:
    from rulepress.sheet.items import ItemMaker

DOTS_AT = 0.62
"""Of the radius."""


@dataclass(frozen=True)
class ClockFace:
    """In millimetres from its top left corner, clockwise from twelve."""

    size: float
    spokes: tuple[tuple[float, float], ...]
    """Where each meets the rim."""
    dots: tuple[tuple[float, float], ...]
    """The top left corner of each field."""
    dot: float


def clock_face(segments: int) -> ClockFace:
    radius = max(8.0, 3.5 + 0.85 * segments)

    def point(step: float, distance: float, shift: float = 0) -> tuple[float, float]:
        angle = 2 * math.pi * step / segments
        x, y = radius + distance * math.sin(angle), radius - distance * math.cos(angle)
        return round(x - shift, 2), round(y - shift, 2)

    between_dots = 2 * DOTS_AT * radius * math.sin(math.pi / max(segments, 2))
    dot = round(min(0.55 * radius, between_dots / math.sqrt(2)), 2)
    return ClockFace(
        2 * radius,
        tuple(point(step, radius) for step in range(segments)),
        tuple(point(step + 0.5, DOTS_AT * radius, dot / 2) for step in range(segments)),
        dot,
    )


class ClockPart(NumberPart):
    def finished(self, item: Item, info: ValueInfo, maker: "ItemMaker") -> Item:
        fields = tuple(replace(field, mark="dot") for field in item.fields)
        return replace(item, fields=fields, data=clock_face(len(fields)))

    def least_width(self, item: Item) -> float:
        words = max(label_width(item), 24 if item.description else 0)
        return clock_face(len(item.fields)).size + 2 + words
