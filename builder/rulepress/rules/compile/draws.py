"""Compiles the keys that say something of each entry of a list: which are open, likely, liked, dear or bulky."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate

from rulepress.diagnostics import RulepressError, fault, nearest
from rulepress.formula.display import display, fixed_value
from rulepress.formula.library import Row, Table
from rulepress.formula.odds import exact_odds
from rulepress.formula.parser import parse
from rulepress.formula.ranges import Key, show_span
from rulepress.formula.tree import Call, Column, Dice, Expr, Literal, Lookup, Member, Name, mapped, walk
from rulepress.formula.values import Value, show, tidy
from rulepress.formula.weighted_pick import draw_of, offer_of
from rulepress.rules.collections.choices import Offer
from rulepress.rules.collections.compendium import Compendium
from rulepress.rules.collections.formulas import CHARACTER, ENTRY, EntryFormula
from rulepress.rules.compile.compiler import Compiler
from rulepress.rules.model import NAME
from rulepress.schema.spec import ChoiceSpec
from rulepress.source import limits
from rulepress.source.yaml import Text

CHANCE = "chance"
"""In a formula of an entry, how likely the table's die is to give it."""


class EntryList:
    """A table whose first results are entries. `values` are the ids of a character's values."""

    def __init__(self, compiler: Compiler, table: Table, compendium: Compendium | None, values: frozenset[str]) -> None:
        self.compiler, self.table, self.compendium, self.values = compiler, table, compendium, values

    def each(self, text: Text) -> list[Expr]:
        """A formula for each row, worked out as far as it needs no character."""
        if self.compendium:
            formula = EntryFormula(self.compendium, text, self.values)
            records = (self.compendium.named(row.printed[0], text.at) for row in self.table.rows)
            return [replace(formula.folded(record), at=text.at) for record in records]
        tree = self._with_columns(parse(text, text.at))
        formulas = []
        for row, chance in zip(self.table.rows, self.chances(), strict=True):
            cells = {**dict(zip(self.table.columns, row.cells, strict=True)), NAME: row.cells[0]}
            aliases = {f"{ENTRY}__{id}": cell for id, cell in {CHANCE: Literal(chance), **cells}.items()}
            linked = self.compiler.link(tree, aliases=aliases)
            formulas.append(replace(fixed_value(linked, self.compiler.library) or linked, at=text.at))
        return formulas

    def _with_columns(self, expr: Expr) -> Expr:
        columns = [NAME, *(id for id in self.table.columns[1:] if id in self.table.named_columns)]
        match expr:
            case Member(Name(root), name) if root == CHARACTER:
                return Name(name, at=expr.at)
            case Member(Name(root), name) if root == ENTRY:
                if name not in (*self.table.named_columns, NAME, CHANCE):
                    raise fault(f"these entries have no `{name}`", expr.at, nearest(name, columns, "columns"))
                return Name(f"{ENTRY}__{name}", at=expr.at)
            case Name(name) if name in columns and name in self.values:
                hint = f"Write `{ENTRY}.{name}` or `{CHARACTER}.{name}`."
                raise fault(f"`{name}` could be the entry's or the character's", expr.at, hint)
            case Name(name) if name in columns or (name == CHANCE and name not in self.compiler.declared["value"]):
                return Name(f"{ENTRY}__{name}", at=expr.at)
        return mapped(expr, self._with_columns)

    def chances(self) -> list[Value]:
        """Of each row, by the table's own die. Without one they are all alike."""
        table, library = self.table, self.compiler.library
        if not table.listed and len(table.default) == 1 and not library.inputs(table.default[0]):
            with suppress(RulepressError):
                chances = Counter[int]()
                for result, chance in exact_odds(table.default[0], library).items():
                    chances[id(table.find([result]))] += chance  # type: ignore[assignment]
                return [tidy(Fraction(chances[id(row)])) for row in table.rows]
        return [Fraction(1, len(table.rows)) for _ in table.rows]


