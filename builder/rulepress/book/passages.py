"""A chapter as its reader meets it, passage by passage: each a paragraph, an item, a heading or a table's row."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from rulepress.markdown.elements import HEADINGS, Element, text_of

BLOCKS = {
    *("p", "li", "tr", "dt", "pre", "caption", "figcaption", "summary", *HEADINGS),
    *("div", "section", "article", "aside", "header", "footer", "nav", "blockquote", "details", "figure"),
    *("ul", "ol", "dl", "table", "thead", "tbody", "tfoot"),
}
CELLS = ("td", "th")
CELL_GAP = "·"
UNSEEN = ("style", "script", "title", "desc")
NUMBERED_BY_US = ("citation", "note-mark")
"""These change when something else does."""
READS = "data-reads"
"""A template gives this to what is drawn, such as a track, to say in words what it shows."""
EMPHASES = {"bold": ("strong", "b"), "italic": ("em", "i"), "struck": ("del", "s")}
"""In the order of their bits."""
_WORD = re.compile(r"\S+")


class _Piece(NamedTuple):
    """Some of a passage's text: an element's own, that which follows it, or a gap that only the layout shows."""

    text: str
    element: Element | None = None
    is_tail: bool = False


@dataclass
class TreePassage:
    element: Element
    """The block that holds it."""
    pieces: list[_Piece] = field(default_factory=list)

    @property
    def text(self) -> str:
        return " ".join("".join(piece.text for piece in self.pieces).split())

    @property
    def emphasis(self) -> str:
        """As a record keeps it. A word has that of its letters, so a comma may stand on either side of a mark."""
        bits = [_emphasis_of(piece) for piece in self.pieces]
        if not any(bits):
            return ""
        whole = "".join(piece.text for piece in self.pieces)
        letters = [own * char.isalnum() for piece, own in zip(self.pieces, bits, strict=True) for char in piece.text]
        return "".join(str(max(letters[word.start() : word.end()])) for word in _WORD.finditer(whole)).rstrip("0")

    @property
    def line(self) -> int:
        around = (self.element, *self.element.iterancestors())
        return next((int(line) for one in around if (line := one.get("data-line", "")).isdecimal()), 0)

    def mark(self, words: Collection[int]) -> None:
        """Puts these words, counted from 0, in `<mark class="changed">`."""
        whole = "".join(piece.text for piece in self.pieces)
        spans: list[tuple[int, int]] = []
        for number, word in enumerate(_WORD.finditer(whole)):
            if number in words:
                spans.append((spans.pop()[0] if number - 1 in words else word.start(), word.end()))
        offset = 0
        for piece in self.pieces:
            own = [(max(0, start - offset), min(len(piece.text), end - offset)) for start, end in spans]
            _mark_piece(piece, [(start, end) for start, end in own if start < end and piece.text[start:end].strip()])
            offset += len(piece.text)


def passages_of(root: Element) -> list[TreePassage]:
    """A picture is a passage with no text, whose element is the `img`."""
    found = [TreePassage(root)]
    _gather(root, found, is_in_row=False)
    return [passage for passage in found if passage.text or passage.element.tag == "img"]


def mark_changes(root: Element, words: Mapping[int, Collection[int]]) -> None:
    """`words` are by the passage, counted from 0."""
    for number, passage in enumerate(passages_of(root)):
        if number in words and (passage.element.tag == "img" or passage.element.get(READS)):
            passage.element.classes.add("changed")
        elif number in words:
            passage.mark(words[number])


def _gather(element: Element, found: list[TreePassage], is_in_row: bool) -> None:
    found[-1].pieces.append(_Piece(element.text or "", element))
    for child in element:
        current = found[-1]
        if drawn := child.get(READS):
            found += [TreePassage(child, [_Piece(f"{text_of(child)} {drawn}")]), TreePassage(current.element)]
        elif child.tag == "img":
            found.insert(len(found) - 1, TreePassage(child))
        elif child.tag in BLOCKS and not is_in_row:
            found.append(TreePassage(child))
            _gather(child, found, is_in_row=child.tag == "tr")
            if child.tag != "dt":  # Its meaning follows it.
                found.append(TreePassage(element))
        elif isinstance(child.tag, str) and child.tag not in UNSEEN and set(child.classes).isdisjoint(NUMBERED_BY_US):
            current.pieces += _gap_before(child)
            _gather(child, found, is_in_row)
        found[-1].pieces.append(_Piece(child.tail or "", child, is_tail=True))


def _emphasis_of(piece: _Piece) -> int:
    if piece.element is None or not piece.text:
        return 0
    around = {one.tag for one in piece.element.iterancestors()} | (set() if piece.is_tail else {piece.element.tag})
    return sum(1 << bit for bit, tags in enumerate(EMPHASES.values()) if not around.isdisjoint(tags))


def _gap_before(element: Element) -> Iterator[_Piece]:
    before = element.getprevious()
    if element.tag in CELLS and before is not None:
        yield _Piece(f" {CELL_GAP} ")
    elif element.tag in ("br", "dd", "text", *BLOCKS) or (
        before is not None and not before.tail and (element.get("class") or before.get("class"))
    ):
        yield _Piece(" ")


def _mark_piece(piece: _Piece, spans: list[tuple[int, int]]) -> None:
    element, text = piece.element, piece.text
    if element is None or not spans or any(one.tag == "svg" for one in element.iterancestors()):
        return
    parent = element.getparent() if piece.is_tail else element
    place = parent.index(element) + 1 if piece.is_tail else 0
    for start, end in reversed(spans):
        mark = parent.makeelement("mark", {"class": "changed"})
        mark.text, mark.tail, text = text[start:end], text[end:], text[:start]
        parent.insert(place, mark)
    if piece.is_tail:
        element.tail = text
    else:
        element.text = text
