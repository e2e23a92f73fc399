"""YAML as text with positions.

Values are built from the parser's events because `safe_load` reads `no` as false and `010` as 8, drops the first of two
equal keys and expands aliases without limit.
"""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, TypeAlias

import yaml

from rulepress.diagnostics import Position, Problem, Report, RulepressError, fault
from rulepress.source import limits
from rulepress.source.files import Source

QUOTE_IT = 'Put the whole text in "double quotes".'
_LAYOUT = re.compile(r"^[- \xa0]*+(?:[\w ]++:\xa0+)?")
_ENTRY = re.compile(r"""- |[^:#]*:(?: |$)""")
_COMMENT = re.compile(r"( +)(#[^\s#]\S*)")
_NUMBER_SIGN = re.compile(r"#(?:[A-Z]?[0-9]|[0-9a-fA-F]{6}\b)")
"""A room's key or a colour."""
_FIGURE = re.compile(r"[-+]?d?[0-9][-+*/0-9d. ]*|yes|no|true|false")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ufffe\uffff]")
_UNPRINTABLE = re.compile(rf"{_CONTROL.pattern}|[\ud800-\udfff\ufeff\u200b]")


class Text(str):
    """A scalar as typed. `under` is the key that it stands under."""

    at: Position
    under: "Text | None" = None
    quoted = False

    @property
    def empty(self) -> bool:
        return not self and not self.quoted


class Map(dict[Text, "Node"]):
    at: Position
    under: Text | None = None


class Seq(list["Node"]):
    at: Position
    under: Text | None = None


Node: TypeAlias = Text | Map | Seq


def is_blank(node: Node) -> bool:
    """Whether nothing is given: no value, or YAML's word for none."""
    return isinstance(node, Text) and not node.quoted and node in ("", "~", "null")


def text_at(text: str, at: Position) -> Text:
    node = Text(text)
    node.at = at
    return node


def map_at(items: dict[Any, Any], like: Node) -> Map:
    node = Map(items)
    node.at, node.under = like.at, like.under
    return node


def seq_at(items: list[Any], like: Node) -> Seq:
    node = Seq(items)
    node.at, node.under = like.at, like.under
    return node


def plain_characters(text: str) -> str:
    """Text from a file that is not YAML, as YAML would give it: composed, with plain line breaks and no controls."""
    lines = re.sub(r"\r\n?|\x0b", "\n", text)
    return unicodedata.normalize("NFC", _UNPRINTABLE.sub("", lines))


def parse_yaml(
    source: Source, report: Report, most_bytes: int = limits.YAML_BYTES, most_values: int = limits.YAML_VALUES
) -> Node:
    if len(source.text) > most_bytes:
        raise fault(f"this file is over the limit of {most_bytes // 1_000_000} MB", source.at(), "Split it.")
    try:
        return _Reader(source, report, most_values).document()
    except yaml.MarkedYAMLError as error:
        raise _unclosed_quote(error, source) or _explain(error, source) from None
    except yaml.YAMLError:
        odd = next((char for char in source.text if not char.isprintable() and char not in "\n\t\xa0"), "")
        raise fault("this line holds an invisible control character", source.find(odd), "Type it again.") from None


def dump_yaml(value: object) -> str:
    return yaml.safe_dump(value, allow_unicode=True, sort_keys=False, width=10_000)


def _with_plain_spaces(line: str) -> str:
    """YAML takes no tab on an empty line, and no no-break space in the indentation or after a key."""
    return _LAYOUT.sub(lambda match: match[0].replace("\xa0", " "), line, count=1) if line.strip() else ""


def _plain_text(source: Source) -> str:
    return "\n".join(map(_with_plain_spaces, source.lines))


