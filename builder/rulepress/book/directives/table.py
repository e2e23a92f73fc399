"""`::table`: a table of the rules, or a group of their values."""

import re
from dataclasses import replace
from html import escape

from rulepress.book.across import read_across
from rulepress.book.directives.request import Request
from rulepress.book.entries.listing import FILTERS, Selection, columns_named, scope_of, selection
from rulepress.book.entries.placed import PlacedLine, forget_lines, read_lines
from rulepress.book.entries.printer import addresses_of
from rulepress.book.entries.sources import sources_in
from rulepress.book.entries.stat_lines import set_stat_lines
from rulepress.book.entries.tables import added_die, table_parts
from rulepress.book.parts import Fragment
from rulepress.book.parts.tables import TableLine, table_part
from rulepress.diagnostics import Position, nearest
from rulepress.formula.library import Library
from rulepress.formula.numerals import numerals_of
from rulepress.formula.prose import in_words
from rulepress.formula.tree import Literal
from rulepress.formula.values import make_id, typeset
from rulepress.markdown.elements import to_html
from rulepress.rules.advancement_table import AdvancementColumn, AdvancementTable
from rulepress.rules.model import ValueInfo
from rulepress.rules.rows.cells import has_link
from rulepress.rules.rows.entries import Entry
from rulepress.rules.rows.printing import PrintedColumn, printed_columns
from rulepress.rules.rows.table import Rows, rows_in

GROUPS = {"attributes": "attribute", "derived": "derived"}
ADVANCEMENT, CONSTANTS = "advancement", "constants"


def parts(request: Request) -> list[Fragment]:
    rules = request.rules
    id = request.named([*sources_in(rules), *rules.budgets, *GROUPS, ADVANCEMENT, CONSTANTS], "table")
    if found := (id if id in rules.library.named_tables else sources_in(rules).get(id)):
        request.allow(*FILTERS, "columns", "roll", "title", "across")
        chosen = selection(request, rows_in(rules.library, found))
        printed = table_parts(request, chosen) if chosen.table.is_collection else _rule_tables(request, chosen)
        attributes = {"data-table": f"{chosen.table.id}\n{chosen.table.title}"}
        if "across" in request.settings:
            attributes["data-across"] = read_across(request.settings["across"], request.at_text("across="))
        return [replace(part, table_attributes=attributes) for part in printed]
    request.allow("title", *(["columns"] if id == ADVANCEMENT else []))
    if budget := rules.budgets.get(id):
        return _entries([rules.values[item] for item in budget.items], budget.label, request)
    if id == ADVANCEMENT:
        return _class_tables(request)
    entries = [entry for entry in rules.values.values() if entry.group == GROUPS.get(id) and entry.role == "main"]
    entries = list(rules.constants.values()) if id == CONSTANTS else entries
    if not entries:
        noun = "playbook" if request.scope.edition.playbooks else "genre"
        raise request.fault(f"these rules have no {id}", id, f"If each {noun} has its own, add `{noun}=` and its id.")
    return _entries(entries, "", request)


def _class_tables(request: Request) -> list[Fragment]:
    rules, parts = request.rules, []
    if not rules.steps.advancement:
        hint = "Add `advancement` to the rules. If each playbook has its own, add `playbook=` and its id."
        raise request.fault("these rules do not say how a character advances", ADVANCEMENT, hint)
    known: set[str] = set()
    for advancement in rules.steps.advancement.values():
        table = AdvancementTable(rules, advancement, request.scope.setting.labels)
        columns, named = table.columns(), [make_id(word) for word in request.listed("columns")]
        known |= {*columns, advancement.counter}
        chosen = [columns[id] for id in named or columns if id in columns]
        if named and not chosen:
            continue
        headings, rows = table.headings_and_rows([_with_thousands(column, request) for column in chosen])
        lines = [TableLine(list(map(escape, row))) for row in rows]
        parts.append(table_part(request.html(request.settings.get("title", "")), list(map(escape, headings)), lines))
    for word in request.listed("columns"):
        if make_id(word) not in known:
            raise request.fault(
                f"the class table has no column `{word}`", word, nearest(word, sorted(known), "columns")
            )
    return parts


def _with_thousands(column: AdvancementColumn, request: Request) -> AdvancementColumn:
    """A column that runs to five figures, as experience does, has its thousands set apart."""
    if not any(cell.isdecimal() and len(cell) > 4 for cell in column.cells):
        return column
    mark = numerals_of(request.scope.language).group_marks[0]
    return column._replace(
        cells=[f"{int(cell):,}".replace(",", mark) if cell.isdecimal() else cell for cell in column.cells]
    )


