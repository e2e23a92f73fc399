"""Finds the size of type at which a text fills a given number of pages."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rulepress.layout.engine import Page
from rulepress.layout.engine.measuring.folios import filled_share

SMALLEST, LARGEST = 0.7, 1.5
FULL, AIM = 0.93, 0.975
"""Shares of the last page: enough, and what a guess aims at."""
GROWTH = 1.7
"""Text takes room by the square of its size, and tables by less."""
FINEST_STEP, MOST_TRIES = 0.015, 7


@dataclass(frozen=True)
class TypeSizes:
    """As a scale of the theme's own type, or in points."""

    smallest: float = SMALLEST
    largest: float = LARGEST
    step: float = FINEST_STEP
    """The least difference that is worth another try."""
    grain: float = 0.001
    """Each size is a multiple of this."""


@dataclass(frozen=True)
class FittedPages:
    size: float
    pages: list[Page]


def largest_fit(
    count: int, lay_out: Callable[[float], Sequence[Page]], size: float, pages: Sequence[Page], sizes: TypeSizes
) -> FittedPages | None:
    """The largest type that fits `count` pages, given the pages at one size. None, if even the smallest does not."""
    best: FittedPages | None = None
    fits, overflows = sizes.smallest - sizes.step, sizes.largest + sizes.step
    for tries in range(1, MOST_TRIES + 1):
        filled = len(pages) - 1 + filled_share(pages[-1])
        if len(pages) <= count:
            best, fits = FittedPages(size, list(pages)), size
        else:
            overflows = size
        if (len(pages) == count and filled >= count - 1 + FULL) or overflows - fits < 2 * sizes.step:
            break
        if tries < MOST_TRIES:
            guess = size * ((count - 1 + AIM) / max(filled, 0.01)) ** (1 / GROWTH)
            is_bracketed = bool(best) and overflows <= sizes.largest
            if is_bracketed and not fits + sizes.step < guess < overflows - sizes.step:
                guess = (fits + overflows) / 2
            guess = min(max(guess, fits + sizes.step), overflows - sizes.step)
            size = round(round(guess / sizes.grain) * sizes.grain, 3)
            pages = lay_out(size)
    if not best and size > sizes.smallest and len(pages := lay_out(sizes.smallest)) <= count:
        return FittedPages(sizes.smallest, list(pages))
    return best


def filling(
    count: int,
    lay_out: Callable[[float], Sequence[Page]],
    scale: float,
    pages: Sequence[Page],
    largest: float = LARGEST,
) -> list[Page]:
    """The pages of running text at the largest scale that fits, or no pages."""
    fit = largest_fit(count, lay_out, scale, pages, TypeSizes(largest=largest))
    return fit.pages if fit else []
