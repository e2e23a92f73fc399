"""Follows a formula back from its result, to find what it wants to know of each named pool."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TypeAlias

from rulepress.formula.library import Library
from rulepress.formula.odds.readings import (
    PLAIN,
    WHOLLY,
    AddingDie,
    AnyLeft,
    Best,
    DiceTotal,
    Faces,
    InColumn,
    Readings,
    Sets,
    Showing,
    Sources,
    Tally,
    all_faces,
    behind,
    mergeable,
    need_faces_alone,
)
from rulepress.formula.operations import reads_pool
from rulepress.formula.parser import COMPARISONS
from rulepress.formula.pools import SET_READERS, Result, keys_of, total
from rulepress.formula.tree import (
    Apply,
    Call,
    Column,
    Expr,
    FaceColumn,
    Hand,
    Let,
    Lookup,
    Name,
    Parameter,
    Repeat,
    Successes,
    children,
    terms,
)

Scope: TypeAlias = Mapping[str, Result]
Needs: TypeAlias = dict[Parameter | Name, Readings]
NOTHING: Readings = frozenset()


def of_successes(comparison: str, target: Result) -> Readings:
    """The target is None where it is not known yet."""
    return frozenset({Faces() if target is None else Tally((DiceTotal((), comparison, total(target)),))})


def of_first(name: str, second: Result, wanted: Readings) -> Readings:
    """What a function wants of its pool, if its own result is `wanted` so. `second` is None where it is not known."""
    if name in SET_READERS:
        return frozenset({Sets(name)})
    if name in ("max", "min"):
        return frozenset({Best(1, name == "max", faces_alone=True)})
    if name in ("sum", "count"):
        return frozenset({Tally((DiceTotal(comparison=DiceTotal.ALL if name == "count" else ""),))})
    if name == "has":
        shows = (Showing(keys_of(total(second))),)
        return frozenset({Faces() if second is None else AnyLeft(view=shows)})
    if second is None or name == "cancel":
        return WHOLLY if name in ("reroll", "again") else all_faces(wanted)
    if name in ("highest", "lowest"):
        count = total(second)
        best = Best(max(0, count), name == "highest", need_faces_alone(wanted)) if isinstance(count, int) else Faces()
        return frozenset({best})
    if name == "again":
        return mergeable(wanted) | {Sources(view=(AddingDie(total(second)),))}
    others = behind(Showing(keys_of(second), wanted=False), wanted)
    if name == "without":
        return others
    return mergeable(others) | {Sources(view=(Showing(keys_of(second)),))}


def of_second(name: str) -> Readings:
    return PLAIN | {Faces()} if name in ("without", "reroll", "cancel") else PLAIN


def _together(*parts: Needs) -> Needs:
    needs: Needs = {}
    for part in parts:
        for name, readings in part.items():
            needs[name] = needs.get(name, NOTHING) | readings
    return needs


def _named_pool(expr: Expr) -> Expr | None:
    """The name that a term counts or adds up, if it does just that."""
    match expr:
        case Successes(pool) | Call("sum" | "count", (pool,)):
            root = pool.target if isinstance(pool, FaceColumn) else pool
            return root if isinstance(root, Parameter) else None
    return None


class Demands:
    def __init__(
        self,
        library: Library,
        certain: Callable[[Expr, Scope], Result],
        spend: Callable[[int], None],
        follows_names: bool = False,
    ) -> None:
        """`certain` gives the value of a formula, or None if that rests on dice or on what the scope lacks.

        With `follows_names`, the rules of values and the cells of tables are searched too, for constants with dice.
        """
        self.library, self.certain, self.spend, self.follows_names = library, certain, spend, follows_names
        self._of_rules: dict[tuple[Name, Readings], Needs] = {}

    def of(self, expr: Expr, wanted: Readings, scope: Scope) -> Needs:
        self.spend(1)
        match expr:
            case Parameter():
                return {expr: wanted}
            case Name():
                return self._name(expr, wanted) if self.follows_names else {}
            case Let():
                return self.of_lines(expr, wanted, scope)[0]
            case Apply():
                own = self.of_parameters(expr, wanted, scope)
                named = zip(self.library.functions[expr.function].parameters, expr.args, strict=True)
                passed = [self.of(arg, own.get(Parameter(id), NOTHING), scope) for id, arg in named]
                return _together({name: own[name] for name in own if isinstance(name, Name)}, *passed)
            case Successes():
                readings = of_successes(expr.comparison, self.certain(expr.target, scope))
                return _together(self.of(expr.pool, readings, scope), self.of(expr.target, PLAIN, scope))
            case FaceColumn():
                cells = [self._cells(table, column) for table, column in expr.columns]
                return _together(self.of(expr.target, behind(InColumn(expr.columns), wanted), scope), *cells)
            case Hand():
                drawn = self.of(expr.drawn, WHOLLY, scope)
                return _together(self.of(expr.count, PLAIN, scope), drawn, self._cells(expr.table, 0))
            case Call():
                return self._call(expr, wanted, scope)
        parts = [self.of(child, PLAIN, scope) for child in children(expr)]
        if isinstance(expr, Lookup | Column | Repeat):
            parts.append(self._cells(expr.table, expr.column))
        return _together(*parts)

    def of_parameters(self, call: Apply, wanted: Readings, scope: Scope) -> Needs:
        named = zip(self.library.functions[call.function].parameters, call.args, strict=True)
        known = {id: value for id, arg in named if (value := self.certain(arg, scope)) is not None}
        return self.of(self.library.body(call), wanted, known)

    def of_lines(self, let: Let, wanted: Readings, scope: Scope) -> list[Needs]:
        """What is still needed before each line, and after the last."""
        known = dict(scope)
        for id, line in let.lines:
            if (value := self.certain(line, known)) is not None:
                known[id] = value
        stages = [self.of(let.body, wanted, known)]
        for id, line in reversed(let.lines):
            later = dict(stages[0])
            own = later.pop(Parameter(id), NOTHING)
            stages.insert(0, _together(later, self.of(line, own, known)) if own else later)
        return stages

    def _name(self, name: Name, wanted: Readings) -> Needs:
        variable = self.library.values.get(name.id)
        if not (variable and variable.rule):
            return {}
        key = name, wanted if variable.constant else PLAIN
        if key not in self._of_rules:
            self._of_rules[key] = _together({name: key[1]}, self.of(variable.rule, key[1], {}))
        return self._of_rules[key]

    def _cells(self, table: str, column: int) -> Needs:
        """A constant that a table's cells or dice name may be read in any way."""
        if not self.follows_names:
            return {}
        names = self.library.uses(Lookup(table, (), column))
        return _together(*(self._name(Name(id), WHOLLY) for id in names))

    def _call(self, call: Call, wanted: Readings, scope: Scope) -> Needs:
        if call.name == "if":
            test, *branches = call.args
            return _together(self.of(test, PLAIN, scope), *(self.of(branch, wanted, scope) for branch in branches))
        if call.name == "pool":
            return _together(*(self.of(arg, mergeable(wanted), scope) for arg in call.args))
        if call.name in ("+", "-"):
            return self._sum(call, scope)
        if call.name in COMPARISONS:
            return self._sum(Call("-", call.args), scope)
        if not reads_pool(call.name, len(call.args)):
            return _together(*(self.of(arg, PLAIN, scope) for arg in call.args))
        pool, *others = call.args
        second = self.certain(others[0], scope) if others else None
        parts = [self.of(other, of_second(call.name), scope) for other in others]
        return _together(self.of(pool, of_first(call.name, second, wanted), scope), *parts)

    def _sum(self, call: Call, scope: Scope) -> Needs:
        """Where tallies of one pool are added up, only their total matters."""
        parts: list[Needs] = []
        tallies: dict[Parameter, list[DiceTotal]] = {}
        joins_lists = any(isinstance(term, Call) and term.name == "[]" for _, term in terms(call))
        for sign, term in terms(call):
            needs, pool = self.of(term, PLAIN, scope), None if joins_lists else _named_pool(term)
            if isinstance(pool, Parameter) and len(needs[pool]) == 1:
                (reading,) = needs[pool]
                if isinstance(reading, Tally):
                    tallies.setdefault(pool, []).extend(replace(own, sign=sign) for own in reading.terms)
                    needs = {name: readings for name, readings in needs.items() if name != pool}
            parts.append(needs)
        return _together(*parts, {pool: frozenset({Tally(tuple(own))}) for pool, own in tallies.items()})
