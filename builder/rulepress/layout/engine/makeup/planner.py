"""Chooses where each page ends, by following the few cheapest ways through the text."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from rulepress.layout.engine.makeup.bands import Band
from rulepress.layout.engine.makeup.chunks import NO_NOTES, Queue, defer_group
from rulepress.layout.engine.makeup.columns import GIVE, HOLE, MOVING_COST, ColumnSetter, blank_cost

FOLLOWED, HOPELESS = 4, 250
"""So many plans are followed at once, and none that costs this much more than the best."""
STUB, STUB_COST = 0.28, 200
"""A last page that is less full than this is a stub."""
TIGHT_SPACING, TIGHT_COST, MOST_TIGHTENED, MOST_SHORTENED = 0.5, 8, 8, 6
"""To be rid of a stub, so many pages before it may have smaller spaces, or they may be so many lines short."""
SHORTEST_OPENING, OPENING_COST = 8.5, 500
"""The lines that a chapter needs under its title, unless it ends there."""
FREE_BEFORE_CHAPTER = 11
"""Blank lines at a page's foot that are not missed when the next page opens a chapter."""
SURPLUS_COST = 600
"""Of going on past the pages that a chapter must fit. It outweighs the parting of a box."""
SPARE_SHARE = 0.4
"""Of such a chapter's page, which may stay blank so that a section is not split."""
TURNING = 1.5
"""A cut costs this much more where the reader has to look on another page."""


@dataclass(frozen=True)
class PagePlan:
    queue: Queue
    """All that was left when the page began."""
    bands: tuple[Band, ...]
    rest: Queue
    cost: float = 0


@dataclass(frozen=True)
class _Plan:
    pages: tuple[PagePlan, ...]
    rest: Queue
    cost: float


def plan_pages(
    queue: Queue, setter: ColumnSetter, runs_on: bool = False, most_pages: int | None = None
) -> tuple[PagePlan, ...]:
    """With `runs_on`, more text follows on the next page, so the last page should be as full as the others."""
    height = setter.limit
    least = height - (HOLE - 1) * setter.pitch if runs_on else STUB * height
    if most_pages is not None:
        return _plan_within(queue, setter, most_pages)
    best = _Planner(setter, height, least).finish(_Plan((), queue, 0))
    lacking = (least - best.pages[-1].bands[-1].bottom) / setter.pitch
    if len(best.pages) == 1 or lacking <= 0:
        return best.pages
    for other, count in _remedies(setter, lacking, len(best.pages) - 1):
        kept = best.pages[: -count - 1]
        start = _Plan(kept, best.pages[len(kept)].queue, sum(page.cost for page in kept))
        plan = _Planner(other, height, least).finish(start)
        is_mended = len(plan.pages) == 1 or plan.pages[-1].bands[-1].bottom >= least
        if is_mended and plan.cost < best.cost:
            return plan.pages
    is_stub = best.pages[-1].bands[-1].bottom < STUB * height
    return plan_pages(queue, setter, runs_on=False) if runs_on and is_stub else best.pages


def _plan_within(queue: Queue, setter: ColumnSetter, most_pages: int) -> tuple[PagePlan, ...]:
    """A spread is used at the table, so where it has room to spare, each section stays on one page."""
    start, height = _Plan((), queue, 0), setter.limit
    roomy = _Planner(replace(setter, tries_sections=True), height, STUB * height, most_pages).finish(start)
    if len(roomy.pages) <= most_pages:
        return roomy.pages
    return _Planner(replace(setter, spacing=TIGHT_SPACING), height, 0, most_pages).finish(start).pages


def _remedies(setter: ColumnSetter, lacking: float, full_pages: int) -> Iterator[tuple[ColumnSetter, int]]:
    """Other ways to set the pages before the last, with how many of them: tighter, or some lines shorter."""
    yield replace(setter, spacing=TIGHT_SPACING), min(full_pages, MOST_TIGHTENED)
    for lines in range(1, MOST_SHORTENED + 1):
        # Pages often end a little short anyway, so the sum is not exact.
        needed = math.ceil(lacking / lines)
        for count in sorted({min(full_pages, needed + more) for more in (0, 1, 3)}):
            if count >= needed * 0.6:
                yield replace(setter, limit=setter.limit - lines * setter.pitch), count


