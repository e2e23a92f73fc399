"""What every reader of data gives."""

from dataclasses import dataclass, field

from rulepress.diagnostics import Position, fault
from rulepress.source import limits
from rulepress.source.yaml import Map, Text


class CommaDecimal(Text):
    """A cell from a spreadsheet that writes one and a half as 1,5."""


@dataclass
class Listing:
    entries: list[tuple[Text, Map]] = field(default_factory=list)
    """Each entry's name, with its fields by heading."""
    headings: list[Text] = field(default_factory=list)
    """A table's columns, the empty ones too."""
    notes: list[str] = field(default_factory=list)
    """The paths of the Markdown files that were read."""
    is_json: bool = False

    def add(self, name: Text, fields: Map) -> None:
        check_count(len(self.entries) + 1, name.at)
        self.entries.append((name, fields))


def check_count(entries: int, at: Position) -> None:
    if entries > limits.ENTRIES:
        raise fault(f"this collection has over {limits.ENTRIES:,} entries", at, "Split it into several collections.")


def heading_key(heading: str) -> str:
    return " ".join(heading.casefold().split())
