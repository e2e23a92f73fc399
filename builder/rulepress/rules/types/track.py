"""A count of ticked boxes."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from rulepress.diagnostics import fault
from rulepress.formula.library import Library, Variable
from rulepress.formula.tree import Call, Expr, Literal
from rulepress.formula.values import YES, Value
from rulepress.rules.types.base import TICKED, is_ticked, numbered
from rulepress.rules.types.number import NumberType
from rulepress.schema.spec import FieldSpec
from rulepress.source import limits

if TYPE_CHECKING:
    from rulepress.rules.compile.declarations import ValueMaker
    from rulepress.rules.model import ValueInfo

USUAL_BOXES = 6
CLOCK_SEGMENTS = range(2, 13)


class TrackType(NumberType):
    NAME = PART = HOLDER = "track"
    CONTROL = "tick"
    WHOLE = COUNTED = True

    @classmethod
    def compile(cls, maker: "ValueMaker", id: str, spec: FieldSpec, start: Expr | None) -> Variable:
        variable = super().compile(maker, id, spec, start)
        boxes = maker.count(spec.boxes) or USUAL_BOXES
        if spec.show == "clock" and boxes not in CLOCK_SEGMENTS:
            hint = f"Give it from {CLOCK_SEGMENTS[0]} to {CLOCK_SEGMENTS[-1]}, or write `show: dots`."
            raise fault(f"a clock cannot have {boxes} segments", (spec.boxes or spec.key).at, hint)
        maker.refine(id, boxes=boxes)
        return replace(variable, low=Literal(0), high=Literal(boxes), signed=False, blank_is_zero=True)

    @classmethod
    def with_given(cls, start: Expr, given: Expr) -> Expr:
        return Call("max", (given, Call("[]", (start,))), at=start.at)

    def read(self, variable: Variable, typed: str | list[str], library: Library | None = None) -> Value:
        """A tick is one box."""
        return super().read(variable, "1" if typed in YES else typed, library)

    def part(self, entry: "ValueInfo") -> str:
        return self.PART if entry.show in ("", "boxes") else entry.show

    def field_names(self, entry: "ValueInfo", values: Sequence[Value]) -> list[str]:
        most = max((value for value in values if isinstance(value, int)), default=0)
        return numbered(entry.id, max(entry.boxes, min(most, limits.SLOTS)))

    def texts(self, value: Value, count: int) -> list[str]:
        if not isinstance(value, int):
            return []
        return [TICKED] * min(count, value)

    def value(self, variable: Variable, texts: list[str]) -> Value:
        return sum(map(is_ticked, texts))


TYPE = TrackType
