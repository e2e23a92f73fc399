"""rulepress advance"""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from rulepress.cli import characters, common

if TYPE_CHECKING:
    from rulepress.rules.advancing import Advanced
    from rulepress.rules.model import Character


@click.command("advance", short_help="Take a character up a level.")
@common.game_argument
@click.option(
    "--character", "file", required=True, type=Path, metavar="FILE", help="A character file or a filled sheet."
)
@common.edition_option
@common.genre_option
@characters.set_option
@characters.write_in_option
@common.fresh_seed_option
@common.json_option
@click.option(
    "-o", "--output", type=Path, metavar="FILE", help="Write a character file, or a sheet if it ends in .pdf."
)
def command(
    game: str,
    file: Path,
    edition: str,
    genre: str | None,
    given: dict[str, str],
    write_ins: tuple[str, ...],
    seed: int,
    as_json: bool,
    output: Path | None,
) -> None:
    """Take a character up a level. It keeps all that was chosen, and makes the new choices unless they are set."""
    from rulepress.game.game import load_game
    from rulepress.outputs.keeping import write_named
    from rulepress.rules.advancing import advanced
    from rulepress.rules.characters.making import Settings
    from rulepress.rules.model import RulesKey

    if output and output.exists() and file.exists() and output.samefile(file):
        raise click.BadParameter("that is the character's own file, which is kept. Choose a new name.", param_hint="-o")
    with common.reporting() as report:
        chosen = load_game(game, report).edition(edition)
        found = characters.characters_in(chosen, file, RulesKey(genre), seed, write_ins, report)
        grown = [(rules, advanced(rules, one, seed, Settings(given, write_ins, report))) for rules, one in found]
        suffix = output.suffix.lower() if output else ""
        if suffix == ".pdf":
            data = characters.sheets_pdf(chosen, [(rules, one.character) for rules, one in grown], False, report)
        else:
            as_json = as_json or suffix == ".json"
            data = characters.file_text([_to_store(one, as_json) for _, one in grown], as_json).encode()
        if output:
            write_named(output, data, report)
        else:
            click.echo(data.decode(), nl=False)
        for _, one in grown:
            _tell(one, to_error=not output)
        click.echo(f"Wrote {output} (seed {seed})" if output else f"Seed {seed}", err=not output)


def _to_store(one: "Advanced", as_json: bool) -> "Character":
    """A file to edit leaves out what is worked out, which would go stale."""
    values = one.character.values
    ids = [id for id in values if id not in one.unknown] if as_json else one.character.given
    return replace(one.character, values={id: values[id] for id in ids})


def _tell(one: "Advanced", to_error: bool) -> None:
    click.secho(one.character.name or "Character", bold=True, err=to_error)
    width = max((len(label) for label, _ in one.changes), default=0)
    for label, change in one.changes:
        click.echo(f"  {label:{width}}  {change}", err=to_error)
    if not one.changes:
        click.echo("  Nothing has changed.", err=to_error)
