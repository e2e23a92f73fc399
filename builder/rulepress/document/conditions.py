"""Decides `::: only` and `::: except`. Any doubt is an error, because a wrong guess could print a secret."""

import re
from difflib import SequenceMatcher

from rulepress.diagnostics import Position, fault, nearest
from rulepress.formula.values import make_id
from rulepress.rules.game import Edition

KEYWORDS = ("only", "except")
LOOK_ALIKES = ("excerpt", "excerpts")
STRAY = re.compile(r"(?<![\w:]):{2,} *(only|except)\b", re.IGNORECASE)


def meant_keyword(name: str) -> str | None:
    """The keyword that `name` is, or nearly is."""
    for keyword in KEYWORDS:
        alike = name[:1] == keyword[0] and SequenceMatcher(None, name, keyword).ratio() >= 0.74
        if name not in LOOK_ALIKES and (alike or sorted(name) == sorted(keyword) or re.match(rf"{keyword}[-_:]", name)):
            return keyword
    return None


def known_words(edition: Edition) -> dict[str, set[str]]:
    game = edition.game
    kinds = {"tag": game.all_tags, "option": game.all_options, "genre": game.all_genres, "edition": game.editions}
    return {kind: set(words) for kind, words in kinds.items()}


def holds(words: str, edition: Edition, at: Position) -> bool:
    listed = re.findall(r"[^\s,]+", re.sub(r"\s*:\s*", ":", words))
    if not listed:
        raise fault("this line does not say which editions it means", at, "Add a tag, option, genre or edition.")
    return any([_holds(word, edition, at) for word in listed])  # noqa: C419 (every word must be checked)


def sole_overlay(words: str, edition: Edition) -> tuple[str, str] | None:
    """("genre" or "option", id), if the words are just one of those."""
    prefix, _, name = words.lower().rpartition(":")
    parts = [(kind, id) for kind, ids in (("genre", edition.genres), ("option", edition.options)) for id in ids]
    return next(
        ((kind, id) for kind, id in parts if prefix.strip() in ("", kind) and make_id(id) == make_id(name)), None
    )


def _holds(word: str, edition: Edition, at: Position) -> bool:
    known = known_words(edition)
    prefix, _, name = word.lower().rpartition(":")
    kinds = [kind for kind in known if prefix in ("", kind) and make_id(name) in map(make_id, known[kind])]
    at = at.shifted(max(0, at.quote.find(word)) - at.column + 1)
    if not kinds:
        hint = nearest(name, sorted(set().union(*known.values())), "known words")
        raise fault(
            f"`{word}` is no tag, option, genre or edition of this game", at, f"{hint} An edition's `tags` adds a tag."
        )
    others = map(edition.game.edition, edition.game.editions if len(kinds) > 1 else ())
    if any(len({_has(other, kind, name) for kind in kinds}) > 1 for other in others):
        raise fault(f"`{word}` is ambiguous", at, f"Write {' or '.join(f'`{kind}:{name}`' for kind in kinds)}.")
    return _has(edition, kinds[0], name)


def _has(edition: Edition, kind: str, name: str) -> bool:
    present = {"tag": edition.book.tags, "option": edition.options, "genre": edition.genres, "edition": [edition.id]}
    return make_id(name) in map(make_id, present[kind])
