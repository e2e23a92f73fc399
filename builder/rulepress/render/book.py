"""A rulebook, laid out unit by unit and joined."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypedDict

from weasyprint import Page

from rulepress.document.book import ChapterCache, Manuscript, read_book, read_reference
from rulepress.document.scope import Setting
from rulepress.document.units import Unit
from rulepress.pdf.files import editing, saved
from rulepress.pdf.folios import label_pages
from rulepress.pdf.forms import Form, finish_forms
from rulepress.render.folios import numbered
from rulepress.render.press import Press, collector_paused
from rulepress.render.sheet import lay_out_sheet
from rulepress.render.typesetter import Finish, Typesetter
from rulepress.rules.model import Rules
from rulepress.source.files import digest


@dataclass(frozen=True)
class Laid:
    pages: tuple[Page, ...]
    form: Form | None = None


class PageMap(TypedDict):
    """What the rest of the book needs to know of a unit. Unlike its pages, this can be stored."""

    count: int
    anchors: dict[str, int]
    """The page of each id, counted from 0."""
    cites: list[str]
    """The ids whose page numbers it may print."""


@dataclass(frozen=True)
class Piece:
    """A unit in its place in the book."""

    key: str
    """Stands for all that decides the unit's page breaks. Its place does not, as all pages are equally wide."""
    first_page: int
    lay_out: Callable[[int], Laid]
    count: int
    anchors: Mapping[str, int]
    cites: Sequence[str]


@dataclass(frozen=True)
class Plan:
    title: str
    pieces: tuple[Piece, ...]
    folios: Mapping[str, int]

    @property
    def page_count(self) -> int:
        return sum(piece.count for piece in self.pieces)

    def version(self, piece: Piece) -> str:
        """Changes whenever the piece's pages would look different."""
        return digest(repr((piece.key, piece.first_page, [self.folios.get(id) for id in piece.cites])))


