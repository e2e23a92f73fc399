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
    playbook: str | None = None,
    kind: str | None = None,
) -> list[Character]:
    """The last four serve a character that names none. Values left out are rolled or derived."""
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
        its_playbook, its_kind = (file.playbook, file.kind) if file.playbook or file.kind else (playbook, kind)
        its_options = options if file.options is None else file.options
        rules = edition.rules(file.genre or genre, its_options, playbook=its_playbook, kind=its_kind)
        characters.append(written_character(rules, file, f"{seed}/{file.name or source.path}", position, report))
    return characters
