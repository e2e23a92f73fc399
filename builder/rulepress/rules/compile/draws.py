"""Compiles the keys that say how entries are taken from a choice: which are open, likely, liked or dear."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, groupby

from rulepress.diagnostics import fault
from rulepress.formula.choices import ALWAYS, ENTRY_NAME, Choice, Option
from rulepress.formula.display import display
from rulepress.formula.library import Library
from rulepress.formula.parser import parse
from rulepress.formula.ranges import Key, show_span
from rulepress.formula.tree import Call, Expr, Literal, Lookup, Member, Name, Parameter, mapped
from rulepress.formula.values import NO, YES, Value, show
from rulepress.rules.compile.compiler import Compiler
from rulepress.rules.rows.formulas import CHANCE, CHARACTER, ENTRY
from rulepress.rules.rows.table import Rows, die_of
from rulepress.schema.spec import ChoiceSpec
from rulepress.source import limits
from rulepress.source.yaml import Text


def with_weighted_die(table: Rows, weights: list[Expr]) -> Rows | None:
    """The list with a die that gives each entry as often as its weight, if those are plain numbers."""
    shares = [expr.value for expr in weights if isinstance(expr, Literal)]
    counts = [int(share) for share in shares if isinstance(share, int) and share > 0]
    if len(counts) < len(table.rows) or sum(counts) > limits.SIDES:
        return None
    spans = [(last - count + 1, last) for count, last in zip(counts, accumulate(counts), strict=True)]
    keys = [(Key(show_span(*span), (span,)),) for span in spans]
    die = die_of(sum(counts), weights[0].at)
    headings = (display(die, table.library), *table.headings[1:])
    return table.rekeyed(table.id, table.rows, keys, default=(die,), headings=headings, listed=False)


def formula_of_name(compiler: Compiler, text: Text, name: Expr) -> Expr:
    """A formula of an entry that has nothing but a name: an item of a budget, or of another value."""

    def named(expr: Expr) -> Expr:
        match expr:
            case Member(Name(root), "name") if root == ENTRY:
                return Name(ENTRY_NAME, at=expr.at)
            case Member(Name(root), column) if root == ENTRY:
                raise fault(f"these entries have no `{column}`", expr.at, f"They have only `{ENTRY}.name`.")
            case Member(Name(root), value) if root == CHARACTER:
                return Name(value, at=expr.at)
            case Name("name"):
                hint = f"Write `{ENTRY}.name` or `{CHARACTER}.name`."
                raise fault("`name` could be the entry's or the character's", expr.at, hint)
        return mapped(expr, named)

    return compiler.link(named(parse(text, text.at)), aliases={ENTRY_NAME: name})


def draw_rule(choice: Choice, library: Library) -> Expr:
    """It names what the choice reads, so that a choice is put in order with the other values as any formula is."""
    names = (name for formula in choice.formulas() for name in library.inputs(formula) if name != choice.id)
    return Call("draw", (Literal(choice.id), *map(Name, dict.fromkeys(names))), at=choice.at)


def all_that_are_open(table: Rows, conditions: Sequence[Expr], given: tuple[Value, ...]) -> Expr:
    """For `pick: all`, which leaves nothing to choose."""
    tested = ((row.cells[0], condition) for row, condition in zip(table.rows, conditions, strict=True))
    others = (pair for pair in tested if not (isinstance(pair[0], Literal) and pair[0].value in given))
    lists: list[Expr] = [Literal(given)]
    for condition, alike in groupby(others, key=lambda pair: pair[1]):
        names = Call("[]", tuple(name for name, _ in alike))
        lists.append(names if condition == ALWAYS else Call("if", (condition, names, Literal(())), at=condition.at))
    return Call("[]", tuple(lists), at=table.at)


class DrawMaker:
    """`table` is None for a choice from a value whose items are in no list. `values` are the ids of a character's."""

    def __init__(self, compiler: Compiler, spec: ChoiceSpec, table: Rows | None, values: frozenset[str]) -> None:
        self.compiler, self.spec, self.table, self.values = compiler, spec, table, values
        self._formulas: dict[Expr, Expr] = {}

    def choice(self, bare: Choice, conditions: Sequence[Expr], sizes: dict[str, int]) -> Choice:
        """`bare` has all that does not come from these keys."""
        spec, formula = self.spec, self.compiler.formula
        if spec.cost and not spec.points:
            raise fault("`cost` needs `points`", spec.cost.at, "Say how much there is to spend, as in `points: gold`.")
        options = self._options(conditions, sizes)
        is_tested = not all(isinstance(condition, Literal) for condition in conditions)
        is_steered = self._is_steered() or bool(bare.among)
        choice = replace(
            bare,
            options=options,
            method="weighted" if is_steered else "even" if is_tested or spec.pick else "roll",
            count=formula(spec.pick) if spec.pick else Literal(self._most_bought(options) if spec.points else 1),
            must_fill=not is_tested,
            points=formula(spec.points) if spec.points else None,
            without=formula(spec.without) if spec.without else None,
            is_unlisted=self.table is None,
            die=self._die_of_the_character(),
        )
        reads_itself = any(choice.id in self.compiler.library.inputs(one) for one in choice.formulas())
        return replace(choice, looks_back=bool(spec.needs) or reads_itself)

    def _is_steered(self) -> bool:
        """Whether it is more than an even pick among the entries that are open."""
        spec = self.spec
        keys = (spec.without, spec.weight, spec.prefer, spec.points, spec.needs, spec.is_repeating)
        return any(keys) or bool(spec.where and not spec.collection)

    def _most_bought(self, options: Sequence[Option]) -> int:
        return max(len(options), limits.SLOTS) if self.spec.is_repeating or not self.table else len(options)

    def _die_of_the_character(self) -> Expr | None:
        """Such a die has no fixed chances, so it is really rolled."""
        table, library, weight = self.table, self.compiler.library, self.spec.weight
        if not (table and any(map(library.inputs, table.default)) and any(map(library.rolls, table.default))):
            return None
        by_chance = bool(weight and CHANCE not in table.fields and re.search(rf"\b{CHANCE}\b(?!\()", weight))
        if weight and by_chance and weight.strip() not in (CHANCE, f"{ENTRY}.{CHANCE}"):
            hint = f"Write `weight: {CHANCE}` alone, or leave `weight` out."
            raise fault("this table's die depends on the character, so its rows have no fixed chance", weight.at, hint)
        if weight and not by_chance:
            return None
        if len(table.result_names) < len(table.rows) and self._is_steered():
            hint = "Give each row a plain name, and put what is rolled in a column beside it."
            raise fault("this table's die depends on the character, so its rows need names", table.at, hint)
        return Lookup(table.id, (), at=table.at) if len(table.result_names) == len(table.rows) else None

    def each(self, text: Text | None, usual: Value) -> list[Expr]:
        """A formula for each option."""
        if not text:
            return [Literal(usual)] * (len(self.table.rows) if self.table else 1)
        if self.table:
            return self.table.each(text, self.values)
        return [formula_of_name(self.compiler, text, Parameter(ENTRY_NAME))]

    def _shared(self, formula: Expr) -> Expr:
        """Equal formulas are made one, so that a long list is tested in a few steps."""
        if isinstance(formula, Literal):
            return ALWAYS if formula.value is True else formula
        return formula if self.compiler.library.rolls(formula) else self._formulas.setdefault(formula, formula)

    def _options(self, conditions: Sequence[Expr], sizes: dict[str, int]) -> tuple[Option, ...]:
        spec = self.spec
        formulas = {
            "where": conditions,
            "needs": self.each(spec.needs, None),
            "times": self._times(),
            "cost": self.each(spec.cost, 1 if spec.points else 0),
            "weight": self._weights(),
            "preference": self.each(spec.prefer, 0),
        }
        rows = self.table.rows if self.table else ()
        named = [Option(row.cells[0], key=row.written_as) for row in rows] or [Option(Parameter(ENTRY_NAME))]
        options = []
        for place, option in enumerate(named):
            name = show(option.name.value).lower() if isinstance(option.name, Literal) else ""
            own = {key: self._shared(each[place]) for key, each in formulas.items()}
            options.append(replace(option, size=sizes.get(name, 1), **own))  # type: ignore[arg-type]
        return tuple(options)

    def _times(self) -> list[Expr]:
        word = (self.spec.repeats or NO[0]).lower()
        if word in (*YES, *NO):
            return self.each(None, limits.PURCHASES if word in YES else 1)
        # A column of yes and no says which entries may be taken any number of times.
        times = self.each(self.spec.repeats, 1)
        is_yes = (isinstance(one, Literal) and show(one.value).lower() in YES for one in times)
        return [Literal(limits.PURCHASES) if yes else one for yes, one in zip(is_yes, times, strict=True)]

    def _weights(self) -> list[Expr]:
        """Without `weight`, the rows of a table keep the odds of its die."""
        chances = self.table.chances() if self.table and not self.spec.weight else []
        return list(map(Literal, chances)) if len(set(chances)) > 1 else self.each(self.spec.weight, 1)
