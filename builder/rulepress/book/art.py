"""Readies a chapter's art for the page: its opener, the pictures that run to the edges, and its fillers.

Such a figure is marked `data-place`. The make-up takes it out of the text and finds it its room.
"""

import math
from typing import Literal

from rulepress.book.figures import OUT_OF_THE_TEXT, found_picture, refuse
from rulepress.book.scope import Scope
from rulepress.game.bleed import USUAL_BLEED
from rulepress.game.geometry import Geometry
from rulepress.markdown.elements import Element, is_empty, line_in, make, text_of
from rulepress.markdown.front_matter import FrontMatter

TALLEST_BAND, TALLEST_OPENER = 0.55, 0.5
"""Shares of the page's height. A taller picture is cropped."""
TITLE_LETTER, TITLE_LINE, TITLE_ORNAMENT = 7.5, 13, 16
"""Generous millimetres, to keep room for the title at the foot of an opener that fills its page."""


def place_art(root: Element, front: FrontMatter, scope: Scope) -> None:
    for figure in list(root.iter("figure")):
        place = next((place for place in OUT_OF_THE_TEXT if place in figure.classes), None)
        if not place or figure.find(".//img[@data-ratio]") is None:
            continue
        if figure.getparent() is root:
            _place(figure, place, scope.setting.geometry)
        else:
            message = f"a `.{place}` picture cannot stand in a box, list, table or entry"
            at = scope.source.find(f".{place}", line_in(figure))
            refuse(scope, message, at, f"Give it a paragraph of its own outside, or delete `.{place}`.")
    _add_opener(root, front, scope)
    for title in root.xpath("./*[1][@data-place]/following-sibling::*[1][self::h1]"):
        title.classes.add("after-art")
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


def _place(figure: Element, place: str, page: Geometry) -> None:
    """The picture's box is the part of it that lies within the margins."""
    figure.set("data-place", place)
    picture = figure.find(".//img")
    picture.attrib.pop("style", None)
    if place in ("top", "bottom", "opener"):
        whole = (page.width + 2 * USUAL_BLEED) / float(picture.get("data-ratio")) - USUAL_BLEED
        tallest = page.height * (TALLEST_OPENER if place == "opener" else TALLEST_BAND)
        height = min(whole, tallest) - (page.bottom if place == "bottom" else page.top)
        picture.set("style", f"height: {max(height, 1):.2f}mm")
    if place == "bottom" and (caption := figure.find("figcaption")) is not None:
        figure.insert(0, caption)


def _add_opener(root: Element, front: FrontMatter, scope: Scope) -> None:
    written, title = front.keys.get("opener"), root.find("h1")
    if not written or title is None:
        return
    found = None
    with scope.report.collecting():
        found = found_picture(written.strip("![]"), written.at, scope, is_needed=True)
    if not found:
        return
    url, shape = found
    figure, picture, page = make("figure"), make("img"), scope.setting.geometry
    alt = str(front.keys.get("opener_alt") or text_of(title))
    picture.attrib.update({"src": url, "alt": alt, "data-ratio": f"{shape.ratio:.4f}"})
    figure.append(picture)
    figure.set("data-line", str(written.at.line))
    _place(figure, "opener", page)
    root[:0] = [figure, title]
    if shape.ratio < 1:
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
