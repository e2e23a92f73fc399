"""`::map`: a picture with keys that lead to their headings."""

import re
from dataclasses import dataclass
from itertools import combinations
from math import hypot

from rulepress.book.anchors import LONGEST_KEY
from rulepress.book.directives.hexes import HEIGHT, HexGrid, grid_of
from rulepress.book.directives.request import Request
from rulepress.book.figures import found_picture
from rulepress.book.parts import Fragment
from rulepress.diagnostics import nearest

SETTINGS = ("title", "alt", "size", "hexes")
SIZES = ("column", "wide", "page")
KEY_WIDTH, LETTER_WIDTH, NARROWEST_HEX = 5.6, 1.6, 9
"""Millimetres, as in art.css."""
NUMBER_ABOVE_CENTRE = 0.46 * HEIGHT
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

    @property
    def width(self) -> float:
        return KEY_WIDTH if len(self.label) <= 2 else round(2.4 + LETTER_WIDTH * len(self.label), 1)


def parts(request: Request) -> list[Fragment]:
    scope, path = request.scope, request.subject.strip('"“”<>')
    grid = grid_of(request)
    keys = [_key(request, name, value, grid) for name, value in request.settings.items() if name not in SETTINGS]
    if not path and not grid:
        raise request.fault("`::map` names no picture", hint=EXAMPLE)
    if stray := re.search(r"\S*[%=]\S*", path.partition(" ")[2]):
        raise request.fault(f"`{stray[0]}` is not a key with its place", stray[0], EXAMPLE)
    size = request.settings.get("size", "column" if request.is_nested else "wide").lower()
    if size not in SIZES:
        raise request.fault(f"a map has no size `{size}`", "size=", nearest(size, SIZES, "sizes"))
    if size == "page" and request.is_nested:
        raise request.fault("this map takes a whole page, so it cannot stand in a box or list", hint="Move it out.")
    if grid and not path:
        url, ratio = "", grid.width / grid.height
    elif found := found_picture(path, request.at_text(path), scope):
        url, ratio = found[0], found[1].ratio
    else:
        return []
    page = scope.setting.geometry
    tallest = max(page.text_height / 2, page.text_height - (ROOM_FOR_CAPTION if size == "page" else ROOM_FOR_TITLE))
    widest = tallest * ratio
    width = min(widest, page.column_width if size == "column" else page.text_width)
    _keep_apart(request, keys, width, width / ratio)
    title = request.settings.get("title", "")
    data = {
        "url": url,
        "alt": request.settings.get("alt") or title or scope.setting.labels["map"],
        "title": title,
        "size": size,
        "widest": widest,
        "width": width,
        "ratio": ratio,
        "keys": keys,
        "grid": grid,
        "numbers": _hex_numbers(request, grid, width) if grid else [],
    }
    return [Fragment("map.html", data)]


def _hex_numbers(request: Request, grid: HexGrid, width: float) -> list[MapKey]:
    if (across := 4 * width / grid.width) < NARROWEST_HEX:
        hint = "Use fewer hexes, `size=page` or larger paper."
        raise request.fault(f"these hexes would be {across:.0f} mm wide, too small for their numbers", "hexes=", hint)
    return [MapKey(number, *grid.in_percent(x, y - NUMBER_ABOVE_CENTRE)) for number, (x, y) in grid.centres.items()]


def _key(request: Request, name: str, value: str, grid: HexGrid | None) -> MapKey:
    typed = re.search(rf"\s({re.escape(name)})=", request.at.quote, re.IGNORECASE)
    label, point = typed[1] if typed else name, _POINT.fullmatch(value)
    centre = grid.centres.get(value) if grid else None
    if grid and not centre and value.isdecimal():
        hint = f"Its hexes go from 0101 to {max(grid.centres)}: the column, then the row."
        raise request.fault(f"this map has no hex {value}", f"{label}={value}", hint)
    if not point and not centre and name.isalpha() and len(name) > 2 and "%" not in value:
        hint = nearest(name, SETTINGS, "settings") + " A key has its place: 7=18%,20%."
        raise request.fault(f"`::map` has no setting `{name}`", f"{label}=", hint)
    if len(label) > LONGEST_KEY:
        raise request.fault(f"the key `{label}` is too long", f"{label}=", f"A key has up to {LONGEST_KEY} characters.")
    if grid and centre:
        return MapKey(label, *grid.in_percent(*centre))
    if not point:
        hint = f"{EXAMPLE} On hexes, a hex's number will do." if grid else EXAMPLE
        raise request.fault(f"`{value}` is no place for key {label}", f"{label}={value}", hint)
    if max(float(point[1]), float(point[2])) > 100:
        raise request.fault(f"key {label} is off the map", f"{label}={value}", "Both figures go from 0% to 100%.")
    return MapKey(label, float(point[1]), float(point[2]))


def _keep_apart(request: Request, keys: list[MapKey], width: float, height: float) -> None:
    for one, other in combinations(keys, 2):
        # Long keys are discs that are drawn out sideways.
        drawn_out = (one.width + other.width) / 2 - KEY_WIDTH
        across = max(0, abs(one.across - other.across) * width / 100 - drawn_out)
        if hypot(across, (one.down - other.down) * height / 100) < KEY_WIDTH * 0.9:
            hint = "Move them apart, or make the map larger with `size=page`."
            raise request.fault(f"key {other.label} would cover key {one.label}", f" {other.label}=", hint)
