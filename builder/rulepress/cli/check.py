import click

from rulepress.cli import common
from rulepress.diagnostics import counted


@click.command("check", short_help="Proofread the rules and the text.")
@common.game_argument
@common.strict_option
def command(game: str, strict: bool) -> None:
    """Proofread the rules and the text of every edition, without making pages."""
    from rulepress.outputs.check import check

    with common.reporting(strict) as report:
        check(game, report)
    count = len(report.problems)
    click.echo(f"No errors, and {counted(count, 'warning')}." if count else "No errors or warnings.")
