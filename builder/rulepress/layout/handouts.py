"""Lays out a handout, in the type that fills its pages."""

from collections.abc import Sequence
from itertools import groupby

from rulepress.book.handouts import Handout
from rulepress.book.model import Block
from rulepress.book.scope import Setting
from rulepress.book.units import Repairs, flow
from rulepress.diagnostics import counted, fault
from rulepress.layout.engine import Document, Page
from rulepress.layout.engine.measuring.folios import filled_share
from rulepress.layout.engine.pictures.edges import report_fillers
from rulepress.layout.engine.press import Press
from rulepress.layout.fitting import filling
from rulepress.layout.repair import lay_out_safely
from rulepress.markdown.typography import curled
from rulepress.theme.reading import read_handout

USUAL = 1.07
NEARLY_EMPTY = 0.35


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
    is_wasteful = len(usual) > len(pieces) and filled_share(usual[-1]) < NEARLY_EMPTY
    count = handout.pages or (len(usual) - 1 if is_wasteful else len(usual))
    chosen = filling(count, pages, USUAL, usual)
    if handout.pages and not chosen:
        message = f"this handout does not fit on {counted(handout.pages, 'page')}, even in small type"
        raise fault(message, handout.pages_at, "Shorten it, or give it more `pages`.")
    report_fillers(chosen or usual, chapter.blocks, press.report)
    return press.write(chosen or usual, f"{press.edition.book.title}: {chapter.title}")


def _lay_out(press: Press, handout: Handout, blocks: Sequence[Block], scale: float, first_page: int) -> list[Page]:
    theme, page = press.theme(), handout.geometry

    def lay_out(repairs: Repairs) -> Document:
        runs, title = flow(blocks, page.columns, repairs), curled(press.edition.book.title)
        html = theme.render("handout.html", runs=runs, title=title, first_page=first_page, scale=scale, page=page)
        return press.layout(html, press.styles(theme, "book", page=page))

    return list(lay_out_safely(lay_out, blocks, press.report).pages)
