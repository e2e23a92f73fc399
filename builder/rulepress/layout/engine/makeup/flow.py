"""Takes over the making of pages for a flow of text. This uses WeasyPrint's private boxes and functions."""

from collections import deque
from collections.abc import Sequence
from functools import partial
from typing import Any
from xml.etree.ElementTree import Element

from weasyprint.formatting_structure import boxes
from weasyprint.layout import block
from weasyprint.layout.absolute import AbsolutePlaceholder
from weasyprint.layout.percent import resolve_percentages
from weasyprint.text.line_break import strut

from rulepress.layout.engine.makeup.art import WaitingArt
from rulepress.layout.engine.makeup.bands import Band, FilledColumn
from rulepress.layout.engine.makeup.chunks import NO_NOTES, Chunk, Pending, Queue
from rulepress.layout.engine.makeup.columns import ColumnSetter
from rulepress.layout.engine.makeup.cutting import LineGrid, split, top_of
from rulepress.layout.engine.makeup.galley import Galley, column_box, column_gap
from rulepress.layout.engine.makeup.notes import NoteSetter, NoteSupply
from rulepress.layout.engine.makeup.planner import PagePlan, plan_pages

PAGE_BREAKS = ("page", "left", "right", "recto", "verso")
COVER_DROP = 0.38


def take_over(context: Any, body: Any) -> None:
    """Gathers the body's blocks into flows. The forced breaks and named pages between them stay WeasyPrint's."""
    if any(isinstance(child, TextFlow) for child in body.children) or not _is_flow(body.element):
        return
    # Text that depends on its page, which only an author's CSS can ask for, has WeasyPrint make pages again.
    if context.target_collector.counter_lookup_items or context.footnotes:
        return
    if any(isinstance(child, boxes.LineBox) for child in body.children):
        return
    notes = NoteSupply(body)
    text_flows: list[list[Any]] = [[]]
    breaks, above = ["auto"], None
    for child in body.children:
        if child.is_in_normal_flow() and not _is_empty(child):
            if above and _starts_page(above, child):
                text_flows.append([])
                forced = block.block_level_page_break(above, child)
                breaks.append(forced if forced in PAGE_BREAKS else "page")
            above = child
        text_flows[-1].append(child)
    body.children = [TextFlow.anonymous_from(body, children) for children in text_flows if children]
    for text_flow, page_break in zip(body.children, breaks, strict=False):
        text_flow.note_supply = notes
        # WeasyPrint would ask the last box of the page before, which may be a note.
        text_flow.style["break_before"] = page_break


def _is_flow(body: Element) -> bool:
    """What `flow.html` writes, unless a template has wrapped it or a repair leaves the pages to WeasyPrint."""
    marks = {name for child in body for name in child.attrib}
    return bool(marks & {"data-block", "data-columns", "data-fit"}) and "data-unplanned" not in marks


def _is_empty(box: Any) -> bool:
    is_bare = isinstance(box, boxes.BlockBox) and not box.children and box.style["height"] == "auto"
    return is_bare and box.style["break_before"] == box.style["break_after"] == "auto"


def _starts_page(above: Any, below: Any) -> bool:
    return (
        block.block_level_page_break(above, below) in PAGE_BREAKS
        or block.block_level_page_name(above, below) is not None
    )


