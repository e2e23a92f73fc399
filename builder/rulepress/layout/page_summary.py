"""What the rest of a book needs to know of a laid-out page. Lengths are in pixels."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from rulepress.pdf.joining.model import Landmarks


@dataclass(frozen=True)
class PageKind:
    """What an `@page` rule can select a page by, apart from its side."""

    name: str
    index: int
    """Its place in its unit, from 0."""
    is_blank: bool
    groups: tuple[tuple[str, int], ...]
    covered: tuple[str, ...] = ()
    """Which of its "top" and "bottom" margins lie under a picture."""


@dataclass(frozen=True)
class NamedString:
    """What a heading has set with `string-set`, for the running heads."""

    name: str
    text: str
    id: str = ""
    opens_page: bool = False


AskedStrings: TypeAlias = list[tuple[str, NamedString | None]]
"""The strings that a page's margins asked for by name, each with what it got."""


class Origin(NamedTuple):
    """A rectangle on a page, and what is printed there: a block of the unit, and the line of Markdown in it."""

    block: int
    line: int
    left: int
    top: int
    width: int
    height: int


@dataclass(frozen=True)
class PageSummary:
    kind: PageKind
    width: float
    height: float
    text_width: float
    laid_at: float
    """The left margin that it was laid out with."""
    left_margins: Mapping[str, float]
    """By the side, "left" or "right", that the page may come to lie on."""
    strings: tuple[NamedString, ...]
    landmarks: Landmarks
    cites: tuple[str, ...]
    """The ids whose page numbers it prints."""
    origins: tuple[Origin, ...] = ()
    text: str = ""
    """Without what stands in its margins."""


@dataclass(frozen=True)
class PageStrings:
    """The strings that earlier pages left, and those that this page sets."""

    before: tuple[NamedString, ...] = ()
    here: tuple[NamedString, ...] = ()

    def value(self, name: str, keyword: str = "first") -> tuple[NamedString, ...]:
        """What CSS means by `string(name, keyword)`."""
        here = tuple(string for string in self.here if string.name == name)
        before = tuple(string for string in self.before if string.name == name)
        if keyword == "all-once":
            return here
        if not here or (keyword == "start" and not here[0].opens_page):
            return before
        if keyword == "first-except":
            return ()
        return here[-1:] if keyword == "last" else here[:1]

    def next_page(self, here: tuple[NamedString, ...]) -> "PageStrings":
        latest = {string.name: string for string in (*self.before, *self.here)}
        return PageStrings(tuple(latest.values()), here)


@dataclass(frozen=True)
class PageDecoration:
    """All that decides one page's background, running head and folio."""

    kind: PageKind
    number: int
    strings: PageStrings
    left_margin: float


def side_of(number: int) -> str:
    return "right" if number % 2 else "left"
