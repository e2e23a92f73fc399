"""Prints the entries of one collection, for a chapter or for cards."""

from collections.abc import Sequence
from functools import cached_property

from rulepress.book.entries.default_layout import STYLES, FieldShape, default_layout, shapes_of
from rulepress.book.entries.layouts import EntryLayout, filled_in, parse_layout
from rulepress.book.entries.placed import forget_lines, read_lines
from rulepress.book.entries.values import FieldWriter
from rulepress.book.scope import Scope
from rulepress.formula.values import make_id
from rulepress.markdown.elements import HEADINGS, Element, text_of, to_html
from rulepress.rules.collections.compendium import Compendium
from rulepress.rules.collections.model import Entry
from rulepress.source.yaml import Text

FACTS_KEPT_WITH_NAME = 2


class EntryPrinter:
    def __init__(self, compendium: Compendium, scope: Scope, layout: Text | None = None) -> None:
        """`layout` takes the place of the collection's own."""
        self.compendium, self.scope, self._written = compendium, scope, layout or compendium.layout

    def writer(self, record: Entry) -> FieldWriter:
        return FieldWriter(self.compendium, record, self.scope.setting.labels)

    @cached_property
    def shapes(self) -> list[FieldShape]:
        """The fields that are printed unless told, each with what it holds."""
        return shapes_of(self.compendium, [self.writer(record) for record in self.compendium.records])

    @cached_property
    def layout(self) -> EntryLayout:
        style = (self._written or "").lower()
        if self._written and style not in STYLES:
            return parse_layout(self._written, self.compendium)
        entries = self.scope.rules.values.values()
        attributes = [entry.id for entry in entries if entry.group == "attribute" and entry.role == "main"]
        return default_layout(self.compendium, self.shapes, attributes, style)

    def tree(self, record: Entry, level: int = 3) -> Element:
        """An element that holds the entry's blocks. Its top headings are of the given level."""
        root = read_lines(filled_in(self.layout, self.writer(record)), record.at, self.scope)
        forget_lines(root)
        headings = list(root.iter(*HEADINGS))
        shift = level - min((int(heading.tag[1]) for heading in headings), default=level)
        for heading in headings:
            heading.tag = f"h{min(6, int(heading.tag[1]) + shift)}"
            is_name = heading is headings[0] and make_id(record.name) in make_id(text_of(heading))
            heading.classes.add("entry-name" if is_name else "entry-heading")
        for fact in root.find_class("fact"):
            following = fact.getnext()
            if following is None or "fact" not in following.classes:
                fact.classes.add("last-fact")
        # Keeping them all with the name would leave a hole at the foot of the column before.
        for fact in root.find_class("fact")[:FACTS_KEPT_WITH_NAME]:
            if fact.getnext() is not None:
                fact.classes.add("leading")
        return root

    def html(self, record: Entry, level: int) -> str:
        """The entry for a book, where links and the index lead to it."""
        root = self.tree(record, level)
        if not len(root):
            hint = "Its layout has no line with a value that it gives. Add `### {{ name }}`."
            self.scope.report.warn(f"nothing is printed for `{record.name}`", record.at, hint, "empty entries")
            return ""
        mark(root[0], self.compendium, record)
        root[0].set("data-term", record.name)
        return "\n".join(map(to_html, root))


def mark(element: Element, compendium: Compendium, record: Entry) -> None:
    """Makes an element a place that `[[links]]` to the entry lead to, by its key or by its printed name."""
    ids: Sequence[str] = list(dict.fromkeys([record.id, make_id(record.name) or record.id]))
    element.set("data-entry", " ".join(f"{compendium.id}/{id}" for id in ids))
