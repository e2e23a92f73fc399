"""A game's files, read and validated, and the editions that they make."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from rulepress.diagnostics import Position, Problem, Report, RulepressError, fault, nearest
from rulepress.formula.conditions import Audience, ConditionWords, holds
from rulepress.formula.link import UnknownName
from rulepress.formula.values import make_id
from rulepress.game.collections import condition_words, without_hidden
from rulepress.game.language_guess import check_direction, language_of
from rulepress.game.loading import read_folder
from rulepress.rules.check.slips import check_new_ids
from rulepress.rules.compile.whole import compile_rules, value_ids
from rulepress.rules.model import Part, Rules
from rulepress.schema.book import Book
from rulepress.schema.book_keys import book_of
from rulepress.schema.files import CharacterFile, EditionFile, GameFile, GenreFile, OptionFile, theme_named
from rulepress.schema.merge import check_removal, merge, overlay, without_idle_labels
from rulepress.schema.paper import Paper
from rulepress.schema.spec import RulesSpec
from rulepress.source.files import Folder
from rulepress.source.games import locate
from rulepress.source.yaml import Text

STANDARD = "standard"


def known_id(word: str, known: Iterable[str], noun: str, at: Position | None = None) -> str:
    """The id that a word means, whatever its letter case and dashes."""
    ids = {make_id(id): id for id in known}
    if make_id(word) not in ids:
        at = word.at if isinstance(word, Text) else at
        raise fault(f"there is no {noun} `{word}`", at, nearest(word, ids.values(), f"{noun}s"))
    return ids[make_id(word)]


@dataclass(frozen=True, eq=False, kw_only=True)
class LoadedGame:
    id: str
    folder: Folder
    single: str | None = None
    """The path in `folder`, when the game is one Markdown file."""
    file: GameFile = field(default_factory=GameFile.model_construct)
    genre_files: Mapping[str, GenreFile] = field(default_factory=dict)
    option_files: Mapping[str, OptionFile] = field(default_factory=dict)
    edition_files: Mapping[str, EditionFile] = field(default_factory=dict)
    characters: Mapping[str, tuple[str, list[CharacterFile]]] = field(default_factory=dict)
    """By id, each file's path and what it holds."""
    part_chapters: Mapping[tuple[str, str], str] = field(default_factory=dict)
    """By ("genres" or "options", id)."""
    data_notes: frozenset[str] = frozenset()
    """The Markdown files that collections read, which are not chapters."""
    compiled: dict[object, Rules] = field(default_factory=dict, repr=False)
    """Editions that change no rule share their parent's."""

    @property
    def editions(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys([STANDARD, *self.edition_files]))

    @property
    def all_genres(self) -> frozenset[str]:
        return frozenset(self.genre_files)

    @property
    def all_options(self) -> frozenset[str]:
        return frozenset(self.option_files)

    @property
    def all_tags(self) -> frozenset[str]:
        return frozenset(str(tag) for file in (self.file, *self.edition_files.values()) for tag in file.tags or ())

    @property
    def has_rules(self) -> bool:
        return any(layer.model_fields_set & set(RulesSpec.spellings()) for layer in self.layers())

    @property
    def has_characters(self) -> bool:
        """Whether there is a character to make a sheet for."""
        return any(value_ids(layer) for layer in self.layers())

    @cached_property
    def entry_conditions(self) -> tuple[Text, ...]:
        return condition_words(self.layers())

    def layers(self) -> Iterator[RulesSpec]:
        yield from (self.file, *self.genre_files.values(), *self.option_files.values())
        for file in self.edition_files.values():
            yield from (file, *file.per_genre.values(), *file.per_option.values())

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
    ) -> "Edition":
        line = self.lineage(known_id(id, self.editions, "edition"))
        files = tuple(self.edition_files[name] for name in line if name in self.edition_files)
        book, keys = book_of(self.id, (self.file, *files), paper, columns, theme)
        forced = theme_named(theme) if theme else None
        genres = self._parts("genre", keys.genres, files, book.theme, forced)
        options = self._parts("option", keys.options, files, book.theme, forced)
        used = {known_id(word, self.option_files, "option"): word for word in keys.with_ or ()}
        for option, word in used.items():
            if option not in options and (files[-1] if files else self.file).with_:
                raise fault(f"`{word}` is not among the options that are printed", word.at, "Add it to `options`.")
        with_options = tuple(option for option in options if option in used)
        return Edition(line[-1], self, line[-2] if len(line) > 1 else None, book, genres, options, with_options, files)

    def _parts(
        self, noun: str, listed: Iterable[Text] | None, files: tuple[EditionFile, ...], theme: str, forced: str | None
    ) -> dict[str, Part]:
        own: Mapping[str, OptionFile] = self.genre_files if noun == "genre" else self.option_files
        parts = {}
        ids = [known_id(word, own, noun) for word in listed or ()]
        # game.yaml only puts them in order, so a new file is never left out unnoticed.
        chosen = any(getattr(file, f"{noun}s") is not None for file in files)
        for id in ids if chosen else dict.fromkeys([*ids, *own]):
            keys = merge(GenreFile.model_construct(), own[id])
            for file in files:
                keys = keys.model_copy(update={"theme": file.theme}) if file.theme else keys
                changes: Mapping[str, OptionFile] = file.per_genre if noun == "genre" else file.per_option
                keys = merge(keys, changes[make_id(id)]) if make_id(id) in changes else keys
            title = keys.title or (id.replace("-", " ").replace("_", " ").title() if id.islower() else id)
            chapter = self.part_chapters.get((f"{noun}s", id))
            parts[id] = Part(id, str(title), str(keys.description or ""), chapter, forced or keys.theme or theme)
        return parts


