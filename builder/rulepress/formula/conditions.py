"""Decides `only` and `except`. Any doubt is an error, because a wrong guess could print a secret."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import TypeAlias

from rulepress.diagnostics import Position, fault, nearest
from rulepress.formula.values import make_id

KEYWORDS = ("only", "except")
EVERYONE = "everyone"
"""`only everyone` says that what looks like a secret is none."""
LOOK_ALIKES = ("excerpt", "excerpts")
ConditionWords: TypeAlias = Mapping[str, Collection[str]]
"""By kind: tag, option, genre, playbook, kind and edition."""


@dataclass(frozen=True)
class Audience:
    """The words that `::: only` may name."""

    known: ConditionWords
    present: ConditionWords
    """Those that hold for these readers."""
    everyone: Callable[[], Iterable[ConditionWords]]
    """Those that hold in each edition. It is asked only about a word of two kinds."""


def meant_keyword(name: str) -> str | None:
    """The keyword that `name` is, or nearly is."""
    for keyword in KEYWORDS:
        alike = name[:1] == keyword[0] and SequenceMatcher(None, name, keyword).ratio() >= 0.74
        if name not in LOOK_ALIKES and (alike or sorted(name) == sorted(keyword) or re.match(rf"{keyword}[-_:]", name)):
            return keyword
    return None


def holds(words: str, audience: Audience, at: Position) -> bool:
    listed = re.findall(r"[^\s,]+", re.sub(r" ?: ?", ":", " ".join(words.split())))
    if not listed:
        raise fault("this line does not say which editions it means", at, "Add a tag, option, genre or edition.")
    return any([_holds(word, audience, at) for word in listed])  # noqa: C419 (every word must be checked)


def _holds(word: str, audience: Audience, at: Position) -> bool:
    known = audience.known
    prefix, _, name = word.lower().rpartition(":")
    kinds = [kind for kind in known if prefix in ("", kind) and make_id(name) in map(make_id, known[kind])]
    at = at.shifted(max(0, at.quote.find(word)) - at.column + 1)
    if not kinds and word.lower() == EVERYONE:
        return True
    if not kinds:
        hint = nearest(name, sorted(set().union(*known.values())), "known words")
        nouns = ", ".join(["tag, option, genre", *(noun for noun in ("playbook", "kind") if known.get(noun))])
        raise fault(f"`{word}` is no {nouns} or edition of this game", at, f"{hint} An edition's `tags` adds a tag.")
    others = audience.everyone() if len(kinds) > 1 else ()
    if any(len({_has(other, kind, name) for kind in kinds}) > 1 for other in others):
        raise fault(f"`{word}` is ambiguous", at, f"Write {' or '.join(f'`{kind}:{name}`' for kind in kinds)}.")
    return _has(audience.present, kinds[0], name)


def _has(present: ConditionWords, kind: str, name: str) -> bool:
    return make_id(name) in map(make_id, present[kind])
