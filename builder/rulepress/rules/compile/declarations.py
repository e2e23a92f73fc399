"""Compiles constants, derived values, choices and fields."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from rulepress.diagnostics import fault
from rulepress.formula.display import fixed_value
from rulepress.formula.kinds import extremes
from rulepress.formula.library import Table, Variable
from rulepress.formula.tree import Call, Expr, Literal, Name
from rulepress.formula.values import show
from rulepress.rules.compile.cells import cell_formula
from rulepress.rules.compile.tables import TableMaker, table_named
from rulepress.rules.compile.workbench import Workbench
from rulepress.rules.model import NAME, Entry
from rulepress.rules.types import type_named
from rulepress.schema.spec import AspectSpec, ChoiceSpec, ConstantSpec, DerivedSpec, FieldSpec, Limited, Named
from rulepress.source import limits
from rulepress.source.yaml import Text

LONGEST_MENU = 12
USUAL_SLOTS = 4
DIE_SIZE = re.compile(r"1?[dD]([0-9]{1,4})")


class ValueMaker:
    def __init__(self, bench: Workbench) -> None:
        self.bench, self.library, self.tables = bench, bench.library, TableMaker(bench)
        self.entries: dict[str, Entry] = {}

    def declare(self, id: str, spec: Named, make: Callable[[], Variable], **presentation: Any) -> None:
        """Adds a character's value. `make` may refine its entry. Unless it is given a type, it has that of its kind."""

        def compile_value() -> None:
            variable = self.library.values[id] = make()
            if variable.kind != self.entries[id].type.KIND:
                self.refine(id, type=type_named(variable.kind)())

        self.bench.declare("value", id, spec.key, compile_value)
        told: dict[str, Any] = {
            "label": spec.name,
            "description": str(spec.description or ""),
            "unit": str(spec.unit or ""),
        }
        self.entries.setdefault(id, Entry(id=id, at=spec.key.at, **(told | presentation)))

    def refine(self, id: str, **presentation: Any) -> None:
        self.entries[id] = replace(self.entries[id], **presentation)

    def formula(
        self, text: Text | tuple[Text, ...], kind: str | None = None, aliases: Mapping[str, Expr] | None = None
    ) -> Expr:
        if isinstance(text, tuple):
            return Call(
                "[]", tuple(cell_formula(item, self.bench.formula) for item in text), at=text[0].at if text else None
            )
        if kind == "die" and (size := DIE_SIZE.fullmatch(text)):
            return Literal(int(size[1]), at=text.at)
        return self.bench.formula(text, aliases=aliases)

    def variable(
        self,
        id: str,
        label: str,
        rule: Expr | None,
        spec: Limited | None = None,
        kind: str | None = None,
        aliases: Mapping[str, Expr] | None = None,
    ) -> Variable:
        """A value of the kind that its rule gives, kept within the limits of `spec`."""
        found = (self.bench.kinds.of(rule) if rule else "") or "text"
        kind = kind or ("number" if found == "signed" else found)
        ends = (spec.min, spec.max) if spec else (None, None)
        low, high = (self.formula(end, kind, aliases) if end else None for end in ends)
        if kind in ("text", "list", "tick") and (end := ends[0] or ends[1]):
            raise fault(f"`{id}` is not a number, so it can have no limits", end.at, "Remove `min` and `max`.")
        limited = rule
        for name, limit in (("min", high), ("max", low)):
            limited = Call(name, (limited, limit), at=limited.at) if limited and limit else limited
        signed = kind == "number" and (found == "signed" if spec is None or spec.signed is None else spec.signed)
        return Variable(id=id, label=label, rule=limited, written=rule, low=low, high=high, kind=kind, signed=signed)

    def constant(self, id: str, spec: ConstantSpec) -> None:
        def make() -> None:
            if spec.formula is None and spec.text is None:
                raise fault(f"the constant `{spec.key}` has no value", spec.key.at, "Give it a number, dice or `text`.")
            rule = Literal(str(spec.text)) if spec.formula is None else self.formula(spec.formula)
            if varying := next(iter(self.library.inputs(rule)), None):
                raise fault(f"a constant cannot depend on a character's `{varying}`", rule.at, "Move it to `derived`.")
            self.library.values[id] = replace(self.variable(id, spec.name, rule), constant=True)

        self.bench.declare("value", id, spec.key, make)

    def worked_out(self, id: str, label: str, spec: AspectSpec, aliases: Mapping[str, Expr] | None = None) -> Variable:
        if not spec.formula:
            raise fault(
                f"`{spec.key}` has no formula", spec.key.at, "Give it one. What a player writes in goes under `fields`."
            )
        variable = self.variable(id, label, self.formula(spec.formula, spec.type, aliases), spec, spec.type, aliases)
        assert variable.rule
        self.refine(id, calculated=not self.library.rolls(variable.rule), fraction=bool(spec.fraction))
        return variable

    def derived(self, id: str, spec: DerivedSpec) -> None:
        def make() -> Variable:
            return self._with_room(self.worked_out(id, spec.name, spec), spec.slots)

        self.declare(id, spec, make, group="derived", lines=spec.lines or 1)
        if spec.track:
            self.current(id, spec, "derived")

    def current(self, owner: str, spec: Named, group: str) -> None:
        id = f"{owner}_current"

        def make() -> Variable:
            rule = self.bench.link(Name(owner, at=spec.key.at))
            full = self.library.values[owner]
            return Variable(id=id, label=full.label, rule=rule, written=rule, kind=full.kind, signed=full.signed)

        self.declare(id, spec, make, group=group, role="current", owner=owner)

    def _with_room(self, variable: Variable, slots: int | None) -> Variable:
        if variable.kind == "list" and not slots:
            samples = extremes(variable.rule, self.library) if variable.rule else []
            longest = max((len(sample) for sample in samples if isinstance(sample, tuple)), default=0)
            slots = min(longest, limits.SLOTS) or USUAL_SLOTS
        self.refine(variable.id, slots=slots if variable.kind == "list" else 0)
        return variable

    def choice(self, id: str, spec: ChoiceSpec) -> None:
        self.declare(id, spec, partial(self._choice, id, spec), group="choice", lines=spec.lines or 1)

    def _choice(self, id: str, spec: ChoiceSpec) -> Variable:
        table = self._list_of(id, spec)
        firsts = tuple(row.cells[0] for row in table.rows)
        rule = self.bench.link(Call(table.id, (), at=spec.key.at))
        if spec.pick:
            rule = Call("pick", (self.bench.formula(spec.pick), Call("[]", firsts)), at=spec.pick.at)
        words = tuple(dict.fromkeys(show(cell.value) for cell in firsts if isinstance(cell, Literal)))
        offered = spec.menu if spec.menu is not None else len(words) <= LONGEST_MENU and id != NAME and not spec.lines
        self.refine(id, table=table.id, menu=words if offered else ())
        return self._with_room(self.variable(id, spec.name, rule), spec.slots)

    def _list_of(self, id: str, spec: ChoiceSpec) -> Table:
        if spec.from_ is not None:
            return self.tables.choices(f"{id}__choices", spec.name, spec.from_)
        if not spec.table:
            raise fault(
                f"the choice `{spec.key}` has nothing to choose from", spec.key.at, "Give it `from` or `table`."
            )
        table = table_named(self.bench, spec.table)
        return table if table.default else self.tables.keys_as_choices(f"{id}__choices", table, spec.table.at)

    def field(self, id: str, spec: FieldSpec) -> None:
        def make() -> Variable:
            value_type = type_named(spec.type or self._implied_type(spec))
            self.refine(id, type=value_type())
            return self._with_room(value_type.compile(self, id, spec), self.count(spec.slots))

        self.declare(id, spec, make, group="field", lines=spec.lines or 1)

    def _implied_type(self, spec: FieldSpec) -> str:
        if spec.boxes:
            return "track"
        if spec.slots:
            return "list"
        if spec.min or spec.max or spec.signed:
            return "number"
        found = "" if spec.start is None else self.bench.kinds.of(self.formula(spec.start))
        return "number" if found == "signed" else found or "text"

    def count(self, text: Text | None) -> int | None:
        """A number of slots, boxes or rows."""
        if text is None:
            return None
        fixed = fixed_value(self.bench.formula(text), self.library)
        if not (fixed and isinstance(fixed.value, int) and 1 <= fixed.value <= limits.SLOTS):
            hint = f"Give a whole number from 1 to {limits.SLOTS}, or a constant that is one."
            raise fault(f"`{text.under}` cannot be `{text}`", text.at, hint)
        return int(fixed.value)
