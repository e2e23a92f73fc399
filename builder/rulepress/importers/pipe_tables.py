"""Evens out the tables that other programs accept and ours would not."""

import re
from collections.abc import Sequence

from rulepress.importers.lines import Line

_DIVIDER = re.compile(r"\s*+\|?(?:\s*+:?-++:?(?:\d++%-*+:?)?\s*+(?:\|++|\Z))++\s*+")
_BAR = re.compile(r"(?<!\\)\|")


def _cells(text: str) -> list[str]:
    cells = _BAR.split(text.strip().removeprefix("|"))
    return cells if cells[-1].strip() else cells[:-1]


def _is_row(line: Line) -> bool:
    return not line.verbatim and not line.heading and "|" in line.text and not line.text.lstrip().startswith(">")


def with_even_tables(lines: Sequence[Line], spans: bool) -> list[Line]:
    """Each table stands between blank lines, with rows of one length. Without `spans`, `||` is an empty cell."""
    kept: list[Line] = []
    index = 0
    while index < len(lines):
        line = lines[index]
        if not (_is_row(line) and _DIVIDER.fullmatch(line.text) and kept and _is_row(kept[-1])):
            kept.append(line)
            index += 1
            continue
        head = [kept.pop()]
        while kept and _is_row(kept[-1]) and kept[-1].text.lstrip().startswith("|"):
            head.insert(0, kept.pop())
        end = next((end for end in range(index + 1, len(lines)) if not _is_row(lines[end])), len(lines))
        kept += [line.saying(""), *_table(head, line, lines[index + 1 : end], spans), line.saying("")]
        index = end
    return kept


def _table(head: list[Line], divider: Line, body: Sequence[Line], spans: bool) -> list[Line]:
    rows = [_cells(line.text) for line in (*head, *body)]
    width = max(map(len, rows))
    used = [column for column in range(width) if any("".join(row[column : column + 1]).strip() for row in rows)]
    sides = [re.sub(r"[-\d%]+", "---", cell.strip()) or "---" for cell in _cells(divider.text)]

    def written(cells: list[str], filler: str = " ") -> str:
        # Columns that are empty from top to bottom only made room in the other program's layout.
        shown = [cells[column] if column < len(cells) else filler for column in used or [0]]
        return "|" + "".join(f"{_padded(cell, spans, place)}|" for place, cell in enumerate(shown))

    table = [line.saying(written(row)) for line, row in zip((*head, *body), rows, strict=True)]
    return [*table[: len(head)], divider.saying(written(sides, "---")), *table[len(head) :]]


def _padded(cell: str, spans: bool, column: int) -> str:
    if spans and column and not cell:
        return ""
    if spans and cell.endswith("^"):
        return f" {cell[:-1].strip()} ^"
    return f" {cell.strip()} "
