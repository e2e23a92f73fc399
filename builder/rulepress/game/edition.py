"""One edition of a game: what it prints, and its sets of rules."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from rulepress.diagnostics import Position, Problem, Report, RulepressError, fault
from rulepress.formula.conditions import Audience, ConditionWords, holds
from rulepress.formula.link import UnknownName
from rulepress.formula.values import make_id
from rulepress.game.collections import files_of
from rulepress.game.hidden_rows import RowHider
from rulepress.game.labels import load_labels
from rulepress.game.parts import PART_NOUNS, PartNoun, changes_for, known_id
from rulepress.rules.compile.whole import callable_ids, compile_rules
from rulepress.rules.model import Part, Rules, RulesKey
from rulepress.rules.rows.numbers import Notation
from rulepress.schema.book import Book
from rulepress.schema.files import BookSpec, CharacterFile, EditionFile
from rulepress.schema.merge import overlay, shared_with_kinds, without_idle_labels
from rulepress.schema.spec import RulesSpec
from rulepress.source.yaml import Text

if TYPE_CHECKING:
    from rulepress.game.game import LoadedGame

_RULE_KEYS = {*RulesSpec.spellings(), *(f"per_{noun}" for noun in PART_NOUNS)}


@dataclass(frozen=True, eq=False)
class Edition:
    id: str
    game: "LoadedGame"
    parent: str | None
    book: Book
    keys: BookSpec
    """Those that `book` is made from, as far as they are given."""
    parts: Mapping[PartNoun, Mapping[str, Part]]
    with_options: tuple[str, ...]
    files: tuple[EditionFile, ...] = ()
    base: "Edition | None" = None
    """The edition that a supplement rests on."""

    @property
    def genres(self) -> Mapping[str, Part]:
        return self.parts["genre"]

    @property
    def playbooks(self) -> Mapping[str, Part]:
        return self.parts["playbook"]

    @property
    def kinds(self) -> Mapping[str, Part]:
        return self.parts["kind"]

    @property
    def options(self) -> Mapping[str, Part]:
        return self.parts["option"]

    @cached_property
    def audience(self) -> Audience:
        """The words that `only` and `except` may name."""
        game = self.game
        parts = {str(noun): game.part_files(noun) for noun in PART_NOUNS}
        known: ConditionWords = {"tag": game.all_tags, **parts, "edition": [*game.editions, *self._base_editions()]}
        return Audience(
            {kind: set(words) for kind, words in known.items()},
            self._own_words(),
            lambda: (game.edition(id)._own_words() for id in game.editions),
        )

    def _own_words(self) -> ConditionWords:
        editions = [
            self.id,
            *(id for id, is_meant in self._base_editions().items() if is_meant and id not in self.game.editions),
        ]
        return {"tag": self.book.tags, **{str(noun): self.parts[noun] for noun in PART_NOUNS}, "edition": editions}

    def _base_editions(self) -> dict[str, bool]:
        """Those that the base's entries may name, and whether each holds. A word that is a tag too is the tag."""
        if not self.base:
            return {}
        below = self.base.audience
        others = {word for kind, words in below.known.items() if kind != "edition" for word in words}
        return {id: id in below.present["edition"] for id in below.known["edition"] if id not in others}

    @cached_property
    def _rules(self) -> dict[RulesKey, Rules]:
        return {}

    @property
    def character_files(self) -> Mapping[str, str]:
        printed = {(noun, make_id(id)) for noun in PART_NOUNS for id in self.parts[noun]}

        def fits(file: CharacterFile) -> bool:
            return all((noun, make_id(word)) in printed for noun, word in parts_named(file))

        return {id: path for id, (path, files) in self.game.characters.items() if all(map(fits, files))}

    def rules(
        self,
        genre: str | None = None,
        options: Iterable[str] = (),
        at: Position | None = None,
        *,
        playbook: str | None = None,
        kind: str | None = None,
    ) -> Rules:
        """With no genre or no playbook, only what all of them share. With no kind, a character's rules."""
        key = self._key(RulesKey(genre, tuple(options), playbook, kind), at)
        if key not in self._rules:
            self._rules[key] = self._shared_or_compiled(key)
        return self._rules[key]

    @cached_property
    def _rule_files(self) -> tuple[int, ...]:
        """Stands for the editions' files that change a rule."""
        own = tuple(id(file) for file in self.files if file.given().keys() & _RULE_KEYS)
        return (*self.base._rule_files, *own) if self.base else own

    def _shared_or_compiled(self, key: RulesKey) -> Rules:
        made = self.game.compiled.setdefault((key, self._rule_files, self._words), [])
        for decisions, rules in made:
            if all(holds(words, self.audience, words.at) == held for words, held in decisions.items()):
                return rules
        hider = RowHider(self.audience)
        made.append((hider.decisions, self._compile(key, self.merged(key, hider))))
        return made[-1][1]

    def rules_of(self, key: RulesKey) -> Rules:
        return self.rules(key.genre, key.options, playbook=key.playbook, kind=key.kind)

    def _key(self, asked: RulesKey, at: Position | None) -> RulesKey:
        """With ids as the files spell them, and with the kind and genre that a playbook implies."""
        genre = known_id(asked.genre, self.genres, "genre", at) if asked.genre else None
        playbook = known_id(asked.playbook, self.playbooks, "playbook", at) if asked.playbook else None
        kind = known_id(asked.kind, self.kinds, "kind", at) if asked.kind else None
        wanted = {known_id(option, self.options, "option", at) for option in asked.options}
        word = asked.playbook or asked.kind
        at = word.at if isinstance(word, Text) else at
        if playbook and kind and self.playbooks[playbook].kind != kind:
            hint = "Leave out the kind: a playbook brings its own."
            raise fault(f"`{playbook}` is no playbook of the kind `{kind}`", at, hint)
        kind = self.playbooks[playbook].kind if playbook else kind
        for part in self._own_parts(playbook, kind):
            if not part.suits(genre):
                raise fault(f"the genre `{genre}` has no `{part.id}`", at, f"It is for: {', '.join(part.genres)}.")
            if len(printed := [id for id in part.genres if id in self.genres]) == 1:
                genre = printed[0]
        return RulesKey(genre, tuple(option for option in self.options if option in wanted), playbook, kind)

    def _own_parts(self, playbook: str | None, kind: str | None) -> list[Part]:
        return [parts[id] for parts, id in ((self.playbooks, playbook), (self.kinds, kind)) if id]

    def genres_with(self, playbook: str | None, kind: str | None, at: Position | None = None) -> list[str | None]:
        """The genres that have this playbook and kind, or else just None."""
        key = self._key(RulesKey(playbook=playbook, kind=kind), at)
        parts = self._own_parts(key.playbook, key.kind)
        return [genre for genre in self.genres if all(part.suits(genre) for part in parts)] or [None]

    def playbook_keys(self, key: RulesKey) -> list[RulesKey]:
        """A key for each playbook that could complete this one. If it has one, or there are none, just itself."""
        fitting = [id for id, part in self.playbooks.items() if part.kind == key.kind and part.suits(key.genre)]
        return [replace(key, playbook=id) for id in fitting] if fitting and not key.playbook else [key]

    def playbook_rules(self, rules: Rules) -> list[Rules]:
        return [self.rules_of(key) for key in self.playbook_keys(rules.key)]

    def kinds_in(self, genre: str | None) -> list[str | None]:
        """None, which stands for characters, and each kind that the genre has."""
        return [None, *(id for id, part in self.kinds.items() if part.suits(genre))]

    def character_rules(
        self,
        genre: str | None = None,
        options: Iterable[str] = (),
        *,
        playbook: str | None = None,
        kind: str | None = None,
    ) -> Rules:
        """The rules of a new character: the only genre if none is named, and `options` beside the edition's own."""
        if not genre and len(genres := self.genres_with(playbook, kind)) > 1:
            listed = ", ".join(map(str, genres))
            raise fault("this game has several genres", hint=f"Choose one with --genre: {listed}.")
        if not (playbook or kind or self.game.has_characters):
            hint = "Add `attributes` to game.yaml, or start from `rulepress new`."
            hint = f"Choose something else with --kind: {', '.join(self.kinds)}." if self.kinds else hint
            raise fault(f"`{self.game.id}` has no rules for making a character", hint=hint)
        return self.shared_rules(genre, options, playbook=playbook, kind=kind)

    def shared_rules(
        self,
        genre: str | None = None,
        options: Iterable[str] = (),
        *,
        playbook: str | None = None,
        kind: str | None = None,
    ) -> Rules:
        """As `character_rules`, but with several genres and none named, what they share."""
        only = next(iter(self.genres)) if len(self.genres) == 1 else None
        return self.rules(genre or only, (*self.with_options, *options), playbook=playbook, kind=kind)

    def theme_of(self, key: RulesKey) -> str:
        parts = [*self._own_parts(key.playbook, key.kind), *([self.genres[key.genre]] if key.genre else [])]
        return next((part.theme for part in parts if part.theme), self.book.theme)

    def titles_of(self, key: RulesKey) -> dict[PartNoun, str]:
        """Of its genre, kind and playbook, as far as it has them."""
        return {noun: self.parts[noun][id].title for noun, id in _ids_in(key) if noun != "option"}

    def merged(self, key: RulesKey, hider: RowHider | None = None) -> RulesSpec:
        return (hider or RowHider(self.audience)).shown(overlay(layer for layer, _ in self._layers(key)))

    def _layers(self, key: RulesKey) -> list[tuple[RulesSpec, bool]]:
        """From the bottom up, each with whether it is written for this key's own kind or playbook."""
        layers = self.base._layers(key) if self.base else []

        def add(layer: RulesSpec, noun: PartNoun | None = None) -> None:
            own = noun in ("playbook", "kind")
            layers.append((shared_with_kinds(layer) if key.kind and not own else layer, own))

        def add_changes(file: RulesSpec) -> None:
            add(without_idle_labels(file, overlay(layer for layer, _ in layers), self.game.character_parts))

        if self.base:
            add_changes(self.game.file)
        else:
            add(self.game.file)
        for noun, id in _ids_in(key):
            if part := self.game.own_files(noun).get(id):
                add(part, noun)
        for file in self.files:
            add_changes(file)
            for noun, id in _ids_in(key):
                if changes := changes_for(file, noun).get(make_id(id)):
                    add(changes, noun)
        return layers

    @cached_property
    def _notation(self) -> Notation:
        """A number is read in the language of the file that it is typed in, so a translation changes none."""
        translated: dict[str, str] = {}
        own = language = self.game.file.language or "en"
        if self.base:
            beneath = self.base._notation
            files = {file for layer in self.base.game.layers() for file in files_of(layer)}
            translated = dict.fromkeys(files, beneath.language) | dict(beneath.translated)
        for file in self.files:
            own = file.language or own
            overlays = (changes for noun in PART_NOUNS for changes in changes_for(file, noun).values())
            for layer in (file, *overlays) if own != language else ():
                translated |= dict.fromkeys(files_of(layer), own)
        return Notation(language, translated)

    @cached_property
    def _words(self) -> frozenset[tuple[str, str]]:
        """The labels that formulas are printed in. Their faults are told when the book is made."""
        return frozenset(load_labels(self.book, Report()).items())

    def _compile(self, key: RulesKey, spec: RulesSpec) -> Rules:
        lacks_genre = not key.genre and bool(self.game.genre_files)
        lacks_playbook = not key.playbook and key.kind in self.game.kinds_with_playbooks
        own = {id for layer, is_own in self._layers(key) if is_own for id in callable_ids(layer)}
        borrowed = frozenset(callable_ids(spec)) - own if key.kind else frozenset[str]()
        try:
            rules = compile_rules(
                spec,
                dict(self._words),
                lacks_genre or lacks_playbook,
                tuple(self.game.layers()),
                borrowed,
                self._notation,
            )
        except RulepressError as error:
            raise RulepressError(_placed(problem, key) for problem in error.problems) from None
        return replace(rules, genre=key.genre, options=key.options, playbook=key.playbook, kind=key.kind)


