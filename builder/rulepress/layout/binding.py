"""Makes a planned book into one PDF: its decorations are laid out, and all is joined."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby

from rulepress.diagnostics import Problem
from rulepress.game.geometry import PIXELS_A_MM
from rulepress.layout.backgrounds import background_styles, takes_background
from rulepress.layout.engine.press import Press
from rulepress.layout.engine.writing.decorations import lay_out_decorations
from rulepress.layout.engine.writing.unit_pdf import write_unit
from rulepress.layout.margins import PrintMargins
from rulepress.layout.page_summary import AskedStrings, PageDecoration
from rulepress.layout.plan import BookPage, BookPlan
from rulepress.layout.running_heads import check_running_heads
from rulepress.layout.typesetter import Typesetter
from rulepress.layout.units.worker_pool import WorkerPool
from rulepress.pdf.files import new_pdf, saved
from rulepress.pdf.folios import label_pages
from rulepress.pdf.forms.finishing import finish_forms
from rulepress.pdf.joining.joiner import Joiner
from rulepress.pdf.joining.model import POINTS_A_PIXEL, UnitPdf
from rulepress.source.cache import ResultCache, is_lasting

DECORATED_AT_ONCE = 32
"""Pages. It is fixed, so that the book's bytes do not depend on the number of workers."""


@dataclass(frozen=True)
class Decorations:
    pdf: UnitPdf | None
    strings: Sequence[AskedStrings]
    problems: Sequence[Problem]
    seen: Mapping[str, str]


def make_decorations(
    empty_html: str, wanted: Sequence[PageDecoration], page_count: int, margins: PrintMargins, press: Press
) -> Decorations:
    pdf = None
    strings: Sequence[AskedStrings] = []
    with press.afresh(for_screen=True) as report, report.collecting(), press.edition.game.folder.watching() as seen:
        trim = Typesetter(press).geometry
        page = replace(trim, bleed=margins.bleed, inner=trim.inner + margins.gutter, outer=trim.outer - margins.gutter)
        styles = press.styles(press.theme(), "book", page=page)
        if takes_background(wanted[0].kind):
            styles = [*styles, *background_styles(press, page)]
        pages, strings = lay_out_decorations(
            press, empty_html, styles, wanted, page_count, margins.clearance * PIXELS_A_MM
        )
        pdf = write_unit(press, pages, "", tagged=False)
    return Decorations(pdf, strings, report.problems, seen)


class DecorationStore:
    """A changed sentence seldom changes a running head, so decorations are kept in the cache."""

    def __init__(self, press: Press, pool: WorkerPool, result_cache: ResultCache) -> None:
        self.pool, self.result_cache = pool, result_cache
        self._look = repr((press.engine, press.theme().own_files, press.ink_saver, press.edition.book))

    def order(
        self, empty_html: str, wanted: Sequence[PageDecoration], page_count: int, margins: PrintMargins
    ) -> Callable[[], Decorations]:
        """Starts the work, and gives the function that waits for it."""
        key = f"decorations: {self._look}{(empty_html, wanted, page_count, margins)}"
        if found := self.result_cache.find(key):
            return lambda: found
        future = self.pool.submit(partial(make_decorations, empty_html, wanted, page_count, margins))
        return partial(self._kept, key, future)

    def _kept(self, key: str, future: Future[Decorations]) -> Decorations:
        made = future.result()
        if made.pdf and all(problem.severity == "warning" for problem in made.problems):
            self.result_cache.keep(key, made, made.seen, is_lasting(made.problems))
        return made


def _shift(page: BookPage, gutter: float) -> float:
    return (page.left_margin(gutter) - page.summary.laid_at) * POINTS_A_PIXEL


def _batches(plan: BookPlan) -> Iterator[tuple[str, list[BookPage]]]:
    """Pages whose decorations are made together, with the HTML that it is made from."""
    by_html: dict[tuple[str, bool], list[BookPage]] = {}
    for page in plan.pages:
        if empty_html := page.unit.made.summary.empty_html:
            by_html.setdefault((empty_html, takes_background(page.summary.kind)), []).append(page)
    for (empty_html, _), pages in by_html.items():
        for start in range(0, len(pages), DECORATED_AT_ONCE):
            yield empty_html, pages[start : start + DECORATED_AT_ONCE]


def _accepted(decorations: Decorations, press: Press) -> UnitPdf:
    press.edition.game.folder.seen.update(decorations.seen)
    press.report.extend(decorations.problems)
    if decorations.pdf is None:
        press.report.stop_on_errors()
    assert decorations.pdf
    return decorations.pdf


def bound(
    plan: BookPlan,
    press: Press,
    store: DecorationStore,
    margins: PrintMargins,
    flat: bool,
    progress: Callable[[float], None],
) -> bytes:
    batches = []
    for empty_html, pages in _batches(plan):
        wanted = [page.decoration(margins.gutter) for page in pages]
        batches.append((pages, store.order(empty_html, wanted, plan.page_count, margins)))
    with new_pdf() as pdf:
        joiner = Joiner(pdf, plan.folios)
        for _, run in groupby(plan.pages, lambda page: page.unit.first_page):
            pages = list(run)
            shifts = [_shift(page, margins.gutter) for page in pages]
            joiner.add(pages[0].unit.made.pdf, [page.summary.landmarks for page in pages], shifts)
            progress(0.5 * pages[-1].number / plan.page_count)
        heads: dict[int, AskedStrings] = {}
        for done, (pages, waited_for) in enumerate(batches, 1):
            decorations = waited_for()
            joiner.decorate(_accepted(decorations, press), [page.number - 1 for page in pages])
            heads |= {page.number: strings for page, strings in zip(pages, decorations.strings, strict=True)}
            progress(0.5 + 0.2 * done / len(batches))
        check_running_heads(plan, heads, press.report)
        if margins != PrintMargins():
            joiner.restore_pictures(press.whole_picture)
        joiner.finish()
        finish_forms(pdf, [unit.made.form for unit in plan.units if unit.made.form], press.report, flat)
        label_pages(pdf)
        press.report.stop_on_errors()
        return saved(pdf)


def page_alone(plan: BookPlan, page: BookPage, press: Press, bleed: float = 0) -> bytes:
    """To be looked at: untagged and with no form. Its links name places that it does not have."""
    made = page.unit.made
    with new_pdf() as pdf:
        joiner = Joiner(pdf, plan.folios)
        joiner.add_alone(made.pdf, page.number - page.unit.first_page, _shift(page, 0))
        if made.summary.empty_html:
            margins = PrintMargins(bleed)
            decorations = make_decorations(
                made.summary.empty_html, [page.decoration(0)], plan.page_count, margins, press
            )
            joiner.decorate(_accepted(decorations, press), [0])
        joiner.embed_fonts()
        return saved(pdf)
