"""All that a formula can name: values, functions and tables."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from math import lcm
from typing import TypeAlias

from rulepress.diagnostics import Position, Problem, RulepressError, fault, nearest
from rulepress.formula.choices import Choice
from rulepress.formula.operations import items, number
from rulepress.formula.ranges import Key
from rulepress.formula.reach import Reach, Reaches
from rulepress.formula.tree import (
    Apply,
    Call,
    Expr,
    Hand,
    Let,
    Literal,
    Lookup,
    Name,
    Parameter,
)
from rulepress.formula.values import YES, Value, is_number, labelled, make_id, read_number, show, signed, tidy

Reference: TypeAlias = tuple[str, str]
"""("value" | "function" | "table", id)"""
ROLL, OUTCOME = "roll", "outcome"
"""Parts of a roll: its total, and the name of its outcome."""


@dataclass(frozen=True, kw_only=True)
class Variable:
    id: str
    label: str = ""
    rule: Expr | None = None
    """How the value comes about, limits included. None if it is written in or dealt."""
    written: Expr | None = None
    """The rule without its limits."""
    low: Expr | None = None
    high: Expr | None = None
    kind: str = "number"
    """number, die, text, list or tick."""
    blank_is_zero: bool = False
    signed: bool = False
    steps: tuple[str, ...] = ()
    counts_as: str = ""
    """If its steps are dice or numbers, the id of the value that formulas see in place of the step's place."""
    constant: bool = False
    dealt: bool = False
    """Comes from an array, a budget or a life path, together with others, so that no formula gives it."""
    unraised: str = ""
    """For a value that is raised, the id of its base."""
    raised_by: Expr | None = None
    choice: Choice | None = field(default=None, compare=False, repr=False)
    drawn_from: str = ""
    """The id of the table whose first results it holds, where its rule does not show that."""
    members: Mapping[str, str] = field(default_factory=dict, compare=False)
    """The ids of the values that a dot reaches: `weight` in attacks.weight, `climb.bonus` in skills.climb.bonus."""

    def moved(self, score: Expr, by: Expr, back: bool = False) -> Expr:
        """A score with a raise added or taken back. A die goes from size to size."""
        if self.kind != "die":
            return Call("-" if back else "+", (score, by), at=by.at)
        stepped = Call("step", (score, Call("-x", (by,), at=by.at) if back else by), at=by.at)
        # A d20 is on no ladder, which matters only if it is raised.
        return Call("if", (Call("=", (by, Literal(0)), at=by.at), score, stepped), at=by.at)

    def coerce(self, value: Value) -> Value:
        """A result as this kind of value holds it."""
        if self.kind == "list":
            return value if isinstance(value, tuple) else () if value in (None, "") else (value,)
        if self.kind == "tick":
            return bool(value)
        if value is None and self.blank_is_zero:
            value = 0
        if self.kind == "die" and isinstance(value, str) and re.fullmatch(r"1?[dD][0-9]{1,9}", value):
            value = int(value.lower().partition("d")[2])
        if isinstance(value, int) and 0 <= value < len(self.steps):
            return labelled(value, self.steps[value])
        if isinstance(value, int) and self.kind == "die":
            return labelled(value, f"d{int(value)}")
        if not isinstance(value, int | Fraction) or self.kind == "text":
            return value
        return signed(value) if self.signed else tidy(value)

    def read(self, typed: str) -> Value:
        """What a player typed, as a value. Text that is not of this kind stays text."""
        text = typed.strip()
        if self.kind == "tick":
            return text.lower() in YES
        if not text or self.kind in ("text", "list"):
            return self.coerce(text or None)
        # Some viewers drop the plus sign of a step called `+2`.
        steps, name = [step.lower().removeprefix("+") for step in self.steps], text.lower().removeprefix("+")
        number = steps.index(name) if name in steps else read_number(text)
        return self.coerce(text if number is None else number)


@dataclass(frozen=True)
class Function:
    id: str
    parameters: tuple[str, ...]
    body: Expr
    label: str = ""
    outcomes: str = ""
    """The id of the table that has them."""
    is_roll: bool = False
    sizes: frozenset[str] = frozenset()
    """The parameters that are die sizes."""
    parts: Mapping[str, Expr] = field(default_factory=dict)
    """Other bodies, for what a dot after a call asks for: ROLL, OUTCOME, and each line of `let`."""
    conditions: tuple[Expr, ...] = ()
    """One for each row of the outcomes, unless those are looked up by the total."""
    text: Expr | None = None
    """How a book prints a call."""


@dataclass(frozen=True)
class RowFunction:
    """A function with a dot after a parameter. Each call gets its own Function, for its arguments' tables."""

    parameters: tuple[str, ...]
    compile_for: Callable[[Sequence[Expr]], Function]


