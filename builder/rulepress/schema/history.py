"""All that one edition printed in one version. `publish` keeps it as JSON, which every later rulepress must read."""

from collections import Counter

from pydantic import BaseModel, ConfigDict, ValidationError

from rulepress.diagnostics import Position, fault

FORMAT = 1
PICTURE_WORDS = 150
"""The room that one takes."""


class _Stored(BaseModel):
    model_config = ConfigDict(frozen=True)


class Passage(_Stored):
    text: str
    heading: str = ""
    """The nearest above it, or the name of its entry or table."""
    chapter: str = ""
    """The id of its chapter. The cover and the title page have none."""
    page: int = 0
    turns: tuple[tuple[int, int], ...] = ()
    """If it goes on to other pages, the number of its first word on each, with that page."""
    picture: str = ""
    """A digest, if it is one."""
    columns: tuple[str, ...] = ()
    """Their headings, if it is a table's row."""
    emphasis: str = ""
    """A digit for each word up to the last that has any: the sum of 1 for bold, 2 for italic and 4 for struck out."""

    def page_at(self, word: int) -> int:
        return next((page for first, page in reversed(self.turns) if first <= word), self.page)


class RuleFact(_Stored):
    subject: str
    text: str
    scope: str = ""
    """The title of the genre, playbook or kind whose rules these are."""
    odds: dict[str, str] = {}
    """The average, or the chance of each outcome."""


class Record(_Stored):
    format: int
    title: str
    version: str = ""
    book: tuple[Passage, ...] = ()
    handouts: dict[str, tuple[Passage, ...]] = {}
    """By title, with the reference among them."""
    decks: dict[str, dict[str, str]] = {}
    """By its label and a card's name, the text on that card."""
    sheets: dict[str, str] = {}
    """By title, a digest of what it shows and works out."""
    rules: dict[str, RuleFact] = {}
    has_emphasis: bool = False
    """Early records do not say which words had any."""

    @property
    def page_words(self) -> dict[int, int]:
        """By the number of each page that its chapters have, about how many words it holds."""
        words: Counter[int] = Counter()
        for passage in self.book:
            if passage.chapter:
                words.update(
                    map(passage.page_at, range(PICTURE_WORDS if passage.picture else len(passage.text.split())))
                )
        return dict(words)

    def saved(self) -> bytes:
        return self.model_dump_json(exclude_defaults=True, indent=1).encode()


def read_record(data: bytes, name: str) -> Record:
    try:
        record = Record.model_validate_json(data)
    except ValidationError:
        hint = "Put back a copy of it, or name an older copy of the game's folder."
        raise fault("this record of a version is damaged", Position(name), hint) from None
    if record.format > FORMAT:
        raise fault("this record was written by a newer rulepress", Position(name), "Install a newer rulepress.")
    return record
