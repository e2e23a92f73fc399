"""An edition's whole text as data: its units, contents and index."""

import posixpath
from collections import Counter
from dataclasses import dataclass, replace
from typing import TypeAlias

from rulepress.book.anchors import link_key, slug
from rulepress.book.chapter import read_chapter
from rulepress.book.links import Links
from rulepress.book.model import Block, Chapter
from rulepress.book.order import ChapterFile, chapter_files, readable, reference_file, sheet_orders, stem
from rulepress.book.scope import Scope, Setting
from rulepress.book.units import Unit, cut_units
from rulepress.diagnostics import Position, Report, fault
from rulepress.markdown.typography import curled
from rulepress.source.files import Source

INDEX_ID = "index"
ChapterCache: TypeAlias = dict[tuple[ChapterFile, str, str], Chapter]
"""Chapters by file, id and text. It holds for one Setting, and while no picture changes."""


@dataclass(frozen=True)
class ContentsLine:
    """A line of the contents. Level 0 is the title of a folder of chapters."""

    level: int
    text: str
    id: str


@dataclass(frozen=True)
class Term:
    text: str
    ids: tuple[str, ...]


@dataclass(frozen=True)
class Manuscript:
    title: str
    credits: str
    """As HTML."""
    units: tuple[Unit, ...]
    contents: tuple[ContentsLine, ...]
    index: tuple[Term, ...]


def read_book(setting: Setting, report: Report, paged: bool = True, cache: ChapterCache | None = None) -> Manuscript:
    """With `paged` off, as for a screen, links have no page numbers and there are no sheets."""
    edition = setting.edition
    chapters = _read_chapters(setting, report, {} if cache is None else cache)
    links = Links(chapters, setting.labels["page"] if paged else None, report)
    chapters = [replace(chapter, blocks=_linked(chapter, place, links)) for place, chapter in enumerate(chapters)]
    units = [unit for unit in cut_units(chapters) if paged or not unit.sheet]
    contents = _contents(chapters, edition.book.contents)
    if index := _index(chapters):
        contents.append(ContentsLine(1, setting.labels["index"], INDEX_ID))
    if paged and edition.book.book_sheets and not any(unit.sheet for unit in units):
        sheets = _sheets_at_the_back(setting)
        units += sheets
        if len(sheets) > 1:
            contents.append(ContentsLine(1, setting.labels["character_sheets"], sheets[0].id))
        contents += [ContentsLine(min(2, len(sheets)), unit.title, unit.id) for unit in sheets]
    credits = _credits(setting, report)
    report.stop_on_errors()
    title = chapters[0].title if edition.game.single and chapters and not edition.book.titled else edition.book.title
    listed = tuple(entry for entry in contents if entry.level <= edition.book.contents) if edition.book.contents else ()
    return Manuscript(curled(title), credits, tuple(units), listed, index)


def read_reference(setting: Setting, report: Report) -> Unit | None:
    if not (path := reference_file(setting.edition)):
        return None
    source = setting.edition.game.folder.source(path)
    blocks = _read_alone(source, "reference", setting, report)
    report.stop_on_errors()
    return Unit(tuple(block for block in blocks if block.kind != "break" and not block.sheet))


def _read_alone(source: Source, id: str, setting: Setting, report: Report) -> tuple[Block, ...]:
    """Text that is printed apart from the chapters. Its links to them are plain text."""
    chapter = read_chapter(Scope(setting, source), id, titled=False)
    report.extend(chapter.problems)
    return _linked(chapter, 0, Links([chapter], None, Report()))


def _linked(chapter: Chapter, place: int, links: Links) -> tuple[Block, ...]:
    return tuple(
        replace(block, html=links.resolved(block.html, place)) if "<rp-link" in block.html else block
        for block in chapter.blocks
    )


def _read_chapters(setting: Setting, report: Report, cache: ChapterCache) -> list[Chapter]:
    folder, files = setting.edition.game.folder, chapter_files(setting.edition)
    if not files and not setting.edition.game.has_rules:
        raise fault(
            f"there is no Markdown in `{folder.root}`", hint="Write a chapter, or start with `rulepress new FOLDER`."
        )
    read: ChapterCache = {}
    ids: Counter[str] = Counter()
    for done, file in enumerate(files):
        setting.progress("Reading", 0.05 * done / len(files))
        name = slug(stem(file.path)) or "chapter"
        ids[name] += 1
        id = name if ids[name] == 1 else f"{name}_{ids[name]}"
        with report.collecting():
            source = folder.source(file.path)
            key = (file, id, source.text)
            read[key] = cache.get(key) or read_chapter(Scope(setting, source, file.genre, file.option), id)
            report.extend(read[key].problems)
    cache.clear()
    cache.update(read)
    return [chapter for chapter in read.values() if chapter.blocks]


def _credits(setting: Setting, report: Report) -> str:
    if not (credits := setting.edition.book.credits):
        return ""
    at: Position = credits.at
    source = Source("game.yaml", at.file, "\n" * (at.line - 1) + credits)
    return "\n".join(block.html for block in _read_alone(source, "title-page", setting, report))


def _contents(chapters: list[Chapter], depth: int) -> list[ContentsLine]:
    folders = [posixpath.dirname(chapter.source.path) for chapter in chapters]
    is_layout = {"", "chapters", "genres", "options"}.__contains__
    parts = {folder for folder in folders if not is_layout(folder) and not folder.startswith("editions")}
    entries = []
    for place, (chapter, folder) in enumerate(zip(chapters, folders, strict=True)):
        opens_part = folder in parts and len(set(folders)) > 1 and folders[place - 1 : place] != [folder]
        if opens_part and chapter.headings and link_key(chapter.title) != link_key(posixpath.basename(folder)):
            entries.append(ContentsLine(0, readable(posixpath.basename(folder)), chapter.headings[0].id))
        entries += [
            ContentsLine(heading.level, heading.text, heading.id)
            for heading in chapter.headings
            if heading.level <= depth
        ]
    return [entry for entry in entries if entry.text]


def _index(chapters: list[Chapter]) -> tuple[Term, ...]:
    terms: dict[str, Term] = {}
    for text, id in (mark for chapter in chapters for mark in chapter.index if mark[0]):
        term = terms.get(text.casefold(), Term(text[:1].upper() + text[1:], ()))
        terms[text.casefold()] = Term(term.text, (*term.ids, id))
    return tuple(sorted(terms.values(), key=lambda term: [link_key(word) for word in term.text.split()]))


def _sheets_at_the_back(setting: Setting) -> list[Unit]:
    orders, genres = sheet_orders(setting.edition), setting.edition.genres
    return [
        Unit(
            sheet=order,
            title=genres[order.genre].title if order.genre and len(orders) > 1 else setting.labels["character_sheet"],
            id=f"sheet-{number}",
        )
        for number, order in enumerate(orders, 1)
    ]
