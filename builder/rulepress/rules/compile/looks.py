"""Refuses a key that would do nothing for the type of value that it stands on."""

from rulepress.diagnostics import fault
from rulepress.schema.shapes import Spec

SUITED = {
    "lines": ("text", "picture"),
    "slots": ("list",),
    "boxes": ("track",),
    "ticks": ("track",),
    "items": ("list", "text"),
    "signed": ("number", "track"),
    "fraction": ("number", "text"),  # A cell such as 1/4 is kept as text, so that it prints as typed.
    "min": ("number", "die", "track"),
    "max": ("number", "die", "track"),
}
"""By key, the types that it shapes."""
ROOM = ("lines", "slots", "boxes", "ticks")


def check_looks(spec: Spec, type_name: str) -> None:
    for key, types in SUITED.items():
        if getattr(spec, key, None) and type_name not in types:
            fitting = [other for other, suited in SUITED.items() if type_name in suited and other in ROOM]
            hint = (
                f"Write `{fitting[0]}` in its place."
                if fitting and key in ROOM
                else f"Remove it. It suits `type: {types[0]}`."
            )
            raise fault(f"`{spec.key}` is of the type `{type_name}`, so it has no `{key}`", spec.key.at, hint)
