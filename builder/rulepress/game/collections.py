"""Reads the files that collections and tables name into their keys."""

import posixpath
from typing import Any, TypeVar

from rulepress.diagnostics import Report, fault
from rulepress.game.table_files import table_keys
from rulepress.schema.cards import DeckSpec
from rulepress.schema.collections import CollectionSpec, EntryFieldSpec, EntrySpec, field_id, records_of
from rulepress.schema.merge import merge
from rulepress.schema.shapes import Keeping, Spec
from rulepress.schema.spec import RulesSpec, TableSpec
from rulepress.source import limits
from rulepress.source.data.model import check_count
from rulepress.source.data.reading import read_listing
from rulepress.source.files import MARKDOWN, Folder
from rulepress.source.yaml import Text, text_at

_Spec = TypeVar("_Spec", bound=Spec)


class DataLoader:
    def __init__(self, folder: Folder, report: Report) -> None:
        self.folder, self.report = folder, report
        self.markdown: set[str] = set()
        """The notes and layouts that were read, which are not chapters."""

    def loaded(self, spec: _Spec) -> _Spec:
        """A file's keys with the entries of its collections, and of those in the overlays that it holds."""
        if not isinstance(spec, RulesSpec):
            return spec
        changes: dict[str, Any] = {}
        for name, value in spec.given().items():
            if name == "collections":
                changes[name] = {id: self._collection(id, collection) for id, collection in value.items()}
            elif name == "tables":
                changes[name] = {id: self._table(id, table) for id, table in value.items()}
            elif name == "cards":
                changes[name] = type(value)({id: self._deck(deck) for id, deck in value.items()})
            elif type(value) is dict and any(isinstance(inner, RulesSpec) for inner in value.values()):
                changes[name] = {id: self.loaded(inner) for id, inner in value.items()}
        return spec.with_keys(**changes) if changes else spec

    def _deck(self, spec: DeckSpec) -> DeckSpec:
        return spec.with_keys(layout=self.layout(spec.layout)) if spec.layout else spec

    def _collection(self, id: str, spec: CollectionSpec) -> CollectionSpec:
        records: dict[str, EntrySpec] = {}
        headings: dict[str, Text] = {}
        fields, name_headings = dict(spec.fields), dict[str, Text]()
        for path in spec.from_ or ():
            with self.report.collecting():
                listing = read_listing(self.folder, path, id, self.report)
                self.markdown.update(listing.notes)
                if not listing.entries and not self.report.failed:
                    hint = "Give it some, or take it out of `from`. A table's first row holds its headings."
                    self.report.warn(f"there are no entries in `{path}`", path.at, hint)
                records = records_of(listing, self.report, records)
                self._hide(listing.hidden, fields)
                if (heading := listing.name_heading) and field_id(heading) != "name":
                    name_headings.setdefault(field_id(heading), heading)
                check_count(len(records), path.at)
                headings |= {field_id(text): text for text in listing.headings if field_id(text) not in headings}
        for name, typed in (spec.records or {}).items():
            records[name] = merge(records[name], typed) if name in records else typed
        for record in records.values():
            for field, (heading, _) in record.fields.items():
                headings.setdefault(field, heading)
        if len(headings) > limits.ENTRY_FIELDS:
            hint = "Put what only one entry has, such as a monster's own actions, in a mapping under one field."
            raise fault(f"this collection has over {limits.ENTRY_FIELDS} fields", spec.key.at, hint)
        changes: dict[str, Any] = {"headings": Keeping(headings), "name_headings": name_headings}
        if fields != spec.fields:
            changes["fields"] = fields
        if spec.from_ or spec.records:
            changes["records"] = records
        if spec.layout:
            changes["layout"] = self.layout(spec.layout)
        return spec.with_keys(**changes)

    def _hide(self, columns: list[Text], fields: dict[str, EntryFieldSpec]) -> None:
        """A workbook's hidden columns are as fields with `hide: yes`, unless `fields` says otherwise."""
        for heading in columns:
            field = fields.get(field_id(heading)) or EntryFieldSpec(key=heading)
            if field.hide is None:
                fields[field_id(heading)] = field.with_keys(hide=True)
                self.report.note(f"the hidden column `{heading}` is not printed", heading.at, "hidden columns")

    def _table(self, id: str, spec: TableSpec) -> TableSpec:
        keys = spec.given()
        if spec.layout:
            keys["layout"] = self.layout(spec.layout)
        if path := keys.pop("from_", None):
            with self.report.collecting():
                listing = read_listing(self.folder, path, id, self.report)
                fields = dict(spec.fields)
                self._hide(listing.hidden, fields)
                keys |= table_keys(listing, spec, path) | ({"fields": fields} if fields else {})
        return TableSpec(**keys)

    def layout(self, written: Text) -> Text:
        """The Markdown itself, placed at its first line."""
        if "\n" not in written and "{{" not in written and written.lower().endswith(MARKDOWN):
            source = self.folder.source(posixpath.normpath(written.replace("\\", "/")), written.at)
            self.markdown.add(source.path)
            return text_at(source.text, source.at())
        return written


def files_of(layer: RulesSpec) -> set[str]:
    """The names of the files in which its rows are typed."""
    entries = (entry for collection in layer.collections.values() for entry in (collection.records or {}).values())
    tables = (table.rows for table in layer.tables.values() if table.rows is not None)
    return {layer.key.at.file, *(entry.key.at.file for entry in entries), *(rows.at.file for rows in tables)}
