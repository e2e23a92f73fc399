"""Works out the room that a table needs on paper, and the widths of its columns."""

import re

from rulepress.book.model import Fit
from rulepress.book.table_shapes import DENSE_FROM, TableShape, body_texts, is_heading, shape_table
from rulepress.diagnostics import Position
from rulepress.game.geometry import POINT, Geometry
from rulepress.markdown.elements import Element, text_of
from rulepress.markdown.grids import rows_of

TYPE_SIZE, DENSE_TYPE_SIZE, SMALL_TYPE_SIZE = 9 * POINT, 8 * POINT, 7.2 * POINT
"""As in the base theme."""
UNBROKEN_SHARE = 0.7
"""Words for each millimetre of the page's height, a row counting as eight: about a third of a column."""
UNBROKEN_ROLLED_SHARE, FEW_RESULTS = 1.05, 13
"""A table for a d12 or less, with its header, is read at a glance. It stays whole up to half a column."""
READABLE_CELL = 8.5
"""In ems: prose in a narrower cell would stand two words to a line."""
PADDING, EASE = 1.2, 1.25
"""The ems beside a cell's text, and how much wider than its text a narrow table is at least."""
NARROW = {"half-width": 0.5, "three-quarter-width": 0.75}
NAMES_SHARE, BOLD = 1 / 3, 1.1
"""The most of a table that its names may take to stay on one line, and how much wider bold type is."""


def shape(table: Element, geometry: Geometry, at: Position) -> Fit:
    """For a table outside a chapter, such as a card's."""
    return fit_table(shape_table(table, at), geometry)


def fit_table(shape: TableShape, geometry: Geometry) -> Fit:
    table, columns = shape.table, shape.columns
    if "score-table" in table.classes:
        return Fit.COLUMN
    rows, first = len(rows_of(table)), columns[0] if columns else []
    is_rolled_on = rows <= FEW_RESULTS and bool(first) and "key" in first[-1].classes
    share = UNBROKEN_ROLLED_SHARE if is_rolled_on else UNBROKEN_SHARE
    if rows * 8 + len(" ".join(table.itertext()).split()) <= share * geometry.text_height:
        table.classes.add("whole")
    if "folded" in table.classes:
        _match_halves(table, columns, shape.period)
        return Fit.COLUMN
    is_inset = table.getparent().tag != "main"
    fit = _fit(columns, geometry, inset=8 if is_inset else 0)
    if shape.period < len(columns):
        _match_halves(table, columns, shape.period)
    elif fit == Fit.COLUMN and not is_inset and (narrow := _narrow_class(columns, geometry)):
        table.classes.add(narrow)
    elif fit == Fit.COLUMN and not is_inset:
        _widen_names(columns, geometry)
    return fit


def _match_halves(table: Element, columns: list[list[Element]], period: int) -> None:
    if not all(columns):
        return
    table.classes.add("doubled")
    needs = [max(_need(cells) for cells in columns[index::period]) + PADDING for index in range(period)]
    for index, cells in enumerate(columns):
        share = 100 * needs[index % period] / sum(needs) * period / len(columns)
        cells[0].set("style", f"{cells[0].get('style', '')};width:{share:.2f}%".lstrip(";"))
        if index and index % period == 0:
            for cell in cells:
                cell.classes.add("fold")


def _need(cells: list[Element]) -> float:
    """In ems: the width at which no cell would wrap."""
    return max((ems(text_of(cell)) for cell in cells), default=0)


def _narrow_class(columns: list[list[Element]], geometry: Geometry) -> str:
    """Far apart, figures are hard to match with their row. A few widths look tidier than one for each table."""
    if not any(cells and "number" in cells[-1].classes for cells in columns):
        return ""
    need = sum(_need(cells) + PADDING for cells in columns) * TYPE_SIZE * EASE
    return next((name for name, share in NARROW.items() if need <= share * geometry.column_width), "")


def _widen_names(columns: list[list[Element]], geometry: Geometry) -> None:
    """Beside prose that must wrap anyway, a first column of short names gets the width to keep each on one line."""
    worded = [cells for cells in columns if cells and not {"key", "number"} & set(cells[-1].classes)]
    room = geometry.column_width / TYPE_SIZE
    if len(worded) != 2 or sum(_need(cells) + PADDING for cells in columns) <= room * EASE:
        return
    names, width = worded[0], _need(worded[0]) * BOLD
    is_sized = any({"style", "width"} & set(cell.attrib) for cell in names)
    if width <= NAMES_SHARE * room and not is_sized and any(" " in text for text in body_texts(names)):
        names[-1].set("style", f"width:{width:.1f}em")


def ems(text: str) -> float:
    return sum(0.62 if char.isupper() or ord(char) > 0x370 else 0.48 for char in text)


def _fit(columns: list[list[Element]], geometry: Geometry, inset: float) -> Fit:
    dense = len(columns) >= DENSE_FROM
    least = comfortable = len(columns) * (0.45 if dense else 1)
    for cells in columns:
        texts = [(" ".join(" ".join(cell.itertext()).split()), cell) for cell in cells]
        pieces = [
            [text] if {"key", "number"} & set(cell.classes) else re.split(r"[ /—-]", text) for text, cell in texts
        ]
        word = max((ems(piece) for parts in pieces for piece in parts), default=0)
        lengths = [ems(text) for text, cell in texts if not is_heading(cell)] or [0]
        usual = sum(lengths) / len(lengths)
        least += word
        comfortable += max(word, min(usual, max(READABLE_CELL, usual / 4)) if len(columns) > 2 else 0)
    size = DENSE_TYPE_SIZE if dense else TYPE_SIZE
    if comfortable * size <= geometry.column_width - inset:
        return Fit.COLUMN
    if least * size <= geometry.text_width - inset:
        return Fit.WIDE if (least + comfortable) / 2 * size <= geometry.text_width else Fit.SMALL
    return Fit.SMALL if least * SMALL_TYPE_SIZE * 0.85 <= geometry.text_width - inset else Fit.TURNED
