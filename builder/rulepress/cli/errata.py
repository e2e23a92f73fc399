from pathlib import Path

import click

from rulepress.cli import common
from rulepress.cli.making import jobs_option, making


@click.command("errata", short_help="List what has changed since an earlier version.")
@common.game_argument
@click.option("--since", required=True, metavar="OLD", help="A version that was published, or an older copy's folder.")
@common.edition_option
@click.option("-o", "--output", "file", type=click.Path(path_type=Path), help="A .pdf or .md file to write.")
@click.option(
    "--published", type=click.Path(path_type=Path), default="output", help="The folder that `publish` wrote to."
)
@jobs_option
def command(game: str, since: str, edition: str, file: Path | None, published: Path, jobs: int) -> None:
    """List what has changed in print since an earlier version, page by page, and what to print again."""
    from rulepress.outputs.errata import errata

    with making() as (report, progress):
        text = errata(game, since, file, edition=edition, out=published, jobs=jobs, report=report, progress=progress)
    click.echo(f"{file}\n" if file else text, nl=False)