@dataclass(frozen=True)
class Row:
    keys: tuple[Key, ...]
    cells: Sequence[Expr]
    printed: tuple[str, ...] = ()
    """The cells as Markdown."""
    at: Position | None = field(default=None, compare=False)
    written_as: str = ""
    """The key of an entry that is printed under a `label`."""

    @property
    def names(self) -> list[str]:
        """Its first result, unless that is rolled or worked out. A character holds the result 1,500 as 1500."""
        first = self.cells[0]
        if not isinstance(first, Literal) or first.value is None:
            return []
        name = show(first.value)
        if isinstance(first.value, int | Fraction) and read_number(name) is None and name[:1].isnumeric():
            return [name, show(tidy(first.value))]
        return [name]


@dataclass(frozen=True)
class MissingRow(Problem):
    table: str = ""


@dataclass(frozen=True)
class Table:
    """What a formula sees of rows, and all that a sheet stores. Those that an author writes are `Rows`."""

    id: str
    rows: tuple[Row, ...]
    columns: Sequence[str] = ()
    """The ids of the result columns."""
    default: tuple[Expr, ...] = ()
    """Where the keys come from when a call gives none."""
    key_count: int = 1
    title: str = ""
    headings: tuple[str, ...] = ()
    description: str = ""
    at: Position | None = field(default=None, compare=False)
    listed: bool = False
    """A plain list, numbered from 1, with every row as likely as the next."""
    computed: bool = False
    inline: bool = False
    """Written inside a choice or another table, so that no author knows its id."""

    def column(self, name: str, at: Position | None, within: int | None = None) -> int:
        """The place among a row's cells of what a dot names, after the row or `within` one of its cells."""
        if within is not None or name not in self.columns:
            raise fault(f"there is no column `{name}` here", at, nearest(name, self.columns, "columns"))
        return self.columns.index(name)

    def items_column(self, column: int) -> int:
        """The same column, with `Sorcerer, Wizard` read as a list."""
        return column

    def holder(self, key: Literal | None = None) -> "Table":
        """The table in which a dot looks for the rest of these rows, or of the one with this key."""
        return self

    def chances(self) -> list[Value]:
        """Of each row, by the table's own die. Without one they are all alike."""
        return [Fraction(1, len(self.rows)) for _ in self.rows]

    @cached_property
    def weights(self) -> tuple[int, ...]:
        """The chances as whole numbers."""
        chances = [number(chance) for chance in self.chances()]
        common = lcm(*(chance.denominator for chance in chances))
        return tuple(int(chance * common) for chance in chances)

    def as_list(self) -> "Table":
        """These rows as the faces of a die or the cards of a deck."""
        return self

    @cached_property
    def _by_number(self) -> dict[object, Row]:
        singles = [(row.keys[0].spans, row) for row in reversed(self.rows) if len(row.keys) == 1]
        return {spans[0][0]: row for spans, row in singles if spans}

    @cached_property
    def span_count(self) -> int:
        return sum(len(key.spans) or 1 for row in self.rows for key in row.keys)

    def find(self, keys: Sequence[Value]) -> Row | None:
        if len(keys) == 1 and (row := self._by_number.get(keys[0])):
            return row
        return next((row for row in self.rows if all(map(Key.matches, row.keys, keys))), None)

    def row(self, keys: Sequence[Value], at: Position | None) -> Row:
        if row := self.find(keys):
            return row
        message = f"the table `{self.id}` has no row for {', '.join(map(show, keys))}"
        hint = "Add a row, or keep the value in range with clamp(value, low, high)."
        raise RulepressError([MissingRow("error", message, at or self.at, hint, table=self.id)])

    @cached_property
    def _by_result(self) -> dict[str, Row]:
        return {name.lower(): row for row in reversed(self.rows) for name in row.names}

    @cached_property
    def result_names(self) -> tuple[str, ...]:
        """The first result of each row, unless it is rolled or worked out."""
        return tuple(show(row.cells[0].value) for row in self.rows if isinstance(row.cells[0], Literal))

    @cached_property
    def _by_written(self) -> dict[str, Row]:
        return {row.written_as.lower(): row for row in self.rows if row.written_as}

    def row_giving(self, result: Value) -> Row | None:
        name = show(result).lower()
        return self._by_result.get(name) or self._by_written.get(name)

    def printed_name(self, name: Value) -> Value:
        """The `label` of the entry whose key this is. Any other value stays as it is."""
        if not isinstance(name, str) or name.lower() in self._by_result:
            return name
        row = self.row_giving(name)
        first = row.cells[0] if row else None
        return first.value if isinstance(first, Literal) and make_id(show(first.value)) != make_id(name) else name

    def hides(self, name: Value) -> bool:
        """Whether this is the name of an entry that only other editions have."""
        return False

    def beside(self, result: Value, column: int) -> Expr:
        """Another cell of the row whose first result this is. A list of results gives a list."""
        if isinstance(result, tuple):
            return Call("[]", tuple(self.beside(item, column) for item in result))
        row = self.row_giving(result)
        return row.cells[column] if row else Literal(None)