class _Reader:
    def __init__(self, source: Source, report: Report, most_values: int) -> None:
        self.source, self.report, self.most_values = source, report, most_values
        self.events: Iterator[Any] = yaml.parse(_plain_text(source), Loader=yaml.CSafeLoader)
        self.anchors: dict[str, tuple[Node, int]] = {}
        self.unused: dict[str, Position] = {}
        self.runaways: list[Problem] = []
        """Told only if the file can be read: otherwise the error names the same place."""
        self.count = 0

    def document(self) -> Node:
        root: Node = text_at("", self.source.at())
        for event in self.events:
            if isinstance(event, yaml.DocumentStartEvent):
                node = self.node(next(self.events), 0)
                if root and node:
                    raise fault("`---` starts a second document", self.position(event), "Remove the line.")
                root = root or node
        self.report.extend(self.runaways)
        for name, at in self.unused.items():
            anchored, _ = self.anchors[name]
            if isinstance(anchored, Text) and not _FIGURE.fullmatch(anchored):
                self.report.error(f"`&{name}` is read as a YAML anchor and not printed", at, QUOTE_IT)
        return root

    def position(self, event: Any) -> Position:
        return self.source.at(event.start_mark.line + 1, event.start_mark.column + 1)

    def node(self, event: Any, depth: int) -> Node:
        at, before = self.position(event), self.count
        if depth > limits.NESTING:
            raise fault(f"this is nested over {limits.NESTING} levels deep", at, "Check the indentation and brackets.")
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise fault("text that starts with `*` is read as a YAML alias", at, QUOTE_IT)
            self.unused.pop(str(event.anchor), None)
            node, size = self.anchors[event.anchor]
            self.spend(size, at)
            return node
        if event.tag:
            raise fault("text that starts with `!` is read as a YAML tag", at, QUOTE_IT)
        self.spend(1, at)
        if isinstance(event, yaml.ScalarEvent):
            node = self.scalar(event, at)
        else:
            node = self.mapping(depth) if isinstance(event, yaml.MappingStartEvent) else self.sequence(depth)
            node.at = at
        if event.anchor:
            self.anchors[event.anchor], self.unused[event.anchor] = (node, self.count - before), at
        return node

    def spend(self, size: int, at: Position) -> None:
        self.count += size
        if self.count > self.most_values:
            raise fault(f"this file holds over {self.most_values} values, aliases counted in full", at, "Split it.")

    def scalar(self, event: Any, at: Position) -> Text:
        text = text_at(event.value.strip(), at.shifted(1) if event.style in ("'", '"') else at)
        text.quoted = bool(event.style)
        if _CONTROL.search(event.value):
            raise fault("a backslash here makes an invisible control character", at, "Use 'single quotes'.")
        end = self.source.at(event.end_mark.line + 1, event.end_mark.column + 1)
        if event.style in ("'", '"') and _swallows_keys(self.source, at.line, end.line):
            hint = "Close it on this line. If the text does go on, indent the lines that continue it."
            self.runaways.append(Problem("error", f"this quotation mark is only closed on line {end.line}", at, hint))
        if not text.quoted:
            self.check_comment(text, end)
        return text

    def check_comment(self, text: Text, end: Position) -> None:
        """YAML ends `Opens door #3` at the door. What follows a figure, or stands well apart, is a true comment."""
        cut = _COMMENT.match(end.quote, end.column - 1)
        if not cut:
            return
        gap, word = cut.groups()
        is_set_off = len(gap) > 1 or _FIGURE.fullmatch(text)
        if _NUMBER_SIGN.match(word) or not is_set_off:
            hint = f"{QUOTE_IT} If it is a comment, put a space after the #."
            message = f"`{word[:80]}` starts a comment, so the rest of the line would be lost"
            self.report.error(message, end.shifted(len(gap)), hint)

    def sequence(self, depth: int) -> Seq:
        items = Seq()
        while not isinstance(event := next(self.events), yaml.SequenceEndEvent):
            items.append(self.node(event, depth + 1))
        return items

    def mapping(self, depth: int) -> Map:
        entries, inherited = Map(), Map()
        keys: dict[str, Text] = {}
        while not isinstance(event := next(self.events), yaml.MappingEndEvent):
            key = self.node(event, depth + 1)
            if not isinstance(key, Text):
                raise fault("text that starts with `{{` or `[` is read as a YAML collection", key.at, QUOTE_IT)
            value = self.node(next(self.events), depth + 1)
            value.under = key
            if ":" in key and not key.quoted and is_blank(value):
                raise fault(
                    f"`{key}` is read as one name", key.at, "Put a space after the colon, or the name in quotes."
                )
            if key == "<<" and (merged := _merged(value)) is not None:
                inherited.update(merged)
            elif key in keys:
                message = f"`{key}` is given twice, on lines {keys[key].at.line} and {key.at.line}"
                self.report.error(message, key.at, "Remove or rename one of them.")
            else:
                keys[key], entries[key] = key, value
        return Map({**inherited, **entries})


