"""Compares the running heads that were printed with the chapters that the manuscript puts on those pages."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from html import unescape

from rulepress.diagnostics import Report
from rulepress.layout.page_summary import AskedStrings
from rulepress.layout.plan import BookPlan
from rulepress.layout.units.orders import TextUnit

_CHAPTER_HEADING = re.compile(r'<h1\b[^>]*?\sid="([^"]+)"')


def check_running_heads(plan: BookPlan, printed: Mapping[int, AskedStrings], report: Report) -> None:
    """A head may name the chapter that runs onto its page, or one that starts there."""
    setters = {string.id: string for page in plan.pages for string in page.summary.strings if string.name == "chapter"}
    blocks = [
        block for placed in plan.units if isinstance(placed.order, TextUnit) for block in placed.order.unit.blocks
    ]
    headings = {unescape(id): block.at for block in blocks for id in _CHAPTER_HEADING.findall(block.html)}
    # An author's styles may take the heads from other headings.
    chapters = [id for id in headings if id in setters]
    starts = [plan.folios[id] for id in chapters]
    for number, strings in sorted(printed.items()):
        first, end = bisect_left(starts, number), bisect_right(starts, number)
        allowed = chapters[max(0, first - 1) : end]
        for name, string in strings:
            is_blank = string is None and first > 0 and first == end
            if name == "chapter" and (is_blank or (string and string.id in headings and string.id not in allowed)):
                wanted = allowed[0] if allowed else chapters[0]
                shown = f"“{string.text}”" if string else "nothing"
                message = f"the running head on page {number} would say {shown}, not “{setters[wanted].text}”"
                report.error(message, headings[wanted], "Look in theme/ for CSS that uses `string-set`.")
                return
