"""A small book's credits and contents, which share a page with each other or with its first chapter."""

import re
from dataclasses import replace

from rulepress.book.index import INDEX_ID
from rulepress.book.manuscript import Manuscript
from rulepress.book.model import Block, Fit
from rulepress.book.units import SHORT_BOOK, Unit
from rulepress.diagnostics import Position
from rulepress.theme.theme import Theme

MOST_SHARED_LINES, MOST_RUN_ON_LINES = 24, 12
"""Of contents that share a page with the credits, and with the first chapter."""
LONGEST_IMPRINT, LONGEST_RUN_ON_IMPRINT = 900, 300
"""Characters of credits, description and licence. The first is enough for a title page."""
OWN_PAGES = ("theme/title-page.html", "theme/contents.html")
IMPRINT_ID = "imprint"


def is_small(book: Manuscript, theme: Theme, imprint: str) -> bool:
    """An author who has designed a title page or the contents gets them."""
    words = sum(block.words for unit in book.units for block in unit.blocks)
    is_slight = len(book.contents) <= MOST_SHARED_LINES and len(imprint) <= LONGEST_IMPRINT
    return 0 < words < SHORT_BOOK and is_slight and not any(path in theme.own_files for path in OWN_PAGES)


def shared_page(book: Manuscript, theme: Theme, has_credits: bool, index: Block | None = None) -> Unit:
    """The contents, with the credits at the foot."""
    lines = tuple(line for line in book.contents if not (index and line.id == INDEX_ID))
    blocks = [_contents(replace(book, contents=lines), theme, is_crowded=bool(index)), *filter(None, [index])]
    if index and has_credits:
        # As a note, the credits would have to fit under one of the index's columns.
        return Unit((*blocks, replace(_imprint(book, theme), note_id="", fit=Fit.WIDE)))
    # A note is as wide as the last block of its page.
    across = Block('<div style="height: 1px"></div>', Position("game.yaml"), fit=Fit.WIDE)
    return Unit(_with_imprint([*blocks, across], book, theme) if has_credits else tuple(blocks))


def with_front_matter(first: Unit, book: Manuscript, theme: Theme, imprint: str) -> Unit | None:
    """The first unit with short contents at its head, and short credits at its foot. None if they need a page."""
    if not first.blocks or first.needs_own_page or len(book.contents) > MOST_RUN_ON_LINES:
        return None
    blocks = list(first.blocks)
    if len(book.contents) > 1:
        if len(imprint) > LONGEST_RUN_ON_IMPRINT:
            return None
        blocks.insert(0, _contents(book, theme, is_crowded=True, is_minor=True))
    return replace(first, blocks=_with_imprint(blocks, book, theme) if imprint else tuple(blocks))


def _contents(book: Manuscript, theme: Theme, is_crowded: bool, is_minor: bool = False) -> Block:
    html = theme.render("short-contents.html", entries=book.contents, is_crowded=is_crowded, is_minor=is_minor)
    return Block(html.strip(), Position("game.yaml"), "opener", Fit.WIDE)


def _with_imprint(blocks: list[Block], book: Manuscript, theme: Theme) -> tuple[Block, ...]:
    """It is set as a footnote to the first block."""
    first = blocks[0].html
    if ' data-note="' in first.partition(">")[0]:
        marked = first.replace(' data-note="', f' data-note="{IMPRINT_ID} ', 1)
    else:
        marked = re.sub(r"^<\w+", rf'\g<0> data-note="{IMPRINT_ID}"', first)
    return replace(blocks[0], html=marked), *blocks[1:], _imprint(book, theme)


def _imprint(book: Manuscript, theme: Theme) -> Block:
    html = theme.render("imprint.html", id=IMPRINT_ID, title=book.title, credits=book.credits)
    return Block(html.strip(), Position("game.yaml"), note_id=IMPRINT_ID)
