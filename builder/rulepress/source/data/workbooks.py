"""Picks the sheet of an Excel or OpenDocument workbook that holds a collection."""

import io
import warnings
import zipfile
from collections.abc import Callable, Mapping

from rulepress.diagnostics import Position, Report, RulepressError, fault, nearest
from rulepress.source import limits
from rulepress.source.data.grid import GridRow
from rulepress.source.data.model import heading_key


def workbook_rows(data: bytes, file: str, sheet: str, collection: str, at: Position, report: Report) -> list[GridRow]:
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


def _sheets(data: bytes, file: str, report: Report) -> Mapping[str, Callable[[], list[GridRow]]]:
    # Each library takes a while to import, and most games need neither.
    if file.lower().endswith(".ods"):
        from rulepress.source.data.ods import ods_sheets

        return ods_sheets(data, file, report)
    from rulepress.source.data.xlsx import xlsx_sheets

    return xlsx_sheets(data, file, report)


def _chosen(
    sheets: Mapping[str, Callable[[], list[GridRow]]], sheet: str, collection: str, at: Position
) -> list[GridRow]:
    by_key = {heading_key(name): read for name, read in sheets.items()}
    if read := by_key.get(heading_key(sheet or collection.replace("_", " "))):
        return read()
    if sheet:
        raise fault(f"this workbook has no sheet `{sheet}`", at, nearest(sheet, sheets, "sheets"))
    filled = {name: rows for name, read in sheets.items() if (rows := read())}
    if len(filled) > 1:
        hint = f"Name one after the file, as in `#{next(iter(filled))}`, with no space before the #."
        raise fault(f"this workbook has several sheets: {', '.join(filled)}", at, hint)
    return next(iter(filled.values()), [])
