"""Fits a value into its field and draws it, so that a sheet prints the same without a viewer's help."""

import math
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from rulepress.pdf.forms.field_font import MIDDLE, RESOURCE, FieldFont
from rulepress.pdf.forms.model import Widget

SMALLEST = 6.0
COMFORTABLE = 8.5
TIGHTEST_LEADING = 1.08
PADDING = 1.0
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
    side = min(widget.width, widget.height)
    place = f"{side:.2f} 0 0 {side:.2f} {(widget.width - side) / 2:.2f} {(widget.height - side) / 2:.2f} cm"
    if widget.field.mark == "dot":
        # A line with round ends and no length is a disc.
        return f"q {place} {color_of(widget)} RG 0.98 w 1 J 0.5 0.5 m 0.501 0.5 l S Q"
    return f"q {place} {color_of(widget)} RG 0.15 w 1 J 1 j 0.2 0.5 m 0.42 0.25 l 0.81 0.77 l S Q"
