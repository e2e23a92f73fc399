"""How two sets of rules differ, in a designer's terms."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from rulepress.diagnostics import RulepressError
from rulepress.formula.display import display
from rulepress.formula.library import Function, Table
from rulepress.formula.link import Linker
from rulepress.formula.operations import percent
from rulepress.formula.parser import parse
from rulepress.formula.prose import in_words
from rulepress.formula.tree import Apply, Dice, FacedDice, Hand, Parameter, walk
from rulepress.formula.values import make_id, show, show_decimal
from rulepress.rules.compile.compiler import SCORE
from rulepress.rules.diff.basis import have_same_odds
from rulepress.rules.model import Rules
from rulepress.rules.odds import Odds, odds_of
from rulepress.rules.rows.cells import without_emphasis
from rulepress.rules.rows.table import Rows
from rulepress.schema.shapes import Spec, pairs_of
from rulepress.schema.spec import GROUPS, ColumnSpec, ConstantSpec, FieldSpec, Named, RulesSpec, TableSpec, readable
from rulepress.source.yaml import Map, Node, Seq

_MAIN_KEYS = ("formula", "roll", "array", "points", "when")
_FORMULAS = (
    "formula",
    "when",
    "roll",
    "points",
    "cost",
    "min",
    "max",
    "pick",
    "start",
    "best_first",
    "plus",
    "without",
    "add",
)
_PRESENTATION = (
    "label",
    "title",
    "description",
    "text",
    "unit",
    "signed",
    "lines",
    "slots",
    "menu",
    "merge",
    "columns",
    "show",
    "hide",
)
_SHIFTS = tuple[tuple[str, str, str], ...]


@dataclass(frozen=True)
class Change:
    kind: Literal["changed", "added", "removed"]
    scope: str
    """The title of the genre or option that it is limited to, or ""."""
    subject: str
    before: str = ""
    after: str = ""
    odds: _SHIFTS = ()
    """(what, before, after), where `what` is "mean" or an outcome."""
    is_rule: bool = True
    named: bool = field(default=False, compare=False)
    """A whole entry, row or list item, as against one of an entry's keys."""


def change(subject: str, before: str, after: str, is_rule: bool = True) -> Change:
    return Change(
        "changed" if before and after else "added" if after else "removed", "", subject, before, after, (), is_rule
    )


@dataclass(frozen=True)
class Fact:
    subject: str
    text: str
    meaning: object
    """Equal for facts that differ only in spelling."""
    is_rule: bool = True


