"""The sheet of one set of rules: planned, and laid out with empty fields."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from rulepress.diagnostics import Position, fault, nearest
from rulepress.layout.engine import Document, Page
from rulepress.layout.engine.measuring.guarantee import find_faults
from rulepress.layout.engine.measuring.inputs import form_inputs
from rulepress.layout.engine.press import Press
from rulepress.layout.engine.turning import TurnedPage
from rulepress.layout.sheet.artwork import Artwork
from rulepress.layout.sheet.blanks import SheetContents, sheet_contents
from rulepress.layout.sheet.measuring import MARGIN
from rulepress.layout.sheet.panels import SheetPlan
from rulepress.layout.sheet.papers import paper_choices
from rulepress.layout.sheet.pictures import PictureFramer
from rulepress.layout.sheet.plan import UnmetMapError, plan_sheet
from rulepress.pdf.forms.field_font import field_font
from rulepress.pdf.forms.model import Form, Widget
from rulepress.rules.model import Rules
from rulepress.schema.paper import Paper
from rulepress.sheet.filling import blank_filling, key_of
from rulepress.sheet.model import DENSITIES, NOTES, SEED, Field, Sheet, seed_field
from rulepress.sheet.own_values import with_name_repeated
from rulepress.theme import fonts

FIELD_WEIGHT = 600


@dataclass(frozen=True)
class SheetPages:
    pages: list[Page]
    form: Form


def bound_sheet(press: Press, rules: Rules, prefix: str, anchor: str) -> SheetPages:
    """A blank sheet on the pages of a book."""
    contents = sheet_contents(press.edition, rules, [], press.report)
    design = SheetDesign(press, contents, press.edition.book.paper, bound=True)
    sheet = design.lay_out(prefix, anchor)
    return replace(sheet, form=design.framer.with_pictures(sheet.form))


class SheetDesign:
    sheet: Sheet
    plan: SheetPlan
    fields: dict[str, Field]
    page_count: int
    """As planned. A section that is taller than a page adds more."""

    def __init__(self, press: Press, contents: SheetContents, paper: Paper, bound: bool = False) -> None:
        """The pages of a sheet that is `bound` in a book all lie as `paper` does."""
        edition, rules = press.edition, contents.rules
        self.press, self.rules = press, rules
        self.framer = PictureFramer(lambda: press, edition.theme_of(rules.key))
        self.titles = edition.titles_of(rules.key)
        self.theme = press.theme(edition.theme_of(rules.key))
        self.bound_in = paper if bound else None
        self.artwork: Artwork | None = None
        is_asked_for = bound or bool(edition.book.overruled_paper)
        if rules.arrangement.artwork:
            self.styles = press.styles(self.theme, "sheet", paper=paper, margin=MARGIN)
            self._place(contents.blank, paper if is_asked_for else rules.arrangement.paper)
        else:
            blank = None if contents.roomy is contents.blank else contents.blank
            self._plan(paper_choices(contents.roomy, blank, rules.arrangement, paper, bound, is_asked_for))
            self.page_count = len(self.plan.pages)
            self.rules, self.sheet = with_name_repeated(rules, self.sheet, self.page_count)
            self.fields |= {field.name: field for field in self.sheet.repeated}
        self.key, self.mask = key_of(self.sheet, self.rules, edition.book.language)

    def _plan(self, choices: Iterable[tuple[Sheet, Paper]]) -> None:
        """Takes the first that fits."""
        failures: list[tuple[UnmetMapError, Paper]] = []
        density = DENSITIES.get(self.rules.arrangement.density or "")
        for sheet, paper in choices:
            self.sheet = sheet
            self.styles = self.press.styles(self.theme, "sheet", paper=paper, margin=MARGIN)
            self.fields = {field.name: field for field in [*sheet.fields(), seed_field(self.press.labels)]}
            try:
                self.plan = plan_sheet(sheet, paper, self._document, density)
            except UnmetMapError as error:
                failures.append((error, paper))
                continue
            for unmet, first in failures[:1]:
                if first.name != paper.name:
                    message = f"the sheet's map does not fit {first.name} paper, so the sheet is set on {paper.name}"
                    self.press.report.note(message, unmet.problems[0].at, "paper of sheets")
            return
        raise failures[-1][0]

    def _place(self, sheet: Sheet, paper: Paper | None) -> None:
        self.sheet = sheet
        self.artwork = Artwork(self.press, self.rules, self.sheet, paper, bound=bool(self.bound_in))
        self.fields = {field.name: field for field in self.artwork.fields()}
        self.page_count = len(self.artwork.pages)

    def _document(
        self, plan: SheetPlan, prefix: str = "", anchor: str = "", bookmark: str = "", name: str = ""
    ) -> Document:
        options = self.press.edition.options
        html = self.theme.render(
            "sheet.html",
            plan=plan,
            fields=self.fields,
            genre=self.titles.get("genre", ""),
            playbook=self.titles.get("playbook", ""),
            kind=self.titles.get("kind", ""),
            options=[options[option].title for option in self.rules.options],
            prefix=prefix,
            anchor=anchor,
            bookmark=bookmark,
            character_name=name,
        )
        return self.press.layout(html, self.styles)

    def lay_out(self, prefix: str = "", anchor: str = "", name: str = "") -> SheetPages:
        """`prefix` ends in two underscores. With an `anchor` for its first page, as in a book, it makes no bookmark."""
        bookmark = "" if anchor else self.press.labels["character_sheet"]
        if self.artwork:
            marks = {"prefix": prefix, "anchor": anchor, "bookmark": bookmark}
            html = self.theme.render("sheet-artwork.html", pages=self.artwork.pages, **marks)
            document = self.press.layout(html, self.styles)
        else:
            document = self._document(self.plan, prefix, anchor, bookmark, name)
        for found in find_faults(document):
            if found.kind != "too wide":
                message = f"on the sheet, “{found.text[:40]}” would be {found.kind}"
                self.press.report.error(message, self._template(), "Shorten it, or use larger paper.")
        widgets = self._checked(list(self._widgets(document, prefix)))
        key = replace(
            self.key,
            fields={
                id: kept
                for id, names in self.key.fields.items()
                if (kept := [name for name in names if name in widgets])
            },
            notes=self.key.notes if NOTES in widgets else None,
        )
        font = field_font(fonts.static_font(fonts.LAST_RESORT, FIELD_WEIGHT))
        drawings = self.artwork.drawings(widgets, self.framer) if self.artwork else {}
        form = Form(prefix, widgets, font, key, blank_filling(key, self.mask, self.rules), drawings)
        pages = [TurnedPage(page) if self._is_turned(page) else page for page in document.pages]
        return SheetPages(pages, form)

    def _is_turned(self, page: Page) -> bool:
        paper = self.bound_in
        return bool(paper and (page.width - page.height) * (paper.width - paper.height) < 0)

    def _widgets(self, document: Document, prefix: str) -> Iterator[Widget]:
        for box in form_inputs(document):
            name = box.attributes.get("name", "").removeprefix(prefix)
            if name not in self.fields or "data-lines" not in box.attributes:
                hint = f"Place a value with parts.field(fields.ID). {nearest(name, self.fields, 'ids')}"
                raise fault(f"the sheet's template has an input `{name}` of its own", self._template(), hint)
            if box.off_the_page:
                message = f"on the sheet, the field for `{self.fields[name].id}` would be off the page"
                raise fault(message, self._template(), "Give it fewer lines or a shorter label, or use larger paper.")
            lines = int(box.attributes["data-lines"])
            turned = self._is_turned(document.pages[box.page])
            yield Widget(
                self.fields[name], box.width, box.height, box.font_size, box.color, box.alignment, lines, turned
            )

    def _checked(self, placed: list[Widget]) -> dict[str, Widget]:
        widgets: dict[str, Widget] = {}
        for widget in placed:
            if widgets.setdefault(name := widget.field.name, widget) is not widget:
                hint = "Place each value once."
                raise fault(f"the sheet has two fields for `{name}`", self._template(), hint)
        placed_ids = {widget.field.id for widget in placed}
        for field in self.fields.values():
            if field.name not in widgets and field.id in placed_ids and field.control == "tick":
                hint = f"Place `{field.name}` too. A value needs all its boxes, or it would be read wrongly."
                raise fault(f"the sheet has only a part of `{field.id}`", self._template(), hint)
            if field.name not in widgets and field.name not in (SEED, self.key.notes) and not field.optional:
                hint = "Place it with parts.field, or name it under `hide` in `sheet`."
                self.press.report.warn(
                    f"the sheet has no field for `{field.id}`", self._template(), hint, "missing fields"
                )
        return widgets

    def _template(self) -> Position | None:
        """The author's own template or styles, which are the likeliest cause of a fault."""
        folder = self.press.edition.game.folder
        paths = ("theme/sheet.html", "theme/sheet-parts.html", "theme/sheet.css")
        return next((folder.source(path).at() for path in paths if folder.exists(path)), None)
