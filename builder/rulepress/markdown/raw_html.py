"""HTML that an author wrote: what is safe is kept, and what only looks like HTML is printed."""

import re
from collections.abc import Callable
from html import escape

import nh3

KEPT = {
    *("a", "abbr", "b", "blockquote", "br", "caption", "center", "cite", "code", "dd", "del", "details", "div", "dl"),
    *("dt", "em", "figcaption", "figure", "h1", "h2", "h3", "h4", "h5", "h6", "hr", "i", "img", "ins", "kbd", "li"),
    *("mark", "ol", "p", "pre", "q", "s", "small", "span", "strike", "strong", "sub", "summary", "sup", "table"),
    *("tbody", "td", "tfoot", "th", "thead", "tr", "u", "ul", "aside", "section", "article", "header", "footer"),
    *("ruby", "rt", "rp"),
}
UNWRAPPED = {
    *("big", "body", "col", "colgroup", "dfn", "font", "html", "label", "main", "nav", "nobr", "picture", "samp"),
    *("source", "time", "tt", "var", "wbr", "head", "meta", "link", "address", "bdi", "hgroup", "button", "form"),
    "rb",
}
_KNOWN = KEPT | UNWRAPPED
FLAGS = {"open", "close", "closed", "markdown", "hidden", "nowrap", "reversed", "noshade", "border", "download"}
ATTRIBUTES = {
    "*": {"class", "id", "lang", "style", "align", "data-line", "data-part"},
    "a": {"href", "name", "data-wiki"},
    "img": {"src", "alt", "title", "width", "height"},
    "ol": {"start", "reversed", "type"},
    "li": {"value"},
    "span": {"term"},
    "td": {"colspan", "rowspan"},
    "th": {"colspan", "rowspan", "scope"},
}
STYLES = {
    "text-align",
    "font-weight",
    "font-style",
    "font-variant",
    "text-decoration",
    "page-break-after",
    "page-break-before",
}
CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")

_UNPRINTABLE = "script|style|svg|iframe|object|video|audio|canvas|noscript"
_MARKUP = re.compile(
    rf"<!doctype[^<>]*>|<(?P<left_out>!--|(?:{_UNPRINTABLE})\b)"
    r"|</?(?P<tag>[a-z][a-z0-9]*+)(?P<rest>(?:\s(?:[^<>\"']|\"[^\"]*\"|'[^']*')*+)?)/?>|<",
    re.IGNORECASE | re.DOTALL,
)
_VALUED = re.compile(r"""(?<![\w:-])[\w:-]++\s*+=\s*(?:"[^"]*"|'[^']*'|\S+)|/""")
_OWN_ATTRIBUTE = re.compile(r"(?<=[\s\"'/])data-(?=part|line)", re.IGNORECASE)
RUNAWAY_COMMENT = re.compile(r"\A\s*<!--(?>(?:(?!-->).)*?\n\n)(?:(?!-->).)*?<!--", re.DOTALL)
OPENS_UNPRINTABLE = re.compile(rf"<({_UNPRINTABLE})\b", re.IGNORECASE)


def vetted(html: str, left_out: Callable[[str], None]) -> str:
    """`<name>` and `a <b and c> d` are text, which a browser would hide."""
    pieces: list[str] = []
    endless: set[str] = set()
    done = 0
    while match := _MARKUP.search(html, done):
        pieces += [html[done : match.start()], _kept(match)]
        done = match.end()
        if (name := (match["left_out"] or "").lower()) and name not in endless:
            if end := re.compile("-->" if name == "!--" else rf"</{name}\s*>", re.IGNORECASE).search(html, done):
                pieces[-1], done = "", end.end()
                if name != "!--":
                    left_out(match["left_out"])
            else:
                endless.add(name)
    return "".join(pieces) + html[done:]


def _kept(match: re.Match[str]) -> str:
    if match[0].lower().startswith("<!doctype"):
        return ""
    if (match["tag"] or "").lower() in _KNOWN and set(_VALUED.sub(" ", match["rest"]).split()) <= FLAGS:
        return _OWN_ATTRIBUTE.sub("data-their-", match[0])
    return escape(match[0], quote=False)


def sanitised(html: str) -> str:
    clean = nh3.clean(
        html,
        tags=KEPT,
        attributes=ATTRIBUTES,
        link_rel=None,
        url_schemes={"http", "https", "mailto", "tel", "ftp", "data"},
        filter_style_properties=STYLES,
    )
    return CONTROLS.sub(" ", clean)
