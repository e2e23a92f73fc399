from pathlib import Path

import click

from rulepress.cli import common

PROGRAMS = {"homebrewery": "homebrewery", "gmbinder": "homebrewery", "obsidian": "obsidian", "word": "word"}


@click.command("import", short_help="Bring a book over from another program.")
@click.argument("source")
@click.option("-o", "--output", "out", required=True, type=Path, metavar="FOLDER", help="The new game's folder.")
@click.option("--from", "program", type=click.Choice(list(PROGRAMS)), help="The program, if it is not recognised.")
def command(source: str, out: Path, program: str | None) -> None:
    """Make a game of a Homebrewery or GM Binder text, an Obsidian vault or a Word file.

    SOURCE is left as it is, and nothing is fetched from the web.
    """
    from rulepress.diagnostics import counted
    from rulepress.outputs.importing import REPORT, import_document

    with common.reporting() as report:
        made = import_document(source, out, PROGRAMS.get(program or ""), report)
    click.echo(f"Made {out}, with {counted(made.chapters, 'chapter')} and {counted(made.pictures, 'picture')}.")
    click.echo(f"{out / REPORT} lists what was not carried over.")
