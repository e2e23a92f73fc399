"""Works a linked formula out, rolling its dice with a seeded generator. dice.js takes them in the same order."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from random import Random
from typing import TypeAlias

from rulepress.diagnostics import RulepressError, fault
from rulepress.formula import odds, pools
from rulepress.formula.choices import drawn
from rulepress.formula.dice import NumberDie, Throw, by_weight, dice_count, plain_die, shuffled, throw_of
from rulepress.formula.effort import Effort, lookup_steps, result_steps
from rulepress.formula.faces import (
    DEPTH,
    column_of,
    gathered,
    pick_count,
    places_left,
    repeat_count,
    row_die,
)
from rulepress.formula.library import Library
from rulepress.formula.link import dice_from
from rulepress.formula.operations import items, operate, reads_pool
from rulepress.formula.pools import Die, Pool, Result, Source, as_pool, total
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
    branch,
    rolls_own_table,
)
from rulepress.formula.values import Value, show
from rulepress.source import limits

Scope: TypeAlias = Mapping[str, Result]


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
        self._pools: dict[str, Pool] = {}
        """The dice of the constants that were rolled."""
        # What a book prints is worked out once, and may take longer than what each character needs.
        self._steps, self._effort = 0, Effort(limits.ODDS_STEPS if dice else limits.CHART_STEPS)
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
                result = self._within_limit(rule, {}) if rule else None
            finally:
                self._owner = outer
            self._pools.pop(id, None)
            if variable.constant and isinstance(result, Pool):
                self._pools[id] = result
            self.known[id] = variable.coerce(total(result))
        return self.known[id]

    def evaluate(self, expr: Expr, parameters: Mapping[str, Value] | None = None) -> Value:
        return total(self._within_limit(expr, parameters or {}))

    def _within_limit(self, expr: Expr, scope: Scope) -> Result:
        outer = self._deadline
        self._deadline = outer or self._steps + limits.FORMULA_STEPS
        try:
            return self._result(expr, scope)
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

    def _work(self, expr: Expr, scope: Scope) -> Value:
        result = self._result(expr, scope)
        return total(result) if isinstance(result, Pool) else result

    def _cell(self, expr: Expr) -> Value:
        return self._work(expr, {})

    def _result(self, expr: Expr, scope: Scope) -> Result:
        """A value or, for a roll, its dice."""
        self._spend(1, expr)
        match expr:
            case Literal():
                return expr.value
            case Name():
                value = self.value(expr.id)
                return self._pools.get(expr.id, value)
            case Parameter():
                return scope[expr.id]
            case Call():
                return self._call(expr, scope)
            case Apply():
                args = [self._result(arg, scope) for arg in expr.args]
                parameters = self.library.functions[expr.function].parameters
                return self._result(self.library.body(expr), dict(zip(parameters, args, strict=True)))
            case Lookup():
                table = self.library.tables[expr.table]
                keys = [self._work(arg, scope) for arg in expr.args or table.default]
                self._spend(lookup_steps(table), expr)
                return None if None in keys else self._cell(table.row(keys, expr.at).cells[expr.column])
            case Column():
                return self._cell(self.library.tables[expr.table].beside(self._work(expr.target, scope), expr.column))
            case Dice():
                count, sides = self._work(expr.count, scope), self._work(expr.sides, scope)
                return None if None in (count, sides) else self._thrown(throw_of(expr, count, sides), expr)
            case Let():
                named = dict(scope)
                for id, line in expr.lines:
                    named[id] = self._result(line, named)
                return self._result(expr.body, named)
            case Successes():
                target = self._work(expr.target, scope)
                if target is None or (pool := self._result(expr.pool, scope)) is None:
                    return None
                return pools.successes(as_pool(pool), expr.comparison, target, expr.at)
        return self._with_rows(expr, scope)

    def _with_rows(self, expr: Expr, scope: Scope) -> Result:
        match expr:
            case FacedDice():
                if (count := self._work(expr.count, scope)) is None:
                    return None
                return Pool(tuple(self._rolled(expr.table, expr) for _ in range(dice_count(count, expr.at))))
            case Hand():
                count, gone = self._work(expr.count, scope), self._result(expr.drawn, scope)
                return None if None in (count, gone) else self._hand(expr, count, gone)
            case FaceColumn():
                target = self._result(expr.target, scope)
                return None if target is None else column_of(as_pool(target), expr.columns, self.library, self._cell)
            case Repeat():
                if (times := self._work(expr.times, scope)) is None:
                    return None
                depth = scope.get(DEPTH)
                level = (depth + 1 if isinstance(depth, int) else 1) if expr.is_own else 0
                return gathered([self._rolled_on(expr, level) for _ in range(repeat_count(times, expr.at))])
        raise AssertionError(f"not linked: {expr}")

    def _thrown(self, throw: Throw, dice: Dice) -> Pool:
        self._spend(throw.count, dice)
        return Pool(tuple(Die(face, throw.die) for face in throw.roll(self._random(dice))))

    def _rolled(self, source: Source, expr: Expr) -> Die:
        self._spend(1, expr)
        if isinstance(source, NumberDie):
            return Die(source.roll(self._random(expr)), source)
        table = self.library.tables[source]
        self._spend(len(table.rows) // 20, expr)
        return row_die(table, by_weight(self._random(expr), table.weights), self._cell)

    def _hand(self, hand: Hand, count: Value, gone: Result) -> Pool:
        table, random = self.library.tables[hand.table], self._random(hand)
        places, cards = places_left(table, gone), []
        for _ in range(pick_count(count, len(places), hand.at, isinstance(hand.count, Literal))):
            self._spend(1 + len(places) // 20, hand)
            place = places.pop(by_weight(random, [table.weights[place] for place in places]))
            cards.append(row_die(table, place, self._cell, is_card=True))
        return Pool(tuple(cards), is_hand=True)

    def _rolled_on(self, repeat: Repeat, level: int) -> Value:
        """At the deepest level, a row that says to roll again is ignored."""
        table = self.library.tables[repeat.table]
        while True:
            keys = [self._cell(key) for key in table.default]
            self._spend(lookup_steps(table), repeat)
            if None in keys:
                return None
            cell = table.row(keys, repeat.at).cells[repeat.column]
            if level < limits.NESTED_ROLLS or not rolls_own_table(cell):
                return self._work(cell, {DEPTH: level})

    def _call(self, call: Call, scope: Scope) -> Result:
        name = call.name
        if name in ("if", "and", "or"):
            test = self._work(call.args[0], scope)
            return None if test is None else self._result(branch(call, test), scope)
        if name in ("mean", "chance"):
            # A character's own values are fixed. Without one, the odds run over all that could be rolled.
            known = {id: self.value(id) for id in self.library.inputs(call)} if self.dice else self.known
            return odds.summary(call, known, scope, self.library, self._effort)
        if name == "draw":
            choice = self.library.choice_drawn_by(call)
            return drawn(choice, self._work, self._random(call), partial(self.known.__setitem__, choice.id))
        if name == "no_outcome":
            raise pools.no_outcome(call, scope)
        if name == "pool" or reads_pool(name, len(call.args)):
            results = [self._result(arg, scope) for arg in call.args]
            self._spend(
                sum(len(one.dice) // 2 if isinstance(one, Pool) else result_steps(one) for one in results), call
            )
            return None if None in results else self._of_pools(call, results)
        args = [self._work(arg, scope) for arg in call.args]
        self._spend(sum(map(result_steps, args)), call)
        if name not in ("pick", "roll"):
            return operate(name, args, call.at)
        if None in args:
            return None
        if name == "roll":
            self._spend(len(show(args[0])) * 3, call)
            return self._result(dice_from(args[0], call), {})
        cards = as_pool(tuple(dict.fromkeys(items(args[1:])))).dice
        count = pick_count(args[0], len(cards), call.at, isinstance(call.args[0], Literal))
        return Pool(tuple(cards[place] for place in shuffled(self._random(call), len(cards))[:count]), is_hand=True)

    def _of_pools(self, call: Call, args: Sequence[Result]) -> Result:
        if call.name == "pool":
            return pools.joined([self._with_sizes_rolled(arg, call) for arg in args])
        if call.name == "reroll":
            pool, unwanted = as_pool(args[0]), pools.keys_of(args[1])
            return pool.holding(
                self._anew(die, call) if pools.shows_one_of(die, unwanted) else die for die in pool.dice
            )
        if call.name == "again":
            pool, target = as_pool(args[0]), total(args[1])
            return pool.holding(further for die in pool.dice for further in self._with_further(die, target, call))
        return pools.read(call.name, args, call.at)

    def _anew(self, die: Die, call: Call) -> Die:
        return self._rolled(pools.source_of(die, call.at), call)

    def _with_further(self, die: Die, target: Value, call: Call) -> list[Die]:
        dice = [die]
        while len(dice) <= limits.EXPLOSIONS and pools.adds_die(dice[-1].face, target, call.at):
            dice.append(self._anew(die, call))
        return dice

    def _with_sizes_rolled(self, result: Result, call: Call) -> Pool:
        pool = as_pool(result)
        if isinstance(result, Pool) or not any(pools.size_of(die.face) for die in pool.dice):
            return pool
        sizes = [(die, pools.size_of(die.face)) for die in pool.dice]
        return Pool(tuple(self._rolled(plain_die(size), call) if size else die for die, size in sizes))
