"""rulepress diff"""

from textwrap import shorten
from typing import TYPE_CHECKING

import click

from rulepress.cli.common import print_columns, reporting

if TYPE_CHECKING:
    from rulepress.game.diff import Change

LONGEST = 60


@click.command("diff")
@click.argument("names", nargs=-1, required=True, metavar="[GAME] EDITION EDITION")
def command(names: tuple[str, ...]) -> None:
    """Say how two editions differ, in their rules and their words, with the shift in odds."""
    if len(names) not in (2, 3):
        raise click.UsageError("Name the game and two of its editions.")
    from rulepress.errata.editions import text_differences
    from rulepress.game.diff import differences
    from rulepress.game.game import load_game

    where, before, after = (".", *names)[-3:]
    with reporting() as report:
        game = load_game(where, report)
        changes = differences(game.edition(before), game.edition(after))
        for heading, is_rule in (("Rules", True), ("Book", False)):
            if told := [change for change in changes if change.is_rule == is_rule]:
                click.secho(heading, bold=True)
                for change in told:
                    _show(change)
        in_text = list(text_differences(game.edition(before), game.edition(after)))
        if in_text:
            click.secho("Text", bold=True)
            click.echo("\n".join(f"  {line}" for line in in_text))
        if not changes and not in_text:
            click.echo("The two editions are the same.")


def _show(change: "Change") -> None:
    before, after = (
        text if change.is_rule else shorten(text, LONGEST, placeholder=" …") for text in (change.before, change.after)
    )
    told = f"{before} → {after}" if change.kind == "changed" else f"{change.kind} {before or after}".strip()
    scope = f"{change.scope}: " if change.scope else ""
    click.echo(f"  {scope}{change.subject}: {told}")
    print_columns([(what, f"{was} → {now}") for what, was, now in change.odds], indent="      ")
