"""The cells of an OpenDocument spreadsheet, as its author sees them."""

import io
import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple

from odfdo import Document

from rulepress.diagnostics import Report
from rulepress.source import limits
from rulepress.source.data.grid import AS_TEXT, LAST_COLUMN, Grid, GridRow, Worksheet, cell_at, gathered, report_date
from rulepress.source.data.looks import Look
from rulepress.source.data.model import with_number
from rulepress.source.yaml import Text

_ROWS = "descendant::table:table-row"
_COLUMNS = "descendant::table:table-column"
_CELLS = "table:table-cell|table:covered-table-cell"
_HIDDEN_SHEETS = "//style:style[style:table-properties/@table:display='false']"
_NUMBER_TYPES = ("float", "currency", "percentage")
_LONG_TIME = re.compile(r"PT(?:2[4-9]|[3-9][0-9]|[0-9]{3,})H")


class _Filled(NamedTuple):
    """A cell that shows something."""

    element: Any
    text: str


def ods_sheets(data: bytes, file: str, report: Report) -> list[Worksheet]:
    document = Document(io.BytesIO(data))
    reader = _SheetReader(document, file, report)
    hidden = {style.get_attribute("style:name") for style in document.content.get_elements(_HIDDEN_SHEETS)}
    return [
        Worksheet(str(table.get_attribute("table:name")), _style_of(table) in hidden, partial(reader.grid, table))
        for table in document.body.get_elements("table:table")
    ]


def _style_of(element: Any) -> str:
    return str(element.get_attribute("table:style-name") or "")


def _is_hidden(element: Any) -> bool:
    """By hand. What a filter hides says `filter`."""
    return bool(element.get_attribute("table:visibility") == "collapse")


def _look(properties: Any) -> Look:
    position = str(properties.get_attribute("style:text-position") or "0")
    is_lowered = position.startswith(("sub", "-"))
    return Look(
        is_bold=properties.get_attribute("fo:font-weight") in ("bold", "600", "700", "800", "900"),
        is_italic=properties.get_attribute("fo:font-style") in ("italic", "oblique"),
        is_struck=properties.get_attribute("style:text-line-through-style") not in (None, "none"),
        position="" if position.startswith("0") else "sub" if is_lowered else "sup",
    )


class _SheetReader:
    def __init__(self, document: Any, file: str, report: Report) -> None:
        self.file, self.report = file, report
        self.looks = {
            style.get_attribute("style:name"): _look(properties)
            for style in document.content.get_elements("//style:style")
            for properties in style.get_elements("style:text-properties")
        }

    def grid(self, table: Any) -> Grid:
        columns: list[Any] = []
        for column in table.get_elements(_COLUMNS):
            columns += [column] * min(column.repeated or 1, LAST_COLUMN - len(columns))
        hidden_rows: set[int] = set()
        rows = gathered(self._rows(table, hidden_rows))
        return Grid(rows, hidden_rows, {index for index, column in enumerate(columns) if _is_hidden(column)})

    def _rows(self, table: Any, hidden_rows: set[int]) -> Iterator[GridRow]:
        """Equal neighbours are stored once with a count, which for the empty end of a sheet is a million."""
        number = 1
        spanning: dict[int, tuple[int, _Filled]] = {}
        for row in table.get_elements(_ROWS):
            own, repeats = dict(self._filled(row)), row.repeated or 1
            for column, cell in own.items():
                spanning[column] = number + int(cell.element.get_attribute("table:number-rows-spanned") or 1), cell
            # A cell that spans rows belongs to each of them.
            cells = {column: cell for column, (end, cell) in sorted(spanning.items()) if number < end}
            for line in range(number, number + repeats) if own else ():
                if _is_hidden(row):
                    hidden_rows.add(line)
                yield {
                    column: self._checked(cell_at(cell.text, self.file, line, line, column, table.name), cell.element)
                    for column, cell in cells.items()
                }
            number += repeats

    def _filled(self, row: Any) -> Iterator[tuple[int, _Filled]]:
        column = 0
        for cell in row.get_elements(_CELLS):
            repeats = cell.repeated or 1
            # Merging cells keeps what they held, out of sight.
            if cell.tag == "table:table-cell" and (text := self._shown(cell).strip()):
                for step in range(min(repeats, limits.ENTRY_FIELDS + 1)):
                    yield column + step, _Filled(cell, text)
            column += repeats

    def _checked(self, text: Text, cell: Any) -> Text:
        if cell.type == "date" and not re.search(r"[0-9]{4}|[0-9]+\D+[0-9]+\D+[0-9]+|[0-9]+\D{4,}[0-9]+", text):
            report_date(text, self.report)  # It shows no year.
        elif cell.type == "time" and _LONG_TIME.match(cell.get_attribute("office:time-value") or ""):
            self.report.error(f"`{text}` is a length of time, which a spreadsheet makes of 30:1", text.at, AS_TEXT)
        return with_number(text, Decimal(cell.get_attribute("office:value"))) if cell.type in _NUMBER_TYPES else text

    def _shown(self, cell: Any) -> str:
        if cell.type == "boolean":
            return "yes" if cell.value else "no"
        text = self._words(cell)
        if cell.type in _NUMBER_TYPES:
            exact = f"{Decimal(cell.get_attribute('office:value')).normalize():f}"
            # A column that is too narrow shows ###, and a decimal comma is that of the computer that saved the file.
            if not cell.get_elements("text:p") or text == "###" or text.replace(",", ".") == exact:
                return exact
        if cell.type == "date" and not text:
            return str(cell.get_attribute("office:date-value")).removesuffix("T00:00:00")
        return text or str(cell.get_attribute("office:string-value") or "")

    def _words(self, cell: Any) -> str:
        whole = Look(is_struck=self.looks.get(_style_of(cell), Look()).is_struck)
        paragraphs = [self._runs(paragraph, whole) for paragraph in cell.get_elements("text:p")]
        # A cell that is bold throughout is a heading or a name, and stresses nothing.
        is_even = len({look for runs in paragraphs for look, words in runs if words.strip()}) == 1
        if is_even:
            paragraphs = [
                [(replace(look, is_bold=False, is_italic=False), words) for look, words in runs] for runs in paragraphs
            ]
        return "\n".join("".join(look.marked(words) for look, words in runs) for runs in paragraphs)

    def _runs(self, paragraph: Any, whole: Look) -> list[tuple[Look, str]]:
        """Each stretch of one look, with its words."""
        runs = [(whole, paragraph.text)]
        for child in paragraph.children:
            if child.tag == "text:span":
                runs.append((self.looks.get(child.get_attribute("text:style-name"), whole), child.inner_text))
            else:
                runs.append((whole, str(child)))
            runs.append((whole, child.tail))
        alike = groupby((run for run in runs if run[1]), key=lambda run: run[0])
        return [(look, "".join(words for _, words in group)) for look, group in alike]
