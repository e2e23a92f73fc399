"""markdown-it rules for whole lines: `:::` markers, directives, breaks, site markup and surplus table cells."""

import re
from functools import partial

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, html_block, table
from markdown_it.rules_block.html_block import HTML_SEQUENCES
from markdown_it.rules_block.table import escapedSplit
from markdown_it.token import Token

from rulepress.markdown.elements import check_size
from rulepress.markdown.syntax.references import definition
from rulepress.markdown.syntax.table_spans import header_row, last_header_line, with_spans

ENDS = ["paragraph", "reference", "blockquote", "list"]
ATTRIBUTES = r"""(?: *+(?:[#.][^\s{}]++|[\w-]++=(?:"[^"{}]*"|'[^'{}]*'|“[^”{}]*”|[^\s{}]++)|-(?![\w-])|no_toc))++ *"""
"""What stands between braces in Pandoc and kramdown. Other words there are text."""
LINES = {
    "marker": re.compile(r":{3,}+\s*+((?:.*[^\s:])?)[\s:]*"),
    "directive": re.compile(r"::(?!:) ?([^\W\d].*)"),
    "break": re.compile(r"\\(page|column|pagebreak|newpage|columnbreak)"),
    "site_markup": re.compile(rf"(\{{:(?:{ATTRIBUTES}| ?\w+ ?|[:/][^}}]*)\}}|\[TOC\]|\[\[_TOC_\]\]|::?)"),
}
_HOMEBREWERY = re.compile(r"\{\{([\w-]+)(?:,[^{}]*)?|\}\}")
_COMMENT = re.compile(r"\{%-? *comment *-?%\}|\{::comment\}")
_COMMENT_END = re.compile(r"(?:\{%-? *endcomment *-?%\}|\{:/(?:comment)?\})(.*)")
_HOLDS_BARS = re.compile(r"(?<!`)(`++)[^`]++\1|\[\[[^\[\]]++\]\]")
_LONE_TAG = HTML_SEQUENCES[-1][0]
_HOLDS_MARKDOWN = re.compile(r"(?:<(?:aside|center|details|/summary)|<div (?=[^<>]*markdown)[^<>]*+)>\Z", re.IGNORECASE)


def block_syntax(parser: MarkdownIt) -> None:
    parser.block.ruler.before("table", "comment", _comment, {"alt": ENDS})
    parser.block.ruler.before("table", "line", _line, {"alt": ENDS})
    parser.block.ruler.at("table", _table, {"alt": ["paragraph", "reference"]})
    parser.block.ruler.at("reference", definition)
    parser.block.ruler.at("html_block", _html_block, {"alt": ["paragraph", "reference", "blockquote"]})


def _text(state: StateBlock, line: int) -> str:
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]].rstrip()


def _recognise(state: StateBlock, line: int) -> tuple[str, str] | None:
    if (text := _text(state, line))[:1] not in ":\\{}[":
        return None
    if (box := _HOMEBREWERY.fullmatch(text)) and state.env["context"].is_bare:
        return "marker", box[1] or ""
    return next(((kind, match[1]) for kind, form in LINES.items() if (match := form.fullmatch(text))), None)


def _line(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if state.is_code_block(start) or not (found := _recognise(state, start)):
        return False
    if not silent:
        token = state.push(found[0], "", 0)
        token.info, token.content, token.map = found[1], _text(state, start), [start, start + 1]
        state.line = start + 1
    return True


def _comment(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """The comments of Jekyll and kramdown may hold blank lines."""
    if state.is_code_block(start) or not _COMMENT.match(_text(state, start)):
        return False
    found = _next(state, _COMMENT_END, state.bMarks[start] + state.tShift[start] + 2)
    if not found or found[1].strip() or found.end() > state.eMarks[end - 1]:
        return False
    if not silent:
        state.line = start + state.src.count("\n", state.bMarks[start], found.end()) + 1
    return True


def _next(state: StateBlock, form: re.Pattern[str], start: int) -> re.Match[str] | None:
    """Remembers where a search failed, so that many openings without an end cost one search."""
    if start >= state.env.get(form.pattern, len(state.src)):
        return None
    if not (found := form.search(state.src, start)):
        state.env[form.pattern] = start
    return found


def _html_block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """HTML runs on to the next blank line, and would swallow a `::: only` on the way."""
    text = _text(state, start)
    if not text.startswith("<") or state.is_code_block(start):
        return False
    if text.startswith("<!--") and not _next(state, re.compile("-->"), state.bMarks[start]):
        context = state.env["context"]
        at = context.source.at(state.env["lines"][start])
        context.report.error(
            "this comment is never closed", at, "End it with `-->`, or put a \\ before it to print it."
        )
        return False
    if not html_block(state, start, end, True) and (silent or not _LONE_TAG.search(text)):
        return False
    if not silent and not re.match(r"<(!--|pre|script|style)", text, re.IGNORECASE):
        line = start + 1
        while line < end and not state.isEmpty(line) and not _recognise(state, line):
            if _HOLDS_MARKDOWN.search(_text(state, line - 1)) and not state.is_code_block(line):
                break
            line += 1
        end = line
    return html_block(state, start, end, silent)


def _table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """The stock rule drops the cells of a row that has more than the header."""
    first = len(state.tokens)
    text = partial(_text, state)
    if (header := last_header_line(state, start, end, text)) is None:
        return False
    if silent:
        return True
    table(state, header, end, False)
    columns = sum(token.type == "th_open" for token in state.tokens[first:])
    above = [token for line in range(start, header) for token in header_row(line, columns)]
    state.tokens[first + 2 : first + 2] = above
    line = 0
    cells: list[Token] = []
    for token in state.tokens[first:]:
        if token.type == "tr_open" and token.map:
            line, cells = token.map[0], []
        elif token.type == "inline":
            cells.append(token)
        elif token.type == "tr_close":
            row = _text(state, line).strip().removeprefix("|")
            typed = _split(row)
            # Short rows are filled up, so a small file could ask for millions of cells.
            width = max(len(cells), len(typed))
            state.env["cells"] = state.env.get("cells", 0) + width
            check_size(state.env["cells"], width, state.env["context"].source.at(state.env["lines"][line]))
            if len(typed) > len(cells) or line < header:
                _share_out(row, cells)
    state.tokens[first:] = with_spans(state.tokens[first:], text)
    return True


def _split(row: str) -> list[str]:
    texts = escapedSplit(row)
    while texts and not texts[-1].strip():
        texts.pop()
    return texts


def _share_out(row: str, cells: list[Token]) -> None:
    """In a row that is too long, a bar within code or a wiki link divides nothing. What is still over joins the last
    cell: as columns of their own, one stray bar would widen the whole table."""
    texts = _split(_HOLDS_BARS.sub(lambda held: re.sub(r"(?<!\\)\|", r"\\|", held[0]), row))
    last = len(cells) - 1
    texts[last:] = ["|".join(text for text in texts[last:] if text.strip())]
    for index, cell in enumerate(cells):
        cell.content = texts[index].strip() if index < len(texts) else ""
