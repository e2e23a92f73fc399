"""Gives each of a character's values its place on a sheet: a shape, a box, a line or a list."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from rulepress.book.inline import block_html, inline_html, plain_text, quote_marks, worked_out
from rulepress.diagnostics import Position, Report
from rulepress.formula.library import Library
from rulepress.formula.tree import Apply, Call, Column, Expr, Literal, Lookup, Name, children
from rulepress.formula.values import show
from rulepress.markdown.rule_text import blocks_html
from rulepress.rules.model import NAME, Character, Rules, ValueInfo
from rulepress.rules.types.remainder import RemainderType
from rulepress.sheet.model import Aspect, Control, Field, Item
from rulepress.sheet.parts import part_named
from rulepress.sheet.points import out_of
from rulepress.source import limits

ASPECT_LETTERS = 6


def sheet_items(maker: "ItemMaker") -> dict[str, Item]:
    """By id. What a value owns joins its item, unless a section names it."""
    rules = maker.rules
    named = {id for section in rules.sections for id in section.values}
    items: dict[str, Item] = {}
    for entry in rules.values.values():
        if {entry.id, entry.owner} & rules.hidden or entry.role == "cell":
            continue
        item = maker.item(entry)
        owner = items.get(entry.owner) if entry.id not in named and len(item.fields) == 1 else None
        if owner and owner.kind in ("score", "number") and item.kind == "number":
            items[owner.id] = _joined(owner, entry.role, Aspect(entry.label, item.fields[0]))
        elif entry.id not in named and (owner := _namesake(item, entry, items)):
            aspect = Aspect(item.label.removeprefix(owner.label).strip(), item.fields[0])
            items[owner.id] = _joined(replace(owner, kind="score"), "aspect", aspect)
        else:
            items[entry.id] = item
    return _without_raw_scores(items, rules.library)


def _joined(owner: Item, role: str, aspect: Aspect) -> Item:
    if role == "current":
        return replace(owner, current=aspect.field)
    if role == "current_aspect":
        return replace(owner, current_aspects=(*owner.current_aspects, aspect))
    return replace(owner, aspects=(*owner.aspects, aspect))


def _namesake(item: Item, entry: ValueInfo, items: Mapping[str, Item]) -> Item | None:
    """A signed number whose label is another's and one short word is shown as an aspect of that other."""
    id, _, word = item.id.rpartition("_")
    owner = items.get(id)
    if not (owner and owner.kind in ("score", "number") and item.kind == "number" and entry.calculated):
        return None
    plain = entry.role == "main" and not entry.description and not entry.unit
    return owner if plain and len(word) <= ASPECT_LETTERS and item.label.startswith(f"{owner.label} ") else None


def _without_raw_scores(items: dict[str, Item], library: Library) -> dict[str, Item]:
    """A bare score that only feeds a score with aspects is a step on the way, and gets a small box."""
    rules = [library.values[item.id].rule for item in items.values() if item.aspects]
    feeding = {name for rule in rules if rule for name in library.inputs(rule)}
    return {
        id: replace(item, kind="number") if id in feeding and item.kind == "score" and not item.aspects else item
        for id, item in items.items()
    }


@dataclass(frozen=True)
class ItemMaker:
    """Makes items with room for the values of any of `characters`."""

    rules: Rules
    characters: Sequence[Character]
    labels: Mapping[str, str]
    language: str
    report: Report

    def inline(self, markdown: str, at: Position | None) -> str:
        return inline_html(markdown, self.rules, self.language, self.report, at)

    def blocks(self, markdown: str, at: Position | None) -> str:
        return block_html(markdown, self.rules, self.language, self.report, at)

    def described(self, description: str, at: Position | None) -> str:
        """As Markdown. Format 1 allows braces here that are no formula."""
        found = Report()
        markdown = worked_out(description, self.rules, found, at)
        for problem in found.problems:
            self.report.warn(problem.message, problem.at, problem.hint, "formulas in descriptions")
        return description if found.failed else markdown

    def item(self, entry: ValueInfo) -> Item:
        kind = entry.type.part(entry)
        if kind == "number" and entry.group == "attribute" and entry.role == "main":
            kind = "score"
        label = self._label(entry)
        markdown = self.described(entry.description, entry.at) if entry.role in ("main", "item") else ""
        description, prose = plain_text(markdown).strip(), blocks_html(markdown, quote_marks(self.language))
        field = Field(entry.id, entry.id, _control(entry), label, description, entry.menu, entry.lines)
        unit = entry.unit
        if entry.role == "left":
            field = replace(field, optional=isinstance(entry.type, RemainderType))
            unit = f"{out_of(entry, self.rules)} {unit}".strip()
        item = Item(kind, entry.id, label, tuple(self._fields(field, entry, kind)), description, unit)
        return part_named(kind).finished(replace(item, prose=prose), entry, self)

    def _label(self, entry: ValueInfo) -> str:
        label = self.rules.library.values[entry.id].label
        if entry.id == NAME and not entry.at:
            return self.labels["name"]
        if entry.role in ("current", "current_aspect", "left"):
            return f"{label} ({self.labels['left' if entry.role == 'left' else 'current'].lower()})"
        return label

    def _fields(self, field: Field, entry: ValueInfo, kind: str) -> Iterator[Field]:
        values = [character.values.get(entry.id) for character in self.characters]
        names = entry.type.field_names(entry, values)
        held = [dict(zip(names, entry.type.texts(value, len(names)), strict=False)) for value in values]
        has_words = entry.type.CONTROL == "text" or kind == "level"
        usual = self._longest(entry) if has_words else ""
        for number, name in enumerate(names, 1):
            texts = [texts.get(name, "") for texts in held]
            if name == entry.id:
                yield replace(field, sample=max([usual, *entry.menu, *texts], key=len) if has_words else "")
            else:
                yield replace(field, name=name, label=f"{field.label} {number}", sample=max([usual, *texts], key=len))

    def _longest(self, entry: ValueInfo) -> str:
        rule = self.rules.library.values[entry.id].rule
        return _longest_text(rule, self.rules.library, {}) if rule else ""


def _control(entry: ValueInfo) -> Control:
    if entry.type.CONTROL == "tick":
        # Viewers do not calculate tick boxes, so a calculated tick is a letter in a box.
        return "number" if entry.calculated else "tick"
    if entry.type.CONTROL == "picture":
        return "picture"
    return "menu" if entry.menu and entry.lines == 1 else entry.type.CONTROL


def _longest_text(expr: Expr, library: Library, seen: dict[int, str]) -> str:
    """About the longest text that a formula gives, or has in its list."""
    if id(expr) not in seen:
        parts: Sequence[Expr | None] = children(expr)
        match expr:
            case Name():
                parts = [library.values[expr.id].rule]
            case Apply():
                parts = [library.functions[expr.function].body]
            case Lookup() | Column():
                parts = [row.cells[expr.column] for row in library.tables[expr.table].rows]
            case Call("if" | "pick"):
                parts = expr.args[1:]
        texts = [_longest_text(part, library, seen) for part in parts if part]
        if isinstance(expr, Literal):
            texts = [show(part) for part in (expr.value if isinstance(expr.value, tuple) else [expr.value])]
        joins = isinstance(expr, Call) and expr.name == "text"
        seen[id(expr)] = "".join(texts)[: limits.VALUE_LENGTH] if joins else max(texts, key=len, default="")
    return seen[id(expr)]
