"""The pages of one thing that the preview shows. A save makes only their list, and all else waits to be asked for."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from PIL.Image import Image

from rulepress.book.model import Block
from rulepress.diagnostics import Position, Report
from rulepress.game.geometry import PIXELS_A_MM, POINT
from rulepress.layout.book import Rulebook
from rulepress.layout.page_summary import Origin
from rulepress.layout.plan import BookPage, BookPlan
from rulepress.outputs.kinds import rulebook
from rulepress.pdf import looking
from rulepress.pdf.joining.model import POINTS_A_PIXEL
from rulepress.pdf.looking import OutlineLine, PagePlace, Patch
from rulepress.pdf.raster import page_picture
from rulepress.source.files import digest

BOOK = rulebook.PATH
PROOFS_KEPT = 12
_LINE_MARK = re.compile(r' data-line="(\d+)"')


@dataclass(frozen=True)
class ShownPage:
    version: str
    width: float
    height: float
    """In millimetres."""
    anchors: Mapping[str, float] = field(default_factory=dict)
    """How far down the page each lies. They keep a reader's place when pages are added before it."""
    fields: Sequence[Patch] = ()
    """Those placed on artwork, which the blank sheet does not show."""


class View(ABC):
    leaves: list[ShownPage]
    files: Sequence[str]
    """The paths of the game's files that it was made from."""
    is_artwork = False

    @abstractmethod
    def pdf(self) -> bytes: ...

    @abstractmethod
    def outline(self) -> list[OutlineLine]: ...

    @abstractmethod
    def places(self) -> Mapping[str, PagePlace]:
        """Where links lead, by name."""

    @abstractmethod
    def passages(self) -> list[tuple[str, PagePlace]]:
        """All that it says, in pieces that can be compared with those before a save."""

    def proof(self, index: int, bleed: float = 0) -> tuple[bytes, int]:
        """A PDF that holds this page, and the page's index there."""
        return self.pdf(), index

    def picture(self, index: int, width: int, bleed: float = 0) -> Image:
        return page_picture(*self.proof(index, bleed), width, bleed=bleed / POINT)

    def origin(self, index: int, left: float, top: float) -> Position | None:
        """Where the block at that place was typed, if layout has noted it."""
        return None

    @cached_property
    def texts(self) -> list[str]:
        return looking.texts_of_pages(self.pdf()) if self.leaves else []

    def first_change(self, before: "View") -> PagePlace | None:
        old, new = [text for text, _ in before.passages()], self.passages()
        for number, (text, place) in enumerate(new):
            if number == len(old) or text != old[number]:
                return place
        return new[-1][1] if 0 < len(new) < len(old) else None


class FileView(View):
    """A sheet, a deck, a handout or the reference, which is made whole."""

    def __init__(self, data: bytes, files: Sequence[str], is_artwork: bool) -> None:
        self._data, self.files, self.is_artwork = data, files, is_artwork
        sizes, version = looking.sizes_in_points(data) if data else [], digest(data)
        fields = looking.fields_on_pages(data) if is_artwork else [[] for _ in sizes]
        self.leaves = [
            ShownPage(f"{version}{page}", width * POINT, height * POINT, fields=fields[page])
            for page, (width, height) in enumerate(sizes)
        ]

    def pdf(self) -> bytes:
        return self._data

    def outline(self) -> list[OutlineLine]:
        return list(looking.outline_of(self._data)) if self._data else []

    def places(self) -> Mapping[str, PagePlace]:
        return looking.named_places(self._data)

    def passages(self) -> list[tuple[str, PagePlace]]:
        return [(text, PagePlace(page)) for page, text in enumerate(self.texts)]


class BookView(View):
    """Its units are joined only for the PDF and for a search."""

    def __init__(self, book: Rulebook, plan: BookPlan, files: Sequence[str]) -> None:
        self._book, self._plan, self.files = book, plan, files
        self._pdf = b""
        self._proofs = lru_cache(PROOFS_KEPT)(lambda index, bleed: _proof(book, plan, plan.pages[index], bleed))
        self.leaves = [
            ShownPage(
                plan.version(page), page.summary.width / PIXELS_A_MM, page.summary.height / PIXELS_A_MM, _anchors(page)
            )
            for page in plan.pages
        ]

    def pdf(self) -> bytes:
        self._forget_later_faults()
        self._pdf = self._pdf or self._book.pdf(self._plan)
        return self._pdf

    def proof(self, index: int, bleed: float = 0) -> tuple[bytes, int]:
        self._forget_later_faults()
        return self._proofs(index, bleed)

    def _forget_later_faults(self) -> None:
        """The next save shares our press, and its errors must not stop work on the last good pages."""
        self._book.press.report = Report()

    def outline(self) -> list[OutlineLine]:
        return [
            OutlineLine(mark.level, mark.title, _at_height(page, mark.y))
            for page in self._plan.pages
            for mark in page.summary.landmarks.bookmarks
        ]

    def places(self) -> Mapping[str, PagePlace]:
        pages = reversed(self._plan.pages)
        return {id: _at_height(page, y) for page in pages for id, (_, y) in page.summary.landmarks.anchors.items()}

    def passages(self) -> list[tuple[str, PagePlace]]:
        starts: dict[tuple[int, int], tuple[str, PagePlace]] = {}
        for page in self._plan.pages:
            for origin, block in page.printed():
                if (key := (page.unit.first_page, origin.block)) not in starts:
                    place = PagePlace(page.number - 1, origin.top / page.summary.height)
                    starts[key] = _LINE_MARK.sub("", block.html), place
        return [starts[key] for key in sorted(starts)]

    def origin(self, index: int, left: float, top: float) -> Position | None:
        page = self._plan.pages[index]
        x, y = left * page.summary.width - page.left_margin(0) + page.summary.laid_at, top * page.summary.height

        def distance_then_size(printed: tuple[Origin, Block]) -> tuple[float, float]:
            box = printed[0]
            across, down = max(box.left - x, 0, x - box.left - box.width), max(box.top - y, 0, y - box.top - box.height)
            return across + down, box.width * box.height

        if not (printed := page.printed()):
            return None
        origin, block = min(printed, key=distance_then_size)
        # In an imported document, only the block itself knows its line in the author's file.
        mark = _LINE_MARK.search(block.html)
        return Position(block.at.file, origin.line) if mark and int(mark[1]) == block.at.line else block.at


def _proof(book: Rulebook, plan: BookPlan, page: BookPage, bleed: float) -> tuple[bytes, int]:
    piece = page.unit
    if piece.made.form:
        # A sheet gets its artwork and its values only when its form is finished.
        return book.pdf(BookPlan(plan.title).with_unit(piece.order, piece.made)), page.number - piece.first_page
    return book.proof(plan, page.number, bleed), 0


def _at_height(page: BookPage, points: float) -> PagePlace:
    return PagePlace(page.number - 1, 1 - points / POINTS_A_PIXEL / page.summary.height)


def _anchors(page: BookPage) -> dict[str, float]:
    return {id: round(_at_height(page, y).top, 3) for id, (_, y) in page.summary.landmarks.anchors.items()}
