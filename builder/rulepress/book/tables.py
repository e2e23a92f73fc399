"""Gives every table one shape, aligns its numbers, and works out the room that it needs."""

import re
from collections import defaultdict

from rulepress.book.model import Fit
from rulepress.diagnostics import Position
from rulepress.game.geometry import POINT, Geometry
from rulepress.markdown.elements import Element, check_size, is_all_bold, is_empty, make, text_of
from rulepress.source import limits

TYPE_SIZE, DENSE_TYPE_SIZE, SMALL_TYPE_SIZE = 9 * POINT, 8 * POINT, 7.2 * POINT
"""As in the base theme."""
DENSE_FROM = 8
"""Columns."""
UNBROKEN_SHARE = 0.7
"""Words for each millimetre of the page's height, a row counting as eight: about a third of a column."""
READABLE_CELL = 8.5
"""In ems: prose in a narrower cell would stand two words to a line."""
PADDING, EASE = 1.2, 1.25
"""The ems beside a cell's text, and how much wider than its text a narrow table is at least."""
NARROW = {"half-width": 0.5, "three-quarter-width": 0.75}
NAMES_SHARE, BOLD = 1 / 3, 1.1
"""The most of a table that its names may take to stay on one line, and how much wider bold type is."""

_NUMBER = r"[+−–-]?\d[\d,./]*+"
_AMOUNT = re.compile(rf"[<>]?{_NUMBER} ?(?:%|[^\W\d]{{1,4}}\.?)?|[—–-]")
_KEY = re.compile(rf"[≤≥<>]? ?{_NUMBER}(?: ?(?:[–-]|to) ?{_NUMBER}|\+| or \w+)?|\d*d\d+|[—–-]")


def rows_of(table: Element) -> list[Element]:
    return list(table.xpath("./thead/tr | ./tbody/tr | ./tfoot/tr | ./tr"))


def _span(cell: Element, name: str) -> int:
    written = cell.get(name, "1").strip()
    return max(1, min(int(written[:6]), limits.TABLE_COLUMNS)) if written.isdecimal() else 1


def columns_of(table: Element, at: Position) -> list[list[Element]]:
    """The cells that lie in one column alone. Short rows are filled up, so that banding runs across."""
    rows = rows_of(table)
    placed: list[tuple[Element, int, int]] = []
    free_from: dict[int, int] = defaultdict(int)
    taken: list[set[int]] = []
    for down, row in enumerate(rows):
        across = 0
        for cell in row:
            while free_from[across] > down:
                across += 1
            check_size(len(rows) * (across + 1), across + 1, at)
            wide, tall = _span(cell, "colspan"), _span(cell, "rowspan")
            free_from.update(dict.fromkeys(range(across, across + wide), down + tall))
            placed.append((cell, across, wide))
            if "rowspan" in cell.attrib:
                cell.set("rowspan", str(tall))
        taken.append({column for column, free in free_from.items() if free > down})
    # `colspan="100"` means "all the way across", and adds no columns.
    columns: list[list[Element]] = [[] for _ in range(max((across + 1 for _, across, _ in placed), default=0))]
    for cell, across, wide in placed:
        if "colspan" in cell.attrib:
            cell.set("colspan", str(min(wide, len(columns) - across)))
        if wide == 1:
            columns[across].append(cell)
    for row, covered in zip(rows, taken, strict=True):
        row.extend(make("td") for across in range(len(columns)) if across not in covered)
    return columns


def shape(table: Element, geometry: Geometry, at: Position) -> Fit:
    _settle_header(table)
    columns = columns_of(table, at)
    if "score-table" in table.classes:
        return Fit.COLUMN
    period = _period(columns)
    if "grid" not in table.classes:
        _align([[cell for cells in columns[index::period] for cell in cells] for index in range(period)])
    if all(cells and {"key", "number"} & set(cells[-1].classes) for cells in columns):
        table.classes.add("figures")
    if len(columns) >= DENSE_FROM:
        table.classes.add("dense")
    rows = rows_of(table)
    if len(rows) * 8 + len(" ".join(table.itertext()).split()) <= UNBROKEN_SHARE * geometry.text_height:
        table.classes.add("whole")
    is_inset = table.getparent().tag != "main"
    fit = _fit(columns, geometry, inset=8 if is_inset else 0)
    if period < len(columns):
        _match_halves(table, columns, period)
    elif fit == Fit.COLUMN and not is_inset and (narrow := _narrow_class(columns, geometry)):
        table.classes.add(narrow)
    elif fit == Fit.COLUMN and not is_inset:
        _widen_names(columns, geometry)
    return fit


