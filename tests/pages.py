"""Helpers for tests of make-up: where things stand on the laid-out pages of a book's text, without writing a PDF."""

import re
from dataclasses import dataclass

from weasyprint.formatting_structure import boxes

from rulepress.diagnostics import Report
from rulepress.layout.book import Rulebook
from rulepress.layout.engine.press import Press
from rulepress.theme.reading import read_book
from support import load_edition


@dataclass(frozen=True)
class Spot:
    """In pixels."""

    left: float
    top: float
    right: float
    bottom: float
    column: int
    text: str = ""
    baseline: float = 0


class LaidPage:
    def __init__(self, page):
        self.box = page._page_box
        self.boxes = [getattr(inner, "_box", inner) for inner in self.box.children[0].descendants(placeholders=True)]
        self.foot = self.box.content_box_y() + self.box.height

    def _spot(self, box):
        left, top = box.border_box_x(), box.border_box_y()
        column = int(left > self.box.content_box_x() + self.box.width / 2)
        text = (box.text, box.position_y + box.baseline) if isinstance(box, boxes.TextBox) else ()
        return Spot(left, top, left + box.border_width(), top + box.border_height(), column, *text)

    def texts(self, pattern=".*"):
        found = (box for box in self.boxes if isinstance(box, boxes.TextBox) and re.fullmatch(pattern, box.text))
        return [self._spot(box) for box in found]

    def _blocks(self):
        return [box for box in self.boxes if isinstance(box, boxes.BlockLevelBox) and not box.is_table_wrapper]

    def tagged(self, tag):
        return [self._spot(box) for box in self._blocks() if box.element_tag == tag]

    def classed(self, name):
        return [self._spot(box) for box in self._blocks() if name in box.element.get("class", "").split()]


def laid_out(game, **overrides):
    """The pages of all units of text. Any warning fails the test."""
    press = Press(load_edition(game, **overrides), Report())
    book = Rulebook(press)
    units = read_book(press.theme(), book.setting, press.report).units
    pages = [LaidPage(page) for unit in units if unit.blocks for page in book.typesetter.text(unit, "Title", 1)]
    assert not press.report.problems, press.report.problems
    return pages
