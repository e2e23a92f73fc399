"""Finds the tables that the text keeps from an edition's readers, so that no sheet prints them unasked."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from rulepress.book.directives import DIRECTIVES
from rulepress.book.inline import quote_marks
from rulepress.book.order import chapter_files, handout_files, reference_file
from rulepress.diagnostics import Report, RulepressError
from rulepress.formula.values import make_id
from rulepress.game.game import Edition
from rulepress.markdown.context import Context
from rulepress.markdown.front_matter import is_printed, split_front_matter
from rulepress.markdown.parser import parse_markdown
from rulepress.source.files import Source

_TABLE = re.compile(r"::table[ \t]+([^=\n]+?)(?:[ \t]+\w+=.*)?[ \t]*$", re.IGNORECASE | re.MULTILINE)


def withheld_tables(edition: Edition) -> set[str]:
    """Those printed only under a condition that fails here, or only in files for editions with other tags."""
    game, tags = edition.game, set(edition.book.tags)
    with game.folder.skimming():
        own = list(_sources(edition))
        named = _named(source.text for source in own)
        if game.all_tags - tags:
            editions = {id: game.edition(id) for id in game.editions}
            known = {source.path for id in game.lineage(edition.id) for source in _sources(editions[id])}
            others = (other for other in editions.values() if set(other.book.tags) - tags)
            named |= _named(source.text for other in others for source in _sources(other) if source.path not in known)
        return named - _named(line for source in own for line in _printed_directives(source, edition))


def _named(texts: Iterable[str]) -> set[str]:
    return {make_id(name) for text in texts for name in _TABLE.findall(text)}


def _sources(edition: Edition) -> Iterator[Source]:
    """The faults of the text are told when the book is made."""
    paths: list[str | None] = []
    with suppress(RulepressError):
        paths += [file.path for file in chapter_files(edition)]
        paths += [reference_file(edition), *handout_files(edition)]
    for path in filter(None, paths):
        with suppress(RulepressError):
            yield edition.game.folder.source(path)


def _printed_directives(source: Source, edition: Edition) -> list[str]:
    if not _TABLE.search(source.text):
        return []
    quotes = quote_marks(edition.book.language)
    context = Context(source, Report(), quotes, edition.audience, lambda *_: "", directives=DIRECTIVES)
    front, text = split_front_matter(source)
    with suppress(RulepressError):
        if is_printed(front, context):
            return [f"::{line.words}" for line in parse_markdown(text, context).directives]
    return []
