"""LaidUnit-out text as the planner sees it: heights, places to cut, and what each cut costs. Lengths are in pixels.

Costs are on one scale, on which a column that ends n lines short costs n squared.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

LAST_RESORT = 100_000.0
"""The cost of a break that the styles forbid, such as one under a heading. No blank costs as much."""


class Cut(NamedTuple):
    """A place at which a chunk can be parted. Heights are those of the galley."""

    at: float
    foot: float
    """Where the upper part would end, with the border that closes it."""
    head: float
    """Where the lower part would start, with its border or repeated header."""
    line: float | None
    """The top of the lower part's first line, if that is running text."""
    cost: float


class Measure(NamedTuple):
    """The columns that a chunk is set in."""

    columns: int
    width: float
    """Of one column."""


@dataclass(frozen=True, eq=False)
class MeasuredNote:
    """A footnote or a margin note, which must be on the page of its mark."""

    mark: float
    """The mark's height in the galley."""
    height_at_foot: Callable[[float], float]
    """In a column of so many pixels."""
    height_in_margin: float | None = None


class PageNotes(NamedTuple):
    """Those at the foot of one column, and all that the page's margin holds so far."""

    foot: tuple[MeasuredNote, ...] = ()
    margin: tuple[MeasuredNote, ...] = ()

    def added(self, notes: Iterable[MeasuredNote], margin_room: float) -> "PageNotes":
        """A note that finds the margin full goes to the foot."""
        foot, margin = self
        for note in notes:
            taken = sum(earlier.height_in_margin or 0 for earlier in margin)
            if note.height_in_margin is not None and taken + note.height_in_margin <= margin_room:
                margin += (note,)
            else:
                foot += (note,)
        return PageNotes(foot, margin)


NO_NOTES = PageNotes()


@dataclass(eq=False)
class Chunk:
    """A block, or a floated picture with the blocks that stand beside it."""

    measure: Measure
    start: Cut
    bottom: float
    cuts: list[Cut]
    margin_top: float
    margin_bottom: float
    level: int = 0
    """Of a heading."""
    names_entry: bool = False
    section: int = 0
    """The level of the heading that it stands under."""
    follows: "Chunk | None" = field(default=None, repr=False)
    """The chunk above it in its galley."""
    keeps_margin: bool = False
    """Even at the top of a page."""
    break_cost: float = 0
    forced_break: str = ""
    """Both concern a break after it."""
    is_display: bool = False
    """A table, a box or a picture."""
    group: "Chunk | None" = field(default=None, repr=False)
    """The first of the chunks that may move on together, as a table does with its title, note and chart."""
    notes: list[MeasuredNote] = field(default_factory=list)

    def notes_between(self, start: Cut, end: Cut | None) -> list[MeasuredNote]:
        return [note for note in self.notes if start.at < note.mark and (end is None or note.mark <= end.at)]

    def space_under(self, above: "Chunk") -> float:
        if self.follows is above:
            return self.start.head - above.bottom
        # Text that passes a table or a box keeps the space that parted it from the paragraph before.
        passed = self.follows.margin_bottom if self.follows and self.follows.group else 0
        return max(self.margin_top, above.margin_bottom, passed)


class Pending(NamedTuple):
    """What is still to be placed of a chunk."""

    chunk: Chunk
    start: Cut


Queue: TypeAlias = tuple[Pending, ...]


class DeferredGroup(NamedTuple):
    """A queue in which a group waits while the text behind it closes up."""

    ahead: Queue
    group: Queue
    behind: Queue
    passing: int
    """How many of `ahead` pass the group."""

    def rest(self, unplaced: Queue) -> Queue | None:
        """The queue once `ahead` is placed but for `unplaced`. None if no text has passed the group."""
        return None if self._is_unmoved(unplaced) else self.group + unplaced + self.behind

    def _is_unmoved(self, unplaced: Queue) -> bool:
        return len(unplaced) > self.passing or unplaced == self.ahead[-self.passing :]


def defer_group(queue: Queue, index: int) -> DeferredGroup | None:
    """Holds back the group at `index`. Text passes it up to the end of its section, or the next table or box."""
    leader = queue[index].chunk.group
    members = [place for place, pending in enumerate(queue[: index + 8]) if pending.chunk.group is leader]
    first, last = members[0], members[-1]
    if leader is None or queue[first] != (leader, leader.start) or queue[last].chunk.forced_break:
        return None
    end = last + 1
    while end < len(queue) and _may_pass(queue[end].chunk, leader):
        end += 1
    if end == last + 1:
        return None
    return DeferredGroup(queue[:first] + queue[last + 1 : end], queue[first : last + 1], queue[end:], end - last - 1)


def _may_pass(chunk: Chunk, leader: Chunk) -> bool:
    # A table that came down inside a move or a spell would be read as a part of it.
    ends_section = 0 < chunk.level <= max(1, leader.section) or chunk.names_entry
    return not (ends_section or chunk.is_display or chunk.group or chunk.forced_break)
