"""Sets a table that is too wide for a card as several, one under another, so that no word or number is split."""

from copy import deepcopy

from rulepress.markdown.elements import Element, make, text_of
from rulepress.markdown.grids import rows_of

CAPITAL, LETTER, PADDING = 1.7, 1.25, 1.3
"""Widths in millimetres, in the smallest type."""


def fold(table: Element, width: float) -> None:
    """The table has been shaped, so its rows are equally long."""
    rows = rows_of(table)
    if not rows or table.xpath(".//*[@rowspan] | .//table"):
        return
    grid = [_spread(row) for row in rows]
    needs = [max(map(_need, column)) for column in zip(*grid, strict=False)]
    if sum(needs) <= width:
        return
    has_head = table.find("thead") is not None
    for number, columns in enumerate(_shares(needs, width, grid[-1], repeats_first=has_head)):
        piece = deepcopy(table)
        for caption in piece.findall("caption") if number else ():
            piece.remove(caption)
        for row, cells in zip(rows_of(piece), grid, strict=True):
            row[:] = [deepcopy(cells[column]) for column in columns]
            for cell in row:
                cell.attrib.pop("colspan", None)
        piece.tail = None
        table.addprevious(piece)
    table.drop_tree()


def _spread(row: Element) -> list[Element]:
    cells = []
    for cell in row:
        cells += [cell, *(make(cell.tag) for _ in range(int(cell.get("colspan", 1)) - 1))]
    return cells


def _need(cell: Element) -> float:
    words = [text_of(cell)] if {"key", "number"} & set(cell.classes) else text_of(cell).split()
    widths = (sum(CAPITAL if letter.isupper() else LETTER for letter in word) for word in words)
    return max(widths, default=0) + PADDING


def _shares(needs: list[float], width: float, last_row: list[Element], repeats_first: bool) -> list[list[int]]:
    """The columns of each piece. Under a header the first names the rows; without one, a word leads its numbers."""
    start = [0] if repeats_first else []
    pieces = [[0]]
    for column in range(1, len(needs)):
        piece = pieces[-1]
        if piece == start or sum(needs[index] for index in piece) + needs[column] <= width:
            piece.append(column)
            continue
        words = [index for index in (*piece[1:], column) if text_of(last_row[index])[:1].isalpha()]
        first = words[-1] if words and not repeats_first else column
        piece[:] = [index for index in piece if index < first]
        pieces.append([*start, *range(first, column + 1)])
    return pieces
