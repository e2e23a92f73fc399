"""The book-wide keys for backgrounds, the size of the text, notes and the start of chapters."""

import re
from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal, TypeAlias

from rulepress.diagnostics import Position, fault, nearest
from rulepress.formula.values import NO
from rulepress.schema.lengths import length_of
from rulepress.schema.shapes import SCALAR, Shape, Spec, Words, about, one_of, text_of
from rulepress.source.yaml import Node, Text

SMALLEST_TEXT, LARGEST_TEXT = 6, 24
NARROWEST_NOTE = 15
Start: TypeAlias = Literal["auto", "page", "left", "right", "run-on"]
STARTS = ("auto", "page", "left", "right", "run-on")
OTHER_WORDS = {"new-page": "page", "any": "page", "recto": "right", "verso": "left"}


@dataclass(frozen=True)
class NoteWidth:
    millimetres: float
    at: Position


class BackgroundSpec(Spec):
    SHORT: ClassVar[str] = "both"

    both: Words = about("A picture for each side that is not given by itself.")
    left: Words = about("A picture under left-hand pages.")
    right: Words = about("A picture under right-hand pages.")

    def sides(self) -> dict[str, Text]:
        paths = {"left": self.left or self.both, "right": self.right or self.both}
        return {side: path for side, path in paths.items() if path}


def _text_size(node: Node) -> float:
    match = re.fullmatch(r"(\d{1,2}(?:[.,]\d{1,3})?) ?(?:pt|points?)?", text_of(node).lower())
    if not match or not SMALLEST_TEXT <= (size := float(match[1].replace(",", "."))) <= LARGEST_TEXT:
        hint = f"Give {SMALLEST_TEXT} to {LARGEST_TEXT} points, such as 11pt."
        raise fault(f"`{node}` is not a size for the text", node.at, hint)
    return size


def _note_width(node: Node) -> NoteWidth:
    if text_of(node).lower() in NO:
        return NoteWidth(0, node.at)
    if (width := length_of(node)) < NARROWEST_NOTE:
        raise fault(f"`{node}` is too narrow for a note", node.at, f"Give {NARROWEST_NOTE}mm or more, such as 35mm.")
    return NoteWidth(width, node.at)


def _start(node: Node) -> str:
    word = re.sub(r"[ _]", "-", text_of(node).lower())
    if (word := OTHER_WORDS.get(word, word)) not in STARTS:
        raise fault(f"`{node}` is no way for chapters to start", node.at, nearest(word, STARTS, "ways"))
    return word


MarginNotes = Annotated[NoteWidth | None, Shape(_note_width, SCALAR)]
TextSize = Annotated[float | None, Shape(_text_size, SCALAR)]
_PLACES = {"foot": "Write `page`.", "bottom": "Write `page`.", "chapter": "Write `end`."}
Footnotes = Annotated[str | None, one_of("page", "end", instead=_PLACES)]
ChapterStart = Annotated[str | None, Shape(_start, {"enum": [*STARTS, *OTHER_WORDS]})]
