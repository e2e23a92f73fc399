"""What a budget has bought of one item: a number from 0, or the name of a step."""

from typing import TYPE_CHECKING

from rulepress.rules.types.number import NumberType

if TYPE_CHECKING:
    from rulepress.rules.model import ValueInfo


class LevelType(NumberType):
    NAME = "level"
    NOUN = "a level"
    WHOLE = COUNTED = True

    def part(self, entry: "ValueInfo") -> str:
        return "level" if entry.menu else "number"


TYPE = LevelType
