"""Chooses the breaks of a paragraph that cost least in all, after Knuth and Plass. Lengths are in pixels."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

MOST_HYPHENS = 2
"""At the ends of lines in a row."""
NARROWING, WIDENING = 0.3, 0.55
"""The share of a space that may go, and the share more that is as bad as that."""
EARLIER_ENDS = 2
"""A line may end so many words before the last that fits."""
SHORTEST_RUNT_LINE, RUNT = 14, 5.5
"""In ems. A last line of one word that is shorter than the second is a runt, unless all lines are very short."""


class Hyphenation(NamedTuple):
    letters: int
    """Those of the word that stay on the upper line."""
    upper: float
    lower: float
    """The widths of its parts. The upper has its hyphen."""
    weight: float = 1


class Word(NamedTuple):
    """Text that a line may end after."""

    width: float
    space: float
    """After it. There is none after a hyphen or a dash."""
    ends_in_hyphen: bool = False


class Break(NamedTuple):
    """Where a line starts."""

    word: int
    hyphenation: Hyphenation | None = None


class Costs(NamedTuple):
    line: float
    hyphen: float
    second_hyphen: float
    runt: float


JUSTIFIED = Costs(line=0.2, hyphen=1.2, second_hyphen=4, runt=130)
"""On a scale on which a line whose spaces are wider by `WIDENING` costs 1."""
RAGGED = Costs(line=30, hyphen=12, second_hyphen=20, runt=22)
"""On a scale on which a line that ends n ems short costs n squared."""


class _Way(NamedTuple):
    """The cheapest way found to a break."""

    cost: float
    start: Break
    line: int
    hyphens: int
    before: "_Way | None"


@dataclass(frozen=True)
class Paragraph:
    words: Sequence[Word]
    hyphenations: Callable[[int], Sequence[Hyphenation]]
    """Of the word at an index. Few are ever asked for."""
    rooms: Sequence[float]
    """For each line. The last serves for all the rest."""
    em: float
    is_justified: bool


def best_breaks(paragraph: Paragraph) -> list[Break] | None:
    """The start of each line. None if some word fits no line."""
    return _Breaker(paragraph).breaks()


class _Breaker:
    def __init__(self, paragraph: Paragraph) -> None:
        self.paragraph, self.words = paragraph, paragraph.words
        self.costs = JUSTIFIED if paragraph.is_justified else RAGGED
        self.narrowing = NARROWING if paragraph.is_justified else 0
        self.lefts = list(accumulate((word.width + word.space for word in self.words), initial=0.0))
        self.spaces = list(accumulate((word.space for word in self.words), initial=0.0))
        """Both are sums over the words before an index."""
        self.least_rights = [
            left + word.width - self.narrowing * spaces
            for left, word, spaces in zip(self.lefts, self.words, self.spaces, strict=False)
        ]

    def breaks(self) -> list[Break] | None:
        count, last_room = len(self.words), len(self.paragraph.rooms) - 1
        ways: list[dict[object, _Way]] = [{} for _ in range(count + 1)]
        ways[0][None] = _Way(0, Break(0), 0, 0, None)
        for index in range(count):
            for way in ways[index].values():
                for end, cost, is_hyphenated in self._lines_from(way):
                    hyphens = way.hyphens + 1 if is_hyphenated else 0
                    if hyphens > MOST_HYPHENS:
                        continue
                    cost += way.cost + self.costs.line + (self.costs.second_hyphen if hyphens > 1 else 0)
                    line = min(way.line + 1, last_room)
                    known = ways[end.word].get(key := (end.hyphenation, line, hyphens))
                    if known is None or cost < known.cost:
                        ways[end.word][key] = _Way(cost, end, line, hyphens, way)
        best = min(ways[count].values(), key=lambda way: way.cost, default=None)
        starts = []
        while best and (best := best.before):
            starts.append(best.start)
        return starts[::-1] or None

    def _lines_from(self, way: _Way) -> Iterator[tuple[Break, float, bool]]:
        """Each line that is worth trying: the start of the next, its cost, and whether it ends in a hyphen."""
        (first, hyphenation), words, room = way.start, self.words, self.paragraph.rooms[way.line]
        left = self.lefts[first] + (words[first].width - hyphenation.lower if hyphenation else 0)
        spaces_before = self.spaces[first]
        fitting = bisect_right(self.least_rights, left + room - self.narrowing * spaces_before, first)
        if fitting == len(words):
            yield Break(fitting), self._cost_of_last(way.start, self.lefts[-1] - left, room), False
            if self.lefts[-1] - left <= room:
                return
        for last in range(min(fitting, len(words) - 1) - 1, max(first, fitting - 1 - EARLIER_ENDS) - 1, -1):
            slack = room - (self.lefts[last] + words[last].width - left)
            yield Break(last + 1), self._cost(slack, self.spaces[last] - spaces_before), words[last].ends_in_hyphen
            if slack > 2.5 * self.paragraph.em:
                break
        if not first < fitting < len(words) or way.hyphens >= MOST_HYPHENS:
            return
        free, spaces = room - (self.lefts[fitting] - left), self.spaces[fitting] - spaces_before
        # A hyphen cannot better a line that is good enough without it.
        if self._cost(free + words[fitting - 1].space, spaces) > self.costs.hyphen / 4:
            for split in self.paragraph.hyphenations(fitting):
                if (slack := free - split.upper) >= -self.narrowing * spaces:
                    yield Break(fitting, split), self._cost(slack, spaces) + self.costs.hyphen * split.weight, True

    def _cost(self, slack: float, spaces: float) -> float:
        if not self.paragraph.is_justified:
            return (slack / self.paragraph.em) ** 2
        change = slack / max(spaces, 1)
        return min(change / WIDENING, 50) ** 5 if change > 0 else 3 * (change / NARROWING) ** 4

    def _cost_of_last(self, start: Break, width: float, room: float) -> float:
        spaces, em = self.spaces[-1] - self.spaces[start.word], self.paragraph.em
        cost = self._cost(room - width, spaces) if width > room else 0
        is_runt = start.word > 0 and not spaces and (width < RUNT * em or start.hyphenation is not None)
        return cost + (self.costs.runt if is_runt and room > SHORTEST_RUNT_LINE * em else 0)
