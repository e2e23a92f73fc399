"""The printers' part of a release: what to order for each, and its files with their report."""

from collections.abc import Mapping
from dataclasses import dataclass

from rulepress.diagnostics import Report
from rulepress.game.game import Edition
from rulepress.game.printers import PrintRun, print_runs
from rulepress.outputs.kinds.printing import CoverOrder, InteriorOrder
from rulepress.outputs.orders import Order, Setup
from rulepress.pdf.printing.checks.report import book_preflight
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


def deliveries(edition: Edition, setup: Setup, book: bytes) -> list[BookDelivery]:
    """`book` is the PDF for the screen, which has the same pages."""
    pages, title = page_count(book), title_of(book)
    return [
        BookDelivery(
            edition, run, InteriorOrder(setup, run.printer.id, pages), CoverOrder(setup, run.printer.id, pages, title)
        )
        for run in print_runs(edition)
        if run.printer.makes == "books"
    ]
