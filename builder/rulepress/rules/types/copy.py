"""Words that a sheet repeats, such as the name on a later page. They are no part of a character."""

from collections.abc import Mapping

from rulepress.formula.values import Value
from rulepress.rules.types.text import TextType


class CopyType(TextType):
    NAME = "copy"

    def written(self, id: str, values: Mapping[str, Value]) -> dict[str, object]:
        return {}


TYPE = CopyType
