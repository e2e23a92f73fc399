"""markdown-it rules inside a line: `{{ formulas }}`, wiki links, and the markup of sites and notes apps."""

import re
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

from markdown_it import MarkdownIt, helpers
from markdown_it.rules_inline import StateInline

from rulepress.markdown.syntax.blocks import ATTRIBUTES
from rulepress.source.files import PICTURES

FORMULA = re.compile(r"\{\{((?:(?!\{\{).)+?)\}\}", re.DOTALL)
_JOINS = r"(?:=|[^\W\u3040-\u9fff])"
"""Beside these, `==` is a comparison. Japanese and Chinese letters always stand so close."""
_SITE_ADDRESS = re.compile(
    r"(?=\{[{%])(?:\{\{ *site\.(?:base)?url *\}\})*+"
    r"""(?:\{% *(?:link|post_url) +([^\s%]+) *%\}|\{\{(?:[<%] *(?:rel)?ref)? *["']([^"'<>\n]+)["'][^{}\n]*\}\})?"""
    r"([^\s(){}<>]*)"
)


def _formula(state: StateInline, match: re.Match[str]) -> None:
    token = state.push("formula", "", 0)
    token.content, token.markup = match[1], match[0]


def _liquid(state: StateInline, match: re.Match[str]) -> None:
    token = state.push("liquid", "", 0)
    token.markup, token.info = match[0], f"{match[1]} … {match[2]}"


def _literal(state: StateInline, match: re.Match[str]) -> None:
    state.pending += match[0]


def _block_id(state: StateInline, match: re.Match[str]) -> None:
    state.pending = state.pending.rstrip(" ")
    state.push("place_open", "span", 1).attrs = {"id": match[1]}
    state.push("place_close", "span", -1)


def _site_attributes(state: StateInline, match: re.Match[str]) -> None:
    state.pending = state.pending.rstrip(" ") if match.end() == len(state.src) else state.pending
    state.push("site_attributes", "", 0).markup = match[0]


def _highlight(state: StateInline, match: re.Match[str]) -> None:
    state.push("mark_open", "mark", 1)
    end, state.pos, state.posMax = state.posMax, match.start(1), match.end(1)
    state.md.inline.tokenize(state)
    state.posMax = end
    state.push("mark_close", "mark", -1)


_STATS = r"( ?\{\.?stats?\})?"
"""Asks for a stat line, however it is nearly spelt."""


def _wiki_link(state: StateInline, match: re.Match[str]) -> None:
    address, shown = match[2].strip(), (match[3] or "").strip()
    if match[1] and address.lower().endswith(PICTURES):
        picture = state.push("image", "img", 0)
        picture.attrs = {"src": address, "alt": ""}
        if size := re.fullmatch(r"(\d+)(?:x\d+)?", shown):
            picture.attrs["width"], shown = size[1], ""
        picture.children = state.md.parseInline(shown, state.env)[0].children
        return
    state.push("link_open", "a", 1).attrs = {"data-wiki": address, **({"class": "stats"} if match[4] else {})}
    steps = [step for step in address.split("#") if step and not step.startswith("^")]
    state.push("text", "", 0).content = shown or " › ".join(steps) or address
    state.push("link_close", "a", -1)


FORMS: list[tuple[re.Pattern[str], Callable[[StateInline, re.Match[str]], None]]] = [
    (re.compile(r"\{%-? *comment *-?%\}.{0,5000}?\{%-? *endcomment *-?%\}", re.DOTALL), lambda state, match: None),
    (re.compile(r"\{::comment\}.{0,5000}?\{:/(?:comment)?\}|\{>>.{0,5000}?<<\}", re.DOTALL), lambda state, match: None),
    (re.compile(r"(\{\{[<%]|\{%)(?:(?!\{[{%]).){1,1000}?([>%]\}\}|%\})", re.DOTALL), _liquid),
    (FORMULA, _formula),
    (re.compile(rf"\{{:(?:{ATTRIBUTES}|:[^{{}}\n]*)\}}|(?<=\*\* ):: ", re.DOTALL), _site_attributes),
    (re.compile(r"(?<=\d)\*(?=\d)"), _literal),  # 1d6*10 and 2d6*10 are products, with no emphasis between them.
    (re.compile(r"(?<=\s)\^([a-zA-Z\d-]{4,})\Z"), _block_id),
    (re.compile(rf"(?<!{_JOINS})==(?![\s=])((?:(?!\s==).){{1,1000}}?)(?<![\s=])==(?!{_JOINS})"), _highlight),
    (re.compile(r"(!?)\[\[([^\[\]|\n]{1,500}?)(?:\\?\|([^\[\]\n]{0,500}))?\]\](?!\()" + _STATS), _wiki_link),
]


def _rule(state: StateInline, silent: bool) -> bool:
    if state.src[state.pos] not in "{%=![*^:":
        return False
    for form, emit in FORMS:
        if match := form.match(state.src, state.pos, state.posMax):
            if not silent:
                emit(state, match)
            state.pos = match.end()
            return True
    return False


def _destination(text: str, start: int, end: int) -> Any:
    """Jekyll and Hugo wrap the address of a link or picture in tags of their own."""
    if not (site := _SITE_ADDRESS.match(text, start, end)) or not site[0]:
        return helpers.parseLinkDestination(text, start, end)
    address = f"<{site[1] or site[2] or ''}{site[3]}>"
    found = helpers.parseLinkDestination(address, 0, len(address))
    found.pos = site.end()
    return found


def inline_syntax(parser: MarkdownIt) -> None:
    parser.helpers = SimpleNamespace(**vars(helpers) | {"parseLinkDestination": _destination})  # type: ignore[assignment]
    parser.inline.ruler.before("emphasis", "additions", _rule)
