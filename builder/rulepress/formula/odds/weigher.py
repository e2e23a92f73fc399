"""Weighs each result of a formula.

Separate dice are independent, so parts combine by multiplying weights. A name is one fixed value, so each name that is
used twice is fixed to each of its results in turn.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TypeAlias

from rulepress.diagnostics import RulepressError
from rulepress.formula.dice import throw_of
from rulepress.formula.effort import Effort, lookup_steps, result_steps
from rulepress.formula.faces import DEPTH, gathered, repeat_count
from rulepress.formula.library import Library
from rulepress.formula.link import dice_from
from rulepress.formula.odds import pool_weigher
from rulepress.formula.odds.demands import NOTHING, Demands, Needs, Scope, of_first, of_second, of_successes
from rulepress.formula.odds.readings import PLAIN, WHOLLY, Readings
from rulepress.formula.odds.sums import sum_steps, sum_weights
from rulepress.formula.odds.weights import Mixer, Weights, refusal, regrouped
from rulepress.formula.operations import operate, reads_pool, whole_at
from rulepress.formula.pools import Pool, Result, as_pool, no_outcome, read, successes, total
from rulepress.formula.tree import (
    Apply,
    Call,
    Column,
    Dice,
    Expr,
    FaceColumn,
    FacedDice,
    Hand,
    Let,
    Literal,
    Lookup,
    Name,
    Parameter,
    Repeat,
    Successes,
    rolls_own_table,
    substituted,
    walk,
)
from rulepress.formula.values import Value
from rulepress.source import limits

Summary: TypeAlias = Callable[[Call, dict[str, Result], Scope], Value]
"""Gives the value of mean(…) or chance(…) from the values that are known and the parameters."""


def _as_wanted(readings: Readings) -> Readings:
    return PLAIN if readings == PLAIN else readings


class Weigher(Mixer):
    def __init__(self, library: Library, known: dict[str, Result], effort: Effort, root: Expr, summary: Summary):
        super().__init__(effort, root.at)
        self.library, self.known, self.summary = library, known, summary
        self.given = set(known)
        self._parameters: dict[int, tuple[Expr, tuple[str, ...]]] = {}
        """By the id of a node, which is kept so that no other can have that id."""
        self._forget()

    def _forget(self) -> None:
        """What was worked out may rest on values that are no longer the same."""
        self.pools = pool_weigher.PoolWeigher(self, self)
        self._weighed: dict[Hashable, Weights] = {}

    def with_shared_names(self, whole: Expr, scope: Scope, then: Callable[[], Weights]) -> Weights:
        """`whole` holds all that `then` will weigh."""
        names, needs = self._shared(whole), Needs()
        if any(self.library.is_rolled_constant(name) for name in names):
            needs = Demands(self.library, self.certain, self.spend, follows_names=True).of(whole, PLAIN, scope)
        return self._fixing([(name, _as_wanted(needs.get(Name(name), PLAIN))) for name in names], then)

    def _shared(self, expr: Expr) -> list[str]:
        """The names used more than once, each after those that it depends on."""
        uses: Counter[str] = Counter()
        order: dict[str, None] = {}

        def visit(formula: Expr) -> None:
            for name, count in self.library.uses(formula).items():
                is_first = not uses[name]
                uses[name] += count
                if is_first and name not in self.known:
                    if rule := self.library.values[name].rule:
                        visit(rule)
                    order[name] = None

        visit(expr)
        return [name for name in order if uses[name] > 1]

    def _fixing(self, names: Sequence[tuple[str, Readings]], then: Callable[[], Weights]) -> Weights:
        if not names:
            return then()
        name, wanted = names[0]

        def fixed(value: Result) -> Weights:
            self.known[name] = value
            self._forget()
            result = self._fixing(names[1:], then)
            del self.known[name]
            self._forget()
            return result

        return self.each([self.weigh(Name(name), {}, wanted)], fixed)

    def certain(self, expr: Expr, scope: Scope) -> Result:
        """The value of a formula, or None if that rests on dice or on a parameter that the scope lacks."""
        if isinstance(expr, Literal):
            return expr.value
        if self.library.rolls(expr) or not all(id in scope for id in self._parameters_of(expr)):
            return None
        if all(name in self.known for name in self.library.inputs(expr)):
            with suppress(RulepressError):
                (result,) = self.weigh(expr, scope, WHOLLY)
                return result  # type: ignore[no-any-return]
        return None

    def cell(self, expr: Expr) -> Value:
        """Of a die's face or a card."""
        result, *others = self.weigh(expr, {})
        if others:
            raise refusal("faces or cards that are rolled for have no exact odds", expr.at, "Give them fixed values.")
        return total(result)

    def _parameters_of(self, expr: Expr) -> tuple[str, ...]:
        if id(expr) not in self._parameters:
            nodes = list(walk(expr))
            own = {name for node in nodes if isinstance(node, Let) for name, _ in node.lines}
            ids = [node.id for node in nodes if isinstance(node, Parameter) and node.id not in own]
            ids += [DEPTH for node in nodes if isinstance(node, Repeat)]
            self._parameters[id(expr)] = expr, tuple(dict.fromkeys(ids))
        return self._parameters[id(expr)][1]

    def weigh(self, expr: Expr, scope: Scope, wanted: Readings = PLAIN) -> Weights:
        """Results are plain values if `wanted` is PLAIN itself. Otherwise dice come as examples of pools."""
        match expr:
            case Literal():
                return {expr.value: 1}
            case Parameter():
                return {total(scope[expr.id]) if wanted is PLAIN else scope[expr.id]: 1}
            case Call() | Successes() | Apply() if len(scope) > 1:
                # A part reads only some of the names, so it comes up again and again with the same values.
                key = id(expr), wanted is PLAIN or wanted, *map(scope.get, self._parameters_of(expr))
                if key not in self._weighed:
                    self._weighed[key] = self._weigh(expr, scope, wanted)
                return self._weighed[key]
        return self._weigh(expr, scope, wanted)

    def _weigh(self, expr: Expr, scope: Scope, wanted: Readings) -> Weights:
        self.spend(3)
        match expr:
            case Call():
                return self._call(expr, scope, wanted)
            case Name():
                return self._named(expr, wanted)
            case Apply():
                return self._applied(expr, scope, wanted)
            case Let():
                return self._let(expr, scope, wanted)
            case Lookup():
                keys = expr.args or self.library.tables[expr.table].default
                return self._unless_blank(keys, scope, partial(self._looked_up, expr))
            case Column():
                beside = partial(self.library.tables[expr.table].beside, column=expr.column)
                return self._unless_blank([expr.target], scope, lambda found: self.weigh(beside(found), {}))
            case Repeat():
                return self._unless_blank([expr.times], scope, partial(self._repeated, expr, scope.get(DEPTH)))
            case Dice() if wanted is PLAIN:
                return self._unless_blank([expr.count, expr.sides], scope, partial(self._sum, expr))
            case Dice() | FacedDice() | Hand() | FaceColumn():
                return self._as_asked(self.pools.weigh(expr, scope, wanted), wanted)
            case Successes():
                return self._unless_blank([expr.target], scope, partial(self._successes, expr, scope))
        raise AssertionError(f"not linked: {expr}")

    def _as_asked(self, weights: Weights, wanted: Readings) -> Weights:
        self.spend(len(weights))
        return regrouped(weights, total if wanted is PLAIN else partial(self.pools.example, wanted=wanted))

    def _unless_blank(self, exprs: Sequence[Expr], scope: Scope, then: Callable[..., Weights]) -> Weights:
        parts = [self.weigh(expr, scope) for expr in exprs]
        return self.each(parts, lambda *values: {None: 1} if None in values else then(*values))

    def _looked_up(self, lookup: Lookup, *keys: Value) -> Weights:
        table = self.library.tables[lookup.table]
        self.spend(2 + lookup_steps(table) // 4)
        return self.weigh(table.row(keys, lookup.at).cells[lookup.column], {})

    def _repeated(self, repeat: Repeat, depth: Result, times: Value) -> Weights:
        table = self.library.tables[repeat.table]
        level = (depth + 1 if isinstance(depth, int) else 1) if repeat.is_own else 0
        cells = Counter[Expr]()
        for keys, weight in self.cases([self.weigh(key, {}) for key in table.default]):
            self.spend(2 + lookup_steps(table) // 4)
            cell = Literal(None) if None in keys else table.row(keys, repeat.at).cells[repeat.column]
            if level < limits.NESTED_ROLLS or not rolls_own_table(cell):
                cells[cell] += weight
        if not cells:
            raise refusal(f"the table `{table.title}` only ever rolls again", repeat.at, "Give it other rows.")
        once = self.each([cells], lambda cell: self.weigh(cell, {DEPTH: level}))
        count = repeat_count(times, repeat.at)
        results: Weights = once if count else {(): 1}
        for _ in range(count - 1):
            self.foresee(len(results) * len(once) * 6)
            results = self.each([results, once], lambda *both: {gathered(both): 1})
        return results

    def _sum(self, dice: Dice, count: Value, sides: Value) -> Weights:
        throw = throw_of(dice, count, sides)
        weights = sum_weights(throw, dice.at or self.at)
        self.spend(sum_steps(throw))
        return weights

    def _successes(self, expr: Successes, scope: Scope, target: Value) -> Weights:
        def counted(result: Result) -> Value:
            if result is None:
                return None
            pool = as_pool(result)
            self.spend(2 + min(len(pool.dice), 6))
            return successes(pool, expr.comparison, target, expr.at)

        return regrouped(self.weigh(expr.pool, scope, of_successes(expr.comparison, target)), counted)

    def _named(self, name: Name, wanted: Readings) -> Weights:
        if name.id in self.known:
            return {total(self.known[name.id]) if wanted is PLAIN else self.known[name.id]: 1}
        variable = self.library.values[name.id]
        if variable.dealt:
            id = next((one.id for one in self.library.values.values() if one.unraised == name.id), name.id)
            message = f"`{id}` is assigned by the player, so it has no exact odds"
            raise refusal(message, name.at or self.at, "Use a number in its place.")
        weights = self.weigh(variable.rule or Literal(None), {}, wanted if variable.constant else PLAIN)
        return regrouped(weights, lambda value: value if isinstance(value, Pool) else variable.coerce(value))

    def _applied(self, call: Apply, scope: Scope, wanted: Readings) -> Weights:
        parameters, body = self.library.functions[call.function].parameters, self.library.body(call)
        readings = [PLAIN] * len(parameters)
        holds_pool = any(isinstance(value, Pool) for value in scope.values())
        if holds_pool or self.library.rolls(Call("[]", call.args)):
            needs = Demands(self.library, self.certain, self.spend).of_parameters(call, wanted, scope)
            readings = [_as_wanted(needs.get(Parameter(id), PLAIN)) for id in parameters]
        parts = [self.weigh(arg, scope, own) for arg, own in zip(call.args, readings, strict=True)]
        return self.each(parts, lambda *args: self.weigh(body, dict(zip(parameters, args, strict=True)), wanted))

    def _let(self, let: Let, scope: Scope, wanted: Readings) -> Weights:
        """Line by line. After each, the cases that later lines cannot tell apart become one."""
        demands = Demands(self.library, self.certain, self.spend)
        let = _without_single_pools(let, demands.of_lines(let, wanted, scope))
        names: list[str] = []
        states: Weights = {(): 1}
        for (id, line), needs in zip(let.lines, demands.of_lines(let, wanted, scope)[1:], strict=True):
            if needs.get(Parameter(id), NOTHING):
                states = self.each([states], partial(self._line, scope, names, id, line, needs))
                names = [name for name in (*names, id) if needs.get(Parameter(name))]
        return self.each([states], lambda state: self.weigh(let.body, _scope(scope, names, state), wanted))

    def _line(
        self, outer: Scope, names: Sequence[str], id: str, line: Expr, needs: Needs, state: Sequence[Result]
    ) -> Weights:
        scope = _scope(outer, names, state)
        later = [(scope[name], needs.get(Parameter(name))) for name in names]
        left = tuple(self.pools.example(value, readings) for value, readings in later if readings)
        weights = self.weigh(line, scope, _as_wanted(needs[Parameter(id)]))
        return {(*left, value): weight for value, weight in weights.items()}

    def _call(self, call: Call, scope: Scope, wanted: Readings) -> Weights:
        name = call.name
        if name in ("if", "and", "or"):
            return self._unless_blank(call.args[:1], scope, partial(self._branch, call, scope, wanted))
        if name == "roll":
            return self._unless_blank(call.args, scope, lambda dice: self.weigh(dice_from(dice, call), {}, wanted))
        if name in ("mean", "chance"):
            return {self._summary(call, scope): 1}
        if name == "draw":
            hint = "For exact odds, make it a choice of one, and give every entry a whole number as its weight."
            raise refusal("a steered choice has no exact odds", call.at or self.at, hint)
        if name == "no_outcome":
            raise no_outcome(call, scope)
        if name in pool_weigher.FUNCTIONS:
            return self._as_asked(self.pools.weigh(call, scope, wanted), wanted)
        if reads_pool(name, len(call.args)):
            others = [self.weigh(arg, scope, of_second(name)) for arg in call.args[1:]]
            return self.each(others, partial(self._read, call, scope, wanted))
        parts = [self.weigh(arg, scope) for arg in call.args]
        while name in ("min", "max", "sum") and len(parts) > 2:
            parts[:2] = [self._operate(call, parts[:2])]
        return self._operate(call, parts)

    def _branch(self, call: Call, scope: Scope, wanted: Readings, test: Value) -> Weights:
        if call.name == "if":
            return self.weigh(call.args[1 if test else 2], scope, wanted)
        if bool(test) == (call.name == "or"):
            return {bool(test): 1}
        return regrouped(self.weigh(call.args[1], scope), lambda value: None if value is None else bool(value))

    def _read(self, call: Call, scope: Scope, wanted: Readings, *others: Result) -> Weights:
        def result(first: Result) -> Result:
            if first is None:
                return None
            self.spend(2 + (min(len(first.dice), 6) if isinstance(first, Pool) else result_steps(first)))
            return read(call.name, [first, *others], call.at)

        if None in others:
            return {None: 1}
        dice = call.args[0]
        if call.name in ("highest", "lowest") and wanted is PLAIN and isinstance(dice, Dice) and not dice.keep:
            # Only the sum of the kept dice matters, which icepool finds without listing them.
            count = max(0, whole_at(total(others[0]), call.at))
            return self.weigh(replace(dice, keep="kh" if call.name == "highest" else "kl", kept=count), scope)
        readings = of_first(call.name, others[0] if others else None, wanted)
        return self._as_asked(regrouped(self.weigh(call.args[0], scope, readings), result), wanted)

    def _operate(self, call: Call, parts: Sequence[Weights]) -> Weights:
        result: dict[Value, int] = {}
        for values, weight in self.cases(parts):
            value = operate(call.name, values, call.at)
            result[value] = result.get(value, 0) + weight
            if steps := result_steps(value) + sum(len(part) for part in values if isinstance(part, tuple)):
                self.spend(steps)
        return result

    def _summary(self, call: Call, scope: Scope) -> Value:
        self.spend(20)
        if any(name not in self.known for name in self.library.inputs(call)):
            message = f"{call.name}(…) of a rolled value has no exact odds"
            raise refusal(message, call.at or self.at, "Use a number in its place.")
        values = self.library.values
        known = {id: value for id, value in self.known.items() if id in self.given or not values[id].constant}
        return self.summary(call, known, scope)


def _scope(outer: Scope, names: Sequence[str], values: Sequence[Result]) -> Scope:
    return {**outer, **dict(zip(names, values, strict=True))}


def _without_single_pools(let: Let, stages: Sequence[Needs]) -> Let:
    """A pool that is named only once is written where it is used, so that its dice need not be cast beforehand."""
    lines, body = list(let.lines), let.body
    for place in reversed(range(len(lines))):
        (id, line), name = lines[place], Parameter(lines[place][0])
        rest = Let(tuple(lines[place + 1 :]), body)
        nodes = list(walk(rest))
        is_summarised = any(isinstance(node, Call) and node.name in ("mean", "chance") for node in nodes)
        if nodes.count(name) == 1 and stages[place + 1].get(name, PLAIN) != PLAIN and not is_summarised:
            lines[place:] = [(later, substituted(own, {Parameter(id): line})) for later, own in rest.lines]
            body = substituted(body, {name: line})
    return replace(let, lines=tuple(lines), body=body)
