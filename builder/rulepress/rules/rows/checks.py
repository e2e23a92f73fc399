"""Proofreads the rows of a collection or a table."""

import re
from collections import Counter
from collections.abc import Iterator
from difflib import get_close_matches
from statistics import median

from rulepress.diagnostics import Report
from rulepress.formula.display import display
from rulepress.formula.parser import COMPARISONS
from rulepress.formula.tree import Call
from rulepress.formula.values import Number
from rulepress.rules.rows import cells
from rulepress.rules.rows.entries import Entry, EntryField, FieldPath
from rulepress.rules.rows.formulas import EntryFormula
from rulepress.rules.rows.table import Rows
from rulepress.source.yaml import Map, Node, Seq, Text

ALIKE = 0.75
DELIBERATE_FROM = 3
"""A word that stands this often among numbers, such as `Touch`, is no mistake."""
BARE_ENTRIES_TOLD = 20
FIGURES_BEYOND_CHANCE = 6
"""Fewer may add up to the last row by chance, as levels 1, 2 and 3 do."""


def check_rows(table: Rows, report: Report) -> None:
    if table.is_collection:
        _check_spellings(table, report)
        _check_bare_entries(table, report)
    if table.is_keyed_by_words:
        _check_total(table, report)
    for field in table.fields.values():
        # A table's results are often numbers and words by turns.
        if table.is_collection or field.typed:
            _check_type(table, field, report)
        for entry in table.rows:
            node = entry.fields.get(field.id)
            if not report.full:
                with report.collecting():
                    _work_out(table, entry, field, node)
    for text in table.conditions:
        with report.collecting():
            _check_condition(table.formula(text), report)


def _work_out(table: Rows, entry: Entry, field: EntryField, node: Node | None) -> None:
    if field.formula:
        table.cell(entry, FieldPath((field.id,)))
    for text in _texts(node):
        table.filled(entry, text)


def _texts(node: Node | None) -> Iterator[Text]:
    if isinstance(node, Text):
        yield node
    elif isinstance(node, Map | Seq):
        for inner in node.values() if isinstance(node, Map) else node:
            yield from _texts(inner)


def _check_spellings(table: Rows, report: Report) -> None:
    """A field is misspelt if it is nearly a commoner one, and no entry has both."""
    having = {id: {entry for entry in table.rows if id in entry.fields} for id in table.fields}
    order = list(table.fields)
    for id, field in table.fields.items():
        if field.declared or not having[id]:
            continue
        commoner = [
            other
            for other in order
            if (len(having[other]), -order.index(other)) > (len(having[id]), -order.index(id))
            and not having[other] & having[id]
            and re.sub(r"\d", "", other) != re.sub(r"\d", "", id)
        ]
        jumbled = [other for other in commoner if sorted(other) == sorted(id)]
        for meant in jumbled[:1] or get_close_matches(id, commoner, n=1, cutoff=ALIKE):
            hint = f"Did you mean `{meant}`? If it is a field of its own, list it under the collection's `fields`."
            message = f"`{id}` looks like a misspelt field of `{table.known_as}`"
            if _is_read(table, meant) and not _is_read(table, id):
                report.error(f"{message}, so its value would be lost", field.at, hint)
            else:
                report.warn(message, field.at, hint, "misspelt fields")


def _is_read(table: Rows, id: str) -> bool:
    """By a formula or a layout."""
    formulas = [
        table.layout or "",
        table.line or "",
        *table.conditions,
        *(field.formula or "" for field in table.fields.values()),
    ]
    return table.reader.has_read(id) or any(re.search(rf"\b{re.escape(id)}\b", text.lower()) for text in formulas)


