"""Names each rule that a character breaks, and the picks that it has still to make."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from math import inf

from rulepress.diagnostics import Problem
from rulepress.formula.tree import Name
from rulepress.formula.values import Value, is_number, show, typeset
from rulepress.rules.characters.roller import without_each
from rulepress.rules.legality.history import Alternatives, History, Stage, total
from rulepress.rules.legality.picks import PickCheck
from rulepress.rules.legality.reasons import wording
from rulepress.rules.legality.scores import Breach, ScoreCheck, budget_breaches
from rulepress.rules.model import Character, Rules


@dataclass
class Verdict:
    breaches: list[Breach] = field(default_factory=list)
    unused_picks: dict[str, list[Stage]] = field(default_factory=dict)
    """By choice, the stage of each."""


def judge(rules: Rules, values: Mapping[str, Value]) -> Verdict:
    """`values` are those that the character's file or sheet has. A rule that needs any other is not tried."""
    verdict, usable = Verdict(), dict(values)
    for id, value in values.items():
        if unfit := rules.values[id].type.unfit(rules.library.values[id], value):
            verdict.breaches.append((id, unfit[0].replace(f"`{id}`", rules.values[id].label, 1)))
            del usable[id]
    history = History(rules, usable)
    alternatives = Alternatives(history)
    verdict.breaches += [*_beyond_limits(history), *_miscalculated(history), *_unmet_conditions(history)]
    for id, info in rules.values.items():
        if choice := rules.library.values[id].choice:
            if info.role == "cell":
                holder = id.replace("___", "__")
                history.values[holder] = next(iter(history.results(Name(holder), None) or ()), None)
            elif (holder := id) not in usable:
                continue
            check = PickCheck(history, choice, holder)
            verdict.breaches += [(id, f"{info.label}: {words}") for words in check.breaches(alternatives)]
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
    return [*errors, *unused_picks(character, rules, verdict)]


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
    """Values that the rules work out, or that advances add to, and that the character has otherwise."""
    rules = history.rules
    gains = (gain for advancement in rules.steps.advancement.values() for gain in advancement.gains)
    added_to = {gain.target for gain in gains if gain.kind == "add"}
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
        elif id in added_to and info.group == "derived" and is_number(value) and variable.kind == "number":
            base = history.span(variable.rule, None if id in rules.steps.following else history.made_at(id))
            low, high = base.plus(total(span for stage in history.stages for span in history.added(id, stage)))
            low = min(low, history.span(variable.high, None).low) if variable.high else low
            high = inf if variable.low and low < base.low else high
            if not low <= value <= high:  # type: ignore[operator]
                ends = f"at least {low:g}" if value < low else f"at most {high:g}"  # type: ignore[operator]
                yield id, f"{info.label} is {typeset(value)}, but the rules give {ends}"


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
