"""An edition's whole text as data: its units, contents and index."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from rulepress.book.anchors import link_key
from rulepress.book.contents import contents_of, parts_of
from rulepress.book.links import Links
from rulepress.book.model import Block, Chapter, ContentsLine, SheetOrder
from rulepress.book.order import sheet_orders
from rulepress.book.scope import Setting
from rulepress.book.units import Unit, cut_units
from rulepress.diagnostics import Report
from rulepress.game.game import Edition
from rulepress.markdown.typography import curled
from rulepress.source.files import Source

INDEX_ID = "index"


@dataclass(frozen=True)
class Term:
    text: str
    ids: tuple[str, ...]
    filed_as: tuple[str, ...]
    """The words that it is sorted by."""

    @property
    def letter(self) -> str:
        return "".join(self.filed_as)[:1].upper()


@dataclass(frozen=True)
class Manuscript:
    title: str
    credits: str
    """As HTML."""
    units: tuple[Unit, ...]
    contents: tuple[ContentsLine, ...]
    index: tuple[Term, ...]


def bind(
    chapters: list[Chapter], credits: Sequence[Block], setting: Setting, report: Report, paged: bool
) -> Manuscript:
    """With `paged` off, as for a screen, links have no page numbers and there are no sheets."""
    edition = setting.edition
    links = Links(chapters, setting.labels["page"] if paged else None, report)
    chapters = [replace(chapter, blocks=_linked(chapter, place, links)) for place, chapter in enumerate(chapters)]
    parts = parts_of(chapters, edition)
    units = [unit for unit in cut_units(chapters, parts) if paged or unit.blocks]
    contents = contents_of(chapters, parts, edition.book.contents)
    if index := _index(chapters, setting.labels["articles"]):
        contents.append(ContentsLine(1, setting.labels["index"], INDEX_ID))
    if paged and edition.book.book_sheets and not any(unit.sheet for unit in units):
        sheets = _sheets_at_the_back(setting)
        units += sheets
        if len(sheets) > 1:
            contents.append(ContentsLine(1, setting.labels["character_sheets"], sheets[0].id))
        contents += [ContentsLine(min(2, len(sheets)), unit.title, unit.id) for unit in sheets]
    title = chapters[0].title if edition.game.single and chapters and not edition.book.titled else edition.book.title
    listed = tuple(entry for entry in contents if entry.level <= edition.book.contents) if edition.book.contents else ()
    return Manuscript(curled(title), "\n".join(block.html for block in credits), tuple(units), listed, index)


def unbound(chapter: Chapter) -> tuple[Block, ...]:
    """The blocks of a text that is printed apart from the chapters. Its links to them are plain text."""
    return _linked(chapter, 0, Links([chapter], None, Report()))


def _linked(chapter: Chapter, place: int, links: Links) -> tuple[Block, ...]:
    return tuple(
        replace(block, html=links.resolved(block.html, place)) if "<rp-link" in block.html else block
        for block in chapter.blocks
    )


def credits_source(edition: Edition) -> Source | None:
    credits = edition.book.credits
    return Source("game.yaml", credits.at.file, "\n" * (credits.at.line - 1) + credits) if credits else None


def _index(chapters: list[Chapter], articles: str) -> tuple[Term, ...]:
    terms: dict[str, Term] = {}
    for text, id in (mark for chapter in chapters for mark in chapter.index if mark[0]):
        term = terms.get(text.casefold()) or Term(text[:1].upper() + text[1:], (), _filed_as(text, articles))
        terms[text.casefold()] = replace(term, ids=(*term.ids, id))
    return tuple(sorted(terms.values(), key=lambda term: (term.filed_as, term.text)))


def _filed_as(text: str, articles: str) -> tuple[str, ...]:
    """The Snuffer stands under S, and L’Ombre under O."""
    words = text.casefold().replace("’", "'").lstrip("\"'“„«‘ \u00a0").split()
    first, rest = words[:1], words[1:]
    for article in re.findall(r"[^\s,]+", articles.casefold().replace("’", "'")):
        if first == [article] and any(map(link_key, rest)):
            words = rest
        elif first and article.endswith("'") and first[0].startswith(article):
            words = [first[0].removeprefix(article), *rest]
    return tuple(link_key(word) for word in words)


def _sheets_at_the_back(setting: Setting) -> list[Unit]:
    edition = setting.edition
    orders = [order for order in sheet_orders(edition) if not order.kind or edition.kinds[order.kind].book_sheets]
    several_genres = len({order.genre for order in orders}) > 1

    def title(order: SheetOrder) -> str:
        titles = [title for noun, title in edition.titles_of(order).items() if noun != "genre" or several_genres]
        return ": ".join(titles) or setting.labels["character_sheet"]

    return [Unit(sheet=order, title=title(order), id=f"sheet-{number}") for number, order in enumerate(orders, 1)]
