"""rulepress read"""

from pathlib import Path

import click

from rulepress.cli import common
from rulepress.cli.characters import file_text


@click.command("read")
@click.argument("sheet", type=Path, metavar="SHEET.pdf")
@common.json_option
@click.option("-o", "--output", type=Path, metavar="FILE", help="Write to this file, instead of printing.")
def command(sheet: Path, as_json: bool, output: Path | None) -> None:
    """Print the characters in a filled sheet, as a character file."""
    from rulepress.outputs.keeping import write_named
    from rulepress.pdf.forms.reading import read_sheets

    if output and output.suffix.lower() == ".pdf":
        raise click.BadParameter("a character file ends in .yaml or .json, not .pdf.", param_hint="-o")
    with common.reporting() as report:
        text = file_text(read_sheets(sheet, report), as_json or bool(output and output.suffix.lower() == ".json"))
        if output:
            write_named(output, text.encode(), report)
        else:
            click.echo(text, nl=False)
