"""Reads a brew page by page: its keys and its cover, and the rest as one running text."""

import posixpath
import re
from collections.abc import Sequence
from html import unescape

from rulepress.diagnostics import Report, RulepressError
from rulepress.importers.draft import GameDraft, file_name
from rulepress.importers.homebrewery.blocks import BrewBlocks, without_rules
from rulepress.importers.homebrewery.frames import BrewFrame, frames_of
from rulepress.importers.homebrewery.hiding import Hiding
from rulepress.importers.homebrewery.spans import Spans
from rulepress.importers.homebrewery.variables import with_variables
from rulepress.importers.lines import Fence, Line, as_code, lines_of, plain, tidied, with_comments, with_fences
from rulepress.source.files import Source
from rulepress.source.yaml import Map, Seq, Text, parse_yaml

_SIGNS = re.compile(
    r"\A\s*```metadata\n|^\s*\\page(?i:breakNum)\s*$|^___+ *\n> ?##|\*\* +:: "
    r"|^\s*\{\{(?:(?:front|inside|part|back)Cover|pageNumber|footnote|monster|classTable|note|descriptive|wide|toc)"
    r"(?:[,;\n]| *$|Cover\}\}|(?<=Cover)\}\}|(?<=pageNumber) |(?<=footnote) )"
    r"|<div class=.(?:descriptive|classTable|pageNumber|spellList|cover-header)|\.phb\b[^{}\n]{0,80}\{",
    re.MULTILINE,
)
_PAGE_BREAK = re.compile(r"\s*(?:\\page(?:break(?:num)?)?(?: *\{.*\})?|@=====)\s*", re.IGNORECASE)
_COLUMN_BREAK = re.compile(r"([\s>]*+)(?:\\column(?:break)?(?: *\{.*\})?|``` ```|`{6})\s*", re.IGNORECASE)
_PAGE_LINK = re.compile(r"\[([^\[\]]*)\]\(#p(\d{1,5})(?:-[^()]*)?\)")
COVERS = {"frontcover", "insidecover", "cover-header"}
BREAK_HINT = "It was placed for another layout. Write \\page where you still want one."


def is_brew(text: str) -> bool:
    return bool(_SIGNS.search(text))


def read_brew(source: Source, draft: GameDraft) -> None:
    _Brew(source, draft).read()


