"""A collection in a set of rules. Its fields are compiled when they are first asked for."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from rulepress.diagnostics import Position, RulepressError, fault, nearest
from rulepress.formula.conditions import KEYWORDS
from rulepress.formula.field_tables import FieldPath, FieldTable
from rulepress.formula.library import Row
from rulepress.formula.link import UnknownName, UnknownNameError
from rulepress.formula.ranges import Key
from rulepress.formula.tree import Call, Dice, Expr, Literal, Lookup
from rulepress.formula.values import Value, make_id
from rulepress.rules.collections import cells
from rulepress.rules.collections.formulas import EntryFormula
from rulepress.rules.collections.model import NAMING_FIELDS, Entry, EntryField
from rulepress.rules.compile.cells import without_emphasis
from rulepress.rules.compile.compiler import Compiler
from rulepress.schema.collections import CollectionSpec, EntryFormulaSpec, EntrySpec
from rulepress.schema.spec import readable
from rulepress.source import limits
from rulepress.source.comments import uncommented
from rulepress.source.data.model import check_count
from rulepress.source.yaml import Map, Node, Seq, Text, text_at

FORMULA = re.compile(r"(?<!\\)\{\{((?:(?!\{\{).)+?)\}\}", re.DOTALL)
_LINK = re.compile(r"\[\[(?:[^\[\]|]*\||[^\[\]|/]*/)?([^\[\]|]+)\]\]")
_BLANKS: dict[str, Value] = {"text": "", "number": None, "tick": False, "list": ()}


class Compendium:
    def __init__(self, id: str, spec: CollectionSpec, compiler: Compiler) -> None:
        self.id, self.compiler, self.at = id, compiler, spec.key.at
        self.label = str(spec.label or readable(spec.key))
        self.layout, self.conditions = spec.layout, spec.require or ()
        check_count(len(spec.records or ()), self.at)
        self.records = tuple(_record(id, record) for id, record in (spec.records or {}).items())
        self.fields = _fields(spec, self.records)
        """In the order written, without the name, `only` and `except`."""
        self._by_id = {make_id(record.name): record for record in reversed(self.records)}
        self._by_id |= {record.id: record for record in self.records}
        self._hidden = frozenset(spec.hidden)
        self._formulas: dict[tuple[str, Position], EntryFormula] = {}
        self._derived: dict[tuple[str, str], Expr] = {}
        self._checked: set[tuple[str, ...]] = set()
        self._open: list[tuple[str, str]] = []

    def find(self, name: str) -> Entry | None:
        return self._by_id.get(make_id(name))

    def hides(self, name: str) -> bool:
        return make_id(name) in self._hidden and not self.find(name)

    def named(self, name: str, at: Position | None) -> Entry:
        if record := self.find(name):
            return record
        raise self.lacks(name, at)

    def lacks(self, name: str, at: Position | None) -> RulepressError:
        hint = nearest(name, (record.name for record in self.records), "entries")
        hint += " An entry that an edition hides can only be named inside `::: only`."
        return UnknownNameError([UnknownName("error", f"`{self.id}` has no entry `{name}`", at or self.at, hint)])

    def path(self, written: str, at: Position | None) -> tuple[str, ...]:
        """The steps of a field as an author names it: `Casting Time`, or `school.name`."""
        whole = make_id(written) or written
        steps = (whole,) if whole in self.fields else tuple(map(make_id, written.split(".")))
        self.check_path(steps, at)
        return steps

    def check_path(self, steps: tuple[str, ...], at: Position | None) -> None:
        if steps in self._checked or steps == ("name",):
            return
        if steps[0] not in self.fields:
            raise self.lacks_field(steps[0], at)
        if steps[1:] and not any(self.node(record, steps) is not None for record in self.records):
            self.check_path(steps[:-1], at)
            around = [self.node(record, steps[:-1]) for record in self.records]
            if not all(map(cells.is_empty, around)):
                known = [key for node in around for key in cells.keys_inside(node)]
                message = f"no entry of `{self.id}` has `{steps[-1]}` inside `{'.'.join(steps[:-1])}`"
                raise fault(message, at, nearest(steps[-1], known, "keys there"))
        self._checked.add(steps)

    def lacks_field(self, id: str, at: Position | None) -> RulepressError:
        hint = nearest(id, ["name", *self.fields], "fields")
        if close := next((field for field in self.fields.values() if hint == f"Did you mean `{field.id}`?"), None):
            hint += f" It is first given at {close.at}."
        return UnknownNameError([UnknownName("error", f"`{self.id}` has no field `{id}`", at, hint)])

    def node(self, record: Entry, steps: Sequence[str]) -> Node | None:
        """A field as it was typed. None if the entry does not give it."""
        if steps[0] == "name":
            return text_at(record.name, record.at)
        node = record.fields.get(steps[0])
        for step in steps[1:]:
            node = cells.inside(node, step)
        return node

    def formula(self, text: Text) -> EntryFormula:
        if (text, text.at) not in self._formulas:
            self._formulas[text, text.at] = EntryFormula(self, text)
        return self._formulas[text, text.at]

    def cell(self, record: Entry, path: FieldPath) -> Expr:
        """A field as a formula, which mostly is a plain value."""
        if path.steps == ("name",):
            return Literal(record.name)
        node, field = self.node(record, path.steps), self.fields[path.steps[0]]
        kind = field.type if len(path.steps) == 1 else ""
        if node is None or cells.is_empty(node):
            if field.formula and kind:
                return self._worked_out(record, field, field.formula)
            return Literal(() if path.as_items else _BLANKS.get(kind))
        if (path.as_items and kind != "number") or kind == "list":
            node = _listed(cells.items_of(node), node)
        return self._guarded(record, field, node, "" if kind == "text" and not field.typed else kind)

    def _worked_out(self, record: Entry, field: EntryField, formula: Text) -> Expr:
        if (record.id, field.id) not in self._derived:
            self._enter(record, field, formula.at)
            try:
                self._derived[record.id, field.id] = self.formula(formula).folded(record)
            finally:
                self._open.pop()
        return self._derived[record.id, field.id]

    def _guarded(self, record: Entry, field: EntryField, node: Node, kind: str) -> Expr:
        self._enter(record, field, node.at)
        try:
            return self._expression(record, node, kind)
        finally:
            self._open.pop()

    def _enter(self, record: Entry, field: EntryField, at: Position) -> None:
        if (record.id, field.id) in self._open:
            names = [id for _, id in self._open[self._open.index((record.id, field.id)) :]]
            message = f"`{field.id}` of `{record.name}` depends on itself: {' → '.join([*names, field.id])}"
            raise fault(message, at, "Break the circle at one of them.")
        if len(self._open) > limits.NESTING:
            raise fault(f"this rests on a chain of over {limits.NESTING} fields", at, "Shorten the chain.")
        self._open.append((record.id, field.id))

    def _expression(self, record: Entry, node: Node, kind: str) -> Expr:
        if isinstance(node, Map):
            return self._expression(record, cells.name_in(node) or _listed(list(node), node), "")
        if isinstance(node, Seq):
            items = tuple(self._expression(record, item, "") for item in node if not cells.is_empty(item))
            return self._joined("[]", items, node.at)
        if kind == "tick" or (not kind and node.lower() in ("yes", "no", "true", "false")):
            return Literal(node.lower() in cells.TICKED)
        if kind != "text" and (number := cells.number_in(node)) is not None:
            return Literal(cells.number_value(node, number))
        if kind == "number" and node in cells.DASHES:
            return Literal(None)
        cells.unguarded(node, node.at)
        if "{{" not in node:
            return Literal(plain_words(node))
        pieces = FORMULA.split(node)
        exprs = [
            self.formula(text_at(piece, node.at)).folded(record) if index % 2 else Literal(plain_words(piece))
            for index, piece in enumerate(pieces)
            if piece
        ]
        return exprs[0] if len(exprs) == 1 else Call("text", tuple(exprs), at=node.at)

    @staticmethod
    def _joined(name: str, items: tuple[Expr, ...], at: Position) -> Expr:
        values = tuple(item.value for item in items if isinstance(item, Literal) and not isinstance(item.value, tuple))
        return Literal(values) if len(values) == len(items) else Call(name, items, at=at)

    def filled(self, record: Entry, text: Text) -> str:
        """Markdown, with each formula that names one of the entry's fields worked out."""
        if "{{" not in text:
            return str(text)

        def printed(match: re.Match[str]) -> str:
            if text.count("`", 0, match.start()) % 2:
                return match[0]
            formula = self.formula(text_at(match[1], text.at))
            return formula.printed(record) if formula.paths else match[0]

        return FORMULA.sub(printed, text)

    def declare(self) -> None:
        """Makes the table that the collection's id calls: by an entry's name, or with none, for any entry."""
        deck = self.list_table(f"{self.id}__any", self.records)
        default = Lookup(deck.id, (), at=self.at) if self.records else Literal(None)
        self._add(self.id, self.records, FieldPath(), default=(default,))

    def list_table(self, id: str, records: Sequence[Entry], texts: Sequence[str] = ()) -> FieldTable:
        """Entries to roll for or choose from, each with its Markdown if `texts` are given."""
        rows = {}
        for number, record in enumerate(records, 1):
            told = texts[number - 1 : number]
            results = tuple(Literal(text) for text in (record.name, *told))
            rows[record] = Row((Key(str(number), ((number, number),)),), results, (record.name, *told), record.at)
        die = Dice(Literal(1), Literal(len(rows)), bare=True, at=self.at)
        columns = ("name", "text") if texts else ("name",)
        return self._table(id, rows, (), columns=columns, default=(die,), numbered=True)

    def table(self, path: FieldPath, at: Position | None, entry: str = "") -> FieldTable:
        self.check_path(path.steps, at)
        records = (self.named(entry, at),) if entry else self.records
        id = f"{self.id}__{'.'.join(path.steps)}{'[]' if path.as_items else ''}{f':{records[0].id}' if entry else ''}"
        made = self.compiler.library.tables.get(id)
        return made if isinstance(made, FieldTable) else self._add(id, records, path)

    def _add(self, id: str, records: Sequence[Entry], path: FieldPath, **details: Any) -> FieldTable:
        rows = {}
        for record in records:
            results = (Literal(record.name), *([self.cell(record, path)] if path.steps else []))
            rows[record] = Row((Key(record.name),), results, (record.name,) * len(results), record.at)
        # A sheet finds a row by its key alone, and formulas go on using the name that an edition has translated.
        renamed = [replace(row, keys=(Key(str(r.key)),)) for r, row in rows.items() if make_id(r.name) != r.id]
        return self._table(id, rows, renamed, columns=("name", *path.steps[-1:]), path=path, **details)

    def _table(self, id: str, rows: Mapping[Entry, Row], others: Sequence[Row], **details: Any) -> FieldTable:
        by_id = {make_id(record.name): row for record, row in reversed(list(rows.items()))}
        by_id |= {record.id: row for record, row in rows.items()}
        table = FieldTable(
            id,
            (*rows.values(), *others),
            title=self.label,
            headings=("", self.label, *details["columns"][1:]),
            at=self.at,
            listed=True,
            owner=self,
            by_id=by_id,
            inline=id != self.id,
            **details,
        )
        self.compiler.library.tables[id] = table
        return table


