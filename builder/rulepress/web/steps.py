"""A game's steps as JSON, for script/steps.js. script/step-data.d.ts describes it."""

import json
from collections.abc import Iterable, Iterator, Mapping
from pathlib import PurePath
from typing import Any

from rulepress.formula.choices import Choice, Option
from rulepress.formula.script.portable import Code, NotPortableError
from rulepress.formula.script.rolling import RollingExporter
from rulepress.formula.tree import Call, Expr, Literal
from rulepress.rules.dependencies import Dependencies
from rulepress.rules.legality.reasons import conditions_in, wording
from rulepress.rules.model import Rules
from rulepress.rules.steps import Advancement, Deal, Gain
from rulepress.source import limits

Json = dict[str, Any]
_PLAIN_OPTION = Option(Literal(None))


def export_steps(rules: Rules, exporter: RollingExporter, wanted: Iterable[str] | None = None) -> Json | None:
    """The steps that the `wanted` values need, which are all unless told. None if a script cannot take one of them."""
    try:
        return _StepExporter(rules, exporter, list(rules.values if wanted is None else wanted)).data()
    except NotPortableError:
        return None


def _present(data: Json) -> Json:
    """Without what is absent, which is most."""
    return {key: value for key, value in data.items() if not (value is None or value is False or value == "")}


