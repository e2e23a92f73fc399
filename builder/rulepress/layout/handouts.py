"""Lays out a handout, in the largest type that fits if it is told how many pages it has."""

from collections.abc import Sequence
from itertools import groupby

from rulepress.book.handouts import Handout
from rulepress.book.model import Block
from rulepress.book.scope import Setting
from rulepress.book.units import Repairs, flow
from rulepress.diagnostics import counted, fault
from rulepress.layout.engine import Document, Page
from rulepress.layout.engine.folios import filled_share
from rulepress.layout.engine.press import Press
from rulepress.layout.repair import lay_out_safely
from rulepress.markdown.typography import curled
from rulepress.theme.reading import read_handout

SCALES = (1.25, 1.15, 1.07, 1, 0.95, 0.9, 0.85, 0.8, 0.75, 0.7)
USUAL, TIGHT = 1.07, 0.95
NEARLY_EMPTY = 0.2


def handout_pdf(press: Press, handout: Handout, seed: int) -> bytes:
    setting = Setting(press.edition, handout.geometry, press.labels, seed)
    chapter = read_handout(handout, press.theme(), setting, press.report)
    press.report.stop_on_errors()
    breaks = groupby(chapter.blocks, lambda block: block.kind == "break")
    pieces = [list(blocks) for is_break, blocks in breaks if not is_break]

    def pages(scale: float) -> list[Page]:
        laid: list[Page] = []
        for blocks in pieces:
            laid += _lay_out(press, handout, blocks, scale, len(laid) + 1)
        return laid

    usual = pages(USUAL)
    if handout.pages is None:
        is_wasteful = len(usual) > len(pieces) and filled_share(usual[-1]) < NEARLY_EMPTY
        chosen = min(usual, pages(TIGHT), key=len) if is_wasteful else usual
    else:
        filled = len(usual) - 1 + filled_share(usual[-1])
        # Text takes room by the square of its size, and tables by less, so larger scales cannot fit.
        likely = [scale for scale in SCALES if filled * (scale / USUAL) ** 1.4 <= handout.pages * 1.04]
        if len(pieces) > 1:
            likely = list(SCALES)
        attempts = (usual if scale == USUAL else pages(scale) for scale in likely or SCALES[-1:])
        chosen = next((attempt for attempt in attempts if len(attempt) <= handout.pages), [])
        if not chosen:
            message = f"this handout does not fit on {counted(handout.pages, 'page')}, even in small type"
            raise fault(message, handout.pages_at, "Shorten it, or give it more `pages`.")
    return press.write(chosen, f"{press.edition.book.title}: {chapter.title}")


def _lay_out(press: Press, handout: Handout, blocks: Sequence[Block], scale: float, first_page: int) -> list[Page]:
    theme, page = press.theme(), handout.geometry

    def lay_out(repairs: Repairs) -> Document:
        runs, title = flow(blocks, page.columns, repairs), curled(press.edition.book.title)
        html = theme.render("handout.html", runs=runs, title=title, first_page=first_page, scale=scale, page=page)
        return press.layout(html, press.styles(theme, "book", page=page))

    return list(lay_out_safely(lay_out, blocks, press.report).pages)
