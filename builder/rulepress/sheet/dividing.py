"""Shares a rectangle on a designer's artwork out among the fields of one value. Lengths are in millimetres."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, groupby

from rulepress.schema.sheet_places import Rectangle
from rulepress.sheet.model import Field, Item
from rulepress.sheet.parts.clock import ClockFace, clock_face
from rulepress.sheet.parts.table import RowTable, SheetTableLine
from rulepress.sheet.parts.tiles import Tiles
from rulepress.sheet.parts.track import Track


@dataclass(frozen=True)
class Division:
    """What the designer said of it. None leaves a choice to the rectangle's shape."""

    columns: int | None = None
    widths: Sequence[float] = ()
    gap: float | None = None


def shared_out(
    fields: Sequence[Field], item: Item, rectangles: Sequence[Rectangle], division: Division
) -> Iterator[tuple[Field, Rectangle]]:
    """Several rectangles take equal runs of the fields, or of a table's rows, in turn."""
    cells = [list(cell) for _, cell in groupby(fields, lambda field: field.id)]
    if len(cells) == 1:
        each = math.ceil(len(fields) / len(rectangles))
        for start, rectangle in zip(range(0, len(fields), each), rectangles, strict=False):
            run = fields[start : start + each]
            yield from zip(run, _of_one_value(run, _drawn_as(run[0], item), rectangle, division), strict=True)
        return
    if isinstance(item.data, RowTable) and len(rectangles) == 1 and (spanning := _spanning(fields, item.data)):
        yield from _with_spans(spanning, rectangles[0], division)
        return
    across = division.columns or len({cell[0].id.rpartition("__")[2] for cell in cells})
    if len(rectangles) == len(cells):
        across = 1
    each = across * math.ceil(len(cells) / across / len(rectangles))
    for start, rectangle in zip(range(0, len(cells), each), rectangles, strict=False):
        some = cells[start : start + each]
        gap = division.gap or 0
        for cell, place in zip(some, _grid(rectangle, len(some), across, (gap, gap), division.widths), strict=True):
            yield from zip(cell, _of_one_value(cell, _drawn_as(cell[0], item), place, Division()), strict=True)


def _spanning(fields: Sequence[Field], table: RowTable) -> list[SheetTableLine]:
    """The lines that these fields are, if they are whole lines and some cell spans or has no field."""
    ids = {field.id for field in fields}
    lines = [line for line in table.lines if any(cell.id in ids for cell in line.cells)]
    are_whole = all(cell.id in ids for line in lines for _, cell, _ in line.places if cell and cell.fields)
    return lines if are_whole and not all(map(_is_regular, lines)) else []


def _is_regular(line: SheetTableLine) -> bool:
    return set(line.spans) == {1} and all(cell.fields for cell in line.cells)


def _with_spans(lines: list[SheetTableLine], whole: Rectangle, division: Division) -> Iterator[tuple[Field, Rectangle]]:
    across, gap = len(lines[0].cells), division.gap or 0
    grid = _grid(whole, len(lines) * across, across, (gap, gap), division.widths)
    for row, line in enumerate(lines):
        for column, cell, span in line.places:
            first, last = grid[row * across + column], grid[row * across + column + span - 1]
            place = Rectangle(first.left, first.top, last.left + last.width - first.left, first.height)
            if cell and cell.fields:
                yield from zip(cell.fields, _of_one_value(cell.fields, cell, place, Division()), strict=True)


def _drawn_as(field: Field, item: Item) -> Item:
    """The item itself, or the cell of its rows that holds this field."""
    lines = item.data.lines if isinstance(item.data, RowTable) else ()
    return next((cell for line in lines for cell in line.cells if cell.id == field.id), item)


def _of_one_value(fields: Sequence[Field], item: Item, rectangle: Rectangle, division: Division) -> list[Rectangle]:
    count, is_ticked = len(fields), fields[0].control == "tick"
    if isinstance(item.data, ClockFace) and count == len(item.fields) and not division.columns:
        return _round_a_clock(count, rectangle)
    if count == 1:
        return [rectangle]
    if isinstance(item.data, Track) and (ticks := len(item.data.boxes[0].fields)) > 1 and count % ticks == 0:
        boxes = _of_one_value(fields[::ticks], replace(item, data=None), rectangle, division)
        return [part for box in boxes for part in _grid(box, ticks, 2 if ticks == 4 else ticks, (0, 0), ())]
    if isinstance(item.data, Tiles) and is_ticked and not division.columns:
        division = replace(division, columns=item.data.across)
    across = min(count, division.columns or len(division.widths) or _usual_columns(count, item, is_ticked, rectangle))
    if division.gap is not None or division.widths or not is_ticked:
        return _grid(rectangle, count, across, (division.gap or 0, division.gap or 0), division.widths)
    # Boxes and dots are as wide as they are tall, and the first and last touch the rectangle's ends.
    down = math.ceil(count / across)
    side = min(rectangle.width / across, rectangle.height / down)
    gaps = (rectangle.width - across * side) / max(1, across - 1), (rectangle.height - down * side) / max(1, down - 1)
    return _grid(rectangle, count, across, gaps, ())


def _usual_columns(count: int, item: Item, is_ticked: bool, rectangle: Rectangle) -> int:
    if is_ticked:
        return count if rectangle.width >= rectangle.height else 1
    if item.kind != "grid":
        return 1

    def oblongness(across: int) -> float:
        width, height = rectangle.width / across, rectangle.height / (count / across)
        return abs(width - height) / (width + height or 1)

    return min((across for across in range(1, count + 1) if count % across == 0), key=oblongness)


def _grid(
    rectangle: Rectangle, count: int, across: int, gaps: tuple[float, float], widths: Sequence[float]
) -> list[Rectangle]:
    """Along each row in turn."""
    down = math.ceil(count / across)
    shares = list(widths) if len(widths) == across and any(widths) else [1.0] * across
    room = rectangle.width - gaps[0] * (across - 1)
    sizes = [room * share / sum(shares) for share in shares]
    lefts = list(accumulate((size + gaps[0] for size in sizes), initial=rectangle.left))
    height = (rectangle.height - gaps[1] * (down - 1)) / down
    places = (divmod(index, across) for index in range(count))
    return [Rectangle(lefts[x], rectangle.top + y * (height + gaps[1]), sizes[x], height) for y, x in places]


def _round_a_clock(segments: int, rectangle: Rectangle) -> list[Rectangle]:
    face = clock_face(segments)
    across, down = rectangle.width / face.size, rectangle.height / face.size
    return [
        Rectangle(rectangle.left + x * across, rectangle.top + y * down, face.dot * across, face.dot * down)
        for x, y in face.dots
    ]
