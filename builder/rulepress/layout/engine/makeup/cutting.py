"""Finds where laid-out boxes can be parted, and parts them. This works on WeasyPrint's private boxes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from weasyprint.formatting_structure import boxes
from weasyprint.layout.block import block_level_page_break
from weasyprint.text.line_break import strut

from rulepress.layout.engine.lists import LISTS
from rulepress.layout.engine.makeup.chunks import LAST_RESORT, Cut

AVOID = ("avoid", "avoid-column", "avoid-page")
CUTTABLE = (boxes.BlockBox, boxes.TableBox, boxes.TableRowGroupBox, boxes.TableRowBox, boxes.TableCellBox)
IN_PARAGRAPH, IN_TABLE, IN_ROWSPAN, IN_SHORT_TABLE, IN_SHORT_LIST, IN_BOX, WIDOW = 1, 4, 40, 70, 160, 200, 400
IN_STAT_BLOCK, IN_FOLDED_TABLE = 450, 5000
"""Costs. A short table, a box and a row are cut only to save a hole. A folded table would read out of order."""
SHORT_LIST_ITEMS, SHORT_LIST_LINES, TALL_ROW_LINES = 3, 12, 9
FEW_ROWS, SHORT_STAT_BLOCK_LINES = 8, 18
SCRAP_LINES, SCRAP_COST = 2.4, 25
"""What is cut off a table or a box should be more than two lines, and off a list more than one."""
EPSILON = 0.01


def top_of(box: Any) -> float:
    return float(box.border_box_y())


def bottom_of(box: Any) -> float:
    return float(box.border_box_y() + box.border_height())


def in_flow(box: Any) -> list[Any]:
    return [child for child in box.children if child.is_in_normal_flow()]


def break_cost(above: Any, below: Any) -> float:
    return LAST_RESORT if block_level_page_break(above, below) in AVOID else 0


def _can_be_cut(box: Any) -> bool:
    if not isinstance(box, CUTTABLE) or box.is_monolithic() or box.style["transform"]:
        return False
    if box.element_tag == "figure" and box.style["break_inside"] in AVOID:
        return False
    return not any(child.is_column for child in box.children[:1])


def _is_header(box: Any) -> bool:
    return isinstance(box, boxes.TableRowGroupBox) and box.is_header


def _is_continued_name(box: Any) -> bool:
    """The unseen line that a stat block has for the head of a lower part."""
    return box.element_tag == "div::before" and "data-continued" in box.element.attrib


def _shown_above(name: Any, head: float) -> Any:
    shown = _copied(name)
    for box in (shown, *shown.descendants()):
        box.style = box.style.copy()
        box.style["visibility"] = "visible"
    shown.height = shown.children[0].height
    shown.translate(dy=head - bottom_of(shown))
    return shown


def _repeats_frame(box: Any) -> bool:
    return box.style["box_decoration_break"] == "clone" and not isinstance(box, boxes.TableCellBox)


@dataclass(frozen=True)
class LineGrid:
    """The lines of running text."""

    pitch: float
    baseline: float
    """Below the top of a line."""
    is_kept: bool
    """Whether text is moved onto these lines, as `--line-grid: on` asks."""

    def first_line(self, box: Any) -> float | None:
        """The top of a box's first line, if it opens with running text."""
        while isinstance(box, boxes.BlockBox) and not (box.padding_top or box.border_top_width):
            box = next(iter(in_flow(box)), None)
        if not (self.is_kept and isinstance(box, boxes.LineBox)):
            return None
        pitch, _ = strut(box.style)
        return box.position_y + box.baseline - self.baseline if abs(pitch - self.pitch) < EPSILON else None

    def cuts(self, box: Any) -> list[Cut]:
        if not _can_be_cut(box):
            return []
        if isinstance(box, boxes.TableRowBox):
            cuts = self._through_row(box) if box.height > TALL_ROW_LINES * self.pitch else []
        else:
            cuts = list(self._among(box, [child for child in in_flow(box) if not _is_continued_name(child)]))
        if not cuts:
            return []
        cuts = self.clear_of([child for child in box.children if child.is_floated()], cuts)
        closing = box.padding_bottom + box.border_bottom_width if _repeats_frame(box) else 0
        opening = box.padding_top + box.border_top_width if _repeats_frame(box) else 0
        opening += sum(child.height for child in box.children[:1] if _is_header(child))
        opening += sum(child.children[0].height for child in box.children[:1] if _is_continued_name(child))
        is_framed = isinstance(box, boxes.TableBox) or box.padding_top or box.border_top_width
        cost = self._cost_inside(box)
        return [
            Cut(at, foot + closing, head - opening, None if is_framed else line, own + cost)
            for at, foot, head, line, own in cuts
        ]

    def clear_of(self, floats: Sequence[Any], cuts: list[Cut]) -> list[Cut]:
        """No cut goes through a float. One that has only just begun goes below."""
        kept = []
        for cut in cuts:
            crossed = [top_of(shape) for shape in floats if top_of(shape) < cut.head and bottom_of(shape) > cut.at + 1]
            if all(top > cut.at - self.pitch / 2 for top in crossed):
                kept.append(cut._replace(head=min([cut.head, *crossed])))
        return kept

    def _among(self, box: Any, children: Sequence[Any]) -> Iterator[Cut]:
        if children and isinstance(children[0], boxes.LineBox):
            for count, (above, below) in enumerate(pairwise(children), 1):
                is_fair = box.style["orphans"] <= count <= len(children) - box.style["widows"]
                at = above.position_y + above.height
                yield Cut(at, at, below.position_y, self.first_line(below), IN_PARAGRAPH if is_fair else WIDOW)
            return
        children = [child for child in children if not (_is_header(child) or isinstance(child, boxes.TableCaptionBox))]
        spanning: list[Any] = []
        for above, below in zip(children, [*children[1:], None], strict=False):
            yield from self.cuts(above)
            if below is None:
                break
            at = bottom_of(above)
            cost = break_cost(above, below)
            shorter = min(at - box.content_box_y(), bottom_of(children[-1]) - top_of(below))
            if shorter < (SCRAP_LINES - 1 if box.element_tag in LISTS else SCRAP_LINES) * self.pitch:
                cost += SCRAP_COST
            if isinstance(above, boxes.TableRowBox):
                spanning = [cell for cell in (*spanning, *above.children) if bottom_of(cell) > at + 1]
                if any(cell.content_box_y() + cell.height > at for cell in spanning):
                    continue
                cost += IN_ROWSPAN if spanning else 0
            yield Cut(at, at, top_of(below), self.first_line(below), cost)

    def _through_row(self, row: Any) -> list[Cut]:
        """Between the lines of its tallest cell. A line of another cell that is in the way goes below."""
        if any(cell.rowspan > 1 for cell in row.children):
            return []
        leaves = [leaf for cell in row.children for leaf in _leaves(cell)]
        cuts = self.cuts(max(row.children, key=lambda cell: cell.height))
        return [
            cut._replace(
                head=min(cut.head, *(top_of(leaf) for leaf in leaves if bottom_of(leaf) > cut.at + EPSILON), cut.head),
                line=None,
            )
            for cut in cuts
        ]

    def _cost_inside(self, box: Any) -> float:
        is_kept = box.style["break_inside"] in AVOID and not box.is_table_wrapper
        if isinstance(box, boxes.TableBox):
            if {"folded", "table-row"} & set(box.element.get("class", "").split()):
                return IN_FOLDED_TABLE
            has_few_rows = sum(len(group.children) for group in box.children) <= FEW_ROWS
            if is_kept:
                return IN_SHORT_TABLE * 2 if has_few_rows else IN_SHORT_TABLE
            return IN_SHORT_TABLE / 2 if has_few_rows else IN_TABLE
        is_stat_block = box.element_tag == "div" and "statblock" in box.element.get("class", "").split()
        if is_stat_block and box.height <= SHORT_STAT_BLOCK_LINES * self.pitch:
            return LAST_RESORT
        if is_kept:
            if is_stat_block:
                return IN_STAT_BLOCK
            return IN_BOX if box.element_tag in ("div", "tr") else LAST_RESORT
        if box.element_tag in LISTS and len(box.children) <= SHORT_LIST_ITEMS:
            return IN_SHORT_LIST if box.height <= SHORT_LIST_LINES * self.pitch else 0
        return 0


