"""rulepress roll"""

from typing import TYPE_CHECKING

import click

from rulepress.cli import characters, common

if TYPE_CHECKING:
    from rulepress.rules.model import Character, Rules


@click.command("roll")
@common.game_argument
@common.edition_option
@common.genre_option
@common.playbook_option
@common.kind_option
@common.with_option
@click.option("-n", "count", type=click.IntRange(1), default=1, metavar="N", help="How many characters.")
@common.fresh_seed_option
@characters.set_option
@characters.write_in_option
@common.json_option
def command(
    game: str,
    edition: str,
    genre: str | None,
    playbook: str | None,
    kind: str | None,
    options: tuple[str, ...],
    count: int,
    seed: int,
    given: dict[str, str],
    write_ins: tuple[str, ...],
    as_json: bool,
) -> None:
    """Roll characters."""
    from rulepress.game.game import load_game
    from rulepress.rules.characters import making

    with common.reporting() as report:
        chosen = load_game(game, report).edition(edition)
        shared = chosen.character_rules(genre, options, playbook=playbook, kind=kind)
        party = making.mixed_party(
            chosen.playbook_rules(shared), seed, count, making.Settings(given, write_ins, report)
        )
        if as_json:
            common.print_json([making.as_json(character) for _, character in party])
        else:
            for rules, character in party:
                titles = chosen.titles_of(rules.key)
                _show(character, rules, titles.get("playbook") or titles.get("kind"))
        click.echo(f"Seed {seed}", err=as_json)


def _show(character: "Character", rules: "Rules", title: str | None) -> None:
    from rulepress.formula.values import show
    from rulepress.rules.model import NAME

    name = character.name or f"{title or 'Character'} {character.number}"
    click.secho(f"{name} ({title})" if character.name and title else name, bold=True)
    lines: dict[str, list[str]] = {}
    for id, info in rules.values.items():
        value = character.values[id]
        if info.role == "cell" or not info.type.written(id, character.values):
            continue
        shown = info.type.printed(id, character.values, rules) if info.type.cells(id) else show(value)
        text = f"{shown} {info.unit}".strip()
        idle = not shown or (info.group in ("field", "budget") and not value) or id in (NAME, *rules.hidden)
        unspent = info.role.startswith("current") and f"{info.owner}_current" not in character.given
        if (idle or unspent) and (id == NAME or id not in character.given):
            continue
        if info.owner in lines and info.role != "left":
            lines[info.owner].append(f"{'now' if info.role == 'current' else info.label} {text}")
        else:
            lines[id] = [f"{info.label} left" if info.role == "left" else info.label, text]
    common.print_columns([(label, f"{text:2}  {', '.join(more)}") for label, text, *more in lines.values()])
    click.echo()
