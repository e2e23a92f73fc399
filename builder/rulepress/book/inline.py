"""Markdown from a rules file, such as a table's cell or a description."""

import re

from rulepress.book.printed_formulas import Values
from rulepress.diagnostics import Position, Report
from rulepress.formula.secrecy import hides_a_part
from rulepress.formula.values import markdown_of
from rulepress.game.labels import labels_of
from rulepress.markdown.one_line import line_html, plain_text, with_formulas
from rulepress.markdown.rule_text import blocks_html
from rulepress.rules.model import Rules
from rulepress.rules.rows.cells import without_links
from rulepress.source.comments import uncommented

__all__ = ["block_html", "inline_html", "plain_text", "quote_marks", "worked_out"]


def quote_marks(language: str) -> tuple[str, ...]:
    marks = tuple(labels_of(language)["quotes"])
    return (f"{marks[0]}\u00a0", f"\u00a0{marks[1]}", *marks[2:]) if language.lower().startswith("fr") else marks


def worked_out(text: str, rules: Rules, report: Report, at: Position | None = None) -> str:
    """Markdown, with its formulas replaced by what they print, and its links by their words."""

    if hides_a_part(text):
        hint = "Put the secret in a chapter, in an entry of its own with `only`, or in an edition's file."
        report.error("only a chapter or an entry's layout can hide a part of its text", getattr(text, "at", at), hint)
        return ""

    def printed(formula: str) -> str:
        with report.collecting():
            return markdown_of(Values(rules, report=report).printed(formula, at))
        return ""

    return with_formulas(without_links(uncommented(text)), printed)


def inline_html(text: str, rules: Rules, language: str, report: Report, at: Position | None = None) -> str:
    """Emphasis and formulas are set. All else, HTML too, stays text."""
    return line_html(worked_out(text, rules, report, at), quote_marks(language))


def block_html(text: str, rules: Rules, language: str, report: Report, at: Position | None = None) -> str:
    """As `inline_html`, but in paragraphs, lists and tables."""
    if directive := re.search(r"^::(?:odds|table|entries|entry|list|pregens|character)\b", text, re.MULTILINE):
        hint = "Name a table under the section's `tables`. For odds, use a computed table of percent(chance(…))."
        report.error(f"`{directive[0]}` works in a chapter, not on a sheet", getattr(text, "at", at), hint)
    return blocks_html(worked_out(text, rules, report, at), quote_marks(language))
