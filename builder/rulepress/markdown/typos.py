"""Finds markup that was nearly right, and so prints as typed. A backslash before it says that this is meant."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from markdown_it.token import Token

from rulepress.markdown.conditions import refuse_stray_braces
from rulepress.markdown.context import Context

OTHER, TAKES_BRACES = "\0", "\1"
"""In a text's outline, these stand for code, escapes and formulas, and for a picture or the end of a link."""
FORMULA_HINT = "Write it as {{ name }}, with two braces on each side."


@dataclass(frozen=True)
class Typo:
    what: str
    form: re.Pattern[str]
    hint: str
    applies: Callable[[re.Match[str], Context], bool] = lambda match, context: True
    unless_paired: str = ""
    """Mathematics and lists of lists double these brackets too, but close them all."""

    def find(self, text: str, context: Context) -> re.Match[str] | None:
        if self.unless_paired and text.count(self.unless_paired[0]) == text.count(self.unless_paired[1]):
            return None
        return next((match for match in self.form.finditer(text) if self.applies(match, context)), None)


def _is_directive(match: re.Match[str], context: Context) -> bool:
    return match[1].lower() in context.directives


_BOX_HINT = "Put `::: note` on a line of its own above the text, and `:::` on one below it."
_DIRECTIVE_HINT = "Put it on a line of its own, after two colons and no indent: `::table weather`."
_LINK_HINT = "Write it as [[Gear]] or [[Gear|the gear]], on one line."
_BREAK = r"(?:new|clear)? ?(?:page|column)(?: ?break)?"
TYPOS = (
    Typo("a formula", re.compile(r"\{\{|\}\}"), FORMULA_HINT, unless_paired="{}"),
    Typo("a formula", re.compile(r"(?<![\w}^\\])\{ ?\{[^{}]*\} ?\}|\}\}[^{}]*\{\{"), FORMULA_HINT),
    Typo(
        "a formula",
        re.compile(r"(?<![\w{}^])\{[ (\[]*([^\W\d]\w*)(?:[.(][^{}\n]*|[ )\]]*)\}"),
        FORMULA_HINT,
        lambda match, context: context.is_name(match[1].lower()),
    ),
    Typo(
        "a list of attributes",
        re.compile(rf"(?<={TAKES_BRACES})\{{|\{{ *(?:[.#][^\W\d]|(?:width|term) *[=:])|(?<=\])\{{ *index\b"),
        "Put the braces straight after a picture or a [word], with spaces between the parts: {.left width=50%}.",
    ),
    Typo("a box", re.compile(r"(?<![:\0]):{3,}|^(?:: :+|:: :|;{3}) ?\w", re.MULTILINE), _BOX_HINT),
    Typo("a box", re.compile(r"^\[![a-z][\w-]*\]", re.I | re.M), "Start a quotation with it: `> [!note]`."),
    Typo("a directive", re.compile(r"(?<![\w:\0]):: ?(\w+)"), _DIRECTIVE_HINT, _is_directive),
    Typo("a directive", re.compile(r"^(?::|: :|;;|:;|;:)(\w++)(?!:)", re.MULTILINE), _DIRECTIVE_HINT, _is_directive),
    Typo("a note's mark", re.compile(r"\[\^\w+\](?![*+?])"), "Write its note below: `[^label]: Its text.`"),
    Typo("a link", re.compile(r"\[\[|\]\]"), _LINK_HINT, unless_paired="[]"),
    Typo("a link", re.compile(r"\[\[[^\[\]]*\] ?\]|\[ \[[^\W\d][^\[\]]*\] ?\]"), _LINK_HINT),
    Typo(
        "a break",
        re.compile(rf"(?<![\w:])\\{_BREAK}s?\b(?!\\)|\\page$|^(?:/{_BREAK}|\\ {_BREAK}|\\col)$", re.I | re.M),
        "Put \\page or \\column alone on a line, in small letters.",
    ),
    Typo(
        "a picture",
        re.compile(r"!\[[^\[\]\n]{0,200}\] ?\([^()\n]{0,400}\.\w{3,4}\b"),
        "Write ![Map](art/map.png), and put a path with spaces in angle brackets: ![Map](<art/the map.png>).",
    ),
)
_ALONE = (Typo("a heading", re.compile(r"\A#{1,6}[A-Z][a-z]*(?: [^\n#]{1,60})?\Z"), "Put a space after the #."),)
_SIGNS = re.compile(r"[{}\[\]\\#]|:\S|: :|;;|^/", re.MULTILINE)
_INDENTED = re.compile(r"\A\s*(:{3,} ?\w|::(?=\w)(\w+)|\\(?:page|column)\s*\Z)")


def _outline(children: Sequence[Token]) -> Iterator[str]:
    for token in children:
        # markdown-it keeps the backslash before a letter, since that escapes nothing.
        if token.type == "text" or (token.type == "text_special" and token.content == token.markup):
            yield token.content
        elif token.type in ("softbreak", "hardbreak"):
            yield "\n"
        elif token.type in ("image", "link_close"):
            yield TAKES_BRACES
        elif not token.nesting:
            yield OTHER


def find_typos(children: Sequence[Token], line: int, is_paragraph: bool, context: Context) -> None:
    """`children` are the tokens of one paragraph, heading or cell, before their texts are joined."""
    text = "".join(_outline(children))
    if not _SIGNS.search(text):
        return
    # The partner of an escaped bracket is text too.
    escaped = {token.content for token in children if token.type == "text_special"}
    for pair in ("{}", "[]"):
        if escaped & set(pair):
            text = text.replace(pair[0], OTHER).replace(pair[1], OTHER)
    for braces in re.findall(r"\{[^{}\n]{1,300}\}", text):
        refuse_stray_braces(braces, line, context)
    told = set()
    for typo in (*TYPOS, *_ALONE) if is_paragraph else TYPOS:
        match = typo.find(text, context)
        if match and typo.what not in told:
            told.add(typo.what)
            typed = re.split(r"[\0\1\n]", match[0])[0]
            _tell(typo.what, typo.hint, typed, line + text.count("\n", 0, match.start()), context)


def find_typos_in_html(html: str, line: int, context: Context) -> None:
    """Of our markup, only formulas work there."""
    text = re.sub(r"(?is)<(pre|code|kbd)\b.*", "", html)
    if TYPOS[0].find(text, context):
        _tell("a formula", FORMULA_HINT, "{{" if "{{" in text else "}}", line, context)


def find_indented_typo(code: str, line: int, context: Context) -> None:
    """Four spaces make a line into code."""
    if (match := _INDENTED.match(code)) and (not match[2] or match[2].lower() in context.directives):
        hint = "Take away its indent. To show it as code, put it between lines of ```."
        at = context.source.find(match[1].strip(), line)
        context.report.warn("this line is indented, so it is printed as typed", at, hint, "indented markup")


def _tell(what: str, hint: str, typed: str, line: int, context: Context) -> None:
    at = context.source.find(typed, line)
    hint += " To print it as it is, put a \\ before it."
    context.report.warn(f"this is not {what}, so it is printed as typed", at, hint, f"not {what}")
