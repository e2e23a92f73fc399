"""What every reader of data gives."""

from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction

from rulepress.diagnostics import Position, fault
from rulepress.source import limits
from rulepress.source.data.looks import STRUCK
from rulepress.source.yaml import Map, Text

LONGEST_DECIMAL = 10**9


class StoredNumber(Text):
    """What a workbook or a JSON file stores as a number. It prints as shown, such as 1,500 gp, and counts in full."""

    number: Fraction


def with_number(shown: Text, number: Decimal) -> Text:
    """Percentages are text, as they are in any other file, and so is a number that is struck out."""
    if shown.endswith(("%", STRUCK)):
        return shown
    cell = StoredNumber(shown)
    cell.at, cell.number = shown.at, Fraction(number)
    if cell.number.denominator > LONGEST_DECIMAL:  # A third is stored as 0.333333333333333.
        cell.number = cell.number.limit_denominator(LONGEST_DECIMAL)
    return cell


@dataclass
class Listing:
    entries: list[tuple[Text, Map]] = field(default_factory=list)
    """Each entry's name, with its fields by heading."""
    headings: list[Text] = field(default_factory=list)
    """A table's columns, the empty ones too."""
    columns: list[Text] = field(default_factory=list)
    """All of a table's headings in order, with `name_heading` among them."""
    name_heading: Text | None = None
    hidden: list[Text] = field(default_factory=list)
    """The headings of a workbook's hidden columns."""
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
