"""What the commands that take characters share: their options, and reading and writing character files."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from rulepress.diagnostics import Report
    from rulepress.game.edition import Edition
    from rulepress.rules.model import Character, Rules, RulesKey
    from rulepress.source.files import Source


def _settings(context: click.Context, parameter: click.Parameter, settings: tuple[str, ...]) -> dict[str, str]:
    if malformed := next((setting for setting in settings if "=" not in setting), None):
        raise click.BadParameter(f"`{malformed}` is not ID=VALUE.")
    return {id: value for id, _, value in (setting.partition("=") for setting in settings)}


set_option = click.option("--set", "given", multiple=True, callback=_settings, metavar="ID=VALUE", help="Fix a value.")
write_in_option = click.option(
    "--write-in",
    "write_ins",
    multiple=True,
    metavar="NAME",
    help="A name that is meant, though a list has one like it.",
)


def characters_in(
    edition: "Edition", file: Path, asked: "RulesKey", seed: int, write_ins: Collection[str], report: "Report"
) -> "list[tuple[Rules, Character]]":
    """From a character file or a filled sheet."""
    from rulepress.diagnostics import Position, Report, RulepressError
    from rulepress.source.files import Source, read_source

    if file.suffix.lower() != ".pdf":
        return _read(edition, read_source(file), asked, seed, write_ins, report)
    from rulepress.pdf.forms.reading import read_sheets

    source = Source(file.name, str(file), file_text(read_sheets(file, report), as_json=False))
    found, characters = Report(), []
    with found.collecting():
        characters = _read(edition, source, asked, seed, write_ins, found)
    # A sheet has no lines to point to.
    place = Position(str(file))
    report.extend(replace(one, at=place) if one.at and one.at.file == source.name else one for one in found.problems)
    if found.failed:
        raise RulepressError(report.problems)
    return [(rules, replace(one, given=dict.fromkeys(one.given, place))) for rules, one in characters]


def _read(
    edition: "Edition", source: "Source", asked: "RulesKey", seed: int, write_ins: Collection[str], report: "Report"
) -> "list[tuple[Rules, Character]]":
    from rulepress.diagnostics import fault
    from rulepress.game.characters import read_characters

    genre, options = asked.genre, asked.options
    usual = edition.shared_rules(genre, options, playbook=asked.playbook, kind=asked.kind)
    wanted = (*edition.with_options, *options)
    found = []
    for one in read_characters(
        edition, source, report, seed, usual.genre, wanted, usual.playbook, usual.kind, write_ins
    ):
        if not one.genre and edition.genres:
            hint = f"Add `genre` to the file, or choose one with --genre: {', '.join(edition.genres)}."
            raise fault("this character has no genre", source.at(), hint)
        rules = edition.rules_of(one.rules_key)
        if (usual.playbook or rules.playbook, usual.kind or rules.kind) != (rules.playbook, rules.kind):
            hint = "Leave the option out, or change `playbook` and `kind` in the file."
            raise fault("this character has another playbook or kind than the command names", source.at(), hint)
        named = edition.rules(genre, options)
        if (genre and named.genre != rules.genre) or not set(named.options) <= set(rules.options):
            hint = "Leave --genre and --with out, or change `genre` and `options` in the file."
            raise fault("this character has another genre or other options than the command names", source.at(), hint)
        found.append((rules, one))
    return found


def file_text(characters: "Sequence[Character]", as_json: bool) -> str:
    """A character file."""
    from rulepress.rules.characters import making
    from rulepress.source.yaml import dump_yaml

    records: list[Mapping[str, object]] = list(map(making.as_json, characters))
    if as_json:
        return json.dumps(records, ensure_ascii=False) + "\n"
    files = [{key: value for key, value in record.items() if value is not None} for record in records]
    return dump_yaml(files if len(files) > 1 else files[0])


def sheets_pdf(
    edition: "Edition", orders: "Sequence[tuple[Rules, Character | None]]", flat: bool, report: "Report"
) -> bytes:
    from rulepress.layout.sheet.printing import sheet_pdf

    return sheet_pdf(edition, orders, report, flat)
