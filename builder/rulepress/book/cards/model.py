"""A deck as its templates see it. Lengths are in millimetres."""

from dataclasses import dataclass

from rulepress.diagnostics import Position

BLEED = 3.175
NARROWEST_USUAL_CARD = 55
TWO_COLUMNS_FROM = 110


@dataclass(frozen=True)
class CardPage:
    """The size of a card once it is cut. It is always laid out with its bleed."""

    width: float
    height: float
    bleed: float = BLEED

    @property
    def is_small(self) -> bool:
        return min(self.width, self.height) < NARROWEST_USUAL_CARD

    @property
    def columns(self) -> int:
        return 2 if self.width >= TWO_COLUMNS_FROM else 1

    @property
    def full_width(self) -> float:
        return self.width + 2 * self.bleed

    @property
    def full_height(self) -> float:
        return self.height + 2 * self.bleed


@dataclass(frozen=True)
class CardFact:
    label: str
    value: str
    """As HTML."""
    share: float = 1
    """Of its row's width."""


@dataclass(frozen=True)
class Card:
    name: str
    at: Position
    text: str
    """As HTML."""
    badge: CardFact | None = None
    """A figure beside the title."""
    figures: tuple[tuple[CardFact, ...], ...] = ()
    facts: tuple[tuple[CardFact, ...], ...] = ()
    """Numbers and short words, in rows that are the same on every card of the deck."""
    copies: int = 1

    @property
    def longest_word(self) -> int:
        return max(map(len, self.name.split()), default=1)


@dataclass(frozen=True)
class Deck:
    id: str
    label: str
    page: CardPage
    cards: tuple[Card, ...]
    theme: str
    has_backs: bool = False
    back_picture: str = ""
    """Its URL, if the theme's own back is not used."""
