"""The one reader of cells: from what is typed to the formula that gives it, which mostly is a plain value."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from rulepress.diagnostics import Position, fault
from rulepress.formula.tree import Call, Expr, Literal
from rulepress.formula.values import Value, emphasised, labelled, markdown_of, show
from rulepress.rules.compile.compiler import Compiler
from rulepress.rules.rows import cells
from rulepress.rules.rows.entries import NAME_PATH, Entry, EntryField, FieldPath
from rulepress.rules.rows.formulas import EntryFormula
from rulepress.rules.rows.numbers import LONGEST, Notation
from rulepress.source import limits
from rulepress.source.comments import uncommented
from rulepress.source.yaml import Map, Node, Seq, Text, seq_at, text_at

if TYPE_CHECKING:
    from rulepress.rules.rows.table import Rows

_ANSWERS = ("yes", "no", "true", "false")
_BLANKS: dict[str, Value] = {"tick": False, "list": ()}
_GROUPED = re.compile(r"[0-9]{1,3}(?:[.,][0-9]{3}){1,2}")
_OPENING_DICE = re.compile(
    r"[0-9]{0,4}d(?:[0-9]{1,5}|%)!?(?:[kd][hl][0-9]{0,3}!?)?"
    rf"(?: ?[-+−×*x] ?(?:{_GROUPED.pattern}|[0-9]{{1,9}}(?:d[0-9]{{1,5}})?)){{0,4}}(?= +[^\W\d])(?! +x ?[0-9])",
    re.IGNORECASE,
)
_SLOT = "\0"


class CellReader:
    """A cell is compiled when it is first asked for, so that a long text which no formula reads costs nothing."""

    def __init__(self, table: "Rows") -> None:
        self.table = table
        self._formulas: dict[tuple[str, Position, bool], EntryFormula] = {}
        self._read: dict[tuple[str, FieldPath], Expr] = {}
        self._open: list[tuple[str, str]] = []

    def formula(self, text: Text, in_cell: bool = False) -> EntryFormula:
        """A table's cells often name a character's value that is called like one of its columns."""
        values_first = in_cell and not self.table.is_collection
        key = text, text.at, values_first
        if key not in self._formulas:
            self._formulas[key] = EntryFormula(self.table, text, values_first=values_first)
        return self._formulas[key]

    def cell(self, entry: Entry, path: FieldPath) -> Expr:
        if (entry.id, path) not in self._read:
            self._read[entry.id, path] = self._cell(entry, path)
        return self._read[entry.id, path]

    def has_read(self, id: str) -> bool:
        return any(path.steps[0] == id for _, path in self._read)

    def _cell(self, entry: Entry, path: FieldPath) -> Expr:
        table = self.table
        if path.steps == NAME_PATH.steps and "name" not in table.fields:
            if table.is_collection:
                return Literal(entry.name)
            return self.cell(entry, FieldPath((table.naming,)))
        node, field = table.node(entry, path.steps), table.fields[path.steps[0]]
        kind = field.type if len(path.steps) == 1 else ""
        if node is None or cells.is_empty(node):
            if field.formula and kind:
                with self._working_on(entry, field, field.formula.at):
                    return self.formula(field.formula).folded(entry)
            if path.as_items:
                return Literal(())
            return Literal("" if kind == "text" and table.is_collection else _BLANKS.get(kind))
        # In a table, `Rope, 50 feet` is one item beside the lists of other rows.
        is_list = kind == "list" and not isinstance(node, Map) and (table.is_collection or field.typed)
        if is_list or (path.as_items and kind != "number"):
            node = seq_at(cells.items_of(node), node)
        with self._working_on(entry, field, node.at):
            return self._expression(entry, field, node, kind)

    @contextmanager
    def _working_on(self, entry: Entry, field: EntryField, at: Position) -> Iterator[None]:
        if (entry.id, field.id) in self._open:
            names = [id for _, id in self._open[self._open.index((entry.id, field.id)) :]]
            message = f"`{field.id}` of `{entry.name}` depends on itself: {' → '.join([*names, field.id])}"
            raise fault(message, at, "Break the circle at one of them.")
        if len(self._open) > limits.NESTING:
            raise fault(f"this rests on a chain of over {limits.NESTING} fields", at, "Shorten the chain.")
        self._open.append((entry.id, field.id))
        try:
            yield
        finally:
            self._open.pop()

    def _expression(self, entry: Entry, field: EntryField, node: Node, kind: str) -> Expr:
        """`kind` is the column's type, or nothing for what stands inside a list or mapping."""
        if isinstance(node, Map):
            return self._expression(entry, field, cells.name_in(node) or _keys_of(node, field.notation), "")
        if isinstance(node, Seq):
            items = [self._expression(entry, field, item, "") for item in node if not cells.is_empty(item)]
            return _listed(items, node.at)
        if isinstance(node, cells.WorkedCell):
            return node.expr
        if (plain := _plain_value(node, field, kind)) is not None:
            return plain

        def compiled(text: Text) -> Expr:
            formula = self.formula(text, in_cell=True)
            return formula.folded(entry) if formula.paths else formula.linked(entry)

        expr = text_formula(node, compiled, field.notation, rolls_dice=not self.table.is_collection)
        is_nearly_number = kind == "number" or (len(node) <= LONGEST and any(map(str.isdigit, node)))
        if is_nearly_number and expr == Literal(str(node)) and "\n" not in node:
            # It remembers its place, so that a formula which takes it for a number can name the cell.
            return Literal(text_at(node, node.at), at=node.at)
        return expr

    def filled(self, entry: Entry, text: Text) -> str:
        """Markdown, with each formula that names one of the entry's fields worked out."""
        markdown = cells.with_plain_times(text)
        if "{{" not in markdown:
            return markdown

        def printed(match: re.Match[str]) -> str:
            if markdown.count("`", 0, match.start()) % 2:
                return match[0]
            formula = self.formula(text_at(match[1], text.at), in_cell=True)
            return formula.printed(entry) if formula.paths else match[0]

        return cells.FORMULA.sub(printed, markdown)


