"""What every type of value can do. The defaults suit a value that is typed into one field."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Self, TypeAlias

from rulepress.diagnostics import Report
from rulepress.formula.library import Library, Variable
from rulepress.formula.tree import Expr, Name
from rulepress.formula.tree import Literal as Fixed
from rulepress.formula.values import NO, Value, show, to_json, typeset
from rulepress.schema.shapes import text_of
from rulepress.source.yaml import Map, Seq, Text, is_blank

if TYPE_CHECKING:
    from rulepress.rules.model import Rules, ValueInfo

TypedWith: TypeAlias = Literal["text", "number", "tick", "picture"]
Typed: TypeAlias = "str | list[Any] | Mapping[Any, Any]"
"""As a character file, the command line or a program gives a value."""
TICKED = "X"


def is_ticked(text: str) -> bool:
    return text.lower() not in ("", *NO)


def _words(typed: Typed) -> str | list[str]:
    if isinstance(typed, Seq):
        return [text_of(item) for item in typed]
    if isinstance(typed, Text | Map):
        return "" if is_blank(typed) else text_of(typed)
    return list(map(str, typed)) if isinstance(typed, list) else str(typed)


def numbered(id: str, count: int) -> list[str]:
    return [f"{id}__{number}" for number in range(1, count + 1)]


@dataclass(frozen=True)
class ValueType:
    """A sheet stores `NAME` and a subclass's members, so they must be plain data and keep their names."""

    NAME: ClassVar[str]
    KIND: ClassVar[str]
    """What formulas take it for: number, die, text, list or tick."""
    PART: ClassVar[str]
    """How a sheet draws it, unless `show` says otherwise."""
    CONTROL: ClassVar[TypedWith] = "text"
    HOLDER: ClassVar[str] = ""
    """The entry of `HOLDERS` in sheet/fields.js that mirrors `value` and `texts`, if they are not the usual ones."""
    COUNTED: ClassVar[bool] = False
    """Starts at nothing, which is not worth printing in a stat block."""
    IN_STAT_BLOCK: ClassVar[bool] = True

    # Compiled and rolled

    @classmethod
    def with_given(cls, start: Expr, given: Expr) -> Expr:
        """What a pre-rolled character has in a field that has both."""
        return start

    def cells(self, id: str) -> list[str]:
        """The ids of the values that it is made of, which it writes and prints for them."""
        return []

    # In character files

    def given(self, id: str, typed: Typed, rules: "Rules", report: Report) -> dict[str, Value]:
        """The values that one key of a character file sets."""
        words = _words(typed)
        if id != "name" and (table := rules.library.origin(Name(id))):
            if isinstance(words, list):
                words = [show(table.printed_name(word.strip())) for word in words]
            else:
                words = show(table.printed_name(words.strip()))
        return {id: self.read(rules.library.values[id], words, rules.library)}

    def split(self, typed: str) -> str | list[str]:
        """One line from the command line, as a file would give it."""
        return typed

    def read(self, variable: Variable, typed: str | list[str], library: Library | None = None) -> Value:
        """With a library, a choice takes the spelling of its list. What is not of this type stays text."""
        if isinstance(typed, list):
            typed = ", ".join(item.strip() for item in typed if item.strip())
        table = library.origin(Name(variable.id)) if library and variable.id != "name" else None
        row = table.row_giving(typed.strip()) if table else None
        if row and isinstance(row.cells[0], Fixed):
            return variable.coerce(row.cells[0].value)
        return variable.read(typed)

    def unfit(self, variable: Variable, value: Value) -> tuple[str, str] | None:
        """Why a value is not of this type, and how to write one that is."""
        return None

    def written(self, id: str, values: Mapping[str, Value]) -> dict[str, object]:
        """Its keys in a character file, as JSON."""
        return {id: to_json(values[id])} if id in values else {}

    # Shown

    def part(self, info: "ValueInfo") -> str:
        return info.show or self.PART

    def printed(self, id: str, values: Mapping[str, Value], rules: "Rules") -> str:
        """In a stat block."""
        return typeset(values.get(id)) if self.IN_STAT_BLOCK else ""

    def summary(self, id: str, values: Mapping[str, Value], rules: "Rules") -> str:
        """As printed, but only what sets this character apart."""
        return self.printed(id, values, rules)

    # Stored in a sheet, and read back

    def field_names(self, info: "ValueInfo", values: Sequence[Value]) -> list[str]:
        """With room for any of `values`."""
        return [info.id]

    def holds(self, info: "ValueInfo") -> range | None:
        """The numbers that its boxes can show on a blank sheet, if it has any."""
        return None

    def rivals(self, names: list[str]) -> list[str]:
        """Those of its fields of which only one may be ticked."""
        return []

    def texts(self, value: Value, count: int) -> list[str]:
        """What its `count` fields hold. Any text ticks a tick box."""
        return [show(value)]

    def value(self, variable: Variable, texts: list[str]) -> Value:
        return variable.read(texts[0])

    def stored(self) -> dict[str, Any]:
        return {"name": self.NAME, "holder": self.HOLDER, **asdict(self)}

    @classmethod
    def restored(cls, stored: Mapping[str, Any]) -> Self:
        return cls(**{key: value for key, value in stored.items() if key not in ("name", "holder")})
