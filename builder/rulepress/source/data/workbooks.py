"""Picks the sheet of an Excel or OpenDocument workbook that holds a collection."""

import io
import warnings
import zipfile

from rulepress.diagnostics import Position, Report, RulepressError, fault, nearest
from rulepress.source import limits
from rulepress.source.data.grid import Grid, Worksheet
from rulepress.source.data.model import heading_key


def workbook_grid(data: bytes, file: str, sheet: str, collection: str, at: Position, report: Report) -> Grid:
    """Reads the `sheet` that is named, or else the one called as the `collection` is, or else the only one."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > limits.UNPACKED_BYTES:
                message = f"this workbook unpacks to over {limits.UNPACKED_BYTES // 1_000_000} MB"
                raise fault(message, Position(file), "Save the sheet alone, or as CSV.")
        with warnings.catch_warnings(action="ignore"):  # openpyxl tells of each feature that it could not save again.
            return _chosen(_sheets(data, file, report), sheet, collection, at)
    except RulepressError:
        raise
    except Exception:  # A damaged file can raise nearly anything in zipfile, the XML parser or the library.
        hint = "Open it in your spreadsheet program, and save it again as .xlsx, .ods or CSV, without a password."
        raise fault("this file cannot be read as a workbook", Position(file), hint) from None


def _sheets(data: bytes, file: str, report: Report) -> list[Worksheet]:
    # Each library takes a while to import, and most games need neither.
    if file.lower().endswith(".ods"):
        from rulepress.source.data.ods import ods_sheets

        return ods_sheets(data, file, report)
    from rulepress.source.data.xlsx import xlsx_sheets

    return xlsx_sheets(data, file, report)


def _chosen(sheets: list[Worksheet], named: str, collection: str, at: Position) -> Grid:
    """A hidden sheet is read only if it is named."""
    by_key = {heading_key(sheet.name): sheet for sheet in sheets}
    if sheet := by_key.get(heading_key(named or collection.replace("_", " "))):
        if sheet.is_hidden and not named:
            hint = f"Name the sheet to print after the file, as in `#{sheet.name}`, with no space before the #."
            raise fault(f"the sheet `{sheet.name}` is hidden, so it may not be meant for print", at, hint)
        return sheet.read()
    if named:
        raise fault(f"this workbook has no sheet `{named}`", at, nearest(named, [one.name for one in sheets], "sheets"))
    grids = {sheet.name: sheet.read() for sheet in sheets if not sheet.is_hidden}
    filled = {name: grid for name, grid in grids.items() if grid.rows}
    if len(filled) > 1:
        hint = f"Name one after the file, as in `#{next(iter(filled))}`, with no space before the #."
        raise fault(f"this workbook has several sheets: {', '.join(filled)}", at, hint)
    return next(iter(filled.values()), Grid([]))
