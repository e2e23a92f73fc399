"""Warns of markup that looks as if it kept text from some readers, though only `::: only` and `::: except` do."""

import re

from rulepress.formula.conditions import KEYWORDS, meant_keyword
from rulepress.formula.values import make_id
from rulepress.markdown.conditions import without_code
from rulepress.markdown.context import Context

_CONDITIONS = (*KEYWORDS, "if", "unless", "ifdef", "ifndef", "ifnot", "when_meta", "unless_meta")
_LEADING_WORDS = (*_CONDITIONS, "when", "for", "not", "hide", "hidden", "show", "secret", "tag", "edition")
_MARKUP = re.compile(r"(?<![{\\])\{(?![{%<])([^{}\n]{1,300})\}|<[a-z]\w*(\s[^<>]{1,300})>", re.IGNORECASE)
_ATTRIBUTE = re.compile(r"""(?<![\w.])\.([\w-]+)|([\w-]++) *= *["'“]?((?<=["'“])[^"'”]*|[^\s"']*)""")
_COMMENT = re.compile(r"<!-- *(?::+ *)?(\w+)[ :]+([\w -]{1,60}?) *-->")
_UNSEEN = re.compile(r"""\shidden(?=[\s/=]|\Z)|display: *none|visibility: *hidden""")
"""A browser would hide these elements, but the book keeps neither the attribute nor the style."""
_ENDS_EMPTY = re.compile(r"(?:\s|&nbsp;)*+</")
_ONLY = re.compile(r"^(?:only|except|if|not)_|_only$")
_TEXT_KEYS = ("title", "alt", "term", "id", "name", "href", "src")


def _ids(context: Context, *kinds: str) -> set[str]:
    return {make_id(word) for kind in kinds or context.audience.known for word in context.audience.known[kind]}


def _names_readers(word: str, context: Context) -> bool:
    """Such as `gm`, where that is a tag, or `gm-only`."""
    id = make_id(word)
    bare = _ONLY.sub("", id)
    return id in _ids(context, "tag") or (bare != id and bare in {"gm", "dm", *_ids(context)})


def _is_conditional(attributes: str, context: Context) -> bool:
    for name, key, value in _ATTRIBUTE.findall(attributes):
        words = [name] if name else re.findall(r"[\w-]+", value)
        key = make_id(key or "class").removeprefix("data_")
        if key in _CONDITIONS or (key == "class" and any(word.lower() in KEYWORDS for word in words)):
            return True
        if key not in _TEXT_KEYS and any(_names_readers(word, context) for word in (key, *words)):
            return True
    return False


def _hides_text(tag: re.Match[str]) -> bool:
    """Editors write a page break as a hidden space."""
    if not tag[2] or _ENDS_EMPTY.match(tag.string, tag.end()):
        return False
    return bool(_UNSEEN.search(re.sub(r'\b(?:alt|title|class)="[^"]*"', "", tag[2])))


def doubt_text(text: str, line: int, context: Context) -> None:
    """Attributes in braces or in HTML, and comments that read like a condition."""
    if line in context.guarded or ("{" not in text and "<" not in text):
        return
    for match in _MARKUP.finditer(without_code(text)):
        if _is_conditional(match[1] or match[2], context) or _hides_text(match):
            _tell(match[0], line, context)
    for match in _COMMENT.finditer(re.sub(r"`[^`\n]*`", "", text)):
        if _reads_as_condition(match[1], match[2], context):
            _tell(match[0], line, context)


def doubt_opening(name: str, title: str, words: str, line: int, context: Context) -> None:
    """A box such as `::: if gm` or `::: {.note only="gm"}`. `words` are all that follow its colons."""
    first, _, rest = title.strip("()[] ").partition(" ")
    has_attributes = "=" in words or "{" in words
    if (
        make_id(name) in _CONDITIONS
        or _reads_as_condition(name, title, context)
        or _reads_as_condition(first, rest, context)
        or (has_attributes and _is_conditional(words, context))
    ):
        _tell(words, line, context)


def doubt_key(key: str, value: str, line: int, context: Context) -> None:
    """A key of front matter, such as `gm_only: yes` or `audience: gm`."""
    is_off = value.lower() in ("no", "false", "off")
    names_them = make_id(key) in ("tags", "tag", "audience", "for", "visibility", "edition", "editions")
    words = re.findall(r"[\w-]+", value) if names_them or make_id(key) in _CONDITIONS or meant_keyword(key) else [key]
    if not is_off and any(_names_readers(word, context) for word in words):
        hint = "To keep it from the others, add a line such as `only: gm` here. To print it in all, delete this line."
        context.report.warn(f"this file prints in every edition, whatever `{key}` says", context.source.at(line), hint)


def _reads_as_condition(first: str, rest: str, context: Context) -> bool:
    words = {make_id(word) for word in re.findall(r"[\w-]+", rest)} - set(_LEADING_WORDS)
    return make_id(first) in _LEADING_WORDS and bool(words) and words <= _ids(context)


def _tell(typed: str, line: int, context: Context) -> None:
    hint = "To keep text from the others, put it between a line of `::: only WORD` and a line of `:::`."
    at = context.source.find(typed.partition("\n")[0], line)
    context.report.warn("this hides nothing, so the text prints in every edition", at, hint)
