"""Takes out of a filled-in layout the headings, rules, tables and boxes that have nothing left in them."""

import re
from collections.abc import Sequence

from rulepress.book.entries.placed import PlacedLine

HEADING = re.compile(r"(#{1,6}) ")
_RULE = re.compile(r"([-_*])(?: *\1){2,} *")
_DELIMITER = re.compile(r"\|(?: *:?-+:? *\|)+ *")
_OPENING = re.compile(r":{3,} *[^\s:]")
_CLOSING = re.compile(r":{3,} *")


def pruned(lines: Sequence[PlacedLine | None]) -> list[PlacedLine]:
    """None stands where a line was left out. The first heading or box is the entry's own, and always stays."""
    title = next((line for line in lines if line and line.text.strip()), None)
    kept: list[PlacedLine] = []
    following, lost, drops_heading_row = "", False, False
    for line in reversed(lines):
        if line is None:
            lost = True
        elif drops_heading_row:
            drops_heading_row = False
        elif not line.text.strip():
            kept.append(line)
        elif lost and line is not title and _is_emptied(line.text, following):
            drops_heading_row = bool(_DELIMITER.fullmatch(line.text))
            if _OPENING.match(line.text):
                following = _without_closing(kept)
        else:
            kept.append(line)
            following, lost = line.text, False
    return kept[::-1]


def _is_emptied(text: str, following: str) -> bool:
    ends = not following or bool(_CLOSING.fullmatch(following))
    if heading := HEADING.match(text):
        below = HEADING.match(following)
        return ends or bool(below and len(below[1]) <= len(heading[1])) or bool(_RULE.fullmatch(following))
    if _RULE.fullmatch(text):
        return ends or bool(_RULE.fullmatch(following))
    if _DELIMITER.fullmatch(text):
        return not following.startswith("|")
    return bool(_OPENING.match(text) and _CLOSING.fullmatch(following))


def _without_closing(kept: list[PlacedLine]) -> str:
    """Takes an empty box's last line off the lines below it, and returns the text that follows the box."""
    while not kept.pop().text.strip():
        pass
    return next((line.text for line in reversed(kept) if line.text.strip()), "")
