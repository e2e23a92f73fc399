"""The shapes that a YAML value may have. Each keeps its position and tells its faults to the report being filled."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, ClassVar, Protocol, Self, TypeAlias, TypeVar, get_args, get_origin, get_type_hints

from rulepress.diagnostics import Position, Report, RulepressError, fault, nearest
from rulepress.formula.values import NO, YES, make_id
from rulepress.source.yaml import QUOTE_IT, Map, Node, Seq, Text, is_blank, map_at, text_at

SCALAR = {"type": ["string", "number", "boolean", "null"]}
SCALARS = {"anyOf": [SCALAR, {"type": "array", "items": SCALAR}]}
_SIGNATURE = re.compile(r"([^()]*)\(([^()]*)\)")
JsonSchema: TypeAlias = dict[str, Any]


@dataclass(frozen=True)
class SpecKey:
    """One key of a `Spec`. On an instance that was not given it, it reads as its default."""

    description: str = ""
    alias: str | None = None
    """How it is typed, if Python cannot spell that."""
    default: Callable[[], object] = lambda: None

    def __get__(self, instance: object, owner: type) -> Any:
        return self.default()


def about(description: str, alias: str | None = None) -> Any:
    """An optional key, with its help for editors."""
    return SpecKey(description, alias)


def entries(description: str = "") -> Any:
    return SpecKey(description, default=dict)


class Reader(Protocol):
    """Reads one key's value, and tells editors what that takes."""

    def read(self, node: Any, report: Report) -> Any: ...

    def json_schema(self, definitions: dict[str, JsonSchema]) -> JsonSchema: ...


class Shape:
    """A reader made of a plain function."""

    def __init__(self, function: Callable[[Any], object], schema: JsonSchema) -> None:
        self.function, self.schema = function, schema

    def read(self, node: Node, report: Report) -> object:
        with report.collecting():
            return self.function(node)
        return None

    def json_schema(self, definitions: dict[str, JsonSchema]) -> JsonSchema:
        return dict(self.schema)


def _reader_of(annotation: Any) -> Reader:
    """For `Annotated[…, Shape(…)]`, `Annotated[dict[str, …], ById(…)]`, or a `Spec` that may be None."""
    if get_origin(annotation) is not Annotated:
        spec: Reader = next(iter(get_args(annotation)), annotation)
        return spec
    held, *_, how = get_args(annotation)
    return EntriesReader(how, _reader_of(get_args(held)[1])) if isinstance(how, ById) else how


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


