"""Tables as they are typed, and the lists of choices, which are tables too."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches

from rulepress.diagnostics import Position, Report, RulepressError, counted, fault, nearest
from rulepress.formula.decks import DECKS, deck
from rulepress.formula.display import display
from rulepress.formula.library import Table
from rulepress.formula.link import UnknownNameError
from rulepress.formula.odds import exact_odds
from rulepress.formula.prose import in_words, said
from rulepress.formula.ranges import Key
from rulepress.formula.tree import Call, Expr, Literal, Lookup, Name, Repeat, rolls_own_table
from rulepress.formula.values import escaped, make_id
from rulepress.rules.compile.compiler import Compiler, unfinished
from rulepress.rules.compile.keys import read_keys, sorted_to_fit
from rulepress.rules.compile.typed_rows import TypedRow, add_table, shape_of
from rulepress.rules.rows import cells
from rulepress.rules.rows.table import Rows, die_of, numbered, rows_in
from rulepress.schema.shapes import clash, text_of
from rulepress.schema.spec import InnerTableSpec, TableSpec, readable
from rulepress.source import limits
from rulepress.source.yaml import QUOTE_IT, Map, Node, Seq, Text, is_blank, map_at, seq_at, text_at

_DIE = re.compile(r"[0-9]?d(?:[0-9]{1,4}|%)", re.IGNORECASE)
_COMMA = f"Inside {{ }} and [ ] a comma starts the next item. {QUOTE_IT}"


def check_size(rows: int, columns: int, at: Position) -> None:
    if rows > limits.TABLE_ROWS or columns > limits.TABLE_COLUMNS:
        hint = f"The limit is {limits.TABLE_ROWS} rows and {limits.TABLE_COLUMNS} columns."
        raise fault("this table is too large", at, hint)
    if not rows:
        raise fault("this table or list is empty", at, "Give it some entries.")


def table_named(compiler: Compiler, name: Text, noun: str = "table") -> Rows:
    compiler.require("table", make_id(name), Name(name, at=name.at))
    if make_id(name) in DECKS and not isinstance(compiler.library.tables.get(make_id(name)), Rows):
        return _deck_as_rows(compiler, deck(make_id(name)), name.at)
    if make_id(name) not in compiler.library.tables:
        hint = nearest(make_id(name), compiler.declared["table"], f"{noun}s")
        raise UnknownNameError(fault(f"there is no {noun} `{name}`", name.at, hint).problems)
    return rows_in(compiler.library, make_id(name))


def _deck_as_rows(compiler: Compiler, cards: Table, at: Position) -> Rows:
    """For a choice, which needs more of its list than a formula does."""
    rows = [
        TypedRow(row.keys, [cells.worked_cell(*cell, at) for cell in zip(row.cells, row.printed, strict=True)], at)
        for row in cards.rows
    ]
    headings = {"key__0": f"d{len(rows)}"} | {id: readable(id) for id in cards.columns}
    return add_table(compiler, replace(cards, at=at), headings, rows)


def _is_inner(node: Node) -> bool:
    return isinstance(node, Map) and any(key in node for key in InnerTableSpec.RIVALS)


def _fills(row: Map, columns: Collection[str]) -> bool:
    return all(make_id(key) in columns for key in row)


def _is_nearly_inner(node: Map) -> bool:
    return any(key == "roll" or get_close_matches(key, InnerTableSpec.RIVALS, cutoff=0.75) for key in node)


def _colon(node: Node) -> RulepressError:
    return fault(
        "a colon inside text needs quotes", node.at, f"{QUOTE_IT} A roll here takes `table`, `from` or `rows`."
    )


class TableMaker:
    def __init__(self, compiler: Compiler) -> None:
        self.compiler, self.library = compiler, compiler.library

    def typed(self, id: str, spec: TableSpec, inline: bool = False) -> Rows:
        if not isinstance(spec.rows, Map | Seq):
            hint = "Give it `rows`: a list, or a result for each range or word."
            raise unfinished(f"the table `{spec.key}` has no rows", (spec.rows or spec.key).at, hint)
        if spec.merge is not None:
            raise fault("only a computed table has `merge`", spec.key.at, "Remove it, and write the rows as ranges.")
        default = self._default(spec)
        if spec.rows and all(map(cells.is_withheld, spec.rows.values() if isinstance(spec.rows, Map) else spec.rows)):
            hint = "Move the table to the file of the edition that has them."
            raise fault(f"this edition hides every row of `{spec.key}`", spec.key.at, hint)
        if isinstance(spec.rows, Seq) and not default:
            spec = spec.with_keys(rows=seq_at([row for row in spec.rows if not cells.is_withheld(row)], spec.rows))
        assert isinstance(spec.rows, Map | Seq)
        check_size(len(spec.rows), len(spec.columns), spec.key.at)
        key_count = spec.keys_ or len(default) or 1
        if len(default) not in (0, key_count) or (isinstance(spec.rows, Seq) and key_count > 1):
            raise fault(f"the rows of `{spec.key}` do not have {key_count} keys", spec.key.at, "Check `keys` and `by`.")
        listed = isinstance(spec.rows, Seq) and not default
        default = (die_of(len(spec.rows), spec.key.at),) if listed else default
        keyed = self._keyed(spec.rows, default, key_count, spec.columns)
        if len(default) == 1:
            default = (sorted_to_fit(default[0], [keys[0] for (keys, _), _ in keyed]),)
        hidden = [keys[0] for (keys, _), node in keyed if cells.is_withheld(node)]
        keyed = [(place, node) for place, node in keyed if not cells.is_withheld(node)]
        headings = self._headings(spec, default, key_count, [node for _, node in keyed])
        columns = dict(list(headings.items())[key_count:])
        rows = [
            self._row(id, f"{spec.name} {keys[0].text}", keys, self._spread(node, columns), columns, at)
            for (keys, at), node in keyed
        ]
        listed = listed or (isinstance(spec.rows, Seq) and default == (die_of(len(rows), None),))
        shape = replace(shape_of(id, spec, default, key_count), listed=listed and not hidden, inline=inline)
        table = add_table(self.compiler, shape, headings, rows, spec, hidden=hidden)
        if repeating := [row for row in table.rows if any(map(rolls_own_table, row.cells))]:
            if not any(map(self.library.rolls, default)):
                raise fault("this table has no die to roll again with", repeating[0].at, "Give it a `roll`.")
            if len(repeating) == len(rows):
                raise fault("every row of this table says to roll again", spec.key.at, "Give it some results.")
        return table

    def _default(self, spec: TableSpec) -> tuple[Expr, ...]:
        if spec.roll and spec.by:
            raise fault("`roll` and `by` cannot both be given", spec.roll.at, "Keep one of them.")
        first = [column.key for column in spec.columns.values()][:1]
        headed = [heading for heading in first if _DIE.fullmatch(heading) and not spec.keys_]
        return tuple(self.compiler.formula(text) for text in spec.by or ([spec.roll] if spec.roll else headed))

    def _keyed(
        self, rows: Map | Seq, default: tuple[Expr, ...], key_count: int, columns: Collection[str]
    ) -> list[tuple[tuple[tuple[Key, ...], Position], Node]]:
        if isinstance(rows, Seq):
            for node in rows:
                if isinstance(node, Map) and len(node) == 1 and not _is_inner(node) and not _fills(node, columns):
                    hint = f"{QUOTE_IT} If it is a row with its key, leave out the dash."
                    raise fault("a colon inside text needs quotes", node.at, hint)
            return [
                ((numbered(n), node.at), node)
                for n, node in zip(self._numbers(default[0], len(rows)), rows, strict=True)
            ]
        keys = read_keys(list(rows), key_count, default, self.library, self.compiler.notation)
        for text, node in rows.items():
            if isinstance(node, Text) and node.empty:
                raise fault(f"the row `{text}` has no result", text.at, f'Write "" for an empty one. {_COMMA}')
        return [((own, text.at), node) for own, (text, node) in zip(keys, rows.items(), strict=True)]

    def _numbers(self, roll: Expr, count: int) -> Sequence[int]:
        """The keys of a plain list: what its dice can give, if there is a row for each."""
        if roll != die_of(count, None):
            with suppress(RulepressError):
                results = [result for result in exact_odds(roll, self.library) if isinstance(result, int)]
                if len(results) == count:
                    return [int(result) for result in results]
        return range(1, count + 1)

    def _headings(self, spec: TableSpec, default: tuple[Expr, ...], key_count: int, rows: list[Node]) -> dict[str, str]:
        for column in spec.columns.values():
            if column.formula:
                raise fault(
                    "only a computed table has formulas in `columns`", column.key.at, "List the headings: [A, B]."
                )
        if len(spec.columns) > key_count:
            return {id: column.name for id, column in spec.columns.items()}
        if spec.columns:
            raise fault("`columns` names no result", spec.key.at, "Name the key columns, then the results.")
        keys = [display(expr, self.library) for expr in default] or [""] * key_count
        width = len(rows[0]) if isinstance(rows[0], Seq) else 1
        results = _column_names(rows) or {f"result_{n + 1}": "" if n else spec.name for n in range(max(width, 1))}
        check_size(len(rows), len(results), spec.key.at)
        return {f"key__{n}": heading for n, heading in enumerate(keys)} | results

    def _spread(self, node: Node, columns: dict[str, str]) -> Sequence[Node]:
        """A row's results, one for each column."""
        if isinstance(node, Map) and not _is_inner(node):
            return _by_column(node, columns)
        results = node if isinstance(node, Seq) else [node]
        if isinstance(node, Map) and "table" in node:
            return [node, *(text_at("", node.at) for _ in range(1, len(columns)))]
        if colon := next(
            (item for item in results if isinstance(item, Map) and not _is_inner(item) and len(item) == 1), None
        ):
            raise _colon(colon)
        if len(results) != len(columns):
            message = f"this row has {counted(len(results), 'result')}, but the table has room for {len(columns)}"
            raise fault(message, node.at, f"`columns` names the key first, then the results. {_COMMA}")
        return results

    def _row(
        self,
        table: str,
        title: str,
        keys: tuple[Key, ...],
        nodes: Sequence[Node],
        columns: dict[str, str],
        at: Position,
    ) -> TypedRow:
        pairs = zip(nodes, columns.values(), strict=True)
        results = [self._with_rolls(node, table, f"{title}: {heading}") for node, heading in pairs]
        repeat = results[0].expr if isinstance(results[0], cells.WorkedCell) else None
        if isinstance(repeat, Repeat) and repeat.is_own:
            # A row that says to roll again says so for the columns that it leaves empty, too.
            for column, cell in enumerate(results):
                if cells.is_empty(cell):
                    results[column] = cells.worked_cell(replace(repeat, column=column), "—", cell.at)
        return TypedRow(keys, results, at)

    def _with_rolls(self, node: Node, owner: str, title: str) -> Node:
        """A result, with the tables inside it compiled."""
        if isinstance(node, Seq):
            for item in node:
                if isinstance(item, Map) and len(item) == 1 and not _is_inner(item):
                    raise _colon(item)
            return seq_at([self._with_rolls(item, owner, title) for item in node], node)
        if isinstance(node, Text):
            return node
        if _is_inner(node):
            return cells.worked_cell(*self._inner_roll(node, owner, title), node.at)
        if _is_nearly_inner(node):
            raise _colon(node)
        return map_at({key: self._with_rolls(value, owner, title) for key, value in node.items()}, node)

    def _inner_roll(self, node: Map, owner: str, title: str) -> tuple[Expr, str]:
        """A result that is itself rolled for, as a formula and as Markdown."""
        report = Report()
        inner = InnerTableSpec.read(node, report)
        report.stop_on_errors()
        if inner.roll and inner.rows is None:
            raise fault("`roll` goes with `rows`", inner.roll.at, "Remove it: a table or a list has its own die.")
        times = self.compiler.formula(inner.times) if inner.times else None
        if inner.table and make_id(inner.table) == owner:
            return self._repeated(Repeat(owner, times or Literal(1), is_own=True, at=node.at), "")
        roll, printed = self._rolled_once(inner, node, owner, title)
        if times is None or times == Literal(1) or not isinstance(roll, Lookup):
            return roll, printed
        return self._repeated(Repeat(roll.table, times, at=node.at), printed)

    def _repeated(self, repeat: Repeat, printed: str) -> tuple[Expr, str]:
        times = in_words(repeat.times, self.library)
        label = {"1": "roll_again", "2": "roll_twice"}.get(times, "roll_times")
        return repeat, said(self.library, label, escaped(times), printed)

    def _rolled_once(self, inner: InnerTableSpec, node: Map, owner: str, title: str) -> tuple[Expr, str]:
        if inner.table:
            table = table_named(self.compiler, inner.table)
            roll = self.compiler.link(Call(table.id, (), at=inner.table.at))
            return roll, f"*{escaped(table.title)}* ({', '.join(display(die, self.library) for die in table.default)})"
        id = f"{owner}__{len(self.library.tables)}_{node.at.line}_{node.at.column}"
        if inner.from_ is not None:
            table = self.choices(id, title, inner.from_)
        else:
            spec = TableSpec(key=text_at(title, node.at), rows=inner.rows, roll=inner.roll)
            table = self.typed(id, spec, inline=True)
        if not table.default:
            raise fault("these rows have no die", node.at, "Add `roll`, such as `roll: 1d6`.")
        results = "; ".join(f"**{row.keys[0].text}** {row.printed[0]}" for row in table.rows)
        return self.compiler.link(Call(id, (), at=node.at)), f"{table.headings[0]}: {results}"

    def choices(self, id: str, title: str, node: Node, known_as: str = "") -> Rows:
        """A list to choose from. The first column is the entry, and the others are what it brings."""
        entries = [entry for entry in _entries(node) if not cells.is_withheld(entry[2])]
        hidden = [Key(str(key)) for key, _, brought in _entries(node) if cells.is_withheld(brought)]
        first, brought = make_id(title), _column_names([values for _, _, values in entries])
        columns = {f"{first}__" if first in brought else first: title} | brought
        check_size(len(entries), len(columns), node.at)
        rows = []
        for number, (key, name, values) in enumerate(entries, 1):
            assert isinstance(values, Map)
            row = self._row(id, name, numbered(number), [name, *_by_column(values, brought)], columns, name.at)
            rows.append(row if key == name else replace(row, written_as=key))
        die = die_of(len(rows), node.at)
        shape = Table(id, (), default=(die,), title=title, listed=True, inline=True, at=node.at)
        return add_table(
            self.compiler,
            shape,
            {"key__0": display(die, self.library)} | columns,
            rows,
            known_as=known_as,
            hidden=hidden,
        )


