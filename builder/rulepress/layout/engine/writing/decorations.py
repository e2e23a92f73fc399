"""Lays out pages that hold nothing but their decorations: all that `@page` rules put round the text."""

import copy
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any
from xml.etree.ElementTree import Element, tostring

from weasyprint import CSS, Page, layout
from weasyprint.formatting_structure import boxes
from weasyprint.layout.page import PageType, make_page, set_page_type_computed_styles

from rulepress.layout.engine.pictures.edges import is_covered
from rulepress.layout.engine.press import Press
from rulepress.layout.engine.swapping import swapped
from rulepress.layout.page_summary import AskedStrings, PageDecoration, PageKind, side_of

SIDES = ("left", "right")


def emptied_html(page: Page) -> str:
    """The HTML that a page came from, with nothing left but its styles."""
    root = page._page_box.children[0].element
    empty_html = Element("html", root.attrib)
    empty_html.extend(element for element in root.iter() if element.tag in ("style", "link"))
    for index, element in enumerate(empty_html):
        empty_html[index] = copy.copy(element)
        empty_html[index].tail = None
    return f"<!doctype html>{tostring(empty_html, encoding='unicode', method='html')}"


def shows_running_element(box: Any) -> bool:
    """Such a margin box needs the unit's own boxes, so it stays with the unit."""
    content = box.style["content"]
    return not isinstance(content, str) and any(kind == "element()" for kind, _ in content)


def _is_head_over_title(box: Any, decoration: PageDecoration) -> bool:
    """A chapter that runs on may happen to open a page, which `@page :first` does not select."""
    content = box.style["content"]
    return (
        decoration.kind.index > 0
        and any(string.name == "chapter" and string.opens_page for string in decoration.strings.here)
        and box.at_keyword.startswith("@top")
        and not isinstance(content, str)
        and any(kind == "string()" for kind, _ in content)
    )


def _empty_page(context: Any, root: Any, html: Any, kind: PageKind, side: str) -> tuple[Any, Any]:
    """A page box, and its counters."""
    page_type = PageType(side, kind.is_blank, kind.name, kind.index, kind.groups)
    set_page_type_computed_styles(page_type, html, context.style_for)
    resume, next_page, is_right, state, remake = context.page_maker[-1]
    state, context.rendered_notes = copy.deepcopy(state), []
    page, _, _ = make_page(context, root.copy_with_children([]), page_type, None, len(context.page_maker), state)
    context.page_maker.append((resume, next_page, is_right, state, remake))
    return page, state[1]


def text_areas(
    press: Press, empty_html: str, styles: Sequence[CSS], kinds: Sequence[PageKind]
) -> list[dict[str, tuple[float, ...]]]:
    """For each kind of page and each side: the left, top, width and height of its text."""
    areas: list[dict[str, tuple[float, ...]]] = []

    def measure(context: Any, root: Any, html: Any, earlier: object) -> Iterator[Any]:
        for kind in kinds:
            pages = {side: _empty_page(context, root, html, kind, side)[0] for side in SIDES}
            areas.append(
                {side: (box.margin_left, box.content_box_y(), box.width, box.height) for side, box in pages.items()}
            )
        return iter(())

    with swapped(layout, "make_all_pages", measure):
        press.layout(empty_html, styles)
    return areas


def lay_out_decorations(
    press: Press,
    empty_html: str,
    styles: Sequence[CSS],
    wanted: Sequence[PageDecoration],
    page_count: int,
    clearance: float,
) -> tuple[list[Page], list[AskedStrings]]:
    """Words in the margins move inwards until they are `clearance` pixels from the head and foot of the page."""
    asked: list[AskedStrings] = [[] for _ in wanted]

    def string(context: Any, page: Any, name: str, keyword: str = "first") -> list[str]:
        found = wanted[context.current_page - 1].strings.value(name, keyword)
        asked[context.current_page - 1].append((name, found[-1] if found else None))
        return [named.text for named in found]

    def pages(context: Any, root: Any, html: Any, earlier: object) -> Iterator[Any]:
        context.get_string_set_for = partial(string, context)
        for decoration in wanted:
            page, counters = _empty_page(context, root, html, decoration.kind, side_of(decoration.number))
            counters["page"] = [decoration.number]
            page.margin_right -= decoration.left_margin - page.margin_left
            page.margin_left = decoration.left_margin
            yield page

    def margin_boxes(context: Any, page: Any, state: Any) -> Iterator[Any]:
        state[1]["pages"] = [page_count]
        decoration = wanted[context.current_page - 1]
        for box in make_margin_boxes(context, page, state):
            is_left_out = is_covered(box, decoration.kind.covered) or _is_head_over_title(box, decoration)
            if not shows_running_element(box) and not is_left_out:
                if clearance:
                    _keep_clear(box, page, clearance)
                yield box

    make_margin_boxes = layout.make_margin_boxes
    with swapped(layout, "make_all_pages", pages), swapped(layout, "make_margin_boxes", margin_boxes):
        laid = list(press.layout(empty_html, styles).pages)
    for page in laid:
        # What hugs the text is drawn with it.
        box = page._page_box
        box.canvas_background = None
        box.border_top_width = box.border_right_width = box.border_bottom_width = box.border_left_width = 0
        box.children = [child for child in box.children if isinstance(child, boxes.MarginBox)]
    return laid, asked


def _keep_clear(box: Any, page: Any, clearance: float) -> None:
    words = [inner for inner in box.descendants() if isinstance(inner, boxes.TextBox)]
    if words:
        top = min(word.position_y for word in words)
        bottom = max(word.position_y + word.height for word in words)
        down = min(clearance - top, page.margin_top - bottom)
        up = min(bottom + clearance - page.margin_height(), top + page.margin_bottom - page.margin_height())
        box.translate(dy=max(0, down) - max(0, up))
