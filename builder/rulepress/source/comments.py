"""Obsidian's comments, which hide all from one `%%` to the next, wherever they stand outside code."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rulepress.source.yaml import Map, Node, Seq, Text, map_at, seq_at

_NEXT = re.compile(
    r"^[ \t>]*+(?:(?:[-+*]|\d{1,9}[.)]) ++)?(?P<fence>`{3,}+(?![^\n`]*`)|~{3,}+)"
    r"|(?<![`\\])(?P<ticks>`{1,4}+)(?!`)(?:(?!\n\s*\n).){1,1000}?(?<!`)(?P=ticks)(?!`)"
    r"|<!--(?:(?!<!--).)*?-->|\]\([^\s()]*+\)|\\.|(?P<comment>%%)",
    re.MULTILINE | re.DOTALL,
)
_HTML_COMMENT = re.compile(r"(`[^`\n]*`)|<!--(?:(?!<!--).)*?-->", re.DOTALL)
_PERCENTAGE = re.compile(r"(?:(?<=\d)|(?<=\b[dD]))%%(?!\w)")
_NOTHING_LEFT = re.compile(r"[\s>]*+(?:(?:[-+*]|\d{1,9}[.)])\s*)?")


@dataclass(frozen=True)
class Uncommented:
    text: str
    lines: list[int]
    """For each of its lines, that line's number in the original."""
    unclosed: int | None = None
    """The line of a comment that runs to the end."""


def comment_spans(text: str) -> Iterator[tuple[int, int | None]]:
    """Where each comment starts and ends. The last may have no end."""
    place, marks_left = 0, text.count("%%")
    while marks_left > 0 and (found := _NEXT.search(text, place)):
        start, place = found.span()
        if fence := found["fence"]:
            closing = re.compile(rf"\n[ \t>]*+{fence}{fence[0]}*[ \t]*$", re.MULTILINE).search(text, place)
            place = closing.end() if closing else len(text)
        elif found["comment"] and not _is_percentage(text, start, marks_left):
            if (end := text.find("%%", place)) < 0:
                yield start, None
                return
            place = end + 2
            yield start, place
        marks_left -= text.count("%%", start, place)


def _is_percentage(text: str, start: int, marks_left: int) -> bool:
    """`100%%` and `d%%` open no comment, unless another `%%` is left over to close it."""
    if not _PERCENTAGE.match(text, start):
        return False
    return marks_left % 2 == 1 or bool(_PERCENTAGE.match(text, text.find("%%", start + 2)))


def without_comments(text: str) -> Uncommented:
    """A line that held only a comment goes altogether, so that it parts no table, list or paragraph."""
    lines, numbers, cut = [""], [1], set[int]()
    number, done, unclosed = 1, 0, None
    for start, end in (*comment_spans(text), (len(text), len(text))):
        first, *others = text[done:start].split("\n")
        lines[-1] += first if lines[-1].strip() else first.lstrip(" ") if done else first
        lines += others
        numbers += range(number + 1, number + 1 + len(others))
        number += len(others)
        if end is None:
            unclosed, end = number, len(text)
        if end > start:
            cut.add(len(lines) - 1)
        number, done = number + text.count("\n", start, end), end
    kept = [index for index, line in enumerate(lines) if index not in cut or not _NOTHING_LEFT.fullmatch(line)]
    # Two spaces at the end of a line would break it.
    shown = (lines[index].rstrip() if index in cut else lines[index] for index in kept)
    return Uncommented("\n".join(shown), [numbers[index] for index in kept] or [1], unclosed)


def uncommented(text: str) -> str:
    """Without these comments, or those of HTML."""
    if "%%" not in text and "<!--" not in text:
        return text
    return _HTML_COMMENT.sub(lambda found: found[1] or "", without_comments(text).text).strip(" ")


def without_comments_in(node: Node) -> Node:
    """For a game's own files. With no comment left in them, no sheet or page can store one."""
    if isinstance(node, Map):
        return map_at({without_comments_in(key): without_comments_in(value) for key, value in node.items()}, node)
    if isinstance(node, Seq):
        return seq_at([without_comments_in(item) for item in node], node)
    if (shown := uncommented(node)) == node:
        return node
    text = Text(shown)
    vars(text).update(vars(node))
    return text
