"""The kinds of unit in a rulebook. An order holds all of the text, so it can go to another process."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar

from rulepress.book.manuscript import Manuscript
from rulepress.book.units import Unit
from rulepress.game.fingerprint import rules_fingerprint
from rulepress.game.game import Edition
from rulepress.layout.engine import Page
from rulepress.layout.typesetter import Typesetter
from rulepress.pdf.forms.model import Form
from rulepress.source.files import digest

NOT_IN_THE_TEXT = (
    *("title", "titled", "subtitle", "description", "authors", "version", "copyright", "license", "credits", "isbn"),
    *("cover", "contents", "chapters", "chapter_changes", "reference", "tags", "pregens", "book_sheets"),
)
"""Keys that our own templates never use for a run of chapters. Editions that differ only in these share it."""


@dataclass(frozen=True)
class LaidUnit:
    """A unit's pages before they are written."""

    pages: Sequence[Page]
    form: Form | None = None


@dataclass(frozen=True)
class UnitOrder(ABC):
    book: Manuscript
    """Only as much of it as this unit prints."""
    first_page: int = field(default=1, kw_only=True)
    """Stays 1 unless its margin notes, or an author's styles, make the pages depend on their place."""

    is_decorated: ClassVar[bool] = True
    can_be_repainted: ClassVar[bool] = False
    """Whether our template for it writes the same HTML for an ink-saver."""

    @abstractmethod
    def lay_out(self, setter: Typesetter) -> LaidUnit: ...

    def fingerprint(self, edition: Edition, has_own_templates: bool) -> str:
        """Stands for all that decides its pages, apart from the game's files."""
        return digest(repr((self, edition.book)))

    @property
    def effort(self) -> int:
        """In words of running text."""
        return 300

    @property
    def side(self) -> str:
        """That of its first page, if it must be "left" or "right"."""
        return ""

    @property
    def continues(self) -> bool:
        """Whether its first page goes on with a chapter, and so has a running head."""
        return False


@dataclass(frozen=True)
class CoverUnit(UnitOrder):
    def lay_out(self, setter: Typesetter) -> LaidUnit:
        return LaidUnit(setter.cover(self.book))


@dataclass(frozen=True)
class HalfTitleUnit(UnitOrder):
    def lay_out(self, setter: Typesetter) -> LaidUnit:
        return LaidUnit(setter.half_title(self.book))


@dataclass(frozen=True)
class BlankUnit(UnitOrder):
    def lay_out(self, setter: Typesetter) -> LaidUnit:
        return LaidUnit(setter.blank_page(self.book))


@dataclass(frozen=True)
class BackCoverUnit(UnitOrder):
    def lay_out(self, setter: Typesetter) -> LaidUnit:
        return LaidUnit(setter.back_cover(self.book))


@dataclass(frozen=True)
class TitleUnit(UnitOrder):
    def lay_out(self, setter: Typesetter) -> LaidUnit:
        return LaidUnit(setter.title_page(self.book, self.first_page))


@dataclass(frozen=True)
class ContentsUnit(UnitOrder):
    can_be_repainted = True

    def lay_out(self, setter: Typesetter) -> LaidUnit:
        return LaidUnit(setter.contents(self.book, self.first_page))

    @property
    def effort(self) -> int:
        return 15 * len(self.book.contents)


@dataclass(frozen=True)
class TextUnit(UnitOrder):
    unit: Unit

    can_be_repainted = True

    def lay_out(self, setter: Typesetter) -> LaidUnit:
        return LaidUnit(setter.text(self.unit, self.book.title, self.first_page))

    def fingerprint(self, edition: Edition, has_own_templates: bool) -> str:
        if has_own_templates:
            return super().fingerprint(edition, has_own_templates)
        keys = {name: value for name, value in vars(edition.book).items() if name not in NOT_IN_THE_TEXT}
        return digest(repr((self.unit, self.first_page, keys)))

    @property
    def effort(self) -> int:
        return sum(block.words for block in self.unit.blocks)

    @property
    def side(self) -> str:
        return self.unit.blocks[0].side if self.unit.blocks else ""

    @property
    def continues(self) -> bool:
        # A picture may come before a chapter's title.
        return all(block.kind != "opener" for block in self.unit.blocks[:2])


@dataclass(frozen=True)
class PartUnit(TextUnit):
    on_the_right: bool

    @property
    def side(self) -> str:
        return "right" if self.on_the_right else ""


@dataclass(frozen=True)
class SheetUnit(UnitOrder):
    unit: Unit
    place: int
    """Among the book's sheets, from 1."""
    count: int

    is_decorated = False

    def lay_out(self, setter: Typesetter) -> LaidUnit:
        from rulepress.layout.sheet.design import bound_sheet  # Slow to import, and many books have no sheet.

        press, unit = setter.press, self.unit
        assert unit.sheet
        rules = press.edition.rules_of(unit.sheet)
        prefix = f"s{self.place}__" if self.count > 1 else ""
        sheet = bound_sheet(press, rules, prefix, unit.id or f"sheet-{self.place}")
        if unit.title:
            titles = [(min(2, self.count), unit.title)]
            if self.count > 1 and self.place == 1:
                titles.insert(0, (1, press.labels["character_sheets"]))
            sheet.pages[0].bookmarks = [(level, title, (0, 0), "open") for level, title in titles]
        return LaidUnit(sheet.pages, sheet.form)

    def fingerprint(self, edition: Edition, has_own_templates: bool) -> str:
        return digest(repr((self, edition.book, edition.id, rules_fingerprint(edition.game))))

    @property
    def effort(self) -> int:
        return 2000


def only_title(book: Manuscript) -> Manuscript:
    return replace(book, credits="", units=(), contents=(), index=())
