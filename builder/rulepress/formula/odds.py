"""Exact odds of a linked formula.

Separate dice are independent, so parts combine by multiplying weights. A name is one fixed value, so each name that is
used twice is fixed to each of its results in turn.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from itertools import product
from math import comb, lcm, prod
from typing import Any, TypeAlias

from rulepress.diagnostics import Problem, RulepressError, fault
from rulepress.formula.dice import NoExactOddsError, pool_of, sum_weights
from rulepress.formula.effort import Effort, counting_steps, lookup_steps, result_steps
from rulepress.formula.library import Library
from rulepress.formula.link import Linker
from rulepress.formula.operations import checked, number, operate
from rulepress.formula.parser import parse
from rulepress.formula.tree import Apply, Call, Column, Dice, Expr, Literal, Lookup, Name, Parameter, Successes
from rulepress.formula.values import Value, is_number, show, tidy

Weights: TypeAlias = Mapping[Value, int]
Scope: TypeAlias = Mapping[str, Value]
Odds: TypeAlias = dict[Value, Fraction]


def exact_odds(
    expr: Expr,
    library: Library,
    known: Scope | None = None,
    parameters: Scope | None = None,
    effort: Effort | None = None,
) -> Odds:
    """Each result with its chance: numbers in rising order, a table's results in its own."""
    counter = _Counter(library, dict(known or {}), effort or Effort(), expr)
    try:
        weights = counter.fixing(counter.shared(expr), lambda: counter.weigh(expr, parameters or {}))
    except RecursionError:
        raise counter.refuse("this formula is too deep for exact odds", "Shorten its chain of values.", expr) from None
    total, results = sum(weights.values()), list(weights)
    if all(map(is_number, results)):
        results.sort(key=number)
    elif table := library.origin(expr):
        rows = {id(row): index for index, row in enumerate(table.rows)}
        results.sort(key=lambda result: rows.get(id(table.row_giving(result)), len(rows)))
    return {result: Fraction(weights[result], total) for result in results}


def mean(odds: Odds) -> Fraction | None:
    if not all(map(is_number, odds)):
        return None
    return sum((number(value) * chance for value, chance in odds.items()), Fraction())


def summary(call: Call, library: Library, known: Scope, parameters: Scope, effort: Effort) -> Value:
    """The value of mean(…) or chance(…)."""
    odds = exact_odds(call.args[0], library, known, parameters, effort)
    if None in odds:
        return None
    if call.name == "chance":
        return tidy(sum((chance for value, chance in odds.items() if value), Fraction()))
    return tidy(sum((number(checked(number, [value], call.at)) * chance for value, chance in odds.items()), Fraction()))


def branch(call: Call, test: Value) -> Expr:
    """What is left to work out of `if`, `and` or `or` once the first part is known."""
    if call.name == "if":
        return call.args[1 if test else 2]
    if bool(test) == (call.name == "or"):
        return Literal(bool(test))
    return Call("not", (Call("not", (call.args[1],)),))


def dice_from(value: Value, call: Call) -> Expr:
    """The dice that roll(…) is given as a size or as text."""
    if is_number(value):
        return Dice(Literal(1), Literal(value), at=call.at)
    try:
        return Linker(Library()).link(parse(show(value), call.at))
    except RulepressError:
        raise fault(
            f"`{show(value)}` is not dice", call.at, "roll(…) takes a table, a die size or text like 2d6."
        ) from None


