"""Marks a chapter's art: its opener, the pictures that run to the edges, and its fillers, each with a `data-place`."""

from rulepress.book.figures import OUT_OF_THE_TEXT, found_picture, refuse
from rulepress.book.scope import Scope
from rulepress.markdown.elements import Element, line_in, make, text_of
from rulepress.markdown.front_matter import FrontMatter


def mark_art(root: Element, front: FrontMatter, scope: Scope) -> None:
    for figure in list(root.iter("figure")):
        place = next((place for place in OUT_OF_THE_TEXT if place in figure.classes), None)
        if not place or figure.find(".//img[@data-ratio]") is None:
            continue
        if figure.getparent() is root:
            figure.set("data-place", place)
            figure.find(".//img").attrib.pop("style", None)
        else:
            message = f"a `.{place}` picture cannot stand in a box, list, table or entry"
            at = scope.source.find(f".{place}", line_in(figure))
            refuse(scope, message, at, f"Give it a paragraph of its own outside, or delete `.{place}`.")
    _add_opener(root, front, scope)
    for title in root.xpath("./*[1][@data-place]/following-sibling::*[1][self::h1]"):
        title.classes.add("after-art")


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
    figure, picture = make("figure"), make("img")
    alt = str(front.keys.get("opener_alt") or text_of(title))
    picture.attrib.update({"src": url, "alt": alt, "data-ratio": f"{shape.ratio:.4f}"})
    figure.append(picture)
    figure.set("data-line", str(written.at.line))
    figure.set("data-place", "opener")
    root[:0] = [figure, title]
