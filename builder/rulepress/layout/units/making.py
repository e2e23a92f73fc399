"""Lays one unit out and writes it. This is the work that is handed to workers."""

import gc
from collections.abc import Mapping
from dataclasses import dataclass, replace

from rulepress.diagnostics import Problem
from rulepress.layout.backgrounds import note_backgrounds
from rulepress.layout.engine.press import Press
from rulepress.layout.engine.writing.repainting import repaint
from rulepress.layout.engine.writing.summary import UnitSummary, strip_decorations, summarize_and_strip, summarize_whole
from rulepress.layout.engine.writing.unit_pdf import write_unit
from rulepress.layout.typesetter import Typesetter
from rulepress.layout.units.orders import LaidUnit, UnitOrder
from rulepress.pdf.forms.model import Form
from rulepress.pdf.joining.model import UnitPdf


@dataclass(frozen=True)
class MadeUnit:
    key: str
    summary: UnitSummary
    pdf: UnitPdf
    form: Form | None
    problems: tuple[Problem, ...]
    seen: Mapping[str, str]
    """The files that its layout read, as `Folder.seen` holds them."""
    ink_saver: "MadeUnit | None" = None


@dataclass(frozen=True)
class FailedUnit:
    problems: tuple[Problem, ...]


@dataclass(frozen=True)
class UnitTask:
    order: UnitOrder
    key: str
    chapters: Mapping[str, str]
    """The part of `Folder.seen` that stands for the book's text, where a warning may find its line."""
    ink_saver_key: str | None = None
    """Asks for the ink-saver's pages too, if they can be had from the same layout."""
    is_written: bool = True
    """If not, its PDF is empty, and only its summary is of use."""

    def __call__(self, press: Press) -> MadeUnit | FailedUnit:
        # A unit's boxes are swept once, when they are all dead, and not over and over while they grow.
        was_collecting = gc.isenabled()
        gc.disable()
        try:
            return self._make(press)
        finally:
            if was_collecting:
                gc.enable()

    def _make(self, press: Press) -> MadeUnit | FailedUnit:
        order, folder = self.order, press.edition.game.folder
        folder.seen.update(self.chapters)
        if not order.is_decorated:
            # The fonts of its styles must not become fallbacks for the units that follow.
            press = Press(press.edition, press.report, press.ink_saver)
        with press.afresh(for_screen=order.is_decorated) as report, report.collecting(), folder.watching() as seen:
            setter = Typesetter(press)
            note_backgrounds(press)
            laid = order.lay_out(setter)
            pages = laid.pages
            summary = summarize_and_strip(press, pages, setter.styles) if order.is_decorated else summarize_whole(pages)
            pdf = write_unit(press, pages, order.book.title, tagged=True) if self.is_written else UnitPdf(b"", {})
            report.stop_on_errors()
            made = MadeUnit(self.key, summary, pdf, laid.form, tuple(report.problems), dict(seen))
            if self.ink_saver_key and not summary.needs_its_place and (saving := _repainted(laid, setter, order)):
                return replace(made, ink_saver=replace(made, key=self.ink_saver_key, pdf=saving, seen=seen))
            return made
        return FailedUnit(tuple(report.problems))


def _repainted(laid: LaidUnit, setter: Typesetter, order: UnitOrder) -> UnitPdf | None:
    saver = setter.press.saver
    with saver.afresh(for_screen=True):
        if not repaint(laid.pages, setter.press, setter.styles, saver, Typesetter(saver).styles):
            return None
        strip_decorations(laid.pages)
        pdf = write_unit(saver, laid.pages, order.book.title, tagged=True)
        return replace(pdf, reduced={**setter.press.reduced_pictures(), **pdf.reduced})
