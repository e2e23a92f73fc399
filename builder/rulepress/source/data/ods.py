"""The cells of an OpenDocument spreadsheet, as its author sees them."""

import io
import re
from collections.abc import Callable, Iterator, Mapping
from decimal import Decimal
from functools import partial
from itertools import groupby
from typing import Any

from odfdo import Document

from rulepress.diagnostics import Report
from rulepress.source import limits
from rulepress.source.data.grid import GridRow, cell_at, gathered, marked

_ROWS = "descendant::table:table-row"
_CELLS = "table:table-cell|table:covered-table-cell"
_PLAIN_NUMBER = re.compile(r"[-−]?[0-9][0-9.,\s]*")


def ods_sheets(data: bytes, file: str, report: Report) -> dict[str, Callable[[], list[GridRow]]]:
    def read(table: Any) -> list[GridRow]:
        return gathered(_rows(table, file, marks))

    document = Document(io.BytesIO(data))
    marks = dict(_marks(document))
    tables = document.body.get_elements("table:table")
    return {str(table.get_attribute("table:name")): partial(read, table) for table in tables}


def _marks(document: Any) -> Iterator[tuple[str, str]]:
    """For each style of words, its Markdown."""
    for style in document.content.get_elements("//style:style[@style:family='text']"):
        for look in style.get_elements("style:text-properties"):
            is_bold = look.get_attribute("fo:font-weight") in ("bold", "600", "700", "800", "900")
            is_italic = look.get_attribute("fo:font-style") in ("italic", "oblique")
            yield style.get_attribute("style:name"), ("**" if is_bold else "") + ("*" if is_italic else "")


def _rows(table: Any, file: str, marks: Mapping[str, str]) -> Iterator[GridRow]:
    """Equal neighbours are stored once with a count, which for the empty end of a sheet is a million."""
    number = 1
    spanning: dict[int, tuple[int, str]] = {}
    for row in table.get_elements(_ROWS):
        texts, repeats = {}, row.repeated or 1
        for column, text, height in _texts(row, marks):
            texts[column], spanning[column] = text, (number + height, text)
        if texts:
            # A cell that spans rows belongs to each of them.
            texts = {column: text for column, (end, text) in sorted(spanning.items()) if number < end}
            for line in range(number, number + repeats):
                yield {column: cell_at(text, file, line, line, column, table.name) for column, text in texts.items()}
        number += repeats


def _texts(row: Any, marks: Mapping[str, str]) -> Iterator[tuple[int, str, int]]:
    column = 0
    for cell in row.get_elements(_CELLS):
        repeats = cell.repeated or 1
        if text := _shown(cell, marks).strip():
            height = int(cell.get_attribute("table:number-rows-spanned") or 1)
            yield from ((column + step, text, height) for step in range(min(repeats, limits.ENTRY_FIELDS + 1)))
        column += repeats


def _runs(paragraph: Any, marks: Mapping[str, str]) -> list[tuple[str, str]]:
    """Each stretch of one emphasis: its mark and its words."""
    runs = [("", paragraph.text)]
    for child in paragraph.children:
        is_span = child.tag == "text:span"
        mark = marks.get(child.get_attribute("text:style-name"), "") if is_span else ""
        runs += [(mark, child.inner_text if is_span else str(child)), ("", child.tail)]
    alike = groupby((run for run in runs if run[1]), key=lambda run: run[0])
    return [(mark, "".join(words for _, words in group)) for mark, group in alike]


def _words(cell: Any, marks: Mapping[str, str]) -> str:
    paragraphs = [_runs(paragraph, marks) for paragraph in cell.get_elements("text:p")]
    # A cell that is bold throughout is a heading or a name, and stresses nothing.
    varies = len({mark for runs in paragraphs for mark, words in runs if words.strip()}) > 1
    return "\n".join("".join(marked(words, mark if varies else "") for mark, words in runs) for runs in paragraphs)


def _shown(cell: Any, marks: Mapping[str, str]) -> str:
    text = _words(cell, marks)
    if cell.type == "boolean":
        return "yes" if cell.value else "no"
    if cell.type == "date":
        return str(cell.get_attribute("office:date-value")).removesuffix("T00:00:00")
    # The text of a number may be rounded, and its commas are those of the computer that saved it.
    if cell.type == "float" and (not text or _PLAIN_NUMBER.fullmatch(text)):
        return f"{Decimal(cell.get_attribute('office:value')).normalize():f}"
    return text or str(cell.get_attribute("office:string-value") or "")
