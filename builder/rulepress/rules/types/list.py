"""Several things, each in a slot of its own."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rulepress.formula.library import Library, Variable
from rulepress.formula.tree import Call, Expr
from rulepress.formula.values import Value, show
from rulepress.rules.types.base import ValueType, numbered
from rulepress.source import limits

if TYPE_CHECKING:
    from rulepress.rules.model import Entry


class ListType(ValueType):
    NAME = KIND = PART = "list"

    @classmethod
    def with_given(cls, start: Expr, given: Expr) -> Expr:
        return Call("[]", (given, start), at=start.at)

    def split(self, typed: str) -> str | list[str]:
        return typed.split(",")

    def read(self, variable: Variable, typed: str | list[str], library: Library | None = None) -> Value:
        if isinstance(typed, str):
            return super().read(variable, typed, library)
        return tuple(item.strip() for item in typed if item.strip())

    def field_names(self, entry: "Entry", values: Sequence[Value]) -> list[str]:
        longest = max((len(value) for value in values if isinstance(value, tuple)), default=0)
        return numbered(entry.id, max(1, entry.slots, min(longest, limits.SLOTS)))

    def texts(self, value: Value, count: int) -> list[str]:
        """The last slot takes all that is left."""
        if not isinstance(value, tuple):
            return [show(value)]
        return [*map(show, value[: count - 1]), show(value[count - 1 :])]

    def value(self, variable: Variable, texts: list[str]) -> Value:
        return tuple(filter(None, texts))


TYPE = ListType
