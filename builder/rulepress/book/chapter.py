"""Reads one Markdown file into a chapter's tree."""

import posixpath
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rulepress.book import anchors
from rulepress.book.across import unbox_across
from rulepress.book.art import mark_art
from rulepress.book.directives.expansion import Slot, expand
from rulepress.book.directives.registry import DIRECTIVES
from rulepress.book.directives.request import Request
from rulepress.book.entries.stat_lines import set_stat_lines
from rulepress.book.labelled import mark_labels
from rulepress.book.model import Outline, SheetOrder
from rulepress.book.order import OPENING_NAMES, readable, stem
from rulepress.book.parts import Fragment
from rulepress.book.prose import context_of, read_prose
from rulepress.book.scope import Scope
from rulepress.book.table_shapes import TableShape, shape_table
from rulepress.diagnostics import Position
from rulepress.markdown.elements import (
    HEADINGS,
    Element,
    from_html,
    is_empty,
    line_in,
    replace,
    text_of,
)
from rulepress.markdown.front_matter import FrontMatter, is_printed, split_front_matter
from rulepress.markdown.pips import mark_pips
from rulepress.markdown.prose import mark_opening


@dataclass(frozen=True)
class Draft:
    """A file's tree, with slots where its directives stood."""

    scope: Scope
    front: FrontMatter
    root: Element
    slots: list[Slot]
    has_directives: bool

    @property
    def parts(self) -> list[Fragment]:
        return [slot.content for slot in self.slots if isinstance(slot.content, Fragment)]


@dataclass(frozen=True, kw_only=True)
class ChapterTree(Outline):
    """All that a chapter says, before anything is fitted to paper or to a screen."""

    root: Element
    """Its children are the chapter's blocks, each with the `data-line` that it came from."""
    scope: Scope
    front: FrontMatter
    has_text: bool
    tables: dict[Element, TableShape]
    sheets: dict[Element, SheetOrder]
    """By the empty element that holds the place of each."""
    directives: list[tuple[Request, list[Element]]]
    """Each with the blocks that it printed."""

    @property
    def words(self) -> int:
        return len(" ".join(self.root.itertext()).split())


def draft_chapter(scope: Scope) -> Draft:
    front, text = split_front_matter(scope.source)
    context = context_of(scope, DIRECTIVES)
    parsed = read_prose(text if is_printed(front, context, scope.is_named) else "", scope, context)
    set_stat_lines(parsed.root, scope)
    return Draft(scope, front, parsed.root, expand(parsed, scope), bool(parsed.directives))


def finish_chapter(draft: Draft, markup: Sequence[str], id: str, titled: bool, usual_title: str) -> ChapterTree:
    """`markup` holds the HTML of each of the draft's parts. With `titled` off, no top heading is added."""
    scope, front, root, source = draft.scope, draft.front, draft.root, draft.scope.source
    sheets = {slot.place: slot.content for slot in draft.slots if isinstance(slot.content, SheetOrder)}
    printed: dict[Position, tuple[Request, list[Element]]] = {}
    for slot, html in zip((slot for slot in draft.slots if slot.place not in sheets), markup, strict=True):
        elements = from_html(html)
        printed.setdefault(slot.request.at, (slot.request, []))[1].extend(elements)
        for element in elements:
            element.set("data-line", slot.place.get("data-line"))
        replace(slot.place, elements)
        if isinstance(slot.content, Fragment) and slot.content.table_attributes:
            _mark_table(elements, slot.content.table_attributes)
    unbox_across(root, scope)
    mark_pips(root)
    has_text = not is_empty(root) or draft.has_directives
    title = anchors.open_with_title(root, front.title, usual_title or _file_title(scope)) if titled and has_text else ""
    anchors.close_up_levels(root)
    if titled:
        mark_opening(root)
    mark_art(root, front, scope)
    places = anchors.Anchors(id)
    places.gather(root)
    links = anchors.gather_links(root)
    tables: dict[Element, TableShape] = {}
    for block in root:
        tables |= {table: shape_table(table, source.at(line_in(block))) for table in block.iter("table")}
    mark_labels(root)
    for shape in tables.values():
        if int(shape.table.get("data-across", 1)) > 1 and not shape.can_fold:
            hint = "Delete `across`. A table with joined cells, or one that is typed side by side, stays as it is."
            scope.report.error("this table cannot be folded", source.at(line_in(shape.table)), hint)
    return ChapterTree(
        source=source,
        id=id,
        title=title,
        headings=tuple(places.headings),
        targets=tuple(places.targets),
        links=tuple(links),
        index=tuple(places.index),
        entries=tuple(places.entries),
        permalink=front.permalink,
        root=root,
        scope=scope,
        front=front,
        has_text=has_text,
        tables=tables,
        sheets=sheets,
        directives=[
            (request, [one for one in blocks if one.getparent() is not None]) for request, blocks in printed.values()
        ],
    )


def _mark_table(elements: list[Element], attributes: Mapping[str, str]) -> None:
    """A title that the heading just above has already given is dropped."""
    for table in (table for element in elements for table in element.iter("table")):
        table.attrib.update(attributes)
    if elements and "table-title" in elements[0].classes:
        title, above = elements[0], elements[0].getprevious()
        if above is not None and above.tag in HEADINGS and text_of(above).casefold() == text_of(title).casefold():
            title.drop_tree()


def _file_title(scope: Scope) -> str:
    edition, path = scope.edition, scope.source.path
    ids = {"genre": scope.genre, "playbook": scope.playbook, "kind": scope.kind, "option": scope.option}
    for noun, parts in edition.parts.items():
        if id := ids[noun]:
            return parts[id].title
    if stem(path).lower() in OPENING_NAMES:
        return readable(posixpath.basename(posixpath.dirname(path))) or edition.book.title
    return readable(stem(path))
