"""Finds the page of each passage, and of each word where a passage runs on to the next."""

from bisect import bisect_right
from collections import defaultdict
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from rulepress.layout.plan import BookPlan

OPENINGS = (60, 25, 10, 4)
"""How many of a passage's first letters are looked for. More are surer, but a page number may stand among them."""
LONGEST_INTERRUPTION = 3000
"""In letters: what can stand between two words of a passage, such as the notes at the foot of a page."""


class Place(NamedTuple):
    page: int
    turns: tuple[tuple[int, int], ...] = ()


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


class PageFinder:
    """Is asked about passages in the order of the book."""

    def __init__(self, plan: "BookPlan") -> None:
        self._letters = [_letters(page.summary.text) for page in plan.pages]
        self._starts = [0, *accumulate(map(len, self._letters))]
        self._whole = "".join(self._letters)
        self._cursor = 0
        self._pages: dict[tuple[str, int | None], set[int]] = defaultdict(set)
        """By a file and a line of it, or None for any."""
        for page in plan.pages:
            for origin, block in page.printed():
                for line in (origin.line, None):
                    self._pages[block.at.file, line].add(page.number)

    def place(self, text: str, file: str, line: int) -> Place:
        """What is not found stands on the first page of its block."""
        pages = self._pages.get((file, line)) or self._pages.get((file, None)) or {1}
        first, last = min(pages), max(pages)
        start, end = self._starts[first - 1], self._starts[last]
        found = self._find(_letters(text), start, end)
        if found is None:
            return Place(min(max(first, self._page_at(self._cursor - 1)), last))
        return self._followed(text, found, end)

    def first_page_with(self, text: str) -> int | None:
        found = self._whole.find(_letters(text)[: OPENINGS[0]])
        return self._page_at(found) if found >= 0 else None

    def _page_at(self, place: int) -> int:
        return bisect_right(self._starts, max(0, place))

    def _find(self, letters: str, start: int, end: int) -> int | None:
        """Where it next stands, or else last stood, since a table may be folded and a box may float."""
        cursor = min(max(self._cursor, start), end)
        for count in OPENINGS if letters else ():
            ahead, behind = (
                self._whole.find(letters[:count], cursor, end),
                self._whole.rfind(letters[:count], start, end),
            )
            if behind >= 0:
                return ahead if ahead >= 0 else behind
        return None

    def _followed(self, text: str, place: int, end: int) -> Place:
        first = page = self._page_at(place)
        turns, words = [], [_letters(word) for word in text.split()]
        for number, word in enumerate(words):
            if not self._whole.startswith(word, place):
                following = "".join(words[number : number + 3])
                limit = min(end, place + LONGEST_INTERRUPTION)
                found = next((at for one in (following, word) if (at := self._whole.find(one, place, limit)) >= 0), -1)
                if found < 0:
                    continue
                place = found
            if word and self._page_at(place) != page:
                turns.append((number, page := self._page_at(place)))
            place += len(word)
        self._cursor = place
        return Place(first, tuple(turns))