@dataclass(frozen=True)
class Side:
    spec: RulesSpec
    rules: Rules

    def entries(self, group: str) -> Mapping[str, Named]:
        return getattr(self.spec, group)  # type: ignore[no-any-return]

    def facts(self, spec: Spec, subject: str) -> dict[str, Fact]:
        """What an entry says, by key. Its main formula is under ""."""
        facts: dict[str, Fact] = {}
        for key, name in spec.spellings().items():
            value = spec.given().get(name)
            if isinstance(value, dict) and not isinstance(value, Map):
                facts |= self._inner_facts(key, value, subject)
            elif isinstance(spec, FieldSpec) and isinstance(value, Map | Seq):
                facts |= self._row_facts(value, subject)
            elif value is not None and key != "from" and not (key == "rows" and isinstance(spec, TableSpec)):
                main = key in _MAIN_KEYS or (key == "text" and isinstance(spec, ConstantSpec))
                text, meaning = self._told(value, key in _FORMULAS, spec.parameters or ())
                text = f"{text} points" if key == "points" else text
                about = subject if main else f"{subject}, {key.replace('_', ' ')}"
                facts["" if main else key] = Fact(about, text, meaning, main or key not in _PRESENTATION)
        return facts

    def advancement_facts(self) -> dict[str, Fact]:
        facts: dict[str, Fact] = {}
        for id, spec in self.spec.advancement.items():
            counter = self._label(id, spec)
            facts[id] = Fact("Advancement", counter, id)
            if spec.while_:
                facts[f"{id}.while"] = Fact(f"{counter}, while", *self._told(spec.while_, True, ()))
            for levels, rewards in (("", spec.each), *spec.at.items()):
                when = f"{counter} {levels}" if levels else f"Each {counter.lower()}"
                for name, reward in rewards.items():
                    for target, gain in (reward.one_of or {name: reward}).items():
                        subject = ", ".join([when, *(["one of"] if reward.one_of else []), self._label(target, gain)])
                        own = self.facts(gain, subject)
                        facts |= {f"{id}.{levels}.{name}.{target}.{key}": fact for key, fact in own.items()}
        return facts

    def _label(self, id: str, spec: Spec) -> str:
        return self.rules.values[id].label if id in self.rules.values else readable(spec.key)

    def _inner_facts(self, key: str, entries: Mapping[str, Named], subject: str) -> dict[str, Fact]:
        facts: dict[str, Fact] = {}
        for id, entry in entries.items():
            own = self.facts(entry, f"{subject}, {entry.name}")
            own.setdefault("", Fact(subject, entry.name, id, key not in _PRESENTATION or isinstance(entry, ColumnSpec)))
            facts |= {f"{key}.{id}.{name}": fact for name, fact in own.items()}
        return facts

    def _row_facts(self, rows: Node, subject: str) -> dict[str, Fact]:
        """Of a field's named rows."""
        facts = {}
        for name, own in pairs_of(rows):
            facts[f"rows.{make_id(name)}"] = Fact(subject, name, make_id(name))
            for column, formula in own.items() if isinstance(own, Map) else ():
                fact = Fact(f"{subject}, {name}, {column}", *self._told(formula, True, ()))
                facts[f"rows.{make_id(name)}.{make_id(column)}"] = fact
        return facts

    def _told(self, value: Any, is_formula: bool, parameters: tuple[str, ...]) -> tuple[str, object]:
        if isinstance(value, tuple) and value and isinstance(value[0], tuple):
            value = " / ".join(map(show, value))
        if isinstance(value, Map):
            value = tuple(f"{name} {self._told(node, False, ())[0]}".strip() for name, node in value.items())
        elif isinstance(value, list):
            value = tuple(self._told(node, False, ())[0] for node in value)
        if is_formula and isinstance(value, str):
            with suppress(RulepressError):
                linked = Linker(self.rules.library, (*parameters, SCORE)).link(tree := parse(value))
                return display(linked, self.rules.library, fold=False), tree
            with suppress(RulepressError):
                return value, parse(value)  # It names the lines of a `let`.
        text = show(value)
        return text, text

    def table(self, group: str, id: str) -> Table | None:
        info = self.rules.values.get(id) if group == "choices" else None
        table = self.rules.library.tables.get(id if group == "tables" else info.table if info else "")
        if isinstance(table, Rows) and table.is_collection:
            return None  # Its collection tells of its entries.
        return table if table and not table.computed and (group == "tables" or table.inline) else None

    def odds(self, group: str, id: str) -> Odds | None:
        function = self.rules.library.functions.get(id) if group in ("rolls", "functions") else None
        variable = self.rules.library.values.get(id) if group in ("constants", "attributes", "derived") else None
        formula = function.body if function else variable.rule if variable else None
        with suppress(RulepressError):
            call = self.usual_call(function) if function else id
            if formula and call and self.rules.library.rolls(formula):
                return odds_of(self.rules, call)
        return None

    def usual_call(self, function: Function) -> str:
        """With 2 for a number of dice, d8 for a size and 0 for a bonus. Several other numbers have no usual case."""
        dice = (node for node in walk(function.body) if isinstance(node, Dice | FacedDice | Hand))
        counts = {node.id for one in dice for node in walk(one.count) if isinstance(node, Parameter)}
        args = ["d8" if id in function.sizes else "2" if id in counts else "0" for id in function.parameters]
        return f"{function.id}({', '.join(args)})" if args.count("0") <= 1 else ""

    def score_odds(self) -> Odds | None:
        with suppress(RulepressError):
            if self.spec.every_attribute and self.spec.every_attribute.roll:
                return odds_of(self.rules, self.spec.every_attribute.roll)
        return None


def rule_changes(old: Side, new: Side) -> Iterator[Change]:
    every = [side.facts(spec, "Every attribute") if (spec := side.spec.every_attribute) else {} for side in (old, new)]
    for key, found in _changed_facts(*every):
        yield found if key else replace(found, odds=_shifts(old.score_odds(), new.score_odds()))
    for unit in old.spec.units | new.spec.units:
        if (was := old.spec.units.get(unit, "")) != (now := new.spec.units.get(unit, "")):
            yield change(f"Unit, {unit}", str(was), str(now))
    for group in GROUPS:
        before, after = old.entries(group), new.entries(group)
        for id, entry in {**before, **after}.items():
            if id in before and id in after:
                yield from _entry_changes(old, new, group, id, every)
            else:
                side = new if id in after else old
                main = side.facts(entry, entry.name).get("", Fact("", "", None)).text
                texts = ("", main) if id in after else (main, "")
                yield Change("added" if id in after else "removed", "", entry.name, *texts, named=True)
    conditions = [
        {formula: display(formula, side.rules.library, False) for formula in side.rules.conditions.values()}
        for side in (old, new)
    ]
    for formula in conditions[0] | conditions[1]:
        if (formula in conditions[0]) != (formula in conditions[1]):
            yield change("Condition", conditions[0].get(formula, ""), conditions[1].get(formula, ""))
    yield from (found for _, found in _changed_facts(old.advancement_facts(), new.advancement_facts()))
    sheets = [side.facts(side.spec.sheet, "Sheet") if side.spec.sheet else {} for side in (old, new)]
    yield from (replace(found, is_rule=False) for _, found in _changed_facts(*sheets))


