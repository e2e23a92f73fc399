"""Tells the marks that can be recoloured as they are from those that must be drawn into a picture."""

from collections.abc import Callable

from pikepdf import Dictionary, Name, Object

from rulepress.pdf.printing.conversion.inks import channels_of
from rulepress.pdf.printing.conversion.marks import (
    Bitmap,
    FormMark,
    GlyphRun,
    Gradient,
    Layer,
    Mark,
    Paint,
    Pattern,
    State,
)
from rulepress.pdf.printing.conversion.pictures import is_plain_picture
from rulepress.pdf.printing.conversion.reading import MALFORMED, MarkReader, UnusualContentError

COLOURED_TILES, AXIAL, RADIAL, EXPONENTIAL, STITCHED = 1, 2, 3, 2, 3


class TransparencyCheck:
    def __init__(self, reader: MarkReader) -> None:
        self.reader = reader
        self._known: dict[object, bool] = {}

    def _once(self, question: str, source: Object, answer: Callable[[], bool]) -> bool:
        key = question, source.objgen
        if key not in self._known:
            self._known[key] = False  # This ends the search in a form that draws itself.
            try:
                self._known[key] = answer()
            except (UnusualContentError, *MALFORMED):
                return False
        return self._known[key]

    def is_plain(self, mark: Mark) -> bool:
        state = mark.state
        if mark.is_faint or state.mask or state.blend:
            return False
        if (mark.fills and not self._plain_paint(state.fill)) or (mark.strokes and not self._plain_paint(state.stroke)):
            return False
        match mark:
            case GlyphRun() if font := state.lettering.font:
                return self._once("plain", font.source, lambda: not _has_own_colours(font.source))
            case Bitmap():
                return self._once("plain", mark.source, lambda: is_plain_picture(mark.source))
            case Gradient():
                return _plain_shading(mark.source)
            case FormMark():
                return self._plain_inside(mark.source, state)
        return not isinstance(mark, Layer)

    def has_text(self, drawing: FormMark) -> bool:
        def answer() -> bool:
            marks = self.reader.inside(drawing.source, drawing.state)
            return any(
                isinstance(mark, GlyphRun) or (isinstance(mark, FormMark) and self.has_text(mark)) for mark in marks
            )

        return self._once("text", drawing.source, answer)

    def _plain_inside(self, source: Object, outer: State) -> bool:
        return self._once("plain", source, lambda: all(map(self.is_plain, self.reader.inside(source, outer))))

    def _plain_paint(self, paint: Paint) -> bool:
        if not isinstance(paint, Pattern):
            return True
        if "/Shading" in paint.source:
            return "/ExtGState" not in paint.source and _plain_shading(paint.source.Shading)
        return paint.source.get("/PaintType") == COLOURED_TILES and self._plain_inside(paint.source, State())


def _has_own_colours(font: Object) -> bool:
    glyphs = font.CharProcs.items() if font.get("/Subtype") == Name.Type3 else ()
    return any(b"d1" not in glyph.read_bytes()[:100] for _, glyph in glyphs)


def _plain_shading(shading: Object) -> bool:
    simple = shading.ShadingType in (AXIAL, RADIAL) and "/Background" not in shading
    return simple and channels_of(shading.ColorSpace) > 0 and _plain_function(shading.Function)


def _plain_function(function: Object) -> bool:
    if not isinstance(function, Dictionary):
        return False
    if function.FunctionType == STITCHED:
        return all(map(_plain_function, function.Functions.as_list()))
    return bool(function.FunctionType == EXPONENTIAL)
