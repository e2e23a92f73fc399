"""Compiles a collection into rows that are found by their names."""

import re
from dataclasses import replace
from difflib import get_close_matches

from rulepress.diagnostics import fault
from rulepress.formula.conditions import KEYWORDS
from rulepress.formula.ranges import Key
from rulepress.formula.tree import Expr, Literal, Lookup
from rulepress.formula.values import make_id
from rulepress.rules.compile.compiler import Compiler
from rulepress.rules.rows import cells
from rulepress.rules.rows.entries import NAME_PATH, NAMING_FIELDS, Entry, EntryField, described
from rulepress.rules.rows.numbers import Notation
from rulepress.rules.rows.table import Rows
from rulepress.schema.collections import CollectionSpec, EntrySpec
from rulepress.schema.spec import readable
from rulepress.source.data.model import check_count
from rulepress.source.yaml import Text


def collection_table(compiler: Compiler, id: str, spec: CollectionSpec) -> None:
    """Its id is called with an entry's name, or with none for any entry."""
    at, title = spec.key.at, str(spec.label or readable(spec.key))
    check_count(len(spec.records or ()), at)
    _refuse_misspelt_fields(spec)
    naming = _naming_field(spec)
    entries = tuple(_entry(id, entry, naming, compiler.notation) for id, entry in (spec.records or {}).items())
    columns = [*([naming] if naming else []), *_details(spec, naming)]
    fields = described(columns, entries, compiler.notation, spec.derived, spec.fields)
    table = Rows(
        id=id,
        known_as=id,
        rows=entries,
        fields=fields,
        naming=naming.id if naming else "",
        is_collection=True,
        columns=["name"],
        paths=[NAME_PATH],
        title=title,
        headings=("", title),
        description=str(spec.description or ""),
        layout=spec.layout,
        line=spec.line,
        conditions=spec.require or (),
        hidden=frozenset(spec.hidden),
        listed=True,
        compiler=compiler,
        at=at,
    )
    any_entry: Expr = Lookup(f"{id}__any", (), at=at) if entries else Literal(None)
    table = compiler.library.tables[id] = replace(table, default=(any_entry,))
    table.as_list()


def _refuse_misspelt_fields(spec: CollectionSpec) -> None:
    """`hide` or `only` under a wrong name would hide nothing. Other editions may have a field that this one lacks."""
    others = [id for id in spec.headings if id not in spec.fields and id not in spec.derived]
    for id, field in spec.fields.items():
        if id in spec.headings or id in spec.derived or id in spec.name_headings or id == "name":
            continue
        alike = (other for other in others if re.sub(r"\d", "", other) != re.sub(r"\d", "", id))
        for meant in get_close_matches(id, list(alike), n=1, cutoff=0.75):
            raise fault(f"no entry of `{spec.key}` has `{field.key}`", field.key.at, f"Did you mean `{meant}`?")


def _naming_field(spec: CollectionSpec) -> EntryField | None:
    """A spreadsheet may head its names with another word, such as Level. A translation's word is only a label."""
    headings = list(spec.name_headings.items())
    if headings and headings[0][0] not in spec.headings:
        id, heading = headings[0][0], headings[-1][1]
        label = spec.fields["name"].label if "name" in spec.fields else None
        return EntryField(id=id, label=str(label or _label(heading)), at=heading.at, role="name")
    if "name" in spec.fields and spec.fields["name"].label:
        return EntryField(id="name", label="", at=spec.fields["name"].key.at, role="name", type="text", typed=True)
    return None


def _entry(id: str, spec: EntrySpec, naming: EntryField | None, notation: Notation) -> Entry:
    fields = {field: notation.as_printed(node) for field, (_, node) in spec.fields.items()}
    labels = (fields.get(field) for field in NAMING_FIELDS)
    typed = next((label for label in labels if isinstance(label, Text) and not cells.is_empty(label)), spec.key)
    name = " ".join(cells.plain_words(typed).split())
    if naming:
        fields[naming.id] = typed
    return Entry(
        keys=(Key(name),),
        cells=[Literal(name)],
        printed=(name,),
        written_as=str(spec.key) if make_id(name) != id else "",
        id=id,
        key=spec.key,
        name=name,
        fields=fields,
        at=spec.key.at,
    )


def _details(spec: CollectionSpec, naming: EntryField | None) -> list[EntryField]:
    declared = spec.fields | spec.derived
    headings: dict[str, Text] = spec.headings | {id: given.key for id, given in declared.items()}
    others = (*NAMING_FIELDS, *KEYWORDS, naming.id if naming else "")
    return [EntryField(id=id, label=_label(text), at=text.at) for id, text in headings.items() if id not in others]


def _label(heading: Text) -> str:
    """A key of two letters, such as `hp`, is an abbreviation."""
    if heading.islower() and heading.isascii() and len(heading) == 2:
        return heading.upper()
    return readable(heading)
