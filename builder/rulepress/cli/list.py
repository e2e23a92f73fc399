"""rulepress list"""

from pathlib import Path

import click

from rulepress.cli.common import print_columns, reporting
from rulepress.diagnostics import Report


@click.command("list")
@click.argument("game", required=False)
def command(game: str | None) -> None:
    """Show a game's editions, parts, characters and unprinted files, or the bundled games."""
    from rulepress.importers.opening import open_game
    from rulepress.source.games import bundled_games, holds_game

    with reporting() as report:
        if game or holds_game(Path()):
            _show_game(game or ".", report)
            return
        books = {name: open_game(name, report).edition().book for name in bundled_games()}
        _show("Bundled games", [(name, _titled(book.title, book.subtitle)) for name, book in books.items()])


def _show_game(where: str, report: Report) -> None:
    from rulepress.book.accounts import left_out_files
    from rulepress.game.parts import PART_NOUNS
    from rulepress.importers.opening import open_game

    game = open_game(where, report)
    editions = [game.edition(id) for id in game.editions]
    book = editions[0].book
    click.secho(f"{book.title} {book.version}".strip(), bold=True)
    _show("Editions", [(edition.id, _titled(edition.book.title, edition.book.subtitle)) for edition in editions])
    for noun in PART_NOUNS:
        parts = {id: part for edition in reversed(editions) for id, part in edition.parts[noun].items()}
        order = dict.fromkeys([*editions[0].parts[noun], *parts])
        titles = {id: f"{part.title} ({part.kind})" if part.kind else part.title for id, part in parts.items()}
        _show(f"{noun}s".capitalize(), [(id, _titled(titles[id], parts[id].description)) for id in order])
    characters = game.characters.items()
    _show("Characters", [(id, ", ".join(file.name or "" for file in files)) for id, (_, files) in characters])
    reasons: dict[tuple[str, str], list[str]] = {}
    for edition in editions:
        for path, reason in left_out_files(edition).items():
            reasons.setdefault((path, reason), []).append(edition.id)
    rows = [
        (path, reason if len(ids) == len(editions) else f"{reason} (in {', '.join(ids)})")
        for (path, reason), ids in sorted(reasons.items())
    ]
    _show("Markdown files that are left out", rows)


def _titled(title: str, more: str) -> str:
    return f"{title}: {more}" if more else title


def _show(heading: str, rows: list[tuple[str, str]]) -> None:
    if rows:
        click.secho(f"\n{heading}", bold=True)
        print_columns(rows)
