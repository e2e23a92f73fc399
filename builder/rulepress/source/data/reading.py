"""Reads what a collection's `from` names, with the reader that its ending calls for."""

import posixpath
from dataclasses import replace

from rulepress.diagnostics import Report, RulepressError, fault
from rulepress.source import limits
from rulepress.source.data.delimited import csv_rows
from rulepress.source.data.grid import Grid, read_grid
from rulepress.source.data.model import Listing
from rulepress.source.data.nested import parse_json, read_nested, unwrapped
from rulepress.source.data.notes import read_note, take_draft_mark
from rulepress.source.data.workbooks import workbook_grid
from rulepress.source.files import MARKDOWN, YAML, Folder, Source, decode
from rulepress.source.yaml import Text, parse_yaml

DELIMITED = (".csv", ".tsv")
WORKBOOKS = (".xlsx", ".xlsm", ".ods")
DATA_SUFFIXES = (*DELIMITED, *WORKBOOKS, *YAML, ".json")


def read_listing(folder: Folder, written: Text, collection: str, report: Report) -> Listing:
    """`written` is a path. After a #, it may name a workbook's sheet, or the key that a file's entries are under."""
    path, _, part = written.partition("#")
    if not path.lower().endswith(DATA_SUFFIXES):
        path, part = written, ""
    path = posixpath.normpath(path.replace("\\", "/"))
    suffix = posixpath.splitext(path)[1].lower()
    if suffix not in DATA_SUFFIXES:
        return _notes(folder, path, written, report)
    data, name = folder.data(path, written.at, limits.DATA_BYTES), folder.name(path)
    if suffix in WORKBOOKS:
        return read_grid(workbook_grid(data, name, part, collection, written.at, report), report)
    if suffix in DELIMITED:
        return read_grid(Grid(csv_rows(_csv_source(data, path, name))), report)
    source = decode(data, path, name)
    if suffix in YAML:
        root = parse_yaml(source, report, limits.DATA_BYTES, limits.DATA_VALUES)
    else:
        root = parse_json(source, report)
    listing = read_nested(unwrapped(root, part, collection, written.at), report)
    return replace(listing, is_json=suffix not in YAML)


def _csv_source(data: bytes, path: str, name: str) -> Source:
    try:
        return decode(data, path, name)
    except RulepressError as error:
        hint = "In Excel, save it as “CSV UTF-8”; in LibreOffice, choose the character set UTF-8. Or save it as .xlsx."
        raise RulepressError(replace(problem, hint=hint) for problem in error.problems) from None


def _notes(folder: Folder, path: str, written: Text, report: Report) -> Listing:
    if path.startswith(("/", "..")):
        raise fault(f"`{written}` leads outside the game's folder", written.at, "Copy it into the folder.")
    listing = Listing(notes=[path] if path.lower().endswith(MARKDOWN) else folder.files(path, MARKDOWN))
    if not listing.notes and folder.exists(path):
        raise fault(f"entries cannot be read from `{written}`", written.at, "Save it as .xlsx, .ods, .csv or .yaml.")
    if not listing.notes:
        hint = "Name a folder of Markdown notes, or a file with its ending. Paths start from the game's folder."
        raise fault(f"there are no notes in `{written}`", written.at, hint)
    for note in listing.notes:
        if posixpath.basename(note).lower() not in ("readme.md", "index.md", "_index.md") and not report.full:
            with report.collecting():
                name, fields = read_note(folder.source(note, written.at), report)
                if mark := take_draft_mark(fields):
                    report.note(f"`{name}` is left out, as it says `{mark}`", mark.at, "drafts")
                else:
                    listing.add(name, fields)
    return listing
