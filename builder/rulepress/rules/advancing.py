"""Takes a finished character up a level, keeping all that was chosen."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from rulepress.diagnostics import Problem, RulepressError, fault
from rulepress.formula.choices import Picking
from rulepress.formula.odds import exact_odds
from rulepress.formula.operations import items, number
from rulepress.formula.tree import Literal
from rulepress.formula.values import Number, Value, is_number, show, tidy, typeset
from rulepress.rules.characters.buying import amount_of
from rulepress.rules.characters.growth import Growth, Wishes
from rulepress.rules.characters.making import Settings, character_with, set_values, why_unfit
from rulepress.rules.characters.roller import Roller, without_each
from rulepress.rules.legality.breaches import judge, known_values
from rulepress.rules.legality.reasons import why_closed
from rulepress.rules.model import Character, Rules
from rulepress.rules.steps import Advancement, Gain
from rulepress.source import limits


@dataclass(frozen=True)
class Advanced:
    character: Character
    """Its `given` are the values that a file must have. The others follow from those."""
    changes: list[tuple[str, str]]
    """Labels, each with what became of that value."""
    unknown: frozenset[str]
    """Hidden values that the character's file or sheet did not have."""


def advanced(rules: Rules, character: Character, seed: int, settings: Settings) -> Advanced:
    """Up to the counters that are set, or else by one. What is not set is left to chance."""
    if not rules.steps.advancement:
        raise fault("these rules do not say how a character advances", hint="Add `advancement` to game.yaml.")
    wanted = set_values(rules, settings)
    for id, value in wanted.items():
        if unfit := why_unfit(rules, id, value):
            raise fault(unfit[0], hint=unfit[1])
    advancer = _Advancer(rules, character, seed, wanted)
    values = advancer.values()
    stored = [id for id in values if advancer.must_be_stored(id, values[id])]
    before = judge(rules, known_values(character)).breaches
    broken = judge(rules, {id: values[id] for id in stored}).breaches
    if breaches := [words for id, words in broken if id in wanted and id not in dict(before)]:
        raise RulepressError(Problem("error", words, hint="Change what is given to --set.") for words in breaches)
    write_ins = tuple(dict.fromkeys([*character.write_ins, *settings.write_ins]))
    grown = character_with(rules, values, given=dict.fromkeys(stored), write_ins=write_ins)
    grown = replace(grown, description=character.description, number=character.number)
    unknown = frozenset(
        id for id in rules.hidden if id in values and id not in stored and id not in rules.steps.following
    )
    return Advanced(grown, list(_changes(rules, character.values, values)), unknown)


