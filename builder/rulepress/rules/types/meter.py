"""Numbered boxes, of which one is marked."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rulepress.formula.library import Variable
from rulepress.formula.values import Value
from rulepress.rules.types.base import TICKED, is_ticked
from rulepress.rules.types.number import NumberType

if TYPE_CHECKING:
    from rulepress.rules.model import ValueInfo


@dataclass(frozen=True)
class MeterType(NumberType):
    NAME = HOLDER = "meter"
    PART = "track"
    CONTROL = "tick"
    WHOLE = True

    lowest: int = 0
    highest: int = 0

    @property
    def numbers(self) -> range:
        return range(self.lowest, self.highest + 1)

    def part(self, info: "ValueInfo") -> str:
        return self.PART

    def field_names(self, info: "ValueInfo", values: Sequence[Value]) -> list[str]:
        return [f"{info.id}__{number}".replace("-", "minus") for number in self.numbers]

    def holds(self, info: "ValueInfo") -> range:
        return self.numbers

    def rivals(self, names: list[str]) -> list[str]:
        return names

    def texts(self, value: Value, count: int) -> list[str]:
        return [TICKED if value == self.lowest + place else "" for place in range(count)]

    def value(self, variable: Variable, texts: list[str]) -> Value:
        marked = [variable.coerce(self.lowest + place) for place, text in enumerate(texts) if is_ticked(text)]
        if len(marked) > 1:
            return tuple(marked)
        return marked[0] if marked else None


TYPE = MeterType
