"""Finds the conditions in a text's labels and attributes, and decides them."""

import re
from collections.abc import Mapping, Sequence

from rulepress.diagnostics import Position, RulepressError, fault
from rulepress.formula.conditions import EVERYONE, KEYWORDS, Audience, meant_keyword
from rulepress.formula.secrecy import Condition, condition_of, is_mark, is_outspoken, named_condition
from rulepress.formula.values import YES, make_id
from rulepress.markdown.context import Context

STRAY = re.compile(r"(?<![\w:]):{2,} *(only|except)\b", re.IGNORECASE)
SYNONYMS = {
    **dict.fromkeys(("if", "ifdef", "when_meta"), "only"),
    **dict.fromkeys(("unless", "ifndef", "ifnot", "unless_meta"), "except"),
}
READER_KEYS = ("class", "tags", "tag", "audience", "for", "visibility", "access", "edition", "editions", "readers")
"""Attributes and keys of front matter whose value may say who may read."""
BLOCK_HINT = (
    "Put it between a line of `::: only TAG` and a line of `:::`. If it is no secret, use `::: only everyone` there."
)
_QUOTED = re.compile(r"`[^`\n]*`|<!--(?:(?!<!--).)*?-->", re.DOTALL)
_ATTRIBUTE = re.compile(r"""(?<![\w.])\.([\w-]+)|([\w-]++) *= *["'“]?((?<=["'“])[^"'”]*|[^\s"']*)""")
_NOT_READERS = ("line", "part", "wiki", "title", "alt", "term", "id", "name", "href", "src", "style")


def without_code(text: str) -> str:
    """Syntax in a code span or a comment is only shown."""
    return _QUOTED.sub("", text)


def written_condition(keyword: str, words: str) -> Condition:
    return Condition(keyword, (words,), prefix="")


def refuse_misspelt_keyword(name: str, at: Position) -> None:
    if keyword := meant_keyword(name) or meant_keyword(make_id(name)):
        message = f"`{name}` looks like a misspelt `{keyword}`"
        if name == keyword:
            message = f"this `{keyword}` would hide nothing"
        raise fault(message, at, f"Write `::: {keyword} WORD`, or rename the box.")


def marked_conditions(
    labels: Sequence[str], context: Context, at: Position, is_guarded: bool, hint: str = BLOCK_HINT
) -> list[Condition]:
    """What the labels of one thing amount to. `is_guarded` says that its readers are named already, further out."""
    tags = context.audience.known["tag"]
    named = [condition for label in labels if (condition := named_condition(label, tags))]
    if not named and not is_guarded:
        for label in labels:
            condition_of(label, tags, at, hint)
    # Two labels that each name readers name them all.
    wanted = tuple(dict.fromkeys(tag for one in named if one.keyword == "only" for tag in one.tags))
    return [*([Condition("only", wanted)] if wanted else []), *(one for one in named if one.keyword == "except")]


def attributes_in(braces: str) -> dict[str, str]:
    """Of Pandoc's and kramdown's `{.class key=value}`."""
    found = _ATTRIBUTE.findall(braces)
    attributes = {key: value for _, key, value in found if key}
    return attributes | {"class": " ".join([attributes.get("class", ""), *(name for name, _, _ in found if name)])}


def read_attributes(attributes: Mapping[str, str], audience: Audience) -> tuple[list[Condition], list[str]]:
    """The conditions that they state, as `only="gm"` does, and the labels among them, such as the class `gm`."""
    conditions, labels = [], []
    for name, value in attributes.items():
        key, words = make_id(name).removeprefix("data_"), re.findall(r"[\w:-]+", value)
        if key in _NOT_READERS:
            continue
        if key in KEYWORDS or (key in SYNONYMS and are_known(value, audience)):
            conditions.append(written_condition(SYNONYMS.get(key, key), value))
        elif key == "class" and (keyword := next((word for word in words if word.lower() in KEYWORDS), None)):
            conditions.append(written_condition(keyword.lower(), " ".join(word for word in words if word != keyword)))
        elif key in READER_KEYS:
            labels += words
        elif value.lower() in ("", name, "1", *YES):
            labels.append(key)
    return conditions, labels


def are_known(words: str, audience: Audience) -> bool:
    known = {make_id(word) for listed in audience.known.values() for word in listed}
    ids = {make_id(word.rpartition(":")[2]) for word in re.findall(r"[\w:-]+", words)}
    return bool(ids) and ids <= known


def are_met(conditions: Sequence[Condition], context: Context, at: Position) -> bool:
    """A condition that is at fault fails."""
    try:
        return all(condition.is_met(context.audience, at) for condition in conditions)
    except RulepressError as error:
        context.report.extend(error.problems)
        return False


def names_readers(conditions: Sequence[Condition], audience: Audience) -> bool:
    """Whether they say whose a secret is. A genre, playbook, kind or option does not."""
    readers = {EVERYONE, *(make_id(word) for kind in ("tag", "edition") for word in audience.known[kind])}
    words = (word for condition in conditions for word in re.findall(r"[^\s,]+", condition.words))
    return any(make_id(word.rpartition(":")[2]) in readers for word in words)


def is_for_everyone(conditions: Sequence[Condition]) -> bool:
    return any((one.keyword, one.words.strip().lower()) == ("only", EVERYONE) for one in conditions)


def keep_under(conditions: Sequence[Condition], lines: range, context: Context) -> None:
    """Notes what follows for the lines whose conditions are met."""
    if names_readers(conditions, context.audience):
        context.guarded.update(lines)
    if is_for_everyone(conditions):
        context.public.update(lines)
    for condition in conditions:
        if condition.keyword == "only" and (overlay := _sole_overlay(condition.words, context.audience)):
            context.overlays.append((lines, *overlay))


def refuse_unbounded(typed: str, labels: Sequence[str], line: int, context: Context) -> None:
    """For a mark that does not show how much it hides, such as `<!-- GM only -->`."""
    tags = context.audience.known["tag"]
    is_settled = line in context.guarded or not tags
    if not is_settled and any(named_condition(label, tags) or is_mark(label) for label in labels):
        at = context.source.find(typed.partition("\n")[0], line)
        hint = BLOCK_HINT.replace("TAG", "gm" if "gm" in tags else min(tags))
        context.report.error("this marks a secret, but not where it starts and ends", at, hint)


def refuse_stray_braces(braces: str, line: int, context: Context) -> None:
    """Attributes that belong to nothing."""
    conditions, labels = read_attributes(attributes_in(braces), context.audience)
    refuse_unbounded(braces, ["secret"] if conditions else labels, line, context)


def refuse_marking_comments(html: str, line: int, context: Context) -> None:
    for comment in re.finditer(r"<!--[ :]*([\w' -]{1,60}?) *-->", html):
        words, ends = re.subn(r"(?i)\b(?:begin|start|end)\b", "", comment[1])
        if ends or is_outspoken(words):
            refuse_unbounded(comment[0], [words], line, context)


def _sole_overlay(words: str, audience: Audience) -> tuple[str, str] | None:
    """("genre", id) or the like, if the words are just one genre, playbook, kind or option."""
    prefix, _, name = words.lower().rpartition(":")
    nouns = ("genre", "playbook", "kind", "option")
    parts = [(kind, id) for kind in nouns for id in audience.present.get(kind, ())]
    return next(
        ((kind, id) for kind, id in parts if prefix.strip() in ("", kind) and make_id(id) == make_id(name)), None
    )
