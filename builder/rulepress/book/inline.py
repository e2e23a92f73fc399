"""One line of Markdown from a rules file, such as a table's cell."""

from rulepress.book.printed_formulas import Values
from rulepress.diagnostics import Position, Report
from rulepress.game.labels import labels_of
from rulepress.markdown.one_line import line_html, plain_text
from rulepress.rules.model import Rules

__all__ = ["inline_html", "plain_text", "quote_marks"]


def quote_marks(language: str) -> tuple[str, ...]:
    marks = tuple(labels_of(language)["quotes"])
    return (f"{marks[0]}\u00a0", f"\u00a0{marks[1]}", *marks[2:]) if language.lower().startswith("fr") else marks


def inline_html(text: str, rules: Rules, language: str, report: Report, at: Position | None = None) -> str:
    """Emphasis and formulas are set. All else, HTML too, stays text."""

    def printed(formula: str) -> str:
        with report.collecting():
            return Values(rules, report=report).printed(formula, at)
        return ""

    return line_html(text, quote_marks(language), printed)