def _changed_facts(before: Mapping[str, Fact], after: Mapping[str, Fact]) -> Iterator[tuple[str, Change]]:
    for key, fact in {**before, **after}.items():
        was, now = before.get(key), after.get(key)
        if not (was and now and was.meaning == now.meaning):
            yield key, change(fact.subject, was.text if was else "", now.text if now else "", fact.is_rule)


def _entry_changes(old: Side, new: Side, group: str, id: str, every: list[dict[str, Fact]]) -> Iterator[Change]:
    subject = new.entries(group)[id].name
    before, after = (side.facts(side.entries(group)[id], subject) for side in (old, new))
    if group == "attributes":
        for own, other, shared in ((before, after, every[0]), (after, before, every[1])):
            own.update(
                {
                    key: replace(shared[key], subject=other[key].subject)
                    for key in other.keys() - own.keys()
                    if key in shared
                }
            )
    changes = dict(_changed_facts(before, after))
    formulas = [key for key in changes if key.partition(".")[0] in ("", "let", "outcomes") and changes[key].is_rule]
    may_shift = formulas or (group == "rolls" and not have_same_odds(old.rules, new.rules, id))
    if may_shift and (shifts := _shifts(old.odds(group, id), new.odds(group, id))):
        # A roll may read the same and still shift, through a constant or a table.
        key = formulas[0] if formulas else ""
        changes[key] = replace(changes.get(key) or change(subject, _worked(old, id), _worked(new, id)), odds=shifts)
    yield from changes.values()
    if (was := old.table(group, id)) and (now := new.table(group, id)):
        yield from _row_changes(subject, _rows(was, old), _rows(now, new), was.listed and now.listed)


def _worked(side: Side, id: str) -> str:
    library = side.rules.library
    return in_words(Apply(id, tuple(map(Parameter, library.functions[id].parameters))), library)


def _shifts(before: Odds | None, after: Odds | None) -> _SHIFTS:
    if not before or not after or (before.outcomes, before.mean) == (after.outcomes, after.mean):
        return ()
    shifts = []
    # Between estimates, a difference within their margins may be mere chance.
    estimates = [odds.estimate for odds in (before, after) if odds.estimate]
    mark, margin = "≈" if estimates else "", sum(estimate.margin() for estimate in estimates)
    if before.mean is not None and after.mean is not None:
        has_moved = abs(before.mean - after.mean) > sum(estimate.mean_margin for estimate in estimates)
        if has_moved and not isinstance(after.outcomes[0][0], bool):
            shifts.append(("mean", mark + show_decimal(before.mean), mark + show_decimal(after.mean)))
    if not before.numeric and not after.numeric:
        was, now = dict(before.outcomes), dict(after.outcomes)
        for name in now | was:
            if abs(float(was.get(name, 0) - now.get(name, 0))) > margin:
                shifts.append((show(name), mark + percent(was.get(name, 0)), mark + percent(now.get(name, 0))))
    return tuple(shift for shift in shifts if shift[1] != shift[2])


def _rows(table: Table, side: Side) -> dict[str, str]:
    """Each row's results by its keys or, in a plain list, what each entry brings."""
    rows = {}
    for row in table.rows:
        cells = [
            display(cell, side.rules.library) if "{{" in text else without_emphasis(text)
            for cell, text in zip(row.cells, row.printed, strict=False)
        ]
        key = (
            cells.pop(0)
            if table.listed
            else ", ".join(key.text.replace("-", "–") if key.spans else key.text for key in row.keys)
        )
        rows[key] = "; ".join(filter(None, cells))
    return rows


def _row_changes(subject: str, before: dict[str, str], after: dict[str, str], listed: bool) -> Iterator[Change]:
    gone, come = ([key for key in own if key not in other] for own, other in ((before, after), (after, before)))
    for key in after:
        if key in before and before[key] != after[key]:
            yield change(f"{subject}, {key}", before[key], after[key])
    if listed:
        texts = [(", ".join(gone), ""), ("", ", ".join(come))]
        yield from (replace(change(subject, *pair), named=True) for pair in texts if any(pair))
        return
    for key in come:
        if moved := next((other for other in gone if before[other] == after[key]), None):
            gone.remove(moved)
            yield change(f"{subject}, {after[key].partition('; ')[0]}", moved, key)
        else:
            yield Change("added", "", f"{subject}, {key}", after=after[key], named=True)
    yield from (Change("removed", "", f"{subject}, {key}", before[key], named=True) for key in gone)
