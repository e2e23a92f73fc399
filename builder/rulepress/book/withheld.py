"""Finds the tables that the text keeps from an edition's readers, so that no sheet prints them unasked."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from rulepress.book.directives.registry import DIRECTIVES
from rulepress.book.directives.request import parse_request
from rulepress.book.order import chapter_files, handout_files, reference_file
from rulepress.book.prose import context_of
from rulepress.book.scope import Scope, Setting
from rulepress.diagnostics import RulepressError
from rulepress.formula.values import make_id
from rulepress.game.game import Edition
from rulepress.game.geometry import geometry_of
from rulepress.game.labels import labels_of
from rulepress.markdown.front_matter import is_printed, split_front_matter
from rulepress.markdown.parser import parse_markdown
from rulepress.source.files import Source


def withheld_tables(edition: Edition) -> set[str]:
    """Those printed only under a condition that fails here, or only in files for editions with other tags."""
    game, tags = edition.game, set(edition.book.tags)
    with game.folder.skimming():
        named, printed = _tables(_sources(edition), edition)
        if game.all_tags - tags:
            editions = {id: game.edition(id) for id in game.editions}
            known = {source.path for id in game.lineage(edition.id) for source in _sources(editions[id])}
            for other in editions.values():
                if set(other.book.tags) - tags:
                    named |= _tables((source for source in _sources(other) if source.path not in known), other)[0]
    if edition.base:
        with game.folder.reading_base():
            named |= withheld_tables(edition.base)
    return named - printed


def _sources(edition: Edition) -> Iterator[Source]:
    """The faults of the text are told when the book is made."""
    paths: list[str | None] = []
    with suppress(RulepressError):
        paths += [file.path for file in chapter_files(edition)]
        paths += [reference_file(edition), *handout_files(edition)]
    for path in filter(None, paths):
        with suppress(RulepressError):
            yield edition.game.folder.source(path)


def _tables(sources: Iterable[Source], edition: Edition) -> tuple[set[str], set[str]]:
    """The ids of all tables that these files ask for, and of those that the edition prints."""
    named: set[str] = set()
    printed: set[str] = set()
    book = edition.book
    setting = Setting(edition, geometry_of(book.paper, book.columns), labels_of(book.language))
    for source in (source for source in sources if "::table" in source.text.lower().replace(":: ", "::")):
        scope = Scope(setting, source)
        context = replace(context_of(scope, DIRECTIVES), formula=lambda *_: "")
        front, text = split_front_matter(source)
        with suppress(RulepressError):
            parsed = parse_markdown(text, context)
            named |= _table_ids(parsed.written, scope)
            if is_printed(front, context):
                printed |= _table_ids((line.words for line in parsed.directives), scope)
    return named, printed


def _table_ids(directives: Iterable[str], scope: Scope) -> set[str]:
    requests = (parse_request(words, scope.source.at(), scope) for words in directives)
    return {make_id(request.subject) for request in requests if request.name == "table"}
