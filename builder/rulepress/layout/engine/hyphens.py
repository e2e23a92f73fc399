"""Draws the hyphen of a word that is split over two lines so that the word is found, copied and read aloud whole.

Viewers join the parts only at a plain hyphen, and screen readers only at a soft one. So its glyph means the first,
and it stands in a span that reads as the second.
"""

import re
from typing import Any

from rulepress.layout.engine.thickening import draw_thickened

LINE_END_HYPHEN = "\u2010"
AS_SOFT_HYPHEN = b"/Span <</ActualText <FEFF00AD>>> BDC"
_LAST_GLYPH = re.compile(rb"(\[.*)([0-9a-f]{4})(>[-\d]*\] TJ)")


def draw_with_soft_hyphen(stream: Any, box: Any, *rest: Any) -> Any:
    emojis = draw_thickened(stream, box, *rest)
    if box.text.endswith(LINE_END_HYPHEN) and (drawn := _LAST_GLYPH.fullmatch(stream.stream[-1])):
        before, glyph, end = drawn.groups()
        font = next(font for font in stream._fonts.values() if font.hash == stream._current_font[0])
        font.to_unicode[int(glyph, 16)] = "-"
        stream.stream[-1:] = [before + b">] TJ", AS_SOFT_HYPHEN, b"[<" + glyph + end, b"EMC"]
    return emojis
