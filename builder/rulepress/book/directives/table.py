"""`::table`: a table of the rules, or a group of their values."""

from html import escape

from rulepress.book.directives.request import Request
from rulepress.book.entries.tables import table_parts
from rulepress.book.parts import Fragment
from rulepress.book.parts.tables import TableLine, table_part
from rulepress.formula.display import display
from rulepress.formula.field_tables import FieldTable
from rulepress.formula.library import Library, Table
from rulepress.formula.tree import Literal
from rulepress.formula.values import typeset
from rulepress.rules.model import ValueInfo

GROUPS = {"attributes": "attribute", "derived": "derived"}


def parts(request: Request) -> list[Fragment]:
    rules = request.rules
    lists = {id: entry.table for id, entry in rules.values.items() if entry.table}
    id = request.named([*rules.library.named_tables, *lists, *rules.budgets, *GROUPS], "table")
    found = rules.library.tables.get(id) or rules.library.tables.get(lists.get(id, ""))
    if isinstance(found, FieldTable):
        return table_parts(request)
    request.allow("title")
    if found:
        return _rule_table(found, request)
    if budget := rules.budgets.get(id):
        return _entries([rules.values[item] for item in budget.items], budget.label, request)
    entries = [entry for entry in rules.values.values() if entry.group == GROUPS[id] and entry.role == "main"]
    if not entries:
        noun = "playbook" if request.scope.edition.playbooks else "genre"
        raise request.fault(f"these rules have no {id}", id, f"If each {noun} has its own, add `{noun}=` and its id.")
    return _entries(entries, "", request)


def _rule_table(found: Table, request: Request) -> list[Fragment]:
    rows = [[request.html(text) for text in (*(key.text for key in row.keys), *row.printed)] for row in found.rows]
    title = request.html(request.settings.get("title", found.title))
    headings = [request.html(text) for text in found.headings]
    return [table_part(title, headings, map(TableLine, rows), request.html(found.description))]


def _start(entry: ValueInfo, library: Library) -> str:
    """The level that a budget's item is given."""
    variable = library.values[entry.id]
    if entry.role != "item" or not variable.low:
        return ""
    if not isinstance(variable.low, Literal):
        return display(variable.low, library)
    return entry.with_unit(typeset(variable.coerce(entry.given))) if entry.given else ""


def _entries(entries: list[ValueInfo], title: str, request: Request) -> list[Fragment]:
    labels, library = request.scope.setting.labels, request.rules.library
    columns = {labels["name"]: [escape(entry.label) for entry in entries]}
    if all(entry.group == "derived" for entry in entries):
        rules = (library.values[entry.id].rule for entry in entries)
        columns[labels["formula"]] = [escape(display(rule, library)) if rule else "" for rule in rules]
    starts = {entry.id: _start(entry, library) for entry in entries}
    if any(starts.values()):
        columns[labels["starts_at"]] = [escape(start) for start in starts.values()]
    described = ["" if entry.description == starts[entry.id] else entry.description for entry in entries]
    if any(described):
        columns[labels["description"]] = [request.html(text) for text in described]
    title = request.html(request.settings.get("title", title))
    rows = [TableLine(cells, is_named=True) for cells in zip(*columns.values(), strict=True)]
    return [table_part(title, [escape(heading) for heading in columns], rows)]
