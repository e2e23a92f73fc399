"""Where a game is: a folder, a Markdown file, or among the bundled ones."""

import os
from pathlib import Path

from rulepress.diagnostics import fault
from rulepress.source.files import GAMES, MARKDOWN, YAML, Folder

WORD, BREW = ".docx", ".txt"
"""The Homebrewery saves a brew's source as text."""
SOURCE_FOLDERS = ("genres", "playbooks", "kinds", "options", "editions", "characters", "printers", "theme")


def holds_game(folder: Path) -> bool:
    """Whether a folder has rules files, as opposed to any folder with Markdown somewhere below it."""
    return any(
        any(folder.glob(f"{name}{suffix}"))
        for name in ("game", "genres/*", "playbooks/*", "kinds/*", "options/*")
        for suffix in YAML
    )


def game_made_from(file: Path) -> Path | None:
    """The folder of a game that reads this file. The game may be broken, so this goes by names alone."""
    file = file.resolve()
    root = next((folder for folder in file.parents if holds_game(folder)), None)
    if not root or file.is_relative_to(root / "output"):
        return None
    top = file.relative_to(root).parts[0]
    if file.suffix.lower() in MARKDOWN or Path(top).stem in ("game", *SOURCE_FOLDERS):
        return root
    folder = Folder(root)
    return root if any(top.encode() in folder.data(path) for path in folder.files(".", YAML)) else None


def bundled_games() -> list[str]:
    return sorted(file.parent.name for file in GAMES.glob("*/game.yaml"))


def folder_of(where: str | Path) -> Path:
    path = locate(where)
    return path.parent if path.is_file() else path


def locate(where: str | Path) -> Path:
    path = Path(where)
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on an over-long name)
        return path
    if str(where) in bundled_games():
        return GAMES / where
    if not os.path.isfile(path):  # noqa: PTH113
        hint = f"Name a folder, a Markdown file or a bundled game: {', '.join(bundled_games())}."
        raise fault(f"there is no game `{where}`", hint=hint)
    if path.stem == "game" and path.suffix in YAML:
        return path.parent
    if path.suffix.lower() in (".doc", ".odt", ".rtf", ".pages"):
        raise fault(f"`{where}` cannot be read", hint="Save it as a Word Document (.docx), and name that.")
    if path.suffix.lower() not in (*MARKDOWN, WORD, BREW):
        raise fault(f"`{where}` is not a game", hint="Name the game's folder, one Markdown file or a .docx file.")
    return path
