"""Sets pictures as figures, and a labelled placeholder where one is missing."""

import base64
import binascii
import re
from difflib import get_close_matches
from urllib.parse import unquote

from rulepress.book.order import readable, stem
from rulepress.book.scope import Scope
from rulepress.diagnostics import Position
from rulepress.formula.secrecy import condition_of
from rulepress.markdown.elements import Element, line_in, make, text_of
from rulepress.source.layers import has_hidden_layers, layer_names, without_layers
from rulepress.source.metadata import cleaned_data_url
from rulepress.source.pictures import Picture, find_picture, identify, picture_url

OUT_OF_THE_TEXT = ("bleed", "spread", "top", "bottom", "filler")
PLACES = ("wide", "page", "left", "right", *OUT_OF_THE_TEXT)
KNOWN_CLASSES = (*PLACES, "wrap", "icon")
SIZES = ("width", "height")
_BRACES = re.compile(r"\)\{([^{}]*)\}")
_WIDTH = re.compile(r"(\d{1,4}(?:\.\d+)?|\.\d+) ?(%|px|mm|cm|in|pt|em)?", re.IGNORECASE)


def set_pictures(root: Element, scope: Scope) -> None:
    for picture in list(root.iter("img")):
        written = picture.get("src", "")
        at = scope.source.find(unquote(written)[:80], line_in(picture))
        name = scope.setting.labels["picture"] if written.startswith("data:") else readable(stem(unquote(written)))
        picture.set(
            "alt", picture.get("alt", "").strip() or picture.get("title") or name or scope.setting.labels["picture"]
        )
        found = None
        with scope.report.collecting():
            found = found_picture(written, at, scope)
        _check_classes(picture, at, scope)
        _check_size(picture, at, scope)
        height = _WIDTH.fullmatch(picture.attrib.pop("height", ""))
        if found:
            picture.set("src", found[0])
            if height and height[2] != "%" and "width" not in picture.attrib:
                picture.set("width", f"{min(float(height[1]) * found[1].ratio, 9999):.2f}{height[2] or ''}")
            if {*OUT_OF_THE_TEXT, "wrap"} & set(picture.classes):
                picture.set("data-ratio", f"{max(found[1].ratio, 0.001):.4f}")
        figure = _figure(picture)
        if not found:
            picture.tag, picture.text = "span", f"{scope.setting.labels['missing_picture']}: {picture.get('alt')}"
            picture.attrib.clear()
            picture.classes.add("placeholder")
            if figure is not None:
                figure.classes -= PLACES


def refuse(scope: Scope, message: str, at: Position, hint: str) -> None:
    """What a picture asks for in vain is an error. In HTML it was written for a site's own styles, and is passed by."""
    if re.search(r"<img\b", at.quote, re.IGNORECASE) or "{:" in at.quote:
        scope.report.warn(message, at, hint)
    else:
        scope.report.error(message, at, hint)


def _check_size(picture: Element, at: Position, scope: Scope) -> None:
    sizes = {name: size for name in SIZES if (size := picture.get(name, "auto")) not in ("", "auto")}
    fixed = next((name for name in picture.classes if name in (*OUT_OF_THE_TEXT, "icon")), None)
    for name, size in sizes.items():
        if not _WIDTH.fullmatch(size) or (name == "height" and size.endswith("%")):
            hint = "Write a share or a length: width=50% or width=6cm." if name == "width" else "Write height=4cm."
            refuse(scope, f"`{size}` is no {name}", at, hint)
        elif fixed and size != "100%":
            refuse(scope, f"`.{fixed}` decides this picture's size, so `{name}` does nothing", at, "Delete one.")
    braces = _BRACES.search(at.quote, at.column - 1)
    for name in re.findall(r"(\w+)=", braces[1] if braces else ""):
        if name not in SIZES and (close := get_close_matches(name.lower(), SIZES, n=1, cutoff=0.7)):
            refuse(scope, f"a picture has no setting `{name}`", at, f"Did you mean `{close[0]}`?")


def _check_classes(picture: Element, at: Position, scope: Scope) -> None:
    def tell(name: str, message: str, hint: str) -> None:
        column = at.quote.find(f".{name}", at.column - 1)
        refuse(scope, message, at.shifted(column + 1 - at.column) if column >= 0 else at, hint)

    classes = list(picture.classes)
    places = [name for name in classes if name in (*PLACES, "icon")]
    if len(places) > 1 and ({*OUT_OF_THE_TEXT, "icon"} & set(places) or {"left", "right"} <= set(places)):
        tell(places[1], f"a picture cannot be both `.{places[0]}` and `.{places[1]}`", "Delete one.")
        picture.classes -= places[1:]
    if "wrap" in classes and not {"left", "right"} & set(picture.classes):
        tell("wrap", "`.wrap` needs a side for the picture", "Write {.left .wrap} or {.right .wrap}.")
        picture.classes.discard("wrap")
    for name in classes:
        close = name not in KNOWN_CLASSES and get_close_matches(name.lower()[:40], KNOWN_CLASSES, n=1, cutoff=0.78)
        # An author's own styles may give any class a meaning.
        if close and not scope.edition.game.folder.files("theme", (".css",)):
            tell(name, f"`.{name}` does nothing to a picture", f"Did you mean `.{close[0]}`?")


def found_picture(written: str, at: Position, scope: Scope, is_needed: bool = False) -> tuple[str, Picture] | None:
    """Its address in a page, and its shape. One that is missing is a warning, unless no placeholder will show it."""

    def tell(message: str, hint: str, kind: str = "") -> None:
        if is_needed:
            scope.report.error(message, at, hint)
        else:
            scope.report.warn(message, at, hint, kind)

    folder, hint = scope.edition.game.folder, "Put the file in the game's folder, and give its path from this chapter."
    if written.startswith("data:"):
        name, url, data = "the embedded picture", written, _embedded(written)
    elif re.match(r"\w+:|//", written):
        tell(f"the picture `{written}` is not fetched from the web", hint, "remote pictures")
        return None
    elif path := find_picture(folder, unquote(written), scope.source.path):
        name, url, data = path, picture_url(path), folder.data(path, at)
    else:
        tell(f"there is no picture `{unquote(written)}` in the game's folder", hint, "missing pictures")
        return None
    if picture := identify(data, name, at, whole=True):
        if not picture.width:
            return _drawing_url(url, data, name, at, scope), picture
        return cleaned_data_url(url) if url.startswith("data:") else url, picture
    tell(f"`{name}` is damaged, or not a picture", "Save it again as PNG, JPEG, WebP or SVG.")
    return None


def _drawing_url(url: str, data: bytes, name: str, at: Position, scope: Scope) -> str:
    """A layer's name may be a mark of secrecy. Without some of its layers, a drawing is no longer its file."""
    if has_hidden_layers(data):
        scope.report.note(f"the hidden layers of `{name}` are left out", at, "hidden layers")
    audience, hint = scope.edition.audience, f'In `{name}`, call that layer "TAG only", hide it, or rename it.'
    tags = audience.known["tag"]
    conditions = {layer: condition_of(layer, tags, at, hint) for layer in (layer_names(data) if tags else ())}
    if others := [layer for layer, condition in conditions.items() if condition and not condition.is_met(audience, at)]:
        url = f"data:image/svg+xml;base64,{base64.b64encode(without_layers(data, others)).decode()}"
    return cleaned_data_url(url) if url.startswith("data:") else url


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
    if "icon" in picture.classes:
        return None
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
        if "wrap" in picture.classes:
            figure.classes.add("wrap")
            picture.set("data-wrap", "")
        if caption:
            figure.append(make("figcaption", caption))
    return figure
