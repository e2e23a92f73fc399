"""A rulebook, laid out unit by unit and joined."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from rulepress.pdf.forms import Form, finish_forms
from rulepress.render.sheet import lay_out_sheet
from weasyprint import Page

from rulepress.diagnostics import Problem, Report
from rulepress.document.book import ChapterCache, Manuscript, read_book, read_reference
from rulepress.document.scope import Setting
from rulepress.document.units import Unit
from rulepress.pdf.files import editing, saved
from rulepress.pdf.folios import label_pages
from rulepress.render.folios import numbered
from rulepress.render.press import Press, collector_paused
from rulepress.render.typesetter import Finish, Typesetter
from rulepress.source.files import digest


@dataclass(frozen=True)
class Laid:
    pages: tuple[Page, ...]
    form: Form | None = None
    problems: tuple[Problem, ...] = ()


@dataclass(frozen=True)
class Piece:
    """A unit in its place in the book."""

    key: str
    """Stands for all that decides the unit's page breaks. Its place does not: left and right pages are equally wide."""
    first_page: int
    count: int
    anchors: Mapping[str, int]
    """The page of each id, counted from 0."""
    cites: tuple[str, ...]
    """The ids whose page numbers it prints."""
    lay_out: Callable[[int], Laid] = field(compare=False)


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
        self._placed: dict[str, Piece] = {}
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
        self._placed = {piece.key: piece for piece in pieces}
        places = {(piece.key, piece.first_page) for piece in pieces}
        self._laid = {place: laid for place, laid in self._laid.items() if place in places}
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
            self.setting.progress("Laying out", done / total)
            done += sum(block.words for block in unit.blocks)
            if unit.sheet:
                place = sum(1 for earlier in book.units[: number + 1] if earlier.sheet)
                yield (unit, place), partial(self._sheet, unit, place, sum(1 for other in book.units if other.sheet))
            else:
                yield (book.title, _fingerprint(unit)), plain(partial(setter.text, unit, book.title))
            if number == last_text and book.index:
                pages = [[folios.get(id) for id in term.ids] for term in book.index]
                yield (book.title, book.index, pages), plain(partial(setter.index, book, dict(folios)))

    def _sheet(self, unit: Unit, place: int, count: int, first_page: int) -> Laid:
        assert unit.sheet
        edition = self.press.edition
        rules = edition.rules(unit.sheet.genre, unit.sheet.options)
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
        if known := self._placed.get(key):
            laid = self._laid.get((key, known.first_page))
            self.press.report.extend(laid.problems if laid else ())
            return replace(known, first_page=first_page, lay_out=lay_out)
        laid = self._lay_out(key, first_page, lay_out)
        anchors = {id: number for number, page in reversed(list(enumerate(laid.pages))) for id in page.anchors}
        cites = dict.fromkeys(target for page in laid.pages for kind, target, *_ in page.links if kind == "internal")
        return Piece(key, first_page, len(laid.pages), anchors, tuple(cites), lay_out)

    def _lay_out(self, key: str, first_page: int, lay_out: Callable[[int], Laid]) -> Laid:
        if (key, first_page) not in self._laid:
            report, self.press.report = self.press.report, Report()
            try:
                self._laid[key, first_page] = replace(lay_out(first_page), problems=tuple(self.press.report.problems))
            finally:
                report.extend(self.press.report.problems)
                self.press.report = report
        return self._laid[key, first_page]

    def pages(self, plan: Plan, piece: Piece) -> Laid:
        laid = self._lay_out(piece.key, piece.first_page, piece.lay_out)
        if not piece.cites:
            return laid
        return replace(laid, pages=tuple(numbered(page, plan.folios) for page in laid.pages))

    def pdf(self, plan: Plan, pieces: Sequence[Piece] | None = None, flat: bool = False) -> bytes:
        """The whole book, tagged; or some of its pieces, untagged, to be looked at."""
        laid = [self.pages(plan, piece) for piece in plan.pieces if pieces is None or piece in pieces]
        self.setting.progress("Writing", 1)
        data = self.press.write([page for unit in laid for page in unit.pages], plan.title, tagged=pieces is None)
        with editing(data) as pdf:
            if forms := [unit.form for unit in laid if unit.form]:
                finish_forms(pdf, forms, self.press.report, flat)
            label_pages(pdf)
            return saved(pdf)

    def reference_pdf(self) -> bytes | None:
        unit = read_reference(self.setting, self.press.report)
        if not unit or not unit.blocks:
            return None
        title = f"{self.press.edition.book.title}: {self.press.labels['reference']}"
        with editing(self.press.write(self.typesetter.reference(unit), title)) as pdf:
            return saved(pdf)


def _fingerprint(unit: Unit) -> object:
    return unit.running_head, [(block.html, block.kind, block.fit) for block in unit.blocks]
