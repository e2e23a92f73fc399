"""Several things, each in a slot of its own."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, cast

from rulepress.formula.library import Library, Variable
from rulepress.formula.tree import Call, Expr
from rulepress.formula.values import Value, show
from rulepress.rules.types.base import ValueType, numbered
from rulepress.source import limits

if TYPE_CHECKING:
    from rulepress.rules.model import Rules, ValueInfo


class ListWithGaps(tuple[Value, ...]):
    """A list with empty slots among its items. Formulas see only the items."""

    slots: tuple[str, ...]


def _in_slots(texts: Sequence[str]) -> Value:
    items = ListWithGaps(filter(None, texts))
    items.slots = tuple(texts[: max((place for place, text in enumerate(texts, 1) if text), default=0)])
    return items if len(items.slots) > len(items) else tuple(items)


def _slots(value: tuple[Value, ...]) -> tuple[Value, ...]:
    return value.slots if isinstance(value, ListWithGaps) else value


def with_items(value: Value, more: Sequence[Value]) -> tuple[Value, ...]:
    """At the end, so that all that a player has written stays in its slot."""
    had = value if isinstance(value, tuple) else () if value in (None, "") else (value,)
    if isinstance(had, ListWithGaps):
        return cast(tuple[Value, ...], _in_slots([*had.slots, *map(show, more)]))
    return (*had, *more)


class ListType(ValueType):
    NAME = KIND = PART = HOLDER = "list"

    @classmethod
    def with_given(cls, start: Expr, given: Expr) -> Expr:
        return Call("[]", (given, start), at=start.at)

    def split(self, typed: str) -> str | list[str]:
        return [item for item in typed.split(",") if item.strip()]

    def read(self, variable: Variable, typed: str | list[str], library: Library | None = None) -> Value:
        if isinstance(typed, str):
            return super().read(variable, typed, library)
        return _in_slots([item.strip() for item in typed])

    def printed(self, id: str, values: Mapping[str, Value], rules: "Rules") -> str:
        """Three or more of a thing in a row are counted."""
        if not isinstance(value := values.get(id), tuple):
            return super().printed(id, values, rules)
        runs = [(name, len(list(same))) for name, same in groupby(map(show, value))]
        return ", ".join(
            f"{name}\u00a0×\u00a0{count}" if count > 2 else ", ".join([name] * count) for name, count in runs
        )

    def written(self, id: str, values: Mapping[str, Value]) -> dict[str, object]:
        value = values.get(id)
        return {id: list(value.slots)} if isinstance(value, ListWithGaps) else super().written(id, values)

    def field_names(self, info: "ValueInfo", values: Sequence[Value]) -> list[str]:
        longest = max((len(_slots(value)) for value in values if isinstance(value, tuple)), default=0)
        return numbered(info.id, max(1, info.slots, min(longest, limits.SLOTS)))

    def texts(self, value: Value, count: int) -> list[str]:
        """The last slot takes all that is left."""
        if not isinstance(value, tuple):
            return [show(value)]
        slots = _slots(value)
        return [*map(show, slots[: count - 1]), show(tuple(slot for slot in slots[count - 1 :] if slot != ""))]

    def value(self, variable: Variable, texts: list[str]) -> Value:
        return _in_slots(texts)


TYPE = ListType
