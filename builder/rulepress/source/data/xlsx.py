"""The cells of an Excel workbook, as its author sees them."""

import datetime
import io
import re
import zipfile
from collections.abc import Callable, Iterator
from decimal import Decimal
from fractions import Fraction
from functools import cache, partial
from typing import Any

from openpyxl import load_workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.utils.cell import range_boundaries
from openpyxl.utils.escape import unescape

from rulepress.diagnostics import Position, Report, fault
from rulepress.source.data.grid import AS_TEXT, GridRow, cell_at, gathered, marked, report_date

LAST_ROW = 1_048_576
_MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]+[0-9]+:[A-Z]+[0-9]+)"')
_FORMULA = re.compile(rb"<(?:\w+:)?f[ >/]")
_QUOTED = re.compile(r'"[^"]*"|\[[^\]]*\]|\\.')


def xlsx_sheets(data: bytes, file: str, report: Report) -> dict[str, Callable[[], list[GridRow]]]:
    @cache
    def book(results: bool) -> Any:
        return load_workbook(io.BytesIO(data), read_only=True, data_only=results, rich_text=True, keep_links=False)

    def read(name: str) -> list[GridRow]:
        sheet = book(True)[name]
        # A workbook that is read row by row does not tell of merged cells.
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            xml = archive.read(sheet._worksheet_path)
        rows = {number: row for number, row in _rows(sheet, file, report) if row}
        if _FORMULA.search(xml):
            _check_results(book(False)[name], sheet, file, report)
        for merged in _MERGED.findall(xml):
            _fill_down(rows, merged.decode())
        return gathered(rows.values())

    return {sheet.title: partial(read, sheet.title) for sheet in book(True).worksheets}


def _cells(sheet: Any) -> Iterator[tuple[int, Any]]:
    sheet.reset_dimensions()  # Some programs state them wrongly.
    for number, cells in enumerate(sheet.iter_rows(), 1):
        if number > LAST_ROW:
            raise fault(f"the sheet `{sheet.title}` has more rows than Excel allows")
        yield number, cells


def _rows(sheet: Any, file: str, report: Report) -> Iterator[tuple[int, GridRow]]:
    for number, cells in _cells(sheet):
        row: GridRow = {}
        for column, cell in enumerate(cells):
            if cell.value is not None and (text := cell_at(_shown(cell), file, number, number, column, sheet.title)):
                row[column] = text
                if isinstance(cell.value, datetime.date) and "y" not in cell.number_format.lower():
                    report_date(text, report)
                elif isinstance(cell.value, datetime.timedelta):
                    report.error(f"`{text}` is a length of time, which a spreadsheet makes of 30:1", text.at, AS_TEXT)
        yield number, row


def _check_results(formulas: Any, results: Any, file: str, report: Report) -> None:
    """A program that writes workbooks leaves the working out to whatever opens them."""
    for (number, written), (_, worked) in zip(_cells(formulas), _cells(results), strict=True):
        for column, (cell, result) in enumerate(zip(written, worked, strict=True)):
            if cell.data_type == "f" and result.value is None and result.data_type != "str" and not report.full:
                at: Position = cell_at(str(cell.value), file, number, number, column, results.title).at
                hint = "Open the workbook in a spreadsheet program, and save it again."
                report.error("this cell's formula has never been worked out", at, hint)


def _fill_down(rows: dict[int, GridRow], merged: str) -> None:
    """A cell that spans rows belongs to each of them."""
    left, top, _, bottom = (bound or 1 for bound in range_boundaries(merged))
    if value := rows.get(top, {}).get(left - 1):
        for number in range(top + 1, min(bottom, top + len(rows)) + 1):
            if number in rows:
                rows[number] = dict(sorted({**rows[number], left - 1: value}.items()))


def _shown(cell: Any) -> str:
    match value := cell.value:
        case bool():
            return "yes" if value else "no"
        case int() | float():
            return _number(value, cell.number_format or "")
        case datetime.datetime():
            return value.isoformat(" ").removesuffix(" 00:00:00")
        case datetime.time():
            return f"{value.hour}:{value:%M:%S}".removesuffix(":00")
        case CellRichText():
            return unescape("".join(map(_emphasised, value)))
    return unescape(str(value))


def _emphasised(run: TextBlock | str) -> str:
    """Bold and italic words in a cell, as Markdown."""
    if isinstance(run, str):
        return run
    mark = ("**" if run.font.b else "") + ("*" if run.font.i else "")
    return marked(run.text or "", mark)


def _number(value: float, style: str) -> str:
    """Of a number's format, only what changes its meaning is kept: percent, a fraction, a plus sign."""
    code = _QUOTED.sub("", style)
    exact = Decimal(f"{value:.15g}")  # Excel keeps 15 digits.
    if "%" in code:
        return f"{(exact * 100).normalize():f}%"
    if re.search(r"[?#0]/[?#0-9]", code):
        return str(Fraction(exact).limit_denominator(1000))
    signed = value >= 0 and style.lstrip('\\"').startswith("+")
    return f"{exact.normalize():{'+' if signed else ''}f}"
