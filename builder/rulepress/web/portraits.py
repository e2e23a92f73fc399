"""Finds the pictures that the rules can put into a living sheet's frames."""

from collections.abc import Collection, Sequence
from contextlib import suppress

from rulepress.diagnostics import RulepressError
from rulepress.formula.tree import Apply, Call, Column, Expr, Literal, Lookup, Name, children
from rulepress.rules.model import Rules
from rulepress.source.files import PICTURES, Folder
from rulepress.web.pictures import embedded


def named_pictures(
    ids: Sequence[str], rules: Rules, withheld: Collection[str], folder: Folder
) -> list[tuple[str, str]]:
    """Each path with its picture. One that cannot be had leaves its frame empty, as on the printed sheet."""
    given = (Literal(rules.values[id].given) for id in ids)
    waiting: list[Expr] = [*given, *map(Name, ids)]
    seen: dict[int, Expr] = {}
    pictures = {}
    while waiting:
        if id(expr := waiting.pop()) in seen:
            continue
        seen[id(expr)] = expr
        waiting += filter(None, _results(expr, rules, withheld))
        path = expr.value if isinstance(expr, Literal) else None
        if isinstance(path, str) and path.lower().endswith(PICTURES) and path not in pictures:
            with suppress(RulepressError):
                pictures[path] = embedded(folder, path.replace("\\", "/"))
    return sorted(pictures.items())


def _results(expr: Expr, rules: Rules, withheld: Collection[str]) -> Sequence[Expr | None]:
    """The formulas that may give its result."""
    library = rules.library
    match expr:
        case Name():
            variable = library.values[expr.id]
            return [variable.rule, *(option.name for option in (variable.choice.options if variable.choice else ()))]
        case Apply():
            return [library.body(expr)]
        case Lookup() | Column():
            return [] if expr.table in withheld else [row.cells[expr.column] for row in library.tables[expr.table].rows]
        case Call("if"):
            return expr.args[1:]
    return children(expr)
