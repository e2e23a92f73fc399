"""The size of an SVG drawing, and where its named shapes lie."""

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import TypeAlias, cast

from fontTools.misc.transform import Identity, Transform
from lxml import etree

Bounds: TypeAlias = tuple[float, float, float, float]
"""Left, top, right and bottom."""

PIXELS = {"": 1, "px": 1, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96, "pt": 96 / 72, "pc": 16}
NUMBER = r"[-+]?(?:[0-9]{1,12}\.?[0-9]{0,30}|\.[0-9]{1,30})(?:[eE][-+]?[0-9]{1,2})?"
GROUPS = ("svg", "g", "a", "switch")
SHAPES = ("rect", "circle", "ellipse")
"""Not paths: lettering that is turned into a path is named after its words."""
MOST_CLONINGS = 8
NAMING = ("label", "data-name", "aria-label", "id")
"""Inkscape, Illustrator and Affinity each keep the name that the designer typed beside an id of their own."""


@dataclass(frozen=True)
class NamedShape:
    names: tuple[str, ...]
    bounds: Bounds
    line: int


@dataclass(frozen=True)
class Drawing:
    """In CSS pixels."""

    width: float
    height: float
    has_paper_size: bool
    """Its size is given in units of paper. Programs differ on how large a pixel is."""
    shapes: tuple[NamedShape, ...]


def read_drawing(data: bytes) -> Drawing | None:
    """None if it has no size. `data` must be known to be an SVG."""
    root = etree.fromstring(data, etree.XMLParser(resolve_entities=False, no_network=True))
    width, height = size_of_drawing(root)
    has_paper_size = bool(_length(root.get("width")) and re.search("mm|cm|in|pt|pc", root.get("width", "")))
    if width <= 0 or height <= 0:
        return None
    by_id = {f"#{element.get('id')}": element for element in root.iter(etree.Element) if element.get("id")}
    return Drawing(width, height, has_paper_size, tuple(_shapes(root, _viewport(root, width, height), by_id)))


def size_of_drawing(root: etree._Element) -> tuple[float, float]:
    width, height = (_length(root.get(side)) for side in ("width", "height"))
    if box := _view_box(root):
        width = width or (height * box[2] / box[3] if height else box[2])
        height = height or width * box[3] / box[2]
    return width, height


def _numbers(text: str) -> list[float]:
    return [float(number) for number in re.findall(NUMBER, text)]


def _length(text: str | None) -> float:
    match = re.fullmatch(rf"\s*({NUMBER})\s*([a-z]*)\s*", text or "")
    return float(match[1]) * PIXELS.get(match[2], 0) if match else 0


def _view_box(element: etree._Element) -> list[float] | None:
    box = _numbers(element.get("viewBox", ""))
    return box if len(box) == 4 and min(box[2:]) > 0 else None


def _viewport(element: etree._Element, width: float, height: float) -> Transform:
    if not (box := _view_box(element)) or not width or not height:
        return Identity
    across, down = width / box[2], height / box[3]
    fitting = element.get("preserveAspectRatio", "")
    if "none" not in fitting:
        across = down = max(across, down) if "slice" in fitting else min(across, down)
    left = 0 if "xMin" in fitting else 1 if "xMax" in fitting else 0.5
    top = 0 if "YMin" in fitting else 1 if "YMax" in fitting else 0.5
    placed = Identity.translate(left * (width - box[2] * across), top * (height - box[3] * down))
    return placed.scale(across, down).translate(-box[0], -box[1])


def _transformed(outer: Transform, text: str) -> Transform:
    for name, arguments in re.findall(r"([a-zA-Z]{1,9})\s*\(([^()]*)\)", text):
        match name, _numbers(arguments):
            case "matrix", [_, _, _, _, _, _] as numbers:
                outer = outer.transform(numbers)
            case "translate", [x, *y]:
                outer = outer.translate(x, y[0] if y else 0)
            case "scale", [x, *y]:
                outer = outer.scale(x, y[0] if y else x)
            case "rotate", [angle]:
                outer = outer.rotate(math.radians(angle))
            case "rotate", [angle, x, y]:
                outer = outer.translate(x, y).rotate(math.radians(angle)).translate(-x, -y)
            case "skewX", [angle]:
                outer = outer.skew(math.radians(angle), 0)
            case "skewY", [angle]:
                outer = outer.skew(0, math.radians(angle))
    return outer


def _shapes(group: etree._Element, outer: Transform, by_id: Mapping[str, etree._Element]) -> Iterator[NamedShape]:
    for element in group.iterchildren(etree.Element):
        tag, own = etree.QName(element).localname, _transformed(outer, element.get("transform", ""))
        if tag == "svg":
            x, y, width, height = (_length(element.get(key)) for key in ("x", "y", "width", "height"))
            own = own.translate(x, y).transform(_viewport(element, width, height))
        if tag in GROUPS:
            yield from _shapes(element, own, by_id)
        elif (names := names_of(element)) and (found := _original(element, own, by_id)):
            yield NamedShape(names, _bounds(*found), cast(int, element.sourceline))


def _original(
    element: etree._Element, transform: Transform, by_id: Mapping[str, etree._Element]
) -> tuple[etree._Element, Transform] | None:
    """The shape itself, or the one that it is a clone of."""
    for _ in range(MOST_CLONINGS):
        tag = etree.QName(element).localname
        if tag in SHAPES:
            return element, transform
        link = element.get("href") or element.get("{http://www.w3.org/1999/xlink}href", "")
        if tag != "use" or link not in by_id:
            break
        transform = transform.translate(_length(element.get("x")), _length(element.get("y")))
        element = by_id[link]
        transform = _transformed(transform, element.get("transform", ""))
    return None


def names_of(element: etree._Element) -> tuple[str, ...]:
    written = [(str(key).rpartition("}")[2], str(value)) for key, value in element.items()]
    names = [value for wanted in NAMING for key, value in written if key == wanted]
    names += [title.text or "" for title in element.iterchildren("{*}title")]
    # Illustrator writes an underscore in an id as _x5F_.
    return tuple(name.replace("_x5F_", "_") for name in names if name.strip())


def _bounds(element: etree._Element, transform: Transform) -> Bounds:
    def length(*keys: str) -> float:
        return next((_length(element.get(key)) for key in keys if element.get(key)), 0)

    if etree.QName(element).localname == "rect":
        across, down = length("width") / 2, length("height") / 2
        x, y = transform.transformPoint((length("x") + across, length("y") + down))
        half_width = abs(across * transform.xx) + abs(down * transform.yx)
        half_height = abs(across * transform.xy) + abs(down * transform.yy)
    else:
        across, down = length("r", "rx", "ry"), length("r", "ry", "rx")
        x, y = transform.transformPoint((length("cx"), length("cy")))
        half_width = math.hypot(across * transform.xx, down * transform.yx)
        half_height = math.hypot(across * transform.xy, down * transform.yy)
    return x - half_width, y - half_height, x + half_width, y + half_height
