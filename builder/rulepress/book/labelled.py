"""Finds the paragraphs that are rules and not prose, so that themes can line them up."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from rulepress.markdown.elements import HEADINGS, Element, is_all_bold, text_of

_FACT = re.compile(r"[\w ]{1,20}: .{1,50}")
_SPEECH = re.compile(r"[\"'“‘„«—–]")
BEFORE_KEY_WORDS = 16
"""Characters that may stand before the bold words of an outcome, as in "On a **weak hit**"."""
SHORT, LONGEST_OUTCOME, SHORTEST_RUN = 110, 330, 3
"""Two lengths in characters, and a number of paragraphs."""
LISTS = ("ul", "ol")


def mark_labels(root: Element) -> None:
    """A bold line or a group of labelled lines stands "alone". A run of rules is "listed"."""
    for block in root:
        if not _has_label(block):
            continue
        if is_all_bold(block) or block.find("br") is not None:
            block.set("data-label", "alone")
        elif _has_label(block.getprevious()) or _has_label(block.getnext()):
            block.set("data-label", "listed")
    for passage in _passages(root):
        paragraphs = [block for block in passage if _is_plain(block)]
        for paragraph in paragraphs if _are_outcomes(paragraphs) else _short_runs(passage):
            paragraph.set("data-label", "listed")
        for above, block, below in zip(passage, passage[1:], passage[2:], strict=False):
            if block.tag in LISTS and above.get("data-label") == below.get("data-label") == "listed":
                block.set("data-label", "within")


def _has_label(element: Element | None) -> bool:
    """In bold, or as in `Cost: 5 gp`."""
    if element is None or element.tag != "p":
        return False
    return _before_bold(element) == "" or bool(_FACT.fullmatch(text_of(element)))


def _before_bold(paragraph: Element) -> str | None:
    """The words before its first bold ones, if nothing else is marked up before those."""
    has_bold = len(paragraph) > 0 and paragraph[0].tag in ("b", "strong")
    return (paragraph.text or "").strip() if has_bold else None


def _passages(root: Element) -> Iterator[list[Element]]:
    """The blocks between one heading and the next."""
    return (list(run) for is_heading, run in groupby(root, lambda block: block.tag in HEADINGS) if not is_heading)


def _is_plain(block: Element) -> bool:
    return block.tag == "p" and not block.get("class") and block.get("data-label") != "alone"


def _are_outcomes(paragraphs: list[Element]) -> bool:
    """Most have key words in bold a little way in, or are short and open alike, as "On a 10+" and "On a 7–9" do."""
    openings = {paragraph: " ".join(text_of(paragraph).split()[:2]) for paragraph in paragraphs}
    uses = Counter(openings.values())

    def is_outcome(paragraph: Element) -> bool:
        if 0 < len(_before_bold(paragraph) or "") <= BEFORE_KEY_WORDS:
            return True
        return uses[openings[paragraph]] > 1 and len(text_of(paragraph)) <= LONGEST_OUTCOME

    outcomes = sum(map(is_outcome, paragraphs))
    return outcomes >= 2 and 2 * outcomes > len(paragraphs)


def _short_runs(passage: list[Element]) -> Iterator[Element]:
    def is_short(block: Element) -> bool:
        return _is_plain(block) and len(text_of(block)) <= SHORT and not _SPEECH.match(text_of(block))

    for are_short, run in groupby(passage, is_short):
        if are_short and len(paragraphs := list(run)) >= SHORTEST_RUN:
            yield from paragraphs
