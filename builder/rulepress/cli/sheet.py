"""rulepress sheet"""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from rulepress.cli import characters, common

if TYPE_CHECKING:
    from rulepress.diagnostics import Report
    from rulepress.game.game import Edition
    from rulepress.rules.model import Character, Rules, RulesKey

    Order = tuple[Rules, Character | None]


@click.command("sheet")
@common.game_argument
@common.edition_option
@common.genre_option
@common.playbook_option
@common.kind_option
@common.with_option
@click.option("--pregens", type=click.IntRange(1), metavar="N", help="Roll this many characters.")
@click.option(
    "--character", "files", multiple=True, type=Path, metavar="FILE", help="Print a character file; may be repeated."
)
@characters.set_option
@characters.write_in_option
@click.option("--flat", is_flag=True, help="Make a sheet with no form, for printing.")
@common.paper_option
@click.option("--theme", metavar="THEME", help="Use this theme instead of the genre's or the book's.")
@common.fresh_seed_option
@click.option("-o", "--output", required=True, type=Path, metavar="FILE.pdf", help="The PDF to write.")
def command(
    game: str,
    edition: str,
    genre: str | None,
    playbook: str | None,
    kind: str | None,
    options: tuple[str, ...],
    pregens: int | None,
    files: tuple[Path, ...],
    given: dict[str, str],
    write_ins: tuple[str, ...],
    flat: bool,
    paper: str | None,
    theme: str | None,
    seed: int,
    output: Path,
) -> None:
    """Make a character sheet: blank, pre-rolled or from a file."""
    from rulepress.game.game import load_game
    from rulepress.outputs.keeping import write_named
    from rulepress.rules.characters.making import Settings, mixed_party
    from rulepress.rules.model import RulesKey

    if output.suffix.lower() != ".pdf":
        raise click.BadParameter(f"`{output}` does not end in .pdf.", param_hint="-o")
    if given and files and not pregens:
        raise click.BadParameter(
            "it is for pre-rolled characters. Add --pregens, or edit the file.", param_hint="--set"
        )
    pregens = pregens or (1 if given else None)
    with common.reporting() as report:
        chosen = load_game(game, report).edition(edition, paper=paper, theme=theme)
        asked = RulesKey(genre, options, playbook, kind)
        orders = [order for file in files for order in _written(chosen, file, asked, seed, write_ins, report)]
        if pregens or not files:
            playbooks = chosen.playbook_rules(chosen.character_rules(genre, options, playbook=playbook, kind=kind))
            party = mixed_party(playbooks, seed, pregens or 0, Settings(given, write_ins, report))
            orders += party or [(rules, None) for rules in playbooks]
        write_named(output, characters.sheets_pdf(chosen, orders, flat, report), report)
        count = f"{len(orders)} sheets" if len(orders) > 1 else "1 sheet"
        click.echo(f"Wrote {output} ({count}{f', seed {seed}' if pregens or files else ''})")


def _written(
    edition: "Edition", file: Path, asked: "RulesKey", seed: int, write_ins: tuple[str, ...], report: "Report"
) -> list["Order"]:
    from rulepress.diagnostics import fault
    from rulepress.rules.legality.breaches import unused_picks

    if file.suffix.lower() == ".pdf":
        raise fault(f"`{file}` is a sheet, not a character file", hint=f"Run: rulepress read {file} -o hero.yaml")
    found = characters.characters_in(edition, file, asked, seed, write_ins, report)
    for rules, character in found:
        if any(character.values[id] not in (None, one.start) for id, one in rules.steps.advancement.items()):
            report.extend(unused_picks(character, rules))
    return list(found)
