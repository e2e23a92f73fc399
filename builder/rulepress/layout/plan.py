"""Where each unit of a book stands."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypedDict

from rulepress.layout.engine import Page
from rulepress.pdf.forms.model import Form
from rulepress.source.files import digest


@dataclass(frozen=True)
class Laid:
    pages: Sequence[Page]
    form: Form | None = None


class PageMap(TypedDict):
    """What the rest of the book needs to know of a unit. Unlike its pages, this can be stored."""

    count: int
    anchors: dict[str, int]
    """The page of each id, counted from 0."""
    cites: list[str]
    """The ids whose page numbers it may print."""


@dataclass(frozen=True)
class Piece:
    """A unit in its place in the book."""

    key: str
    """Stands for all that decides the unit's page breaks. Its place does not, as all pages are equally wide."""
    first_page: int
    lay_out: Callable[[int], Laid]
    count: int
    anchors: Mapping[str, int]
    cites: Sequence[str]


@dataclass(frozen=True)
class BookPlan:
    title: str
    pieces: tuple[Piece, ...] = ()
    folios: Mapping[str, int] = field(default_factory=dict)

    @property
    def page_count(self) -> int:
        return sum(piece.count for piece in self.pieces)

    def version(self, piece: Piece) -> str:
        """Changes whenever the piece's pages would look different."""
        return digest(repr((piece.key, piece.first_page, [self.folios.get(id) for id in piece.cites])))
