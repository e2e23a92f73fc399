"""Lays out a handout, in the type that fills its pages. The panels of a folded one are pages until they are imposed."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from html import escape

from rulepress.book.handouts import Handout
from rulepress.book.model import Block, Chapter, Fit
from rulepress.book.notes import lift_notes, with_their_notes
from rulepress.book.scope import Setting
from rulepress.book.tables import ems
from rulepress.book.units import Repairs, flow, without_idle_breaks
from rulepress.diagnostics import Problem, Report, counted, fault
from rulepress.layout.book import cited_books
from rulepress.layout.engine import Document, Page
from rulepress.layout.engine.imposing import ImposedPage, finish_imposed
from rulepress.layout.engine.measuring.folios import filled_share, surplus_lines
from rulepress.layout.engine.pictures.edges import report_fillers
from rulepress.layout.engine.press import Press
from rulepress.layout.fitting import LARGEST, SMALLEST, TypeSizes, largest_fit
from rulepress.layout.folding import folded_sides, single_panels
from rulepress.layout.repair import lay_out_safely
from rulepress.markdown.typography import curled
from rulepress.schema.paper import parse_paper
from rulepress.theme.reading import read_handout

USUAL, LARGEST_IN_PAMPHLET = 1.07, 1.15
NEARLY_EMPTY, STEP_BACK = 0.35, 0.1
LARGEST_TITLE, TITLE_LETTER = 12, 0.95
"""On a pamphlet's cover: millimetres, and the ems that a wide capital takes."""
LONGEST_CREDIT = 45
IMPRINT_EMS = 1.2
"""For each millimetre of a panel's width: three lines of small type, which is all that its margin holds."""
PAGE_BREAK = '<div class="page-break"></div>'


@dataclass(frozen=True)
class _Trial:
    """The pages in one size of type. Only the problems of the size that is chosen are told."""

    pages: list[Page]
    strained: set[int]
    """The blocks that had to be turned, set plainly or have their words split."""
    problems: list[Problem]


def handout_pdf(press: Press, handout: Handout, seed: int, as_single_panels: bool = False) -> bytes:
    setting = Setting(
        press.edition, handout.geometry, press.labels, seed, cited_books=partial(cited_books, press.edition)
    )
    chapter = read_handout(handout, press.theme(), setting, press.report)
    press.report.stop_on_errors()
    blocks = _blocks(handout, chapter, _long_imprint(press, handout))
    pages = _fitted(press, handout, blocks)
    report_fillers(pages, blocks, press.report)
    title = f"{press.edition.book.title}: {chapter.title}"
    if not (folding := handout.folding):
        return press.write(pages, title)
    if as_single_panels:
        sides = single_panels(folding, len(pages), parse_paper(press.edition.book.paper.at_home))
    else:
        sides = folded_sides(folding, len(pages))
    sheets = [ImposedPage(side, pages) for side in sides]
    if folding.is_pamphlet:
        # The flap and the back would come before the inside.
        sheets[0].bookmarks = sheets[0].bookmarks[:1]
    return press.write(sheets, title, finisher=partial(finish_imposed, is_duplex=folding.is_pamphlet))


def _blocks(handout: Handout, chapter: Chapter, ending: list[Block]) -> tuple[Block, ...]:
    (chapter,) = lift_notes([replace(chapter, notes_at_foot=handout.notes_at_foot)], handout.geometry)
    text = list(chapter.blocks)
    if not handout.folding:
        text = without_idle_breaks(text)
    elif handout.folding.is_pamphlet:
        text = _with_cover(text, chapter.title, handout.geometry.text_width)
    return with_their_notes([*text, *ending], {note.note_id: note for note in chapter.notes})


def _with_cover(blocks: list[Block], title: str, width: float) -> list[Block]:
    """The cover is the title and what follows it, up to the first heading or break."""

    def ends_cover(block: Block) -> bool:
        return block.kind in ("break", "heading") or "column-break" in block.html.partition(">")[0]

    def on_cover(block: Block) -> Block:
        longest = max(map(len, title.split()), default=1)
        size = min(LARGEST_TITLE, width / (longest * TITLE_LETTER), width / math.sqrt(2 * len(title) + 1))
        style = f' style="font-size: {size:.1f}mm"' if block.kind == "opener" else ""
        return replace(block, html=re.sub(r"^<\w+", rf"\g<0> data-cover{style}", block.html), columns=1)

    end = next((index for index, block in enumerate(blocks) if index and ends_cover(block)), len(blocks))
    cover = list(map(on_cover, blocks[:end]))
    inside = blocks[end:]
    if not inside:
        return cover
    page_break = Block(PAGE_BREAK, inside[0].at, "break")
    return [*cover, page_break, *(inside if inside[0].kind == "heading" else inside[1:])]


