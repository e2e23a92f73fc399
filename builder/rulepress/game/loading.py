"""Reads and validates a game's YAML files."""

from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import replace
from pathlib import PurePosixPath
from typing import TYPE_CHECKING, Any, TypeVar

from rulepress.diagnostics import Position, Report, fault
from rulepress.formula.values import make_id
from rulepress.game.collections import DataLoader
from rulepress.game.language_guess import language_of
from rulepress.game.supplements import base_edition
from rulepress.schema.files import (
    EditionFile,
    GameFile,
    GenreFile,
    KindFile,
    OptionFile,
    PlaybookFile,
    no_character,
    read_character_file,
    read_file,
)
from rulepress.schema.shapes import Spec
from rulepress.source.files import MARKDOWN, YAML, Folder, natural_key
from rulepress.source.games import bundled_games

if TYPE_CHECKING:
    from rulepress.game.game import LoadedGame

_File = TypeVar("_File", bound=Spec)


def _by_id(folder: Folder, paths: Iterable[str]) -> dict[str, str]:
    found: dict[str, str] = {}
    for path in paths:
        if (first := found.setdefault(make_id(PurePosixPath(path).stem), path)) != path:
            raise fault(
                f"this file and `{first}` have the same id", Position(folder.name(path)), "Rename or remove one."
            )
    if "" in found:
        raise fault("this file's name has no letter or digit", Position(folder.name(found[""])), "Rename it.")
    return {PurePosixPath(path).stem: path for path in found.values()}


def _files_in(folder: Folder, name: str, suffixes: tuple[str, ...]) -> dict[str, str]:
    return _by_id(folder, (path for path in folder.files(name, suffixes) if path.count("/") == 1))


def _own_chapters(folder: Folder, file: GameFile, editions: Iterable[EditionFile]) -> list[str]:
    """The game's text, without what its editions bring, which may be a translation."""

    def below(path: str, places: Iterable[str]) -> bool:
        return any(PurePosixPath(path).is_relative_to(place) for place in places)

    paths = folder.files("chapters", MARKDOWN) or folder.files(".", MARKDOWN)
    if isinstance(file.chapters, tuple):
        return [path for path in folder.files(".", MARKDOWN) if below(path, file.chapters)]
    brought: list[str] = ["editions", "output"]
    for edition in (edition for edition in editions if edition.language):
        for chapter in edition.chapters or ():
            if isinstance(chapter, str):
                brought.append(chapter)
            elif chapter.action != "drop":
                brought.append(chapter.replacement or chapter.file)
    return [path for path in paths if not below(path, brought)]


def read_folder(folder: Folder, report: Report, base: "LoadedGame | None" = None) -> dict[str, Any]:
    """The fields of a LoadedGame that come from its own files."""
    main = _by_id(folder, (f"game{suffix}" for suffix in YAML if folder.exists(f"game{suffix}")))
    chapters: dict[tuple[str, str], str] = {}

    data = DataLoader(folder, report)

    def read(kind: type[_File], paths: Mapping[str, str]) -> dict[str, _File]:
        files = {}
        for id, path in paths.items():
            with report.collecting():
                files[id] = data.loaded(read_file(kind, folder.source(path), report))
        return files

    def read_parts(kind: type[_File], name: str) -> dict[str, _File]:
        files = read(kind, _files_in(folder, name, YAML))
        ids = {make_id(id): id for id in files}
        if not files and name in ("playbooks", "kinds"):
            return {}  # With no rules in it, such a folder holds plain chapters.
        for stem, path in _files_in(folder, name, MARKDOWN).items() if main or files else ():
            if make_id(stem) in ids or (main and stem.lower() not in ("readme", "index")):
                chapters[name, ids.get(make_id(stem), stem)] = path
                files.setdefault(ids.get(make_id(stem), stem), kind())
        return {id: files[id] for id in sorted(files, key=natural_key)}

    file = read(GameFile, main).get("game") or GameFile()
    genres, options = read_parts(GenreFile, "genres"), read_parts(OptionFile, "options")
    playbooks, kinds = read_parts(PlaybookFile, "playbooks"), read_parts(KindFile, "kinds")
    editions = read(EditionFile, _files_in(folder, "editions", YAML))
    if not file.language and (below := base_edition(base, [file])):
        file = file.with_keys(language=below.keys.language)
    if not file.language:
        # What is made depends on the guess, not on the chapters behind it, so these do not count as seen.
        aside = copy(folder)
        aside.seen = {}
        paths = _own_chapters(aside, file, editions.values()) if main else aside.files(".", MARKDOWN)
        file = file.with_keys(language=language_of(aside, paths))
    characters = {}
    for stem, path in _by_id(folder, folder.files("characters", YAML)).items():
        with report.collecting():
            told = len(report.problems)
            written = read_character_file(folder.source(path), report)
            if len(report.problems) == told and (problem := no_character(folder.source(path), written)):
                report.extend([replace(problem, severity="warning")])
            else:
                characters[make_id(stem)] = path, written
    if not (main or genres or options or playbooks or kinds or report.failed or folder.files(".", MARKDOWN)):
        hint = f"Name a folder with game.yaml or Markdown in it, or a bundled game: {', '.join(bundled_games())}."
        raise fault(f"there is no game in `{folder.root}`", hint=hint)
    return {
        "file": file,
        "genre_files": genres,
        "option_files": options,
        "playbook_files": playbooks,
        "kind_files": kinds,
        "edition_files": editions,
        "characters": characters,
        "part_chapters": chapters,
        "data_notes": frozenset(data.markdown),
    }
