"""HTML that an author wrote: what is safe is kept, and what only looks like HTML is printed."""

import re
from base64 import b64encode
from collections.abc import Callable
from html import escape

import nh3

from rulepress.markdown.elements import Element
from rulepress.source.styles import HIDING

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
MARKS = {"hidden", "only", "except", "if", "unless", "when-meta", "unless-meta", "audience", "for", "visibility"}
"""These attributes, and any `data-…`, stay until `hiding` has judged them."""
CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")

_UNPRINTABLE = "script|style|svg|iframe|object|video|audio|canvas|noscript|template"
_MARKUP = re.compile(
    rf"<!doctype[^<>]*>|<(?P<left_out>!--|(?:{_UNPRINTABLE})\b)"
    r"|</?(?P<tag>[a-z][a-z0-9]*+)(?P<rest>(?:\s(?:[^<>\"']|\"[^\"]*\"|'[^']*')*+)?)/?>|<",
    re.IGNORECASE | re.DOTALL,
)
_VALUED = re.compile(r"""(?<![\w:-])[\w:-]++\s*+=\s*(?:"[^"]*"|'[^']*'|\S+)|/""")
_HAS_MARKS = re.compile(r"<(\w+)\s[^<>]*?(?:hidden|style|class|only|except|data-)", re.IGNORECASE)
_HIDES = re.compile(r"\shidden\b|display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_STYLE_SHEET = re.compile(r"<style\b[^<>]*>([^<]*)</style", re.IGNORECASE)
_OWN_ATTRIBUTE = re.compile(r"(?<=[\s\"'/])data-(?=part|line|judged)", re.IGNORECASE)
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
                if name == "svg":
                    pieces[-1] = _as_picture(html[match.start() : done])
                elif name != "!--":
                    left_out(match["left_out"])
            else:
                endless.add(name)
    return "".join(pieces) + html[done:]


def _as_picture(drawing: str) -> str:
    """As a picture it is drawn, but can neither run nor load anything. HTML lets a drawing leave out its namespace."""
    opening = drawing.partition(">")[0]
    if _HIDES.search(opening):
        return ""
    if "xmlns=" not in opening:
        drawing = f'<svg xmlns="http://www.w3.org/2000/svg"{drawing[4:]}'
    return f'<img src="data:image/svg+xml;base64,{b64encode(drawing.encode()).decode()}">'


def _kept(match: re.Match[str]) -> str:
    if match[0].lower().startswith("<!doctype"):
        return ""
    rest = match["rest"] or ""
    has_known_flags = set(_VALUED.sub(" ", rest).lower().split()) <= FLAGS
    if (match["tag"] or "").lower() in _KNOWN and (has_known_flags or ("=" in rest and _HIDES.search(rest))):
        # The sanitiser knows styles only in small letters.
        return _HIDES.sub(lambda style: style[0].lower(), _OWN_ATTRIBUTE.sub("data-their-", match[0]))
    return escape(match[0], quote=False)


def style_sheet(html: str) -> str:
    return "\n".join(_STYLE_SHEET.findall(html))


def unknown_tags(html: str) -> list[tuple[str, list[str]]]:
    """The opening tags that are printed as text, each with its name and its bare words."""
    tags = (match for match in _MARKUP.finditer(html) if match["tag"] and _kept(match).startswith("&lt;"))
    return [(tag[0], [tag["tag"], *_VALUED.sub(" ", tag["rest"]).split()]) for tag in tags]


def sanitised(html: str) -> str:
    """Safe, but still with all that could mark an element as hidden."""
    marked = {tag.lower() for tag in _HAS_MARKS.findall(html)} & (UNWRAPPED - {"html", "head", "body", "meta", "link"})
    clean = nh3.clean(
        html,
        tags=KEPT | marked,
        attributes=ATTRIBUTES | {"*": ATTRIBUTES["*"] | MARKS},
        generic_attribute_prefixes={"data-"},
        link_rel=None,
        url_schemes={"http", "https", "mailto", "tel", "ftp", "data"},
        filter_style_properties={*STYLES, *HIDING},
    )
    return CONTROLS.sub(" ", clean)


def strip_marks(root: Element) -> None:
    for element in list(root.iterdescendants()):
        if element.tag not in KEPT:
            element.drop_tag()
            continue
        for name in element.keys():  # noqa: SIM118 (an element is no dictionary)
            if name not in ATTRIBUTES["*"] and name not in ATTRIBUTES.get(element.tag, ()):
                del element.attrib[name]
        if style := element.get("style"):
            element.set("style", ";".join(part for part in style.split(";") if part.partition(":")[0] in STYLES))
