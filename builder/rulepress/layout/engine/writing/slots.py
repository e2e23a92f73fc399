"""Draws page numbers as slots that the join fills in.

`target-counter` lays a book out twice and cannot see across units. So a number is laid out as "000", and drawn as a
mark that stands for it. pdf/joining/model.py describes the marks.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import pydyf
from weasyprint import Page, draw
from weasyprint.draw import draw_inline_level, draw_stacking_context, draw_text
from weasyprint.formatting_structure import boxes

from rulepress.layout.engine.swapping import swapped
from rulepress.pdf.joining.model import LINK_MOVES, Digit, FolioSlot

SHARE_BY_ALIGNMENT = {"right": 1, "end": 1, "center": 0.5}
"""How much of a number's growth its whole line moves back by."""
SPACES = (" ", "\u00a0")


def cited_by(box: Any) -> str | None:
    """The id whose page number this box keeps room for."""
    if not isinstance(box, boxes.TextBox) or not box.text.isdigit() or box.element is None or "::" in box.element_tag:
        return None
    id: str | None = box.element.get("data-folio")
    return id if box.style["visibility"] == "visible" and box.style["font_size"] else None


def _lines(box: Any) -> Iterator[Any]:
    for child in box.children:
        child = getattr(child, "_box", child)
        if isinstance(child, boxes.LineBox):
            yield child
        yield from _lines(child)


def _in_line(box: Any) -> Iterator[Any]:
    """The boxes that share a line, in order. An inline box comes before its children, and once more after them."""
    for child in box.children:
        if child.is_in_normal_flow():
            yield child
            if isinstance(child, boxes.InlineBox):
                yield from _in_line(child)
                yield child


def _stretched_spaces(box: Any) -> int:
    """How many of its spaces were widened to justify its line."""
    if not isinstance(box, boxes.TextBox) or not box.justification_spacing or box.style["direction"] != "ltr":
        return 0
    return sum(box.text.count(space) for space in SPACES)


def _move(terms: str) -> bytes:
    return f"%move {terms}".encode()


class SlotDrawer:
    """The marks hang on the boxes themselves, because WeasyPrint draws copies of them."""

    def __init__(self, pages: Sequence[Page]) -> None:
        self._boxes: list[Any] = []
        self._digits: dict[int, tuple[Digit, ...]] = {}
        self._known_digits: dict[tuple[str, bytes], tuple[Digit, ...]] = {}
        for page in pages:
            for line in _lines(page._page_box):
                if any(cited_by(box) for box in _in_line(line)):
                    self._mark(line)

    @property
    def slots(self) -> tuple[FolioSlot, ...]:
        """Once the pages are drawn."""
        return tuple(
            FolioSlot(box.element.get("data-folio"), box.width, box.style["font_size"], self._digits.get(number, ()))
            for number, box in enumerate(self._boxes)
        )

    def _mark(self, line: Any) -> None:
        inside = list(_in_line(line))
        numbers = range(len(self._boxes), len(self._boxes) + sum(bool(cited_by(box)) for box in inside))
        share = SHARE_BY_ALIGNMENT.get(line.style["text_align_all"], 0)
        terms = [f"{number}:{-share}" for number in numbers]
        line.opening_move = " ".join(terms)
        starts: dict[int, str] = {}
        spaces_in_line = sum(map(_stretched_spaces, inside))
        for box in inside:
            if cited_by(box):
                box.slot = len(self._boxes)
                terms.append(f"{box.slot}:1")
                self._boxes.append(box)
            elif spaces := _stretched_spaces(box):
                # The spaces of a justified line share the room that its numbers give back.
                in_thousandths = 1000 / (box.style["font_size"] or 1)
                box.space_kern = " ".join(f"{number}:{in_thousandths / spaces_in_line:.4f}" for number in numbers)
                box.closing_move = " ".join(f"{number}:{-spaces / spaces_in_line:.4f}" for number in numbers)
                terms.append(box.closing_move)
            elif not isinstance(box, boxes.TextBox):
                box.end_moves = starts.setdefault(id(box), " ".join(terms)), " ".join(terms)

    @contextmanager
    def drawing(self) -> Iterator[None]:
        if not self._boxes:
            yield
            return
        with (
            swapped(draw, "draw_text", self._draw_text),
            swapped(draw, "draw_inline_level", _draw_inline),
            swapped(draw, "draw_stacking_context", _draw_layer),
        ):
            yield

    def _draw_text(self, stream: Any, box: Any, *rest: Any) -> None:
        start = len(stream.stream) - 1
        draw_text(stream, box, *rest)
        if hasattr(box, "slot"):
            shown = next(at for at in range(start, len(stream.stream)) if _is_text(stream.stream[at]))
            key = stream._old_font[0], stream.stream[shown]
            if key not in self._known_digits:
                self._known_digits[key] = tuple(_digit(stream, box, digit) for digit in "0123456789")
            self._digits[box.slot] = self._known_digits[key]
            stream.stream[shown] = f"%folio {box.slot}".encode()
            stream.stream.append(_move(f"{box.slot}:1"))
        elif hasattr(box, "closing_move"):
            _mark_spaces(stream, start, box.space_kern)
            stream.stream.append(_move(box.closing_move))


