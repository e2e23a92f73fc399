from pathlib import Path

import click

from rulepress.cli import common
from rulepress.cli.making import jobs_option, making, output_option
from rulepress.outputs.kinds import ONLY_WORDS


@click.command("build")
@common.game_argument
@common.editions_option
@common.all_option
@click.option("--only", multiple=True, type=click.Choice(ONLY_WORDS), help="May be repeated.")
@common.paper_option
@click.option("--columns", type=click.IntRange(1, 3), help="Columns of text on a page.")
@click.option("--theme", metavar="THEME", help="clean, fantasy, superhero, horror, sci-fi or utility.")
@click.option("--seed", type=int, default=1, help="Another seed rolls other sample characters.")
@click.option("--since", metavar="OLD", help="Mark what has changed since a published version, or an older copy.")
@common.strict_option
@click.option("--no-cache", is_flag=True, help="Make every file, even if nothing has changed.")
@jobs_option
@output_option
def command(
    game: str,
    editions: tuple[str, ...],
    everything: bool,
    only: tuple[str, ...],
    paper: str | None,
    columns: int | None,
    theme: str | None,
    seed: int,
    since: str | None,
    strict: bool,
    no_cache: bool,
    jobs: int,
    out: Path,
) -> None:
    """Make the rulebook, the reference and the sheets."""
    from rulepress.outputs.build import build

    unchanged: set[Path] = set()
    with making() as (report, progress):
        paths = build(
            *(game, out),
            editions=editions,
            everything=everything,
            only=only,
            paper=paper,
            columns=columns,
            theme=theme,
            seed=seed,
            since=since,
            strict=strict,
            cache=not no_cache,
            jobs=jobs,
            report=report,
            progress=progress,
            unchanged=unchanged,
        )
    for path in paths:
        click.echo(f"{path} (unchanged)" if path in unchanged else path)
