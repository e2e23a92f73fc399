"""Lays out each kind of unit: the cover, the title page, the contents, text, the index and the reference."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import groupby

from rulepress.book.index import INDEX_ID, Term
from rulepress.book.manuscript import Manuscript
from rulepress.book.model import Block, Fit, PageLimit
from rulepress.book.units import Repairs, Unit, flow
from rulepress.diagnostics import Position, counted, fault
from rulepress.formula.ranges import show_span
from rulepress.game.geometry import book_geometry
from rulepress.layout.engine import CSS, Document, Page
from rulepress.layout.engine.measuring.folios import filled_share, surplus_lines, type_size
from rulepress.layout.engine.pictures.edges import report_fillers
from rulepress.layout.engine.press import Press
from rulepress.layout.fitting import TypeSizes, filling, largest_fit
from rulepress.layout.repair import lay_out_safely
from rulepress.markdown.typography import curled
from rulepress.source.pictures import checked_picture

NEARLY_EMPTY, TIGHT, TIGHTEST = 0.26, 0.97, 0.95
LONGEST_TIGHTENED = 6
"""Pages. A longer unit has room enough to be rid of a nearly empty page without being set again."""
SHRINKING = TypeSizes(smallest=0.9, largest=1, step=0.0125)
"""The sizes of type for a chapter that must fit its pages."""
SPILL, CONTENTS_SCALES = 0.45, (0.97, 0.88)
"""Contents whose last page is less full than this are set closer."""


class Typesetter:
    def __init__(self, press: Press, size: tuple[float, float] | None = None) -> None:
        """`size` is for the parts of a printed cover that are not as large as a page."""
        book = press.edition.book
        self.press, self.theme = press, press.theme()
        self.geometry = book_geometry(book)
        if size:
            self.geometry = replace(self.geometry, width=size[0], height=size[1])

    @property
    def styles(self) -> list[CSS]:
        return self.press.styles(self.theme, "book", page=self.geometry)

    def _lay_out(self, template: str, first_page: int, scale: float = 1, **context: object) -> Document:
        html = self.theme.render(template, first_page=first_page, scale=scale, page=self.geometry, **context)
        return self.press.layout(html, self.styles)

    def _checked(self, template: str, first_page: int, scale: float = 1, **context: object) -> list[Page]:
        def lay_out(repairs: Repairs) -> Document:
            return self._lay_out(template, first_page, scale, **context)

        return list(lay_out_safely(lay_out, (), self.press.report).pages)

    def _flowed(
        self, template: str, blocks: Sequence[Block], first_page: int, scale: float, **context: object
    ) -> list[Page]:
        def lay_out(repairs: Repairs) -> Document:
            runs = flow(blocks, self.geometry.columns, repairs)
            return self._lay_out(template, first_page, scale, runs=runs, **context)

        # The cover is page 1, so text that starts there has yet to learn its place.
        is_placed = first_page > 1 or template != "text.html"
        return list(lay_out_safely(lay_out, blocks, self.press.report, is_placed).pages)

    def cover(self, manuscript: Manuscript) -> list[Page]:
        named = self.press.edition.book.cover
        picture = checked_picture(self.press.edition.game.folder, named, named.at) if named else ""
        alone = picture and not (self.press.edition.book.cover_text or self.press.ink_saver)
        return self._checked(
            "picture-cover.html" if alone else "cover.html", 1, title=manuscript.title, picture=picture
        )

    def cover_part(self, template: str, **context: object) -> list[Page]:
        return self._checked(template, 1, scale=1, **context)

    def half_title(self, manuscript: Manuscript) -> list[Page]:
        return self._checked("half-title.html", 1, title=manuscript.title)

    def blank_page(self, manuscript: Manuscript) -> list[Page]:
        return self._checked("blank-page.html", 1, title=manuscript.title)

    def back_cover(self, manuscript: Manuscript) -> list[Page]:
        named = self.press.edition.book.back_cover
        picture = checked_picture(self.press.edition.game.folder, named, named.at) if named else ""
        no_spine = {"spine": 0, "spine_has_text": False, "spine_text": 0, "barcode": None}
        shown = "" if self.press.ink_saver else picture
        return self.cover_part("back.html", title=manuscript.title, picture=shown, **no_spine)

    def title_page(self, manuscript: Manuscript, first_page: int) -> list[Page]:
        return self._checked("title-page.html", first_page, title=manuscript.title, credits=manuscript.credits)

    def contents(self, manuscript: Manuscript, first_page: int) -> list[Page]:
        def pages(scale: float) -> list[Page]:
            return self._checked(
                "contents.html", first_page, scale=scale, title=manuscript.title, entries=manuscript.contents
            )

        plain = pages(1)
        if len(plain) == 1 or filled_share(plain[-1]) >= SPILL:
            return plain
        return next((closer for closer in map(pages, CONTENTS_SCALES) if len(closer) < len(plain)), plain)

    def text(self, unit: Unit, title: str, first_page: int) -> list[Page]:
        def pages(scale: float = 1, type_size: float | None = None) -> list[Page]:
            context = {"title": title, "running_head": unit.running_head, "runs_on": unit.runs_on}
            limits = {"most_pages": unit.limit and unit.limit.count, "type_size": type_size}
            return self._flowed("text.html", unit.blocks, first_page, scale, **context, **limits)

        if unit.part:
            return self._checked("part-page.html", first_page, title=title, part=unit.part)
        plain = pages()
        if unit.limit:
            plain = _within(unit.limit, plain, lambda size: pages(type_size=size))
        elif 1 < len(plain) <= LONGEST_TIGHTENED and filled_share(plain[-1]) < NEARLY_EMPTY:
            closer = pages(TIGHT)
            if len(closer) == len(plain) and filled_share(closer[-1]) < NEARLY_EMPTY:
                closer = pages(TIGHT, round(type_size(plain[0]) * TIGHTEST, 2))
            plain = min(plain, closer, key=len)
        report_fillers(plain, unit.blocks, self.press.report)
        return plain

    def index(self, manuscript: Manuscript, folios: Mapping[str, int]) -> Block:
        """CSS cannot merge repeated page numbers, so they are written out."""

        def pages_of(term: Term) -> list[tuple[str, str]]:
            return _runs({folios[id]: id for id in reversed(term.ids) if id in folios})

        letters = [
            (letter, [(term.text, pages_of(term)) for term in terms])
            for letter, terms in groupby(manuscript.index, lambda term: term.letter)
        ]
        return Block(
            self.theme.render("index.html", letters=letters, id=INDEX_ID),
            Position(self.press.labels["index"]),
            fit=Fit.WIDE,
        )

    def reference(self, unit: Unit) -> list[Page]:
        """In the largest type that fits on one page."""

        def pages(scale: float) -> list[Page]:
            return self._flowed("reference.html", unit.blocks, 1, scale, title=curled(self.press.edition.book.title))

        if fitted := filling(1, pages, 1, pages(1)):
            report_fillers(fitted, unit.blocks, self.press.report)
            return fitted
        raise fault("the reference does not fit on one page, even in small type", unit.blocks[-1].at, "Shorten it.")


def _within(limit: PageLimit, pages: list[Page], lay_out: Callable[[float], list[Page]]) -> list[Page]:
    """`pages` are in the book's own type, and `lay_out` sets them in type of so many pixels."""
    if len(pages) <= limit.count:
        return pages
    usual = type_size(pages[0])
    shrunk = cache(lambda share: lay_out(round(usual * share, 2)))
    if fitted := largest_fit(limit.count, shrunk, 1, pages, SHRINKING):
        return fitted.pages
    surplus = surplus_lines(shrunk(SHRINKING.smallest), limit.count)
    if surplus is None:
        message = f"this chapter's page breaks and whole-page pictures need more than {counted(limit.count, 'page')}"
        raise fault(message, limit.at, "Take one out, or give it more `pages`.")
    message = f"this chapter is {counted(surplus, 'line')} too long for {counted(limit.count, 'page')}"
    hint = (
        f"Its type is already {1 - SHRINKING.smallest:.0%} smaller. Shorten it, or give it more `pages` or `columns`."
        " Or make room in the whole book, with less `text_size` or `margins`."
    )
    raise fault(message, limit.at, hint)


def _runs(places: Mapping[int, str]) -> list[tuple[str, str]]:
    """Page numbers merged into ranges, each with the id that it leads to."""
    runs: list[list[int]] = []
    for page in sorted(places):
        if page - 1 not in places:
            runs.append([])
        runs[-1].append(page)
    return [(show_span(run[0], run[-1]), places[run[0]]) for run in runs]
