"""Gives each of a character's values its place on a sheet: a shape, a box, a line or a list."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from rulepress.book.inline import block_html, inline_html, plain_text, quote_marks, worked_out
from rulepress.diagnostics import Position, Report
from rulepress.formula.library import Library
from rulepress.formula.tree import Apply, Call, Column, Expr, Literal, Lookup, Name, children
from rulepress.formula.values import make_id, show
from rulepress.markdown.rule_text import blocks_html
from rulepress.rules.model import NAME, Character, Rules, ValueInfo
from rulepress.rules.types.marks import MarksType
from rulepress.rules.types.remainder import RemainderType
from rulepress.sheet.model import Aspect, Control, Field, Item
from rulepress.sheet.own_values import usable_lengths
from rulepress.sheet.parts import part_named
from rulepress.sheet.points import out_of
from rulepress.source import limits

ASPECT_LETTERS = 6
WITH_CURRENT = ("score", "number")
WITH_ASPECTS = (*WITH_CURRENT, "level", "track", "dots")


def sheet_items(maker: "ItemMaker") -> dict[str, Item]:
    """By id. What a value owns joins its item, unless a section names it."""
    rules = maker.rules
    named = {id for section in rules.sections for id in section.values}
    items: dict[str, Item] = {}
    for info in rules.values.values():
        if {info.id, info.owner} & rules.hidden or info.role == "cell":
            continue
        if info.owner in rules.values and isinstance(rules.values[info.owner].type, MarksType):
            continue
        if info.owner in items and any(track.id == info.id for track in items[info.owner].under):
            continue
        item = maker.item(info)
        if not item.fields:
            continue
        owner = items.get(info.owner) if info.id not in named and len(item.fields) == 1 else None
        kinds = WITH_ASPECTS if info.role == "aspect" else WITH_CURRENT
        if owner and owner.kind in kinds and item.kind == "number":
            items[owner.id] = _joined(owner, info.role, Aspect(info.label, item.fields[0]))
        elif info.id not in named and (owner := _score_named_in(item, info, items)):
            aspect = Aspect(item.label.removeprefix(owner.label).strip(), item.fields[0])
            items[owner.id] = _joined(replace(owner, kind="score"), "aspect", aspect)
        else:
            items[info.id] = item
    return _without_raw_scores(_with_limits_joined(items, maker), rules.library)


def _with_limits_joined(items: dict[str, Item], maker: "ItemMaker") -> dict[str, Item]:
    """The value that is a track's `max` stands at its end, unless another section names it."""
    sections = {id: section.id for section in maker.rules.sections for id in section.values}
    for track in [item for item in items.values() if item.kind == "track" and not item.aspects]:
        high = maker.rules.library.values[track.id].high
        limit = items.get(high.id) if isinstance(high, Name) and maker.rules.values[track.id].group == "field" else None
        if not limit or limit.kind != "number" or limit.all_fields() != [*limit.fields] or limit.description:
            continue
        is_its_own = make_id(track.label) in make_id(limit.label)
        if is_its_own and sections.get(limit.id) in (None, sections.get(track.id)):
            items[track.id] = replace(track, aspects=(Aspect(maker.labels["max"], items.pop(limit.id).fields[0]),))
    return items


def _joined(owner: Item, role: str, aspect: Aspect) -> Item:
    if role == "current":
        return replace(owner, current=aspect.field)
    if role == "current_aspect":
        return replace(owner, current_aspects=(*owner.current_aspects, aspect))
    return replace(owner, aspects=(*owner.aspects, aspect))


def _score_named_in(item: Item, info: ValueInfo, items: Mapping[str, Item]) -> Item | None:
    """A signed number whose label is another's and one short word is shown as an aspect of that other."""
    id, _, word = item.id.rpartition("_")
    owner = items.get(id)
    if not (owner and owner.kind in ("score", "number") and item.kind == "number" and info.calculated):
        return None
    plain = info.role == "main" and not info.description and not info.unit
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

    def item(self, info: ValueInfo) -> Item:
        kind = info.type.part(info)
        if kind == "number" and info.group == "attribute" and info.role == "main":
            kind = "score"
        label = self._label(info)
        markdown = self.described(info.description, info.at) if info.role in ("main", "item") else ""
        description, prose = plain_text(markdown).strip(), blocks_html(markdown, quote_marks(self.language))
        field = Field(info.id, info.id, _control(info), label, description, info.menu, info.lines)
        field, unit = replace(field, optional=isinstance(info.type, RemainderType)), info.unit
        if info.role == "left":
            unit = f"{out_of(info, self.rules)} {unit}".strip()
        item = Item(kind, info.id, label, tuple(self._fields(field, info, kind)), description, unit)
        return part_named(kind).finished(replace(item, prose=prose), info, self)

    def _label(self, info: ValueInfo) -> str:
        label = self.rules.library.values[info.id].label
        if info.id == NAME and not info.at:
            return self.labels["name"]
        if info.role in ("current", "current_aspect", "left"):
            return f"{label} ({self.labels['left' if info.role == 'left' else 'current'].lower()})"
        return label

    def _fields(self, field: Field, info: ValueInfo, kind: str) -> Iterator[Field]:
        values = [character.values.get(info.id) for character in self.characters]
        limits_of_track = usable_lengths(info, self.rules, self.characters) if info.role != "cell" else []
        names = info.type.field_names(info, [*values, *(end for end in limits_of_track if isinstance(end, int))])
        held = [dict(zip(names, info.type.texts(value, len(names)), strict=False)) for value in values]
        has_words = info.type.CONTROL == "text" or kind == "level"
        usual = self._longest(info) if has_words else ""
        for number, name in enumerate(names, 1):
            texts = [texts.get(name, "") for texts in held]
            if name == info.id:
                yield replace(field, sample=max([usual, *info.menu, *texts], key=len) if has_words else "")
            else:
                yield replace(field, name=name, label=f"{field.label} {number}", sample=max([usual, *texts], key=len))

    def _longest(self, info: ValueInfo) -> str:
        rule = self.rules.library.values[info.id].rule
        return _longest_text(rule, self.rules.library, {}) if rule else ""


def _control(info: ValueInfo) -> Control:
    if info.type.CONTROL == "tick":
        # Viewers do not calculate tick boxes, so a calculated tick is a letter in a box.
        return "number" if info.calculated else "tick"
    if info.type.CONTROL == "picture":
        return "picture"
    return "menu" if info.menu and info.lines == 1 else info.type.CONTROL


def _longest_text(expr: Expr, library: Library, seen: dict[int, str]) -> str:
    """About the longest text that a formula gives, or has in its list."""
    if id(expr) not in seen:
        parts: Sequence[Expr | None] = children(expr)
        match expr:
            case Name():
                parts = [library.values[expr.id].rule]
            case Apply():
                parts = [library.body(expr)]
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
