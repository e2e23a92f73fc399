"""A list in which some items fill several slots, or none."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rulepress.formula.library import Variable
from rulepress.formula.values import Value, show
from rulepress.rules.types.list import ListType, ListWithGaps

if TYPE_CHECKING:
    from rulepress.rules.model import ValueInfo

FILLED = "↑"
"""Stands in each further slot that an item fills. fields.js has it too."""


@dataclass(frozen=True)
class SizedType(ListType):
    """If any item takes no slot, the last field is `<id>__0`, which holds all such items."""

    NAME = HOLDER = "sized"

    sizes: Sequence[tuple[str, int]] = ()
    """By name in lower case, of the items that do not take one slot."""

    @property
    def _has_free(self) -> bool:
        return any(size == 0 for _, size in self.sizes)

    def _packed(self, value: tuple[Value, ...]) -> tuple[tuple[Value, ...], list[str]]:
        """The slots, and the items that take none."""
        sizes, slots, free = dict(self.sizes), list[Value](), []
        for text in map(show, value.slots if isinstance(value, ListWithGaps) else value):
            if (size := sizes.get(text.lower(), 1)) == 0:
                free.append(text)
            else:
                slots += [text, *(FILLED for _ in range(size - 1))]
        return tuple(slots), free

    def field_names(self, info: "ValueInfo", values: Sequence[Value]) -> list[str]:
        names = super().field_names(info, [self._packed(value)[0] for value in values if isinstance(value, tuple)])
        return [*names, f"{info.id}__0"] if self._has_free else names

    def texts(self, value: Value, count: int) -> list[str]:
        if not isinstance(value, tuple):
            return [show(value)]
        slots, free = self._packed(value)
        if not self._has_free:
            return super().texts(slots, count)
        texts = super().texts(slots, count - 1)
        return [*texts, *("" for _ in range(count - 1 - len(texts))), "; ".join(free)]

    def value(self, variable: Variable, texts: list[str]) -> Value:
        slots, free = (texts[:-1], texts[-1].split(";")) if self._has_free else (texts, [])
        slots = ["" if text == FILLED else text for text in slots]
        while slots and not slots[-1]:
            slots.pop()
        sizes, kept, owed = dict(self.sizes), [], 0
        for text in slots:
            if text or not owed:
                kept.append(text)
            owed = max(0, sizes.get(text.lower(), 1) - 1 if text else owed - 1)
        return super().value(variable, [*kept, *filter(None, map(str.strip, free))])


TYPE = SizedType
