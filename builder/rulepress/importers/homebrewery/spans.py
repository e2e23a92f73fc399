"""A brew's markup within a line: curly spans, injected styles, pictures, icons and raised text."""

import re
from dataclasses import dataclass
from html import unescape

from rulepress.diagnostics import fault
from rulepress.importers.draft import GameDraft
from rulepress.importers.homebrewery.frames import TAGS, attribute, html_tags
from rulepress.importers.homebrewery.hiding import Hiding
from rulepress.importers.lines import Line, outside_code, without_our_markup

_STYLE = rf"\{{(?!\{{)(?=[^{{}}]*[:=#]|[\w,-]+\}}){TAGS}\}}"
_PICTURE = re.compile(rf"""!\[([^\[\]]*)\]\(\s*<?([^\s()<>]++(?:\([^\s()]*\)[^\s()<>]*)*)>?[^()]*\)(?: *({_STYLE}))?""")
_HTML_PICTURE = re.compile(r"<img\b[^<>]*>", re.IGNORECASE)
_SPAN_EDGE = re.compile(rf"(?<!\\)\{{\{{({TAGS}) *|\}}\}}")
_HTML_EDGE = re.compile(r"(<(?:span|font|p)\b[^<>]*>)|</(?:span|font|p)\s*>", re.IGNORECASE)
_ANY_INJECTION = re.compile(rf"(?<=[^\s\\{{]) *\{{(?![{{}}])({TAGS})\}}(?!\}})")
_HEADING_INJECTION = re.compile(rf"(?<=[^\s\\{{]) *\{{(?![{{}}])({TAGS})\}}\s*\Z")
_INJECTED = re.compile(rf"(?<![\\{{])(?:(?<=[*_)\0]){_STYLE}| *\{{(?=[\w,#-]*[\w-]:){TAGS}\}})|^\s*{_STYLE}\s*$")
_ICON = re.compile(r":((?:fa[srb]?|df|ei|gi)_\w+):|<i class=['\"](fa[^'\"<>]*)['\"][^<>]*>\s*</i>")
_HEADING = re.compile(r"\s*<h([1-6])\b([^<>]*)>(.*)</h\1>\s*", re.IGNORECASE)
_MERE_STYLE = re.compile(r"</?(?:span|font|p)\b[^<>]*>", re.IGNORECASE)
_UNSEEN_SPANS = {"pagenumber", "footnote", "watermark"}


@dataclass(frozen=True)
class Spans:
    draft: GameDraft
    path: str
    hiding: Hiding
    is_third_version: bool
    """Only there do any braces style the words before them."""

    def converted(self, line: Line) -> Line:
        return line if line.verbatim else line.saying(outside_code(line.text, lambda text: self._text(text, line)))

    def _text(self, text: str, line: Line) -> str:
        if heading := _HEADING.fullmatch(text):
            id = attribute(heading[2], "id")
            text = f"{'#' * int(heading[1])} {heading[3].strip()}" + (f" \1{id}\2" if id else "")
        text = re.sub(r"^(\s{0,3}(?:> ?)*#{1,6})(?=[^\W\d_])", r"\1 ", text)
        text = re.sub(r"^(?::-:|:-|-:) ", "", text)
        text = _ICON.sub(lambda icon: self._icon(icon[1] or icon[2], line), text)
        pictures: list[re.Match[str]] = []

        def set_aside(picture: re.Match[str]) -> str:
            pictures.append(picture)
            return f"\3{len(pictures) - 1}\3"

        text = _HTML_PICTURE.sub(set_aside, _PICTURE.sub(set_aside, text))
        text = self._unspanned(self._unspanned(text, _SPAN_EDGE, line), _HTML_EDGE, line)
        text = self._uninjected(_MERE_STYLE.sub(_space_for, text), line)
        text = re.sub(r"\^\^([^\s^|]++(?: [^\s^|]++){0,8})\^\^", r"<sub>\1</sub>", text)
        text = re.sub(r"(?<!\[)\^([^\s^|\]]++(?: [^\s^|]++){0,8})\^", r"<sup>\1</sup>", text)
        text = without_our_markup(re.sub(r":(>+)", lambda gap: "&nbsp;" * len(gap[1]), text).replace("::", "\4"))
        text = re.sub("\3([0-9]+)\3", lambda place: self._picture(pictures[int(place[1])], line), text)
        text = re.sub(r"\[(<!--[^<>]*-->)\]\([^()]*\)", r"\1", text)
        return text.replace("\4", "::").replace("\1", "{#").replace("\2", "}")

    def _unspanned(self, text: str, edges: re.Pattern[str], line: Line) -> str:
        """The text of each `{{classes text}}`, or of each HTML span, unless it is not seen."""
        pieces: list[str] = []
        opened: list[tuple[int, str]] = []
        done = 0
        for edge in edges.finditer(text):
            pieces.append(text[done : edge.start()])
            done = edge.end()
            if edge[1] is not None:
                opened.append((len(pieces), html_tags(edge[1]) if edges is _HTML_EDGE else edge[1]))
                pieces.append(edge[0])
            elif opened:
                start, tags = opened.pop()
                pieces[start] = _space_for(edge)
                if self._is_unseen(tags, line):
                    del pieces[start:]
            else:
                pieces.append(edge[0])
        if any(self.hiding.hides(tags) for _, tags in opened):
            hint = "Close it on the same line, or put the hidden text in a <div>."
            raise fault("this hidden text is not closed on its line", line.at, hint)
        return "".join(pieces) + text[done:]

    def _is_unseen(self, tags: str, line: Line) -> bool:
        if self.hiding.hides(tags):
            self.draft.leave_hidden("hidden text", line.at)
            return True
        return bool(_UNSEEN_SPANS & set(tags.lower().split(",")))

    def _uninjected(self, text: str, line: Line) -> str:
        """Braces style what stands before them, as in `##### Tides {purple}`. A heading keeps the id that they give."""
        is_heading = text.lstrip("> ").startswith("#")

        def kept(injection: re.Match[str]) -> str:
            id = next((word[1:] for word in injection[1].split(",") if word.startswith("#")), "")
            return f" \1{id}\2" if id and is_heading else ""

        if any(self.hiding.hides(tags) for tags in re.findall(rf"\{{({TAGS})\}}", text)):
            hint = "Put the hidden text in a block: `{{display:none` on the line above it, and `}}` below."
            raise fault("these braces hide text, but it is not clear how much", line.at, hint)
        if is_heading:
            text = _HEADING_INJECTION.sub(kept, text)
        return _INJECTED.sub("", _ANY_INJECTION.sub("", text) if self.is_third_version else text)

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
        if self.hiding.hides(html_tags(match[0]) if match.re is _HTML_PICTURE else style.strip("{}")):
            self.draft.leave_hidden("a hidden picture", line.at)
            return ""
        side = re.search(r"float: *(left|right)|wrap(Left|Right)", style)
        width = re.search(r"(?<![\w-])width: *(\d+(?:px|%|mm|cm|in))", style)
        # A picture that was pinned to the page was measured against another layout.
        sized = width and "absolute" not in style
        attributes = [
            f".{(side[1] or side[2]).lower()}" if side else "",
            f"width={width[1]}" if width and sized else "",
        ]
        return self.draft.picture_markdown(address, alt, self.path, line.at, " ".join(filter(None, attributes)))


def _space_for(tag: re.Match[str]) -> str:
    """A paragraph parts words, and a span does not."""
    return " " if re.match(r"(?i)</?p\b", tag[0]) else ""
