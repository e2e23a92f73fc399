"""rulepress check"""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from rulepress.cli import characters, common
from rulepress.diagnostics import Report, counted

if TYPE_CHECKING:
    from rulepress.game.edition import Edition


@click.command("check", short_help="Proofread the rules and the text, or a character.")
@common.game_argument
@click.option(
    "--character", "files", multiple=True, type=Path, metavar="FILE", help="Check this file or filled sheet instead."
)
@click.option("-e", "--edition", metavar="EDITION", help="The edition whose rules the character follows.")
@common.genre_option
@characters.write_in_option
@common.strict_option
def command(
    game: str, files: tuple[Path, ...], edition: str | None, genre: str | None, write_ins: tuple[str, ...], strict: bool
) -> None:
    """Proofread the rules and the text of every edition, without making pages. Or check a character."""
    if not files and (edition or genre or write_ins):
        raise click.UsageError("--edition, --genre and --write-in need --character. The whole game is always checked.")
    with common.reporting(strict) as report:
        if files:
            from rulepress.game.game import STANDARD, load_game

            chosen = load_game(game, report).edition(edition or STANDARD)
            names = [name for file in files for name in _check_characters(chosen, file, genre, write_ins, report)]
        else:
            from rulepress.outputs.check import check

            check(game, report)
    count = len(report.problems)
    if files:
        click.echo(f"{names[0]} keeps the rules." if len(names) == 1 else f"All {len(names)} keep the rules.")
    else:
        click.echo(f"No errors, and {counted(count, 'warning')}." if count else "No errors or warnings.")


def _check_characters(
    edition: "Edition", file: Path, genre: str | None, write_ins: tuple[str, ...], report: Report
) -> list[str]:
    """Gives their names."""
    from rulepress.rules.characters.written import UNFIT
    from rulepress.rules.legality.breaches import problems_of
    from rulepress.rules.model import RulesKey

    read = Report()
    found = characters.characters_in(edition, file, RulesKey(genre), 1, write_ins, read)
    # What reading only warns of is named below, as a broken rule.
    report.extend(problem for problem in read.problems if problem.kind != UNFIT)
    for rules, character in found:
        report.extend(problems_of(character, rules))
    return [character.name or "The character" for _, character in found]
