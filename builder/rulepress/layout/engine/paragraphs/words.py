"""Reads a paragraph's inline boxes as one text of measured words. This uses WeasyPrint's private boxes and layouts."""

import copy
import re
from bisect import bisect_right
from functools import cache
from typing import Any, NamedTuple

import pyphen
from weasyprint.formatting_structure import boxes
from weasyprint.layout.percent import resolve_percentages
from weasyprint.text import line_break

from rulepress.layout.engine.paragraphs.breaks import Hyphenation, Word
from rulepress.layout.engine.shortcuts import TEXT_PROPERTIES

_OTHER_RULES = re.compile(r"[^ -~\u00a0-\u00ac\u00ae-\u052f\u1e00-\u1fff\u2010-\u2027\u202f-\u205e\u2070-\u27bf]")
"""Scripts and signs that break by rules of their own, such as Chinese, a soft hyphen or a forced break."""
_LETTER = r"[^\W\d_]"
_BREAK = re.compile(
    rf"(?<![(\[«¿¡ ]) +(?![ !?:;,.)\]}}/»%])|(?<={_LETTER}{{2}}[-\u2010/])(?={_LETTER}{{2}})|(?<=\w[—–])(?={_LETTER})"
)
_ADDRESS = re.compile(r"(?<!\S)(?=\S*(?:\w[@_]\w|://|www\.))\S+")
_BREAK_IN_ADDRESS = re.compile(r"(?<=\w[@/_-])(?=\w)|(?<=\w)(?=\.\w)")
"""A hyphen would be taken for a part of a web or mail address, or of a file's name."""
_DICE_SUM = re.compile(r"\b\d*[dDwWкд]\d\w*!? [-+−–×] \d")
_HYPHENATED = re.compile(rf"\W*({_LETTER}+)(?:’s)?\W*")
HYPHENS = "-\u2010"
CAPITALISED, LAST_WORD = 3, 6
"""How many times worse it is to split a name, or the last word of a paragraph."""
_SIDES = ("margin_left", "margin_right", "padding_left", "padding_right", "border_left_width", "border_right_width")


@cache
def _dictionary(language: str, left: int, right: int) -> pyphen.Pyphen | None:
    known = pyphen.language_fallback(language)
    return pyphen.Pyphen(lang=known, left=left, right=right) if known else None


class Ruler:
    """Measures words in one style of text, each once."""

    def __init__(self, style: Any) -> None:
        self.widths: dict[str, float] = {}
        self._hyphenations: dict[str, tuple[Hyphenation, ...]] = {}
        self.wraps, self.hyphen = style["white_space"] == "normal", style["hyphenate_character"]
        self.shortest, left, right = style["hyphenate_limit_chars"]
        is_hyphenated = self.wraps and style["hyphens"] == "auto" and style["lang"]
        self._dictionary = _dictionary(style["lang"], left, right) if is_hyphenated else None
        self.is_plain = bool(
            style["white_space"] in ("normal", "nowrap")
            and style["letter_spacing"] in ("normal", 0)
            and style["word_break"] == "normal"
            and style["direction"] == "ltr"
            and style["font_size"]
            and not style["word_spacing"]
        )
        if self.is_plain:
            # A style holds on to its whole document, which a ruler outlives.
            self._style = {name: style[name] for name in TEXT_PROPERTIES} | {"overflow_wrap": "normal"}
            self._layout = line_break.create_layout("", style, None, None, 0)
            self._layout.style = self._style
            self._kept_layout, *_, self.height, self.baseline = line_break.split_first_line("x", style, None, None, 0)

    def width(self, text: str) -> float:
        if (width := self.widths.get(text)) is None:
            width = self.widths[text] = self.measured(text)
        return width

    def measured(self, text: str) -> float:
        self._layout.set_text(text)
        line, _ = self._layout.get_first_line()
        width, _ = line_break.line_size(line, self._style)
        return float(width)

    def line_width(self, text: str) -> float:
        """Without any kerning across its spaces."""
        words = text.split(" ")
        return sum(map(self.width, words)) + (len(words) - 1) * self.width(" ")

    def layout_of(self, text: str) -> Any:
        """As WeasyPrint keeps one for drawing, when the text is shaped anew."""
        layout = copy.copy(self._kept_layout)
        layout.text = text
        return layout

    def hyphenations(self, word: str) -> tuple[Hyphenation, ...]:
        if word not in self._hyphenations:
            self._hyphenations[word] = tuple(
                Hyphenation(
                    at,
                    self.width(word[:at] + self.hyphen),
                    self.width(word[at:]),
                    CAPITALISED if word[:at] != word[:at].lower() else 1,
                )
                for at in self._positions(word)
            )
        return self._hyphenations[word]

    def _positions(self, word: str) -> list[int]:
        letters = _HYPHENATED.fullmatch(word)
        if not (self._dictionary and letters and len(letters[1]) >= self.shortest):
            return []
        # A position with `data` would change the word's spelling.
        return [letters.start(1) + at for at in self._dictionary.positions(letters[1]) if not at.data]


