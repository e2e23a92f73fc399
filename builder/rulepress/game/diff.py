"""How two editions differ."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import fields, replace

from rulepress.formula.values import make_id, show
from rulepress.game.game import Edition
from rulepress.rules.diff.changes import Change, Side, change, rule_changes
from rulepress.rules.diff.collections import collection_changes, entry_ids
from rulepress.schema.book import Book, ChapterChange
from rulepress.schema.paper import Paper
from rulepress.schema.spec import GROUPS, readable

__all__ = ["Change", "differences"]

_TOLD_APART = ("titled", "chapters", "chapter_changes")


def differences(before: Edition, after: Edition, within: Edition | None = None) -> list[Change]:
    """Rules first. With `within`, nothing is named that this edition does not print."""
    genres = [id for id in after.genres if id in before.genres and id in (within or after).genres]
    options = [id for id in after.options if id in before.options and id in (within or after).options]
    shared = _changes(before, after, within, None, ())
    scoped = {after.genres[id].title: _changes(before, after, within, id, ()) for id in genres}
    if len(genres) > 1:
        shared += [
            found
            for found in next(iter(scoped.values()))
            if found not in shared and all(found in own for own in scoped.values())
        ]
    changes = shared + [
        replace(found, scope=title) for title, own in scoped.items() for found in own if found not in shared
    ]
    for option in options:
        own = dict.fromkeys(
            found for genre in (None, *genres) for found in _changes(before, after, within, genre, (option,))
        )
        told = {replace(found, scope="") for found in changes}
        changes += [replace(found, scope=after.options[option].title) for found in own if found not in told]
    changes += _book_changes(before, after, within)
    return sorted(changes, key=lambda found: not found.is_rule)


def _side(edition: Edition, genre: str | None, options: tuple[str, ...]) -> Side:
    return Side(edition.merged(genre, options), edition.rules(genre, options))


def _changes(
    before: Edition, after: Edition, within: Edition | None, genre: str | None, options: tuple[str, ...]
) -> list[Change]:
    old, new = _side(before, genre, options), _side(after, genre, options)
    changes = [*rule_changes(old, new), *collection_changes(old.rules, new.rules)]
    if not within:
        return changes
    printed = _side(within, genre, options)
    unprinted = (_names(old) | _names(new)) - _names(printed)

    def tells(text: str) -> bool:
        return any(f"_{name}_" in f"_{make_id(text)}_" for name in unprinted)

    lost = "removed" if within.id == after.id else "added" if within.id == before.id else ""
    return [
        replace(
            found, before="" if tells(found.before) else found.before, after="" if tells(found.after) else found.after
        )
        for found in changes
        if not (found.named and found.kind == lost) and not tells(found.subject)
    ]


def _names(side: Side) -> set[str]:
    """The ids of all entries. A label that only changed is no secret, so it stands for its id."""
    return {id for group in GROUPS for id in side.entries(group)} | set(side.rules.entries) | entry_ids(side.rules)


def _book_changes(before: Edition, after: Edition, within: Edition | None) -> Iterator[Change]:
    for noun, kind in (("Genre", "genres"), ("Option", "options")):
        old, new = getattr(before, kind), getattr(after, kind)
        for id in old | new:
            titles = [parts[id].title if id in parts else "" for parts in (old, new)]
            if titles[0] != titles[1] and (not within or id in getattr(within, kind)):
                yield change(noun, titles[0], titles[1], is_rule=False)
    used = [
        ", ".join(id for id in edition.with_options if id in (within or edition).options) for edition in (before, after)
    ]
    if used[0] != used[1]:
        yield change("Options on the sheets", used[0], used[1], is_rule=False)
    for key in (field.name for field in fields(Book) if field.name not in _TOLD_APART):
        was, now = (_printed(getattr(edition.book, key)) for edition in (before, after))
        if was != now:
            yield change(readable(key), was, now, is_rule=False)
    # Which chapters a book prints is only settled when it is read, so none is named within one.
    yield from () if within else _chapter_changes(before.book, after.book)


def _printed(value: object) -> str:
    if isinstance(value, Mapping):
        return ", ".join(f"{key} {text}" for key, text in value.items())
    return value.name if isinstance(value, Paper) else re.sub(r"\s+", " ", show(value))  # type: ignore[arg-type]


def _chapter_changes(before: Book, after: Book) -> Iterator[Change]:
    if before.chapters != after.chapters:
        yield change("Chapters", _printed(before.chapters), _printed(after.chapters), is_rule=False)
    for step in before.chapter_changes:
        if step not in after.chapter_changes:
            yield change("Chapter", *_effect(step)[::-1], is_rule=False)
    for step in after.chapter_changes:
        if step not in before.chapter_changes:
            yield change("Chapter", *_effect(step), is_rule=False)


def _effect(step: ChapterChange) -> tuple[str, str]:
    return ("", str(step.file)) if step.action == "add" else (str(step.file), str(step.replacement or ""))
