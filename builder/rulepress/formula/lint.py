"""Finds formulas that would give a plausible result, but hardly the one that their author means."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from rulepress.diagnostics import Problem, RulepressError
from rulepress.formula.display import display, fixed_value
from rulepress.formula.kinds import Kinds
from rulepress.formula.library import Library
from rulepress.formula.operations import reads_pool
from rulepress.formula.parser import COMPARISONS
from rulepress.formula.pool_links import has_dice, sources
from rulepress.formula.tree import (
    Apply,
    Call,
    Dice,
    Expr,
    Literal,
    Lookup,
    Name,
    Parameter,
    Successes,
    children,
    substituted,
    walk,
)

_THOUSANDS = re.compile(r"[0-9],[0-9]{3}")
_TESTS = (*COMPARISONS, "and", "or", "not")
_ARITHMETIC = ("+", "-", "*", "/")


def lint_formula(formula: Expr, library: Library) -> Iterator[Problem]:
    """The errors and warnings of one linked formula."""
    once_each: dict[str, Problem] = {}
    for node in walk(formula):
        problems = [*_sum_as_pool(node, library), *_idle_explosion(node, library)]
        if isinstance(node, Call):
            problems += [*_dice_as_list(node, library), *_constant_twice(node, library), *_dice_twice(node, library)]
        if isinstance(node, Call | Apply | Lookup):
            problems += _split_thousands(node.args)
        for problem in problems:
            once_each.setdefault(problem.message, problem)
    yield from once_each.values()


def added_constants(expr: Expr, library: Library) -> set[str]:
    """The rolled constants that are added into a result, and not just tested or read."""
    match expr:
        case Name() if library.is_rolled_constant(expr.id) and (rule := library.constant_rule(expr.id)):
            return {expr.id} | added_constants(rule, library)
        case Call("+" | "-" | "-x" | "*"):
            return set().union(*(added_constants(arg, library) for arg in expr.args))
        case Call("if"):
            return set().union(*(added_constants(arg, library) for arg in expr.args[1:]))
    return set()


def _constant_twice(call: Call, library: Library) -> Iterator[Problem]:
    """Where a constant stands beside itself, as two rolls would. `if(hit > 3, hit, 0)` is meant as one."""
    if call.name not in ("+", "-", "*", "min", "max", "sum", "[]", "pool", *COMPARISONS):
        return
    times = Counter(id for arg in call.args for id in added_constants(arg, library))
    for id in sorted(id for id in times if times[id] > 1)[:1]:
        message = f"`{id}` stands here twice, which could be two rolls of {display(Name(id), library)} or one"
        hint = (
            "To roll it each time, move it from `constants` to `functions`. "
            f"To use one roll twice, write `2 * {id}`, or name the roll under `let`."
        )
        yield Problem("error", message, call.at, hint)


def _read_pool(node: Expr) -> Expr | None:
    """The argument whose single dice a node looks at."""
    if isinstance(node, Successes):
        return node.pool
    if isinstance(node, Call) and node.name not in ("sum", "without") and reads_pool(node.name, len(node.args)):
        return node.args[0]
    return None


def _several_dice(expr: Expr, library: Library) -> bool:
    """Whether this is arithmetic on more than one die."""
    if not (isinstance(expr, Call) and expr.name in _ARITHMETIC):
        return isinstance(expr, Dice) and expr.count != Literal(1)
    parts = [source for arg in expr.args for source in sources(arg, library)]
    return any(_several_dice(part, library) for part in parts) or sum(isinstance(part, Dice) for part in parts) > 1


def _sum_as_pool(node: Expr, library: Library) -> Iterator[Problem]:
    pools = [_read_pool(node)]
    if isinstance(node, Apply) and library.rolls(Call("[]", node.args)):
        given = dict(zip(map(Parameter, library.functions[node.function].parameters), node.args, strict=True))
        pools = [substituted(pool, given) for pool in map(_read_pool, walk(library.body(node))) if pool in given]  # type: ignore[arg-type]
    for source in (source for pool in pools if pool for source in sources(pool, library, into_pools=False)):
        if isinstance(source, Name) and (variable := library.values.get(source.id)):
            if variable.kind == "number" and variable.written and _several_dice(variable.written, library):
                message = f"`{source.id}` is a number on the sheet, so its single dice cannot be read"
                hint = "Name the roll under `constants`, which rolls it once for a character and keeps its dice."
                yield Problem("error", message, node.at, hint)
        elif isinstance(source, Call) and _several_dice(source, library) and Kinds(library).of(source) != "list":
            message = f"{display(source, library, fold=False)} is a sum, so its single dice cannot be read"
            hint = "Join dice with pool(3d6, 2d8). Add a bonus afterwards, as in max(3d6) + 1, or change the target."
            yield Problem("error", message, node.at, hint)


def _tests_pool(call: Call, library: Library) -> bool:
    sides = (side for node in walk(call) if isinstance(node, Call) and node.name in COMPARISONS for side in node.args)
    return any(has_dice(side, library) or isinstance(side, Parameter) for side in sides)


def _dice_as_list(call: Call, library: Library) -> Iterator[Problem]:
    match call:
        case Call("count", (Dice(Literal()) as dice,)):
            written = display(dice, library)
            hint = f"To count the dice that succeed, write count({written} >= 5). To add them up, write {written}."
            yield Problem("error", f"count({written}) does not say which dice to count", call.at, hint)
        case Call("count" | "sum" | "max" | "min", (Call(test),)) if test in _TESTS and _tests_pool(call, library):
            hint = "Count dice with one comparison, as in count(p >= 5), or by their faces, as in count(p = [4, 5])."
            yield Problem("error", f"{call.name}(…) would test the sum of these dice, not each die", call.at, hint)
        case Call("pick", (_, pool)) | Call("item", (pool, _)) if has_dice(pool, library):
            hint = "Keep dice with highest(…, 2) or lowest(…, 2). To tell two dice apart, name each under `let`."
            yield Problem("error", f"{call.name}(…) takes a list, and dice lie in no order", call.at, hint)


def _fixed_number(expr: Expr, library: Library) -> int | None:
    with suppress(RulepressError):
        if (fixed := fixed_value(expr, library)) and isinstance(fixed.value, int):
            return fixed.value
    return None


def _idle_explosion(node: Expr, library: Library) -> Iterator[Problem]:
    """A die that has exploded is a success already, unless the target is above its top face."""
    if isinstance(node, Successes) and not isinstance(node.pool, Parameter) and (dice := _idle_dice(node, library)):
        yield _explodes_in_vain(dice, library)


def lint_let(whole: Expr, library: Library) -> Iterator[Problem]:
    """A named pool may have to explode for the sake of another reading, so all of them are looked at."""
    nodes = list(walk(whole))
    for name in dict.fromkeys(node for node in nodes if isinstance(node, Parameter) and node.definition):
        counts = [node for node in nodes if isinstance(node, Successes) and node.pool == name]
        idle = [dice for count in counts if (dice := _idle_dice(count, library))]
        if len(idle) == nodes.count(name):
            yield _explodes_in_vain(idle[0], library)


def _explodes_in_vain(dice: Dice, library: Library) -> Problem:
    plain, top = (display(part, library) for part in (replace(dice, explodes=False), dice.sides))
    hint = f"For a further die on each {top}, write again({plain}, {top}). Otherwise remove the `!`."
    return Problem("error", "`!` adds to the same die, so it changes nothing in this count", dice.at, hint)


def _idle_dice(count: Successes, library: Library) -> Dice | None:
    target = _fixed_number(count.target, library)
    for dice in sources(count.pool, library):
        if isinstance(dice, Dice) and dice.explodes and not dice.special and target is not None:
            top = _fixed_number(dice.sides, library)
            if top and (target < top if count.comparison in (">", "<=") else target <= top):
                return dice
    return None


def _own_dice(expr: Expr, library: Library) -> dict[Dice, bool]:
    """The dice that are written in a formula, and whether single ones among them are read."""
    read = [source for pool in map(_read_pool, walk(expr)) if pool for source in walk(pool)]
    found: dict[Dice, bool] = {}
    for dice in (node for node in walk(expr) if isinstance(node, Dice)):
        plain = Dice(dice.count, dice.sides, dice.special, at=dice.at)
        is_read = dice.count != Literal(1) and (bool(dice.keep) or any(dice is other for other in read))
        found[plain] = found.get(plain, False) or is_read
    return found


def _dice_twice(call: Call, library: Library) -> Iterator[Problem]:
    """Dice that decide a test, and are written again where its result is used."""
    if call.name != "if":
        return
    test, *branches = call.args
    tested = _own_dice(test, library)
    for branch in branches if tested else ():
        retested = _own_dice(branch.args[0], library) if isinstance(branch, Call) and branch.name == "if" else {}
        for dice, is_read in _own_dice(branch, library).items():
            if tested.get(dice) and is_read:
                yield rolled_twice(dice, library)
            elif dice in tested and dice in retested and children(branch)[0] != test:
                yield replace(rolled_twice(dice, library), severity="warning", is_advice=True)


def rolled_twice(dice: Dice, library: Library) -> Problem:
    written = display(dice, library, fold=False)
    hint = (
        f"To read one roll twice, name it in a roll or function: `let: {{dice: {written}}}`. "
        "For two rolls, give each a name there."
    )
    return Problem("error", f"{written} is written twice, so it would be rolled twice", dice.at, hint)


def dice_in_several(conditions: Sequence[Expr], library: Library) -> Iterator[Problem]:
    """The outcomes of one roll read the same dice."""
    seen: set[Dice] = set()
    for condition in conditions:
        own = _own_dice(condition, library)
        yield from (rolled_twice(dice, library) for dice in own if dice in seen)
        seen.update(own)


def _split_thousands(args: Sequence[Expr]) -> Iterator[Problem]:
    """`min(gold, 2,500)` has three values. One who leaves out every space, as in `max(1,100)`, means them apart."""
    for arg in args[1:]:
        if not (isinstance(arg, Literal) and arg.at and arg.at.column > 2):
            continue
        line, start = arg.at.quote, arg.at.column - 1
        typed = re.match(r"[0-9]+", line[start:])
        if not (typed and _THOUSANDS.fullmatch(line[start - 2 : start] + typed[0])):
            continue
        is_only_tight_comma = len(args) > 2 and _has_spaced_comma(args)
        if typed[0].startswith("0") or is_only_tight_comma:
            hint = "Write a number without its comma, or put a space after a comma that parts two values."
            yield Problem("error", f"`,{typed[0]}` could be thousands, or a value of its own", arg.at, hint)


def _has_spaced_comma(args: Sequence[Expr]) -> bool:
    """Among these arguments, and not just somewhere on their line."""
    places = [node.at for arg in args for node in walk(arg) if node.at]
    columns = [place.column for place in places]
    return ", " in places[0].quote[min(columns) - 1 : max(columns)]
