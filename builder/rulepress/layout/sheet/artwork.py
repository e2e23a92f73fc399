"""A sheet on a designer's own drawing, which is scaled with its fields to the paper that is asked for."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from rulepress.layout.engine.press import Press
from rulepress.layout.sheet.pictures import PictureFramer
from rulepress.pdf.artwork.drawing import as_picture, page_drawing
from rulepress.pdf.artwork.pages import art_data, art_pages, fitted
from rulepress.pdf.forms.model import Widget
from rulepress.rules.model import Rules
from rulepress.schema.paper import Paper
from rulepress.schema.sheet_places import Rectangle
from rulepress.sheet.model import Field, Sheet, seed_field
from rulepress.sheet.placing import ArtworkPage, PlacedField, place_fields


@dataclass(frozen=True)
class DrawnPage:
    """As the template gets it. Lengths are in millimetres."""

    width: float
    height: float
    placed_fields: list[PlacedField]
    """The first is the drawing's."""


class Artwork:
    """With no `paper`, each page keeps its own size."""

    def __init__(self, press: Press, rules: Rules, sheet: Sheet, paper: Paper | None, bound: bool) -> None:
        self.press, self.bound = press, bound
        book, folder = press.edition.book, press.edition.game.folder
        art = art_pages(rules.arrangement.artwork, folder, book.overruled_paper or book.paper)
        placed_fields = place_fields(sheet, rules, art, seed_field(press.labels), press.report)
        press.report.stop_on_errors()
        self.pages: list[DrawnPage] = []
        self.can_be_tagged = True
        self._art: dict[str, ArtworkPage] = {}
        self._drawings: dict[str, bytes] = {}
        for number, page in enumerate(art):
            name = f"__artwork{number + 1}"
            field = Field(name, name, "caption", press.labels["character_sheet"])
            own = [PlacedField(field, number, page.drawn, 1, "left", page.file.at)]
            self.pages.append(
                _on_paper(page, own + [placed for placed in placed_fields if placed.page == number], paper)
            )
            self._art[name] = page

    def fields(self) -> list[Field]:
        return [placed.field for page in self.pages for placed in page.placed_fields]

    def drawings(self, widgets: Mapping[str, Widget], framer: PictureFramer) -> dict[str, bytes]:
        """By the name of the field that stands for each."""
        for name, page in self._art.items():
            if name not in self._drawings:
                width, height = widgets[name].width, widgets[name].height
                if page.is_pdf:
                    self._drawings[name] = self._from_pdf(page, width, height)
                else:
                    self._drawings[name] = framer.framed(page.file, width, height)
        return self._drawings

    def _from_pdf(self, page: ArtworkPage, width: float, height: float) -> bytes:
        data = art_data(page.file, self.press.edition.game.folder)
        drawing = page_drawing(data, page.file, page.index, width, height)
        if not drawing.has_sound_fonts and self.bound:
            # One such font would bar the whole book from PDF/UA, and from a printer.
            return as_picture(drawing.data, width, height)
        self.can_be_tagged &= drawing.has_sound_fonts
        return drawing.data


def _on_paper(page: ArtworkPage, placed_fields: list[PlacedField], paper: Paper | None) -> DrawnPage:
    paper = paper.turned(landscape=page.width > page.height) if paper else Paper("", page.width, page.height)
    room = fitted(page.width, page.height, paper)
    scale = room.width / page.width

    def moved(placed: PlacedField) -> PlacedField:
        old = placed.rectangle
        left, top = max(0, room.left + old.left * scale), max(0, room.top + old.top * scale)
        width, height = min(old.width * scale, paper.width - left), min(old.height * scale, paper.height - top)
        return replace(placed, rectangle=Rectangle(left, top, width, height), size=placed.size * scale)

    return DrawnPage(paper.width, paper.height, list(map(moved, placed_fields)))