@dataclass(frozen=True)
class _Planner:
    setter: ColumnSetter
    height: float
    least: float
    """The height that the last page should reach."""
    most_pages: int | None = None

    def finish(self, start: _Plan) -> _Plan:
        plans = [start]
        while plans[0].rest:
            longer = [plan for plan in plans if not plan.rest]
            for plan in plans:
                for page in self._ways(plan.rest) if plan.rest else ():
                    cost = page.cost + self._cost_of_end(page, is_first=not plan.pages)
                    if page.rest and len(plan.pages) + 1 == self.most_pages:
                        cost += SURPLUS_COST
                    longer.append(_Plan((*plan.pages, replace(page, cost=cost)), page.rest, plan.cost + cost))
            longer.sort(key=lambda plan: plan.cost)
            cheapest: dict[object, _Plan] = {}
            # To keep within its pages, a chapter may need a way that is dear at first.
            followed, hopeless = (FOLLOWED, HOPELESS) if self.most_pages is None else (3 * FOLLOWED, SURPLUS_COST)
            for plan in longer:
                if len(cheapest) < followed and plan.cost <= longer[0].cost + hopeless:
                    cheapest.setdefault((len(plan.rest), plan.rest[:1]), plan)
            plans = list(cheapest.values())
        return plans[0]

    def _ways(self, queue: Queue) -> list[PagePlan]:
        ways = list(self._endings(queue, may_hold=True))
        if not ways:
            band = self.setter.overflowing(queue, 0)
            ways = [PagePlan(queue, (band,), band.rest)]
        return ways

    def _endings(self, queue: Queue, may_hold: bool) -> Iterator[PagePlan]:
        setter, page = self.setter, PagePlan(queue, (), queue)
        while page.rest:
            top = self._next_top(page)
            notes = page.bands[-1].notes if page.bands else NO_NOTES
            bands = setter.balanced(page.rest, top, notes)
            whole = min(bands, key=lambda band: setter.cost(band, is_followed=True), default=None)
            if not whole or (whole.rest and whole.last.break_cost):
                for band in setter.full_bands(page.rest, top, notes):
                    yield PagePlan(queue, (*page.bands, band), band.rest, page.cost + band.cuts_cost())
            if not whole:
                obstacle = setter.stack(page.rest, top, setter.limit, notes).obstacle
                if may_hold and obstacle is not None and page.rest[0].chunk.measure.columns == 1:
                    yield from self._closing_up(queue, len(queue) - len(page.rest) + obstacle)
                return
            last = min(bands, key=lambda band: setter.cost(band, is_followed=False))
            if last.bottom > 0 or not last.rest:
                yield PagePlan(queue, (*page.bands, last), last.rest, page.cost + setter.cost(last, is_followed=False))
            page = PagePlan(queue, (*page.bands, whole), whole.rest, page.cost + setter.cost(whole, is_followed=True))

    def _closing_up(self, queue: Queue, obstacle: int) -> Iterator[PagePlan]:
        """A block across the columns waits for the next page, and the columns go on in its place."""
        waiting = defer_group(queue, obstacle)
        if waiting and len(waiting.ahead) > waiting.passing:
            for page in self._endings(waiting.ahead, may_hold=False):
                if rest := waiting.rest(page.rest):
                    yield PagePlan(queue, page.bands, rest, page.cost + MOVING_COST)

    def _next_top(self, page: PagePlan) -> float:
        chunk, start = page.rest[0]
        if not page.bands or not page.bands[-1].bottom:
            return chunk.margin_top if chunk.keeps_margin and start is chunk.start else 0
        space = self.setter.space(page.bands[-1].last, chunk)
        top = page.bands[-1].bottom + space
        return self.setter.on_grid(top, space * GIVE) if chunk.measure.columns > 1 else top

    def _cost_of_end(self, page: PagePlan, is_first: bool) -> float:
        band, pitch = page.bands[-1], self.setter.pitch
        cost: float = TIGHT_COST if self.setter.spacing < 1 else 0
        if not page.rest:
            is_stub = not is_first and band.bottom < self.least
            return cost + (STUB_COST * (2 - band.bottom / self.least) if is_stub else 0)
        last = band.columns[-1]
        cost += last.end.cost * TURNING
        blanks = [(self.height - bottom) / pitch for bottom in band.bottoms(with_notes=True)]
        if page.rest[0].chunk.level == 1 and not last.end.cut:
            return cost + max(0, min(blanks) - FREE_BEFORE_CHAPTER) ** 2 + (max(blanks) - min(blanks)) ** 2 / 2
        if self.setter.tries_sections:
            ends_section = page.rest[0].chunk.level and not last.end.cut
            if ends_section and max(blanks) * pitch < SPARE_SHARE * self.height:
                return cost + 2 * max(blanks) + (max(blanks) - min(blanks)) ** 2 / 2
        if self._opens_at_the_foot(page):
            cost += OPENING_COST
        forced = [index for index, column in enumerate(band.columns) if column.is_forced]
        blanks = [blank for index, blank in enumerate(blanks) if index not in forced] or [0]
        raggedness = max(blanks) - min(blanks)
        return cost + 2 * sum(map(blank_cost, blanks)) / len(blanks) + (4 * raggedness if raggedness > 0.6 else 0)

    def _opens_at_the_foot(self, page: PagePlan) -> bool:
        titles = [
            top + chunk.bottom - start.head
            for band in page.bands
            for (chunk, start), top in zip(band.columns[0].placed, band.columns[0].tops, strict=True)
            if chunk.level == 1 and top > self.height / 3
        ]
        return bool(titles) and page.bands[-1].bottom - titles[-1] < SHORTEST_OPENING * self.setter.pitch
