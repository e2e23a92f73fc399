"""Draws the pictures that run to a page's edges. This works on WeasyPrint's private boxes and drawing.

They always cover the bleed too, so a screen shows what is left of the printed page once it is trimmed.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from weasyprint import Page
from weasyprint.draw import draw_replacedbox
from weasyprint.formatting_structure import boxes

from rulepress.book.model import Block
from rulepress.diagnostics import Problem, Report
from rulepress.game.geometry import PIXELS_A_MM
from rulepress.layout.engine.makeup.art import picture_in
from rulepress.pdf.joining.model import STAYS_PUT

AROUND_TITLE, AROUND_CAPTION = 5 * PIXELS_A_MM, 2 * PIXELS_A_MM
PALE = 0.3
"""The opacity of such a picture in an ink-saver."""


class PictureArea(NamedTuple):
    left: float
    top: float
    width: float
    height: float


@dataclass(frozen=True)
class EdgeFrame:
    covered: PictureArea
    """What the picture is scaled to cover, which is two pages for a spread."""
    shown: PictureArea
    window: PictureArea | None
    """Is cut out of the picture, so that words there stand on plain paper."""


def _blocks(page: Page) -> list[Any]:
    """Those that the make-up has put on the page."""
    bodies = page._page_box.children[0].children
    return [block for body in bodies for text_flow in body.children for block in text_flow.children]


def edge_figures(page: Page) -> list[Any]:
    return [block for block in _blocks(page) if getattr(block, "edge", "")]


def covered_margins(page: Page) -> tuple[str, ...]:
    """Which of "top" and "bottom" have a picture in place of the running head or the folio."""
    return tuple(sorted({side for figure in edge_figures(page) for side in _sides(figure)}))


def report_fillers(pages: Sequence[Page], blocks: Sequence[Block], report: Report) -> None:
    """Tells of each filler among the blocks that found no room on these pages."""
    fillers = [block for block in blocks if block.kind == "art" and 'data-place="filler"' in block.html]
    if not fillers:
        return
    roots = dict.fromkeys(page._page_box.children[0].element for page in pages)
    figures = [figure for root in roots for figure in root.iterfind(".//figure[@data-place='filler']")]
    for block, figure in zip(fillers, figures, strict=False):
        if "aria-hidden" in figure.attrib:
            hint = "It needs 25 mm under the last line. To print it, add or cut some text, or take `.filler` away."
            message = "this filler is left out, because the text leaves no room for it"
            report.extend([Problem("warning", message, block.at, hint, "fillers left out", is_advice=True)])


def is_covered(margin_box: Any, covered: Sequence[str]) -> bool:
    return len(covered) == 2 or any(side in margin_box.at_keyword for side in covered)


def _sides(figure: Any) -> tuple[str, ...]:
    if figure.edge in ("top", "opener") and "data-fills-page" not in figure.element.attrib:
        return ("top",)
    return ("bottom",) if figure.edge == "bottom" else ("top", "bottom")


def frame_pictures(pages: Sequence[Page], bleed: float) -> None:
    """`bleed` is in millimetres."""
    for page in pages:
        for figure in edge_figures(page):
            picture_in(figure).edge_frame = _frame(page, figure, bleed * PIXELS_A_MM)
            box = page._page_box
            box.children = [
                child
                for child in box.children
                if not (isinstance(child, boxes.MarginBox) and is_covered(child, _sides(figure)))
            ]


def _frame(page: Page, figure: Any, bleed: float) -> EdgeFrame:
    picture, sides = picture_in(figure), _sides(figure)
    top = -bleed if "top" in sides else picture.content_box_y()
    bottom = page.height + bleed if "bottom" in sides else picture.content_box_y() + picture.height
    covered = shown = PictureArea(-bleed, top, page.width + 2 * bleed, bottom - top)
    if figure.edge in ("spread", "right half"):
        left = shown.left - (page.width if figure.edge == "right half" else 0)
        covered = shown._replace(left=left, width=shown.width + page.width)
    words, margin = None, AROUND_CAPTION
    if figure.edge == "opener":
        words, margin = next((block for block in _blocks(page) if block.element_tag == "h1"), None), AROUND_TITLE
    elif len(sides) == 2:
        words = next((child for child in figure.children if child.element_tag == "figcaption"), None)
    if words is None:
        return EdgeFrame(covered, shown, None)
    left, head = words.border_box_x() - margin, words.border_box_y() - margin
    foot = words.border_box_y() + words.border_height() + margin
    if len(sides) == 1:
        foot = bottom + margin
    return EdgeFrame(covered, shown, PictureArea(left, head, words.border_width() + 2 * margin, max(0, foot - head)))


def _draw_in_its_box(stream: Any, box: Any) -> None:
    opacity = getattr(box, "own_opacity", 1)
    if opacity == 1:
        draw_replacedbox(stream, box)
        return
    form = stream.add_group(box.border_box_x(), box.border_box_y(), box.border_width(), box.border_height())
    draw_replacedbox(form, box)
    with stream.stacked():
        stream.set_alpha(opacity, stroke=True, fill=True)
        stream.draw_x_object(form.id)


def draw_picture(is_pale: bool, stream: Any, box: Any) -> None:
    frame: EdgeFrame | None = getattr(box, "edge_frame", None)
    if frame is None:
        _draw_in_its_box(stream, box)
        return
    covered, shown = frame.covered, frame.shown
    ratio = float(box.element.get("data-ratio"))
    width = max(covered.width, covered.height * ratio)
    # In a form of its own, a drawing's gradients and patterns stay with it.
    form = stream.add_group(*shown)
    form.transform(e=covered.left + (covered.width - width) / 2, f=covered.top + (covered.height - width / ratio) / 2)
    box.replacement.draw(form, width, width / ratio, box.style)
    if not is_pale:
        del form.extra["Group"]
    with stream.stacked():
        if frame.window:
            # The window moves with the text, so this clip is wider than any gutter.
            margin = shown.width
            stream.rectangle(-margin, shown.top - margin, 3 * margin, shown.height + 2 * margin)
            stream.rectangle(*frame.window)
            stream.clip(even_odd=True)
            stream.end()
        stream.stream.append(STAYS_PUT)
        stream.set_alpha(PALE if is_pale else 1, stroke=True, fill=True)
        stream.draw_x_object(form.id)
