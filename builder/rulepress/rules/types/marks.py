"""A checklist with several boxes to an entry. Each mark is a choice of its own, and the whole is all that is marked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rulepress.diagnostics import Report, fault, nearest
from rulepress.formula.values import Value, make_id
from rulepress.rules.types.base import Typed, ValueType

if TYPE_CHECKING:
    from rulepress.rules.model import Rules, ValueInfo


@dataclass(frozen=True)
class MarksType(ValueType):
    NAME = PART = "marks"
    KIND = "list"
    IN_STAT_BLOCK = False

    choices: Sequence[str] = ()
    """The id of each mark's."""

    def given(self, id: str, typed: Typed, rules: "Rules", report: Report) -> dict[str, Value]:
        if not isinstance(typed, Mapping):
            hint = f"Give each mark its entries, as in `{self.choices[0]}: …`."
            raise fault(f"`{id}` has several marks", getattr(typed, "at", None), hint)
        values: dict[str, Value] = {}
        for mark, entries in typed.items():
            if (choice := f"{id}_{make_id(mark)}") not in self.choices:
                hint = nearest(mark, [choice.removeprefix(f"{id}_") for choice in self.choices], "marks")
                raise fault(f"`{id}` has no mark `{mark}`", getattr(mark, "at", None), hint)
            values |= rules.values[choice].type.given(choice, entries, rules, report)
        return values

    def written(self, id: str, values: Mapping[str, Value]) -> dict[str, object]:
        return {}

    def field_names(self, info: "ValueInfo", values: Sequence[Value]) -> list[str]:
        return []


TYPE = MarksType
