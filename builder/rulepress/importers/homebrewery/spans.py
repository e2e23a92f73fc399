"""A brew's markup within a line: curly spans, injected styles, pictures, icons and raised text."""

import re
from dataclasses import dataclass
from html import unescape

from rulepress.importers.draft import GameDraft
from rulepress.importers.homebrewery.frames import TAGS, attribute
from rulepress.importers.lines import Line, outside_code, without_our_markup

_STYLE = rf"\{{(?!\{{)(?=[^{{}}]*[:=#]|[\w,-]+\}}){TAGS}\}}"
_PICTURE = re.compile(rf"""!\[([^\[\]]*)\]\(\s*<?([^\s()<>]++(?:\([^\s()]*\)[^\s()<>]*)*)>?[^()]*\)(?: *({_STYLE}))?""")
_HTML_PICTURE = re.compile(r"<img\b[^<>]*>", re.IGNORECASE)
_SPAN_EDGE = re.compile(rf"(?<!\\)\{{\{{({TAGS}) *|\}}\}}")
_INJECTED = re.compile(rf"(?<![\\{{])(?:(?<=[*_)\0]){_STYLE}| *\{{(?=[\w,#-]*[\w-]:){TAGS}\}})|^\s*{_STYLE}\s*$")
_ICON = re.compile(r":((?:fa[srb]?|df|ei|gi)_\w+):|<i class=['\"](fa[^'\"<>]*)['\"][^<>]*>\s*</i>")
_HEADING = re.compile(r"\s*<h([1-6])\b([^<>]*)>(.*)</h\1>\s*", re.IGNORECASE)
_MERE_STYLE = re.compile(r"</?(?:span|font|p)\b[^<>]*>", re.IGNORECASE)
_UNSEEN_SPANS = {"pagenumber", "footnote", "watermark"}


@dataclass(frozen=True)
class Spans:
    draft: GameDraft
    path: str

    def converted(self, line: Line) -> Line:
        return line if line.verbatim else line.saying(outside_code(line.text, lambda text: self._text(text, line)))

    def _text(self, text: str, line: Line) -> str:
        if heading := _HEADING.fullmatch(text):
            id = attribute(heading[2], "id")
            text = f"{'#' * int(heading[1])} {heading[3].strip()}" + (f" \1{id}\2" if id else "")
        text = re.sub(r"^(\s{0,3}(?:> ?)*#{1,6})(?=[^\W\d_])", r"\1 ", text)
        text = re.sub(r"^(?::-:|:-|-:) ", "", text)
        text = _ICON.sub(lambda icon: self._icon(icon[1] or icon[2], line), text)
        pictures = [*_PICTURE.finditer(text), *_HTML_PICTURE.finditer(text)]
        text = _HTML_PICTURE.sub("\3", _PICTURE.sub("\3", text))
        text = _INJECTED.sub("", _MERE_STYLE.sub(lambda tag: " " if "p" in tag[0][:3] else "", _unspanned(text)))
        text = re.sub(r"\^\^([^\s^|]++(?: [^\s^|]++){0,8})\^\^", r"<sub>\1</sub>", text)
        text = re.sub(r"(?<!\[)\^([^\s^|\]]++(?: [^\s^|]++){0,8})\^", r"<sup>\1</sup>", text)
        text = without_our_markup(re.sub(r":(>+)", lambda gap: "&nbsp;" * len(gap[1]), text).replace("::", "\4"))
        for picture in sorted(pictures, key=lambda picture: picture.start()):
            text = text.replace("\3", self._picture(picture, line), 1)
        text = re.sub(r"\[(<!--[^<>]*-->)\]\([^()]*\)", r"\1", text)
        return text.replace("\4", "::").replace("\1", "{#").replace("\2", "}")

    def _icon(self, name: str, line: Line) -> str:
        if die := re.fullmatch(r"df_(?:solid_|small_)*(d\d+)", name):
            return die[1]
        self.draft.change(f"the icon `{name}` is left out", line.at, "Use a word, or a small picture.", "icons")
        return ""

    def _picture(self, match: re.Match[str], line: Line) -> str:
        if match.re is _HTML_PICTURE:
            address, alt, style = (unescape(attribute(match[0], name)) for name in ("src", "alt", "style"))
        else:
            address, alt, style = match[2], match[1], match[3] or ""
        side = re.search(r"float: *(left|right)|wrap(Left|Right)", style)
        width = re.search(r"(?<![\w-])width: *(\d+(?:px|%|mm|cm|in))", style)
        # A picture that was pinned to the page was measured against another layout.
        sized = width and "absolute" not in style
        attributes = [
            f".{(side[1] or side[2]).lower()}" if side else "",
            f"width={width[1]}" if width and sized else "",
        ]
        return self.draft.picture_markdown(address, alt, self.path, line.at, " ".join(filter(None, attributes)))


def _unspanned(text: str) -> str:
    """The text of each `{{classes text}}`."""
    pieces: list[str] = []
    opened: list[tuple[int, str]] = []
    done = 0
    for edge in _SPAN_EDGE.finditer(text):
        pieces.append(text[done : edge.start()])
        done = edge.end()
        if edge[1] is not None:
            opened.append((len(pieces), edge[1]))
            pieces.append(edge[0])
        elif opened:
            start, tags = opened.pop()
            pieces[start] = ""
            if _UNSEEN_SPANS & set(tags.lower().split(",")):
                del pieces[start:]
        else:
            pieces.append(edge[0])
    return "".join(pieces) + text[done:]
