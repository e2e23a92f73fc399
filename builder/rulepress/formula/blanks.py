"""Finds the blank that would make a printed formula lose its other parts."""

from contextlib import suppress

from rulepress.diagnostics import RulepressError, fault
from rulepress.formula.display import display, fixed_value
from rulepress.formula.evaluate import Evaluator, Scope
from rulepress.formula.library import Library
from rulepress.formula.pools import Result
from rulepress.formula.tree import Apply, Call, Dice, Expr, Let, Literal, Parameter, Successes, children, walk


class _Tracer(Evaluator):
    def __init__(self, library: Library) -> None:
        super().__init__(library)
        self.blanks: list[Expr] = []
        """The parts that gave a blank and passed it on, the innermost first."""

    def _result(self, expr: Expr, scope: Scope) -> Result:
        earlier = len(self.blanks)
        result = super()._result(expr, scope)
        if result is None:
            self.blanks.append(expr)
        else:
            del self.blanks[earlier:]
        return result


def _needed(expr: Expr, library: Library) -> tuple[Expr, ...]:
    """The parts that must not be blank."""
    match expr:
        case Call("default" | "[]"):
            return ()
        case Call("if"):
            return expr.args[:1]
        case Apply() if any(isinstance(node, Call) and node.name == "default" for node in walk(library.body(expr))):
            return ()
    return children(expr)


def refuse_lost_parts(expr: Expr, library: Library, is_needed: bool = False) -> None:
    """A blank that stands alone prints as nothing, which loses nothing."""
    fixed = None
    with suppress(RulepressError):
        fixed = fixed_value(expr, library)
    if fixed is None:
        needed = _needed(expr, library)
        for part in children(expr):
            refuse_lost_parts(part, library, part in needed)
    elif fixed.value is None:
        tracer = _Tracer(library)
        tracer.evaluate(expr)
        joins = (node for node in tracer.blanks if isinstance(node, Call | Dice | Successes))
        if is_needed or any(part in tracer.blanks for node in joins for part in _needed(node, library)):
            raise _blank(tracer.blanks, expr, library)


def _blank(blanks: list[Expr], whole: Expr, library: Library) -> RulepressError:
    typed = [node for node in blanks if any(node is part for part in walk(whole))]
    first = (
        blanks[0] if blanks[0] is typed[0] else next(n for n in blanks if not isinstance(n, Literal | Parameter | Let))
    )
    name = "this value" if isinstance(first, Literal) else f"`{display(first, library, fold=False)}`"
    hint = 'Give it a value, or say what to use in its place, as in default(…, 0) or default(…, "none").'
    return fault(f"{name} is blank, so this formula has nothing to print", typed[0].at or whole.at, hint)
