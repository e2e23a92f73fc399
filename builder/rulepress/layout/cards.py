"""Lays out each card in the largest type that fits. What does not fit in the smallest continues on more cards."""

from collections.abc import Callable

from rulepress.book.cards.model import Card, Deck
from rulepress.book.model import Block
from rulepress.diagnostics import fault
from rulepress.game.geometry import POINT
from rulepress.layout.engine import Document, Page
from rulepress.layout.engine.measuring.folios import filled_share
from rulepress.layout.engine.measuring.guarantee import find_faults
from rulepress.layout.engine.press import Press, collector_paused
from rulepress.layout.repair import lay_out_safely
from rulepress.pdf.cards import LaidDeck
from rulepress.source import limits

TYPE_SIZES = (10, 9.5, 9, 8.5, 8, 7.5, 7)
"""In points."""
SMALLEST = TYPE_SIZES[-1]
LARGEST_ON_POKER, POKER_WIDTH = 9, 64
"""Larger type would make a narrow card's lines ragged."""
HEAD_SHARE = 0.3
"""Of a card's height, roughly: the title and the figures, which keep their size."""


def lay_out_deck(press: Press, deck: Deck, progress: Callable[[str, float], None]) -> LaidDeck:
    setter = _CardSetter(press, deck)
    pages: list[Page] = []
    order: list[tuple[int, str]] = []
    with collector_paused():
        for done, card in enumerate(deck.cards):
            progress("Laying out", 0.8 * done / len(deck.cards))
            with press.report.collecting():
                faces = setter.faces(card)
                order += [(len(pages) + part, card.name) for _ in range(card.copies) for part in range(len(faces))]
                pages += faces
            if len(order) > limits.CARDS:
                raise fault(f"the deck `{deck.label}` has over {limits.CARDS:,} cards", card.at, "Split it by `where`.")
            if press.report.full:
                break
        press.report.stop_on_errors()
        pages.append(setter.one_page("card-frame.html"))
        if deck.has_backs:
            pages.append(setter.one_page("card-back.html"))
    for page in pages:
        page.links, page.bookmarks = [], []
    progress("Writing", 0.8)
    data = press.write(pages, f"{press.edition.book.title}: {deck.label}")
    size = deck.page.width / POINT, deck.page.height / POINT
    return LaidDeck(data, tuple(order), size, deck.page.bleed / POINT, deck.has_backs)


class _CardSetter:
    def __init__(self, press: Press, deck: Deck) -> None:
        self.press, self.deck, self.theme = press, deck, press.theme(deck.theme)
        self.styles = press.styles(self.theme, "cards", page=deck.page)

    def _lay_out(self, template: str, **context: object) -> Document:
        html = self.theme.render(template, deck=self.deck, page=self.deck.page, **context)
        return self.press.layout(html, self.styles)

    def _face(self, card: Card, size: float, continues: bool = False, squeezed: bool = False) -> Document:
        return self._lay_out("card.html", card=card, size=size, continues=continues, squeezed=squeezed)

    def one_page(self, template: str) -> Page:
        pages = lay_out_safely(lambda _: self._lay_out(template), (), self.press.report).pages
        if len(pages) > 1:
            raise fault(f"the name `{self.deck.label}` does not fit on a card", hint="Give the deck a shorter `label`.")
        return pages[0]

    def faces(self, card: Card) -> list[Page]:
        # The marks of continuation stand in the margins, so they change nothing else.
        smallest = self._face(card, SMALLEST, continues=True)
        squeezed = bool(find_faults(smallest))
        if squeezed:
            smallest = self._face(card, SMALLEST, continues=True, squeezed=True)
            lay_out_safely(lambda _: smallest, [Block("", card.at)], self.press.report)
        if len(smallest.pages) > 1:
            return list(smallest.pages)
        text = max(0, filled_share(smallest.pages[0]) - HEAD_SHARE)
        # Text takes room by the square of its size, and short lines by less, so larger sizes cannot fit.
        likely = [size for size in TYPE_SIZES[:-1] if HEAD_SHARE + text * (size / SMALLEST) ** 1.6 <= 1.03]
        if self.deck.page.width <= POKER_WIDTH:
            likely = [size for size in likely if size <= LARGEST_ON_POKER]
        for size in () if squeezed else likely:
            document = self._face(card, size)
            if len(document.pages) == 1 and not find_faults(document):
                return list(document.pages)
        return list(self._face(card, SMALLEST, squeezed=squeezed).pages)
