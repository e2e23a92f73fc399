"""A choice as a grid of tiles to tick, with lines between those that are linked."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from rulepress.rules.model import ValueInfo
from rulepress.rules.rows.table import rows_in
from rulepress.rules.types.checklist import ChecklistType
from rulepress.sheet.model import Cell, Item, ItemRow
from rulepress.sheet.parts.base import Frame
from rulepress.sheet.parts.checklist import Checklist, ChecklistLine, ChecklistPart

if TYPE_CHECKING:
    from rulepress.sheet.items import ItemMaker

GAP, NARROWEST_TILE, NAME_LETTER, BESIDE_NAME = 3.0, 21.0, 1.6, 7.5
TEXT_LETTER, TEXT_LINE, AROUND_TEXT = 1.45, 3.2, 1.2


@dataclass(frozen=True)
class Tile:
    line: ChecklistLine
    links_right: bool
    links_down: bool


@dataclass(frozen=True)
class Tiles:
    rows: tuple[tuple[Tile, ...], ...]
    across: int
    others: Checklist
    """The lines for what the list lacks, and the hint."""
    height: float = 0
    """About that of the fullest tile, so that the rows are alike."""


class TilesPart(ChecklistPart):
    def finished(self, item: Item, info: ValueInfo, maker: "ItemMaker") -> Item:
        assert isinstance(info.type, ChecklistType)
        item, across, links = super().finished(item, info, maker), info.type.across, info.type.links
        lines = {line.entry: line for line in item.data.entries if line.name}
        names = [name for name in dict.fromkeys(rows_in(maker.rules.library, info.table).result_names) if name in lines]
        following = [*names, *[""] * across]
        tiles = []
        for place, name in enumerate(names):
            right, below = (name, following[place + 1]), (name, following[place + across])
            tiles.append(Tile(lines[name], across > 1 and right in links, below in links))
        rows = tuple(tuple(tiles[start : start + across]) for start in range(0, len(tiles), across))
        others = replace(item.data, entries=tuple(line for line in item.data.entries if not line.name))
        fields = (*(tile.line.field for tile in tiles), *(line.field for line in others.entries))
        return replace(item, fields=fields, data=Tiles(rows, across, others))

    def least_width(self, item: Item) -> float:
        tiles: Tiles = item.data
        word = max(len(word) for row in tiles.rows for tile in row for word in tile.line.entry.split())
        return tiles.across * (max(NARROWEST_TILE, word * NAME_LETTER + BESIDE_NAME) + GAP) - GAP

    def rows(self, items: list[Item], frame: Frame) -> Iterator[ItemRow]:
        for item in items:
            width = max(NARROWEST_TILE, (frame.inside + GAP) / item.data.across - GAP)
            height = max(_height(tile.line, width) for row in item.data.rows for tile in row)
            tiles: Tiles = replace(item.data, height=height)
            for number, row in enumerate(tiles.rows):
                # A page may end between two rows.
                cell = Cell(replace(item, data=replace(tiles, rows=(row,))), 100, frame.label(item))
                yield ItemRow("tiles", (cell,), titled=number == 0, hint=tiles.others.hint if number == 0 else "")
            if tiles.others.entries:
                yield ItemRow("checklist", (Cell(replace(item, kind="checklist", data=tiles.others), 100, ""),))

    def eased(self, row: ItemRow) -> int:
        return 2


def _height(line: ChecklistLine, width: float) -> float:
    name_lines = math.ceil(len(line.entry) * NAME_LETTER / (width - BESIDE_NAME))
    text_lines = math.ceil(len(re.sub("<.*?>", "", line.text)) * TEXT_LETTER / (width - 2))
    return (name_lines + text_lines) * TEXT_LINE + AROUND_TEXT
