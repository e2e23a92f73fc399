"""`::list`: the names of a collection's entries, each with its page."""

from dataclasses import dataclass

from rulepress.book.directives.request import Request
from rulepress.book.entries.listing import FILTERS, columns_named, selection, source_named
from rulepress.book.entries.values import FieldWriter
from rulepress.book.parts import Fragment
from rulepress.markdown.typography import curled
from rulepress.rules.rows.cells import plain_words, unguarded


@dataclass(frozen=True)
class ListedEntry:
    name: str
    address: str
    remark: str


def parts(request: Request) -> list[Fragment]:
    request.allow(*FILTERS, "show")
    chosen = selection(request, source_named(request, request.subject))
    table, shown = chosen.table, columns_named(request, chosen.table, "show")
    printed = []
    for run in chosen.runs:
        listed = []
        for entry in run.entries:
            writer = FieldWriter(table, entry, request.scope.setting.labels)
            remarks = (writer.inline(node) for steps in shown if (node := writer.field(steps)) is not None)
            remark = curled(plain_words(unguarded(", ".join(remarks), entry.at)))
            listed.append(ListedEntry(curled(entry.name), f"{table.known_as}/{entry.id}", remark))
        # The innermost groups are too many for the contents, and too short for a heading.
        innermost = len(chosen.grouped_by) - 1
        headings = [(min(6, request.level + 1 + depth), text) for depth, text in run.headings if depth < innermost]
        title = run.headings[-1][1] if run.headings else ""
        printed.append(Fragment("entry-list.html", {"headings": headings, "title": title, "entries": listed}))
    return printed
