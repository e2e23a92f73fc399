"""What a sheet stores besides its fields, so that its script and `read` need no game."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from typing import Any

from rulepress.diagnostics import Position, RulepressError
from rulepress.formula.evaluate import Evaluator
from rulepress.formula.library import Library
from rulepress.formula.numerals import Numerals
from rulepress.formula.script.portable import Code, Program, restore
from rulepress.formula.values import Value, show
from rulepress.rules.types import type_named
from rulepress.rules.types.base import ValueType


@dataclass(frozen=True)
class SheetKey:
    """What the fields of a sheet mean. Sheets store these members, so they must keep their names."""

    genre: str | None
    options: list[str]
    program: Program
    fields: dict[str, list[str]]
    """By id, the names of each value's fields."""
    rolled: list[str]
    """Values that a character file must give, or else they would be rolled."""
    current: list[str]
    """Values that follow another until a player changes them."""
    notes: str | None
    """The field that holds a character's description."""
    types: dict[str, dict[str, Any]] = field(default_factory=dict)
    """By id, each value's type. A sheet without this names the type as the value's `kind`."""
    given: dict[str, str] = field(default_factory=dict)
    """By the field's name, what the rules put on a blank sheet."""
    playbook: str | None = None
    kind: str | None = None
    decimal_mark: str = "."
    group_marks: str = ","
    masked: list[str] = field(default_factory=list)
    """Values with no field whose words are replaced by tokens, since the formulas only compare them."""

    def value(self, id: str, texts: list[str]) -> Value:
        """What a value's fields hold."""
        variable = self.library.values[id]
        if variable.kind == "number":
            texts = list(map(Numerals(self.decimal_mark, self.group_marks).plain, texts))
        return self.value_types[id].value(variable, texts)

    def texts(self, id: str, value: Value) -> list[str]:
        texts = self.value_types[id].texts(value, len(self.fields[id]))
        if self.decimal_mark != "." and self.library.values[id].kind == "number":
            return list(map(Numerals(self.decimal_mark, self.group_marks).local, texts))
        return texts

    def field_texts(self, values: Mapping[str, Value]) -> dict[str, str]:
        """By the field's name."""
        texts: dict[str, str] = {}
        for id, names in self.fields.items():
            texts.update(zip(names, self.texts(id, values.get(id)), strict=False))
        return texts

    def held(self, id: str, texts: Mapping[str, str]) -> Value:
        """What a value's fields give, from the texts of all fields."""
        return self.value(id, [texts.get(name, "").strip() for name in self.fields[id]])

    @cached_property
    def rivals(self) -> dict[str, list[str]]:
        """By id, the boxes of which only one may be ticked."""
        return {id: boxes for id, names in self.fields.items() if (boxes := self.value_types[id].rivals(names))}

    @cached_property
    def value_types(self) -> dict[str, ValueType]:
        found = {}
        for id in [*self.types, *self.fields, *self.program["values"]]:
            stored = self.types.get(id) or {"name": self.program["values"][id]["kind"]}
            found[id] = type_named(stored["name"]).restored(stored)
        return found

    @cached_property
    def calculated(self) -> list[str]:
        """The values that the sheet works out, each after those that it reads."""
        return [id for id, value in self.program["values"].items() if "code" in value and id in self.fields]

    def for_script(self) -> dict[str, Any]:
        """As fields.js takes it."""
        return asdict(self) | {"needs": {id: self.needs(id) for id in self.calculated}, "rivals": self.rivals}

    def needs(self, id: str) -> list[str]:
        """What a formula reads, also by way of values that have no field, in the order to work them out."""
        found: dict[str, None] = {}

        def follow(reader: str) -> None:
            for name in self.program["values"][reader].get("reads", ()):
                if name not in found and name not in self.fields:
                    follow(name)
                found[name] = None

        follow(id)
        return list(found)

    @cached_property
    def library(self) -> Library:
        library = restore(self.program)
        for id, variable in library.values.items():
            if (kind := self.value_types[id].KIND) != variable.kind and id not in self.types:
                library.values[id] = replace(variable, kind=kind, blank_is_zero=True)
        return library


@dataclass(frozen=True)
class Filling:
    """What one sheet holds. Sheets store `kept`, `exact` and `presets`."""

    texts: Mapping[str, str]
    """By the field's name. Any text ticks a tick box."""
    kept: dict[str, Code] = field(default_factory=dict)
    """Values with no field that the sheet's formulas read."""
    exact: dict[str, tuple[str, Code]] = field(default_factory=dict)
    """Lists that their fields hold in another order, or in fewer slots: what those give, and the list itself."""
    presets: dict[str, str] = field(default_factory=dict)
    """By id, what was worked out for a blank sheet. Where no script runs it goes stale, and is no player's word."""
    places: Mapping[str, Position | None] = field(default_factory=dict)
    """By id, where each value was written."""
    unspent: frozenset[str] = frozenset()
    """The *Now* fields that equal their full values, which a flat sheet leaves for the pencil."""


def listed(value: Value) -> str:
    """Tells two lists apart by their items. fields.js does the same."""
    return "\n".join(map(show, value)) if isinstance(value, tuple) else show(value)


def worked_out(evaluator: Evaluator, id: str) -> Value:
    """What a value's formula gives. As in the sheet's script, one that fails gives a blank."""
    variable = evaluator.library.values[id]
    with suppress(RulepressError):
        return variable.coerce(evaluator.evaluate(variable.rule) if variable.rule else None)
    return variable.coerce(None)
