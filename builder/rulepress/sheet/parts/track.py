"""Tracks and meters, with their labels before them, so that the boxes of a section line up."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from rulepress.formula.values import signed, typeset
from rulepress.rules.model import ValueInfo
from rulepress.rules.types.meter import MeterType
from rulepress.rules.types.track import TrackType
from rulepress.sheet.model import GUTTER, Cell, Density, Field, Item, ItemRow, Mark, Sheet
from rulepress.sheet.own_values import usable_lengths
from rulepress.sheet.parts.base import Frame, SheetPart, spanned

if TYPE_CHECKING:
    from rulepress.sheet.items import ItemMaker

LABEL_LETTER, LONGEST_LABEL = 1.95, 36.0
BREAK_COST, LABEL_ABOVE_COST = 1.3, 0.7
GROUP, GROUP_GAP = 5, 1.2
"""Boxes stand in fives, if there are more than `UNGROUPED`."""
UNGROUPED = 8
SHORT_TRACK = 15
STROKED_BOX = 6.6
NARROWEST_NUMBER, WIDEST_NUMBER = 5.1, 9.0
NUMBER_BOX, LIMIT_BOX, LEAST_ROOM = 12.0, 17.0, 15.0
LONG_DESCRIPTION, READING_WIDTH = 60, 80.0
STROKES: dict[int, tuple[Mark, ...]] = {
    2: ("upright", "upright"),
    3: ("upright", "upright", "upright"),
    4: ("falling", "rising", "rising", "falling"),
}
"""A form's fields cannot overlap, so each stroke has its own part of the box. Four make a cross."""


@dataclass(frozen=True)
class TrackBox:
    fields: tuple[Field, ...]
    """One for each stroke."""
    number: str = ""
    """In a meter."""
    below_zero: bool = False
    spare: bool = False
    """Beyond what its character, or a new one, may use."""
    ends_group: bool = False


@dataclass(frozen=True)
class Track:
    boxes: tuple[TrackBox, ...]
    lines: tuple[tuple[TrackBox, ...], ...]
    box_width: float = 0
    """In a meter, whose boxes share the width out."""

    @property
    def is_meter(self) -> bool:
        return bool(self.boxes[0].number)

    def length(self, count: int, density: Density) -> float:
        """Of so many of its boxes in a line."""
        if self.is_meter:
            return count * NARROWEST_NUMBER
        pitch = STROKED_BOX if len(self.boxes[0].fields) > 1 else density.box_pitch
        return count * pitch + GROUP_GAP * sum(box.ends_group for box in self.boxes[: count - 1])

    def broken(self, room: float, density: Density) -> "Track":
        count, boxes = len(self.boxes), self.boxes
        most = max((each for each in range(1, count + 1) if self.length(each, density) <= room), default=1)
        each = self._in_a_line(most)
        if each < count and each % GROUP:
            boxes = tuple(replace(box, ends_group=False) for box in boxes)
        lines = tuple(boxes[start : start + each] for start in range(0, count, each))
        to_zero = sum(box.below_zero for box in boxes) + 1
        if len(lines) == 2 and to_zero > 1 and max(to_zero, count - to_zero) <= most:
            lines, each = (boxes[:to_zero], boxes[to_zero:]), max(to_zero, count - to_zero)
        return replace(self, lines=lines, box_width=min(WIDEST_NUMBER, room / each))

    def _in_a_line(self, most: int) -> int:
        """A long track breaks in tens or fives. A short one breaks evenly, so that it leaves no stub."""
        count = len(self.boxes)
        is_long = count > SHORT_TRACK or count % GROUP == 0
        if most == count or most < GROUP or self.is_meter or not is_long:
            return math.ceil(count / math.ceil(count / most))
        fitting = [each for each in (30, 20, 10, 25, 15, 5) if each <= most]
        even = (each for each in range(most, GROUP - 2, -1) if count % each == 0)
        return next((each for each in fitting if not 0 < count % each < each / 2), next(even, fitting[0]))


class TrackPart(SheetPart):
    """It also sets what lines up with a section's tracks."""

    STANDS_ALONE = False

    def finished(self, item: Item, info: ValueInfo, maker: "ItemMaker") -> Item:
        usable = min(usable_lengths(info, maker.rules, maker.characters))
        if isinstance(info.type, MeterType):
            is_signed = info.type.lowest < 0 or maker.rules.library.values[info.id].signed
            boxes = [
                _numbered(field, item.label, number, is_signed, spare=number > usable)
                for field, number in zip(item.fields, info.type.numbers, strict=True)
            ]
        else:
            boxes = list(counted_boxes(item.fields, info.type.ticks if isinstance(info.type, TrackType) else 1, usable))
        fields = tuple(field for box in boxes for field in box.fields)
        return replace(item, fields=fields, data=Track(tuple(boxes), lines=(tuple(boxes),)))

    def rows(self, items: list[Item], frame: Frame) -> Iterator[ItemRow]:
        if [item.kind for item in items[:2]] == ["number", "track"] and not frame.label(items[0]):
            # The section's own number needs no label, and shares its row with the first track.
            share = (NUMBER_BOX + GUTTER) / (frame.width + GUTTER)
            track = _cell(items[1], 1 - share, _label_length(items[1], frame, wraps=False), frame)
            yield ItemRow("track", (Cell(items[0], 100 * share, ""), track))
            items = items[2:]
        if items:
            yield from _rows(items, _label_width(frame), frame)


