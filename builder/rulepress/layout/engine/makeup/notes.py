"""Sets footnotes and margin notes on the page of their mark. This works on WeasyPrint's private boxes.

`flow.html` writes all notes after the text. Each has a `data-note-id`, which its mark lists under `data-note`.
"""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import Any
from xml.etree.ElementTree import Element

from weasyprint.formatting_structure import boxes

from rulepress.game.geometry import NOTE_GAP, PIXELS_A_MM
from rulepress.layout.engine.makeup.bands import Band
from rulepress.layout.engine.makeup.chunks import MeasuredNote
from rulepress.layout.engine.makeup.cutting import top_of
from rulepress.layout.engine.makeup.galley import Galley, column_width, has_plain_columns, laid_out_alone

TALLEST = 0.6
"""Of the page. A longer note would crowd its mark off the page, so it follows its paragraph in the text."""
SLACK = 2


class NoteSupply:
    """The notes of a document, taken out of its body. Each is handed out once, for its first mark."""

    def __init__(self, body: Any) -> None:
        self.rule: Any = None
        self.order: list[Any] = []
        self._boxes: dict[str, Any] = {}
        holder = next((box for box in body.children if box.element.get("class") == "fit-notes"), None)
        if holder:
            body.children = [child for child in body.children if child is not holder]
            self.rule, *self.order = holder.children
            self._boxes = {box.element.get("data-note-id"): box for box in self.order}

    def take_for(self, element: Element) -> Iterator[tuple[Element, Any]]:
        """Each mark in the element with its note. A note to a note has the mark of the first."""
        for mark in element.iter() if self._boxes else ():
            for id in mark.get("data-note", "").split():
                if box := self._boxes.pop(id, None):
                    yield mark, box
                    yield from ((mark, further) for _, further in self.take_for(box.element))


class NoteSetter:
    def __init__(self, context: Any, text_flow: Any, supply: NoteSupply, room: float) -> None:
        """The flow must not be in a galley yet, since a note that fits no page's foot goes into its text."""
        self.context, self.text_flow, self.supply, self.room = context, text_flow, supply, room
        self._marked: dict[Element, list[Any]] = {}
        self._boxes: dict[MeasuredNote, Any] = {}
        self._beside: dict[MeasuredNote, float] = {}
        """How far the top of its paragraph lies above a note's mark."""
        self._laid_out = cache(self._lay_out)
        if supply.rule:
            self._take_from(text_flow, text_flow.width)

    def _take_from(self, parent: Any, width: float) -> None:
        children = []
        for child in parent.children:
            children.append(child)
            if parent is self.text_flow and has_plain_columns(child):
                self._take_from(child, column_width(child, parent))
                continue
            for mark, box in self.supply.take_for(child.element):
                if self._stays_in_the_text(box, child, width):
                    children.append(box)
                else:
                    self._marked.setdefault(mark, []).append(box)
        parent.children = children

    def _stays_in_the_text(self, box: Any, marked: Any, width: float) -> bool:
        if "data-plain" in box.element.attrib or "data-place" in marked.element.attrib:
            return True
        if self._height_in_margin(box) is not None:
            return False
        fills_page = marked.element.get("class") == "fit-plate"
        return fills_page or self._height(box, width) > TALLEST * self.room

    def _lay_out(self, box: Any, width: float) -> Any:
        return laid_out_alone(self.context, self.text_flow, box, width)

    def _height(self, box: Any, width: float) -> float:
        return float(self._laid_out(box, width).margin_height())

    def _margin_width(self, box: Any) -> float:
        """A turned page has no margin for notes."""
        page_name, _ = self.text_flow.page_values()
        return 0 if page_name == "turned" else float(box.element.get("data-margin", 0)) * PIXELS_A_MM

    def _height_in_margin(self, box: Any) -> float | None:
        if not (width := self._margin_width(box)):
            return None
        laid_out = self._laid_out(box, width)
        is_too_wide = any(inner.width > width + SLACK for inner in laid_out.descendants() if inner.is_table_wrapper)
        return None if is_too_wide or laid_out.margin_height() > self.room else float(laid_out.margin_height())

    def rule_height(self) -> float:
        return self._height(self.supply.rule, self.text_flow.width) if self._boxes else 0

    def anchor(self, galley: Galley) -> None:
        """Tells each chunk of the notes whose marks it holds."""
        for chunk in galley.chunks if self._marked else ():
            for mark, top, height in self._marks_in(galley.boxes[chunk], None):
                for box in self._marked.pop(mark, ()):
                    note = MeasuredNote(height, partial(self._height, box), self._height_in_margin(box))
                    self._boxes[note], self._beside[note] = box, height - top
                    chunk.notes.append(note)

    def _marks_in(self, box: Any, line: Any) -> Iterator[tuple[Element, float, float]]:
        """Each with the top of its line or block, and a height that no cut parts from it."""
        for child in box.children:
            child = getattr(child, "_box", child)
            if child.element in self._marked and line:
                yield child.element, line.position_y, line.position_y + line.height - 1
            elif child.element in self._marked:
                yield child.element, top_of(child), top_of(child) + 1
            yield from self._marks_in(child, child if isinstance(child, boxes.LineBox) else line)

    def at_the_foot(self, band: Band, lefts: Sequence[float], foot: float) -> list[Any]:
        """Under the columns of a page's last band."""
        placed = []
        for column, left in zip(band.columns, lefts, strict=False):
            if not column.end.notes.foot:
                continue
            width = band.last.measure.width
            stack = [self._lay_out(self.supply.rule, width)]
            notes = sorted((self._boxes[note] for note in column.end.notes.foot), key=self.supply.order.index)
            stack += [self._laid_out(box, width) for box in notes]
            top = foot - sum(box.margin_height() for box in stack)
            for box in stack:
                box.translate(left - box.position_x, top - box.position_y)
                box.note_place = "foot"
                top += box.margin_height()
            placed += stack
        return placed

    def in_the_margin(self, bands: Sequence[Band], head: float, foot: float) -> list[Any]:
        """Each beside its paragraph, or as near as the notes above and the foot of the page allow."""
        in_margin = bands[-1].columns[-1].end.notes.margin
        wanted = {
            note: head + height - self._beside[note]
            for band in bands
            for column in band.columns
            for note, height in column.marks()
            if note in in_margin
        }
        notes = sorted(wanted, key=wanted.__getitem__)
        heights = [note.height_in_margin or 0 for note in notes]
        tops = giving_way([wanted[note] for note in notes], heights, head, foot)
        _, _, is_right, *_ = self.context.page_maker[self.context.current_page - 1]
        placed = []
        for note, top in zip(notes, tops, strict=True):
            width, gap = self._margin_width(self._boxes[note]), NOTE_GAP * PIXELS_A_MM
            box = self._laid_out(self._boxes[note], width)
            left = self.text_flow.content_box_x() + (self.text_flow.width + gap if is_right else -gap - width)
            box.translate(left - box.position_x, top - box.position_y)
            box.note_place = "margin"
            placed.append(box)
        return placed


def giving_way(wanted: Sequence[float], heights: Sequence[float], head: float, foot: float) -> list[float]:
    """Tops that keep their order and do not overlap: each is pushed down by the one above, then up by the foot."""
    tops: list[float] = []
    for top, height in zip(wanted, heights, strict=True):
        tops.append(max(top, head))
        head = tops[-1] + height
    for index in reversed(range(len(tops))):
        tops[index] = foot = min(tops[index], foot - heights[index])
    return tops
