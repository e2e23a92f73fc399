"""Yes or no, in one tick box."""

from rulepress.formula.library import Library, Variable
from rulepress.formula.values import NO, YES, Value, show
from rulepress.rules.types.base import TICKED, ValueType, is_ticked


class TickType(ValueType):
    NAME = KIND = PART = HOLDER = "tick"
    CONTROL = "tick"
    COUNTED = True

    def read(self, variable: Variable, typed: str | list[str], library: Library | None = None) -> Value:
        text = typed if isinstance(typed, str) else ", ".join(typed)
        if text.strip().lower() not in ("", *YES, *NO):
            return str(text)
        return variable.read(text)

    def unfit(self, variable: Variable, value: Value) -> tuple[str, str] | None:
        if value is None or isinstance(value, bool):
            return None
        return f"`{variable.id}` is yes or no, not `{show(value)}`", "Write yes or no."

    def texts(self, value: Value, count: int) -> list[str]:
        return [TICKED if value else ""]

    def value(self, variable: Variable, texts: list[str]) -> Value:
        return is_ticked(texts[0])


TYPE = TickType