def is_steered(spec: ChoiceSpec) -> bool:
    """Whether a choice is more than an even pick among its entries."""
    return bool(spec.without or spec.weight or spec.prefer or spec.points or (spec.where and not spec.collection))


def with_weighted_die(entries: EntryList, weight: Text) -> Table | None:
    """The list with a die that gives each entry as often as its weight, if those are plain numbers."""
    shares = [expr.value for expr in entries.each(weight) if isinstance(expr, Literal)]
    counts = [int(share) for share in shares if isinstance(share, int) and share > 0]
    table = entries.table
    if len(counts) < len(table.rows) or sum(counts) > limits.SIDES:
        return None
    rows: list[Row] = []
    for row, count, last in zip(table.rows, counts, accumulate(counts), strict=True):
        span = last - count + 1, last
        rows.append(replace(row, keys=(Key(show_span(*span), (span,)),)))
    die = Dice(Literal(1), Literal(sum(counts)), bare=True, at=weight.at)
    headings = (display(die, entries.compiler.library), *table.headings[1:])
    return replace(table, rows=tuple(rows), default=(die,), headings=headings, listed=False)


def _cells_of_several(had: Expr, entries: EntryList) -> dict[str, set[str]]:
    """The cells such as `Riding, Stars` that a formula can give, each with its items in lower case."""
    tables, own = entries.compiler.library.tables, {row.printed[0].lower() for row in entries.table.rows}
    read = (node for node in walk(had) if isinstance(node, Column | Lookup))
    cells = (row.cells[node.column] for node in read for row in tables[node.table].rows)
    texts = (cell.value for cell in cells if isinstance(cell, Literal) and isinstance(cell.value, str))
    several = (text for text in texts if "," in text and text.lower() not in own)
    return {text: {item.strip() for item in text.lower().split(",")} for text in several}


def _cells_naming(entry: Expr, cells: dict[str, set[str]]) -> list[Expr]:
    name = show(entry.value).lower() if isinstance(entry, Literal) else None
    return [Literal(text) for text, items in cells.items() if name in items]


def steered_rule(entries: EntryList, spec: ChoiceSpec, offer: Offer | None, given: tuple[Value, ...]) -> Expr:
    compiler, rows = entries.compiler, entries.table.rows

    def each(text: Text | None, usual: Value) -> list[Expr]:
        return entries.each(text) if text else [Literal(usual) for _ in rows]

    if offer:
        conditions = [offer.conditions.get(row.printed[0], Literal(True)) for row in rows]
    else:
        conditions = each(spec.where, True)
    if spec.where and all(isinstance(test, Literal) and not test.value for test in conditions):
        raise fault("no entry meets this condition", spec.where.at, "Check its spelling, or loosen it.")
    # A list leaves out blanks, so what is not filled in excludes nothing.
    had = Call("[]", (compiler.formula(spec.without),), at=spec.without.at) if spec.without else None
    cells = _cells_of_several(had, entries) if had else {}
    weights = entries.each(spec.weight) if spec.weight else list(map(Literal, entries.chances()))
    costs = each(spec.cost, 1 if spec.points else 0)
    offers = []
    for row, test, weight, preference, cost in zip(rows, conditions, weights, each(spec.prefer, 0), costs, strict=True):
        entry = row.cells[0]
        if isinstance(entry, Literal) and entry.value in given:
            continue
        if had:
            tests = tuple(Call("has", (had, name), at=had.at) for name in (entry, *_cells_naming(entry, cells)))
            is_had = Call("max", tests, at=had.at) if tests[1:] else tests[0]
            weight = Call("if", (is_had, Literal(0), weight), at=weight.at)
        if test != Literal(True):
            weight = Call("if", (test, weight, Literal(0)), at=weight.at)
        offers.append(offer_of(entry, weight, preference, cost))
    most = compiler.formula(spec.pick) if spec.pick else Literal(len(rows) if spec.points else 1)
    drawn = draw_of(most, compiler.formula(spec.points) if spec.points else Literal(0), offers, spec.key.at)
    return drawn if spec.is_several else Call("item", (drawn, Literal(1)), at=spec.key.at)
