"""`::: only` and `::: except` in a text, and the boxes that an author may take for them."""

import re

from rulepress.diagnostics import Position, Report
from rulepress.formula.conditions import Audience, meant_keyword
from rulepress.formula.values import make_id

STRAY = re.compile(r"(?<![\w:]):{2,} *(only|except)\b", re.IGNORECASE)
_QUOTED = re.compile(r"`[^`\n]*`|<!--(?:(?!<!--).)*?-->", re.DOTALL)


def without_code(text: str) -> str:
    """Syntax in a code span or a comment is only shown."""
    return _QUOTED.sub("", text)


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


def sole_overlay(words: str, audience: Audience) -> tuple[str, str] | None:
    """("genre", id) or the like, if the words are just one genre, playbook, kind or option."""
    prefix, _, name = words.lower().rpartition(":")
    nouns = ("genre", "playbook", "kind", "option")
    parts = [(kind, id) for kind in nouns for id in audience.present.get(kind, ())]
    return next(
        ((kind, id) for kind, id in parts if prefix.strip() in ("", kind) and make_id(id) == make_id(name)), None
    )
