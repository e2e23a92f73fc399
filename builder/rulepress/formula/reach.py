"""What a formula rests on, through all the functions and tables that it calls."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from rulepress.formula.tree import (
    Apply,
    Call,
    Column,
    Dice,
    Expr,
    FaceColumn,
    FacedDice,
    Hand,
    Literal,
    Lookup,
    Name,
    Repeat,
    rolls_own_table,
    walk,
)

if TYPE_CHECKING:
    from rulepress.formula.library import Table

ROLLING = ("pool", "reroll", "again", "pick", "roll")
"""The functions that may roll dice. pool(…) rolls the die sizes that it is given."""


@dataclass
class Reach:
    names: Counter[str] = field(default_factory=Counter)
    """How often each value is named."""
    dice: bool = False

    def add(self, other: "Reach") -> None:
        self.names.update(other.names)
        self.dice = self.dice or other.dice


class Reaches:
    """Remembers those of functions and columns."""

    def __init__(self, body: Callable[[Apply], Expr], tables: Mapping[str, "Table"]) -> None:
        self.body, self.tables = body, tables
        self._found: dict[object, Reach] = {}

    def of(self, expr: Expr) -> Reach:
        found = Reach()
        for node in walk(expr):
            match node:
                case Name():
                    found.names[node.id] += 1
                case Call():
                    found.dice = found.dice or node.name in ROLLING or node.name == "draw"
                case Dice():
                    found.dice = True
                case Apply():
                    found.add(self._of_all((node.function, node.part), [self.body(node)]))
                case Lookup() | Column():
                    table = self.tables[node.table]
                    found.add(self._of_all((table.id, node.column), (row.cells[node.column] for row in table.rows)))
                    if isinstance(node, Lookup) and not node.args:
                        found.add(self._of_all((table.id, None), table.default))
                case FacedDice() | Hand():
                    self._add_rows(found, node.table, 0)
                    found.dice = True
                case FaceColumn():
                    for id, column in node.columns:
                        self._add_rows(found, id, column)
                case Repeat():
                    self._add_rows(found, node.table, node.column, with_die=True)
                    found.dice = True
        return found

    def _add_rows(self, found: Reach, id: str, column: int, with_die: bool = False) -> None:
        """For cells that may be read many times, so that their names count as used twice."""
        if not (table := self.tables.get(id)):
            return  # One that rolls on itself is still being compiled.
        key = id, column, with_die
        if key not in self._found:
            cells = (row.cells[column] for row in table.rows if len(row.cells) > column)
            others = [cell for cell in cells if not rolls_own_table(cell)]
            self._of_all(key, [*others, *table.default] if with_die else others)
        found.add(self._found[key])
        found.add(self._found[key])

    def _of_all(self, key: object, exprs: Iterable[Expr]) -> Reach:
        if key not in self._found:
            found = Reach()
            for expr in exprs:
                if not isinstance(expr, Literal):
                    found.add(self.of(expr))
            self._found[key] = found
        return self._found[key]