def _mark_spaces(stream: Any, start: int, terms: str) -> None:
    """In what was drawn since `start`, back to the last change of font."""

    def marked(glyphs: re.Match[bytes]) -> bytes:
        meanings = _last_font(stream).to_unicode
        codes = re.findall(rb"\w{4}|\w+", glyphs[1])
        kern = f">\n%kern {terms}\n<".encode()
        return b"<%b>" % b"".join(code + kern if meanings.get(int(code, 16)) in SPACES else code for code in codes)

    for at in reversed(range(start, len(stream.stream))):
        order = stream.stream[at]
        if _is_text(order):
            stream.stream[at] = re.sub(rb"<(\w+)>", marked, order)
        elif isinstance(order, bytes) and order.endswith(b" Tf"):
            return


def _last_font(stream: Any) -> Any:
    return next(font for font in stream._fonts.values() if font.hash == stream._old_font[0])


def _is_text(order: object) -> bool:
    return isinstance(order, bytes) and order.endswith(b"] TJ")


def _digit(stream: Any, box: Any, digit: str) -> Digit:
    """Draws it on scrap, which also makes the font keep its glyph."""
    scrap, placeholder = stream.clone(tags=None), box.text
    box.text = box.pango_layout.text = digit
    draw_text(scrap, box, 0, "clip", "none")
    box.text = box.pango_layout.text = placeholder
    code = re.findall(r"<(\w+)>", next(filter(_is_text, scrap.stream)).decode())[0]
    font = _last_font(scrap)
    return Digit(code, font.widths[int(code, 16)] / 1000, font.to_unicode[int(code, 16)])


def _draw_inline(stream: Any, page: Any, box: Any, *rest: Any) -> None:
    if hasattr(box, "opening_move"):
        with stream.stacked():
            stream.stream.append(_move(box.opening_move))
            draw_inline_level(stream, page, box, *rest)
        return
    if hasattr(box, "end_moves") and box.link_annotation:
        box.link_annotation[LINK_MOVES] = pydyf.Array(map(pydyf.String, box.end_moves))
    draw_inline_level(stream, page, box, *rest)


def _draw_layer(stream: Any, layer: Any) -> None:
    """A box that is positioned or translucent is drawn after its line, so it must be moved by itself."""
    box = layer.box
    if hasattr(box, "end_moves") and (box.style["position"] != "static" or box.style["opacity"] < 1):
        with stream.stacked():
            stream.stream.append(_move(box.end_moves[0]))
            draw_stacking_context(stream, layer)
    else:
        draw_stacking_context(stream, layer)
