"""rulepress read"""

import json
from pathlib import Path

import click

from rulepress.cli import common


@click.command("read")
@click.argument("sheet", type=Path, metavar="SHEET.pdf")
@common.json_option
@click.option("-o", "--output", type=Path, metavar="FILE", help="Write to this file, instead of printing.")
def command(sheet: Path, as_json: bool, output: Path | None) -> None:
    """Print the characters in a filled sheet, as a character file."""
    from rulepress.outputs.keeping import write_named
    from rulepress.pdf.forms.reading import read_sheets
    from rulepress.rules.characters import making
    from rulepress.source.yaml import dump_yaml

    if output and output.suffix.lower() == ".pdf":
        raise click.BadParameter("a character file ends in .yaml or .json, not .pdf.", param_hint="-o")
    with common.reporting() as report:
        records = [
            making.as_json(character) | ({"description": character.description} if character.description else {})
            for character in read_sheets(sheet, report)
        ]
        files = [{key: value for key, value in record.items() if value is not None} for record in records]
        if as_json or (output and output.suffix.lower() == ".json"):
            text = json.dumps(records, ensure_ascii=False) + "\n"
        else:
            text = dump_yaml(files if len(files) > 1 else files[0])
        if output:
            write_named(output, text.encode(), report)
        else:
            click.echo(text, nl=False)
