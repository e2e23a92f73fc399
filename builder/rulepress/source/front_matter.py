"""The YAML or TOML at the head of a Markdown file."""

import re
import tomllib
from dataclasses import dataclass, replace

from rulepress.diagnostics import Position, Problem, Report, fault
from rulepress.source.files import Source
from rulepress.source.yaml import Map, Node, Text, map_at, parse_yaml, seq_at, text_at

_BLOCK = re.compile(r"\A\s*+(---|\+\+\+)[ \t]*\n((?:.*\n)*?)(?:\1|\.\.\.)[ \t]*(?:\n|\Z)")
_ENTRY = re.compile(r"^([\w-]++)[ \t]*+[:=](.*(?:\n[ \t]+\S.*)*)", re.MULTILINE)
_VALUE = re.compile(r"""(?:"(.*)"|'(.*)'|(?:[>|][+-]? )?(.*?))(?: #(?: .*)?)?""")
_PROSE = re.compile(r"^(?![\s#\[\]{}-]|[\w\"'][^:=\n]*[:=]).", re.MULTILINE)


@dataclass(frozen=True)
class FileHead:
    keys: Map
    """As YAML or TOML reads them. If that fails, each `key: value` line gives its text."""
    typed: dict[str, Text]
    """The text after each key, by the key in small letters, for a title such as `[Draft]` that YAML takes for more."""
    body: str
    """The rest of the file, with its line numbers kept."""
    problems: tuple[Problem, ...] = ()
    """Why the keys could not be read properly."""


def read_head(source: Source) -> FileHead:
    """Prose between two rules at the top of a file is text."""
    start = text_at("", source.at())
    block = _BLOCK.match(source.text)
    if not block or not _holds_keys(block[2]):
        return FileHead(map_at({}, start), {}, source.text)
    lines_before = source.text.count("\n", 0, block.start(2))
    head = replace(source, text="\n" * lines_before + block[2])
    typed = {}
    line, counted = 1, 0
    for entry in _ENTRY.finditer(head.text):
        line, counted = line + head.text.count("\n", counted, entry.start()), entry.start()
        typed[text_at(entry[1], source.at(line))] = text_at(_unquoted(entry[2]), source.at(line))
    report = Report()
    parsed: Node = start
    with report.collecting():
        parsed = _toml(head) if block[1] == "+++" else parse_yaml(head, report)
    keys = parsed if isinstance(parsed, Map) and not report.failed else map_at(typed, start)
    body = "\n" * block[0].count("\n") + source.text[block.end() :]
    return FileHead(keys, {key.lower(): text for key, text in typed.items()}, body, tuple(report.problems))


def _holds_keys(block: str) -> bool:
    names = [name for name, _ in _ENTRY.findall(block)]
    if _PROSE.search(block) or (block.strip() and not names):
        return False
    # A rule, an empty line and `Warning: keep out` is how prose starts.
    is_spaced_out = block.startswith("\n") and bool(names)
    return not is_spaced_out or any(name.islower() or name.lower() == "title" for name in names)


def _unquoted(written: str) -> str:
    match = _VALUE.fullmatch(" ".join(written.split()))
    double, single, bare = match.groups("") if match else ("", "", "")
    return double.replace('\\"', '"') or single.replace("''", "'") or bare


def _toml(head: Source) -> Node:
    try:
        return _node(tomllib.loads(head.text), head, head.at())
    except (ValueError, RecursionError) as error:
        raise fault(
            f"this front matter is not TOML: {error}", head.at(), 'Write lines like `title = "Gear"`.'
        ) from None


def _node(value: object, head: Source, at: Position) -> Node:
    """tomllib gives no positions, so a value stands where its key is next found."""
    if isinstance(value, dict):
        keys = [text_at(key, head.find(key, at.line)) for key in value]
        return map_at({key: _node(value[key], head, key.at) for key in keys}, text_at("", at))
    if isinstance(value, list):
        return seq_at([_node(item, head, at) for item in value], text_at("", at))
    return text_at(str(value).lower() if isinstance(value, bool) else str(value), at)
