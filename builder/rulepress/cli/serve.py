from contextlib import suppress

import click

from rulepress.cli import common


@click.command("serve")
@common.game_argument
@common.edition_option
@click.option("--port", type=click.IntRange(0, 65535), default=8642, show_default=True, help="0 takes any free one.")
def command(game: str, edition: str, port: int) -> None:
    """Show the pages in a browser, and renew them on each save."""
    with common.reporting():
        from rulepress.preview.server import Preview
        from rulepress.preview.session import Session
        from rulepress.source.games import folder_of

        session = Session(game, folder_of(game), edition)
        with Preview(session, port) as preview, suppress(KeyboardInterrupt):
            preview.run(lambda: click.echo(f"Open http://127.0.0.1:{preview.server_port}/ in a browser. Ctrl-C stops."))
