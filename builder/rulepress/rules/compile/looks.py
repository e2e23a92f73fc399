"""Refuses a key about a value's place on the sheet where it would do nothing."""

from rulepress.diagnostics import fault
from rulepress.schema.shapes import Spec

SUITED = {
    "lines": ("text", "picture"),
    "slots": ("list",),
    "boxes": ("track",),
    "ticks": ("track",),
}
"""By key, the types that it shapes."""


def check_looks(spec: Spec, type_name: str) -> None:
    for key, types in SUITED.items():
        if getattr(spec, key, None) and type_name not in types:
            fitting = [other for other, suited in SUITED.items() if type_name in suited]
            hint = f"Write `{fitting[0]}` in its place." if fitting else f"Remove it. It suits `type: {types[0]}`."
            raise fault(f"`{spec.key}` is of the type `{type_name}`, so it has no `{key}`", spec.key.at, hint)