class _Counter:
    def __init__(self, library: Library, known: dict[str, Value], effort: Effort, root: Expr) -> None:
        self.library, self.known, self.effort, self.root = library, known, effort, root
        self.given = set(known)

    def refuse(self, message: str, hint: str, expr: Expr) -> NoExactOddsError:
        return NoExactOddsError([Problem("error", message, expr.at or self.root.at, hint)])

    def spend(self, steps: int) -> None:
        self.effort.spent += steps
        if self.effort.spent > self.effort.limit:
            hint = f"The limit is {self.effort.limit} steps. Use fewer or smaller dice."
            raise self.refuse("this formula has too many cases for exact odds", hint, self.root)

    def shared(self, expr: Expr) -> list[str]:
        """The names used more than once, each after those that it depends on."""
        uses: Counter[str] = Counter()
        order: dict[str, None] = {}

        def visit(formula: Expr) -> None:
            for name, count in self.library.uses(formula).items():
                first, uses[name] = not uses[name], uses[name] + count
                if first and name not in self.known:
                    if rule := self.library.values[name].rule:
                        visit(rule)
                    order[name] = None

        visit(expr)
        return [name for name in order if uses[name] > 1]

    def fixing(self, names: Sequence[str], then: Callable[[], Weights]) -> Weights:
        if not names:
            return then()

        def fixed(value: Value) -> Weights:
            self.known[names[0]] = value
            result = self.fixing(names[1:], then)
            del self.known[names[0]]
            return result

        return self.each([self.weigh(Name(names[0]), {})], fixed)

    def cases(self, parts: Sequence[Weights]) -> Iterable[tuple[tuple[Value, ...], int]]:
        self.spend(2 * prod(map(len, parts)))
        return zip(product(*parts), map(prod, product(*(part.values() for part in parts))), strict=True)

    def each(self, parts: Sequence[Weights], then: Callable[..., Weights]) -> Weights:
        """The mixture of what follows from each combination of independent parts."""
        results = [(weight, then(*values)) for values, weight in self.cases(parts)]
        if len(results) == 1:
            return results[0][1]
        totals = [sum(result.values()) for _, result in results]
        common, mixed = lcm(*totals), Counter[Value]()
        for (weight, result), total in zip(results, totals, strict=True):
            self.spend(len(result))
            for value, share in result.items():
                mixed[value] += weight * share * (common // total)
        return mixed

    def operate(self, name: str, parts: Sequence[Weights], expr: Expr) -> Weights:
        result = Counter[Value]()
        for values, weight in self.cases(parts):
            result[value := operate(name, values, expr.at)] += weight
            if steps := result_steps(value) + sum(len(part) for part in values if isinstance(part, tuple)):
                self.spend(steps)
        return result

    def weigh(self, expr: Expr, scope: Scope) -> Weights:
        self.spend(2)
        match expr:
            case Literal():
                return {expr.value: 1}
            case Parameter():
                return {scope[expr.id]: 1}
            case Name():
                return self.named(expr)
            case Call():
                return self.call(expr, scope)
            case Apply():
                function = self.library.functions[expr.function]
                parts = [self.weigh(arg, scope) for arg in expr.args]
                return self.each(
                    parts, lambda *args: self.weigh(function.body, dict(zip(function.parameters, args, strict=True)))
                )
            case Lookup():
                keys = expr.args or self.library.tables[expr.table].default
                return self.unless_blank(keys, scope, partial(self.looked_up, expr))
            case Column():
                beside = self.library.tables[expr.table].beside
                return self.unless_blank([expr.target], scope, lambda found: self.weigh(beside(found, expr.column), {}))
            case Dice():
                return self.unless_blank([expr.count, expr.sides], scope, partial(self.dice, expr))
            case Successes():
                return self.unless_blank([expr.target], scope, lambda target: self.successes(expr, target, scope))
        raise AssertionError(f"not linked: {expr}")

    def unless_blank(self, exprs: Sequence[Expr], scope: Scope, then: Callable[..., Mapping[Any, int]]) -> Weights:
        parts = [self.weigh(expr, scope) for expr in exprs]
        return self.each(parts, lambda *values: {None: 1} if None in values else dict(then(*values).items()))

    def looked_up(self, lookup: Lookup, *keys: Value) -> Weights:
        table = self.library.tables[lookup.table]
        self.spend(lookup_steps(table) // 4)
        return self.weigh(table.row(keys, lookup.at).cells[lookup.column], {})

    def dice(self, dice: Dice, count: Value, sides: Value) -> Mapping[int, int]:
        weights = sum_weights(pool := pool_of(dice, count, sides), dice)
        self.spend(counting_steps(pool))
        return weights

    def named(self, name: Name) -> Weights:
        if name.id in self.known:
            return {self.known[name.id]: 1}
        variable = self.library.values[name.id]
        if variable.dealt:
            id = next((one.id for one in self.library.values.values() if one.unraised == name.id), name.id)
            message = f"`{id}` is assigned by the player, so it has no odds"
            raise self.refuse(message, "Use a number in its place.", name)
        weights = Counter[Value]()
        for value, weight in (self.weigh(variable.rule, {}) if variable.rule else {None: 1}).items():
            weights[variable.coerce(value)] += weight
        return weights

    def call(self, call: Call, scope: Scope) -> Weights:
        if call.name in ("if", "and", "or"):
            return self.unless_blank(call.args[:1], scope, lambda test: self.weigh(branch(call, test), scope))
        if call.name == "roll":
            return self.unless_blank(call.args, scope, lambda value: self.weigh(dice_from(value, call), {}))
        if call.name in ("mean", "chance"):
            self.spend(20)
            names = [name for name in self.library.inputs(call) if name not in self.known]
            if names:
                raise self.refuse(f"{call.name}(…) of a rolled value has no odds", "Use a number in its place.", call)
            known = {
                id: value
                for id, value in self.known.items()
                if id in self.given or not self.library.values[id].constant
            }
            return {summary(call, self.library, known, scope, self.effort): 1}
        if call.name == "draw":
            hint = "For exact odds, make it a choice of one, and give every entry a whole number as its weight."
            raise self.refuse("a steered choice has no exact odds", hint, call)
        if call.name == "pick":
            raise self.refuse("picks from a list have no exact odds", "Ask for the odds of one choice.", call)
        parts = [self.weigh(arg, scope) for arg in call.args]
        while call.name in ("min", "max", "sum") and len(parts) > 2:
            parts[:2] = [self.operate(call.name, parts[:2], call)]
        return self.operate(call.name, parts, call)

    def successes(self, expr: Successes, target: Value, scope: Scope) -> Weights:
        def hits(dice: Dice, count: Value, sides: Value) -> Weights:
            pool = pool_of(dice, count, sides)
            faces = pool.one_die()
            self.spend(len(faces) + pool.count**2 // 10)
            hit = sum(weight for face, weight in faces.items() if operate(expr.comparison, (face, target), expr.at))
            miss, size = sum(faces.values()) - hit, pool.count
            return {k: weight for k in range(size + 1) if (weight := comb(size, k) * hit**k * miss ** (size - k))}

        total: Weights = {0: 1}
        for dice in expr.pool:
            group = self.unless_blank([dice.count, dice.sides], scope, partial(hits, dice))
            total = self.operate("+", [total, group], expr)
        return total
