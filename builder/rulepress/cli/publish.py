from pathlib import Path

import click

from rulepress.cli import common
from rulepress.cli.making import jobs_option, making, output_option


@click.command("publish")
@common.game_argument
@common.editions_option
@common.all_option
@jobs_option
@output_option
def command(game: str, editions: tuple[str, ...], everything: bool, jobs: int, out: Path) -> None:
    """Make a zip for buyers and files for a printer. Warnings stop it."""
    from rulepress.outputs.publish import publish

    with making() as (report, progress):
        paths = publish(
            game, out, editions=editions, everything=everything, jobs=jobs, report=report, progress=progress
        )
    for path in paths:
        click.echo(path)
