"""Footnotes gather at the end of their file: floated ones get lost or doubled in columns."""

from collections.abc import Mapping, Sequence
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token

from rulepress.document.containers import line_of
from rulepress.document.scope import Scope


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


def check(tokens: Sequence[Token], env: Mapping[str, Any], scope: Scope) -> None:
    """The plugin drops a note that nothing refers to, and the first of two with one label. Both are printed here."""
    notes = env.get("footnotes", {})
    seen = set()
    for token in tokens:
        if token.type != "footnote_reference_open":
            continue
        label, at = token.meta["label"], scope.source.at(line_of(token))
        if label in seen:
            scope.report.warn(f"the note `[^{label}]` is written twice", at, "Give each note its own label.", "notes")
            token.meta["label"] = f"{label} {at.line}"
        elif notes["refs"][f":{label}"] >= 0:
            seen.add(label)
            continue
        elif f"[^{label}]" in scope.source.text.replace(f"[^{label}]:", ""):
            continue  # Its mark is in text that this edition leaves out.
        else:
            scope.report.warn(f"nothing refers to the note `[^{label}]`", at, f"Put `[^{label}]` in the text.", "notes")
        seen.add(label)
        listed = notes.setdefault("list", {})
        listed[len(listed)] = {"label": token.meta["label"], "count": 0}
