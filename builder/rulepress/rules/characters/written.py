"""Characters that are read from a file, and completed."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from difflib import get_close_matches

from rulepress.diagnostics import Position, Report, RulepressError, fault
from rulepress.formula.evaluate import Evaluator, NeedsDiceError
from rulepress.formula.tree import Expr, Name
from rulepress.formula.values import Value, escaped, make_id
from rulepress.rules.characters.making import beyond_limits, character_with, overspent, why_unfit
from rulepress.rules.characters.roller import Roller
from rulepress.rules.characters.write_ins import ALIKE, check_write_ins
from rulepress.rules.model import NAME, Character, Rules, ValueInfo
from rulepress.schema.files import CharacterFile
from rulepress.schema.spec import readable
from rulepress.source.yaml import Map, Node, Seq, Text, text_at

UNFIT = "unfit value"
"""The kind of the warnings that a character breaks a rule, which an author's own may do."""


def written_character(
    rules: Rules, file: CharacterFile, seed: str, position: int, report: Report, elsewhere: Collection[str] = ()
) -> Character:
    """Values that the file leaves out are rolled or derived. `elsewhere` are the ids in the game's other rules."""
    reader = _CharacterReader(rules, file, report, elsewhere)
    given, places = reader.values, reader.places
    unfit = {id: reason for id in given if (reason := why_unfit(rules, id, given[id]))}
    usable = {id: None if id in unfit else value for id, value in given.items()}
    write_ins = tuple(map(str, file.write_ins or ()))
    check_write_ins(rules, usable, places, write_ins, report)
    evaluator = _Unrolled(rules, usable) if file.roll is False else _rolled(rules, seed, position, usable)
    values = {id: given[id] if id in given else _completed(evaluator, id, file, report) for id in rules.values}
    if isinstance(evaluator, _Unrolled):
        values |= {id: rules.library.values[id].coerce(None) for id in values if not evaluator.follows(id)}
    for id in given:
        with suppress(RulepressError):
            if id in unfit:
                message, hint = unfit[id]
                report.warn(message, places[id], f"{hint} It is printed as typed.", UNFIT)
            elif complaint := beyond_limits(rules, id, given[id], evaluator):
                report.warn(complaint, places[id], "It is printed as typed.", UNFIT)
    for id, budget in rules.budgets.items():
        left = f"{id}_left"
        if not rules.values[left].calculated and left not in given and given.keys() & budget.items:
            # What advances gave was rolled or chosen, and the file does not say how.
            values[left] = 0
        elif excess := overspent(values, id):
            message = f"this character spends {excess} more than `{budget.label}` allows"
            report.warn(message, (file.name or file.key).at, "It is printed as typed.", UNFIT)
    description: str = file.description or ""
    if reader.notes:
        description = " ".join(filter(None, [description, *reader.notes]))
    return character_with(rules, values, description=description, number=position, given=places, write_ins=write_ins)


def _rolled(rules: Rules, seed: str, position: int, given: Mapping[str, Value]) -> Roller:
    roller = Roller(rules, seed, position, given)
    # Conditions bind pre-rolled characters. An author may break them.
    with suppress(RulepressError):
        roller.meet_conditions()
    roller.grow_up()
    return roller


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
        for id, advancement in rules.steps.advancement.items():
            if given.get(id) not in (None, advancement.start):
                gains = (gain for gain in advancement.gains if gain.kind == "add" and not gain.is_in_formula)
                self.known = {gain.target: self.library.values[gain.target].coerce(None) for gain in gains} | self.known

    def follows(self, id: str) -> bool:
        """Whether a value is given, or rests on one that is."""
        if id not in self._follows:
            rule = self.library.values[id].rule
            self._follows[id] = any(map(self.follows, self.library.inputs(rule) if rule else ()))
        return self._follows[id]

    def rule_of(self, id: str) -> Expr | None:
        info = self.rules.values.get(id)
        if info and info.group == "field" and not info.calculated and not self.follows(id):
            return None
        return super().rule_of(id)

    def value(self, id: str) -> Value:
        try:
            return super().value(id)
        except NeedsDiceError:
            return self.known.setdefault(id, self.library.values[id].coerce(None))


class _CharacterReader:
    """Reads the values that a file gives, and where each stands."""

    def __init__(self, rules: Rules, file: CharacterFile, report: Report, elsewhere: Collection[str]) -> None:
        self.rules, self.report, self.elsewhere = rules, report, elsewhere
        self.values: dict[str, Value] = {}
        self.places: dict[str, Position | None] = {}
        self.notes: list[str] = []
        """What the rules have no place for, as Markdown."""
        pairs = list(self._ungrouped(file.values or {}))
        self._typed_ids = {make_id(key) for key, _ in pairs}
        nodes: dict[str, Node] = {}
        for key, node in pairs:
            if (id := make_id(key)) in nodes:
                raise fault(f"`{id}` is given twice", key.at, "Remove one of them.")
            if id in rules.values:
                nodes[id] = _without_unit(node, rules.values[id])
            else:
                self._no_place(key, node)
        if file.name is not None:
            nodes[NAME] = file.name
        for id, node in nodes.items():
            values = rules.values[id].type.given(id, node, rules, report)
            self.values |= values
            self.places |= dict.fromkeys(values, node.at)

    def _ungrouped(self, values: Mapping[Text, Node]) -> Iterator[tuple[Text, Node]]:
        """A budget's items may stand under its name, as they do on the sheet."""
        for key, node in values.items():
            if make_id(key) in self.rules.budgets and isinstance(node, Map):
                yield from node.items()
            else:
                yield key, node

    def _no_place(self, key: Text, node: Node) -> None:
        id, kind = make_id(key), "value without a place"
        if any(id == other or id.startswith(f"{other}_") for other in self.elsewhere):
            hint = "It belongs to other rules of this game. Check the character's `genre`, `playbook` and `options`."
            self.report.warn(f"these rules have no place for `{key}`, so it is not printed", key.at, hint, kind)
        elif close := get_close_matches(id[:80], self.rules.values.keys() - self._typed_ids, n=1, cutoff=ALIKE - 0.05):
            hint = f"Did you mean `{close[0]}`? If it is something else, move it to `description`."
            raise fault(f"there is no value `{key}`", key.at, hint)
        else:
            self.notes.append(escaped(f"{readable(key)}: {_as_words(node).rstrip('.')}."))
            hint = "To give it a place, add it to `fields`."
            self.report.warn(f"the rules have no place for `{key}`, so it joins the description", key.at, hint, kind)


def _as_words(node: Node) -> str:
    if isinstance(node, Map):
        return ", ".join(f"{key} {_as_words(value)}".strip() for key, value in node.items())
    return ", ".join(map(_as_words, node)) if isinstance(node, Seq) else str(node)


def _without_unit(node: Node, info: ValueInfo) -> Node:
    """A number may be typed as it is printed: 55%, or 12 lb."""
    if isinstance(node, Text) and info.unit and info.type.KIND == "number":
        number_alone = node.removesuffix(info.unit).rstrip()
        return text_at(number_alone, node.at) if number_alone[-1:].isdigit() else node
    return node
