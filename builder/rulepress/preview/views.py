"""What the preview can show of one edition: the book, the reference and each sheet."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from PIL.Image import Image

from rulepress.diagnostics import Report, fault
from rulepress.game.checking import check_rules
from rulepress.layout.book import Rulebook
from rulepress.layout.engine.press import Press
from rulepress.layout.plan import BookPage
from rulepress.outputs.kinds import built_outputs, rulebook
from rulepress.outputs.orders import Order, Setup, fulfil
from rulepress.pdf.printing.imposition import page_count
from rulepress.pdf.raster import page_picture
from rulepress.source.files import digest

BOOK = rulebook.PATH
PAGE_PIXELS = 1100


@dataclass(frozen=True)
class ShownPage:
    version: str
    place: str
    """Stays the same when pages are added before it."""


@dataclass(frozen=True)
class View:
    leaves: list[ShownPage]
    picture: Callable[[int], Image]
    pdf: Callable[[], bytes]


def _place(page: BookPage) -> str:
    """The last page up to this one that has a heading, by that heading, and how far beyond it this one is."""
    index = page.number - page.piece.first_page
    for back, leaf in enumerate(reversed(page.piece.made.survey.leaves[: index + 1])):
        if leaf.landmarks.anchors:
            return f"{next(iter(leaf.landmarks.anchors))}+{back}"
    return f"+{index}"


class LoadedEdition:
    """One edition, loaded once and good for as long as only its Markdown changes."""

    def __init__(self, where: str, edition: str) -> None:
        setup, self.loading = Setup(where, edition), Report()
        self.edition = setup.load(self.loading)
        check_rules(self.edition, self.loading)
        self.loading.stop_on_errors()
        self.orders = built_outputs(self.edition, setup)
        self.press = Press(self.edition, self.loading)
        self.book = Rulebook(self.press)

    def titles(self) -> dict[str, str]:
        """Of the views, by name."""
        return {name: output.title(self.edition) for name, output in self.orders.items()}

    def view(self, name: str, report: Report) -> View:
        report.extend(self.loading.problems)
        if name not in self.orders:
            raise fault(f"this edition has no `{name}`", hint="Choose something else to show.")
        return self._book(report) if name == BOOK else self._file(self.orders[name], report)

    def _book(self, report: Report) -> View:
        self.press.report = report
        plan = self.book.plan()
        leaves = [ShownPage(plan.version(page), _place(page)) for page in plan.pages]

        def picture(index: int) -> Image:
            return page_picture(self.book.proof(plan, index + 1), 0, PAGE_PIXELS, with_form=False)

        return View(leaves, picture, cache(lambda: self.book.pdf(plan)))

    def _file(self, order: Order, report: Report) -> View:
        result = fulfil(order)
        report.extend(result.problems)
        report.stop_on_errors()
        data = result.data or b""
        leaves = [ShownPage(f"{digest(data)}{page}", f"+{page}") for page in range(page_count(data) if data else 0)]
        return View(leaves, lambda index: page_picture(data, index, PAGE_PIXELS), lambda: data)
