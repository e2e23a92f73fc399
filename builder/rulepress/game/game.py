"""A game's files, read and validated, and the editions that they make."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from rulepress.diagnostics import Report, fault
from rulepress.formula.values import make_id
from rulepress.game.edition import Edition, parts_named
from rulepress.game.language_guess import check_direction, language_of
from rulepress.game.loading import read_folder
from rulepress.game.parts import PART_NOUNS, PartNoun, changes_for, known_id, printed_parts
from rulepress.game.supplements import base_edition, inherited_keys, laid_over
from rulepress.rules.check.lint import check_new_ids
from rulepress.rules.compile.sheet import value_ids
from rulepress.rules.model import Rules
from rulepress.schema.book_keys import book_of
from rulepress.schema.files import (
    CharacterFile,
    EditionFile,
    GameFile,
    GenreFile,
    KindFile,
    OptionFile,
    PlaybookFile,
    theme_named,
)
from rulepress.schema.idle import check_idle_keys
from rulepress.schema.merge import check_removal, shared_with_kinds
from rulepress.schema.paper import Paper
from rulepress.schema.spec import RulesSpec
from rulepress.source.files import Folder
from rulepress.source.games import locate
from rulepress.source.stack import open_folder
from rulepress.source.yaml import Text

__all__ = ["STANDARD", "Edition", "LoadedGame", "load_folder", "load_game"]

STANDARD = "standard"


@dataclass(frozen=True, eq=False, kw_only=True)
class LoadedGame:
    id: str
    folder: Folder
    single: str | None = None
    """The path in `folder`, when the game is one Markdown file."""
    file: GameFile = field(default_factory=GameFile)
    genre_files: Mapping[str, GenreFile] = field(default_factory=dict)
    option_files: Mapping[str, OptionFile] = field(default_factory=dict)
    playbook_files: Mapping[str, PlaybookFile] = field(default_factory=dict)
    kind_files: Mapping[str, KindFile] = field(default_factory=dict)
    edition_files: Mapping[str, EditionFile] = field(default_factory=dict)
    characters: Mapping[str, tuple[str, list[CharacterFile]]] = field(default_factory=dict)
    """By id, each file's path and what it holds."""
    part_chapters: Mapping[tuple[str, str], str] = field(default_factory=dict)
    """By the folder, such as "genres", and the id."""
    data_notes: frozenset[str] = frozenset()
    """The Markdown files that collections read, which are not chapters."""
    base: "LoadedGame | None" = None
    """The game that this is a supplement for. The fields above then hold its parts and characters too."""
    own_parts: Mapping[str, Mapping[str, OptionFile]] = field(default_factory=dict)
    """By the noun and the id, a supplement's own files for parts."""
    compiled: dict[object, list[tuple[dict[Text, bool], Rules]]] = field(default_factory=dict, repr=False)
    """Editions that change no rule share their parent's, if they agree on the conditions that it was made under."""

    @property
    def editions(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys([STANDARD, *self.edition_files]))

    @property
    def all_genres(self) -> frozenset[str]:
        return frozenset(self.genre_files)

    @property
    def all_tags(self) -> frozenset[str]:
        own = frozenset(str(tag) for file in (self.file, *self.edition_files.values()) for tag in file.tags or ())
        return own | self.base.all_tags if self.base else own

    @property
    def has_rules(self) -> bool:
        return any(layer.given().keys() & set(RulesSpec.spellings()) for layer in self.layers())

    @property
    def has_characters(self) -> bool:
        """Whether there is a character to make a sheet for."""
        of_kinds = {id(layer) for layer in self.kind_layers()}
        return any(value_ids(layer) for layer in self.layers() if id(layer) not in of_kinds)

    @cached_property
    def kinds_with_playbooks(self) -> set[str | None]:
        """None stands for characters."""
        return {file.kind and known_id(file.kind, self.kind_files, "kind") for file in self.playbook_files.values()}

    @cached_property
    def character_parts(self) -> list[RulesSpec]:
        playbooks = (file for file in self.playbook_files.values() if not file.kind)
        return [*self.genre_files.values(), *playbooks, *self.option_files.values()]

    def part_files(self, noun: PartNoun) -> Mapping[str, OptionFile]:
        files: Mapping[str, OptionFile] = getattr(self, f"{noun}_files")
        return files

    def own_files(self, noun: PartNoun) -> Mapping[str, OptionFile]:
        return self.own_parts[noun] if self.base else self.part_files(noun)

    def layers(self) -> Iterator[RulesSpec]:
        yield from self.base.layers() if self.base else ()
        yield from self.own_layers()

    def own_layers(self) -> Iterator[RulesSpec]:
        yield self.file
        for noun in PART_NOUNS:
            yield from self.own_files(noun).values()
        for file in self.edition_files.values():
            yield file
            for noun in PART_NOUNS:
                yield from changes_for(file, noun).values()

    def kind_layers(self) -> Iterator[RulesSpec]:
        """Those that are written for a kind, and not for characters."""
        yield from self.base.kind_layers() if self.base else ()
        playbooks = {make_id(id) for id, file in self.playbook_files.items() if file.kind}
        yield from self.own_files("kind").values()
        yield from (file for id, file in self.own_files("playbook").items() if make_id(id) in playbooks)
        for file in self.edition_files.values():
            yield from file.per_kind.values()
            yield from (changes for id, changes in file.per_playbook.items() if id in playbooks)

    def lineage(self, id: str) -> list[str]:
        """The editions from `standard` down to this one."""
        line = [id]
        while True:
            parent = self.edition_files[line[0]].extends if line[0] in self.edition_files else None
            if line[0] == STANDARD and not parent:
                return line
            line.insert(0, known_id(parent or STANDARD, self.editions, "edition"))
            if line[0] in line[1:]:
                cycle = " → ".join(reversed(line))
                at = parent.at if parent else self.edition_files[STANDARD].key.at
                raise fault(f"editions extend each other in a circle: {cycle}", at, "Remove one `extends`.")

    def edition(
        self,
        id: str = STANDARD,
        *,
        paper: Paper | str | None = None,
        columns: int | None = None,
        theme: str | None = None,
    ) -> Edition:
        line = self.lineage(known_id(id, self.editions, "edition"))
        files = tuple(self.edition_files[name] for name in line if name in self.edition_files)
        base = base_edition(self.base, (self.file, *files))
        inherited = [inherited_keys(base, self.file)] if base else []
        book, keys = book_of(self.id, (*inherited, self.file, *files), paper, columns, theme)
        forced = theme_named(theme) if theme else None
        parts = printed_parts(self, keys, files, book.theme, forced, base)
        options = parts["option"]
        used = {known_id(word, self.option_files, "option"): word for word in keys.with_ or ()}
        for option, word in used.items():
            if option not in options and (files[-1] if files else self.file).with_:
                raise fault(f"`{word}` is not among the options that are printed", word.at, "Add it to `options`.")
        with_options = tuple(option for option in options if option in used)
        parent = line[-2] if len(line) > 1 else None
        return Edition(line[-1], self, parent, book, keys, parts, with_options, files, base)


