"""A count of ticked boxes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rulepress.formula.library import Library, Variable
from rulepress.formula.tree import Call, Expr
from rulepress.formula.values import YES, Labelled, Value
from rulepress.rules.types.base import TICKED, is_ticked, numbered
from rulepress.rules.types.number import NumberType
from rulepress.source import limits

if TYPE_CHECKING:
    from rulepress.rules.model import ValueInfo


@dataclass(frozen=True)
class TrackType(NumberType):
    NAME = PART = HOLDER = "track"
    CONTROL = "tick"
    WHOLE = COUNTED = True

    ticks: int = 1
    """How many fill a box. The value counts these."""
    has_steps: bool = False
    """Its levels have names."""

    @classmethod
    def with_given(cls, start: Expr, given: Expr) -> Expr:
        return Call("max", (given, Call("[]", (start,))), at=start.at)

    def read(self, variable: Variable, typed: str | list[str], library: Library | None = None) -> Value:
        """A tick is one box."""
        return super().read(variable, "1" if typed in YES else typed, library)

    def written(self, id: str, values: Mapping[str, Value]) -> dict[str, object]:
        level = values.get(id)
        return {id: level.label} if self.has_steps and isinstance(level, Labelled) else super().written(id, values)

    def part(self, info: "ValueInfo") -> str:
        return self.PART if info.show in ("", "boxes") else info.show

    def field_names(self, info: "ValueInfo", values: Sequence[Value]) -> list[str]:
        most = max((value for value in values if isinstance(value, int)), default=0)
        filled = min(-(-most // self.ticks), limits.SLOTS)
        return numbered(info.id, max(info.boxes, filled) * self.ticks)

    def holds(self, info: "ValueInfo") -> range:
        return range(info.boxes * self.ticks + 1)

    def texts(self, value: Value, count: int) -> list[str]:
        if not isinstance(value, int):
            return []
        return [TICKED] * min(count, value)

    def value(self, variable: Variable, texts: list[str]) -> Value:
        return variable.coerce(sum(map(is_ticked, texts)))


TYPE = TrackType
