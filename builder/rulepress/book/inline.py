"""One line of Markdown from a rules file, such as a table's cell."""

import re
from functools import cache
from html import escape

from markdown_it import MarkdownIt

from rulepress.book.printed_formulas import Values
from rulepress.diagnostics import Position, Report
from rulepress.game.labels import labels_of
from rulepress.markdown.typography import set_signs
from rulepress.rules.model import Rules

FORMULA = re.compile(r"\{\{((?:(?!\{\{).)+?)\}\}", re.DOTALL)


def quote_marks(language: str) -> list[str]:
    marks = list(labels_of(language)["quotes"])
    return [f"{marks[0]}\u00a0", f"\u00a0{marks[1]}", *marks[2:]] if language.lower().startswith("fr") else marks


@cache
def _parser(language: str, curls_quotes: bool = True) -> MarkdownIt:
    options = {"typographer": curls_quotes, "quotes": quote_marks(language)}
    return MarkdownIt("zero", options).enable(["emphasis", "backticks", "escape", "strikethrough", "smartquotes"])


def inline_html(text: str, rules: Rules, language: str, report: Report, at: Position | None = None) -> str:
    """Emphasis and formulas are set. All else, HTML too, stays text."""

    def printed(match: re.Match[str]) -> str:
        with report.collecting():
            return re.sub(r"([\\*_`~])", r"\\\1", Values(rules).printed(match[1], at))
        return ""

    pieces = []
    for token in _parser(language).parseInline(FORMULA.sub(printed, text))[0].children or ():
        if token.nesting:
            pieces.append(f"<{'/' * (token.nesting < 0)}{token.tag}>")
        else:
            pieces.append(escape(set_signs(token.content, not pieces), quote=False))
    return "".join(pieces)


def plain_text(markdown: str) -> str:
    tokens = _parser("en", curls_quotes=False).parseInline(markdown)[0].children or ()
    return "".join(token.content for token in tokens)
