"""Decks of cards: on sheets for a home printer, and in a release also singly and as pictures."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from rulepress.outputs.orders import HOME_PAPERS, Job, Output, Setup

if TYPE_CHECKING:
    from rulepress.game.game import Edition
    from rulepress.pdf.cards import LaidDeck

PRINT_PPI = 300


def deck_names(edition: "Edition") -> dict[str, str]:
    """The decks that have cards: each one's name in paths, by its id."""
    if not edition.book.cards:
        return {}
    from rulepress.book.cards.selection import decks_of

    return {id: id.replace("_", "-") for id in decks_of(edition)}


def laid_deck(job: Job, id: str, seed: int) -> "LaidDeck | None":
    from rulepress.book.cards.deck import read_deck
    from rulepress.book.scope import Setting
    from rulepress.game.geometry import geometry_of
    from rulepress.layout.book import cited_books
    from rulepress.layout.cards import lay_out_deck

    press, book = job.press(), job.edition.book
    page, cited = geometry_of(book.paper, book.columns), partial(cited_books, job.edition)
    deck = read_deck(id, Setting(job.edition, page, press.labels, seed, cited_books=cited), job.report)
    job.report.stop_on_errors()
    return lay_out_deck(press, deck, job.progress) if deck else None


def _on_paper(deck: "LaidDeck", paper: str) -> bytes:
    from rulepress.game.geometry import POINT
    from rulepress.pdf.cards import home_sheets
    from rulepress.schema.paper import SIZES

    width, height = SIZES[paper]
    return home_sheets(deck, (width / POINT, height / POINT))


@dataclass(frozen=True)
class CardsOutput(Output):
    deck: str

    only = "cards"
    paths = ("cards/*.pdf",)
    needs = "Cards are made from a collection, as in `cards: {Spells: {collection: spells}}`."
    effort = 30

    @classmethod
    def in_build(cls, edition: "Edition", setup: Setup) -> dict[str, Output]:
        return {f"cards/{name}.pdf": cls(setup, id) for id, name in deck_names(edition).items()}

    @classmethod
    def in_release(cls, edition: "Edition", setup: Setup, name: str) -> dict[str, Output]:
        decks = deck_names(edition).items()
        return {f"cards/{own}/": ReleasedCards(setup, id, f"{name}-{own}") for id, own in decks}

    def title(self, edition: "Edition") -> str:
        spec = edition.book.cards[self.deck]
        return f"Cards: {spec.label or spec.key}"

    def make(self, job: Job) -> bytes | None:
        deck = laid_deck(job, self.deck, self.setup.seed)
        return _on_paper(deck, job.edition.book.paper.at_home) if deck else None


@dataclass(frozen=True)
class ReleasedCards(Output):
    """A folder of the release, as a zip: all its files come from one layout."""

    deck: str
    name: str

    effort = 60

    def purpose(self, edition: "Edition", labels: Mapping[str, str]) -> tuple[str, str]:
        spec = edition.book.cards[self.deck]
        return "read_me_cards", str(spec.label or spec.key)

    def make(self, job: Job) -> bytes | None:
        from rulepress.outputs.archives import zipped
        from rulepress.pdf.cards import single_cards

        if not (deck := laid_deck(job, self.deck, self.setup.seed)):
            return None
        files = {f"{self.name}-{paper}.pdf": _on_paper(deck, paper) for paper in HOME_PAPERS}
        singles = files[f"{self.name}-singles.pdf"] = single_cards(deck)
        return zipped(files | dict(_pictures(deck, singles)))


def _pictures(deck: "LaidDeck", singles: bytes) -> Iterator[tuple[str, bytes]]:
    from rulepress.pdf.raster import card_pictures

    names = _picture_names(deck)
    for name, (printed, cut) in zip(names.values(), card_pictures(singles, list(names), PRINT_PPI), strict=True):
        yield f"with-bleed/{name}.png", printed
        yield f"tabletop/{name}.png", cut


def _picture_names(deck: "LaidDeck") -> dict[int, str]:
    """By page of the single cards. Copies share a picture, whose name says how many there are."""
    copies = Counter(face for face, _ in deck.order)
    names = {0: "back"} if deck.has_backs else {}
    named: set[int] = set()
    for place, (face, title) in enumerate(deck.order):
        if face not in named:
            named.add(face)
            words = "-".join(re.findall(r"\w+", re.sub("['’]", "", title.lower())))[:60]
            ending = f"-x{copies[face]}" if copies[face] > 1 else ""
            number = str(len(named)).zfill(len(str(len(copies))))
            names[2 * place + 1 if deck.has_backs else place] = f"{number}-{words}{ending}"
    return names