def cell_formula(text: Text, compiler: Compiler) -> Expr:
    """An item of a list that stands in no table, such as a field's `start`, read as a table's cell is."""
    if (number := compiler.notation.value(text)) is not None:
        return Literal(number, at=text.at)
    return text_formula(text, compiler.formula, compiler.notation, rolls_dice=True)


def _plain_value(text: Text, field: EntryField, kind: str) -> Literal | None:
    """A tick or a number."""
    if kind == "text" and field.typed:
        return None
    word, is_name = text.lower(), field.role == "name"
    if not is_name and (kind == "tick" or (not kind and word in _ANSWERS)):
        return Literal(word in cells.TICKED, at=text.at)
    if not is_name and word in _ANSWERS:
        return Literal(labelled(word in cells.TICKED, str(text)), at=text.at)
    if kind == "number" and text in cells.DASHES and not is_name:
        return Literal(None, at=text.at)
    number = field.notation.value(text)
    return None if number is None else Literal(number, at=text.at)


def _keys_of(node: Map, notation: Notation) -> Seq:
    """With their numbers, if they all have one: `Sneak 2, Climb 1`."""
    if all(isinstance(value, Text) and notation.figure(value) is not None for value in node.values()):
        return seq_at([text_at(f"{key} {value}", key.at) for key, value in node.items()], node)
    return seq_at(list(node), node)


def _listed(items: list[Expr], at: Position) -> Expr:
    values = tuple(item.value for item in items if isinstance(item, Literal))
    if len(values) == len(items) and not any(value is None or isinstance(value, tuple) for value in values):
        return Literal(values, at=at)
    return Call("[]", tuple(items), at=at)


def text_formula(text: Text, compiled: Callable[[Text], Expr], notation: Notation, rolls_dice: bool) -> Expr:
    """Whatever is in {{ }} is worked out, and so are opening dice if it `rolls_dice`. The rest is words."""
    cells.unguarded(text, text.at)
    if rolls_dice and len(text) > limits.VALUE_LENGTH:
        raise fault(f"this text is over {limits.VALUE_LENGTH} characters long", text.at, "Move it to a chapter.")
    typed = uncommented(text)
    template, formulas, done = "", [], 0
    if rolls_dice and (dice := _OPENING_DICE.match(typed)):
        template, done = _SLOT, dice.end()
        plain = _GROUPED.sub(lambda figure: show(notation.figure(text_at(figure[0], text.at))), dice[0])
        formulas.append(compiled(text_at(plain.lower().replace("x", "*"), text.at)))
    for match in cells.FORMULA.finditer(typed, done):
        formulas.append(compiled(text_at(match[1], text.at.shifted(match.start(1)))))
        template, done = f"{template}{typed[done : match.start()]}{_SLOT}", match.end()
    if unclosed := re.compile(r"(?<!\\)\{\{").search(typed, done):
        raise fault("this `{{` is never closed", text.at.shifted(unclosed.start()), "Add `}}` after the formula.")
    first, *others = _runs_of_words(template + typed[done:])
    if not formulas:
        return Literal(first or None, at=text.at)
    pieces: list[Expr] = [Literal(first)]
    for expr, words in zip(formulas, others, strict=True):
        pieces += [expr, Literal(words)]
    has_words = any([first, *others])
    pieces = [piece for piece in pieces if piece != Literal("") or (has_words and _is_marked(piece))]
    return pieces[0] if len(pieces) == 1 else Call("text", tuple(pieces), at=text.at)


def _runs_of_words(template: str) -> list[str]:
    """What stands between the formulas."""
    markdown = cells.with_plain_times(cells.without_links(template))
    plain = cells.without_emphasis(markdown)
    if plain == markdown and "\n" not in markdown.strip():
        return plain.split(_SLOT)
    return list(map(emphasised, plain.split(_SLOT), markdown.split(_SLOT)))


def _is_marked(piece: Expr) -> bool:
    """Whether it holds emphasis, if nothing else, as the end of `for **{{ turns }}**` does."""
    return isinstance(piece, Literal) and bool(markdown_of(piece.value))
