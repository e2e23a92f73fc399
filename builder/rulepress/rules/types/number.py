"""A number in a box."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar

from rulepress.formula.library import Variable
from rulepress.formula.values import Value, is_number, show
from rulepress.rules.coins import in_coins
from rulepress.rules.types.base import TypedWith, ValueType

if TYPE_CHECKING:
    from rulepress.rules.model import Rules


class NumberType(ValueType):
    NAME = KIND = PART = "number"
    CONTROL: ClassVar[TypedWith] = "number"
    NOUN, EXAMPLE = "a number", "a number such as 3"
    WHOLE = False

    def unfit(self, variable: Variable, value: Value) -> tuple[str, str] | None:
        if value is None or isinstance(value, int) or (is_number(value) and not self.WHOLE):
            return None
        example = f"one of: {', '.join(variable.steps)}" if variable.steps else self.EXAMPLE
        return f"`{variable.id}` is {self.NOUN}, not `{show(value)}`", f"Write {example}."

    def printed(self, id: str, values: Mapping[str, Value], rules: "Rules") -> str:
        return in_coins(values.get(id), rules.values[id].coins) or super().printed(id, values, rules)


TYPE = NumberType
