"""Tells whether a game's keys and rules are still those that something was made from."""

from rulepress.game.game import LoadedGame
from rulepress.source.files import MARKDOWN, PICTURES, digest

NEVER_RULES = (*MARKDOWN, *PICTURES, ".css", ".html", ".pdf", ".icc", ".ttf", ".otf", ".woff", ".woff2")


def rules_fingerprint(game: LoadedGame) -> str:
    """Stands for every file that has been read, but for chapters, pictures and styles."""
    read = {key.removeprefix("read:"): found for key, found in game.folder.seen.items() if key.startswith("read:")}
    paths = [path for path in read if path in game.data_notes or not path.lower().endswith(NEVER_RULES)]
    return digest(repr((game.id, [(path, read[path]) for path in sorted(paths)], game.part_chapters)))
