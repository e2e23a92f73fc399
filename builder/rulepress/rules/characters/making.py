"""Characters: rolled from a seed, or read from a file and completed."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from rulepress.diagnostics import Position, Report, RulepressError, fault, nearest
from rulepress.formula.evaluate import Evaluator, NeedsDiceError
from rulepress.formula.library import Variable
from rulepress.formula.operations import number
from rulepress.formula.tree import Expr, Name
from rulepress.formula.values import Value, is_number, make_id, show
from rulepress.rules.characters.roller import Roller, dealt_card
from rulepress.rules.model import NAME, Character, Rules, ValueInfo
from rulepress.rules.types.base import Typed
from rulepress.schema.files import CharacterFile
from rulepress.source import limits
from rulepress.source.yaml import Map, Node, Text, text_at


def party(rules: Rules, seed: int, count: int, given: Mapping[str, Typed] | None = None) -> list[Character]:
    """`given` holds values by id, as typed, that every member has."""
    return [character for _, character in mixed_party([rules], seed, count, given)]


def mixed_party(
    playbooks: Sequence[Rules], seed: int, count: int, given: Mapping[str, Typed] | None = None
) -> list[tuple[Rules, Character]]:
    """The playbooks are dealt like cards, leaving out those that have no place for a value that is given."""
    if count > limits.CHARACTERS:
        raise fault(f"{count} characters are too many", hint=f"The limit is {limits.CHARACTERS} at a time.")
    given = given or {}
    fitting = [rules for rules in playbooks if all(make_id(word) in rules.values for word in given)] or playbooks
    fixed = [_fixed(rules, given) for rules in fitting]
    members = []
    for member in range(1, count + 1):
        card = _playbook_of(member, fitting, seed)
        roller = Roller(fitting[card], seed, member, fixed[card], mixed=len(fitting) > 1)
        members.append((fitting[card], _rolled(roller, seed)))
    return members


def members_with(playbook: str | None, playbooks: Sequence[Rules], seed: int, count: int) -> list[Character]:
    """The first members of the mixed party who are dealt one of its playbooks."""
    members = []
    for member in range(1, count * len(playbooks) + 1):
        rules = playbooks[_playbook_of(member, playbooks, seed)]
        if rules.playbook == playbook:
            members.append(_rolled(Roller(rules, seed, member, {}, mixed=len(playbooks) > 1), seed))
    return members


def _playbook_of(member: int, playbooks: Sequence[Rules], seed: int) -> int:
    return dealt_card(f"{seed}/{playbooks[0].genre or ''}/playbooks", member, len(playbooks))


def _fixed(rules: Rules, given: Mapping[str, Typed]) -> dict[str, Value]:
    fixed: dict[str, Value] = {}
    for word, typed in given.items():
        if (id := make_id(word)) not in rules.values:
            raise fault(f"there is no value `{word}` to set", hint=nearest(id, rules.values, "values"))
        value_type, report = rules.values[id].type, Report()
        fixed |= value_type.given(id, _split(rules, id, typed) if isinstance(typed, str) else typed, rules, report)
        if report.problems:
            raise fault(report.problems[0].message, hint=report.problems[0].hint)
    for id, value in fixed.items():
        if unfit := _unfit(rules, id, value):
            raise fault(unfit[0], hint=unfit[1])
    return fixed


def _split(rules: Rules, id: str, typed: str) -> Typed:
    """One entry's name may hold a comma, as `Crossbow, light` does."""
    parts, table = rules.values[id].type.split(typed), rules.library.origin(Name(id))
    return [typed] if isinstance(parts, list) and "," in typed and table and table.row_giving(typed.strip()) else parts


def _rolled(roller: Roller, seed: int) -> Character:
    rules, given = roller.rules, roller.given
    failure = roller.meet_conditions()
    for id in given:
        if complaint := _beyond_limits(rules.library.values[id], roller):
            raise fault(complaint, hint="Give a value within the limits.")
    if failure:
        raise failure
    return _character(rules, roller.values(), seed=seed, number=roller.number, given=dict.fromkeys(given))


def _character(rules: Rules, values: Mapping[str, Value], **details: object) -> Character:
    name = show(values[NAME])
    types = {id: entry.type for id, entry in rules.values.items() if entry.role != "cell"}
    return Character(name=name, **vars(rules.key), values=values, types=types, **details)  # type: ignore[arg-type]


