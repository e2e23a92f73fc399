"""Gives each of a note's `%%` comments a form that outlasts the note's being cut up and joined to others."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rulepress.importers.lines import Line
from rulepress.source.comments import comment_spans

_MARGIN = re.compile(r"[\s>]*")


def with_plain_comments(lines: Sequence[Line]) -> list[Line]:
    """Each comment has whole lines to itself, or else stands within one line."""
    whole = "\n".join(line.text for line in lines)
    spans = list(comment_spans(whole))
    if spans and spans[-1][1] is None:  # One that is never closed hides the rest of its note, and no more.
        return with_plain_comments([*lines, lines[-1].saying("%%")])
    kept = list(lines)
    for start, end in spans:
        if "\n" not in whole[start:end]:
            continue
        first, last = whole.count("\n", 0, start), whole.count("\n", 0, end)
        before = whole[:start].rpartition("\n")[2]
        after = whole[end:].partition("\n")[0]
        if not before.strip() and not after.strip():
            kept[first : last + 1] = [replace(line, verbatim=True) for line in kept[first : last + 1]]
        else:
            kept[first] = kept[first].saying(f"{kept[first].text}%%")
            for index in range(first + 1, last + 1):
                kept[index] = _reopened(kept[index], closes=index == last)
    return kept


def _reopened(line: Line, closes: bool) -> Line:
    margin = _MARGIN.match(line.text)
    start = margin.end() if margin else 0
    if start == len(line.text):
        return line
    return line.saying(f"{line.text[:start]}%%{line.text[start:]}{'' if closes else '%%'}")