def plain_words(markdown: str) -> str:
    return without_emphasis(_LINK.sub(r"\1", uncommented(markdown)))


def _listed(items: Sequence[Node], like: Node) -> Seq:
    listed = Seq(items)
    listed.at = like.at
    return listed


def _record(id: str, spec: EntrySpec) -> Entry:
    fields = {field: node for field, (_, node) in spec.fields.items()}
    names = (fields.get(field) for field in NAMING_FIELDS)
    name = next((name for name in names if isinstance(name, Text) and not cells.is_empty(name)), spec.key)
    return Entry(id, spec.key, " ".join(plain_words(name).split()), fields)


def _fields(spec: CollectionSpec, records: Sequence[Entry]) -> dict[str, EntryField]:
    declared = spec.fields | spec.derived
    headings: dict[str, Text] = spec.headings | {id: given.key for id, given in declared.items()}
    fields = {}
    for id, heading in headings.items():
        if id in (*NAMING_FIELDS, *KEYWORDS):
            continue
        found = cells.type_of([record.fields[id] for record in records if id in record.fields])
        fields[id] = EntryField(id=id, label=_label(heading), type=found, at=heading.at)
        for given in filter(None, (spec.derived.get(id), spec.fields.get(id))):
            if isinstance(given, EntryFormulaSpec) and not given.formula:
                raise fault(f"`{given.key}` has no formula", given.key.at, "Write it after the colon.")
            field = fields[id]
            fields[id] = replace(
                field,
                label=str(given.label or field.label),
                type=given.type or field.type,
                unit=str(given.unit or field.unit),
                hidden=field.hidden or bool(given.hide),
                declared=True,
                typed=field.typed or bool(given.type),
                formula=given.formula if isinstance(given, EntryFormulaSpec) else field.formula,
            )
    return fields


def _label(heading: Text) -> str:
    """A key of two letters, such as `hp`, is an abbreviation."""
    if heading.islower() and heading.isascii() and len(heading) == 2:
        return heading.upper()
    return readable(heading)
