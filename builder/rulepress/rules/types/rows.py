"""Rows with columns. Each cell is a value of its own, `attacks__1__hit`, and the whole is its first column."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rulepress.diagnostics import Position, Report, counted, fault, nearest
from rulepress.formula.tree import Literal
from rulepress.formula.values import Value, is_number, make_id, to_json, typeset
from rulepress.rules.types.base import Typed, ValueType
from rulepress.source.yaml import Map, Seq, Text

if TYPE_CHECKING:
    from rulepress.rules.model import Rules, ValueInfo

ROW_NAME = "name"
"""The key that says which of the named rows a mapping is."""


def _place(typed: object) -> Position | None:
    return typed.at if isinstance(typed, Text | Seq | Map) else None


@dataclass(frozen=True)
class RowsType(ValueType):
    NAME = PART = "rows"
    KIND = "list"

    rows: Sequence[str] = ()
    """Their ids: numbers from 1, unless they have names."""
    names: Sequence[str] = ()
    columns: Sequence[str] = ()
    headings: Sequence[str] = ()
    marks: Sequence[str] = ()
    """The columns of ticks and tracks, which are never blank."""
    spans: Sequence[tuple[str, str, int]] = ()
    """The row and column of each cell that is not one column wide, and its width. One that is absent has 0."""
    has_headings: bool = True
    has_row_names: bool = True
    words: Sequence[tuple[str, str, str]] = ()
    """The row and column of each cell that is printed words and no field, with their Markdown."""

    def cell(self, id: str, row: str, column: str) -> str:
        return f"{id}__{row}__{column}"

    def span(self, row: str, column: str) -> int:
        return next((width for *place, width in self.spans if place == [row, column]), 1)

    def words_in(self, row: str, column: str) -> str:
        return next((text for *place, text in self.words if place == [row, column]), "")

    def has_value(self, row: str, column: str) -> bool:
        return bool(self.span(row, column)) and not self.words_in(row, column)

    def cells(self, id: str) -> list[str]:
        return [self.cell(id, row, column) for row in self.rows for column in self.columns]

    def field_names(self, info: "ValueInfo", values: Sequence[Value]) -> list[str]:
        return []

    def split(self, typed: str) -> str | list[str]:
        return typed.split(",")

    def given(self, id: str, typed: Typed, rules: "Rules", report: Report) -> dict[str, Value]:
        """A numbered row that is not given is empty. A named one follows its rules."""
        rows = dict(self._named(id, typed, report) if self.names else self._numbered(id, typed, report))
        values: dict[str, Value] = {}
        for row in self.rows:
            if not self.names and not rows.get(row):
                cells = (self.cell(id, row, column) for column in self.columns)
                entered = (cell for cell in cells if not rules.values[cell].calculated)
                values |= {cell: rules.library.values[cell].coerce(None) for cell in entered}
            for key, node in rows.get(row, {}).items():
                if make_id(key) in self.columns and not self.has_value(row, make_id(key)):
                    report.error(f"this row of `{id}` has no `{key}`", _place(key), "Put it in another column.")
                elif make_id(key) in self.columns:
                    cell = self.cell(id, row, make_id(key))
                    values |= rules.values[cell].type.given(cell, node, rules, report)
                else:
                    _no_place(f"`{id}` has no column `{key}`", key, nearest(key, self.columns, "columns"), report)
        return values

    def _numbered(self, id: str, typed: Typed, report: Report) -> Iterator[tuple[str, Mapping[str, Typed]]]:
        rows = typed if isinstance(typed, list) else [typed]
        for row, given in zip(self.rows, rows, strict=False):
            if isinstance(given, Mapping):
                yield row, given
            elif given:
                yield row, {self.columns[0]: given}
        if len(rows) > len(self.rows):
            message = f"`{id}` has room for {counted(len(self.rows), 'row')}, but is given {len(rows)}"
            _no_place(message, rows[len(self.rows)], "Raise `rows` in the rules.", report)

    def _named(self, id: str, typed: Typed, report: Report) -> Iterator[tuple[str, Mapping[str, Typed]]]:
        by_name = {make_id(name): row for name, row in zip(self.names, self.rows, strict=True)}
        for name, given in self._by_name(id, typed):
            if row := by_name.get(make_id(name)) or (make_id(name) in self.rows and make_id(name)):
                yield row, given if isinstance(given, Mapping) else {self.columns[0]: given}
            else:
                _no_place(f"`{id}` has no row `{name}`", name, nearest(name, self.names, "rows"), report)

    def _by_name(self, id: str, typed: Typed) -> Iterator[tuple[str, Typed]]:
        """From a mapping by name, a list of mappings that each have a name, or a list of names to tick."""
        if isinstance(typed, Mapping):
            yield from typed.items()
            return
        for given in filter(None, typed if isinstance(typed, list) else [typed]):
            if isinstance(given, str) and self.marks:
                yield given, {self.marks[0]: "yes"}
            elif isinstance(given, Mapping) and isinstance(name := given.get(ROW_NAME), str):
                yield name, {key: node for key, node in given.items() if key != ROW_NAME}
            else:
                hint = f"Write it as {{{ROW_NAME}: {self.names[0]}, {self.columns[0]}: …}}."
                raise fault(f"this row of `{id}` needs a name and its values", _place(given), hint)

    def _filled(self, id: str, values: Mapping[str, Value]) -> list[dict[str, Value]]:
        """For each row, the cells that `values` has."""
        cells = [
            {column: self.cell(id, row, column) for column in self.columns if self.has_value(row, column)}
            for row in self.rows
        ]
        return [{column: values[cell] for column, cell in row.items() if cell in values} for row in cells]

    def _in_use(self, row: Mapping[str, Value]) -> bool:
        return any(value if column in self.marks else value not in (None, ()) for column, value in row.items())

    def written(self, id: str, values: Mapping[str, Value]) -> dict[str, object]:
        filled = self._filled(id, values)
        if not any(filled):
            return {}
        rows = [{column: to_json(value) for column, value in row.items()} for row in filled]
        if self.names:
            return {id: [{ROW_NAME: name, **row} for name, row in zip(self.names, rows, strict=True) if row]}
        # An empty row between others keeps its place.
        rows = [row if self._in_use(cells) else {} for row, cells in zip(rows, filled, strict=True)]
        while rows and not rows[-1]:
            rows.pop()
        return {id: rows}

    def printed(self, id: str, values: Mapping[str, Value], rules: "Rules") -> str:
        """As in "Sword (Skilled, Hit +3); Bow (Hit +1)", or "Climb +3 (Trained)" if named rows have one figure."""
        lines, figure = [], self._only_figure(id, values, rules)
        for number, row in enumerate(self.rows):
            words = [self.names[number]] if self.names else []
            shown = []
            for column, heading in zip(self.columns, self.headings, strict=True):
                cell = self.cell(id, row, column)
                value = values.get(cell)
                if cell in rules.hidden or not self._in_use({column: value}) or value is False:
                    continue
                shown.append(cell)
                text = rules.values[cell].with_unit(typeset(value))
                if value is True:
                    words.append(heading)
                elif column == figure:
                    words[0] += f"\u00a0{text}"
                else:
                    words.append(f"{heading}\u00a0{text}" if words or column != self.columns[0] else text)
            if self.names and all(_is_caption(cell, values, rules) for cell in shown):
                continue
            if words[1:]:
                lines.append(f"{words[0]} ({', '.join(words[1:])})")
            elif words:
                lines.append(words[0])
        return "; ".join(lines)

    def summary(self, id: str, values: Mapping[str, Value], rules: "Rules") -> str:
        """Of a list of skills, those that are ticked, or else those that are not zero: "Climb +3, Swim +1"."""
        if not (figure := self._only_figure(id, values, rules)):
            return self.printed(id, values, rules)
        ticks = {
            row: [
                heading
                for column, heading in zip(self.columns, self.headings, strict=True)
                if values.get(cell := self.cell(id, row, column)) is True and cell not in rules.hidden
            ]
            for row in self.rows
        }
        ticked = [row for row in self.rows if ticks[row]]
        lines = []
        for row, name in zip(self.rows, self.names, strict=True):
            cell = self.cell(id, row, figure)
            if row in ticked or (not ticked and values.get(cell)):
                # A tick that they all have goes without saying.
                marks = [mark for mark in ticks[row] if not all(mark in ticks[other] for other in ticked)]
                told = f"{name}\u00a0{rules.values[cell].with_unit(typeset(values.get(cell)))}".strip()
                lines.append(f"{told} ({', '.join(marks)})" if marks else told)
        return ", ".join(lines)

    def _only_figure(self, id: str, values: Mapping[str, Value], rules: "Rules") -> str | None:
        """The column of named rows that needs no heading, because it holds numbers and all others are ticks."""
        shown = [
            (column, value)
            for row, cells in zip(self.rows, self._filled(id, values), strict=True)
            for column, value in cells.items()
            if self.cell(id, row, column) not in rules.hidden and value is not None and not isinstance(value, bool)
        ]
        is_alone = len({column for column, _ in shown}) == 1 and all(is_number(value) for _, value in shown)
        return shown[0][0] if self.names and is_alone else None


def _is_caption(cell: str, values: Mapping[str, Value], rules: "Rules") -> bool:
    """Fixed words, such as what a level of harm does, say nothing of a character."""
    rule = rules.library.values[cell].rule
    is_fixed = rules.values[cell].calculated and isinstance(rule, Literal) and rule.value == values[cell]
    return is_fixed and isinstance(values[cell], str)


def _no_place(message: str, typed: object, hint: str, report: Report) -> None:
    report.error(message, _place(typed), hint)


TYPE = RowsType
