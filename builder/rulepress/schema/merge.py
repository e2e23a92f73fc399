"""Lays one file's keys over another's."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar

from rulepress.diagnostics import fault, nearest
from rulepress.formula.values import make_id
from rulepress.schema.collections import removal_steps
from rulepress.schema.shapes import Keeping, Replacing, Spec
from rulepress.schema.spec import GROUPS, Named, RulesSpec, SheetSpec
from rulepress.source.yaml import Text

_Spec = TypeVar("_Spec", bound=Spec)
SHARED_WITH_KINDS = ("constants", "functions", "tables", "rolls", "collections", "units")


def merge(base: _Spec, over: Spec) -> _Spec:
    """`base` with whichever of its keys `over` gives."""
    values, fields = base.given(), type(base).KEYS
    rivals = [base.spellings()[key] for key in base.RIVALS]
    for name, value in over.given().items():
        if name in fields and (name != "key" or not base.key):
            if name in rivals:
                values = {key: kept for key, kept in values.items() if key == name or key not in rivals}
            values[name] = _merged(values.get(name), value)
    return type(base)(**values)


def _merged(old: Any, new: Any) -> Any:
    if isinstance(old, Spec):
        return merge(old, new)
    if isinstance(new, Keeping) and isinstance(old, dict):
        return Keeping(old | {id: entry for id, entry in new.items() if id not in old})
    if type(new) is dict and isinstance(old, dict):
        kind = Replacing if isinstance(old, Replacing) else dict
        return kind(old | {id: _merged(old.get(id), entry) for id, entry in new.items()})
    return new


def overlay(layers: Iterable[RulesSpec]) -> RulesSpec:
    """What is removed stays so until a later layer gives it anew. To relabel or adjust it is not to do that."""
    rules, removed = RulesSpec(), list[list[str]]()
    for layer in layers:
        own = [_steps(path) for path in layer.remove or ()]
        for steps in removed:
            if steps not in own and not _found(rules, steps) and _only_adjusts(_found(layer, steps)):
                layer = _without(layer, steps)
        for steps in own:
            rules = _without(rules, steps)
        rules, removed = merge(rules, layer), removed + own
    return rules


def without_idle_labels(edition: RulesSpec, beneath: RulesSpec, others: Sequence[RulesSpec]) -> RulesSpec:
    """An edition may relabel what only some genres or playbooks have, and does not thereby give it to the rest."""
    for group in GROUPS:
        for id, entry in getattr(edition, group).items():
            relabels = entry.label and entry.given().keys() <= {*Named.KEYS}
            if relabels and id not in getattr(beneath, group) and any(id in getattr(other, group) for other in others):
                edition = _without(edition, [group, id])
    return edition


def shared_with_kinds(layer: RulesSpec) -> RulesSpec:
    """A file's rules without what describes a character."""
    kept = {name: value for name, value in layer.given().items() if name in SHARED_WITH_KINDS}
    removed = tuple(path for path in layer.remove or () if _steps(path)[0] in SHARED_WITH_KINDS)
    if layer.sheet and layer.sheet.paper:
        kept["sheet"] = SheetSpec(paper=layer.sheet.paper)
    return RulesSpec(**kept, remove=removed)


def _found(node: object, steps: list[str]) -> object:
    for step in steps:
        node = _children(node).get(step)
    return node


def _only_adjusts(entry: object) -> bool:
    if not isinstance(entry, Spec):
        return False
    keys = _children(entry).keys()
    return bool(keys) and keys.isdisjoint(entry.CORE or (entry.SHORT, *entry.RIVALS))


def _steps(path: str) -> list[str]:
    if make_id(path.partition(".")[0]) == "collections":
        return removal_steps(path)
    words = path.split(".")
    steps = [make_id(word.partition("(")[0] if path.startswith(("functions", "rolls")) else word) for word in words]
    if steps[0] == "advancement" and steps[2:3] == ["at"] and steps[3:]:
        steps[3] = words[3]  # Levels such as `4, 8` are kept as typed.
    return steps


def _children(node: object) -> Mapping[str, Any]:
    if isinstance(node, Spec):
        given = node.given()
        return {key: given[name] for key, name in node.spellings().items() if name in given}
    return node if type(node) in (dict, Replacing) else {}  # type: ignore[return-value]


def _without(node: Any, steps: list[str]) -> Any:
    if steps[0] not in _children(node):
        return node
    values, name = (
        (node.given(), node.spellings()[steps[0]]) if isinstance(node, Spec) else (type(node)(node), steps[0])
    )
    if len(steps) == 1:
        del values[name]
    else:
        values[name] = _without(values[name], steps[1:])
    return type(node)(**values) if isinstance(node, Spec) else values


def check_removal(path: Text, others: Iterable[RulesSpec]) -> None:
    """A path must name something in one of the game's other files."""
    nodes: list[Any] = list(others)
    for depth, step in enumerate(_steps(path)):
        levels = [_children(node) for node in nodes]
        known = [key for level in levels for key in level if depth or key in RulesSpec.spellings()]
        if step not in known:
            raise fault(f"there is no `{path}` to remove", path.at, nearest(step, known, "entries here"))
        nodes = [level[step] for level in levels if step in level]
