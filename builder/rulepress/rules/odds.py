"""The odds of a formula, a value or a named roll, ready to print: exact where they can be, and else estimated."""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction

from rulepress.diagnostics import Position, Report, RulepressError, fault
from rulepress.formula.display import display, fixed_value
from rulepress.formula.effort import Effort
from rulepress.formula.library import OUTCOME, ROLL, Function, Library, Row
from rulepress.formula.link import Linker, bound
from rulepress.formula.odds import NoExactOddsError, exact_odds, in_order, mean
from rulepress.formula.parser import parse
from rulepress.formula.prose import as_title, in_words
from rulepress.formula.tree import Apply, Call, Expr, Literal, Member, Name, Parameter, substituted, walk
from rulepress.formula.values import Value, is_number, to_json
from rulepress.rules.check.lint import doubts_about
from rulepress.rules.estimates import CONFIDENCE, Estimate, estimate_of, rolled_results
from rulepress.rules.model import Rules
from rulepress.source import limits

Chances = dict[Value, Fraction]


@dataclass(frozen=True)
class Odds:
    label: str
    outcomes: list[tuple[Value, Fraction]]
    mean: Fraction | None
    numeric: bool
    """The outcomes are numbers in rising order, so "at least" means something."""
    estimate: Estimate | None = None
    """None if the odds are exact."""


def odds_of(
    rules: Rules,
    formula: str,
    at: Position | None = None,
    parameters: Mapping[str, Value] | None = None,
    cite: Callable[[Name, Member], Expr | None] = lambda name, member: None,
    report: Report | None = None,
    varying: Collection[str] = (),
) -> Odds:
    """A parameter stands in for the value of its id. A roll with `outcomes` gives those, in their own order.

    The label leaves out the values of the parameters that are `varying`.
    """
    library, known = rules.library, parameters or {}
    linker = Linker(library, aliases={**rules.aliases, **bound(known)}, cite=cite)
    expr = linker.link(_called(parse(formula, at), library, known))
    problems = doubts_about(expr, library)
    if any(problem.severity == "error" for problem in problems):
        raise RulepressError(problems)
    if report:
        report.extend(problems)
    function = library.functions[expr.function] if isinstance(expr, Apply) else None
    label = _label(expr, library, known, varying)
    if isinstance(expr, Apply) and function and function.outcomes and expr.part in ("", OUTCOME):
        return _by_outcome(rules, expr, function, known, label)
    chances, estimate = _chances(rules, expr, known)
    numeric = all(is_number(value) and not isinstance(value, bool) for value in chances)
    return Odds(label, list(chances.items()), mean(chances), numeric, estimate)


def _chances(rules: Rules, expr: Expr, known: Mapping[str, Value]) -> tuple[Chances, Estimate | None]:
    try:
        chances, estimate = exact_odds(expr, rules.library, known, effort=Effort(limits.CHART_STEPS)), None
    except NoExactOddsError:
        results = rolled_results(rules, expr, known)
        chances, estimate = in_order(results, expr, rules.library), estimate_of(results)
    if None in chances:
        hint = "Use a number in its place, or say what a blank counts as with default(…, 0)."
        raise fault("this has no odds, because it rests on a value that is left blank", expr.at, hint)
    return chances, estimate


def _by_outcome(rules: Rules, call: Apply, function: Function, known: Mapping[str, Value], label: str) -> Odds:
    library = rules.library
    table = library.tables[function.outcomes]
    names = {id(row): _outcome(row, library) for row in table.rows}
    outcomes = dict.fromkeys(names.values(), Fraction())
    if not function.conditions:
        totals, estimate = _chances(rules, replace(call, part=""), known)
        for total, chance in totals.items():
            outcomes[names[id(table.row([total], call.at))]] += chance
        return Odds(label, list(outcomes.items()), mean(totals), False, estimate)
    chances, estimate = _chances(rules, replace(call, part=OUTCOME), known)
    average = None
    if ROLL in function.parts and not estimate:
        with suppress(NoExactOddsError):
            average = mean(exact_odds(replace(call, part=ROLL), library, known))
    return Odds(label, list((outcomes | chances).items()), average, False, estimate)


def odds_json(odds: Odds) -> dict[str, object]:
    """Exact figures are fractions. Those of an estimate are decimals, each with its margin."""
    if not (estimate := odds.estimate):
        outcomes = [{"value": to_json(value), "probability": str(chance)} for value, chance in odds.outcomes]
        return {"mean": None if odds.mean is None else str(odds.mean), "outcomes": outcomes}
    about = {"rolls": estimate.rolls, "confidence": CONFIDENCE, "margin": round(estimate.margin(), 4)}
    if odds.mean is not None:
        about["mean_margin"] = round(estimate.mean_margin, 4)
    return {
        "estimate": about,
        "mean": None if odds.mean is None else f"{float(odds.mean):.4f}",
        "outcomes": [
            {"value": to_json(value), "probability": f"{float(share):.4f}", "margin": round(estimate.margin(share), 4)}
            for value, share in odds.outcomes
        ],
    }


def _called(expr: Expr, library: Library, known: Mapping[str, Value]) -> Expr:
    """The bare name of a roll or table, as a call of it."""
    if isinstance(expr, Member) and isinstance(expr.target, Name) and expr.target.id in library.functions:
        return replace(expr, target=_called(expr.target, library, known))
    if not isinstance(expr, Name) or expr.id in known:
        return expr
    if function := library.functions.get(expr.id):
        missing = [name for name in function.parameters if name not in known]
        if not missing:
            return Call(expr.id, tuple(Name(name, at=expr.at) for name in function.parameters), at=expr.at)
        if expr.id in library.values:
            return expr
        zeros = ", ".join("0" for _ in function.parameters)
        hint = f"Write {function.id}({zeros}), or in a book {missing[0]}=0..3."
        raise fault(f"`{function.id}` needs a value for `{missing[0]}`", expr.at, hint)
    is_table = expr.id in library.tables and expr.id not in library.values
    return Call(expr.id, (), at=expr.at) if is_table else expr


def _label(expr: Expr, library: Library, known: Mapping[str, Value], varying: Collection[str]) -> str:
    if isinstance(expr, Name) and expr.id in library.values:
        return library.values[expr.id].label
    calls_roll = any(isinstance(node, Apply) and library.functions[node.function].is_roll for node in walk(expr))
    if not (calls_roll or known or fixed_value(expr, library)):
        return in_words(expr, library)
    shown: dict[Name | Parameter, Expr] = {Name(id): Literal(value) for id, value in known.items()}
    shown |= {Name(id): Parameter(library.values[id].label if id in library.values else id) for id in varying}
    return as_title(substituted(expr, shown), library)


def _outcome(row: Row, library: Library) -> Value:
    fixed = fixed_value(row.cells[0], library)
    return fixed.value if fixed else display(row.cells[0], library)
