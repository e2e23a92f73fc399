"""In: a linked formula. Out: its exact odds, or NoExactOddsError."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import TypeAlias

from rulepress.diagnostics import fault
from rulepress.formula.effort import Effort
from rulepress.formula.library import Library
from rulepress.formula.odds.weigher import Weigher
from rulepress.formula.odds.weights import NoExactOddsError, Weights, refusal
from rulepress.formula.operations import checked, number
from rulepress.formula.pools import Result
from rulepress.formula.tree import Call, Expr
from rulepress.formula.values import Value, is_number, tidy

__all__ = ["NoExactOddsError", "Odds", "exact_odds", "in_order", "mean", "summary"]

Scope: TypeAlias = Mapping[str, Result]
Odds: TypeAlias = dict[Value, Fraction]
_ROLLED_AGAIN = object()
"""In place of a result, for a character who fails a condition."""


def exact_odds(
    expr: Expr,
    library: Library,
    known: Scope | None = None,
    parameters: Scope | None = None,
    effort: Effort | None = None,
    meeting_conditions: bool = True,
) -> Odds:
    """Each result with its chance, over the characters who meet `require`."""
    known, scope, effort = dict(known or {}), parameters or {}, effort or Effort()
    conditions = _conditions_on(expr, library, known) if meeting_conditions else []
    weigher = Weigher(library, known, effort, expr, partial(summary, library=library, effort=effort))

    def weigh(unmet: Sequence[Expr]) -> Weights:
        if not unmet:
            return weigher.weigh(expr, scope)
        holds = weigher.weigh(unmet[0], {})
        return weigher.each([holds], lambda met: weigh(unmet[1:]) if met or met is None else {_ROLLED_AGAIN: 1})

    try:
        weights = dict(weigher.with_shared_names(Call("[]", (expr, *conditions)), scope, lambda: weigh(conditions)))
    except RecursionError:
        raise refusal("this formula is too deep for exact odds", expr.at, "Shorten its chain of values.") from None
    weights.pop(_ROLLED_AGAIN, None)
    if not weights:
        raise fault("no character can meet `require`, so this has no odds", conditions[0].at, "Loosen it.")
    return in_order(weights, expr, library)


def in_order(weights: Mapping[Value, int], expr: Expr, library: Library) -> Odds:
    """As chances: numbers in rising order, a table's results in its own."""
    total, results = sum(weights.values()), list(weights)
    if all(map(is_number, results)):
        results.sort(key=number)
    elif table := library.origin(expr):
        rows = {id(row): index for index, row in enumerate(table.rows)}
        results.sort(key=lambda result: rows.get(id(table.row_giving(result)), len(rows)))
    return {result: Fraction(weights[result], total) for result in results}


def _conditions_on(expr: Expr, library: Library, known: Scope) -> list[Expr]:
    """Those of `require` that share dice with a formula, or with another such condition."""
    if not library.conditions or all(name in known for name in library.inputs(expr)):
        return []
    waiting = [(condition, library.rolled_values(condition, known)) for condition in library.conditions]
    reached, bound = library.rolled_values(expr, known), list[Expr]()
    while found := next((pair for pair in waiting if pair[1] & reached), None):
        waiting.remove(found)
        bound.append(found[0])
        reached |= found[1]
        if dealt := found[1] & library.dealt_in_turn:
            # A character who fails keeps such a choice and rolls the rest again.
            message = f"`{min(dealt)}` is dealt to a party in turn and bound by `require`, so this has no exact odds"
            raise refusal(message, expr.at, "Use a number in its place.")
    return bound


def mean(odds: Odds) -> Fraction | None:
    if not all(map(is_number, odds)):
        return None
    return sum((number(value) * chance for value, chance in odds.items()), Fraction())


def summary(call: Call, known: Scope, parameters: Scope, library: Library, effort: Effort) -> Value:
    """The value of mean(…) or chance(…)."""
    odds = exact_odds(call.args[0], library, known, parameters, effort)
    if None in odds:
        return None
    if call.name == "chance":
        return tidy(sum((chance for value, chance in odds.items() if value), Fraction()))
    return tidy(sum((number(checked(number, [value], call.at)) * chance for value, chance in odds.items()), Fraction()))