class _StepExporter:
    def __init__(self, rules: Rules, exporter: RollingExporter, wanted: list[str]) -> None:
        self.rules, self.steps, self.library, self.exporter = rules, rules.steps, rules.library, exporter
        self.dependencies = Dependencies(rules.library, rules.steps.deals, empty=rules.steps.after_paths)
        self.wanted = wanted
        self.formulas: list[Code] = []
        self.reasons: dict[int, list[tuple[int, str]]] = {}
        self._places: dict[object, int] = {}
        self.ids = self._needed()

    def _needed(self) -> list[str]:
        """Each after all that it rests on. Those that a life path needs come first."""
        advancement = self.steps.advancement.values()
        gains = [gain for one in advancement for gain in one.gains]
        formulas = [*self.rules.conditions.values(), self.steps.best_first, *(one.condition for one in advancement)]
        formulas += [formula for gain in gains for formula in (gain.amount, gain.highest)]
        roots = [*self.steps.before_paths, *self.steps.after_paths, *self.wanted, *self.steps.advancement]
        roots += [id for gain in gains for id in self.rules.raised_by(gain)]
        ids: list[str] = []
        while len(found := self.dependencies.in_order([*roots, *self.dependencies.named_in(formulas)])) > len(ids):
            ids = found
            roots += [other for id in ids for other in self._companions(id)]
            formulas += [limit for id in ids for limit in (self.library.values[id].low, self.library.values[id].high)]
            formulas += [one for id in ids if (later := self.steps.later_choices.get(id)) for one in later.formulas()]
            formulas += [one.amount for one in self.steps.raises if one.target in ids]
        return ids

    def _companions(self, id: str) -> list[str]:
        """The values that are dealt together with one, and what is left of their budget."""
        if not (deal := self.dependencies.deal_ids.get(id)):
            return []
        return [*self.steps.deals[deal].members, *([f"{deal}_left"] if deal in self.rules.budgets else [])]

    def formula(self, expr: Expr | None) -> int | None:
        """Its place in `formulas`. Equal ones share a place, unless they roll."""
        if expr is None:
            return None
        code = self.exporter.code(expr)
        key = id(expr) if self.library.rolls(expr) else json.dumps(code)
        if key not in self._places:
            self._places[key] = len(self.formulas)
            self.formulas.append(code)
        return self._places[key]

    def condition(self, expr: Expr) -> int | None:
        """As `formula`, and notes each of its parts in words."""
        place = self.formula(expr)
        if place is not None and place not in self.reasons and not isinstance(expr, Literal):
            parts = (one for one in conditions_in(expr, self.library) if self.library.inputs(one.formula))
            self.reasons[place] = [(self.formula(one.formula) or 0, one.words) for one in parts]
        return place

    def data(self) -> Json:
        steps, needed = self.steps, set(self.ids)
        deals = {id: deal for id, deal in steps.deals.items() if needed.issuperset(deal.members)}
        choices = {id: choice for id in self.ids if (choice := self.library.values[id].choice)}
        firsts = {id: self._choice(choice) for id, choice in choices.items()}
        later = {id: self._choice(choice) for id, choice in steps.later_choices.items() if id in needed}
        raises = [one for one in steps.raises if one.target in needed and one.target not in steps.following]
        return {
            "wanted": self.wanted,
            "values": {id: self._value(id) for id in self.ids},
            "order": list(self._order()),
            "choices": firsts,
            "laterChoices": {id: None if data == firsts[id] else data for id, data in later.items()},
            "deals": {id: self._deal(deal) for id, deal in deals.items()},
            "playersSwaps": self._deal(steps.players_swaps)
            if self._has_players_swaps() and steps.players_swaps
            else None,
            "budgets": {
                id: {"label": budget.label, "points": self.formula(budget.points)}
                for id, budget in self.rules.budgets.items()
                if id in deals or any(deal.shared and deal.shared.id == id for deal in deals.values())
            },
            "attributes": [id for id in self.rules.attributes if id in needed],
            "bestFirst": self.formula(steps.best_first),
            "raises": [
                {"target": one.target, "amount": self.formula(one.amount), "source": one.source, "follows": one.follows}
                for one in raises
            ],
            "counters": [self._advancement(one) for one in steps.advancement.values()],
            "growing": [id for id in steps.growing if id in deals or id in later],
            "beforePaths": list(steps.before_paths),
            "afterPaths": list(steps.after_paths),
            "conditions": [(self.formula(one), wording(one, self.library)) for one in self.rules.conditions.values()],
            "limits": {"attempts": limits.ATTEMPTS, "advances": limits.ADVANCES, "purchases": limits.PURCHASES},
            "mostBought": limits.SLOTS,
            "reasons": self.reasons,
            "formulas": self.formulas,
        }

    def _has_players_swaps(self) -> bool:
        return bool(self.steps.players_swaps and set(self.ids).issuperset(self.steps.players_swaps.members))

    def _value(self, id: str) -> Json:
        variable, info = self.library.values[id], self.rules.values.get(id)
        self.exporter.value(id)
        is_drawn = isinstance(variable.rule, Call) and variable.rule.name == "draw"
        is_raised = bool(variable.raised_by)
        data: Json = {
            "label": variable.label,
            "rule": None if is_drawn else self.formula(variable.rule),
            "low": self.formula(variable.low),
            "high": self.formula(variable.high),
            "base": variable.unraised,
            "raisedBy": self.formula(variable.raised_by) if id in self.steps.following else None,
            "deal": self.dependencies.deal_ids.get(id),
            "follows": id in self.steps.following,
            "isField": bool(info and info.group == "field"),
            "isTally": bool(info and info.group == "field" and not info.calculated and not is_raised),
        }
        if self.steps.advancement and info and (variable.low or variable.high or variable.kind in ("number", "die")):
            low, widest = self.rules.later_limits(id, None)
            own = self.rules.later_limits(id, Gain(target=id, kind="add", amount=Literal(0))).high
            later = [self.formula(limit) for limit in (low, own, widest)]
            data["later"] = later if later != [None] * len(later) else None
        return _present(data)

    def _order(self) -> Iterator[Json]:
        """What a player is asked, or shown being rolled."""
        before, told = set(self.steps.before_paths), set[str]()
        swaps = self.steps.players_swaps if self._has_players_swaps() else None
        swapped = set(map(self.dependencies.base_of, swaps.members)) if swaps else set()
        ids = self.dependencies.in_order([*self._as_written(), *self.ids])
        for id in (*(id for id in ids if id in before), None, *(id for id in ids if id not in before)):
            if id is None:
                yield from [{"kind": "paths", "id": ""}] if self.steps.life_paths else ()
                continue
            variable, deal = self.library.values[id], self.dependencies.deal_ids.get(id)
            if deal or id in swapped:
                if (deal or "") not in told:
                    yield {"kind": "deal", "id": deal} if deal else {"kind": "swaps", "id": id}
                told.add(deal or "")
            elif id in self.steps.after_paths:
                continue
            elif variable.choice and variable.choice.count != Literal(0):
                yield {"kind": "choice", "id": id}
            elif variable.rule and self.library.rolls(variable.rule):
                yield {"kind": "roll", "id": id, "words": wording(variable.written or variable.rule, self.library)}

    def _as_written(self) -> list[str]:
        """The values that are dealt, chosen or rolled: those of game.yaml from the top, then its overlays'."""
        needed, places = set(self.ids), {}
        for id, info in self.rules.values.items():
            base = self.library.values[self.dependencies.base_of(id)]
            is_asked = (
                base.choice or base.id in self.dependencies.deal_ids or (base.rule and self.library.rolls(base.rule))
            )
            if is_asked and info.at and base.id in needed:
                places[base.id] = (
                    PurePath(info.at.file).name != "game.yaml",
                    info.at.file,
                    info.at.line,
                    info.at.column,
                )
        return sorted(places, key=places.__getitem__)

    def _choice(self, choice: Choice) -> Json:
        formulas = {
            name: self.formula(getattr(choice, name)) for name in ("count", "points", "among", "without", "die")
        }
        data = {
            "id": choice.id,
            "options": list(map(self._option, choice.options)),
            "method": choice.method,
            "several": choice.several,
            "slots": choice.slots,
            "given": self.formula(Literal(choice.given)),
            "amongWords": wording(choice.among, self.library) if choice.among else None,
            "isUnlisted": choice.is_unlisted,
            "isRolled": choice.is_rolled,
            "looksBack": choice.looks_back,
            "shutOut": sorted(choice.shut_out) or None,
        }
        return _present(data | formulas)

    def _option(self, option: Option) -> Json:
        own = {name: getattr(option, name) for name in Option.FORMULAS}
        unusual = {name: one for name, one in own.items() if name == "name" or one != getattr(_PLAIN_OPTION, name)}
        data: Json = {
            name: self.condition(one) if name == "where" else self.formula(one) for name, one in unusual.items()
        }
        return _present(data | {"words": sorted(option.words), "size": None if option.size == 1 else option.size})

    def _conditions(self, where: Mapping[str, Expr]) -> Json:
        return {id: self.condition(one) for id, one in where.items()}

    def _deal(self, deal: Deal) -> Json:
        bases = [self.library.values[self.dependencies.base_of(id)] for id in deal.members]
        data = {
            "members": list(deal.members),
            "arrays": list(map(self.formula, deal.arrays)),
            "roll": self.formula(deal.roll),
            "swaps": deal.swaps,
            "points": self.formula(deal.points),
            "costs": {id: self.formula(cost) for id, cost in deal.costs.items()},
            "where": self._conditions(deal.where),
            "bestFirst": self.formula(deal.best_first),
            "haveOneRange": len({(base.low, base.high) for base in bases}) == 1,
        }
        if shared := deal.shared:
            data["shared"] = {
                "id": shared.id,
                "points": self.formula(shared.points),
                "where": self._conditions(shared.where),
            }
        return _present(data)

    def _advancement(self, advancement: Advancement) -> Json:
        rewards = [
            {"label": reward.label, "levels": reward.levels, "gains": list(map(self._gain, reward.gains))}
            for reward in advancement.rewards
        ]
        return {
            "id": advancement.counter,
            "label": self.rules.values[advancement.counter].label,
            "start": advancement.start,
            "isPath": bool(advancement.condition),
            "condition": self.formula(advancement.condition),
            "rewards": rewards,
        }

    def _gain(self, gain: Gain) -> Json:
        budget, info = self.rules.budgets.get(gain.target), self.rules.values.get(gain.target)
        data = {
            "target": gain.target,
            "label": budget.label if budget else info.label if info else "",
            "kind": gain.kind,
            "amount": self.formula(gain.amount),
            "words": wording(gain.amount, self.library),
            "highest": self.formula(gain.highest),
            "isInFormula": gain.is_in_formula,
            "rolls": self.library.rolls(gain.amount),
        }
        return _present(data)
