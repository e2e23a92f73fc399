"""Paper sizes by name or by measure."""

import re
from dataclasses import dataclass
from typing import Literal, TypeAlias

from rulepress.diagnostics import Position, fault
from rulepress.source import limits

Orientation: TypeAlias = Literal["portrait", "landscape"]

SIZES = {
    "letter": (215.9, 279.4),
    "a4": (210.0, 297.0),
    "a5": (148.0, 210.0),
    "half-letter": (139.7, 215.9),
    "6x9": (152.4, 228.6),
}
MILLIMETRES = {"mm": 1.0, "cm": 10.0, "in": 25.4, "pt": 25.4 / 72}
_LENGTH = r"([0-9]{1,4}(?:\.[0-9]{1,4})?) ?(mm|cm|in|pt)"
_MEASURE = re.compile(rf"{_LENGTH}?(?: ?[x×] ?| by | ){_LENGTH}")


@dataclass(frozen=True)
class Paper:
    name: str
    width: float
    height: float
    """Both in millimetres."""

    def turned(self, landscape: bool) -> "Paper":
        short, long = sorted((self.width, self.height))
        return Paper(self.name, long, short) if landscape else Paper(self.name, short, long)

    @property
    def at_home(self) -> str:
        """What its readers' own printers hold. Letter goes with sizes in whole quarters of an inch."""
        quarters = self.width / MILLIMETRES["in"] * 4
        return "letter" if abs(quarters - round(quarters)) < 0.01 else "a4"


def parse_paper(text: str, at: Position | None = None, largest: int = limits.LARGEST_PAPER) -> Paper:
    plain = " ".join(text.lower().split())
    if (name := re.sub(r" ?[x×] ?", "x", plain).replace(" ", "-").replace("_", "-")) in SIZES:
        return Paper(name, *SIZES[name])
    if not (match := _MEASURE.fullmatch(plain)):
        hint = f"Write {', '.join(SIZES)}, or a size with its unit such as 170mm x 240mm."
        raise fault(f"`{text}` is not a paper size", at, hint)
    width = round(float(match[1]) * MILLIMETRES[match[2] or match[4]], 2)
    height = round(float(match[3]) * MILLIMETRES[match[4]], 2)
    if min(width, height) < limits.SMALLEST_PAPER or max(width, height) > largest:
        hint = f"Each side may be {limits.SMALLEST_PAPER} to {largest} mm."
        raise fault(f"a page of {width:g} × {height:g} mm cannot be laid out", at, hint)
    return Paper(f"{width:g}x{height:g}mm", width, height)
