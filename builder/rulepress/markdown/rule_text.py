"""Markdown of several lines from a rules file, such as a move's text: paragraphs, lists and tables."""

from functools import cache

from markdown_it import MarkdownIt
from markdown_it.token import Token

from rulepress.markdown.one_line import INLINE_RULES, tokens_html

TAGS = {"heading": "p", "blockquote": "div"}
"""A sheet has its own headings and frames."""


@cache
def _parser(quotes: tuple[str, ...]) -> MarkdownIt:
    rules = [*INLINE_RULES, "list", "table", "heading", "blockquote"]
    return MarkdownIt("zero", {"typographer": True, "quotes": list(quotes), "maxNesting": 100}).enable(rules)


def blocks_html(text: str, quotes: tuple[str, ...]) -> str:
    """One line is always one paragraph, though it start like a list. HTML stays text."""
    text = text.strip()
    if "\n" in text:
        return "".join(map(_html, _parser(quotes).parse(text)))
    return f"<p>{_html(_parser(quotes).parseInline(text)[0])}</p>" if text else ""


def _html(token: Token) -> str:
    if token.type == "inline":
        return tokens_html(token.children or [])
    kind = token.type.rpartition("_")[0]
    tag = TAGS.get(kind, token.tag)
    if token.hidden:
        return ""
    if token.nesting < 0:
        return f"</{tag}>"
    if kind in TAGS:
        return f'<{tag} class="{kind}">'
    return f'<ol start="{token.attrs["start"]}">' if "start" in token.attrs else f"<{tag}>"