class TextFlow(boxes.BlockBox):  # type: ignore[misc]
    """Blocks with no forced page break between them. Each call of `next_page` gives what is on one page."""

    note_supply: NoteSupply
    _galley: Galley | None = None
    _is_mid_queue = False
    """Whether the next page takes what the last had no room for, and does not follow a forced break."""

    def page_values(self) -> tuple[str, str]:
        shown = self.copy_with_children([child for child in self.children if not _is_empty(child)])
        return boxes.BlockBox.page_values(shown)  # type: ignore[no-any-return]

    def next_page(self, context: Any, bottom_space: float, body: Any, absolute: list[Any], margins: list[float]) -> Any:
        self.position_y += block.collapse_margin(margins)
        block.block_level_width(self, body)
        room = context.page_bottom - bottom_space - self.position_y
        if self._galley is None:
            self._context, grid = context, _grid_of(body)
            self._notes = NoteSetter(context, self, self.note_supply, room)
            self._art = WaitingArt(context, self, grid)
            self._galley = Galley(context, self, grid)
            self._art.anchor(self._galley)
            self._notes.anchor(self._galley)
            self._queues = deque(_between_breaks(self._galley.chunks))
            self._plans: dict[int, Sequence[PagePlan]] = {}
        blocks, height, forced = self._art.whole_page(has_text=bool(self._queues)), room, "any"
        is_overflow = blocks is None and self._is_mid_queue
        if blocks is None:
            blocks, height, forced = self._text_page(self._galley, body, room)
        page = self.copy_with_children(blocks)
        page.is_overflow = is_overflow
        page.height = max(0, min(room, height))
        absolute += [box for box in page.descendants() if isinstance(box, AbsolutePlaceholder) and not box._layout_done]
        resume = {0: None} if self._queues or self._art.waiting else None
        return page, resume, {"break": forced, "page": self.page_values()[1]}, [], False, None

    def _plan(self, grid: LineGrid, body: Any, room: float) -> PagePlan | None:
        """The next page, if it and those after it had so much room."""
        if not self._queues:
            return None
        if round(room) not in self._plans:
            runs_on = "data-runs-on" in body.element.attrib and self is body.children[-1] and len(self._queues) == 1
            setter = ColumnSetter(grid.pitch, room, grid.is_kept, note_rule=self._notes.rule_height())
            self._plans[round(room)] = plan_pages(self._queues[0], setter, runs_on, self._pages_left(body))
        return self._plans[round(room)][0]

    def _pages_left(self, body: Any) -> int | None:
        """For the next queue, in a chapter that must fit its pages. All that comes after it needs a page each."""
        if (most := body.element.get("data-most-pages")) is None:
            return None
        later_text_flows: int = len(body.children) - body.children.index(self) - 1
        pages_made: int = self._context.current_page - 1
        return int(most) - pages_made - later_text_flows - (len(self._queues) - 1)

    def _text_page(self, galley: Galley, body: Any, room: float) -> tuple[list[Any], float, str]:
        """Its blocks, their height, and the kind of break after them."""
        art = self._art.share(room, partial(self._plan, galley.grid, body))
        text, notes, forced = [], [], "any"
        bottom, foot = art.head, art.head + art.room
        if plan := self._plan(galley.grid, body, art.room):
            self._art.note(plan)
            head = art.head or self._cover_drop(plan, art.room)
            self.position_y += head
            text = [box for band in plan.bands for box in self._band(galley, band)]
            self.position_y -= head
            notes = self._placed_notes(galley, plan, self.position_y + art.head, self.position_y + foot)
            bottom = head + plan.bands[-1].bottom
            foot -= max(column.end.foot_height for column in plan.bands[-1].columns)
            later = self._plans[round(art.room)][1:]
            self._is_mid_queue = bool(later)
            if later:
                self._plans, self._queues[0] = {round(art.room): later}, later[0].queue
            else:
                self._plans = {}
                self._queues.popleft()
                forced = plan.bands[-1].last.forced_break if self._queues else "any"
        filler = [] if self._queues else self._art.filler(bottom, foot)
        is_full = bool(filler or notes or art.below)
        return [*art.above, *text, *filler, *notes, *art.below], room if is_full else bottom, forced

    def _cover_drop(self, plan: PagePlan, room: float) -> float:
        """What is on a pamphlet's cover stands a little above the middle."""
        is_cover = bool(self.children) and "data-cover" in self.children[0].element.attrib and not self._is_mid_queue
        return COVER_DROP * max(0, room - plan.bands[-1].columns[0].end.taken) if is_cover else 0

    def _placed_notes(self, galley: Galley, plan: PagePlan, head: float, foot: float) -> list[Any]:
        band = plan.bands[-1]
        if band.notes == NO_NOTES:
            return []
        count, width = band.last.measure
        step = width + column_gap(galley.containers[band.last]) if count > 1 else 0
        lefts = [self.content_box_x() + index * step for index in range(count)]
        return [*self._notes.in_the_margin(plan.bands, head, foot), *self._notes.at_the_foot(band, lefts, foot)]

    def _band(self, galley: Galley, band: Band) -> list[Any]:
        container, measure = galley.containers[band.last], band.last.measure
        if measure.columns == 1:
            return self._placed(galley, band.columns[0], self.content_box_x())
        frame = container.copy_with_children([])
        resolve_percentages(frame, self)
        frame.position_x, frame.position_y = self.content_box_x(), self.position_y + band.top
        block.block_level_width(frame, self)
        frame.remove_decoration(start=True, end=True)
        frame.height = band.bottom - band.top
        for index, filled in enumerate(band.columns):
            box = column_box(frame, [], measure.width, frame.position_y)
            box.position_x += index * (measure.width + column_gap(frame))
            box.children, box.height = self._placed(galley, filled, box.position_x), frame.height
            frame.children.append(box)
        return [frame]

    def _placed(self, galley: Galley, filled: FilledColumn, left: float) -> list[Any]:
        blocks: list[Any] = []
        for (chunk, start), top in zip(filled.placed, filled.tops, strict=True):
            box = galley.boxes[chunk]
            head = start.head if start is chunk.start else top_of(box)
            if filled.end.cut and chunk is filled.placed[-1].chunk:
                box, galley.boxes[chunk] = split(box, filled.end.cut.at)
            box.translate(left - box.position_x, self.position_y + top - head)
            blocks += box.children
        return blocks


def _grid_of(body: Any) -> LineGrid:
    pitch, baseline = strut(body.style)
    setting = [getattr(token, "value", "") for token in body.style["__line_grid"] or ()]
    return LineGrid(max(pitch, 1), baseline, is_kept="on" in setting)


def _between_breaks(chunks: list[Chunk]) -> list[Queue]:
    """A page break that is forced inside columns or a box parts the queue."""
    queues: list[list[Chunk]] = [[]]
    for chunk in chunks:
        chunk.keeps_margin = not queues[-1] and chunk.measure.columns == 1
        queues[-1].append(chunk)
        if chunk.forced_break in PAGE_BREAKS:
            queues.append([])
    return [tuple(Pending(chunk, chunk.start) for chunk in queue) for queue in queues if queue]
