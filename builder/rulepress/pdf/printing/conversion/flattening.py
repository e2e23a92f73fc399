"""Rids a page of transparency while its text stays text.

A see-through colour on a flat ground is mixed with that ground. Anything else that is not plain is drawn, with what
lies beneath it, into an opaque picture of just its own area: a patch. Text is left out of the patch and set above it,
unless something really covers it.
"""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from io import BytesIO
from typing import TypeVar

import pikepdf
import pypdfium2
from pikepdf import Matrix, Object, Pdf
from PIL import Image, ImageChops, ImageStat

from rulepress.pdf.printing.conversion.inks import as_pixels
from rulepress.pdf.printing.conversion.marks import (
    INVISIBLE,
    Bitmap,
    Box,
    Colour,
    Figure,
    FormMark,
    GlyphRun,
    Layer,
    Mark,
    Paint,
    Painted,
    Pattern,
    State,
    area,
    around,
    common,
    grown,
    holds,
    is_rectangle,
    meet,
    moved,
)
from rulepress.pdf.printing.conversion.pictures import SOURCE_PPI, picture_object
from rulepress.pdf.printing.conversion.reading import UnusualContentError
from rulepress.pdf.printing.conversion.transparency import TransparencyCheck
from rulepress.pdf.printing.conversion.writing import written

PATCH_PPI, TRIAL_PPI = 300, 100
NEAR = 18
"""Points. Marks that follow one another this closely share a patch."""
MOST_PATCHES, DEEPEST_FORM, FURTHEST_GROUND = 40, 28, 400
COVERED = 48
"""Text is covered if what lies over it changes a pixel by this much, of 255."""
WHITE = (1.0, 1.0, 1.0)
_Kind = TypeVar("_Kind", bound=Mark)


@dataclass
class _Patch:
    box: Box
    last: int
    """It shows the marks up to this one."""


