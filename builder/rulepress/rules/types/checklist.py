"""A choice whose entries are all printed, each with a box to tick. What the list lacks goes on a line under it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rulepress.diagnostics import fault
from rulepress.formula.library import Library, Variable
from rulepress.formula.operations import items
from rulepress.formula.values import Value, make_id, show
from rulepress.rules.types.base import TICKED, ValueType, is_ticked, numbered
from rulepress.source import limits
from rulepress.source.yaml import Text

if TYPE_CHECKING:
    from rulepress.rules.model import ValueInfo

CHECKLIST_SHOWS = ("checklist", "options")


@dataclass(frozen=True)
class ChecklistType(ValueType):
    NAME = PART = HOLDER = "checklist"
    KIND = "list"
    CONTROL = "tick"

    names: Sequence[str]
    """Those that are given come first, as they do in a pre-rolled character."""
    several: bool
    """Without this, one tick is the value itself and not a list."""
    sizes: Sequence[tuple[str, int]] = ()
    """By name in lower case, how many linked boxes an entry has, if not one."""
    across: int = 0
    """For tiles, how many stand in a row."""
    links: Sequence[tuple[str, str]] = ()
    """The names of the tiles that a line joins."""

    @classmethod
    def of(cls, names: Sequence[str], given: Value, several: bool, key: Text) -> "ChecklistType":
        if len(names) > limits.TICKED_ENTRIES:
            hint = f"The limit is {limits.TICKED_ENTRIES}. Shorten the list, or leave out `show`."
            raise fault(f"`{key}` has {len(names)} entries, which is too many to print on a sheet", key.at, hint)
        first = [show(name) for name in items([given]) if name is not None]
        return cls(tuple(dict.fromkeys([*first, *names])), several)

    def split(self, typed: str) -> str | list[str]:
        return typed.split(",") if self.several and not self._listed(typed) else typed

    def _listed(self, typed: str) -> str | None:
        return next((name for name in self.names if name.lower() == typed.strip().lower()), None)

    def read(self, variable: Variable, typed: str | list[str], library: Library | None = None) -> Value:
        words = [word.strip() for word in ([typed] if isinstance(typed, str) else typed)]
        return self._value(variable, [self._listed(word) or word for word in words if word])

    def _value(self, variable: Variable, names: list[str]) -> Value:
        if self.several or len(names) > 1:
            return tuple(names)
        return variable.read(names[0] if names else "")

    def unfit(self, variable: Variable, value: Value) -> tuple[str, str] | None:
        if self.several or not isinstance(value, tuple) or len(value) < 2:
            return None
        return f"`{variable.id}` is a choice of one, not `{show(value)}`", "Keep one of them."

    def rivals(self, names: list[str]) -> list[str]:
        return [] if self.several else names[: len(self.names)]

    def _others(self, value: Value) -> list[str]:
        words = (show(item) for item in items([value]))
        return [word for word in words if word and not self._listed(word)]

    def part(self, info: "ValueInfo") -> str:
        # Styles already know `.options` as the optional rules in a sheet's head.
        return {"options": "option-line", "grid": "tiles"}.get(info.show, self.PART)

    def field_names(self, info: "ValueInfo", values: Sequence[Value]) -> list[str]:
        boxes: list[str] = []
        for number, name in enumerate(self.names, 1):
            box = f"{info.id}__{make_id(name)}"
            boxes.append(box if make_id(name) and box not in boxes else f"{box}___{number}")
        others = max((len(self._others(value)) for value in values), default=0)
        return boxes + numbered(f"{info.id}__other", max(info.slots, min(others, limits.SLOTS)))

    def texts(self, value: Value, count: int) -> list[str]:
        ticked = {self._listed(show(item)) for item in items([value])}
        texts = [TICKED if name in ticked else "" for name in self.names]
        others, lines = self._others(value), count - len(self.names)
        if lines:
            texts += [*others[: lines - 1], ", ".join(others[lines - 1 :])]
        return texts

    def value(self, variable: Variable, texts: list[str]) -> Value:
        ticked = [name for name, text in zip(self.names, texts, strict=False) if is_ticked(text)]
        return self._value(variable, ticked + [text for text in texts[len(self.names) :] if text])


TYPE = ChecklistType