def _rule_tables(request: Request, chosen: Selection) -> list[Fragment]:
    table, parts = chosen.table, []
    named = columns_named(request, table)
    result = request.scope.setting.labels["name" if table.inline else "result"]
    library = request.rules.library
    others = {request.html(library.tables[id].title): id for id in library.named_tables if id != table.id}
    for title, run in chosen.titled(request.settings.get("title", table.title)):
        die = added_die(request, len(run.entries))
        # Some of its rows, or all in another order, are no table to roll on.
        is_whole = list(run.entries) == list(table.rows) and "roll" not in request.settings
        columns = printed_columns(table, run.entries, named, with_die=is_whole)
        columns = [*([PrintedColumn(*die)] if die else []), *columns]
        rows = [
            TableLine(
                [_with_table_links(_cell_html(column.cells[place], entry.at, request), others) for column in columns]
            )
            for place, entry in enumerate(run.entries)
        ]
        if table.whole.is_keyed_by_words or table.inline:
            rows = [_as_target(row, table, entry) for row, entry in zip(rows, run.entries, strict=True)]
        headings = [request.html(result if title and column.heading == title else column.heading) for column in columns]
        note = _cell_html(table.description, table.at, request) if run is chosen.runs[-1] else ""
        parts.append(table_part(request.html(title), headings, rows, note))
    return parts


def _with_table_links(html: str, tables: dict[str, str]) -> str:
    """A result that is rolled on another table names it in italics. `tables` has their ids by their titles."""

    def linked(title: re.Match[str]) -> str:
        if title[1] not in tables:
            return title[0]
        # The page number follows in brackets of its own.
        die = f", {title[2]}" if title[2] else ""
        return f'<a data-wiki="{tables[title[1]]}" data-for="table"><em>{title[1]}</em>{die}</a>'

    return html if "<a " in html else re.sub(r"<em>([^<]+)</em>(?: \(([^()<]+)\))?", linked, html)


def _as_target(row: TableLine, table: Rows, entry: Entry) -> TableLine:
    first, *others = row.cells
    addresses = escape(addresses_of(table, entry))
    return replace(row, cells=[f'<span class="rule-row" data-entry="{addresses}">{first}</span>', *others])


def _cell_html(markdown: str, at: Position, request: Request) -> str:
    if not has_link(markdown):
        return request.html(markdown)
    # As the cell of a table in a chapter, where nothing starts a list or a heading.
    cell = re.sub(r"\s*\n\s*", "<br>", re.sub(r"(?<!\\)\|", r"\\|", markdown.strip()))
    root = read_lines([PlacedLine(line, at) for line in ("| - |", "|---|", f"| {cell} |")], at, scope_of(request))
    set_stat_lines(root, scope_of(request))
    forget_lines(root)
    element = root.find(".//tbody/tr/td")
    return to_html(element).partition(">")[2].removesuffix("</td>")


def _start(entry: ValueInfo, library: Library) -> str:
    """The level that a budget's item is given."""
    variable = library.values[entry.id]
    if entry.role != "item" or not variable.low:
        return ""
    if not isinstance(variable.low, Literal):
        return in_words(variable.low, library)
    return entry.with_unit(typeset(variable.coerce(entry.given))) if entry.given else ""


def _entries(entries: list[ValueInfo], title: str, request: Request) -> list[Fragment]:
    labels, library = request.scope.setting.labels, request.rules.library
    columns = {labels["name"]: [escape(entry.label) for entry in entries]}
    if all(entry.group == "derived" for entry in entries):
        rules = (library.values[entry.id].rule for entry in entries)
        words = [in_words(rule, library) if rule else "" for rule in rules]
        columns[labels["formula"]] = [
            escape(entry.with_unit(text) if library.values[entry.id].constant else text)
            for entry, text in zip(entries, words, strict=True)
        ]
    starts = {entry.id: _start(entry, library) for entry in entries}
    if any(starts.values()):
        columns[labels["starts_at"]] = [escape(start) for start in starts.values()]
    described = ["" if entry.description == starts[entry.id] else entry.description for entry in entries]
    if any(described):
        columns[labels["description"]] = [request.html(text) for text in described]
    title = request.html(request.settings.get("title", title))
    rows = [TableLine(cells, is_named=True) for cells in zip(*columns.values(), strict=True)]
    ids = {entry.id for entry in entries}
    aspects = (one for one in request.rules.values.values() if one.role == "aspect" and one.owner in ids)
    notes = dict.fromkeys(f"{aspect.label}: {aspect.description}" for aspect in aspects if aspect.description)
    return [table_part(title, [escape(heading) for heading in columns], rows, request.html(" ".join(notes)))]
