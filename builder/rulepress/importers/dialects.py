"""Tells which program a document comes from, and reads it as that program would."""

from pathlib import Path

from rulepress.diagnostics import Position, fault
from rulepress.importers.draft import GameDraft
from rulepress.importers.homebrewery.brew import is_brew, read_brew
from rulepress.importers.obsidian.vault import is_vault, read_vault
from rulepress.source.files import MARKDOWN, Folder
from rulepress.source.games import BREW, WORD, holds_game


def dialect_of(path: Path, folder: Folder) -> str | None:
    """None for a game of ours, and for Markdown that needs no importer."""
    if path.is_file():
        if path.suffix.lower() == WORD:
            return "word"
        return "homebrewery" if path.suffix.lower() == BREW or is_brew(folder.source(path.name).text) else None
    if holds_game(path) or any(path.glob("editions/*.y*ml")):
        return None
    if is_vault(folder):
        return "obsidian"
    paths = folder.files(".", MARKDOWN)
    return "homebrewery" if len(paths) == 1 and is_brew(folder.source(paths[0]).text) else None


def read_draft(path: Path, folder: Folder, dialect: str) -> GameDraft:
    draft = GameDraft(folder)
    if dialect == "word":
        # Late, since Mammoth is slow to load.
        from rulepress.importers.word.document import read_word_file

        for name in [path.name] if path.is_file() else folder.files(".", (WORD,)):
            read_word_file(name, draft)
    elif dialect == "obsidian":
        if path.is_file():
            raise fault(f"`{path}` is one note", hint="Name the vault, or a folder in it.")
        read_vault(draft, path.resolve().name)
    else:
        for name in [path.name] if path.is_file() else folder.files(".", MARKDOWN):
            read_brew(folder.source(name), draft)
    if not draft.chapters:
        raise fault("there is no text to bring over here", Position(str(path)), "Check that it is the right file.")
    return draft
