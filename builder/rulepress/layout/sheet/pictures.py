"""Sets what a field cannot draw itself as a PDF of one page: a picture in its frame, or words in another font."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache
from html import escape
from typing import TYPE_CHECKING

from rulepress.diagnostics import Position, RulepressError
from rulepress.pdf.forms import appearances
from rulepress.pdf.forms.field_font import FieldFont
from rulepress.pdf.forms.model import Form, Widget
from rulepress.sheet.stored import Filling
from rulepress.source.files import PICTURES
from rulepress.source.pictures import checked_picture

if TYPE_CHECKING:
    from rulepress.layout.engine.press import Press


class PictureFramer:
    def __init__(self, press: Callable[[], "Press"], theme: str) -> None:
        """It asks for the `press` only when there is something to set, which most sheets do not have."""
        self.press, self.theme = press, theme
        self.framed = cache(self._frame)
        self._lettered: dict[tuple[str, Widget], bytes] = {}

    def with_pictures(self, form: Form) -> Form:
        pictures = self._pictures(form.widgets, form.filling) | self._letterings(form.widgets, form.filling, form.font)
        return replace(form, pictures={**pictures, **form.pictures})

    def _pictures(self, widgets: Mapping[str, Widget], filling: Filling) -> dict[str, bytes]:
        """By the field's name. One that cannot be had is a warning, and leaves its frame empty."""
        found = {}
        for name, widget in widgets.items():
            path = filling.texts.get(name, "") if widget.field.control == "picture" else ""
            if path.lower().endswith(PICTURES):
                at = filling.places.get(widget.field.id)
                try:
                    found[name] = self.framed(path, widget.width, widget.height)
                except RulepressError as error:
                    hint = "A picture's path starts from the game's folder. The frame is left empty."
                    self.press().report.warn(error.problems[0].message, at, hint, "missing pictures")
        return found

    def _letterings(self, widgets: Mapping[str, Widget], filling: Filling, font: FieldFont) -> dict[str, bytes]:
        """Of the texts with a character that the fields' font lacks. The book's fonts and the system's supply it."""
        found = {}
        for name, widget in widgets.items():
            text = filling.texts.get(name, "")
            if widget.field.control == "picture" or not appearances.missing_characters(text, font):
                continue
            if (text, widget) not in self._lettered and (setting := appearances.fitted(text, widget, font)):
                self._lettered[text, widget] = self._letter(text, setting, widget)
            if (text, widget) in self._lettered:
                found[name] = self._lettered[text, widget]
        return found

    def _letter(self, text: str, setting: appearances.FittedText, widget: Widget) -> bytes:
        from rulepress.layout.sheet.measuring import MARGIN
        from rulepress.theme.fonts import LAST_RESORT

        press = self.press()
        theme = press.theme(self.theme)
        styles = press.styles(theme, "sheet", paper=press.edition.book.paper, margin=MARGIN)
        family = ", ".join(f'"{name}"' for name in (LAST_RESORT, *theme.families.values()))
        document = press.layout(_lettering(setting, widget, family), styles)
        return press.write(document.pages[:1], text, tagged=False)

    def _frame(self, path: str, width: float, height: float) -> bytes:
        press = self.press()
        url = checked_picture(press.edition.game.folder, path.replace("\\", "/"), Position(path))
        html = (
            f"<style>@page {{ size: {width}pt {height}pt; margin: 0 }} body {{ margin: 0 }}"
            f"img {{ display: block; width: {width}pt; height: {height}pt; object-fit: contain }}</style>"
            f'<img src="{escape(url)}">'
        )
        return press.write(press.layout(html, []).pages[:1], path, tagged=False)


def _lettering(setting: appearances.FittedText, widget: Widget, family: str) -> str:
    color = " ".join(f"{100 * part:.1f}%" for part in widget.color)
    align = ("left", "center", "right")[widget.align]
    rows = "".join(f"<div>{escape(row) or '&nbsp;'}</div>" for row in setting.rows)
    return (
        f"<style>@page {{ size: {widget.width}pt {widget.height}pt; margin: 0; background: none }}"
        f"body {{ position: absolute; left: {appearances.PADDING}pt; right: {appearances.PADDING}pt; top: 0 }}"
        f"div {{ height: {setting.pitch - 0.01}pt; font: 600 {setting.size}pt/{setting.pitch}pt {family};"
        f"white-space: pre; color: rgb({color}); text-align: {align} }}</style>{rows}"
    )
