"""Turns the placeholders that layout left into real fields, or into plain text on the page."""

from collections.abc import Iterator, Sequence
from functools import cache

from pikepdf import Array, Dictionary, Name, NameTree, Object, Pdf, Stream, String

from rulepress.diagnostics import Report
from rulepress.pdf.forms import appearances, manifest
from rulepress.pdf.forms.appearances import FittedText
from rulepress.pdf.forms.field_font import LEADING, RESOURCE, EmbeddedFont
from rulepress.pdf.forms.flattening import Flattener
from rulepress.pdf.forms.model import Form, Widget
from rulepress.pdf.forms.pictures import PictureStore, describe_button

# A field's flags, by their bits in the PDF standard.
MULTILINE, MENU, EDITABLE, NO_SPELL_CHECK, COMMIT_AT_ONCE = 1 << 12, 1 << 17, 1 << 18, 1 << 22, 1 << 26
PRINTS = 4
EXCERPT = 30
MOST_OWN_APPEARANCES = 40_000


def finish_forms(pdf: Pdf, forms: Sequence[Form], report: Report, flat: bool = False) -> None:
    """`forms` are all the sheets in the PDF. A value that does not fit is an error in `report`."""
    if not forms:
        return
    finisher = Finisher(pdf, forms, report, flat)
    owners = {form.prefix + name: (form, widget) for form in forms for name, widget in form.widgets.items()}
    for page in pdf.pages:
        placed = [(annotation, *owners[name]) for name, annotation in placeholders(page.obj) if name in owners]
        if placed:
            finisher.finish_page(page.obj, placed)
    finisher.close()


def placeholders(page: Object) -> Iterator[tuple[str, Object]]:
    for annotation in page.get("/Annots", Array()).as_list():
        if annotation.get("/Subtype") == Name.Widget:
            yield str(annotation.T), annotation


