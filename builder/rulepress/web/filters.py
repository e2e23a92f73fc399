"""The fields by which a reader can filter a collection. Only what the page prints of it is offered."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from rulepress.book.entries.sources import sources_in
from rulepress.book.tree import BookTree
from rulepress.diagnostics import RulepressError
from rulepress.formula.values import Value, make_id, typeset
from rulepress.markdown.elements import Element
from rulepress.rules.rows.entries import Entry, EntryField
from rulepress.rules.rows.selection import Ordering, groups
from rulepress.rules.rows.table import Rows, rows_in

FEWEST_ENTRIES = 6
"""A shorter list is taken in at a glance."""
MOST_VALUES, LONGEST_VALUE = 40, 40


@dataclass
class _Printed:
    table: Rows
    places: dict[str, tuple[Entry, Element]] = field(default_factory=dict)
    """By the entry's id. Where it is printed both whole and as a row, the whole."""
    starts: list[Element] = field(default_factory=list)
    text: str = ""


def collections_data(tree: BookTree, labels: Mapping[str, str]) -> list[dict[str, Any]]:
    """Also marks each entry with its `data-name`, and the start of each long run of them with its `data-filter`."""
    data: list[dict[str, Any]] = []
    for printed in _printed_collections(tree):
        if len(printed.places) < FEWEST_ENTRIES:
            continue
        entries = [entry for entry, _ in printed.places.values()]
        offered = (_facet(printed, own, entries, labels) for own in printed.table.fields.values() if own.is_detail)
        facets = [facet for facet in offered if facet]
        for start in printed.starts if facets else ():
            start.set("data-filter", str(len(data)))
        rows = [
            {
                "id": element.get("id"),
                "values": [
                    [place for place, held in enumerate(values.values()) if entry in held] for _, values in facets
                ],
            }
            for entry, element in printed.places.values()
        ]
        listed = [{"label": label, "values": list(values)} for label, values in facets]
        data.append({"label": printed.table.title, "facets": listed, "entries": rows})
    return data


def _printed_collections(tree: BookTree) -> list[_Printed]:
    found: dict[str, _Printed] = {}
    for text in tree.texts:
        names = {target.id: target for target in reversed(text.entries)}
        for request, blocks in text.directives:
            id = sources_in(request.rules).get(make_id(request.subject)) if request.name != "odds" and names else None
            if not id or not blocks:
                continue
            table = rows_in(request.rules.library, id).whole
            printed = found.setdefault(table.id, _Printed(table))
            printed.text += " ".join(" ".join(block.itertext()) for block in blocks).casefold()
            elements = [one for block in blocks for one in block.iter() if one.get("id") in names]
            for element in elements:
                target = names[element.get("id")]
                if entry := table.entry(target.name.partition("/")[2]):
                    holder = _named(element, entry.name)
                    if not target.is_row or entry.id not in printed.places:
                        printed.places[entry.id] = entry, holder
            if len(elements) >= FEWEST_ENTRIES:
                printed.starts.append(blocks[0])
    return list(found.values())


def _named(element: Element, name: str) -> Element:
    """A row takes the id of its cell, so that a search finds all of it."""
    if element.tag == "td":
        row = element.getparent()
        row.set("id", element.attrib.pop("id"))
        element = row
    element.set("data-name", name)
    return element


def _facet(
    printed: _Printed, own: EntryField, entries: Sequence[Entry], labels: Mapping[str, str]
) -> tuple[str, dict[str, set[Entry]]] | None:
    """A field's label, and the entries that have each of its values, if it parts them usefully."""

    def shown(value: Value) -> str:
        if isinstance(value, bool):
            return labels["yes" if value else "no"]
        return f"{typeset(value)} {own.unit}".strip()

    with suppress(RulepressError):
        parted = [group for group in groups(printed.table, entries, Ordering((own.id,))) if group.value is not None]
        words = [own.label if isinstance(group.value, bool) else typeset(group.value) for group in parted]
        is_printed = Counter(word.casefold().replace("'", "’") in printed.text for word in words)
        is_short = all(len(word) <= LONGEST_VALUE for word in words)
        has_repeats = len(parted) <= min(MOST_VALUES, 0.7 * len(entries))
        parts_them = any(len(group.entries) < len(entries) for group in parted)
        is_number = own.type == "number" and own.label.casefold() in printed.text
        is_common = sum(len(group.entries) for group in parted) > 1
        if is_short and has_repeats and is_common and parts_them and (is_number or not is_printed[False]):
            return own.label, {shown(group.value): set(group.entries) for group in parted}
    return None
