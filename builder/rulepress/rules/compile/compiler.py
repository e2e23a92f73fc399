"""Compiles each value, function and table when it is first named, which finds cycles and keeps any order valid."""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress

from rulepress.diagnostics import Position, Report, RulepressError, fault
from rulepress.formula.kinds import Kinds
from rulepress.formula.library import Library, Reference
from rulepress.formula.link import Linker, UnknownName, UnknownNameError
from rulepress.formula.lint import lint_formula
from rulepress.formula.parser import is_name, parse
from rulepress.formula.tree import Apply, Column, Expr, Lookup, Name, children
from rulepress.rules.rows.numbers import Notation
from rulepress.schema.shapes import clash
from rulepress.source import limits
from rulepress.source.yaml import Text

SCORE = "score"


class Compiler:
    def __init__(self, lenient: bool, borrowed: Collection[str] = (), notation: Notation | None = None) -> None:
        self.notation = notation or Notation()
        self.lenient = lenient
        """Drop what names something unknown, which a genre or playbook may yet supply."""
        self.borrowed = borrowed
        """Functions and tables that are dropped if they cannot be compiled and nothing needs them."""
        self.library, self.report = Library(), Report()
        self.kinds = Kinds(self.library)
        self.declared: dict[str, dict[str, Text]] = {"value": {}, "function": {}, "table": {}, "deal": {}}
        self.table_steps = 0
        self._waiting: dict[Reference, Callable[[], object]] = {}
        self._failed: dict[Reference, RulepressError] = {}
        self._depths: dict[Reference, int] = {}
        self._open: list[Reference] = []

    def declare(self, kind: str, id: str, key: Text, make: Callable[[], object]) -> None:
        if kind == "value" and len(self.declared[kind]) >= limits.VALUES:
            raise fault(f"these rules have over {limits.VALUES} values", key.at, "Split them into genres.")
        with self.report.collecting():
            for rival in ("function", "table") if kind in ("function", "table") else (kind,):
                if id in self.declared[rival]:
                    raise clash(id, key, self.declared[rival][id])
            if (kind, id) == ("value", SCORE) or (kind != "deal" and not is_name(id)):
                hint = f"Give it another key, and `label: {key}` to print it as before."
                raise fault(f"`{id}` has a meaning of its own in formulas, so it cannot be an id", key.at, hint)
            self.declared[kind][id], self._waiting[kind, id] = key, make

    def finish(self) -> None:
        # While an id is refused or has two owners, what names it cannot be judged.
        self.report.stop_on_errors()
        # Compiling one value may declare others, such as the cells of its rows.
        while self._waiting:
            kind, id = next(iter(self._waiting))
            if self.report.full:
                self.report.stop_on_errors()
            if kind in ("function", "table") and id in self.borrowed:
                with suppress(RulepressError):
                    self.require(kind, id, None)
                continue
            self.attempt(lambda kind=kind, id=id: self.require(kind, id, None), self.declared[kind][id].at)  # type: ignore[misc]

    def attempt(self, step: Callable[[], object], at: Position | None) -> None:
        with self.report.collecting():
            try:
                step()
            except RecursionError:
                raise _too_deep(at) from None
            except UnknownNameError:
                if not self.lenient:
                    raise

    def require(self, kind: str, id: str, where: Expr | None) -> None:
        reference = kind, id
        if self._open[-1:] == [reference] and kind == "value" and id in self.library.values:
            return  # A choice's options may ask what has been taken of it so far.
        if reference in self._open:
            names = [name for kind, name in self._open[self._open.index(reference) :] if kind != "deal" or name == id]
            at = where.at if where and where.at else self.declared[kind][id].at
            raise fault(f"`{id}` depends on itself: {' → '.join([*names, id])}", at, "Break the circle at one of them.")
        if make := self._waiting.pop(reference, None):
            self._open.append(reference)
            try:
                make()
            except RecursionError:
                self._failed[reference] = _too_deep(self.declared[kind][id].at)
            except RulepressError as error:
                self._failed[reference] = error
            finally:
                self._open.pop()
        if reference in self._failed:
            raise self._failed[reference]

    def formula(self, text: Text, parameters: Collection[str] = (), aliases: Mapping[str, Expr] | None = None) -> Expr:
        return self.link(parse(text, text.at), parameters, aliases)

    def link(self, expr: Expr, parameters: Collection[str] = (), aliases: Mapping[str, Expr] | None = None) -> Expr:
        linked = Linker(self.library, parameters, aliases or {}, self.require, declared=self.declared).link(expr)
        depth = self._depth(linked)
        if depth > limits.FORMULA_DEPTH:
            raise _too_deep(expr.at)
        self.report.extend(lint_formula(linked, self.library))
        if self._open:
            self._depths[self._open[-1]] = max(depth, self._depths.get(self._open[-1], 0))
        return linked

    def _depth(self, expr: Expr) -> int:
        below = [self._depth(child) for child in children(expr)]
        match expr:
            case Name():
                below.append(self._depths.get(("value", expr.id), 0))
            case Apply():
                below.append(self._depths.get(("function", expr.function), 0))
            case Lookup() | Column():
                below.append(self._depths.get(("table", expr.table), 0))
        return 1 + max(below, default=0)


def unfinished(message: str, at: Position | None, hint: str) -> UnknownNameError:
    """An entry lacks its main key, which each genre or playbook may yet give it."""
    return UnknownNameError([UnknownName("error", message, at, hint)])


def _too_deep(at: Position | None) -> RulepressError:
    return fault(f"this rests on a chain of formulas over {limits.FORMULA_DEPTH} steps long", at, "Shorten the chain.")
