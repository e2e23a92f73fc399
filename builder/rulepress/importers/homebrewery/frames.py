"""Finds the `{{name` … `}}` blocks and the divs of one page, however they are nested or left open."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from rulepress.diagnostics import fault
from rulepress.importers.lines import Line, outside_code
from rulepress.source import limits

TAGS = r"""(?:[:=]"[^"]*+"|[^"{}\s])*+"""
"""Classes, ids and styles, as in `note,#id,color:red,font:"Book Antiqua"`."""
LONGEST_TAG = 30
"""In lines."""
_CURLY_OPENING = re.compile(rf"\s*\{{\{{({TAGS})\s*(\}}\}})?\s*")
_CURLY_LINE = re.compile(rf"\s*\{{\{{({TAGS}) ((?:[^{{}}]|\{{[^{{}}]*\}})*+)(\}}\}})?\s*")
_DIV = re.compile(r"(</?(?:div|section|center)\b[^<>]*>)", re.IGNORECASE)
_OPEN_TAG = re.compile(r"<(?:div|img|span|section)\b[^<>]*\Z", re.IGNORECASE)
_CUT = "\n"


@dataclass
class BrewFrame:
    opening: Line
    classes: set[str] = field(default_factory=set)
    """In lower case."""
    tags: str = ""
    """Its classes, id and styles, as a curly block lists them."""
    id: str = ""
    children: list["BrewFrame | Line"] = field(default_factory=list)

    def frames(self) -> Iterator["BrewFrame"]:
        for child in self.children:
            if isinstance(child, BrewFrame):
                yield child
                yield from child.frames()


def attribute(tag: str, name: str) -> str:
    found = re.search(rf"""\s{name}\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s<>]+))""", tag, re.IGNORECASE)
    return "".join(found.groups("")).strip() if found else ""


def html_tags(tag: str) -> str:
    """An HTML tag's classes, id and styles, as a curly block would list them."""
    is_hidden = re.search(r"\shidden(?=[\s/=>])", re.sub(r"\"[^\"]*\"|'[^']*'", "", tag))
    words = [*attribute(tag, "class").split(), f"#{attribute(tag, 'id')}", attribute(tag, "style")]
    return ",".join([*words, "display:none"] if is_hidden else words)


def _curly(tags: str, line: Line) -> BrewFrame:
    words = re.split(r"[,;]", tags)
    classes = {word.lower() for word in words if re.fullmatch(r"[\w-]+", word)}
    return BrewFrame(line, classes, tags, next((word[1:] for word in words if word.startswith("#")), ""))


def _whole_tags(lines: Sequence[Line]) -> Iterator[Line]:
    index = 0
    while index < len(lines):
        line, end = lines[index], index + 1
        if not line.verbatim and _OPEN_TAG.search(line.text):
            following = range(index + 1, min(len(lines), index + LONGEST_TAG))
            end = next((last + 1 for last in following if ">" in lines[last].text), end)
        yield line.saying(" ".join([line.text, *(more.text.strip() for more in lines[index + 1 : end])]))
        index = end


def _pieces(line: Line) -> list[Line]:
    """The line, cut so that each div's tag stands alone. Those in a table's row or a quotation only style it."""
    if line.verbatim or not _DIV.search(line.text):
        return [line]
    if line.text.lstrip().startswith(("|", ">", "#", "- ")):
        closings = re.search(r"(?:</div>\s*)*\Z", line.text[-200:])
        ends = closings[0].count("</div>") if closings and "<div" not in line.text else 0
        bare = line.saying(outside_code(line.text, lambda text: _DIV.sub(_as_span, text)))
        return [bare, *(line.saying("</div>") for _ in range(ends))]
    cut = outside_code(line.text, lambda text: _DIV.sub(rf"{_CUT}\1{_CUT}", text))
    return [line.saying(text.strip()) for text in cut.split(_CUT) if text.strip()]


def _as_span(tag: re.Match[str]) -> str:
    return re.sub(r"\w+", "span", tag[0], count=1)


def frames_of(lines: Sequence[Line]) -> BrewFrame:
    """The page as one frame. What is still open at its foot ends there, as in a brew."""
    opened = [BrewFrame(lines[0])]
    for line in (piece for whole in _whole_tags(lines) for piece in _pieces(whole)):
        text, frame, ends = line.text, None, False
        if line.verbatim:
            opened[-1].children.append(line)
        elif curly := _CURLY_OPENING.fullmatch(text):
            frame, ends = _curly(curly[1], line), bool(curly[2])
        elif (curly := _CURLY_LINE.fullmatch(text)) and (not curly[3] or _stands_apart(curly[1])):
            frame, ends = _curly(curly[1], line), bool(curly[3])
            frame.children.append(line.saying(curly[2]))
        elif text.strip() == "}}" or (_DIV.fullmatch(text) and text.startswith("</")):
            ends = True
        elif _DIV.fullmatch(text):
            frame = BrewFrame(line, set(attribute(text, "class").lower().split()), html_tags(text))
            frame.id = attribute(text, "id")
        else:
            ends = text.rstrip().endswith("}}") and text.count("}}") > text.count("{{") and len(opened) > 1
            opened[-1].children.append(line.saying(text.rstrip()[:-2]) if ends else line)
        if frame:
            opened[-1].children.append(frame)
            opened.append(frame)
            if len(opened) > 2 * limits.NESTING:
                raise fault("blocks nest too deep here", line.at, "Close each with `}}` or `</div>`.")
        if ends and len(opened) > 1:
            opened.pop()
    return opened[0]


def _stands_apart(tags: str) -> bool:
    """Whether a span that fills its line is placed on the page by itself, and is no part of a paragraph."""
    return bool(re.match(r"(?i)footnote|pagenumber|banner|logo|watermark|artist|attribution", tags))
