"""Markdown to a tree of safe HTML, with formulas worked out and the text of other editions gone."""

import re
from dataclasses import dataclass, replace
from functools import cache
from html import escape, unescape
from itertools import accumulate
from typing import Any

from lxml import html as lxml_html
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token
from mdit_py_plugins.attrs import attrs_plugin
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.tasklists import tasklists_plugin

from rulepress.diagnostics import Problem, RulepressError, fault
from rulepress.formula.values import Emphasised
from rulepress.markdown import raw_html
from rulepress.markdown.conditions import (
    attributes_in,
    read_attributes,
    refuse_marking_comments,
    refuse_stray_braces,
    refuse_unbounded,
)
from rulepress.markdown.context import Context
from rulepress.markdown.elements import Element, to_html
from rulepress.markdown.hiding import take_out_hidden
from rulepress.markdown.numbering import keep_typed_numbers
from rulepress.markdown.one_line import line_html
from rulepress.markdown.syntax import footnotes
from rulepress.markdown.syntax.blocks import ATTRIBUTES, block_syntax
from rulepress.markdown.syntax.containers import html_token, line_of, open_containers
from rulepress.markdown.syntax.east_asian import east_asian_emphasis, is_spaceless
from rulepress.markdown.syntax.inlines import FORMULA, inline_syntax
from rulepress.markdown.syntax.references import settle_references
from rulepress.markdown.typos import find_indented_typo, find_typos, find_typos_in_html
from rulepress.source import limits
from rulepress.source.comments import without_comments

DEEPEST = 2 * limits.NESTING
_HEADING_ATTRIBUTES = re.compile(rf"\{{:?{ATTRIBUTES}\}}\Z")
_OWN_ID = re.compile(r"[{:\s]#([^\s{}]+)")
_CODE_OR_ATTRIBUTES = re.compile(rf"(?<!`)(`++).{{1,2000}}?(?<!`)\1(?!`)|(?<=[)\]}}])\{{({ATTRIBUTES})\}}", re.DOTALL)
_VALUE = re.compile(r"""=(?:"([^"]*)"|'([^'"]*)'|“([^”"]*)”|([^\s"}]++))""")
_LINE_BREAK = re.compile(r"<br\b", re.IGNORECASE)
TYPED_BULLETS = tuple("•◦▪●")
_TYPED_LABEL = re.compile(r"\(?(?:\d{1,3}(?:[-–]\d{1,3})?|[a-z]|[ivx]{2,4})[.):](?: |\Z)")
_LOOSE_ROW = re.compile(r"^\|.*\|$", re.MULTILINE)


@dataclass(frozen=True)
class DirectiveLine:
    words: str
    """What follows the colons."""
    typed: str
    line: int
    place: Element
    """The empty element that stands for it in the tree."""


@dataclass(frozen=True)
class Parsed:
    root: Element
    directives: list[DirectiveLine]
    written: list[str]
    """The words of all directives, those that this edition leaves out too."""


def parse_markdown(text: str, context: Context) -> Parsed:
    shown = without_comments(raw_html.CONTROLS.sub(" ", text))
    if shown.unclosed:
        at = context.source.at(shown.unclosed)
        context.report.note("this `%%` is never closed, so all that follows it is left out", at)
    failed: list[tuple[str, tuple[Problem, ...]]] = []

    def formula(formula: str, typed: str, line: int) -> str:
        try:
            return context.formula(formula, typed, line)
        except RulepressError as error:
            failed.append((typed, error.problems))
            return typed

    env: dict[str, Any] = {"context": replace(context, formula=formula), "lines": shown.lines}
    env |= {"directives": [], "written": [], "css": []}
    page = _parser(context.quotes).render(shown.text, env)
    reader = lxml_html.HTMLParser(huge_tree=True)
    root = lxml_html.fragment_fromstring(f"<main>{raw_html.sanitised(page)}</main>", parser=reader)
    if root.xpath("boolean(" + "/".join("*" * DEEPEST) + ")"):
        raise fault(f"this file nests over {DEEPEST} deep", context.source.at(), "Look for tags that are never closed.")
    removed = take_out_hidden(root, "\n".join(env["css"]), context)
    # A formula in text for other readers may name what only they have.
    hidden, printed = (
        "".join(unescape(to_html(part)) for part in parts) for parts in (removed, [root] if removed else [])
    )
    for typed, problems in failed:
        if typed in printed or typed not in hidden:
            context.report.extend(problems)
    places = {place.get("data-part"): place for place in root.xpath(".//div[@data-part]")}
    directives = [
        DirectiveLine(token.info, token.content, line_of(token), places[str(number)])
        for number, token in enumerate(env["directives"])
        if str(number) in places
    ]
    return Parsed(root, directives, env["written"])


