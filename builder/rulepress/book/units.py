"""Cuts a book into units: runs of text that start on a fresh page, and so can be laid out alone."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from rulepress.book.model import Block, Chapter, Fit, SheetOrder

LONG_CHAPTER = 1_500
SHARED_UNIT = 3_200
SHORT_BOOK = 11_000
"""In a book of fewer words every chapter runs on, since each fresh page would leave a hole."""
LONGEST_UNIT = 14_000
_SECTION = re.compile(r"<h[12]|<[^>]* data-term=")
"""A long unit may end before a top heading or an entry."""


@dataclass(frozen=True)
class Unit:
    blocks: tuple[Block, ...] = ()
    running_head: str = ""
    """The title of the chapter that it starts in."""
    sheet: SheetOrder | None = None
    title: str = ""
    id: str = ""
    """Of a sheet, for the contents."""


@dataclass(frozen=True)
class Run:
    """Blocks that share their width: in the columns, or across them."""

    fit: str
    html: str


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


def cut_units(chapters: Sequence[Chapter]) -> list[Unit]:
    is_short = sum(chapter.words for chapter in chapters) < SHORT_BOOK
    groups: list[list[Chapter]] = []
    for chapter in chapters:
        if not groups or _starts_page(chapter, groups[-1], is_short):
            groups.append([])
        groups[-1].append(chapter)
    return [unit for group in groups for unit in _split(group)]


def _starts_page(chapter: Chapter, before: list[Chapter], is_short: bool) -> bool:
    if chapter.new_page is not None:
        return chapter.new_page
    words = sum(earlier.words for earlier in before)
    if is_short or words < LONG_CHAPTER / 6:
        return False
    return chapter.words >= LONG_CHAPTER or words + chapter.words > SHARED_UNIT


def _split(chapters: list[Chapter]) -> Iterator[Unit]:
    blocks: list[Block] = []
    head, words = "", 0
    for chapter in chapters:
        for block in chapter.blocks:
            overdue = words > LONGEST_UNIT and _SECTION.match(block.html) and blocks[-1].kind != "heading"
            if blocks and (block.sheet or block.kind == "break" or overdue):
                yield Unit(tuple(blocks), head)
                blocks, words = [], 0
            if block.sheet:
                yield Unit(sheet=block.sheet)
            elif block.kind != "break":
                head = head if blocks else chapter.title
                blocks.append(block)
                words += block.words
    if blocks:
        yield Unit(tuple(blocks), head)


def flow(blocks: Sequence[Block], columns: int, repairs: Repairs) -> list[Run]:
    """Columns are closed before a wide block and opened after it, because `column-span` loses text."""
    fitted = [replace(block, fit=repairs.fits.get(index, block.fit)) for index, block in enumerate(blocks)]
    for index in reversed(range(len(fitted) - 1)):
        block, following = fitted[index : index + 2]
        if block.kind in ("heading", "title", "opener") and following.kind not in ("opener", "plate"):
            fitted[index] = replace(block, fit=max(block.fit, following.fit))

    def width(item: tuple[int, Block]) -> str:
        block = item[1]
        if block.kind == "plate":
            return "plate"
        return "wide" if block.fit == Fit.COLUMN and (columns == 1 or repairs.one_column) else block.fit.name.lower()

    def marked(index: int, block: Block) -> str:
        mark = f' data-block="{index}"'
        if repairs.one_column:
            mark += " data-unplanned"
        if index in repairs.plain:
            mark += " data-plain"
        elif index in repairs.wrapped:
            mark += " data-wrapped"
        return re.sub(r"^<\w+", rf"\g<0>{mark}", block.html, count=1)

    return [Run(fit, "\n".join(marked(*item) for item in run)) for fit, run in groupby(enumerate(fitted), width)]
