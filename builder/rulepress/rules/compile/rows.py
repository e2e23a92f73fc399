"""Compiles a field of rows into a value for each cell, and a list for each column."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING

from rulepress.diagnostics import Position, RulepressError, fault, nearest
from rulepress.formula.library import Variable
from rulepress.formula.link import UnknownNameError
from rulepress.formula.members import relabelled, with_printed_names
from rulepress.formula.tree import Call, Expr, Literal, Name
from rulepress.formula.values import make_id
from rulepress.rules.compile.choices import ChoiceMaker
from rulepress.rules.types.rows import ROW_NAME, RowsType
from rulepress.schema.shapes import clash, flag_of, pairs_of, text_of
from rulepress.schema.spec import AspectSpec, ColumnSpec, FieldSpec, readable
from rulepress.schema.value_types import FIELD_TYPES
from rulepress.source import limits
from rulepress.source.yaml import Map, Node, Text, is_blank, text_at

if TYPE_CHECKING:
    from rulepress.rules.compile.declarations import ValueMaker

USUAL_ROWS = 4
OF_MENUS = ("menu", "pick", "where", "without", "weight", "prefer", "points", "cost")
CELL_KEYS = ("span", "absent", "formula", "text")
ROW = "row"
"""In a column's formulas, the name or number of the row."""


@dataclass(frozen=True)
class _Line:
    id: str
    number: int
    name: str = ""
    formulas: dict[str, Text] = field(default_factory=dict)
    """Its own, by column."""
    key: str = ""
    spans: dict[str, int] = field(default_factory=dict)
    """By column, the width of a cell that has more than one, or 0 for one that is absent."""
    texts: dict[str, Text] = field(default_factory=dict)
    """By column, the words that are printed in place of a field."""


def _cell_keys(node: Map) -> dict[str, Node]:
    for key in node:
        if key not in CELL_KEYS:
            raise fault(f"unknown key `{key}`", key.at, nearest(key, CELL_KEYS, "keys"))
    return {str(key): value for key, value in node.items()}


