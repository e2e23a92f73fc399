"""The cells of an OpenDocument spreadsheet, as its author sees them."""

import io
import re
from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import partial
from typing import Any

from odfdo import Document

from rulepress.diagnostics import Report
from rulepress.source import limits
from rulepress.source.data.grid import GridRow, cell_at, gathered

_ROWS = "descendant::table:table-row"
_CELLS = "table:table-cell|table:covered-table-cell"
_PLAIN_NUMBER = re.compile(r"[-−]?[0-9][0-9.,\s]*")


def ods_sheets(data: bytes, file: str, report: Report) -> dict[str, Callable[[], list[GridRow]]]:
    def read(table: Any) -> list[GridRow]:
        return gathered(_rows(table, file))

    tables = Document(io.BytesIO(data)).body.get_elements("table:table")
    return {str(table.get_attribute("table:name")): partial(read, table) for table in tables}


def _rows(table: Any, file: str) -> Iterator[GridRow]:
    """Equal neighbours are stored once with a count, which for the empty end of a sheet is a million."""
    number = 1
    spanning: dict[int, tuple[int, str]] = {}
    for row in table.get_elements(_ROWS):
        texts, repeats = {}, row.repeated or 1
        for column, text, height in _texts(row):
            texts[column], spanning[column] = text, (number + height, text)
        if texts:
            # A cell that spans rows belongs to each of them.
            texts = {column: text for column, (end, text) in sorted(spanning.items()) if number < end}
            for line in range(number, number + repeats):
                yield {column: cell_at(text, file, line, line, column, table.name) for column, text in texts.items()}
        number += repeats


def _texts(row: Any) -> Iterator[tuple[int, str, int]]:
    column = 0
    for cell in row.get_elements(_CELLS):
        repeats = cell.repeated or 1
        if text := _shown(cell).strip():
            height = int(cell.get_attribute("table:number-rows-spanned") or 1)
            yield from ((column + step, text, height) for step in range(min(repeats, limits.ENTRY_FIELDS + 1)))
        column += repeats


def _shown(cell: Any) -> str:
    text = "\n".join(paragraph.inner_text for paragraph in cell.get_elements("text:p"))
    if cell.type == "boolean":
        return "yes" if cell.value else "no"
    if cell.type == "date":
        return str(cell.get_attribute("office:date-value")).removesuffix("T00:00:00")
    # The text of a number may be rounded, and its commas are those of the computer that saved it.
    if cell.type == "float" and (not text or _PLAIN_NUMBER.fullmatch(text)):
        return f"{Decimal(cell.get_attribute('office:value')).normalize():f}"
    return text or str(cell.get_attribute("office:string-value") or "")
