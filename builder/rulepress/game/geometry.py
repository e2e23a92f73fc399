"""The measurements of a page, in millimetres."""

from dataclasses import dataclass, replace

from rulepress.diagnostics import fault
from rulepress.schema.book import Book
from rulepress.schema.paper import Paper
from rulepress.schema.printing import MarginsSpec

POINT, PIXELS_A_MM = 25.4 / 72, 96 / 25.4
SMALLEST_LARGE_PAGE = 180
NARROWEST_COLUMN, SHORTEST_COLUMN = 20, 40
NOTE_GAP, LEAST_EDGE, WIDEST_EDGE = 4, 5, 17
"""Between the text and a margin note, and between the note and the edge of the page."""


@dataclass(frozen=True)
class Geometry:
    width: float
    height: float
    columns: int
    top: float
    bottom: float
    inner: float
    outer: float
    gap: float = 7
    bleed: float = 0
    notes: float = 0
    """The width of the notes that stand in the outer margin."""
    is_panel: bool = False
    """It is one panel of a folded sheet."""

    @property
    def free_outer(self) -> float:
        """What is blank of the outer margin."""
        return self.outer - self.notes - NOTE_GAP if self.notes else self.outer

    @property
    def is_small(self) -> bool:
        return self.width < SMALLEST_LARGE_PAGE

    @property
    def span(self) -> float:
        """The width that a cover's type is sized by. On a long, low page, type to match would not fit."""
        return min(self.width, 1.45 * self.height)

    @property
    def text_width(self) -> float:
        return self.width - self.inner - self.outer

    @property
    def text_height(self) -> float:
        return self.height - self.top - self.bottom

    @property
    def column_width(self) -> float:
        return (self.text_width - self.gap * (self.columns - 1)) / self.columns


def book_geometry(book: Book) -> Geometry:
    page = geometry_of(book.paper, book.columns, book.margins)
    if not book.margin_notes or not (width := book.margin_notes.millimetres):
        return page
    given = book.margins.given() if book.margins else {}
    if "outer" in given:
        page = replace(page, notes=width)
    else:
        edge = page.outer if "all" in given else min(page.outer, WIDEST_EDGE)
        outer = edge + width + NOTE_GAP
        # One column on a large page has room to spare at the spine.
        spare = 0 if given.keys() & {"inner", "all"} else max(0, page.inner - WIDEST_EDGE - 2)
        page = replace(page, notes=width, outer=outer, inner=page.inner - min(spare, max(0, outer - page.outer)))
    if "outer" in given and page.free_outer < LEAST_EDGE:
        hint = f"Make `margins.outer` {width + NOTE_GAP + LEAST_EDGE:g}mm or more, or leave it out."
        raise fault("the outer margin is too narrow for these notes", book.margin_notes.at, hint)
    if page.column_width < NARROWEST_COLUMN:
        raise fault("these notes leave no room for the text", book.margin_notes.at, "Make them narrower.")
    return page


def geometry_of(paper: Paper, columns: int, margins: MarginsSpec | None = None) -> Geometry:
    usual = _usual_geometry(paper, columns)
    if margins is None:
        return usual
    given = margins.given()
    sides = {side: given.get(side, margins.all) for side in ("top", "bottom", "inner", "outer")}
    page = replace(usual, **{side: length for side, length in sides.items() if length is not None})
    if page.column_width < NARROWEST_COLUMN or page.text_height < SHORTEST_COLUMN:
        hint = f"Make them smaller: the page is {paper.width:g} × {paper.height:g} mm."
        raise fault("these margins leave no room for the text", margins.key.at, hint)
    return page


def _usual_geometry(paper: Paper, columns: int) -> Geometry:
    if paper.width < SMALLEST_LARGE_PAGE:
        side = paper.width * (0.105 if columns == 1 else 0.085)
        return Geometry(paper.width, paper.height, columns, 19, 20, side + 1, side - 1, gap=5)
    # One column on a large page gets wide margins, or its lines would be too long to read.
    side = (paper.width - 135) / 2 if columns == 1 else 18
    return Geometry(paper.width, paper.height, columns, 22, 22, side + 1, side - 1)
