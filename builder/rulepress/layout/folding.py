"""Where the panels of a screen or a pamphlet lie on their sheets. Lengths are in millimetres."""

from dataclasses import dataclass
from itertools import accumulate

from rulepress.book.handouts import Folding
from rulepress.schema.paper import Paper


@dataclass(frozen=True)
class PanelPlace:
    """The part of a sheet that shows a panel."""

    panel: int
    """In the order of reading, from 0."""
    left: float
    top: float
    width: float
    height: float
    scale: float = 1


@dataclass(frozen=True)
class SheetSide:
    width: float
    height: float
    places: tuple[PanelPlace, ...]
    creases: tuple[float, ...] = ()
    """Those that get a tick at the head and foot, from the left."""
    is_cut: bool = False
    """Its panel gets a line to cut along."""


def folded_sides(folding: Folding, panel_count: int) -> list[SheetSide]:
    if folding.is_pamphlet:
        return _pamphlet(folding)
    starts = range(0, panel_count, folding.panels)
    return [_side(folding.sheet, list(range(start, start + folding.panels)), folding.widths) for start in starts]


def _pamphlet(folding: Folding) -> list[SheetSide]:
    """It is read from the cover to the inside, and then from the flap to the back, which lies left of the cover."""
    count, widths = folding.panels, folding.widths
    outside = _side(folding.sheet, [*range(count + 1, 2 * count), 0], widths[::-1], shows_creases=False)
    return [outside, _side(folding.sheet, list(range(1, count + 1)), widths)]


def _side(sheet: Paper, panels: list[int], widths: tuple[float, ...], shows_creases: bool = True) -> SheetSide:
    lefts = list(accumulate(widths[:-1], initial=0.0))
    places = (
        PanelPlace(panel, left, 0, width, sheet.height)
        for panel, left, width in zip(panels, lefts, widths, strict=True)
    )
    return SheetSide(sheet.width, sheet.height, tuple(places), tuple(lefts[1:]) if shows_creases else ())


def single_panels(folding: Folding, panel_count: int, home: Paper) -> list[SheetSide]:
    """Each in the middle of a page, at its true size if that fits."""
    width, height = folding.widths[0], folding.sheet.height
    paper = home.turned(landscape=width > height)
    scale = min(1, paper.width / width, paper.height / height)
    width, height = width * scale, height * scale
    left, top = (paper.width - width) / 2, (paper.height - height) / 2
    return [
        SheetSide(
            paper.width, paper.height, (PanelPlace(panel, left, top, width, height, scale),), is_cut=max(left, top) > 1
        )
        for panel in range(panel_count)
    ]
