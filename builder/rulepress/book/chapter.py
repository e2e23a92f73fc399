"""Reads one Markdown file into a chapter."""

import posixpath
import re
from collections.abc import Sequence
from dataclasses import dataclass
from dataclasses import replace as changed
from typing import Literal

from rulepress.book import anchors, tables
from rulepress.book.art import place_art, start_of
from rulepress.book.directives import DIRECTIVES
from rulepress.book.directives.expansion import Slot, expand
from rulepress.book.model import Block, Chapter, Fit, SheetOrder
from rulepress.book.order import OPENING_NAMES, readable, stem
from rulepress.book.parts import Fragment
from rulepress.book.prose import context_of, read_prose
from rulepress.book.scope import Scope
from rulepress.markdown.elements import (
    HEADINGS,
    Element,
    from_html,
    is_all_bold,
    is_empty,
    line_in,
    replace,
    text_of,
    to_html,
)
from rulepress.markdown.front_matter import FrontMatter, is_printed, split_front_matter
from rulepress.markdown.prose import mark_opening

WORDS_PER = {"tr": 6, "li": 4, "figure": 150, "h2": 15, "h3": 10, "p": 5, "br": 4}
"""The room that these take beside their own words."""
_FACT = re.compile(r"[\w ]{1,20}: .{1,50}")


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


def draft_chapter(scope: Scope) -> Draft:
    front, text = split_front_matter(scope.source)
    context = context_of(scope, DIRECTIVES)
    parsed = read_prose(text if is_printed(front, context, scope.is_named) else "", scope, context)
    return Draft(scope, front, parsed.root, expand(parsed, scope), bool(parsed.directives))


def finish_chapter(draft: Draft, markup: Sequence[str], id: str, titled: bool = True) -> Chapter:
    """`markup` holds the HTML of each of the draft's parts. With `titled` off, no top heading is added."""
    scope, front, root, source = draft.scope, draft.front, draft.root, draft.scope.source
    sheets = {slot.place: slot.content for slot in draft.slots if isinstance(slot.content, SheetOrder)}
    for slot, html in zip((slot for slot in draft.slots if slot.place not in sheets), markup, strict=True):
        elements = from_html(html)
        for element in elements:
            element.set("data-line", slot.place.get("data-line"))
        replace(slot.place, elements)
    has_text = not is_empty(root) or draft.has_directives
    title = anchors.open_with_title(root, front.title, _file_title(scope)) if titled and has_text else ""
    anchors.close_up_levels(root)
    if titled:
        mark_opening(root)
    place_art(root, front, scope)
    new_page, side = start_of(root, front, scope)
    places = anchors.Anchors(id)
    places.gather(root)
    links = anchors.gather_links(root)
    blocks = [_block(child, scope, sheets.get(child)) for child in root if has_text or "page-break" in child.classes]
    if side and blocks:
        blocks[0] = changed(blocks[0], side=side)
    return Chapter(
        source,
        id,
        title,
        tuple(blocks),
        tuple(places.headings),
        tuple(places.targets),
        tuple(links),
        index=tuple(places.index),
        entries=tuple(places.entries),
        new_page=new_page,
        permalink=front.permalink,
        problems=tuple(scope.report.problems),
    )


def _file_title(scope: Scope) -> str:
    edition, path = scope.edition, scope.source.path
    ids = {"genre": scope.genre, "playbook": scope.playbook, "kind": scope.kind, "option": scope.option}
    for noun, parts in edition.parts.items():
        if id := ids[noun]:
            return parts[id].title
    if stem(path).lower() in OPENING_NAMES:
        return readable(posixpath.basename(posixpath.dirname(path))) or edition.book.title
    return readable(stem(path))


def _block(element: Element, scope: Scope, sheet: SheetOrder | None) -> Block:
    at = scope.source.at(line_in(element))
    fits = [tables.shape(table, scope.setting.geometry, at) for table in element.iter("table")]
    spans = element.tag == "h1" or bool(
        element.xpath("descendant-or-self::*[contains(concat(' ', @class, ' '), ' wide ')]")
    )
    words = len(" ".join(element.itertext()).split()) + sum(WORDS_PER.get(inner.tag, 0) for inner in element.iter())
    _mark_label(element)
    kind = _kind(element, bool(fits))
    return Block(to_html(element), at, kind, max([Fit(spans), *fits]), words, sheet)


def _mark_label(element: Element) -> None:
    """A bold line or a group of labelled lines stands "alone". A run of labelled paragraphs is "listed".

    A paragraph that opens with a label and is broken into lines has "lines", which an indent would put out of line.
    """
    if not _has_label(element):
        return
    if is_all_bold(element) or element.find("br") is not None:
        element.set("data-label", "alone")
    elif _has_label(element.getprevious()) or _has_label(element.getnext()):
        element.set("data-label", "listed")
    elif element.find("br") is not None:
        element.set("data-label", "lines")


def _has_label(element: Element | None) -> bool:
    """In bold, or as in `Cost: 5 gp`."""
    if element is None or element.tag != "p":
        return False
    opens_in_bold = len(element) > 0 and element[0].tag in ("b", "strong") and not (element.text or "").strip()
    return opens_in_bold or bool(_FACT.fullmatch(text_of(element)))


def _kind(
    element: Element, has_table: bool
) -> Literal["text", "opener", "heading", "title", "table", "note", "break", "plate", "art"]:
    if element.tag in HEADINGS:
        return "opener" if element.tag == "h1" else "heading"
    if "page-break" in element.classes and is_empty(element):
        return "break"
    if "data-place" in element.attrib:
        return "art"
    if element.tag == "figure" and "page" in element.classes:
        return "plate"
    if {"table-note", "chart"} & set(element.classes):
        return "note"
    following = element.getnext()
    is_short = element.tag == "p" and len(text_of(element)) < 120
    if is_short and following is not None and following.tag not in HEADINGS:
        if following.tag == "table" and is_all_bold(element):
            element.classes.add("table-title")
            return "title"
        under_heading = len(text_of(element)) < 50 and getattr(element.getprevious(), "tag", "") in HEADINGS
        if following.tag == "table" or under_heading or is_all_bold(element) or text_of(element).endswith(":"):
            element.classes.add("lead-in")
            return "title"
    return "table" if has_table else "text"
