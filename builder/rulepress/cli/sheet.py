"""rulepress sheet"""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from rulepress.cli import common

if TYPE_CHECKING:
    from rulepress.diagnostics import Report
    from rulepress.game.game import Edition
    from rulepress.rules.model import Character, Rules

    Order = tuple[Rules, Character | None]


@click.command("sheet")
@common.game_argument
@common.edition_option
@common.genre_option
@common.with_option
@click.option("--pregens", type=click.IntRange(1), metavar="N", help="Roll this many characters.")
@click.option(
    "--character", "files", multiple=True, type=Path, metavar="FILE", help="Print a character file; may be repeated."
)
@click.option("--flat", is_flag=True, help="Make a sheet with no form, for printing.")
@common.paper_option
@click.option("--theme", metavar="THEME", help="Use this theme instead of the genre's or the book's.")
@common.fresh_seed_option
@click.option("-o", "--output", required=True, type=Path, metavar="FILE.pdf", help="The PDF to write.")
def command(
    game: str,
    edition: str,
    genre: str | None,
    options: tuple[str, ...],
    pregens: int | None,
    files: tuple[Path, ...],
    flat: bool,
    paper: str | None,
    theme: str | None,
    seed: int,
    output: Path,
) -> None:
    """Make a character sheet: blank, pre-rolled or from a file."""
    from rulepress.game.game import load_game
    from rulepress.rules.characters.making import party
    from rulepress.source.writing import write_file

    if output.suffix.lower() != ".pdf":
        raise click.BadParameter(f"`{output}` does not end in .pdf.", param_hint="-o")
    with common.reporting() as report:
        chosen = load_game(game, report).edition(edition, paper=paper, theme=theme)
        orders = [order for file in files for order in _written(chosen, file, genre, options, seed, report)]
        if pregens or not files:
            rules = chosen.character_rules(genre, options)
            orders += [(rules, character) for character in party(rules, seed, pregens)] if pregens else [(rules, None)]
        write_file(output, _printed(chosen, orders, flat, report))
        count = f"{len(orders)} sheets" if len(orders) > 1 else "1 sheet"
        click.echo(f"Wrote {output} ({count}{f', seed {seed}' if pregens or files else ''})")


def _printed(edition: "Edition", orders: list["Order"], flat: bool, report: "Report") -> bytes:
    from rulepress.layout.engine.press import Press
    from rulepress.layout.sheet import sheet_pdf

    return sheet_pdf(Press(edition, report), orders, edition.book.paper, flat)


def _written(
    edition: "Edition", file: Path, genre: str | None, options: tuple[str, ...], seed: int, report: "Report"
) -> list["Order"]:
    from rulepress.diagnostics import fault
    from rulepress.game.characters import read_characters
    from rulepress.source.files import read_source

    if file.suffix.lower() == ".pdf":
        raise fault(f"`{file}` is a sheet, not a character file", hint=f"Run: rulepress read {file} -o hero.yaml")
    source = read_source(file)
    usual = edition.character_rules(genre, options) if genre or len(edition.genres) < 2 else None
    wanted = (*edition.with_options, *options)
    orders: list[Order] = []
    for character in read_characters(edition, source, report, seed, usual.genre if usual else None, wanted):
        if not character.genre and edition.genres:
            hint = f"Add `genre` to the file, or choose one with --genre: {', '.join(edition.genres)}."
            raise fault("this character has no genre", source.at(), hint)
        rules = edition.rules(character.genre, character.options)
        if rules is not edition.rules(genre or character.genre, (*character.options, *options)):
            hint = "Change `genre` and `options` in the file."
            report.warn("this character's own genre and options win over --genre and --with", source.at(), hint)
        orders.append((rules, character))
    return orders
