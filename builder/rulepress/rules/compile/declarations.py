"""Compiles constants, derived values and fields."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from rulepress.diagnostics import fault
from rulepress.formula.display import fixed_value
from rulepress.formula.kinds import extremes
from rulepress.formula.library import Variable
from rulepress.formula.tree import Call, Expr, Literal, Name
from rulepress.formula.values import show
from rulepress.rules.compile.compiler import Compiler, unfinished
from rulepress.rules.compile.looks import check_looks
from rulepress.rules.compile.rows import RowMaker
from rulepress.rules.compile.sizes import sizes_of, slots_used
from rulepress.rules.compile.tables import TableMaker, table_named
from rulepress.rules.compile.tracks import as_track
from rulepress.rules.model import NAME, ValueInfo
from rulepress.rules.rows.reading import cell_formula
from rulepress.rules.rows.table import Rows
from rulepress.rules.types import type_named
from rulepress.rules.types.checklist import ChecklistType
from rulepress.rules.types.list import ListType
from rulepress.rules.types.rows import RowsType
from rulepress.rules.types.sized import SizedType
from rulepress.rules.types.text import TextType
from rulepress.rules.types.track import TrackType
from rulepress.schema.spec import (
    AspectSpec,
    ChoiceSpec,
    ConstantSpec,
    DerivedSpec,
    FieldSpec,
    ItemSizesSpec,
    Limited,
    Named,
)
from rulepress.schema.value_types import FIELD_TYPES
from rulepress.source import limits
from rulepress.source.yaml import Text

USUAL_SLOTS = 4
DIE_SIZE = re.compile(r"1?[dD]([0-9]{1,4})")


def within_limits(rule: Expr, low: Expr | None, high: Expr | None) -> Expr:
    for name, limit in (("min", high), ("max", low)):
        rule = Call(name, (rule, limit), at=rule.at) if limit else rule
    return rule


class ValueMaker:
    def __init__(self, compiler: Compiler) -> None:
        self.compiler, self.library, self.tables = compiler, compiler.library, TableMaker(compiler)
        self.infos: dict[str, ValueInfo] = {}
        self.constants: dict[str, ValueInfo] = {}
        self.hidden: set[str] = set()
        self.bonuses: dict[str, Text] = {}
        """By attribute, its `plus`."""
        self.raisers: dict[str, Text] = {}
        self.gained: dict[str, bool] = {}
        """The ids that advances bring something to, each with whether that is only ever one pick."""
        self._sizes: dict[str, dict[str, int]] = {}

    def declare(self, id: str, spec: Named, make: Callable[[], Variable], **presentation: Any) -> None:
        """Adds a character's value. `make` may refine its info. Unless it is given a type, it has that of its kind."""

        def compile_value() -> None:
            variable = self.library.values[id] = make()
            if isinstance(self.infos[id].type, TextType):
                self.refine(id, type=type_named(variable.kind)())

        self.compiler.declare("value", id, spec.key, compile_value)
        told: dict[str, Any] = {
            "label": spec.name,
            "description": str(spec.description or ""),
            "unit": str(spec.unit or ""),
        }
        self.infos.setdefault(id, ValueInfo(id=id, at=spec.key.at, **(told | presentation)))

    def refine(self, id: str, **presentation: Any) -> None:
        self.infos[id] = replace(self.infos[id], **presentation)

    def formula(
        self, text: Text | tuple[Text, ...], kind: str | None = None, aliases: Mapping[str, Expr] | None = None
    ) -> Expr:
        if isinstance(text, tuple):
            return Call(
                "[]", tuple(cell_formula(item, self.compiler) for item in text), at=text[0].at if text else None
            )
        if kind == "die" and (size := DIE_SIZE.fullmatch(text)):
            return Literal(int(size[1]), at=text.at)
        return self.compiler.formula(text, aliases=aliases)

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
        found = (self.compiler.kinds.of(rule) if rule else "") or "text"
        kind = kind or ("number" if found == "signed" else found)
        ends = (spec.min, spec.max) if spec else (None, None)
        low, high = (self.formula(end, kind, aliases) if end else None for end in ends)
        if kind in ("text", "list", "tick") and (end := ends[0] or ends[1]):
            raise fault(f"`{id}` is not a number, so it can have no limits", end.at, "Remove `min` and `max`.")
        limited = within_limits(rule, low, high) if rule else None
        signed = kind == "number" and (found == "signed" if spec is None or spec.signed is None else spec.signed)
        return Variable(id=id, label=label, rule=limited, written=rule, low=low, high=high, kind=kind, signed=signed)

    def constant(self, id: str, spec: ConstantSpec) -> None:
        def make() -> None:
            if spec.formula is None and spec.text is None:
                raise unfinished(
                    f"the constant `{spec.key}` has no value", spec.key.at, "Give it a number, dice or `text`."
                )
            rule = Literal(str(spec.text)) if spec.formula is None else self.formula(spec.formula)
            if varying := next(iter(self.library.inputs(rule)), None):
                raise fault(f"a constant cannot depend on a character's `{varying}`", rule.at, "Move it to `derived`.")
            self.library.values[id] = replace(self.variable(id, spec.name, rule), constant=True)

        self.compiler.declare("value", id, spec.key, make)
        description, unit = str(spec.description or ""), str(spec.unit or "")
        self.constants[id] = ValueInfo(id=id, label=spec.name, group="derived", description=description, unit=unit)

    def worked_out(self, id: str, label: str, spec: AspectSpec, aliases: Mapping[str, Expr] | None = None) -> Variable:
        if not spec.formula:
            raise unfinished(
                f"`{spec.key}` has no formula", spec.key.at, "Give it one. What a player writes in goes under `fields`."
            )
        variable = self.variable(id, label, self.formula(spec.formula, spec.type, aliases), spec, spec.type, aliases)
        assert variable.rule
        check_looks(spec, variable.kind)
        self.refine(id, calculated=not self.library.rolls(variable.rule), fraction=bool(spec.fraction))
        return variable

    def derived(self, id: str, spec: DerivedSpec) -> None:
        def make() -> Variable:
            variable = self.worked_out(id, spec.name, spec)
            self.shown(id, spec, variable.kind)
            return self._packed(self.with_room(variable, spec.slots), spec)

        self.declare(id, spec, make, group="derived", lines=spec.lines or 1)
        self.declare_effects(id, spec.raises, spec.size)
        if spec.track:
            self.current(id, spec, "derived")

    def current(self, owner: str, spec: Named, group: str) -> None:
        id = f"{owner}_current"

        def make() -> Variable:
            rule = self.compiler.link(Name(owner, at=spec.key.at))
            full = self.library.values[owner]
            return Variable(id=id, label=full.label, rule=rule, written=rule, kind=full.kind, signed=full.signed)

        self.declare(id, spec, make, group=group, role="current", owner=owner)

    def shown(self, id: str, spec: DerivedSpec | ChoiceSpec | FieldSpec, type_name: str) -> None:
        show, key = spec.show, spec.key
        check_looks(spec, type_name)
        if show and show not in FIELD_TYPES[type_name]:
            fitting = " or ".join(f"`type: {name}`" for name, shows in FIELD_TYPES.items() if show in shows)
            hint = f"That suits {fitting}. A choice is a list if it has `pick`."
            raise fault(f"`{key}` is of the type `{type_name}`, so it cannot be shown as `{show}`", key.at, hint)
        self.refine(id, show=show or "")

    def with_room(self, variable: Variable, slots: int | None) -> Variable:
        if variable.kind == "list" and not slots:
            samples = extremes(variable.rule, self.library) if variable.rule else []
            longest = max((len(sample) for sample in samples if isinstance(sample, tuple)), default=0)
            slots = min(longest, limits.SLOTS) or USUAL_SLOTS
        self.refine(variable.id, slots=slots if variable.kind == "list" else 0)
        return variable

    def declare_effects(self, id: str, raises: Text | None, size: Text | None) -> None:
        if raises:
            self.raisers[id] = raises
        if size:
            self.compiler.declare(
                "value", f"{id}_used", size, partial(slots_used, self.compiler, id, self._sizes, size)
            )

    @property
    def ids(self) -> frozenset[str]:
        """Of a character's values."""
        return frozenset([NAME, *self.infos])

    def _packed(self, variable: Variable, spec: ItemSizesSpec) -> Variable:
        """A list whose items are entries of a table or collection."""
        if not spec.items:
            if spec.size:
                raise fault("`size` needs `items`", spec.size.at, "Name the table or collection that has the sizes.")
            return variable
        table = table_named(self.compiler, spec.items).as_list()
        self.sized(variable, table, spec.size)
        return replace(variable, drawn_from=table.id)

    def sized(self, variable: Variable, table: Rows, size: Text | None) -> None:
        if not size:
            return
        if variable.kind != "list":
            raise fault(f"`{variable.id}` is no list, so it has no slots", size.at, "Remove `size`.")
        self._sizes[variable.id] = sizes_of(table, size, self.ids)
        if isinstance(self.infos[variable.id].type, TextType | ListType):
            self.refine(variable.id, type=SizedType(tuple(self._sizes[variable.id].items())))
        elif isinstance(boxes := self.infos[variable.id].type, ChecklistType):
            self.refine(variable.id, type=replace(boxes, sizes=tuple(self._sizes[variable.id].items())))

    def field(self, id: str, spec: FieldSpec) -> None:
        def make() -> Variable:
            start = None if spec.start is None else self.formula(spec.start, spec.type)
            return self._packed(self.entered(id, spec, start), spec)

        self.declare(id, spec, make, group="field", lines=spec.lines or 1)
        self.declare_effects(id, None, spec.size)

    def entered(self, id: str, spec: FieldSpec, start: Expr | None) -> Variable:
        """A value that a player fills in, and that a pre-rolled character has from `start`."""
        given = self._given(spec)
        value_type = type_named(spec.type or self._implied_type(spec, start or given))
        if value_type.NAME != "rows" and (
            spec.columns or spec.rows or spec.names or {spec.headings, spec.row_names} != {None}
        ):
            raise fault(f"`{spec.key}` has rows or columns, but not that type", spec.key.at, "Write `type: rows`.")
        self.refine(id, type=value_type())
        self.shown(id, spec, value_type.NAME)
        if given:
            start = value_type.with_given(start, given) if start else given
        if value_type is RowsType:
            variable = RowMaker(self, id, spec, start).variable()
        else:
            variable = self.variable(id, spec.name, start, spec, value_type.KIND)
        if value_type is TrackType:
            variable = as_track(self, variable, spec)
        if given:
            self._check_given(variable, given)
        return self.with_room(variable, self.count(spec.slots))

    def _given(self, spec: FieldSpec) -> Literal | None:
        if spec.given_ is None:
            return None
        if isinstance(spec.given_, Text) and (
            (spec.type and type_named(spec.type).KIND in ("text", "list")) or spec.slots
        ):
            return self.fixed(cell_formula(spec.given_, self.compiler))
        return self.fixed(self.formula(spec.given_, spec.type))

    def fixed(self, given: Expr) -> Literal:
        if not (found := fixed_value(given, self.library)):
            hint = "The blank sheet shows it. What is rolled or worked out goes in `start`."
            raise fault("`given` must be the same for every character", given.at, hint)
        return replace(found, at=given.at)

    def _check_given(self, variable: Variable, given: Literal) -> None:
        info, value = self.infos[variable.id], variable.coerce(given.value)
        if unfit := info.type.unfit(variable, value):
            raise fault(unfit[0], given.at, unfit[1])
        held = info.type.holds(info)
        if held is not None and isinstance(value, int) and value not in held:
            raise fault(f"`given` cannot be {show(value)}", given.at, f"Give a number from {held[0]} to {held[-1]}.")
        self.refine(variable.id, given=value)

    def _implied_type(self, spec: FieldSpec, start: Expr | None) -> str:
        if spec.columns:
            return "rows"
        if spec.boxes or spec.ticks or spec.show in FIELD_TYPES["track"]:
            return "track"
        if spec.slots or spec.size or spec.show in FIELD_TYPES["list"]:
            return "list"
        if spec.min or spec.max or spec.signed:
            return "number"
        found = self.compiler.kinds.of(start) if start else ""
        return "number" if found == "signed" else found or "text"

    def count(self, text: Text | None) -> int | None:
        """A number of slots, boxes or rows."""
        if text is None:
            return None
        fixed = fixed_value(self.compiler.formula(text), self.library)
        if not (fixed and isinstance(fixed.value, int) and 1 <= fixed.value <= limits.SLOTS):
            hint = f"Give a whole number from 1 to {limits.SLOTS}, or a constant that is one."
            raise fault(f"`{text.under}` cannot be `{text}`", text.at, hint)
        return int(fixed.value)
