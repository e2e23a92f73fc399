"""Adds to each score what raises it, once all else is compiled.

The score keeps its id, so all that follows from it follows from the raised score. What it was before becomes a value of
its own, which is no part of a character.
"""

from dataclasses import replace
from difflib import get_close_matches
from functools import partial
from typing import TYPE_CHECKING

from rulepress.formula.tree import Call, Expr, Literal, Lookup, Member, Name, mapped
from rulepress.formula.values import NO, YES, make_id
from rulepress.rules.compile.compiler import unfinished
from rulepress.rules.compile.scores import SCORES, ScoreMaker
from rulepress.rules.rows.table import Rows
from rulepress.source.yaml import Text

if TYPE_CHECKING:
    from rulepress.rules.compile.declarations import ValueMaker

ALIKE = 0.8


def raise_scores(values: "ValueMaker", scores: ScoreMaker) -> None:
    _Raiser(values, scores).run()


class _Raiser:
    def __init__(self, values: "ValueMaker", scores: ScoreMaker) -> None:
        self.values, self.scores, self.compiler, self.library = values, scores, values.compiler, values.library
        entries = (entry for id, entry in values.entries.items() if id in self.library.values)
        self.attributes = [entry.id for entry in entries if entry.group == "attribute" and entry.role == "main"]
        self.terms: dict[str, list[Expr]] = {}

    def run(self) -> None:
        for id, text in self.values.bonuses.items():
            if id in self.attributes:
                self.compiler.attempt(partial(self._add_bonus, id, text), text.at)
        raisers = {id: text for id, text in self.values.raisers.items() if id in self.library.values}
        for id, text in raisers.items():
            if text.lower() not in NO:
                self.compiler.attempt(partial(self._add_raises, id, text), text.at)
        for id in raisers if self.terms else ():
            if (variable := self.library.values[id]).rule:
                self.library.values[id] = replace(variable, rule=self._unraised(variable.rule))
        for id, terms in self.terms.items():
            self._split(id, Call("sum", (Call("[]", tuple(map(self._unraised, terms))),), at=terms[0].at))
        for id in self.terms:
            self._refuse_circle(id)

    def _add_bonus(self, id: str, text: Text) -> None:
        bonus = self.compiler.formula(text)
        self.terms.setdefault(id, []).append(bonus)

    def _add_raises(self, raiser: str, text: Text) -> None:
        value = Name(raiser, at=text.at)
        found = self._by_columns(value) if text.lower() in YES else self._by_names(value, self.compiler.formula(text))
        if not found:
            hint = (
                "`yes` takes a number under an attribute's name from each entry. "
                "A number raises the attributes that are the entries."
            )
            raise unfinished(f"`{raiser}` raises no attribute", text.at, hint)
        for id, term in found.items():
            self.terms.setdefault(id, []).append(term)

    def _by_columns(self, value: Name) -> dict[str, Expr]:
        table = self.library.origin(value)
        fields = table.fields.values() if isinstance(table, Rows) else ()
        columns = [field.id for field in fields if field.role == "result"]
        if isinstance(table, Rows) and not table.is_collection:
            for field in fields:
                if field.role == "result" and field.type == "number":
                    self._doubt(field.id, value)
        return {id: self.compiler.link(Member(value, id, at=value.at)) for id in self.attributes if id in columns}

    def _by_names(self, value: Name, amount: Expr) -> dict[str, Expr]:
        table = self.library.origin(value)
        listed = table.result_names if table else ()
        for name in listed:
            self._doubt(name, value)
        terms: dict[str, Expr] = {}
        for id in self.attributes:
            label = self.library.values[id].label
            names = {name.lower() for name in listed if make_id(name) in (id, make_id(label))}
            if not table or len(listed) < len(table.rows):
                names |= {id, id.replace("_", " "), label.lower()}
            tests = tuple(Call("has", (value, Literal(name)), at=value.at) for name in sorted(names))
            if tests:
                terms[id] = Call("*", (amount, Call("max", tests, at=value.at)), at=value.at)
        return terms

    def _doubt(self, name: str, raiser: Name) -> None:
        """A misspelt attribute would raise nothing, and no character would show why."""
        known = {word: id for id in self.attributes for word in (id, make_id(self.library.values[id].label))}
        if make_id(name) in known or make_id(name) in self.values.entries:
            return
        if close := get_close_matches(make_id(name), known, n=1, cutoff=ALIKE):
            hint = f"Did you mean `{known[close[0]]}`? If it is something else, give it a name that is less alike."
            self.compiler.report.warn(
                f"`{name}` in `{raiser.id}` is no attribute, so it raises nothing", raiser.at, hint
            )

    def _unraised(self, expr: Expr) -> Expr:
        """What decides a raise sees the scores before any, and their modifiers too."""
        match expr:
            case Name() if expr.id in self.terms:
                return Name(f"{expr.id}__unraised", at=expr.at)
            case Name() if (entry := self.values.entries.get(expr.id)) and entry.role == "aspect":
                rule = self.library.values[expr.id].rule
                return self._unraised(rule) if rule and entry.calculated and entry.owner in self.terms else expr
            case Lookup(args=()) if any(map(self.library.inputs, default := self.library.tables[expr.table].default)):
                return replace(expr, args=tuple(map(self._unraised, default)))
        return mapped(expr, self._unraised)

    def _split(self, id: str, raised_by: Expr) -> None:
        score, at = self.library.values[id], raised_by.at
        before = replace(score, id=f"{id}__unraised", rule=None if score.dealt else score.written)
        rule = score.moved(Name(before.id, at=at), raised_by)
        if score.dealt and self.scores.deals[SCORES].points:
            # These limits are on what can be bought.
            low, high = (limit and score.moved(limit, raised_by) for limit in (score.low, score.high))
            score = replace(score, low=low, high=high)
        for name, limit in (("min", score.high), ("max", score.low)):
            rule = Call(name, (rule, limit), at=at) if limit else rule
        self.library.values[before.id] = before
        self.library.values[id] = replace(score, rule=rule, dealt=False, unraised=before.id, raised_by=raised_by)

    def _refuse_circle(self, id: str) -> None:
        score, deal = self.library.values[id], self.scores.deals.get(SCORES)
        assert score.raised_by
        # A dealt score rests on whatever decides the deal.
        deciding = [deal.best_first, deal.points, *deal.arrays] if deal and id in deal.members else []
        if self.library.rests_on(score.raised_by, id) or any(
            self.library.rests_on(expr, other) for expr in deciding if expr for other in (id, score.unraised)
        ):
            hint = "Name the score itself there, and not a value that follows from it. Or use `require`."
            self.compiler.report.error(f"`{id}` is raised by something that depends on it", score.raised_by.at, hint)
