"""The ways to fill a row of columns from a queue, each with its cost."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from rulepress.layout.engine.makeup.bands import Band, ColumnEnd, FilledColumn
from rulepress.layout.engine.makeup.chunks import (
    LAST_RESORT,
    NO_NOTES,
    Chunk,
    Cut,
    Measure,
    PageNotes,
    Queue,
    defer_group,
)

HOLE, HOLE_COST = 6.5, 120
"""A blank of more lines than this is seen as a hole, which costs that much more."""
MOVING_COST, SPLIT_SECTION_COST = 10, 28
SHORTEST_SPLIT = 4.5
"""Fewer lines are not shared out between columns."""
GIVE, ROUNDING = 0.35, 1.5
"""The share of a space that may go, and the pixels that may be ignored, to keep a line on the grid."""
HEADING_GIVE, TIGHTEST_HEADING = 0.2, 0.75
"""The shares of a heading's space that may go to keep to the grid, and that stay where spaces are closed up."""
MOST_LOWERED, MOST_LOWERED_UNDER_HEADING = 0.5, 0.3
"""The lines by which a table or a box may move down, to take up the slack under it."""
RISE = 0.25
"""In lines."""
TRIED = 5
"""Ends of each column."""


@dataclass(frozen=True)
class ColumnStack:
    """Chunks set under one another for as long as they fit."""

    queue: Queue
    tops: list[float]
    ends: list[ColumnEnd]
    obstacle: int | None
    """The place in the queue of the chunk that did not fit."""

    def column(self, end: ColumnEnd) -> FilledColumn:
        rest = self.queue[end.chunks :]
        if end.cut:
            rest = (self.queue[end.chunks - 1]._replace(start=end.cut), *rest)
        return FilledColumn(self.queue[: end.chunks], tuple(self.tops[: end.chunks]), end, rest)


def _tried(queue: Queue) -> int:
    """The ways multiply with each column."""
    return TRIED if queue[0].chunk.measure.columns <= 2 else TRIED // 2


def blank_cost(lines: float) -> float:
    return max(0, lines - 0.5) ** 2 + (HOLE_COST if lines > HOLE else 0)


