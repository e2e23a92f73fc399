import shlex
import sys
from pathlib import Path

import click

from rulepress.cli import common


@click.command("new")
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--from", "model", metavar="GAME", help="Copy a bundled game to adapt.")
@click.option("--based-on", "base", metavar="GAME", help="Start a supplement for a game: an adventure or an expansion.")
def command(folder: Path, model: str | None, base: str | None) -> None:
    """Start a game in a new folder."""
    if model and base:
        raise click.UsageError("Give --from or --based-on, not both.")
    from rulepress.outputs.new import start_game

    with common.reporting():
        start_game(folder, model, base)
    name = _quoted(str(folder))
    click.echo(f"Made {folder}. Its rules are in game.yaml, and its text is in chapters/.\n")
    common.print_columns(
        [(f"rulepress serve {name}", "see the pages as you write"), (f"rulepress build {name}", "make the PDFs")]
    )


def _quoted(word: str) -> str:
    """Windows' command prompt knows only double quotes."""
    if sys.platform == "win32":
        return f'"{word}"' if " " in word else word
    return shlex.quote(word)
