"""Characters that are rolled from a seed, and characters as JSON."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from rulepress.diagnostics import Position, Report, fault, nearest
from rulepress.formula.evaluate import Evaluator
from rulepress.formula.operations import number
from rulepress.formula.tree import Name
from rulepress.formula.values import Value, is_number, make_id, show
from rulepress.rules.characters.roller import Roller, dealt_card
from rulepress.rules.characters.write_ins import check_write_ins
from rulepress.rules.model import NAME, Character, Rules
from rulepress.rules.types.base import Typed
from rulepress.source import limits
from rulepress.source.yaml import Text


@dataclass(frozen=True)
class Settings:
    """What `--set` and its likes give every member of a party."""

    values: Mapping[str, Typed] = field(default_factory=dict)
    """By id, as typed."""
    write_ins: Collection[str] = ()
    """Names that are meant as typed, though a list has one much like them."""
    report: Report = field(default_factory=Report, compare=False)


def party(rules: Rules, seed: int, count: int, given: Mapping[str, Typed] | None = None) -> list[Character]:
    return [character for _, character in mixed_party([rules], seed, count, Settings(given or {}))]


def mixed_party(
    playbooks: Sequence[Rules], seed: int, count: int, settings: Settings | None = None
) -> list[tuple[Rules, Character]]:
    """The playbooks are dealt like cards, leaving out those that have no place for a value that is set."""
    if count > limits.CHARACTERS:
        raise fault(f"{count} characters are too many", hint=f"The limit is {limits.CHARACTERS} at a time.")
    dealt = _Party(playbooks, seed, settings or Settings())
    return [dealt.member(number) for number in range(1, count + 1)]


def members_with(
    playbook: str | None, playbooks: Sequence[Rules], seed: int, count: int, settings: Settings | None = None
) -> list[Character]:
    """The first members of the mixed party who are dealt one of its playbooks."""
    dealt = _Party(playbooks, seed, settings or Settings())
    numbers = range(1, count * len(dealt.playbooks) + 1)
    return [dealt.member(number)[1] for number in numbers if dealt.playbooks[dealt.card(number)].playbook == playbook]


class _Party:
    def __init__(self, playbooks: Sequence[Rules], seed: int, settings: Settings) -> None:
        ids = [make_id(word) for word in settings.values]
        self.playbooks = [rules for rules in playbooks if all(id in rules.values for id in ids)] or playbooks
        self.seed, self.write_ins = seed, tuple(settings.write_ins)
        self.places = places_of(settings)
        self.given = [set_values(rules, settings) for rules in self.playbooks]
        for rules, given in zip(self.playbooks, self.given, strict=True):
            for id, value in given.items():
                if unfit := why_unfit(rules, id, value):
                    raise fault(unfit[0], self.places.get(id), unfit[1])

    def card(self, number: int) -> int:
        return dealt_card(f"{self.seed}/{self.playbooks[0].genre or ''}/playbooks", number, len(self.playbooks))

    def member(self, number: int) -> tuple[Rules, Character]:
        card = self.card(number)
        rules, given = self.playbooks[card], self.given[card]
        roller = Roller(rules, self.seed, number, given, mixed=len(self.playbooks) > 1)
        failure = roller.meet_conditions()
        if not failure:
            roller.grow_up()
        for id in given:
            if complaint := beyond_limits(rules, id, given[id], roller):
                whose = f" These are the limits of the playbook `{rules.playbook}`." if rules.playbook else ""
                raise fault(complaint, self.places.get(id), f"Give a value within the limits.{whose}")
        if failure:
            raise failure
        values = roller.values()
        for id, budget in rules.budgets.items():
            if given.keys() & budget.items and (excess := overspent(values, id)):
                raise fault(f"what is set spends {excess} more than `{budget.label}` allows", hint="Set less.")
        details = {"seed": self.seed, "number": number, "given": dict.fromkeys(given), "write_ins": self.write_ins}
        return rules, character_with(rules, values, **details)


def places_of(settings: Settings) -> dict[str, Position | None]:
    """Of the settings that stand in a file."""
    return {make_id(word): word.at for word in settings.values if isinstance(word, Text)}


def set_values(rules: Rules, settings: Settings) -> dict[str, Value]:
    values: dict[str, Value] = {}
    found, places = Report(), places_of(settings)
    for word, typed in settings.values.items():
        if (id := make_id(word)) not in rules.values:
            raise fault(f"there is no value `{word}` to set", places.get(id), nearest(id, rules.values, "values"))
        parts = _split(rules, id, typed) if isinstance(typed, str) else typed
        values |= rules.values[id].type.given(id, parts, rules, found)
        if found.problems:
            raise fault(found.problems[0].message, found.problems[0].at, found.problems[0].hint)
    check_write_ins(rules, values, places, settings.write_ins, settings.report)
    return values


def _split(rules: Rules, id: str, typed: str) -> Typed:
    """One entry's name may hold a comma, as `Crossbow, light` does."""
    parts, table = rules.values[id].type.split(typed), rules.library.origin(Name(id))
    return [typed] if isinstance(parts, list) and "," in typed and table and table.row_giving(typed.strip()) else parts


def character_with(rules: Rules, values: Mapping[str, Value], **details: object) -> Character:
    types = {id: info.type for id, info in rules.values.items() if info.role != "cell"}
    return Character(name=show(values[NAME]), **vars(rules.key), values=values, types=types, **details)  # type: ignore[arg-type]


def why_unfit(rules: Rules, id: str, value: Value) -> tuple[str, str] | None:
    return rules.values[id].type.unfit(rules.library.values[id], value)


def beyond_limits(rules: Rules, id: str, value: Value, evaluator: Evaluator) -> str:
    variable = rules.library.values[id]
    has_advanced = any(evaluator.value(counter) != one.start for counter, one in rules.steps.advancement.items())
    low, high = rules.later_limits(id, None) if has_advanced else (variable.low, variable.high)
    for formula, sign, word in ((low, -1, "below its lowest"), (high, 1, "above its highest")):
        limit = evaluator.evaluate(formula) if formula else None
        if is_number(value) and is_number(limit) and (number(value) - number(limit)) * sign > 0:
            return f"`{id}` is {show(value)}, which is {word} value, {show(variable.coerce(limit))}"
    return ""


def overspent(values: Mapping[str, Value], budget: str) -> str:
    """By how much, if at all."""
    left = values[f"{budget}_left"]
    return show(-number(left)) if is_number(left) and number(left) < 0 else ""


def as_json(character: Character) -> dict[str, object]:
    values: dict[str, object] = {}
    for id, value_type in character.types.items():
        if id != NAME:
            values |= value_type.written(id, character.values)
    parts = {key: id for key, id in (("playbook", character.playbook), ("kind", character.kind)) if id}
    extras = {"description": str(character.description), "write_ins": list(map(str, character.write_ins))}
    return {
        "name": character.name,
        "genre": character.genre,
        **parts,
        "options": list(character.options),
        "values": values,
        **{key: extra for key, extra in extras.items() if extra},
    }
