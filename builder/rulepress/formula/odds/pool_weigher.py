"""The odds of a pool, as far as a formula can tell its results apart."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations
from math import comb, lcm
from typing import Protocol

from rulepress.formula.dice import NumberDie, Throw, dice_count, plain_die, throw_of
from rulepress.formula.faces import in_column, pick_count, places_left, row_die
from rulepress.formula.library import Library
from rulepress.formula.odds.demands import Scope, of_first, of_second
from rulepress.formula.odds.ordered import OrderedWeigher
from rulepress.formula.odds.readings import (
    PLAIN,
    WHOLLY,
    Everything,
    Faces,
    InColumn,
    Readings,
    Sets,
    Showing,
    Total,
    behind,
    mergeable,
)
from rulepress.formula.odds.summaries import Again, Change, Explode, Group, Reroll, Summariser
from rulepress.formula.odds.weights import Mixer, Weights, regrouped
from rulepress.formula.operations import items
from rulepress.formula.pools import Die, Pool, Result, Source, as_pool, kept, keys_of, read, size_of, total
from rulepress.formula.tree import Call, Dice, Expr, FaceColumn, FacedDice, Hand, Literal
from rulepress.formula.values import Value

STEPS_FOR_A_WAY = 15
FUNCTIONS = ("pool", "reroll", "again", "without", "pick")
"""The calls that are weighed here. The others work on an example, as they do in a roll."""


class Formulas(Protocol):
    """What weighs the rest of a formula."""

    library: Library

    def weigh(self, expr: Expr, scope: Scope, wanted: Readings = PLAIN) -> Weights: ...

    def cell(self, expr: Expr) -> Value: ...


@dataclass(frozen=True)
class _UnrolledPool:
    """A pool whose dice are not all cast yet. Changes to them cost far less now than afterwards."""

    groups: tuple[Group, ...]
    is_hand: bool = False


def _unrolled(result: "Result | _UnrolledPool") -> _UnrolledPool:
    if isinstance(result, _UnrolledPool):
        return result
    pool = as_pool(result)
    return _UnrolledPool(tuple(Group(size, die) for die, size in Counter(pool.dice).items()), pool.is_hand)


def _with_sizes_rolled(result: "Result | _UnrolledPool") -> _UnrolledPool:
    if isinstance(result, Pool | _UnrolledPool):
        return _unrolled(result)
    pool = as_pool(result)
    starts = [plain_die(size) if (size := size_of(die.face)) else die for die in pool.dice]
    is_hand = pool.is_hand and all(isinstance(start, Die) for start in starts)
    return _UnrolledPool(tuple(Group(1, start) for start in starts), is_hand)


def _exploding(throw: Throw) -> Callable[[Pool], _UnrolledPool]:
    return lambda pool: _UnrolledPool(tuple(Group(1, die, (Explode(throw.die),)) for die in pool.dice))


class PoolWeigher:
    def __init__(self, formulas: Formulas, mixer: Mixer) -> None:
        self.formulas, self.library, self.mixer = formulas, formulas.library, mixer
        self._summarisers: dict[Readings, Summariser] = {}
        self._pools: dict[Hashable, Pool] = {}
        self._examples: dict[tuple[Pool, Readings], Pool] = {}
        self._columns: dict[tuple[Die, InColumn], list[Die]] = {}
        self._rolled: dict[tuple[_UnrolledPool, Readings], Weights] = {}

    def weigh(self, expr: Expr, scope: Scope, wanted: Readings) -> Weights:
        return self.mixer.each([self._planned(expr, scope, wanted)], lambda plan: self._roll(plan, wanted))

    def example(self, result: Result, wanted: Readings) -> Result:
        """The one pool that stands for all that are the same to these readings."""
        if not isinstance(result, Pool):
            return result
        if (result, wanted) not in self._examples:
            summary = self._summariser(wanted, result.is_hand).summary(result.dice)
            self._examples[result, wanted] = self._pools.setdefault((wanted, result.is_hand, summary), result)
        return self._examples[result, wanted]

    def faces(self, source: Source) -> dict[Die, int]:
        if isinstance(source, NumberDie):
            return {Die(face, source): weight for face, weight in source.weights().items()}
        table = self.library.tables[source]
        places = (place for place, weight in enumerate(table.weights) if weight)
        return {row_die(table, place, self.formulas.cell): table.weights[place] for place in places}

    def in_column(self, die: Die, column: InColumn) -> list[Die]:
        if (die, column) not in self._columns:
            self._columns[die, column] = in_column(die, column.columns, self.library, self.formulas.cell)
        return self._columns[die, column]

    def _summariser(self, wanted: Readings, is_hand: bool = False) -> Summariser:
        wanted = _for_hand(wanted) if is_hand else wanted
        if wanted not in self._summarisers:
            self._summarisers[wanted] = Summariser(wanted, self, self.mixer)
        return self._summarisers[wanted]

    def _given(self, parts: Sequence[Weights], then: Callable[..., Weights]) -> Weights:
        return self.mixer.each(parts, lambda *values: {None: 1} if None in values else then(*values))

    def _planned(self, expr: Expr, scope: Scope, wanted: Readings) -> Weights:
        """Of results, among which there may be pools that are yet to be rolled."""
        self.mixer.spend(2)
        weigh = self.formulas.weigh
        match expr:
            case Dice():
                parts = [weigh(expr.count, scope), weigh(expr.sides, scope)]
                return self._given(parts, lambda count, sides: self._thrown(throw_of(expr, count, sides), wanted))
            case FacedDice():
                parts = [weigh(expr.count, scope)]
                return self._given(parts, lambda n: {_UnrolledPool((Group(dice_count(n, expr.at), expr.table),)): 1})
            case Hand():
                parts = [weigh(expr.count, scope), weigh(expr.drawn, scope, WHOLLY)]
                return self._given(parts, lambda count, drawn: self._hand(expr, count, drawn, wanted))
            case FaceColumn():
                column = InColumn(expr.columns)
                inner = self._planned(expr.target, scope, behind(column, wanted))
                return regrouped(inner, lambda plan: self._changed(plan, column))
            case Call("if", (test, *branches)):
                tests = [weigh(test, scope)]
                return self._given(tests, lambda holds: self._planned(branches[not holds], scope, wanted))
            case Call("pool"):
                parts = [self._planned(arg, scope, mergeable(wanted)) for arg in expr.args]
                return self._given(parts, lambda *plans: {_joined(plans): 1})
            case Call("pick"):
                parts = [weigh(arg, scope) for arg in expr.args]
                return self._given(parts, lambda count, listed: self._picked(expr, count, listed, wanted))
            case Call("reroll" | "again" | "without", (_, second)):
                parts = [weigh(second, scope, of_second(expr.name))]
                return self._given(parts, lambda value: self._call(expr, value, scope, wanted))
        # A copy is never taken for PLAIN itself, which would add the dice up.
        return weigh(expr, scope, frozenset([*wanted]))

    def _call(self, call: Call, second: Result, scope: Scope, wanted: Readings) -> Weights:
        change: Change = Showing(keys_of(second), wanted=False)
        if call.name != "without":
            change = Reroll(keys_of(second), call.at) if call.name == "reroll" else Again(total(second), call.at)

        def changed(plan: "Result | _UnrolledPool") -> "Result | _UnrolledPool":
            if call.name == "without" and plan is not None and not isinstance(plan, Pool | _UnrolledPool):
                return read(call.name, [plan, second], call.at)
            return self._changed(plan, change)

        return regrouped(self._planned(call.args[0], scope, of_first(call.name, second, wanted)), changed)

    def _changed(self, plan: "Result | _UnrolledPool", change: Change) -> "Result | _UnrolledPool":
        if plan is None:
            return None
        if isinstance(change, Showing | InColumn) and not isinstance(plan, _UnrolledPool):
            pool = as_pool(plan)
            self.mixer.spend(1 + len(pool.dice) // 2)
            return pool.holding(self._summariser(WHOLLY).seen(pool.dice, (change,)))
        unrolled = _unrolled(plan)
        self.mixer.spend(len(unrolled.groups))
        groups = tuple(group._replace(changes=(*group.changes, change)) for group in unrolled.groups)
        return replace(unrolled, groups=groups)

    def _thrown(self, throw: Throw, wanted: Readings) -> Weights:
        if throw.kept == throw.count:
            return {_UnrolledPool((Group(throw.count, throw.die),)): 1}
        die = throw.die._replace(explodes=False) if throw.keeps_first else throw.die
        name = "highest" if throw.keeps_highest else "lowest"
        rolled = self._roll(_UnrolledPool((Group(throw.count, die),)), of_first(name, throw.kept, WHOLLY))
        pools = regrouped(rolled, lambda pool: kept(pool, throw.kept, throw.keeps_highest, None))
        return regrouped(pools, _exploding(throw)) if throw.keeps_first else pools

    def _roll(self, plan: "Result | _UnrolledPool", wanted: Readings) -> Weights:
        if not isinstance(plan, _UnrolledPool):
            return {plan: 1}
        if (plan, wanted) not in self._rolled:
            groups = [group for group in plan.groups if group.size]
            self._foresee(groups, wanted)
            grows = any(isinstance(change, Again) for group in groups for change in group.changes)
            is_cast = all(isinstance(group.start, Die) and not group.changes for group in groups)
            if any(isinstance(reading, Sets) for reading in wanted) and not grows and not is_cast:
                weights = self._in_order(groups, wanted, plan.is_hand)
            else:
                summariser = self._summariser(wanted, plan.is_hand)
                weights = {}
                for summary, weight in summariser.weigh(groups).items():
                    if (key := (wanted, plan.is_hand, summary)) not in self._pools:
                        self._pools[key] = Pool(summariser.example(summary), plan.is_hand)
                    weights[self._pools[key]] = weight
            self._rolled[plan, wanted] = self._as_examples(weights, wanted)
        return self._rolled[plan, wanted]

    def _foresee(self, groups: Sequence[Group], wanted: Readings) -> None:
        """Where every face matters, it is known beforehand how many ways the dice can lie."""
        if not wanted.isdisjoint({Faces(), Everything()}):
            for size, start, changes in groups:
                if isinstance(start, NumberDie) and not changes:
                    self.mixer.foresee(STEPS_FOR_A_WAY * comb(size + len(set(start.faces)) - 1, size))

    def _as_examples(self, weights: dict[Pool, int], wanted: Readings) -> Weights:
        """No two of these pools are the same to the readings."""
        self._examples.update({(pool, wanted): pool for pool in weights})
        return weights

    def _in_order(self, groups: Sequence[Group], wanted: Readings, is_hand: bool) -> dict[Pool, int]:
        whole = self._summariser(WHOLLY)
        sized = [(group.size, regrouped(whole.one(group.start, group.changes), whole.example)) for group in groups]
        shown = [dice for _, weights in sized for dice in weights]
        examples = OrderedWeigher(_for_hand(wanted) if is_hand else wanted, self, self.mixer, shown).rolled(sized)
        return {Pool(dice, is_hand): weight for dice, weight in examples}

    def _hand(self, hand: Hand, count: Value, drawn: Result, wanted: Readings) -> Weights:
        table = self.library.tables[hand.table]
        self.mixer.spend(len(table.rows))
        places = places_left(table, drawn)
        size = pick_count(count, len(places), hand.at, isinstance(hand.count, Literal))
        cards = {row_die(table, place, self.formulas.cell, is_card=True): table.weights[place] for place in places}
        return self._dealt(cards, size, wanted)

    def _picked(self, call: Call, count: Value, listed: Value, wanted: Readings) -> Weights:
        cards = as_pool(tuple(dict.fromkeys(items([listed])))).dice
        size = pick_count(count, len(cards), call.at, isinstance(call.args[0], Literal))
        return self._dealt(dict.fromkeys(cards, 1), size, wanted)

    def _dealt(self, cards: Mapping[Die, int], size: int, wanted: Readings) -> Weights:
        readings = _for_hand(wanted)
        if len(set(cards.values())) > 1:
            hands = self._drawn_by_weight(cards, size)
            return regrouped(hands, lambda hand: self.example(Pool(hand, is_hand=True), wanted))
        if size <= 1 or Everything() in readings:
            self.mixer.foresee(steps := comb(len(cards), size) * (2 + size))
            self.mixer.spend(steps)
            pools = {Pool(hand, is_hand=True): 1 for hand in combinations(cards, size)}
            return self._as_examples(pools, wanted) if size > 1 else pools
        shown = [(card,) for card in cards]
        examples = OrderedWeigher(readings, self, self.mixer, shown).dealt(shown, size)
        return self._as_examples({Pool(dice, is_hand=True): weight for dice, weight in examples}, wanted)

    def _drawn_by_weight(self, cards: Mapping[Die, int], size: int) -> dict[tuple[Die, ...], int]:
        """As when a table is rolled on until enough different rows have come up."""
        self.mixer.foresee(comb(len(cards), size) * size * 5)
        hands = {tuple[Die, ...](): Fraction(1)}
        for _ in range(size):
            self.mixer.spend(len(hands) * len(cards) * 5)
            grown: dict[tuple[Die, ...], Fraction] = {}
            for hand, chance in hands.items():
                left = {card: weight for card, weight in cards.items() if card not in hand}
                share = chance / sum(left.values())
                for card, weight in left.items():
                    larger = tuple(sorted((*hand, card), key=lambda die: die.place))
                    grown[larger] = grown.get(larger, 0) + share * weight
            hands = grown
        common = lcm(*(chance.denominator for chance in hands.values()))
        return {hand: int(chance * common) for hand, chance in hands.items()}


def _joined(plans: Sequence["Result | _UnrolledPool"]) -> _UnrolledPool:
    parts = [_with_sizes_rolled(plan) for plan in plans]
    return _UnrolledPool(tuple(group for part in parts for group in part.groups), all(part.is_hand for part in parts))


def _for_hand(wanted: Readings) -> Readings:
    return frozenset(Everything(view=one.view) if isinstance(one, Total) else one for one in wanted)
