"""Past the end of a list there is nothing, which is not the same as a value that is not filled in yet.

Both are blanks. But where an item is compared, tested or printed, the rest of the formula goes on without it.
"""

from dataclasses import replace

from rulepress.formula.library import Library
from rulepress.formula.parser import COMPARISONS
from rulepress.formula.pool_links import sources
from rulepress.formula.tree import Call, Column, Expr, Literal, Name
from rulepress.formula.values import Value


def _is_item(expr: Expr, library: Library) -> bool:
    match expr:
        case Call("item"):
            return True
        case Column():
            return _is_item(expr.target, library)
        case Name() if expr.id in library.values and (rule := library.values[expr.id].written):
            return _is_item(rule, library)
    inner = sources(expr, library)
    return inner != [expr] and all(_is_item(source, library) for source in inner)


def _or_else(expr: Expr, value: Value) -> Call:
    return Call("default", (expr, Literal(value)), at=expr.at)


def is_added_default(call: Call) -> bool:
    """No author typed it, so it is not printed."""
    return call.name == "default" and isinstance(call.args[1], Literal) and call.args[1].at is None


def with_missing_items(call: Call, library: Library) -> Call:
    """A built-in call, whose arguments are linked."""
    if call.name in (*COMPARISONS, "has"):
        compares_item = any(_is_item(arg, library) for arg in call.args)
        return _or_else(call, call.name == "!=") if compares_item else call
    if call.name not in ("text", "if", "and", "or", "not"):
        return call
    args = list(call.args)
    for place in range(1 if call.name == "if" else len(args)):
        if _is_item(args[place], library):
            args[place] = _or_else(args[place], "" if call.name == "text" else False)
    return replace(call, args=tuple(args))
