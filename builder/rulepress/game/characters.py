"""Reads a character file by an edition's rules."""

from collections.abc import Iterable

from rulepress.diagnostics import Report, RulepressError
from rulepress.game.game import Edition
from rulepress.rules.characters.making import written_character
from rulepress.rules.model import Character
from rulepress.schema.files import no_character, read_character_file
from rulepress.source.files import Source


def read_characters(
    edition: Edition,
    source: Source,
    report: Report,
    seed: int = 1,
    genre: str | None = None,
    options: Iterable[str] = (),
) -> list[Character]:
    """`genre` and `options` serve a character that names none. Values left out are rolled or derived."""
    found, options = Report(), tuple(options)
    files = read_character_file(source, found)
    found.stop_on_errors()
    report.extend(found.problems)
    if problem := no_character(source, files):
        raise RulepressError([problem])
    if not genre and len(edition.game.all_genres) == 1:
        genre = next(iter(edition.genres), None)
    characters = []
    for position, file in enumerate(files, 1):
        rules = edition.rules(file.genre or genre, options if file.options is None else file.options)
        characters.append(written_character(rules, file, f"{seed}/{file.name or source.path}", position, report))
    return characters
