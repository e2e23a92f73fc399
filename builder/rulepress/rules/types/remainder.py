"""The points that are left to buy scores with. A sheet shows them, but they are no part of a character."""

from collections.abc import Mapping

from rulepress.formula.values import Value
from rulepress.rules.types.number import NumberType


class RemainderType(NumberType):
    NAME = "remainder"

    def written(self, id: str, values: Mapping[str, Value]) -> dict[str, object]:
        return {}


TYPE = RemainderType
