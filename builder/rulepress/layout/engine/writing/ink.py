"""Whitens the pages of an ink-saver, whatever an author's CSS or colours paint on them.

This changes WeasyPrint's private page boxes.
"""

from collections.abc import Sequence
from typing import Any

from weasyprint import Page
from weasyprint.css.properties import INITIAL_VALUES
from weasyprint.formatting_structure import boxes

LIGHTEST_INK = 0.7
"""Text that is lighter was meant for a dark page."""
BLACK, CLEAR = INITIAL_VALUES["color"], INITIAL_VALUES["background_color"]


def save_ink(pages: Sequence[Page]) -> None:
    for page in pages:
        box = page._page_box
        box.canvas_background = None
        # A cover's drawing is its background, and themes draw that sparingly for an ink-saver.
        keeps_drawing = box.page_type.name == "cover" and box.background
        box.background = box.background._replace(color=CLEAR) if keeps_drawing else None
        for child in box.children:
            _darken(child)


def _darken(box: Any) -> None:
    box = getattr(box, "_box", box)
    if box.element_tag in ("html", "body"):
        box.background = None
    if isinstance(box, boxes.TextBox):
        if _lightness(box.style["color"]) > LIGHTEST_INK:
            box.style = box.style.copy()
            box.style["color"] = BLACK
    elif isinstance(box, boxes.ReplacedBox) and box.style["opacity"] < 1:
        # WeasyPrint would draw it in a form with its tag inside, where the tag tree does not reach.
        box.own_opacity, box.style = box.style["opacity"], box.style.copy()
        box.style["opacity"] = 1
    elif not _has_dark_ground(box):
        for child in box.children:
            _darken(child)


def _has_dark_ground(box: Any) -> bool:
    ground = getattr(box, "background", None)
    if not ground:
        return False
    is_dark = ground.color.alpha > 0.5 and _lightness(ground.color) <= LIGHTEST_INK
    return bool(is_dark or any(layer.image and layer.repeat != ("no-repeat", "no-repeat") for layer in ground.layers))


def _lightness(color: Any) -> float:
    red, green, blue = (part or 0 for part in color.to("srgb").coordinates)
    return float(0.299 * red + 0.587 * green + 0.114 * blue)
