"""Finds formulas that are valid, but probably do not mean what their author thinks."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rulepress.diagnostics import Problem
from rulepress.formula.display import display
from rulepress.formula.expansion import expanded, terms
from rulepress.formula.library import Library
from rulepress.formula.parser import COMPARISONS
from rulepress.formula.tree import Apply, Call, Dice, Expr, Literal, Lookup, Name, walk

_THOUSANDS = re.compile(r"[0-9],[0-9]{3}")


def lint_formula(formula: Expr, library: Library) -> Iterator[Problem]:
    """Warnings about one linked formula, without what it calls."""
    repeated: dict[str, Problem] = {}
    for node in walk(formula):
        if isinstance(node, Call):
            yield from _dice_as_list(node, library)
            for name in _rolled_constants_twice(node, library):
                repeated.setdefault(name.id, _rolled_once(name, library))
        if isinstance(node, Call | Apply | Lookup):
            yield from _split_thousands(node.args)
    yield from repeated.values()


def is_rolled_constant(id: str, library: Library) -> bool:
    variable = library.values.get(id)
    return bool(variable and variable.constant and variable.rule and library.rolls(variable.rule))


def _rolled_constants_twice(call: Call, library: Library) -> list[Name]:
    """Where a constant stands beside itself, as two rolls would. `if(hit > 3, hit, 0)` is meant as one."""
    if call.name in ("+", "-"):
        parts = [term for _, term in terms(call)]
    elif call.name in ("min", "max", "sum", "[]", "*", *COMPARISONS):
        parts = list(call.args)
    else:
        return []
    names = Counter(part for part in parts if isinstance(part, Name))
    return [name for name, count in names.items() if count > 1 and is_rolled_constant(name.id, library)]


def _rolled_once(name: Name, library: Library) -> Problem:
    message = f"`{name.id}` is one roll of {display(name, library)}, however often it is named"
    hint = (
        f"To roll it each time, move it from `constants` to `functions`. "
        f"To use one roll twice, name it once, as in `2 * {name.id}`."
    )
    return Problem("warning", message, name.at, hint)


def _dice_as_list(call: Call, library: Library) -> Iterator[Problem]:
    match call:
        case Call("min" | "max" | "count", (argument,)) | Call("has", (argument, _)) | Call("pick", (_, argument)):
            pass
        case _:
            return
    if isinstance(argument, Call) and argument.name == "[]" and len(argument.args) == 1:
        argument = argument.args[0]
    if not library.rolls(argument):
        return
    pools = (term for _, term in terms(expanded(argument, library)) if isinstance(term, Dice))
    if not (pool := next((dice for dice in pools if dice.count != Literal(1)), None)):
        return
    dice = display(replace(pool, keep="", keeps_first=False), library)
    hints = {
        "max": f"For the highest die, write {dice}kh1.",
        "min": f"For the lowest die, write {dice}kl1.",
        "count": f"To count the dice that succeed, write count({dice} >= 5). For the highest die, write {dice}kh1.",
        "has": f"To ask whether any die shows a 6, write count({dice} = 6) > 0.",
        "pick": f"To keep some of the dice, write {dice}kh2 or {dice}kl2.",
    }
    message = f"{call.name}(…) sees only the sum of {display(pool, library)}, and not each die"
    yield Problem("warning", message, call.at, hints[call.name])


def _split_thousands(args: Sequence[Expr]) -> Iterator[Problem]:
    """`min(gold, 2,500)` has three values. One who leaves out every space, as in `max(1,100)`, means them apart."""
    for arg in args[1:]:
        if not (isinstance(arg, Literal) and arg.at and arg.at.column > 2):
            continue
        line, start = arg.at.quote, arg.at.column - 1
        typed = re.match(r"[0-9]+", line[start:])
        if not (typed and _THOUSANDS.fullmatch(line[start - 2 : start] + typed[0])):
            continue
        if typed[0].startswith("0") or (len(args) > 2 and ", " in line):
            hint = "Write a number without its comma, or put a space after a comma that parts two values."
            yield Problem("warning", f"`,{typed[0]}` is read as a value of its own", arg.at, hint)