def _leaves(box: Any) -> Iterator[Any]:
    for child in box.children:
        if child.is_in_normal_flow() and _can_be_cut(child):
            yield from _leaves(child)
        elif child.is_in_normal_flow() or child.is_floated():
            yield child


def split(box: Any, at: float) -> tuple[Any, Any]:
    """The parts of a box above and below a height, each where it stood. One is None if it would hold nothing."""
    if isinstance(box, boxes.TableRowBox):
        return _split_row(box, at)
    above, below = [], []
    for child in box.children:
        if _is_header(child) or _is_continued_name(child):
            continue
        if child.is_absolutely_positioned():
            upper, lower = (child, None) if child.position_y < at - EPSILON else (None, child)
        elif bottom_of(child) <= at + (1 if child.is_floated() else EPSILON):
            upper, lower = child, None
        elif top_of(child) >= at - EPSILON or child.is_floated() or not _can_be_cut(child):
            upper, lower = None, child
        else:
            upper, lower = split(child, at)
        above += [upper] if upper else []
        below += [lower] if lower else []
    if not _solid(below):
        return box, None
    if not _solid(above):
        return None, box
    if isinstance(box, boxes.TableRowGroupBox):
        _part_spanning_cells(above, below)
    if header := next(filter(_is_header, box.children), None):
        repeated = _copied(header)
        repeated.translate(dy=top_of(below[0]) - bottom_of(header))
        above, below = [header, *above], [repeated, *below]
    if name := next(filter(_is_continued_name, box.children[:1]), None):
        above, below = [name, *above], [_shown_above(name, min(map(top_of, _solid(below)))), *below]
    upper = _ending(box, above, max(map(bottom_of, _solid(above))))
    lower = _starting(box, below, min(map(top_of, _solid(below))))
    if isinstance(box, boxes.TableBox) and box.style["border_collapse"] == "collapse":
        rows = sum(len(group.children) for group in box.children) - sum(len(group.children) for group in below)
        lower.skipped_rows = (box.skipped_rows or len(header.children if header else ())) + rows
    return upper, lower


