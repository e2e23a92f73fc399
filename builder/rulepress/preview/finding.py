"""Finds typed words on the pages, and printed words in the game's files."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import accumulate, takewhile
from pathlib import Path
from typing import NamedTuple

from rulepress.diagnostics import Position, RulepressError
from rulepress.pdf.looking import Patch, patches_of, words_around, words_from
from rulepress.preview.views import View
from rulepress.source.files import MARKDOWN, YAML, Folder, read_source

MOST_HITS = 500
TEXT_FILES = (*MARKDOWN, *YAML, ".csv", ".tsv", ".json", ".txt")
WORDS_COMPARED = 6
LINES_AROUND = 3
NEAR = 40
"""Points. Words within this reach of a click count about alike."""
_AS_TYPED = str.maketrans("‘’“”‐‑–—−\x02\ufffe\xad", "''\"\"--------")
"""PDFium gives a hyphen at the end of a line as \\x02 or \\ufffe."""


@cache
def _plain(letter: str) -> str:
    """Always one letter, so that places in a text stay what they are."""
    return unicodedata.normalize("NFD", letter.casefold())[0].translate(_AS_TYPED)


def search(view: View, words: str) -> Iterator[tuple[int, list[Patch]]]:
    """Each hit's page and patches. Case, accents, the shape of quotes and words split over two lines do not matter."""
    typed = "".join(map(_plain, unicodedata.normalize("NFC", words))).split()
    pattern = re.compile(r"\s+".join(r"(?:-\s*|\r\n)?".join(map(re.escape, word)) for word in typed))
    left = MOST_HITS
    for index, text in enumerate(view.texts if typed else ()):
        if spans := [hit.span() for hit in pattern.finditer("".join(map(_plain, text)))][:left]:
            left -= len(spans)
            yield from ((index, patches) for patches in patches_of(view.pdf(), index, spans) if patches)


class Found(NamedTuple):
    at: Position | None
    is_guess: bool = False


def source_of(view: View, folder: Folder, index: int, left: float, top: float) -> Found:
    """Layout knows a chapter's blocks, and the words there give the line in one. Other pages have only their words."""
    words = words_from(*view.proof(index), left, top).split()[:WORDS_COMPARED]
    if at := view.origin(index, left, top):
        paragraph = list(takewhile(str.strip, _lines(at.file)[at.line - 1 :]))
        found = _find(words, {at.file: paragraph})
        return Found(Position(at.file, at.line + found[0].line - 1) if found else at)
    files = {name: _lines(name) for name in map(folder.name, view.files)}
    found = _find(words, files)
    farthest_first = sorted(words_around(*view.proof(index), left, top), key=lambda pair: -pair[1])
    nearness = {word.casefold(): 1 / (away + NEAR) ** 2 for word, away in farthest_first}

    def shared_words(at: Position) -> float:
        """How much of what is printed around the spot stands around that line. Near words and lines count more."""
        score, lines = 0.0, files[at.file]
        for line in range(max(1, at.line - LINES_AROUND), min(len(lines), at.line + LINES_AROUND) + 1):
            typed = set(re.findall(r"\w+", lines[line - 1].casefold()))
            score += sum(nearness.get(word, 0) for word in typed) / (1 + abs(line - at.line)) ** 3
        return score

    return Found(max(found, key=shared_words, default=None), is_guess=len(found) > 1)


def _lines(name: str) -> list[str]:
    with suppress(RulepressError):
        return read_source(Path(name)).lines if name.lower().endswith(TEXT_FILES) else []
    return []


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


def _find(words: Sequence[str], files: dict[str, list[str]]) -> list[Position]:
    """The lines on which the longest run of these words starts, whatever markup stands between them."""
    letters = {name: [_letters(line) for line in lines] for name, lines in files.items()}
    for count in range(len(words), 0, -1):
        wanted, found = _letters("".join(words[:count])), list[Position]()
        for name, lines in letters.items() if len(wanted) > 2 else ():
            ends = list(accumulate(map(len, lines)))
            found += [
                Position(name, bisect_right(ends, hit.start()) + 1) for hit in re.finditer(wanted, "".join(lines))
            ]
        if found:
            return list(dict.fromkeys(found))[:MOST_HITS]
    return []
