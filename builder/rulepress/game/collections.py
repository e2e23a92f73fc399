"""Reads the files that collections name into their keys, and leaves out the entries that an edition hides."""

import posixpath
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from rulepress.diagnostics import Report, fault
from rulepress.formula.conditions import KEYWORDS, meant_keyword
from rulepress.formula.values import make_id
from rulepress.rules.rows.entries import NAMING_FIELDS
from rulepress.schema.cards import DeckSpec
from rulepress.schema.collections import CollectionSpec, EntryFieldSpec, EntrySpec, field_id, records_of
from rulepress.schema.merge import merge
from rulepress.schema.shapes import Spec, texts_of
from rulepress.schema.spec import RulesSpec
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
            elif name == "cards":
                changes[name] = type(value)({id: self._deck(deck) for id, deck in value.items()})
            elif type(value) is dict and any(isinstance(inner, RulesSpec) for inner in value.values()):
                changes[name] = {id: self.loaded(inner) for id, inner in value.items()}
        return spec.model_copy(update=changes) if changes else spec

    def _deck(self, spec: DeckSpec) -> DeckSpec:
        return spec.model_copy(update={"layout": self.layout(spec.layout)}) if spec.layout else spec

    def _collection(self, id: str, spec: CollectionSpec) -> CollectionSpec:
        records: dict[str, EntrySpec] = {}
        headings: dict[str, Text] = {}
        fields = dict(spec.fields)
        for path in spec.from_ or ():
            with self.report.collecting():
                listing = read_listing(self.folder, path, id, self.report)
                self.markdown.update(listing.notes)
                if not listing.entries and not self.report.failed:
                    hint = "Give it some, or take it out of `from`. A table's first row holds its headings."
                    self.report.warn(f"there are no entries in `{path}`", path.at, hint)
                records = records_of(listing, self.report, records)
                self._hide(listing.hidden, fields)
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
        self._doubt_conditions(headings, spec)
        changes: dict[str, Any] = {"headings": headings}
        if fields != spec.fields:
            changes["fields"] = fields
        if spec.from_ or spec.records:
            changes["records"] = records
        if spec.layout:
            changes["layout"] = self.layout(spec.layout)
        return spec.model_copy(update=changes)

    def _hide(self, columns: list[Text], fields: dict[str, EntryFieldSpec]) -> None:
        """A workbook's hidden columns are as fields with `hide: yes`, unless `fields` says otherwise."""
        for heading in columns:
            field = fields.get(field_id(heading)) or EntryFieldSpec.model_construct(key=heading)
            if field.hide is None:
                fields[field_id(heading)] = field.model_copy(update={"hide": True})
                self.report.note(f"the hidden column `{heading}` is not printed", heading.at, "hidden columns")

    def _doubt_conditions(self, headings: dict[str, Text], spec: CollectionSpec) -> None:
        """A wrong guess could print a secret."""
        for id, heading in headings.items():
            meant = meant_keyword(id) or ("only" if id.endswith("_only") else None)
            if meant and id != meant and id not in spec.fields:
                hint = f"To hide entries, call it `{meant}`, with a tag as its value. Or list it under `fields`."
                self.report.warn(f"the field `{heading}` hides no entry, whatever it says", heading.at, hint)

    def layout(self, written: Text) -> Text:
        """The Markdown itself, placed at its first line."""
        if "\n" not in written and "{{" not in written and written.lower().endswith(MARKDOWN):
            source = self.folder.source(posixpath.normpath(written.replace("\\", "/")), written.at)
            self.markdown.add(source.path)
            return text_at(source.text, source.at())
        return written


def _conditions(record: EntrySpec) -> Iterator[tuple[str, Text]]:
    for keyword in KEYWORDS:
        if keyword in record.fields and (words := [word for word in texts_of(record.fields[keyword][1]) if word]):
            yield keyword, text_at(" ".join(words), words[0].at)


def condition_words(layers: Iterable[RulesSpec]) -> tuple[Text, ...]:
    """What the `only` and `except` of all entries say, each once."""
    collections = (collection for layer in layers for collection in layer.collections.values())
    records = (record for collection in collections for record in (collection.records or {}).values())
    return tuple(dict.fromkeys(words for record in records for _, words in _conditions(record)))


def _names(record: EntrySpec) -> list[Text]:
    labels = (node for id, (_, node) in record.fields.items() if id in NAMING_FIELDS)
    return [record.key, *(label for label in labels if isinstance(label, Text) and label)]


def without_hidden(spec: RulesSpec, holds: Callable[[Text], bool]) -> RulesSpec:
    def is_shown(record: EntrySpec) -> bool:
        return all(holds(words) == (keyword == "only") for keyword, words in _conditions(record))

    collections = {}
    for id, collection in spec.collections.items():
        shown = {name: record for name, record in (collection.records or {}).items() if is_shown(record)}
        others = (record for name, record in (collection.records or {}).items() if name not in shown)
        hidden = tuple(make_id(name) for record in others for name in _names(record))
        collections[id] = collection.model_copy(update={"records": shown, "hidden": hidden})
    return spec.model_copy(update={"collections": collections}) if collections else spec


def files_of(layer: RulesSpec) -> set[str]:
    """The names of the files in which its rows are typed."""
    entries = (entry for collection in layer.collections.values() for entry in (collection.records or {}).values())
    tables = (table.rows for table in layer.tables.values() if table.rows is not None)
    return {layer.key.at.file, *(entry.key.at.file for entry in entries), *(rows.at.file for rows in tables)}
