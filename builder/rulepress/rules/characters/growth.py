"""Takes a character through one advance: what is added, picked and bought. web/script/growth.js does the same."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from rulepress.formula.choices import Choice, Picking
from rulepress.formula.dice import below
from rulepress.formula.operations import items, whole_at
from rulepress.formula.tree import Expr
from rulepress.formula.values import Number, Value, is_number, show
from rulepress.rules.characters.buying import Purchase, amount_of, limit_of, spend, stepped
from rulepress.rules.characters.dealer import open_members, wanted_first
from rulepress.rules.steps import ATTRIBUTES, Advancement, Gain, Reward
from rulepress.rules.types.list import with_items
from rulepress.source import limits

if TYPE_CHECKING:
    from rulepress.rules.characters.roller import Roller


@dataclass
class Wishes:
    """What a player has decided. The rest is left to chance."""

    entries: dict[str, list[Value]] = field(default_factory=dict)
    """By choice, the entries that are still to be taken."""
    scores: dict[str, int] = field(default_factory=dict)
    """What attributes and a budget's items are to be raised to."""


class Growth:
    def __init__(self, roller: "Roller", wishes: Wishes | None = None) -> None:
        self.roller, self.rules, self.steps = roller, roller.rules, roller.rules.steps
        self.wishes = wishes or Wishes()
        self.dice = ""
        """Names the seed of the gain at hand."""
        self.on_addition: Callable[[Gain, Value], None] = lambda gain, amount: None
        """Is told of each amount just before it is added."""

    def rise(self, advancement: Advancement) -> None:
        roller, counter = self.roller, advancement.counter
        level = whole_at(roller.value(counter), advancement.at) + 1
        allowances, raises = self._allowances(advancement), self._following_raises()
        roller.change(counter, level)
        raises = self._follow(raises)
        for reward in advancement.due(level):
            self.dice = f"{counter} {level} {reward.label}"
            roller.roll_constants_anew()
            self._receive(self._one_of(reward))
        self._follow(raises)
        for id, before in allowances.items():
            self.dice = f"{counter} {level} {id}"
            if (more := self._allowance(id) - before) > 0:
                self.take_more(id, more)

    def make(self, choice: Choice) -> None:
        """A new character's choice that has waited for the life paths."""
        self.dice = choice.id
        count = whole_at(self._rolled(choice.count) or 0, choice.at)
        self._pick(choice, count, amount_of(self._rolled(choice.points), choice.at) if choice.points else None)

    def take_more(self, id: str, more: Number) -> None:
        """Of a choice or a budget."""
        if id in self.rules.budgets:
            self._buy_levels(id, None)
        else:
            self._pick(self.steps.later_choices[id], int(more))

    def _allowances(self, advancement: Advancement) -> dict[str, Number]:
        """Of the choices and budgets that are made already. A life path leaves others to be made after it."""
        waiting = self.steps.after_paths if advancement.condition else ()
        firsts = {id: self.rules.budgets[id].items[0] if id in self.rules.budgets else id for id in self.steps.growing}
        return {
            id: self._allowance(id) for id, first in firsts.items() if first in self.roller.known and id not in waiting
        }

    def _allowance(self, id: str) -> Number:
        formula = self.rules.budgets[id].points if id in self.rules.budgets else self.steps.later_choices[id].count
        assert formula
        return amount_of(self.roller.evaluate(formula), formula.at)

    def _following_raises(self) -> dict[int, Value]:
        """By their place, as things stand."""
        raises = ((place, one) for place, one in enumerate(self.steps.raises) if one.follows)
        kept = ((place, one) for place, one in raises if one.target not in self.steps.following)
        return {place: self.roller.evaluate(one.amount) for place, one in kept if one.target in self.roller.known}

    def _follow(self, before: Mapping[int, Value]) -> dict[int, Value]:
        now = {place: self.roller.evaluate(self.steps.raises[place].amount) for place in before}
        for place, amount in now.items():
            one = self.steps.raises[place]
            if not isinstance(amount, tuple):
                self._add(one.target, amount_of(amount, one.amount.at) - amount_of(before[place], one.amount.at))
        return now

    def _rolled(self, formula: Expr) -> Value:
        return self.roller.rolled_for(self.dice, formula)

    def _any_of(self, count: int) -> int:
        return below(self.roller.random_for(self.dice), count)

    def _one_of(self, reward: Reward) -> Gain:
        if len(reward.gains) == 1:
            return reward.gains[0]
        gains = [gain for gain in reward.gains if self._is_wished(gain)]
        gains = gains[:1] or [gain for gain in reward.gains if self._has_room(gain)] or list(reward.gains)
        return gains[self._any_of(len(gains))]

    def _is_wished(self, gain: Gain) -> bool:
        ids = self.rules.raised_by(gain)
        return bool(self.wishes.entries.get(gain.target)) or any(map(self._is_short_of_wish, ids))

    def _is_short_of_wish(self, id: str) -> bool:
        score = self.roller.value(id)
        return id in self.wishes.scores and isinstance(score, int) and score < self.wishes.scores[id]

    def _has_room(self, gain: Gain) -> bool:
        if gain.kind == "add":
            return True
        if choice := self.steps.later_choices.get(gain.target):
            return bool(self._picking(choice).lots())
        return any(purchase.next_price() is not None for purchase in self._purchases(gain.target, gain).values())

    def _receive(self, gain: Gain) -> None:
        amount, at = self._rolled(gain.amount), gain.amount.at
        if choice := self.steps.later_choices.get(gain.target):
            if gain.kind == "add":
                self._give(choice, amount)
            elif gain.kind == "pick":
                self._pick(choice, whole_at(amount or 0, at))
            else:
                self._pick(choice, limits.SLOTS, amount_of(amount, at))
        elif gain.target == ATTRIBUTES and gain.kind == "points":
            self._buy(ATTRIBUTES, amount_of(amount, at), gain)
        elif gain.kind == "points":
            if not gain.is_in_formula:
                self._add(f"{gain.target}_left", amount_of(amount, at))
            self._buy_levels(gain.target, gain)
        elif not gain.is_in_formula:
            self.on_addition(gain, amount)
            unspent = self._unspent([gain.target])
            self._add(gain.target, amount, gain)
            self._keep(unspent)

    def _add(self, id: str, amount: Value, gain: Gain | None = None) -> None:
        if not amount or id in self.roller.given:
            return
        variable, value = self.roller.library.values[id], self.roller.value(id)
        at = gain.amount.at if gain else self.rules.values[id].at
        if variable.kind == "list":
            self.roller.change(id, with_items(value, items([amount])))
        elif variable.kind == "die" and isinstance(value, int):
            self._move(id, stepped(variable, value, whole_at(amount, at)), gain)
        elif is_number(value) or (value is None and self.rules.values[id].group == "field"):
            self._move(id, amount_of(value, at) + amount_of(amount, at), gain)

    def _move(self, id: str, total: Number, gain: Gain | None) -> None:
        """Up to a limit, but never back from beyond it."""
        value = amount_of(self.roller.value(id), None)
        low, high = (limit_of(limit, self.roller) for limit in self.rules.later_limits(id, gain))
        if high is not None:
            total = min(total, max(high, value))
        if low is not None:
            total = max(total, min(low, value))
        self.roller.change(id, total)

    def _unspent(self, targets: list[str]) -> dict[str, Value]:
        """What is left of the budgets that these are items of. A level that is given takes nothing from that."""
        budgets = {self.rules.values[id].owner for id in targets if self.rules.values[id].role == "item"}
        return {f"{id}_left": self.roller.value(f"{id}_left") for id in sorted(budgets)}

    def _keep(self, values: Mapping[str, Value]) -> None:
        for id, value in values.items():
            if self.roller.value(id) != value:
                self.roller.change(id, value)

    def _picking(self, choice: Choice, points: Number | None = None) -> Picking:
        def evaluate(formula: Expr, parameters: Mapping[str, Value]) -> Value:
            return self.roller.rolled_for(self.dice, formula, parameters)

        return Picking(choice, evaluate, items([self.roller.value(choice.id)]), points)

    def _give(self, choice: Choice, names: Value) -> None:
        had = items([self.roller.value(choice.id)])
        for name in items([names]):
            if name is not None and name not in had and choice.id not in self.roller.given:
                self._take(choice, name)

    def _pick(self, choice: Choice, count: int, points: Number | None = None) -> None:
        picking = self._picking(choice, points)
        if choice.id in self.roller.given or (picking.had and not choice.several):
            return
        for _ in range(min(count, limits.PURCHASES)):
            if not (taken := self._wished_entry(picking) or self._entry_by_chance(picking)):
                return
            picking.take(*taken)
            self._take(choice, taken[0])
            if choice.looks_back:
                picking.look_again()

    def _wished_entry(self, picking: Picking) -> tuple[Value, Number] | None:
        """With its price. One that is closed waits for a later advance."""
        wished = self.wishes.entries.get(picking.choice.id, [])
        for name in wished:
            option = picking.option_named(name)
            is_write_in = not option and show(name).lower() not in picking.choice.shut_out
            if is_write_in or (option and not picking.why_closed(option)):
                wished.remove(name)
                return name, (picking.price(option) if option else 0) or 0
        return None

    def _entry_by_chance(self, picking: Picking) -> tuple[Value, Number] | None:
        lot = picking.by_chance(self.roller.random_for(self.dice))
        return (lot.name, lot.cost) if lot else None

    def _take(self, choice: Choice, name: Value) -> None:
        """The entry, and what it brings to the values that no formula keeps up to date."""
        roller = self.roller
        raises = [
            one for one in self.steps.raises if one.source == choice.id and one.target not in self.steps.following
        ]
        for one in raises:
            roller.value(one.target)
        unspent, had = self._unspent([one.target for one in raises]), roller.value(choice.id)
        roller.known[choice.id] = choice.value_of([name])
        brought = [(one.target, self._rolled(one.amount)) for one in raises]
        roller.change(choice.id, with_items(had, [name]) if choice.several else name)
        for target, amount in brought:
            self._add(target, amount)
        self._keep(unspent)

    def _purchases(self, target: str, gain: Gain | None) -> dict[str, Purchase]:
        """`target` is a budget or ATTRIBUTES."""
        deal, roller = self.steps.deals.get(target), self.roller
        members = open_members(deal.members, deal.where, roller) if deal else self.rules.attributes
        purchases = {}
        for id in members:
            if isinstance(score := roller.value(id), int) and id not in roller.given:
                highest = limit_of(self.rules.later_limits(id, gain).high, roller)
                cost = deal.costs[id] if deal else None
                purchases[id] = Purchase(roller.library.values[id], score, highest, cost, roller)
        return purchases

    def _buy_levels(self, budget: str, gain: Gain | None) -> None:
        """Points that could buy nothing before have been saved."""
        left = f"{budget}_left"
        self._buy(budget, amount_of(self.roller.value(left), self.rules.values[left].at), gain)

    def _buy(self, target: str, points: Number, gain: Gain | None) -> None:
        purchases = self._purchases(target, gain)
        best = wanted_first(self.steps.best_first, self.rules.attributes, self.roller) if target == ATTRIBUTES else []

        def choose(affordable: list[str]) -> str | None:
            wished = [id for id, one in purchases.items() if one.score < self.wishes.scores.get(id, one.score)]
            if wished:
                return next((id for id in wished if id in affordable), None)
            free = [id for id in affordable if id not in self.wishes.scores]
            first = next((id for id in best if id in free), None)
            return first or (free[self._any_of(len(free))] if free else None)

        spend(points, purchases, choose, gain.at if gain else None)
        for id, purchase in purchases.items():
            if purchase.score != self.roller.value(id):
                self.roller.change(id, purchase.score)
