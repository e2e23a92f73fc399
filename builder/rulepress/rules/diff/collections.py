"""How the collections of two sets of rules differ: entry by entry, and field by field."""

from collections.abc import Iterator
from dataclasses import replace

from rulepress.formula.parser import parse
from rulepress.formula.secrecy import hides_a_part
from rulepress.rules.diff.changes import Change, change
from rulepress.rules.model import Rules
from rulepress.rules.rows.cells import plain_words
from rulepress.rules.rows.entries import Entry
from rulepress.rules.rows.table import Rows
from rulepress.source.yaml import Map, Node, Seq, is_blank


def collection_changes(old: Rules, new: Rules) -> Iterator[Change]:
    for id, either in {**old.collections, **new.collections}.items():
        before, after = old.collections.get(id), new.collections.get(id)
        if before and after:
            yield from _own_changes(before, after)
            yield from _entry_changes(before, after)
        else:
            yield Change("added" if after else "removed", "", either.title, named=True)


def entry_ids(rules: Rules) -> set[str]:
    return {*rules.collections, *(entry.id for found in rules.collections.values() for entry in found.rows)}


def _own_changes(before: Rows, after: Rows) -> Iterator[Change]:
    if before.title != after.title:
        yield change(f"{after.title}, label", before.title, after.title, is_rule=False)
    for key, texts in (("layout", (before.layout, after.layout)), ("line", (before.line, after.line))):
        old, new = (" ".join((text or "").split()) for text in texts)
        if old != new:
            yield change(f"{after.title}, {key}", old, new, is_rule=False)
    for id, field in {**before.fields, **after.fields}.items():
        was, now = (side.fields[id].formula if id in side.fields else None for side in (before, after))
        if (was and parse(was, was.at)) != (now and parse(now, now.at)):
            yield change(f"{after.title}, {field.label}", was or "", now or "")
    for condition in dict.fromkeys([*before.conditions, *after.conditions]):
        old, new = (str(condition) if condition in side.conditions else "" for side in (before, after))
        if old != new:
            yield change(f"{after.title}, condition", old, new, is_rule=False)


def _entry_changes(before: Rows, after: Rows) -> Iterator[Change]:
    old, new = ({entry.id: entry for entry in side.rows} for side in (before, after))
    for id, entry in (old | new).items():
        if id in old and id in new:
            yield from _field_changes(old[id], entry, before, after)
        else:
            names = ("", entry.name) if id in new else (entry.name, "")
            yield replace(change(f"{after.title}, {entry.name}", *names), before="", after="", named=True)


def _field_changes(old: Entry, new: Entry, before: Rows, after: Rows) -> Iterator[Change]:
    subject = f"{after.title}, {new.name}"
    if old.name != new.name:
        yield change(f"{subject}, name", old.name, new.name, is_rule=False)
    for id, field in {**before.fields, **after.fields}.items():
        yield from _node_changes(f"{subject}, {field.label}", old.fields.get(id), new.fields.get(id))


def _node_changes(subject: str, was: Node | None, now: Node | None) -> Iterator[Change]:
    if was is now:
        return
    if isinstance(was, Map) and isinstance(now, Map):
        for key in {**was, **now}:
            yield from _node_changes(f"{subject}, {key}", was.get(key), now.get(key))
    elif _told(was) != _told(now):
        # A book may print these changes.
        texts = ["…" if hides_a_part(text) else text for text in (_told(was), _told(now))]
        yield change(subject, texts[0], texts[1])


def _told(node: Node | None) -> str:
    if isinstance(node, Map):
        return "; ".join(f"{key}: {_told(value)}" for key, value in node.items())
    if isinstance(node, Seq):
        return ", ".join(map(_told, node))
    return "" if node is None or is_blank(node) else " ".join(plain_words(node).split())