def _solid(children: list[Any]) -> list[Any]:
    return [child for child in children if not child.is_absolutely_positioned()]


def _split_row(row: Any, at: float) -> tuple[Any, Any]:
    """Both parts have every cell, so that the table keeps its columns."""
    halves = [split(cell, at) if cell.children else (cell, None) for cell in row.children]
    if not any(lower for _, lower in halves):
        return row, None
    if not any(upper and upper.children for upper, _ in halves):
        return None, row
    head = min(top_of(child) for _, lower in halves if lower for child in _solid(lower.children))
    cells = list(zip(row.children, halves, strict=True))
    above = [_ending(cell, upper.children if upper else [], at) for cell, (upper, _) in cells]
    below = [_starting(cell, lower.children if lower else [], head) for cell, (_, lower) in cells]
    return _ending(row, above, at), _starting(row, below, head)


def _part_spanning_cells(above: list[Any], below: list[Any]) -> None:
    """A cell that spans the cut ends there, and an empty one takes its place below."""
    foot = bottom_of(above[-1])
    for place, row in enumerate(above):
        for index, cell in enumerate(row.children):
            if cell.rowspan > len(above) - place:
                row.children[index] = upper = _ending(cell, cell.children, foot)
                lower = _starting(cell, [], top_of(below[0]))
                upper.rowspan = len(above) - place
                lower.rowspan = min(len(below), cell.rowspan - upper.rowspan + int(top_of(below[0]) < foot - EPSILON))
                below[0].children = sorted([*below[0].children, lower], key=lambda one: one.grid_x)


def _ending(box: Any, children: list[Any], foot: float) -> Any:
    part = _with(box, children)
    if not _repeats_frame(box):
        part._reset_spacing("bottom")
    part.height = foot - part.content_box_y()
    return part


def _starting(box: Any, children: list[Any], head: float) -> Any:
    part = _with(box, children)
    foot = box.content_box_y() + box.height
    if not _repeats_frame(box):
        part._reset_spacing("top")
    part.position_y += head - part.content_box_y()
    part.height = foot - head
    return part


def _with(box: Any, children: list[Any]) -> Any:
    part = box.copy()
    part.children, part.remove_decoration_sides = list(children), set(box.remove_decoration_sides)
    return part


def _copied(box: Any) -> Any:
    """`deepcopy` would lose the placeholders of list markers."""
    copy = box.copy()
    copy.children = [_copied(child) for child in box.children]
    return copy
