"""Pairs `:::` markers, innermost first: boxes become divs, and text for other editions goes."""

import re
from dataclasses import dataclass

from markdown_it.token import Token

from rulepress.diagnostics import Position, Report, fault
from rulepress.formula.conditions import KEYWORDS, holds
from rulepress.formula.values import make_id
from rulepress.markdown.conditions import STRAY, doubt_box, sole_overlay, without_code
from rulepress.markdown.context import Context
from rulepress.markdown.false_conditions import doubt_opening
from rulepress.source import limits

KINDS = ("note", "example", "read-aloud", "ruling", "statblock")
OTHER_NAMES = {"monster": "statblock", "descriptive": "read-aloud", "callout-note": "note"}
_OPENING = re.compile(r"[{.\s]*+([^\s\[\]{}]*+)\}?\s*+(?:\[([^\[\]]*)\]|(.*))")
_PANDOC = re.compile(r"""\{(?:\s*+(?:#[\w:.-]++|\.[\w-]++|[\w-]++=(?:"[^"]*"|[^\s{}"]++)))++\s*\}""")
_CALLOUT = re.compile(r"\[!([\w-]+)(?:\|[^\]\n]*)?\][+-]?[ \t]*(.*)\n?")


@dataclass
class _Open:
    name: str
    at: Position
    start: int
    keeps: bool
    overlay: tuple[str, str] | None = None


def line_of(token: Token) -> int:
    return token.map[0] + 1 if token.map else 1


def html_token(html: str, like: Token) -> Token:
    return Token("own_html", "", 0, map=like.map, content=html, block=True)


def paragraph(text: str, like: Token, **attributes: str) -> list[Token]:
    return [
        Token("paragraph_open", "p", 1, attrs=dict(attributes), map=like.map, block=True),
        Token("inline", "", 0, map=like.map, content=text, children=[]),
        Token("paragraph_close", "p", -1, block=True),
    ]


def _box(name: str, title: str, like: Token) -> list[Token]:
    slug = make_id(OTHER_NAMES.get(name, name)).replace("_", "-")
    kind = next((kind for kind in KINDS if kind.replace("-", "") == slug.replace("-", "")), f"plain box-{slug}")
    classes = "wide" if slug == "wide" else f"box {kind}"
    opening = html_token(f'<div class="{classes}" data-line="{line_of(like)}">', like)
    return [opening, *(paragraph(title, like, **{"class": "box-title"}) if title else ())]


def _unpaired(tokens: list[Token]) -> list[Token]:
    """What must stay when a run of tokens goes: the ends of lists that begin or end outside it."""
    kept: list[Token] = []
    for token in tokens:
        if token.nesting < 0 and kept and kept[-1].nesting > 0:
            kept.pop()
        elif token.nesting:
            kept.append(token)
    return kept


def pair_markers(tokens: list[Token], context: Context) -> list[Token]:
    kept: list[Token] = []
    opened: list[_Open] = []
    # Where text is only for some editions, a block that ends too early or too late may print it.
    tell = context.report.error if STRAY.search(context.source.text) else context.report.warn
    for token in tokens:
        at = context.source.at(line_of(token))
        if token.type != "marker":
            _refuse_stray_condition(token, context)
            if token.type == "fence" and _runs_on(token):
                tell("this code block is never closed", at, f"End it with a line of {token.markup}.")
            kept.append(token)
        elif token.info:
            if len(opened) >= limits.NESTING:
                raise fault(f"boxes nest over {limits.NESTING} deep here", at, "End each box with a line of `:::`.")
            opened.append(_open(token, at, kept, opened, context))
        elif not opened:
            tell(f"this `{token.content}` ends nothing", at, "Delete it, or open a box above it, as in `::: note`.")
        elif (block := opened.pop()).name not in KEYWORDS:
            kept.append(html_token("</div>", token))
        elif not block.keeps:
            kept[block.start :] = _unpaired(kept[block.start :])
            context.hidden.update(range(block.at.line, at.line))
        else:
            context.guarded.update(range(block.at.line, at.line))
            if block.overlay:
                context.overlays.append((range(block.at.line, at.line), *block.overlay))
    for block in opened:
        tell(f"this `::: {block.name}` is never closed", block.at, "End it with a line of `:::`.")
    return kept


def _runs_on(fence: Token) -> bool:
    """Whether it runs to the end of the file, or through the opening of the next one."""
    start, end = fence.map or (0, 0)
    lines = fence.content.removesuffix("\n").split("\n") if fence.content else []
    lacks_end = len(lines) == end - start - 1
    return lacks_end or bool(re.search(rf"^{fence.markup}\w+$", fence.content, re.MULTILINE))


def _name_and_title(info: str) -> tuple[str, str]:
    if _PANDOC.fullmatch(info):
        classes = re.findall(r"[{\s]\.([\w-]+)", re.sub(r'"[^"]*"', "", info).lower()) or ["box"]
        if keyword := next((name for name in classes if name in KEYWORDS), None):
            return keyword, " ".join(name for name in classes if name != keyword)
        title = re.search(r'\btitle=(?:"([^"]*)"|([^\s}]+))', info)
        return classes[0], title[1] or title[2] or "" if title else ""
    info = re.sub(r"(?i)^(read) (aloud)\b|^(stat) (block)\b", r"\1\2\3\4", info)
    match = _OPENING.fullmatch(re.sub(r"^\{#\S+", "", info))
    return (match[1].lower(), match[2] or match[3] or "") if match else ("", info)


def _open(token: Token, at: Position, kept: list[Token], around: list[_Open], context: Context) -> _Open:
    name, title = _name_and_title(token.info)
    block = _Open(name, at, len(kept), keeps=False)
    if name in KEYWORDS:
        with context.report.collecting():
            block.keeps = holds(title, context.audience, at) == (name == "only")
        block.overlay = sole_overlay(title, context.audience) if name == "only" else None
        return block
    is_guarded = any(outer.name in KEYWORDS for outer in around)
    doubts = Report()
    doubt_box(name, title, context.audience, at, doubts, is_guarded)
    context.report.extend(doubts.problems)
    if not is_guarded and not doubts.problems:
        doubt_opening(name, title, token.info, at.line, context)
    kept += _box(name, title, token)
    return block


def _refuse_stray_condition(token: Token, context: Context) -> None:
    is_text = token.type in ("inline", "code_block", "html_block", "directive")
    if is_text and "::" in token.content and (stray := STRAY.search(without_code(token.content))):
        hint = f"Put `::: {stray[1].lower()} WORD` on a line of its own, with three colons and no indent."
        context.report.error(
            f"this `{stray[1]}` would hide nothing", context.source.find(stray[0], line_of(token)), hint
        )


def open_callouts(tokens: list[Token], context: Context) -> list[Token]:
    """`> [!note] Title` is a box."""
    kept: list[Token] = []
    is_callout: list[bool] = []
    for index, token in enumerate(tokens):
        if token.type == "blockquote_open":
            first = next(iter(tokens[index + 2 : index + 3]), token)
            callout = _CALLOUT.match(first.content) if first.type == "inline" else None
            is_callout.append(bool(callout))
            if callout:
                first.content = first.content[callout.end() :]
                name, line = callout[1].lower(), line_of(token)
                doubt_box(
                    name, callout[2], context.audience, context.source.at(line), context.report, line in context.guarded
                )
                kept += _box(name, callout[2] or ("" if name in ("note", "example") else name.capitalize()), token)
                continue
        closes_box = token.type == "blockquote_close" and is_callout.pop()
        kept.append(html_token("</div>", token) if closes_box else token)
    return kept
