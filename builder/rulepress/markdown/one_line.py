"""One line of Markdown with emphasis alone, such as a cell of a table in YAML."""

import re
from collections.abc import Callable
from functools import cache
from html import escape

from markdown_it import MarkdownIt
from markdown_it.token import Token

from rulepress.markdown.syntax.inlines import FORMULA
from rulepress.markdown.typography import set_signs

INLINE_RULES = ["emphasis", "backticks", "escape", "strikethrough", "smartquotes", "newline"]
_OWN_LINE = re.compile(r"\n\s*\n|\n(?= *(?:[-*+•]|[0-9]{1,3}[.)]) )")
_BULLET = re.compile(r"^ *[-*+] ", re.MULTILINE)


@cache
def _parser(quotes: tuple[str, ...] | None) -> MarkdownIt:
    options = {"typographer": True, "quotes": list(quotes)} if quotes else {}
    return MarkdownIt("zero", options).enable(INLINE_RULES)


def with_formulas(text: str, markdown_of: Callable[[str], str]) -> str:
    return FORMULA.sub(lambda match: markdown_of(match[1]), text)


def line_html(text: str, quotes: tuple[str, ...]) -> str:
    """Emphasis is set, and paragraphs and the items of a list each start a line. All else, HTML too, stays text."""
    lines = _OWN_LINE.split(text.strip())
    if len(lines) > 1:
        lines = [_BULLET.sub("•\u00a0", line) for line in lines]
    return "<br>".join(tokens_html(_parser(quotes).parseInline(line)[0].children or []) for line in lines)


def tokens_html(tokens: list[Token]) -> str:
    pieces = []
    for token in tokens:
        if token.nesting > 0:
            pieces.append(f"<{token.tag}>")
        elif token.nesting < 0:
            pieces.append(f"</{token.tag}>")
        elif token.type in ("hardbreak", "softbreak"):
            pieces.append("<br>" if token.type == "hardbreak" else "\n")
        else:
            pieces.append(escape(set_signs(token.content, starts_line=not pieces), quote=False))
    return "".join(pieces)


def plain_text(markdown: str) -> str:
    tokens = _parser(None).parseInline(markdown)[0].children or ()
    return "".join("\n" if token.type in ("hardbreak", "softbreak") else token.content for token in tokens)
