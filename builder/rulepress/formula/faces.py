"""What rolling and odds share about rows: as the faces of a die, as cards, and as tables that say to roll again."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from rulepress.diagnostics import Position, fault
from rulepress.formula.dice import NumberDie
from rulepress.formula.library import Library, Table
from rulepress.formula.operations import items, whole_at
from rulepress.formula.pools import Die, Pool, Result, as_pool
from rulepress.formula.tree import Expr
from rulepress.formula.values import Value, labelled, show
from rulepress.source import limits

Work: TypeAlias = Callable[[Expr], Value]
"""Works out a cell."""
DEPTH = "#depth"
"""Among the parameters of a cell: how often its table has said to roll again on the way to it."""


def row_die(table: Table, place: int, work: Work, is_card: bool = False) -> Die:
    return Die(work(table.rows[place].cells[0]), None if is_card else table.id, table.id, place)


def places_left(table: Table, drawn: Result) -> list[int]:
    """The rows that can still be drawn. A card that is known only by its name takes one row of that name away."""
    places = [place for place, weight in enumerate(table.weights) if weight]
    for die in as_pool(drawn).dice:
        if die.table == table.id:
            taken = [die.place]
        else:
            name = table.row_giving(die.face)
            taken = [place for place in places if name and table.rows[place].cells[0] == name.cells[0]]
        if taken and taken[0] in places:
            places.remove(taken[0])
    return places


def pick_count(wanted: Value, size: int, at: Position | None, is_typed: bool) -> int:
    count = max(0, whole_at(wanted, at))
    if count > size:
        hint = f"Write min({size}, …)."
        if is_typed:
            hint = "Lengthen the list, or pick fewer. What a choice has as `given` comes on top of its `pick`."
        raise fault(f"this can ask for {count} picks from a list of {size}", at, hint)
    return count


def in_column(die: Die, columns: Sequence[tuple[str, int]], library: Library, work: Work) -> list[Die]:
    """What a die shows in one column: nothing for a blank cell, and several things for a list.

    Dice with numbers have no columns, but `.sides`.
    """
    if not columns and isinstance(die.source, NumberDie):
        return [Die(labelled(die.source.sides, f"d{die.source.sides}"))]
    for id, column in columns:
        table = library.tables[id]
        row = table.rows[die.place] if die.table == id else None if die.table else table.row_giving(die.face)
        if row:
            shown = items([work(row.cells[column])])
            return [Die(face, place=die.place) for face in shown if face is not None]
    return []


def column_of(pool: Pool, columns: Sequence[tuple[str, int]], library: Library, work: Work) -> Pool:
    return pool.holding(shown for die in pool.dice for shown in in_column(die, columns, library, work))


def gathered(results: Sequence[Value]) -> Value:
    """What several rolls on a table give. It is sorted, so that the same finds in another order are one result."""
    if len(results) == 1:
        return results[0]
    return tuple(sorted((item for item in items(results) if item is not None), key=show))


def repeat_count(times: Value, at: Position | None) -> int:
    if not 0 <= (count := whole_at(times, at)) <= limits.REPEATED_ROLLS:
        raise fault(f"`times` cannot be {count}", at, f"The limit is 0 to {limits.REPEATED_ROLLS}.")
    return count
