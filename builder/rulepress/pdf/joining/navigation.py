"""The book's named destinations and its outline."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from pikepdf import Array, Dictionary, Name, Object, Pdf, String

from rulepress.pdf.joining.model import Bookmark


def destination(page: Object, x: float, y: float) -> Array:
    return Array([page, Name.XYZ, round(x, 2), round(y, 2), 0])


def name_destinations(pdf: Pdf, destinations: Mapping[str, Array]) -> None:
    if destinations:
        names = sorted(destinations, key=lambda name: bytes(String(name)))
        pairs = [item for name in names for item in (String(name), destinations[name])]
        pdf.Root.Names = Dictionary(Dests=pdf.make_indirect(Dictionary(Names=Array(pairs))))


@dataclass
class _Branch:
    level: int
    entry: Object
    is_open: bool = True
    children: list["_Branch"] = field(default_factory=list)

    def link(self) -> int:
        """Ties its children together, and returns how many lines it shows below itself."""
        if not self.children:
            return 0
        shown = sum(1 + child.link() for child in self.children)
        for before, after in zip(self.children, self.children[1:], strict=False):
            before.entry.Next, after.entry.Prev = after.entry, before.entry
        self.entry.First, self.entry.Last = self.children[0].entry, self.children[-1].entry
        self.entry.Count = shown if self.is_open else -shown
        return shown if self.is_open else 0


def make_outline(pdf: Pdf, bookmarks: Iterable[tuple[Bookmark, Array]]) -> None:
    root = _Branch(0, pdf.make_indirect(Dictionary()))
    above = [root]
    for bookmark, place in bookmarks:
        while above[-1].level >= bookmark.level:
            above.pop()
        entry = pdf.make_indirect(Dictionary(Title=String(bookmark.title), Dest=place, Parent=above[-1].entry))
        branch = _Branch(bookmark.level, entry, bookmark.is_open)
        above[-1].children.append(branch)
        above.append(branch)
    if root.link():
        pdf.Root.Outlines = root.entry