class PageFlattener:
    def __init__(self, pdf: Pdf, transparency: TransparencyCheck, most_ppi: int) -> None:
        self.pdf, self.transparency, self.most_ppi = pdf, transparency, most_ppi
        self._patches: dict[tuple[bytes, Box], Object] = {}
        self._layer_of: dict[Mark, Layer] = {}
        """For text from a see-through group, the rest of that group, which does not show through the text."""

    def flattened(self, page: FormMark, box: Box) -> list[Mark]:
        if self.transparency.is_plain(page):
            return self.transparency.reader.inside(page.source, page.state)
        marks = [mark for mark in self._opened(page, 0) if area(common(mark.box, box))]
        self._mix_faint_colours(marks)
        self._layer_of.clear()
        plain = {mark for mark in marks if self.transparency.is_plain(mark)}
        patches = {patch.last: patch for patch in _patches_for(marks, plain, box)}
        flat: list[Mark] = []
        for place, mark in enumerate(marks):
            if mark in plain:
                flat.append(mark)
            if patch := patches.get(place):
                lifted = self._uncovered_text(marks[: place + 1], plain, patch.box)
                shown = [one for one in marks[: place + 1] if meet(one.box, patch.box) and one not in lifted]
                beneath = [one for one in flat if isinstance(one, GlyphRun) or not holds(patch.box, one.box)]
                flat = [one for one in beneath if one not in lifted]
                flat += [self._picture_of(shown, patch.box), *(one for one in beneath if one in lifted)]
        return flat + [_invisible(run) for mark in marks if mark not in plain for run in _within(mark, GlyphRun)]

    def _opened(self, mark: Mark, depth: int) -> Iterator[Mark]:
        """The mark, or those inside it if it is a form that holds text or needs flattening."""
        state = mark.state
        if not isinstance(mark, FormMark) or (
            self.transparency.is_plain(mark) and not self.transparency.has_text(mark)
        ):
            yield mark
            return
        grouped = "/Group" in mark.source
        try:
            inside = self.transparency.reader.in_place(mark, state.opaque() if grouped else state)
        except UnusualContentError:
            yield mark
            return
        marks = [one for each in inside for one in self._opened(each, depth + 1)] if depth < DEEPEST_FORM else []
        isolated = grouped and bool(mark.source.Group.get("/I")) and any(one.state.blend for one in marks)
        if not grouped or not (mark.is_faint or state.mask or state.blend or isolated):
            yield from marks
            return
        text = [] if state.mask or state.blend else [one for one in marks if isinstance(one, GlyphRun)]
        rest = [one for one in marks if one not in text and area(one.box)]
        if rest:
            yield (layer := Layer(state._replace(matrix=Matrix()), rest))
        for run in text:
            yield (faded := _faded(run, state.fill_alpha))
            if rest:
                self._layer_of[faded] = layer

    def _mix_faint_colours(self, marks: list[Mark]) -> None:
        for place, mark in enumerate(marks):
            state = mark.state
            if not (isinstance(mark, Painted) and mark.is_faint) or state.mask or state.blend:
                continue
            if isinstance(state.fill if mark.fills else state.stroke, Pattern):
                continue
            ground: Colour | None
            if isinstance(mark, GlyphRun):
                if state.fill_alpha == 0 and not mark.strokes:
                    marks[place] = _invisible(mark)
                    continue
                beneath = [one for one in marks[:place] if one is not self._layer_of.get(mark)]
                ground = _flat_ground([*beneath, mark], len(beneath)) or self._mean_colour(beneath, mark.box)
            else:
                ground = None if mark.fills and mark.strokes else _flat_ground(marks, place)
            if ground:
                fill = _mixed(state.fill, state.fill_alpha, ground)
                stroke = _mixed(state.stroke, state.stroke_alpha, ground)
                marks[place] = replace(mark, state=state.opaque()._replace(fill=fill, stroke=stroke))

    def _mean_colour(self, marks: Sequence[Mark], box: Box) -> Colour:
        beneath = [mark for mark in marks if meet(mark.box, box) and not isinstance(mark, GlyphRun)]
        return tuple(mean / 255 for mean in ImageStat.Stat(self._drawn(beneath, grown(box, 1), TRIAL_PPI)).mean)

    def _uncovered_text(self, marks: Sequence[Mark], plain: set[Mark], box: Box) -> set[Mark]:
        """The text in the box that looks the same when it is drawn last."""
        text: set[Mark] = {
            mark for mark in marks if isinstance(mark, GlyphRun) and mark in plain and meet(mark.box, box)
        }
        if not text:
            return text
        whole = grown(around(run.box for run in text), 1)
        near = [mark for mark in marks if meet(mark.box, whole)]
        in_order, text_last = (
            self._drawn(each, whole, TRIAL_PPI) for each in (near, sorted(near, key=text.__contains__))
        )
        change = ImageChops.difference(in_order, text_last).convert("L")
        to_pixels = Matrix(1, 0, 0, -1, -whole[0], whole[3]) @ Matrix().scaled(TRIAL_PPI / 72, TRIAL_PPI / 72)
        return {run for run in text if max(change.crop(moved(run.box, to_pixels)).tobytes(), default=0) < COVERED}

    def _picture_of(self, marks: Sequence[Mark], box: Box) -> Bitmap:
        bitmaps = [bitmap for mark in marks for bitmap in self._bitmaps_in(mark)]
        key = written(self.pdf, marks)[0], box
        if key not in self._patches:
            ppi = min(self.most_ppi, max([PATCH_PPI, *(bitmap.ppi for bitmap in bitmaps)]))
            picture = self._drawn(marks, box, ppi)
            self._patches[key] = picture_object(self.pdf, picture.size, "RGB", picture.tobytes())
            if bitmaps:
                # Of one picture the finest copy counts, since a cover's bleed is a stretched one.
                finest = {bitmap.source.objgen: bitmap.ppi for bitmap in sorted(bitmaps, key=lambda one: one.ppi)}
                self._patches[key][SOURCE_PPI] = round(min(finest.values()))
        placing = Matrix(box[2] - box[0], 0, 0, box[3] - box[1], box[0], box[1])
        return Bitmap(State(placing), self._patches[key], any(bitmap.photographic for bitmap in bitmaps))

    def _bitmaps_in(self, mark: Mark) -> Iterator[Bitmap]:
        if isinstance(mark, FormMark) and self.transparency.is_plain(mark):
            for inner in self.transparency.reader.in_place(mark, mark.state):
                yield from self._bitmaps_in(inner)
        else:
            yield from _within(mark, Bitmap)

    def _drawn(self, marks: Sequence[Mark], box: Box, ppi: float) -> Image.Image:
        content, resources = written(self.pdf, marks)
        with pikepdf.new() as scratch:
            page = scratch.add_blank_page()
            page.obj.MediaBox, page.obj.Contents = list(box), scratch.make_stream(content)
            page.obj.Resources = scratch.copy_foreign(self.pdf.make_indirect(resources))
            scratch.save(file := BytesIO(), compress_streams=False, stream_decode_level=pikepdf.StreamDecodeLevel.none)
        with closing(pypdfium2.PdfDocument(file.getvalue())) as document:
            picture: Image.Image = document[0].render(scale=ppi / 72).to_pil().convert("RGB")
            return picture


