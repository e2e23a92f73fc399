"""Lengths and sizes with their units, read as millimetres."""

import re
from typing import Annotated

from rulepress.diagnostics import fault
from rulepress.schema.paper import MILLIMETRES, SIZES
from rulepress.schema.shapes import SCALAR, Shape, text_of
from rulepress.source.yaml import Node

LONGEST = 2000
_UNITS = MILLIMETRES | dict.fromkeys(["inch", "inches", '"', "”", "″"], MILLIMETRES["in"])
_NUMBER = r"([0-9]{0,4}[.,]?[0-9]{1,6})"
_UNIT = "(" + "|".join(_UNITS) + ")"


def _millimetres(number: str, unit: str) -> float:
    return float(number.replace(",", ".")) * _UNITS[unit]


def length_of(node: Node) -> float:
    match = re.fullmatch(rf"{_NUMBER} *{_UNIT}", text_of(node).lower())
    if not match or _millimetres(match[1], match[2]) > LONGEST:
        raise fault(f"`{node}` is not a length", node.at, "Write a number with its unit, such as 18mm or 0.75in.")
    return _millimetres(match[1], match[2])


def size_of(node: Node) -> tuple[float, float]:
    """A width and a height, or the name of a paper."""
    text = text_of(node).lower()
    if text in SIZES:
        return SIZES[text]
    if match := re.fullmatch(rf"{_NUMBER} *{_UNIT}? *[x×] *{_NUMBER} *{_UNIT}", text):
        size = _millimetres(match[1], match[2] or match[4]), _millimetres(match[3], match[4])
        if min(size) > 0 and max(size) <= LONGEST:
            return size
    raise fault(f"`{node}` is not a size", node.at, "Write the width and height with a unit, such as 12.5in x 9.25in.")


def show_lengths(*lengths: float) -> str:
    """Such as `6 × 9 in (152.4 × 228.6 mm)`."""
    inches = " × ".join(f"{round(length / MILLIMETRES['in'], 3):g}" for length in lengths)
    millimetres = " × ".join(f"{round(length, 1):g}" for length in lengths)
    return f"{inches} in ({millimetres} mm)"


Length = Annotated[float | None, Shape(length_of, SCALAR)]
Size = Annotated[tuple[float, float] | None, Shape(size_of, {"type": "string"})]
