"""What a budget has bought of one item: a number from 0, or the name of a step."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from rulepress.formula.values import Labelled, Value
from rulepress.rules.types.number import NumberType

if TYPE_CHECKING:
    from rulepress.rules.model import ValueInfo


class LevelType(NumberType):
    NAME = "level"
    NOUN = "a level"
    WHOLE = COUNTED = True

    def written(self, id: str, values: Mapping[str, Value]) -> dict[str, object]:
        """A step called `+2` is written as that, and not as its place."""
        level = values.get(id)
        return {id: level.label} if isinstance(level, Labelled) else super().written(id, values)

    def part(self, info: "ValueInfo") -> str:
        return "level" if info.menu else "number"


TYPE = LevelType
