"""What a note's properties say of who may read it."""

import re
from collections.abc import Collection, Iterator, Sequence

from rulepress.formula.conditions import KEYWORDS
from rulepress.formula.secrecy import condition_of, is_mark
from rulepress.formula.values import NO, YES, make_id
from rulepress.importers.lines import Line
from rulepress.importers.obsidian.notes import VaultNote
from rulepress.source.yaml import Seq, Text, text_at

CONDITION = re.compile(r":{3,} *(only|except) +(.+)")
_LISTS_READERS = ("tags", "tag", "audience", "for", "visibility", "edition", "editions")
_WORD = re.compile(r"""[^\s,#\[\]"'-][^\s,\[\]"']*""")
_NO_TAGS = ("everyone", "standard")


def _properties(note: VaultNote) -> Iterator[tuple[Text, list[str]]]:
    """Each key with its words."""
    for key, node in note.properties.items():
        items = node if isinstance(node, Seq) else [node]
        yield key, _WORD.findall(" ".join(item for item in items if isinstance(item, Text)))


def is_draft(note: VaultNote) -> bool:
    drafted = note.text_of("draft").lower() in YES
    return drafted or any(note.text_of(key).lower() in NO for key in ("publish", "published"))


def tags_named(notes: Sequence[VaultNote]) -> list[str]:
    """Those that an `only` or `except` names. A vault has no other way to declare one."""
    words = [word for note in notes for key, own in _properties(note) if key.lower() in KEYWORDS for word in own]
    for line in (line for note in notes for line in note.lines):
        if block := CONDITION.fullmatch(line.text.strip()):
            words += re.findall(r"[^\s,]+", block[2])
    ids = (make_id(word.rpartition(":")[2]) for word in words)
    return [id for id in dict.fromkeys(ids) if id and id not in _NO_TAGS]


def _labels(note: VaultNote) -> Iterator[Text]:
    for key, words in _properties(note):
        if key.lower() in _LISTS_READERS:
            yield from (text_at(word, key.at) for word in words)
        elif len(words) == 1 and words[0].lower() in YES:
            yield key


def conditions_of(note: VaultNote, tags: Collection[str]) -> tuple[tuple[str, str], ...]:
    """Each as a keyword and its words."""
    if stated := [(key.lower(), " ".join(words)) for key, words in _properties(note) if key.lower() in KEYWORDS]:
        return tuple(stated)
    hint = "Add the property `only: TAG`, or `only: everyone` if it is no secret."
    marked = filter(None, (condition_of(label, tags, label.at, hint) for label in _labels(note)))
    return tuple(dict.fromkeys((condition.keyword, " ".join(condition.tags)) for condition in marked))


def secret_mark(note: VaultNote) -> str | None:
    """In a vault with no tags it hides nothing, but it must not be forgotten by the time that the game has some."""
    return next(filter(is_mark, _labels(note)), None)


def guarded(lines: Sequence[Line], conditions: Sequence[tuple[str, str]]) -> list[Line]:
    kept = list(lines)
    for keyword, words in conditions:
        at = kept[0].at
        kept = [Line("", at), Line(f"::: {keyword} {words}", at, True), *kept, Line(":::", at, True), Line("", at)]
    return kept