@dataclass(frozen=True, eq=False)
class Edition:
    id: str
    game: LoadedGame
    parent: str | None
    book: Book
    genres: Mapping[str, Part]
    options: Mapping[str, Part]
    with_options: tuple[str, ...]
    files: tuple[EditionFile, ...] = ()

    @cached_property
    def audience(self) -> Audience:
        """The words that `only` and `except` may name."""
        game = self.game
        known = {"tag": game.all_tags, "option": game.all_options, "genre": game.all_genres, "edition": game.editions}
        return Audience(
            {kind: set(words) for kind, words in known.items()},
            self._own_words(),
            lambda: (game.edition(id)._own_words() for id in game.editions),
        )

    def _own_words(self) -> ConditionWords:
        return {"tag": self.book.tags, "option": self.options, "genre": self.genres, "edition": [self.id]}

    @cached_property
    def _met(self) -> frozenset[str]:
        """The conditions of entries that hold here. They decide the rules as much as the files do."""
        return frozenset(words for words in self.game.entry_conditions if holds(words, self.audience, words.at))

    @property
    def character_files(self) -> Mapping[str, str]:
        genres, options = set(map(make_id, self.genres)), set(map(make_id, self.options))

        def fits(file: CharacterFile) -> bool:
            return (not file.genre or make_id(file.genre) in genres) and options >= set(
                map(make_id, file.options or ())
            )

        return {id: path for id, (path, files) in self.game.characters.items() if all(map(fits, files))}

    def rules(self, genre: str | None = None, options: Iterable[str] = (), at: Position | None = None) -> Rules:
        """With no genre, only what all genres share."""
        genre = known_id(genre, self.genres, "genre", at) if genre else None
        wanted = {known_id(option, self.options, "option", at) for option in options}
        chosen = tuple(option for option in self.options if option in wanted)
        rule_keys = {*RulesSpec.spellings(), "per_genre", "per_option"}
        key = genre, chosen, self._met, tuple(id(file) for file in self.files if file.model_fields_set & rule_keys)
        if key not in self.game.compiled:
            self.game.compiled[key] = self._compile(genre, chosen)
        return self.game.compiled[key]

    def character_rules(self, genre: str | None = None, options: Iterable[str] = ()) -> Rules:
        """The rules of a new character: the only genre if none is named, and `options` beside the edition's own."""
        if not genre and len(self.genres) > 1:
            raise fault("this game has several genres", hint=f"Choose one with --genre: {', '.join(self.genres)}.")
        if not self.game.has_characters:
            hint = "Add `attributes` to game.yaml, or start from `rulepress new`."
            raise fault(f"`{self.game.id}` has no rules for making a character", hint=hint)
        return self.shared_rules(genre, options)

    def shared_rules(self, genre: str | None = None, options: Iterable[str] = ()) -> Rules:
        """As `character_rules`, but with several genres and none named, what they share."""
        only = next(iter(self.genres)) if len(self.genres) == 1 else None
        return self.rules(genre or only, (*self.with_options, *options))

    def merged(self, genre: str | None, options: tuple[str, ...]) -> RulesSpec:
        layers: list[RulesSpec] = [self.game.file, *([self.game.genre_files[genre]] if genre else [])]
        layers += [self.game.option_files[option] for option in options]
        parts = [*self.game.genre_files.values(), *self.game.option_files.values()]
        for file in self.files:
            changes = [file.per_genre.get(make_id(genre or "")), *(file.per_option.get(make_id(id)) for id in options)]
            layers += [without_idle_labels(file, overlay(layers), parts), *filter(None, changes)]
        return without_hidden(overlay(layers), self._met.__contains__)

    def _compile(self, genre: str | None, options: tuple[str, ...]) -> Rules:
        lenient = not genre and bool(self.game.genre_files)
        try:
            rules = compile_rules(self.merged(genre, options), lenient, tuple(self.game.layers()))
        except RulepressError as error:
            raise RulepressError(_in_genre(problem, genre) for problem in error.problems) from None
        return replace(rules, genre=genre, options=options)


