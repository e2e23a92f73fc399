"""Saves room on paper: a long, narrow table is folded into parts side by side, and short ones share a row."""

import math
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Any

from rulepress.book.chapter import ChapterTree
from rulepress.book.table_shapes import TableShape, is_heading, shape_table
from rulepress.book.tables import TYPE_SIZE, ems
from rulepress.game.geometry import Geometry
from rulepress.markdown.elements import Element, is_all_bold, line_in, make, text_of

FOLDED_FROM, UNKEYED_FROM, WIDE_FROM = 12, 20, 50
"""Rows: for a table with a die or key, for any other, and for one that may take the page's width."""
FEWEST_ROWS, MOST_PARTS = 5, 6
ROW_HEIGHT = 4.2
"""Millimetres, as `.folded` has it in the base theme."""
TALLEST, TALLEST_OF_SEVERAL = 0.7, 0.45
"""The share of a page that a folded table may take. It is never split, so a longer one comes in several."""
FOLD_PADDING, FOLD_GAP, SHARED_GAP = 0.6, 0.5, 1.6
"""In ems: beside a folded cell's text, between parts, and between tables that share a row."""
UNWRAPPED = 0.9
"""The share of a column's cells that should fit on one line."""
SHORT_TABLE, MOST_IN_ROW = 12, 4
USUAL_TEXT = 10.5
"""Points: the running text that these measures suit."""
TITLE_SIZE = 1.25
"""How much wider a title's letters are than the table's."""


def fold_tables(tree: ChapterTree, page: Geometry) -> None:
    geometry = _in_usual_type(page, tree.scope.edition.book.text_size)
    for table, shape in list(tree.tables.items()):
        asked = int(table.get("data-across", 0))
        if not shape.can_fold or (not asked and table.getparent() is not tree.root):
            continue
        parts = asked or _parts_in(shape, geometry.column_width)
        is_wide = _need(shape) * parts * TYPE_SIZE > geometry.column_width
        if not asked and len(_body(table)) >= WIDE_FROM and (wider := _parts_in(shape, geometry.text_width)) > parts:
            parts, is_wide = wider, True
        if parts > 1 and _body(table):
            del tree.tables[table]
            for piece in _folded(table, parts, geometry):
                if is_wide:
                    piece.classes.add("wide")
                tree.tables[piece] = shape_table(piece, tree.source.at(line_in(piece)), period=shape.period)
    _share_rows(tree, geometry.column_width)


def _in_usual_type(page: Geometry, text_size: float | None) -> Geometry:
    """To large type, a page is as a smaller one is to the usual."""
    scale = max(1, (text_size or 0) / USUAL_TEXT)
    lengths = ("width", "height", "top", "bottom", "inner", "outer", "gap")
    smaller: dict[str, Any] = {name: getattr(page, name) / scale for name in lengths}
    return replace(page, **smaller)


def _body(table: Element) -> list[Element]:
    return list(table.xpath("./tbody/tr"))


def _has_key(shape: TableShape) -> bool:
    return bool(shape.columns and shape.columns[0]) and "key" in shape.columns[0][-1].classes


def _column_need(cells: list[Element]) -> float:
    """In ems. A few long cells may wrap, but no word is split."""
    widths = sorted(_cell_need(cell) for cell in cells if not is_heading(cell)) or [0]
    longest_word = max((ems(word) for cell in cells for word in text_of(cell).split()), default=0)
    is_unbroken = bool(cells) and bool({"key", "number"} & set(cells[-1].classes))
    return max(longest_word, widths[-1] if is_unbroken else widths[math.ceil(UNWRAPPED * len(widths)) - 1])


def _cell_need(cell: Element) -> float:
    page_numbers = cell.xpath(".//rp-link[not(@plain)]")
    return ems(text_of(cell) + " (p. 00)" * len(page_numbers))


def _need(shape: TableShape) -> float:
    return sum(_column_need(cells) + FOLD_PADDING for cells in shape.columns) + FOLD_GAP


