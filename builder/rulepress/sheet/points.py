"""What a sheet says of points: how many there are, and how many are left to buy scores with."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from rulepress.diagnostics import RulepressError
from rulepress.formula.evaluate import Evaluator
from rulepress.formula.library import Function, Library, Variable
from rulepress.formula.tree import Apply, Call, Expr, Name
from rulepress.formula.values import is_number, typeset
from rulepress.rules.compile.compiler import SCORE
from rulepress.rules.model import POINTS_LEFT, Rules, ValueInfo
from rulepress.rules.steps import SCORES
from rulepress.rules.types.remainder import RemainderType


def with_points_left(rules: Rules, labels: Mapping[str, str]) -> Rules:
    """The rules with one more value if scores are bought. Only a sheet has it, so it can never fail a character."""
    deal = rules.steps.deals.get(SCORES)
    if not (deal and deal.points) or POINTS_LEFT in rules.library.values:
        return rules
    prices = {id: Function(f"{id}__price", (SCORE,), cost) for id, cost in deal.costs.items()}
    paid = tuple(Apply(price.id, (_bought(id, rules.library),)) for id, price in prices.items())
    # A list leaves out blanks, so what is left shows from the first score on.
    spent = Call("sum", (Call("[]", paid),))
    left = Variable(id=POINTS_LEFT, label=labels["points"], rule=Call("-", (deal.points, spent)))
    functions = rules.library.functions | {price.id: price for price in prices.values()}
    library = Library(rules.library.values | {left.id: left}, functions, rules.library.tables)
    info = ValueInfo(
        id=left.id, label=left.label, group="attribute", role="left", type=RemainderType(), calculated=True
    )
    return replace(rules, library=library, values={**rules.values, left.id: info})


def _bought(id: str, library: Library) -> Expr:
    score = library.values[id]
    if score.raised_by and not library.rolls(score.raised_by):
        return score.moved(Name(id), score.raised_by, back=True)
    return Name(id)


def out_of(info: ValueInfo, rules: Rules) -> str:
    """For what is left, the points that there are to spend, if every character has the same: "/ 7"."""
    deal, rule = rules.steps.deals.get(info.owner or SCORES), rules.library.values[info.id].rule
    if not deal:
        return ""
    if not info.owner:
        rule = deal.points
    if not rule or set(rules.library.inputs(rule)) - set(deal.members):
        return ""
    unspent = {id: rules.library.values[id].coerce(rules.values[id].given) for id in deal.members}
    with suppress(RulepressError):
        if is_number(points := Evaluator(rules.library, unspent).evaluate(rule)):
            return f"/\u00a0{typeset(points)}"
    return ""
