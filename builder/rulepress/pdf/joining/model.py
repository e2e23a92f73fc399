"""What a unit's PDF leaves for the join to do. Lengths are in points, from the foot of the page.

The PDF is whole but for two things. Its plain fonts are named and not embedded. And its page numbers are comments in
its pages' content: `%folio 3` stands for the digits of slot 3, and `%move 3:1 4:-0.5` moves the rest of the line by the
width that slot 3 has gained, less half of what slot 4 has. A link that moves has two such sums under `LINK_MOVES`, for
its left and right ends. `%kern` stands for such a sum as a bare number, among the glyphs of a justified line.
What is drawn after `%stay`, until the graphics state is restored, is not moved for the gutter.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

LINK_MOVES = "RulepressMoves"
STAYS_PUT = b"%stay"
POINTS_A_PIXEL = 0.75


@dataclass(frozen=True)
class FontUse:
    """A font, and the glyphs that one unit takes from it."""

    file: bytes
    index: int
    """Of the face, in a file that holds several."""
    name: str
    family: str
    flags: int
    ascent: int
    descent: int
    widths: Mapping[int, int]
    meanings: Mapping[int, str]


@dataclass(frozen=True)
class Digit:
    code: str
    """Its glyph, in hexadecimal."""
    width: float
    """In ems."""
    meaning: str
    """What a reader who copies it gets."""


@dataclass(frozen=True)
class FolioSlot:
    """The room that was kept for a page number, in the pixels that the page is drawn in."""

    target: str
    width: float
    font_size: float
    digits: tuple[Digit, ...]


@dataclass(frozen=True)
class UnitPdf:
    data: bytes
    fonts: Mapping[str, FontUse]
    """By their names in the PDF's resources."""
    slots: tuple[FolioSlot, ...] = ()
    reduced: Mapping[str, str] = field(default_factory=dict)
    """The address of each picture of which it holds only a small copy, by its name in the PDF's resources."""


@dataclass(frozen=True)
class Bookmark:
    level: int
    title: str
    x: float
    y: float
    is_open: bool


@dataclass(frozen=True)
class Landmarks:
    """The places on one page that links and the outline lead to."""

    anchors: Mapping[str, tuple[float, float]]
    bookmarks: tuple[Bookmark, ...]
