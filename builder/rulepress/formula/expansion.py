"""A formula with its constants and rolls written out and its fixed parts worked out, meaning just what it meant.

Dice that are written twice are rolled twice, but a name is one value. So a name that stands for dice is only written
out where it can be made to stand once: `damage + damage` becomes `2 * 1d6`, and `damage * damage` stays as it is.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import reduce

from rulepress.diagnostics import RulepressError
from rulepress.formula.evaluate import Evaluator, NeedsDiceError
from rulepress.formula.library import Library
from rulepress.formula.odds import dice_from
from rulepress.formula.tree import Apply, Call, Expr, Literal, Name, Parameter, children, mapped, walk

MOST_NODES = 2_000


def _summarises(expr: Expr) -> bool:
    return isinstance(expr, Call) and expr.name in ("mean", "chance")


def fixed_value(expr: Expr, library: Library) -> Literal | None:
    """The value of a formula that needs neither dice nor a character."""
    if any(isinstance(node, Parameter) for node in walk(expr)):
        return None
    with suppress(NeedsDiceError):
        summarises = any(map(_summarises, walk(expr)))
        if summarises or not library.inputs(expr):
            value = Evaluator(library).evaluate(expr)
            return None if value is None and summarises else Literal(value)
    return None


def expanded(expr: Expr, library: Library) -> Expr:
    return _Expander(library).whole(expr)


def terms(expr: Expr, sign: int = 1) -> Iterator[tuple[int, Expr]]:
    """The parts of a sum, each with 1 or -1."""
    match expr:
        case Call("+", (left, right)):
            yield from (*terms(left, sign), *terms(right, sign))
        case Call("-", (left, right)):
            yield from (*terms(left, sign), *terms(right, -sign))
        case Call("-x", (inner,)):
            yield from terms(inner, -sign)
        case _:
            yield sign, expr


def _substituted(expr: Expr, values: Mapping[Name | Parameter, Expr]) -> Expr:
    if isinstance(expr, Name | Parameter):
        return values.get(expr, expr)
    return mapped(expr, lambda child: _substituted(child, values))


def _times_named(expr: Expr, name: Expr) -> int:
    return sum(1 for node in walk(expr) if node == name)


def _factor(term: Expr, name: Expr) -> int | None:
    match term:
        case Call("*", (Literal(int(factor)), other) | (other, Literal(int(factor)))) if other == name:
            return int(factor)
    return 1 if term == name else None


def _named_once(expr: Expr, name: Expr) -> Expr | None:
    """The formula with like terms gathered so that `name` stands at most once, if that can be done."""
    if any(_times_named(node, name) for node in walk(expr) if _summarises(node)):
        return None
    if _times_named(expr, name) <= 1:
        return expr
    holders = [child for child in children(expr) if _times_named(child, name)]
    if len(holders) == 1:
        inner = _named_once(holders[0], name)
        return inner and mapped(expr, lambda child: inner if child is holders[0] else child)
    parts = list(terms(expr))
    factors = {index: _factor(term, name) for index, (_, term) in enumerate(parts) if _times_named(term, name)}
    if None in factors.values():
        return None
    total = sum(parts[index][0] * (factor or 0) for index, factor in factors.items())
    gathered = Call("*", (Literal(abs(total)), name)) if abs(total) > 1 else name if total else Literal(0)
    parts[min(factors)] = (-1 if total < 0 else 1, gathered)
    (sign, first), *others = (part for index, part in enumerate(parts) if index == min(factors) or index not in factors)
    start: Expr = first if sign > 0 else Call("-x", (first,))
    return reduce(lambda left, part: Call("+" if part[0] > 0 else "-", (left, part[1])), others, start)


class _Expander:
    def __init__(self, library: Library) -> None:
        self.library, self.budget = library, MOST_NODES

    def whole(self, expr: Expr) -> Expr:
        expr = self.folded(expr)
        while self.budget > 0 and (written_out := self.one_constant_less(expr)):
            expr = written_out
        return expr

    def one_constant_less(self, expr: Expr) -> Expr | None:
        for name in dict.fromkeys(node for node in walk(expr) if isinstance(node, Name)):
            variable = self.library.values.get(name.id)
            if not (variable and variable.constant and variable.rule):
                continue
            self.budget -= 1
            if self.library.rests_on(_substituted(expr, {name: Literal(0)}), name.id):
                continue
            # A list is joined by +, and not multiplied.
            if variable.kind == "list" and _times_named(expr, name) > 1:
                continue
            if once := _named_once(expr, name):
                return _substituted(once, {name: self.folded(variable.rule)})
        return None

    def folded(self, expr: Expr) -> Expr:
        self.budget -= 1
        if self.budget < 0 or isinstance(expr, Literal):
            return expr
        with suppress(RulepressError):
            if fixed := fixed_value(expr, self.library):
                return fixed
        expr = mapped(expr, self.folded)
        match expr:
            case Apply() if self.library.rolls(self.library.functions[expr.function].body):
                return self.inlined(expr)
            case Call("roll", (Literal(str(text)),)):
                with suppress(RulepressError):
                    return dice_from(text, expr)
        return expr

    def inlined(self, call: Apply) -> Expr:
        function = self.library.functions[call.function]
        given: dict[Name | Parameter, Expr] = dict(zip(map(Parameter, function.parameters), call.args, strict=True))
        body = function.body
        for parameter, arg in given.items():
            size = sum(1 for _ in walk(arg))
            self.budget -= size * _times_named(body, parameter)
            once = _named_once(body, parameter) if self.library.rolls(arg) else body
            if not once or self.budget < 0:
                return call
            body = once
        return self.folded(_substituted(body, given))
