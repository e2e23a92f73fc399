"""A collection as a table, with a die if it is to be rolled on."""

import re
from collections.abc import Sequence

from rulepress.book.directives.request import Request
from rulepress.book.entries.layouts import FieldSlot, LayoutLine, filled_in
from rulepress.book.entries.listing import Selection, columns_named, scope_of
from rulepress.book.entries.placed import PlacedLine, forget_lines, read_lines
from rulepress.book.entries.printer import EntryPrinter, mark
from rulepress.book.entries.stat_lines import set_stat_lines
from rulepress.book.entries.values import escaped
from rulepress.book.parts import Fragment
from rulepress.formula.ranges import show_span
from rulepress.formula.values import NO, YES
from rulepress.markdown.elements import Element, make, to_html
from rulepress.rules.rows.cells import unguarded
from rulepress.rules.rows.entries import Entry
from rulepress.schema.spec import readable
from rulepress.source.yaml import Text

DICE = (4, 6, 8, 10, 12, 20, 100)
D66 = tuple(tens * 10 + ones for tens in range(1, 7) for ones in range(1, 7))


def table_parts(request: Request, chosen: Selection) -> list[Fragment]:
    printer = EntryPrinter(chosen.table, scope_of(request))
    columns, parts = _columns(request, chosen, printer), []
    for title, run in chosen.titled(request.settings.get("title", chosen.table.title)):
        note = request.html(chosen.table.description) if run is chosen.runs[-1] else ""
        element = _table(run.entries, columns, added_die(request, len(run.entries)), printer, request)
        parts.append(
            Fragment("entry-table.html", {"title": request.html(title), "table": to_html(element), "note": note})
        )
    return parts


def _columns(request: Request, chosen: Selection, printer: EntryPrinter) -> list[tuple[str, ...]]:
    if named := columns_named(request, chosen.table):
        return named
    shapes = [shape for shape in printer.shapes if (shape.field.id,) not in chosen.grouped_by]
    short = [shape for shape in shapes if shape.is_short or shape.longest <= 120]
    return [("name",), *((shape.field.id,) for shape in short or shapes if shape.form != "picture")]


def added_die(request: Request, count: int) -> tuple[str, list[str]] | None:
    """The die's name, and the faces of each row. Unless one is named, every row is as likely as the next."""
    written = request.settings.get("roll", "no").lower()
    if written in NO:
        return None
    if written in YES:
        sides = next((sides for sides in DICE if sides % count == 0), count)
        written = "d66" if count in (9, 18, 36) else f"d{sides}"
    if not (die := re.fullmatch(r"1?d([1-9][0-9]{0,4}|%)", written)):
        raise request.fault(f"`roll` cannot be `{written}`", "roll=", "Write roll=yes, or one die: roll=d20.")
    is_d66 = die[1] == "66" and count <= len(D66)
    faces = D66 if is_d66 else range(1, int(die[1].replace("%", "100")) + 1)
    if count > len(faces):
        raise request.fault(f"{count} entries are too many for {written}", "roll=", "Write roll=yes, or a larger die.")
    shares = [faces[row * len(faces) // count : (row + 1) * len(faces) // count] for row in range(count)]
    name = "1d66" if die[1] == "66" and not is_d66 else written
    return name, [show_span(share[0], share[-1]) for share in shares]


def _table(
    entries: Sequence[Entry],
    columns: Sequence[tuple[str, ...]],
    die: tuple[str, list[str]] | None,
    printer: EntryPrinter,
    request: Request,
) -> Element:
    table, at = printer.table, request.at
    headings = [_heading(steps, printer) for steps in columns]
    slots = [FieldSlot(steps, _unit(steps, printer)) for steps in columns]
    row = LayoutLine(("| ", *(piece for slot in slots for piece in (slot, " | "))), at)
    lines = [PlacedLine(f"| {' | '.join(headings)} |", at), PlacedLine("|---" * len(columns) + "|", at)]
    for entry in entries:
        for steps in columns:
            if isinstance(cell := table.node(entry, steps), Text):
                unguarded(cell, cell.at)
        lines += filled_in([row], printer.writer(entry)) or [PlacedLine("| " * len(columns) + "|", at)]
    root = read_lines(lines, entries[0].at, printer.scope)
    set_stat_lines(root, printer.scope)
    forget_lines(root)
    found = root.find("table")
    rows = found.xpath("./tbody/tr") if found is not None else []
    if len(rows) != len(entries):
        hint = "Leave the column that holds tables or other HTML out of `columns`."
        raise request.fault("these entries do not fit in the cells of a table", hint=hint)
    for number, (entry, element) in enumerate(zip(entries, rows, strict=True)):
        mark(element[0], table, entry)
        if ("name",) in columns:
            _link_name(element[columns.index(("name",))], f"{table.known_as}/{entry.id}")
        if die:
            element.insert(0, make("td", die[1][number]))
    if die:
        found.find("thead/tr").insert(0, make("th", die[0]))
    return found


def _heading(steps: tuple[str, ...], printer: EntryPrinter) -> str:
    if steps == ("name",):
        return escaped(printer.table.name_label or printer.scope.setting.labels["name"])
    label = printer.table.fields[steps[0]].label if steps[1:] in ((), ("name",)) else readable(steps[-1])
    return escaped(label).replace("|", "\\|")


def _unit(steps: tuple[str, ...], printer: EntryPrinter) -> str:
    field = printer.table.fields.get(steps[0])
    return escaped(field.unit) if field and len(steps) == 1 else ""


def _link_name(cell: Element, address: str) -> None:
    link = make("a", cell.text or "")
    link.attrib.update({"data-wiki": address, "data-for": "row"})
    link.extend(cell)
    cell.text = None
    cell.append(name := make("strong"))
    name.append(link)
