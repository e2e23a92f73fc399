"""Tells whether a site's tag, such as `{% include gear.html %}`, would bring in words that the book would lose."""

import posixpath
import re
from collections.abc import Iterator
from html import unescape
from pathlib import PurePosixPath

from rulepress.source.files import MARKDOWN, Folder

TEXT_FILES = (".txt", ".text", ".html", ".htm", ".liquid", "")
_INCLUDE = re.compile(r"""\{[{%<\s-]*(?:include\w*|readfile)\s+(?:\w+=)?(?:"([^"]+)"|'([^']+)'|([^\s%>]+))""", re.I)
_NAMES_MARKDOWN = re.compile(r"include\w* .*\.(?:md|markdown)\b")
_NOT_WORDS = re.compile(
    r"\{%-? *comment.*?(?:endcomment *-?%\}|\Z)|\{%.*?(?:%\}|\Z)|\{\{.*?(?:\}\}|\Z)|<!--.*?(?:-->|\Z)"
    r"|<(script|style|svg|title)\b.*?(?:</\1>|\Z)",
    re.DOTALL | re.IGNORECASE,
)
_TAG = re.compile(r"<[a-zA-Z/!][^<>]*>")


def includes_words(folder: Folder, path: str, tag: str) -> bool:
    """`tag` stands in the file at `path`. Markdown counts unseen; another file only if it is there and has words."""
    if _NAMES_MARKDOWN.search(tag):
        return True
    found = _INCLUDE.match(tag)
    name = found[found.lastindex or 0].lstrip("/") if found else ""
    if not name or PurePosixPath(name).suffix.lower() not in (*TEXT_FILES, *MARKDOWN):
        return False
    files = (place for place in _places(name, path) if folder.exists(place))
    return any(_has_words(folder.data(file).decode(errors="replace")) for file in files)


def _places(name: str, path: str) -> Iterator[str]:
    """The site's root may be any folder above the file."""
    for parent in PurePosixPath(path).parents:
        yield from (posixpath.normpath(parent / folder / name) for folder in ("", "_includes"))


def _has_words(text: str) -> bool:
    return any(map(str.isalpha, unescape(_TAG.sub("", _NOT_WORDS.sub("", text)))))
