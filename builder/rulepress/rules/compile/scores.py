"""Compiles attributes with the values that they own."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from rulepress.diagnostics import Position, RulepressError, fault
from rulepress.formula.display import display, fixed_value
from rulepress.formula.kinds import extremes
from rulepress.formula.library import Variable
from rulepress.formula.operations import LADDER, items, number, whole_at
from rulepress.formula.prose import in_words
from rulepress.formula.tree import Call, Expr, Literal, Name, Parameter
from rulepress.formula.values import Value, is_number, typeset
from rulepress.rules.compile.compiler import SCORE
from rulepress.rules.compile.declarations import DIE_SIZE, ValueMaker
from rulepress.rules.compile.looks import check_looks
from rulepress.rules.steps import SCORES, Deal
from rulepress.rules.types.track import TrackType
from rulepress.schema.merge import merge
from rulepress.schema.spec import AspectSpec, AttributeSpec, BudgetSpec, EveryAttributeSpec, readable
from rulepress.source import limits
from rulepress.source.yaml import Text, text_at

ATTRIBUTE = "attribute"
"""In what an attribute derives, that attribute's name."""
SIDES_PER_SIZE = 2

_UNBRACKETED = re.compile(r"[^(\[,]*,[^(\[]*")
_PROSE = re.compile(r"[^\W\d_]+(?:,? [^\W\d_]+)+\.?")


def is_prose(text: str) -> bool:
    return bool(_PROSE.fullmatch(text)) and not set(text.lower().split()) & {"if", "not"}


def wrong_length(length: int, members: Sequence[str], at: Position | None, hint: str = "") -> RulepressError:
    message = f"the array has {length} scores for {len(members)} attributes: {', '.join(members)}"
    return fault(message, at, hint or "Give one score for each attribute that has no `roll` of its own.")


