"""A chapter as data: blocks of HTML, and what is needed to find things in them."""

import posixpath
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Literal, TypeAlias

from rulepress.diagnostics import Position, Problem
from rulepress.rules.model import RulesKey
from rulepress.source.files import Source

ChangeMarks: TypeAlias = tuple[tuple[str, int, tuple[int, ...]], ...]
"""Each has a chapter's id, the number of a passage in it, and the numbers of the words that have changed there."""


class Fit(IntEnum):
    """The room that a block is given. Each step is safer than the last."""

    COLUMN = 0
    WIDE = 1
    SMALL = 2
    TURNED = 3
    SQUEEZED = 4


@dataclass(frozen=True)
class SheetOrder(RulesKey):
    """A blank sheet to bind into the book."""


@dataclass(frozen=True)
class Block:
    html: str
    at: Position = field(compare=False)
    kind: Literal["text", "opener", "heading", "title", "table", "note", "break", "plate", "art"] = "text"
    """An opener is a chapter's heading, a title a bold line, a note what goes under a table (its chart too), a
    plate a picture with a page of its own, and art a picture that the make-up takes out of the text."""
    fit: Fit = Fit.COLUMN
    words: int = 0
    """The room that it takes, counted in words of running text."""
    sheet: SheetOrder | None = None
    side: Literal["", "left", "right"] = ""
    """Of the page that it must start, if it is a chapter's first block."""
    columns: int = 0
    """Those of its chapter, if that has its own."""
    note_id: str = ""
    """Of a footnote or a margin note. The make-up sets it on the page of its mark."""

    @property
    def is_margin_note(self) -> bool:
        return bool(self.note_id) and " data-margin=" in self.html


@dataclass(frozen=True)
class PageLimit:
    """The pages that a chapter must fit."""

    count: int
    at: Position


@dataclass(frozen=True)
class Heading:
    level: int
    text: str
    id: str


@dataclass(frozen=True)
class ContentsLine:
    """A line of the contents. Level 0 is the title of a folder of chapters."""

    level: int
    text: str
    id: str


@dataclass(frozen=True)
class BookPart:
    title: str
    chapters: tuple[ContentsLine, ...]


@dataclass(frozen=True)
class Target:
    name: str
    """As `link_key` spells it."""
    id: str
    line: int
    is_row: bool = False
    """It is an entry's row in a table."""
    is_rule_row: bool = False
    """A row of a table or of a choice's list, which a link means only if nothing else has its name."""


@dataclass(frozen=True)
class Link:
    address: str
    line: int
    is_wiki: bool = False
    at: Position | None = None
    """Where it was typed, if that is in a collection and not in the chapter."""
    made_for: Literal["", "list", "row", "key", "hex", "table"] = ""
    """The name of an entry in a list or a table, which is no fault if the entry is not printed, or a map's key."""


@dataclass(frozen=True)
class IndexMark:
    term: str
    id: str
    section: str
    """The heading that it stands under, which a screen gives in place of a page number."""


@dataclass(frozen=True, kw_only=True)
class Outline:
    """What is needed to find things in a chapter."""

    source: Source
    id: str
    title: str
    headings: tuple[Heading, ...]
    targets: tuple[Target, ...]
    links: tuple[Link, ...]
    """`<rp-link n="3">` in its text stands for the fourth of these."""
    index: tuple[IndexMark, ...]
    permalink: str
    entries: tuple[Target, ...]
    """Where entries of collections stand, each named as `spells/rust`."""

    @property
    def folder(self) -> str:
        return posixpath.dirname(self.source.path)

    @property
    def words(self) -> int:
        raise NotImplementedError


@dataclass(frozen=True)
class CitedBook:
    """A book that a supplement is based on."""

    id: str
    """That of its game."""
    title: str
    chapters: tuple[Outline, ...]
    folios: Mapping[str, int] = field(default_factory=dict)
    """By id, the page of each heading and entry, if the book has been laid out."""


@dataclass(frozen=True, kw_only=True)
class Chapter(Outline):
    """As it is set on paper."""

    blocks: tuple[Block, ...]
    new_page: bool | None
    problems: tuple[Problem, ...]
    limit: PageLimit | None = None
    notes_at_foot: bool = True
    notes: tuple[Block, ...] = ()
    """Once they are lifted out of its blocks."""

    @property
    def words(self) -> int:
        return sum(block.words for block in self.blocks)
