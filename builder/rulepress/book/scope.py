"""All that a chapter can see while it is read."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from rulepress.book.model import ChangeMarks, CitedBook
from rulepress.book.order import ChapterFile
from rulepress.book.printed_formulas import Values
from rulepress.diagnostics import Report
from rulepress.game.characters import read_characters
from rulepress.game.game import Edition
from rulepress.game.geometry import Geometry
from rulepress.rules.model import Character, Rules
from rulepress.source.files import Source


@dataclass(frozen=True)
class Setting:
    """What is the same for every chapter of a book."""

    edition: Edition
    geometry: Geometry
    labels: Mapping[str, str]
    seed: int = 1
    progress: Callable[[str, float], None] = field(default=lambda task, done: None, compare=False)
    cited_books: Callable[[], Sequence[CitedBook]] | None = field(default=None, compare=False)
    """Gives those that a supplement is based on, the nearest first."""
    change_marks: ChangeMarks = ()


@dataclass
class Scope:
    setting: Setting
    source: Source
    genre: str | None = None
    option: str | None = None
    report: Report = field(default_factory=Report)
    overlays: list[tuple[range, str, str]] = field(default_factory=list)
    """The lines that are only for one genre, playbook, kind or option, with that word and its id."""
    playbook: str | None = None
    kind: str | None = None
    forced_rules: Rules | None = None
    """Those that a directive asks for, in the entries that it prints."""
    is_named: bool = False
    """The edition lists this very file."""
    _also: tuple[str, ...] = ()
    _characters: dict[str, Character] = field(default_factory=dict)

    @classmethod
    def of(cls, file: ChapterFile, source: Source, setting: Setting) -> "Scope":
        return cls(
            setting, source, file.genre, file.option, playbook=file.playbook, kind=file.kind, is_named=file.is_named
        )

    @property
    def edition(self) -> Edition:
        return self.setting.edition

    @property
    def language(self) -> str:
        return self.edition.book.language

    @cached_property
    def options(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys([*self.edition.with_options, *filter(None, [self.option]), *self._also]))

    @cached_property
    def rules(self) -> Rules:
        return self.forced_rules or self.edition.rules(self.genre, self.options, playbook=self.playbook, kind=self.kind)

    def on_line(self, line: int) -> "Scope":
        """Text that is only for one genre, playbook, kind or option sees its rules."""
        around = [(kind, id) for lines, kind, id in self.overlays if line in lines]
        genre = self.genre or next((id for kind, id in around if kind == "genre"), None)
        options = tuple(id for noun, id in around if noun == "option")
        playbook, kind = self.playbook, self.kind
        for noun, id in around:
            if noun == "kind" and not playbook:
                kind = kind or id
            elif noun == "playbook" and not playbook and kind in (None, self.edition.playbooks[id].kind):
                playbook = id
        return replace(self, genre=genre, playbook=playbook, kind=kind, _also=options)

    def values_for(self, rules: Rules) -> Values:
        book = self.edition.book
        words = {"title": book.title, "subtitle": book.subtitle, "version": book.version}
        return Values(rules, words, self.character, self.report)

    def character(self, id: str) -> Character | None:
        if id not in self._characters and (path := self.edition.character_files.get(id)):
            source = self.edition.game.folder.source(path)
            for character in read_characters(self.edition, source, self.report, self.setting.seed)[:1]:
                self._characters[id] = character
        return self._characters.get(id)
