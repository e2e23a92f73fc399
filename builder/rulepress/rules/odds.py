"""The exact odds of a formula, a value or a named roll, ready to print."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction

from rulepress.diagnostics import Position, Report, fault
from rulepress.formula.display import display, fixed_value
from rulepress.formula.library import Library, Row
from rulepress.formula.link import Linker, bound
from rulepress.formula.lint import lint_formula
from rulepress.formula.odds import exact_odds, mean
from rulepress.formula.parser import parse
from rulepress.formula.tree import Apply, Call, Expr, Member, Name
from rulepress.formula.values import Value, is_number, to_json
from rulepress.rules.model import Rules


@dataclass(frozen=True)
class Odds:
    label: str
    outcomes: list[tuple[Value, Fraction]]
    mean: Fraction | None
    numeric: bool
    """The outcomes are numbers in rising order, so "at least" means something."""


def odds_of(
    rules: Rules,
    formula: str,
    at: Position | None = None,
    parameters: Mapping[str, Value] | None = None,
    cite: Callable[[Name, Member], Expr | None] = lambda name, member: None,
    report: Report | None = None,
) -> Odds:
    """A parameter stands in for the value of its id. A roll with `outcomes` gives those, in their table's order."""
    library, known = rules.library, parameters or {}
    expr = Linker(library, aliases={**rules.aliases, **bound(known)}, cite=cite).link(
        _called(parse(formula, at), library, known)
    )
    if report:
        report.extend(lint_formula(expr, library))
    odds = exact_odds(expr, library, known)
    if None in odds:
        raise fault(
            "this has no odds, because it rests on a value that is left blank", expr.at, "Use a number in its place."
        )
    function = library.functions[expr.function] if isinstance(expr, Apply) else None
    label = function.label if function and function.is_roll else _label(expr, library, known)
    if not (function and function.outcomes):
        numeric = all(is_number(value) and not isinstance(value, bool) for value in odds)
        return Odds(label, list(odds.items()), mean(odds), numeric)
    table = library.tables[function.outcomes]
    names = {id(row): _outcome(row, library) for row in table.rows}
    outcomes = dict.fromkeys(names.values(), Fraction())
    for total, chance in odds.items():
        outcomes[names[id(table.row([total], expr.at))]] += chance
    return Odds(label, list(outcomes.items()), mean(odds), numeric=False)


def odds_json(odds: Odds) -> dict[str, object]:
    outcomes = [{"value": to_json(value), "probability": str(chance)} for value, chance in odds.outcomes]
    return {"mean": None if odds.mean is None else str(odds.mean), "outcomes": outcomes}


def _called(expr: Expr, library: Library, known: Mapping[str, Value]) -> Expr:
    """The bare name of a roll or table, as a call of it."""
    if not isinstance(expr, Name) or expr.id in known:
        return expr
    if function := library.functions.get(expr.id):
        if missing := [name for name in function.parameters if name not in known]:
            if expr.id in library.values:
                return expr
            hint = (
                f"Write {function.id}({', '.join('0' for _ in function.parameters)}), or in a book {missing[0]}=0..3."
            )
            raise fault(f"`{function.id}` needs a value for `{missing[0]}`", expr.at, hint)
        return Call(expr.id, tuple(Name(name, at=expr.at) for name in function.parameters), at=expr.at)
    return Call(expr.id, (), at=expr.at) if expr.id in library.tables and expr.id not in library.values else expr


def _label(expr: Expr, library: Library, known: Mapping[str, Value]) -> str:
    if isinstance(expr, Name) and expr.id in library.values:
        return library.values[expr.id].label
    return display(expr, library, fold=not known and not fixed_value(expr, library))


def _outcome(row: Row, library: Library) -> Value:
    fixed = fixed_value(row.cells[0], library)
    return fixed.value if fixed else display(row.cells[0], library)
