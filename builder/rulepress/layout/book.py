"""A rulebook, made unit by unit and joined."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from rulepress.book.manuscript import Manuscript
from rulepress.book.model import ChangeMarks, CitedBook
from rulepress.book.order import chapter_files
from rulepress.book.scope import Setting
from rulepress.book.units import Unit
from rulepress.diagnostics import Report
from rulepress.game.fingerprint import rules_fingerprint
from rulepress.game.game import Edition
from rulepress.layout.binding import DecorationStore, bound, page_alone
from rulepress.layout.engine.press import Press
from rulepress.layout.margins import PrintMargins
from rulepress.layout.page_summary import side_of
from rulepress.layout.plan import BookPlan
from rulepress.layout.small_books import is_small, shared_page, with_front_matter
from rulepress.layout.typesetter import Typesetter
from rulepress.layout.units.making import MadeUnit
from rulepress.layout.units.orders import (
    BackCoverUnit,
    BlankUnit,
    ContentsUnit,
    CoverUnit,
    HalfTitleUnit,
    PartUnit,
    SheetUnit,
    TextUnit,
    TitleUnit,
    UnitOrder,
    only_title,
)
from rulepress.layout.units.store import UnitStore
from rulepress.layout.units.worker_pool import InProcessPool, WorkerPool
from rulepress.pdf.files import editing, saved
from rulepress.source.cache import ResultCache
from rulepress.theme.reading import read_book, read_cited, read_reference

READ, LAID_OUT = 0.05, 0.88
"""How much of a cold build is done after these stages."""
MOST_WITH_CONTENTS_LAST = 24
"""Pages. In a longer book, the contents would be missed at the front."""
FEWEST_FOR_A_PAGE = 24
"""Terms of an index."""
SAMPLE_PAGES = {"left": 2, "right": 3}
"""A unit that needs only its side is laid out at one of these, so that it is seldom made again when it moves."""


class Rulebook:
    """Can be planned again after its Markdown or pictures change, and then lays out only what the change touched."""

    def __init__(
        self,
        press: Press,
        seed: int = 1,
        progress: Callable[[str, float], None] = lambda task, done: None,
        pool: WorkerPool | None = None,
        recalling: bool = True,
        with_ink_saver: bool = False,
        change_marks: ChangeMarks = (),
        numbers_only: bool = False,
    ) -> None:
        """With `numbers_only`, its plan tells what stands on each page, but cannot be made into a PDF."""
        self.press, self.typesetter, self.pool = press, Typesetter(press), pool or InProcessPool(press)
        cited = partial(cited_books, press.edition, recalling)
        self.setting = Setting(
            press.edition, self.typesetter.geometry, press.labels, seed, progress, cited, change_marks
        )
        self._result_cache = ResultCache(press.edition.game.folder, recalling)
        self._store = UnitStore(press, self.pool, self._result_cache, with_ink_saver, numbers_only)
        self._chapters: dict[str, str] = {}

    def plan(self, for_printer: bool = False) -> BookPlan:
        """Reads the text, and finds the page of every unit and heading. A printer's book has no cover."""
        book = read_book(self.press.theme(), self.setting, self.press.report, result_cache=self._result_cache)
        seen = self.press.edition.game.folder.seen
        keys = (f"{verb}:{file.path}" for file in chapter_files(self.press.edition) for verb in ("find", "read"))
        self._chapters = {key: seen[key] for key in keys if key in seen}
        plan = self._small_plan(book, for_printer) or self._placed(book, self._front_matter(book), for_printer)
        self._result_cache.let_go()
        return plan

    def _small_plan(self, book: Manuscript, for_printer: bool) -> BookPlan | None:
        """With as few pages as will do for the credits, contents and index. None if the book is not small."""
        theme, keys, has_credits = self.press.theme(), self.press.edition.book, self._has_title_page(book)
        imprint = book.credits + keys.description + keys.copyright + keys.license + keys.isbn if has_credits else ""
        if not is_small(book, theme, imprint):
            return None
        first = with_front_matter(book.units[0], book, theme, imprint)
        if not first:
            return self._plan_with_shared_page(book, for_printer)
        run_on = replace(book, units=(first, *book.units[1:]))
        plan = self._placed(run_on, [], for_printer)
        if book.index and self._placed(replace(run_on, index=()), [], for_printer).page_count < plan.page_count:
            # The page that the index needs may as well hold the contents and credits.
            shared = self._plan_with_shared_page(book, for_printer)
            if shared and shared.page_count <= plan.page_count:
                return shared
        return plan

    def _plan_with_shared_page(self, book: Manuscript, for_printer: bool) -> BookPlan | None:
        """One page has the contents and credits, and the index too if that saves a page."""
        theme, has_credits = self.press.theme(), self._has_title_page(book)
        if len(book.contents) < 2:
            return None
        shared = TextUnit(only_title(book), shared_page(book, theme, has_credits))
        if len(self._units([shared])[0].summary.pages) > 1:
            return None
        # Before a chapter on the left, the one page would need a blank one beside it.
        starts_left = any(block.side == "left" for block in book.units[0].blocks[:1])

        def placed(book: Manuscript, page: TextUnit) -> BookPlan:
            return self._placed(book, [], for_printer, page) if starts_left else self._placed(book, [page], for_printer)

        plan = placed(book, shared)
        if starts_left and plan.page_count > MOST_WITH_CONTENTS_LAST:
            return None
        if book.index:
            index = self.typesetter.index(book, plan.folios)
            with_index = replace(shared, unit=shared_page(book, theme, has_credits, index))
            shorter = placed(replace(book, index=()), with_index)
            if shorter.page_count < plan.page_count and self.typesetter.index(book, shorter.folios) == index:
                return shorter
        return plan

    def _placed(
        self, book: Manuscript, front: Sequence[UnitOrder], for_printer: bool, back: UnitOrder | None = None
    ) -> BookPlan:
        """`front` follows the cover, and `back` the last text."""
        body = _body(book, self.press.edition.book.chapter_start)
        last_text = next((order for order in reversed(body) if isinstance(order, TextUnit)), None)
        if back and last_text:
            body.insert(max(place for place, order in enumerate(body) if order is last_text) + 1, back)
        orders = [CoverUnit(only_title(book)), *front, *body]
        made = self._units(orders, lambda done: self.setting.progress("Laying out", READ + (LAID_OUT - READ) * done))
        plan = BookPlan(book.title)
        for order, unit in zip(orders, made, strict=True):
            if order.side not in ("", side_of(plan.page_count + 1)):
                plan = self._with(plan, BlankUnit(only_title(book)))
            if order is last_text and book.index:
                plan = self._with_index(plan, last_text, book)
            elif for_printer and isinstance(order, CoverUnit):
                plan = self._with_opening(plan, book, len(unit.summary.pages))
            else:
                plan = self._with(plan, order, unit)
        if self.press.edition.book.back_cover and not for_printer:
            plan = self._with(plan, BackCoverUnit(only_title(book)))
        return plan

    def cited(self) -> CitedBook:
        book = read_cited(self.press.theme(), self.setting, self._result_cache)
        return replace(book, folios=self.plan().folios)

    def _units(
        self, orders: Sequence[UnitOrder], progress: Callable[[float], None] = lambda done: None
    ) -> list[MadeUnit]:
        return self._store.units(orders, self._chapters, progress)

    def _has_title_page(self, book: Manuscript) -> bool:
        keys = self.press.edition.book
        return bool(book.credits or keys.copyright or keys.license or keys.isbn)

    def _front_matter(self, book: Manuscript) -> list[UnitOrder]:
        title = only_title(book)
        orders: list[UnitOrder] = []
        if self._has_title_page(book):
            orders.append(TitleUnit(replace(title, credits=book.credits)))
        if len(book.contents) > 1:
            orders.append(ContentsUnit(replace(title, contents=book.contents)))
        return orders

    def _with(self, plan: BookPlan, order: UnitOrder, made: MadeUnit | None = None) -> BookPlan:
        made = made or self._units([order])[0]
        first_page = order.first_page
        if made.summary.needs_its_place:
            first_page = plan.page_count + 1
        elif made.summary.needs_its_side and plan.page_count:
            first_page = SAMPLE_PAGES[side_of(plan.page_count + 1)]
        if first_page != order.first_page:
            order = replace(order, first_page=first_page)
            made = self._units([order])[0]
            self.setting.progress(f"Laying out page {plan.page_count + 1}", LAID_OUT)
        return plan.with_unit(order, made)

    def _with_opening(self, plan: BookPlan, book: Manuscript, count: int) -> BookPlan:
        """As many pages as the cover has, so that all the others keep their numbers."""
        if not self._has_title_page(book):
            titled = self._with(plan, TitleUnit(only_title(book)))
            plan = titled if titled.page_count <= count else plan
        while plan.page_count < count:
            plan = self._with(plan, HalfTitleUnit(only_title(book)))
        return plan

    def _with_index(self, plan: BookPlan, last: TextUnit, book: Manuscript) -> BookPlan:
        """The index runs on after the last text, if that saves a page and moves no term to another."""
        alone = self._with(plan, last)
        index = self.typesetter.index(book, alone.folios)
        on_its_own = partial(self._with, alone, TextUnit(last.book, Unit((replace(index, kind="opener"),))))
        text = [block for block in last.unit.blocks if not block.note_id]
        if text[-1].kind != "art" and not last.unit.limit:
            blocks = (*text, index, *last.unit.blocks[len(text) :])
            joined = self._with(plan, replace(last, unit=replace(last.unit, blocks=blocks)))
            is_whole = joined.page_count == alone.page_count or len(book.index) < FEWEST_FOR_A_PAGE
            if self.typesetter.index(book, joined.folios) == index and (
                is_whole or joined.page_count < on_its_own().page_count
            ):
                return joined
        return on_its_own()

    def pdf(self, plan: BookPlan, margins: PrintMargins | None = None, flat: bool = False) -> bytes:
        def progress(done: float) -> None:
            self.setting.progress("Joining", LAID_OUT + (1 - LAID_OUT) * done)

        store = DecorationStore(self.press, self.pool, self._result_cache)
        return bound(plan, self.press, store, margins or PrintMargins(), flat, progress)

    def proof(self, plan: BookPlan, number: int, bleed: float = 0) -> bytes:
        return page_alone(plan, plan.pages[number - 1], self.press, bleed)

    def reference_pdf(self) -> bytes | None:
        unit = read_reference(self.press.theme(), self.setting, self.press.report)
        if not unit or not unit.blocks:
            return None
        title = f"{self.press.edition.book.title}: {self.press.labels['reference']}"
        with editing(self.press.write(self.typesetter.reference(unit), title)) as pdf:
            return saved(pdf)