def ruler_of(style: Any, rulers: dict[object, Any]) -> Ruler:
    ruler: Ruler | None = getattr(style, "ruler", None)
    if ruler is None:
        key = repr([style[name] for name in TEXT_PROPERTIES])
        ruler = style.ruler = rulers.get(key) or rulers.setdefault(key, Ruler(style))
    return ruler


class Span(NamedTuple):
    """A box, and the part of the paragraph's text that it holds."""

    box: Any
    start: int
    end: int
    children: tuple["Span", ...] = ()


class Unsuited(Exception):
    """The paragraph holds something that only WeasyPrint can set."""


class ParagraphText:
    def __init__(self, children: list[Any], block: Any, rulers: dict[object, Any]) -> None:
        self._block, self._all_rulers = block, rulers
        self.text = ""
        self._runs: list[Span] = []
        self._rulers: list[Ruler] = []
        self.spans = tuple(map(self._span, children))
        if _OTHER_RULES.search(self.text) or not self.text.strip(" "):
            raise Unsuited
        self._run_starts = [run.start for run in self._runs]
        self.starts = [len(self.text) - len(self.text.lstrip(" "))]
        self.ends: list[int] = []
        """Of each word."""
        end = len(self.text.rstrip(" "))
        has_address = any(mark in self.text for mark in ("@", "_", "://", "www."))
        self._addresses = [found.span() for found in _ADDRESS.finditer(self.text)] if has_address else []
        for word_end, next_start in self._gaps(self.starts[0] + 1, end):
            if self._rulers[self._run_at(next_start - 1)].wraps:
                self.ends.append(word_end)
                self.starts.append(next_start)
        self.ends.append(end)

    def _gaps(self, start: int, end: int) -> list[tuple[int, int]]:
        """Where a line may end. Dice keep what is added to them."""
        gaps = {found.span() for found in _BREAK.finditer(self.text, start, end)}
        for address in self._addresses:
            gaps.update(found.span() for found in _BREAK_IN_ADDRESS.finditer(self.text, *address))
        for dice in _DICE_SUM.finditer(self.text):
            gaps = {gap for gap in gaps if not dice.start() < gap[0] < dice.end()}
        return sorted(gaps)

    def _span(self, box: Any) -> Span:
        start = len(self.text)
        if not isinstance(box, boxes.TextBox | boxes.InlineBox) or box.is_leader:
            raise Unsuited
        resolve_percentages(box, self._block)
        if isinstance(box, boxes.InlineBox):
            if (
                box.style["position"] != "static"
                or not box.is_in_normal_flow()
                or any(getattr(box, side) for side in _SIDES)
            ):
                raise Unsuited
            children = tuple(map(self._span, box.children))
            return Span(box, start, len(self.text), children)
        ruler = ruler_of(box.style, self._all_rulers)
        if not ruler.is_plain:
            raise Unsuited
        self.text += box.text
        span = Span(box, start, len(self.text))
        if box.text:
            self._runs.append(span)
            self._rulers.append(ruler)
        return span

    def _run_at(self, place: int) -> int:
        return bisect_right(self._run_starts, place) - 1

    def _width(self, start: int, end: int) -> float:
        width, index = 0.0, self._run_at(start)
        while start < end:
            run = self._runs[index]
            width += self._rulers[index].width(self.text[start : min(end, run.end)])
            start, index = run.end, index + 1
        return width

    def words(self) -> list[Word]:
        nexts = [*self.starts[1:], self.ends[-1]]
        return [
            Word(self._width(start, end), self._width(end, following), self.text[end - 1] in HYPHENS)
            for start, end, following in zip(self.starts, self.ends, nexts, strict=True)
        ]

    def hyphenations(self, word: int) -> tuple[Hyphenation, ...]:
        """A word in several styles, or one that has a hyphen already, or an address, is left whole."""
        start, end = self.starts[word], self.ends[word]
        index = self._run_at(start)
        if (
            end > self._runs[index].end
            or self.text[end - 1] in HYPHENS
            or self.text[start - 1 : start] in tuple(HYPHENS)
            or any(first <= start < last for first, last in self._addresses)
        ):
            return ()
        found = self._rulers[index].hyphenations(self.text[start:end])
        return tuple(one._replace(weight=LAST_WORD) for one in found) if word + 1 == len(self.starts) else found
