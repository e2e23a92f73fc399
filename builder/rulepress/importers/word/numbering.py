"""Works out the label that Word shows before each numbered paragraph. The file stores only the rules for them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from lxml import etree

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
MARK = re.compile("\ue000([0-8]):([^\ue001]*)\ue001")
"""Opens a numbered paragraph, with its level and label. A bullet's label is empty."""
LEVELS = 9
ROMAN = (
    *((1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc"), (50, "l"), (40, "xl")),
    *((10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i")),
)


@dataclass(frozen=True)
class _Level:
    start: int
    style: str
    pattern: str


def value_at(element: Any, path: str) -> str:
    found = element.find("/".join(f"{W}{step}" for step in path.split("/"))) if element is not None else None
    return "" if found is None else str(found.get(f"{W}val", ""))


def _whole(text: str, usual: int) -> int:
    return int(text) if re.fullmatch(r"[0-9]{1,6}", text) else usual


def _spelt(number: int, style: str) -> str:
    text = f"{number:02}" if style == "decimalZero" else str(number)
    if style.endswith("Letter") and 0 < number < 260:
        text = chr(ord("a") + (number - 1) % 26) * ((number - 1) // 26 + 1)
    elif style.endswith("Roman") and 0 < number < 4000:
        text = ""
        for worth, letters in ROMAN:
            count, number = divmod(number, worth)
            text += letters * count
    return text.upper() if style.startswith("upper") else text


class Numbering:
    def __init__(self, numbering: Any, styles: Any) -> None:
        self._abstract = {one.get(f"{W}abstractNumId"): one for one in numbering.iter(f"{W}abstractNum")}
        self._lists = {one.get(f"{W}numId"): one for one in numbering.iter(f"{W}num")}
        self._styles = {one.get(f"{W}styleId"): one for one in styles.iter(f"{W}style")}
        self._counts: dict[str, dict[int, int]] = {}
        self._begun: set[tuple[str, int]] = set()

    def mark(self, part: Any) -> None:
        """Writes each paragraph's label into its text, where it outlasts the reading of the file."""
        for paragraph in part.iter(f"{W}p"):
            holders = [paragraph, *self._style_chain(value_at(paragraph, "pPr/pStyle"))]
            id, depth = (
                next(filter(None, (value_at(one, f"pPr/numPr/{key}") for one in holders)), "")
                for key in ("numId", "ilvl")
            )
            if id in self._lists and paragraph.find(f"{W}pPr/{W}rPr/{W}del") is None:
                level = min(_whole(depth, 0), LEVELS - 1)
                run = etree.Element(f"{W}r")
                etree.SubElement(run, f"{W}t").text = f"\ue000{level}:{self._label(id, level)}\ue001"
                paragraph.insert(0 if paragraph.find(f"{W}pPr") is None else 1, run)

    def _style_chain(self, id: str) -> Iterator[Any]:
        for _ in range(LEVELS):
            if id in self._styles:
                yield self._styles[id]
                id = value_at(self._styles[id], "basedOn")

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
        return _Level(_whole(start, 1), value_at(rule, "numFmt") or "decimal", value_at(rule, "lvlText"))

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

        return "" if rule.style in ("bullet", "none") else re.sub(r"%([1-9])", number, rule.pattern[:80]).strip()
