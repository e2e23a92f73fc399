"""A Markdown note as an entry: its front matter gives the fields, and its body is `text`."""

import posixpath
import re
from dataclasses import replace

from rulepress.diagnostics import Report, fault
from rulepress.source.data.model import heading_key
from rulepress.source.files import Source
from rulepress.source.yaml import Map, Text, is_blank, parse_yaml, text_at

_FRONT = re.compile(r"\A\s*+---[ \t]*\n((?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|\Z)")
_TITLE = re.compile(r"\s*+# +(\S.*)\n?")
PUBLISHING_KEYS = ("publish", "published", "dg-publish")
_YES, _NO = ("yes", "true", "on"), ("no", "false", "off")
_EDITORS_OWN = ("cssclass", "cssclasses", "aliases", "alias")


def read_note(source: Source, report: Report) -> tuple[Text, Map]:
    fields, start = Map(), 0
    if front := _FRONT.match(source.text):
        start = front.end()
        blank_lines = "\n" * source.text.count("\n", 0, front.start(1))
        given = parse_yaml(replace(source, text=blank_lines + front[1]), report)
        if isinstance(given, Map):
            fields.update({key: node for key, node in given.items() if key.lower() not in _EDITORS_OWN})
        elif not is_blank(given):
            raise fault("front matter takes keys with values", given.at, "Write lines such as `level: 1`.")
    fields.at = source.at()
    name = _take(fields, "name") or _take(fields, "title")
    title = _TITLE.match(source.text, start)
    if title and (not name or heading_key(name) == heading_key(title[1])):
        name, start = name or _text_from(source, title.start(1), title[1].strip()), title.end()
    if body := source.text[start:].strip():
        if any(heading_key(key) == "text" for key in fields):
            raise fault("this note has `text` in its front matter and a body too", source.at(), "Rename that key.")
        text = _text_from(source, source.text.index(body, start), body)
        fields[text_at("text", text.at)] = text
    stem = posixpath.splitext(posixpath.basename(source.path))[0]
    return name or text_at(re.sub(r" [0-9a-f]{32}$", "", stem), source.at()), fields  # Notion adds the page's id.


def take_draft_mark(fields: Map) -> Text | None:
    """The line by which a site or a notes app would leave the note out. Such keys are no fields."""
    mark = None
    for key, node in list(fields.items()):
        word = node.lower() if isinstance(node, Text) else ""
        if key.lower() in ("draft", *PUBLISHING_KEYS) and word in (*_YES, *_NO):
            del fields[key]
            if (word in _YES) == (key.lower() == "draft"):
                mark = text_at(f"{key}: {node}", key.at)
    return mark


def _take(fields: Map, wanted: str) -> Text | None:
    for key, node in fields.items():
        if heading_key(key) == wanted and isinstance(node, Text) and not is_blank(node):
            del fields[key]
            return node
    return None


def _text_from(source: Source, offset: int, text: str) -> Text:
    return text_at(text, source.at(source.text.count("\n", 0, offset) + 1))
