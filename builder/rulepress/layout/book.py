"""A rulebook, laid out unit by unit and joined."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from rulepress.book.manuscript import Manuscript
from rulepress.book.scope import Setting
from rulepress.book.units import Unit
from rulepress.layout.engine.folios import numbered
from rulepress.layout.engine.press import Press, collector_paused
from rulepress.layout.plan import BookPlan, Laid, PageMap, Piece
from rulepress.layout.sheet import lay_out_sheet
from rulepress.layout.typesetter import Typesetter
from rulepress.pdf.files import editing, saved
from rulepress.pdf.folios import label_pages
from rulepress.pdf.forms.finishing import finish_forms
from rulepress.rules.model import Rules
from rulepress.source.files import digest
from rulepress.theme.reading import ChapterCache, read_book, read_reference


class Rulebook:
    """Can be planned again after its Markdown changes, and then lays out only what the change touched."""

    def __init__(
        self,
        press: Press,
        seed: int = 1,
        for_printer: bool = False,
        progress: Callable[[str, float], None] = lambda task, done: None,
    ) -> None:
        self.press, self.typesetter = press, Typesetter(press, for_printer)
        self.setting = Setting(press.edition, self.typesetter.geometry, press.labels, seed, progress)
        self._chapters: ChapterCache = {}
        self.maps: dict[str, PageMap] = {}
        """By key. A unit that is known here is not laid out until its pages are asked for."""
        self._used: set[str] = set()
        self._laid: dict[tuple[str, int], Laid] = {}

    def plan(self) -> BookPlan:
        """Reads the text, and finds the page of every unit and heading."""
        report = self.press.report
        book = read_book(self.press.theme(), self.setting, report, cache=self._chapters)
        plan = BookPlan(book.title)
        self._used = set()
        last_text = next((unit for unit in reversed(book.units) if not unit.sheet), None)
        sheets = [unit for unit in book.units if unit.sheet]
        total, done = sum(block.words for unit in book.units for block in unit.blocks) or 1, 0
        with collector_paused():
            with report.collecting():
                plan = self._with_front_matter(plan, book)
            for unit in book.units:
                self.setting.progress("Laying out", 0.05 + 0.8 * done / total)
                done += sum(block.words for block in unit.blocks)
                with report.collecting():
                    if unit.sheet:
                        place = next(place for place, sheet in enumerate(sheets, 1) if sheet is unit)
                        rules = self.press.edition.rules(unit.sheet.genre, unit.sheet.options)
                        content = (unit, place, len(sheets), rules, self.press.edition.genres)
                        plan = self._with(plan, content, partial(self._sheet, unit, rules, place, len(sheets)))
                    elif unit is last_text and book.index:
                        plan = self._with_index(plan, unit, book)
                    else:
                        plan = self._with_text(plan, unit)
        report.stop_on_errors()
        self.maps = {key: page_map for key, page_map in self.maps.items() if key in self._used}
        return plan

    def _with_front_matter(self, plan: BookPlan, book: Manuscript) -> BookPlan:
        setter, details = self.typesetter, self.press.edition.book
        if not setter.for_printer:
            plan = self._with(plan, ("cover", book.title), lambda first_page: Laid(setter.cover(book)))
        if setter.for_printer or book.credits or details.copyright or details.license or details.isbn:
            content = ("title", book.title, book.credits)
            plan = self._with(plan, content, lambda first_page: Laid(setter.title_page(book, first_page)))
        if len(book.contents) > 1:
            plan = self._with(
                plan, (book.title, book.contents), lambda first_page: Laid(setter.contents(book, first_page))
            )
        return plan

    def _with_text(self, plan: BookPlan, unit: Unit) -> BookPlan:
        content = plan.title, unit.running_head, [(block.html, block.kind, block.fit) for block in unit.blocks]
        return self._with(plan, content, lambda first_page: Laid(self.typesetter.text(unit, plan.title, first_page)))

    def _with_index(self, plan: BookPlan, last: Unit, book: Manuscript) -> BookPlan:
        """The index runs on after the last text, unless that moves a term to another page."""
        alone = self._with_text(plan, last)
        index = self.typesetter.index(book, alone.folios)
        joined = self._with_text(plan, replace(last, blocks=(*last.blocks, index)))
        return joined if self.typesetter.index(book, joined.folios) == index else self._with_text(alone, Unit((index,)))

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
        return Laid(sheet.pages, sheet.form)

    def _with(self, plan: BookPlan, content: object, lay_out: Callable[[int], Laid]) -> BookPlan:
        """The plan with one more unit. `lay_out` is given its first page."""
        key, first_page = digest(repr(content)), plan.page_count + 1
        if key not in self.maps:
            laid = self._lay_out(key, first_page, lay_out)
            anchors = {id: number for number, page in reversed(list(enumerate(laid.pages))) for id in page.anchors}
            cites = {target: None for page in laid.pages for kind, target, *_ in page.links if kind == "internal"}
            self.maps[key] = PageMap(count=len(laid.pages), anchors=anchors, cites=list(cites))
        self._used.add(key)
        piece = Piece(key, first_page, lay_out, **self.maps[key])
        folios = {id: first_page + page for id, page in piece.anchors.items()}
        return BookPlan(plan.title, (*plan.pieces, piece), {**plan.folios, **folios})

    def _lay_out(self, key: str, first_page: int, lay_out: Callable[[int], Laid]) -> Laid:
        place = key, first_page
        self._laid[place] = self._laid.pop(place) if place in self._laid else lay_out(first_page)
        return self._laid[place]

    def forget(self, keep: int) -> None:
        """Frees the pages of all but the pieces that were used last."""
        self._laid = dict(list(self._laid.items())[-keep:])

    def pdf(self, plan: BookPlan, flat: bool = False) -> bytes:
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

    def proof(self, plan: BookPlan, number: int) -> bytes:
        """One page alone, to be looked at: untagged, and with no working form."""
        piece = next(piece for piece in plan.pieces if number < piece.first_page + piece.count)
        page = self._lay_out(piece.key, piece.first_page, piece.lay_out).pages[number - piece.first_page]
        return self.press.write([numbered(page, plan.folios) if piece.cites else page], plan.title, tagged=False)

    def cover_pdf(self, spine: float, spine_has_text: bool) -> bytes:
        """Two pages that make a wrap-round cover when set side by side."""
        book = read_book(self.press.theme(), self.setting, self.press.report, cache=self._chapters)
        return self.press.write(self.typesetter.wrap_round_cover(book, spine, spine_has_text), book.title, tagged=False)

    def reference_pdf(self) -> bytes | None:
        unit = read_reference(self.press.theme(), self.setting, self.press.report)
        if not unit or not unit.blocks:
            return None
        title = f"{self.press.edition.book.title}: {self.press.labels['reference']}"
        with editing(self.press.write(self.typesetter.reference(unit), title)) as pdf:
            return saved(pdf)
