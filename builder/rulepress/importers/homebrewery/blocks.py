"""Turns a brew's frames into our boxes, and its ways with lines into Markdown's."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from textwrap import dedent

from rulepress.formula.secrecy import is_mark
from rulepress.importers.draft import GameDraft
from rulepress.importers.homebrewery.frames import BrewFrame
from rulepress.importers.homebrewery.spans import Spans
from rulepress.importers.lines import (
    LIST_ITEM,
    RULE,
    Line,
    boxed,
    plain,
    tidied,
    with_bold_headings,
    with_top_level,
    word_count,
)
from rulepress.importers.pipe_tables import with_even_tables

FOOTERS = {"footnote", "pagenumber", "pageletter", "watermark", "footerback", "footercontents", "footermiddle"}
LONGEST_FOOTER = 14
"""In words. A longer text at the foot of a page is a real note."""
PAGE_LISTS = {"toc", "index"}
BOXES = {"note": "note", "descriptive": "read-aloud", "monster": "statblock", "sidebar": "note"}
STAT_BLOCK_LEVEL = 3

_SPACING = re.compile(r"(?:\s|:|<br\s*/?>|&nbsp;)*+", re.IGNORECASE)
_TERM = re.compile(r"((?:[^:`]|:(?!:))*?)\s*+::(?!:)\s*(.*)")
_QUOTED = re.compile(r" {0,3}> ?")


@dataclass(frozen=True)
class BrewBlocks:
    draft: GameDraft
    spans: Spans
    spanning_tables: bool

    def lines(self, frame: BrewFrame) -> list[Line]:
        """What stands inside the frame."""
        lines: list[Line] = []
        run: list[Line] = []
        for child in [*frame.children, None]:
            if isinstance(child, Line):
                run.append(child)
                continue
            lines += self._text([self.spans.converted(line) for line in _dedented(run)])
            run = []
            if child and child.classes & PAGE_LISTS:
                lines = self._without_list(child, lines)
            elif child:
                lines += [child.opening.saying(""), *self._frame(child), child.opening.saying("")]
        return lines

    def _without_list(self, frame: BrewFrame, before: list[Line]) -> list[Line]:
        hint = "rulepress makes its own contents, and an index of the words marked [so]{.index}."
        self.draft.change("a list of page numbers is left out", frame.opening.at, hint, "page lists")
        before = tidied(before)
        heading = before[-1].heading if before else None
        return before[:-1] if heading and re.search(r"(?i)contents|index", heading[1]) else before

    def _frame(self, frame: BrewFrame) -> list[Line]:
        if self.spans.hiding.hides(frame.tags):
            self.draft.leave_hidden("hidden text", frame.opening.at)
            return []
        body = tidied(self.lines(frame))
        if frame.classes & FOOTERS and word_count(body) <= LONGEST_FOOTER:
            if words := plain(" ".join(line.text for line in body)).strip("0123456789 "):
                hint = "rulepress prints its own running heads and page numbers."
                self.draft.change(f"the footer “{words}” is left out", frame.opening.at, hint, "footers")
            return []
        if frame.id and body and body[0].heading and "{#" not in body[0].text:
            body[0] = body[0].saying(f"{body[0].text} {{#{frame.id}}}")
        if not body:
            return []
        if mark := next(filter(is_mark, sorted(frame.classes)), None):
            return boxed(mark, "", with_bold_headings(without_rules(body)), frame.opening)
        if kind := next((kind for name, kind in BOXES.items() if name in frame.classes), None):
            return _box(kind, body, frame.opening)
        if "quote" in frame.classes:
            return [line.saying(f"> {line.text}".rstrip()) for line in body]
        if "attribution" in frame.classes:
            return [body[0].saying(f"— {body[0].text}"), *body[1:]]
        return with_bold_headings(body) if "artist" in frame.classes else body

    def _text(self, lines: Sequence[Line]) -> list[Line]:
        kept: list[Line] = []
        index = 0
        while index < len(lines):
            line = lines[index]
            if line.verbatim or not _QUOTED.match(line.text):
                following = lines[index + 1].text if index + 1 < len(lines) else ""
                kept += _term(line, following) or _line(line, kept[-1] if kept else None)
                index += 1
                continue
            end = _quotation_end(lines, index)
            inside = self._text([one.saying(_QUOTED.sub("", one.text, count=1)) for one in lines[index:end]])
            ruled = next((one for one in reversed(lines[max(0, index - 3) : index]) if not one.blank), None)
            kept += _quotation(tidied(inside), line, bool(ruled and RULE.fullmatch(ruled.text)))
            index = end
        return with_even_tables(kept, self.spanning_tables)


def without_rules(lines: Sequence[Line]) -> list[Line]:
    """Outside a stat block, a brew draws no line for `___`: it only changes the look of what follows."""
    return [line.saying("") if line.text == "___" and not line.verbatim else line for line in lines]


def _dedented(lines: Sequence[Line]) -> list[Line]:
    texts = dedent("\n".join(line.text for line in lines)).split("\n")
    return [line.saying(text) for line, text in zip(lines, texts, strict=False)]


def _term(line: Line, following: str) -> list[Line]:
    """A line whose meanings stand under it, each after `::`."""
    name = line.text.strip()
    if line.verbatim or line.heading or not name or "::" in name or not re.match(r"\s*::\s*[^:\s]", following):
        return []
    return [line.saying(f"{_bold(name)}  ")]


def _bold(name: str) -> str:
    return name if re.match(r"[*_#<]", name) or LIST_ITEM.match(name) else f"**{name}**"


def _line(line: Line, before: Line | None) -> list[Line]:
    if line.verbatim:
        return [line]
    if _SPACING.fullmatch(line.text):
        return [line.saying("")]
    if RULE.fullmatch(line.text) and ("_" in line.text or not before or before.blank):
        return [line.saying(text) for text in ("", "___", "")]
    if re.fullmatch(r"(?i)\s*<hr\s*/?>\s*", line.text):
        return [line.saying(text) for text in ("", "___", "")]
    if (term := _TERM.fullmatch(line.text)) and "|" not in term[1]:
        name, meaning = term[1].strip(), term[2].strip()
        return [line.saying(f"{_bold(name) if name and meaning else name} {meaning}".strip() + "  ")]
    # Markdown would take a line that opens with a tag, and those under it, for HTML.
    return [line.saying(re.sub(r"(?i)^(?:\s*<br\s*/?>)+\s*", "", line.text))]


def _quotation_end(lines: Sequence[Line], start: int) -> int:
    """Lines without a `>` go on with the quotation, up to a blank one."""
    for index in range(start + 1, len(lines)):
        line = lines[index]
        if line.blank or (not _QUOTED.match(line.text) and (line.heading or RULE.fullmatch(line.text))):
            return index
    return len(lines)


def _quotation(body: list[Line], like: Line, under_rule: bool) -> list[Line]:
    if body and body[0].heading:
        return _box("statblock" if under_rule and body[0].heading[0] < 5 else "note", body, like)
    return [like.saying(""), *(line.saying(f"> {line.text}") for line in without_rules(body)), like.saying("")]


def _box(kind: str, body: list[Line], like: Line) -> list[Line]:
    if kind == "statblock":
        return boxed(kind, "", _stat_block(body), like)
    title = body[0].heading[1] if body[0].heading else ""
    rest = with_bold_headings(without_rules(body[1:] if title else body))
    return boxed("box" if kind == "note" and not title else kind, title, rest, like)


def _stat_block(body: list[Line]) -> list[Line]:
    """Its statistics were typed as a list, but are printed as lines."""
    kept = []
    for line in with_top_level(body, STAT_BLOCK_LEVEL):
        if line.verbatim:
            kept.append(line)
        elif stat := re.fullmatch(r"[-*] +(\*\*.*)", line.text.strip()):
            kept.append(line.saying(f"{stat[1]}  "))
        else:
            kept.append(line.saying("---") if line.text == "___" else line)
    return kept
