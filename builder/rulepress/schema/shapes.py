"""The shapes that a YAML value may have. Each keeps its position and tells its faults to the report being filled."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationInfo, model_validator
from pydantic_core import core_schema

from rulepress.diagnostics import Position, Report, RulepressError, fault, nearest
from rulepress.formula.values import NO, YES, make_id
from rulepress.source.yaml import QUOTE_IT, Map, Node, Seq, Text, is_blank, map_at, text_at

SCALAR = {"type": ["string", "number", "boolean", "null"]}
SCALARS = {"anyOf": [SCALAR, {"type": "array", "items": SCALAR}]}
_SIGNATURE = re.compile(r"([^()]*)\(([^()]*)\)")


def about(description: str, alias: str | None = None) -> Any:
    """An optional key, with its help for editors."""
    return Field(None, description=description, alias=alias)


class Shape:
    """Reads a key's value with a plain function, and tells editors what that takes."""

    def __init__(self, read: Callable[[Any], object], schema: dict[str, Any]) -> None:
        self.read, self.schema = read, schema

    def __get_pydantic_core_schema__(self, *_: object) -> Any:
        return core_schema.with_info_plain_validator_function(self._validate)

    def __get_pydantic_json_schema__(self, *_: object) -> dict[str, Any]:
        return dict(self.schema)

    def _validate(self, node: Node, info: ValidationInfo[Report]) -> object:
        with info.context.collecting():
            return self.read(node)
        return None


def _subject(node: Node) -> str:
    return f"`{node.under}`" if node.under else "this"


def text_of(node: Node) -> Text:
    if isinstance(node, Text):
        return node
    if isinstance(node, Seq):
        raise fault(f"{_subject(node)} takes one value, not a list", node.at, f"Give one value. {QUOTE_IT}")
    raise fault(f"{_subject(node)} takes text, but a colon or `{{` makes this a mapping", node.at, QUOTE_IT)


def texts_of(node: Node) -> tuple[Text, ...]:
    """A list of text, or one text standing for a list of it."""
    return tuple(text_of(item) for item in (node if isinstance(node, Seq) else [node]) if not is_blank(item))


def flag_of(node: Node) -> bool:
    if text_of(node).lower() not in (*YES, *NO):
        raise fault(f"{_subject(node)} is yes or no, not `{node}`", node.at, "Write `yes` or `no`.")
    return text_of(node).lower() in YES


def whole(low: int, high: int) -> Shape:
    def read(node: Node) -> int:
        if not re.fullmatch(r"[0-9]{1,9}", text_of(node)) or not low <= int(text_of(node)) <= high:
            raise fault(f"{_subject(node)} cannot be `{node}`", node.at, f"Give a whole number from {low} to {high}.")
        return int(text_of(node))

    return Shape(read, {"type": ["integer", "string"], "minimum": low, "maximum": high, "pattern": "^[0-9]+$"})


def one_of(*words: str, instead: dict[str, str] | None = None) -> Shape:
    """`instead` has hints for words that are often tried."""

    def read(node: Node) -> str:
        if (word := text_of(node).lower()) not in words:
            hint = (instead or {}).get(word) or nearest(word, words, "choices")
            raise fault(f"{_subject(node)} cannot be `{node}`", node.at, hint)
        return word

    return Shape(read, {"enum": list(words)})


Words = Annotated[Text | None, Shape(text_of, SCALAR)]
WordList = Annotated[tuple[Text, ...] | None, Shape(texts_of, SCALARS)]
WordsOrList = Annotated[
    Text | tuple[Text, ...] | None,
    Shape(lambda node: texts_of(node) if isinstance(node, Seq) else text_of(node), SCALARS),
]
FLAG_SCHEMA = {"enum": [True, False, None, *YES, *NO]}
Flag = Annotated[bool | None, Shape(flag_of, FLAG_SCHEMA)]


@dataclass(frozen=True)
class _Keyed:
    key: Text
    node: Node
    parameters: tuple[str, ...] | None = None


