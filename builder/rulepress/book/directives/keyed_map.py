"""`::map`: a picture with keys that lead to the headings of their numbers."""

import math
import re
from dataclasses import dataclass
from itertools import combinations

from rulepress.book.anchors import MAP_KEY
from rulepress.book.directives.request import Request
from rulepress.book.figures import found_picture
from rulepress.book.parts import Fragment
from rulepress.diagnostics import nearest

SETTINGS = ("title", "alt", "size")
SIZES = ("column", "wide", "page")
KEY_WIDTH = 5.6
"""Millimetres, as in art.css."""
ROOM_FOR_TITLE, ROOM_FOR_CAPTION = 52, 14
"""Millimetres of the page's height that a map leaves free, so that it can stand under a chapter's title."""
EXAMPLE = "Write it as `::map art/barrow.png 1=18%,20% 2=40%,65%`: each key is so far across, and so far down."
_POINT = re.compile(r"(\d{1,3}(?:\.\d+)?)%?, ?(\d{1,3}(?:\.\d+)?)%?")


@dataclass(frozen=True)
class MapKey:
    label: str
    across: float
    down: float
    """Both in percent of the picture."""


def parts(request: Request) -> list[Fragment]:
    scope, path = request.scope, request.subject.strip('"“”<>')
    keys = [_key(request, name, value) for name, value in request.settings.items() if name not in SETTINGS]
    if not path:
        raise request.fault("`::map` names no picture", hint=EXAMPLE)
    if stray := re.search(r"\S*[%=]\S*", path.partition(" ")[2]):
        raise request.fault(f"`{stray[0]}` is not a key with its place", stray[0], EXAMPLE)
    size = request.settings.get("size", "column" if request.is_nested else "wide").lower()
    if size not in SIZES:
        raise request.fault(f"a map has no size `{size}`", "size=", nearest(size, SIZES, "sizes"))
    if size == "page" and request.is_nested:
        raise request.fault("this map takes a whole page, so it cannot stand in a box or list", hint="Move it out.")
    if not (found := found_picture(path, request.at_text(path), scope, is_needed=True)):
        return []
    (url, picture), page = found, scope.setting.geometry
    tallest = max(page.text_height / 2, page.text_height - (ROOM_FOR_CAPTION if size == "page" else ROOM_FOR_TITLE))
    widest = tallest * picture.ratio
    width = min(widest, page.column_width if size == "column" else page.text_width)
    _keep_apart(request, keys, width, width / picture.ratio)
    title = request.settings.get("title", "")
    alt = request.settings.get("alt") or title or scope.setting.labels["map"]
    return [
        Fragment("map.html", {"url": url, "alt": alt, "title": title, "size": size, "widest": widest, "keys": keys})
    ]


def _key(request: Request, name: str, value: str) -> MapKey:
    if not re.fullmatch(MAP_KEY, name):
        hint = nearest(name, SETTINGS, "settings") + " A key is like 7, 12a or B3."
        raise request.fault(f"`::map` has no setting `{name}`", f"{name}=", hint)
    typed = re.search(rf"\s({name})=", request.at.quote, re.IGNORECASE)
    label, point = typed[1] if typed else name, _POINT.fullmatch(value)
    if not point:
        raise request.fault(f"`{value}` is no place for key {label}", f"{label}={value}", EXAMPLE)
    if max(float(point[1]), float(point[2])) > 100:
        raise request.fault(f"key {label} is off the map", f"{label}={value}", "Both figures go from 0% to 100%.")
    return MapKey(label, float(point[1]), float(point[2]))


def _keep_apart(request: Request, keys: list[MapKey], width: float, height: float) -> None:
    for one, other in combinations(keys, 2):
        apart = math.hypot((one.across - other.across) * width / 100, (one.down - other.down) * height / 100)
        if apart < KEY_WIDTH * 0.9:
            hint = "Move them apart, or make the map larger with `size=page`."
            raise request.fault(f"key {other.label} would cover key {one.label}", f" {other.label}=", hint)
