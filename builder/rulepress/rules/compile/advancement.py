"""Compiles `advancement`, and works out what each advance may change."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from functools import partial

from rulepress.diagnostics import fault, nearest
from rulepress.formula.choices import Choice
from rulepress.formula.display import fixed_value
from rulepress.formula.kinds import extremes
from rulepress.formula.operations import items
from rulepress.formula.ranges import parse_key
from rulepress.formula.tree import Call, Expr, Literal, Name
from rulepress.rules.compile.budgets import BudgetMaker
from rulepress.rules.compile.compiler import unfinished
from rulepress.rules.compile.declarations import within_limits
from rulepress.rules.rows.reading import cell_formula
from rulepress.rules.steps import ATTRIBUTES, FOR_EVER, Advancement, Gain, Reward
from rulepress.schema.advancement import AdvancementSpec, GainSpec, RewardSpec
from rulepress.schema.spec import RulesSpec, readable
from rulepress.source import limits
from rulepress.source.yaml import Text

MOST_LEVELS_OF_A_LIST = 20


def gain_specs(specs: Mapping[str, AdvancementSpec]) -> Iterator[tuple[str, GainSpec, Text | None]]:
    """Each gain with its target, and the levels that it comes at, unless it comes at each."""
    for spec in specs.values():
        for levels, rewards in ((None, spec.each), *spec.at.items()):
            for id, reward in rewards.items():
                for target, gain in (reward.one_of or {id: reward}).items():
                    yield target, gain, levels if isinstance(levels, Text) else None


def entries_gained(specs: Mapping[str, AdvancementSpec]) -> dict[str, bool]:
    """The ids that advances bring something to, each with whether that is only ever one pick."""
    found: dict[str, bool] = {}
    for id, gain, levels in gain_specs(specs):
        found[id] = id not in found and gain.pick == "1" and bool(levels and levels.isdecimal())
    return found


class AdvancementMaker:
    def __init__(self, budgets: BudgetMaker, elsewhere: Collection[str]) -> None:
        """`elsewhere` are the ids of values that only other playbooks, genres or editions have."""
        self.budgets, self.values, self.elsewhere = budgets, budgets.values, elsewhere
        self.compiler, self.library, self.infos = budgets.compiler, budgets.library, budgets.values.infos
        self.advancement: dict[str, Advancement] = {}
        self.choices: dict[str, Choice] = {id: one.choice for id, one in self.library.values.items() if one.choice}
        """As they are before raises are put into the rules."""
        self._counters: Collection[str] = ()
        self._roomy: Collection[str] = ()
        """The lists whose `slots` their author has counted."""

    def read(self, rules: RulesSpec) -> None:
        specs = rules.advancement
        self._counters = specs.keys()
        self._roomy = {id for id, spec in rules.derived.items() if spec.slots}
        for id, spec in specs.items():
            if id in self.infos or id not in self.elsewhere:
                self.compiler.attempt(partial(self._read, id, spec), spec.key.at)

    def formulas(self) -> Iterator[Expr]:
        for advancement in self.advancement.values():
            own = (formula for gain in advancement.gains for formula in (gain.amount, gain.highest))
            yield from filter(None, (advancement.condition, *own))

    def _read(self, id: str, spec: AdvancementSpec) -> None:
        advancement = self._counting(id, spec.key)
        rewards: list[Reward] = []

        def add(target: str, reward: RewardSpec, levels: tuple[tuple[int, int], ...]) -> None:
            specs = reward.one_of or {target: reward}
            if reward.one_of and (stray := reward.max or reward.text):
                hint = "Move it into one of those under `one_of`."
                raise fault(f"this `{stray.under}` belongs to no gain", stray.at, hint)
            gains = tuple(self._gain(id, gain) for id, gain in specs.items() if not self._is_elsewhere(id))
            if gains:
                rewards.append(Reward(label=readable(reward.key), gains=gains, levels=levels))

        for key, listed in ((None, spec.each), *spec.at.items()):
            levels = self._levels(key, advancement) if isinstance(key, Text) else ((advancement.start + 1, FOR_EVER),)
            for target, reward in listed.items():
                self.compiler.attempt(partial(add, target, reward, levels), reward.key.at)
        condition = self.compiler.formula(spec.while_) if spec.while_ else None
        self.advancement[id] = replace(advancement, condition=condition, rewards=tuple(rewards))

    def _is_elsewhere(self, id: str) -> bool:
        return id in self.elsewhere and id not in self.infos and id not in self.budgets.specs

    def _counting(self, id: str, key: Text) -> Advancement:
        hint = f"Add it to `fields`, as in `{readable(key)}: {{type: number, start: 1}}`."
        self.compiler.require("value", id, None)
        if id not in self.infos:
            raise unfinished(f"there is no field `{key}` to count the advances", key.at, hint)
        variable = self.library.values[id]
        start = fixed_value(variable.written, self.library) if variable.written else None
        if self.infos[id].group != "field" or variable.kind != "number" or not (start and isinstance(start.value, int)):
            raise fault(f"`{key}` cannot count advances: that takes a field that starts at one number", key.at, hint)
        last = fixed_value(variable.high, self.library) if variable.high else None
        highest = int(last.value) if last and isinstance(last.value, int) else None
        return Advancement(counter=id, start=int(start.value), last=highest, at=key.at)

    def _levels(self, key: Text, advancement: Advancement) -> tuple[tuple[int, int], ...]:
        spans, first = parse_key(key, key.at, False).spans, advancement.start + 1
        if not spans or any(-FOR_EVER < end < FOR_EVER and end % 1 for span in spans for end in span):
            raise fault(f"`{key}` is no level", key.at, "Write one such as `3`, or several as `4, 8` or `5-10`.")
        if any(last < first for _, last in spans):
            hint = "Give what a new character has to the value itself: its formula, `start`, `given` or `pick`."
            raise fault(f"a character starts at {advancement.start}, and so never rises to it", key.at, hint)
        high = self.library.values[advancement.counter].high
        is_beyond = advancement.last is not None and all(low > advancement.last for low, _ in spans)
        # An edition or a playbook may well stop short of the game's highest levels.
        if is_beyond and high and high.at and high.at.file == key.at.file:
            raise fault(f"no character reaches `{key}`", key.at, f"Raise the `max` of `{advancement.counter}`.")
        return tuple((int(max(low, first)), int(min(last, FOR_EVER))) for low, last in spans)

    def _gain(self, id: str, spec: GainSpec) -> Gain:
        is_group = id in self.budgets.specs or (id == ATTRIBUTES and id not in self.infos)
        # A value that could not be compiled tells its own fault.
        self.compiler.require("value", f"{id}_left" if id in self.budgets.specs else id, None)
        self.compiler.require("deal", f"{id} options", None)
        if not is_group and id not in self.infos:
            known = [*(id for id in self.infos if "__" not in id), *self.budgets.specs, ATTRIBUTES]
            raise unfinished(f"there is no value `{spec.key}` to advance", spec.key.at, nearest(id, known, "values"))
        if id in self._counters:
            raise fault(f"`{spec.key}` counts advances, and rises by itself", spec.key.at, "Remove this line.")
        if spec.max and (id in self.choices or (not is_group and self.library.values[id].kind == "list")):
            raise fault(f"`{spec.key}` is no number, so it can have no `max`", spec.max.at, "Remove it.")
        kind = None if is_group else self.library.values[id].kind
        highest = self.values.formula(spec.max, kind) if spec.max else None
        gain = partial(Gain, target=id, highest=highest, text=str(spec.text or ""), at=spec.key.at)
        if spec.pick:
            if id not in self.choices:
                hint = "Only a choice has picks, and not one with `pick: all`. Write `add` or `points`."
                raise fault(f"`{spec.key}` has nothing to pick", spec.pick.at, hint)
            return gain(kind="pick", amount=self.compiler.formula(spec.pick))
        if spec.points:
            self._check_takes_points(id, spec.points, is_group)
            return gain(kind="points", amount=self.compiler.formula(spec.points))
        if spec.add is None:
            raise fault(f"this does not say what `{spec.key}` gains", spec.key.at, "Give it `add`, `pick` or `points`.")
        if is_group or kind not in ("number", "die", "list") or self.infos[id].type.cells(id):
            hint = "Write `points`." if is_group else "Only a number or a list can be added to."
            raise fault(f"nothing can be added to `{spec.key}`", spec.key.at, hint)
        return gain(kind="add", amount=self._addition(id, spec.add))

    def _check_takes_points(self, id: str, text: Text, is_group: bool) -> None:
        if id in self.budgets.specs and (owner := self.budgets.specs[id].shares):
            raise fault(f"`{id}` is spent only on a new character", text.at, f"Give the points to `{owner}`.")
        if not is_group and not (id in self.choices and self.choices[id].points):
            hint = f"Points go to a budget, to a choice with `points` of its own, or to `{ATTRIBUTES}`. Write `add`."
            raise fault(f"there is nothing in `{id}` to spend points on", text.at, hint)

    def _addition(self, id: str, typed: Text | tuple[Text, ...]) -> Expr:
        if self.library.values[id].kind != "list":
            if isinstance(typed, tuple):
                raise fault(f"`{id}` is a number, so no list can be added to it", self.infos[id].at, "Give a formula.")
            return self.compiler.formula(typed)
        added = []
        for word in typed if isinstance(typed, tuple) else (typed,):
            item, table = cell_formula(word, self.compiler), self.library.origin(Name(id))
            row = table.row_giving(item.value) if table and isinstance(item, Literal) else None
            if id in self.choices and table and isinstance(item, Literal) and not row:
                raise fault(f"`{id}` has no entry `{word}`", word.at, nearest(word, table.result_names, "entries"))
            added.append(row.cells[0] if row else item)
        return Call("[]", tuple(added), at=added[0].at if added else None)

    # Gains that are the same for everyone go into formulas, so that a sheet follows its level

    def fold(self) -> None:
        targets = {self._formula_of(gain) for one in self.advancement.values() for gain in one.gains} - {""}
        calculated = {id for id in targets if self.infos[id].calculated}
        for id, advancement in self.advancement.items():
            rewards = (self._folded(reward, advancement, calculated) for reward in advancement.rewards)
            self.advancement[id] = replace(advancement, rewards=tuple(rewards))

    def _formula_of(self, gain: Gain) -> str:
        """The value that a gain adds to."""
        if gain.kind == "points":
            return f"{gain.target}_left" if gain.target in self.budgets.specs else ""
        return gain.target if gain.kind == "add" else ""

    def _folded(self, reward: Reward, advancement: Advancement, calculated: Collection[str]) -> Reward:
        gain = reward.gains[0]
        id, amount = self._formula_of(gain), fixed_value(gain.amount, self.library)
        is_plain = len(reward.gains) == 1 and (gain.kind == "points" or not gain.highest)
        if id in calculated and amount and is_plain and (gained := self._so_far(amount, reward, advancement)):
            self._add_to_formula(id, gained)
            return replace(reward, gains=(replace(gain, is_in_formula=True),))
        for gain in reward.gains:
            if id := self._formula_of(gain):
                self.values.refine(id, calculated=False)
            if id and self.infos[id].role == "item":
                self.values.refine(f"{self.infos[id].owner}_left", calculated=False)
        return reward

    def _so_far(self, amount: Literal, reward: Reward, advancement: Advancement) -> Expr | None:
        """All that a reward has brought up to the character's level. A blank level is the first."""
        level = Call("max", (Call("[]", (Name(advancement.counter), Literal(advancement.start))),))
        spans = [(first, min(last, advancement.last or FOR_EVER)) for first, last in reward.levels]
        if isinstance(amount.value, tuple):
            if sum(last - first + 1 for first, last in spans) > MOST_LEVELS_OF_A_LIST:
                return None
            reached = (Call(">=", (level, Literal(one))) for first, last in spans for one in range(first, last + 1))
            return Call("[]", tuple(Call("if", (test, amount, Literal(()))) for test in reached), at=amount.at)
        rises = (
            Call("clamp", (Call("-", (level, Literal(first - 1))), Literal(0), Literal(max(0, last - first + 1))))
            for first, last in spans
        )
        return Call("*", (amount, Call("sum", tuple(rises))), at=amount.at)

    def _add_to_formula(self, id: str, gained: Expr) -> None:
        variable = self.library.values[id]
        assert variable.rule
        rule = within_limits(variable.moved(variable.rule, gained), variable.low, variable.high)
        self.library.values[id] = replace(variable, rule=rule)
        if variable.kind == "list" and not (id in self._roomy or self.infos[id].show):
            last = {id: one.last or FOR_EVER for id, one in self.advancement.items()}
            longest = max((len(items([full])) for full in extremes(rule, self.library, last)), default=0)
            self.values.refine(id, slots=max(self.infos[id].slots, min(longest, limits.SLOTS)))