def _fitted(press: Press, handout: Handout, blocks: Sequence[Block]) -> list[Page]:
    trial = cache(partial(_lay_out, press, handout, blocks))
    usual, per_side = trial(USUAL).pages, handout.folding.panels if handout.folding else 1
    sides = handout.pages or math.ceil(len(usual) / per_side)
    last_side = (len(usual) - 1 + filled_share(usual[-1])) / per_side - (sides - 1)
    could_be_fewer = sides > 1 and surplus_lines(usual, (sides - 1) * per_side) is not None
    if not handout.pages and could_be_fewer and last_side < NEARLY_EMPTY:
        sides -= 1
    is_pamphlet = bool(handout.folding and handout.folding.is_pamphlet)
    size = _largest_size(sides * per_side, trial, LARGEST_IN_PAMPHLET if is_pamphlet else LARGEST)
    if not size and handout.pages:
        room = counted(sides * per_side, "panel" if handout.folding else "page")
        surplus = surplus_lines(trial(SMALLEST).pages, sides * per_side)
        hint = f"It is {counted(surplus, 'line')} too long. Shorten it" if surplus else "Take a break out"
        hint += ", or use larger paper." if is_pamphlet else ", or give it more `pages`."
        if _long_imprint(press, handout):
            hint += " The book's authors, copyright and licence end its text, and count too."
        raise fault(f"this handout does not fit on {room}, even in small type", handout.pages_at, hint)
    chosen = trial(size or USUAL)
    if (imprint := _imprint(press, handout)) and _fits_margin(imprint, handout):
        # There it moves no text. Only now is it known which panel is the last.
        chosen = trial(size or USUAL, imprint, len(chosen.pages))
    press.report.extend(chosen.problems)
    return chosen.pages


def _largest_size(count: int, trial: Callable[[float], _Trial], largest: float) -> float | None:
    """The type grows only for as long as the tables and words still fit their columns."""
    usual = trial(USUAL)
    while fit := largest_fit(count, lambda size: trial(size).pages, USUAL, usual.pages, TypeSizes(largest=largest)):
        if fit.size <= USUAL or trial(fit.size).strained <= usual.strained:
            return fit.size
        largest = max(USUAL, round(fit.size - STEP_BACK, 3))
    return None


def _short_credits(press: Press, handout: Handout) -> list[str]:
    """What is folded often goes out without its book."""
    book = press.edition.book
    lines = [", ".join(book.authors), book.license] if handout.folding else []
    return [line for line in lines if 0 < len(line) <= LONGEST_CREDIT]


def _imprint(press: Press, handout: Handout) -> str:
    """The authors, copyright and licence, unless the first panel's foot has them all."""
    book = press.edition.book
    lines = [line for line in (", ".join(book.authors), book.copyright, book.license) if line]
    return curled(" · ".join(lines)) if handout.folding and lines != _short_credits(press, handout) else ""


def _fits_margin(imprint: str, handout: Handout) -> bool:
    return ems(imprint) <= IMPRINT_EMS * handout.geometry.text_width


def _long_imprint(press: Press, handout: Handout) -> list[Block]:
    """One that the margin cannot hold ends the text."""
    if _fits_margin(imprint := _imprint(press, handout), handout):
        return []
    return [Block(f'<p class="long-imprint">{escape(imprint)}</p>', handout.source.at())]


def _lay_out(
    press: Press, handout: Handout, blocks: Sequence[Block], scale: float, imprint: str = "", last_panel: int = 0
) -> _Trial:
    theme, page, report = press.theme(), handout.geometry, Report()
    title = curled(" · ".join([press.edition.book.title, *_short_credits(press, handout)]))
    strained: set[int] = set()

    def lay_out(repairs: Repairs) -> Document:
        strained.update(repairs.wrapped, repairs.plain, (at for at, fit in repairs.fits.items() if fit >= Fit.TURNED))
        runs = flow(blocks, page.columns, repairs)
        html = theme.render(
            "handout.html",
            runs=runs,
            title=title,
            first_page=1,
            scale=scale,
            page=page,
            imprint=imprint,
            last_panel=last_panel,
        )
        return press.layout(html, press.styles(theme, "book", page=page))

    pages = list(lay_out_safely(lay_out, blocks, report).pages)
    return _Trial(pages, strained, report.problems)
