"""Columns once they are filled, and the bands that they form side by side."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from rulepress.layout.engine.makeup.chunks import (
    LAST_RESORT,
    NO_NOTES,
    Chunk,
    Cut,
    MeasuredNote,
    PageNotes,
    Queue,
)

EASING_COST = 3
MOST_EASED, WIDE_SPACE = 2, 1.35
"""Lines that a column may gain to end level, and the lines of a space that is too wide to take one more."""


class ColumnEnd(NamedTuple):
    chunks: int
    """How many the column holds."""
    cut: Cut | None
    """Through the last of them."""
    bottom: float
    cost: float
    notes: PageNotes = NO_NOTES
    foot_height: float = 0
    """Of the notes under it."""

    @property
    def taken(self) -> float:
        """The height that the text and its notes need together."""
        return self.bottom + self.foot_height


@dataclass(frozen=True)
class FilledColumn:
    placed: Queue
    tops: tuple[float, ...]
    end: ColumnEnd
    rest: Queue
    easing: int = 0

    @property
    def is_forced(self) -> bool:
        return self.end.cut is None and bool(self.placed[-1].chunk.forced_break)

    @property
    def ends_band(self) -> bool:
        return not self.rest or self.rest[0].chunk.measure != self.placed[0].chunk.measure

    @property
    def notes_passed_on(self) -> PageNotes:
        """The next column has a foot of its own, but shares the margin."""
        return PageNotes(margin=self.end.notes.margin)

    def marks(self) -> Iterator[tuple[MeasuredNote, float]]:
        """Each note that is marked in it, with the mark's height on the page."""
        for index, ((chunk, start), top) in enumerate(zip(self.placed, self.tops, strict=True), 1):
            for note in chunk.notes_between(start, self.end.cut if index == len(self.placed) else None):
                yield note, top + note.mark - start.head

    def eased(self, lines: int, pitch: float) -> "FilledColumn":
        """With so many blank lines added, each above another table or box, the most cramped first.

        Unchanged if it has too few. Headings get none, so that all of one rank have the same space.
        """
        chunks = [pending.chunk for pending in self.placed]
        places = [
            index
            for index, (above, chunk) in enumerate(pairwise(chunks), 1)
            if above.break_cost < LAST_RESORT and chunk.group and self._space_above(index) < WIDE_SPACE * pitch
        ]
        if lines > min(len(places), MOST_EASED):
            return self
        chosen = sorted(places, key=self._space_above)[:lines]
        tops = tuple(top + pitch * sum(place <= index for place in chosen) for index, top in enumerate(self.tops))
        return replace(self, tops=tops, end=self.end._replace(bottom=self.end.bottom + pitch * lines), easing=lines)

    def _space_above(self, index: int) -> float:
        chunk, start = self.placed[index - 1]
        return self.tops[index] - self.tops[index - 1] - (chunk.bottom - start.head)


@dataclass(frozen=True)
class Band:
    """Columns side by side. Those on the right may be missing."""

    top: float
    columns: tuple[FilledColumn, ...]

    @property
    def bottom(self) -> float:
        return max(column.end.bottom for column in self.columns)

    @property
    def rest(self) -> Queue:
        return self.columns[-1].rest

    @property
    def last(self) -> Chunk:
        return self.columns[-1].placed[-1].chunk

    @property
    def notes(self) -> PageNotes:
        """If another band follows on the page, its first column takes over these."""
        foot = tuple(note for column in self.columns for note in column.end.notes.foot)
        return PageNotes(foot, self.columns[-1].end.notes.margin)

    def bottoms(self, with_notes: bool = False) -> list[float]:
        missing = self.last.measure.columns - len(self.columns)
        ends = [column.end for column in self.columns]
        return [end.taken if with_notes else end.bottom for end in ends] + [self.top] * missing

    def cuts_cost(self) -> float:
        """Of its easing, and of all breaks but the last, which is one only if the page ends there."""
        easing = EASING_COST * sum(column.easing for column in self.columns)
        return easing + sum(column.end.cost for column in self.columns[:-1])