@cache
def _parser(quotes: tuple[str, ...]) -> MarkdownIt:
    options = {"typographer": True, "quotes": list(quotes), "maxNesting": DEEPEST + 4}
    parser = MarkdownIt("commonmark", options).enable(["table", "strikethrough", "smartquotes"])
    parser.use(footnote_plugin).use(deflist_plugin).use(block_syntax).use(inline_syntax).use(east_asian_emphasis)
    parser.use(attrs_plugin, after=("image", "link_close", "span_close"), spans=True)
    parser.core.ruler.after("block", "blocks", _settle_blocks)
    parser.core.ruler.after("block", "numbers", keep_typed_numbers)
    parser.core.ruler.after("inline", "inlines", _settle_inlines)
    parser.use(tasklists_plugin)  # Each rule goes straight after "inline", so this one runs before ours.
    parser.add_render_rule("own_html", lambda self, tokens, index, *rest: tokens[index].content)
    footnotes.add_render_rules(parser)
    return parser


def _settle_blocks(state: StateCore) -> None:
    if state.inlineMode:
        return
    context: Context = state.env["context"]
    _restore_line_numbers(state)
    if deep := next((token for token in state.tokens if token.level > DEEPEST and token.map), None):
        raise fault(
            f"this nests over {DEEPEST} deep", context.source.at(line_of(deep)), "Flatten the list or quotation."
        )
    kept: list[Token] = []
    state.env["written"] += [token.info for token in state.tokens if token.type == "directive"]
    tokens = open_containers(state.tokens, context)
    for index, token in enumerate(tokens):
        if token.type == "html_block":
            state.env["css"].append(raw_html.style_sheet(token.content))
        if token.type == "site_markup":
            _mark_neighbour(token, kept, tokens[index + 1 : index + 2], context)
            _apply_site_markup(token, kept)
        elif token.type == "directive":
            kept.append(html_token(f'<div data-part="{len(state.env["directives"])}"></div>', token))
            state.env["directives"].append(token)
        elif token.type == "break":
            kept.append(html_token(f'<div class="{"page" if "page" in token.info else "column"}-break"></div>', token))
        else:
            if token.type == "html_block":
                token.content = _raw_block(token, context)
            elif token.type == "code_block":
                find_indented_typo(token.content, line_of(token), context)
            elif token.type == "inline":
                _settle_text(token, kept[-1], context)
            elif token.nesting > 0 and token.map and token.type not in ("td_open", "th_open"):
                token.attrs["data-line"] = line_of(token)
            kept.append(token)
    state.tokens = footnotes.without_secrets(kept, state.env, context)
    settle_references(state.env, context)


def _restore_line_numbers(state: StateCore) -> None:
    """The parser counted the lines that were left without the comments."""
    lines = state.env["lines"]
    if lines[-1] == len(lines):
        return

    def original(span: list[int]) -> list[int]:
        first, last = (lines[min(line, len(lines) - 1)] for line in (span[0], max(span[0], span[1] - 1)))
        return [first - 1, last]

    for token in state.tokens:
        token.map = token.map and original(token.map)
    for found in (*state.env.get("references", {}).values(), *state.env.get("duplicate_refs", ())):
        found["map"] = original(found["map"])


def _keep_marks(braces: str, opening: Token, context: Context) -> None:
    """Gives a block those of its attributes that may say who reads it, for `hiding` to judge."""
    conditions, labels = read_attributes(attributes_in(braces), context.audience)
    for condition in conditions:
        opening.attrs[f"data-{condition.keyword}"] = condition.words
    if labels:
        opening.attrs["data-readers"] = " ".join(labels)