class Rulebook:
    """Can be planned again after its Markdown changes, and then lays out only what the change touched."""

    def __init__(
        self,
        press: Press,
        seed: int = 1,
        finish: Finish = Finish(),  # noqa: B008 (it is frozen)
        progress: Callable[[str, float], None] = lambda task, done: None,
    ) -> None:
        self.press, self.typesetter = press, Typesetter(press, finish)
        markup = partial(press.theme().render, page=self.typesetter.geometry, ink_saver=finish.ink_saver)
        self.setting = Setting(press.edition, self.typesetter.geometry, press.labels, markup, seed, progress)
        self._chapters: ChapterCache = {}
        self.maps: dict[str, PageMap] = {}
        """By key. A unit that is known here is not laid out until its pages are asked for."""
        self._laid: dict[tuple[str, int], Laid] = {}

    def plan(self) -> Plan:
        """Reads the text, and finds the page of every unit and heading."""
        report = self.press.report
        manuscript = read_book(self.setting, report, cache=self._chapters)
        pieces: list[Piece] = []
        folios: dict[str, int] = {}
        with collector_paused():
            for content, lay_out in self._units(manuscript, folios):
                with report.collecting():
                    first_page = pieces[-1].first_page + pieces[-1].count if pieces else 1
                    pieces.append(piece := self._place(content, lay_out, first_page))
                    folios |= {id: first_page + page for id, page in piece.anchors.items()}
        report.stop_on_errors()
        self.maps = {piece.key: self.maps[piece.key] for piece in pieces}
        return Plan(manuscript.title, tuple(pieces), folios)

    def _units(self, book: Manuscript, folios: Mapping[str, int]) -> Iterator[tuple[object, Callable[[int], Laid]]]:
        """Each unit's content, and how to lay it out from a page number. `folios` fills as the units are placed."""
        setter, details = self.typesetter, self.press.edition.book

        def plain(pages: Callable[[int], list[Page]]) -> Callable[[int], Laid]:
            return lambda first_page: Laid(tuple(pages(first_page)))

        if not setter.finish.for_printer:
            yield ("cover", book.title), plain(lambda first_page: setter.cover(book))
        if setter.finish.for_printer or book.credits or details.copyright or details.license:
            yield ("title", book.title, book.credits), plain(partial(setter.title_page, book))
        if len(book.contents) > 1:
            yield (book.title, book.contents), plain(partial(setter.contents, book))
        last_text = max((number for number, unit in enumerate(book.units) if not unit.sheet), default=0)
        total, done = sum(block.words for unit in book.units for block in unit.blocks) or 1, 0
        for number, unit in enumerate(book.units):
            self.setting.progress("Laying out", 0.05 + 0.8 * done / total)
            done += sum(block.words for block in unit.blocks)
            if unit.sheet:
                place = sum(1 for earlier in book.units[: number + 1] if earlier.sheet)
                count = sum(1 for other in book.units if other.sheet)
                rules = self.press.edition.rules(unit.sheet.genre, unit.sheet.options)
                yield (
                    (unit, place, count, rules, self.press.edition.genres),
                    partial(self._sheet, unit, rules, place, count),
                )
            else:
                yield (book.title, _fingerprint(unit)), plain(partial(setter.text, unit, book.title))
            if number == last_text and book.index:
                pages = [[folios.get(id) for id in term.ids] for term in book.index]
                yield (book.title, book.index, pages), plain(partial(setter.index, book, dict(folios)))

    def _sheet(self, unit: Unit, rules: Rules, place: int, count: int, first_page: int) -> Laid:
        edition = self.press.edition
        prefix = f"s{place}__" if count > 1 else ""
        sheet = lay_out_sheet(self.press, rules, None, edition.book.paper, prefix, unit.id or f"sheet-{place}")
        if unit.title:
            titles = [self.press.labels["character_sheets"]] * (count > 1 and place == 1) + [unit.title]
            levels = (1, 2) if len(titles) == 2 else (min(2, count),)
            sheet.pages[0].bookmarks = [
                (level, title, (0, 0), "open") for level, title in zip(levels, titles, strict=True)
            ]
        return Laid(tuple(sheet.pages), sheet.form)

    def _place(self, content: object, lay_out: Callable[[int], Laid], first_page: int) -> Piece:
        key = digest(repr(content))
        if key not in self.maps:
            laid = self._lay_out(key, first_page, lay_out)
            anchors = {id: number for number, page in reversed(list(enumerate(laid.pages))) for id in page.anchors}
            cites = {target: None for page in laid.pages for kind, target, *_ in page.links if kind == "internal"}
            self.maps[key] = PageMap(count=len(laid.pages), anchors=anchors, cites=list(cites))
        return Piece(key, first_page, lay_out, **self.maps[key])

    def _lay_out(self, key: str, first_page: int, lay_out: Callable[[int], Laid]) -> Laid:
        self._laid[key, first_page] = self._laid.pop((key, first_page), None) or lay_out(first_page)
        return self._laid[key, first_page]

    def forget(self, keep: int) -> None:
        """Frees the pages of all but the pieces that were used last."""
        self._laid = dict(list(self._laid.items())[-keep:])

    def pdf(self, plan: Plan, flat: bool = False) -> bytes:
        pages, forms = [], []
        for piece in plan.pieces:
            laid = self._lay_out(piece.key, piece.first_page, piece.lay_out)
            pages += [numbered(page, plan.folios) if piece.cites else page for page in laid.pages]
            forms += [laid.form] if laid.form else []
        self.setting.progress("Writing", 0.9)
        with editing(self.press.write(pages, plan.title)) as pdf:
            if forms:
                finish_forms(pdf, forms, self.press.report, flat)
            label_pages(pdf)
            return saved(pdf)

    def proof(self, plan: Plan, number: int) -> bytes:
        """One page alone, to be looked at: untagged, and with no working form."""
        piece = next(piece for piece in plan.pieces if number < piece.first_page + piece.count)
        page = self._lay_out(piece.key, piece.first_page, piece.lay_out).pages[number - piece.first_page]
        return self.press.write([numbered(page, plan.folios) if piece.cites else page], plan.title, tagged=False)

    def cover_pdf(self, spine: float, spine_has_text: bool) -> bytes:
        """Two pages that make a wrap-round cover when set side by side."""
        book = read_book(self.setting, self.press.report, cache=self._chapters)
        return self.press.write(self.typesetter.wrap_round_cover(book, spine, spine_has_text), book.title, tagged=False)

    def reference_pdf(self) -> bytes | None:
        unit = read_reference(self.setting, self.press.report)
        if not unit or not unit.blocks:
            return None
        title = f"{self.press.edition.book.title}: {self.press.labels['reference']}"
        with editing(self.press.write(self.typesetter.reference(unit), title)) as pdf:
            return saved(pdf)


def _fingerprint(unit: Unit) -> object:
    return unit.running_head, [(block.html, block.kind, block.fit) for block in unit.blocks]
