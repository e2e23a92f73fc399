"""Sets the pictures of a character in their frames, each as a PDF of one page, which finishing draws in its field."""

from collections.abc import Mapping
from functools import cache
from html import escape

from rulepress.diagnostics import Position, RulepressError
from rulepress.layout.engine.press import Press
from rulepress.pdf.forms.model import Widget
from rulepress.sheet.stored import Filling
from rulepress.source.pictures import SUFFIXES, checked_picture


class PictureFramer:
    def __init__(self, press: Press) -> None:
        self.press = press
        self.framed = cache(self._frame)

    def pictures(self, widgets: Mapping[str, Widget], filling: Filling) -> dict[str, bytes]:
        """By the field's name. One that cannot be had is a warning, and leaves its frame empty."""
        found = {}
        for name, widget in widgets.items():
            path = filling.texts.get(name, "") if widget.field.control == "picture" else ""
            if path.lower().endswith(SUFFIXES):
                at = filling.places.get(widget.field.id)
                try:
                    found[name] = self.framed(path, widget.width, widget.height)
                except RulepressError as error:
                    hint = "A picture's path starts from the game's folder. The frame is left empty."
                    self.press.report.warn(error.problems[0].message, at, hint, "missing pictures")
        return found

    def _frame(self, path: str, width: float, height: float) -> bytes:
        url = checked_picture(self.press.edition.game.folder, path.replace("\\", "/"), Position(path))
        html = (
            f"<style>@page {{ size: {width}pt {height}pt; margin: 0 }} body {{ margin: 0 }}"
            f"img {{ display: block; width: {width}pt; height: {height}pt; object-fit: contain }}</style>"
            f'<img src="{escape(url)}">'
        )
        return self.press.write(self.press.layout(html, []).pages[:1], path, tagged=False)
