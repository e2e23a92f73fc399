"""Writes marks as a content stream, with just the resources that they use."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from pikepdf import Dictionary, Matrix, Name, Object, Pdf, Stream

from rulepress.pdf.printing.conversion.marks import (
    Bitmap,
    Box,
    Clip,
    Figure,
    FormMark,
    GlyphRun,
    Gradient,
    Layer,
    Mark,
    Paint,
    Pattern,
    Segment,
    State,
    matrix_of,
)

COLOUR_OPERATORS = {1: "g", 3: "rg", 4: "k"}


def written(pdf: Pdf, marks: Iterable[Mark]) -> tuple[bytes, Dictionary]:
    """Resources are named after their objects, so the same bytes mean the same drawing."""
    writer = _MarkWriter(pdf)
    for mark in marks:
        writer.add(mark)
    writer.enter([])
    resources = Dictionary({kind: Dictionary(named) for kind, named in writer.resources.items()})
    return "\n".join(writer.orders).encode("latin-1"), resources


def form_of(pdf: Pdf, marks: Iterable[Mark], box: Box) -> Stream:
    content, resources = written(pdf, marks)
    return pdf.make_stream(content, Type=Name.XObject, Subtype=Name.Form, BBox=list(box), Resources=resources)


def copied(pdf: Pdf, source: Object) -> Object:
    """A new dictionary or stream with the same entries."""
    if isinstance(source, Stream):
        entries = {key: value for key, value in source.items() if key not in ("/Length", "/Filter", "/DecodeParms")}
        return pdf.make_stream(source.read_bytes(), Dictionary(entries))
    return pdf.make_indirect(Dictionary(dict(source.items())))


@lru_cache(maxsize=4096)
def _number(value: float) -> str:
    return f"{value:.{4 if abs(value) >= 10 else 7}f}".rstrip("0").rstrip(".")


def _numbers(values: Iterable[float]) -> str:
    return " ".join(map(_number, values))


def _path(path: Sequence[Segment]) -> str:
    return " ".join(f"{_numbers(numbers)} {operator}" for operator, numbers in path)


def _inverse(matrix: Matrix) -> Matrix:
    """pikepdf 10.13's own gets the translation wrong."""
    a, b, c, d, e, f = matrix.shorthand
    determinant = a * d - b * c or 1
    return Matrix(*(part / determinant for part in (d, -b, -c, a, c * f - d * e, b * e - a * f)))


class _MarkWriter:
    def __init__(self, pdf: Pdf) -> None:
        self.pdf = pdf
        self.orders: list[str] = []
        self.resources: dict[str, dict[str, Object]] = {}
        self._levels: list[Clip | tuple[float, ...]] = []
        """The clips and the matrix that are in force, each inside a `q` of its own."""
        self._settings: list[dict[str, object]] = [{}]
        """What has been set, at each depth."""

    def name(self, kind: str, source: Object) -> str:
        name = f"/R{source.objgen[0]}"
        self.resources.setdefault(kind, {})[name] = source
        return name

    def enter(self, levels: Sequence[Clip | tuple[float, ...]]) -> None:
        while self._levels != levels[: len(self._levels)]:
            self._levels.pop()
            self._settings.pop()
            self.orders.append("Q")
        for level in levels[len(self._levels) :]:
            self._levels.append(level)
            self._settings.append(dict(self._settings[-1]))
            if isinstance(level, Clip):
                self.orders.append(f"q {_path(level.path)} {'W*' if level.even_odd else 'W'} n")
            else:
                self.orders.append(f"q {_numbers(level)} cm")

    def changes(self, setting: str, value: object) -> bool:
        before, self._settings[-1][setting] = self._settings[-1].get(setting), value
        return before != value

    def add(self, mark: Mark) -> None:
        state = mark.state
        self.enter([*(state.clip.chain() if state.clip else ()), state.matrix.shorthand])
        if mark.fills and self.changes("fill", state.fill):
            self.orders.append(self._colour(state.fill, stroke=False))
        if mark.strokes and self.changes("stroke", state.stroke):
            self.orders.append(self._colour(state.stroke, stroke=True))
        if mark.strokes and self.changes("pen", pen := state.pen):
            self.orders.append(f"{_number(pen.width)} w {pen.cap:g} J {pen.join:g} j {pen.mitre:f} M {pen.dashes} d")
        if isinstance(mark, GlyphRun):
            self._set_lettering(state)
        if mark.is_faint or state.mask or state.blend:
            self.orders.append(f"q {self._transparency(state)} {self._drawn(mark)} Q")
        else:
            self.orders.append(self._drawn(mark))

    def _colour(self, paint: Paint, stroke: bool) -> str:
        if not isinstance(paint, Pattern):
            operator = COLOUR_OPERATORS[len(paint)]
            return f"{_numbers(paint)} {operator.upper() if stroke else operator}"
        source = paint.source
        if paint.matrix != matrix_of(source):
            source = copied(self.pdf, source)
            source.Matrix = paint.matrix.as_array()
        name = self.name("/Pattern", source)
        return f"/Pattern CS {name} SCN" if stroke else f"/Pattern cs {name} scn"

    def _set_lettering(self, state: State) -> None:
        style = state.lettering
        if style.font and self.changes("font", (style.font, style.size)):
            self.orders.append(f"{self.name('/Font', style.font.source)} {_number(style.size)} Tf")
        spacing = style.letter_space, style.word_space, style.stretch, style.rise, style.mode
        if self.changes("spacing", spacing):
            self.orders.append("{} Tc {} Tw {} Tz {} Ts {} Tr".format(*map(_number, spacing)))

    def _transparency(self, state: State) -> str:
        settings = Dictionary(ca=state.fill_alpha, CA=state.stroke_alpha, BM=Name(state.blend or "/Normal"))
        order = f"{self.name('/ExtGState', self.pdf.make_indirect(settings))} gs"
        if not state.mask:
            return order
        # A mask stays where the matrix put it when it was set.
        settings.SMask = state.mask.source
        there = state.mask.matrix @ _inverse(state.matrix)
        return f"{_numbers(there.shorthand)} cm {order} {_numbers(_inverse(there).shorthand)} cm"

    def _drawn(self, mark: Mark) -> str:
        match mark:
            case Figure():
                return f"{_path(mark.path)} {mark.operator}"
            case GlyphRun():
                return f"BT {_numbers(mark.line.shorthand)} Tm {mark.pieces.unparse().decode('latin-1')} TJ ET"
            case Gradient():
                return f"{self.name('/Shading', mark.source)} sh"
            case Layer():
                form = form_of(self.pdf, mark.marks, mark.extent)
                form.Group = Dictionary(S=Name.Transparency, I=True)
                return f"{self.name('/XObject', form)} Do"
        assert isinstance(mark, Bitmap | FormMark)
        return f"{self.name('/XObject', mark.source)} Do"
