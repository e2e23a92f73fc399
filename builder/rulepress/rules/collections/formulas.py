"""A formula that names an entry's fields. It is parsed once, and linked for each entry with that entry's values."""

from collections.abc import Container, Iterator
from contextlib import contextmanager
from dataclasses import replace
from difflib import get_close_matches
from typing import TYPE_CHECKING

from rulepress.diagnostics import Position, RulepressError, fault
from rulepress.formula.display import display, fixed_value
from rulepress.formula.field_tables import FieldPath
from rulepress.formula.link import UnknownName, UnknownNameError
from rulepress.formula.parser import parse
from rulepress.formula.tree import Call, Dice, Expr, Literal, Member, Name
from rulepress.formula.values import make_id, typeset
from rulepress.rules.collections import cells
from rulepress.rules.collections.model import Entry
from rulepress.source.yaml import Text

if TYPE_CHECKING:
    from rulepress.rules.collections.compendium import Compendium

ENTRY, CHARACTER = "entry", "character"
BOOK_WORDS = ("title", "subtitle", "version", "score")


class EntryFormula:
    def __init__(self, compendium: "Compendium", text: Text, characters_values: frozenset[str] = frozenset()) -> None:
        """A bare name may not be both a field and one of `characters_values`."""
        self.compendium, self.text, self._rivals = compendium, text, characters_values
        self.library = compendium.compiler.library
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
            case Call("roll", (Name() as table,)) if table.id not in self.compendium.fields:
                return expr
            case Call():
                return replace(expr, args=tuple(map(self._with_fields, expr.args)))
            case Dice():
                return replace(expr, count=self._with_fields(expr.count), sides=self._with_fields(expr.sides))
        return expr

    def _reference(self, expr: Expr, as_items: bool) -> Expr | None:
        if isinstance(expr, Member) and expr.target == Name(CHARACTER):
            return Name(expr.name, at=expr.at)
        root: Expr = expr
        steps: list[str] = []
        while isinstance(root, Member):
            steps.insert(0, root.name)
            root = root.target
        if not isinstance(root, Name):
            return None
        if root.id != ENTRY or not steps:
            if not self._is_field(root, has_dot=bool(steps)):
                return None
            steps.insert(0, root.id)
        self.compendium.check_path(tuple(steps), expr.at)
        alias = self.paths.setdefault(FieldPath(tuple(steps), as_items), f"entry__{len(self.paths)}")
        return Name(alias, at=root.at)

    def _is_field(self, name: Name, has_dot: bool) -> bool:
        fields = self.compendium.fields
        if name.id in fields or name.id == "name":
            if name.id in self._rivals:
                hint = f"Write `{ENTRY}.{name.id}` or `{CHARACTER}.{name.id}`."
                raise fault(f"`{name.id}` could be the entry's field or the character's value", name.at, hint)
            return True
        declared, library = self.compendium.compiler.declared, self.library
        others: list[Container[str]] = [*declared.values(), library.values, library.functions, library.tables]
        if has_dot or name.id in BOOK_WORDS or any(name.id in ids for ids in others):
            return False
        if not get_close_matches(name.id, fields) and (word := self._cell_saying(name.id)):
            hint = f'For the word, put it in quotes: "{word}".'
            message = f"`{self.compendium.id}` has no field `{name.id}`"
            raise UnknownNameError([UnknownName("error", message, name.at, hint)])
        # The linker tells of a name that is nearer to one of the game's values.
        if get_close_matches(name.id, fields) or not get_close_matches(name.id, declared["value"]):
            raise self.compendium.lacks_field(name.id, name.at)
        return False

    def _cell_saying(self, id: str) -> Text | None:
        nodes = (node for record in self.compendium.records for node in record.fields.values())
        items = (item for node in nodes if len(node) < 100 for item in cells.items_of(node))
        return next((item for item in items if isinstance(item, Text) and make_id(item) == id), None)

    def linked(self, record: Entry) -> Expr:
        aliases = {alias: self.compendium.cell(record, path) for path, alias in self.paths.items()}
        return self.compendium.compiler.link(self._tree, aliases=aliases)

    def folded(self, record: Entry) -> Expr:
        """Its value for an entry, or what is left of it if it needs dice or a character."""
        expr = self.linked(record)
        with self.blaming(record):
            return fixed_value(expr, self.library) or expr

    def printed(self, record: Entry) -> str:
        if self.field and isinstance(node := self.compendium.node(record, self.field), Text) and "{{" not in node:
            return "" if cells.is_empty(node) else str(node)
        expr = self.folded(record)
        return typeset(expr.value) if isinstance(expr, Literal) else display(expr, self.library)

    def decided(self, record: Entry) -> bool | Expr:
        """Whether it holds for an entry, or what a character must still meet. A blank does not hold."""
        expr = self.linked(record)
        with self.blaming(record):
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

    def holds(self, record: Entry) -> bool:
        if isinstance(found := self.decided(record), bool):
            return found
        hint = "Name only the entry's fields and constants. For dice, write mean(roll(…))."
        raise fault("this condition needs dice or a character", self.text.at, hint)

    def place(self, record: Entry) -> Position:
        """The cell that is most likely at fault: a word among numbers, or else the first that is named."""
        named = [(self.compendium.node(record, path.steps), path.steps[0]) for path in self.paths]
        given = [(node, id) for node, id in named if node is not None and id != "name"]
        for node, id in given:
            is_word = isinstance(node, Text) and cells.number_in(node) is None
            if is_word and self.compendium.fields[id].type == "number":
                return node.at
        return given[0][0].at if given else record.at

    @contextmanager
    def blaming(self, record: Entry) -> Iterator[None]:
        try:
            yield
        except RulepressError as error:
            if not self.paths:
                raise
            raise type(error)(
                replace(
                    problem,
                    message=f"in `{record.name}`, {problem.message}",
                    at=self.place(record),
                    hint=f"{problem.hint} The formula `{self.text.strip()}` is at {self.text.at}.",
                )
                for problem in error.problems
            ) from None
