"""Characters: rolled from a seed, or read from a file and completed."""

from collections.abc import Mapping
from contextlib import suppress

from rulepress.diagnostics import Position, Report, RulepressError, fault, nearest
from rulepress.formula.evaluate import Evaluator, NeedsDiceError
from rulepress.formula.library import Variable
from rulepress.formula.operations import number
from rulepress.formula.tree import Literal, Name
from rulepress.formula.values import NO, YES, Value, is_number, make_id, show, to_json
from rulepress.rules.characters.roller import Roller
from rulepress.rules.model import NAME, Character, Rules
from rulepress.schema.files import CharacterFile
from rulepress.schema.shapes import text_of
from rulepress.source import limits
from rulepress.source.yaml import Node, Seq, is_blank

_KINDS = {"tick": "yes or no", "die": "a die size", "level": "a level"}


def party(rules: Rules, seed: int, count: int, given: Mapping[str, str | list[str]] | None = None) -> list[Character]:
    """`given` holds values by id, as typed, that every member has."""
    if count > limits.CHARACTERS:
        raise fault(f"{count} characters are too many", hint=f"The limit is {limits.CHARACTERS} at a time.")
    fixed: dict[str, Value] = {}
    for word, typed in (given or {}).items():
        if (id := make_id(word)) not in rules.entries:
            raise fault(f"there is no value `{word}` to set", hint=nearest(id, rules.entries, "values"))
        listed = isinstance(typed, str) and rules.library.values[id].kind == "list"
        fixed[id] = _read(rules, id, str(typed).split(",") if listed else typed)
        if complaint := _wrong_kind(rules.library.values[id], fixed[id]):
            raise fault(complaint, hint=_how_to_write(rules.library.values[id]))
    return [_rolled(rules, seed, number, fixed) for number in range(1, count + 1)]


def _rolled(rules: Rules, seed: int, number: int, given: Mapping[str, Value]) -> Character:
    roller = Roller(rules, seed, number, given)
    failure = roller.meet_conditions()
    for id in given:
        if complaint := _beyond_limits(rules.library.values[id], roller):
            raise fault(complaint, hint="Give a value within the limits.")
    if failure:
        raise failure
    return _character(rules, roller.values(), seed=seed, number=number, given=dict.fromkeys(given))


def _character(rules: Rules, values: Mapping[str, Value], **details: object) -> Character:
    name = show(values[NAME])
    return Character(name=name, genre=rules.genre, options=rules.options, values=values, **details)  # type: ignore[arg-type]


def written_character(rules: Rules, file: CharacterFile, seed: str, position: int, report: Report) -> Character:
    """Values that the file leaves out are rolled or derived."""
    given, places = _given(rules, file, report)
    unfit = {id: complaint for id in given if (complaint := _wrong_kind(rules.library.values[id], given[id]))}
    usable = {id: None if id in unfit else value for id, value in given.items()}
    evaluator = _Unrolled(rules.library, usable) if file.roll is False else Roller(rules, seed, position, usable)
    if isinstance(evaluator, Roller):
        # Conditions bind pre-rolled characters. An author may break them.
        with suppress(RulepressError):
            evaluator.meet_conditions()
    values = {id: given[id] if id in given else _completed(evaluator, id, file, report) for id in rules.entries}
    for id in given:
        with suppress(RulepressError):
            variable = rules.library.values[id]
            if id in unfit:
                report.warn(unfit[id], places[id], f"{_how_to_write(variable)} It is printed as typed.", "unfit value")
            elif complaint := _beyond_limits(variable, evaluator):
                report.warn(complaint, places[id], "It is printed as typed.", "unfit value")
    for id, budget in rules.budgets.items():
        if is_number(left := values[f"{id}_left"]) and number(left) < 0:
            message = f"this character spends {show(-number(left))} more than `{budget.label}` allows"
            report.warn(message, (file.name or file.key).at, "It is printed as typed.", "unfit value")
    return _character(rules, values, description=file.description or "", number=position, given=places)


def _completed(evaluator: Evaluator, id: str, file: CharacterFile, report: Report) -> Value:
    try:
        return evaluator.evaluate(Name(id))
    except RulepressError as error:
        problem = error.problems[0]
        hint = f"The rule is at {problem.at}. Give `{id}` a value, or change what it follows from."
        report.warn(f"`{id}` is left blank, because {problem.message}", (file.name or file.key).at, hint)
        return evaluator.known.setdefault(id, evaluator.library.values[id].dress(None))


class _Unrolled(Evaluator):
    """Leaves blank whatever needs dice."""

    def value(self, id: str) -> Value:
        try:
            return super().value(id)
        except NeedsDiceError:
            return self.known.setdefault(id, self.library.values[id].dress(None))


def _given(rules: Rules, file: CharacterFile, report: Report) -> tuple[dict[str, Value], dict[str, Position | None]]:
    nodes: dict[str, Node] = {}
    for key, node in (file.values or {}).items():
        if (id := make_id(key)) in nodes:
            raise fault(f"`{id}` is given twice", key.at, "Remove one of them.")
        if id in rules.entries:
            nodes[id] = node
        else:
            hint = f"{nearest(id, rules.entries, 'values')} Check the character's `genre` and `options`."
            report.warn(
                f"the rules have no place for `{key}`, so it is not printed", key.at, hint, "value without a place"
            )
    if file.name is not None:
        nodes[NAME] = file.name
    given = {
        id: _read(
            rules,
            id,
            [text_of(item) for item in node] if isinstance(node, Seq) else "" if is_blank(node) else text_of(node),
        )
        for id, node in nodes.items()
    }
    return given, {id: node.at for id, node in nodes.items()}


def _read(rules: Rules, id: str, typed: str | list[str]) -> Value:
    variable = rules.library.values[id]
    if isinstance(typed, list):
        texts = tuple(item.strip() for item in typed if item.strip())
        return texts if variable.kind == "list" else _read(rules, id, ", ".join(texts))
    if variable.kind == "tick" and typed.strip().lower() not in ("", *YES, *NO):
        return str(typed)
    table = rules.library.origin(Name(id))
    row = table.row_giving(typed.strip()) if table and id != NAME else None
    return variable.dress(row.cells[0].value) if row and isinstance(row.cells[0], Literal) else variable.read(typed)


def _wrong_kind(variable: Variable, value: Value) -> str:
    if variable.kind in ("text", "list") or value is None or isinstance(value, int):
        return ""
    if variable.kind == "number" and is_number(value):
        return ""
    return f"`{variable.id}` is {_KINDS.get(variable.kind, 'a number')}, not `{show(value)}`"


def _how_to_write(variable: Variable) -> str:
    example = {"tick": "yes or no", "die": "a size such as d8"}.get(variable.kind, "a number such as 3")
    return f"Write {'one of: ' + ', '.join(variable.steps) if variable.steps else example}."


def _beyond_limits(variable: Variable, evaluator: Evaluator) -> str:
    value = evaluator.value(variable.id)
    for formula, sign, word in ((variable.low, -1, "below its lowest"), (variable.high, 1, "above its highest")):
        limit = evaluator.evaluate(formula) if formula else None
        if is_number(value) and is_number(limit) and (number(value) - number(limit)) * sign > 0:
            return f"`{variable.id}` is {show(value)}, which is {word} value, {show(variable.dress(limit))}"
    return ""


def as_json(character: Character) -> dict[str, object]:
    values = {id: to_json(value) for id, value in character.values.items() if id != NAME}
    return {"name": character.name, "genre": character.genre, "options": list(character.options), "values": values}
