"""A table that the rules give, as `rule-table.html` prints it. Every text in it is HTML."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rulepress.book.parts import Fragment


@dataclass(frozen=True)
class TableLine:
    cells: Sequence[str]
    is_named: bool = False
    """Its first cell is the name of a thing."""
    is_minor: bool = False
    """It adds to the row above."""
    remark: str = ""
    """On the first cell."""


def table_part(title: str, headings: Sequence[str], rows: Iterable[TableLine], note: str = "") -> Fragment:
    return Fragment("rule-table.html", {"title": title, "headings": headings, "rows": list(rows), "note": note})