def _entries(node: Node) -> list[tuple[Text, Text, Node]]:
    """Each entry's key, its printed name, and what it brings."""
    if isinstance(node, Text):
        raise fault("a choice needs a list", node.at, "Write [one, two], or each on a line of its own after `- `.")
    entries: list[tuple[Text, Text, Node]] = []
    for item in node if isinstance(node, Seq) else [node]:
        if isinstance(item, Text) and item.empty:
            continue
        if not isinstance(item, Map):
            entries.append((text_of(item), text_of(item), map_at({}, item)))
            continue
        for name, values in item.items():
            if cells.is_withheld(values):
                entries.append((name, name, values))
                continue
            if isinstance(node, Seq) and not isinstance(values, Map):
                raise fault("a colon inside text needs quotes", item.at, QUOTE_IT)
            if not isinstance(values, Map):
                values = map_at(
                    {} if is_blank(values) else {text_at("description", values.at): text_of(values)}, values
                )
            label = next((text_of(value) for key, value in values.items() if key == "label"), name)
            brought = map_at({key: value for key, value in values.items() if key != "label"}, values)
            entries.append((name, label, brought))
    return entries


def _column_names(rows: Sequence[Node]) -> dict[str, str]:
    named = [key for row in rows if isinstance(row, Map) and not _is_inner(row) for key in row]
    return {make_id(key): readable(key) for key in named}


def _by_column(row: Map, columns: dict[str, str]) -> Seq:
    results: dict[str, Node] = {}
    for key, node in row.items():
        if make_id(key) not in columns:
            named = (id for id in columns if id == make_id(id))
            raise fault(f"there is no column `{key}`", key.at, f"{nearest(key, named, 'columns')} {QUOTE_IT}")
        if make_id(key) in results:
            raise clash(make_id(key), key, next(other for other in row if make_id(other) == make_id(key)))
        if isinstance(node, Text) and node.empty:
            raise fault(f"`{key}` has no value", key.at, _COMMA)
        results[make_id(key)] = node
    return seq_at([results.get(id, text_at("", row.at)) for id in columns], row)