def written_character(rules: Rules, file: CharacterFile, seed: str, position: int, report: Report) -> Character:
    """Values that the file leaves out are rolled or derived."""
    given, places = _given(rules, file, report)
    unfit = {id: reason for id in given if (reason := _unfit(rules, id, given[id]))}
    usable = {id: None if id in unfit else value for id, value in given.items()}
    evaluator = _Unrolled(rules, usable) if file.roll is False else Roller(rules, seed, position, usable)
    if isinstance(evaluator, Roller):
        # Conditions bind pre-rolled characters. An author may break them.
        with suppress(RulepressError):
            evaluator.meet_conditions()
    values = {id: given[id] if id in given else _completed(evaluator, id, file, report) for id in rules.values}
    if isinstance(evaluator, _Unrolled):
        values |= {id: rules.library.values[id].coerce(None) for id in values if not evaluator.follows(id)}
    for id in given:
        with suppress(RulepressError):
            variable = rules.library.values[id]
            if id in unfit:
                message, hint = unfit[id]
                report.warn(message, places[id], f"{hint} It is printed as typed.", "unfit value")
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
        return evaluator.known.setdefault(id, evaluator.library.values[id].coerce(None))


class _Unrolled(Evaluator):
    """Leaves blank whatever needs dice, and the fields that only a pre-rolled character starts with."""

    def __init__(self, rules: Rules, given: Mapping[str, Value]) -> None:
        super().__init__(rules.library, given)
        self.rules, self._follows = rules, dict.fromkeys(given, True)

    def follows(self, id: str) -> bool:
        """Whether a value is given, or rests on one that is."""
        if id not in self._follows:
            rule = self.library.values[id].rule
            self._follows[id] = any(map(self.follows, self.library.inputs(rule) if rule else ()))
        return self._follows[id]

    def rule_of(self, id: str) -> Expr | None:
        entry = self.rules.values.get(id)
        if entry and entry.group == "field" and not entry.calculated and not self.follows(id):
            return None
        return super().rule_of(id)

    def value(self, id: str) -> Value:
        try:
            return super().value(id)
        except NeedsDiceError:
            return self.known.setdefault(id, self.library.values[id].coerce(None))


def _ungrouped(rules: Rules, values: Mapping[Text, Node]) -> Iterator[tuple[Text, Node]]:
    """A budget's items may stand under its name, as they do on the sheet."""
    for key, node in values.items():
        if make_id(key) in rules.budgets and isinstance(node, Map):
            yield from node.items()
        else:
            yield key, node


def _without_unit(node: Node, entry: ValueInfo) -> Node:
    """A number may be typed as it is printed: 55%, or 12 lb."""
    if isinstance(node, Text) and entry.unit and entry.type.KIND == "number":
        number_alone = node.removesuffix(entry.unit).rstrip()
        return text_at(number_alone, node.at) if number_alone[-1:].isdigit() else node
    return node


def _given(rules: Rules, file: CharacterFile, report: Report) -> tuple[dict[str, Value], dict[str, Position | None]]:
    nodes: dict[str, Node] = {}
    for key, node in _ungrouped(rules, file.values or {}):
        if (id := make_id(key)) in nodes:
            raise fault(f"`{id}` is given twice", key.at, "Remove one of them.")
        if id in rules.values:
            nodes[id] = _without_unit(node, rules.values[id])
        else:
            hint = f"{nearest(id, rules.values, 'values')} Check the character's `genre` and `options`."
            report.warn(
                f"the rules have no place for `{key}`, so it is not printed", key.at, hint, "value without a place"
            )
    if file.name is not None:
        nodes[NAME] = file.name
    given: dict[str, Value] = {}
    places: dict[str, Position | None] = {}
    for id, node in nodes.items():
        values = rules.values[id].type.given(id, node, rules, report)
        given |= values
        places |= dict.fromkeys(values, node.at)
    return given, places


def _unfit(rules: Rules, id: str, value: Value) -> tuple[str, str] | None:
    return rules.values[id].type.unfit(rules.library.values[id], value)


def _beyond_limits(variable: Variable, evaluator: Evaluator) -> str:
    value = evaluator.value(variable.id)
    for formula, sign, word in ((variable.low, -1, "below its lowest"), (variable.high, 1, "above its highest")):
        limit = evaluator.evaluate(formula) if formula else None
        if is_number(value) and is_number(limit) and (number(value) - number(limit)) * sign > 0:
            return f"`{variable.id}` is {show(value)}, which is {word} value, {show(variable.coerce(limit))}"
    return ""


def as_json(character: Character) -> dict[str, object]:
    values: dict[str, object] = {}
    for id, value_type in character.types.items():
        if id != NAME:
            values |= value_type.written(id, character.values)
    parts = {key: id for key, id in (("playbook", character.playbook), ("kind", character.kind)) if id}
    return {
        "name": character.name,
        "genre": character.genre,
        **parts,
        "options": list(character.options),
        "values": values,
    }
