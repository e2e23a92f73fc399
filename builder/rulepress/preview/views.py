"""What the preview can show of one edition: the book, the reference and each sheet."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from PIL.Image import Image

from rulepress.diagnostics import Report, fault
from rulepress.game.checking import check_rules
from rulepress.layout.book import Rulebook
from rulepress.layout.engine.press import Press
from rulepress.layout.plan import Piece
from rulepress.outputs.kinds import built_outputs, rulebook
from rulepress.outputs.orders import Order, Setup, fulfil
from rulepress.pdf.printing.imposition import page_count
from rulepress.pdf.raster import page_picture
from rulepress.source.cache import program_fingerprint, recall, remember
from rulepress.source.files import digest
from rulepress.source.pictures import SUFFIXES

BOOK = rulebook.PATH
PAGE_PIXELS = 1100
PIECES_KEPT = 4
"""Laid-out pages are large, and the more there are, the longer the garbage collector pauses."""


@dataclass(frozen=True)
class Leaf:
    version: str
    place: str
    """Stays the same when pages are added before it."""


@dataclass(frozen=True)
class View:
    leaves: list[Leaf]
    picture: Callable[[int], Image]
    pdf: Callable[[], bytes]


def _place(piece: Piece, page: int) -> str:
    """The last page up to this one that has a heading, by that heading, and how far beyond it this one is."""
    id = max((id for id, at in piece.anchors.items() if at <= page), key=piece.anchors.__getitem__, default="")
    return f"{id}+{page - piece.anchors.get(id, 0)}"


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
        folder = self.edition.game.folder
        looks = [*folder.files("theme", ("",)), *folder.files(".", SUFFIXES)]
        fingerprints = [(path, folder.fingerprint(f"read:{path}")) for path in looks]
        self._maps_key = repr((program_fingerprint(), folder.root.resolve(), self.edition.book, fingerprints))
        self.book.maps = recall(self._maps_key) or {}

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
        remember(self._maps_key, self.book.maps)
        self.book.forget(PIECES_KEPT)
        leaves = [
            Leaf(digest(f"{self._maps_key}{plan.version(piece)}{page}"), _place(piece, page))
            for piece in plan.pieces
            for page in range(piece.count)
        ]

        def picture(index: int) -> Image:
            proof = self.book.proof(plan, index + 1)
            self.book.forget(PIECES_KEPT)
            return page_picture(proof, 0, PAGE_PIXELS, with_form=False)

        return View(leaves, picture, cache(lambda: self.book.pdf(plan)))

    def _file(self, order: Order, report: Report) -> View:
        result = fulfil(order)
        report.extend(result.problems)
        report.stop_on_errors()
        data = result.data or b""
        leaves = [Leaf(f"{digest(data)}{page}", f"+{page}") for page in range(page_count(data) if data else 0)]
        return View(leaves, lambda index: page_picture(data, index, PAGE_PIXELS), lambda: data)