@dataclass(frozen=True)
class ColumnSetter:
    """Sets chunks into columns. Heights count from the top of the page's text, where the grid of lines starts."""

    pitch: float
    limit: float
    has_grid: bool
    spacing: float = 1
    """Scales the spaces between blocks."""
    note_rule: float = 0
    """The height of what parts footnotes from the text."""
    tries_sections: bool = False
    """A column may also end well short of its foot, before its last heading."""

    def on_grid(self, height: float, give: float = 0) -> float:
        return math.ceil((height - give - ROUNDING) / self.pitch) * self.pitch if self.has_grid else height

    def space(self, above: Chunk, chunk: Chunk) -> float:
        space = chunk.space_under(above)
        if space <= 0 or (above.break_cost >= LAST_RESORT and not above.is_display):
            return space
        if not chunk.level:
            return space * self.spacing
        if not self.has_grid:
            return space * max(self.spacing, TIGHTEST_HEADING)
        # Whatever stands round it, a heading has the space that it would have between two paragraphs.
        height = chunk.bottom - chunk.start.head + chunk.margin_bottom
        return space if chunk.level == 1 else self.on_grid(space + height, space * GIVE) - height

    def _foot_height(self, notes: PageNotes, measure: Measure) -> float:
        if not notes.foot:
            return 0
        return self.on_grid(self.note_rule + sum(note.height_at_foot(measure.width) for note in notes.foot))

    def stack(self, queue: Queue, top: float, limit: float, notes: PageNotes = NO_NOTES) -> ColumnStack:
        """`notes` are those that the page has already."""
        foot_height = self._foot_height(notes, queue[0].chunk.measure)
        tops: list[float] = []
        ends: list[ColumnEnd] = []
        bottom, tied_from, space_above = top, 0, 0.0
        for index, (chunk, start) in enumerate(queue):
            if chunk.measure != queue[0].chunk.measure:
                break
            above = queue[index - 1].chunk
            space = self.space(above, chunk) if bottom > top else 0
            if index and (above.break_cost < LAST_RESORT or above.is_display):
                tied_from, space_above = index, max(0, space)
            tops.append(bottom + space)
            if start.line is not None:
                line = tops[index] + start.line - start.head
                self._move_onto_grid(queue, tops, tied_from, space_above, line, limit - foot_height)
                tied_from, space_above = index + 1, 0
            offset = tops[index] - start.head
            within = [
                ColumnEnd(index + 1, cut, cut.foot + offset, cut.cost, notes, foot_height)
                for cut in chunk.cuts
                if cut.at > start.at and cut.foot + offset + foot_height <= limit + ROUNDING
            ]
            bottom = chunk.bottom + offset
            whole = ColumnEnd(index + 1, None, bottom, chunk.break_cost, notes, foot_height)
            if chunk.notes:
                *within, whole = (self._with_notes(end, chunk, start) for end in (*within, whole))
                within = [end for end in within if end.taken <= limit + ROUNDING]
                notes, foot_height = whole.notes, whole.foot_height
            if self.tries_sections:
                within = [end._replace(cost=end.cost + SPLIT_SECTION_COST) for end in within]
                if index + 1 < len(queue) and not queue[index + 1].chunk.level:
                    whole = whole._replace(cost=whole.cost + SPLIT_SECTION_COST)
            ends += within
            if whole.taken > limit + ROUNDING:
                return ColumnStack(queue, tops, ends, index)
            if chunk.forced_break:
                return ColumnStack(queue, tops, [whole._replace(cost=0)], None)
            if bottom > top or index + 1 == len(queue) or queue[index + 1].chunk.measure != chunk.measure:
                ends.append(whole)
        return ColumnStack(queue, tops, ends, None)

    def _move_onto_grid(
        self, queue: Queue, tops: list[float], first: int, space: float, line: float, limit: float
    ) -> None:
        """Moves the chunks from `first` on, which have `space` above them, until the `line` in the last is on the grid.

        A heading moves with its first line, so the slack falls above it. A table or a box there takes up some of that.
        """
        level = queue[first].chunk.level
        shift = self.on_grid(line, space * (HEADING_GIVE if level > 1 else GIVE)) - line
        if level > 1 and not first:
            # At the head of a column it rises a little, or keeps most of the slack under it, to stand level.
            shift = self.on_grid(line, RISE * self.pitch) - line
            tops[:] = [tops[0] + min(shift, shift / 3), *(top + shift for top in tops[1:])]
            return
        tops[first:] = [top + shift for top in tops[first:]]
        if not first or shift <= 0 or line + shift + self.pitch > limit:
            return
        above = queue[first - 1].chunk
        if above.group:
            lowered, most = [place for place in range(first) if queue[place].chunk.group is above.group], MOST_LOWERED
        else:
            is_under_heading = above.is_display and first > 1 and queue[first - 2].chunk.level
            lowered, most = [first - 1] if is_under_heading else [], MOST_LOWERED_UNDER_HEADING
        for place in lowered if 0 not in lowered else ():
            tops[place] += min(shift if level else shift / 2, most * self.pitch)

    def _with_notes(self, end: ColumnEnd, chunk: Chunk, start: Cut) -> ColumnEnd:
        notes = end.notes.added(chunk.notes_between(start, end.cut), self.limit)
        return end._replace(notes=notes, foot_height=self._foot_height(notes, chunk.measure))

    def overflowing(self, queue: Queue, top: float) -> Band:
        """As little as can be placed, for when nothing fits."""
        stack = self.stack(queue, top, math.inf)
        return Band(top, (stack.column(stack.ends[0]),))

    def full_bands(self, queue: Queue, top: float, notes: PageNotes) -> list[Band]:
        """Ways to fill the columns to the foot of the page."""
        return [
            self._levelled(Band(top, columns), self.limit)
            for columns in self._fill(queue, top, queue[0].chunk.measure.columns, notes)
        ]

    def _fill(self, queue: Queue, top: float, count: int, notes: PageNotes) -> Iterator[tuple[FilledColumn, ...]]:
        for column in self._full_columns(queue, top, notes):
            others = []
            if count > 1 and not column.ends_band:
                others = list(self._fill(column.rest, top, count - 1, column.notes_passed_on))
            yield from ((column, *following) for following in others or [()])

    def _full_columns(self, queue: Queue, top: float, notes: PageNotes) -> list[FilledColumn]:
        def cost(end: ColumnEnd) -> float:
            return end.cost + blank_cost((self.limit - end.taken) / self.pitch)

        stack = self.stack(queue, top, self.limit, notes)
        columns = [stack.column(end) for end in sorted(stack.ends, key=cost)[:TRIED]]
        is_good = bool(columns) and cost(columns[0].end) < MOVING_COST
        # What does not fit at the very top of a page would fit no better on the next.
        fits_nowhere = stack.obstacle == 0 and not top
        waiting = None
        if stack.obstacle is not None and not is_good and not fits_nowhere:
            waiting = defer_group(queue, stack.obstacle)
        if waiting:
            closed_up = self.stack(waiting.ahead, top, self.limit, notes)
            for end in sorted(closed_up.ends, key=cost)[:TRIED]:
                column = closed_up.column(end._replace(cost=end.cost + MOVING_COST))
                if rest := waiting.rest(column.rest):
                    columns.append(replace(column, rest=rest))
        columns = sorted(columns, key=lambda column: cost(column.end))[: _tried(queue)]
        if self.tries_sections:
            sections = [
                end for end in stack.ends if not end.cut and end.chunks < len(queue) and queue[end.chunks].chunk.level
            ]
            columns += map(stack.column, sections[-2:])
        return columns

    def balanced(self, queue: Queue, top: float, notes: PageNotes) -> list[Band]:
        """Ways to fit in all of the queue up to its next change of measure, in columns that are about level."""
        bands = [Band(top, columns) for columns in self._share(queue, top, queue[0].chunk.measure.columns, notes)]
        return [self._levelled(band, band.bottom) for band in bands]

    def _share(self, queue: Queue, top: float, count: int, notes: PageNotes) -> Iterator[tuple[FilledColumn, ...]]:
        whole = self.stack(queue, top, top + (self.limit - top) * (count if count == 1 else count * 1.1), notes)
        if whole.obstacle is not None:
            return
        last = whole.ends[-1]
        column = whole.column(last)
        if last.taken <= self.limit + ROUNDING and column.ends_band:
            yield (column,)
            if self._is_scrap(top, last.bottom):
                return
        if count == 1:
            return
        share = top + (last.bottom - top) / count
        ends = [end for end in whole.ends if end.taken <= self.limit + ROUNDING]
        ends.sort(key=lambda end: end.cost + 2 * ((end.bottom - share) / self.pitch) ** 2)
        for end in ends[: _tried(queue) + 1]:
            column = whole.column(end)
            if not column.ends_band:
                for others in self._share(column.rest, top, count - 1, column.notes_passed_on):
                    yield column, *others

    def _is_scrap(self, top: float, bottom: float) -> bool:
        """Too little to share out, unless it is left over from the page before."""
        return top > 0 and bottom - top < SHORTEST_SPLIT * self.pitch

    def cost(self, band: Band, is_followed: bool) -> float:
        return band.cuts_cost() + self._unevenness(band, is_followed and bool(band.rest))

    def _unevenness(self, band: Band, is_followed: bool) -> float:
        """The cost of a band's ragged foot. Where one column is longer, it should be the first."""
        is_whole = len(band.columns) == 1 and self._is_scrap(band.top, band.bottom)
        if is_whole or any(column.is_forced for column in band.columns):
            return 0
        blanks = [(band.bottom - bottom) / self.pitch for bottom in band.bottoms()]
        space = self.space(band.last, band.rest[0].chunk) / self.pitch if is_followed else 0
        hole = HOLE_COST if is_followed and max(blanks) + space > HOLE else 0
        return sum(blank**2 / 2 for blank in blanks) + 3 * blanks[0] + hole

    def _levelled(self, band: Band, foot: float) -> Band:
        """Eases short columns down to the longest."""
        if len(band.columns) < 2:
            return band

        def eased(column: FilledColumn, bottom: float) -> FilledColumn:
            lowest = min(foot, self.limit - column.end.foot_height) + ROUNDING
            lines = math.floor((min(bottom + self.pitch / 2, lowest) - column.end.bottom) / self.pitch)
            return column.eased(lines, self.pitch) if lines > 0 and not column.is_forced else column

        return Band(band.top, tuple(eased(column, band.bottom) for column in band.columns))
