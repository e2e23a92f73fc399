"""A choice with all its entries printed: as a checklist with their text, or as options in a line."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from rulepress.diagnostics import RulepressError
from rulepress.formula.display import fixed_value
from rulepress.formula.library import Library
from rulepress.formula.tree import Column, Name, walk
from rulepress.formula.values import is_number, read_number, typeset
from rulepress.rules.compile.entry_tracks import track_id
from rulepress.rules.model import Rules, ValueInfo
from rulepress.rules.rows.entries import Entry
from rulepress.rules.rows.table import Rows, rows_in
from rulepress.rules.types.checklist import ChecklistType
from rulepress.rules.types.marks import MarksType
from rulepress.sheet.model import DENSE, GUTTER, SNUG, Cell, Field, Item, ItemRow, Mark
from rulepress.sheet.parts.base import CAPITAL, Frame, SheetPart

if TYPE_CHECKING:
    from rulepress.sheet.items import ItemMaker

NARROWEST_TEXT = 62.0
LETTER = 1.5
MOST_COLUMNS = 5
MOST_LINKED = 4
OPTION_DOT, NARROWEST_OPTIONS, WRITE_IN_LETTERS = 6.0, 50.0, 16
LINE_USED = 0.88
"""The share of a line that options fill before the next must wrap."""
MOST_LINES_TOGETHER, LINES_TO_A_WRITING_LINE = 30, 1.5
"""A page can only end between rows, so a long list has several."""


@dataclass(frozen=True)
class ChecklistLine:
    fields: tuple[Field, ...]
    """A box for each mark, or one line to write on."""
    name: str = ""
    """As HTML, like `text`. Empty for a line to write on."""
    text: str = ""
    figures: str = ""
    """What the sheet's formulas take from it, such as "Load 2"."""
    entry: str = ""
    """Its name as a value."""
    caption: str = ""
    """The mark that a line to write on is for."""
    tracks: tuple[Item, ...] = ()

    @property
    def field(self) -> Field:
        return self.fields[0]


@dataclass(frozen=True)
class Checklist:
    entries: tuple[ChecklistLine, ...]
    hint: str = ""
    """How many to choose."""
    marks: tuple[str, ...] = ()
    has_text: bool = False
    """Some entry of the whole list has, so all names are set alike."""


class ChecklistPart(SheetPart):
    MARK: Mark = "tick"
    HAS_TEXT = True

    def finished(self, item: Item, info: ValueInfo, maker: "ItemMaker") -> Item:
        assert isinstance(info.type, ChecklistType)
        table, names, sizes = rows_in(maker.rules.library, info.table), info.type.names, dict(info.type.sizes)
        columns = _read_columns(info, maker.rules)
        of_sizes = [column for column in columns if _gives_sizes(column, names, sizes, maker.rules.library)]
        lines = []
        for name, field in zip(names, item.fields, strict=False):
            box = replace(field, label=f"{item.label}: {name}", mark=self.MARK)
            entry, size = table.row_giving(name), sizes.get(name.lower(), 1)
            assert isinstance(entry, Entry)
            is_linked = bool(sizes) and 0 < size <= MOST_LINKED and self.HAS_TEXT
            box = replace(box, repeat=size if is_linked else 1)
            # Linked boxes say what it takes.
            unsaid = (column for column in columns if not (is_linked and column in of_sizes))
            figures = dict(filter(None, (_figure(name, column, maker.rules.library) for column in unsaid)))
            words = ", ".join(f"{heading}\u00a0{figure}" for heading, figure in figures.items())
            text = maker.blocks(table.text_of(entry), entry.at) if self.HAS_TEXT else ""
            title, tracks = maker.inline(entry.printed[0], entry.at), tuple(_tracks(info, table, entry, maker))
            lines.append(ChecklistLine((box,), title, text, words, name, tracks=tracks))
        for number, field in enumerate(item.fields[len(names) :], 1):
            lines.append(ChecklistLine((replace(field, control="text", label=f"{item.label} {number}"),)))
        words = maker.labels["choose_more" if info.given else "choose"]
        count = info.picks if info.picks.isdecimal() else f"({info.picks})"
        hint = words.replace("#", count) if info.picks and not item.description else ""
        fields, under = tuple(line.field for line in lines), tuple(track for line in lines for track in line.tracks)
        return replace(item, fields=fields, under=under, data=Checklist(tuple(lines), hint))

    def rows(self, items: list[Item], frame: Frame) -> Iterator[ItemRow]:
        for item in items:
            checklist: Checklist = replace(item.data, has_text=any(line.text for line in item.data.entries))
            across = _columns(checklist, frame)
            letters = max(1, (frame.width + GUTTER) / across - _marks_width(checklist)) / LETTER
            together = max(MOST_LINES_TOGETHER, LINES_TO_A_WRITING_LINE * frame.most_lines)
            room = (frame.inside + GUTTER) / across - GUTTER - OPTION_DOT
            entries = [_with_tracks_broken(line, room, frame) for line in checklist.entries]
            for number, run in enumerate(_runs(entries, letters, together * across)):
                hint = checklist.hint if number == 0 else ""
                shares = [replace(checklist, entries=share) for share in _shared(run, letters, across)]
                cells = tuple(Cell(replace(item, data=share), 100 / across, frame.label(item)) for share in shares)
                yield ItemRow("checklist", cells, titled=number == 0, hint=hint)

    def eased(self, row: ItemRow) -> int:
        return max(len(cell.item.data.entries) for cell in row.cells)


