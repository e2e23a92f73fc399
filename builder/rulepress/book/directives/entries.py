"""`::entries` and `::entry`: whole entries of a collection or a choice, by their layout."""

from rulepress.book.directives.request import Request
from rulepress.book.entries.listing import FILTERS, scope_of, selection, source_named
from rulepress.book.entries.printer import EntryPrinter
from rulepress.book.entries.sources import sources_in
from rulepress.book.parts import Fragment
from rulepress.formula.values import make_id


def parts(request: Request) -> list[Fragment]:
    request.allow(*FILTERS, "show")
    chosen, report = selection(request, source_named(request, request.subject)), request.scope.report
    printer = EntryPrinter(chosen.table, scope_of(request))
    as_lines = _shows_lines(request)
    level = request.level + 1 + len(chosen.grouped_by)
    printed = []
    for run in chosen.runs:
        blocks = []
        for entry in run.entries:
            if not report.full:
                with report.collecting():
                    blocks.append(printer.line_html(entry) if as_lines else printer.html(entry, level))
        headings = [(min(6, request.level + 1 + depth), text) for depth, text in run.headings]
        printed.append(Fragment("entries.html", {"headings": headings, "entries": blocks}))
    return printed


def one_part(request: Request) -> list[Fragment]:
    request.allow("show")
    words, rules = request.subject.replace("/", " / ", 1).split(), request.rules
    # The name of a collection may have spaces too.
    sources = sources_in(rules)
    ends = (end for end in range(len(words) - 1, 0, -1) if make_id(" ".join(words[:end])) in sources)
    end = next(ends, 1)
    table = source_named(request, " ".join(words[:end]))
    if not (name := " ".join(words[end:])):
        raise request.fault("`::entry` names no entry", hint=f"Write its name after `{table.known_as}`.")
    entry = table.named(name, request.at_text(words[end]))
    printer = EntryPrinter(table, scope_of(request))
    html = printer.line_html(entry) if _shows_lines(request) else printer.html(entry, request.level + 1)
    return [Fragment("entries.html", {"headings": [], "entries": [html]})]


def _shows_lines(request: Request) -> bool:
    show = request.settings.get("show", "").lower()
    if show not in ("", "line", "lines"):
        raise request.fault(f"`show` cannot be `{show}`", "show=", "Write show=line for a stat line, or leave it out.")
    return bool(show)
