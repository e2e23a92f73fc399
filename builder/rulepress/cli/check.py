import click

from rulepress.cli import common


@click.command("check")
@common.game_argument
@common.strict_option
def command(game: str, strict: bool) -> None:
    """Proofread the rules and the text of every edition, without making pages."""
    from rulepress.document.proofreading import proofread
    from rulepress.rules.game import load_game

    with common.reporting(strict) as report:
        loaded = load_game(game, report)
        proofread(loaded, report)
    count = len(report.problems)
    click.echo(f"{loaded.id}: no errors" + (f", {count} warning{'s' * (count > 1)}" if count else " or warnings"))
