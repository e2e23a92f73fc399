"""Tables whose rows are worked out from formulas."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import product
from math import inf, prod

from rulepress.diagnostics import counted, fault
from rulepress.formula.display import display
from rulepress.formula.evaluate import Evaluator, NeedsDiceError
from rulepress.formula.library import Row
from rulepress.formula.link import bound
from rulepress.formula.operations import whole_at
from rulepress.formula.ranges import Key, parse_key, show_span
from rulepress.formula.tree import Expr, Literal, Name
from rulepress.formula.values import Value, escaped, make_id, typeset
from rulepress.rules.compile.compiler import Compiler
from rulepress.rules.compile.tables import check_size
from rulepress.rules.compile.typed_rows import TypedRow, add_table, shape_of
from rulepress.rules.rows.cells import worked_cell
from rulepress.schema.files import mapping_of
from rulepress.schema.shapes import texts_of
from rulepress.schema.spec import TableSpec, readable
from rulepress.source import limits
from rulepress.source.yaml import Node, Text, text_at

ROW_STEPS = 15


def computed_table(compiler: Compiler, id: str, spec: TableSpec, over: Node) -> None:
    library = compiler.library
    ranges = {make_id(name): _numbers(compiler, node) for name, node in mapping_of(over).items()}
    check_size(prod(map(len, ranges.values())) if ranges else 0, len(spec.columns) + len(ranges), over.at)
    texts = [column.formula for column in spec.columns.values() if column.formula]
    if not texts or len(texts) < len(spec.columns):
        raise fault(
            "each column of a computed table needs a formula", spec.key.at, "Under `columns`, write `Heading: formula`."
        )
    formulas = [compiler.formula(text, aliases=bound(ranges)) for text in texts]
    for name in ranges:
        compiler.require("value", name, Name(name, at=over.at))
    variables = {name: library.values[name] for name in ranges if name in library.values}
    rows: list[Row] = []
    for numbers in product(*ranges.values()):
        known = {
            name: variables[name].coerce(n) if name in variables else n for name, n in zip(ranges, numbers, strict=True)
        }
        evaluator = Evaluator(library, known)
        results = [_result(compiler, evaluator, formula, text) for formula, text in zip(formulas, texts, strict=True)]
        compiler.table_steps += evaluator.spent + ROW_STEPS
        if compiler.table_steps > limits.ODDS_STEPS:
            raise fault(
                f"the computed tables take over {limits.ODDS_STEPS} steps", spec.key.at, "Shorten their ranges."
            )
        keys = tuple(Key(typeset(value), ((n, n),)) for value, n in zip(known.values(), numbers, strict=True))
        row = Row(
            keys, tuple(map(Literal, results)), tuple(escaped(typeset(result)) for result in results), spec.key.at
        )
        if spec.merge is not False and rows and (joined := _joined(rows[-1], row)):
            rows[-1] = joined
        else:
            rows.append(row)
    names = [
        variables[name].label if name in variables else readable(key)
        for name, key in zip(ranges, mapping_of(over), strict=False)
    ]
    default = tuple(compiler.formula(text) for text in spec.by or filter(None, [spec.roll]))
    if len(default) not in (0, len(ranges)) or spec.keys_ not in (None, len(ranges)):
        hint = "`by`, `roll` and `keys` must agree with `over`."
        raise fault(f"`{spec.key}` is worked out over {counted(len(ranges), 'range')}", spec.key.at, hint)
    if not default:
        default = tuple(Name(name, at=over.at) for name in ranges) if len(variables) == len(ranges) else ()
    headings = {
        name if name not in spec.columns else f"{name}__": label for name, label in zip(ranges, names, strict=True)
    }
    headings |= {id: column.name for id, column in spec.columns.items()}
    typed = [
        TypedRow(
            row.keys,
            [worked_cell(*cell, spec.key.at) for cell in zip(row.cells, row.printed, strict=True)],
            spec.key.at,
        )
        for row in rows
    ]
    add_table(compiler, replace(shape_of(id, spec, default, len(ranges)), computed=True), headings, typed, spec)


def _numbers(compiler: Compiler, node: Node) -> Sequence[int]:
    numbers: list[int] = []
    for text in texts_of(node):
        spans = parse_key(text, text.at).spans or [_span_of_formulas(compiler, text)]
        for low, high in spans:
            if low == -inf or high == inf or low % 1 or high % 1:
                raise fault(f"`{text}` is not a range of whole numbers with two ends", text.at, "Write it as `1-10`.")
            check_size(len(numbers) + int(high - low) + 1, 1, text.at)
            numbers += range(int(low), int(high) + 1)
    return list(dict.fromkeys(numbers))


def _span_of_formulas(compiler: Compiler, text: Text) -> tuple[int, int]:
    low, dots, high = text.partition("..")
    if not dots:
        raise fault(f"`{text}` is not a range", text.at, "Write `1-10`, a list of numbers, or formulas as `low..high`.")
    ends = (text_at(low, text.at), text_at(high, text.at.shifted(len(low) + 2)))
    first, last = (whole_at(Evaluator(compiler.library).evaluate(compiler.formula(end)), end.at) for end in ends)
    if first > last:
        raise fault(f"the range `{text}` runs backwards", text.at, "Write the lower number first.")
    return first, last


def _result(compiler: Compiler, evaluator: Evaluator, formula: Expr, text: Text) -> Value:
    """A cell's value or, if it has dice, its notation with all that is known filled in."""
    with suppress(NeedsDiceError):
        return evaluator.evaluate(formula)
    for name in compiler.library.uses(formula):
        with suppress(NeedsDiceError):
            evaluator.value(name)
    known: Mapping[str, Expr] = {name: Literal(value) for name, value in evaluator.known.items()}
    return display(compiler.formula(text, aliases=known), compiler.library)


def _joined(row: Row, following: Row) -> Row | None:
    (low, high), (number, _) = row.keys[-1].spans[0], following.keys[-1].spans[0]
    plain = following.keys[-1].text == typeset(int(number))
    if not (plain and number == high + 1 and (row.keys[:-1], row.printed) == (following.keys[:-1], following.printed)):
        return None
    return Row(
        (*row.keys[:-1], Key(show_span(int(low), int(number)), ((low, number),))), row.cells, row.printed, row.at
    )
