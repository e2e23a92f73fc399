"""Prints the entries of one collection, for a chapter or for cards."""

from functools import cached_property

from rulepress.book.entries.default_layout import STYLES, FieldShape, default_layout, shapes_of, usual_style
from rulepress.book.entries.layouts import EntryLayout, filled_in, parse_layout
from rulepress.book.entries.placed import forget_lines, read_lines
from rulepress.book.entries.stat_lines import StatLine, set_stat_lines
from rulepress.book.entries.values import FieldWriter
from rulepress.book.scope import Scope
from rulepress.formula.values import make_id
from rulepress.markdown.elements import HEADINGS, Element, text_of, to_html
from rulepress.rules.rows.entries import Entry
from rulepress.rules.rows.table import Rows
from rulepress.source.yaml import Text

FACTS_KEPT_WITH_NAME = 2


class EntryPrinter:
    def __init__(self, table: Rows, scope: Scope, layout: Text | None = None) -> None:
        """`layout` takes the place of the collection's own."""
        self.table, self.scope, self._written = table, scope, layout or table.layout

    def writer(self, entry: Entry) -> FieldWriter:
        return FieldWriter(self.table, entry, self.scope.setting.labels)

    @cached_property
    def shapes(self) -> list[FieldShape]:
        """The fields that are printed unless told, each with what it holds."""
        return shapes_of(self.table, [self.writer(entry) for entry in self.table.rows])

    @cached_property
    def _attributes(self) -> list[str]:
        values = self.scope.rules.values.values()
        return [value.id for value in values if value.group == "attribute" and value.role == "main"]

    @cached_property
    def style(self) -> str:
        """One of STYLES, or nothing for an author's own layout."""
        if not self._written:
            return usual_style(self.shapes, self._attributes)
        return self._written.lower() if self._written.lower() in STYLES else ""

    @cached_property
    def layout(self) -> EntryLayout:
        if self._written and not self.style:
            return parse_layout(self._written, self.table)
        return default_layout(self.table, self.shapes, self._attributes, self.style)

    @cached_property
    def _stat_line(self) -> StatLine:
        return StatLine(self.table, self.scope)

    @cached_property
    def _whole_line(self) -> StatLine:
        return StatLine(self.table, self.scope, is_whole=True)

    def tree(self, entry: Entry, level: int = 3) -> Element:
        """An element that holds the entry's blocks. Its top headings are of the given level."""
        root = read_lines(filled_in(self.layout, self.writer(entry)), entry.at, self.scope)
        set_stat_lines(root, self.scope)
        forget_lines(root)
        headings = list(root.iter(*HEADINGS))
        shift = level - min((int(heading.tag[1]) for heading in headings), default=level)
        for heading in headings:
            heading.tag = f"h{min(6, int(heading.tag[1]) + shift)}"
            is_name = heading is headings[0] and make_id(entry.name) in make_id(text_of(heading))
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

    def html(self, entry: Entry, level: int) -> str:
        """The entry for a book, where links and the index lead to it."""
        root = self.tree(entry, level)
        if self.style == "line":
            for paragraph in root.findall("p"):
                paragraph.attrib["class"] = "stat-text"
            root.insert(0, line := self._whole_line.alone(entry))
            if len(root) > 1:
                line.classes.add("leading")
        if not len(root):
            hint = "Its layout has no line with a value that it gives. Add `### {{ name }}`."
            self.scope.report.error(f"nothing is printed for `{entry.name}`", entry.at, hint)
            return ""
        mark(root[0], self.table, entry)
        root[0].set("data-term", entry.name)
        return "\n".join(map(to_html, root))

    def line_html(self, entry: Entry) -> str:
        """Its stat line, which links lead to unless it is printed whole somewhere."""
        line = self._stat_line.alone(entry)
        line.classes.add("stat-row")
        mark(line, self.table, entry)
        return to_html(line)


def mark(element: Element, table: Rows, entry: Entry) -> None:
    """Makes an element a place that `[[links]]` to the entry lead to, by its key or by its printed name."""
    element.set("data-entry", addresses_of(table, entry))


def addresses_of(table: Rows, entry: Entry) -> str:
    ids = dict.fromkeys([entry.id, make_id(entry.name) or entry.id])
    return " ".join(f"{table.known_as}/{id}" for id in ids)