def _check_bare_entries(table: Rows, report: Report) -> None:
    """A subheading in a spreadsheet reads as an entry, and so does a change to an entry whose name is misspelt."""
    entries = table.rows
    usual = median(len(entry.fields) for entry in entries) if entries else 0
    bare = [entry for entry in entries if len(entry.fields) * 2 < usual]
    names = [entry.id for entry in entries if len(entry.fields) * 2 >= usual]
    for entry in bare[:BARE_ENTRIES_TOLD]:
        close = get_close_matches(entry.id, names, n=1, cutoff=0.7)
        meant = table.entry(close[0]) if close else None
        if meant and meant.at.file != entry.at.file:
            hint = f"Did you mean `{meant.key}`? If it is meant to be new, give it the fields that the others have."
            message = f"`{entry.key}` adds a new entry, and does not change `{meant.key}`"
            # `Dagger +1` is a new thing, and `Dager` is a change that would be lost.
            is_variant = f"_{meant.id}_" in f"_{entry.id}_" or re.sub(r"\d", "", meant.id) == re.sub(
                r"\d", "", entry.id
            )
            (report.warn if is_variant else report.error)(message, entry.at, hint)
        elif not set(entry.fields) - {table.naming} and usual > 1:
            hint = "Fill it in or remove it. For subheadings, give the entries a column and print them with `group`."
            report.warn(f"the entry `{entry.name}` has only a name", entry.at, hint, "empty entries")


def _check_total(table: Rows, report: Report) -> None:
    """A spreadsheet's last row may add up the others. It then has numbers alone."""
    if len(table.rows) < 3 or not table.rows[-1].at.cell:
        return
    *others, last = table.rows

    def number(entry: Entry, id: str) -> Number | None:
        node = entry.fields.get(id)
        return table.fields[id].notation.number(node) if id in table.fields and isinstance(node, Text) else None

    def filled(entry: Entry) -> list[str]:
        return [id for id, node in entry.fields.items() if id != table.naming and not cells.is_empty(node)]

    given = filled(last)
    adds_up = all(number(last, id) == sum(number(other, id) or 0 for other in others) for id in given)
    lacks_words = all(len(filled(other)) > len(given) for other in others)
    figures = sum(bool(number(other, id)) for other in others for id in given)
    if given and adds_up and (lacks_words or figures >= FIGURES_BEYOND_CHANCE):
        hint = "Move it to another sheet. If it is an entry, move it up or fill in another of its cells."
        report.error(f"the row `{last.name}` is a sum of the others, but is read as an entry", last.at, hint)


def _check_type(table: Rows, field: EntryField, report: Report) -> None:
    if field.type not in ("number", "tick") or field.role != "result":
        return
    nodes = (entry.fields.get(field.id) for entry in table.rows)
    texts = [node for node in nodes if isinstance(node, Text) and not cells.is_empty(node) and node not in cells.DASHES]
    if field.type == "tick":
        for text in texts:
            if text.lower() not in (*cells.TICKED, *cells.UNTICKED):
                report.error(
                    f"`{field.id}` is yes or no, not `{text}`", text.at, "Mend it, or give the field another type."
                )
        return
    words = [text for text in texts if field.notation.number(text) is None and "{{" not in text]
    counts = Counter(words)
    for word in words:
        if field.typed or (counts[word] < DELIBERATE_FROM and not cells.DICE.fullmatch(word)):
            hint = f"Write a number. If words belong here, add `fields: {{{field.id}: text}}` to the collection."
            message = f"`{word[:40]}` is a word among the numbers of `{field.id}`"
            report.warn(message, word.at, hint, "words among numbers")


def _check_condition(formula: EntryFormula, report: Report) -> None:
    for entry in formula.table.rows:
        if report.full:
            return
        with report.collecting():
            if not formula.holds(entry):
                message = f"`{entry.name}` does not meet `{formula.text}`{_figures(formula, entry)}"
                report.error(message, formula.place(entry), f"Mend the entry, or the condition at {formula.text.at}.")


def _figures(formula: EntryFormula, entry: Entry) -> str:
    expr = formula.linked(entry)
    if not (isinstance(expr, Call) and expr.name in COMPARISONS):
        return ""
    left, right = (display(side, formula.library) or "a blank" for side in expr.args)
    return f": it has {left} against {right}"
