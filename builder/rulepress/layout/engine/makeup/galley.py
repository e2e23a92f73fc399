"""Lays blocks out in one column of endless height, and measures them. This uses WeasyPrint's private functions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import inf
from typing import Any

from weasyprint.formatting_structure import boxes
from weasyprint.layout import block
from weasyprint.layout.percent import percentage, resolve_percentages

from rulepress.layout.engine.makeup.chunks import LAST_RESORT, Chunk, Cut, Measure
from rulepress.layout.engine.makeup.cutting import LineGrid, bottom_of, break_cost, in_flow, top_of

LEVELS = {f"h{level}": level for level in range(1, 7)}
DISPLAYS, COMPANIONS = {"box", "fit-small", "fit-plate"}, {"table-title", "table-note"}
"""The classes of what may move on besides tables and figures, and of what goes with it."""
FLOATS_AHEAD = 8
FAR_ABOVE = 200
"""Pixels that no negative margin is expected to climb."""
AFTER_INTRODUCTION, AFTER_SHORT_INTRODUCTION, BEFORE_STAT_BLOCKS = 40, 110, 400
"""The cost of parting a heading and its one paragraph from the table or box that they introduce."""
STRANDED = {1.6: 260, 2.6: 20}
"""The cost of leaving only so many lines of a section or an entry for the next column."""


def has_plain_columns(box: Any) -> bool:
    style = box.style
    return (
        style["column_count"] not in ("auto", 1)
        and style["column_width"] == style["height"] == "auto"
        and style["column_gap"] != "normal"
        and style["direction"] == "ltr"
        and box.element.get("data-columns") is not None
    )


def column_gap(container: Any) -> float:
    return float(percentage(container.style["column_gap"], container.style, container.width))


def column_box(container: Any, children: list[Any], width: float, top: float) -> Any:
    box = boxes.BlockBox.anonymous_from(container, children)
    resolve_percentages(box, container)
    box.is_column, box.width, box.position_x, box.position_y = True, width, container.content_box_x(), top
    return box


def column_width(container: Any, parent: Any) -> float:
    resolve_percentages(container, parent)
    container.position_x = parent.content_box_x()
    block.block_level_width(container, parent)
    count = container.style["column_count"]
    return float((container.width - (count - 1) * column_gap(container)) / count)


def laid_out_alone(context: Any, parent: Any, box: Any, width: float) -> Any:
    """A copy of the box, in a column of that width and of endless height."""
    laid_out, *_ = _lay_out(context, column_box(parent, [box.deepcopy()], width, 0), None, parent)
    return laid_out.children[0]


def _lay_out(context: Any, column: Any, resume: Any, parent: Any) -> Any:
    column.is_galley = context.in_column = context.in_galley = True
    result = block.block_box_layout(context, column, -inf, resume, parent, True, [], [], [], None, None, False, None)
    context.in_column = context.in_galley = False
    return result


def forget_passed_floats(context: Any, box: Any) -> None:
    """Each line is tried against every float of its column, and in a galley of spell lists there are thousands."""
    if getattr(context._excluded_shapes_root_boxes[-1], "is_galley", False):
        floats = context.excluded_shapes
        floats[:] = [shape for shape in floats if bottom_of(shape) > box.position_y - FAR_ABOVE]


class Galley:
    def __init__(self, context: Any, parent: Any, grid: LineGrid) -> None:
        self.context, self.parent, self.grid = context, parent, grid
        self.chunks: list[Chunk] = []
        self.boxes: dict[Chunk, Any] = {}
        """For each chunk, a box whose children are its blocks."""
        self.containers: dict[Chunk, Any] = {}
        """The box of columns that a chunk was written in."""
        wide: list[Any] = []
        for child in parent.children:
            if has_plain_columns(child):
                self._set(parent, wide)
                wide = []
                self._set(child, list(child.children))
            else:
                wide.append(child)
        self._set(parent, wide)
        self._tie()

    def _set(self, container: Any, children: list[Any]) -> None:
        if not children:
            return
        count = 1 if container is self.parent else container.style["column_count"]
        width = container.width if count == 1 else column_width(container, self.parent)
        resume = None
        while True:
            holder = column_box(container, children, width, 0)
            laid_out, resume, next_page, *_ = _lay_out(self.context, holder, resume, self.parent)
            above = None
            for cluster in _clusters(laid_out.children):
                above = self._add(laid_out, cluster, Measure(count, round(width, 2)), above)
                self.containers[above] = container
            if resume is None:
                return
            self.chunks[-1].forced_break = next_page["break"] if next_page["break"] != "any" else "page"

    def _add(self, holder: Any, cluster: "_Cluster", measure: Measure, above: Chunk | None) -> Chunk:
        blocks = cluster.blocks
        solid = [box for box in blocks if not box.is_absolutely_positioned()]
        top = min(map(top_of, solid), default=0)
        bottom = max(map(bottom_of, solid + cluster.floats), default=0)
        box = holder.copy_with_children(blocks)
        box.position_y, box.height, box.is_column = top, bottom - top, False
        level = _level(solid[0]) if solid else 0
        # Every chapter's title starts on the grid, so that all have the same space under them.
        line = self.grid.first_line(box) if not level else None
        start = Cut(-inf, top, top, top if level == 1 and self.grid.is_kept else line, 0)
        margin_top, margin_bottom = (_margin(solid[0], "top"), _margin(solid[-1], "bottom")) if solid else (0, 0)
        cuts = self.grid.clear_of(cluster.floats, self.grid.cuts(box))
        chunk = Chunk(measure, start, bottom, cuts, margin_top, margin_bottom, level=level, follows=above)
        chunk.is_display = len(solid) == 1 and not level and _is_display(solid[0])
        chunk.names_entry = bool(level) and "entry-name" in _classes(solid[0])
        self.chunks.append(chunk)
        self.boxes[chunk] = box
        return chunk

    def _tie(self) -> None:
        """Finds what must stay together, and what may move."""
        section = 0
        for chunk in self.chunks:
            chunk.section = section = chunk.level or section
        for above, below in pairwise(self.chunks):
            above.break_cost = break_cost(self.boxes[above].children[-1], self.boxes[below].children[0])
            if above.bottom == above.start.head and not above.forced_break:
                above.break_cost = LAST_RESORT
        for index, (heading, text, shown) in enumerate(
            zip(self.chunks, self.chunks[1:], self.chunks[2:], strict=False)
        ):
            if heading.level and not text.is_display and (shown.is_display or self._classes(shown) & COMPANIONS):
                cost = AFTER_INTRODUCTION
                is_chart = any("chart" in self._classes(chunk) for chunk in self.chunks[index + 2 : index + 4])
                if is_chart or "statblock" in self._classes(shown):
                    cost = BEFORE_STAT_BLOCKS
                elif text.bottom - text.start.head < 3.5 * self.grid.pitch:
                    cost = AFTER_SHORT_INTRODUCTION
                text.break_cost = max(text.break_cost, cost)
        self._hold_endings()
        for chain in self._chains():
            can_move = all(chunk.is_display or self._classes(chunk) & COMPANIONS for chunk in chain)
            for chunk in chain:
                if can_move:
                    chunk.group = chain[0]
                elif "fit-plate" in self._classes(chunk):
                    chunk.group = chunk

    def _hold_endings(self) -> None:
        def cost(left: float) -> float:
            return next((cost for lines, cost in STRANDED.items() if 0 < left < lines * self.grid.pitch), 0)

        for above, last, following in zip(self.chunks, self.chunks[1:], [*self.chunks[2:], None], strict=False):
            if last.level or last.is_display or (following and not following.level):
                continue
            last.cuts = [cut._replace(cost=cut.cost + cost(last.bottom - cut.head)) for cut in last.cuts]
            if above.break_cost < LAST_RESORT and above.measure == last.measure and not above.forced_break:
                above.break_cost += cost(last.bottom - last.start.head)

    def _chains(self) -> Iterator[list[Chunk]]:
        chain: list[Chunk] = []
        for chunk in self.chunks:
            chain.append(chunk)
            if chunk.break_cost < LAST_RESORT:
                yield chain
                chain = []

    def _classes(self, chunk: Chunk) -> set[str]:
        return _classes(self.boxes[chunk].children[0])


@dataclass
class _Cluster:
    blocks: list[Any]
    floats: list[Any]

    def reaches(self, height: float) -> bool:
        return any(bottom_of(shape) - 1 > height for shape in self.floats)


def _clusters(children: Sequence[Any]) -> list[_Cluster]:
    """The children one by one, except that a float keeps all that stands beside it."""
    clusters: list[_Cluster] = []
    for child in children:
        if child.is_absolutely_positioned() and clusters:
            clusters[-1].blocks.append(child)
            continue
        cluster = _Cluster([child], [box for box in child.descendants() if box.is_floated()])
        if not child.is_absolutely_positioned():
            # A second float may stand lower than the text that follows it.
            while any(earlier.reaches(top_of(child)) for earlier in clusters[-FLOATS_AHEAD:]):
                earlier = clusters.pop()
                cluster = _Cluster(earlier.blocks + cluster.blocks, earlier.floats + cluster.floats)
        clusters.append(cluster)
    return clusters


def _classes(box: Any) -> set[str]:
    return set(box.element.get("class", "").split())


def _level(box: Any) -> int:
    if "fit-small" in _classes(box) and box.children:
        box = box.children[0]
    return LEVELS.get(box.element_tag, 0)


def _is_display(box: Any) -> bool:
    if "fit-small" in _classes(box) and any(child.element_tag in LEVELS for child in box.children):
        return False
    return box.element_tag in ("table", "figure") or bool(_classes(box) & DISPLAYS)


def _margin(box: Any, side: str) -> float:
    """With those of its children that reach through it."""
    margin: float = getattr(box, f"margin_{side}")
    if isinstance(box, boxes.BlockBox) and getattr(box, f"{side}_margin_collapses")() and (children := in_flow(box)):
        return max(margin, _margin(children[0 if side == "top" else -1], side))
    return margin
