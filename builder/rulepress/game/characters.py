"""An edition's characters: those in files, and what its pre-rolled party is given."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from rulepress.diagnostics import Report, RulepressError
from rulepress.formula.values import make_id
from rulepress.game.edition import Edition
from rulepress.rules.characters.making import Settings
from rulepress.rules.characters.written import written_character
from rulepress.rules.compile.sheet import value_ids
from rulepress.rules.model import Character, Rules
from rulepress.schema.files import no_character, read_character_file
from rulepress.source.files import Source
from rulepress.source.yaml import Node, Text


def read_characters(
    edition: Edition,
    source: Source,
    report: Report,
    seed: int = 1,
    genre: str | None = None,
    options: Iterable[str] = (),
    playbook: str | None = None,
    kind: str | None = None,
    write_ins: Collection[str] = (),
) -> list[Character]:
    """`genre` to `kind` serve a character that names none. Values left out are rolled or derived."""
    found, options = Report(), tuple(options)
    files = read_character_file(source, found)
    found.stop_on_errors()
    report.extend(found.problems)
    if problem := no_character(source, files):
        raise RulepressError([problem])
    if not genre and len(edition.game.all_genres) == 1:
        genre = next(iter(edition.genres), None)
    characters, ids = [], {id for layer in edition.game.layers() for id in value_ids(layer)}
    for position, file in enumerate(files, 1):
        its_playbook, its_kind = (file.playbook, file.kind) if file.playbook or file.kind else (playbook, kind)
        its_options = options if file.options is None else file.options
        rules = edition.rules(file.genre or genre, its_options, playbook=its_playbook, kind=its_kind)
        if write_ins:
            file = file.with_keys(write_ins=(*(file.write_ins or ()), *write_ins))
        its_seed = f"{seed}/{file.name or source.path}"
        characters.append(written_character(rules, file, its_seed, position, report, ids))
    return characters


def party_settings(
    edition: Edition, playbooks: Sequence[Rules], report: Report, own: Mapping[Text, Node] | None = None
) -> Settings:
    """The book's `party`, as far as these rules have its values, with `own` on top. A kind is no part of the party."""
    ids = {id for layer in edition.game.layers() for id in value_ids(layer)}
    values: dict[str, tuple[Text, Node]] = {}
    for key, node in edition.book.party.items() if not playbooks[0].kind else ():
        if any(make_id(key) in rules.values for rules in playbooks) or make_id(key) not in ids:
            values[make_id(key)] = key, node
    values |= {make_id(key): (key, node) for key, node in (own or {}).items()}
    return Settings(dict(values.values()), report=report)
