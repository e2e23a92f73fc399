"""A frame to draw in, or the path of a picture in the game's folder to fill it."""

from rulepress.formula.library import Variable
from rulepress.formula.values import Value, show
from rulepress.rules.types.base import ValueType
from rulepress.source.files import PICTURES


class PictureType(ValueType):
    NAME = PART = "picture"
    KIND = "text"
    CONTROL = "picture"
    IN_STAT_BLOCK = False

    def unfit(self, variable: Variable, value: Value) -> tuple[str, str] | None:
        if value is None or show(value).lower().endswith(PICTURES):
            return None
        return f"`{variable.id}` is a picture, not `{show(value)}`", "Write its path, such as art/wren.png."


TYPE = PictureType
