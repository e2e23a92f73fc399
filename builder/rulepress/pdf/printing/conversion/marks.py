"""What a page paints, as values. Each mark carries all that decides its look, so any of them can be drawn alone."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeAlias

from pikepdf import Array, Matrix, Object, Rectangle

from rulepress.pdf.printing.conversion.glyphs import GlyphWidths

Box: TypeAlias = tuple[float, float, float, float]
"""Left, bottom, right and top."""
Colour: TypeAlias = tuple[float, ...]
"""Grey, RGB or CMYK, by its length."""
Segment: TypeAlias = tuple[str, Sequence[float]]
"""A path operator other than `re`, with its coordinates."""

EVERYWHERE: Box = (-1e6, -1e6, 1e6, 1e6)
INVISIBLE = 3
"""The text mode that paints nothing, though the text can still be selected."""


def box_of(array: Object | Array | Rectangle) -> Box:
    box = array if isinstance(array, Rectangle) else Rectangle(Array(array))
    return box.llx, box.lly, box.urx, box.ury


def matrix_of(source: Object) -> Matrix:
    """That of a form or a pattern."""
    return Matrix(*map(float, source.get("/Matrix", Array()).as_list()))


def moved(box: Box, matrix: Matrix) -> Box:
    return box_of(matrix.transform(Rectangle(*box)))


def common(one: Box, other: Box) -> Box:
    return max(one[0], other[0]), max(one[1], other[1]), min(one[2], other[2]), min(one[3], other[3])


def around(boxes: Iterable[Box]) -> Box:
    lefts, bottoms, rights, tops = zip(*boxes, strict=True)
    return min(lefts), min(bottoms), max(rights), max(tops)


def grown(box: Box, by: float) -> Box:
    return box[0] - by, box[1] - by, box[2] + by, box[3] + by


def meet(one: Box, other: Box) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def holds(outer: Box, inner: Box) -> bool:
    return common(grown(outer, 0.01), inner) == inner


def area(box: Box) -> float:
    return max(0, box[2] - box[0]) * max(0, box[3] - box[1])


def scale_of(matrix: Matrix) -> float:
    return math.sqrt(abs(matrix.a * matrix.d - matrix.b * matrix.c))


def path_box(path: Sequence[Segment]) -> Box:
    numbers = [number for _, coordinates in path for number in coordinates] or [0, 0]
    across, up = numbers[::2], numbers[1::2]
    return min(across), min(up), max(across), max(up)


def is_rectangle(path: Sequence[Segment]) -> bool:
    left, bottom, right, top = path_box(path)
    corners = {tuple(coordinates) for _, coordinates in path if coordinates}
    return len(path) == 5 and corners == {(left, bottom), (right, bottom), (right, top), (left, top)}


@dataclass(eq=False)
class Clip:
    outer: "Clip | None"
    path: Sequence[Segment]
    """In the coordinates of the page or form, whatever the matrix was."""
    even_odd: bool
    box: Box
    """What this and the outer ones leave."""

    def chain(self) -> list["Clip"]:
        return [*self.outer.chain(), self] if self.outer else [self]


@dataclass(frozen=True, eq=False)
class Pattern:
    source: Object
    matrix: Matrix
    """From the pattern's coordinates to those of the page or form."""


@dataclass(frozen=True, eq=False)
class SoftMask:
    source: Object
    matrix: Matrix


Paint: TypeAlias = Colour | Pattern


class Pen(NamedTuple):
    width: float = 1
    cap: int = 0
    join: int = 0
    mitre: float = 10
    dashes: str = "[] 0"


class Lettering(NamedTuple):
    font: GlyphWidths | None = None
    size: float = 0
    letter_space: float = 0
    word_space: float = 0
    stretch: float = 100
    rise: float = 0
    leading: float = 0
    mode: int = 0


class State(NamedTuple):
    matrix: Matrix = Matrix()
    clip: Clip | None = None
    fill: Paint = (0,)
    stroke: Paint = (0,)
    pen: Pen = Pen()
    lettering: Lettering = Lettering()
    fill_alpha: float = 1
    stroke_alpha: float = 1
    mask: SoftMask | None = None
    blend: str = ""
    """Empty for the normal mode."""

    @property
    def room(self) -> Box:
        return self.clip.box if self.clip else EVERYWHERE

    def clipped(self, path: Sequence[Segment], even_odd: bool = False) -> "State":
        a, b, c, d, e, f = self.matrix.shorthand
        placed = []
        for operator, numbers in path:
            points = [(x * a + y * c + e, x * b + y * d + f) for x, y in zip(numbers[::2], numbers[1::2], strict=True)]
            placed.append((operator, [number for point in points for number in point]))
        return self._replace(clip=Clip(self.clip, placed, even_odd, common(self.room, path_box(placed))))

    def opaque(self) -> "State":
        return self._replace(fill_alpha=1, stroke_alpha=1, mask=None, blend="")


