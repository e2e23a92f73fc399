"""From the text of a sheet's fields back to a character."""

from collections.abc import Callable

from rulepress.book.inline import plain_text
from rulepress.formula.evaluate import Evaluator
from rulepress.formula.script.portable import expression_of
from rulepress.formula.values import Value, escaped, show
from rulepress.rules.model import NAME, Character
from rulepress.rules.types.list import ListWithGaps
from rulepress.sheet.stored import Filling, SheetKey, listed, worked_out


def character_of(key: SheetKey, filling: Filling, spend: Callable[[int], None]) -> Character:
    """With only the values that a character file needs to print this sheet again. `spend` is told of the work."""
    reader = _ValueReader(key, filling)
    for id in key.library.values:
        before = reader.evaluator.spent
        reader.read(id)
        spend(1 + reader.evaluator.spent - before)
    values = reader.values
    notes = filling.texts.get(key.notes or "", "").strip()
    return Character(
        name=show(reader.evaluator.known.get(NAME)),
        genre=key.genre,
        playbook=key.playbook,
        kind=key.kind,
        options=tuple(key.options),
        values={id: values[id] for id in dict.fromkeys([*key.fields, *values]) if id in values},
        description=notes if plain_text(notes) == notes else escaped(notes),
        given={id: None for id in values if reader.is_filled_in(id)},
        types={id: value_type for id, value_type in key.value_types.items() if id not in reader.cells},
    )


def is_untouched(character: Character) -> bool:
    """Whether nothing on its sheet was filled in by a player or a roll."""
    return not character.description and not character.given


class _ValueReader:
    def __init__(self, key: SheetKey, filling: Filling) -> None:
        self.key, self.filling = key, filling
        self.evaluator = Evaluator(key.library)
        self.values: dict[str, Value] = {}
        self.cells = {cell for id, value_type in key.value_types.items() for cell in value_type.cells(id)}
        self.secret: set[str] = set()
        """Values with no field that a character file will lack, and so cannot work others out from."""

    def read(self, id: str) -> None:
        variable = self.key.library.values[id]
        derived = worked_out(self.evaluator, id)
        value = self._stored(id, derived)
        is_contradictory = isinstance(value, tuple) and variable.kind != "list"
        self.evaluator.known[id] = variable.coerce(None if is_contradictory else value)
        rests_on_secret = not self.secret.isdisjoint(self.key.program["values"][id].get("reads", ()))
        if id in self.key.masked and id in self.filling.kept:
            if value not in (None, ()):
                self.secret.add(id)
        elif variable.rule and id not in self.key.fields and id not in self.filling.kept:
            if rests_on_secret:
                self.secret.add(id)
        elif variable.rule:
            is_typed_over = show(self.evaluator.value(id)) != show(derived) or isinstance(value, ListWithGaps)
            if is_typed_over or rests_on_secret or (id == NAME and value is not None):
                self.values[id] = value
        elif id in self.filling.kept or self._has_text(id) or id in self.key.rolled:
            self.values[id] = value

    def _has_text(self, id: str) -> bool:
        return any(self.filling.texts.get(name, "").strip() for name in self.key.fields.get(id, ()))

    def _stored(self, id: str, derived: Value) -> Value:
        key, filling, variable = self.key, self.filling, self.key.library.values[id]
        if id in filling.kept:
            return variable.coerce(self.evaluator.evaluate(expression_of(filling.kept[id])))
        if not self._has_text(id):
            if variable.rule:
                return derived
            # No dots are the lowest level, and not a blank.
            is_zero = variable.blank_is_zero and id in key.fields and id not in self.cells
            return variable.coerce(0) if is_zero else None
        value = key.held(id, filling.texts)
        if variable.rule and listed(value) == filling.presets.get(id):
            return derived
        if isinstance(value, ListWithGaps):
            return value
        if variable.rule and isinstance(derived, tuple):
            # Its last slot may hold several items.
            return derived if show(value) == show(derived) else value
        held, code = filling.exact.get(id, (None, []))
        return self.evaluator.evaluate(expression_of(code)) if listed(value) == held else value

    def is_filled_in(self, id: str) -> bool:
        key = self.key
        if self.values[id] is None:
            return False
        if id not in key.fields:
            return False
        is_as_given = any(name in key.given for name in key.fields[id])
        is_as_given = is_as_given and key.held(id, self.filling.texts) == key.held(id, key.given)
        is_preset = listed(key.held(id, self.filling.texts)) == self.filling.presets.get(id)
        return self._has_text(id) and not is_as_given and not is_preset
