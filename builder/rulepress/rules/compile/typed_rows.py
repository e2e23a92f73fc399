"""Makes rows of a table's keys and results, however those were come by."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulepress.diagnostics import Position, fault, nearest
from rulepress.formula.library import Library, Table
from rulepress.formula.ranges import Key
from rulepress.formula.tree import Expr
from rulepress.formula.values import make_id
from rulepress.rules.compile.compiler import Compiler
from rulepress.rules.rows import cells
from rulepress.rules.rows.entries import Entry, EntryField, FieldPath, Role, described
from rulepress.rules.rows.table import Rows
from rulepress.schema.spec import TableSpec, readable
from rulepress.source.yaml import Node, Seq, Text, is_blank, seq_at, text_at


@dataclass(frozen=True)
class TypedRow:
    keys: tuple[Key, ...]
    results: Sequence[Node]
    at: Position
    written_as: Text | None = None
    """The key of a choice's entry that is printed under a `label`."""


def shape_of(id: str, spec: TableSpec, default: tuple[Expr, ...], key_count: int) -> Table:
    description = str(spec.description or "")
    return Table(id, (), default=default, key_count=key_count, title=spec.name, description=description, at=spec.key.at)


def add_table(
    compiler: Compiler,
    shape: Table,
    headings: dict[str, str],
    rows: Sequence[TypedRow],
    spec: TableSpec | None = None,
    known_as: str = "",
    hidden: Sequence[Key] = (),
) -> Rows:
    """Gives the empty `shape` its rows, and compiles their results. `headings` are by id, the keys' first."""
    assert shape.at
    roles = _roles(shape, list(headings), rows, compiler.library)
    naming = next(id for id, role in roles.items() if role == "name")
    entries: dict[str, Entry] = {}
    for place, row in enumerate(rows):
        keys = (text_at(key.text, row.at) for key in row.keys)
        fields = dict(
            zip(
                headings, (*keys, *(compiler.notation.as_printed(_as_typed(node)) for node in row.results)), strict=True
            )
        )
        name = " ".join(cells.plain_words(cells.markdown_in(fields[naming])).split()) or row.keys[0].text
        key = row.written_as or text_at(name, row.at)
        id = make_id(key) if make_id(key) and make_id(key) not in entries else f"{make_id(key)}__{place}"
        entries[id] = Entry(
            keys=row.keys,
            cells=[],
            printed=tuple(map(cells.markdown_in, row.results)),
            written_as=str(row.written_as or ""),
            id=id,
            key=key,
            name=name,
            fields=fields,
            at=row.at,
        )
    spec = spec or TableSpec()
    _refuse_idle_keys(spec, headings)
    labels = headings | {id: readable(column.key) for id, column in spec.derived.items() if id not in headings}
    units = {id: str(column.unit or "") for id, column in spec.columns.items()}
    columns = [
        EntryField(id=id, label=label, unit=units.get(id, ""), role=roles.get(id, "result"), at=shape.at)
        for id, label in labels.items()
    ]
    fields_by_id = described(columns, list(entries.values()), compiler.notation, spec.derived, spec.fields)
    table = Rows(
        id=shape.id,
        known_as=known_as or shape.id,
        rows=tuple(entries.values()),
        fields=fields_by_id,
        layout=spec.layout,
        line=spec.line,
        conditions=spec.require or (),
        hidden=frozenset(make_id(key.text) for key in hidden if not key.spans),
        hidden_keys=tuple(key for key in hidden if key.spans),
        naming=naming,
        default=shape.default,
        key_count=shape.key_count,
        title=shape.title,
        headings=tuple(fields_by_id[id].label for id in headings),
        description=shape.description,
        listed=shape.listed,
        computed=shape.computed,
        inline=shape.inline,
        compiler=compiler,
        at=shape.at,
    )
    for id in list(headings)[shape.key_count :]:
        table.compiled(FieldPath((id,)))
    compiler.library.tables[table.id] = table
    return table


def _refuse_idle_keys(spec: TableSpec, headings: dict[str, str]) -> None:
    if spec.unit:
        raise fault("a table has no `unit`", spec.unit.at, "Give it to a column: `fields: {Price: {unit: gp}}`.")
    for column in spec.columns.values():
        if column.description:
            raise fault("a column has no `description`", column.description.at, "Put it in the table's own.")
    for id, field in spec.fields.items():
        if id not in headings and id not in spec.derived:
            named = (id for id in headings if id == make_id(id))
            raise fault(f"`{spec.key}` has no column `{field.key}`", field.key.at, nearest(id, named, "columns"))


def _roles(shape: Table, ids: list[str], rows: Sequence[TypedRow], library: Library) -> dict[str, Role]:
    """A row goes by its cell under `Name`, or its key if that is a word or gives a figure, or its first result."""
    keys, results = ids[: shape.key_count], ids[shape.key_count :]
    has_words = len(keys) == 1 and not any(row.keys[0].spans for row in rows)
    is_rolled = len(shape.default) == 1 and library.rolls(shape.default[0]) and not has_words
    roles: dict[str, Role] = dict.fromkeys(keys, "die" if is_rolled else "key")
    roles |= dict.fromkeys(results, "result")
    gives_figures = all(isinstance(row.results[0], Text) and row.results[0][-1:].isdigit() for row in rows)
    goes_by_key = has_words or (len(keys) == 1 and not is_rolled and gives_figures and not shape.listed)
    roles["name" if "name" in ids else keys[0] if goes_by_key else results[0]] = "name"
    return roles


def _as_typed(node: Node) -> Node:
    """In a table, ~ and null are results like any other."""
    if isinstance(node, Seq):
        return seq_at(list(map(_as_typed, node)), node)
    if isinstance(node, Text) and node and is_blank(node):
        node = text_at(node, node.at)
        node.quoted = True
    return node
