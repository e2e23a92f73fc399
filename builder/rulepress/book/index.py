"""The index: each term with its places, in the order of the alphabet."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from rulepress.book.anchors import link_key
from rulepress.book.model import IndexMark, Outline

INDEX_ID = "index"


@dataclass(frozen=True)
class Term:
    text: str
    marks: tuple[IndexMark, ...]
    filed_as: tuple[str, ...]
    """The words that it is sorted by."""

    @property
    def ids(self) -> tuple[str, ...]:
        return tuple(mark.id for mark in self.marks)

    @property
    def letter(self) -> str:
        return "".join(self.filed_as)[:1].upper()


def index_of(chapters: Sequence[Outline], articles: str) -> tuple[Term, ...]:
    terms: dict[str, Term] = {}
    for mark in (mark for chapter in chapters for mark in chapter.index if mark.term):
        text = mark.term
        term = terms.get(text.casefold()) or Term(text[:1].upper() + text[1:], (), _filed_as(text, articles))
        terms[text.casefold()] = replace(term, marks=(*term.marks, mark))
    return tuple(sorted(terms.values(), key=lambda term: (term.filed_as, term.text)))


def _filed_as(text: str, articles: str) -> tuple[str, ...]:
    """The Snuffer stands under S, and L’Ombre under O."""
    words = text.casefold().replace("’", "'").lstrip("\"'“„«‘ \u00a0").split()
    first, rest = words[:1], words[1:]
    for article in re.findall(r"[^\s,]+", articles.casefold().replace("’", "'")):
        if first == [article] and any(map(link_key, rest)):
            words = rest
        elif first and article.endswith("'") and first[0].startswith(article):
            words = [first[0].removeprefix(article), *rest]
    return tuple(link_key(word) for word in words)
