"""Mends one fault in WeasyPrint's line breaking. This touches its private layout functions."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from weasyprint.layout import inline
from weasyprint.text.line_break import split_first_line


@contextmanager
def broken_evenly() -> Iterator[None]:
    stock, inline.split_first_line = inline.split_first_line, _split
    try:
        yield
    finally:
        inline.split_first_line = stock


def _split(text: str, style: Any, context: Any, room: float | None, *rest: Any, **named: Any) -> Any:
    """If a run of text fits but for the space that ends it, WeasyPrint breaks the line after the run's first word."""
    line = split_first_line(text, style, context, room, *rest, **named)
    _, length, resume, width, *_ = line
    if room and resume is not None and text.endswith(" ") and b" " not in text.encode()[:length].strip():
        whole = split_first_line(text, style, context, room + style["font_size"] / 2, *rest, **named)
        bare = split_first_line(text.rstrip(" "), style, context, room, *rest, **named) if whole[2] is None else None
        if bare and bare[2] is None and width < bare[3] <= room:
            return whole
    return line
