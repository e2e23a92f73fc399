"""Obsidian hides all between `%%` and `%%`, wherever they stand. Our Markdown does so only in some places."""

import re
from collections.abc import Sequence

from rulepress.importers.lines import Line, as_code, with_fences

_CODE_OR_EDGE = re.compile(r"(?<!`)(`{1,4}+)(?!`).{1,1000}?(?<!`)\1(?!`)|(%%)")
_MARGIN = re.compile(r"[\s>]*")


def with_plain_comments(lines: Sequence[Line]) -> list[Line]:
    """Each comment has whole lines to itself, or else stands within one line, after a space."""
    marked = with_fences(lines, as_code)
    edges = [
        (index, found.start())
        for index, line in enumerate(marked)
        for found in _CODE_OR_EDGE.finditer(line.text)
        if found[2] and not line.verbatim
    ]
    if len(edges) % 2:  # One that is never closed hides the rest of its note.
        edges.append((len(lines), 0))
        lines = [*lines, lines[-1].saying("%%")]
    texts = [line.text for line in lines]
    blocks: set[int] = set()
    # From the last, so that the places of the others stay true.
    for (first, start), (last, end) in reversed(list(zip(edges[::2], edges[1::2], strict=False))):
        if first < last and not texts[first][:start].strip() and not texts[last][end + 2 :].strip():
            blocks.update(range(first, last + 1))
            continue
        for index in range(first, last + 1):
            text = texts[index]
            margin = _MARGIN.match(text)
            before = text[: start if index == first else margin.end() if margin else 0]
            after = text[end + 2 :] if index == last else ""
            hidden = text[len(before) : len(text) - len(after)].replace("%%", "")
            gap = " " if before[-1:].strip("( \t") else ""
            texts[index] = before + (f"{gap}%%{hidden}%%" if hidden.strip() else "") + after
    return [Line(text, line.at, index in blocks) for index, (line, text) in enumerate(zip(lines, texts, strict=True))]
