"""Finds the table among a spreadsheet's cells: its headings, under any title, and an entry for each row."""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import TypeAlias

from rulepress.diagnostics import Position, Report, fault
from rulepress.source import limits
from rulepress.source.data.looks import STRUCK
from rulepress.source.data.model import Listing, heading_key
from rulepress.source.yaml import Map, Text, plain_characters, text_at

GridRow: TypeAlias = dict[int, Text]
"""The cells that hold something, by their column from 0."""

TITLE_ROWS = 20
LAST_COLUMN = 16_384
AS_TEXT = "Format the column as Text, and type the value again."
_MONTH = (
    r"(?:jan|feb|f[eé]vr?|m[aä]r|mrz|mars|apr|abr|avr|ma[yi]|jun|juin|jul|juil|aug|ago|août|sept?|set|o[ckn]t|out|nov"
    r"|d[eé][cz]|dic|ene|janv|янв|фев|мар|апр|май|июн|июл|авг|сен|окт|ноя|дек)\.?"
)
_DAY_AND_MONTH = re.compile(rf"[0-9]{{1,2}}(?:[-/.]|\. ){_MONTH}|{_MONTH}-[0-9]{{1,2}}", re.IGNORECASE)
_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}(?:[ T]00:00:00)?|[0-9]{1,2}([/.])[0-9]{1,2}\1(?:20)?[0-9]{2}")
_SHORT_DATE = re.compile(r"[0-9]{1,2}([-/.])[0-9]{1,2}\1(?:20)?([0-9]{2})")
_HEADS_DATES = re.compile(
    r"\b(?:dat[aeu]|day|when|added|created|updated|changed|edited|modified|released|published|played|session|version"
    r"|tag\b|stand\b|jour|fecha|d[ií]a\b|дата|день)",
    re.IGNORECASE,
)
_FIGURE = re.compile(r"[0-9]+(?:[-/.,][0-9]+)?")
_FAILED = re.compile(r"#(?:REF!|NAME\?|VALUE!|DIV/0!|N/A|NUM!|NULL!|ERROR!|SPILL!|CALC!|WERT!|BEZUG!|NV)|Err:5[0-9]{2}")


@dataclass(frozen=True)
class Grid:
    rows: list[GridRow]
    hidden_rows: Collection[int] = ()
    """The numbers of those that were hidden by hand. Rows that a filter hides are wanted."""
    hidden_columns: Collection[int] = ()


@dataclass(frozen=True)
class Worksheet:
    name: str
    is_hidden: bool
    read: Callable[[], Grid]


def column_letters(column: int) -> str:
    """0 is A, and 26 is AA."""
    before, last = divmod(column, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)


def cell_at(text: str, file: str, line: int, row: int, column: int, sheet: str = "") -> Text:
    cell = Text(plain_characters(text).strip())
    place = f"cell {column_letters(column)}{row}"
    cell.at = Position(file, line, 1, cell.partition("\n")[0], f"{sheet}, {place}" if sheet else place)
    return cell


def gathered(rows: Iterable[GridRow]) -> list[GridRow]:
    """The rows that hold something, unless they are too many."""
    kept, cells = [], 0
    for row in filter(None, rows):
        kept.append(row)
        cells += len(row)
        if cells > limits.DATA_VALUES or len(row) > limits.ENTRY_FIELDS:
            hint = f"The limit is {limits.DATA_VALUES:,} cells, and {limits.ENTRY_FIELDS} in a row."
            raise fault("this table is too large", next(iter(row.values())).at, hint)
    return kept


