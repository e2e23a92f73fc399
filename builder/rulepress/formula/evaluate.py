"""Works a linked formula out, rolling its dice with a seeded generator."""

from collections.abc import Callable, Mapping
from functools import partial
from random import Random

from rulepress.diagnostics import RulepressError, fault
from rulepress.formula import odds
from rulepress.formula.choices import drawn
from rulepress.formula.dice import Pool, pool_of, shuffled
from rulepress.formula.effort import Effort, lookup_steps, result_steps
from rulepress.formula.library import Library
from rulepress.formula.operations import items, operate, whole_at
from rulepress.formula.tree import Apply, Call, Column, Dice, Expr, Literal, Lookup, Name, Parameter, Successes
from rulepress.formula.values import Value, show
from rulepress.source import limits


class NeedsDiceError(RulepressError):
    """A formula that may not roll has met dice."""


class Evaluator:
    """Values named in `known` are taken as they are; others follow from their rules, once each."""

    def __init__(
        self, library: Library, known: Mapping[str, Value] | None = None, dice: Callable[[str], Random] | None = None
    ) -> None:
        self.library, self.dice = library, dice
        self.known = dict(known or {})
        self._owner = ""
        self._generators: dict[str, Random] = {}
        self._steps, self._effort = 0, Effort()
        self._deadline: int | None = None

    @property
    def spent(self) -> int:
        """All steps taken so far."""
        return self._steps + self._effort.spent

    def rule_of(self, id: str) -> Expr | None:
        return self.library.values[id].rule

    def value(self, id: str) -> Value:
        if id not in self.known:
            variable, rule, outer = self.library.values[id], self.rule_of(id), self._owner
            self._owner = id
            try:
                self.known[id] = variable.coerce(self.evaluate(rule) if rule else None)
            finally:
                self._owner = outer
        return self.known[id]

    def evaluate(self, expr: Expr, parameters: Mapping[str, Value] | None = None) -> Value:
        outer = self._deadline
        self._deadline = outer or self._steps + limits.FORMULA_STEPS
        try:
            return self._work(expr, parameters or {})
        finally:
            self._deadline = outer

    def _random(self, expr: Expr) -> Random:
        if self.dice is None:
            raise NeedsDiceError(fault("dice cannot be rolled here", expr.at, "Use mean(…) or chance(…).").problems)
        if self._owner not in self._generators:
            self._generators[self._owner] = self.dice(self._owner)
        return self._generators[self._owner]

    def _spend(self, steps: int, expr: Expr) -> None:
        self._steps += steps
        if self._deadline and self._steps > self._deadline:
            raise fault(f"this formula takes over {limits.FORMULA_STEPS} steps", expr.at, "Simplify its functions.")

    def _pool(self, dice: Dice, count: Value, sides: Value) -> Pool:
        pool = pool_of(dice, count, sides)
        self._spend(pool.count, dice)
        return pool

    def _work(self, expr: Expr, scope: Mapping[str, Value]) -> Value:
        self._spend(1, expr)
        match expr:
            case Literal():
                return expr.value
            case Name():
                return self.value(expr.id)
            case Parameter():
                return scope[expr.id]
            case Call():
                return self._call(expr, scope)
            case Apply():
                function = self.library.functions[expr.function]
                args = [self._work(arg, scope) for arg in expr.args]
                return self._work(function.body, dict(zip(function.parameters, args, strict=True)))
            case Lookup():
                table = self.library.tables[expr.table]
                keys = [self._work(arg, scope) for arg in expr.args or table.default]
                self._spend(lookup_steps(table), expr)
                return None if None in keys else self._work(table.row(keys, expr.at).cells[expr.column], {})
            case Column():
                target = self._work(expr.target, scope)
                return self._work(self.library.tables[expr.table].beside(target, expr.column), {})
            case Dice():
                count, sides = self._work(expr.count, scope), self._work(expr.sides, scope)
                return None if None in (count, sides) else self._pool(expr, count, sides).roll(self._random(expr))
            case Successes():
                return self._successes(expr, scope)
        raise AssertionError(f"not linked: {expr}")

    def _successes(self, expr: Successes, scope: Mapping[str, Value]) -> Value:
        target, faces = self._work(expr.target, scope), []
        for dice in expr.pool:
            count, sides = self._work(dice.count, scope), self._work(dice.sides, scope)
            if None in (count, sides, target):
                return None
            faces += self._pool(dice, count, sides).roll_each(self._random(expr))
        return sum(1 for face in faces if operate(expr.comparison, (face, target), expr.at))

    def _call(self, call: Call, scope: Mapping[str, Value]) -> Value:
        if call.name in ("mean", "chance"):
            # A character's own values are fixed. Without one, the odds run over all that could be rolled.
            known = {id: self.value(id) for id in self.library.inputs(call)} if self.dice else self.known
            return odds.summary(call, self.library, known, scope, self._effort)
        if call.name == "draw":
            choice = self.library.choice_drawn_by(call)
            return drawn(choice, self._work, self._random(call), partial(self.known.__setitem__, choice.id))
        if call.name in ("if", "and", "or"):
            test = self._work(call.args[0], scope)
            return None if test is None else self._work(odds.branch(call, test), scope)
        args = [self._work(arg, scope) for arg in call.args]
        self._spend(sum(map(result_steps, args)), call)
        if call.name not in ("pick", "roll"):
            return operate(call.name, args, call.at)
        if None in args:
            return None
        if call.name == "roll":
            self._spend(len(show(args[0])) * 3, call)
            return self._work(odds.dice_from(args[0], call), {})
        choices = list(dict.fromkeys(items(args[1:])))
        count = pick_count(args[0], len(choices), call)
        return tuple(choices[index] for index in sorted(shuffled(self._random(call), len(choices))[:count]))


def pick_count(wanted: Value, size: int, expr: Expr) -> int:
    count = max(0, whole_at(wanted, expr.at))
    if count > size:
        hint = f"Write min({size}, …)."
        if isinstance(expr, Call) and isinstance(expr.args[0], Literal):
            hint = "Lengthen the list, or pick fewer. What a choice has as `given` comes on top of its `pick`."
        raise fault(f"this can ask for {count} picks from a list of {size}", expr.at, hint)
    return count
