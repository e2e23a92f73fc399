"""Finds overlaps, gaps and unreachable rows in a table."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import islice
from math import inf

from rulepress.diagnostics import Report, RulepressError
from rulepress.formula.display import display
from rulepress.formula.gaps import rows_covering
from rulepress.formula.library import Library, Row, Table
from rulepress.formula.odds import exact_odds
from rulepress.formula.ranges import Key, shared_value, show_numbers, show_span
from rulepress.formula.values import Number, show
from rulepress.rules.compile.keys import covers_digit_dice
from rulepress.rules.rows.table import Rows

FAULTS_TOLD = 5
"""Of one kind in one table."""


def check_table(table: Table, library: Library, report: Report) -> None:
    if table.listed or table.computed:
        return
    for first, second, shared in islice(_overlaps(table), FAULTS_TOLD):
        lines = " and ".join(str(row.at.line) for row in (first, second) if row.at)
        message = (
            f"the rows `{_keys(first)}` and `{_keys(second)}` of `{table.title}` both cover {shared}, on lines {lines}"
        )
        report.error(message, second.at, "Narrow one of them.")
    if table.key_count == 1 and not _check_die(table, library, report):
        _check_gaps(table, report)


def _keys(row: Row) -> str:
    return ", ".join(key.text for key in row.keys)


def _first_keys(table: Table) -> list[Key]:
    """With those of the rows that the edition hides, last."""
    return [*(row.keys[0] for row in table.rows), *(table.hidden_keys if isinstance(table, Rows) else ())]


def _overlaps(table: Table) -> Iterator[tuple[Row, Row, str]]:
    for pair in _neighbours(table):
        first, second = (table.rows[index] for index in sorted(pair))
        shared = list(map(shared_value, first.keys, second.keys))
        if None not in shared:
            yield first, second, ", ".join(filter(None, shared))


def _neighbours(table: Table) -> Iterator[tuple[int, int]]:
    """The rows that meet in their most varied key, found in one sweep."""
    keys = max(zip(*(row.keys for row in table.rows), strict=True), key=lambda column: len(set(column)))
    words: dict[str, list[int]] = {}
    for index, key in enumerate(keys):
        if not key.spans:
            alike = words.setdefault(key.text.lower(), [])
            yield from ((other, index) for other in alike)
            alike.append(index)
    reaching: list[tuple[Number | float, int]] = []
    for low, high, index in sorted((*span, index) for index, key in enumerate(keys) for span in key.spans):
        reaching = [(end, other) for end, other in reaching if low <= end]
        yield from ((other, index) for _, other in reaching if other != index)
        reaching.append((high, index))


def _check_die(table: Table, library: Library, report: Report) -> bool:
    """Returns whether the table has a die of its own to check against."""
    if not table.default or not library.rolls(table.default[0]) or library.inputs(table.default[0]):
        return False
    try:
        results = exact_odds(table.default[0], library)
    except RulepressError:
        return False
    die, found = display(table.default[0], library), rows_covering(_first_keys(table), results)
    if missed := [result for result, places in found.items() if not places]:
        numbers = [result for result in missed if isinstance(result, int)]
        listed = show_numbers(numbers) if numbers else show(tuple(missed[:FAULTS_TOLD]))
        report.error(
            f"{die} can roll {listed}, which no row of `{table.title}` covers", table.at, "Add or widen a row."
        )
    reached = {place for places in found.values() for place in places}
    for row in islice((row for place, row in enumerate(table.rows) if place not in reached), FAULTS_TOLD):
        hint = "Change the row or the die." if row.keys[0].spans else "Write a number or a range, such as 3-5 or 12+."
        report.warn(f"{die} cannot reach the row `{_keys(row)}` of `{table.title}`", row.at, hint, "unreachable rows")
    return True


def _check_gaps(table: Table, report: Report) -> None:
    spans = sorted(((span, row) for row in table.rows for span in row.keys[0].spans), key=lambda pair: pair[0])
    if not spans or any(end % 1 for span, _ in spans for end in span if abs(end) != inf):
        return
    if covers_digit_dice(_first_keys(table)):
        return
    # A gap can only start just after a row.
    starts = {int(high) + 1 for (_, high), _ in spans if high < spans[-1][0][0]}
    gaps, lows = [], [low for (low, _), _ in spans]
    for start in sorted(
        starts - {start for start, places in rows_covering(_first_keys(table), starts).items() if places}
    ):
        (low, _), row = spans[bisect_left(lows, start)]
        gaps.append((start, int(low) - 1, row))
    # Single numbers far apart, such as sizes or prices, are not meant to be a run.
    ranged = any(low != high for (low, high), _ in spans)
    if ranged or sum(high - low + 1 for low, high, _ in gaps) * 4 <= len(spans):
        for low, high, row in gaps[:FAULTS_TOLD]:
            message = f"no row of `{table.title}` covers {show_span(low, high)}"
            report.warn(message, row.at, "Add or widen a row.", "gaps in tables")
