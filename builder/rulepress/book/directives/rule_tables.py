"""`::table` and `::changes`: the rules as printed tables."""

from collections.abc import Iterable, Sequence
from html import escape

from rulepress.book.directives.request import Request
from rulepress.diagnostics import nearest
from rulepress.formula.display import display
from rulepress.formula.library import Table
from rulepress.game.diff import differences
from rulepress.rules.model import Entry

GROUPS = {"attributes": "attribute", "derived": "derived"}


def table_html(title: str, headings: Sequence[str], rows: Iterable[Sequence[str]], note: str = "") -> str:
    """All that is given is HTML already. The title is a block of its own: a caption could be left behind."""
    head = "".join(f"<th>{heading}</th>" for heading in headings)
    body = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
    return (
        (f'<p class="table-title"><strong>{title}</strong></p>' if title else "")
        + f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
        + (f'<p class="table-note">{note}</p>' if note else "")
    )


def table(request: Request) -> str:
    request.allow("title")
    rules = request.rules
    lists = {id: entry.table for id, entry in rules.entries.items() if entry.table}
    id = request.named([*rules.library.tables, *lists, *rules.budgets, *GROUPS], "table")
    if found := rules.library.tables.get(id) or rules.library.tables.get(lists.get(id, "")):
        return _rule_table(found, request)
    if budget := rules.budgets.get(id):
        return _entries([rules.entries[item] for item in budget.items], budget.label, request)
    entries = [entry for entry in rules.entries.values() if entry.group == GROUPS[id] and entry.role == "main"]
    if not entries:
        raise request.fault(f"these rules have no {id}", id, "If each genre has its own, add `genre=` and its id.")
    return _entries(entries, "", request)


def _rule_table(found: Table, request: Request) -> str:
    rows = [[request.html(text) for text in (*(key.text for key in row.keys), *row.printed)] for row in found.rows]
    title = request.html(request.settings.get("title", found.title))
    return table_html(title, [request.html(text) for text in found.headings], rows, request.html(found.description))


def _entries(entries: list[Entry], title: str, request: Request) -> str:
    labels, library = request.scope.setting.labels, request.rules.library
    columns = {labels["name"]: [f"<strong>{escape(entry.label)}</strong>" for entry in entries]}
    if all(entry.group == "derived" for entry in entries):
        rules = (library.values[entry.id].rule for entry in entries)
        columns[labels["formula"]] = [escape(display(rule, library)) if rule else "" for rule in rules]
    if any(entry.description for entry in entries):
        columns[labels["description"]] = [request.html(entry.description) for entry in entries]
    title = request.html(request.settings.get("title", title))
    return table_html(title, [escape(heading) for heading in columns], zip(*columns.values(), strict=True))


def changes(request: Request) -> str:
    request.allow("from", "title")
    edition, labels = request.scope.edition, request.scope.setting.labels
    earlier = request.settings.get("from", edition.parent)
    if earlier is None:
        hint = "Put it in a `::: only` block for the variant, or add `from=EDITION`."
        raise request.fault("this edition has no parent to differ from", hint=hint)
    if earlier not in edition.game.editions:
        raise request.fault(
            f"there is no edition `{earlier}`", earlier, nearest(earlier, edition.game.editions, "editions")
        )
    rows = []
    for change in differences(edition.game.edition(earlier), edition, edition):
        if change.is_rule:
            subject = f"<strong>{escape(change.subject)}</strong>" + (
                f" ({escape(change.scope)})" if change.scope else ""
            )
            after = labels["removed"] if change.kind == "removed" else change.after or labels["added"]
            rows.append([subject, escape(change.before or "—"), escape(after)])
            for what, *shift in change.odds:
                rows.append([f"<em>{escape(labels['mean'] if what == 'mean' else what)}</em>", *map(escape, shift)])
    headings = [escape(labels[key]) for key in ("rule", "before", "after")]
    return table_html(request.html(request.settings.get("title", "")), headings, rows) if rows else ""
