"""rulepress sheet"""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from rulepress.cli import common

if TYPE_CHECKING:
    from rulepress.diagnostics import Report
    from rulepress.game.game import Edition
    from rulepress.rules.model import Character, Rules, RulesKey

    Order = tuple[Rules, Character | None]


@click.command("sheet")
@common.game_argument
@common.edition_option
@common.genre_option
@common.playbook_option
@common.kind_option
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
    playbook: str | None,
    kind: str | None,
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
    from rulepress.outputs.keeping import write_named
    from rulepress.rules.characters.making import mixed_party
    from rulepress.rules.model import RulesKey

    if output.suffix.lower() != ".pdf":
        raise click.BadParameter(f"`{output}` does not end in .pdf.", param_hint="-o")
    with common.reporting() as report:
        chosen = load_game(game, report).edition(edition, paper=paper, theme=theme)
        asked = RulesKey(genre, options, playbook, kind)
        orders = [order for file in files for order in _written(chosen, file, asked, seed, report)]
        if pregens or not files:
            playbooks = chosen.playbook_rules(chosen.character_rules(genre, options, playbook=playbook, kind=kind))
            orders += mixed_party(playbooks, seed, pregens) if pregens else [(rules, None) for rules in playbooks]
        printed = _printed(chosen, orders, flat, report)
        report.stop_on_errors()
        write_named(output, printed, report)
        count = f"{len(orders)} sheets" if len(orders) > 1 else "1 sheet"
        click.echo(f"Wrote {output} ({count}{f', seed {seed}' if pregens or files else ''})")


def _printed(edition: "Edition", orders: list["Order"], flat: bool, report: "Report") -> bytes:
    from rulepress.layout.engine.press import Press
    from rulepress.layout.sheet import sheet_pdf

    return sheet_pdf(Press(edition, report), orders, edition.book.paper, flat)


def _written(edition: "Edition", file: Path, asked: "RulesKey", seed: int, report: "Report") -> list["Order"]:
    from rulepress.diagnostics import fault
    from rulepress.game.characters import read_characters
    from rulepress.source.files import read_source

    if file.suffix.lower() == ".pdf":
        raise fault(f"`{file}` is a sheet, not a character file", hint=f"Run: rulepress read {file} -o hero.yaml")
    source = read_source(file)
    genre, options = asked.genre, asked.options
    usual = edition.shared_rules(genre, options, playbook=asked.playbook, kind=asked.kind)
    wanted = (*edition.with_options, *options)
    orders: list[Order] = []
    for character in read_characters(edition, source, report, seed, usual.genre, wanted, usual.playbook, usual.kind):
        if not character.genre and edition.genres:
            hint = f"Add `genre` to the file, or choose one with --genre: {', '.join(edition.genres)}."
            raise fault("this character has no genre", source.at(), hint)
        rules = edition.rules_of(character.rules_key)
        if (usual.playbook or rules.playbook, usual.kind or rules.kind) != (rules.playbook, rules.kind):
            hint = "Leave the option out, or change `playbook` and `kind` in the file."
            raise fault("this character has another playbook or kind than the command names", source.at(), hint)
        named = edition.rules(genre, options)
        if (genre and named.genre != rules.genre) or not set(named.options) <= set(rules.options):
            hint = "Leave --genre and --with out, or change `genre` and `options` in the file."
            raise fault("this character has another genre or other options than the command names", source.at(), hint)
        orders.append((rules, character))
    return orders
