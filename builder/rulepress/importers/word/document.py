"""A Word document's paragraphs, lists, tables and notes as lines of Markdown."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from mammoth import documents

from rulepress.diagnostics import Position
from rulepress.importers.draft import GameDraft
from rulepress.importers.lines import Line, boxed, heading_line, plain, with_bold_headings
from rulepress.importers.word.markup import HIDDEN_MARK, LIST_MARK, RUBY_MARKS
from rulepress.importers.word.package import open_word_file
from rulepress.importers.word.runs import BREAK, Runs
from rulepress.source import limits

INDENT = "    "
_BLOCK_START = re.compile(r"^(?:[-+>#=]|:{2,}|:(?= ))|^\d{1,9}(?=[.)](?:\s|$))")
_HARMLESS = re.compile(r"style with ID|unlikely to display|w:(?:tblPrEx|perm|customXml|move|commentR)|v:|office")
"""What Mammoth says of parts that print nothing."""
_ANCHOR = re.compile(r"\[\]\{(#[^{}]*)\}")


def read_word_file(path: str, draft: GameDraft) -> None:
    at = Position(draft.folder.name(path))
    file = open_word_file(draft.folder.data(path, at, limits.WORD_BYTES), at)
    reader = _WordReader(draft, file.document, at.file)
    lines = reader.blocks(file.document.children)
    for message in dict.fromkeys(file.unread):
        if not _HARMLESS.search(message):
            draft.lose(f"a part of the document is left out ({message})", at, "Compare with Word's pages.", "unread")
    if file.author:
        draft.keys.setdefault("authors", [file.author])
    draft.add_document(lines, file.title or posixpath.splitext(posixpath.basename(path))[0])
    for chapter in draft.chapters:
        reader.add_notes(chapter.lines)


def _descendants(element: Any) -> Iterator[Any]:
    for child in getattr(element, "children", ()):
        yield child
        yield from _descendants(child)


def _words(element: Any) -> str:
    text = "".join(child.value for child in _descendants(element) if isinstance(child, documents.Text))
    return text.translate(dict.fromkeys(map(ord, (HIDDEN_MARK, *RUBY_MARKS))))


def _style(element: Any) -> str:
    return str(getattr(element, "style_name", None) or getattr(element, "style_id", None) or "").lower()


def _is_contents(element: Any) -> bool:
    """A line of a table of contents: by its style in Word, and in Google Docs by its link and its page number."""
    if not isinstance(element, documents.Paragraph):
        return False
    links = [child for child in _descendants(element) if isinstance(child, documents.Hyperlink) and child.anchor]
    tabbed = any(isinstance(child, documents.Tab) for child in _descendants(element))
    names_heading = any(letter.isalpha() for link in links for letter in _words(link))
    is_entry = names_heading and tabbed and _words(element)[-1:].isdigit()
    return is_entry or bool(re.match(r"toc ?(\d|heading)", _style(element)))


class _WordReader:
    def __init__(self, draft: GameDraft, document: Any, name: str) -> None:
        self.draft, self.document, self.name = draft, document, name
        printed = [one for child in document.children if not _is_contents(child) for one in _descendants(child)]
        wanted = {one.anchor for one in printed if isinstance(one, documents.Hyperlink)}
        self.runs = Runs(draft, {one.name for one in printed if isinstance(one, documents.Bookmark)} & wanted)
        self._count = self._last_level = 0
        self._open_lists: list[int] = []
        """The levels of the list items that the next one may lie within."""

    def _place(self, element: Any) -> Position:
        """Word has no lines, so paragraphs are counted, and quoted to be searched for."""
        self._count += 1
        return Position(self.name, self._count, 1, LIST_MARK.sub("", _words(element))[:100])

    def blocks(self, elements: Sequence[Any]) -> list[Line]:
        lines: list[Line] = []
        after_contents = False
        for element in elements:
            at = self._place(element)
            if _is_contents(element):
                if not after_contents:
                    self.draft.change("the table of contents is left out", at, "rulepress makes its own.", "page lists")
            elif isinstance(element, documents.Table):
                self._open_lists = []
                lines += [Line("", at), *self._table(element, at), Line("", at)]
            elif isinstance(element, documents.Paragraph):
                lines += self._paragraph(element, at)
            after_contents = _is_contents(element)
        return lines

    def add_notes(self, chapter: list[Line]) -> None:
        """Each chapter gets the notes that it refers to."""
        for line in chapter[:]:
            for number in re.findall(r"(?<!\\)\[\^([0-9]+)\]", line.text):
                with suppress(KeyError):
                    body = self.document.notes.resolve(self.runs.notes[int(number) - 1]).body
                    chapter += [line.saying(""), line.saying(f"[^{number}]: {' '.join(self._flat(body, line.at))}")]

    def _paragraph(self, paragraph: Any, at: Position) -> list[Line]:
        style = _style(paragraph)
        heading = re.fullmatch(r"heading ?([1-9])", style)
        text = self.runs.markdown(paragraph.children, at, emphasis=not heading and "title" not in style)
        mark = LIST_MARK.search(text)
        text, blank = LIST_MARK.sub("", text).strip(), Line("", at)
        if not text:
            return []
        if style in ("title", "subtitle") and style not in self.draft.keys and "![" not in text:
            self.draft.keys[style] = plain(_ANCHOR.sub("", text))
            return []
        if heading or style == "title":
            self._open_lists = []
            anchors = _ANCHOR.findall(text)
            words = re.sub(r"#\Z", r"\\#", _ANCHOR.sub("", text, count=1).replace(BREAK, " "))
            words += f" {{{anchors[0]}}}" if anchors else ""
            level, label = int(heading[1]) if heading else 1, mark[2] if mark else ""
            lines = [heading_line(level, f"{label} {words}".strip(), blank)]
        elif mark:
            lines = self._item(int(mark[1]), mark[2], _prose(text), blank)
        else:
            self._open_lists = []
            lines = [blank, Line(f"> {_prose(text)}" if "quote" in style else _prose(text), at), blank]
        return lines

    def _item(self, level: int, label: str, text: str, blank: Line) -> list[Line]:
        lines = [] if self._open_lists else [blank]
        self._open_lists = [above for above in self._open_lists if above < level]
        indent = INDENT * len(self._open_lists)
        number = re.fullmatch(r"\(?([0-9]{1,9})[.)]?", label)
        if label and not number:
            # Markdown has no lettered lists, so the label is typed out.
            inset = "&emsp;" * (level - len(self._open_lists))
            return [blank, blank.saying(f"{indent}{inset}{_prose(f'{label} {text}')}"), blank]
        self._open_lists.append(level)
        marker = f"{number[1]}." if number else "-"
        # A numbered list can only break into a line of text if it starts at 1.
        lines += [blank] if number and indent and self._last_level < level and int(number[1]) != 1 else []
        self._last_level = level
        return [*lines, blank.saying(f"{indent}{marker} {text}")]

    def _flat(self, elements: Sequence[Any], at: Position) -> list[str]:
        """What a cell or a note holds, a line for each paragraph or inner row."""
        texts = []
        for element in elements:
            if isinstance(element, documents.Table):
                texts += [
                    " · ".join(" ".join(self._flat(cell.children, at)) for cell in row.children)
                    for row in element.children
                ]
            elif isinstance(element, documents.Paragraph):
                texts.append(LIST_MARK.sub(lambda mark: f"{mark[2] or '•'} ", self.runs.markdown(element.children, at)))
        return [text for text in texts if text]

    def _table(self, table: Any, at: Position) -> list[Line]:
        rows = [row for row in table.children if isinstance(row, documents.TableRow)]
        cells = [[cell for cell in row.children if isinstance(cell, documents.TableCell)] for row in rows]
        if len(rows) == 1 and len(cells[0]) == 1:
            return boxed("box", "", with_bold_headings(self.blocks(cells[0][0].children)), Line("", at))
        grid: list[dict[int, str]] = [{} for _ in rows]
        for down, row in enumerate(cells):
            across = 0
            for cell in row:
                while across in grid[down]:
                    across += 1
                wide = max(1, min(cell.colspan, limits.TABLE_COLUMNS))
                for below in grid[down : down + cell.rowspan]:
                    below.update(dict.fromkeys(range(across, across + wide), ""))
                    below[across] = " ^"
                grid[down][across] = f" {BREAK.join(self._flat(cell.children, at))} "
        width = max((max(row) + 1 for row in grid if row), default=0)
        written = ["|" + "".join(f"{row.get(across, ' ')}|" for across in range(width)) for row in grid]
        marked = next((count for count, row in enumerate(rows) if not row.is_header), 0)
        head = max([marked, 1, *(cell.rowspan for row in cells[:1] for cell in row)])
        if head >= len(rows) or not (marked or _looks_like_header(cells[0])):
            written, head = ["|" + " |" * width, *written], 1
        return [Line(text, at) for text in (*written[:head], "|" + "---|" * width, *written[head:])] if width else []


def _looks_like_header(cells: Sequence[Any]) -> bool:
    """Few authors mark their header rows, and few first rows of short words are anything else."""
    texts = [_words(cell).strip() for cell in cells]
    are_short = all(len(text) < 40 and not text.endswith(":") for text in texts)
    return bool(texts) and are_short and not texts[0][:1].isdigit()


def _prose(text: str) -> str:
    """What opens a paragraph in Word opens no list, heading or quotation."""
    return _BLOCK_START.sub(lambda start: f"{start[0]}\\" if start[0].isdigit() else f"\\{start[0]}", text, count=1)
