"""Proofreads roll tables typed as plain Markdown: a first column headed by a die."""

import re
from collections import defaultdict
from itertools import product

from rulepress.diagnostics import RulepressError
from rulepress.document.elements import Element, line_in, text_of
from rulepress.document.scope import Scope
from rulepress.document.tables import rows_of
from rulepress.formula.ranges import Key, parse_key, show_numbers

_DIE = re.compile(r"(?:roll:? )?\(?([1-9]?)[dдкw]([1-9]\d{0,2}|%)\)?(?: roll)?", re.IGNORECASE)


def _results(heading: str) -> list[int] | None:
    if not (die := _DIE.fullmatch(heading)):
        return None
    count, sides = int(die[1] or 1), die[2].replace("%", "100")
    if count == 1 and sides in ("44", "66", "88", "666"):
        return [int("".join(faces)) for faces in product("12345678"[: int(sides[0])], repeat=len(sides))]
    return list(range(count, count * int(sides) + 1))


def _heading(table: Element) -> list[str]:
    rows = rows_of(table)
    return [text_of(cell) for cell in rows[0]] if rows and not table.xpath(".//*[@rowspan]") else []


def check_roll_tables(root: Element, scope: Scope) -> None:
    tables = list(root.iter("table"))
    while tables:
        table = tables.pop(0)
        heading = _heading(table)
        if not heading or not (results := _results(heading[0])):
            continue
        keys = _keys(table, heading)
        # A long table is often typed in pieces, each going on where the last one ended.
        while (
            keys
            and tables
            and _heading(tables[0])[:1] == heading[:1]
            and (more := _keys(tables[0], _heading(tables[0])))
        ):
            if more[0][0].spans[0][0] <= keys[-1][0].spans[-1][1]:
                break
            keys += more
            tables.pop(0)
        if keys:
            _compare(keys, results, heading[0], line_in(table), scope)


def _keys(table: Element, heading: list[str]) -> list[tuple[Key, int]]:
    """The keys with their lines, also from columns that repeat the die. Nothing if any key is not a number."""
    keys = []
    for index in (index for index, text in enumerate(heading) if text == heading[0]):
        for row in rows_of(table)[1:]:
            if index < len(row) and (text := text_of(row[index]).rstrip(".")):
                try:
                    keys.append((parse_key(text), line_in(row)))
                except RulepressError:
                    return []
    return keys if all(key.spans for key, _ in keys) else []


def _compare(keys: list[tuple[Key, int]], results: list[int], die: str, line: int, scope: Scope) -> None:
    lines: dict[int, list[int]] = defaultdict(list)
    for (key, at), result in product(keys, results):
        if key.matches(result) or (key.text == "0" and result == results[-1] == 10):
            lines[result].append(at)
    if missing := [result for result in results if result not in lines]:
        message = f"this {die} table has no row for {show_numbers(missing)}"
        scope.report.warn(message, scope.source.at(line), "Add a row, or widen a range.")
    shared = defaultdict(list)
    for result, found in lines.items():
        if len(found) > 1:
            shared[found[0], found[1]].append(result)
    for (first, second), numbers in shared.items():
        message = f"this {die} table has two rows for {show_numbers(numbers)}, on lines {first} and {second}"
        scope.report.warn(message, scope.source.at(second), "Give each result one row.")
