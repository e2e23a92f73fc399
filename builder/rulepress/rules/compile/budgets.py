"""Compiles budgets: their items, what those derive, and what is left."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from rulepress.diagnostics import fault, nearest
from rulepress.formula.display import fixed_value
from rulepress.formula.library import Variable
from rulepress.formula.prose import in_words
from rulepress.formula.tree import Call, Expr, Literal, Name
from rulepress.formula.values import Value, make_id, read_number
from rulepress.rules.compile.compiler import SCORE, unfinished
from rulepress.rules.compile.draws import formula_of_name
from rulepress.rules.compile.scores import ScoreMaker, is_prose
from rulepress.rules.model import Budget
from rulepress.rules.steps import Deal, Raise, SharedPoints
from rulepress.rules.types.level import LevelType
from rulepress.schema.merge import merge
from rulepress.schema.spec import AspectSpec, BudgetItemSpec, BudgetSpec, readable
from rulepress.source.yaml import Text, text_at

_PERCENTAGE = re.compile(r"([0-9]{1,9})\s*%")
_DIE_STEP = re.compile(r"1?[dD]([0-9]{1,4}) ?([+-] ?[0-9]{1,3})?")


def _face_of(step: str) -> Value:
    if die := _DIE_STEP.fullmatch(step):
        return int(die[1]) + int((die[2] or "0").replace(" ", ""))
    return read_number(step.removesuffix("%"))


def level_named(word: str, spec: BudgetSpec) -> int | None:
    """By the name of a step, or as a percentage."""
    steps = [step.lower() for step in spec.steps or ()]
    if word.lower() in steps:
        return steps.index(word.lower())
    percentage = _PERCENTAGE.fullmatch(word)
    return int(percentage[1]) if percentage else None


class BudgetMaker:
    def __init__(self, scores: ScoreMaker, specs: Mapping[str, BudgetSpec]) -> None:
        self.scores, self.values, self.specs = scores, scores.values, specs
        self.compiler, self.library, self.deals = scores.compiler, scores.library, scores.deals
        self.budgets: dict[str, Budget] = {}
        self.raises: list[Raise] = []
        """The starting levels that are formulas, which rise with what they read."""
        self._gifts: dict[str, list[Expr]] = {}

    def declare(self) -> None:
        for id, spec in self.specs.items():
            self.budgets[id] = Budget(id, spec.name, str(spec.description or ""), tuple(spec.over))
            self.compiler.declare("deal", id, spec.key, partial(self._shared if spec.shares else self._budget, id))
            in_percent = spec.unit == "%" or any(_PERCENTAGE.fullmatch(one.given_ or "") for one in spec.over.values())
            for item, own in spec.over.items():
                unit = str(own.unit or ("%" if in_percent else ""))
                make = partial(self._item, item, own, id)
                self.values.declare(item, own, make, group="budget", role="item", owner=id, unit=unit)
                self._declare_aspects(item, own, spec)
            left = partial(self._left, id)
            self.values.declare(f"{id}_left", spec, left, group="budget", role="left", owner=id, calculated=True)

    def _budget(self, id: str) -> None:
        spec = self.specs[id]
        if not spec.points or not spec.over:
            raise unfinished(
                f"the budget `{spec.key}` needs `points` and `over`", spec.key.at, "Say how much is spent, and on what."
            )
        self.budgets[id] = replace(self.budgets[id], points=self.scores.points(spec.points))
        self.deals[id] = Deal(
            members=tuple(spec.over),
            points=self._spendable(spec),
            costs=dict.fromkeys(spec.over, self.scores.cost(spec.cost, spec.points)),
            where=self._conditions(spec.where, spec, own_too=True),
            shared=self._shared_points(id),
        )

    def _conditions(self, where: Text | None, spec: BudgetSpec, own_too: bool) -> dict[str, Expr]:
        conditions = {}
        for id, item in spec.over.items():
            texts = filter(None, (where, item.where if own_too else None))
            tests = [formula_of_name(self.compiler, text, Literal(readable(item.key))) for text in texts]
            if rolled := next(filter(self.library.rolls, tests), None):
                raise fault("this cannot be rolled", rolled.at, "Roll it in a derived value, and name that.")
            if tests:
                conditions[id] = Call("and", tuple(tests), at=tests[0].at) if tests[1:] else tests[0]
        return conditions

    # A second budget for the same items

    def _sharer_of(self, id: str) -> str | None:
        sharers = [other for other, spec in self.specs.items() if make_id(spec.shares or "") == id]
        if sharers[1:]:
            hint = "Add their points together in one of them."
            raise fault(f"only one budget can share the items of `{id}`", self.specs[sharers[1]].key.at, hint)
        return sharers[0] if sharers else None

    def _shared(self, id: str) -> None:
        spec = self.specs[id]
        assert spec.shares
        owners = [other for other, its in self.specs.items() if not its.shares]
        if make_id(spec.shares) not in owners:
            raise unfinished(
                f"there is no budget `{spec.shares}`", spec.shares.at, nearest(spec.shares, owners, "budgets")
            )
        if unfit := spec.given().keys() & {"over", "steps", "max", "cost", "show", "boxes", "derived"}:
            message = f"`{spec.key}` shares the items of `{spec.shares}`, so it can have no `{min(unfit)}`"
            raise fault(message, spec.key.at, f"Move it to `{spec.shares}`.")
        self.compiler.require("deal", make_id(spec.shares), None)

    def _shared_points(self, id: str) -> SharedPoints | None:
        if not (sharer := self._sharer_of(id)):
            return None
        spec, own = self.specs[sharer], self.specs[id]
        if not spec.points:
            raise unfinished(f"the budget `{spec.key}` needs `points`", spec.key.at, "Say how much is spent.")
        if own.where:
            raise fault(f"`{own.key}` is shared, so it can have no `where`", own.where.at, f"Move it to `{spec.key}`.")
        points = self.scores.points(spec.points)
        self.budgets[sharer] = replace(self.budgets[sharer], points=points)
        where = self._conditions(spec.where, own, own_too=True)
        return SharedPoints(id=sharer, points=points, where=where)

    def _paid_by(self, shared: SharedPoints, spec: BudgetSpec) -> Expr:
        prices = []
        for id in spec.over:
            price = Call("-", (self._price(spec, Name(id)), self._price(spec, self._free_level(id, spec))))
            prices.append(Call("if", (shared.where[id], price, Literal(0))) if id in shared.where else price)
        return Call("min", (shared.points, Call("sum", (Call("[]", tuple(prices)),))), at=shared.points.at)

    # Levels that cost nothing

    def _given(self, item: BudgetItemSpec, spec: BudgetSpec) -> Expr:
        if item.given_ is None:
            return Literal(0)
        if (level := level_named(item.given_, spec)) is not None:
            return Literal(level, at=item.given_.at)
        if is_prose(item.given_):
            hint = f"Give the level that it starts at, or put `description: {item.given_}` on a line under its name."
            raise fault("this is not a level", item.given_.at, hint)
        formula = self.compiler.formula(item.given_)
        if self.library.rolls(formula):
            raise fault("a level cannot be rolled here", item.given_.at, "Roll it in a derived value, and name that.")
        if not fixed_value(formula, self.library):
            return formula
        given = self.values.fixed(formula)
        if not isinstance(given.value, int) or given.value < 0 or (spec.steps and given.value >= len(spec.steps)):
            raise fault(f"`given` cannot be `{item.given_}`", item.given_.at, "Give one of the levels, such as 1.")
        return given

    def _free_level(self, id: str, spec: BudgetSpec) -> Expr:
        """What is given to everyone, and what the character's choices give."""
        given = self._given(spec.over[id], spec)
        if id not in self._gifts:
            return given
        level = Call("max", (Literal(0), Call("sum", (given, *self._gifts[id]))), at=self._gifts[id][0].at)
        high = self.library.values[id].high
        return Call("min", (level, high), at=level.at) if high else level

    def give(self, gifts: Mapping[str, list[Expr]]) -> None:
        """By item, the levels that choices give. Those are compiled after the budgets."""
        self._gifts = dict(gifts)
        for id, spec in self.specs.items():
            if gifts.keys() & spec.over.keys() and f"{id}_left" in self.library.values:
                self.deals[id] = replace(self.deals[id], points=self._spendable(spec))
                for item in gifts.keys() & spec.over.keys():
                    self.library.values[item] = replace(self.library.values[item], low=self._free_level(item, spec))
                for budget in filter(None, (id, self._sharer_of(id))):
                    self.library.values[f"{budget}_left"] = self._left(budget)

    def _price(self, spec: BudgetSpec, level: Expr) -> Expr:
        return self.scores.cost(spec.cost, spec.key, level)

    def _spendable(self, spec: BudgetSpec) -> Expr:
        """The points, and the price of the levels that are free."""
        assert spec.points
        points = self.scores.points(spec.points)
        free = (id for id, item in spec.over.items() if item.given_ or id in self._gifts)
        prices = [self._price(spec, self._free_level(id, spec)) for id in free]
        return Call("sum", (points, *prices), at=points.at) if prices else points

    # The values

    def _item(self, id: str, own: BudgetItemSpec, budget: str) -> Variable:
        spec = self.specs[budget]
        steps = tuple(map(str, spec.steps or ()))
        high = Literal(len(steps) - 1) if steps else self.compiler.formula(spec.max) if spec.max else None
        low = self._given(own, spec)
        # Only now, so that a fault in the budget does not hide the item's own.
        self.compiler.require("deal", budget, None)
        self.values.refine(id, menu=steps, type=LevelType())
        if isinstance(low, Literal):
            self.values.refine(id, given=low.value or None)
        else:
            self.raises.append(Raise(id, low, follows=True))
            # The blank sheet cannot hold this level, so it says how to find it.
            self.values.refine(id, description=str(own.description or in_words(low, self.library)))
        variable = Variable(id=id, label=own.name, blank_is_zero=True, steps=steps, dealt=True, low=low, high=high)
        return self.scores.marked(self._counted_as_printed(variable), spec)

    def _counted_as_printed(self, item: Variable) -> Variable:
        """In formulas the step `d8` is 8, and `+2` is 2. A first step such as `none` is 0."""
        faces = [_face_of(step) for step in item.steps]
        if len(faces) < 2 or None in faces[1:] or faces == list(range(len(faces))):
            return item
        place = Call("+", (Name(item.id), Literal(1)))
        counted = Variable(
            id=f"{item.id}__counted",
            label=item.label,
            rule=Call("item", (Literal((faces[0] or 0, *faces[1:])), place)),
            kind="die" if _DIE_STEP.fullmatch(item.steps[1]) else "number",
            signed=any(step.startswith("+") for step in item.steps),
            steps=item.steps[:1] if faces[0] is None and 0 not in faces else (),
        )
        self.library.values[counted.id] = counted
        return replace(item, counts_as=counted.id)

    def _declare_aspects(self, item: str, own: BudgetItemSpec, spec: BudgetSpec) -> None:
        aspects = merge(BudgetItemSpec(derived=spec.derived), own).derived
        for name, aspect in aspects.items():
            placed = aspect.with_keys(key=text_at(f"{own.key} {aspect.key}", aspect.key.at))
            others = [other for other in aspects if other != name]
            make = partial(self._aspect, item, name, f"{own.name} {aspect.name}", placed, others)
            shown = {"label": aspect.name, "group": "budget", "role": "aspect", "owner": item}
            self.values.declare(f"{item}_{name}", placed, make, **shown)

    def _aspect(self, item: str, name: str, label: str, spec: AspectSpec, others: list[str]) -> Variable:
        aliases = {other: Name(f"{item}_{other}") for other in others if other not in self.compiler.declared["value"]}
        score = self.compiler.link(Name(item, at=spec.key.at))
        return self.values.worked_out(f"{item}_{name}", label, spec, {SCORE: score, **aliases})

    def _left(self, id: str) -> Variable:
        self.compiler.require("deal", id, None)
        owner = make_id(self.specs[id].shares or id)
        spec, shared = self.specs[owner], self.deals[owner].shared
        for item in spec.over:
            self.compiler.require("value", item, None)
        at = self.specs[id].key.at
        spent = Call("sum", tuple(self._price(spec, Name(item)) for item in spec.over), at=at)
        rule = Call("-", (self._spendable(spec), spent), at=at)
        if shared and id == owner:
            rule = Call("+", (rule, self._paid_by(shared, spec)), at=at)
        elif shared:
            rule = Call("-", (shared.points, self._paid_by(shared, spec)), at=at)
        return Variable(id=f"{id}_left", label=self.specs[id].name, rule=rule, written=rule)
