"""Proofreads a collection's entries."""

import re
from collections import Counter
from collections.abc import Iterator
from difflib import get_close_matches
from statistics import median

from rulepress.diagnostics import Report
from rulepress.formula.display import display
from rulepress.formula.field_tables import FieldPath
from rulepress.formula.parser import COMPARISONS
from rulepress.formula.tree import Call
from rulepress.formula.values import Number
from rulepress.rules.collections import cells
from rulepress.rules.collections.compendium import Compendium
from rulepress.rules.collections.formulas import EntryFormula
from rulepress.rules.collections.model import Entry, EntryField
from rulepress.source.yaml import Map, Node, Seq, Text

ALIKE = 0.75
DELIBERATE_FROM = 3
"""A word that stands this often among numbers, such as `Touch`, is no mistake."""
BARE_ENTRIES_TOLD = 20
FIGURES_BEYOND_CHANCE = 6
"""Fewer may add up to the last row by chance, as levels 1, 2 and 3 do."""


def check_collection(compendium: Compendium, report: Report) -> None:
    _check_spellings(compendium, report)
    _check_bare_entries(compendium, report)
    _check_total(compendium, report)
    for field in compendium.fields.values():
        _check_type(compendium, field, report)
        for record in compendium.records:
            node = record.fields.get(field.id)
            if not report.full:
                with report.collecting():
                    _work_out(compendium, record, field, node)
    for text in compendium.conditions:
        with report.collecting():
            _check_condition(compendium.formula(text), report)


def _work_out(compendium: Compendium, record: Entry, field: EntryField, node: Node | None) -> None:
    if field.formula:
        compendium.cell(record, FieldPath((field.id,)))
    for text in _texts(node):
        compendium.filled(record, text)


def _texts(node: Node | None) -> Iterator[Text]:
    if isinstance(node, Text):
        yield node
    elif isinstance(node, Map | Seq):
        for inner in node.values() if isinstance(node, Map) else node:
            yield from _texts(inner)


def _check_spellings(compendium: Compendium, report: Report) -> None:
    """A field is misspelt if it is nearly a commoner one, and no entry has both."""
    having = {id: {record for record in compendium.records if id in record.fields} for id in compendium.fields}
    order = list(compendium.fields)
    for id, field in compendium.fields.items():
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
            report.warn(f"`{id}` looks like a misspelt field of `{compendium.id}`", field.at, hint, "misspelt fields")


def _check_bare_entries(compendium: Compendium, report: Report) -> None:
    """A subheading in a spreadsheet reads as an entry, and so does a change to an entry whose name is misspelt."""
    records = compendium.records
    usual = median(len(record.fields) for record in records) if records else 0
    bare = [record for record in records if len(record.fields) * 2 < usual]
    names = [record.id for record in records if len(record.fields) * 2 >= usual]
    for record in bare[:BARE_ENTRIES_TOLD]:
        close = get_close_matches(record.id, names, n=1, cutoff=0.7)
        meant = compendium.find(close[0]) if close else None
        if meant and meant.at.file != record.at.file:
            hint = f"Did you mean `{meant.key}`? If it is meant to be new, give it the fields that the others have."
            report.warn(f"`{record.key}` adds a new entry, and does not change `{meant.key}`", record.at, hint)
        elif not record.fields and usual > 1:
            hint = "Fill it in or remove it. For subheadings, give the entries a column and print them with `group`."
            report.warn(f"the entry `{record.name}` has only a name", record.at, hint, "empty entries")


def _check_total(compendium: Compendium, report: Report) -> None:
    """A spreadsheet's last row may add up the others. It then has numbers alone."""
    if len(compendium.records) < 3 or not compendium.records[-1].at.cell:
        return
    *others, last = compendium.records

    def number(record: Entry, id: str) -> Number | None:
        node = record.fields.get(id)
        return cells.number_in(node) if isinstance(node, Text) else None

    adds_up = all(number(last, id) == sum(number(other, id) or 0 for other in others) for id in last.fields)
    lacks_words = all(len(other.fields) > len(last.fields) for other in others)
    figures = sum(bool(number(other, id)) for other in others for id in last.fields)
    if last.fields and adds_up and (lacks_words or figures >= FIGURES_BEYOND_CHANCE):
        hint = "Move it to another sheet. If it is an entry, move it up or fill in another of its cells."
        report.warn(f"the row `{last.name}` is a sum of the others, but is read as an entry", last.at, hint)


def _check_type(compendium: Compendium, field: EntryField, report: Report) -> None:
    if field.type not in ("number", "tick"):
        return
    nodes = (record.fields.get(field.id) for record in compendium.records)
    texts = [node for node in nodes if isinstance(node, Text) and not cells.is_empty(node) and node not in cells.DASHES]
    if field.type == "tick":
        for text in texts:
            if text.lower() not in (*cells.TICKED, *cells.UNTICKED):
                report.warn(f"`{field.id}` is yes or no, not `{text}`", text.at, "It counts as no.", "unfit fields")
        return
    words = [text for text in texts if cells.number_in(text) is None and "{{" not in text]
    counts = Counter(words)
    for word in words:
        if field.typed or (counts[word] < DELIBERATE_FROM and not cells.DICE.fullmatch(word)):
            hint = f"Write a number. If words belong here, add `fields: {{{field.id}: text}}` to the collection."
            message = f"`{word[:40]}` is a word among the numbers of `{field.id}`"
            report.warn(message, word.at, hint, "words among numbers")


def _check_condition(formula: EntryFormula, report: Report) -> None:
    for record in formula.compendium.records:
        if report.full:
            return
        with report.collecting():
            if not formula.holds(record):
                message = f"`{record.name}` does not meet `{formula.text}`{_figures(formula, record)}"
                report.error(message, formula.place(record), f"Mend the entry, or the condition at {formula.text.at}.")


def _figures(formula: EntryFormula, record: Entry) -> str:
    expr = formula.linked(record)
    if not (isinstance(expr, Call) and expr.name in COMPARISONS):
        return ""
    left, right = (display(side, formula.library) or "a blank" for side in expr.args)
    return f": it has {left} against {right}"
