"""A grid of flat-topped hexes that fills a picture. Even columns hang half a hex lower, and 0302 is column 3, row 2."""

import math
import re
from dataclasses import dataclass

from rulepress.book.directives.request import Request

MOST = 40
HEIGHT = 2 * math.sqrt(3)
"""Of a hex that is 4 wide, so that its columns stand 3 apart."""


@dataclass(frozen=True)
class HexGrid:
    columns: int
    rows: int

    @property
    def width(self) -> float:
        return 3 * self.columns + 1

    @property
    def height(self) -> float:
        return HEIGHT * (self.rows + (0.5 if self.columns > 1 else 0))

    @property
    def centres(self) -> dict[str, tuple[float, float]]:
        """By number, in the units of `width` and `height`."""
        return {
            f"{column + 1:02}{row + 1:02}": (3 * column + 2, round(HEIGHT * (row + (1 if column % 2 else 0.5)), 3))
            for column in range(self.columns)
            for row in range(self.rows)
        }

    @property
    def outline(self) -> str:
        """As an SVG path."""
        half = round(HEIGHT / 2, 3)
        return "".join(f"M{x - 2} {y}l1 -{half}h2l1 {half}l-1 {half}h-2z" for x, y in self.centres.values())

    def in_percent(self, x: float, y: float) -> tuple[float, float]:
        return round(100 * x / self.width, 2), round(100 * y / self.height, 2)


def grid_of(request: Request) -> HexGrid | None:
    if (typed := request.settings.get("hexes")) is None:
        return None
    size = re.fullmatch(r"([1-9][0-9]?) ?[x×] ?([1-9][0-9]?)", typed.lower())
    if not size or max(int(size[1]), int(size[2])) > MOST:
        hint = f"Write the columns and the rows, each at most {MOST}: hexes=8x6."
        raise request.fault(f"`hexes` cannot be `{typed}`", "hexes=", hint)
    return HexGrid(int(size[1]), int(size[2]))
