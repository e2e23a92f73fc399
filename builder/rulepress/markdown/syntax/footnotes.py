"""Footnotes gather at the end of their file: floated ones get lost or doubled in columns."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token

from rulepress.markdown.conditions import without_code
from rulepress.markdown.context import Context
from rulepress.markdown.syntax.containers import line_of

_MARK = re.compile(r"\[\^([^\s\[\]]+)\]")


def _mark(renderer: object, tokens: Sequence[Token], index: int, *rest: object) -> str:
    number = tokens[index].meta["id"] + 1
    return f'<sup class="note-mark"><a href="#footnote-{number}" class="plain">{number}</a></sup>'


def _note(renderer: object, tokens: Sequence[Token], index: int, *rest: object) -> str:
    return f'<li id="footnote-{tokens[index].meta["id"] + 1}">'


def add_render_rules(parser: MarkdownIt) -> None:
    parser.add_render_rule("footnote_ref", _mark)
    parser.add_render_rule("footnote_open", _note)
    parser.add_render_rule("footnote_anchor", lambda *given: "")
    parser.add_render_rule("footnote_block_open", lambda *given: '<ol class="notes">')
    parser.add_render_rule("footnote_block_close", lambda *given: "</ol>")


def without_secrets(tokens: list[Token], env: Mapping[str, Any], context: Context) -> list[Token]:
    """Drops the notes that only hidden text leads to, and the marks of notes that are written in hidden text."""
    text: list[Token] = []
    notes: list[list[Token]] = []
    filling = [text]
    for token in tokens:
        if token.type == "footnote_reference_open":
            notes.append([])
            filling.append(notes[-1])
        filling[-1].append(token)
        if token.type == "footnote_reference_close":
            filling.pop()
    leads: dict[str, set[str]] = defaultdict(set)
    for note in notes:
        leads[note[0].meta["label"].casefold()] |= _marks_in(note)
    hidden = "\n".join(context.source.lines[line - 1] for line in context.hidden)
    secret = _reached(map(str.casefold, _MARK.findall(hidden)), leads)
    secret -= _reached(_marks_in(text) | (leads.keys() - secret), leads)
    notes = [note for note in notes if note[0].meta["label"].casefold() not in secret]
    gone = {key[1:] for key in env.get("footnotes", {}).get("refs", ())} - {note[0].meta["label"] for note in notes}
    kept = [*text, *(token for note in notes for token in note)]
    for token in kept if gone else ():
        if token.type == "inline":
            token.content = _MARK.sub(lambda mark: "" if mark[1] in gone else mark[0], token.content)
    return kept


def _marks_in(tokens: list[Token]) -> set[str]:
    texts = (without_code(token.content) for token in tokens if token.type == "inline" and "[^" in token.content)
    return {label.casefold() for text in texts for label in _MARK.findall(text)}


def _reached(labels: Iterable[str], leads: Mapping[str, set[str]]) -> set[str]:
    reached: set[str] = set()
    fresh = set(labels)
    while fresh:
        reached |= fresh
        fresh = {further for label in fresh for further in leads.get(label, ())} - reached
    return reached


def check(tokens: Sequence[Token], env: Mapping[str, Any], context: Context) -> None:
    """The plugin drops a note that nothing refers to, and the first of two with one label. Both are printed here."""
    notes = env.get("footnotes", {})
    seen = set()
    for token in tokens:
        if token.type != "footnote_reference_open":
            continue
        label, at = token.meta["label"], context.source.at(line_of(token))
        if label in seen:
            context.report.warn(f"the note `[^{label}]` is written twice", at, "Give each note its own label.", "notes")
            token.meta["label"] = f"{label} {at.line}"
        elif notes["refs"][f":{label}"] >= 0:
            seen.add(label)
            continue
        else:
            context.report.warn(
                f"nothing refers to the note `[^{label}]`", at, f"Put `[^{label}]` in the text.", "notes"
            )
        seen.add(label)
        listed = notes.setdefault("list", {})
        listed[len(listed)] = {"label": token.meta["label"], "count": 0}