def _within(mark: Mark, kind: type[_Kind]) -> Iterator[_Kind]:
    if isinstance(mark, kind):
        yield mark
    elif isinstance(mark, Layer):
        for inner in mark.marks:
            yield from _within(inner, kind)


def _faded(mark: Mark, alpha: float) -> Mark:
    state = mark.state
    return replace(
        mark, state=state._replace(fill_alpha=state.fill_alpha * alpha, stroke_alpha=state.stroke_alpha * alpha)
    )


def _invisible(run: GlyphRun) -> GlyphRun:
    return replace(run, state=run.state.opaque()._replace(lettering=run.state.lettering._replace(mode=INVISIBLE)))


def _as_rgb(colour: Colour) -> Colour:
    return tuple(byte / 255 for byte in as_pixels([colour]).convert("RGB").tobytes())


def _mixed(paint: Paint, alpha: float, ground: Colour) -> Paint:
    if isinstance(paint, Pattern) or alpha == 1:
        return paint
    return tuple(own * alpha + under * (1 - alpha) for own, under in zip(_as_rgb(paint), _as_rgb(ground), strict=True))


def _flat_ground(marks: Sequence[Mark], place: int) -> Colour | None:
    """The one colour that lies under all of a mark, if the search finds that there is one."""
    box = marks[place].box
    for under in reversed(marks[max(0, place - FURTHEST_GROUND) : place]):
        if not meet(under.box, grown(box, -0.01)) or (
            isinstance(under, GlyphRun) and isinstance(marks[place], GlyphRun)
        ):
            continue
        state = under.state
        if not isinstance(under, Figure) or under.strokes or under.is_faint or state.mask or state.blend:
            return None
        paths = [under.path, *(clip.path for clip in (state.clip.chain() if state.clip else ()))]
        upright = state.matrix.b == state.matrix.c == 0
        covers = upright and all(map(is_rectangle, paths)) and holds(under.box, box)
        return state.fill if covers and not isinstance(state.fill, Pattern) else None
    return WHITE if place <= FURTHEST_GROUND else None


def _patches_for(marks: Sequence[Mark], plain: set[Mark], page: Box) -> list[_Patch]:
    patches: list[_Patch] = []
    growing = False
    for place, mark in enumerate(marks):
        if mark in plain:
            growing = growing and not isinstance(mark, GlyphRun)
            continue
        # Letters reach outside the box that their widths give.
        box = common(grown(mark.box, (mark.box[3] - mark.box[1]) / 3 if isinstance(mark, GlyphRun) else 0.5), page)
        if growing and meet(grown(box, NEAR), patches[-1].box):
            box = around([patches.pop().box, box])
        patches.append(_Patch(box, place))
        # A page's background keeps a patch to itself, which all the pages can then share.
        growing = not (isinstance(mark, Bitmap) and area(mark.box) > area(page) / 2)
    if len(patches) > MOST_PATCHES:
        return [_Patch(around(patch.box for patch in patches), patches[-1].last)]
    return [one for one in patches if not any(later.last > one.last and holds(later.box, one.box) for later in patches)]
