"""What the commands share: arguments, options, and how problems are told."""

import json
import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import click

from rulepress.diagnostics import Report, RulepressError, describe

FAULT = 1

game_argument = click.argument("game", default=".")
edition_option = click.option("-e", "--edition", default="standard", metavar="EDITION", help="The edition to use.")
editions_option = click.option(
    "-e", "--edition", "editions", multiple=True, metavar="EDITION", help="An edition to make; may be repeated."
)
all_option = click.option("--all", "everything", is_flag=True, help="Make every edition.")
genre_option = click.option("--genre", metavar="GENRE", help="The genre, if the game has several.")
playbook_option = click.option("--playbook", metavar="PLAYBOOK", help="One playbook, if the game has them.")
kind_option = click.option("--kind", metavar="KIND", help="Something else than a character, such as a crew or a foe.")
with_option = click.option("--with", "options", multiple=True, metavar="OPTION", help="An option; may be repeated.")
paper_option = click.option("--paper", metavar="PAPER", help="letter, a4, a5, half-letter, 6x9, or 170x240mm.")
strict_option = click.option("--strict", is_flag=True, help="Fail on warnings too.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
fresh_seed_option = click.option(
    "--seed", type=int, default=lambda: random.randrange(1, 1_000_000), help="The same seed gives the same rolls."
)


@contextmanager
def reporting(strict: bool = False) -> Iterator[Report]:
    """A report that goes to standard error when the block ends. If it holds an error, the command exits with 1."""
    report = Report()
    try:
        yield report
        report.stop_on_errors(strict)
    except RulepressError as error:
        report.extend(error.problems)
    except BrokenPipeError:
        raise
    except OSError as error:
        place = f"`{error.filename}`: " if error.filename else ""
        report.error(f"{place}{error.strerror or error}", hint="Check the path, its permissions and the free space.")
    if report.problems:
        click.echo(describe(report.problems), err=True)
    if report.failed:
        raise click.exceptions.Exit(FAULT)


def print_json(value: object) -> None:
    click.echo(json.dumps(value, ensure_ascii=False))


def print_columns(rows: Sequence[Sequence[str]], indent: str = "  ", right: Sequence[int] = ()) -> None:
    """Rows with their cells lined up. `right` lists the columns that are flush right."""
    widths = [max(len(click.unstyle(cell)) for cell in column) for column in zip(*rows, strict=True)]
    for row in rows:
        gaps = [" " * (width - len(click.unstyle(cell))) for cell, width in zip(row, widths, strict=True)]
        cells = [gaps[index] + cell if index in right else cell + gaps[index] for index, cell in enumerate(row)]
        click.echo((indent + "  ".join(cells)).rstrip())
