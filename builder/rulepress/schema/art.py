"""The book-wide keys for backgrounds, the size of the text and the start of chapters."""

import re
from typing import Annotated, ClassVar, Literal, TypeAlias

from rulepress.diagnostics import fault, nearest
from rulepress.schema.shapes import SCALAR, Shape, Spec, Words, about, text_of
from rulepress.source.yaml import Node, Text

SMALLEST_TEXT, LARGEST_TEXT = 6, 24
Start: TypeAlias = Literal["auto", "page", "left", "right", "run-on"]
STARTS = ("auto", "page", "left", "right", "run-on")
OTHER_WORDS = {"new-page": "page", "any": "page", "recto": "right", "verso": "left"}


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


def _start(node: Node) -> str:
    word = re.sub(r"[ _]", "-", text_of(node).lower())
    if (word := OTHER_WORDS.get(word, word)) not in STARTS:
        raise fault(f"`{node}` is no way for chapters to start", node.at, nearest(word, STARTS, "ways"))
    return word


TextSize = Annotated[float | None, Shape(_text_size, SCALAR)]
ChapterStart = Annotated[str | None, Shape(_start, {"enum": [*STARTS, *OTHER_WORDS]})]