class RowMaker:
    def __init__(self, maker: "ValueMaker", id: str, spec: FieldSpec, start: Expr | None) -> None:
        self.maker, self.compiler, self.id, self.spec, self.start = maker, maker.compiler, id, spec, start
        self.columns = {name: self._spelt_out(column) for name, column in spec.columns.items()}
        if not 0 < len(self.columns) <= limits.ROW_COLUMNS:
            hint = "List them under `columns`, as in `columns: [Item, Notes]`."
            raise fault(f"`{spec.key}` needs from 1 to {limits.ROW_COLUMNS} columns", spec.key.at, hint)
        self.lines = self._lines()
        self._with_blanks: set[str] = set()
        self.type = RowsType(
            rows=tuple(line.id for line in self.lines),
            names=tuple(line.name for line in self.lines if line.name),
            columns=tuple(self.columns),
            headings=tuple(column.name for column in self.columns.values()),
            marks=tuple(name for name, column in self.columns.items() if column.is_marked),
            spans=tuple((line.id, name, width) for line in self.lines for name, width in line.spans.items()),
            has_headings=spec.headings is not False,
            has_row_names=spec.row_names is not False,
            words=tuple(
                (line.id, name, str(text))
                for line in self.lines
                for name, text in line.texts.items()
                if not self.columns[name].hide
            ),
        )

    def _spelt_out(self, column: ColumnSpec) -> ColumnSpec:
        """`Qty: number` names a type, as it does for a field."""
        word = (column.formula or "").lower()
        if word in FIELD_TYPES and word not in self.compiler.declared["value"] and word not in self.spec.columns:
            column = column.with_keys(type=word, formula=None)
        if column.type not in (None, "text", "number", "die", "tick", "track"):
            raise fault(f"a column cannot be of the type `{column.type}`", column.key.at, "Make it a field of its own.")
        if column.marks or column.links or column.across:
            raise fault(
                "a column cannot have `marks`, `links` or `across`", column.key.at, "Make it a choice of its own."
            )
        if column.is_chosen and column.type not in (None, "text"):
            hint = "Remove `type`. For a number, look it up in a column beside this one."
            raise fault(f"the column `{column.key}` holds the names of a list, which are text", column.key.at, hint)
        if unfit := column.raises or column.size:
            raise fault(f"a column cannot have `{unfit.under}`", unfit.at, "Make it a choice of its own.")
        if not column.is_chosen and (idle := next((key for key in OF_MENUS if getattr(column, key)), None)):
            raise fault(f"the column `{column.key}` has no list for `{idle}`", column.key.at, "Give it `from`.")
        if column.slots:
            raise fault("a column cannot have `slots`", column.key.at, "Give the field more `rows`.")
        if column.formula and (
            column.is_chosen or column.type == "track" or column.boxes or column.ticks or column.show
        ):
            raise fault(f"the column `{column.key}` is filled in by the player", column.formula.at, "Remove `formula`.")
        return column

    def _lines(self) -> list[_Line]:
        rows = self.spec.rows if self.spec.names is None else self.spec.names
        if rows is None or isinstance(rows, Text):
            return [_Line(str(number), number) for number in range(1, (self.maker.count(rows) or USUAL_ROWS) + 1)]
        if ROW_NAME in self.columns:
            hint = f"Give it another key, and `label: {self.columns[ROW_NAME].name}`."
            raise fault("these rows have names, so no column can be `name`", self.columns[ROW_NAME].key.at, hint)
        keys: dict[str, Text] = {}
        lines = []
        for number, (key, node) in enumerate(pairs_of(rows), 1):
            if not make_id(key):
                raise fault(f"`{key}` has no letter or digit to make an id from", key.at, "Name it, and set `label`.")
            if (earlier := keys.setdefault(make_id(key), key)) is not key:
                raise clash(make_id(key), key, earlier)
            lines.append(self._named_line(key, node, number))
        if not 0 < len(lines) <= limits.SLOTS:
            raise fault(f"`{self.spec.key}` needs from 1 to {limits.SLOTS} rows", rows.at, "Change the list of names.")
        return lines

    def _named_line(self, key: Text, node: Node, number: int) -> _Line:
        if not (isinstance(node, Map) or is_blank(node)):
            hint = f"Say which column it is for: `{key}: {{{list(self.columns)[-1]}: …}}`."
            raise fault(f"the row `{key}` takes columns with their formulas", node.at, hint)
        name, formulas, spans, texts = readable(key), {}, dict[str, int](), {}
        for word, text in node.items() if isinstance(node, Map) else ():
            column = self.columns.get(make_id(word))
            if column and isinstance(text, Map):
                keys = _cell_keys(text)
                spans |= self._spans(make_id(word), keys, spans, text.at)
                if "text" in keys and "formula" in keys:
                    raise fault("`text` and `formula` cannot both be given", text.at, "Keep one of them.")
                if "text" in keys:
                    texts[make_id(word)] = text_of(keys["text"])
                if "formula" not in keys:
                    continue
                text = keys["formula"]
            if column and (column.is_chosen or column.type == "track" or column.boxes):
                raise fault(f"the column `{word}` is filled in by the player", word.at, "Give it `start` or `given`.")
            if column:
                formulas[make_id(word)] = text_of(text)
            elif word == "label":
                name = str(text_of(text)) or name
            else:
                raise fault(f"there is no column `{word}`", word.at, nearest(word, self.columns, "columns"))
        if clashing := next((text for column, text in (formulas | texts).items() if spans.get(column) == 0), None):
            raise fault(f"the row `{key}` has no cell for this", clashing.at, "Remove it.")
        return _Line(make_id(key), number, name, formulas, readable(key), spans, texts)

    def _spans(self, column: str, keys: dict[str, Node], taken: dict[str, int], at: Position) -> dict[str, int]:
        """From `{span: 2}` or `{absent: yes}`. The cells that another spans are absent."""
        shown = [name for name, other in self.columns.items() if not other.hide]
        following = shown[shown.index(column) + 1 :] if column in shown else []
        spans = {}
        if "span" in keys:
            width = text_of(keys["span"])
            if width not in map(str, range(1, len(following) + 2)):
                hint = f"Give a number from 1 to {len(following) + 1}, the columns from here to the last."
                raise fault(f"`span` cannot be `{width}`", width.at, hint)
            spans = {column: int(width)} | dict.fromkeys(following[: int(width) - 1], 0)
        if "absent" in keys and flag_of(keys["absent"]):
            spans = {column: 0}
        if not spans.keys().isdisjoint(taken):
            raise fault("another cell of this row spans this one", at, "Shorten its `span`.")
        return spans

    def variable(self) -> Variable:
        members = {}
        for name, column in self.columns.items():
            self._declare_source(name, column)
            members[name] = self._helper(f"{self.id}__{name}", column, partial(self._whole_column, name))
        for line in self.lines:
            for name, column in self.columns.items():
                self._declare_cell(line, name, column)
                if line.name:
                    members[f"{line.id}.{name}"] = self._cell(line, name)
        for name, column in self.columns.items():
            if column.fraction and not column.formula and not any(name in line.formulas for line in self.lines):
                raise fault("`fraction` does nothing here", column.key.at, "It works with `formula`. Remove it.")
        notes = (f"{column.name}: {column.description}" for column in self.columns.values() if column.description)
        description = " ".join(filter(None, [self.spec.description, *notes]))
        self.maker.refine(self.id, type=self.type, calculated=True, description=description)
        first = next(iter(self.columns))
        rule = Literal(tuple(self.type.names)) if self.type.names else self._linked(members[first])
        return Variable(id=self.id, label=self.spec.name, rule=rule, written=rule, kind="list", members=members)

    def _cell(self, line: _Line, column: str) -> str:
        return self.type.cell(self.id, line.id, column)

    def _source(self, column: str) -> str:
        """The value that a column's cells are dealt from, whose id no row or column can have."""
        return f"{self.id}___{column}"

    def _linked(self, id: str) -> Expr:
        return self.compiler.link(Name(id, at=self.spec.key.at))

    def _helper(self, id: str, column: ColumnSpec, make: Callable[[], Variable]) -> str:
        """Declares a value that formulas use, but that is no part of a character."""

        def compile_value() -> None:
            self.compiler.library.values[id] = make()

        self.compiler.declare("value", id, column.key, compile_value)
        return id

    def _whole_column(self, name: str) -> Variable:
        cells = [self._cell(line, name) for line in self.lines]
        rule = Call("[]", tuple(map(self._linked, cells)), at=self.columns[name].key.at)
        label, table = f"{self.spec.name} {self.columns[name].name}", self.compiler.library.values[cells[0]].drawn_from
        return Variable(id=f"{self.id}__{name}", label=label, rule=rule, kind="list", drawn_from=table)

    def _declare_source(self, name: str, column: ColumnSpec) -> None:
        if column.is_chosen:
            choice = column.with_keys(show=None, given=None, menu=column.menu is not False)
            ChoiceMaker(self.maker, self._source(name), choice).declare()
            self.maker.refine(self._source(name), role="cell", owner=self.id)

    def _declare_cell(self, line: _Line, name: str, column: ColumnSpec) -> None:
        id, formula = self._cell(line, name), line.formulas.get(name) or column.formula
        label = f"{line.name or f'{self.spec.name} {line.number}'}: {column.name}"
        has_no_field = line.spans.get(name) == 0 or name in line.texts
        if has_no_field:
            make = partial(self._without_field, id, label)
        elif formula:
            make = partial(self._calculated, id, label, line, name, formula)
        else:
            make = partial(self._entered, id, label, line, name)
        # Numbered rows go altogether if their first column does.
        if line.name or name != next(iter(self.columns)):
            make = partial(self._or_blank, make, id, label, line, column)
        self.maker.declare(id, column, make, group="field", role="cell", owner=self.id, lines=column.lines or 1)
        if column.hide or has_no_field:
            self.maker.hidden.add(id)

    def _without_field(self, id: str, label: str) -> Variable:
        self.maker.refine(id, calculated=True)
        return Variable(id=id, label=label, rule=Literal(None), kind="text")

    def _or_blank(self, make: Callable[[], Variable], id: str, label: str, line: _Line, column: ColumnSpec) -> Variable:
        """Without the playbook or genre that its formula needs, a cell is one to write in."""
        try:
            return make()
        except RulepressError as error:
            follows_a_blank = line.id in self._with_blanks
            if not self.compiler.lenient or not (isinstance(error, UnknownNameError) or follows_a_blank):
                raise
        self._with_blanks.add(line.id)
        keys = {key: value for key, value in column.given().items() if key in ("key", "type", "boxes", "show")}
        return self.maker.entered(id, FieldSpec(**keys, label=text_at(label, column.key.at)), None)

    def _aliases(self, line: _Line, own: str) -> dict[str, Expr]:
        """In its own formula, a column's id is that of the character's value."""
        aliases: dict[str, Expr] = {name: Name(self._cell(line, name)) for name in self.columns if name != own}
        if ROW not in self.compiler.declared["value"]:
            aliases.setdefault(ROW, Literal(relabelled(line.name, line.key) if line.name else line.number))
        return aliases

    def _once_used(self, rule: Expr, line: _Line, columns: list[str]) -> Expr:
        """A numbered row stays empty until one of `columns` has something in it."""
        if line.name or not columns:
            return rule
        used = Call("[]", tuple(self._linked(self._cell(line, name)) for name in columns))
        return Call("if", (used, rule, Literal(None)), at=rule.at)

    def _written_columns(self) -> list[str]:
        return [name for name, column in self.columns.items() if not column.formula and not column.is_marked]

    def _calculated(self, id: str, label: str, line: _Line, name: str, formula: Text) -> Variable:
        keys = {key: value for key, value in self.columns[name].given().items() if key in AspectSpec.KEYS}
        keys["formula"] = formula
        spec = AspectSpec(**keys)
        variable = self.maker.worked_out(id, label, spec, self._aliases(line, name))
        assert variable.rule
        return replace(variable, rule=self._once_used(variable.rule, line, self._written_columns()))

    def _entered(self, id: str, label: str, line: _Line, name: str) -> Variable:
        column = self.columns[name]
        keys = {key: value for key, value in column.given().items() if key in FieldSpec.KEYS}
        keys |= {"label": text_at(label, column.key.at), "start": None}
        start, dealt = self._start(line, name)
        if column.is_chosen:
            keys["type"] = "text"
        variable = self.maker.entered(id, FieldSpec(**keys), start)
        if column.is_chosen:
            self._linked(self._source(name))
            choice = self.maker.infos[self._source(name)]
            table = self.compiler.library.origin(Name(self._source(name)))
            variable = replace(variable, drawn_from=table.id if table else "")
            self.maker.refine(id, menu=choice.menu)
        leading = self._written_columns()[:1]
        if variable.rule and not dealt and name not in leading and not column.given_:
            return replace(variable, rule=self._once_used(variable.rule, line, leading))
        return variable

    def _start(self, line: _Line, name: str) -> tuple[Expr | None, bool]:
        """What a pre-rolled character has in a cell, and whether that is its share of a list."""
        column = self.columns[name]
        if column.is_several:
            return Call("item", (self._linked(self._source(name)), Literal(line.number)), at=column.key.at), True
        start = self.start if name == next(iter(self.columns)) else None
        if column.start is not None:
            start = self.maker.formula(column.start, column.type, self._aliases(line, name))
        if start and column.is_chosen:
            start = self._as_listed(start, name)
        leads = [name] == self._written_columns()[:1] and not line.name
        if start is None or (self.compiler.kinds.of(start) != "list" and not leads):
            return start, False
        # The list is rolled once, for all the rows.
        id = f"{self._source(name)}__start"
        if id not in self.compiler.declared["value"]:
            self._helper(id, column, partial(Variable, id=id, label=column.name, rule=start, kind="list"))
        return Call("item", (self._linked(id), Literal(line.number)), at=start.at), True

    def _as_listed(self, start: Expr, column: str) -> Expr:
        table = self.compiler.library.origin(self._linked(self._source(column)))
        for item in start.args if isinstance(start, Call) and start.name == "[]" else (start,):
            if table and isinstance(item, Literal) and table.hides(item.value):
                hint = "Move this `start` to the editions that have the entry."
                raise fault(f"this edition hides `{item.value}`", item.at or start.at, hint)
        return with_printed_names(start, table)
