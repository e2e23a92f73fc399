"""Gives every table one shape, and aligns its numbers."""

import re
from collections import defaultdict
from dataclasses import dataclass

from rulepress.diagnostics import Position
from rulepress.markdown.elements import Element, check_size, is_all_bold, is_empty, make, text_of
from rulepress.markdown.grids import rows_of, span_of

DENSE_FROM = 8
"""Columns."""

_NUMBER = r"[+−–-]?\d[\d,./]*+"
_AMOUNT = re.compile(rf"[<>≈]?{_NUMBER} ?(?:%|[^\W\d]{{1,4}}\.?)?|[—–-]")
_KEY = re.compile(rf"[≤≥<>]? ?{_NUMBER}(?: ?(?:[–-]|to) ?{_NUMBER}|\+| or \w+)?|\d*d\d+|[—–-]")


@dataclass(frozen=True)
class TableShape:
    table: Element
    columns: list[list[Element]]
    """The cells that lie in one column alone."""
    period: int
    """The columns in each half of a table that is doubled, as `d20 | Name | d20 | Name` is. Else all of them."""

    @property
    def can_fold(self) -> bool:
        """Whether its rows could be set in parts side by side."""
        is_plain = not self.table.xpath(".//*[@rowspan or @colspan] | .//table | ./tfoot | ./tr")
        return is_plain and self.period == len(self.columns) and not {"grid", "score-table"} & set(self.table.classes)


def _columns_of(table: Element, at: Position) -> list[list[Element]]:
    """Short rows are filled up, so that banding runs across."""
    rows = rows_of(table)
    placed: list[tuple[Element, int, int]] = []
    free_from: dict[int, int] = defaultdict(int)
    taken: list[set[int]] = []
    for down, row in enumerate(rows):
        across = 0
        for cell in row:
            while free_from[across] > down:
                across += 1
            check_size(len(rows) * (across + 1), across + 1, at)
            wide, tall = span_of(cell, "colspan"), span_of(cell, "rowspan")
            free_from.update(dict.fromkeys(range(across, across + wide), down + tall))
            placed.append((cell, across, wide))
            if "rowspan" in cell.attrib:
                cell.set("rowspan", str(tall))
        taken.append({column for column, free in free_from.items() if free > down})
    # `colspan="100"` means "all the way across", and adds no columns.
    columns: list[list[Element]] = [[] for _ in range(max((across + 1 for _, across, _ in placed), default=0))]
    for cell, across, wide in placed:
        if "colspan" in cell.attrib:
            cell.set("colspan", str(min(wide, len(columns) - across)))
        if wide == 1:
            columns[across].append(cell)
    for row, covered in zip(rows, taken, strict=True):
        row.extend(make("td") for across in range(len(columns)) if across not in covered)
    return columns


def shape_table(table: Element, at: Position, period: int = 0) -> TableShape:
    """`period` is given for a table that we have folded."""
    if not period:
        _settle_header(table)
    columns = _columns_of(table, at)
    if "score-table" in table.classes:
        return TableShape(table, columns, len(columns))
    period = period or _period(columns)
    if "grid" not in table.classes:
        _align([[cell for cells in columns[index::period] for cell in cells] for index in range(period)])
    if all(cells and {"key", "number"} & set(cells[-1].classes) for cells in columns):
        table.classes.add("figures")
    if len(columns) >= DENSE_FROM and "folded" not in table.classes:
        table.classes.add("dense")
    return TableShape(table, columns, period)


def _period(columns: list[list[Element]]) -> int:
    headings = [" ".join(text_of(cell) for cell in cells if is_heading(cell)) for cells in columns]
    are_keys = [_are_all(_KEY, body_texts(cells)) for cells in columns]
    for period in range(2, len(columns) // 2 + 1):
        times, left_over = divmod(len(columns), period)
        if not left_over and are_keys == are_keys[:period] * times and len(set(headings[::period])) == 1:
            has_same_headings = any(headings) and headings == headings[:period] * times
            if has_same_headings or (are_keys[0] and not all(are_keys)):
                return period
    return len(columns)


def _settle_header(table: Element) -> None:
    for row in table.xpath("./thead/tr"):
        if is_empty(row):
            row.drop_tree()
    for head in table.xpath("./thead[not(tr)]"):
        head.drop_tree()
    rows = rows_of(table)
    if table.find("thead") is not None or len(rows) < 2 or "grid" in table.classes:
        return
    # Authors who leave the header empty often type their own in bold.
    first, second = (all(cell.tag == "th" or is_empty(cell) or is_all_bold(cell) for cell in row) for row in rows[:2])
    if (
        first
        and not second
        and len(rows[0]) > 1
        and not rows[0].xpath("./*[@rowspan]")
        and not text_of(rows[0][0]).isdigit()
    ):
        table.insert(len(table.findall("caption")), head := make("thead"))
        head.append(rows[0])
        for cell in rows[0]:
            cell.tag = "th"


def is_heading(cell: Element) -> bool:
    return bool(cell.getparent().getparent().tag == "thead")


def _align(columns: list[list[Element]]) -> None:
    """Figures are centred, unless some column's differ in length: then all amounts stand flush right."""
    bodies = [body_texts(cells) for cells in columns]
    amounts = [index for index, body in enumerate(bodies) if index and _are_all(_AMOUNT, body)]
    is_ragged = any(
        len({len(text) for text in bodies[index] if text not in "—–-"}) > 1 or bodies[index][0].endswith("%")
        for index in amounts
    )
    for index, (cells, body) in enumerate(zip(columns, bodies, strict=True)):
        if not (_are_all(_AMOUNT, body) or _are_all(_KEY, body)):
            continue
        for cell in cells:
            if not {"centered", "flush-right"} & set(cell.classes):
                cell.classes.add("flush-right" if is_ragged and index in amounts else "centered")
            if not is_heading(cell):
                cell.classes.add("key" if index == 0 and len(columns) > 1 else "number")


def body_texts(cells: list[Element]) -> list[str]:
    return [text for cell in cells if not is_heading(cell) and (text := text_of(cell))]


def _are_all(form: re.Pattern[str], texts: list[str]) -> bool:
    return bool(texts) and all(map(form.fullmatch, texts))
