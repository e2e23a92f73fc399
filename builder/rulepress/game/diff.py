"""How two editions differ."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields, replace

from rulepress.formula.values import make_id, show
from rulepress.game.game import Edition
from rulepress.game.hidden_rows import RowHider
from rulepress.game.parts import PART_NOUNS, PartNoun
from rulepress.rules.diff.changes import Change, Side, change, rule_changes
from rulepress.rules.diff.collections import collection_changes, entry_ids
from rulepress.rules.model import RulesKey
from rulepress.rules.rows.cells import FORMULA, plain_words
from rulepress.schema.book import Book, ChapterChange
from rulepress.schema.paper import Paper
from rulepress.schema.spec import GROUPS, readable

__all__ = ["Change", "differences"]

_TOLD_APART = ("titled", "chapters", "chapter_changes")


def differences(before: Edition, after: Edition, within: Edition | None = None) -> list[Change]:
    """Rules first. With `within`, nothing is named that this edition does not print."""

    def common(noun: PartNoun) -> list[str]:
        return [id for id in after.parts[noun] if id in before.parts[noun] and id in (within or after).parts[noun]]

    def own(keys: Iterable[RulesKey]) -> list[Change]:
        fitting = (key for key in keys if all(_has(edition, key) for edition in (before, after, within or after)))
        return list(dict.fromkeys(found for key in fitting for found in _changes(before, after, within, key)))

    genres = [None, *common("genre")]
    playbooks = {
        kind: [id for id in common("playbook") if after.playbooks[id].kind == kind] for kind in (None, *common("kind"))
    }

    def of_playbooks(kind: str | None) -> dict[str, list[Change]]:
        keys = {id: [RulesKey(genre, (), id, kind) for genre in genres] for id in playbooks[kind]}
        return {after.playbooks[id].title: own(its) for id, its in keys.items()}

    changes = _changes(before, after, within, RulesKey())
    changes += _not_yet_told({after.genres[id].title: own([RulesKey(id)]) for id in common("genre")}, changes)
    changes += _not_yet_told(of_playbooks(None), changes)
    for option in common("option"):
        keys = (RulesKey(genre, (option,), id) for genre in genres for id in (None, *playbooks[None]))
        changes += _not_yet_told({after.options[option].title: own(keys)}, changes)
    shared = list(changes)
    for kind in common("kind"):
        title = after.kinds[kind].title
        its = _not_yet_told({title: own(RulesKey(genre, kind=kind) for genre in genres)}, shared)
        changes += [*its, *_not_yet_told(of_playbooks(kind), [*shared, *its], title)]
    changes += _book_changes(before, after, within)
    return sorted(changes, key=lambda found: not found.is_rule)


def _not_yet_told(scoped: Mapping[str, list[Change]], told: list[Change], scope: str = "") -> list[Change]:
    """The changes of each part, by its title. What several all have in common is told once, as a change of `scope`."""
    known = {replace(found, scope="") for found in told}
    first = next(iter(scoped.values())) if len(scoped) > 1 else []
    shared = [found for found in first if found not in known and all(found in its for its in scoped.values())]
    known.update(shared)
    single = [replace(found, scope=title) for title, its in scoped.items() for found in its if found not in known]
    return [*(replace(found, scope=scope) for found in shared), *single]


def _has(edition: Edition, key: RulesKey) -> bool:
    return not key.genre or key.genre in edition.genres_with(key.playbook, key.kind)


def _side(edition: Edition, key: RulesKey) -> Side:
    rules = edition.rules_of(key)
    return Side(edition.merged(rules.key), rules)


def _changes(before: Edition, after: Edition, within: Edition | None, key: RulesKey) -> list[Change]:
    old, new = _side(before, key), _side(after, key)
    changes = [*rule_changes(old, new), *collection_changes(old.rules, new.rules)]
    if not within:
        return changes
    printed = _side(within, key)
    unprinted = (_names(old) | _names(new)) - _names(printed)
    within.merged(printed.rules.key, hider := RowHider(within.audience))
    unprinted |= {make_id(plain_words(run)) for text in hider.left_out for run in FORMULA.split(text)[::2]} - {""}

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
    return {id for group in GROUPS for id in side.entries(group)} | set(side.rules.values) | entry_ids(side.rules)


def _book_changes(before: Edition, after: Edition, within: Edition | None) -> Iterator[Change]:
    for noun in PART_NOUNS:
        old, new = dict(before.parts[noun]), dict(after.parts[noun])
        for id in old | new:
            titles = [parts[id].title if id in parts else "" for parts in (old, new)]
            if titles[0] != titles[1] and (not within or id in within.parts[noun]):
                yield change(noun.capitalize(), titles[0], titles[1], is_rule=False)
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
