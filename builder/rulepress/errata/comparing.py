"""All that has changed between two records of an edition."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from rulepress.errata.edits import ELLIPSIS, Edit, WordRun, edits_between
from rulepress.schema.history import Passage, Record

PHRASE = 4
"""In words. Sharing this many in a row with a secret makes a passage part of it."""


class Shift(NamedTuple):
    what: str
    before: str
    after: str


@dataclass(frozen=True)
class RuleChange:
    subject: str
    before: str
    after: str
    odds: tuple[Shift, ...]


@dataclass(frozen=True)
class Errata:
    title: str
    old_version: str
    new_version: str
    rules: list[RuleChange]
    book: list[Edit]
    others: dict[str, list[Edit]]
    """By title, the handouts, the reference and the decks that have changed."""
    reprints: dict[str, list[str]]
    """By title, what to print again. A deck has the names of its cards."""

    @property
    def is_empty(self) -> bool:
        return not (self.rules or self.book or self.others or self.reprints)


def errata_between(old: Record, new: Record, others: Callable[[], Iterable[Record]] = tuple) -> Errata:
    """`others` gives the editions that have tags which this one lacks. What only they print now is not quoted."""
    if not old.has_emphasis:
        new = _without_emphasis(new)
    secrets = _Secrets(new, others)
    changed: dict[str, list[Edit]] = {}
    reprints: dict[str, list[str]] = {}
    for title, passages in new.handouts.items():
        if edits := edits_between(old.handouts.get(title, ()), passages):
            reprints[title] = []
            changed |= {title: edits} if title in old.handouts else {}
    for label, cards in new.decks.items():
        before = old.decks.get(label, {})
        if names := [name for name, text in cards.items() if before.get(name) != text]:
            reprints[label] = names if label in old.decks else []
        if edits := list(_card_edits(before, cards)):
            changed[label] = edits
    reprints |= {title: [] for title, digest in new.sheets.items() if old.sheets.get(title) != digest}
    book = list(map(secrets.kept_out_of, edits_between(old.book, new.book)))
    changed = {title: list(map(secrets.kept_out_of, edits)) for title, edits in changed.items()}
    return Errata(new.title, old.version, new.version, _rule_changes(old, new), book, changed, reprints)


def _without_emphasis(record: Record) -> Record:
    def plain(passages: Iterable[Passage]) -> tuple[Passage, ...]:
        return tuple(passage.model_copy(update={"emphasis": ""}) for passage in passages)

    handouts = {title: plain(passages) for title, passages in record.handouts.items()}
    return record.model_copy(update={"book": plain(record.book), "handouts": handouts})


def _card(name: str, text: str) -> Passage:
    return Passage(text=text or name, heading=name)


def _card_edits(old: Mapping[str, str], new: Mapping[str, str]) -> Iterator[Edit]:
    """A new card is only to be printed, and one that is gone is only named."""
    for name, text in old.items():
        if name not in new:
            yield Edit((WordRun("cut", name),), "", 0, 0, _card(name, text), 0)
        elif new[name] != text:
            yield from edits_between([_card(name, text)], [_card(name, new[name])])


def _rule_changes(old: Record, new: Record) -> list[RuleChange]:
    """A rule that has come or gone shows in the text. Rules that have changed alike share a line."""
    scopes: dict[RuleChange, list[str]] = defaultdict(list)
    for key, fact in new.rules.items():
        if (was := old.rules.get(key)) and (was.text, was.odds) != (fact.text, fact.odds):
            shifts = (Shift(what, was.odds.get(what, "0%"), fact.odds.get(what, "0%")) for what in fact.odds | was.odds)
            odds = tuple(shift for shift in shifts if shift.before != shift.after and was.odds and fact.odds)
            scopes[RuleChange(fact.subject, was.text, fact.text, odds)].append(fact.scope)
    everywhere = Counter(fact.subject for fact in new.rules.values())
    subjects: dict[RuleChange, list[str]] = defaultdict(list)
    for change, titles in scopes.items():
        is_general = len(titles) == everywhere[change.subject] > 1 or "" in titles
        subject = change.subject if is_general else f"{change.subject} ({', '.join(titles)})"
        subjects[replace(change, subject="")].append(subject)
    return [replace(change, subject="; ".join(names)) for change, names in subjects.items()]


def _phrases(text: str) -> set[str]:
    words = text.split()
    return {text, *(" ".join(words[start : start + PHRASE]) for start in range(len(words) - PHRASE + 1))}


def _phrases_in(record: Record) -> set[str]:
    passages = (*record.book, *(passage for text in record.handouts.values() for passage in text))
    cards = (text for deck in record.decks.values() for card in deck.items() for text in card)
    return {phrase for text in (*(passage.text for passage in passages), *cards) for phrase in _phrases(text)}


class _Secrets:
    def __init__(self, own: Record, others: Callable[[], Iterable[Record]]) -> None:
        self._own, self._others = own, others

    @cached_property
    def _phrases(self) -> set[str]:
        theirs = {phrase for record in self._others() for phrase in _phrases_in(record)}
        return theirs - _phrases_in(self._own) if theirs else theirs

    def kept_out_of(self, edit: Edit) -> Edit:
        """Words that were cut because they have become a secret are not printed once more."""
        if not edit.old or all(run.kind != "cut" for run in edit.runs):
            return edit
        is_secret_heading = edit.heading in self._phrases
        if not is_secret_heading and self._phrases.isdisjoint(_phrases(edit.old.text)):
            return edit
        runs = tuple(WordRun("cut", ELLIPSIS) if run.kind == "cut" else run for run in edit.runs)
        return replace(edit, runs=runs, heading="" if is_secret_heading else edit.heading)