def load_game(where: str | Path, report: Report) -> LoadedGame:
    """`where` is a folder, one Markdown file or the name of a bundled game. Warnings go to `report`."""
    path = locate(where)
    if path.is_file():
        file = GameFile(language=language_of(folder := Folder(path.parent), [path.name]))
        check_direction(file.language, report)
        return LoadedGame(id=path.stem, folder=folder, single=path.name, file=file)
    return load_folder(path.resolve().name or "game", open_folder(path), report)


def load_folder(id: str, folder: Folder, report: Report) -> LoadedGame:
    found = Report()
    try:
        base = _load_base(folder)
        game = LoadedGame(id=id, folder=folder, **read_folder(folder, found, base))
        game = laid_over(game, base) if base else game
        found.stop_on_errors()
        _check_references(game, found)
        found.stop_on_errors()
    finally:
        report.extend(problem for problem in found.problems if problem.severity == "warning")
    return game


def _load_base(folder: Folder) -> LoadedGame | None:
    """Its warnings are for its own author."""
    if not folder.base:
        return None
    with folder.reading_base():
        return load_folder(folder.base.root.resolve().name, folder.base, Report())


def _check_references(game: LoadedGame, report: Report) -> None:
    named: list[tuple[PartNoun, Text]] = []
    for file in game.edition_files.values():
        named += [(noun, changes.key) for noun in PART_NOUNS for changes in changes_for(file, noun).values()]
    for _, characters in game.characters.values():
        named += [part for character in characters for part in parts_named(character)]
    named += [("kind", playbook.kind) for playbook in game.playbook_files.values() if playbook.kind]
    for noun, word in named:
        with report.collecting():
            known_id(word, game.part_files(noun), noun)
    for book in (game.file, *game.edition_files.values()):
        check_direction(book.language, report)
    check_idle_keys(game.layers(), report)
    if game.file.remove and not game.base:
        hint = "It takes things away from game.yaml, so it belongs in a genre, playbook, option or edition."
        report.error("`remove` does nothing here", game.file.remove[0].at, hint)
    of_kinds = {id(layer) for layer in game.kind_layers()}
    for layer in game.own_layers():
        for beneath in (game.file, *([game.base.file] if game.base else [])):
            if layer is not beneath:
                check_new_ids(beneath, shared_with_kinds(layer) if id(layer) in of_kinds else layer, report)
        for path in layer.remove or ():
            with report.collecting():
                check_removal(path, (other for other in game.layers() if other is not layer))
