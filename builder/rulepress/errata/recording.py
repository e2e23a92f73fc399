"""Reads an edition into a record of what it prints."""

from collections.abc import Iterator
from urllib.parse import unquote

from rulepress.book.chapter import ChapterTree
from rulepress.book.order import stem
from rulepress.book.passages import passages_of
from rulepress.book.scope import Setting
from rulepress.book.tree import BookTree
from rulepress.diagnostics import Report
from rulepress.errata.paging import PageFinder, Place
from rulepress.errata.products import deck_texts, sheet_digests
from rulepress.errata.rule_facts import rule_facts
from rulepress.game.game import Edition
from rulepress.game.geometry import geometry_of
from rulepress.game.labels import load_labels
from rulepress.markdown.elements import HEADINGS, Element, text_of
from rulepress.schema.history import FORMAT, Passage, Record
from rulepress.source.files import digest
from rulepress.theme.reading import read_tree
from rulepress.theme.theme import Theme

FRONT_KEYS = ("title", "subtitle", "description", "authors", "copyright", "license", "isbn")


def read_edition(edition: Edition, report: Report, seed: int = 1) -> tuple[BookTree, Setting]:
    book = edition.book
    setting = Setting(edition, geometry_of(book.paper, book.columns, book.margins), load_labels(book, report), seed)
    return read_tree(Theme(book.theme, edition, setting.labels, report, ink_saver=False), setting, report), setting


def record_of(edition: Edition, report: Report, pages: PageFinder | None = None) -> Record:
    """Without `pages`, no passage has one."""
    tree, setting = read_edition(edition, report)
    front = list(_front_matter(edition, tree, pages)) if pages else []
    return Record(
        format=FORMAT,
        title=tree.title,
        version=str(edition.book.version),
        book=(*front, *(passage for chapter in tree.chapters for passage in passages_in(chapter, pages))),
        handouts={f"{text.title} ({stem(text.source.path)}.pdf)": tuple(passages_in(text)) for text in tree.appendices},
        decks=deck_texts(setting, report),
        sheets=sheet_digests(setting),
        rules=rule_facts(edition, tree),
        has_emphasis=True,
    )


def passages_in(chapter: ChapterTree, pages: PageFinder | None = None) -> Iterator[Passage]:
    heading = ""
    titles: dict[Element, str] = {}
    notes = {f"#{note.get('id')}": note for note in chapter.root.xpath(".//li[@id]")}
    for found in passages_of(chapter.root):
        element, text, picture = found.element, found.text, ""
        place = pages.place(text, chapter.source.name, found.line) if pages else Place(0)
        if element.tag == "img":
            text, picture = _picture(element, chapter)
        is_nested = element.getparent() is not chapter.root
        if element.tag in HEADINGS and not is_nested:
            heading = text
        elif is_nested and (element.tag in (*HEADINGS, "caption") or "box-title" in element.classes):
            # An entry, a box or a table has a name of its own, which holds only within it.
            titles.setdefault(next(one for one in element.iterancestors() if one.tag != "header"), text)
        elif "table-title" in element.classes and (table := element.getnext()) is not None:
            titles[table] = text
        title = next((titles[one] for one in (element, *element.iterancestors()) if one in titles), heading)
        # A footnote belongs under the heading of its mark.
        for address in element.xpath(".//*[@class='note-mark']/a/@href") if element is not chapter.root else ():
            if address in notes:
                titles.setdefault(notes[address], title)
        page, turns = place
        columns = _columns(element) if element.tag == "tr" else ()
        yield Passage(
            text=text,
            heading=title,
            chapter=chapter.id,
            page=page,
            turns=turns,
            picture=picture,
            columns=columns,
            emphasis=found.emphasis,
        )


def _columns(row: Element) -> tuple[str, ...]:
    return tuple(text_of(cell) for cell in row.xpath("parent::tbody/../thead/tr[last()]/*"))


def _picture(element: Element, chapter: ChapterTree) -> tuple[str, str]:
    """What it is called, and its digest."""
    address, folder = element.get("src", ""), chapter.scope.edition.game.folder
    data = folder.data(unquote(address.removeprefix("game/"))) if address.startswith("game/") else address
    return ": ".join(filter(None, [chapter.scope.setting.labels["picture"], element.get("alt")])), digest(data)


def _front_matter(edition: Edition, tree: BookTree, pages: PageFinder) -> Iterator[Passage]:
    values = (getattr(edition.book, key) for key in FRONT_KEYS)
    texts = [" ".join((", ".join(value) if isinstance(value, tuple) else value).split()) for value in values]
    texts += [found.text for found in passages_of(tree.credits.root)] if tree.credits else []
    for text in filter(None, texts):
        if page := pages.first_page_with(text):
            yield Passage(text=text, page=page)
