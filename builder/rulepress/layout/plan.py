"""Where each unit of a book stands, and what follows from that for each page."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from rulepress.book.model import Block
from rulepress.game.geometry import PIXELS_A_MM
from rulepress.layout.page_summary import NamedString, Origin, PageDecoration, PageStrings, PageSummary, side_of
from rulepress.layout.units.making import MadeUnit
from rulepress.layout.units.orders import TextUnit, UnitOrder
from rulepress.source.files import digest


@dataclass(frozen=True)
class PlacedUnit:
    """A unit in its place in the book."""

    order: UnitOrder
    made: MadeUnit
    first_page: int

    @property
    def count(self) -> int:
        return len(self.made.summary.pages)


@dataclass(frozen=True)
class BookPage:
    number: int
    unit: PlacedUnit
    summary: PageSummary
    strings: PageStrings

    def printed(self) -> list[tuple[Origin, Block]]:
        """The blocks of the text that are on it, and where."""
        blocks = self.unit.order.unit.blocks if isinstance(self.unit.order, TextUnit) else ()
        return [(origin, blocks[origin.block]) for origin in self.summary.origins if origin.block < len(blocks)]

    def left_margin(self, gutter: float) -> float:
        """In pixels. A page that is filled to an edge, or complete in itself, gets no gutter."""
        side = side_of(self.number)
        left = self.summary.left_margins[side]
        has_margins = min(left, self.summary.width - self.summary.text_width - left) > 0.01
        is_turned = self.summary.kind.name == "turned"
        if not has_margins or is_turned or not self.unit.order.is_decorated:
            return left
        return left + gutter * PIXELS_A_MM * (1 if side == "right" else -1)

    def decoration(self, gutter: float) -> PageDecoration:
        kind = self.summary.kind
        # `@page :first` is for a page that opens a chapter.
        index = kind.index + 1 if self.unit.order.continues else kind.index
        return PageDecoration(replace(kind, index=index), self.number, self.strings, self.left_margin(gutter))


@dataclass(frozen=True)
class BookPlan:
    title: str
    units: tuple[PlacedUnit, ...] = ()
    folios: Mapping[str, int] = field(default_factory=dict)

    @property
    def page_count(self) -> int:
        return self.units[-1].first_page + self.units[-1].count - 1 if self.units else 0

    def with_unit(self, order: UnitOrder, made: MadeUnit) -> "BookPlan":
        unit = PlacedUnit(order, made, self.page_count + 1)
        folios = dict(self.folios)
        for number, summary in enumerate(made.summary.pages, unit.first_page):
            for id in summary.landmarks.anchors:
                folios.setdefault(id, number)
        return BookPlan(self.title, (*self.units, unit), folios)

    @cached_property
    def pages(self) -> tuple[BookPage, ...]:
        return tuple(self._pages())

    def _pages(self) -> Iterator[BookPage]:
        strings = PageStrings(here=(NamedString("book", self.title),))
        for unit in self.units:
            for number, summary in enumerate(unit.made.summary.pages, unit.first_page):
                strings = strings.next_page(summary.strings)
                yield BookPage(number, unit, summary, strings)

    def version(self, page: BookPage) -> str:
        """Changes whenever the page would look different."""
        made, cited = page.unit.made, [self.folios.get(id) for id in page.summary.cites]
        return digest(repr((made.key, sorted(made.seen.items()), page.decoration(0), cited)))
