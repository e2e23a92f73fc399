"""Lays out a deck in one size of type. A long card gets smaller type, then a tighter head, and then more cards."""

from collections.abc import Callable
from functools import cache, partial

from rulepress.book.cards.model import Card, Deck
from rulepress.book.model import Block
from rulepress.diagnostics import fault
from rulepress.game.geometry import POINT
from rulepress.layout.engine import Document, Page
from rulepress.layout.engine.measuring.guarantee import find_faults
from rulepress.layout.engine.press import Press, collector_paused
from rulepress.layout.fitting import TypeSizes, largest_fit
from rulepress.layout.repair import lay_out_safely
from rulepress.pdf.cards import LaidDeck
from rulepress.source import limits

SMALLEST, LARGEST, STEP = 7, 10, 0.5
"""In points."""
LARGEST_ON_POKER, POKER_WIDTH = 9, 64
"""Larger type would make a narrow card's lines ragged."""
USUAL_SHARE = 0.75
"""So many of a deck's cards share its size of type."""


def lay_out_deck(press: Press, deck: Deck, progress: Callable[[str, float], None]) -> LaidDeck:
    setter = _CardSetter(press, deck)
    pages: list[Page] = []
    order: list[tuple[int, str]] = []
    with collector_paused():
        size_of_deck = setter.usual_size()
        for done, card in enumerate(deck.cards):
            progress("Laying out", 0.8 * done / len(deck.cards))
            with press.report.collecting():
                faces = setter.faces(card, size_of_deck)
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

    def _face(self, card: Card, size: float, tight: bool = False, squeezed: bool = False) -> Document:
        # The marks of continuation stand in the margins, so they change nothing else.
        card = card.tightened() if tight else card
        face = partial(
            self._lay_out, "card.html", card=card, size=size, tight=tight, squeezed=squeezed, with_foot=False
        )
        document = face(continues=False)
        return face(continues=True) if size == SMALLEST and len(document.pages) > 1 else document

    def one_page(self, template: str) -> Page:
        pages = lay_out_safely(lambda _: self._lay_out(template), (), self.press.report).pages
        if len(pages) > 1:
            raise fault(f"the name `{self.deck.label}` does not fit on a card", hint="Give the deck a shorter `label`.")
        return pages[0]

    def usual_size(self) -> float:
        """The largest at which a fairly long card fits. Cards that must go on anyway have no say."""
        largest = LARGEST_ON_POKER if self.deck.page.width <= POKER_WIDTH else LARGEST
        cards = sorted(self.deck.cards, key=lambda card: card.bulk)
        while cards:
            place = int(USUAL_SHARE * (len(cards) - 1) + 0.5)
            if size := self._largest(cards[place], largest)[0]:
                return size
            cards = cards[:place]
        return SMALLEST

    def _largest(self, card: Card, most: float) -> tuple[float | None, Document]:
        """The size at which it fits one card, and that card. With no such size, its cards in the smallest."""
        face = cache(partial(self._face, card))
        sizes = TypeSizes(SMALLEST, most, STEP, STEP)
        fit = largest_fit(1, lambda size: face(size).pages, most, face(most).pages, sizes)
        return (fit.size, face(fit.size)) if fit else (None, face(SMALLEST))

    def faces(self, card: Card, usual: float) -> list[Page]:
        size, document = self._largest(card, usual)
        if size and card.ends_in_a_track and self.deck.page.columns == 1:
            # It is known to fit, so the track can go to the foot, where it is on every card.
            document = self._lay_out(
                "card.html", card=card, size=size, tight=False, squeezed=False, continues=False, with_foot=True
            )
        is_tight = False
        if not size and len((tight := self._face(card, SMALLEST, tight=True)).pages) < len(document.pages):
            document, is_tight = tight, True
        if find_faults(document) and find_faults(document := self._face(card, SMALLEST, is_tight)):
            document = self._face(card, SMALLEST, is_tight, squeezed=True)
            lay_out_safely(lambda _: document, [Block("", card.at)], self.press.report)
        return list(document.pages)
