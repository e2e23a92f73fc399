"""Cuts a chapter's tree into the blocks that are set on paper."""

from dataclasses import fields, replace
from typing import Literal

from rulepress.book.art_on_paper import fit_art, start_of
from rulepress.book.chapter import ChapterTree
from rulepress.book.folded_tables import fold_tables
from rulepress.book.model import Block, Chapter, Fit, Outline
from rulepress.book.tables import fit_table
from rulepress.markdown.elements import HEADINGS, Element, is_all_bold, is_empty, line_in, text_of, to_html

WORDS_PER = {"tr": 6, "li": 4, "figure": 150, "h2": 15, "h3": 10, "p": 5, "br": 4}
"""The room that these take beside their own words."""


def on_paper(tree: ChapterTree) -> Chapter:
    """This changes the tree, which is of no further use."""
    root, scope = tree.root, tree.scope
    fit_art(root, scope.setting.geometry)
    fold_tables(tree, scope.setting.geometry)
    new_page, side = start_of(root, tree.front, scope)
    blocks = [_block(child, tree) for child in root if tree.has_text or "page-break" in child.classes]
    if side and blocks:
        blocks[0] = replace(blocks[0], side=side)
    outline = {field.name: getattr(tree, field.name) for field in fields(Outline)}
    return Chapter(**outline, blocks=tuple(blocks), new_page=new_page, problems=tuple(scope.report.problems))


def _block(element: Element, tree: ChapterTree) -> Block:
    at = tree.source.at(line_in(element))
    fits = [fit_table(tree.tables[table], tree.scope.setting.geometry) for table in element.iter("table")]
    spans = element.tag == "h1" or bool(
        element.xpath("descendant-or-self::*[contains(concat(' ', @class, ' '), ' wide ')]")
    )
    words = len(" ".join(element.itertext()).split()) + sum(WORDS_PER.get(inner.tag, 0) for inner in element.iter())
    kind = _kind(element, bool(fits))
    return Block(to_html(element), at, kind, max([Fit(spans), *fits]), words, tree.sheets.get(element))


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