def _merged(node: Node) -> Map | None:
    """What `<<` brings in: one mapping, or a list of them in which the first wins."""
    if not isinstance(node, Seq):
        return node if isinstance(node, Map) else None
    mappings = [item for item in reversed(node) if isinstance(item, Map)]
    if len(mappings) < len(node):
        return None
    return Map({key: value for mapping in mappings for key, value in mapping.items()})


def _swallows_keys(source: Source, first: int, last: int) -> bool:
    """Whether quoted text that runs over these lines takes in what was meant as the next entries."""
    opening, *following = source.lines[first - 1 : last] or [""]
    depth = len(opening) - len(opening.lstrip())
    return any(_ENTRY.match(line.lstrip()) and len(line) - len(line.lstrip()) <= depth for line in following)


def _unclosed_quote(error: yaml.MarkedYAMLError, source: Source) -> RulepressError | None:
    """An open quotation mark pairs up with the next one in the file, and the parser only stumbles after that."""
    spans = []
    with suppress(yaml.YAMLError):
        for token in yaml.scan(_plain_text(source), Loader=yaml.CSafeLoader):
            if isinstance(token, yaml.ScalarToken) and token.style in ("'", '"'):
                spans.append((token.start_mark, token.end_mark))
    if "quoted scalar" in (error.context or ""):
        spans.append((error.context_mark, error.problem_mark))
    failed = error.problem_mark.line if error.problem_mark else 0
    for start, end in spans:
        stumbles_there = start.line < end.line == failed and _ENTRY.match(source.at(failed + 1).quote.lstrip())
        if start.line <= failed and (stumbles_there or _swallows_keys(source, start.line + 1, end.line + 1)):
            at = source.at(start.line + 1, start.column + 1)
            return fault("this quotation mark is never closed", at, "Add the closing quote.")
    return None


def code_fence_fault(at: Position) -> RulepressError:
    """For data that was copied out of a Markdown page together with the lines round it."""
    return fault("this line is a Markdown code fence", at, "Remove it, and the one that matches it.")


def _explain(error: yaml.MarkedYAMLError, source: Source) -> RulepressError:
    """Name the mistake behind a syntax error, judging by the lines that the parser points at."""
    marks = [mark for mark in (error.problem_mark, error.context_mark) if mark]
    places = [source.at(mark.line + 1, mark.column + 1) for mark in marks] or [source.at()]
    at, opened, problem, context = places[0], places[-1], error.problem or "", error.context or ""
    value = re.sub(r"^\s*(- +)*([^\s\"'{\[][^:]*: +)?", "", at.quote)
    if re.match(r"[ -]*\t", at.quote):
        return fault("this line is indented with a tab", at, "YAML needs spaces: replace each tab with two.")
    if at.quote.startswith("```"):
        return code_fence_fault(at)
    if "escape" in problem or "hexdecimal" in problem:
        return fault("a backslash in double quotes starts an escape", at, "Use 'single quotes' or a forward slash.")
    if "quoted scalar" in context:
        return fault("this quotation mark is never closed", opened, "Add the closing quote.")
    if value.startswith("{{") or ("{{" in value and "flow" in context):
        return fault("`{{` is read as a YAML collection here", at, QUOTE_IT)
    if re.search("block scalar|alias|anchor|tag", context):
        sign = opened.quote[opened.column - 1 : opened.column]
        return fault(f"text that starts with `{sign}` has a meaning in YAML", opened, QUOTE_IT)
    if "flow" in context:
        return fault("this bracket is not closed", opened, "Close it, and put text with signs in it in quotes.")
    if "simple key" in context:
        return fault("this line has no `: `", opened, "Write `key: value`, with a space after the colon.")
    if value[:1] in "\"'" and value and at.column > len(at.quote) - len(value) + 1:
        return fault("text goes on after its closing quote", at, "Put the whole text in the other kind of quotes.")
    if (value and value[0] in "*&!%@`>|,?") or value.startswith("- "):
        return fault(f"text that starts with `{value[0]}` has a meaning in YAML", at, QUOTE_IT)
    if "mapping values" in problem and at.quote[: at.column - 1].count(": "):
        return fault("a colon inside text needs quotes", at, QUOTE_IT)
    hint = "Line it up with the entries beside it, and check that the line above has its colon and a space."
    return fault("the indentation of this line does not fit the lines above", at, hint)
