"""From a character to the text of a sheet's fields."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, replace

from rulepress.book.inline import plain_text
from rulepress.diagnostics import Position
from rulepress.formula.evaluate import Evaluator
from rulepress.formula.numerals import numerals_of
from rulepress.formula.operations import items
from rulepress.formula.script.portable import Code, code_of, export
from rulepress.formula.values import Value, show
from rulepress.rules.model import NAME, Character, Rules
from rulepress.rules.types.checklist import ChecklistType
from rulepress.sheet.masking import Mask
from rulepress.sheet.model import NOTES, SEED, Sheet
from rulepress.sheet.stored import Filling, SheetKey, listed, worked_out


def key_of(sheet: Sheet, rules: Rules, language: str) -> tuple[SheetKey, Mask]:
    fields: dict[str, list[str]] = {}
    for field in sheet.fields():
        fields.setdefault(field.id, []).append(field.name)
    for id, names in fields.items():
        if id in rules.values and isinstance(rules.values[id].type, ChecklistType):
            # Its boxes may be drawn in another order than that of its names.
            boxes = rules.values[id].type.field_names(rules.values[id], [])
            fields[id] = list(dict.fromkeys([*boxes, *names]))
    notes = fields.pop(NOTES)[0] if NOTES in fields and NOTES not in rules.values else None
    shown = []
    for info in (rules.values[id] for id in fields):
        # Rows have no field but those of their cells.
        shown += [info.owner, info.id] if info.role == "cell" else [info.id]
    program = export(rules.library, shown, calculated_ids(rules))
    mask = Mask(program, fields)
    uncalculated = (rules.library.values[id] for id, value in program["values"].items() if "code" not in value)
    key = SheetKey(
        genre=rules.genre,
        options=list(rules.options),
        playbook=rules.playbook,
        kind=rules.kind,
        program=program,
        fields=fields,
        rolled=[variable.id for variable in uncalculated if variable.rule or variable.dealt],
        current=[id for id in fields if rules.values[id].role == "current"],
        notes=notes,
        types={id: rules.values[id].type.stored() for id in shown},
        masked=mask.values,
        **asdict(numerals_of(language)),
    )
    given = key.field_texts({id: rules.values[id].given for id in fields})
    return replace(key, given={name: text for name, text in given.items() if text}), mask


def calculated_ids(rules: Rules) -> set[str]:
    """Of all that a sheet works out, with the helpers that are no part of a character."""
    entered = {id for id, info in rules.values.items() if not info.calculated and info.role != "current"}
    return rules.library.values.keys() - entered


def blank_filling(key: SheetKey, mask: Mask, rules: Rules) -> Filling:
    """What the rules give to every character, and what follows from that."""
    stored_values = (rules.values[id] for id in key.program["values"] if id in rules.values)
    given = mask.applied({info.id: info.given for info in stored_values if info.given is not None})
    evaluator = Evaluator(key.library, given)
    settled, values = set(given), dict[str, Value]()
    for id, stored in key.program["values"].items():
        if "code" not in stored:
            continue
        # A total of nothing at all is left for the pencil, and so is what the player has yet to spend.
        follows = not stored["reads"] or not settled.isdisjoint(stored["reads"])
        if follows and stored["reads"]:
            settled.add(id)
        if follows and id in key.fields and rules.values[id].role not in ("left", "current", "current_aspect"):
            values[id] = worked_out(evaluator, id)
    texts = key.field_texts(values) | key.given
    presets = {id: listed(key.held(id, texts)) for id in values if id in settled and id not in given}
    kept = {id: code_of(value) for id, value in given.items() if id not in key.fields}
    return Filling(texts, kept, presets=presets, places={id: rules.values[id].at for id in key.fields})


def filling_of(key: SheetKey, mask: Mask, rules: Rules, character: Character, seed_note: str = "") -> Filling:
    unseen = {id: stored for id, stored in key.program["values"].items() if id not in key.fields}
    kept = [id for id, stored in unseen.items() if "code" not in stored or id in character.given]
    masked = mask.applied({id: character.values.get(id) for id in unseen if id in character.values or id in kept})
    evaluator = Evaluator(key.library, {**character.values, **masked})
    of_the_sheet = {id: worked_out(evaluator, id) for id in key.calculated if id not in character.values}
    texts = key.field_texts({**character.values, **of_the_sheet}) | {SEED: seed_note}
    if key.notes:
        texts[key.notes] = plain_text(character.description)
    return Filling(
        texts,
        kept={id: code_of(masked[id]) for id in kept},
        exact=dict(_exact(key, character, texts)),
        places={id: character.given.get(id) or rules.values[id].at for id in key.fields},
        unspent=_unspent(key, rules, character),
    )


def _exact(key: SheetKey, character: Character, texts: Mapping[str, str]) -> Iterator[tuple[str, tuple[str, Code]]]:
    for id in key.fields:
        value = character.values.get(id)
        if isinstance(value, tuple) and (held := listed(key.held(id, texts))) != listed(value):
            yield id, (held, code_of(value))


def _unspent(key: SheetKey, rules: Rules, character: Character) -> frozenset[str]:
    owners = {rules.values[id].owner: id for id in key.current if rules.values[id].owner in key.fields}
    whole = [owner for owner, id in owners.items() if show(character.values[id]) == show(character.values[owner])]
    shown = [rules.values[id] for id in key.fields]
    following = [info for info in shown if info.owner in whole and info.role in ("current", "current_aspect")]
    # An aspect that was typed over is the player's own.
    ids = [info.id for info in following if info.role == "current" or info.id not in character.given]
    return frozenset(name for id in ids for name in key.fields[id])


def misprinted(key: SheetKey, character: Character, filling: Filling) -> list[str]:
    """The values that their boxes cannot show, such as −1 in dots."""
    wrong = []
    for id in key.fields:
        value, value_type = character.values.get(id), key.value_types[id]
        if value_type.CONTROL != "tick" or value in (None, ()):
            continue
        held = key.held(id, filling.texts)
        if value_type.KIND == "list":
            is_shown = all(show(item).lower() in listed(held).lower() for item in items([value]))
        else:
            is_shown = value_type.KIND != "number" or held == value
        if not is_shown:
            wrong.append(id)
    return wrong


def unprinted(key: SheetKey, character: Character) -> dict[str, Position | None]:
    """What a character was given that the sheet neither shows nor works with."""
    used = key.program["values"]
    lost = {id: at for id, at in character.given.items() if id not in used and character.values[id] not in (None, ())}
    return lost if key.notes or not character.description else lost | {"description": character.given.get(NAME)}
