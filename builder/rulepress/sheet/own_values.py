"""Values that only a sheet has: the usable length of a track, and the name on its later pages."""

import math
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from rulepress.diagnostics import RulepressError
from rulepress.formula.evaluate import Evaluator
from rulepress.formula.kinds import extremes
from rulepress.formula.library import Variable
from rulepress.formula.tree import Expr, Literal, Name
from rulepress.formula.values import Value
from rulepress.rules.model import NAME, Character, Rules, ValueInfo
from rulepress.rules.types.copy import CopyType
from rulepress.rules.types.meter import MeterType
from rulepress.rules.types.remainder import RemainderType
from rulepress.rules.types.track import TrackType
from rulepress.sheet.model import Field, Sheet
from rulepress.sheet.points import with_points_left


def with_sheet_values(rules: Rules, labels: Mapping[str, str]) -> Rules:
    """With the points that are left, and a box for each track's `max` that is a formula and is not shown already."""
    added = []
    for info in rules.values.values():
        limit, id = _limit(info, rules), f"{info.id}_max"
        if not limit or not rules.library.inputs(limit) or info.role == "cell" or id in rules.library.values:
            continue
        if isinstance(limit, Name) and limit.id in rules.values and limit.id not in rules.hidden:
            continue
        variable = Variable(id=id, label=f"{info.label} ({labels['max']})", rule=limit)
        box = ValueInfo(id=id, label=labels["max"], group="field", role="aspect", owner=info.id, calculated=True)
        added.append((variable, replace(box, type=RemainderType())))
    return with_points_left(_with(rules, added), labels)


def with_name_repeated(rules: Rules, sheet: Sheet, pages: int) -> tuple[Rules, Sheet]:
    """With a field for each page after the first, which follows the name."""
    if not any(field.id == NAME for field in sheet.fields()):
        return rules, sheet
    label = next(item.label for section in sheet.sections for item in section.items if item.id == NAME)
    ids = [f"{NAME}__page{number}" for number in range(2, pages + 1)]
    variables = (Variable(id=id, label=label, rule=Name(NAME), kind="text") for id in ids)
    infos = (ValueInfo(id=id, label=label, group="field", type=CopyType(), calculated=True) for id in ids)
    fields = tuple(Field(id, id, "text", label, optional=True) for id in ids)
    return _with(rules, zip(variables, infos, strict=True)), replace(sheet, repeated=fields)


def _with(rules: Rules, added: Iterable[tuple[Variable, ValueInfo]]) -> Rules:
    variables, infos = dict(rules.library.values), dict(rules.values)
    for variable, info in added:
        variables[info.id], infos[info.id] = variable, info
    if len(infos) == len(rules.values):
        return rules
    return replace(rules, library=replace(rules.library, values=variables), values=infos)


def _limit(info: ValueInfo, rules: Rules) -> Expr | None:
    """The `max` of an attribute or a budget only binds a new character."""
    is_track = info.group == "field" and isinstance(info.type, TrackType | MeterType)
    return rules.library.values[info.id].high if is_track else None


def usable_lengths(info: ValueInfo, rules: Rules, characters: Sequence[Character]) -> list[float]:
    """How far a track goes for each character or, with none, for one who has only what is given."""
    if not (limit := _limit(info, rules)):
        return [math.inf]
    if isinstance(limit, Literal) and isinstance(limit.value, int):
        return [limit.value]
    entered = (other for other in rules.values.values() if not other.calculated)
    given = {other.id: rules.library.values[other.id].coerce(other.given) for other in entered}
    return [_usable(limit, rules, known) for known in [character.values for character in characters] or [given]]


def track_lengths(rules: Rules, character: Character | None) -> tuple[float, ...]:
    """How far each track with a `max` goes for this character."""
    tracks = (info for info in rules.values.values() if _limit(info, rules))
    return tuple(usable_lengths(info, rules, [character] if character else [])[0] for info in tracks)


def _usable(limit: Expr, rules: Rules, known: Mapping[str, Value]) -> float:
    with suppress(RulepressError):
        if isinstance(usable := Evaluator(rules.library, known).evaluate(limit), int):
            return usable
    return min((end for end in extremes(limit, rules.library) if isinstance(end, int)), default=math.inf)
