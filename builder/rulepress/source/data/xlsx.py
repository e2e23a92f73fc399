"""The cells of an Excel workbook, as its author sees them."""

import datetime
import io
import posixpath
import re
import zipfile
from collections.abc import Iterator
from decimal import Decimal
from functools import cache, partial
from typing import Any

from openpyxl import load_workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.packaging.relationship import get_dependents
from openpyxl.styles.numbers import FORMAT_DATE_XLSX14
from openpyxl.utils.cell import range_boundaries
from openpyxl.utils.escape import unescape

from rulepress.diagnostics import Position, Report, fault
from rulepress.source.data.grid import AS_TEXT, LAST_COLUMN, Grid, GridRow, Worksheet, cell_at, gathered, report_date
from rulepress.source.data.looks import Look
from rulepress.source.data.model import with_number
from rulepress.source.data.number_formats import shown_number, shown_text
from rulepress.source.yaml import Text

LAST_ROW = 1_048_576
_FORMULA = re.compile(rb"<(?:\w+:)?f[ >/]")
_LAYOUT_TAG = re.compile(rb"<(?:\w+:)?(row|col|mergeCell)\s([^<>]*)>")
_ATTRIBUTE = re.compile(rb"""(\w+)=["']([^"']*)""")
_FILTER = re.compile(rb"""<(?:\w+:)?autoFilter\s[^<>]*?\bref=["']([A-Z0-9:]+)[^<>]*>\s*<(?:\w+:)?filterColumn""")
"""The range of a filter that is switched on."""
_DATE_IN_FIGURES = re.compile(r"(?:(?:yyyy|yy|mm?|dd?)(?:[-/.]|\Z)){3}")


def xlsx_sheets(data: bytes, file: str, report: Report) -> list[Worksheet]:
    @cache
    def book(results: bool) -> Any:
        return load_workbook(io.BytesIO(data), read_only=True, data_only=results, rich_text=True, keep_links=False)

    def read(name: str) -> Grid:
        sheet = book(True)[name]
        # A workbook that is read row by row does not tell what is merged, hidden or filtered.
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            xml = archive.read(sheet._worksheet_path)
            filters = _FILTER.findall(xml + _tables(archive, sheet._worksheet_path))
        rows = {number: row for number, row in _rows(sheet, file, report) if row}
        if _FORMULA.search(xml):
            _check_results(book(False)[name], sheet, file, report)
        hidden_rows, hidden_columns = set[int](), set[int]()
        for tag, attributes in _layout(xml):
            if tag == "mergeCell":
                _fill_down(rows, attributes["ref"])
            elif tag == "row" and _is_hidden(attributes, "ht"):
                hidden_rows.add(int(attributes.get("r", 0)))
            elif tag == "col" and _is_hidden(attributes, "width"):
                hidden_columns.update(range(int(attributes["min"]) - 1, min(int(attributes["max"]), LAST_COLUMN)))
        for cells in filters:
            _, top, _, bottom = range_boundaries(cells.decode())
            hidden_rows = {number for number in hidden_rows if not (top or 1) < number <= (bottom or LAST_ROW)}
        return Grid(gathered(rows.values()), hidden_rows, hidden_columns)

    sheets = book(True).worksheets
    return [Worksheet(sheet.title, sheet.sheet_state != "visible", partial(read, sheet.title)) for sheet in sheets]


def _tables(archive: zipfile.ZipFile, sheet_path: str) -> bytes:
    """A range that is formatted as a table has its filter in a file of its own."""
    folder, name = posixpath.split(sheet_path)
    listed = f"{folder}/_rels/{name}.rels"
    if listed not in archive.namelist():
        return b""
    related = get_dependents(archive, listed)
    return b"".join(archive.read(one.target) for one in related if posixpath.basename(one.Type) == "table")


def _layout(xml: bytes) -> Iterator[tuple[str, dict[str, str]]]:
    for tag, attributes in _LAYOUT_TAG.findall(xml):
        yield tag.decode(), {name.decode(): value.decode() for name, value in _ATTRIBUTE.findall(attributes)}


def _is_hidden(attributes: dict[str, str], size: str) -> bool:
    return attributes.get("hidden") in ("1", "true") or float(attributes.get(size, 1)) == 0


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
                row[column] = _checked(text, cell, report)
        yield number, row


def _checked(text: Text, cell: Any, report: Report) -> Text:
    if isinstance(cell.value, datetime.date) and "y" not in cell.number_format.lower():
        report_date(text, report)
    elif isinstance(cell.value, datetime.timedelta):
        report.error(f"`{text}` is a length of time, which a spreadsheet makes of 30:1", text.at, AS_TEXT)
    return with_number(text, _exact(cell.value)) if type(cell.value) in (int, float) else text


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


def _exact(number: float) -> Decimal:
    return Decimal(f"{number:.15g}")  # Excel keeps 15 digits.


def _shown(cell: Any) -> str:
    """Bold and italics of a whole cell mark a heading or a name, and stress nothing. A line through it does."""
    whole = Look(is_struck=bool(cell.font and cell.font.strike))
    match value := cell.value:
        case bool():
            text = "yes" if value else "no"
        case int() | float():
            text = shown_number(_exact(value), cell.number_format)
        case datetime.datetime():
            text = _date(value, cell.number_format)
        case datetime.time():
            text = f"{value.hour}:{value:%M:%S}".removesuffix(":00")
        case CellRichText():
            return shown_text(unescape("".join(_run(run, whole) for run in value)), cell.number_format)
        case _:
            text = shown_text(unescape(str(value)), cell.number_format)
    return whole.marked(text)


def _run(run: TextBlock | str, whole: Look) -> str:
    if isinstance(run, str):
        return whole.marked(run)
    font = run.font
    return Look(bool(font.b), bool(font.i), bool(font.strike), (font.vertAlign or "")[:3]).marked(run.text or "")


def _date(moment: datetime.datetime, code: str) -> str:
    """The names of months, and Excel's usual date, are those of the computer that shows them. They become ISO's."""
    figures = code.lower().partition(";")[0].replace("\\", "").replace('"', "")
    if code == FORMAT_DATE_XLSX14 or not _DATE_IN_FIGURES.fullmatch(figures):
        return moment.isoformat(" ").removesuffix(" 00:00:00")
    parts = {"yyyy": f"{moment:%Y}", "yy": f"{moment:%y}", "mm": f"{moment:%m}", "dd": f"{moment:%d}"}
    parts |= {"m": str(moment.month), "d": str(moment.day)}
    return re.sub("[ymd]+", lambda part: parts[part[0]], figures)
