"""Readies a chapter's art for the page. The make-up then takes it out of the text and finds it its room."""

import math
from typing import Literal

from rulepress.book.scope import Scope
from rulepress.game.bleed import USUAL_BLEED
from rulepress.game.geometry import Geometry
from rulepress.markdown.elements import Element, is_empty, line_in, make, text_of
from rulepress.markdown.front_matter import FrontMatter

TALLEST_BAND, TALLEST_OPENER = 0.55, 0.5
"""Shares of the page's height. A taller picture is cropped."""
TITLE_LETTER, TITLE_LINE, TITLE_ORNAMENT = 7.5, 13, 16
"""Generous millimetres, to keep room for the title at the foot of an opener that fills its page."""


def fit_art(root: Element, page: Geometry) -> None:
    for figure in root.xpath("./figure[@data-place]"):
        _size(figure, figure.get("data-place"), page)
    for filler in root.xpath("./figure[@data-place='filler']"):
        _move_to_the_end(filler)
    for figure in root.xpath("./figure[@data-place]"):
        following = figure.getnext()
        ends_chapter = following is None or (following.tag == "h1" and figure.getprevious() is not None)
        if ends_chapter and figure.get("data-place") in ("filler", "bleed", "spread"):
            figure.addnext(_page_break(figure))


def start_of(root: Element, front: FrontMatter, scope: Scope) -> tuple[bool | None, Literal["", "left", "right"]]:
    """Whether the chapter starts a page, if anything decides that, and on which side."""
    usual = scope.edition.book.chapter_start
    places = root.xpath("./*[position() <= 2]/@data-place")
    if front.side:
        return True, front.side
    if root.xpath("./*[1][@data-place='spread']"):
        return True, "left"
    if front.new_page is False and "opener" not in places:
        return False, ""
    if usual in ("left", "right"):
        return True, usual
    if front.new_page or usual == "page" or {"opener", "top", "bleed"} & set(places):
        return True, ""
    return (False if usual == "run-on" else None), ""


def _size(figure: Element, place: str, page: Geometry) -> None:
    """The picture's box is the part of it that lies within the margins."""
    picture = figure.find(".//img")
    if place in ("top", "bottom", "opener"):
        whole = (page.width + 2 * USUAL_BLEED) / float(picture.get("data-ratio")) - USUAL_BLEED
        tallest = page.height * (TALLEST_OPENER if place == "opener" else TALLEST_BAND)
        height = min(whole, tallest) - (page.bottom if place == "bottom" else page.top)
        picture.set("style", f"height: {max(height, 1):.2f}mm")
    if place == "bottom" and (caption := figure.find("figcaption")) is not None:
        figure.insert(0, caption)
    if place == "opener" and float(picture.get("data-ratio")) < 1:
        title = figure.getnext()
        figure.set("data-fills-page", "")
        lines = math.ceil(len(text_of(title)) * TITLE_LETTER / page.text_width)
        picture.set("style", f"height: {max(page.text_height - TITLE_ORNAMENT - lines * TITLE_LINE, 1):.2f}mm")
        title.addnext(_page_break(figure))


def _move_to_the_end(filler: Element) -> None:
    """Of its chapter, or of the text before a page break."""
    last = filler
    for following in filler.itersiblings():
        is_title = following.tag == "h1" and next(filler.itersiblings("h1", preceding=True), None) is not None
        if is_title or ("page-break" in following.classes and is_empty(following)):
            break
        last = following
    if last is not filler:
        last.addnext(filler)


def _page_break(beside: Element) -> Element:
    element = make("div", classes="page-break")
    element.set("data-line", str(line_in(beside)))
    return element
