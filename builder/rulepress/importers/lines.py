"""Lines of Markdown that remember where they came from, and the steps that every importer takes with them."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from rulepress.diagnostics import Position
from rulepress.source.comments import comment_spans
from rulepress.source.files import Source

HEADING = re.compile(r" {0,3}(#{1,6})[ \t]+(\S.*)")
RULE = re.compile(r" {0,3}([-_*])(?: *\1){2,} *")
LIST_ITEM = re.compile(r"\s*(?:[-*+]|\d{1,9}[.)])\s")
_FENCE = re.compile(r"((?:\s*>)*+\s*)(`{3,}+(?=[^`]*\Z)|~{3,}+)(.*)")
_CODE = re.compile(r"(?<![`\\])(`{1,4}+)(?!`).{1,1000}?(?<!`)\1(?!`)|<!--.{0,1000}?-->")
_MASK = re.compile("\0([0-9]+)\0")


@dataclass(frozen=True)
class Line:
    text: str
    at: Position
    verbatim: bool = False
    """Code or a comment, in which nothing is markup."""

    def saying(self, text: str) -> "Line":
        return replace(self, text=text)

    @property
    def blank(self) -> bool:
        return not self.verbatim and not self.text.strip()

    @cached_property
    def heading(self) -> tuple[int, str] | None:
        """Its level and its words."""
        if self.verbatim or not (match := HEADING.fullmatch(self.text)):
            return None
        words = match[2].rstrip()
        bare = words.rstrip("#")
        return len(match[1]), bare.rstrip() if bare.endswith(" ") else words


@dataclass(frozen=True)
class Fence:
    """A block of code. Many programs use its language to name a block of their own."""

    language: str
    opening: Line
    margin: str
    """What stands before each line, inside a quotation or a list."""
    body: list[Line]
    lines: list[Line]

    @property
    def text(self) -> str:
        return "\n".join(line.text for line in self.body)


def lines_of(source: Source, first: int = 1) -> list[Line]:
    return [Line(text, source.at(number)) for number, text in enumerate(source.lines, 1) if number >= first]


def as_code(fence: Fence) -> list[Line]:
    return [replace(line, verbatim=True) for line in fence.lines]


def with_fences(lines: Sequence[Line], convert: Callable[[Fence], list[Line]]) -> list[Line]:
    """Puts what `convert` makes of each block of code in its place. One that is never closed stays text."""
    kept: list[Line] = []
    endless: set[str] = set()
    index = 0
    while index < len(lines):
        line = lines[index]
        opening = None if line.verbatim else _FENCE.fullmatch(line.text)
        end = _fence_end(lines, index, opening[2]) if opening and opening[2] not in endless else None
        if opening and end:
            margin = opening[1]
            body = [inner.saying(_unmargined(inner.text, margin)) for inner in lines[index + 1 : end]]
            kept += convert(Fence(opening[3].strip().lower(), line, margin, body, list(lines[index : end + 1])))
            index = end
        else:
            endless.update([opening[2]] if opening else [])
            stray = opening[2] if opening and ">" not in opening[1] else ""  # In a quotation, code ends with it.
            kept.append(line.saying(line.text.replace(stray, f"\\{stray}", 1)) if stray else line)
        index += 1
    return kept


def _unmargined(text: str, margin: str) -> str:
    return text.removeprefix(margin if text.startswith(margin) else margin.rstrip())


def _fence_end(lines: Sequence[Line], start: int, marks: str) -> int | None:
    for index in range(start + 1, len(lines)):
        if (closing := _FENCE.fullmatch(lines[index].text)) and closing[2].startswith(marks) and not closing[3].strip():
            return index
    return None


def with_comments(lines: Sequence[Line], opening: str, closing: str) -> list[Line]:
    """Marks the comments that open a line and run over several, so that they are carried over untouched."""
    kept = list(lines)
    start = None
    for index, line in enumerate(lines):
        text = line.text.strip()
        if start is None:
            if not line.verbatim and text.startswith(opening) and closing not in text.removeprefix(opening):
                start = index
        elif closing in text:
            kept[start : index + 1] = [replace(inner, verbatim=True) for inner in lines[start : index + 1]]
            start = None
    return kept


def outside_code(text: str, convert: Callable[[str], str]) -> str:
    """Converts one line, but for its spans of code and its comments."""
    spans: list[str] = []

    def mask(span: str) -> str:
        spans.append(span)
        return f"\0{len(spans) - 1}\0"

    def without_code(piece: str) -> str:
        return _CODE.sub(lambda match: mask(match[0]), piece)

    masked, done = "", 0
    for start, end in comment_spans(text):
        if end is not None:
            masked += without_code(text[done:start]) + mask(text[start:end])
            done = end
    return _MASK.sub(lambda match: spans[int(match[1])], convert(masked + without_code(text[done:])))


def without_our_markup(text: str) -> str:
    """What was plain text in the other program stays plain text here."""
    return re.sub(r"(?<!\\)\{(?=[{%])|^(?=\s*::)", lambda match: f"\\{match[0]}", text)


def boxed(name: str, title: str, body: Sequence[Line], like: Line) -> list[Line]:
    edges = [Line(text, like.at, verbatim=True) for text in (f"::: {name} {title}".rstrip(), ":::")]
    blank = Line("", like.at)
    return [blank, edges[0], *tidied(body), edges[1], blank]


def heading_line(level: int, words: str, like: Line) -> Line:
    return Line(f"{'#' * max(1, min(level, 6))} {words}", like.at)


def with_top_level(lines: Sequence[Line], level: int) -> list[Line]:
    """Moves all headings up or down, so that the highest has this level."""
    top = min((line.heading[0] for line in lines if line.heading), default=level)
    return [
        heading_line(line.heading[0] - top + level, line.heading[1], line) if line.heading else line for line in lines
    ]


def with_bold_headings(lines: Sequence[Line]) -> list[Line]:
    """In a box, a heading is only a label."""
    kept = []
    for line in lines:
        if line.heading:
            kept += [line.saying(""), line.saying(f"**{plain(line.heading[1])}**"), line.saying("")]
        else:
            kept.append(line)
    return kept


def plain(markdown: str) -> str:
    """The words of a title."""
    text = re.sub(r"<br\b[^<>]*>", " ", markdown, flags=re.IGNORECASE)
    text = re.sub(r"\[([^\[\]]*)\]\([^()]*\)", r"\1", text)
    text = re.sub(r"</?\w[^<>]*>|\{#[^{}]*\}|(?<!\\)(?:\*+|\b_+|_+\b)", "", text)
    return " ".join(re.sub(r"\\([!-/:-@\[-`{-~])", r"\1", text).split())


def word_count(lines: Iterable[Line]) -> int:
    return sum(len(line.text.split()) for line in lines)


def tidied(lines: Iterable[Line]) -> list[Line]:
    """One blank line at most between others, one round each heading, and none at either end."""
    kept: list[Line] = []
    for line in lines:
        opens_box = bool(kept) and kept[-1].verbatim and kept[-1].text.startswith("::: ")
        if kept and not (kept[-1].blank or opens_box) and (line.blank or line.heading or kept[-1].heading):
            kept.append(Line("", line.at))
        if not line.blank:
            kept.append(line)
    return kept[:-1] if kept and kept[-1].blank else kept
