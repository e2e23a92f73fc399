"""markdown-it rules inside a line: `{{ formulas }}`, wiki links, and the markup of sites and notes apps."""

import re
from collections.abc import Callable

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from rulepress.document.pictures import SUFFIXES


def _formula(state: StateInline, match: re.Match[str]) -> None:
    token = state.push("formula", "", 0)
    token.content, token.markup = match[1], match[0]


def _liquid(state: StateInline, match: re.Match[str]) -> None:
    state.push("liquid", "", 0).markup = match[0]


def _nothing(state: StateInline, match: re.Match[str]) -> None:
    state.pending = state.pending.rstrip(" ") if match.end() == len(state.src) else state.pending


def _highlight(state: StateInline, match: re.Match[str]) -> None:
    state.push("mark_open", "mark", 1)
    end, state.pos, state.posMax = state.posMax, match.start(1), match.end(1)
    state.md.inline.tokenize(state)
    state.posMax = end
    state.push("mark_close", "mark", -1)


def _wiki_link(state: StateInline, match: re.Match[str]) -> None:
    address, shown = match[2].strip(), (match[3] or "").strip()
    if match[1] and address.lower().endswith(SUFFIXES):
        picture = state.push("image", "img", 0)
        picture.attrs = {"src": address, "alt": ""}
        if size := re.fullmatch(r"(\d+)(?:x\d+)?", shown):
            picture.attrs["width"], shown = size[1], ""
        picture.children = state.md.parseInline(shown, state.env)[0].children
        return
    state.push("link_open", "a", 1).attrs = {"data-wiki": address}
    state.push("text", "", 0).content = shown or " › ".join(filter(None, address.split("#")))
    state.push("link_close", "a", -1)


FORMS: list[tuple[re.Pattern[str], Callable[[StateInline, re.Match[str]], None]]] = [
    (re.compile(r"\{\{(.{1,4000}?)\}\}", re.DOTALL), _formula),
    (re.compile(r"\{%.{1,1000}?%\}", re.DOTALL), _liquid),
    (re.compile(r"\{:[ .#:][^}\n]{0,500}\}|\{:\w+=[^}\n]{0,500}\}|(?<![^\s(])%%.{1,4000}?%%", re.DOTALL), _nothing),
    (re.compile(r"(?<![\w=])==(?![\s=])(.{1,1000}?)(?<![\s=])==(?![\w=])"), _highlight),
    (re.compile(r"(!?)\[\[([^\[\]|\n]{1,500}?)(?:\\?\|([^\[\]\n]{0,500}))?\]\](?!\()"), _wiki_link),
]


def _rule(state: StateInline, silent: bool) -> bool:
    if state.src[state.pos] not in "{%=![":
        return False
    for form, emit in FORMS:
        if match := form.match(state.src, state.pos, state.posMax):
            if not silent:
                emit(state, match)
            state.pos = match.end()
            return True
    return False


def inline_syntax(parser: MarkdownIt) -> None:
    parser.inline.ruler.before("link", "additions", _rule)
