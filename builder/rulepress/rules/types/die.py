"""A die size, such as d8, which counts as its number of sides."""

from rulepress.rules.types.number import NumberType


class DieType(NumberType):
    NAME = KIND = "die"
    NOUN, EXAMPLE = "a die size", "a size such as d8"
    WHOLE = True


TYPE = DieType