def _in_genre(problem: Problem, genre: str | None) -> Problem:
    """A shared formula may name what only some genres have."""
    if not genre or not isinstance(problem, UnknownName) or (problem.at and Path(problem.at.file).stem == genre):
        return problem
    return replace(problem, hint=f"{problem.hint} This is in the genre `{genre}`.")


def load_game(where: str | Path, report: Report) -> LoadedGame:
    """`where` is a folder, one Markdown file or the name of a bundled game. Warnings go to `report`."""
    path = locate(where)
    if path.is_file():
        file = GameFile.model_construct(language=language_of(folder := Folder(path.parent), [path.name]))
        check_direction(file.language, report)
        return LoadedGame(id=path.stem, folder=folder, single=path.name, file=file)
    return load_folder(path.resolve().name or "game", Folder(path), report)


def load_folder(id: str, folder: Folder, report: Report) -> LoadedGame:
    found = Report()
    try:
        game = LoadedGame(id=id, folder=folder, **read_folder(folder, found))
        found.stop_on_errors()
        _check_references(game, found)
        found.stop_on_errors()
    finally:
        report.extend(problem for problem in found.problems if problem.severity == "warning")
    return game


def _check_references(game: LoadedGame, report: Report) -> None:
    named: list[tuple[Text, Iterable[str], str]] = []
    for file in game.edition_files.values():
        named += [(changes.key, game.genre_files, "genre") for changes in file.per_genre.values()]
        named += [(changes.key, game.option_files, "option") for changes in file.per_option.values()]
    for character in (character for _, characters in game.characters.values() for character in characters):
        named += [(character.genre, game.genre_files, "genre")] if character.genre else []
        named += [(option, game.option_files, "option") for option in character.options or ()]
    for word, known, noun in named:
        with report.collecting():
            known_id(word, known, noun)
    for book in (game.file, *game.edition_files.values()):
        check_direction(book.language, report)
    for layer in game.layers():
        if layer is not game.file:
            check_new_ids(game.file, layer, report)
        for path in layer.remove or ():
            with report.collecting():
                check_removal(path, (other for other in game.layers() if other is not layer))
