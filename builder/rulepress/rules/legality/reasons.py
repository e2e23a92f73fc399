"""Why an option is closed, in a player's words."""

from contextlib import suppress
from dataclasses import dataclass

from rulepress.diagnostics import RulepressError
from rulepress.formula.choices import Closed, Option, Picking
from rulepress.formula.display import display, fixed_value
from rulepress.formula.library import Library
from rulepress.formula.tree import Call, Expr, Literal, Lookup, Name, mapped
from rulepress.formula.values import is_number, typeset

_TURNED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "=": "=", "!=": "!="}


@dataclass(frozen=True)
class WherePart:
    """One part of a `where`, which must hold with all the others."""

    formula: Expr
    words: str
    """Such as "Level ≥ 3"."""
    subject: Expr | None = None
    """What is compared with a fixed value."""


def wording(formula: Expr, library: Library) -> str:
    """A table's cell is called by its heading."""

    def shortened(node: Expr) -> Expr:
        if isinstance(node, Lookup) and node.args and not fixed_value(node, library):
            table = library.tables[node.table]
            headings = table.headings[table.key_count :]
            if node.column < len(headings) and headings[node.column] not in library.values:
                return Name(headings[node.column])
        return mapped(node, shortened)

    return display(shortened(formula), library, fold=False)


def conditions_in(where: Expr, library: Library) -> list[WherePart]:
    match where:
        case Call("and", parts):
            return [condition for part in parts for condition in conditions_in(part, library)]
        case Call(sign, (left, right)) if sign in _TURNED:
            left, right = (fixed_value(side, library) or side for side in (left, right))
            if isinstance(left, Literal):
                sign, left, right = _TURNED[sign], right, left
            subject = left if isinstance(right, Literal) and not isinstance(left, Literal) else None
            return [WherePart(where, wording(Call(sign, (left, right)), library), subject)]
        case Call("has", (Name() as owned, Literal(wanted))):
            return [WherePart(where, f"{wording(owned, library)}: {typeset(wanted)}")]
    return [WherePart(where, wording(where, library))]


def why_closed(picking: Picking, option: Option, closed: Closed, library: Library) -> str:
    """To follow the option's name, as in "Blast needs Level ≥ 3, but Level is 1"."""
    choice = picking.choice
    match closed:
        case "among" if choice.among:
            return f"is not in {wording(choice.among, library)}"
        case "where":
            return _unmet(picking, option, library)
        case "needs":
            return f"needs {' and '.join(picking.lacking(option))} first"
        case "unsold":
            return "is not for sale"
        case "cost":
            return f"costs {typeset(picking.price(option))}, but {typeset(picking.points)} is left"
        case "room":
            return "does not fit in the slots that are left"
    return "is had already"


def _unmet(picking: Picking, option: Option, library: Library) -> str:
    for condition in conditions_in(option.where, library):
        with suppress(RulepressError):
            if picking.result(condition.formula, option):
                continue
            if not library.inputs(condition.formula):
                break
            if not condition.subject:
                return f"needs {condition.words}"
            value = picking.result(condition.subject, option)
            stands = typeset(value) if is_number(value) or value else "blank"
            return f"needs {condition.words}, but {wording(condition.subject, library)} is {stands}"
    return "is not open to this character"
