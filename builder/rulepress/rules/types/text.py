"""Words on a line, or on several."""

from rulepress.rules.types.base import ValueType


class TextType(ValueType):
    NAME = KIND = "text"
    PART = "line"


TYPE = TextType
