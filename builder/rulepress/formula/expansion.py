"""A formula with its constants and rolls written out and its fixed parts worked out, meaning just what it meant.

Dice that are written twice are rolled twice, but a name is one value. So a name that stands for dice is only written
out where it can be made to stand once: with x as 1d6, `x + x` becomes `2 * 1d6`, and `x * x` stays as it is.
"""

from contextlib import suppress

from rulepress.diagnostics import RulepressError
from rulepress.formula.evaluate import Evaluator, NeedsDiceError
from rulepress.formula.library import OUTCOME, ROLL, Library
from rulepress.formula.link import dice_from
from rulepress.formula.tree import (
    Apply,
    Call,
    Expr,
    Let,
    Literal,
    Name,
    Parameter,
    children,
    mapped,
    substituted,
    terms,
    walk,
)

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


def expanded(expr: Expr, library: Library, keeps_texts: bool = False) -> Expr:
    """With `keeps_texts`, a call stays if it has words of its own to be printed in."""
    return _Expander(library, keeps_texts).whole(expr)


def with_arguments(part: Expr, call: Apply, library: Library) -> Expr:
    """Something that a function holds, such as its text, as it reads in one call."""
    parameters = map(Parameter, library.functions[call.function].parameters)
    given = substituted(part, dict(zip(parameters, call.args, strict=True)))
    expander = _Expander(library, keeps_texts=True)
    return mapped(given, expander.whole) if isinstance(given, Call) and given.name == "text" else expander.whole(given)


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
    return _gathered(expr, name)


def _gathered(expr: Expr, name: Expr) -> Expr | None:
    """A sum with all its multiples of `name` as one term, in the place of the first."""
    others: list[tuple[int, Expr]] = []
    times, place = 0, None
    for sign, term in terms(expr):
        if not _times_named(term, name):
            others.append((sign, term))
            continue
        if (factor := _factor(term, name)) is None:
            return None
        times += sign * factor
        place = len(others) if place is None else place
    multiple = {0: Literal(0), 1: name}.get(abs(times), Call("*", (Literal(abs(times)), name)))
    others.insert(place or 0, (-1 if times < 0 else 1, multiple))
    sign, total = others[0]
    if sign < 0:
        total = Call("-x", (total,))
    for sign, term in others[1:]:
        total = Call("+" if sign > 0 else "-", (total, term))
    return total


class _Expander:
    def __init__(self, library: Library, keeps_texts: bool) -> None:
        self.library, self.keeps_texts, self.budget = library, keeps_texts, MOST_NODES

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
            if self.library.rests_on(substituted(expr, {name: Literal(0)}), name.id):
                continue
            # A list is joined by +, and not multiplied.
            if variable.kind == "list" and _times_named(expr, name) > 1:
                continue
            if once := _named_once(expr, name):
                return substituted(once, {name: self.folded(variable.rule)})
        return None

    def folded(self, expr: Expr) -> Expr:
        self.budget -= 1
        if self.budget < 0 or isinstance(expr, Literal):
            return expr
        if isinstance(expr, Apply) and self.keeps_texts and not expr.part:
            function = self.library.functions[expr.function]
            has_words = function.text or (function.conditions and ROLL not in function.parts)
            if has_words and (self.library.rolls(expr) or self.library.inputs(expr)):
                return mapped(expr, self.folded)
        with suppress(RulepressError):
            if fixed := fixed_value(expr, self.library):
                return fixed
        if isinstance(expr, Let):
            return self.fewest_lines(expr)
        expr = mapped(expr, self.folded)
        match expr:
            case Apply() if self.library.rolls(self.library.body(expr)) and not self.gives_outcome(expr):
                return self.inlined(expr)
            case Call("if", (Literal(test), then, otherwise)) if test is not None:
                return then if test else otherwise
            case Call("roll", (Literal(str(text)),)):
                with suppress(RulepressError):
                    return dice_from(text, expr)
        return expr

    def gives_outcome(self, call: Apply) -> bool:
        function = self.library.functions[call.function]
        return bool(function.conditions) and self.library.body(call) is function.parts[OUTCOME]

    def fewest_lines(self, let: Let) -> Expr:
        """A line is written out, unless that would roll its dice twice."""
        rest = Let((), let.body)
        for id, line in reversed(let.lines):
            name = Parameter(id)
            self.budget -= _times_named(rest, name) * sum(1 for _ in walk(line))
            once = _named_once(rest, name) if self.library.rolls(self.folded(line)) else rest
            rest_without = substituted(once, {name: line}) if once and self.budget > 0 else None
            rest = rest_without if isinstance(rest_without, Let) else Let(((id, line), *rest.lines), rest.body)
        return mapped(rest, self.folded) if rest.lines else self.folded(rest.body)

    def inlined(self, call: Apply) -> Expr:
        function = self.library.functions[call.function]
        given: dict[Name | Parameter, Expr] = dict(zip(map(Parameter, function.parameters), call.args, strict=True))
        body = self.library.body(call)
        if isinstance(body, Let) and any(isinstance(node, Parameter) for arg in call.args for node in walk(arg)):
            return call  # Its lines might have the same names as the caller's.
        for parameter, arg in given.items():
            size = sum(1 for _ in walk(arg))
            self.budget -= size * _times_named(body, parameter)
            once = _named_once(body, parameter) if self.library.rolls(arg) else body
            if not once or self.budget < 0:
                return call
            body = once
        return self.folded(substituted(body, given))
