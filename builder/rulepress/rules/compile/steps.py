"""Puts the compiled deals, raises and advances together as the steps that make a character and let it grow."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from rulepress.formula.choices import Choice
from rulepress.formula.kinds import extremes
from rulepress.formula.tree import Expr
from rulepress.rules.compile.advancement import AdvancementMaker
from rulepress.rules.dependencies import Dependencies
from rulepress.rules.steps import ATTRIBUTES, Advancement, Gain, Raise, Steps
from rulepress.schema.spec import RulesSpec
from rulepress.source import limits

USUAL_ADVANCES = 6
MOST_LINES = 16


class StepMaker:
    def __init__(self, maker: AdvancementMaker, raises: Sequence[Raise], spec: RulesSpec) -> None:
        self.spec = spec
        self.library, self.values, self.infos, self.choices = maker.library, maker.values, maker.infos, maker.choices
        self.advancement, self.raises = maker.advancement, raises
        self.scores, self.specs, self.budgets = maker.budgets.scores, maker.budgets.specs, maker.budgets.budgets
        self.deals = self.scores.deals
        self.dependencies = Dependencies(self.library, self.deals)
        main = (id for id, info in self.infos.items() if (info.group, info.role) == ("attribute", "main"))
        self.attributes = [id for id in main if id in self.library.values]

    def steps(self) -> Steps:
        gains = [gain for advancement in self.advancement.values() for gain in advancement.gains]
        growing = self._growing(gains) if self.advancement else []
        paths = [advancement for advancement in self.advancement.values() if advancement.condition]
        waiting = self._waiting_for(paths) if paths else []
        ids = (*(gain.target for gain in gains), *growing, *waiting)
        later = {id: self._later(self.choices[id]) for id in ids if id in self.choices}
        self._stop_calculating_what_gifts_upset(later)
        for choice in later.values():
            self._leave_room(choice)
        best_first = self.scores.best_first() if any(gain.target == ATTRIBUTES for gain in gains) else None
        return Steps(
            deals=self.deals,
            players_swaps=self.scores.players_swaps,
            raises=tuple(self.raises),
            advancement=self.advancement,
            later_choices=later,
            growing=tuple(growing),
            following=self._following(),
            before_paths=self._before(paths, later, waiting, best_first) if paths else (),
            after_paths=tuple(waiting),
            best_first=best_first,
        )

    def _changed_by(self, gain: Gain) -> Sequence[str]:
        if gain.kind == "points" and gain.target in self.deals:
            return self.deals[gain.target].members
        return self.attributes if gain.kind == "points" and gain.target not in self.infos else [gain.target]

    def _rests_on(self, formulas: Iterator[Expr] | Sequence[Expr | None]) -> list[str]:
        return self.dependencies.in_order(self.dependencies.named_in(formulas))

    def _growing(self, gains: Sequence[Gain]) -> list[str]:
        changed = {*self.advancement, *(id for gain in gains for id in self._changed_by(gain))}
        allowances: dict[str, Expr | None] = {}
        for id in self.dependencies.in_order(self.choices):
            choice = self.choices.get(id)
            if choice and choice.several and not choice.points and not self.library.rolls(choice.count):
                allowances[id] = choice.count
        allowances |= {id: budget.points for id, budget in self.budgets.items() if id in self.deals}
        return [id for id, formula in allowances.items() if changed.intersection(self._rests_on([formula]))]

    def _later(self, choice: Choice) -> Choice:
        """Its options are looked at again after each pick if that can change them, however indirectly."""
        return replace(choice, looks_back=choice.looks_back or choice.id in self._rests_on(choice.formulas()))

    def _stop_calculating_what_gifts_upset(self, later: Mapping[str, Choice]) -> None:
        """Where levels get dearer, a level that is given on top of bought ones would seem to have been paid for."""
        for one in self.raises:
            info = self.infos[one.target]
            if one.source in later and info.role == "item" and self.specs[info.owner].cost:
                self.values.refine(f"{info.owner}_left", calculated=False)

    def _leave_room(self, choice: Choice) -> None:
        """A blank sheet has lines for what advances will bring, within reason."""
        info, spec = self.infos[choice.id], self.spec.choices.get(choice.id)
        if not spec or spec.slots or not choice.several or info.show:
            return
        lines = len(choice.given)
        last = {id: one.last or one.start + USUAL_ADVANCES for id, one in self.advancement.items()}
        counts = [choice.count]
        for id, advancement in self.advancement.items():
            levels = range(advancement.start + 1, min(last[id], advancement.start + limits.ADVANCES) + 1)
            gains = (gain for level in levels for reward in advancement.due(level) for gain in reward.gains)
            counts += [gain.amount for gain in gains if (gain.target, gain.kind) == (choice.id, "pick")]
        for count, times in Counter(counts).items():
            lines += times * max(
                (most for most in extremes(count, self.library, last) if isinstance(most, int)), default=0
            )
        self.values.refine(choice.id, slots=max(info.slots, min(lines, MOST_LINES)))

    def _following(self) -> frozenset[str]:
        kept = {*self.attributes, *map(self.dependencies.base_of, self.attributes), *self.advancement}
        variables = (one for id, one in self.library.values.items() if id not in kept and not one.constant)
        return frozenset(
            one.id for one in variables if one.rule and not one.choice and not self.library.rolls(one.rule)
        )

    def _waiting_for(self, paths: Sequence[Advancement]) -> list[str]:
        """The raising choices that go by how a life path has turned out, such as what a career leaves you with."""
        gains = [gain for path in paths for gain in path.gains]
        scores = {*self.attributes, *(item for deal in self.deals.values() for item in deal.members)}
        outcome = {*(path.counter for path in paths), *(gain.target for gain in gains)} - scores
        raised = {one.target for one in self.raises}
        # A score rests on whatever raises it, which is not to say that a path which reads the score reads that.
        apart = Dependencies(self.library, self.deals, empty=raised)
        read = apart.in_order(apart.named_in([*(path.condition for path in paths), *(gain.amount for gain in gains)]))
        picked = (self.choices[gain.target] for gain in gains if gain.target in self.choices)
        read += apart.in_order(apart.named_in(formula for choice in picked for formula in choice.formulas()))
        waiting = []
        for id in self.dependencies.in_order([*self.values.raisers.keys() & self.library.values.keys(), *self.choices]):
            is_raiser = id in self.values.raisers or any(one.source == id for one in self.raises)
            if not is_raiser or id in outcome or id in read or outcome.isdisjoint(apart.in_order([id])):
                continue
            if id in self.choices:
                waiting.append(id)
            elif (rule := self.library.values[id].rule) and self.library.rolls(rule):
                message = f"`{self.infos[id].label}` raises a value, and is rolled by what a life path changes"
                self.values.compiler.report.error(message, rule.at, "Make it a choice, with `table`.")
        return [id for id in self.infos if id in waiting]

    def _before(
        self, paths: Sequence[Advancement], later: Mapping[str, Choice], waiting: Sequence[str], best: Expr | None
    ) -> tuple[str, ...]:
        dependencies = Dependencies(self.library, self.deals, empty=waiting)
        gains = [gain for path in paths for gain in path.gains]
        changed = [*(path.counter for path in paths), *(id for gain in gains for id in self._changed_by(gain))]
        changed += [one.target for one in self.raises if one.source in waiting]
        formulas = [best, *(path.condition for path in paths)]
        formulas += [formula for gain in gains for formula in (gain.amount, gain.highest)]
        needed: list[str] = []
        # A choice that is made before the path may grow on it, and then its raises are needed too.
        while len(found := dependencies.in_order([*changed, *dependencies.named_in(formulas)])) > len(needed):
            needed = found
            made = [id for id in needed if id in later and id not in waiting]
            changed += [one.target for one in self.raises if one.source in made]
            variables = [self.library.values[id] for id in changed]
            formulas += [limit for variable in variables for limit in (variable.low, variable.high)]
            formulas += [formula for id in made for formula in later[id].formulas()]
        for id in (*changed, *waiting):
            # No formula tells what a life path makes of it, so it has no exact odds.
            self.library.values[id] = replace(self.library.values[id], dealt=True)
        return tuple(id for id in needed if id not in waiting)
