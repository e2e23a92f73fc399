"""Formulas with dice as plain data, for dice.js. No sheet stores these orders, so they may change freely.

    ["dice", terms]      ["faced_dice", deck]      ["hand", deck]      ["face_column", [[deck, column], …]]
    ["rolling", function, count]      ["rolled_row", table, title, count]      ["repeat", table, title, keys, is own]
    ["outcome"]      ["no_outcome"]      ["drop"]

A deck is a table whose rows are faces or cards. A column is the code of one of its cells for each row.
"""

from collections.abc import Collection
from typing import Any

from rulepress.formula.dice import reroll_notation
from rulepress.formula.library import OUTCOME, ROLL, Library, Table
from rulepress.formula.reach import ROLLING
from rulepress.formula.script.portable import Code, Exporter, Program
from rulepress.formula.tree import (
    Call,
    Dice,
    Expr,
    FaceColumn,
    FacedDice,
    Hand,
    Let,
    Literal,
    Lookup,
    Name,
    Parameter,
    Repeat,
)
from rulepress.formula.values import is_number, show

_TERMS = ("special", "keep", "kept", "explodes", "keeps_first", "rerolls_once", "digit_order")


class RollingExporter(Exporter):
    """Only a steered choice, and the odds of a character's values, are not portable."""

    def __init__(self, library: Library, calculated: Collection[str] = ()) -> None:
        super().__init__(library, {*calculated, *filter(library.is_rolled_constant, library.values)})
        self.decks: list[dict[str, Any]] = []
        self.columns: list[list[Code]] = []

    def program(self) -> Program:
        return super().program() | {"decks": self.decks, "columns": self.columns}

    def roll(self, id: str) -> dict[str, Any]:
        """A function or named roll. Its code takes the arguments from the stack, and reports the outcome."""
        function = self.library.functions[id]
        code: Code = [["let", name] for name in reversed(function.parameters)]
        whole = function.parts[OUTCOME] if function.outcomes else function.body
        lines, last = (whole.lines, whole.body) if isinstance(whole, Let) else ((), whole)
        code += self._lines(lines)
        if not (function.outcomes and isinstance(last, Lookup)):
            code += self.code(last)
        elif function.body is whole:
            code += [*self.code(last), ["outcome"]]
        else:
            # The total and the outcome read the same dice.
            total = function.body.body if isinstance(function.body, Let) else function.body
            if not function.conditions:
                code += self._lines((("#total", total),))
                total = Parameter("#total")
                last = Lookup(last.table, (total,))
            elif any(name == ROLL and line is total for name, line in lines):
                total = Parameter(ROLL)
            code += [*self.code(last), ["outcome"], ["drop"], *self.code(total)]
        return {"label": function.label, "parameters": list(function.parameters), "code": code}

    def code(self, expr: Expr) -> Code:
        match expr:
            case Dice():
                return [*self._pushed([expr.count, expr.sides]), ["dice", _terms(expr)]]
            case Name() if self.library.is_rolled_constant(expr.id):
                self.value(expr.id)
                self.values[expr.id]["constant"] = True
                return [["name", expr.id]]
            case Call(name) if name in ROLLING:
                return [*self._pushed(expr.args), ["rolling", name, len(expr.args)]]
            case Call("no_outcome"):
                return [["no_outcome"]]
            case FacedDice():
                return [*self.code(expr.count), ["faced_dice", self._deck(expr.table)]]
            case Hand():
                return [*self._pushed([expr.count, expr.drawn]), ["hand", self._deck(expr.table)]]
            case FaceColumn():
                columns = [[self._deck(id), self._column(id, column)] for id, column in expr.columns]
                return [*self.code(expr.target), ["face_column", columns]]
            case Repeat():
                table = self.library.tables[expr.table]
                place, keys = self._table(Lookup(table.id, (), expr.column)), list(map(self.code, table.default))
                return [*self.code(expr.times), ["repeat", place, table.title, keys, expr.is_own]]
            case Lookup(args=()) if any(map(self.library.rolls, (table := self.library.tables[expr.table]).default)):
                return [
                    *self._pushed(table.default),
                    ["rolled_row", self._table(expr), table.title, len(table.default)],
                ]
        return super().code(expr)

    def _deck(self, id: str) -> int:
        if ("deck", id) not in self._places:
            table = self.library.tables[id]
            names = [[name.lower() for name in (*row.names, row.written_as) if name] for row in table.rows]
            results = [self.code(row.cells[0]) for row in table.rows]
            deck = {"name": id, "title": table.title, "weights": table.weights, "names": names, "results": results}
            self.decks.append(deck | ({"symbols": symbols} if (symbols := _symbols(table)) else {}))
            self._places["deck", id] = len(self.decks) - 1
        return self._places["deck", id]

    def _column(self, id: str, column: int) -> int:
        if ("faces", id, column) not in self._places:
            self.columns.append([self.code(row.cells[column]) for row in self.library.tables[id].rows])
            self._places["faces", id, column] = len(self.columns) - 1
        return self._places["faces", id, column]


def _terms(dice: Dice) -> dict[str, object]:
    terms = {name: getattr(dice, name) for name in _TERMS}
    terms |= {"rerolled": sorted(dice.rerolled), "rerolls": reroll_notation(dice)}
    return {name: value for name, value in terms.items() if value}


def _symbols(table: Table) -> list[str]:
    """How each face reads, for a die whose columns count symbols: "Hit, Edge × 2"."""
    headings = table.headings[table.key_count :]
    rows = [row.cells[: len(headings)] for row in table.rows]
    counts = [[cell.value or 0 for cell in cells if isinstance(cell, Literal)] for cells in rows]
    if len(headings) < 2 or not all(len(own) == len(headings) and all(map(is_number, own)) for own in counts):
        return []
    faces = [zip(headings, own, strict=True) for own in counts]
    shown = [[name if count == 1 else f"{name} × {show(count)}" for name, count in face if count] for face in faces]
    return [", ".join(names) or "—" for names in shown]