class MarksPart(ChecklistPart):
    """Joins the checklists of its marks into one."""

    def finished(self, item: Item, info: ValueInfo, maker: "ItemMaker") -> Item:
        assert isinstance(info.type, MarksType)
        marks = [maker.item(maker.rules.values[id]) for id in info.type.choices if id not in maker.rules.hidden]
        entries: dict[str, ChecklistLine] = {}
        write_ins = []
        for mark in marks:
            for line in mark.data.entries:
                if not line.name:
                    write_ins.append(replace(line, caption=mark.label))
                elif earlier := entries.get(line.entry):
                    entries[line.entry] = replace(earlier, fields=(*earlier.fields, line.field))
                else:
                    entries[line.entry] = line
        hints = {mark.label: mark.data.hint for mark in marks if not item.description}
        hint = " · ".join(f"{label}: {hint}" for label, hint in hints.items() if hint)
        if len(set(hints.values())) == 1:
            hint = marks[0].data.hint
        checklist = Checklist((*entries.values(), *write_ins), hint, tuple(mark.label for mark in marks))
        fields = tuple(field for mark in marks for field in mark.fields)
        return replace(item, kind="checklist", fields=fields, data=checklist)


class OptionsPart(ChecklistPart):
    STANDS_ALONE = False
    MARK = "dot"
    HAS_TEXT = False

    def finished(self, item: Item, info: ValueInfo, maker: "ItemMaker") -> Item:
        """They are often a scale, so what is given keeps its place in the list."""
        item, names = super().finished(item, info, maker), rows_in(maker.rules.library, info.table).result_names
        lines = sorted(item.data.entries, key=lambda line: names.index(line.entry) if line.name else len(names))
        return replace(item, data=replace(item.data, entries=tuple(lines)))

    def rows(self, items: list[Item], frame: Frame) -> Iterator[ItemRow]:
        """On a wide sheet several share a row, if that takes fewer lines."""
        lengths = [_line_length(item) for item in items]
        shares = [length / sum(lengths) for length in lengths]
        room = max(1, LINE_USED * (frame.inside - GUTTER * (len(items) - 1)))
        lines_apart = sum(math.ceil(length / frame.inside) for length in lengths)
        if math.ceil(sum(lengths) / room) < lines_apart and min(shares) * frame.width >= NARROWEST_OPTIONS:
            cells = (Cell(item, 100 * share, frame.label(item)) for item, share in zip(items, shares, strict=True))
            yield ItemRow("option-line", tuple(cells))
        else:
            yield from (ItemRow("option-line", (Cell(item, 100, frame.label(item)),)) for item in items)

    def eased(self, row: ItemRow) -> int:
        return 1


def _tracks(choice: ValueInfo, table: Rows, entry: Entry, maker: "ItemMaker") -> Iterator[Item]:
    """An entry's own, but for those that the author places."""
    rules = maker.rules
    placed = rules.hidden | {id for section in rules.sections for id in section.values}
    for field in () if rules.arrangement.artwork else table.fields.values():
        info = rules.values.get(track_id(choice.id, entry, field)) if field.drawn_as else None
        if info and info.owner == choice.id and info.id not in placed:
            yield replace(maker.item(info), label=field.label)


