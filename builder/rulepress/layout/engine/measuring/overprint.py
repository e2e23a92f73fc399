"""Finds the marks on a page that lie on one another."""

from collections.abc import Iterator
from dataclasses import dataclass
from xml.etree.ElementTree import Element

LEAST_OVERLAP = 1.5
"""In pixels, both across and down."""


@dataclass(frozen=True, slots=True)
class InkedBox:
    """A picture, or the bodies of the letters in a run of text."""

    left: float
    top: float
    right: float
    bottom: float
    element: Element
    text: str
    """Empty for a picture."""


def overprints(marks: list[InkedBox]) -> Iterator[tuple[InkedBox, InkedBox]]:
    """Pairs of a text and what it lies on. The same words set twice over are a shadow, and no fault."""
    reaching: list[InkedBox] = []
    for mark in sorted(marks, key=lambda mark: mark.top):
        reaching = [earlier for earlier in reaching if earlier.bottom - mark.top > LEAST_OVERLAP]
        for earlier in reaching:
            overlap = min(mark.right, earlier.right) - max(mark.left, earlier.left)
            if overlap > LEAST_OVERLAP and mark.text != earlier.text:
                yield (mark, earlier) if mark.text else (earlier, mark)
        reaching.append(mark)
