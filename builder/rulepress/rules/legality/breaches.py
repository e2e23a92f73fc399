"""Names each rule that a character breaks, and the picks that it has still to make."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from math import inf

from rulepress.diagnostics import Problem
from rulepress.formula.operations import items, number
from rulepress.formula.tree import Name
from rulepress.formula.values import Value, is_number, show, typeset
from rulepress.rules.characters.roller import without_each
from rulepress.rules.legality.history import Alternatives, History, Stage, total
from rulepress.rules.legality.picks import PickCheck
from rulepress.rules.legality.reasons import wording
from rulepress.rules.legality.scores import Breach, ScoreCheck, budget_breaches
from rulepress.rules.model import Character, Rules
from rulepress.rules.steps import Gain


@dataclass
class Verdict:
    breaches: list[Breach] = field(default_factory=list)
    unused_picks: dict[str, list[Stage]] = field(default_factory=dict)
    """By choice, the stage of each."""
    remarks: list[Breach] = field(default_factory=list)
    """What a player may do, but a referee will want to know."""


def judge(rules: Rules, values: Mapping[str, Value]) -> Verdict:
    """`values` are those that the character's file or sheet has. A rule that needs any other is not tried."""
    verdict, usable = Verdict(), dict(values)
    for id, value in values.items():
        if unfit := rules.values[id].type.unfit(rules.library.values[id], value):
            verdict.breaches.append((id, unfit[0].replace(f"`{id}`", rules.values[id].label, 1)))
            del usable[id]
    history = History(rules, usable)
    alternatives = Alternatives(history)
    verdict.breaches += [
        *_beyond_limits(history),
        *_miscalculated(history),
        *_too_early(history),
        *_overfull(history),
        *_unmet_conditions(history),
    ]
    for id, words in _misadded(history):
        # A player keeps count in a field, and play changes it too.
        (verdict.remarks if rules.values[id].group == "field" else verdict.breaches).append((id, words))
    for id, info in rules.values.items():
        if choice := rules.library.values[id].choice:
            if info.role == "cell":
                holder = id.replace("___", "__")
                history.values[holder] = next(iter(history.results(Name(holder), None) or ()), None)
            elif (holder := id) not in usable:
                continue
            check = PickCheck(history, choice, holder)
            verdict.breaches += [(id, f"{info.label}: {words}") for words in check.breaches(alternatives)]
            verdict.remarks += [(id, f"{info.label}: {name} is written in") for name in check.write_ins()]
            if (choice.several or id in rules.steps.later_choices) and (stages := check.unused()):
                verdict.unused_picks[id] = stages
    for budget in rules.budgets.values():
        if budget.id in rules.steps.deals:
            verdict.breaches += budget_breaches(history, budget, alternatives)
    verdict.breaches += ScoreCheck(history, alternatives).breaches()
    return verdict


def known_values(character: Character) -> dict[str, Value]:
    return {id: character.values[id] for id in character.given}


def problems_of(character: Character, rules: Rules) -> list[Problem]:
    """An error for each breach, and a warning for each choice that is not finished."""
    verdict = judge(rules, known_values(character))
    errors = (Problem("error", _of(character, words), character.given.get(id)) for id, words in verdict.breaches)
    said = ((_of(character, words), character.given.get(id)) for id, words in verdict.remarks)
    remarks = (Problem("warning", words, at, is_advice=True) for words, at in said)
    return [*errors, *remarks, *unused_picks(character, rules, verdict)]


def unused_picks(character: Character, rules: Rules, verdict: Verdict | None = None) -> Iterator[Problem]:
    for id, stages in (verdict or judge(rules, known_values(character))).unused_picks.items():
        hint = "Write them in."
        if counter := next((stage.advancement.counter for stage in stages if stage.advancement), None):
            hint = (
                f"Write them in, or run `rulepress advance` with `--set {counter}={show(character.values[counter])}`."
            )
        message = _of(character, f"{rules.values[id].label}: {len(stages)} still to choose")
        yield Problem("warning", message, character.given.get(id), hint, is_advice=True)


def _of(character: Character, words: str) -> str:
    return f"{character.name}: {words}" if character.name else words


def _label(rules: Rules, id: str) -> str:
    return rules.library.values[id].label or rules.values[id].label