def _with_tracks_broken(line: ChecklistLine, room: float, frame: Frame) -> ChecklistLine:
    tracks = (
        replace(track, data=track.data.broken(room - CAPITAL * len(track.label), frame.density))
        for track in line.tracks
    )
    return replace(line, tracks=tuple(tracks))


def _line_length(item: Item) -> float:
    options = sum(OPTION_DOT + LETTER * (len(line.entry) or WRITE_IN_LETTERS) for line in item.data.entries)
    return float(CAPITAL * len(item.label) + LETTER * len(item.data.hint) + options)


def _read_columns(info: ValueInfo, rules: Rules) -> list[Column]:
    """What the sheet's formulas take from a choice's entries, which a player with a pencil needs too."""
    formulas = (variable.rule for id, variable in rules.library.values.items() if id not in rules.hidden)
    nodes = (node for formula in formulas if formula for node in walk(formula))
    marks = (other.id for other in rules.values.values() if info.owner and other.owner == info.owner)
    targets = [Name(id) for id in (info.id, info.owner, *marks)]
    columns = (node for node in nodes if isinstance(node, Column) and node.target in targets)
    return [column for column in dict.fromkeys(columns) if _is_printed(column, rules.library)]


def _is_printed(column: Column, library: Library) -> bool:
    table = library.tables[column.table]
    if not isinstance(table, Rows):
        return False
    field = table.fields.get(table.paths[column.column].steps[0])
    return not (field and field.hidden)


def _figure(name: str, column: Column, library: Library) -> tuple[str, str] | None:
    """Its heading and its number."""
    table = rows_in(library, column.table)
    with suppress(RulepressError):
        fixed = fixed_value(table.beside(name, column.column), library)
        if fixed and (is_number(fixed.value) or read_number(typeset(fixed.value)) is not None):
            return table.heading(column.column), typeset(fixed.value)
    return None


def _gives_sizes(column: Column, names: Sequence[str], sizes: Mapping[str, int], library: Library) -> bool:
    figures = ((_figure(name, column, library) or ("", "1"))[1] for name in names)
    return list(figures) == [str(sizes.get(name.lower(), 1)) for name in names]


def _marks_width(checklist: Checklist) -> float:
    """As in part-checklist.html."""
    return sum(max(5, 1.5 * len(mark) + 1.5) for mark in checklist.marks)


def _columns(checklist: Checklist, frame: Frame) -> int:
    entries = checklist.entries
    lengths = sorted(len(line.name + line.text + line.figures) + 3 * (line.field.repeat - 1) for line in entries)
    # The longest few names may take two lines, unless there is room to spare.
    may_wrap = frame.density in (SNUG, DENSE) and not any(line.text for line in entries)
    longest = lengths[(len(lengths) - 1) * 3 // 4] if may_wrap else lengths[-1]
    tracks = (track for line in entries for track in line.tracks)
    tracked = (CAPITAL * len(one.label) + one.data.length(len(one.fields), frame.density) + GUTTER for one in tracks)
    narrowest = min(NARROWEST_TEXT, 7 + max([LETTER * max(longest, 10), *tracked])) + _marks_width(checklist)
    return max(1, min(int((frame.width + GUTTER) / (narrowest + GUTTER)), math.ceil(len(entries) / 2), MOST_COLUMNS))


def _lines(entry: ChecklistLine, letters: float) -> int:
    blocks = re.split(r"</p>|</li>|<br>", f"{entry.name} {entry.figures} {entry.text}")
    words = sum(math.ceil(len(re.sub("<.*?>", "", block).strip()) / letters) for block in blocks) or 1
    return words + sum(len(track.data.lines) for track in entry.tracks)


def _runs(entries: Sequence[ChecklistLine], letters: float, most_lines: float) -> list[list[ChecklistLine]]:
    runs: list[list[ChecklistLine]] = [[]]
    for entry in entries:
        if runs[-1] and sum(_lines(one, letters) for one in [*runs[-1], entry]) > most_lines:
            runs.append([])
        runs[-1].append(entry)
    return runs


def _shared(entries: Sequence[ChecklistLine], letters: float, across: int) -> list[tuple[ChecklistLine, ...]]:
    """In columns that are as even as can be."""
    height = math.ceil(sum(_lines(entry, letters) for entry in entries) / across)
    while len(columns := _runs(entries, letters, height)) > across:
        height += 1
    return list(map(tuple, columns))
