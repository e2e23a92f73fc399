"""All that a roll's odds rest on, so that two sets of rules can be seen to agree without working the odds out."""

from rulepress.formula.tree import Apply, Call, Column, Expr, FaceColumn, FacedDice, Hand, Lookup, Name, Repeat, walk
from rulepress.rules.dependencies import Dependencies
from rulepress.rules.model import Rules


def have_same_odds(old: Rules, new: Rules, roll: str) -> bool:
    """False where they may differ."""
    basis = _basis(old, roll)
    return basis is not None and basis == _basis(new, roll)


def _basis(rules: Rules, roll: str) -> dict[tuple[str, str], object] | None:
    """None if that takes in a life path, a choice or a table other than outcomes, which are not simply compared."""
    library, deals = rules.library, rules.steps.deals
    if rules.steps.life_paths or roll not in library.functions:
        return None
    deal_ids = Dependencies(library, deals).deal_ids
    basis: dict[tuple[str, str], object] = {("conditions", ""): list(rules.conditions.values())}
    pending: list[Expr | None] = [Apply(roll, ()), *rules.conditions.values()]
    while pending:
        for node in walk(formula) if (formula := pending.pop()) else ():
            match node:
                case Apply() if ("function", node.function) not in basis:
                    function = basis["function", node.function] = library.functions[node.function]
                    pending += [function.body, *function.parts.values(), *function.conditions]
                    if function.outcomes:
                        rows = library.tables[function.outcomes].rows
                        basis["outcomes", function.outcomes] = [(row.keys, row.cells[0]) for row in rows]
                        pending += [row.cells[0] for row in rows]
                case Name() if ("value", node.id) not in basis:
                    variable, info = library.values.get(node.id), rules.values.get(node.id)
                    if not variable or variable.choice or (info and info.table):
                        return None
                    basis["value", node.id] = variable
                    pending += [variable.rule, variable.low, variable.high, variable.raised_by]
                    pending += [Name(variable.unraised)] if variable.unraised else []
                    if node.id in deal_ids:
                        deal = basis["deal", node.id] = deals[deal_ids[node.id]]
                        pending += [*deal.formulas(), *map(Name, deal.members)]
                case Lookup(column=0) if node.args and ("outcomes", node.table) in basis:
                    pass
                case Lookup() | Column() | FacedDice() | FaceColumn() | Hand() | Repeat() | Call("draw"):
                    return None
    return basis
