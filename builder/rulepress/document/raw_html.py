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
}
UNWRAPPED = {
    *("big", "body", "col", "colgroup", "dfn", "font", "html", "label", "main", "nav", "nobr", "picture", "samp"),
    *("source", "time", "tt", "var", "wbr", "head", "meta", "link", "address", "bdi", "hgroup", "button", "form"),
}
FLAGS = {"open", "close", "closed", "markdown", "hidden", "nowrap", "reversed", "noshade", "border", "download"}
ATTRIBUTES = {
    "*": {"class", "id", "lang", "style", "align", "data-line", "data-part"},
    "a": {"href", "name", "data-wiki"},
    "img": {"src", "alt", "title", "width"},
    "ol": {"start"},
    "span": {"term"},
    "td": {"colspan", "rowspan"},
    "th": {"colspan", "rowspan", "scope"},
}
STYLES = {"text-align", "font-weight", "font-style", "font-variant", "text-decoration"}
CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")

_UNPRINTABLE = "script|style|svg|iframe|object|video|audio|canvas|noscript"
_MARKUP = re.compile(
    rf"(?P<comment><!--.*?-->|<!doctype[^>]*>)|<(?P<left_out>{_UNPRINTABLE})\b.*?</(?P=left_out)\s*>"
    r"|</?(?P<tag>[a-z][a-z0-9]*)(?P<rest>(?:\s(?:[^<>\"']|\"[^\"]*\"|'[^']*')*+)?)/?>|<",
    re.IGNORECASE | re.DOTALL,
)
_VALUED = re.compile(r"""[\w:-]+\s*=\s*(?:"[^"]*"|'[^']*'|\S+)|/""")
OPENS_UNPRINTABLE = re.compile(rf"<({_UNPRINTABLE})\b", re.IGNORECASE)


def vetted(html: str, left_out: Callable[[str], None]) -> str:
    """`<name>` and `a <b and c> d` are text, which a browser would hide."""

    def replacement(match: re.Match[str]) -> str:
        if match["left_out"]:
            left_out(match["left_out"])
        if not match["tag"]:
            return "&lt;" if match[0] == "<" else ""
        is_html = match["tag"].lower() in KEPT | UNWRAPPED and set(_VALUED.sub(" ", match["rest"]).split()) <= FLAGS
        return match[0] if is_html else escape(match[0], quote=False)

    return _MARKUP.sub(replacement, html)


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