def _rows(items: list[Item], label_width: float | None, frame: Frame) -> Iterator[ItemRow]:
    def wanted(item: Item) -> float:
        reading = READING_WIDTH if len(item.description) > LONG_DESCRIPTION else 0
        if label_width is None:
            return max(reading, _label_length(item, frame, wraps=True), _length(item, frame.density))
        return max(reading, label_width + _length(item, frame.density))

    usual = sorted(map(wanted, items))[len(items) // 2]
    across = max(1, min(len(items), int((frame.inside + GUTTER) / (usual + GUTTER))))
    for row in spanned(items, wanted, frame.inside, across):
        yield ItemRow("track", tuple(_cell(item, span / across, label_width, frame) for item, span in row))


def lines_up_with_tracks(item: Item, section_items: Sequence[Item]) -> bool:
    """Among tracks, so does a plain number, or the only row of dots."""
    kinds = [other.kind for other in section_items]
    is_plain = not (item.current or item.description)
    is_suited = (item.kind == "number" and not item.aspects) or (item.kind == "dots" and kinds.count("dots") == 1)
    return item.kind == "track" or ("track" in kinds and is_plain and is_suited)


def spare_boxes(sheet: Sheet) -> list[str]:
    """The names of those that are dashed."""
    tracks = (item.data for section in sheet.sections for item in section.items if isinstance(item.data, Track))
    return [box.fields[0].name for track in tracks for box in track.boxes if box.spare]


def _numbered(field: Field, label: str, number: int, is_signed: bool, spare: bool) -> TrackBox:
    text = typeset(signed(number) if is_signed and number else number)
    return TrackBox((replace(field, label=f"{label} {text}", mark="ring"),), text, number < 0, spare)


def counted_boxes(fields: Sequence[Field], ticks: int, usable: float) -> Iterator[TrackBox]:
    count = len(fields) // ticks
    for place in range(count):
        strokes = fields[place * ticks : (place + 1) * ticks]
        if ticks > 1:
            strokes = [replace(field, mark=mark) for field, mark in zip(strokes, STROKES[ticks], strict=True)]
        ends_group = count > UNGROUPED and place % GROUP == GROUP - 1
        yield TrackBox(tuple(strokes), spare=place * ticks >= usable, ends_group=ends_group)


def _label_length(item: Item, frame: Frame, wraps: bool) -> float:
    label = f"{frame.label(item)} {item.unit}".strip()
    letters = max(len(label) * 0.6, *map(len, label.split()), 0) if wraps else len(label)
    return letters * LABEL_LETTER + 2 if label else 0


def _label_width(frame: Frame) -> float | None:
    """For all of a section: on one line, on two, or None to stand above. Whichever breaks the fewest tracks."""
    items = [item for item in frame.section.items if lines_up_with_tracks(item, frame.section.items)]
    widths = [max(_label_length(item, frame, wraps) for item in items) for wraps in (False, True)]

    def height(label_width: float | None) -> float:
        return sum(max(map(_height, row.cells)) for row in _rows(items, label_width, frame))

    return min([*(width for width in widths if width <= LONGEST_LABEL), None], key=height)


def _height(cell: Cell) -> float:
    """In lines of boxes. A further line counts for more, as it is harder to count along."""
    lines = 1 if cell.item.kind == "number" else len(cell.item.data.lines)
    return 1 + BREAK_COST * (lines - 1) + LABEL_ABOVE_COST * cell.label_above


def _length(item: Item, density: Density) -> float:
    if item.kind == "number":
        return NUMBER_BOX
    return float(item.data.length(len(item.data.boxes), density) + LIMIT_BOX * len(item.aspects))


def _cell(item: Item, share: float, label_width: float | None, frame: Frame) -> Cell:
    room = share * (frame.inside + GUTTER) - GUTTER - LIMIT_BOX * len(item.aspects)

    def set_in(width: float) -> Item:
        return item if item.kind == "number" else replace(item, data=item.data.broken(width, frame.density))

    above = Cell(set_in(room), 100 * share, frame.label(item), label_above=True)
    if label_width is None or room < label_width + LEAST_ROOM:
        return above
    before = Cell(set_in(room - label_width), 100 * share, frame.label(item), label_width=label_width)
    # A meter is read as one scale, so it leaves the line of the others to stay whole.
    return min(before, above, key=_height) if item.kind == "track" and item.data.is_meter else before
