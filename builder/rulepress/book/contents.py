"""The lines of a book's contents, and its parts: the folders that its chapters lie in."""

import posixpath
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from statistics import median

from rulepress.book.anchors import link_key
from rulepress.book.model import BookPart, ContentsLine, Heading, Outline
from rulepress.book.order import readable
from rulepress.game.game import Edition
from rulepress.markdown.typography import curled

UNTITLED_FOLDERS = ("", "chapters", "genres", "options")
SHORT_CHAPTER = 1_000
"""In words."""
OFTEN = 5
"""A heading that is in this many chapters belongs to their pattern, and would not help to find anything."""


def title_of(chapters: Sequence[Outline], edition: Edition) -> str:
    """A book of one file goes by that file's title."""
    is_untitled = edition.game.single and chapters and not edition.book.titled
    return curled(chapters[0].title if is_untitled else edition.book.title)


def parts_of(chapters: Sequence[Outline], edition: Edition) -> dict[str, BookPart]:
    """By the id of the first chapter. A folder that opens with a chapter of its own name needs no other title."""
    untitled = {*UNTITLED_FOLDERS, *(folder for folder, _ in edition.game.part_chapters)}
    if len({chapter.folder for chapter in chapters}) < 2:
        return {}
    parts = {}
    for folder, run in groupby(chapters, lambda chapter: chapter.folder):
        members, name = list(run), posixpath.basename(folder)
        is_named = link_key(members[0].title) == link_key(name)
        if members[0].headings and not (folder in untitled or folder.startswith("editions") or is_named):
            lines = (_line(heading) for chapter in members for heading in chapter.headings if heading.level == 1)
            parts[members[0].id] = BookPart(readable(name), tuple(line for line in lines if line.text))
    return parts


def contents_of(chapters: Sequence[Outline], parts: dict[str, BookPart], depth: int) -> list[ContentsLine]:
    uses = Counter(text for chapter in chapters for text in {link_key(heading.text) for heading in chapter.headings})

    def is_repeated(heading: Heading) -> bool:
        return uses[link_key(heading.text)] >= OFTEN

    def follows_pattern(chapter: Outline) -> bool:
        lesser = [heading for heading in chapter.headings if 1 < heading.level <= depth]
        return bool(lesser) and sum(map(is_repeated, lesser)) * 2 >= len(lesser)

    lengths: dict[str, list[int]] = {}
    for chapter in filter(follows_pattern, chapters):
        lengths.setdefault(chapter.folder, []).append(chapter.words)
    lines = []
    for chapter in chapters:
        if part := parts.get(chapter.id):
            lines.append(ContentsLine(0, part.title, chapter.headings[0].id))
        # A folder's chapters that follow a pattern are all listed alike: by title alone, if most are short.
        is_title_alone = follows_pattern(chapter) and median(lengths[chapter.folder]) < SHORT_CHAPTER
        for heading in chapter.headings:
            if heading.level <= depth and not (heading.level > 1 and (is_title_alone or is_repeated(heading))):
                lines.append(_line(heading))
    return [line for line in lines if line.text]


def _line(heading: Heading) -> ContentsLine:
    return ContentsLine(heading.level, heading.text, heading.id)
