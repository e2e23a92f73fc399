"""A formula that names an entry's fields. It is parsed once, and linked for each entry with that entry's values."""

from collections.abc import Container, Iterator
from contextlib import contextmanager
from dataclasses import replace
from difflib import get_close_matches
from typing import TYPE_CHECKING

from rulepress.diagnostics import Position, RulepressError, fault
from rulepress.formula.display import fixed_value
from rulepress.formula.link import UnknownName, UnknownNameError
from rulepress.formula.parser import parse
from rulepress.formula.prose import in_words
from rulepress.formula.tree import Call, Dice, Expr, Literal, Member, Name
from rulepress.formula.values import Value, make_id, typeset
from rulepress.rules.rows import cells
from rulepress.rules.rows.entries import Entry, FieldPath
from rulepress.source.yaml import Text

if TYPE_CHECKING:
    from rulepress.rules.rows.table import Rows

ENTRY, CHARACTER = "entry", "character"
CHANCE = "chance"
"""In a choice's formulas, how likely the table's die is to give the entry."""
BOOK_WORDS = ("title", "subtitle", "version", "score")


class EntryFormula:
    def __init__(
        self, table: "Rows", text: Text, characters_values: frozenset[str] = frozenset(), values_first: bool = False
    ) -> None:
        """A bare name may not be both a field and one of `characters_values`, which a choice's formulas have.

        With `values_first`, whatever the game declares wins over a field of the same name.
        """
        self.table, self.text, self.library = table, text, table.library
        self._rivals, self._values_first = characters_values, values_first
        self._chances: dict[Entry, Value] = {}
        self.paths: dict[FieldPath, str] = {}
        """The fields that it names, each with the name that stands for it."""
        self._tree = self._with_fields(parse(text, text.at))

    @property
    def field(self) -> tuple[str, ...] | None:
        """The field that this formula is, if it is no more than one."""
        return next(iter(self.paths)).steps if self.paths and isinstance(self._tree, Name) else None

    def _with_fields(self, expr: Expr, as_items: bool = False) -> Expr:
        match expr:
            case Name() | Member() if found := self._reference(expr, as_items):
                return found
            case Member():
                return replace(expr, target=self._with_fields(expr.target))
            case Call("has" | "count", (first, *others)):
                return replace(expr, args=(self._with_fields(first, True), *map(self._with_fields, others)))
            case Call("roll", (Name() as table,)) if table.id not in self.table.fields:
                return expr
            case Call():
                return replace(expr, args=tuple(map(self._with_fields, expr.args)))
            case Dice():
                return replace(expr, count=self._with_fields(expr.count), sides=self._with_fields(expr.sides))
        return expr

    def _reference(self, expr: Expr, as_items: bool) -> Expr | None:
        if isinstance(expr, Member) and expr.target == Name(CHARACTER) and not self._yields(CHARACTER):
            return Name(expr.name, at=expr.at)
        root: Expr = expr
        steps: list[str] = []
        while isinstance(root, Member):
            steps.insert(0, root.name)
            root = root.target
        if not isinstance(root, Name) or self._yields(root.id):
            return None
        if self._is_chance(root.id, steps):
            self._chances = dict(zip(self.table.rows, self.table.chances(), strict=True))
            return Name(f"{ENTRY}__{CHANCE}", at=expr.at)
        if root.id != ENTRY or not steps:
            if not self._is_field(root, has_dot=bool(steps)):
                return None
            steps.insert(0, root.id)
        self.table.check_path(tuple(steps), expr.at)
        alias = self.paths.setdefault(FieldPath(tuple(steps), as_items), f"entry__{len(self.paths)}")
        return Name(alias, at=root.at)

    def _is_declared(self, id: str) -> bool:
        declared, library = self.table.compiler.declared, self.library
        others: list[Container[str]] = [*declared.values(), library.values, library.functions, library.tables]
        return id in BOOK_WORDS or any(id in ids for ids in others)

    def _yields(self, id: str) -> bool:
        """A choice and the column of its names are often called alike, and so are a key and the value looked up."""
        field = self.table.fields.get(id)
        is_own_name = bool(self._rivals) and field is not None and field.role != "result" and id != "name"
        return (self._values_first or is_own_name) and (id == "name" or self._is_declared(id))

    def _is_chance(self, id: str, steps: list[str]) -> bool:
        is_named = [id, *steps] == [ENTRY, CHANCE] or ([id, *steps] == [CHANCE] and not self._is_declared(id))
        return is_named and bool(self._rivals) and CHANCE not in self.table.fields

    def _is_field(self, name: Name, has_dot: bool) -> bool:
        fields = self.table.fields
        if name.id in fields or name.id == "name":
            if name.id in self._rivals:
                hint = f"Write `{ENTRY}.{name.id}` or `{CHARACTER}.{name.id}`."
                raise fault(f"`{name.id}` could be the entry's field or the character's value", name.at, hint)
            return True
        if has_dot or self._values_first or self._is_declared(name.id):
            return False
        if not get_close_matches(name.id, fields) and (word := self._cell_saying(name.id)):
            hint = f'For the word, put it in quotes: "{word}".'
            message = f"`{self.table.known_as}` has no field `{name.id}`"
            raise UnknownNameError([UnknownName("error", message, name.at, hint)])
        # The linker tells of a name that is nearer to one of the game's values.
        if get_close_matches(name.id, fields) or not get_close_matches(name.id, self.table.compiler.declared["value"]):
            raise self.table.lacks_field(name.id, name.at)
        return False

    def _cell_saying(self, id: str) -> Text | None:
        nodes = (node for entry in self.table.rows for node in entry.fields.values())
        items = (item for node in nodes if len(node) < 100 for item in cells.items_of(node))
        return next((item for item in items if isinstance(item, Text) and make_id(item) == id), None)

    def linked(self, entry: Entry) -> Expr:
        aliases = {alias: self.table.cell(entry, path) for path, alias in self.paths.items()}
        if self._chances:
            aliases[f"{ENTRY}__{CHANCE}"] = Literal(self._chances[entry])
        return self.table.compiler.link(self._tree, aliases=aliases)

    def folded(self, entry: Entry) -> Expr:
        """Its value for an entry, or what is left of it if it needs dice or a character."""
        expr = self.linked(entry)
        with self.blaming(entry):
            return fixed_value(expr, self.library) or expr

    def printed(self, entry: Entry) -> str:
        if self.field and isinstance(node := self.table.node(entry, self.field), Text) and "{{" not in node:
            return "" if cells.is_empty(node) else cells.with_plain_times(node)
        expr = self.folded(entry)
        return typeset(expr.value) if isinstance(expr, Literal) else in_words(expr, self.library)

    def decided(self, entry: Entry) -> bool | Expr:
        """Whether it holds for an entry, or what a character must still meet. A blank does not hold."""
        expr = self.linked(entry)
        with self.blaming(entry):
            return self._decided(expr)

    def _decided(self, expr: Expr) -> bool | Expr:
        match expr:
            case Call("and" | "or" as word, (left, right)):
                settling = word == "or"
                if (first := self._decided(left)) is settling or (second := self._decided(right)) is settling:
                    return settling
                if isinstance(first, bool):
                    return second
                return first if isinstance(second, bool) else replace(expr, args=(first, second))
            case Call("not", (inner,)):
                found = self._decided(inner)
                return not found if isinstance(found, bool) else replace(expr, args=(found,))
        fixed = fixed_value(expr, self.library)
        return bool(fixed.value) if fixed else expr

    def holds(self, entry: Entry) -> bool:
        if isinstance(found := self.decided(entry), bool):
            return found
        hint = "Name only the entry's fields and constants. For dice, write mean(roll(…))."
        raise fault("this condition needs dice or a character", self.text.at, hint)

    def place(self, entry: Entry) -> Position:
        """The cell that is most likely at fault: a word among numbers, or else the first that is named."""
        named = [(self.table.node(entry, path.steps), path.steps[0]) for path in self.paths]
        given = [(node, id) for node, id in named if node is not None and id != "name"]
        for node, id in given:
            is_word = isinstance(node, Text) and self.table.fields[id].notation.number(node) is None
            if is_word and self.table.fields[id].type == "number":
                return node.at
        return given[0][0].at if given else entry.at

    @contextmanager
    def blaming(self, entry: Entry) -> Iterator[None]:
        try:
            yield
        except RulepressError as error:
            if not self.paths:
                raise
            raise type(error)(
                replace(
                    problem,
                    message=f"in `{entry.name}`, {problem.message}",
                    at=self.place(entry),
                    hint=f"{problem.hint} The formula `{self.text.strip()}` is at {self.text.at}.",
                )
                for problem in error.problems
            ) from None
