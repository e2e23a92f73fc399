"""Reads what a book needs from a unit's pages, and takes their decorations away."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from weasyprint import CSS, Page
from weasyprint.formatting_structure import boxes

from rulepress.layout.engine.measuring.guarantee import depends_on_side
from rulepress.layout.engine.pictures.edges import covered_margins
from rulepress.layout.engine.press import Press
from rulepress.layout.engine.writing.decorations import SIDES, emptied_html, shows_running_element, text_areas
from rulepress.layout.engine.writing.slots import cited_by
from rulepress.layout.page_summary import NamedString, Origin, PageKind, PageSummary
from rulepress.pdf.joining.model import POINTS_A_PIXEL, Bookmark, Landmarks

BREAKS_TO_A_SIDE = ("left", "right", "recto", "verso")


@dataclass(frozen=True)
class UnitSummary:
    pages: tuple[PageSummary, ...]
    empty_html: str | None = None
    """The HTML that its decorations is made from. None if its pages are complete."""
    needs_its_place: bool = False
    """An author's styles make its pages depend on their numbers."""
    needs_its_side: bool = False
    """Something stands in the outer margin."""


def summarize_whole(pages: Sequence[Page]) -> UnitSummary:
    """For pages that are complete as they are, wherever they lie."""
    return UnitSummary(
        tuple(_summarize_page(page, dict.fromkeys(SIDES, page._page_box.margin_left), []) for page in pages)
    )


def summarize_and_strip(press: Press, pages: Sequence[Page], styles: Sequence[CSS]) -> UnitSummary:
    empty_html = emptied_html(pages[0])
    areas = text_areas(press, empty_html, styles, [_kind(page) for page in pages])
    needs_its_place = not all(_only_mirrored(area) for area in areas)
    strip_decorations(pages)
    summaries = []
    for page, area in zip(pages, areas, strict=True):
        box = page._page_box
        inside = list(_all_below(box.children[0]))
        needs_its_place |= isinstance(box.children[-1], boxes.MarginBox) or any(map(_needs_its_place, inside))
        summaries.append(_summarize_page(page, {side: left for side, (left, *_) in area.items()}, inside))
    return UnitSummary(tuple(summaries), empty_html, needs_its_place, any(map(depends_on_side, pages)))


def strip_decorations(pages: Sequence[Page]) -> None:
    for page in pages:
        box = page._page_box
        box.background = None
        box.children = [
            child for child in box.children if not isinstance(child, boxes.MarginBox) or shows_running_element(child)
        ]


def _only_mirrored(area: Mapping[str, tuple[float, ...]]) -> bool:
    return all(abs(left - right) < 0.01 for left, right in zip(area["left"][1:], area["right"][1:], strict=True))


def _all_below(box: Any) -> Iterator[Any]:
    waiting = list(reversed(box.children))
    while waiting:
        child = waiting.pop()
        yield (child := getattr(child, "_box", child))
        waiting += reversed(child.children)


def _needs_its_place(box: Any) -> bool:
    if box.missing_link:  # Its content counts pages.
        return True
    if box.element_tag == "figure" and box.element.get("data-place") == "spread":
        return True
    if not isinstance(box, boxes.BlockLevelBox):
        return False
    return box.style["break_before"] in BREAKS_TO_A_SIDE or box.style["break_after"] in BREAKS_TO_A_SIDE


def _kind(page: Page) -> PageKind:
    page_type = page._page_box.page_type
    return PageKind(page_type.name, page_type.index, page_type.blank, page_type.groups, covered_margins(page))


def _summarize_page(page: Page, left_margins: Mapping[str, float], inside: Sequence[Any]) -> PageSummary:
    def point(x: float, y: float) -> tuple[float, float]:
        return x * POINTS_A_PIXEL, (page.height - y) * POINTS_A_PIXEL

    box = page._page_box
    anchors = {id: point(x, y) for id, (x, y, *_) in page.anchors.items()}
    bookmarks = [Bookmark(level, title, *point(*at), state == "open") for level, title, at, state in page.bookmarks]
    return PageSummary(
        kind=_kind(page),
        width=page.width,
        height=page.height,
        text_width=box.border_width(),
        laid_at=box.margin_left,
        left_margins=left_margins,
        strings=tuple(_strings(box, inside)),
        landmarks=Landmarks(anchors, tuple(bookmarks)),
        cites=tuple(id for inner in inside if (id := cited_by(inner))),
        origins=tuple(_origins(inside)),
        text="".join(inner.text for inner in inside if isinstance(inner, boxes.TextBox)),
    )


def _origins(inside: Sequence[Any]) -> Iterator[Origin]:
    block = None
    for box in inside:
        if isinstance(box, boxes.BlockLevelBox | boxes.TableRowBox) and box.element is not None:
            block, line = box.element.get("data-block", block), box.element.get("data-line", "")
            if block and block.isdecimal() and line.isdecimal():
                sides = box.border_box_x(), box.border_box_y(), box.border_width(), box.border_height()
                yield Origin(int(block[:9]), int(line[:9]), *map(round, sides))


def _strings(page: Any, inside: Sequence[Any]) -> Iterator[NamedString]:
    opening = [page.children[0]]
    while opening[-1].children:
        opening.append(opening[-1].children[0])
    for box in [page.children[0], *inside]:
        if box.string_set and box.string_set != "none":
            opens_page = any(box is first for first in opening)
            for name, text in box.string_set:
                yield NamedString(name, text, box.element.get("id", ""), opens_page)
