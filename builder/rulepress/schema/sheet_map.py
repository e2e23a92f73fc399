"""`sheet.layout`: for each page, a map that draws where its sections go."""

import re
from dataclasses import dataclass, field

from rulepress.diagnostics import Position, counted, fault
from rulepress.formula.values import make_id
from rulepress.schema.shapes import texts_of
from rulepress.source import limits
from rulepress.source.yaml import Node, Text, text_at

WORD = re.compile(r"[^\s,|]+")
HOW_TO_DRAW = "Start each page with `- |`, and give each row an indented line of its own."


@dataclass(frozen=True)
class MapArea:
    """The cells that one name covers. `bottom` and `right` are the first that it does not."""

    id: str
    word: Text = field(compare=False)
    top: int
    left: int
    bottom: int
    right: int


@dataclass(frozen=True)
class SectionMap:
    areas: tuple[MapArea, ...]
    """In reading order."""
    shares: tuple[float, ...]
    """Of the width, for each column. They are equal as written."""


def maps_of(node: Node) -> tuple[SectionMap, ...]:
    pages = texts_of(node)
    if len(pages) > limits.SHEET_PAGES:
        raise fault(f"this layout has {len(pages)} pages", node.at, f"A sheet may have {limits.SHEET_PAGES}.")
    maps = tuple(map(_map_of, pages))
    seen = set()
    for area in (area for page in maps for area in page.areas):
        if area.id in seen:
            hint = f"A section stands on one page. {HOW_TO_DRAW}"
            raise fault(f"`{area.word}` is on two pages of the layout", area.word.at, hint)
        seen.add(area.id)
    return maps


def _map_of(page: Text) -> SectionMap:
    rows = _rows(page)
    cells: dict[str, dict[tuple[int, int], Text]] = {}
    for top, row in enumerate(rows):
        if len(row) != len(rows[0]):
            message = f"this row of the map has {counted(len(row), 'name')}, but the first has {len(rows[0])}"
            hint = "Repeat a name to widen its section, or write `.` for an empty cell. A name has `_` for a space."
            raise fault(message, row[0].at, hint)
        if top >= limits.MAP_CELLS or len(row) > limits.MAP_CELLS:
            raise fault("this map is too large", row[-1].at, f"It may have {limits.MAP_CELLS} rows and columns.")
        for left, word in enumerate(row):
            if id := make_id(word):
                cells.setdefault(id, {})[top, left] = word
    if not cells:
        raise fault("this map names no section", page.at, HOW_TO_DRAW)
    return SectionMap(tuple(_area(id, words) for id, words in cells.items()), (1.0,) * len(rows[0]))


def _rows(page: Text) -> list[list[Text]]:
    """Below a `|`, each word gets its own line for messages."""
    is_block = re.search(r"\|[+-]?\s*(#.*)?$", page.at.quote)
    rows = []
    for number, line in enumerate(page.split("\n"), 1):
        words = []
        for word in WORD.finditer(line.partition("#")[0]):
            at = Position(page.at.file, page.at.line + number, word.start() + 1, line) if is_block else page.at
            words.append(text_at(word[0], at))
        if words:
            rows.append(words)
    return rows


def _area(id: str, words: dict[tuple[int, int], Text]) -> MapArea:
    tops, lefts = zip(*words, strict=True)
    first, last = words[min(words)], words[max(words)]
    area = MapArea(id, first, min(tops), min(lefts), max(tops) + 1, max(lefts) + 1)
    if len(words) < (area.bottom - area.top) * (area.right - area.left):
        hint = f"A section's cells must touch, in rows of equal length. {HOW_TO_DRAW}"
        raise fault(f"`{first}` does not make a rectangle in the map", last.at, hint)
    return area
