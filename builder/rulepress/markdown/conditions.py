"""Decides `::: only` and `::: except`. Any doubt is an error, because a wrong guess could print a secret."""

import re
from difflib import SequenceMatcher

from rulepress.diagnostics import Position, Report, fault, nearest
from rulepress.formula.values import make_id
from rulepress.markdown.context import Audience, ConditionWords

KEYWORDS = ("only", "except")
LOOK_ALIKES = ("excerpt", "excerpts")
STRAY = re.compile(r"(?<![\w:]):{2,} *(only|except)\b", re.IGNORECASE)
_QUOTED = re.compile(r"`[^`\n]*`|<!--(?:(?!<!--).)*?-->", re.DOTALL)


def without_code(text: str) -> str:
    """Syntax in a code span or a comment is only shown."""
    return _QUOTED.sub("", text)


def meant_keyword(name: str) -> str | None:
    """The keyword that `name` is, or nearly is."""
    for keyword in KEYWORDS:
        alike = name[:1] == keyword[0] and SequenceMatcher(None, name, keyword).ratio() >= 0.74
        if name not in LOOK_ALIKES and (alike or sorted(name) == sorted(keyword) or re.match(rf"{keyword}[-_:]", name)):
            return keyword
    return None


def doubt_box(name: str, title: str, audience: Audience, at: Position, report: Report, is_guarded: bool) -> None:
    """Tells of a box that its author may take for a condition. `is_guarded` says that it lies in a real one."""
    known = {make_id(word) for words in audience.known.values() for word in words}
    id = make_id(name)
    if keyword := meant_keyword(name) or meant_keyword(id):
        message = f"`{name}` looks like a misspelt `{keyword}`"
        if name == keyword:
            message = f"this `{keyword}` would hide nothing"
        report.error(message, at, f"Write `::: {keyword} WORD`, or rename the box.")
    elif is_guarded:
        return
    elif id in map(make_id, audience.known["tag"]):
        report.warn(f"this box prints in every edition, though `{name}` is a tag", at, f"Write `::: only {name}`.")
    elif make_id(title) == "only" or id.endswith("_only"):
        word = id.removesuffix("_only")
        hint = f"To keep it from the others, write `::: only {word}`, and give an edition `tags: [{word}]`."
        report.warn("this box prints in every edition, whatever its label says", at, hint)
    else:
        for label in (id, make_id(title)):
            if (word := re.sub(r"^only_|_only$", "", label)) != label and word in known:
                hint = f"To keep it from the others, put it inside `::: only {word}`."
                report.warn("this box prints in every edition, whatever its label says", at, hint)


def holds(words: str, audience: Audience, at: Position) -> bool:
    listed = re.findall(r"[^\s,]+", re.sub(r" ?: ?", ":", " ".join(words.split())))
    if not listed:
        raise fault("this line does not say which editions it means", at, "Add a tag, option, genre or edition.")
    return any([_holds(word, audience, at) for word in listed])  # noqa: C419 (every word must be checked)


def sole_overlay(words: str, audience: Audience) -> tuple[str, str] | None:
    """("genre" or "option", id), if the words are just one of those."""
    prefix, _, name = words.lower().rpartition(":")
    parts = [(kind, id) for kind in ("genre", "option") for id in audience.present[kind]]
    return next(
        ((kind, id) for kind, id in parts if prefix.strip() in ("", kind) and make_id(id) == make_id(name)), None
    )


def _holds(word: str, audience: Audience, at: Position) -> bool:
    known = audience.known
    prefix, _, name = word.lower().rpartition(":")
    kinds = [kind for kind in known if prefix in ("", kind) and make_id(name) in map(make_id, known[kind])]
    at = at.shifted(max(0, at.quote.find(word)) - at.column + 1)
    if not kinds:
        hint = nearest(name, sorted(set().union(*known.values())), "known words")
        raise fault(
            f"`{word}` is no tag, option, genre or edition of this game", at, f"{hint} An edition's `tags` adds a tag."
        )
    others = audience.everyone() if len(kinds) > 1 else ()
    if any(len({_has(other, kind, name) for kind in kinds}) > 1 for other in others):
        raise fault(f"`{word}` is ambiguous", at, f"Write {' or '.join(f'`{kind}:{name}`' for kind in kinds)}.")
    return _has(audience.present, kinds[0], name)


def _has(present: ConditionWords, kind: str, name: str) -> bool:
    return make_id(name) in map(make_id, present[kind])
