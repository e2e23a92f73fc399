"""Builds a paragraph's line boxes at the breaks that were chosen. This uses WeasyPrint's private parts."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from weasyprint.formatting_structure import boxes
from weasyprint.layout import inline
from weasyprint.layout.float import float_layout
from weasyprint.layout.inline import iter_line_boxes
from weasyprint.layout.percent import resolve_one_percentage, resolve_percentages

from rulepress.layout.engine.paragraphs.breaks import Break, Paragraph, best_breaks
from rulepress.layout.engine.paragraphs.words import ParagraphText, Span, Unsuited

NARROWEST_BESIDE_FLOAT = 7
"""In ems. With less room, WeasyPrint may move a line below the float."""
MEASURING_ERROR = 1.02
"""Words that are measured apart lack the kerning between them. A table's cell is exactly as wide as its one line."""
MORE_TO_COME = {0: None}
"""Stands for the place that the next line resumes at. A galley has no foot, so nothing resumes there."""


class _Room(NamedTuple):
    left: float
    width: float


class _LineText(NamedTuple):
    start: int
    end: int
    following: float
    """The start of the next line's."""
    is_hyphenated: bool


def paragraph_lines(
    rulers: dict[object, Any],
    context: Any,
    box: Any,
    top: float,
    bottom_space: float,
    skip: Any,
    block: Any,
    *rest: Any,
) -> Iterator[tuple[Any, Any]]:
    """Takes the place of `iter_line_boxes`. `rulers` may be kept for as long as the fonts are."""
    absolute, fixed, first_letter_style, first_line_style = rest
    is_usual = block.style["max_lines"] == "none" and box.style["text_align_last"] != "justify"
    if getattr(context, "in_galley", False) and is_usual and not (skip or first_letter_style or first_line_style):
        floats = list(context.excluded_shapes)
        try:
            return iter(_ParagraphSetter(context, box, block, top, rulers).lines(absolute, fixed, bottom_space))
        except Unsuited:
            context.excluded_shapes[:] = floats
    lines: Iterator[tuple[Any, Any]] = iter_line_boxes(context, box, top, bottom_space, skip, block, *rest)
    return lines


