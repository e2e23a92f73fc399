"""Compiles the keys that say something of each entry of a list: which are open, likely, liked, dear or bulky."""

from itertools import accumulate

from rulepress.formula.display import display
from rulepress.formula.ranges import Key, show_span
from rulepress.formula.tree import Call, Column, Expr, Literal, Lookup, walk
from rulepress.formula.values import Value, show
from rulepress.formula.weighted_pick import draw_of, offer_of
from rulepress.rules.rows.table import Rows, die_of
from rulepress.schema.spec import ChoiceSpec
from rulepress.source import limits
from rulepress.source.yaml import Text


def is_steered(spec: ChoiceSpec) -> bool:
    """Whether a choice is more than an even pick among its entries."""
    return bool(spec.without or spec.weight or spec.prefer or spec.points or (spec.where and not spec.collection))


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


def open_rule(table: Rows, conditions: list[Expr], pick: Expr | None, given: tuple[Value, ...]) -> Expr:
    """A character to whom too few entries are open has fewer, or none. Those with one condition are tested together."""
    alike: dict[Expr, list[Value]] = {}
    for entry, condition in zip(table.rows, conditions, strict=True):
        if entry.name not in given:
            alike.setdefault(condition, []).append(entry.name)
    lists: list[Expr] = []
    for condition, names in alike.items():
        listed = Literal(tuple(names))
        tested = Call("if", (condition, listed, Literal(())), at=condition.at)
        lists.append(listed if isinstance(condition, Literal) else tested)
    open_names, at = Call("[]", tuple(lists), at=table.at), table.at
    count = Call("min", (pick or Literal(1), Call("count", (open_names,), at=at)), at=at)
    picked = Call("pick", (count, open_names), at=at)
    return picked if pick else Call("text", (picked,), at=at)


def _cells_of_several(had: Expr, table: Rows) -> dict[str, set[str]]:
    """The cells such as `Riding, Stars` that a formula can give, each with its items in lower case."""
    tables, own = table.library.tables, {row.printed[0].lower() for row in table.rows}
    read = (node for node in walk(had) if isinstance(node, Column | Lookup))
    cells = (row.cells[node.column] for node in read for row in tables[node.table].rows)
    texts = (cell.value for cell in cells if isinstance(cell, Literal) and isinstance(cell.value, str))
    several = (text for text in texts if "," in text and text.lower() not in own)
    return {text: {item.strip() for item in text.lower().split(",")} for text in several}


def _cells_naming(entry: Expr, cells: dict[str, set[str]]) -> list[Expr]:
    name = show(entry.value).lower() if isinstance(entry, Literal) else None
    return [Literal(text) for text, items in cells.items() if name in items]


def steered_rule(
    table: Rows, spec: ChoiceSpec, conditions: list[Expr], given: tuple[Value, ...], values: frozenset[str]
) -> Expr:
    compiler, rows = table.compiler, table.rows

    def each(text: Text | None, usual: Value) -> list[Expr]:
        return table.each(text, values) if text else [Literal(usual) for _ in rows]

    # A list leaves out blanks, so what is not filled in excludes nothing.
    had = Call("[]", (compiler.formula(spec.without),), at=spec.without.at) if spec.without else None
    cells = _cells_of_several(had, table) if had else {}
    weights = each(spec.weight, 1) if spec.weight else list(map(Literal, table.chances()))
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