def cited_books(edition: Edition, recalling: bool = True) -> list[CitedBook]:
    """The books that a supplement is based on, with the page numbers that they have when they are built."""
    if not (base := edition.base):
        return []
    with edition.game.folder.reading_base():
        key = f"cited: {base.id} {base.book} {rules_fingerprint(base.game)}"
        cache = ResultCache(base.game.folder, recalling)
        book = cache.found_or_made(key, lambda: Rulebook(Press(base, Report()), recalling=recalling).cited())
        return [book, *cited_books(base, recalling)]


def _body(book: Manuscript, chapter_start: str) -> list[UnitOrder]:
    title, count, place = only_title(book), sum(bool(unit.sheet) for unit in book.units), 0
    orders: list[UnitOrder] = []
    for unit in book.units:
        if unit.sheet:
            place += 1
            orders.append(SheetUnit(title, unit, place, count))
        elif unit.part:
            # Before a chapter on the left too, since no blank page then comes between the two.
            orders.append(PartUnit(title, unit, on_the_right=chapter_start in ("left", "right")))
        elif any(block.is_margin_note for block in unit.blocks):
            orders.append(TextUnit(title, unit, first_page=SAMPLE_PAGES[unit.blocks[0].side or "right"]))
        else:
            orders.append(TextUnit(title, unit))
    return orders
