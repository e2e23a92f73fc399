"""A collection's entries and fields, as plain data."""

from collections.abc import Mapping
from dataclasses import dataclass

from rulepress.diagnostics import Position
from rulepress.source.yaml import Node, Text

NAMING_FIELDS = ("label", "name")
"""Either gives an entry a printed name other than its key."""


@dataclass(frozen=True, eq=False)
class Entry:
    """One entry."""

    id: str
    key: Text
    name: str
    fields: Mapping[str, Node]

    @property
    def at(self) -> Position:
        return self.key.at


@dataclass(frozen=True, kw_only=True)
class EntryField:
    id: str
    label: str
    type: str
    """text, number, tick or list."""
    at: Position
    unit: str = ""
    hidden: bool = False
    declared: bool = False
    """Is listed under `fields` or `derived`."""
    typed: bool = False
    """Its type was given, and not found."""
    formula: Text | None = None
