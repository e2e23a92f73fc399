"""rulepress read"""

from pathlib import Path

import click

from rulepress.cli import common


@click.command("read")
@click.argument("sheet", type=Path, metavar="SHEET.pdf")
@common.json_option
def command(sheet: Path, as_json: bool) -> None:
    """Print the characters in a filled sheet, as a character file."""
    from rulepress.pdf.forms.reading import read_sheets
    from rulepress.rules.characters import making
    from rulepress.source.yaml import dump_yaml

    with common.reporting() as report:
        records = [
            making.as_json(character) | ({"description": character.description} if character.description else {})
            for character in read_sheets(sheet, report)
        ]
        if as_json:
            common.print_json(records)
        else:
            files = [{key: value for key, value in record.items() if value is not None} for record in records]
            click.echo(dump_yaml(files if len(files) > 1 else files[0]), nl=False)