def parts_named(file: CharacterFile) -> Iterator[tuple[PartNoun, Text]]:
    singles: dict[PartNoun, Text | None] = {"genre": file.genre, "playbook": file.playbook, "kind": file.kind}
    yield from ((noun, word) for noun, word in singles.items() if word)
    yield from (("option", word) for word in file.options or ())


def _ids_in(key: RulesKey) -> Iterator[tuple[PartNoun, str]]:
    """In the order in which they are laid over the game."""
    singles: dict[PartNoun, str | None] = {"genre": key.genre, "kind": key.kind, "playbook": key.playbook}
    yield from ((noun, id) for noun, id in singles.items() if id)
    yield from (("option", id) for id in key.options)


def _placed(problem: Problem, key: RulesKey) -> Problem:
    """A shared formula may name what only some genres, kinds or playbooks have."""
    if not isinstance(problem, UnknownName):
        return problem
    file = Path(problem.at.file).stem if problem.at else ""
    parts = [(noun, id) for noun, id in _ids_in(key) if noun != "option"]
    hint = problem.hint
    if places := [f"the {noun} `{id}`" for noun, id in parts if id != file]:
        hint += f" This is in {' and '.join(places)}."
    if key.kind:
        hint += " A kind has none of a character's values."
    return replace(problem, hint=hint)
