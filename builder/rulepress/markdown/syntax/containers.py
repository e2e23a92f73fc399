"""Pairs `:::` markers, innermost first. They and callouts become divs, and text for other editions goes."""

import re
from dataclasses import dataclass, field

from markdown_it.token import Token

from rulepress.diagnostics import fault
from rulepress.formula.conditions import KEYWORDS
from rulepress.formula.secrecy import Condition, is_mark
from rulepress.formula.values import make_id
from rulepress.markdown.conditions import (
    STRAY,
    SYNONYMS,
    are_known,
    are_met,
    attributes_in,
    is_for_everyone,
    keep_under,
    marked_conditions,
    names_readers,
    read_attributes,
    refuse_misspelt_keyword,
    without_code,
    written_condition,
)
from rulepress.markdown.context import Context
from rulepress.source import limits

KINDS = ("note", "example", "read-aloud", "ruling", "statblock")
OTHER_NAMES = {"monster": "statblock", "descriptive": "read-aloud", "callout-note": "note"}
OTHER_NAMES |= dict.fromkeys(("margins", "margin-note"), "margin")
_OPENING = re.compile(r"[{.\s]*+([^\s\[\]{}]*+)\}?\s*+(?:\[([^\[\]]*)\]|(.*))")
_PANDOC = re.compile(r"""\{(?:\s*+(?:#[\w:.-]++|\.[\w-]++|[\w-]++=(?:"[^"]*"|[^\s{}"]++)))++\s*\}""")
_CALLOUT = re.compile(r"\[!(?P<name>[\w -]+)(?:\|(?P<settings>[^\]\n]*))?\][+-]?[ \t]*(?P<title>.*)\n?")


@dataclass
class _Open:
    name: str
    line: int
    start: int
    """Where its tokens begin, among those that are kept."""
    conditions: list[Condition] = field(default_factory=list)
    keeps: bool = True
    is_box: bool = True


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
    opening = html_token(f'<div class="{classes}" data-line="{line_of(like)}" data-judged="">', like)
    return [opening, *(paragraph(title, like, **{"class": "box-title", "data-judged": ""}) if title else ())]


def _unpaired(tokens: list[Token]) -> list[Token]:
    """What must stay when a run of tokens goes: the ends of lists that begin or end outside it."""
    kept: list[Token] = []
    for token in tokens:
        if token.nesting < 0 and kept and kept[-1].nesting > 0:
            kept.pop()
        elif token.nesting:
            kept.append(token)
    return kept


def open_containers(tokens: list[Token], context: Context) -> list[Token]:
    containers = _Containers(context)
    for index, token in enumerate(tokens):
        containers.take(token, tokens[index + 2 : index + 3])
    for block in containers.opened:
        containers.tell(f"this `::: {block.name}` is never closed", block.line, "End it with a line of `:::`.")
    return containers.kept


class _Containers:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.kept: list[Token] = []
        self.opened: list[_Open] = []
        self.quotations: list[tuple[_Open, Token] | None] = []
        """None stands for one that is no callout."""
        self._may_hold_secrets = bool(context.audience.known["tag"] or STRAY.search(context.source.text))

    def tell(self, message: str, line: int, hint: str) -> None:
        """Where text is only for some editions, a block that ends too early or too late may print it."""
        report = self.context.report
        (report.error if self._may_hold_secrets else report.warn)(message, self.context.source.at(line), hint)

    def take(self, token: Token, first_text: list[Token]) -> None:
        """If `token` opens a quotation, `first_text` may hold its first paragraph."""
        line = line_of(token)
        if token.type == "marker" and token.info:
            if len(self.opened) >= limits.NESTING:
                hint = "End each box with a line of `:::`."
                raise fault(f"boxes nest over {limits.NESTING} deep here", self.context.source.at(line), hint)
            self.opened.append(self._open_marker(token))
        elif token.type == "marker" and self.opened:
            self._close(self.opened.pop(), token, line)
        elif token.type == "marker":
            self.tell(
                f"this `{token.content}` ends nothing", line, "Delete it, or open a box above it, as in `::: note`."
            )
        elif token.type == "blockquote_open":
            self._open_quotation(token, first_text)
        elif token.type == "blockquote_close" and (callout := self.quotations.pop()):
            block, opening = callout
            self._close(block, token, opening.map[1] + 1 if opening.map else line)
        else:
            _refuse_stray_condition(token, self.context)
            if token.type == "fence" and _runs_on(token):
                self.tell("this code block is never closed", line, f"End it with a line of {token.markup}.")
            self.kept.append(token)

    def _open_marker(self, token: Token) -> _Open:
        name, title = _name_and_title(token.info)
        if name in KEYWORDS or (name in SYNONYMS and are_known(title, self.context.audience)):
            condition = written_condition(SYNONYMS.get(name, name), title)
            return self._decided(_Open(name, line_of(token), len(self.kept), [condition], is_box=False))
        attributes = attributes_in(token.info) if "=" in token.info or "{" in token.info else {}
        return self._open_box(name, title, title, attributes, token)

    def _open_quotation(self, token: Token, first_text: list[Token]) -> None:
        """`> [!note] Title` is a box."""
        for first in first_text:
            if first.type == "inline" and (callout := _CALLOUT.match(first.content)):
                first.content = first.content[callout.end() :]
                name, title = callout["name"].lower(), callout["title"]
                printed = title or ("" if name in ("note", "example") else name.capitalize())
                block = self._open_box(name, title, printed, {"class": callout["settings"] or ""}, token)
                self.quotations.append((block, token))
                return
        self.quotations.append(None)
        self.kept.append(token)

    def _open_box(self, name: str, title: str, printed: str, attributes: dict[str, str], token: Token) -> _Open:
        context, line = self.context, line_of(token)
        at, block = context.source.at(line), _Open(name, line, len(self.kept))
        around = [*self.opened, *(callout[0] for callout in self.quotations if callout)]
        block.conditions, labels = read_attributes(attributes, context.audience)
        stated = [condition for outer in (*around, block) for condition in outer.conditions]
        with context.report.collecting():
            refuse_misspelt_keyword(name, at)
            if not is_for_everyone(stated) and line not in context.public:
                is_guarded = line in context.guarded or names_readers(stated, context.audience)
                # As the kind of a box, even a bare "keeper" is a mark.
                labels += [title, name, f"{name} {title}", *([] if title or is_mark(name) else [f"{name} only"])]
                block.conditions += marked_conditions(labels, context, at, is_guarded)
        self.kept += _box(name, printed, token)
        return self._decided(block)

    def _decided(self, block: _Open) -> _Open:
        block.keeps = are_met(block.conditions, self.context, self.context.source.at(block.line))
        return block

    def _close(self, block: _Open, token: Token, end: int) -> None:
        context, lines = self.context, range(block.line, end)
        if not block.keeps:
            self.kept[block.start :] = _unpaired(self.kept[block.start :])
            context.hidden.update(lines)
            return
        if block.is_box:
            self.kept.append(html_token("</div>", token))
        keep_under(block.conditions, lines, context)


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


def _refuse_stray_condition(token: Token, context: Context) -> None:
    is_text = token.type in ("inline", "code_block", "html_block", "directive")
    if is_text and "::" in token.content and (stray := STRAY.search(without_code(token.content))):
        hint = f"Put `::: {stray[1].lower()} WORD` on a line of its own, with three colons and no indent."
        context.report.error(
            f"this `{stray[1]}` would hide nothing", context.source.find(stray[0], line_of(token)), hint
        )
