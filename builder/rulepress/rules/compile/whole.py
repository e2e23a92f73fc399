"""Merged keys to one frozen set of rules."""

from collections.abc import Collection, Iterable, Sequence
from functools import partial

from rulepress.diagnostics import fault, nearest
from rulepress.formula.die_sizes import size_parameters
from rulepress.formula.library import Function, Variable
from rulepress.formula.tree import Expr
from rulepress.formula.values import make_id
from rulepress.rules.collections.compendium import Compendium
from rulepress.rules.compile.computed import computed_table
from rulepress.rules.compile.declarations import ValueMaker
from rulepress.rules.compile.scores import ScoreMaker
from rulepress.rules.compile.tables import table_named
from rulepress.rules.compile.workbench import Workbench, unfinished
from rulepress.rules.model import NAME, POINTS_LEFT, STANDARD_SECTIONS, Entry, Rules, Section
from rulepress.schema.spec import FormulaSpec, RollSpec, RulesSpec, SheetSpec
from rulepress.source.yaml import Text


def value_ids(spec: RulesSpec) -> list[str]:
    """The ids of the main values that one file gives a character."""
    items = [item for budget in spec.budgets.values() for item in budget.over]
    return [*spec.attributes, *spec.derived, *spec.choices, *spec.fields, *spec.budgets, *items]


def callable_ids(spec: RulesSpec) -> list[str]:
    return [*spec.functions, *spec.rolls, *spec.tables, *spec.collections]


def compile_rules(
    spec: RulesSpec, lenient: bool = False, layers: Sequence[RulesSpec] = (), borrowed: frozenset[str] = frozenset()
) -> Rules:
    """`layers` are all the game's files: a sheet may name what only some of them supply."""
    bench = Workbench(lenient, borrowed)
    values = ValueMaker(bench)
    scores = ScoreMaker(values, spec.every_attribute)
    _declare(spec, values, scores)
    bench.finish()
    conditions: dict[Text, Expr] = {}
    for text in spec.require or ():
        bench.attempt(lambda text=text: conditions.update({text: bench.formula(text)}), text.at)  # type: ignore[misc]
    library = bench.library
    library.values.setdefault(NAME, Variable(id=NAME, label="Name", kind="text"))
    entries = {NAME: Entry(id=NAME, label="Name", group="field")}
    entries |= {id: entry for id, entry in values.entries.items() if id in library.values}
    sections, hidden = _Sheet(bench, entries, spec, layers).arrange(spec.sheet or SheetSpec.model_construct())
    bench.report.stop_on_errors()
    return Rules(
        genre=None,
        options=(),
        library=library,
        entries=entries,
        budgets={id: budget for id, budget in scores.budgets.items() if f"{id}_left" in entries},
        score=scores.summary,
        aliases={"score": scores.roll} if scores.roll else {},
        sections=sections,
        hidden=hidden | values.hidden,
        deals=scores.deals,
        conditions=conditions,
        collections=values.collections,
        borrowed=borrowed,
        warnings=tuple(bench.report.problems),
    )


def _declare(spec: RulesSpec, values: ValueMaker, scores: ScoreMaker) -> None:
    bench = values.bench
    for id, constant in spec.constants.items():
        if id == NAME:
            bench.report.error(
                "`name` is kept for a character's name", constant.key.at, "Give the constant another key."
            )
        values.constant(id, constant)
    scores.attributes(spec.attributes)
    for id, derived in spec.derived.items():
        values.derived(id, derived)
    for id, choice in spec.choices.items():
        values.choice(id, choice)
    for id, field in spec.fields.items():
        values.field(id, field)
    for id, budget in spec.budgets.items():
        scores.budget(id, budget)
    callables: list[tuple[str, FormulaSpec | RollSpec]] = [*spec.functions.items(), *spec.rolls.items()]
    for id, function in callables:
        bench.declare("function", id, function.key, partial(_function, bench, id, function))
    for id, collection in spec.collections.items():
        with bench.report.collecting():
            values.collections[id] = Compendium(id, collection, bench)
            bench.declare("table", id, collection.key, values.collections[id].declare)
    for id, table in spec.tables.items():
        if table.over is None:
            bench.declare("table", id, table.key, partial(values.tables.typed, id, table))
        else:
            bench.declare("table", id, table.key, partial(computed_table, bench, id, table, table.over))


def _function(bench: Workbench, id: str, spec: FormulaSpec | RollSpec) -> None:
    is_roll = isinstance(spec, RollSpec)
    text, outcomes = (spec.roll, spec.outcomes) if isinstance(spec, RollSpec) else (spec.formula, None)
    if not text:
        raise unfinished(
            f"`{spec.key}` has no formula", spec.key.at, f"Write it after the colon, or under `{spec.SHORT}`."
        )
    body = bench.formula(text, spec.parameters or ())
    table = table_named(bench, outcomes) if outcomes else None
    if outcomes and table and table.key_count > 1:
        raise fault(f"the table `{outcomes}` has several keys", outcomes.at, "Outcomes are read from one total.")
    bench.library.functions[id] = Function(
        id,
        spec.parameters or (),
        body,
        spec.name,
        table.id if table else "",
        is_roll,
        size_parameters(body, bench.library),
    )


class _Sheet:
    def __init__(
        self, bench: Workbench, entries: Collection[str], spec: RulesSpec, layers: Sequence[RulesSpec]
    ) -> None:
        self.bench, self.values = bench, [*entries, POINTS_LEFT]
        self.sections = [*STANDARD_SECTIONS, *spec.budgets, *(spec.sheet.sections if spec.sheet else ())]
        self.tables = bench.library.named_tables
        main_values = {id for layer in layers for id in value_ids(layer)}
        self.values_elsewhere = (main_values - {*entries, *spec.budgets}) | bench.declared["value"].keys() - {
            *entries,
            *spec.constants,
        }
        self.tables_elsewhere = {id for layer in layers for id in layer.tables}

    def arrange(self, sheet: SheetSpec) -> tuple[tuple[Section, ...], frozenset[str]]:
        sections = tuple(
            Section(
                id,
                section.name,
                self._ids(section.values, self.values, self.values_elsewhere, "value"),
                self._ids(section.tables, self.tables, self.tables_elsewhere, "table"),
                section.text,
                section.width,
                renamed=bool(section.label),
            )
            for id, section in sheet.sections.items()
        )
        hidden = self._ids(sheet.hide, [*self.values, *self.sections], self.values_elsewhere, "value or section")
        return sections, frozenset(hidden)

    def _ids(
        self, words: Iterable[Text] | None, known: Collection[str], elsewhere: Collection[str], noun: str
    ) -> tuple[str, ...]:
        found = []
        for word in words or ():
            id = make_id(word)
            if id in known:
                found.append(id)
            elif not any(id == other or id.startswith(f"{other}_") for other in elsewhere):
                self.bench.report.error(
                    f"there is no {noun} `{word}` for the sheet", word.at, nearest(id, known, "ids")
                )
        return tuple(dict.fromkeys(found))
