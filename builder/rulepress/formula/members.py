"""A row as a value. It stands for its first result, and a dot after it reaches its other cells."""

from dataclasses import replace

from rulepress.diagnostics import RulepressError, fault
from rulepress.formula.die_sizes import with_sizes
from rulepress.formula.library import Library, Table
from rulepress.formula.tree import Call, Column, Expr, FaceColumn, Literal, Lookup, Member, Parameter, children, walk
from rulepress.formula.values import Value

WITHHELD = "…"
"""Stands for a hidden entry's name in a formula, which a book may print and a sheet stores."""


class Relabelled(str):
    """The label of a named row, which formulas also know by its key."""

    key: str


def relabelled(label: str, key: str) -> str:
    if label.lower() == key.lower():
        return label
    name = Relabelled(label)
    name.key = key
    return name


def compared(call: Call, library: Library) -> Call:
    """`has`, `without`, `=` or `!=`. A relabelled row counts under both its names, as a list may be in either."""

    def spelt(as_key: bool) -> Call:
        left, right = (_spelt(arg, as_key) for arg in call.args)
        args = with_printed_names(left, library.origin(right)), with_printed_names(right, library.origin(left))
        return with_sizes(replace(call, args=args), library)

    by_label, by_key = spelt(as_key=False), spelt(as_key=True)
    if by_label == by_key:
        return by_label
    if call.name == "without":
        return replace(call, args=(by_label, children(by_key)[1]))
    return Call("and" if call.name == "!=" else "or", (by_label, by_key), at=call.at)


def as_keyed(args: tuple[Expr, ...], table: Table) -> tuple[Expr, ...]:
    """A relabelled row is looked up by its key, unless the table has been translated too."""
    by_key = tuple(_spelt(arg, as_key=True) for arg in args)
    values = [arg.value for arg in by_key if isinstance(arg, Literal)]
    return args if len(values) == len(args) and not table.find(values) else by_key


def _spelt(expr: Expr, as_key: bool) -> Expr:
    if isinstance(expr, Literal) and isinstance(expr.value, Relabelled):
        return replace(expr, value=expr.value.key if as_key else str(expr.value))
    return expr


class RowsUnknownError(RulepressError):
    """A dot follows a parameter, so only a call can tell which table is meant."""


def _rests_on_parameter(expr: Expr) -> bool:
    parameters = (node for node in walk(expr) if isinstance(node, Parameter))
    return any(not one.definition or _rests_on_parameter(one.definition) for one in parameters)


def member_of(target: Expr, member: Member, library: Library) -> Expr:
    """`target` is linked, and gives a row, a list of rows, or a cell that has keys inside it."""
    if isinstance(target, Lookup | Column) and (target.column or isinstance(member.target, Member)):
        table = library.tables[target.table]
        return replace(target, column=table.column(member.name, member.at, within=target.column))
    if (origin := library.origin(target)) is None:
        hint = "A dot follows a choice, or a call of a table, as in weapons(weapon).price."
        error = fault(f"there is no table here to take `{member.name}` from", member.at, hint)
        raise RowsUnknownError(error.problems) if _rests_on_parameter(target) else error
    if isinstance(target, Lookup) and (target.args or origin.holder() is origin):
        key = target.args[0] if target.args and isinstance(target.args[0], Literal) else None
        table = origin.holder(key)
        return replace(target, table=table.id, column=table.column(member.name, member.at))
    table = origin.holder()
    return Column(table.id, target, table.column(member.name, member.at), at=member.at)


def as_items(expr: Expr, library: Library) -> Expr:
    """A cell such as `Sorcerer, Wizard` as a list, for has(…) and count(…). Anything else stays as it is."""
    if isinstance(expr, Lookup | Column):
        return replace(expr, column=library.tables[expr.table].items_column(expr.column))
    if isinstance(expr, FaceColumn):
        return replace(expr, columns=tuple((id, library.tables[id].items_column(own)) for id, own in expr.columns))
    return expr


def with_printed_names(expr: Expr, table: Table | None) -> Expr:
    """Names that are typed in a formula, alone or as a list, as a character of this edition has them."""
    if table is None:
        return expr

    def printed(name: Value) -> Value:
        if isinstance(name, tuple):
            return tuple(map(printed, name))
        return WITHHELD if table.hides(name) else table.printed_name(name)

    match expr:
        case Literal():
            return replace(expr, value=printed(expr.value))
        case Call("[]"):
            return replace(expr, args=tuple(with_printed_names(item, table) for item in expr.args))
    return expr