class _Brew:
    def __init__(self, source: Source, draft: GameDraft) -> None:
        self.source, self.draft = source, draft
        # Only the Homebrewery's third version, which brought the curly blocks, joins cells.
        spanning = bool(re.search(r"^\s*\{\{|^renderer: *V3|\^\|", source.text, re.MULTILINE))
        self.hiding = Hiding()
        self.blocks = BrewBlocks(draft, Spans(draft, source.path, self.hiding, spanning), spanning)
        self.credits: list[str] = []
        self._has_cover_title = False
        self._first_line = self._next_text(1)
        """Code that opens the brew holds its settings."""

    def read(self) -> None:
        self.draft.keys.setdefault("theme", "fantasy")
        lines = [line.saying(re.sub(r"[\1-\4]", "", line.text)) for line in lines_of(self.source)]
        lines = with_comments(with_fences(lines, self._fence), "<!--", "-->")
        lines = with_variables(self._unstyled(lines), self.draft)
        pages = [self._page(page) for page in self._pages(lines)]
        if self.credits:
            self.draft.keys["credits"] = "\n\n".join(dict.fromkeys(self.credits))
        text: list[Line] = []
        for page in filter(None, _with_page_links(pages)):
            text += [*page, page[-1].saying("")]
        self.draft.add_document(text, posixpath.splitext(posixpath.basename(self.source.path))[0])

    def _fence(self, fence: Fence) -> list[Line]:
        if not fence.text.strip():
            self.draft.change("a column break is left out", fence.opening.at, BREAK_HINT, "breaks")
        elif fence.language in ("metadata", "css") and fence.opening.at.line == self._first_line:
            self._first_line = self._next_text(fence.lines[-1].at.line + 1)
            self._settings(fence)
        else:
            return as_code(fence)
        return [fence.opening.saying(fence.margin.rstrip())]

    def _next_text(self, first: int) -> int:
        return next((line.at.line for line in lines_of(self.source, first) if not line.blank), 0)

    def _settings(self, fence: Fence) -> None:
        if fence.language == "css":
            self._drop_styles(fence.text, fence.opening)
            return
        try:
            given = parse_yaml(Source(self.source.path, self.source.name, fence.text), Report())
        except RulepressError:
            self.draft.change("this metadata cannot be read", fence.opening.at, "Set the title in game.yaml.", "")
            return
        for key, value in given.items() if isinstance(given, Map) else ():
            if key in ("title", "description") and isinstance(value, Text) and value:
                self.draft.keys[str(key)] = str(value)
            elif key == "lang" and isinstance(value, Text) and re.fullmatch(r"(?!en$)[a-z]{2}(-[A-Z]{2})?", value):
                self.draft.keys["language"] = str(value)
            elif key == "authors" and isinstance(value, Seq):
                self.draft.keys["authors"] = [str(name) for name in value if isinstance(name, Text)]
            elif key == "theme" and value == "Blank":
                self.draft.keys["theme"] = "clean"

    def _drop_styles(self, css: str, line: Line) -> None:
        self.hiding.add_styles(css)
        if re.search(r"width *: *210mm", css):
            self.draft.keys["paper"] = "a4"
        if css.strip():
            self.draft.change("these styles are left out", line.at, "Choose a `theme` in game.yaml.", "styles")

    def _unstyled(self, lines: Sequence[Line]) -> list[Line]:
        kept: list[Line] = []
        style: list[Line] = []
        for line in lines:
            if style or (not line.verbatim and line.text.lstrip().lower().startswith("<style")):
                style.append(line)
                if end := re.search("</style>", line.text, re.IGNORECASE):
                    self._drop_styles("".join(one.text for one in style), style[0])
                    kept.append(line.saying(line.text[end.end() :]))
                    style = []
            else:
                kept.append(line)
        return kept + style

    def _pages(self, lines: Sequence[Line]) -> list[list[Line]]:
        pages: list[list[Line]] = [[]]
        for line in lines:
            ruled = line.text.strip() == "======" and (not pages[-1] or pages[-1][-1].blank)
            if not line.verbatim and (ruled or _PAGE_BREAK.fullmatch(line.text)):
                self.draft.change("a page break is left out", line.at, BREAK_HINT, "breaks")
                pages.append([])
            elif not line.verbatim and (column := _COLUMN_BREAK.fullmatch(line.text)):
                self.draft.change("a column break is left out", line.at, BREAK_HINT, "breaks")
                pages[-1].append(line.saying(column[1].rstrip()))
            else:
                pages[-1].append(line)
        return pages

    def _page(self, lines: list[Line]) -> list[Line]:
        if not lines:
            return []
        page = frames_of(lines)
        classes = {name for frame in page.frames() for name in frame.classes}
        if classes & COVERS:
            self._cover(page)
            return []
        body = tidied(without_rules(self.blocks.lines(page)))
        if "partcover" in classes and len(body) > 2 and body[0].heading and body[2].heading:
            body[:3] = [body[0].saying(f"# {body[0].heading[1]}: {body[2].heading[1]}")]
        return body

    def _cover(self, page: BrewFrame) -> None:
        """Its title and picture go to our cover, and its other words to the title page."""
        keys = self.draft.keys
        for frame in page.frames():
            if "cover-header" in frame.classes:
                words = " ".join(line.text for line in self.blocks.lines(frame))
                frame.children = [frame.opening.saying(f"# {words}")]
            if "logo" in frame.classes:
                frame.children = []
            if not self.hiding.hides(frame.tags):
                frame.classes.clear()
        for line in tidied(without_rules(self.blocks.lines(page))):
            level, words = line.heading or (0, line.text)
            words = unescape(plain(words))
            if picture := re.search(r"\]\((art/[^()]*)\)", line.text):
                keys.setdefault("cover", picture[1])
            elif level == 1 and not self._has_cover_title:
                self._has_cover_title = True
                keys["title"] = words
            elif level == 2 and "subtitle" not in keys:
                keys["subtitle"] = words
            elif words and not line.text.startswith("<!--") and words not in (keys.get("title"), keys.get("subtitle")):
                self.credits.append(line.heading[1] if line.heading else line.text.strip())


def _with_page_links(pages: list[list[Line]]) -> list[list[Line]]:
    """A link to a page leads to its first heading."""

    def link(match: re.Match[str]) -> str:
        page = pages[int(match[2]) - 1] if 0 < int(match[2]) <= len(pages) else []
        heading = next((plain(line.heading[1]) for line in page if line.heading), "")
        return f"[{match[1]}](#{file_name(heading)})" if 0 < len(heading) < 50 else match[1]

    return [
        [line if line.verbatim else line.saying(_PAGE_LINK.sub(link, line.text)) for line in page] for page in pages
    ]
