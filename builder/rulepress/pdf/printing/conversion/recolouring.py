"""Gives opaque marks the printer's colours, down through forms, tiles and gradients."""

import math
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import pairwise

from pikepdf import Array, Dictionary, Name, Object, Pdf

from rulepress.pdf.printing.conversion.inks import MODES, SPACES, Inks, as_pixels, channels_of
from rulepress.pdf.printing.conversion.marks import (
    Bitmap,
    Figure,
    FormMark,
    GlyphRun,
    Gradient,
    Mark,
    Paint,
    Pattern,
    State,
    box_of,
    grown,
    holds,
    path_box,
    scale_of,
)
from rulepress.pdf.printing.conversion.pictures import recoloured_picture
from rulepress.pdf.printing.conversion.reading import MarkReader
from rulepress.pdf.printing.conversion.writing import copied, form_of, written

LARGEST_SMALL_TEXT, THICKEST_RULE = 24.1, 6
"""In points. The widest bar of a barcode counts as a rule."""
GRADIENT_SAMPLES = 33


class Recolourer:
    def __init__(self, pdf: Pdf, reader: MarkReader, inks: Inks, most_ppi: int) -> None:
        self.pdf, self.reader, self.inks, self.most_ppi = pdf, reader, inks, most_ppi
        self._made: dict[object, Object] = {}

    def _once(self, key: object, make: Callable[[], Object]) -> Object:
        if key not in self._made:
            self._made[key] = make()
        return self._made[key]

    def recoloured(self, marks: Iterable[Mark], scale: float = 1) -> list[Mark]:
        """`scale` is how many points a unit of their coordinates is."""
        return [self._mark(mark, scale) for mark in marks]

    def _mark(self, mark: Mark, scale: float) -> Mark:
        state = mark.state
        if mark.fills:
            state = state._replace(fill=self._paint(state.fill, scale, lambda: _has_fine_fill(mark, scale)))
        if mark.strokes:
            thin = state.pen.width * scale_of(state.matrix) * scale <= THICKEST_RULE
            state = state._replace(stroke=self._paint(state.stroke, scale, lambda: thin))
        match mark:
            case Bitmap():
                return Bitmap(state, self._picture(mark, scale))
            case Gradient():
                return Gradient(state, self._once(mark.source.objgen, lambda: self._shading(mark.source)))
            case FormMark():
                inner = round(scale * scale_of(mark.own_matrix @ state.matrix), 4)
                key = self.reader.key(mark.source, state), inner
                return FormMark(state, self._once(key, lambda: self._form(mark, inner)))
        return replace(mark, state=state)

    def _paint(self, paint: Paint, scale: float, is_fine: Callable[[], bool]) -> Paint:
        if isinstance(paint, Pattern):
            inner = round(scale * scale_of(paint.matrix), 4)
            source = self._once((paint.source.objgen, inner), lambda: self._pattern(paint.source, inner))
            return Pattern(source, paint.matrix)
        fine = self.inks.fine_colour(paint)
        return fine if fine and is_fine() else self.inks.colour(paint)

    def _picture(self, mark: Bitmap, scale: float) -> Object:
        # In tenths, so that a picture that is used at several sizes is seldom stored twice.
        shrink = min(1, math.ceil(self.most_ppi * scale / mark.ppi * 10) / 10)
        return self._once(
            (mark.source.objgen, shrink),
            lambda: recoloured_picture(self.pdf, mark.source, self.inks, shrink, mark.photographic),
        )

    def _form(self, drawing: FormMark, scale: float) -> Object:
        marks = self.recoloured(self.reader.inside(drawing.source, drawing.state), scale)
        form = form_of(self.pdf, marks, box_of(drawing.source.BBox))
        form.Matrix = drawing.own_matrix.as_array()
        return form

    def _pattern(self, source: Object, scale: float) -> Object:
        pattern = copied(self.pdf, source)
        if "/Shading" in source:
            pattern.Shading = self._shading(source.Shading)
        else:
            content, pattern.Resources = written(self.pdf, self.recoloured(self.reader.inside(source, State()), scale))
            pattern.write(content)
        return pattern

    def _shading(self, source: Object) -> Object:
        shading, channels = copied(self.pdf, source), channels_of(source.ColorSpace)
        shading.ColorSpace = SPACES[MODES[len(self.inks.colour((0,) * channels))]]
        if not self.inks.keeps(MODES[channels]):
            shading.Function = self._function(source.Function)
        return shading

    def _function(self, source: Object) -> Object:
        """A blend is sampled, since a straight line between two colours is not straight in inks."""
        if "/Functions" in source:
            stitched = copied(self.pdf, source)
            stitched.Functions = Array([self._function(part) for part in source.Functions.as_list()])
            if "/Range" in stitched:
                del stitched.Range
            return stitched
        first, last = (float(end) for end in source.Domain.as_list())
        ends = list(zip(source.get("/C0", Array([0])).as_list(), source.get("/C1", Array([1])).as_list(), strict=True))
        places = (first + (last - first) * step / (GRADIENT_SAMPLES - 1) for step in range(GRADIENT_SAMPLES))
        shares = [max(0, place) ** float(source.N) for place in places]
        colours = [tuple(float(start) + (float(end) - float(start)) * share for start, end in ends) for share in shares]
        samples = self.inks.picture(as_pixels(colours))
        entries = Dictionary(FunctionType=0, Domain=[first, last], Size=[GRADIENT_SAMPLES], BitsPerSample=8)
        entries[Name.Range] = Array([0, 1] * len(samples.getbands()))
        return self.pdf.make_stream(samples.tobytes(), entries)


def _has_fine_fill(mark: Mark, scale: float) -> bool:
    if isinstance(mark, GlyphRun):
        return mark.state.lettering.size * scale_of(mark.line @ mark.state.matrix) * scale <= LARGEST_SMALL_TEXT
    if not isinstance(mark, Figure):
        return True
    left, bottom, right, top = mark.box
    if min(right - left, top - bottom) * scale <= THICKEST_RULE:
        return True
    # A border is filled as one outline inside another.
    starts = [place for place, (operator, _) in enumerate(mark.path) if operator == "m"]
    if len(starts) != 2:
        return False
    one, other = (path_box(mark.path[start:end]) for start, end in pairwise([*starts, len(mark.path)]))
    thickest = THICKEST_RULE / (scale * scale_of(mark.state.matrix))
    return holds(grown(one, thickest), other) and holds(grown(other, thickest), one)
