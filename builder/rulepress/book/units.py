"""Cuts a book into units: runs of text that start on a fresh page, and so can be laid out alone."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from statistics import median

from rulepress.book.model import Block, BookPart, Chapter, Fit, PageLimit, SheetOrder
from rulepress.book.notes import lift_notes, with_their_notes
from rulepress.diagnostics import fault
from rulepress.game.geometry import Geometry

SHORT_BOOK, LONG_BOOK = 12_000, 25_000
"""In words. In a short book every chapter runs on, since fresh pages would leave holes. A long one has part pages."""
PAGE_CHAPTER, TINY_CHAPTER = 450, 250
"""Chapters that usually have more words than the first start fresh pages, unless many have fewer than the second."""
TINY_SHARE = 0.1
SHARED_UNIT, LONGEST_UNIT, SHORTEST_TAIL = 9_000, 14_000, 3_000
"""So that a change costs little, a unit ends at its next chapter past the first, and next section past the second."""
LONGEST_UNSPLIT = 75
"""Fewer words between two wide blocks go across the page too, and not into scraps of columns."""
NOTE_RULE = '<div class="note-rule"></div>'
_SECTION = re.compile(r"<h[12]|<[^>]* data-term=")
"""A long unit may end before a top heading or an entry."""
_PROSE = re.compile(r"<(?:p|h\d|ul|ol)\b")


@dataclass(frozen=True)
class Unit:
    blocks: tuple[Block, ...] = ()
    running_head: str = ""
    """The title of the chapter that it starts in."""
    sheet: SheetOrder | None = None
    title: str = ""
    id: str = ""
    """Of a sheet, for the contents."""
    part: BookPart | None = None
    runs_on: bool = False
    """Its text goes on in the next unit, so its last page should be full."""
    limit: PageLimit | None = None
    needs_own_page: bool = False
    """Its first chapter asks to start a page."""


@dataclass(frozen=True)
class Run:
    """Blocks that share their width: in the columns, or across them."""

    fit: str
    html: str
    columns: int = 1


@dataclass(frozen=True)
class Repairs:
    """Safer layouts for a unit, tried when text went astray."""

    fits: Mapping[int, Fit] = field(default_factory=dict)
    wrapped: frozenset[int] = frozenset()
    """Blocks in which a word too long for its line may be split."""
    plain: frozenset[int] = frozenset()
    """Blocks that may break anywhere and do not float."""
    one_column: bool = False
    """Which also leaves the breaks between pages to WeasyPrint."""


def cut_units(chapters: Sequence[Chapter], parts: Mapping[str, BookPart], page: Geometry) -> list[Unit]:
    """`parts` go by the id of their first chapter."""

    def units_of(group: list[Chapter]) -> list[Unit]:
        group = lift_notes(group, page)
        notes = {note.note_id: note for chapter in group for note in chapter.notes}
        units = [replace(unit, blocks=with_their_notes(unit.blocks, notes)) for unit in _split(group)]
        return [replace(units[0], needs_own_page=True), *units[1:]] if units and group[0].new_page else units

    words = sum(chapter.words for chapter in chapters)
    fresh = _folders_on_fresh_pages(chapters) if words >= SHORT_BOOK else set()
    units: list[Unit] = []
    group: list[Chapter] = []
    for chapter in chapters:
        part = parts.get(chapter.id) if words >= LONG_BOOK and chapter.new_page is not False else None
        if part and len(part.chapters) > 1:
            units += [*units_of(group), Unit(part=part)]
            group = []
        elif _starts_page(chapter, group, chapter.folder in fresh):
            units += units_of(group)
            group = []
        group.append(chapter)
    return [*units, *units_of(group)]


def _folders_on_fresh_pages(chapters: Sequence[Chapter]) -> set[str]:
    """The chapters of one folder all start the same way."""
    lengths: dict[str, list[int]] = {}
    for chapter in chapters:
        lengths.setdefault(chapter.folder, []).append(chapter.words)
    return {folder for folder, words in lengths.items() if _fill_pages(words)}


def _fill_pages(lengths: list[int]) -> bool:
    tiny = sum(words < TINY_CHAPTER for words in lengths)
    return median(lengths) >= PAGE_CHAPTER and tiny <= max(1, TINY_SHARE * len(lengths))


def _starts_page(chapter: Chapter, before: list[Chapter], as_its_siblings: bool) -> bool:
    """A chapter of a few lines never has a page to itself."""
    if before and before[-1].limit:
        return True
    if chapter.new_page is not None:
        return chapter.new_page
    return as_its_siblings and min(chapter.words, sum(earlier.words for earlier in before)) >= TINY_CHAPTER


def without_idle_breaks(blocks: Sequence[Block]) -> list[Block]:
    """A page break counts only between two other blocks."""
    kept: list[Block] = []
    for block in blocks:
        if block.kind != "break" or (kept and kept[-1].kind != "break"):
            kept.append(block)
    return kept[:-1] if kept and kept[-1].kind == "break" else kept


def _limited(chapter: Chapter) -> Unit:
    """It is sized as a whole, so its page breaks stay inside it."""
    if sheet := next((block for block in chapter.blocks if block.sheet), None):
        hint = "Move the line to another chapter, or delete `pages`."
        raise fault("a chapter that must fit its `pages` cannot hold a sheet", sheet.at, hint)
    blocks = without_idle_breaks(chapter.blocks)
    blocks[0] = replace(blocks[0], side=chapter.blocks[0].side)
    return Unit(tuple(blocks), chapter.title, limit=chapter.limit)


def _split(chapters: list[Chapter]) -> Iterator[Unit]:
    if chapters and chapters[0].limit and any(block.kind != "break" for block in chapters[0].blocks):
        yield _limited(chapters[0])
        return
    blocks: list[Block] = []
    head, words, left = "", 0, sum(chapter.words for chapter in chapters)
    for chapter in chapters:
        for block in chapter.blocks:
            is_long = words > (SHARED_UNIT if block.kind == "opener" else LONGEST_UNIT) and left > SHORTEST_TAIL
            is_overdue = is_long and bool(_SECTION.match(block.html)) and blocks[-1].kind != "heading"
            if blocks and (block.sheet or block.kind == "break" or is_overdue):
                yield Unit(tuple(blocks), head, runs_on=is_overdue)
                blocks, words = [], 0
            left -= block.words
            if block.sheet:
                yield Unit(sheet=block.sheet)
            elif block.kind != "break":
                head = head if blocks else chapter.title
                blocks.append(block)
                words += block.words
    if blocks:
        yield Unit(tuple(blocks), head)


def _fitted(blocks: Sequence[Block], fits: Mapping[int, Fit]) -> list[Block]:
    """A table's heading, title, note and chart take its width, and so does a scrap of text between wide blocks."""
    fitted = [replace(block, fit=fits.get(index, block.fit)) for index, block in enumerate(blocks)]
    for index in range(1, len(fitted)):
        above, block = fitted[index - 1 : index + 1]
        if block.kind == "note" and above.kind in ("table", "note"):
            fitted[index] = replace(block, fit=max(block.fit, above.fit))
    for index in reversed(range(len(fitted) - 1)):
        block, following = fitted[index : index + 2]
        if block.kind in ("heading", "title", "opener") and following.kind not in ("opener", "plate"):
            fitted[index] = replace(block, fit=max(block.fit, following.fit))
    widened: list[Block] = []
    for in_columns, group in groupby(fitted, lambda block: block.fit == Fit.COLUMN and block.kind != "plate"):
        run = list(group)
        is_prose = all(_PROSE.match(block.html) for block in run)
        is_scrap = is_prose and sum(block.words for block in run) < LONGEST_UNSPLIT
        is_between = bool(widened) and widened[-1].kind != "plate"
        widened += [replace(block, fit=Fit.WIDE) for block in run] if in_columns and is_scrap and is_between else run
    return widened


