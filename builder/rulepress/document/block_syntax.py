"""markdown-it rules for whole lines: `:::` markers, directives, breaks, site markup and surplus table cells."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, html_block, table
from markdown_it.rules_block.table import escapedSplit
from markdown_it.token import Token

ENDS = ["paragraph", "reference", "blockquote", "list"]
LINES = {
    "marker": re.compile(r":{3,}\s*(.*?)[\s:]*"),
    "directive": re.compile(r"::(?!:) ?([^\W\d].*)"),
    "break": re.compile(r"\\(page|column|pagebreak|newpage|columnbreak)"),
    "site_markup": re.compile(r"(\{:[^}]*\}|\[TOC\]|\[\[_TOC_\]\])"),
}


def block_syntax(parser: MarkdownIt) -> None:
    parser.block.ruler.before("table", "line", _line, {"alt": ENDS})
    parser.block.ruler.at("table", _table, {"alt": ["paragraph", "reference"]})
    parser.block.ruler.at("html_block", _html_block, {"alt": ["paragraph", "reference", "blockquote"]})


def _text(state: StateBlock, line: int) -> str:
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]].rstrip()


def _recognise(text: str) -> tuple[str, str] | None:
    if text[:1] not in ":\\{[":
        return None
    return next(((kind, match[1]) for kind, form in LINES.items() if (match := form.fullmatch(text))), None)


def _line(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if state.is_code_block(start) or not (found := _recognise(_text(state, start))):
        return False
    if not silent:
        token = state.push(found[0], "", 0)
        token.info, token.content, token.map = found[1], _text(state, start), [start, start + 1]
        state.line = start + 1
    return True


def _html_block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """HTML runs on to the next blank line, and would swallow a `::: only` on the way."""
    text = _text(state, start)
    if not text.startswith("<"):
        return False
    if text.startswith("<!--") and "-->" not in state.src[state.bMarks[start] :]:
        return False
    if not silent and not re.match(r"<(!--|pre|script|style)", text, re.IGNORECASE):
        line = start + 1
        while line < end and not state.isEmpty(line) and not _recognise(_text(state, line)):
            line += 1
        end = line
    return html_block(state, start, end, silent)


def _table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """The stock rule drops the cells of a row that has more than the header."""
    first = len(state.tokens)
    if not table(state, start, end, silent):
        return False
    kept: list[Token] = []
    line = count = 0
    for token in state.tokens[first:]:
        if token.type == "tr_open" and token.map:
            line, count = token.map[0], 0
        count += token.type == "inline"
        if token.type == "tr_close":
            cells = escapedSplit(_text(state, line).removeprefix("|"))[count:]
            while cells and not cells[-1].strip():
                cells.pop()
            for cell in cells:
                content = Token("inline", "", 0, map=[line, line + 1], content=cell.strip(), children=[])
                kept += [Token("td_open", "td", 1), content, Token("td_close", "td", -1)]
        kept.append(token)
    state.tokens[first:] = kept
    return True
