"""What a reader finds in a PDF: its words, links and outline.

Places are shares of the page's width and height, from its top left corner. Pages count from 0.
"""

import math
import re
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import groupby
from typing import NamedTuple

import pikepdf
import pypdfium2
from pypdfium2 import raw

from rulepress.pdf.files import editing

REACH = 6
"""Points. A letter this near to a place counts as being there."""
LONE_LETTER = re.compile(r"(?<!\S)[“‘\"'«„¿¡]?[^\W\d_](?!\S)")
LINE_START = re.compile(r"^\S", re.MULTILINE)
DROP_CAP = 1.3
"""A letter this many times as tall as the line beside it is one."""


class Patch(NamedTuple):
    left: float
    top: float
    width: float
    height: float


class PagePlace(NamedTuple):
    page: int
    top: float = 0


class LinkPatch(NamedTuple):
    patch: Patch
    name: str
    """Of a place in the document. Empty if it leads to a `url`."""
    url: str


class OutlineLine(NamedTuple):
    level: int
    title: str
    place: PagePlace


def _patch(sides: Sequence[float], size: Sequence[float]) -> Patch:
    (left, right), (bottom, top), (width, height) = sorted(sides[::2]), sorted(sides[1::2]), size
    return Patch(left / width, 1 - top / height, (right - left) / width, (top - bottom) / height)


def _size(page: pikepdf.Page) -> tuple[float, float]:
    box = pikepdf.Rectangle(page.mediabox)
    return box.width, box.height


def sizes_in_points(data: bytes) -> list[tuple[float, float]]:
    with editing(data) as pdf:
        return [_size(page) for page in pdf.pages]


def _letters(text: pypdfium2.PdfTextPage) -> str:
    # One by one, so that a place in the string is the index that PDFium knows the letter by.
    return "".join(chr(raw.FPDFText_GetUnicode(text, index)) for index in range(text.count_chars()))


def _reading_order(text: pypdfium2.PdfTextPage, letters: str) -> list[int]:
    """The indexes of the letters. A drop cap is drawn apart from its word, and here it rejoins it."""
    order = list(range(len(letters)))
    line_starts = {line.start(): text.get_charbox(line.start(), loose=True) for line in LINE_START.finditer(letters)}
    for initial in LONE_LETTER.finditer(letters):
        _, bottom, right, top = text.get_charbox(initial.end() - 1)
        beside = (
            start
            for start, (left, line_bottom, _, line_top) in line_starts.items()
            if top - bottom > DROP_CAP * (line_top - line_bottom)
            and 0 < left - right < top - bottom
            and bottom < line_bottom < top
        )
        if (start := next(beside, None)) is not None:
            moved = range(*initial.span())
            order = [index for index in order if index not in moved]
            order[order.index(start) : order.index(start)] = moved
    return order


def texts_of_pages(data: bytes) -> list[str]:
    with closing(pypdfium2.PdfDocument(data)) as pdf:
        texts = []
        for page in pdf:
            with closing(page):
                text = page.get_textpage()
                letters = _letters(text)
                texts.append("".join(letters[index] for index in _reading_order(text, letters)))
        return texts


def patches_of(data: bytes, index: int, spans: Sequence[tuple[int, int]]) -> list[list[Patch]]:
    """Where each span of the page's text is printed."""
    with closing(pypdfium2.PdfDocument(data)) as pdf:
        page = pdf[index]
        text, size = page.get_textpage(), page.get_size()
        order = _reading_order(text, _letters(text))

        def patches(indexes: list[int]) -> Iterator[Patch]:
            for _, pairs in groupby(enumerate(indexes), lambda pair: pair[1] - pair[0]):
                run = [index for _, index in pairs]
                for number in range(text.count_rects(run[0], len(run))):
                    yield _patch(text.get_rect(number), size)

        return [list(patches(order[start:end])) for start, end in spans]


def words_from(data: bytes, index: int, left: float, top: float) -> str:
    """The page's text, from the word at that place on."""
    with closing(pypdfium2.PdfDocument(data)) as pdf:
        page = pdf[index]
        text = page.get_textpage()
        start = text.get_index(left * page.get_width(), (1 - top) * page.get_height(), REACH, REACH)
        if start is None:
            return ""
        letters = _letters(text)
    while start and letters[start - 1].isalnum():
        start -= 1
    return letters[start:]


def words_around(data: bytes, index: int, left: float, top: float) -> list[tuple[str, float]]:
    """Each word of the page, with how many points it starts from that place."""
    with closing(pypdfium2.PdfDocument(data)) as pdf:
        page = pdf[index]
        text, spot = page.get_textpage(), (left * page.get_width(), (1 - top) * page.get_height())
        words = re.finditer(r"\w+", _letters(text))
        return [(word[0], math.dist(spot, text.get_charbox(word.start())[:2])) for word in words]


def fields_on_pages(data: bytes) -> list[list[Patch]]:
    with editing(data) as pdf:
        return [
            [
                _patch([float(side) for side in field.Rect.as_list()], _size(page))
                for field in page.obj.get("/Annots", ())
                if field.Subtype == pikepdf.Name.Widget
            ]
            for page in pdf.pages
        ]


def links_on(data: bytes, index: int) -> Iterator[LinkPatch]:
    with editing(data) as pdf:
        page = pdf.pages[index]
        for link in page.obj.get("/Annots", ()):
            if link.Subtype == pikepdf.Name.Link:
                patch = _patch([float(side) for side in link.Rect.as_list()], _size(page))
                url = link.A.get("/URI", "") if "/A" in link else ""
                yield LinkPatch(patch, str(link.get("/Dest", "")), str(url))


def _place(pdf: pikepdf.Pdf, destination: pikepdf.Object) -> PagePlace:
    page = pikepdf.Page(destination[0])
    has_height = destination[1] == pikepdf.Name.XYZ
    return PagePlace(pdf.pages.index(page), 1 - float(destination[3]) / _size(page)[1] if has_height else 0)


def named_places(data: bytes) -> dict[str, PagePlace]:
    with editing(data) as pdf:
        if "/Dests" not in pdf.Root.get("/Names", {}):
            return {}
        return {str(name): _place(pdf, place) for name, place in pikepdf.NameTree(pdf.Root.Names.Dests).items()}


def outline_of(data: bytes) -> Iterator[OutlineLine]:
    def below(parent: pikepdf.Object, level: int) -> Iterator[OutlineLine]:
        entry = parent.get("/First")
        while entry is not None:
            yield OutlineLine(level, str(entry.Title), _place(pdf, entry.Dest))
            yield from below(entry, level + 1)
            entry = entry.get("/Next")

    with editing(data) as pdf:
        if "/Outlines" in pdf.Root:
            yield from below(pdf.Root.Outlines, 1)