def _beyond_limits(history: History) -> Iterator[Breach]:
    rules = history.rules
    for id, value in history.values.items():
        if not is_number(value) or rules.values[id].calculated:
            continue
        variable = rules.library.values[id]
        low, high = rules.later_limits(id, None) if history.stages[1:] else (variable.low, variable.high)
        lowest = history.span(low, None).low if low and history.results(low, None) != [None] else -inf
        highest = history.span(high, None).high if high and history.results(high, None) != [None] else inf
        for limit, word, is_beyond in ((lowest, "least", value < lowest), (highest, "most", value > highest)):  # type: ignore[operator]
            if is_beyond:
                shown = typeset(variable.coerce(int(limit)))
                yield id, f"{_label(rules, id)} is {typeset(value)}, and the {word} that is allowed is {shown}"


def _miscalculated(history: History) -> Iterator[Breach]:
    """Values that the rules work out, and that the character has otherwise."""
    rules = history.rules
    for id, value in history.values.items():
        info, variable = rules.values[id], rules.library.values[id]
        if not variable.rule or info.role in ("left", "current", "current_aspect") or value in (None, ""):
            continue
        if info.calculated and (results := history.results(variable.rule, None)):
            right = variable.coerce(results[0])
            if isinstance(value, tuple) and info.group == "choice":
                for name in without_each(value, right):
                    if (table := rules.library.origin(Name(id))) and table.row_giving(name):
                        yield id, f"{info.label}: {show(name)} is not open to this character"
            elif is_number(right) and value != right:
                yield id, f"{_label(rules, id)} is {typeset(value)}, but the rules give {typeset(right)}"


def _additions(rules: Rules) -> list[Gain]:
    return [gain for one in rules.steps.advancement.values() for gain in one.gains if gain.kind == "add"]


def _misadded(history: History) -> Iterator[Breach]:
    """Numbers that advances add to, and that are beyond what those can have added."""
    rules = history.rules
    for id in dict.fromkeys(gain.target for gain in _additions(rules)):
        info, variable, value = rules.values[id], rules.library.values[id], history.values.get(id)
        is_plain = info.group in ("derived", "field") and not info.calculated and variable.kind == "number"
        if not (is_plain and variable.rule and is_number(value)):
            continue
        base = history.span(variable.rule, None if id in rules.steps.following else history.made_at(id))
        low, high = base.plus(total(span for stage in history.stages for span in history.added(id, stage)))
        low = min(low, history.span(variable.high, None).low) if variable.high else low
        high = inf if variable.low and low < base.low else high
        if not low <= number(value) <= high:
            ends = f"at least {low:g}" if number(value) < low else f"at most {high:g}"
            yield id, f"{info.label} is {typeset(value)}, but the rules give {ends}"


def _too_early(history: History) -> Iterator[Breach]:
    """What a list gains only at a level that the character has not reached."""
    rules = history.rules
    received = [gain for stage in history.stages for reward in stage.rewards for gain in reward.gains]
    lists = (gain.target for gain in _additions(rules) if rules.library.values[gain.target].kind == "list")
    for id in dict.fromkeys(id for id in lists if rules.values[id].group != "choice"):
        sources = [rules.library.values[id].rule, *(gain.amount for gain in received if gain.target == id)]
        results = [history.results(formula, None) for formula in sources if formula]
        if None in results:
            continue
        due = {show(name).lower() for result in results for name in items(result or [])}
        to_come = (history.results(gain.amount, None) or [] for gain in _additions(rules) if gain.target == id)
        later = {show(name).lower() for result in to_come for name in items(result)} - due
        early = (show(name) for name in history.entries(id) if show(name).lower() in later)
        yield from ((id, f"{rules.values[id].label}: {name} comes only with a later advance") for name in early)


def _overfull(history: History) -> Iterator[Breach]:
    for id, value in history.values.items():
        info = history.rules.values[id]
        full = history.results(Name(info.owner), None) if info.role == "current" and is_number(value) else None
        if full and is_number(full[0]) and number(value) > number(full[0]):
            yield id, f"{info.label} is at {typeset(value)}, and {typeset(full[0])} is full"


def _unmet_conditions(history: History) -> Iterator[Breach]:
    def fails(results: list[Value] | None) -> bool:
        return bool(results) and all(result in (False, "", ()) for result in results or ())

    library = history.library
    for condition in history.rules.conditions.values():
        if fails(history.results(condition, history.finished)):
            about = next(iter(library.inputs(condition)), "")
            yield about, f"a new character must have {wording(condition, library)}"
    for before, stage in zip(history.stages, history.stages[1:], strict=False):
        path = stage.advancement
        if path and path.condition and fails(history.results(path.condition, before)):
            label, reached = history.rules.values[path.counter].label, typeset(history.values[path.counter])
            yield path.counter, f"{label} is {reached}, but the life path cannot go on after {stage.level - 1}"
            return
