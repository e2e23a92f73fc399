"""An edition's text as it goes on paper: its units, contents and index."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rulepress.book.citations import citations_of
from rulepress.book.contents import contents_of, parts_of, title_of
from rulepress.book.index import INDEX_ID, Term, index_of
from rulepress.book.links import Links
from rulepress.book.model import Block, Chapter, ContentsLine, SheetOrder
from rulepress.book.order import sheet_orders
from rulepress.book.scope import Setting
from rulepress.book.units import Unit, cut_units
from rulepress.diagnostics import Report
from rulepress.game.game import Edition
from rulepress.source.files import Source


@dataclass(frozen=True)
class Manuscript:
    title: str
    credits: str
    """As HTML."""
    units: tuple[Unit, ...]
    contents: tuple[ContentsLine, ...]
    index: tuple[Term, ...]


def bind(chapters: list[Chapter], credits: Sequence[Block], setting: Setting, report: Report) -> Manuscript:
    edition, page_label = setting.edition, setting.labels["page"]
    links = Links(chapters, report, citations_of(setting))
    chapters = [
        replace(chapter, blocks=_linked(chapter, place, links, page_label)) for place, chapter in enumerate(chapters)
    ]
    parts = parts_of(chapters, edition)
    units = cut_units(chapters, parts, setting.geometry)
    contents = contents_of(chapters, parts, edition.book.contents)
    if index := index_of(chapters, setting.labels["articles"]):
        contents.append(ContentsLine(1, setting.labels["index"], INDEX_ID))
    if edition.book.book_sheets and not any(unit.sheet for unit in units):
        sheets = _sheets_at_the_back(setting)
        units += sheets
        if len(sheets) > 1:
            contents.append(ContentsLine(1, setting.labels["character_sheets"], sheets[0].id))
        contents += [ContentsLine(min(2, len(sheets)), unit.title, unit.id) for unit in sheets]
    listed = tuple(entry for entry in contents if entry.level <= edition.book.contents) if edition.book.contents else ()
    return Manuscript(
        title_of(chapters, edition), "\n".join(block.html for block in credits), tuple(units), listed, index
    )


def unbound(chapter: Chapter, setting: Setting) -> tuple[Block, ...]:
    """The blocks of a text that is printed apart from the chapters. Its links to them are plain text."""
    return _linked(chapter, 0, Links([chapter], Report(), citations_of(setting)), None)


def _linked(chapter: Chapter, place: int, links: Links, page_label: str | None) -> tuple[Block, ...]:
    return tuple(
        replace(block, html=html) if (html := links.resolved(block.html, place, page_label)) != block.html else block
        for block in chapter.blocks
    )


def credits_source(edition: Edition) -> Source | None:
    credits = edition.book.credits
    return Source("game.yaml", credits.at.file, "\n" * (credits.at.line - 1) + credits) if credits else None


def _sheets_at_the_back(setting: Setting) -> list[Unit]:
    edition = setting.edition
    orders = [order for order in sheet_orders(edition) if not order.kind or edition.kinds[order.kind].book_sheets]
    several_genres = len({order.genre for order in orders}) > 1

    def title(order: SheetOrder) -> str:
        titles = [title for noun, title in edition.titles_of(order).items() if noun != "genre" or several_genres]
        return ": ".join(titles) or setting.labels["character_sheet"]

    return [Unit(sheet=order, title=title(order), id=f"sheet-{number}") for number, order in enumerate(orders, 1)]
