"""The book's tree: all that an edition says, with its links resolved, before anything is fitted to paper."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulepress.book.chapter import ChapterTree
from rulepress.book.citations import citations_of
from rulepress.book.contents import contents_of, parts_of, title_of
from rulepress.book.index import Term, index_of
from rulepress.book.links import Links
from rulepress.book.model import ContentsLine
from rulepress.book.scope import Setting
from rulepress.diagnostics import Report
from rulepress.markdown.elements import HEADINGS, from_html, make


@dataclass(frozen=True)
class BookTree:
    title: str
    chapters: tuple[ChapterTree, ...]
    appendices: tuple[ChapterTree, ...]
    """The handouts and the reference, which on paper are files of their own."""
    credits: ChapterTree | None
    contents: tuple[ContentsLine, ...]
    index: tuple[Term, ...]

    @property
    def texts(self) -> tuple[ChapterTree, ...]:
        return (*self.chapters, *self.appendices)


def book_tree(
    chapters: Sequence[ChapterTree],
    appendices: Sequence[ChapterTree],
    credits: ChapterTree | None,
    setting: Setting,
    report: Report,
) -> BookTree:
    """A chapter's links lead where they do on paper. The others may lead to any text, and are no fault if they fail."""
    edition, others = setting.edition, [*appendices, *filter(None, [credits])]
    citations = citations_of(setting)
    among_chapters, among_all = Links(chapters, report, citations), Links([*chapters, *others], Report(), citations)
    for place, text in enumerate([*chapters, *others]):
        _link(text, place, among_chapters if place < len(chapters) else among_all)
    depth = edition.book.contents
    contents = contents_of(chapters, parts_of(chapters, edition), depth)
    contents += [ContentsLine(1, text.title, text.headings[0].id) for text in appendices if text.headings]
    index = index_of(chapters, setting.labels["articles"])
    listed = tuple(contents) if depth else ()
    return BookTree(title_of(chapters, edition), tuple(chapters), tuple(appendices), credits, listed, index)


def _link(text: ChapterTree, place: int, links: Links) -> None:
    for element in list(text.root.iter("rp-link")):
        link = text.links[int(element.get("n"))]
        if id := links.target_of(link, place):
            element.tag = "a"
            element.attrib.clear()
            element.set("href", f"#{id}")
        else:
            element.extend([] if element.get("plain") else from_html(links.citation(link)))
            element.drop_tag()
    for heading in text.root.iter(*HEADINGS):
        if (map_id := links.maps_by_heading.get(heading.get("id"))) and heading.find(".//a") is None:
            back = make("a", heading.text or "", "to-map")
            back.set("href", f"#{map_id}")
            back.extend(list(heading))
            heading.text = None
            heading.append(back)