def read_grid(grid: Grid, report: Report) -> Listing:
    rows = grid.rows
    if not rows:
        return Listing()
    start = _heading_row(rows[:TITLE_ROWS])
    headings, body = _headings(rows[start], report), rows[start + 1 :]
    named = _name_column(headings, grid.hidden_columns)
    # Long lists repeat their headings, and a hidden column without one only serves the workbook's own formulas.
    unheaded = set(grid.hidden_columns) - set(headings)
    body = [
        {column: cell for column, cell in row.items() if column not in unheaded} for row in body if row != rows[start]
    ]
    for column, heading in headings.items():
        _check_column(heading, [row[column] for row in body if column in row], report)
    listing = Listing(headings=[text for column, text in headings.items() if column != named])
    listing.columns, listing.name_heading = list(headings.values()), headings[named]
    listing.hidden = [text for column, text in headings.items() if column in grid.hidden_columns]
    for row in filter(None, body):
        if report.full:
            break
        # A cell that spans rows stands in the first of them.
        last = max(row.values(), key=lambda cell: cell.at.line)
        if last.at.line in grid.hidden_rows:
            hint = (
                "Unhide it to print it, or delete it. To keep it for some editions, give it a tag in a column `Only`."
            )
            report.error("this row is hidden, so it may not be meant for print", row.get(named, last).at, hint)
        elif stray := next((cell for column, cell in row.items() if column not in headings), None):
            hint = "Give the column a heading. In a CSV file, text with a comma or semicolon in it needs quotes."
            report.error("this cell has no heading above it", stray.at, hint)
        elif named not in row:
            hint = f"Give it one in the column `{headings[named]}`, or remove the row."
            report.error("this row has no name", next(iter(row.values())).at, hint)
        elif row[named].startswith(STRUCK) and row[named].endswith(STRUCK):
            hint = "Delete the row, or take the line off its name."
            report.error("this row is struck out, so it may not be meant for print", row[named].at, hint)
        else:
            fields = Map({headings[column]: cell for column, cell in row.items() if column != named})
            fields.at = row[named].at
            listing.add(row[named], fields)
    return listing


def _name_column(headings: GridRow, hidden: Collection[int]) -> int:
    """The one that is headed `Name`, or else the first that is seen."""
    first = min(headings, key=lambda column: (column in hidden, column))
    named = next((column for column, text in headings.items() if heading_key(text) == "name"), first)
    if named in hidden:
        hint = "Unhide it. To print other names, give it another heading."
        raise fault("the column of names is hidden", headings[named].at, hint)
    return named


def _heading_row(rows: list[GridRow]) -> int:
    """The row that says `Name`, or else the first that is about as full as the table."""
    widest = max(map(len, rows))
    full = next(index for index, row in enumerate(rows) if len(row) * 2 > widest)
    for index, row in enumerate(rows[: full + 3]):
        says_name = any(heading_key(text) == "name" for text in row.values())
        if says_name and (len(row) > 1 or widest == 1 or index == 0):
            return index
    return full


def _headings(row: GridRow, report: Report) -> GridRow:
    headings = {column: text_at(" ".join(cell.split()), cell.at) for column, cell in row.items()}
    firsts: dict[str, Text] = {}
    for heading in headings.values():
        if (first := firsts.setdefault(heading_key(heading), heading)) is not heading:
            message = f"two columns are headed `{heading}`: this one and that of {first.at.cell}"
            report.error(message, heading.at, "Rename or remove one of them. The first full row holds the headings.")
    return headings


def _check_column(heading: Text, cells: list[Text], report: Report) -> None:
    has_figures = any(_FIGURE.fullmatch(cell) for cell in cells)
    # A fraction becomes a day of the year in which it is typed.
    years = {date[2] for cell in cells if (date := _SHORT_DATE.fullmatch(cell))}
    may_be_fractions = len(years) == 1 and not _HEADS_DATES.search(heading)
    for cell in cells:
        if report.full:
            return
        if _FAILED.fullmatch(cell):
            hint = "Mend its formula. To start text with =, + or -, type ' before it."
            report.error(f"the spreadsheet could not work this cell out: `{cell}`", cell.at, hint)
        elif _DAY_AND_MONTH.fullmatch(cell) or (has_figures and _DATE.fullmatch(cell)):
            report_date(cell, report)
        elif may_be_fractions and _SHORT_DATE.fullmatch(cell):
            report_date(cell, report, f"{AS_TEXT} If it is meant as a date, put the word Date in the column's heading.")


def report_date(cell: Text, report: Report, hint: str = AS_TEXT) -> None:
    message = f"`{cell}` is a date, which a spreadsheet makes of a fraction or range such as 1/4 or 1-4"
    report.error(message, cell.at, hint)