class _Advancer:
    def __init__(self, rules: Rules, character: Character, seed: int, wanted: Mapping[str, Value]) -> None:
        self.rules, self.steps, self.character, self.wanted = rules, rules.steps, character, wanted
        self.roller = Roller(rules, f"{seed}/{character.name}", character.number, {})
        values = dict(character.values)
        for id, advancement in self.steps.advancement.items():
            if values[id] is None:
                values[id] = advancement.start
            elif not isinstance(values[id], int):
                raise fault(f"`{id}` is `{show(values[id])}`, not a whole number", character.given.get(id), "Mend it.")
        self.roller.resume(values)
        self.wishes = Wishes()
        for id, value in wanted.items():
            if id in self.steps.later_choices:
                self.wishes.entries[id] = self._new_entries(id, value)
            elif isinstance(value, int) and self._is_bought(id):
                self.wishes.scores[id] = value
        self.growth = Growth(self.roller, self.wishes)
        self.growth.on_addition = self._note_addition
        self.leeway: dict[str, tuple[Number, Number]] = {}
        """By value, how much less and more its dice could have added than they did."""

    def _note_addition(self, gain: Gain, amount: Value) -> None:
        if gain.target in self.wanted and is_number(amount):
            known = {id: self.roller.value(id) for id in self.rules.library.inputs(gain.amount)}
            rolls = [
                amount_of(one, gain.at)
                for one in exact_odds(gain.amount, self.rules.library, known, meeting_conditions=False)
            ]
            less, more = self.leeway.get(gain.target, (0, 0))
            self.leeway[gain.target] = less + number(amount) - min(rolls), more + max(rolls) - number(amount)

    def _refuse_unless_gained(self, id: str) -> None:
        """A score, or a number that advances add to, can be set only to what this advance can make of it."""
        info, value, wanted = self.rules.values[id], self.roller.value(id), self.wanted[id]
        gains = (gain for one in self.steps.advancement.values() for gain in one.gains)
        is_ruled = id in self.rules.attributes or info.role == "item" or any(gain.target == id for gain in gains)
        if not (is_ruled and is_number(value) and is_number(wanted)):
            return
        less, more = self.leeway.get(id, (0, 0))
        low, high = tidy(number(value) - less), tidy(number(value) + more)
        if not low <= number(wanted) <= high:
            was = typeset(self.character.values[id])
            ends = typeset(value) if low == high else f"{typeset(low)} to {typeset(high)}"
            hint = f"It was {was}, and the rules make it {ends}. Set the new total, not the gain."
            raise fault(f"{info.label} cannot be {typeset(wanted)} after this advance", hint=hint)

    def _new_entries(self, id: str, value: Value) -> list[Value]:
        """The new entries alone may be set, or the whole list."""
        had, choice = self.character.values[id], self.steps.later_choices[id]
        names: list[Value] = [name for name in items([value]) if name]
        options = [choice.by_word.get(show(name).lower()) for name in names]
        for place, option in enumerate(options):
            if option and isinstance(option.name, Literal):
                names[place] = option.name.value
        may_repeat = any(option and option.is_repeating for option in options)
        is_whole_list = len(names) > len(items([had])) and not without_each(had, tuple(names))
        return names if may_repeat and not is_whole_list else without_each(tuple(names), had)

    def _is_bought(self, id: str) -> bool:
        gains = (gain for one in self.steps.advancement.values() for gain in one.gains if gain.kind == "points")
        return self.rules.values[id].owner in self.steps.growing or any(id in self.rules.raised_by(g) for g in gains)

    def values(self) -> dict[str, Value]:
        goals = self._goals()
        self._catch_up()
        for advancement, goal in goals:
            while self._level(advancement) < goal:
                if not self.roller.may_rise(advancement):
                    label, level = self.rules.values[advancement.counter].label, self._level(advancement)
                    raise fault(f"{label} cannot rise above {level}", hint="That is its `max` in the rules.")
                self.roller.advance_to(advancement, min(goal, self._level(advancement) + 1), self.growth)
        self._refuse_unmet_wishes()
        settled = {*self.wishes.entries, *self.wishes.scores, *self.steps.advancement}
        for id in (id for id in self.wanted if id not in settled):
            self._refuse_unless_gained(id)
            self.roller.change(id, self.wanted[id])
        return self.roller.values()

    def _level(self, advancement: Advancement) -> int:
        level = self.roller.value(advancement.counter)
        assert isinstance(level, int)
        return level

    def _goals(self) -> list[tuple[Advancement, int]]:
        every = list(self.steps.advancement.values())
        goals = [(one, goal) for one in every if isinstance(goal := self.wanted.get(one.counter), int)]
        for advancement, goal in goals:
            level = self._level(advancement)
            if not level <= goal <= level + limits.ADVANCES:
                last = min(advancement.last or goal + limits.ADVANCES, level + limits.ADVANCES)
                hint = f"Set it to a number from {level} to {max(level, last)}."
                raise fault(f"`{advancement.counter}` cannot go from {level} to {goal}", hint=hint)
        usual = next((one for one in every if not one.condition), every[0])
        return goals or [(usual, self._level(usual) + 1)]

    def _catch_up(self) -> None:
        """A level that was raised by hand has left picks to make, each by the rules of its own level."""
        roller = self.roller
        for id, stages in judge(self.rules, known_values(self.character)).unused_picks.items():
            for place, stage in enumerate(stages if id in self.steps.later_choices else ()):
                counters = [stage.advancement] if stage.advancement else self.steps.advancement.values()
                now = {one.counter: roller.value(one.counter) for one in counters if not one.condition}
                for counter in now:
                    roller.change(counter, stage.level if stage.advancement else self.steps.advancement[counter].start)
                self.growth.dice = f"{id} owed {place}"
                self.growth.take_more(id, 1)
                for counter, level in now.items():
                    roller.change(counter, level)

    def _refuse_unmet_wishes(self) -> None:
        for id, names in self.wishes.entries.items():
            choice, label = self.steps.later_choices[id], self.rules.values[id].label
            picking = Picking(choice, self.roller.evaluate, items([self.roller.value(id)]))
            for name in names:
                option = picking.option_named(name)
                if option and (closed := picking.broken_rule(option)):
                    reason = why_closed(picking, option, closed, self.rules.library)
                elif show(name).lower() in choice.shut_out:
                    reason = "is not open to this character"
                else:
                    reason = "is one more than this advance allows"
                raise fault(f"{label}: {show(name)} {reason}", hint="Change what is given to --set.")
        for id, score in self.wishes.scores.items():
            if (reached := self.roller.value(id)) != score:
                message = f"{self.rules.values[id].label} cannot be {typeset(self.wanted[id])} after this advance"
                raise fault(message, hint=f"The nearest that the rules allow is {typeset(reached)}.")

    def must_be_stored(self, id: str, value: Value) -> bool:
        info = self.rules.values[id]
        if id in self.steps.following and (info.calculated or info.role == "current"):
            return show(self.roller.by_formula(id)) != show(value)
        is_hidden = id in self.rules.hidden or (info.role == "cell" and bool(self.rules.library.values[id].choice))
        return not is_hidden or id in self.character.given or value != self.character.values[id]


def _changes(rules: Rules, before: Mapping[str, Value], after: Mapping[str, Value]) -> Iterator[tuple[str, str]]:
    counters = [id for id in rules.values if id in rules.steps.advancement]
    for id in dict.fromkeys([*counters, *rules.values]):
        info, old, new = rules.values[id], before[id], after[id]
        is_side_effect = info.role.startswith("current") or (info.calculated and {id, info.owner} & rules.hidden)
        if show(old) == show(new) or is_side_effect or info.type.cells(id):
            continue
        label = f"{info.label} left" if info.role == "left" else rules.library.values[id].label or info.label
        if isinstance(new, tuple):
            gained = [f"+ {show(name)}" for name in without_each(new, old)]
            yield label, ", ".join([*gained, *(f"− {show(name)}" for name in without_each(old, new))])
        else:
            yield label, f"{typeset(old)} → {typeset(new)}" if is_number(old) or old else typeset(new)
