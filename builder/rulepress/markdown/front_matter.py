"""The few keys of front matter that a book uses. The rest belongs to other programs and need not be valid."""

import re
from dataclasses import dataclass
from math import inf

from rulepress.formula.values import NO, YES, read_number
from rulepress.markdown.raw_html import CONTROLS

_BLOCK = re.compile(r"\A\s*+(---|\+\+\+)[ \t]*\n((?:.*\n)*?)(?:\1|\.\.\.)[ \t]*(?:\n|\Z)")
_ENTRY = re.compile(r"^([\w-]++)[ \t]*+[:=](.*(?:\n[ \t]+\S.*)*)", re.MULTILINE)
_VALUE = re.compile(r"""(?:"(.*)"|'(.*)'|(?:[>|][+-]? )?(.*?))(?: #.*)?""")
_PROSE = re.compile(r"^(?![\s#\[\]{}-]|[\w\"'][^:=\n]*[:=]).", re.MULTILINE)


@dataclass(frozen=True)
class FrontMatter:
    title: str = ""
    order: float = inf
    new_page: bool | None = None
    permalink: str = ""


def _value(written: str) -> str:
    match = _VALUE.fullmatch(" ".join(CONTROLS.sub(" ", written).split()))
    double, single, bare = match.groups("") if match else ("", "", "")
    return double.replace('\\"', '"') or single.replace("''", "'") or bare


def split_front_matter(text: str) -> tuple[FrontMatter, str]:
    """The text keeps its line numbers. Prose between two rules at the top of a file is text."""
    block = _BLOCK.match(text)
    if not block or _PROSE.search(block[2]) or (block[2].strip() and not _ENTRY.search(block[2])):
        return FrontMatter(), text
    entries = _ENTRY.findall(block[2])
    keys = {key.lower(): _value(written) for key, written in entries}
    if block[2].startswith("\n") and entries and "title" not in keys and not any(key.islower() for key, _ in entries):
        return FrontMatter(), text
    numbers = (read_number(keys.get(key, "")) for key in ("order", "nav_order", "weight", "sidebar_position"))
    new_page = keys.get("new_page", "").lower()
    front = FrontMatter(
        title=keys.get("title", "").strip(">|- "),
        order=next((float(number) for number in numbers if number is not None), inf),
        new_page=True if new_page in YES else False if new_page in NO else None,
        permalink=keys.get("permalink") or keys.get("slug", ""),
    )
    return front, "\n" * block[0].count("\n") + text[block.end() :]
