"""Works out the label that Word shows before each numbered paragraph. The file stores only the rules for them."""

import re
from dataclasses import dataclass
from typing import Any

from rulepress.importers.numerals import roman
from rulepress.importers.word.markup import W, child_at, text_run, value_at
from rulepress.importers.word.styles import Styles, is_all_hidden
from rulepress.importers.word.symbols import EMPTY_BOX, symbol_text

LEVELS = 9


@dataclass(frozen=True)
class _Level:
    start: int
    style: str
    pattern: str


def _whole(text: str, usual: int) -> int:
    return int(text) if re.fullmatch(r"[0-9]{1,6}", text) else usual


def _spelt(number: int, style: str) -> str:
    text = f"{number:02}" if style == "decimalZero" else str(number)
    if style.endswith("Letter") and 0 < number < 260:
        text = chr(ord("a") + (number - 1) % 26) * ((number - 1) // 26 + 1)
    elif style.endswith("Roman"):
        text = roman(number)
    return text.upper() if style.startswith("upper") else text


class Numbering:
    def __init__(self, numbering: Any, styles: Styles) -> None:
        self._abstract = {one.get(f"{W}abstractNumId"): one for one in numbering.iter(f"{W}abstractNum")}
        self._lists = {one.get(f"{W}numId"): one for one in numbering.iter(f"{W}num")}
        self._styles = styles
        self._counts: dict[str, dict[int, int]] = {}
        self._begun: set[tuple[str, int]] = set()

    def mark(self, part: Any) -> None:
        """Writes each paragraph's label into its text, where it outlasts the reading of the file."""
        for paragraph in part.iter(f"{W}p"):
            id = self._setting(paragraph, "numId")
            is_gone = child_at(paragraph, "pPr/rPr/del") is not None or is_all_hidden(paragraph)
            if id in self._lists and not is_gone:
                level = min(_whole(self._setting(paragraph, "ilvl"), 0), LEVELS - 1)
                run = text_run(f"\ue000{level}:{self._label(id, level)}\ue001")
                paragraph.insert(0 if child_at(paragraph, "pPr") is None else 1, run)

    def _setting(self, paragraph: Any, key: str) -> str:
        holders = (paragraph, *self._styles.chain(value_at(paragraph, "pPr/pStyle")))
        return next(filter(None, (value_at(holder, f"pPr/numPr/{key}") for holder in holders)), "")

    def _definition(self, id: str) -> str:
        own = value_at(self._lists[id], "abstractNumId")
        linked = value_at(self._styles.get(value_at(self._abstract.get(own), "numStyleLink")), "pPr/numPr/numId")
        return value_at(self._lists.get(linked), "abstractNumId") or own

    def _override(self, id: str, level: int) -> Any:
        return self._lists[id].find(f"{W}lvlOverride[@{W}ilvl='{level}']")

    def _level(self, id: str, level: int) -> _Level:
        holders = (self._override(id, level), self._abstract.get(self._definition(id)))
        found = (holder.find(f"{W}lvl[@{W}ilvl='{level}']") for holder in holders if holder is not None)
        rule = next((one for one in found if one is not None), None)
        start = value_at(self._override(id, level), "startOverride") or value_at(rule, "start")
        fonts = child_at(rule, "rPr/rFonts")
        pattern = symbol_text("" if fonts is None else fonts.get(f"{W}ascii", ""), value_at(rule, "lvlText"))
        return _Level(_whole(start, 1), value_at(rule, "numFmt") or "decimal", pattern)

    def _label(self, id: str, level: int) -> str:
        """Lists with one definition count on from each other, unless one says where it starts."""
        rule, counts = self._level(id, level), self._counts.setdefault(self._definition(id), {})
        restarts = (id, level) not in self._begun and value_at(self._override(id, level), "startOverride")
        self._begun.add((id, level))
        counts[level] = counts[level] + 1 if level in counts and not restarts else rule.start
        for deeper in range(level + 1, LEVELS):
            counts.pop(deeper, None)

        def number(place: re.Match[str]) -> str:
            above = self._level(id, int(place[1]) - 1)
            return _spelt(counts.get(int(place[1]) - 1, above.start), above.style)

        if rule.style in ("bullet", "none"):
            return EMPTY_BOX if rule.pattern == EMPTY_BOX else ""
        return re.sub(r"%([1-9])", number, rule.pattern[:80]).strip()
