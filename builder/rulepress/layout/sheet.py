"""Lays out character sheets, and writes them as a PDF."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rulepress.diagnostics import Position, fault, nearest
from rulepress.layout.engine import Document, Page
from rulepress.layout.engine.guarantee import find_faults
from rulepress.layout.engine.inputs import form_inputs
from rulepress.layout.engine.press import Press
from rulepress.layout.sheet_pictures import PictureFramer
from rulepress.layout.sheet_plan import MARGIN, SheetPlan, plan_sheet
from rulepress.pdf.files import editing, saved
from rulepress.pdf.forms.field_font import field_font
from rulepress.pdf.forms.finishing import finish_forms
from rulepress.pdf.forms.model import Form, Widget
from rulepress.pdf.forms.stamping import stamp_pile
from rulepress.rules.model import Character, Rules
from rulepress.schema.paper import Paper
from rulepress.sheet.model import NOTES, SEED, Field
from rulepress.sheet.points import with_points_left
from rulepress.sheet.sections import make_sheet
from rulepress.sheet.stored import filling_of, key_of, unprinted
from rulepress.theme import fonts

LARGEST_PARTY = 20
"""More sheets than this are a pile, which is stamped from one layout and not tagged."""
FIELD_WEIGHT = 600


@dataclass(frozen=True)
class SheetPages:
    pages: list[Page]
    form: Form


def lay_out_sheet(
    press: Press, rules: Rules, character: Character | None, paper: Paper, prefix: str = "", anchor: str = ""
) -> SheetPages:
    """`prefix` ends in two underscores. With an `anchor` for its first page, as in a book, it makes no bookmark."""
    return _Design(press, rules, [character] if character else [], paper).lay_out(character, prefix, anchor)


def sheet_pdf(
    press: Press, sheets: Sequence[tuple[Rules, Character | None]], paper: Paper, flat: bool = False
) -> bytes:
    designs: dict[int, _Design] = {}
    for rules, _ in sheets:
        if id(rules) not in designs:
            characters = [character for theirs, character in sheets if character and theirs is rules]
            designs[id(rules)] = _Design(press, rules, characters, paper)
    prefixes = [f"c{number}__" if len(sheets) > 1 else "" for number in range(1, len(sheets) + 1)]
    orders = [
        (designs[id(rules)], character, prefix) for (rules, character), prefix in zip(sheets, prefixes, strict=True)
    ]
    title = _title(press, sheets)
    if len(sheets) > LARGEST_PARTY:
        data = _pile(press, orders, title, flat)
    else:
        laid_out = [design.lay_out(character, prefix) for design, character, prefix in orders]
        pdf = editing(press.write([page for sheet in laid_out for page in sheet.pages], title))
        finish_forms(pdf, [sheet.form for sheet in laid_out], press.report, flat)
        data = saved(pdf)
    press.report.stop_on_errors()
    return data


def _title(press: Press, sheets: Sequence[tuple[Rules, Character | None]]) -> str:
    character = sheets[0][1]
    what = press.labels["character_sheets" if len(sheets) > 1 else "character_sheet"]
    return (
        f"{press.edition.book.title}: {character.name if character and character.name and len(sheets) == 1 else what}"
    )


def _pile(press: Press, orders: Sequence[tuple["_Design", Character | None, str]], title: str, flat: bool) -> bytes:
    pages: list[Page] = []
    originals: dict[_Design, tuple[range, Form]] = {}
    copies = []
    for design, character, prefix in orders:
        if design not in originals:
            sheet = design.lay_out(None)
            originals[design] = range(len(pages), len(pages) + len(sheet.pages)), sheet.form
            pages += sheet.pages
        indexes, form = originals[design]
        copies.append((indexes, design.filled(form, character, prefix)))
    pdf = editing(press.write(pages, title, tagged=False))
    stamp_pile(pdf, copies, press.report, flat)
    return saved(pdf)


class _Design:
    """The sheet of one set of rules, with room for the values of any of `characters`."""

    def __init__(self, press: Press, rules: Rules, characters: Sequence[Character], paper: Paper) -> None:
        edition = press.edition
        if len(rules.entries) < 2:
            hint = "A sheet is laid out from `attributes`, `derived`, `choices` and `fields` in game.yaml."
            raise fault("this game has no rules for a character, so it has no sheet", hint=hint)
        rules = with_points_left(rules, press.labels)
        self.press, self.rules, self.framer = press, rules, PictureFramer(press)
        self.genre = edition.genres[rules.genre] if rules.genre else None
        self.theme = press.theme(self.genre.theme if self.genre else None)
        self.styles = press.styles(self.theme, "sheet", paper=paper, margin=MARGIN)
        self.sheet = make_sheet(rules, characters, press.labels, edition.book.language, press.report)
        self.fields = {field.name: field for field in self.sheet.fields()}
        self.fields[SEED] = Field(SEED, SEED, "caption", press.labels["seed"])
        self.plan = plan_sheet(self.sheet, paper, self._document)
        self.key = key_of(self.sheet, rules, edition.book.language)

    def _document(self, plan: SheetPlan, prefix: str = "", anchor: str = "", bookmark: str = "") -> Document:
        options = self.press.edition.options
        html = self.theme.render(
            "sheet.html",
            plan=plan,
            fields=self.fields,
            genre=self.genre.title if self.genre else "",
            options=[options[option].title for option in self.rules.options],
            prefix=prefix,
            anchor=anchor,
            bookmark=bookmark,
        )
        return self.press.layout(html, self.styles)

    def lay_out(self, character: Character | None, prefix: str = "", anchor: str = "") -> SheetPages:
        bookmark = "" if anchor else (character and character.name) or self.press.labels["character_sheet"]
        document = self._document(self.plan, prefix, anchor, " ".join(bookmark.split()))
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
        form = Form(prefix, widgets, font, key, filling_of(key, self.rules, None))
        return SheetPages(document.pages, self.filled(form, character, prefix))

    def filled(self, blank: Form, character: Character | None, prefix: str) -> Form:
        if character is None:
            return replace(blank, prefix=prefix, pictures=self.framer.pictures(blank.widgets, blank.filling))
        for id, at in unprinted(blank.key, character).items():
            hint = "The game's `sheet` hides it, or hides its section."
            self.press.report.warn(f"the sheet has no place for `{id}`", at, hint, "value without a place")
        note = "" if character.seed is None else f"{self.press.labels['seed']} {character.seed} · #{character.number}"
        filling = filling_of(blank.key, self.rules, character, note)
        return replace(blank, prefix=prefix, filling=filling, pictures=self.framer.pictures(blank.widgets, filling))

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
            yield Widget(self.fields[name], box.width, box.height, box.font_size, box.color, box.alignment, lines)

    def _checked(self, placed: list[Widget]) -> dict[str, Widget]:
        widgets: dict[str, Widget] = {}
        for widget in placed:
            if widgets.setdefault(name := widget.field.name, widget) is not widget:
                hint = "Place each value once."
                raise fault(f"the sheet has two fields for `{name}`", self._template(), hint)
        for field in self.fields.values():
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
