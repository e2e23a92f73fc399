"""Fits a value into its field and draws it, so that a sheet prints the same without a viewer's help."""

import math
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from rulepress.pdf.forms.field_font import MIDDLE, RESOURCE, FieldFont
from rulepress.pdf.forms.model import Widget

SMALLEST = 6.0
COMFORTABLE = 8.5
TIGHTEST_LEADING = 1.08
PADDING = 1.0
STROKES = {"falling": ((0.2, 0.8), (0.8, 0.2)), "rising": ((0.2, 0.2), (0.8, 0.8)), "upright": ((0.5, 0.1), (0.5, 0.9))}
"""From one point to another, in shares of the field from its bottom left corner."""
CURVE = 0.5523
"""How far a curve's control points reach, for a quarter of a circle."""
UNSEEN = re.compile("[\u00ad\u200b-\u200f\u2060\ufe00-\ufe0f\ufeff]")


@dataclass(frozen=True)
class FittedText:
    size: float
    rows: list[str]
    pitch: float


def _plain(text: str) -> str:
    lines = UNSEEN.sub("", unicodedata.normalize("NFC", text)).splitlines()
    return "\n".join(" ".join(line.split()) for line in lines)


def missing_characters(text: str, font: FieldFont) -> list[str]:
    return [char for char in dict.fromkeys(_plain(text)) if char not in font.widths and char != "\n"]


def _drawable(text: str, widget: Widget) -> str:
    text = _plain(text)
    return re.sub(r"^-(?=[0-9])", "−", text) if widget.field.control == "number" else text


def _wrapped(text: str, room: float, font: FieldFont) -> Iterator[str]:
    """Rows of at most `room` ems. A word is cut only if it is longer than a row."""
    for paragraph in text.split("\n"):
        row, used = "", 0.0
        for word in re.findall(r"[^ -]+-* ?|-+ ?", paragraph):
            for piece in [word] if font.width(word.rstrip()) <= room else word:
                if row and used + font.width(piece.rstrip()) > room:
                    yield row.rstrip()
                    row, used = "", 0.0
                row, used = row + piece, used + font.width(piece)
        yield row.rstrip()


def _sizes(largest: float, smallest: float) -> list[float]:
    return [*(largest - step / 2 for step in range(math.ceil(2 * (largest - smallest)))), smallest]


def fitted(text: str, widget: Widget, font: FieldFont) -> FittedText | None:
    """One row to each of the field's lines if that can be read, else several smaller ones. None if neither fits."""
    text, pitch = _drawable(text, widget), widget.height / widget.lines
    largest = max(SMALLEST, min(widget.size, pitch))
    tries = [(size, 1) for size in _sizes(largest, min(largest, COMFORTABLE))]
    if widget.field.control == "number" and " " not in text:
        tries += [(size, 1) for size in _sizes(min(largest, COMFORTABLE), SMALLEST)]
    tries += [(size, int(pitch / size / TIGHTEST_LEADING)) for size in _sizes(min(largest, COMFORTABLE), SMALLEST)]
    for size, rows_a_line in tries:
        room = (widget.width - 2 * PADDING) / size
        rows = list(_wrapped(text, room, font))
        if len(rows) <= widget.lines * rows_a_line and all(font.width(row) <= room for row in rows):
            return FittedText(size, rows, pitch / math.ceil(len(rows) / widget.lines))
    return None


def fits_with_ease(text: str, widget: Widget, font: FieldFont) -> bool:
    """With one row to a line, in type that is easy to read."""
    setting = fitted(text, widget, font)
    smallest = min(COMFORTABLE, widget.size, widget.height / widget.lines)
    return bool(setting and setting.size >= smallest and len(setting.rows) <= widget.lines)


def color_of(widget: Widget) -> str:
    return " ".join(f"{part:.3f}" for part in widget.color)


def text_drawing(setting: FittedText, widget: Widget, font: FieldFont) -> str:
    orders = [f"BT {RESOURCE} {setting.size:.2f} Tf {color_of(widget)} rg"]
    for index, row in enumerate(setting.rows):
        x = PADDING + (widget.width - 2 * PADDING - font.width(row) * setting.size) * widget.align / 2
        y = widget.height - (index + 0.5) * setting.pitch - MIDDLE * setting.size
        orders.append(f"1 0 0 1 {x:.2f} {y:.2f} Tm <{row.encode('utf-16-be').hex()}> Tj")
    return "\n".join([*orders, "ET"])


def tick_drawing(widget: Widget) -> str:
    """Linked boxes are one field, with a mark at each end and evenly between."""
    mark, repeat, width, height = widget.field.mark, widget.field.repeat, widget.width, widget.height
    pen = f"q {color_of(widget)} RG 1 J 1 j"
    if mark in STROKES:
        start, end = (f"{x * width:.2f} {y * height:.2f}" for x, y in STROKES[mark])
        return f"{pen} 1.2 w {start} m {end} l S Q"
    if mark == "ring":
        return f"{pen} 1.3 w {_ellipse(width / 2, height / 2, width / 2 - 0.7, height / 2 - 0.7)} S Q"
    side = min(width, height)
    lefts = [(width - side) * (place / (repeat - 1) if repeat > 1 else 0.5) for place in range(repeat)]
    # A line with round ends and no length is a disc.
    path = "0.98 w 0.5 0.5 m 0.501 0.5 l" if mark == "dot" else "0.15 w 0.2 0.5 m 0.42 0.25 l 0.81 0.77 l"
    places = (f"{side:.2f} 0 0 {side:.2f} {left:.2f} {(height - side) / 2:.2f} cm" for left in lefts)
    return " ".join(f"{pen} {place} {path} S Q" for place in places)


def _ellipse(x: float, y: float, across: float, up: float) -> str:
    orders = [f"{x + across:.2f} {y:.2f} m"]
    for (x0, y0), (x1, y1) in pairwise(((1, 0), (0, 1), (-1, 0), (0, -1), (1, 0))):
        points = ((x0 + CURVE * x1, y0 + CURVE * y1), (x1 + CURVE * x0, y1 + CURVE * y0), (x1, y1))
        orders.append(" ".join(f"{x + across * right:.2f} {y + up * top:.2f}" for right, top in points) + " c")
    return " ".join(orders)
