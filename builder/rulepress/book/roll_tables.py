"""Finds and proofreads the roll tables of a text: those whose first column is headed by a die."""

import re
from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass, replace

from rulepress.book.scope import Scope
from rulepress.diagnostics import Report, RulepressError
from rulepress.formula.dice import digit_faces
from rulepress.formula.gaps import rows_covering
from rulepress.formula.ranges import Key, parse_key, show_numbers
from rulepress.markdown.elements import Element, line_in, text_of
from rulepress.markdown.grids import rows_of
from rulepress.source.files import Source

_DIE = re.compile(
    r"(?:(?:roll|die|dice|result):? )?\(?([1-9]?)[dдкw]([1-9]\d{0,2}|1000|%|00)(?: ?([+−-]) ?(\d{1,2}))?\)?"
    r"(?: (?:roll|result))?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class RollTable:
    tables: list[Element]
    """A long one is often typed in pieces, each going on where the last one ended."""
    die: str
    """As its heading has it."""
    formula: str
    """Empty if no formula rolls it."""
    results: list[int]
    keys: list[tuple[Key, Element]]
    """Each with its cell."""


def _readings(heading: str) -> list[tuple[str, list[int]]]:
    """The formulas that the die may stand for, each with its results, the likeliest first."""
    if not (die := _DIE.fullmatch(heading)):
        return []
    count, sides = int(die[1] or 1), 100 if die[2] in ("%", "00") else int(die[2])
    bonus = int(die[4] or 0) * (1 if die[3] == "+" else -1)
    sums = f"({count})d({sides}) + ({bonus})", list(range(count + bonus, count * sides + bonus + 1))
    faces = tuple([sides] * count if count in (2, 3) else [int(digit) for digit in str(sides)])
    if bonus or len(faces) < 2 or not all(2 <= face <= 8 for face in faces):
        may_count_from_zero = count == 1 and sides in (10, 100, 1000) and not bonus
        return [sums, (f"d{sides} - 1", list(range(sides)))] if may_count_from_zero else [sums]
    places = (f"d{face} * {10**place}" for place, face in reversed(list(enumerate(reversed(faces)))))
    digits = " + ".join(places), list(digit_faces(faces))
    if len(set(faces)) > 1:
        return [sums, digits]
    in_order = [("", sorted(set(digit_faces(faces, order)))) for order in ("rising", "falling")]
    return [digits, sums, *in_order] if count == 1 else [sums, digits, *in_order]


def _heading(table: Element) -> list[str]:
    rows = rows_of(table)
    return [text_of(cell) for cell in rows[0]] if rows and not table.xpath(".//*[@rowspan]") else []


def check_roll_tables(root: Element, scope: Scope) -> None:
    for table in roll_tables(root, scope.source, scope.report):
        _tell(_faults(table.keys, table.results), table.die, line_in(table.tables[0]), scope)


def roll_tables(root: Element, source: Source, report: Report) -> Iterator[RollTable]:
    waiting = deque(root.iter("table"))
    while waiting:
        pieces = [waiting.popleft()]
        heading = _heading(pieces[0])
        # With a die over the second column too, a row is found by two rolls.
        if not heading or not (readings := _readings(heading[0])) or any(map(_DIE.fullmatch, heading[1:2])):
            continue
        keys = _keys(pieces[0], source, report)
        while keys and waiting and _heading(waiting[0])[:1] == heading[:1]:
            more = _keys(waiting[0], source, report)
            if not more or more[0][0].spans[0][0] <= keys[-1][0].spans[-1][1]:
                break
            keys += more
            pieces.append(waiting.popleft())
        if keys:
            # A reading that cannot give a row's own number is not the one meant, however few gaps it leaves.
            ends = {end for key, _ in keys for span in key.spans for end in span}
            fitting = [reading for reading in readings if ends.issubset(reading[1])] or readings[:2]
            formula, results = min(fitting, key=lambda reading: len(_faults(keys, reading[1])))
            as_rolled = [(_as_rolled(key, results), cell) for key, cell in keys]
            yield RollTable(pieces, heading[0], formula, results, as_rolled)


def _keys(table: Element, source: Source, report: Report) -> list[tuple[Key, Element]]:
    """Also from columns that repeat the die. Nothing if any key is not a number."""
    heading = _heading(table)
    keys: list[tuple[Key, Element]] = []
    for index in (index for index, text in enumerate(heading) if text == heading[0]):
        column = []
        for row in rows_of(table)[1:]:
            if (
                index < len(row)
                and "colspan" not in row[0].attrib
                and (text := text_of(row[index]).rstrip(".)*†").strip("—"))
            ):
                text = re.sub(r"(?<=[1-9][-–])0$", "10", re.sub(r" ?(?:/|&| or (?=\d)) ?", ",", text))
                try:
                    column.append((parse_key(text, source.at(line_in(row))), row[index]))
                except RulepressError as error:
                    report.extend(replace(problem, severity="warning") for problem in error.problems)
                    return []
        # Columns that start over are tables of their own, side by side.
        if not keys or (column and column[0][0].spans != keys[0][0].spans):
            keys += column
    return keys if all(key.spans for key, _ in keys) else []


def _faults(keys: list[tuple[Key, Element]], results: list[int]) -> dict[int, tuple[int, ...]]:
    """The results that have no row, or the lines of the first two if they have several."""
    covering = rows_covering([_as_rolled(key, results) for key, _ in keys], results)
    lines = {result: tuple(line_in(keys[place][1]) for place in covering[result]) for result in results}
    return {result: found for result, found in lines.items() if len(found) != 1}


def _as_rolled(key: Key, results: list[int]) -> Key:
    """A d10 shows 0 for its ten, and dice that count from zero show 00 for that."""
    if key.text == "0" and (results[0], results[-1]) == (1, 10):
        return replace(key, spans=((10, 10),))
    return replace(key, spans=((0, 0),)) if key.text == "00" and results[0] == 0 else key


def _tell(faults: dict[int, tuple[int, ...]], die: str, line: int, scope: Scope) -> None:
    results = defaultdict(list)
    for result, lines in faults.items():
        results[lines].append(result)
    for lines, numbers in results.items():
        if lines:
            message = f"this {die} table has two rows for {show_numbers(numbers)}, on lines {lines[0]} and {lines[1]}"
            scope.report.warn(message, scope.source.at(lines[1]), "Give each result one row.")
        else:
            message = f"this {die} table has no row for {show_numbers(numbers)}"
            scope.report.warn(message, scope.source.at(line), "Add a row, or widen a range.")
