"""Where a die size is wanted, `d8` is that size. Rolling it first would give odds that look right and are not."""

from dataclasses import replace

from rulepress.formula.library import Function, Library
from rulepress.formula.parser import COMPARISONS
from rulepress.formula.tree import Apply, Call, Dice, Expr, Literal, Name, Parameter, walk
from rulepress.formula.values import labelled

TAKE_A_SIZE = ("roll", "step", "die")


def as_size(expr: Expr) -> Expr:
    match expr:
        case Dice(Literal(1), Literal(int(sides))) if not (expr.special or expr.keep or expr.explodes or expr.rerolled):
            return Literal(labelled(sides, f"d{sides}"), at=expr.at)
        case Call("if"):
            return replace(expr, args=(expr.args[0], *map(as_size, expr.args[1:])))
    return expr


def with_sizes(call: Call, library: Library) -> Call:
    """A built-in call, whose arguments are linked."""
    if call.name in TAKE_A_SIZE:
        return replace(call, args=(as_size(call.args[0]), *call.args[1:]))
    if call.name in (*COMPARISONS, "min", "max", "clamp") and any(is_size(arg, library) for arg in call.args):
        return replace(
            call, args=tuple(as_size(arg) if isinstance(arg, Dice) and arg.bare else arg for arg in call.args)
        )
    return call


def is_size(expr: Expr, library: Library) -> bool:
    if isinstance(expr, Parameter) and expr.definition:
        return is_size(expr.definition, library)
    variable = library.values.get(expr.id) if isinstance(expr, Name) else None
    return variable.kind == "die" if variable else isinstance(expr, Call) and expr.name in ("step", "die")


def size_parameters(body: Expr, library: Library) -> frozenset[str]:
    """The parameters that a function uses as die sizes."""
    used: list[Expr] = []
    for node in walk(body):
        if isinstance(node, Dice):
            used.append(node.sides)
        elif isinstance(node, Call) and node.name in TAKE_A_SIZE:
            used.append(node.args[0])
        elif isinstance(node, Apply):
            inner = library.functions[node.function]
            used += [arg for name, arg in zip(inner.parameters, node.args, strict=True) if name in inner.sizes]
    for expr in used:
        if isinstance(expr, Call) and expr.name == "if":
            used += expr.args[1:]
        elif isinstance(expr, Parameter) and expr.definition:
            used.append(expr.definition)
    return frozenset(expr.id for expr in used if isinstance(expr, Parameter))


def arguments_for(function: Function, args: tuple[Expr, ...]) -> tuple[Expr, ...]:
    named = zip(function.parameters, args, strict=True)
    return tuple(as_size(arg) if name in function.sizes else arg for name, arg in named)