def _period(columns: list[list[Element]]) -> int:
    """The columns in each half of a table that is doubled, as `d20 | Name | d20 | Name` is. Else all of them."""
    headings = [" ".join(text_of(cell) for cell in cells if _is_heading(cell)) for cells in columns]
    are_keys = [_are_all(_KEY, _body(cells)) for cells in columns]
    for period in range(2, len(columns) // 2 + 1):
        times, left_over = divmod(len(columns), period)
        if not left_over and are_keys == are_keys[:period] * times and len(set(headings[::period])) == 1:
            has_same_headings = any(headings) and headings == headings[:period] * times
            if has_same_headings or (are_keys[0] and not all(are_keys)):
                return period
    return len(columns)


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
    return max((_ems(text_of(cell)) for cell in cells), default=0)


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
    if width <= NAMES_SHARE * room and not is_sized and any(" " in text for text in _body(names)):
        names[-1].set("style", f"width:{width:.1f}em")


def _settle_header(table: Element) -> None:
    for row in table.xpath("./thead/tr"):
        if is_empty(row):
            row.drop_tree()
    for head in table.xpath("./thead[not(tr)]"):
        head.drop_tree()
    rows = rows_of(table)
    if table.find("thead") is not None or len(rows) < 2 or "grid" in table.classes:
        return
    # Authors who leave the header empty often type their own in bold.
    first, second = (all(cell.tag == "th" or is_empty(cell) or is_all_bold(cell) for cell in row) for row in rows[:2])
    if (
        first
        and not second
        and len(rows[0]) > 1
        and not rows[0].xpath("./*[@rowspan]")
        and not text_of(rows[0][0]).isdigit()
    ):
        table.insert(len(table.findall("caption")), head := make("thead"))
        head.append(rows[0])
        for cell in rows[0]:
            cell.tag = "th"


def _is_heading(cell: Element) -> bool:
    return bool(cell.getparent().getparent().tag == "thead")


def _align(columns: list[list[Element]]) -> None:
    """Figures are centred, unless some column's differ in length: then all amounts stand flush right."""
    bodies = [_body(cells) for cells in columns]
    amounts = [index for index, body in enumerate(bodies) if index and _are_all(_AMOUNT, body)]
    is_ragged = any(
        len({len(text) for text in bodies[index] if text not in "—–-"}) > 1 or bodies[index][0].endswith("%")
        for index in amounts
    )
    for index, (cells, body) in enumerate(zip(columns, bodies, strict=True)):
        if not (_are_all(_AMOUNT, body) or _are_all(_KEY, body)):
            continue
        for cell in cells:
            if not {"centered", "flush-right"} & set(cell.classes):
                cell.classes.add("flush-right" if is_ragged and index in amounts else "centered")
            if not _is_heading(cell):
                cell.classes.add("key" if index == 0 and len(columns) > 1 else "number")


def _body(cells: list[Element]) -> list[str]:
    return [text for cell in cells if not _is_heading(cell) and (text := text_of(cell))]


def _are_all(form: re.Pattern[str], texts: list[str]) -> bool:
    return bool(texts) and all(map(form.fullmatch, texts))


def _ems(text: str) -> float:
    return sum(0.62 if char.isupper() or ord(char) > 0x370 else 0.48 for char in text)


def _fit(columns: list[list[Element]], geometry: Geometry, inset: float) -> Fit:
    dense = len(columns) >= DENSE_FROM
    least = comfortable = len(columns) * (0.45 if dense else 1)
    for cells in columns:
        texts = [(" ".join(" ".join(cell.itertext()).split()), cell) for cell in cells]
        pieces = [
            [text] if {"key", "number"} & set(cell.classes) else re.split(r"[ /—-]", text) for text, cell in texts
        ]
        word = max((_ems(piece) for parts in pieces for piece in parts), default=0)
        lengths = [_ems(text) for text, cell in texts if not _is_heading(cell)] or [0]
        usual = sum(lengths) / len(lengths)
        least += word
        comfortable += max(word, min(usual, max(READABLE_CELL, usual / 4)) if len(columns) > 2 else 0)
    size = DENSE_TYPE_SIZE if dense else TYPE_SIZE
    if comfortable * size <= geometry.column_width - inset:
        return Fit.COLUMN
    if least * size <= geometry.text_width - inset:
        return Fit.WIDE if (least + comfortable) / 2 * size <= geometry.text_width else Fit.SMALL
    return Fit.SMALL if least * SMALL_TYPE_SIZE * 0.85 <= geometry.text_width - inset else Fit.TURNED