def _mark_neighbour(markup: Token, before: list[Token], after: list[Token], context: Context) -> None:
    """kramdown's `{: .gm}` is about the block that it touches, above or below."""
    above = next((token for token in reversed(before) if token.level == markup.level and token.nesting >= 0), None)
    touches = above and above.map and above.map[1] == line_of(markup) - 1
    block = above if touches else next(iter(after), None)
    if block and block.nesting > 0:
        _keep_marks(markup.info, block, context)
    else:
        refuse_stray_braces(markup.info, line_of(markup), context)


def _settle_text(text: Token, opening: Token, context: Context) -> None:
    depths = accumulate(1 if bracket == "[" else -1 for bracket in re.findall(r"[\[\]]", text.content))
    if max(depths, default=0) > DEEPEST:
        raise fault(f"brackets nest over {DEEPEST} deep here", context.source.at(line_of(text)), "Close each `[`.")
    if opening.type == "heading_open" and (attributes := _HEADING_ATTRIBUTES.search(text.content)):
        text.content = text.content[: attributes.start()].rstrip()
        _keep_marks(attributes[0], opening, context)
        if own := _OWN_ID.search(attributes[0]):
            opening.attrs["id"] = own[1]
    elif opening.type == "paragraph_open" and (row := _LOOSE_ROW.search(text.content)):
        at = context.source.at(line_of(text) + text.content.count("\n", 0, row.start()))
        hint = "A table needs a `|---|---|` line with as many cells as its header, and no blank line or `:::` inside."
        context.report.warn("this row is in no table, so it is printed as typed", at, hint, "loose rows")
    if "=" in text.content:
        text.content = _CODE_OR_ATTRIBUTES.sub(_with_quoted_values, text.content)


def _with_quoted_values(match: re.Match[str]) -> str:
    """The plugin takes `width=50%` only as `width="50%"`."""
    return _VALUE.sub(lambda value: '="' + "".join(value.groups("")) + '"', match[0]) if match[2] else match[0]


def _apply_site_markup(token: Token, kept: list[Token]) -> None:
    """kramdown's `{:toc}` stands for the list above it, and its `{: #id}` names the heading above it."""
    before = [earlier.type for earlier in kept[-7:]]
    if (
        token.info == "{:toc}"
        and len(before) == 7
        and before[0].endswith("list_open")
        and before[6].endswith("list_close")
    ):
        del kept[-7:]
    elif before[-1:] == ["heading_close"] and (own := _OWN_ID.search(token.info)):
        kept[-3].attrs["id"] = own[1]


def _vetted(html: str, line: int, context: Context) -> str:
    def left_out(tag: str) -> None:
        hint = "A page cannot hold it. Put styles in theme/book.css."
        context.report.warn(f"`<{tag}>` is left out", context.source.find(f"<{tag}", line), hint, "left out")

    if raw_html.RUNAWAY_COMMENT.search(html):
        at = context.source.find("<!--", line)
        context.report.error("this comment would hide all text up to the end of the next", at, "End it with `-->`.")
    refuse_marking_comments(html, line, context)
    kept = raw_html.vetted(html, left_out)
    for typed, words in raw_html.unknown_tags(html):
        # `<secret>` alone is a blank to be filled in.
        if f"</{words[0]}>" not in context.source.text:
            continue
        if context.audience.known["tag"]:
            refuse_unbounded(typed, words, line, context)
        if f"&lt;{words[0]}" in kept and not typed.startswith("</"):
            message = f"`{typed}` is no HTML for a page, so it is printed as typed"
            hint = "Delete it and its end. If it is meant, put a backslash before it."
            context.report.warn(message, context.source.find(typed, line), hint, "unknown tags")
    return kept


def _raw_block(token: Token, context: Context) -> str:
    line = line_of(token)
    html = _vetted(token.content, line, context)
    find_typos_in_html(FORMULA.sub(" ", html), line, context)
    html = FORMULA.sub(lambda match: escape(context.formula(unescape(match[1]), unescape(match[0]), line)), html)
    lines = enumerate(html.split("\n"), line)
    return "\n".join(re.sub(r"^\s*<\w+", rf'\g<0> data-line="{number}"', text) for number, text in lines)