class Spec(BaseModel):
    """A mapping with known keys, all optional."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    SHORT: ClassVar[str] = ""
    """The key that a bare value stands for."""
    RIVALS: ClassVar[tuple[str, ...]] = ()
    """Keys of which only one can hold."""
    CORE: ClassVar[tuple[str, ...]] = ()
    """The keys that make an entry what it is, if not SHORT and RIVALS."""
    INTERNAL: ClassVar[tuple[str, ...]] = ("key", "parameters")

    key: Annotated[Text, Shape(lambda key: key, {})] = Field(default_factory=lambda: text_at("", Position("game.yaml")))
    """The key that this stands under, which also says where it is."""
    parameters: Annotated[tuple[str, ...] | None, Shape(tuple, {})] = None

    @classmethod
    def spellings(cls) -> dict[str, str]:
        """Each key as typed, with its field."""
        return {field.alias or name: name for name, field in cls.model_fields.items() if name not in cls.INTERNAL}

    @classmethod
    def read(cls, node: Node, report: Report) -> Self:
        return cls.model_validate(node, context=report)

    @classmethod
    def advice(cls, key: Text, node: Node) -> str:
        if is_blank(node) and "{" in key.at.quote[: key.at.column]:
            return f"Inside {{ }} a comma starts the next key. {QUOTE_IT}"
        return nearest(key, cls.spellings(), "keys")

    @classmethod
    def skips(cls, node: Node) -> bool:
        return is_blank(node)

    def given(self) -> dict[str, Any]:
        return {name: value for name, value in self if name in self.model_fields_set}

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, source: Node | _Keyed, info: ValidationInfo[Report]) -> dict[str, object]:
        entry = source if isinstance(source, _Keyed) else _Keyed(source.under or text_at("", source.at), source)
        data: dict[str, object] = {"key": entry.key}
        if entry.parameters is not None:
            data["parameters"] = entry.parameters
        known = cls.spellings()
        for key, node in cls._spelt_out(entry, info.context).items():
            if key not in known and not info.context.full:
                info.context.error(f"unknown key `{key}`", key.at, cls.advice(key, node))
            elif key in known and not cls.skips(node):
                if rival := key in cls.RIVALS and next((name for name in cls.RIVALS if name in data), None):
                    info.context.error(f"`{rival}` and `{key}` cannot both be given", key.at, "Keep one of them.")
                data[str(key)] = node
        return data

    @classmethod
    def _spelt_out(cls, entry: _Keyed, report: Report) -> Map:
        node = entry.node
        if isinstance(node, Map):
            return node
        if cls.SHORT and not is_blank(node):
            return map_at({text_at(cls.SHORT, node.at): node}, node)
        if not is_blank(node):
            subject = f"`{entry.key}`" if entry.key else "this file"
            example = "title" if "title" in cls.spellings() else next(iter(cls.spellings()))
            hint = f"Write each on a line of its own, with a space after the colon: `{example}: …`."
            report.error(f"{subject} takes keys with values", node.at, hint)
        return Map()

    @classmethod
    def __get_pydantic_json_schema__(cls, schema: Any, handler: Any) -> Any:
        described = handler.resolve_ref_schema(handler(schema))
        if "properties" in described:
            keys = described["properties"] = {key: described["properties"][key] for key in cls.spellings()}
            for key in keys.values():
                key.pop("default", None)
            long_form = {**described, "type": ["object", "null"]}
            short_form = [{"allOf": [keys[cls.SHORT], {"not": {"type": "object"}}]}] if cls.SHORT else []
            described.clear()
            described["anyOf"] = [long_form, *short_form]
        return described


class Replacing(dict[str, Any]):
    """Entries that take the place of those before them, and do not merge."""


def pairs_of(node: Node) -> Iterator[tuple[Text, Node]]:
    """The entries of a mapping, or of a list of names that stands for one."""
    for item in node if isinstance(node, Seq) else [node]:
        if isinstance(item, Map):
            yield from item.items()
        elif not is_blank(item):
            yield text_of(item), text_at("", item.at)


@dataclass(frozen=True)
class ById:
    """Makes a mapping's keys into ids."""

    signatures: bool = False
    """Keys may name parameters: `name(a, b)`."""
    headings: bool = False
    """A list replaces whole, and may hold blank or equal names."""
    or_no: bool = False
    ranges: bool = False
    """Keys such as `4, 8` and `4-8` stay as typed."""

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        return core_schema.with_info_wrap_validator_function(self._validate, handler(source))

    def __get_pydantic_json_schema__(self, schema: Any, handler: Any) -> Any:
        mapping = handler(schema)
        names = {"type": "array", "items": {"anyOf": [SCALAR, mapping]}}
        return {"anyOf": [mapping, names, {"enum": [None, False, *NO] if self.or_no else [None]}]}

    def _validate(self, node: Node | _Keyed, validate: Callable[[object], Any], info: ValidationInfo[Report]) -> Any:
        node = node.node if isinstance(node, _Keyed) else node
        if self.or_no and isinstance(node, Text) and node.lower() in NO:
            return Replacing()
        entries: dict[str, _Keyed] = {}
        with info.context.collecting():
            if isinstance(node, Text):
                hint = "Put each on an indented line of its own, with a colon, or write a list: [one, two]."
                raise fault(f"{_subject(node)} takes entries, not one line of text", node.at, hint)
            for key, value in pairs_of(node):
                with info.context.collecting():
                    self._add(entries, key, value)
        # Ids come back as plain text, and a range must keep its position.
        validated = dict(zip(entries, validate(entries).values(), strict=True))
        return Replacing(validated) if self.headings and isinstance(node, Seq) else validated

    def _add(self, entries: dict[str, _Keyed], key: Text, node: Node) -> None:
        entry = _signature(key, node) if self.signatures else _Keyed(key, node)
        id = key if self.ranges else make_id(entry.key)
        if self.headings and (not id or id in entries):
            id = f"column__{len(entries)}"
        if not id:
            raise fault(f"`{key}` has no letter or digit to make an id from", key.at, "Name it, and set `label`.")
        if id in entries:
            raise clash(id, key, entries[id].key)
        entries[id] = entry


def _signature(key: Text, node: Node) -> _Keyed:
    if "(" not in key and ")" not in key:
        return _Keyed(key, node)
    match = _SIGNATURE.fullmatch(key)
    parameters = tuple(map(make_id, match[2].split(","))) if match and match[2].strip() else ()
    if not match or not all(parameters) or len(set(parameters)) < len(parameters):
        raise fault(f"`{key}` is not a name with parameters", key.at, "Write `name(first, second)`, each name once.")
    return _Keyed(text_at(match[1].strip(), key.at), node, parameters)


def clash(id: str, key: Text, earlier: Text) -> RulepressError:
    where = f"on line {earlier.at.line}" if earlier.at.file == key.at.file else f"at {earlier.at}"
    return fault(f"the id `{id}` is already taken by `{earlier}` {where}", key.at, "Rename one of them.")


def entries(description: str) -> Any:
    return Field(default_factory=dict, description=description)


_Entry = TypeVar("_Entry")
Entries = Annotated[dict[str, _Entry], ById()]