class _ParagraphSetter:
    def __init__(self, context: Any, box: Any, block: Any, top: float, rulers: dict[object, Any]) -> None:
        self.context, self.box, self.block, self.top = context, box, block, top
        children = list(box.children)
        self.drop_cap = children.pop(0) if children and children[0].style["float"] == "left" else None
        if box.style["direction"] != "ltr":
            raise Unsuited
        self.text = ParagraphText(children, block, rulers)
        self.is_justified = box.style["text_align_all"] == "justify"

    def lines(self, absolute: list[Any], fixed: list[Any], bottom_space: float) -> list[tuple[Any, Any]]:
        resolve_percentages(self.box, self.block)
        resolve_one_percentage(self.box, "text_indent", self.block.width)
        floated = []
        if self.drop_cap:
            cap = self.drop_cap.deepcopy()
            cap.position_x, cap.position_y = self.block.content_box_x(), self.top
            cap, _ = float_layout(self.context, cap, self.block, absolute, fixed, bottom_space, None)
            floated = [cap]
        rooms = self._rooms()
        starts = self._breaks(rooms)
        lines, top = [], self.top
        for number, (start, end) in enumerate(zip(starts, [*starts[1:], None], strict=True)):
            line = self._line(self._text_between(start, end), rooms[min(number, len(rooms) - 1)], top, end is None)
            line.children = (*floated, *line.children)
            lines.append((line, MORE_TO_COME if end else None))
            top, floated = top + line.height, []
        return lines

    def _rooms(self) -> list[_Room]:
        """For the first line, each that stands beside a float, and then all the rest."""
        context, probe, indent = self.context, self.box, self.box.text_indent
        pitch, _ = inline.strut(probe.style)
        foot = max((shape.position_y + shape.margin_height() for shape in context.excluded_shapes), default=self.top)
        whole, rooms, top = _Room(self.block.content_box_x(), self.block.width), [], self.top
        while top < foot and pitch:
            probe.position_y, probe.width, probe.height = top, NARROWEST_BESIDE_FLOAT * probe.style["font_size"], pitch
            left, clear_at, width = inline.avoid_collisions(context, probe, self.block, outer=False)
            if clear_at != top:
                raise Unsuited
            rooms.append(_Room(left, width))
            top += pitch
        first, *others = rooms or [whole]
        return [_Room(first.left + indent, first.width - indent), *others, whole]

    def _breaks(self, rooms: Sequence[_Room]) -> list[Break]:
        words, room = self.text.words(), rooms[0].width
        natural = sum(word.width + word.space for word in words)
        if natural <= room:
            return [Break(0)]
        if natural <= room * MEASURING_ERROR and not self.is_justified:
            raise Unsuited
        widths, em = [room.width for room in rooms], self.box.style["font_size"]
        if not (starts := best_breaks(Paragraph(words, self.text.hyphenations, widths, em, self.is_justified))):
            raise Unsuited
        return starts

    def _text_between(self, start: Break, end: Break | None) -> _LineText:
        def place(at: Break) -> int:
            return self.text.starts[at.word] + (at.hyphenation.letters if at.hyphenation else 0)

        if end is None:
            return _LineText(place(start), self.text.ends[-1], float("inf"), False)
        if end.hyphenation:
            return _LineText(place(start), place(end), place(end), True)
        return _LineText(place(start), self.text.ends[end.word - 1], place(end), False)

    def _line(self, text: _LineText, room: _Room, top: float, is_last: bool) -> Any:
        texts: list[Any] = []
        line = self.box.copy_with_children(self._boxes(self.text.spans, text, texts))
        inline._adjust_line_height(line)
        slack = room.width - sum(box.width for box in texts)
        spaces = [inline.count_expandable_spaces(box) for box in texts]
        if any(spaces) and (slack < -0.01 or (self.is_justified and not is_last)):
            for box, count in zip(texts, spaces, strict=True):
                box.justification_spacing = box.pango_layout.justification_spacing = slack / sum(spaces)
                box.width += count * box.justification_spacing
        line.position_x, line.width = room.left, _set_side_by_side(line.children, room.left)
        bottom, head = inline.line_box_verticality(line)
        line.baseline, line.position_y, line.height = -head, head, bottom - head
        line.margin_top = line.margin_bottom = 0
        offset = 0 if self.is_justified else inline.text_align(self.context, line, room.width, is_last)
        line.translate(offset, top - head)
        line.position_y = top
        return line

    def _boxes(self, spans: Sequence[Span], text: _LineText, texts: list[Any]) -> list[Any]:
        """The parts of these on a line. Those that hold text are added to `texts`."""
        made = []
        is_first = text.start == self.text.starts[0]
        for span in spans:
            start, end = max(span.start, text.start), min(span.end, text.end)
            if isinstance(span.box, boxes.TextBox):
                if start < end:
                    hyphen = span.box.style["hyphenate_character"] if text.is_hyphenated and end == text.end else ""
                    texts.append(self._text_box(span.box, self.text.text[start:end] + hyphen, end == text.end))
                    made.append(texts[-1])
                continue
            # One with no text may still be the place that a link leads to.
            starts_here = (is_first or text.start <= span.start) and span.start < text.following
            if start < end or starts_here:
                part = span.box.copy_with_children(self._boxes(span.children, text, texts))
                part.remove_decoration_sides = set()
                part.remove_decoration(start=not starts_here, end=span.end > text.following)
                inline._adjust_line_height(part)
                made.append(part)
        return made

    def _text_box(self, original: Any, text: str, ends_line: bool) -> Any:
        """Only what other text follows is measured as a whole."""
        box, ruler = original.copy_with_text(text), original.style.ruler
        box.width = ruler.line_width(text) if ends_line else ruler.measured(text)
        pitch, _ = inline.strut(box.style)
        box.height, box.margin_top = ruler.height, (pitch - ruler.height) / 2
        box.margin_bottom, box.baseline = box.margin_top, ruler.baseline + box.margin_top
        box.pango_layout = ruler.layout_of(text)
        return box


def _set_side_by_side(children: Sequence[Any], left: float) -> float:
    """Returns their width."""
    width = 0.0
    for child in children:
        child.position_x = left + width
        if isinstance(child, boxes.InlineBox):
            child.width = _set_side_by_side(child.children, child.position_x)
        width += child.width
    return width