def _settle_inlines(state: StateCore) -> None:
    context: Context = state.env["context"]
    _mark_tasks(state.tokens)
    for index, token in enumerate(state.tokens):
        if token.children and not state.inlineMode:
            find_typos(token.children, line_of(token), state.tokens[index - 1].type == "paragraph_open", context)
        _settle(token.children or [], line_of(token), context)
    for note in state.env.get("footnotes", {}).get("list", {}).values():
        _settle(note.get("tokens", []), 1, context)
    if not state.inlineMode:
        footnotes.check(state.tokens, state.env, context)


def _mark_tasks(tokens: list[Token]) -> None:
    """On paper the tick box is the item's marker, where the plugin puts in a form's control."""
    for index, token in enumerate(tokens):
        if token.attrs.get("class") == "task-list-item" and (children := tokens[index + 2].children):
            token.attrs["class"] = "done" if "checked" in children.pop(0).content else "to-do"
            children[0].content = children[0].content.lstrip()


def _settle(children: list[Token], line: int, context: Context) -> None:
    _join_unprintable(children)
    _keep_listed_lines(children)
    for token in children:
        if token.type == "formula":
            printed = context.formula(token.content, token.markup, line)
            html = line_html(printed.markdown, context.quotes) if isinstance(printed, Emphasised) else escape(printed)
            token.type, token.content, token.info = "own_html", html, printed
        elif token.type == "site_attributes":
            refuse_stray_braces(token.markup, line, context)
            token.type = "text"
        elif token.type == "liquid":
            refuse_unbounded(token.markup, re.findall(r"[\w-]+", token.markup), line, context)
            at = context.source.find(token.markup.partition("\n")[0], line)
            message, hint = f"a site's `{token.info}` tag is left out", "Delete it, or paste in its text."
            if context.includes_words(token.markup):
                context.report.error("this tag brings in another file, which only its site can do", at, hint)
            else:
                context.report.warn(message, at, hint, "left out")
            token.type = "text"
        elif token.type == "html_inline":
            token.content = _vetted(token.content, line, context)
        elif token.type in ("link_open", "image"):
            token.attrs["data-line"] = line
        if token.children:
            _settle(token.children, line, context)
            for child in token.children:
                if child.type == "own_html":
                    child.type, child.content = "text", child.info or unescape(child.content)


def _keep_listed_lines(children: list[Token]) -> None:
    """A line that opens with a typed bullet is no wrapped prose, nor are lines that all open with a bold label, nor
    two that open with a number or letter that CommonMark starts no list with."""
    tokens = [token for token in children if token.type != "text" or token.content.strip()]
    breaks = [index for index, token in enumerate(tokens[:-1]) if token.type == "softbreak"]
    labelled = all(tokens[index + 1].type == "strong_open" for index in [-1, *breaks] if tokens)
    counted = {index for index in [-1, *breaks] if tokens and _opens_with_label(tokens[index + 1])}
    for index in breaks:
        before, after = tokens[index - 1], tokens[index + 1]
        broken = before.type == "html_inline" and _LINE_BREAK.match(before.content)
        bulleted = after.type == "text" and after.content.startswith(TYPED_BULLETS)
        if not broken and (labelled or bulleted or (index in counted and len(counted) > 1)):
            tokens[index].type = "hardbreak"
        elif before.type == after.type == "text" and is_spaceless(before.content[-1] + after.content[0]):
            tokens[index].type = "text"


def _opens_with_label(token: Token) -> bool:
    return token.type == "text" and bool(_TYPED_LABEL.match(token.content))


def _join_unprintable(children: list[Token]) -> None:
    """Makes one token of `<script>`, its text and its end, so that they are dealt with together."""
    ends = {token.content.lower() for token in children if token.type == "html_inline"}
    for index, token in enumerate(children):
        if token.type == "html_inline" and (tag := raw_html.OPENS_UNPRINTABLE.match(token.content)):
            end = f"</{tag[1].lower()}>"
            later = range(index, len(children)) if end in ends else ()
            if last := next((place for place in later if children[place].content.lower() == end), None):
                inside = children[index + 1 : last]
                token.content += (
                    "".join(one.content if one.type == "html_inline" else escape(one.content) for one in inside) + end
                )
                del children[index + 1 : last + 1]
            else:
                ends.discard(end)
