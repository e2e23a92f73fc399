"""A printer's files. `publish` orders them once it knows how thick the book is."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from rulepress.diagnostics import fault
from rulepress.outputs.kinds.cards import laid_deck
from rulepress.outputs.kinds.rulebook import RulebookOutput
from rulepress.outputs.orders import Job, Order

if TYPE_CHECKING:
    from rulepress.game.game import Edition
    from rulepress.game.geometry import Geometry
    from rulepress.game.printers import PrintRun
    from rulepress.pdf.printing.wrap import Wrap
    from rulepress.source.yaml import Text

CLOSE_ENOUGH = 0.01
"""The share by which an author's whole cover may be too wide or too tall."""


def run_of(edition: "Edition", printer: str) -> "PrintRun":
    from rulepress.game.printers import print_runs

    return next(run for run in print_runs(edition) if run.printer.id == printer)


@dataclass(frozen=True)
class InteriorOrder(Order):
    printer: str
    pages: int
    """Those of the book on the screen."""

    effort = 50

    def margins(self, edition: "Edition") -> tuple["Geometry", float]:
        """The margins as printed, and how far that is from where the text is on the screen."""
        from rulepress.game.geometry import book_geometry
        from rulepress.pdf.printing.interior import gutter_shift

        run, book = run_of(edition, self.printer), edition.book
        page = book_geometry(book)
        shift = gutter_shift(run.printer, page, run.printed_pages(self.pages))
        return replace(page, inner=page.inner + shift, outer=page.outer - shift), shift

    def make(self, job: Job) -> bytes:
        from rulepress.layout.margins import PrintMargins
        from rulepress.pdf.printing.finishing import print_ready
        from rulepress.pdf.printing.interior import interior

        run, (page, shift) = run_of(job.edition, self.printer), self.margins(job.edition)
        margins = PrintMargins(run.printer.bleed, shift, run.printer.safe)
        book = RulebookOutput(self.setup, margins=margins).make(job)
        sheets = interior(book, run.printer, (page.width, page.height), run.printed_pages(self.pages))
        return print_ready(sheets, run, job.edition.game.folder, grey=run.interior == "grey")


@dataclass(frozen=True)
class CoverOrder(Order):
    printer: str
    pages: int
    title: str

    effort = 10

    def make(self, job: Job) -> bytes:
        from rulepress.layout.cover import back_and_front_pdf
        from rulepress.pdf.printing.finishing import print_ready
        from rulepress.pdf.printing.wrap import wrap_for, wrapped

        run = run_of(job.edition, self.printer)
        wrap = wrap_for(run, job.edition.book.paper, self.pages)
        if run.cover:
            sheet = self._own(job, run.cover, wrap)
        else:
            sheet = wrapped(back_and_front_pdf(job.press(), self.title, wrap), wrap)
        return print_ready(sheet, run, job.edition.game.folder)

    def _own(self, job: Job, path: "Text", wrap: "Wrap") -> bytes:
        from rulepress.layout.cover import whole_picture_pdf
        from rulepress.pdf.printing.wrap import own_wrap, own_wrap_size
        from rulepress.schema.lengths import show_lengths
        from rulepress.source.pictures import checked_picture, identify

        folder, (width, height) = job.edition.game.folder, wrap.size
        data = folder.data(path, path.at)
        wanted = (
            f"The cover is {show_lengths(width, height)} with its bleed, and its spine is {show_lengths(wrap.spine)}."
        )
        if path.lower().endswith(".pdf"):
            if not (size := own_wrap_size(data)):
                raise fault(f"`{path}` is damaged, locked or not a PDF", path.at, "Export it again, with no password.")
            if max(abs(size[0] / width - 1), abs(size[1] / height - 1)) > CLOSE_ENOUGH / 2:
                raise fault(f"`{path}` is {show_lengths(*size)}, which does not fit this book", path.at, wanted)
            return own_wrap(data, wrap, self.title)
        url, picture = checked_picture(folder, path, path.at), identify(data, path, path.at)
        if picture and abs(picture.ratio * height / width - 1) > CLOSE_ENOUGH:
            if not picture.height:
                raise fault(f"the drawing `{path}` is not the shape of this cover", path.at, wanted)
            message = f"`{path}` is {picture.width} × {picture.height} pixels, which is not the shape of this cover"
            pixels = " × ".join(str(round(side / 25.4 * 300)) for side in wrap.size)
            raise fault(message, path.at, f"{wanted} At 300 ppi that is {pixels} pixels.")
        return own_wrap(whole_picture_pdf(job.press(), self.title, wrap, url), wrap, self.title)


@dataclass(frozen=True)
class PrintedDeckOrder(Order):
    printer: str
    deck: str

    effort = 40

    def make(self, job: Job) -> bytes | None:
        from rulepress.game.geometry import POINT
        from rulepress.pdf.cards import single_cards
        from rulepress.pdf.printing.finishing import print_ready
        from rulepress.schema.lengths import show_lengths

        run, key = run_of(job.edition, self.printer), job.edition.book.cards[self.deck].key
        if not (deck := laid_deck(job, self.deck, self.setup.seed)):
            return None
        if not deck.has_backs:
            hint = "Add `back: yes` to the deck for the theme's back, or name a picture there."
            raise fault(f"{run.printer.name} needs a back for each card of `{key}`", key.at, hint)
        bleed = run.printer.bleed / POINT
        if bleed > deck.bleed + 0.01:
            message = f"{run.printer.name} asks for more bleed than the {show_lengths(deck.bleed * POINT)} of a card"
            raise fault(message, run.at, f"Ask whether that will do, and set `bleed` in printers/{self.printer}.yaml.")
        return print_ready(single_cards(deck, bleed), run, job.edition.game.folder)


@dataclass(frozen=True)
class BackOrder(Order):
    """For a booklet's spare last page."""

    title: str

    def make(self, job: Job) -> bytes:
        from rulepress.layout.cover import back_pdf

        return back_pdf(job.press(), self.title)
