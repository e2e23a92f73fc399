"""The keys of a collection."""

import re
from typing import Annotated, Any

from rulepress.diagnostics import Report, fault
from rulepress.formula.values import make_id
from rulepress.schema.shapes import Entries, Flag, Shape, Spec, WordList, Words, about, entries, one_of
from rulepress.source.data.model import Listing
from rulepress.source.data.nested import read_nested
from rulepress.source.yaml import QUOTE_IT, Map, Node, Text

_READY = Shape(lambda value: value, {})


class EntrySpec(Spec):
    """One entry, from whatever kind of file. Overlays merge it field by field."""

    fields: Annotated[dict[str, tuple[Text, Node]], _READY] = entries()
    """By id, each field's heading and value."""


def records_of(listing: Listing, report: Report, earlier: dict[str, EntrySpec] | None = None) -> dict[str, EntrySpec]:
    """By id, after the `earlier` ones of the same collection and file."""
    records = dict(earlier or {})
    ids: dict[str, str] = {}
    for name, given in listing.entries:
        if report.full:
            break
        with report.collecting():
            if not (id := make_id(name)):
                raise fault(f"`{name}` has no letter or digit to make an id from", name.at, "Name it, and set `label`.")
            if id in records:
                first = records[id].key
                hint = "Remove one of them, or rename it. To print two under one name, give them the same `label`."
                if first.casefold() != name.casefold():
                    hint = f"Only letters and digits tell names apart. Reword one, and give it the `label` {name}."
                raise fault(f"the name `{name}` is repeated: `{first}` is at {first.at}", name.at, hint)
            fields: dict[str, tuple[Text, Node]] = {}
            for heading, node in given.items():
                field = ids.get(heading) or ids.setdefault(heading, field_id(heading))
                if field in fields:
                    message = f"`{heading}` and `{fields[field][0]}` are the same field, `{field}`"
                    raise fault(message, heading.at, "Rename one of them.")
                if not listing.is_json:
                    _check_commas(heading, node)
                fields[field] = heading, node
            records[id] = EntrySpec(key=name, fields=fields)
    return records


def _check_commas(key: Text, node: Node) -> None:
    """In `{text: It bites, then flees}` the comma makes a key of the rest, which would never be printed."""
    if isinstance(node, Text) and node.empty and "{" in key.at.quote[: key.at.column]:
        after = key.at.quote[key.at.column - 1 :].lstrip("\"'")[len(key) :]
        if not after.lstrip(" \"'").startswith(":"):
            raise fault(f"`{key}` has no value", key.at, f"Inside {{ }} a comma starts the next field. {QUOTE_IT}")
    elif isinstance(node, Map):
        for inner_key, inner in node.items():
            _check_commas(inner_key, inner)


def field_id(heading: str) -> str:
    """A heading that is only a sign, such as #, is printed, but no formula can name it."""
    return make_id(heading) or str(heading)


def _typed_records(node: Node) -> dict[str, EntrySpec]:
    report = Report()
    records = records_of(read_nested(node, report), report)
    report.stop_on_errors()
    return records


class EntryFieldSpec(Spec):
    SHORT = "type"

    type: Annotated[str | None, one_of("text", "number", "tick", "list", "track", "clock")] = about(
        "Usually found by itself. A track or clock is a number that is drawn, to be marked with a pencil."
    )
    label: Words = about("The printed name. The id stays that of the key.")
    unit: Words = about("Printed after the value in tables and where no layout is given.")
    signed: Flag = about("Print a plus sign before a positive number.")
    hide: Flag = about("Leave it out of tables and entries that do not name it.")
    only: WordList = about("The editions that have this field, as `::: only` names them.")
    except_: WordList = about("The editions that do not have it.", "except")

    @property
    def name(self) -> str:
        return str(self.label or self.key)


class EntryFormulaSpec(EntryFieldSpec):
    SHORT = "formula"

    formula: Words = about("The formula, which may name the entry's fields.")


MISPLACED = {
    **dict.fromkeys(
        ("where", "sort", "group"), "That goes on the line that prints it, as in `::table gear sort=price`."
    ),
    **dict.fromkeys(("only", "except"), "To keep all of it for one edition, move it to that edition's file."),
    "units": "That goes at the top of the file, beside `title`.",
}
"""Hints for keys that are often tried on a table or a collection."""


class CollectionSpec(Spec):
    SHORT, CORE = "from", ("from", "entries")
    INTERNAL = (*Spec.INTERNAL, "headings", "name_headings", "hidden")

    label: Words = about("The printed name. The id stays that of the key.")
    description: Words = about("A line that says what it is for.")
    from_: WordList = about("Files (.csv, .xlsx, .ods, .yaml, .json) or folders of Markdown notes.", "from")
    records: Annotated[dict[str, EntrySpec] | None, Shape(_typed_records, {"type": ["object", "array"]})] = about(
        "Entries by name, each with its fields. They are laid over those of `from`.", "entries"
    )
    fields: Entries[EntryFieldSpec] = entries("A label, unit or type for the fields that need one.")
    derived: Entries[EntryFormulaSpec] = entries("Fields that follow from an entry's others.")
    layout: Words = about("How an entry is printed: Markdown with {{ }}, or the path of a file of it.")
    line: Words = about("How an entry is told in one line: Markdown with {{ }}.")
    require: WordList = about("Conditions that every entry must meet.")
    headings: Annotated[dict[str, Any], _READY] = entries()
    """By id, the heading of every field that an entry has, or that a table has a column for."""
    name_headings: Annotated[dict[str, Any], _READY] = entries()
    """By id, what spreadsheets have in place of `Name` above their names."""
    hidden: Annotated[tuple[str, ...], _READY] = ()
    """The ids of the keys and labels of the entries that an edition hides."""

    @classmethod
    def advice(cls, key: Text, node: Node) -> str:
        return MISPLACED.get(key) or super().advice(key, node)


def removal_steps(path: str) -> list[str]:
    """`collections.spells.rust.range` is short for collections.spells.entries.rust.fields.range."""
    steps = [make_id(step) for step in re.split(r"\.(?! )", path)]
    if steps[2:] and steps[2] not in CollectionSpec.spellings():
        steps.insert(2, "entries")
    if steps[4:] and steps[2] == "entries":
        steps.insert(4, "fields")
    return steps
