"""Entries from YAML and JSON: by name, or as a list."""

import json
import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from rulepress.diagnostics import Position, Report, fault, nearest
from rulepress.source import limits
from rulepress.source.data.model import Listing, heading_key, with_number
from rulepress.source.files import Source
from rulepress.source.yaml import (
    QUOTE_IT,
    Map,
    Node,
    Seq,
    Text,
    code_fence_fault,
    is_blank,
    map_at,
    plain_characters,
    text_at,
)

_JSON_VALUE = re.compile(r'"(?:[^"\\]++|\\.)*+"|[\[{]|[^\s\]},:"]+')
_ORDINARY_NUMBER = re.compile(r"[-0-9.]{1,30}(?:[eE][-+]?[0-9]{1,2})?")


class _Pairs(list[tuple[str, Any]]):
    """A JSON object, with any repeated keys."""


class _Number(str):
    """A JSON number, as it is typed."""


def parse_json(source: Source, report: Report) -> Node:
    try:
        data = json.loads(
            source.text,
            object_pairs_hook=_Pairs,
            parse_float=_Number,
            parse_int=_Number,
            parse_constant=str,
            strict=False,
        )
    except json.JSONDecodeError as error:
        at = source.at(error.lineno, error.colno)
        if at.quote.startswith("```"):
            raise code_fence_fault(at) from None
        hint = "Look here for a missing comma, quote or bracket, a comma too many, or a comment."
        raise fault(f"this is not valid JSON: {error.msg}", at, hint) from None
    except RecursionError:
        raise _too_deep(source.at()) from None
    return _json_node(data, _places(source), 0, report)


def _too_deep(at: Position) -> Exception:
    return fault(f"this is nested over {limits.NESTING} levels deep", at, "Check the brackets.")


def _places(source: Source) -> Iterator[Position]:
    """Where each key and value starts, in order. The `json` module does not tell."""
    line, line_start, done = 1, 0, 0
    for count, token in enumerate(_JSON_VALUE.finditer(source.text)):
        if breaks := source.text.count("\n", done, token.start()):
            line, line_start = line + breaks, source.text.rfind("\n", done, token.start()) + 1
        done = token.start()
        if count > limits.DATA_VALUES:
            raise fault(f"this file holds over {limits.DATA_VALUES:,} values", source.at(line), "Split it.")
        yield source.at(line, done - line_start + 1)


def _json_node(data: Any, places: Iterator[Position], depth: int, report: Report) -> Node:
    at = next(places)
    if depth > limits.NESTING:
        raise _too_deep(at)
    node: Node
    if isinstance(data, _Pairs):
        node = Map()
        for name, value in data:
            key = text_at(plain_characters(name).strip(), next(places))
            if key in node:
                report.error(f"`{key}` is given twice", key.at, "Remove or rename one of them.")
            node[key] = _json_node(value, places, depth + 1, report)
            node[key].under = key
    elif isinstance(data, list):
        node = Seq(_json_node(item, places, depth + 1, report) for item in data)
    elif isinstance(data, bool):
        node = Text("yes" if data else "no")
    elif isinstance(data, _Number) and _ORDINARY_NUMBER.fullmatch(data):
        node = with_number(text_at(data, at), Decimal(data))
    else:
        node = Text(plain_characters(data or "").strip())
        node.quoted = bool(data)
    node.at = at
    return node


def unwrapped(root: Node, part: str, collection: str, at: Position) -> Node:
    """A file may keep its entries under one key: the `part` that is named, the collection's name, or its only list."""
    by_key = {heading_key(key): node for key, node in root.items()} if isinstance(root, Map) else {}
    if part:
        if heading_key(part) not in by_key:
            raise fault(f"this file has no key `{part}`", at, nearest(part, by_key, "keys"))
        return by_key[heading_key(part)]
    own = by_key.get(heading_key(collection))
    if isinstance(own, Seq) or (isinstance(own, Map) and all(isinstance(node, Map) for node in own.values())):
        return own
    nested = [node for key, node in by_key.items() if not isinstance(node, Text) and not key.startswith(("_", "$"))]
    if len(nested) == 1 and isinstance(nested[0], Seq) and all(isinstance(item, Map) for item in nested[0]):
        return nested[0]
    return root


def read_nested(root: Node, report: Report) -> Listing:
    listing = Listing()
    if isinstance(root, Text) and not is_blank(root):
        raise fault("this is one line of text, not entries", root.at, "Write each name, a colon, and its fields below.")
    for item in root if isinstance(root, Seq) else ():
        with report.collecting():
            if not is_blank(item):
                listing.add(*_listed(item))
    for name, node in root.items() if isinstance(root, Map) else ():
        listing.add(name, _fields(node))
    return listing


def _fields(node: Node) -> Map:
    """Anything but fields is the entry's text."""
    if isinstance(node, Map):
        return node
    return map_at({} if is_blank(node) else {text_at("text", node.at): node}, node)


def _listed(item: Node) -> tuple[Text, Map]:
    if isinstance(item, Text):
        return item, map_at({}, item)
    if isinstance(item, Seq) or not item:
        raise fault("this entry has no fields", item.at, "Write `name: …`, and each other field on a line below.")
    key = next((key for key in item if heading_key(key) == "name"), None)
    if key is None and len(item) == 1:
        ((name, node),) = item.items()
        return name, _fields(node)
    key = key or next(iter(item))
    if not isinstance(named := item[key], Text) or is_blank(named):
        hint = f"Give it a `name`, or indent the fields further than the name above them. {QUOTE_IT}"
        raise fault("this entry has no name", item.at, hint)
    return named, map_at({other: node for other, node in item.items() if other is not key}, item)
