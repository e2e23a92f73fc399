"""Tables with a header of several rows, and cells that reach across (`||`) or down (`^|` in the cell below)."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from markdown_it.rules_block import StateBlock, table
from markdown_it.rules_block.table import escapedSplit
from markdown_it.token import Token

MOST_HEADER_ROWS = 4
_FIGURE = re.compile(r"[\W\d]*(?:\d\w{0,3})?")


@dataclass(eq=False)
class _Cell:
    opening: Token
    inline: Token
    closing: Token
    typed: str | None
    """None if the row ends before it."""
    across: int = 1
    down: int = 1

    @property
    def rises(self) -> bool:
        """Whether it joins the cell above."""
        return bool(self.typed and self.inline.content.endswith("^") and re.search(r"(?<!\\)\^\Z", self.typed))


def last_header_line(state: StateBlock, start: int, end: int, text: Callable[[int], str]) -> int | None:
    """The line above the dashes, if a table starts here."""
    for line in range(start, min(end, start + MOST_HEADER_ROWS)):
        if table(state, line, end, True):
            return line
        if not text(line).startswith("|") or state.is_code_block(line):
            break
    return None


def header_row(line: int, width: int) -> list[Token]:
    """With empty cells."""
    tokens = [Token("tr_open", "tr", 1, map=[line, line + 1], block=True)]
    for _ in range(width):
        inline = Token("inline", "", 0, map=[line, line + 1], children=[])
        tokens += [Token("th_open", "th", 1, block=True), inline, Token("th_close", "th", -1, block=True)]
    return [*tokens, Token("tr_close", "tr", -1, block=True)]


def with_spans(tokens: list[Token], text: Callable[[int], str]) -> list[Token]:
    """`tokens` are those of one table."""
    rows = _rows(tokens, text)
    header = [row for row in rows if row[0].opening.type == "th_open"]
    # `| 2 ||` is also how a row of figures leaves a cell empty, so there it needs another sign that spans are meant.
    meant = len(header) > 1 or any(cell.rises for row in rows[1:] for cell in row)
    meant = meant or any(cell.typed == "" and row[0].inline.content for row in header for cell in row[1:])
    gone: set[int] = set()
    above: dict[int, _Cell] = {}
    for row in rows:
        for column, cell in _joined_across(row, meant, gone):
            upper = above.get(column)
            if cell.rises and upper and upper.across == cell.across and upper.opening.type == cell.opening.type:
                upper.down += 1
                upper.inline.content = f"{upper.inline.content} {cell.inline.content.removesuffix('^')}".strip()
                gone.update(map(id, (cell.opening, cell.inline, cell.closing)))
            else:
                above = {place: other for place, other in above.items() if not _overlap(place, other, column, cell)}
                above[column] = cell
    for cell in (cell for row in rows for cell in row):
        if cell.across > 1:
            cell.opening.attrs["colspan"] = cell.across
        if cell.across > 1 and cell.opening.type == "th_open":
            cell.opening.attrs["style"] = "text-align:center"
        if cell.down > 1:
            cell.opening.attrs["rowspan"] = cell.down
    return [token for token in tokens if id(token) not in gone]


def _overlap(first_column: int, first: _Cell, second_column: int, second: _Cell) -> bool:
    return first_column < second_column + second.across and second_column < first_column + first.across


def _rows(tokens: list[Token], text: Callable[[int], str]) -> list[list[_Cell]]:
    rows: list[list[_Cell]] = []
    typed: list[str] = []
    for index, token in enumerate(tokens):
        if token.type == "tr_open" and token.map:
            rows.append([])
            typed = escapedSplit(text(token.map[0]).strip().removeprefix("|"))[:-1]
        elif token.type in ("th_open", "td_open"):
            own = typed[len(rows[-1])] if len(rows[-1]) < len(typed) else None
            rows[-1].append(_Cell(token, tokens[index + 1], tokens[index + 2], own))
    return rows


def _joined_across(row: list[_Cell], meant: bool, gone: set[int]) -> list[tuple[int, _Cell]]:
    kept: list[tuple[int, _Cell]] = []
    for column, cell in enumerate(row):
        before = kept[-1][1] if kept else None
        words = before.inline.content if before else ""
        if before and cell.typed == "" and not cell.inline.content and (meant or not _FIGURE.fullmatch(words)):
            before.across += 1
            gone.update(map(id, (cell.opening, cell.inline, cell.closing)))
        else:
            kept.append((column, cell))
    return kept
