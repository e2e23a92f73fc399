"""The printers' part of a release: what to order for each, and its files with their report."""

from collections.abc import Mapping
from dataclasses import dataclass

from rulepress.diagnostics import Report
from rulepress.game.game import Edition
from rulepress.game.printers import PrintRun, print_runs
from rulepress.outputs.kinds.cards import deck_names
from rulepress.outputs.kinds.printing import CoverOrder, InteriorOrder, PrintedDeckOrder
from rulepress.outputs.orders import Order, Setup
from rulepress.pdf.printing.checks.report import book_preflight, cards_preflight
from rulepress.pdf.printing.imposition import page_count, title_of
from rulepress.pdf.printing.wrap import wrap_for


@dataclass(frozen=True)
class BookDelivery:
    edition: Edition
    run: PrintRun
    interior: InteriorOrder
    cover: CoverOrder

    @property
    def orders(self) -> list[Order]:
        return [self.interior, self.cover]

    def files(self, made: Mapping[Order, bytes], report: Report) -> dict[str, bytes]:
        """By what follows the printer's id in their names. What the printer would refuse goes to `report`."""
        run, pages = self.run, self.interior.pages
        interior, cover = made[self.interior], made[self.cover]
        margins, _ = self.interior.margins(self.edition)
        spine = wrap_for(run, self.edition.book.paper, pages).spine
        preflight = book_preflight(interior, cover, run, run.binding_for(pages), margins, spine)
        report.extend(preflight.refusals())
        return {"interior.pdf": interior, "cover.pdf": cover, "report.txt": preflight.text(self.cover.title).encode()}


@dataclass(frozen=True)
class CardDelivery:
    run: PrintRun
    title: str
    decks: Mapping[str, PrintedDeckOrder]
    """By their names in paths."""

    @property
    def orders(self) -> list[Order]:
        return list(self.decks.values())

    def files(self, made: Mapping[Order, bytes], report: Report) -> dict[str, bytes]:
        decks = {name: made[order] for name, order in self.decks.items() if order in made}
        preflight = cards_preflight(decks, self.run)
        report.extend(preflight.refusals())
        files = {f"{name}.pdf": data for name, data in decks.items()}
        return files | {"report.txt": preflight.text(self.title).encode()}


def deliveries(edition: Edition, setup: Setup, book: bytes) -> list[BookDelivery | CardDelivery]:
    """`book` is the PDF for the screen, which has the same pages but for a back cover."""
    pages, title = page_count(book), title_of(book)
    if edition.book.back_cover:
        pages -= 1
    found: list[BookDelivery | CardDelivery] = []
    for run in print_runs(edition):
        printer = run.printer.id
        if run.printer.makes == "cards":
            decks = {name: PrintedDeckOrder(setup, printer, id) for id, name in deck_names(edition).items()}
            found.append(CardDelivery(run, title, decks))
        else:
            interior, cover = InteriorOrder(setup, printer, pages), CoverOrder(setup, printer, pages, title)
            found.append(BookDelivery(edition, run, interior, cover))
    return found
