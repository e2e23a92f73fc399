"""A count of ticked boxes."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from rulepress.formula.library import Variable
from rulepress.formula.tree import Literal
from rulepress.formula.values import Value
from rulepress.rules.types.base import TICKED, is_ticked, numbered
from rulepress.rules.types.number import NumberType
from rulepress.schema.spec import FieldSpec
from rulepress.source import limits

if TYPE_CHECKING:
    from rulepress.rules.compile.declarations import ValueMaker
    from rulepress.rules.model import Entry

USUAL_BOXES = 6


class TrackType(NumberType):
    NAME = PART = "track"
    CONTROL = "tick"
    WHOLE = COUNTED = True

    @classmethod
    def compile(cls, maker: "ValueMaker", id: str, spec: FieldSpec) -> Variable:
        variable = super().compile(maker, id, spec)
        boxes = maker.count(spec.boxes) or USUAL_BOXES
        maker.refine(id, boxes=boxes)
        return replace(variable, low=Literal(0), high=Literal(boxes), signed=False, blank_is_zero=True)

    def field_names(self, entry: "Entry", values: Sequence[Value]) -> list[str]:
        most = max((value for value in values if isinstance(value, int)), default=0)
        return numbered(entry.id, max(entry.boxes, min(most, limits.SLOTS)))

    def texts(self, value: Value, count: int) -> list[str]:
        if not isinstance(value, int):
            return []
        return [TICKED] * min(count, value)

    def value(self, variable: Variable, texts: list[str]) -> Value:
        return sum(map(is_ticked, texts))


TYPE = TrackType
