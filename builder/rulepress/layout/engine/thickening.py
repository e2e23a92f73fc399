"""Thickens bold Japanese, Chinese and Korean where the font that stands in for it has no bold.

Many systems have such a font in one weight only, and WeasyPrint would print it as plain text without a word.
"""

from typing import Any
from unicodedata import east_asian_width

import uharfbuzz as hb
from weasyprint.draw.text import draw_first_line

BOLD_FROM = 600
STROKE = 0.035
"""Of the size of the type."""
FILL, FILL_AND_STROKE = b"0 Tr", b"2 Tr"


def draw_thickened(stream: Any, box: Any, *rest: Any) -> Any:
    if box.style["font_weight"] < BOLD_FROM or box.text.isascii() or not any(map(_is_wide, box.text)):
        return draw_first_line(stream, box, *rest)
    stream.set_color(box.style["color"], stroke=True)
    stream.set_line_width(box.style["font_size"] * STROKE)
    emojis = draw_first_line(_Thickening(stream), box, *rest)
    stream.stream.append(FILL)
    return emojis


def _is_wide(character: str) -> bool:
    return east_asian_width(character) in "WF"


class _Thickening:
    """A page's stream, which strokes the letters of each font that is not bold by itself."""

    def __init__(self, stream: Any) -> None:
        self._stream, self._mode = stream, FILL

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def add_font(self, pango_font: Any) -> Any:
        font, size = self._stream.add_font(pango_font)
        if not hasattr(font, "is_bold"):
            # Pango reports the weight that was asked for, so the file itself is asked.
            weight = hb.Font(hb.Face(hb.Blob(font.file_content), font.index)).get_style_value(hb.StyleTag.WEIGHT)
            font.is_bold = weight >= BOLD_FROM or "fvar" in font.tables
        self._mode = FILL if font.is_bold else FILL_AND_STROKE
        return font, size

    def set_font_size(self, *font_and_size: Any) -> None:
        self._stream.set_font_size(*font_and_size)
        self._stream.stream.append(self._mode)
