"""Reads one Markdown file into a chapter."""

import posixpath
from typing import Literal

from rulepress.book import anchors, tables
from rulepress.book.directives import expansion
from rulepress.book.figures import set_pictures
from rulepress.book.model import Block, Chapter, Fit, SheetOrder
from rulepress.book.order import OPENING_NAMES, readable, stem
from rulepress.book.roll_tables import check_roll_tables
from rulepress.book.scope import Scope
from rulepress.markdown.elements import HEADINGS, Element, is_all_bold, is_empty, line_in, text_of, to_html
from rulepress.markdown.front_matter import split_front_matter
from rulepress.markdown.parser import parse_markdown
from rulepress.markdown.prose import mark_opening, tidy

WORDS_PER = {"tr": 6, "li": 4, "figure": 150, "h2": 15, "h3": 10, "p": 5, "br": 4}
"""The room that these take beside their own words."""


def read_chapter(scope: Scope, id: str, titled: bool = True) -> Chapter:
    """With `titled` off, a file that has no top heading is given none."""
    source, setting = scope.source, scope.setting
    front, text = split_front_matter(source.text)
    parsed = parse_markdown(text, scope)
    root = parsed.root
    tidy(root, setting.labels, setting.geometry.column_width)
    check_roll_tables(root, scope)
    set_pictures(root, scope)
    sheets = expansion.expand(parsed, scope)
    has_text = not is_empty(root) or bool(parsed.directives)
    title = anchors.open_with_title(root, front.title, _file_title(scope)) if titled and has_text else ""
    anchors.close_up_levels(root)
    if titled:
        mark_opening(root)
    places = anchors.Anchors(id)
    places.gather(root)
    links = anchors.gather_links(root, source)
    blocks = [_block(child, scope, sheets.get(child)) for child in root if has_text or "page-break" in child.classes]
    return Chapter(
        *(source, id, title, tuple(blocks), tuple(places.headings), tuple(places.targets), tuple(links)),
        index=tuple(places.index),
        new_page=front.new_page,
        permalink=front.permalink,
        problems=tuple(scope.report.problems),
    )


def _file_title(scope: Scope) -> str:
    edition, path = scope.edition, scope.source.path
    if part := edition.genres.get(scope.genre or "") or edition.options.get(scope.option or ""):
        return part.title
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
    kind = _kind(element, bool(fits))
    return Block(to_html(element), at, kind, max([Fit(spans), *fits]), words, sheet)


def _kind(
    element: Element, has_table: bool
) -> Literal["text", "opener", "heading", "title", "table", "break", "plate"]:
    if element.tag in HEADINGS:
        return "opener" if element.tag == "h1" else "heading"
    if "page-break" in element.classes and is_empty(element):
        return "break"
    if element.tag == "figure" and "page" in element.classes:
        return "plate"
    following = element.getnext()
    is_short = element.tag == "p" and len(text_of(element)) < 120 and "table-note" not in element.classes
    if is_short and following is not None and following.tag not in HEADINGS:
        if following.tag == "table" and is_all_bold(element):
            element.classes.add("table-title")
            return "title"
        under_heading = len(text_of(element)) < 50 and getattr(element.getprevious(), "tag", "") in HEADINGS
        if following.tag == "table" or under_heading or is_all_bold(element) or text_of(element).endswith(":"):
            element.classes.add("lead-in")
            return "title"
    return "table" if has_table else "text"