def flow(blocks: Sequence[Block], columns: int, repairs: Repairs) -> list[Run]:
    """Columns are closed before a wide block and opened after it, because `column-span` loses text.

    Any notes come after all the text among the `blocks`.
    """
    text = [block for block in blocks if not block.note_id]
    fitted = _fitted(text, repairs.fits)

    def width(item: tuple[int, Block]) -> tuple[str, int]:
        _, block = item
        if block.kind == "plate":
            return "plate", 1
        if block.fit != Fit.COLUMN:
            return block.fit.name.lower(), 1
        count = 1 if repairs.one_column or block.kind == "break" else block.columns or columns
        return "wide" if count == 1 else "column", count

    def marked(index: int, block: Block) -> str:
        mark = f' data-block="{index}"'
        if repairs.one_column:
            mark += " data-unplanned"
        if index in repairs.plain:
            mark += " data-plain"
        elif index in repairs.wrapped:
            mark += " data-wrapped"
        return re.sub(r"^<\w+", rf"\g<0>{mark}", block.html, count=1)

    runs = groupby(enumerate(fitted), width)
    notes = [marked(index, block) for index, block in enumerate(blocks) if block.note_id]
    return [
        *(Run(fit, "\n".join(marked(*item) for item in run), count) for (fit, count), run in runs),
        *([Run("notes", "\n".join([NOTE_RULE, *notes]))] if notes else []),
    ]
