"""Rows: a table, a choice's list or a collection."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

from rulepress.diagnostics import Position, RulepressError, fault, nearest
from rulepress.formula.display import display
from rulepress.formula.library import Library, Row, Table
from rulepress.formula.link import UnknownName, UnknownNameError
from rulepress.formula.odds import exact_odds
from rulepress.formula.ranges import Key
from rulepress.formula.tree import Dice, Expr, Literal
from rulepress.formula.values import Value, make_id, show, tidy
from rulepress.rules.compile.compiler import Compiler
from rulepress.rules.rows import cells
from rulepress.rules.rows.entries import NAME_PATH, TEXT_FIELDS, Entry, EntryField, FieldPath
from rulepress.rules.rows.formulas import EntryFormula
from rulepress.rules.rows.reading import CellReader
from rulepress.schema.spec import readable
from rulepress.source.yaml import Node, Text, text_at


def die_of(sides: int, at: Position | None) -> Dice:
    return Dice(Literal(1), Literal(sides), bare=True, at=at)


def numbered(number: int) -> tuple[Key]:
    return (Key(str(number), ((number, number),)),)


@dataclass(frozen=True, kw_only=True, eq=False)
class Rows(Table):
    """A column is compiled when a formula first names it, so a sheet stores only the columns that it reads."""

    rows: tuple[Entry, ...]
    at: Position
    compiler: Compiler = field(repr=False)
    known_as: str
    """The id by which its author calls it: that of the choice, for a choice's own list."""
    fields: dict[str, EntryField]
    """In the order written."""
    naming: str = ""
    """The id of the field that names the rows, if that has a heading."""
    is_collection: bool = False
    """Its rows are found by their names, and dice that open a cell are not rolled."""
    layout: Text | None = None
    line: Text | None = None
    """The layout of a stat line."""
    conditions: tuple[Text, ...] = ()
    hidden: frozenset[str] = frozenset()
    """The ids of the names of the rows that only other editions have."""
    hidden_keys: tuple[Key, ...] = ()
    """The numbers of such rows, which are no gaps."""
    taken_from: "Rows | None" = field(default=None, repr=False)
    """If these are some of another's rows, or the same rows under other keys."""
    columns: list[str] = field(default_factory=list)
    paths: list[FieldPath] = field(default_factory=list)
    """What each compiled column holds."""

    __eq__, __hash__ = object.__eq__, object.__hash__

    @property
    def whole(self) -> "Rows":
        return self.taken_from or self

    @property
    def library(self) -> Library:
        return self.compiler.library

    @cached_property
    def reader(self) -> CellReader:
        return self.taken_from.reader if self.taken_from else CellReader(self)

    @property
    def name_label(self) -> str:
        """The heading of the names, if they have one of their own."""
        return self.fields[self.naming].label if self.naming else ""

    # Finding a row

    @cached_property
    def _by_id(self) -> dict[str, Entry]:
        by_name = {make_id(entry.name): entry for entry in reversed(self.rows)}
        return by_name | {entry.id: entry for entry in self.rows}

    def entry(self, name: str) -> Entry | None:
        """By its key, or by its printed name."""
        return self._by_id.get(make_id(name))

    def named(self, name: str, at: Position | None) -> Entry:
        if entry := self.entry(name):
            return entry
        hint = nearest(name, (entry.name for entry in self.rows), "entries")
        hint += " An entry that an edition hides can only be named inside `::: only`."
        raise UnknownNameError([UnknownName("error", f"`{self.known_as}` has no entry `{name}`", at or self.at, hint)])

    @cached_property
    def is_keyed_by_words(self) -> bool:
        return self.key_count == 1 and not any(entry.keys[0].spans for entry in self.rows)

    @property
    def _is_called_by_name(self) -> bool:
        return self.is_collection and self.is_keyed_by_words

    def find(self, keys: Sequence[Value]) -> Row | None:
        return self.entry(show(keys[0])) if self._is_called_by_name else super().find(keys)

    def row(self, keys: Sequence[Value], at: Position | None) -> Row:
        if self._is_called_by_name:
            return self.named(show(keys[0]), at)
        if not self.find(keys) and any(key.matches(keys[0]) for key in self.hidden_keys):
            hint = "Give this edition `rows` of its own, or hide only a column of the row."
            raise fault(f"this edition hides the row of `{self.known_as}` for {show(keys[0])}", at or self.at, hint)
        return super().row(keys, at)

    def row_giving(self, result: Value) -> Row | None:
        return self.entry(show(result)) if self.is_collection else super().row_giving(result)

    def hides(self, name: Value) -> bool:
        return isinstance(name, str) and make_id(name) in self.hidden and not self.whole.entry(name)

    # Finding a field

    def holds_bonuses(self, id: str) -> None:
        """A column that raises a score prints with its signs."""
        if self.fields[id].signed is None:
            self.fields[id] = replace(self.fields[id], signed=True)

    def path(self, written: str, at: Position | None) -> tuple[str, ...]:
        """The steps of a field as an author names it: `Casting Time`, or `school.name`."""
        id = make_id(written) or written
        steps = (id,) if id in self.fields else tuple(map(make_id, written.split(".")))
        self.check_path(steps, at)
        return steps

    def check_path(self, steps: tuple[str, ...], at: Position | None) -> None:
        if steps == NAME_PATH.steps:
            return
        if steps[0] not in self.fields:
            raise self.lacks_field(steps[0], at)
        if steps[1:] and not any(self.node(entry, steps) is not None for entry in self.whole.rows):
            self.check_path(steps[:-1], at)
            around = [self.node(entry, steps[:-1]) for entry in self.whole.rows]
            if not all(map(cells.is_empty, around)):
                known = [key for node in around for key in cells.keys_inside(node)]
                message = f"no entry of `{self.known_as}` has `{steps[-1]}` inside `{'.'.join(steps[:-1])}`"
                raise fault(message, at, nearest(steps[-1], known, "keys there"))

    def lacks_field(self, id: str, at: Position | None) -> RulepressError:
        if not self.is_collection:
            known = (id for id in self.fields if id == make_id(id) and self.fields[id].role != "die")
            return fault(f"there is no column `{id}` here", at, nearest(id, known, "columns"))
        hint = nearest(id, dict.fromkeys(["name", *self.fields]), "fields")
        if close := next((field for field in self.fields.values() if hint == f"Did you mean `{field.id}`?"), None):
            hint += f" It is first given at {close.at}."
        return UnknownNameError([UnknownName("error", f"`{self.known_as}` has no field `{id}`", at, hint)])

    # Reading a cell

    def node(self, entry: Entry, steps: Sequence[str]) -> Node | None:
        """A field as it was typed. None if the entry does not give it."""
        if steps[0] == "name" and (self.is_collection or "name" not in self.fields):
            return text_at(entry.name, entry.at)
        node = entry.fields.get(steps[0])
        for step in steps[1:]:
            node = cells.inside(node, step)
        return node

    def cell(self, entry: Entry, path: FieldPath) -> Expr:
        return self.reader.cell(entry, path)

    def filled(self, entry: Entry, text: Text) -> str:
        return self.reader.filled(entry, text)

    def text_of(self, entry: Entry) -> str:
        """The Markdown that tells of an entry, as a checklist prints it."""
        nodes = (entry.fields.get(id) for id in TEXT_FIELDS if id != self.naming)
        if (node := next((node for node in nodes if not cells.is_empty(node)), None)) is None:
            return ""
        return cells.unguarded(self.filled(entry, text_at(cells.markdown_in(node), node.at)), node.at)

    def formula(self, text: Text) -> EntryFormula:
        return self.reader.formula(text)

    def each(self, text: Text, characters_values: frozenset[str]) -> list[Expr]:
        """A formula for each row, worked out as far as it needs no character."""
        formula = EntryFormula(self, text, characters_values)
        return [replace(formula.folded(entry), at=text.at) for entry in self.rows]

    def chances(self) -> list[Value]:
        """Of each row, by the table's own die. Without one they are all alike."""
        if not self.listed and len(self.default) == 1 and not self.library.inputs(self.default[0]):
            with suppress(RulepressError):
                chances = Counter[Row | None]()
                for result, chance in exact_odds(self.default[0], self.library).items():
                    chances[self.find([result])] += chance  # type: ignore[assignment]
                return [tidy(Fraction(chances[entry])) for entry in self.rows]
        return [Fraction(1, len(self.rows)) for _ in self.rows]

    # Columns for formulas

    def column(self, name: str, at: Position | None, within: int | None = None) -> int:
        steps = (name,) if within is None else (*self.paths[within].steps, name)
        self.check_path(steps, at)
        if steps == NAME_PATH.steps and self.naming and not self.is_collection and "name" not in self.fields:
            steps = (self.naming,)
        return self.compiled(FieldPath(steps))

    def items_column(self, column: int) -> int:
        steps = self.paths[column].steps
        is_name = steps in (NAME_PATH.steps, (self.naming,))
        return column if is_name else self.compiled(FieldPath(steps, as_items=True))

    def compiled(self, path: FieldPath) -> int:
        """The place of a field among the cells of each row."""
        if path not in self.paths:
            exprs = [self.cell(entry, path) for entry in self.rows]
            for entry, expr in zip(self.rows, exprs, strict=True):
                entry.cells.append(expr)
            self.paths.append(path)
            self.columns.append(path.steps[-1])
        return self.paths.index(path)

    def heading(self, column: int) -> str:
        steps = self.paths[column].steps
        return self.fields[steps[0]].label if len(steps) == 1 and steps[0] in self.fields else readable(steps[-1])

    def holder(self, key: Literal | None = None) -> "Rows":
        """A player may write in an entry that a choice does not offer. A sheet needs only the one that is named."""
        if key is None or not self._is_called_by_name:
            return self.whole if self.is_collection else self
        if key.value is None:
            raise fault("this names no entry", key.at, "Put an entry's name between the quotes.")
        entry = self.named(show(key.value), key.at)
        id = f"{self.whole.id}__{entry.id}__alone"
        made = self.library.tables.get(id)
        return made if isinstance(made, Rows) else self.rekeyed(id, [entry], [entry.keys], default=())

    # The same rows under other keys

    def rekeyed(self, id: str, entries: Iterable[Entry], keys: Iterable[tuple[Key, ...]], **changes: Any) -> "Rows":
        """Adds them to the library."""
        pairs = zip(entries, keys, strict=True)
        rows = tuple(replace(entry, keys=own, cells=list(entry.cells)) for entry, own in pairs)
        compiled: dict[str, Any] = {"columns": list(self.columns), "paths": list(self.paths)}
        table = replace(self, id=id, rows=rows, taken_from=self.whole, inline=True, **(compiled | changes))
        self.library.tables[id] = table
        return table

    def as_list(self, id: str = "", entries: Sequence[Entry] | None = None) -> "Rows":
        """Rows to roll for or choose from, whose first results are their names. A table with a die is one already."""
        if self.default and not self._is_called_by_name:
            return self
        if not self.is_keyed_by_words:
            raise fault(f"the table `{self.id}` has no die to choose with", self.at, "Give the table a `roll`.")
        id = id or f"{self.id}__any"
        if isinstance(made := self.library.tables.get(id), Rows):
            return made
        entries = self.rows if entries is None else entries
        die, table = die_of(len(entries), self.at), self
        if not self.is_collection:
            # The word that a row was looked up by becomes its first result.
            key = next(iter(self.fields))
            table = replace(self, columns=[key, *self.columns], paths=[FieldPath((key,)), *self.paths], taken_from=self)
            entries = [_with_key_first(entry) for entry in entries]
        keys = map(numbered, range(1, len(entries) + 1))
        headings = (display(die, self.library), *self.headings[1 if self.is_collection else 0 :])
        return table.rekeyed(id, entries, keys, default=(die,), headings=headings, listed=True)


def _with_key_first(entry: Entry) -> Entry:
    word = entry.keys[0].text
    return replace(entry, cells=[Literal(word), *entry.cells], printed=(word, *entry.printed))


def rows_in(library: Library, id: str) -> Rows:
    """Of a table that its author wrote."""
    table = library.tables[id]
    assert isinstance(table, Rows)
    return table