class ScoreMaker:
    def __init__(self, values: ValueMaker, every: EveryAttributeSpec | None) -> None:
        self.values, self.compiler, self.library = values, values.compiler, values.library
        self.every = every or EveryAttributeSpec()
        self.deals: dict[str, Deal] = {}
        self.players_swaps: Deal | None = None
        self.summary = ""
        self.roll: Expr | None = None
        scores = [score for array in self.every.array or () for score in array]
        sized = scores and all(map(DIE_SIZE.fullmatch, scores))
        self._swaps = bool(self.every.roll and self.every.best_first and self.every.swaps not in (None, "0"))
        """Whether pre-rolled characters rearrange what they roll."""
        self._members: tuple[str, ...] = ()
        self._attributes: dict[str, EveryAttributeSpec] = {}
        self._usual_kind = self.every.type or ("die" if sized else "number")

    def attributes(self, specs: dict[str, AttributeSpec]) -> None:
        shared = type(self.every)(**{k: v for k, v in self.every.given().items() if k not in ("key", "label")})
        if self.every.points and self.every.type == "die" and not self.every.min:
            shared = shared.with_keys(min=text_at(f"d{LADDER[0]}", self.every.points.at))
        merged = self._attributes = {id: merge(shared, spec) for id, spec in specs.items()}
        if self.every.given().keys() & {"roll", "array", "points"}:
            self._members = tuple(id for id, spec in specs.items() if not spec.roll)
            self.compiler.declare("deal", SCORES, self.every.key, partial(self._scores, self._members))
        for spec in (self.every, *specs.values()):
            if spec.type:
                with self.compiler.report.collecting():
                    check_looks(spec.with_keys(boxes=None), spec.type)
        for id, spec in merged.items():
            self.values.declare(id, spec, partial(self._attribute, id, spec), group="attribute")
            if spec.plus:
                self.values.bonuses[id] = spec.plus
            self._aspects(id, id, spec, "aspect")
            if spec.track:
                self.values.current(id, spec, "attribute")
                self._aspects(id, f"{id}_current", spec, "current_aspect")

    def _scores(self, members: tuple[str, ...]) -> None:
        every = self.every
        if every.roll:
            self.roll = self.values.formula(every.roll, every.type)
            self.summary = in_words(self.roll, self.library)
            swaps = len(members) if every.swaps == "any" else int(every.swaps or 0)
            if not self._swaps:
                self.players_swaps = Deal(members=members, roll=self.roll, swaps=swaps) if swaps else None
                return
        deal = Deal(members=members, best_first=self.best_first())
        if every.roll:
            self.deals[SCORES] = replace(deal, roll=self.roll, swaps=swaps)
        elif every.points:
            points = self.points(every.points)
            self.summary = in_words(points, self.library)
            self.deals[SCORES] = replace(deal, points=points, costs=self._score_costs(every.points))
        else:
            arrays = tuple(self._array(texts, members) for texts in every.array or ((),))
            self.summary = " / ".join(map(self._printed, arrays))
            self.deals[SCORES] = replace(deal, arrays=arrays)

    def best_first(self) -> Expr | None:
        return self.values.formula(self.every.best_first) if self.every.best_first else None

    def _score_costs(self, points: Text) -> dict[str, Expr]:
        """Without a `cost`, each step above an attribute's lowest score costs one point."""
        if self.every.cost:
            return dict.fromkeys(self._members, self.cost(self.every.cost, points))
        costs: dict[str, Expr] = {}
        for id in self._members:
            spec = self._attributes[id]
            lowest = self.values.formula(spec.min, spec.type) if spec.min else Literal(0)
            above = Call("-", (Parameter(SCORE), lowest), at=points.at)
            costs[id] = Call("/", (above, Literal(SIDES_PER_SIZE)), at=points.at) if spec.type == "die" else above
        return costs

    def _array(self, texts: tuple[Text, ...], members: tuple[str, ...]) -> Expr:
        at = (texts[0] if texts else self.every.key).at
        if len(texts) == 1 and _UNBRACKETED.fullmatch(texts[0]):
            raise wrong_length(1, members, at, f"Write the list in brackets: [{texts[0]}].")
        parts = tuple(self.values.formula(text, self._usual_kind) for text in texts)
        array: Expr = Call("[]", parts, at=at)
        if fixed := fixed_value(array, self.library):
            scores = tuple(whole_at(self._coerced(score), at) for score in items([fixed.value]))
            array, length = Literal(scores, at=at), len(scores)
        elif any(self.compiler.kinds.of(part) == "list" for part in parts):
            return array
        else:
            length = len(parts)
        if members and length != len(members) and not self.compiler.lenient:
            raise wrong_length(length, members, at)
        return array

    def _coerced(self, score: Value) -> Value:
        return Variable(id=SCORE, kind=self._usual_kind, signed=bool(self.every.signed)).coerce(score)

    def _printed(self, array: Expr) -> str:
        if isinstance(array, Literal):
            return ", ".join(typeset(self._coerced(score)) for score in items([array.value]))
        return display(array, self.library)

    def points(self, text: Text) -> Expr:
        points = self.compiler.formula(text)
        if self.library.rolls(points):
            raise fault("points cannot be rolled here", text.at, "Roll them in a derived value, and name that.")
        return points

    def cost(self, text: Text | None, points: Text, item: Expr | None = None) -> Expr:
        """The price of the parameter `score` or, if `item` is given, of that value."""
        text = text or text_at(SCORE, points.at)
        cost = self.compiler.formula(text, aliases={SCORE: item}) if item else self.compiler.formula(text, [SCORE])
        if self.library.rolls(cost):
            raise fault("a cost cannot be rolled", text.at, "Work it out from `score`.")
        return cost

    def _attribute(self, id: str, spec: EveryAttributeSpec) -> Variable:
        dealt = id in self._members and (self._swaps or not spec.roll)
        if dealt:
            self.compiler.require("deal", SCORES, None)
        kind = spec.type or (self._usual_kind if dealt else None)
        if spec.roll and is_prose(spec.roll):
            hint = f"What follows an attribute's name is its roll. Put `description: {spec.roll}` on a line under it."
            raise fault("this is not a roll", spec.roll.at, hint)
        rule = self.values.formula(spec.roll, kind) if spec.roll else None
        variable = self.values.variable(id, spec.name, rule, spec, kind if rule else kind or "number")
        return self.marked(replace(variable, dealt=dealt, rule=None if dealt else variable.rule), spec)

    def marked(self, variable: Variable, spec: AttributeSpec | BudgetSpec) -> Variable:
        """Drawn as dots or boxes, if the author asks for them."""
        if not (spec.show or spec.boxes):
            return variable
        highest = fixed_value(variable.high, self.library) if variable.high else None
        boxes = self.values.count(spec.boxes) or (highest.value if highest else None)
        if variable.kind != "number" or not isinstance(boxes, int) or not 1 <= boxes <= limits.SLOTS:
            hint = "Say how many there are with `boxes`, such as `boxes: 5`. They suit a plain number."
            raise fault(f"`{spec.key}` cannot be drawn as {spec.show or 'boxes'}", spec.key.at, hint)
        self.values.refine(
            variable.id, type=TrackType(has_steps=bool(variable.steps)), show=spec.show or "", boxes=int(boxes)
        )
        return replace(variable, blank_is_zero=True)

    def _aspects(self, owner: str, score: str, spec: EveryAttributeSpec, role: str) -> None:
        for name, aspect in spec.derived.items():
            id = f"{score}_{name}"
            placed = aspect.with_keys(key=text_at(f"{spec.key} {aspect.key}", aspect.key.at))
            make = partial(self._aspect, owner, score, name, spec, placed, aspect.name)
            self.values.declare(id, placed, make, label=aspect.name, group="attribute", role=role, owner=owner)

    def _aspect(
        self, owner: str, score: str, name: str, attribute: EveryAttributeSpec, spec: AspectSpec, label: str
    ) -> Variable:
        beside = (
            other for other in attribute.derived if other != name and other not in self.compiler.declared["value"]
        )
        aliases: dict[str, Expr] = {SCORE: Name(score), **{other: Name(f"{score}_{other}") for other in beside}}
        if ATTRIBUTE not in self.compiler.declared["value"]:
            aliases.setdefault(ATTRIBUTE, Literal(readable(attribute.key)))
        self.compiler.require("value", score, None)
        variable = self.values.worked_out(f"{score}_{name}", f"{attribute.name} {label}", spec, aliases)
        if spec.signed is not None or variable.signed or variable.kind != "number" or not variable.rule:
            return variable
        cases = ({owner: value} for value in self._ends(owner, bool(attribute.track)))
        results = (result for known in cases for result in extremes(variable.rule, self.library, known))
        return replace(variable, signed=any(is_number(result) and number(result) < 0 for result in results))

    def match_signs(self) -> None:
        """What all attributes derive under one name is printed with signs for all of them, or for none."""
        for name in self.every.derived:
            owners = (id for id, spec in self._attributes.items() if name in spec.derived)
            open_to_it = [id for id in owners if self._attributes[id].derived[name].signed is None]
            ids = (f"{id}{state}_{name}" for id in open_to_it for state in ("", "_current"))
            alike = [self.library.values[id] for id in ids if id in self.library.values]
            if any(variable.signed for variable in alike):
                self.library.values |= {one.id: replace(one, signed=True) for one in alike if one.kind == "number"}

    def _ends(self, id: str, tracked: bool) -> list[Value]:
        """The lowest and highest scores that an attribute is likely to have."""
        variable = self.library.values[id]
        ends: list[Value] = []
        for array in self.deals[SCORES].arrays if variable.dealt else ():
            ends += map(variable.coerce, items(extremes(array, self.library)))
        if rule := variable.rule or variable.written:
            ends += extremes(rule, self.library)
        elif not ends:
            for limit in filter(None, (variable.low, variable.high)):
                ends += extremes(limit, self.library)
        return [*ends, 0] if tracked or not ends else ends
