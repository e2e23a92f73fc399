"""From a character to the text of a sheet's fields, and back."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from typing import Any

from rulepress.book.inline import plain_text
from rulepress.diagnostics import Position, RulepressError
from rulepress.formula.evaluate import Evaluator
from rulepress.formula.library import Library
from rulepress.formula.script.portable import Code, Program, code_of, export, expression_of, restore
from rulepress.formula.values import Value, escaped, show
from rulepress.rules.model import NAME, Character, Rules
from rulepress.rules.types import type_named
from rulepress.rules.types.base import ValueType
from rulepress.rules.types.list import Spaced
from rulepress.sheet.model import NOTES, SEED, Sheet
from rulepress.sheet.numerals import Numerals, numerals_of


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
    texts: Mapping[str, str]
    """By the field's name. Any text ticks a tick box."""
    kept: dict[str, Code] = field(default_factory=dict)
    """Values with no field that the sheet's formulas read."""
    places: Mapping[str, Position | None] = field(default_factory=dict)
    """By id, where each value was written."""
    unspent: frozenset[str] = frozenset()
    """The *Now* fields that equal their full values, which a flat sheet leaves for the pencil."""


def key_of(sheet: Sheet, rules: Rules, language: str) -> SheetKey:
    fields: dict[str, list[str]] = {}
    for one in sheet.fields():
        fields.setdefault(one.id, []).append(one.name)
    notes = fields.pop(NOTES)[0] if NOTES in fields and NOTES not in rules.values else None
    current = [id for id in fields if rules.values[id].role == "current"]
    entered = {id for id, entry in rules.values.items() if not entry.calculated and entry.role != "current"}
    # Rows have no field but those of their cells.
    ids = [one for id in fields for one in ([rules.values[id].owner, id] if rules.values[id].role == "cell" else [id])]
    program = export(rules.library, ids, rules.library.values.keys() - entered)
    variables = (rules.library.values[id] for id, value in program["values"].items() if "code" not in value)
    rolled = [variable.id for variable in variables if variable.rule or variable.dealt]
    types = {id: rules.values[id].type.stored() for id in [*ids, *program["values"]] if id in rules.values}
    key = SheetKey(rules.genre, list(rules.options), program, fields, rolled, current, notes, types)
    key = replace(key, playbook=rules.playbook, kind=rules.kind)
    key = replace(key, **asdict(numerals_of(language)))
    given = _texts(key, {id: rules.values[id].given for id in fields})
    return replace(key, given={name: text for name, text in given.items() if text})


def filling_of(key: SheetKey, rules: Rules, character: Character | None, seed_note: str = "") -> Filling:
    """A blank sheet shows only what is the same for every character."""
    if character is None:
        fixed = [id for id in key.calculated if not key.program["values"][id]["reads"]]
        texts = _texts(key, {id: _derived(Evaluator(key.library), id) for id in fixed}) | key.given
        return Filling(texts, places={id: rules.values[id].at for id in key.fields})
    evaluator = Evaluator(key.library, character.values)
    of_the_sheet = {id: _derived(evaluator, id) for id in key.calculated if id not in character.values}
    texts = _texts(key, {**character.values, **of_the_sheet}) | {SEED: seed_note}
    if key.notes:
        texts[key.notes] = plain_text(character.description)
    unseen = [(id, value) for id, value in key.program["values"].items() if id not in key.fields]
    kept = {
        id: code_of(character.values.get(id)) for id, value in unseen if "code" not in value or id in character.given
    }
    places = {id: character.given.get(id) or rules.values[id].at for id in key.fields}
    return Filling(texts, kept, places, _unspent(key, rules, character))


def _unspent(key: SheetKey, rules: Rules, character: Character) -> frozenset[str]:
    owners = {rules.values[id].owner: id for id in key.current if rules.values[id].owner in key.fields}
    whole = [owner for owner, id in owners.items() if show(character.values[id]) == show(character.values[owner])]
    entries = [rules.values[id] for id in key.fields]
    following = [entry for entry in entries if entry.owner in whole and entry.role in ("current", "current_aspect")]
    # An aspect that was typed over is the player's own.
    ids = [entry.id for entry in following if entry.role == "current" or entry.id not in character.given]
    return frozenset(name for id in ids for name in key.fields[id])


def _texts(key: SheetKey, values: Mapping[str, Value]) -> dict[str, str]:
    texts: dict[str, str] = {}
    for id, names in key.fields.items():
        texts.update(zip(names, key.texts(id, values.get(id)), strict=False))
    return texts


def _derived(evaluator: Evaluator, id: str) -> Value:
    """What a value's formula gives. As in the sheet's script, one that fails gives a blank."""
    variable = evaluator.library.values[id]
    with suppress(RulepressError):
        return variable.coerce(evaluator.evaluate(variable.rule) if variable.rule else None)
    return variable.coerce(None)


def character_of(key: SheetKey, filling: Filling, spend: Callable[[int], None]) -> Character:
    """With only the values that a character file needs to print this sheet again. `spend` is told of the work."""
    evaluator, values = Evaluator(key.library), dict[str, Value]()
    for id, variable in key.library.values.items():
        before = evaluator.spent
        texts = [filling.texts.get(name, "").strip() for name in key.fields.get(id, ())]
        if id in filling.kept:
            values[id] = variable.coerce(evaluator.evaluate(expression_of(filling.kept[id])))
        elif any(texts):
            values[id] = key.value(id, texts)
        elif id in key.rolled:
            values[id] = None
        derived = _derived(evaluator, id)
        evaluator.known[id] = variable.coerce(values.get(id, derived))
        is_moved = isinstance(values.get(id), Spaced)
        if variable.rule and id != NAME and show(evaluator.value(id)) == show(derived) and not is_moved:
            values.pop(id, None)
        spend(1 + evaluator.spent - before)
    notes = filling.texts.get(key.notes or "", "").strip()
    cells = {cell for id, value_type in key.value_types.items() for cell in value_type.cells(id)}
    return Character(
        name=show(evaluator.known.get(NAME)),
        genre=key.genre,
        playbook=key.playbook,
        kind=key.kind,
        options=tuple(key.options),
        values={id: values[id] for id in dict.fromkeys([*key.fields, *values]) if id in values},
        description=notes if plain_text(notes) == notes else escaped(notes),
        given={id: None for id, value in values.items() if value is not None and not _is_as_given(key, filling, id)},
        types={id: value_type for id, value_type in key.value_types.items() if id not in cells},
    )


def _is_as_given(key: SheetKey, filling: Filling, id: str) -> bool:
    def held(texts: Mapping[str, str]) -> Value:
        return key.value(id, [texts.get(name, "") for name in key.fields[id]])

    return any(name in key.given for name in key.fields.get(id, ())) and held(filling.texts) == held(key.given)


def is_untouched(character: Character) -> bool:
    """Whether nothing on its sheet was filled in by a player or a roll."""
    return not character.description and not character.given


def unprinted(key: SheetKey, character: Character) -> dict[str, Position | None]:
    """What a character was given that the sheet neither shows nor works with."""
    used = key.program["values"]
    lost = {id: at for id, at in character.given.items() if id not in used and character.values[id] not in (None, ())}
    return lost if key.notes or not character.description else lost | {"description": character.given.get(NAME)}
