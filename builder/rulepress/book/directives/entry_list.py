"""`::list`: the names of a collection's entries, each with its page."""

from dataclasses import dataclass

from rulepress.book.directives.request import Request
from rulepress.book.entries.listing import FILTERS, selection, setting
from rulepress.book.entries.values import FieldWriter
from rulepress.book.parts import Fragment
from rulepress.markdown.typography import curled
from rulepress.rules.collections.cells import unguarded
from rulepress.rules.collections.compendium import plain_words


@dataclass(frozen=True)
class ListedEntry:
    name: str
    address: str
    remark: str


def parts(request: Request) -> list[Fragment]:
    request.allow(*FILTERS, "show")
    chosen = selection(request)
    compendium, show = chosen.compendium, setting(request, "show")
    shown = [compendium.path(word.strip(), show.at) for word in show.split(",") if word.strip()] if show else []
    printed = []
    for run in chosen.runs:
        entries = []
        for record in run.records:
            writer = FieldWriter(compendium, record, request.scope.setting.labels)
            remarks = (writer.inline(node) for steps in shown if (node := writer.field(steps)) is not None)
            remark = curled(plain_words(unguarded(", ".join(remarks), record.at)))
            entries.append(ListedEntry(curled(record.name), f"{compendium.id}/{record.id}", remark))
        # The innermost groups are too many for the contents, and too short for a heading.
        innermost = len(chosen.grouped_by) - 1
        headings = [(min(6, request.level + 1 + depth), text) for depth, text in run.headings if depth < innermost]
        title = run.headings[-1][1] if run.headings else ""
        printed.append(Fragment("entry-list.html", {"headings": headings, "title": title, "entries": entries}))
    return printed