@dataclass
class Library:
    values: dict[str, Variable] = field(default_factory=dict)
    functions: dict[str, Function] = field(default_factory=dict)
    tables: dict[str, Table] = field(default_factory=dict)
    row_functions: dict[str, RowFunction] = field(default_factory=dict, compare=False, repr=False)
    conditions: tuple[Expr, ...] = ()
    """What `require` lists. Odds run over the characters who meet it."""
    dealt_in_turn: frozenset[str] = frozenset()
    """The choices that a party takes from one deck."""
    words: Mapping[str, str] = field(default_factory=dict, compare=False, repr=False)
    """The book's labels, in which formulas are printed. No value rests on them."""

    @cached_property
    def _reaches(self) -> Reaches:
        return Reaches(self.body, self.tables)

    @property
    def named_tables(self) -> list[str]:
        """The ids of the tables that an author can name."""
        return [id for id, table in self.tables.items() if not table.inline]

    def choice_drawn_by(self, draw: Call) -> Choice:
        id = draw.args[0]
        assert isinstance(id, Literal)
        choice = self.values[show(id.value)].choice
        assert choice
        return choice

    def body(self, call: Apply) -> Expr:
        function = self.functions[call.function]
        return function.parts[call.part] if call.part else function.body

    def uses(self, expr: Expr) -> Counter[str]:
        """How often each value is named by a formula and by what it calls."""
        return self._reaches.of(expr).names

    def inputs(self, expr: Expr) -> list[str]:
        """The character's values that a formula reads, also through constants."""
        names = (name for reach in self._with_constants(expr) for name in reach.names)
        return [name for name in dict.fromkeys(names) if not self.constant_rule(name)]

    def rolls(self, expr: Expr) -> bool:
        """Whether a formula has dice: its own, a constant's or those of what it calls. A character's are long cast."""
        return any(reach.dice for reach in self._with_constants(expr))

    def rests_on(self, expr: Expr, id: str) -> bool:
        """Whether a formula needs a value, however indirectly."""
        seen, pending = set[str](), [expr]
        while pending and id not in seen:
            names = self.uses(pending.pop())
            variables = (self.values.get(name) for name in names if name not in seen)
            pending += [variable.rule for variable in variables if variable and variable.rule]
            seen.update(names)
        return id in seen

    def has_own_dice(self, expr: Expr) -> bool:
        """As `rolls`, but not counting those of constants."""
        return self._reaches.of(expr).dice

    def rolled_values(self, expr: Expr, known: Collection[str]) -> set[str]:
        """The values behind a formula, however far, that have dice of their own or are dealt."""
        seen, pending = set[str](), [expr]
        while pending:
            names = [name for name in self.uses(pending.pop()) if name not in seen and name not in known]
            seen.update(names)
            pending += [rule for name in names if (rule := self.values[name].rule)]
        variables = (self.values[name] for name in seen)
        return {one.id for one in variables if one.dealt or (one.rule and self.has_own_dice(one.rule))}

    def is_rolled_constant(self, id: str) -> bool:
        rule = self.constant_rule(id)
        return bool(rule and self.rolls(rule))

    def constant_rule(self, id: str) -> Expr | None:
        variable = self.values.get(id)
        return variable.rule if variable and variable.constant else None

    def _with_constants(self, expr: Expr) -> Iterator[Reach]:
        pending, seen = [expr], set()
        while pending:
            yield (reach := self._reaches.of(pending.pop()))
            for name in reach.names:
                if name not in seen and (rule := self.constant_rule(name)):
                    seen.add(name)
                    pending.append(rule)

    def origin(self, expr: Expr) -> Table | None:
        """The table whose first results a formula gives, if it plainly gives one."""
        match expr:
            case Lookup(column=0):
                return self.tables[expr.table]
            case Name() if expr.id in self.values and self.values[expr.id].drawn_from:
                return self.tables[self.values[expr.id].drawn_from]
            case Name() if expr.id in self.values and (rule := self.values[expr.id].rule):
                return self.origin(rule)
            case Apply():
                return self.origin(self.body(expr))
            case Let():
                return self.origin(expr.body)
            case Parameter() if expr.definition:
                return self.origin(expr.definition)
            case Hand():
                return self.tables[expr.table]
            case Call("item" | "without" | "highest" | "lowest" | "cancel", (listed, _)) | Call("pick", (_, listed)):
                return self.origin(listed)
            case Call("if", (_, *parts)) | Call("[]" | "+", parts):
                return self._common_origin(parts)
        return None

    def _common_origin(self, parts: Sequence[Expr]) -> Table | None:
        """Names that are typed beside the rows of a table must be among them."""
        tables = [self.origin(part) for part in parts if not isinstance(part, Literal)]
        first = tables[0] if tables else None
        if first is None or not all(table and table.holder() is first.holder() for table in tables):
            return None
        typed = items([part.value for part in parts if isinstance(part, Literal)])
        if not all(name in (None, "") or (isinstance(name, str) and first.holder().row_giving(name)) for name in typed):
            return None
        are_numbers = all(isinstance(row.cells[0], Literal) and is_number(row.cells[0].value) for row in first.rows)
        return None if are_numbers else first.holder()
