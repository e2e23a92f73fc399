"""The book-wide keys of an edition, once they are merged."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from rulepress.schema.art import BackgroundSpec, NoteWidth, Start
from rulepress.schema.cards import DeckSpec
from rulepress.schema.paper import Paper
from rulepress.schema.printing import MarginsSpec, PrintSpec
from rulepress.source.yaml import Node, Text


@dataclass(frozen=True)
class ChapterChange:
    action: Literal["add", "replace", "drop"]
    file: Text
    """The file to add or drop, or the one that is replaced."""
    replacement: Text | None = None
    before: Text | None = None
    after: Text | None = None


@dataclass(frozen=True, kw_only=True)
class Book:
    """The book-wide keys of an edition. A `Text` keeps its position, for faults that only show later."""

    title: str
    titled: bool = True
    """False if the title is only the folder's or file's name."""
    subtitle: str = ""
    authors: tuple[str, ...] = ()
    version: str = ""
    copyright: str = ""
    license: str = ""
    isbn: str = ""
    credits: Text | None = None
    description: str = ""
    language: str = "en-US"
    paper: Paper
    overruled_paper: Paper | None = None
    """What the files give, if a command asks for a paper itself."""
    columns: int
    margins: MarginsSpec | None = None
    margin_notes: NoteWidth | None = None
    footnotes: Literal["page", "end"] = "page"
    text_size: float | None = None
    """In points. Without it, the theme decides."""
    chapter_start: Start = "auto"
    page_background: BackgroundSpec | None = None
    contents: int = 2
    chapters: tuple[Text, ...] | None = None
    chapter_changes: tuple[ChapterChange, ...] = ()
    reference: Text | None = None
    handouts: tuple[Text, ...] = ()
    cards: Mapping[str, DeckSpec] = field(default_factory=dict)
    tags: tuple[str, ...] = ()
    pregens: int = 6
    party: Mapping[Text, Node] = field(default_factory=dict)
    book_sheets: bool = True
    theme: str = "clean"
    colors: Mapping[str, str] = field(default_factory=dict)
    """Any of accent, ink, tint, paper and cover, as #rrggbb."""
    fonts: Mapping[str, Text] = field(default_factory=dict)
    """A family name for any of text, display and sans."""
    cover: Text | None = None
    cover_drawing: int = 1
    cover_text: bool = True
    back_cover: Text | None = None
    print: PrintSpec | None = None
    logo: Text | None = None
    labels: Mapping[str, Text] = field(default_factory=dict)
