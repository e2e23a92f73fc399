"""Sets pictures as figures, and a labelled placeholder where one is missing."""

import base64
import binascii
import re
from urllib.parse import unquote

from rulepress.book.order import readable, stem
from rulepress.book.scope import Scope
from rulepress.diagnostics import Position
from rulepress.markdown.elements import Element, line_in, make, text_of
from rulepress.source.pictures import find_picture, identify, picture_url

PLACES = ("wide", "page", "left", "right")
_WIDTH = re.compile(r"(\d{1,4}(?:\.\d+)?|\.\d+) ?(%|px|mm|cm|in|pt|em)?", re.IGNORECASE)


def set_pictures(root: Element, scope: Scope) -> None:
    for picture in list(root.iter("img")):
        written = picture.get("src", "")
        at = scope.source.find(unquote(written)[:80], line_in(picture))
        name = scope.setting.labels["picture"] if written.startswith("data:") else readable(stem(unquote(written)))
        picture.set(
            "alt", picture.get("alt", "").strip() or picture.get("title") or name or scope.setting.labels["picture"]
        )
        url = None
        with scope.report.collecting():
            url = _url(written, at, scope)
        if url:
            picture.set("src", url)
        if (width := picture.get("width", "auto")) not in ("", "auto") and not _WIDTH.fullmatch(width):
            scope.report.warn(f"`{width}` is no width", at, "Write a share or a length: width=50% or width=6cm.")
        figure = _figure(picture)
        if not url:
            picture.tag, picture.text = "span", f"{scope.setting.labels['missing_picture']}: {picture.get('alt')}"
            picture.attrib.clear()
            picture.classes.add("placeholder")
            if figure is not None:
                figure.classes -= PLACES


def _url(written: str, at: Position, scope: Scope) -> str | None:
    folder, hint = scope.edition.game.folder, "Put the file in the game's folder, and give its path from this chapter."
    if written.startswith("data:"):
        name, url, data = "the embedded picture", written, _embedded(written)
    elif re.match(r"\w+:|//", written):
        scope.report.warn(f"the picture `{written}` is not fetched from the web", at, hint, "remote pictures")
        return None
    elif path := find_picture(folder, unquote(written), scope.source.path):
        name, url, data = path, picture_url(path), folder.data(path, at)
    else:
        scope.report.warn(
            f"there is no picture `{unquote(written)}` in the game's folder", at, hint, "missing pictures"
        )
        return None
    if identify(data, name, at, whole=True):
        return url
    scope.report.warn(f"`{name}` is damaged, or not a picture", at, "Save it again as PNG, JPEG, WebP or SVG.")
    return None


def _embedded(url: str) -> bytes:
    try:
        return base64.b64decode(unquote(url.partition(";base64,")[2]))
    except (binascii.Error, ValueError):
        return b""


def _figure(picture: Element) -> Element | None:
    """A picture alone in its paragraph, or one that asks for a place, becomes a figure."""
    width = _WIDTH.fullmatch(picture.attrib.pop("width", ""))
    size = f"width: {width[1]}{width[2] or 'px'}" if width else ""
    caption = picture.attrib.pop("title", "")
    holder = picture.getparent()
    whole = holder if holder.tag == "a" and len(holder) == 1 and not text_of(holder) else picture
    holder = whole.getparent()
    places = [place for place in PLACES if place in picture.classes]
    if holder.tag == "p" and len(holder) == 1 and not text_of(holder):
        figure = holder
        figure.tag = "figure"
    elif holder.tag == "p" and (places or caption):
        holder.addprevious(figure := make("figure"))
        whole.addprevious(rest := make("span"))
        rest.tail, whole.tail = whole.tail, None
        rest.drop_tag()
        figure.append(whole)
    elif holder.tag == "figure":
        figure = holder
    elif caption and holder.tag in ("li", "dd", "td", "th", "div", "blockquote"):
        whole.addprevious(figure := make("figure"))
        figure.tail, whole.tail = whole.tail, None
        figure.append(whole)
    else:
        figure = None
        whole.tail = f" {caption} {whole.tail or ''}" if caption else whole.tail
    if size:
        (figure if {"left", "right"} & set(places) and figure is not None else picture).set("style", size)
    if figure is not None:
        figure.classes |= places
        picture.classes -= places
        if caption:
            figure.append(make("figcaption", caption))
    return figure
