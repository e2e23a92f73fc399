"""The types that a field may have, and the ways to draw each."""

FIELD_TYPES: dict[str, tuple[str, ...]] = {
    "text": (),
    "number": (),
    "tick": ("dots",),
    "list": ("grid",),
    "track": ("boxes", "dots", "clock", "meter"),
    "die": (),
    "rows": (),
    "picture": (),
}
"""Each is the name of a module in rules/types/, whose `TYPE` is its class, with what `show` may say of it."""
SHOWS = tuple(dict.fromkeys(show for shows in FIELD_TYPES.values() for show in shows))
