"""Loads a game, or another program's document as the game that importing it would write."""

import posixpath
from dataclasses import dataclass
from pathlib import Path

from rulepress.diagnostics import Position, Report
from rulepress.game.game import LoadedGame, load_folder, load_game
from rulepress.importers.dialects import dialect_of, read_draft
from rulepress.importers.draft import GameDraft
from rulepress.source import limits
from rulepress.source.files import MARKDOWN, YAML, Folder, Source, digest, natural_key
from rulepress.source.games import folder_of, locate
from rulepress.source.stack import open_folder

WHOLE_SOURCE = "source:"
"""The key of the fingerprint of all that the draft was made from."""


def open_game(where: str | Path, report: Report, known_as: str | None = None) -> LoadedGame:
    path, folder = locate(where), Folder(folder_of(where))
    dialect = dialect_of(path, folder)
    if known_as and path.is_dir() and not dialect:
        folder = open_folder(path)
        folder.root = Path(known_as)  # This only names its files. They are still read from where they are.
        return load_folder(folder.root.resolve().name, folder, report)
    if not dialect:
        return load_game(where, report)
    draft = read_draft(path, folder, dialect)
    report.extend([*draft.losses, *draft.hidden])
    return load_folder(path.stem if path.is_file() else path.resolve().name, _DraftFolder(draft, str(path)), report)


@dataclass(frozen=True)
class _DraftSource(Source):
    """Its positions are those of the document that it was made from."""

    origins: tuple[Position, ...]

    def at(self, line: int = 1, column: int = 1) -> Position:
        origin = self.origins[max(0, min(line, len(self.origins)) - 1)]
        same = 0 < line <= len(self.lines) and self.lines[line - 1] == origin.quote
        return Position(origin.file, origin.line, column if same else 1, origin.quote)


class _DraftFolder(Folder):
    """The draft's files over the real folder, whose own text it hides. A theme/ there still applies."""

    def __init__(self, draft: GameDraft, name: str) -> None:
        super().__init__(draft.folder.root)
        self._name, self._files = name, draft.files()
        self._origins = {path: tuple(line.at for line in lines) for path, lines in draft.chapter_files().items()}
        self._whole = self.seen[WHOLE_SOURCE] = digest(repr(draft.folder.seen))

    def name(self, path: str) -> str:
        if path in self._origins:
            return self._origins[path][0].file
        return self._name if path in self._files else super().name(path)

    def fingerprint(self, key: str) -> str:
        kind, _, path = key.partition(":")
        if key == WHOLE_SOURCE:
            return self._whole
        if kind != "list" and path in self._files:
            return "there" if kind == "find" else digest(self._files[path])
        return "" if kind != "list" and path.lower().endswith(MARKDOWN + YAML) else super().fingerprint(key)

    def data(self, path: str, at: Position | None = None, limit: int = limits.PICTURE_BYTES) -> bytes:
        if path not in self._files:
            return super().data(path, at, limit)
        self.seen[f"read:{path}"] = digest(self._files[path])
        return self._files[path]

    def source(self, path: str, at: Position | None = None) -> Source:
        source = super().source(path, at)
        return _DraftSource(path, source.name, source.text, self._origins[path]) if path in self._origins else source

    def _walk(self, suffixes: str, folder: str) -> list[str]:
        if posixpath.normpath(folder).partition("/")[0] == "theme":
            return super()._walk(suffixes, folder)
        inside = (path for path in self._files if folder == "." or path.startswith(f"{folder}/"))
        return sorted((path for path in inside if path.endswith(tuple(suffixes.split(",")))), key=natural_key)
