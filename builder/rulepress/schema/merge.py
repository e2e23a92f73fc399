"""Lays one file's keys over another's."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from rulepress.diagnostics import fault, nearest
from rulepress.formula.values import make_id
from rulepress.schema.shapes import Replacing, Spec
from rulepress.schema.spec import RulesSpec
from rulepress.source.yaml import Text

_Spec = TypeVar("_Spec", bound=Spec)


def merge(base: _Spec, over: Spec) -> _Spec:
    """`base` with whichever of its keys `over` gives."""
    values, fields = base.given(), type(base).model_fields
    rivals = [base.spellings()[key] for key in base.RIVALS]
    for name, value in over.given().items():
        if name in fields and (name != "key" or not base.key):
            if name in rivals:
                values = {key: kept for key, kept in values.items() if key == name or key not in rivals}
            values[name] = _merged(values.get(name), value)
    return base.model_construct(**values)


def _merged(old: Any, new: Any) -> Any:
    if isinstance(old, Spec):
        return merge(old, new)
    if type(new) is dict and isinstance(old, dict):
        kind = Replacing if isinstance(old, Replacing) else dict
        return kind(old | {id: _merged(old.get(id), entry) for id, entry in new.items()})
    return new


def overlay(layers: Iterable[RulesSpec]) -> RulesSpec:
    rules = RulesSpec.model_construct()
    for layer in layers:
        for path in layer.remove or ():
            rules = _without(rules, _steps(path))
        rules = merge(rules, layer)
    return rules


def _steps(path: str) -> list[str]:
    return [
        make_id(step.partition("(")[0] if path.startswith(("functions", "rolls")) else step) for step in path.split(".")
    ]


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
    return node.model_construct(**values) if isinstance(node, Spec) else values


def check_removal(path: Text, others: Iterable[RulesSpec]) -> None:
    """A path must name something in one of the game's other files."""
    nodes: list[Any] = list(others)
    for depth, step in enumerate(_steps(path)):
        levels = [_children(node) for node in nodes]
        known = [key for level in levels for key in level if depth or key in RulesSpec.spellings()]
        if step not in known:
            raise fault(f"there is no `{path}` to remove", path.at, nearest(step, known, "entries here"))
        nodes = [level[step] for level in levels if step in level]