def _parts_in(shape: TableShape, width: float) -> int:
    """As many as fit, or one fewer if that makes them equally long."""
    count = len(_body(shape.table))
    if count < (FOLDED_FROM if _has_key(shape) else UNKEYED_FROM) or shape.table.find(".//img") is not None:
        return 1
    most = max(1, min(MOST_PARTS, count // FEWEST_ROWS, int(width / TYPE_SIZE / _need(shape))))
    return most - 1 if most > 4 and count % most and not count % (most - 1) else most


def _folded(table: Element, parts: int, geometry: Geometry) -> list[Element]:
    """The tables that take its place. Each reads down its first part, then down the next."""
    rows = _body(table)
    for body in table.findall("tbody"):
        table.remove(body)
    pages = len(rows) / parts * ROW_HEIGHT / geometry.text_height
    count = 1 if pages <= TALLEST else math.ceil(pages / TALLEST_OF_SEVERAL)
    depth = math.ceil(len(rows) / parts / count)
    pieces = []
    for start in range(0, len(rows), depth * parts):
        own = rows[start : start + depth * parts]
        piece = deepcopy(table)
        piece.tail = None
        _fill(piece, own, math.ceil(len(own) / parts), is_first=not start)
        table.addprevious(piece)
        pieces.append(piece)
    table.drop_tree()
    return pieces


def _fill(piece: Element, rows: list[Element], depth: int, is_first: bool) -> None:
    parts, width = math.ceil(len(rows) / depth), len(rows[0])
    piece.classes.update(["folded", "whole"])
    for header in piece.xpath("./thead/tr"):
        header.extend([_repeat(cell) for cell in list(header) * (parts - 1)])
    if not is_first:
        piece[:] = [_repeat(head) for head in piece.findall("thead")]
        piece.attrib.pop("id", None)
    piece.append(body := make("tbody"))
    for place, row in enumerate(rows[:depth]):
        for beside in rows[place + depth :: depth]:
            row.extend(list(beside))
        row.extend([make("td") for _ in range(parts * width - len(row))])
        body.append(row)


def _repeat(heading: Element) -> Element:
    """Links lead to the first, and its notes are marked once."""
    copy = deepcopy(heading)
    for mark in copy.find_class("note-mark"):
        mark.drop_tree()
    for element in copy.iter():
        element.attrib.pop("id", None)
    return copy


@dataclass(frozen=True)
class _ShortTable:
    blocks: list[Element]
    """Its title, itself and its note."""
    need: float
    """In millimetres."""


def _short_table(table: Element, shape: TableShape) -> _ShortTable | None:
    if len(_body(table)) > SHORT_TABLE or not shape.can_fold or not _has_key(shape) or "data-across" in table.attrib:
        return None
    blocks = [table]
    title, note = table.getprevious(), table.getnext()
    if title is not None and title.tag == "p" and is_all_bold(title):
        blocks.insert(0, title)
    if note is not None and "chart" in note.classes:
        return None
    if note is not None and "table-note" in note.classes:
        blocks.append(note)
    need = sum(_column_need(cells) + FOLD_PADDING for cells in shape.columns)
    if blocks[0] is not table:
        need = max(need, TITLE_SIZE * ems(text_of(blocks[0])))
    return _ShortTable(blocks, (need + SHARED_GAP) * TYPE_SIZE)


def _rows_of_tables(tree: ChapterTree, width: float) -> Iterator[list[_ShortTable]]:
    """Short tables with nothing between them, as many at a time as fit side by side."""
    row: list[_ShortTable] = []
    for table in tree.root.findall("table"):
        short = _short_table(table, tree.tables[table])
        follows = short and row and row[-1].blocks[-1].getnext() is short.blocks[0]
        if not (short and follows and len(row) < MOST_IN_ROW and sum(one.need for one in (*row, short)) <= width):
            yield row
            row = []
        if short:
            row.append(short)
    yield row


def _share_rows(tree: ChapterTree, width: float) -> None:
    for row in list(filter(None, _rows_of_tables(tree, width))):
        first, needed = row[0].blocks[0], sum(short.need for short in row)
        above = first.getprevious()
        is_left_over = above is not None and "table-row" in above.classes and 2 * needed <= width
        if len(row) == 1 and not is_left_over:
            continue
        first.addprevious(shared := make("div", classes="table-row"))
        shared.set("data-line", str(line_in(first)))
        are_alike = max(short.need for short in row) * len(row) <= width
        for short in row:
            shared.append(cell := make("div"))
            cell.set("style", f"width:{100 / max(2, len(row)) if are_alike else 100 * short.need / needed:.1f}%")
            cell.extend(short.blocks)
            if short.blocks[0].tag == "p":
                short.blocks[0].classes.add("table-title")
        if len(row) == 1:
            # What is left over from the row above keeps to its look.
            shared.append(make("div"))