class Finisher:
    def __init__(self, pdf: Pdf, forms: Sequence[Form], report: Report, flat: bool) -> None:
        self.pdf, self.forms, self.report, self.flat = pdf, forms, report, flat
        self.font = EmbeddedFont(pdf, forms[0].font)
        self.flattener = Flattener(pdf, self.font)
        self.pictures = PictureStore(pdf)
        self.fields: dict[str, Object] = {}
        # A pile repeats few values many times, and shares these among its fields.
        self._drawing = cache(self._draw)
        self._entries = cache(self._describe)
        self._actions = cache(self._make_actions)
        # Some programs redraw an appearance in place, so fields share one only where memory leaves no choice.
        crowded = sum(len(form.widgets) for form in forms) > MOST_OWN_APPEARANCES
        self._appearance = cache(self._store) if crowded else self._store

    def finish_page(self, page: Object, placed: Sequence[tuple[Object, Form, Widget]]) -> None:
        """Each placeholder needs only its `Rect`."""
        drawn = []
        for annotation, form, widget in placed:
            text = form.filling.texts.get(widget.field.name, "")
            if self.flat and widget.field.name in form.filling.unspent:
                text = ""
            self._check(text, widget, form)
            picture = form.pictures.get(widget.field.name)
            if self.flat or widget.field.control == "caption":
                drawn.append((annotation, *self._flat(page, text, picture, widget)))
                continue
            name = form.prefix + widget.field.name
            self.fields[name] = annotation = self._filled(annotation, page, text, widget)
            annotation["/T"] = name
            if picture:
                self.pictures.show_in(annotation, picture)
            if widget.turned:
                _turn(annotation)
            actions = self._actions(widget.field.id in form.key.calculated, widget.field.control == "number")
            if form.key.calculated and actions.keys():
                annotation["/AA"] = actions
            if widget.field.name in form.key.rivals.get(widget.field.id, ()):
                clicked = Dictionary(S=Name.JavaScript, JS=String(manifest.ticked(name)))
                annotation["/AA"] = Dictionary({**actions, "/U": clicked})
        self.flattener.draw(page, drawn)

    def _flat(self, page: Object, text: str, picture: bytes | None, widget: Widget) -> tuple[str, str]:
        """Its drawing, and the words for one that is no text."""
        if picture:
            is_lettering = text and widget.field.control != "picture"
            drawing, words = self.pictures.drawn_on(page, picture), text if is_lettering else widget.field.label
        else:
            drawing, words = self._drawing(text, widget)[0], "✓" if widget.field.control == "tick" else ""
        return (f"0 1 -1 0 {widget.height} 0 cm {drawing}" if drawing and widget.turned else drawing), words

    def _filled(self, annotation: Object, page: Object, text: str, widget: Widget) -> Object:
        if "/T" in annotation:
            for key in ("/AS", "/MK", "/Border"):
                del annotation[key]
            annotation["/Rect"] = upright(annotation.Rect)
        for key, value in self._entries(text, widget):
            annotation[key] = value
        annotation["/P"], annotation["/AP"] = page, self._appearance(text, widget)
        return annotation

    def _check(self, text: str, widget: Widget, form: Form) -> None:
        if not text or widget.field.control == "picture":
            return
        _, setting = self._drawing(text, widget)
        at, what = form.filling.places.get(widget.field.id), widget.field.label
        if not setting and widget.field.control != "tick":
            shown = " ".join(text.split())[:EXCERPT]
            message = f"{what} (“{shown}…”, {len(text)} characters) does not fit on the sheet, even at 6 pt"
            self.report.error(message, at, f"Shorten `{widget.field.id}`, or use larger paper.")

    def _draw(self, text: str, widget: Widget) -> tuple[str, FittedText | None]:
        if not text or widget.field.control == "picture":
            return "", None
        if widget.field.control == "tick":
            return appearances.tick_drawing(widget), None
        font = self.forms[0].font
        setting = appearances.fitted(text, widget, font)
        is_drawable = setting and not appearances.missing_characters(text, font)
        return appearances.text_drawing(setting, widget, font) if setting and is_drawable else "", setting

    def _stream(self, drawing: str, widget: Widget, leading: float = LEADING) -> Object:
        box, resources = [0, 0, widget.width, widget.height], self.font.resources(leading)
        return self.pdf.make_stream(drawing.encode(), Subtype=Name.Form, BBox=box, Resources=resources)

    def _store(self, text: str, widget: Widget) -> Object:
        if widget.field.control == "tick":
            ticked = self._stream(appearances.tick_drawing(widget), widget)
            return Dictionary(N=Dictionary(Yes=ticked, Off=self._stream("q Q", widget)))
        drawing, setting = self._drawing(text, widget)
        return Dictionary(N=self._stream(f"/Tx BMC q {drawing} Q EMC", widget, _typing(widget, setting)[1]))

    def _describe(self, text: str, widget: Widget) -> list[tuple[str, Object]]:
        entries = Dictionary(Type=Name.Annot, Subtype=Name.Widget, F=PRINTS, TU=String(widget.field.tooltip))
        if widget.field.control == "tick":
            entries.FT = Name.Btn
            entries.V = entries.AS = Name.Yes if text else Name.Off
            return list(entries.items())
        if widget.field.control == "picture":
            describe_button(entries, text)
            return list(entries.items())
        _, setting = self._drawing(text, widget)
        entries.V, entries.Q = String(text), widget.align
        entries.DA = String(f"{RESOURCE} {_typing(widget, setting)[0]:g} Tf {appearances.color_of(widget)} rg")
        # Firefox draws a menu as a plain list, which can neither show nor edit a value that is not in it.
        if widget.field.control == "menu" and text in ("", *widget.field.menu) and not _wraps(widget, setting):
            entries.FT, entries.Ff = Name.Ch, MENU | EDITABLE | NO_SPELL_CHECK | COMMIT_AT_ONCE
            entries.Opt = Array([String(option) for option in widget.field.menu])
        elif _wraps(widget, setting):
            entries.FT, entries.Ff = Name.Tx, MULTILINE | NO_SPELL_CHECK
        else:
            entries.FT, entries.Ff = Name.Tx, NO_SPELL_CHECK
        return list(entries.items())

    def _make_actions(self, calculated: bool, is_number: bool) -> Object:
        wake = Dictionary(S=Name.JavaScript, JS=String(manifest.WAKE))
        actions = Dictionary(Fo=wake, V=wake) if len(self.forms) > manifest.READ_AT_ONCE else Dictionary()
        if is_number:
            actions.V = Dictionary(S=Name.JavaScript, JS=String(manifest.TYPED))
        if calculated:
            actions.C = Dictionary(S=Name.JavaScript, JS=String(manifest.CALCULATE))
        return self.pdf.make_indirect(actions)

    def close(self) -> None:
        if self.flat:
            del self.pdf.Root["/AcroForm"]
            return
        self.pdf.Root.AcroForm = acroform = self.pdf.make_indirect(Dictionary(Fields=list(self.fields.values())))
        acroform.DR, acroform.DA = self.font.resources(), String(f"{RESOURCE} 0 Tf 0 g")
        acroform[manifest.ENTRY] = self.pdf.make_stream(manifest.manifest(self.forms))
        order = [
            form.prefix + name for form in self.forms for id in form.key.calculated for name in form.key.fields[id]
        ]
        if order:
            acroform.CO = Array([self.fields[name] for name in order])
        if order or any(form.key.rivals for form in self.forms):
            scripts = NameTree.new(self.pdf)
            scripts["rulepress"] = Dictionary(S=Name.JavaScript, JS=self.pdf.make_stream(manifest.script(self.forms)))
            if "/Names" not in self.pdf.Root:
                self.pdf.Root.Names = Dictionary()
            self.pdf.Root.Names.JavaScript = scripts.obj


def _turn(annotation: Object) -> None:
    """Its drawings, and what a viewer draws as a player types."""
    annotation.MK = Dictionary({**annotation.get("/MK", {}), "/R": 90})
    normal = annotation.AP.N
    for drawing in [normal] if isinstance(normal, Stream) else [normal.Yes, normal.Off]:
        drawing.Matrix = [0, 1, -1, 0, 0, 0]


def _wraps(widget: Widget, setting: FittedText | None) -> bool:
    return widget.lines > 1 or bool(setting and len(setting.rows) > 1)


def _typing(widget: Widget, setting: FittedText | None) -> tuple[float, float]:
    """The size and leading of what a player types. At size 0, a viewer fills the height and shrinks a long line."""
    size = setting.size if setting else widget.size
    if _wraps(widget, setting):
        return size, (setting.pitch if setting else widget.height / widget.lines) / size
    if widget.field.control == "text":
        return 0, round(0.8 * widget.height / widget.size, 1)
    return size, LEADING


def upright(rect: Object) -> Array:
    left, top, right, bottom = (round(float(side), 3) for side in rect.as_list())
    return Array([min(left, right), min(top, bottom), max(left, right), max(top, bottom)])