def outline(box: Box) -> list[Segment]:
    left, bottom, right, top = box
    return [("m", (left, bottom)), ("l", (right, bottom)), ("l", (right, top)), ("l", (left, top)), ("h", ())]


@dataclass(eq=False)
class Mark:
    state: State

    @property
    def extent(self) -> Box:
        """In its own coordinates, before clipping."""
        return EVERYWHERE

    @cached_property
    def box(self) -> Box:
        """It paints nothing outside this."""
        return common(moved(self.extent, self.state.matrix), self.state.room)

    @property
    def fills(self) -> bool:
        """Whether it uses the fill colour."""
        return False

    @property
    def strokes(self) -> bool:
        return False

    @property
    def is_faint(self) -> bool:
        return self.state.fill_alpha < 1


@dataclass(eq=False)
class Painted(Mark):
    """A mark that takes its colours from the state."""

    @property
    def is_faint(self) -> bool:
        return (self.fills and self.state.fill_alpha < 1) or (self.strokes and self.state.stroke_alpha < 1)


@dataclass(eq=False)
class Figure(Painted):
    path: Sequence[Segment]
    operator: str
    """f, f*, S, B or B*."""

    @property
    def fills(self) -> bool:
        return self.operator != "S"

    @property
    def strokes(self) -> bool:
        return self.operator[0] != "f"

    @property
    def extent(self) -> Box:
        return grown(path_box(self.path), self.state.pen.width if self.strokes else 0)


@dataclass(eq=False)
class GlyphRun(Painted):
    """Text that one operator shows."""

    line: Matrix
    pieces: Object
    """Strings and kerning, as TJ takes them."""

    @property
    def fills(self) -> bool:
        return self.state.lettering.mode in (0, 2)

    @property
    def strokes(self) -> bool:
        return self.state.lettering.mode in (1, 2)

    @property
    def advance(self) -> float:
        style = self.state.lettering
        ems, letters, spaces = style.font.measure(self.pieces) if style.font else (0, 0, 0)
        return (ems * style.size + letters * style.letter_space + spaces * style.word_space) * style.stretch / 100

    @property
    def extent(self) -> Box:
        size, rise, advance = self.state.lettering.size, self.state.lettering.rise, self.advance
        return moved((min(0, advance), rise - 0.25 * size, max(0, advance), rise + 0.85 * size), self.line)


@dataclass(eq=False)
class Bitmap(Mark):
    source: Object
    photographic: bool = False
    """It is, or shows, a JPEG, so nothing is lost by storing it as one."""

    @property
    def fills(self) -> bool:
        return bool(self.source.get("/ImageMask"))

    @property
    def extent(self) -> Box:
        return 0, 0, 1, 1

    @property
    def ppi(self) -> float:
        """Across or up, whichever is coarser."""
        a, b, c, d, _, _ = self.state.matrix.shorthand
        return 72 / max(math.hypot(a, b) / int(self.source.Width), math.hypot(c, d) / int(self.source.Height), 1e-9)


@dataclass(eq=False)
class Gradient(Mark):
    source: Object

    @cached_property
    def box(self) -> Box:
        """It fills all that its clip and its mask leave."""
        mask = self.state.mask
        if not mask or {"/BC", "/TR"} & mask.source.keys():
            return self.state.room
        return common(FormMark(State(mask.matrix), mask.source.G).box, self.state.room)


@dataclass(eq=False)
class FormMark(Mark):
    """A form XObject."""

    source: Object

    @property
    def own_matrix(self) -> Matrix:
        return matrix_of(self.source)

    @property
    def extent(self) -> Box:
        return moved(box_of(self.source.BBox), self.own_matrix)


@dataclass(eq=False)
class Layer(Mark):
    """Marks that are put together first, and then laid on the page with this state's transparency."""

    marks: Sequence[Mark]

    @property
    def extent(self) -> Box:
        return around(mark.box for mark in self.marks)
