"""Finds the size of type at which a text fills a given number of pages."""

from collections.abc import Callable, Sequence

from rulepress.layout.engine import Page
from rulepress.layout.engine.measuring.folios import filled_share

SMALLEST, LARGEST = 0.7, 1.5
FULL, AIM = 0.93, 0.975
"""Shares of the last page: enough, and what a guess aims at."""
GROWTH = 1.7
"""Text takes room by the square of its size, and tables by less."""
FINEST_STEP, MOST_TRIES = 0.015, 7


def filling(
    count: int,
    lay_out: Callable[[float], Sequence[Page]],
    scale: float,
    pages: Sequence[Page],
    largest: float = LARGEST,
) -> list[Page]:
    """The pages in the largest type that fits, given those at one scale. None, if even the smallest does not."""
    best: Sequence[Page] = []
    fits, overflows = SMALLEST - FINEST_STEP, largest + FINEST_STEP
    for tries in range(1, MOST_TRIES + 1):
        filled = len(pages) - 1 + filled_share(pages[-1])
        if len(pages) <= count:
            best, fits = pages, scale
        else:
            overflows = scale
        if (len(pages) == count and filled >= count - 1 + FULL) or overflows - fits < 2 * FINEST_STEP:
            break
        if tries < MOST_TRIES:
            guess = scale * ((count - 1 + AIM) / max(filled, 0.01)) ** (1 / GROWTH)
            is_bracketed = bool(best) and overflows <= largest
            if is_bracketed and not fits + FINEST_STEP < guess < overflows - FINEST_STEP:
                guess = (fits + overflows) / 2
            scale = round(min(max(guess, fits + FINEST_STEP), overflows - FINEST_STEP), 3)
            pages = lay_out(scale)
    if not best and scale > SMALLEST:
        best = lay_out(SMALLEST)
    return list(best) if len(best) <= count else []
