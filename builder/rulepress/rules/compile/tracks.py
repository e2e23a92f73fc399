"""Compiles a field of the type `track`: boxes that count, or a meter of numbered ones."""

from dataclasses import replace
from typing import TYPE_CHECKING

from rulepress.diagnostics import fault
from rulepress.formula.display import fixed_value
from rulepress.formula.kinds import extremes
from rulepress.formula.library import Library, Variable
from rulepress.formula.tree import Literal
from rulepress.rules.types.meter import MeterType
from rulepress.rules.types.track import TrackType
from rulepress.schema.spec import FieldSpec
from rulepress.source import limits

if TYPE_CHECKING:
    from rulepress.rules.compile.declarations import ValueMaker

USUAL_BOXES = 6
CLOCK_SEGMENTS = range(2, 13)


def as_track(maker: "ValueMaker", number: Variable, spec: FieldSpec) -> Variable:
    """`number` is the field as a plain number, with the limits that `spec` gives it."""
    lowest = _lowest(number, spec, maker.library)
    ticks = spec.ticks or 1
    if spec.ticks and (spec.min or spec.max or spec.show not in (None, "boxes")):
        hint = "Remove `min`, `max` and `show`. It counts strokes from 0 until its boxes are full."
        raise fault(f"`{spec.key}` has `ticks`, so it is a row of boxes", spec.key.at, hint)
    boxes = _boxes(maker, number, spec)
    number = replace(number, low=Literal(lowest), high=number.high or Literal(boxes * ticks))
    if spec.show == "meter" or lowest < 0 or (lowest and not (spec.show or spec.boxes)):
        maker.refine(number.id, type=_meter(lowest, boxes, spec))
        return number
    if spec.show == "clock" and boxes not in CLOCK_SEGMENTS:
        hint = f"Give it from {CLOCK_SEGMENTS[0]} to {CLOCK_SEGMENTS[-1]}, or write `show: dots`."
        raise fault(f"a clock cannot have {boxes} segments", (spec.boxes or spec.key).at, hint)
    maker.refine(number.id, type=TrackType(ticks), boxes=boxes)
    return replace(number, signed=bool(spec.signed), blank_is_zero=True)


def _lowest(number: Variable, spec: FieldSpec, library: Library) -> int:
    if not (spec.min and number.low):
        return 0
    fixed = fixed_value(number.low, library)
    if not (fixed and isinstance(fixed.value, int)):
        raise fault(f"a track cannot start at `{spec.min}`", spec.min.at, "Give a whole number, or a constant.")
    return int(fixed.value)


def _boxes(maker: "ValueMaker", number: Variable, spec: FieldSpec) -> int:
    """How many are printed or, for a meter, the highest number that is."""
    boxes = maker.count(spec.boxes)
    if not (spec.max and number.high):
        return boxes or USUAL_BOXES
    ends = [int(end) for end in extremes(number.high, maker.library) if isinstance(end, int)]
    if boxes and ends and fixed_value(number.high, maker.library) and ends[0] > boxes:
        raise fault(f"`{spec.key}` goes up to {ends[0]}, but has {boxes} boxes", spec.max.at, "Remove one of the two.")
    if boxes:
        return boxes
    least = -limits.SLOTS if spec.min else 1
    if not (ends and least <= max(ends) <= limits.SLOTS):
        hint = f"Say how many to print, up to {limits.SLOTS}, as in `boxes: 10`."
        raise fault(f"`max: {spec.max}` does not say how many boxes `{spec.key}` has", spec.max.at, hint)
    if not fixed_value(number.high, maker.library):
        message = f"the blank sheet has {max(ends)} boxes for `{spec.key}`, though its `max` can change"
        maker.compiler.report.warn(message, spec.max.at, "Add `boxes`, with the most that it can come to.")
    return max(ends)


def _meter(lowest: int, highest: int, spec: FieldSpec) -> MeterType:
    if spec.show not in (None, "boxes", "meter"):
        hint = "Remove `show`, to get numbered boxes."
        raise fault(f"`{spec.key}` goes below zero, so it cannot be shown as `{spec.show}`", spec.key.at, hint)
    if not 0 < highest - lowest < limits.SLOTS:
        hint = f"Give it a `max` above its `min`, for {limits.SLOTS} numbers at most."
        raise fault(f"`{spec.key}` cannot run from {lowest} to {highest}", (spec.min or spec.key).at, hint)
    return MeterType(lowest, highest)
