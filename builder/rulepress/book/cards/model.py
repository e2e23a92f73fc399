"""A deck as its templates see it. Lengths are in millimetres."""

import re
from dataclasses import dataclass, replace
from html import escape

from rulepress.diagnostics import Position

BLEED = 3.175
NARROWEST_USUAL_CARD = 55
TWO_COLUMNS_FROM = 110
HALF_A_LINE, PICTURE = 25, 400
"""In letters."""
NO_VALUE, NO_BREAK = "–", "\u00a0"
_FIRST_FACTS = re.compile(r'\s*<p class="fact[^"]*">(.*?)</p>', re.DOTALL)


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
    subtitle: str = ""
    """As HTML: its kind, and the ticks that it has."""

    @property
    def bulk(self) -> int:
        """Roughly how much room its text takes, in letters."""
        words = re.sub(r"<[^<>]*>", "", self.text)
        blocks, pictures = len(re.findall(r"</(?:p|li|tr|h\d|div)>", self.text)), self.text.count("<figure")
        return len(words) + HALF_A_LINE * blocks + PICTURE * pictures

    @property
    def ends_in_a_track(self) -> bool:
        """In its only one: several stay together."""
        return self.text.count("track.html") == 1 and "track.html" in self.text.rstrip().rpartition("\n")[2]

    def tightened(self) -> "Card":
        """With all that has a fixed place, but for the badge, run on in the first line of its text."""
        told = [f"<em>{self.subtitle}</em>"] if self.subtitle else []
        for fact in (fact for row in (*self.figures, *self.facts) for fact in row if fact.value != NO_VALUE):
            value = re.sub(r"^(\d+) ", rf"\1{NO_BREAK}", fact.value)
            told.append(f"<strong>{escape(fact.label).replace(' ', NO_BREAK)}</strong>{NO_BREAK}{value}")
        text = self.text
        if first := _FIRST_FACTS.match(text):
            told.append(first[1])
            text = text[first.end() :]
        line = f'<p class="fact">{f"{NO_BREAK}· ".join(told)}</p>' if told else ""
        return replace(self, text=line + text, subtitle="", figures=(), facts=())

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
