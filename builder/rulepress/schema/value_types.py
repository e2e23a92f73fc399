"""The types that a field may have."""

FIELD_TYPES = (
    "text",
    "number",
    "tick",
    "list",
    "track",
    "die",
)
"""Each is the name of a module in rules/types/, whose `TYPE` is its class."""
