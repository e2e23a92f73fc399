"""Finds room for the pictures that are taken out of the text. This works on WeasyPrint's private boxes.

Each waits until the text before it has begun. It then takes the head or foot of that page or the next, the next whole
page or pair of facing pages, or what the last page has left.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any
from xml.etree.ElementTree import Element

from weasyprint.css.properties import Dimension
from weasyprint.formatting_structure import boxes

from rulepress.layout.engine.makeup.chunks import Chunk
from rulepress.layout.engine.makeup.cutting import LineGrid, top_of
from rulepress.layout.engine.makeup.galley import Galley
from rulepress.layout.engine.makeup.planner import PagePlan

BANDS = {"opener": "top", "top": "top", "bottom": "bottom"}
FEWEST_LINES = 8
"""Of text between two pictures."""
SMALLEST_FILLER = 95
"""Pixels, which is 25 mm."""
ROUNDING = 2


@dataclass(eq=False)
class _Waiting:
    figure: Any
    place: str
    after: Element | None
    """The block that it was written under."""
    chunk: Chunk | None = None


@dataclass
class ArtPage:
    """The pictures on one page, and the room that they leave for text."""

    room: float
    head: float = 0
    above: list[Any] = field(default_factory=list)
    below: list[Any] = field(default_factory=list)


def picture_in(figure: Any) -> Any:
    return next((box for box in figure.descendants() if isinstance(box, boxes.ReplacedBox)), None)


class WaitingArt:
    def __init__(self, context: Any, text_flow: Any, grid: LineGrid) -> None:
        """Takes the pictures out of the flow, which must not be in a galley yet."""
        self.context, self.text_flow, self.grid = context, text_flow, grid
        self.waiting: list[_Waiting] = []
        self._fillers: list[Any] = []
        self._begun: set[Chunk | None] = {None}
        self._last: Element | None = None
        self._take_from(text_flow)

    def _take_from(self, parent: Any) -> None:
        kept = []
        for child in parent.children:
            place = child.element.get("data-place") if child.element_tag == "figure" else None
            if place == "filler" and picture_in(child):
                self._fillers.append(child)
                child.element.set("aria-hidden", "true")
            elif place and picture_in(child):
                self.waiting.append(_Waiting(child, place, self._last))
            else:
                kept.append(child)
                if child.element.get("data-columns") is None:
                    self._last = child.element
                elif parent is self.text_flow:
                    self._take_from(child)
        parent.children = kept

    def anchor(self, galley: Galley) -> None:
        if self.waiting:
            chunks = {box.element: chunk for chunk in reversed(galley.chunks) for box in galley.boxes[chunk].children}
            for picture in self.waiting:
                picture.chunk = chunks.get(picture.after)

    def whole_page(self, has_text: bool) -> list[Any] | None:
        """What the next page holds, if it holds no text. It is blank before a spread that nothing else can push on."""
        due = (one for one in self.waiting if one.place not in BANDS and (one.chunk in self._begun or not has_text))
        if not (picture := next(due, None)):
            return None
        is_right = self.context.page_maker[self.context.current_page - 1][2]
        if picture.place == "spread" and is_right:
            return None if has_text or any(one.place in BANDS for one in self.waiting) else []
        index = self.waiting.index(picture)
        del self.waiting[index]
        if picture.place == "spread":
            bare = picture.figure.deepcopy()
            bare.children = [child for child in bare.children if child.element_tag != "figcaption"]
            self.waiting.insert(0, _Waiting(bare, "right half", None))
        return [self._moved(self._laid_out(picture.figure), 0, picture.place)]

    def share(self, room: float, plan_for: Callable[[float], PagePlan | None]) -> ArtPage:
        """`plan_for` gives the text that the page would hold in so much room."""
        page, tried = ArtPage(room), set()
        for picture in [one for one in self.waiting if one.place in BANDS]:
            side = BANDS[picture.place]
            if side in tried or (picture.place != "opener" and not self._is_reached(picture, plan_for(page.room))):
                continue
            tried.add(side)
            figure = self._laid_out(picture.figure)
            taken = figure.margin_height()
            if side == "top":
                taken = max(0, math.ceil(taken / self.grid.pitch)) * self.grid.pitch
            if picture.place == "opener" or self._fits(picture, page, page.room - taken, plan_for):
                self.waiting.remove(picture)
                page.room -= taken
                if side == "top":
                    page.head, page.above = taken, [self._moved(figure, 0, picture.place)]
                else:
                    page.below = [self._moved(figure, room - figure.border_height(), picture.place)]
        return page

    def _fits(
        self, picture: _Waiting, page: ArtPage, left: float, plan_for: Callable[[float], PagePlan | None]
    ) -> bool:
        if (page.above or page.below) and left < FEWEST_LINES * self.grid.pitch:
            return False
        without, beside = plan_for(page.room), plan_for(left)
        if not without or not beside:
            return True
        # On the last page it goes in anyway, and pushes text on, or it would have a page to itself.
        return beside.bands[-1].bottom <= left + ROUNDING and (self._is_reached(picture, beside) or not without.rest)

    def _is_reached(self, picture: _Waiting, plan: PagePlan | None) -> bool:
        return plan is None or picture.chunk in self._begun or picture.chunk in _chunks_of(plan)

    def note(self, plan: PagePlan) -> None:
        if self.waiting:
            self._begun |= _chunks_of(plan)

    def filler(self, top: float, foot: float) -> list[Any]:
        """For the last page. One that is left out stays hidden, which is how it is known later."""
        if not self._fillers:
            return []
        figure = self._fillers.pop(0)
        natural = self._laid_out(figure)
        picture = picture_in(natural)
        room = foot - top - (natural.margin_height() - picture.height)
        if room < min(SMALLEST_FILLER, picture.height):
            return []
        del figure.element.attrib["aria-hidden"]
        height = min(room, picture.height)
        fitted = self._laid_out(figure, height)
        return [self._moved(fitted, top + fitted.margin_top + (room - height) / 2, "")]

    def _laid_out(self, figure: Any, height: float | None = None) -> Any:
        copy = figure.deepcopy()
        if height:
            picture = picture_in(copy)
            picture.style = picture.style.copy()
            picture.style["height"] = Dimension(height, "px")
        galley = Galley(self.context, self.text_flow.copy_with_children([copy]), self.grid)
        return galley.boxes[galley.chunks[0]].children[0]

    def _moved(self, figure: Any, top: float, edge: str) -> Any:
        figure.translate(0, self.text_flow.position_y + top - top_of(figure))
        figure.edge = edge
        return figure


def _chunks_of(plan: PagePlan) -> set[Chunk]:
    return {pending.chunk for band in plan.bands for column in band.columns for pending in column.placed}
