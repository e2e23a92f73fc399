"""Refuses a key that can do nothing, because no file of the game gives the key that it works with."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from rulepress.diagnostics import Position, Report
from rulepress.schema.shapes import Spec
from rulepress.schema.spec import ColumnSpec, EveryAttributeSpec, FieldSpec, RulesSpec
from rulepress.source.yaml import Text

_SOURCES = ("from", "table", "collection")
WORKS_WITH: Mapping[type[Spec], Mapping[str, Sequence[str]]] = {
    EveryAttributeSpec: {"swaps": ("roll",), "cost": ("points",), "best_first": ("array", "points", "swaps")},
    FieldSpec: {"row_names": ("names",)},
    ColumnSpec: {
        **dict.fromkeys(("where", "pick", "points", "cost", "menu"), _SOURCES),
        **dict.fromkeys(("needs", "repeats", "without", "weight", "prefer"), ("pick", "points")),
    },
}
"""For each key, those of which one must stand with it."""
SPOILT_BY: Mapping[type[Spec], Mapping[str, Sequence[str]]] = {
    ColumnSpec: {"start": ("formula", "pick", "points"), "given": ("formula",)},
}
"""For each key, those that leave it nothing to do if they stand right beside it."""


def check_idle_keys(layers: Iterable[RulesSpec], report: Report) -> None:
    layers = list(layers)
    alike: dict[tuple[str, ...], list[Spec]] = {}
    for path, spec in (found for layer in layers for found in _specs_in(layer)):
        alike.setdefault(path, []).append(spec)
    gained = {id for layer in layers for id in _gained_in(layer)}
    for specs in alike.values():
        anywhere = {key for spec in specs for key in _keys_of(spec)}
        for spec in specs:
            for key, at in _keys_of(spec).items():
                # Advances put their points into the best attributes first.
                is_for_advances = key == "best_first" and "attributes" in gained
                if not is_for_advances and (hint := _why_idle(spec, key, anywhere)):
                    report.error(f"`{key}` does nothing here", at, hint)


def _why_idle(spec: Spec, key: str, anywhere: set[str]) -> str:
    needed = WORKS_WITH.get(type(spec), {}).get(key)
    if needed and anywhere.isdisjoint(needed):
        return f"It works with {' or '.join(f'`{other}`' for other in needed)}. Add that, or remove it."
    if rival := next((other for other in SPOILT_BY.get(type(spec), {}).get(key, ()) if other in _keys_of(spec)), None):
        return f"`{rival}` settles the value already. Remove one of them."
    if isinstance(spec, EveryAttributeSpec) and key == "label":
        return "Give each attribute its own."
    return ""


def _specs_in(layer: RulesSpec) -> Iterator[tuple[tuple[str, ...], Spec]]:
    if layer.every_attribute:
        yield ("every_attribute",), layer.every_attribute
    for id, field in layer.fields.items():
        yield (id,), field
        yield from (((id, name), column) for name, column in field.columns.items())


def _gained_in(layer: RulesSpec) -> Iterator[str]:
    for advancement in layer.advancement.values():
        for rewards in (advancement.each, *advancement.at.values()):
            yield from (target for id, reward in rewards.items() for target in reward.one_of or [id])


def _keys_of(spec: Spec) -> dict[str, Position]:
    """As they are typed, each with its value's place."""
    given = spec.given()
    values = {key: given[name] for key, name in spec.spellings().items() if name in given}
    firsts = {key: value[0] if isinstance(value, tuple) and value else value for key, value in values.items()}
    return {key: first.at if isinstance(first, Text) else spec.key.at for key, first in firsts.items()}
