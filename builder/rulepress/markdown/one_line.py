"""One line of Markdown with emphasis alone, such as a cell of a table in YAML."""

import re
from collections.abc import Callable
from functools import cache
from html import escape

from markdown_it import MarkdownIt

from rulepress.markdown.syntax.inlines import FORMULA
from rulepress.markdown.typography import set_signs


@cache
def _parser(quotes: tuple[str, ...] | None) -> MarkdownIt:
    options = {"typographer": True, "quotes": list(quotes)} if quotes else {}
    return MarkdownIt("zero", options).enable(["emphasis", "backticks", "escape", "strikethrough", "smartquotes"])


def line_html(text: str, quotes: tuple[str, ...], formula: Callable[[str], str]) -> str:
    """Emphasis and formulas are set. All else, HTML too, stays text."""
    text = FORMULA.sub(lambda match: re.sub(r"([\\*_`~])", r"\\\1", formula(match[1])), text)
    pieces = []
    for token in _parser(quotes).parseInline(text)[0].children or ():
        if token.nesting > 0:
            pieces.append(f"<{token.tag}>")
        elif token.nesting < 0:
            pieces.append(f"</{token.tag}>")
        else:
            pieces.append(escape(set_signs(token.content, starts_line=not pieces), quote=False))
    return "".join(pieces)


def plain_text(markdown: str) -> str:
    return "".join(token.content for token in _parser(None).parseInline(markdown)[0].children or ())
