"""rulepress odds"""

from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING

import click

from rulepress.cli import common

if TYPE_CHECKING:
    from rulepress.rules.odds import Odds

BAR_WIDTH = 32
WIDEST_FRACTION = 13


@click.command("odds", context_settings={"ignore_unknown_options": True})
@click.argument("formula", nargs=-1, required=True)
@click.option("--game", metavar="GAME", help="The game whose names the formula uses; else the current folder's.")
@common.edition_option
@common.genre_option
@common.playbook_option
@common.kind_option
@common.with_option
@common.json_option
def command(
    formula: tuple[str, ...],
    game: str | None,
    edition: str,
    genre: str | None,
    playbook: str | None,
    kind: str | None,
    options: tuple[str, ...],
    as_json: bool,
) -> None:
    """Chart the odds of a formula or a named roll."""
    if unknown := next((word for word in formula if word.startswith("--")), None):
        raise click.NoSuchOption(unknown)
    from rulepress.formula.library import Library
    from rulepress.rules.model import Rules
    from rulepress.rules.odds import odds_json, odds_of
    from rulepress.source.games import holds_game

    with common.reporting() as report:
        rules = Rules(genre=None, options=(), library=Library(), values={})
        if game or genre or playbook or kind or options or holds_game(Path()):
            from rulepress.game.game import load_game

            rules = (
                load_game(game or ".", report)
                .edition(edition)
                .shared_rules(genre, options, playbook=playbook, kind=kind)
            )
        odds = odds_of(rules, " ".join(formula), report=report)
        report.extend(rules.warnings)
        if as_json:
            common.print_json(odds_json(odds))
        else:
            _chart(odds)


def _chart(odds: "Odds") -> None:
    from rulepress.formula.values import show, show_decimal

    click.secho(odds.label, bold=True)
    highest, remaining = max(chance for _, chance in odds.outcomes), Fraction(1)
    mark = "≈" if odds.estimate else ""
    exact = not odds.estimate and all(len(str(chance)) <= WIDEST_FRACTION for _, chance in odds.outcomes)
    rows = [["Result", "Chance", "Exactly", "At least", ""]]
    for value, chance in odds.outcomes:
        whole, eighths = divmod(round(chance / highest * BAR_WIDTH * 8), 8)
        bar = "█" * whole + " ▏▎▍▌▋▊▉"[eighths]
        rows.append([show(value), mark + _percent(chance), str(chance), mark + _percent(remaining), bar])
        remaining -= chance
    kept = [index for index, shown in enumerate((True, True, exact, odds.numeric, True)) if shown]
    numbers = range(0 if odds.numeric else 1, len(kept) - 1)
    common.print_columns([[row[index] for index in kept] for row in rows], right=numbers)
    if odds.mean is not None and not isinstance(odds.outcomes[0][0], bool):
        margin = f" ± {odds.estimate.mean_margin:.2f}" if odds.estimate else ""
        click.echo(f"Mean {mark}{show_decimal(odds.mean)}{margin}")
    if odds.estimate:
        rolls, points = odds.estimate.rolls, odds.estimate.margin() * 100
        click.echo(
            f"An estimate from {rolls} seeded rolls: each chance is within ±{points:.1f} points, 19 times in 20."
        )


def _percent(chance: Fraction) -> str:
    text = f"{float(chance):.2%}"
    if text == "0.00%" and chance:
        return "<0.01%"
    return ">99.99%" if text == "100.00%" and chance < 1 else text