class Spec:
    """A mapping with known keys, all optional. It is frozen, and holds only the keys that were given.

    Every command loads all subclasses, and as pydantic models they took a third of the time of `roll`.
    """

    KEYS: ClassVar[dict[str, SpecKey]] = {}
    SHORT: ClassVar[str] = ""
    """The key that a bare value stands for."""
    RIVALS: ClassVar[tuple[str, ...]] = ()
    """Keys of which only one can hold."""
    CORE: ClassVar[tuple[str, ...]] = ()
    """The keys that make an entry what it is, if not SHORT and RIVALS."""
    INTERNAL: ClassVar[tuple[str, ...]] = ("key", "parameters")

    key: Text = SpecKey(default=lambda: text_at("", Position("game.yaml")))  # type: ignore[assignment]
    """The key that this stands under, which also says where it is."""
    parameters: tuple[str, ...] | None = None

    def __init_subclass__(cls) -> None:
        cls.KEYS = {name: vars(Spec)[name] if name == "key" else SpecKey() for name in Spec.INTERNAL}
        for base in reversed(cls.__mro__[: cls.__mro__.index(Spec)]):
            for name, annotation in vars(base).get("__annotations__", {}).items():
                if get_origin(annotation) is not ClassVar:
                    key = vars(base)[name]
                    cls.KEYS[name] = key if isinstance(key, SpecKey) else SpecKey()

    def __init__(self, **values: Any) -> None:
        vars(self).update((name, values[name]) for name in self.KEYS if name in values)

    def with_keys(self, **changes: Any) -> Self:
        return type(self)(**vars(self) | changes)

    def given(self) -> dict[str, Any]:
        return dict(vars(self))

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"{type(self).__name__} is frozen")

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(tuple(vars(self).items()))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({vars(self)!r})"

    @classmethod
    def spellings(cls) -> dict[str, str]:
        """Each key as typed, with its field."""
        return {key.alias or name: name for name, key in cls.KEYS.items() if name not in cls.INTERNAL}

    @classmethod
    @cache
    def _readers(cls) -> dict[str, Reader]:
        annotations = get_type_hints(cls, include_extras=True)
        return {name: _reader_of(annotations[name]) for name in cls.spellings().values()}

    @classmethod
    def read(cls, node: Node | _Keyed, report: Report) -> Self:
        entry = node if isinstance(node, _Keyed) else _Keyed(node.under or text_at("", node.at), node)
        values: dict[str, object] = {"key": entry.key}
        if entry.parameters is not None:
            values["parameters"] = entry.parameters
        nodes = cls._known_keys(entry, report)
        for key, name in cls.spellings().items():
            if key in nodes:
                values[name] = cls._readers()[name].read(nodes[key], report)
        return cls(**values)

    @classmethod
    def advice(cls, key: Text, node: Node) -> str:
        if is_blank(node) and "{" in key.at.quote[: key.at.column]:
            return f"Inside {{ }} a comma starts the next key. {QUOTE_IT}"
        return nearest(key, cls.spellings(), "keys")

    @classmethod
    def skips(cls, node: Node) -> bool:
        return is_blank(node)

    @classmethod
    def _known_keys(cls, entry: _Keyed, report: Report) -> dict[str, Node]:
        nodes: dict[str, Node] = {}
        known = cls.spellings()
        for key, node in cls._spelt_out(entry, report).items():
            if key not in known and not report.full:
                report.error(f"unknown key `{key}`", key.at, cls.advice(key, node))
            elif key in known and not cls.skips(node):
                if rival := key in cls.RIVALS and next((name for name in cls.RIVALS if name in nodes), None):
                    report.error(f"`{rival}` and `{key}` cannot both be given", key.at, "Keep one of them.")
                nodes[key] = node
        return nodes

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
    def json_schema(cls, definitions: dict[str, JsonSchema]) -> JsonSchema:
        if cls.__name__ not in definitions:
            keys = {}
            for key, name in cls.spellings().items():
                keys[key] = cls._readers()[name].json_schema(definitions)
                if description := cls.KEYS[name].description:
                    keys[key]["description"] = description
            long_form = {"type": ["object", "null"], "properties": keys, "additionalProperties": False}
            short_form = [{"allOf": [keys[cls.SHORT], {"not": {"type": "object"}}]}] if cls.SHORT else []
            definitions[cls.__name__] = {"anyOf": [long_form, *short_form]}
        return {"$ref": f"#/$defs/{cls.__name__}"}


class Keeping(dict[str, Any]):
    """Entries that add to those before them, and change none."""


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


@dataclass(frozen=True)
class EntriesReader:
    ids: ById
    entry: Reader

    def json_schema(self, definitions: dict[str, JsonSchema]) -> JsonSchema:
        mapping = {"type": "object", "additionalProperties": self.entry.json_schema(definitions)}
        names = {"type": "array", "items": {"anyOf": [SCALAR, mapping]}}
        return {"anyOf": [mapping, names, {"enum": [None, False, *NO] if self.ids.or_no else [None]}]}

    def read(self, node: Node | _Keyed, report: Report) -> dict[str, Any]:
        node = node.node if isinstance(node, _Keyed) else node
        if self.ids.or_no and isinstance(node, Text) and node.lower() in NO:
            return Replacing()
        entries: dict[str, _Keyed] = {}
        with report.collecting():
            if isinstance(node, Text):
                hint = "Put each on an indented line of its own, with a colon, or write a list: [one, two]."
                raise fault(f"{_subject(node)} takes entries, not one line of text", node.at, hint)
            for key, value in pairs_of(node):
                with report.collecting():
                    self._add(entries, key, value)
        read = {id: self.entry.read(entry, report) for id, entry in entries.items()}
        return Replacing(read) if self.ids.headings and isinstance(node, Seq) else read

    def _add(self, entries: dict[str, _Keyed], key: Text, node: Node) -> None:
        entry = _signature(key, node) if self.ids.signatures else _Keyed(key, node)
        id = key if self.ids.ranges else make_id(entry.key)
        if self.ids.headings and (not id or id in entries):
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


_Entry = TypeVar("_Entry")
Entries = Annotated[dict[str, _Entry], ById()]
