"""Merged keys to one frozen set of rules."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from rulepress.formula.library import Library, Variable
from rulepress.formula.tree import Expr, Lookup
from rulepress.rules.coins import coins_from
from rulepress.rules.compile.advancement import AdvancementMaker, entries_gained
from rulepress.rules.compile.budgets import BudgetMaker
from rulepress.rules.compile.choices import ChoiceMaker
from rulepress.rules.compile.collections import collection_table
from rulepress.rules.compile.compiler import Compiler
from rulepress.rules.compile.computed import computed_table
from rulepress.rules.compile.declarations import ValueMaker
from rulepress.rules.compile.entry_tracks import add_entry_tracks
from rulepress.rules.compile.raises import RaiseMaker
from rulepress.rules.compile.rolls import compile_function
from rulepress.rules.compile.scores import ScoreMaker
from rulepress.rules.compile.sheet import SheetCompiler, value_ids
from rulepress.rules.compile.steps import StepMaker
from rulepress.rules.model import NAME, Rules, ValueInfo
from rulepress.rules.rows.numbers import Notation, unit_id
from rulepress.rules.rows.table import rows_in
from rulepress.rules.steps import Steps
from rulepress.schema.spec import FunctionSpec, RollSpec, RulesSpec
from rulepress.source.yaml import Text


def callable_ids(spec: RulesSpec) -> list[str]:
    return [*spec.functions, *spec.rolls, *spec.tables, *spec.collections]


def compile_rules(
    spec: RulesSpec,
    words: Mapping[str, str],
    lenient: bool = False,
    layers: Sequence[RulesSpec] = (),
    borrowed: frozenset[str] = frozenset(),
    notation: Notation | None = None,
) -> Rules:
    """`layers` are all the game's files: a sheet may name what only some of them supply."""
    notation = (notation or Notation()).with_units(spec.units)
    compiler = Compiler(lenient, borrowed, notation)
    compiler.library.words = words
    values = ValueMaker(compiler)
    scores = ScoreMaker(values, spec.every_attribute)
    budget_maker = BudgetMaker(scores, spec.budgets)
    values.gained = entries_gained(spec.advancement)
    _declare(spec, values, budget_maker)
    compiler.finish()
    scores.match_signs()
    conditions: dict[Text, Expr] = {}
    for text in spec.require or ():
        compiler.attempt(lambda text=text: conditions.update({text: compiler.formula(text)}), text.at)  # type: ignore[misc]
    steps = _steps(spec, budget_maker, conditions.values(), layers)
    add_entry_tracks(values)
    library = compiler.library
    library.values.setdefault(NAME, Variable(id=NAME, label="Name", kind="text"))
    infos = {NAME: ValueInfo(id=NAME, label="Name", group="field")}
    infos |= {id: _with_coins(info, spec, notation) for id, info in values.infos.items() if id in library.values}
    library.conditions = tuple(conditions.values())
    library.dealt_in_turn = frozenset(id for id, info in infos.items() if _is_dealt_in_turn(info, library))
    sheet = SheetCompiler(compiler, infos, spec, layers)
    sections, hidden, arrangement = sheet.sections(), sheet.hidden(), sheet.arrangement()
    compiler.report.stop_on_errors()
    budgets = {id: budget for id, budget in budget_maker.budgets.items() if f"{id}_left" in infos}
    taken = {*library.values, *library.functions, *library.tables}
    aliases = {id: budget.points for id, budget in budgets.items() if budget.points and id not in taken}
    if scores.roll:
        aliases["score"] = scores.roll
    return Rules(
        genre=None,
        options=(),
        library=library,
        values=infos,
        constants={id: info for id, info in values.constants.items() if id in library.values},
        budgets=budgets,
        score=scores.summary,
        aliases=aliases,
        sections=sections,
        hidden=hidden | values.hidden,
        arrangement=arrangement,
        steps=steps,
        conditions=conditions,
        collections={id: rows_in(library, id) for id in spec.collections if id in library.tables},
        borrowed=borrowed,
        warnings=tuple(compiler.report.problems),
    )


def _with_coins(info: ValueInfo, spec: RulesSpec, notation: Notation) -> ValueInfo:
    if not info.unit:
        return info
    rates = {str(unit): notation.rates[unit_id(unit)] for unit in spec.units}
    return replace(info, coins=coins_from(notation.rates.get(unit_id(info.unit)), rates))


def _is_dealt_in_turn(info: ValueInfo, library: Library) -> bool:
    rule = library.values[info.id].rule
    return bool(info.table) and isinstance(rule, Lookup) and library.tables[rule.table].listed


def _steps(spec: RulesSpec, budgets: BudgetMaker, conditions: Iterable[Expr], layers: Sequence[RulesSpec]) -> Steps:
    advancement = AdvancementMaker(budgets, {id for layer in layers for id in value_ids(layer)})
    advancement.read(spec)
    raises = RaiseMaker(budgets, spec, [*conditions, *advancement.formulas()]).run()
    budgets.compiler.report.stop_on_errors()
    advancement.fold()
    return StepMaker(advancement, [*raises, *budgets.raises], spec).steps()


def _declare(spec: RulesSpec, values: ValueMaker, budgets: BudgetMaker) -> None:
    compiler = values.compiler
    for id, constant in spec.constants.items():
        if id == NAME:
            compiler.report.error(
                "`name` is kept for a character's name", constant.key.at, "Give the constant another key."
            )
        values.constant(id, constant)
    budgets.scores.attributes(spec.attributes)
    for id, derived in spec.derived.items():
        values.derived(id, derived)
    for id, choice in spec.choices.items():
        ChoiceMaker(values, id, choice).declare()
    for id, field in spec.fields.items():
        values.field(id, field)
    budgets.declare()
    callables: list[tuple[str, FunctionSpec | RollSpec]] = [*spec.functions.items(), *spec.rolls.items()]
    for id, function in callables:
        compiler.declare("function", id, function.key, partial(compile_function, compiler, id, function))
    for id, collection in spec.collections.items():
        compiler.declare("table", id, collection.key, partial(collection_table, compiler, id, collection))
    for id, table in spec.tables.items():
        if table.over is None:
            compiler.declare("table", id, table.key, partial(values.tables.typed, id, table))
        else:
            compiler.declare("table", id, table.key, partial(computed_table, compiler, id, table, table.over))
