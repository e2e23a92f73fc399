"""Several laid-out pages as the panels of one, with their links and tags. This uses WeasyPrint's private boxes."""

from collections.abc import Sequence
from typing import Any
from xml.etree.ElementTree import Element

from weasyprint import Page
from weasyprint.formatting_structure import boxes
from weasyprint.matrix import Matrix

from rulepress.game.geometry import PIXELS_A_MM
from rulepress.layout.engine.writing.tags import mend_tags
from rulepress.layout.folding import PanelPlace, SheetSide

TICK_FROM, TICK_TO = 3 * PIXELS_A_MM, 7 * PIXELS_A_MM
"""From the edge, which a home printer does not reach."""
HAIR = 0.3


class ImposedPage(Page):  # type: ignore[misc]
    def __init__(self, side: SheetSide, panels: Sequence[Page]) -> None:
        """A place whose panel the text did not reach stays blank."""
        self.side, self.width, self.height = side, side.width * PIXELS_A_MM, side.height * PIXELS_A_MM
        self.bleed = dict.fromkeys(("top", "right", "bottom", "left"), 0)
        self.places = sorted((place for place in side.places if place.panel < len(panels)), key=lambda one: one.panel)
        self.panels = [panels[place.panel] for place in self.places]
        self.anchors: dict[str, Any] = {}
        self.links: list[Any] = []
        self.bookmarks: list[Any] = []
        self.forms: dict[None, list[Any]] = {None: []}
        for place, panel in zip(self.places, self.panels, strict=True):
            self._take_landmarks(panel, _matrix(place, panel))
        self._page_box = panels[0]._page_box.copy_with_children([_section(panel) for panel in self.panels])

    def _take_landmarks(self, panel: Page, matrix: Matrix) -> None:
        def moved(left: float, top: float, right: float, bottom: float) -> tuple[float, ...]:
            return *matrix.transform_point(left, top), *matrix.transform_point(right, bottom)

        self.anchors |= {id: moved(*rectangle) for id, rectangle in panel.anchors.items()}
        self.links += [(kind, target, moved(*rectangle), box) for kind, target, rectangle, box in panel.links]
        self.bookmarks += [
            (level, title, matrix.transform_point(*point), state) for level, title, point, state in panel.bookmarks
        ]

    def paint(self, stream: Any, scale: float = 1) -> None:
        # WeasyPrint clips background pictures to this rectangle, which it takes to lie as the drawing does.
        whole = stream.page_rectangle
        for place, panel in zip(self.places, self.panels, strict=True):
            stream.page_rectangle = (0, 0, panel.width, panel.height)
            with stream.stacked():
                stream.transform(a=scale, d=scale)
                stream.rectangle(*_rectangle(place))
                stream.clip()
                stream.end()
                stream.transform(*_matrix(place, panel).values)
                panel.paint(stream)
        stream.page_rectangle = whole
        if self.side.creases or self.side.is_cut:
            with stream.artifact(), stream.stacked():
                stream.transform(a=scale, d=scale)
                self._draw_guides(stream)

    def _draw_guides(self, stream: Any) -> None:
        stream.set_color_rgb(0.5, 0.5, 0.5, stroke=True)
        stream.set_line_width(HAIR)
        for crease in self.side.creases:
            for start, end in ((TICK_FROM, TICK_TO), (self.height - TICK_FROM, self.height - TICK_TO)):
                stream.move_to(crease * PIXELS_A_MM, start)
                stream.line_to(crease * PIXELS_A_MM, end)
        for place in self.side.places if self.side.is_cut else ():
            stream.rectangle(*_rectangle(place))
        stream.stroke()


def _rectangle(place: PanelPlace) -> list[float]:
    return [length * PIXELS_A_MM for length in (place.left, place.top, place.width, place.height)]


def _matrix(place: PanelPlace, panel: Page) -> Matrix:
    """A panel is centred on its place, so a narrower one loses a little of both margins."""
    left, top, width, _ = _rectangle(place)
    return Matrix(a=place.scale, d=place.scale, e=left + (width - panel.width * place.scale) / 2, f=top)


def _section(panel: Page) -> Any:
    """A box that becomes one tag round all of a panel's."""
    return boxes.BlockBox("section", panel._page_box.style, Element("section"), [panel._page_box])


def finish_imposed(document: Any, pdf: Any, is_duplex: bool) -> None:
    """A finisher for `write_pdf`. Panels are read aloud in their own order, wherever they lie."""
    root = pdf.objects[int(pdf.catalog["StructTreeRoot"].split()[0])]
    sections = pdf.objects[int(root["K"][0].split()[0])]["K"]
    order = [place.panel for page in document.pages for place in page.places]
    sections[:] = [section for _, section in sorted(zip(order, sections, strict=True))]
    mend_tags(document, pdf)
    pdf.catalog["ViewerPreferences"]["PrintScaling"] = "/None"
    if is_duplex:
        first = document.pages[0]
        edge = "Short" if first.width > first.height else "Long"
        pdf.catalog["ViewerPreferences"]["Duplex"] = f"/DuplexFlip{edge}Edge"
