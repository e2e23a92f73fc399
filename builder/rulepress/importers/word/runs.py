"""The inside of a Word paragraph as Markdown: emphasis, links, notes and pictures."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any
from urllib.parse import quote

from mammoth import documents
from mammoth.docx import files as docx_files

from rulepress.diagnostics import Position
from rulepress.importers.draft import GameDraft, file_name, picture_markdown
from rulepress.importers.word.markup import HIDDEN_MARK, RUBY_MARKS, WIDTH_MARK
from rulepress.importers.word.package import UNREADABLE

BREAK = "<br>"
WIDEST_SIZED = 80
"""In millimetres. A wider picture fills its column."""
_SPECIAL = re.compile(r"[\\`*_\[\]<|~^]|&(?=#?\w+;)|\{(?=[{%:#.])|==|%%")
_LINK = "\1"
"""Stands before a link or a note's mark for a while, since a `!` there would make a picture of it."""
_AFTER_BRACKETS = re.compile(rf"({_LINK}\[\^[0-9]+\])(?=[(:])")
_TAGS = {"***": ("<strong><em>", "</em></strong>"), "**": ("<strong>", "</strong>"), "*": ("<em>", "</em>")}


def escaped(text: str) -> str:
    return _SPECIAL.sub(lambda match: f"\\{match[0]}", re.sub(r"[\0-\x1f\x7f-\x9f\u2028\u2029]", " ", text))


def anchor_id(name: str) -> str:
    return f"word-{file_name(name)}"


@dataclass
class Runs:
    draft: GameDraft
    linked: set[str]
    """The bookmarks that links lead to."""
    notes: list[Any] = field(default_factory=list)
    """The references to notes, in the order of their numbers."""

    def markdown(self, children: Sequence[Any], at: Position, emphasis: bool = True) -> str:
        written = _AFTER_BRACKETS.sub(r"\1\\", self._joined(children, at, emphasis))
        written = written.replace(f"!{_LINK}", "\\!").replace(_LINK, "")
        return re.sub(rf"^(?:\s|{BREAK})+|(?<![\s>])(?:\s|{BREAK})++$", "", written).strip()

    def _joined(self, children: Sequence[Any], at: Position, emphasis: bool = True) -> str:
        pieces = [
            (marks if emphasis else "", "".join(text for _, text in run))
            for marks, run in groupby(self._pieces(children, "", at), lambda piece: piece[0])
        ]
        written = ""
        for index, (marks, text) in enumerate(pieces):
            following = "".join(text[:1] if not marks else "*" for marks, text in pieces[index + 1 : index + 2])
            written += _emphasised(text, marks, written[-1:], following)
        return written

    def _pieces(self, children: Sequence[Any], marks: str, at: Position) -> Iterator[tuple[str, str]]:
        for child in children:
            match child:
                case documents.Text() if child.value == HIDDEN_MARK:
                    self.draft.leave_hidden("hidden text", at)
                case documents.Text():
                    yield marks, escaped(child.value).translate(str.maketrans(RUBY_MARKS))
                case documents.Run():
                    yield from self._run(child, at)
                case documents.Hyperlink():
                    text = self._joined(child.children, at)
                    address = child.href or (f"#{anchor_id(child.anchor)}" if child.anchor in self.linked else "")
                    address, words = quote(address, safe="%/:=&?~#+!$,;@"), text.strip()
                    yield "", text.replace(words, f"{_LINK}[{words}]({address})", 1) if address and words else text
                case documents.NoteReference():
                    self.notes.append(child)
                    yield "", f"{_LINK}[^{len(self.notes)}]"
                case documents.Image():
                    yield "", self._picture(child, at)
                case documents.Bookmark() if child.name in self.linked:
                    yield "", f"[]{{#{anchor_id(child.name)}}}"
                case documents.Checkbox():
                    yield marks, "☒ " if child.checked else "☐ "
                case documents.Tab():
                    yield marks, " "
                case documents.Break() if child.break_type == "line":
                    yield "", BREAK
                case documents.Break():
                    hint = "It was placed for another layout. Write \\page where you still want one."
                    self.draft.change(f"a {child.break_type} break is left out", at, hint, "breaks")
                    yield "", " "

    def _run(self, run: Any, at: Position) -> Iterator[tuple[str, str]]:
        positions = {"superscript": "sup", "subscript": "sub"}
        tag = positions.get(run.vertical_alignment, "s" if run.is_strikethrough else "")
        for marks, text in self._pieces(run.children, "**" * run.is_bold + "*" * run.is_italic, at):
            is_tagged = tag and text.strip() and not text.startswith(f"{_LINK}[^")
            yield marks, f"<{tag}>{text}</{tag}>" if is_tagged else text

    def _picture(self, image: Any, at: Position) -> str:
        try:
            with image.open() as file:
                data = file.read()
        except (*UNREADABLE, docx_files.InvalidFileReferenceError):
            hint = "Put it in art/, and place it with ![What it shows](art/NAME.png)."
            self.draft.lose("a picture that is only linked was not fetched", at, hint, "remote pictures")
            return ""
        path = self.draft.add_picture(f"picture-{len(self.draft.pictures) + 1}", data, at)
        width, _, alt = (image.alt_text or "").rpartition(WIDTH_MARK)
        is_small = width.isdecimal() and 0 < int(width) < WIDEST_SIZED
        alt = re.sub(r"\s*(?:Description automatically generated|AI-generated content may be).*", "", alt)
        return picture_markdown(path, alt, f"width={width}mm" if is_small else "") if path else ""


def _emphasised(text: str, marks: str, before: str, after: str) -> str:
    """Tags stand in for asterisks where Markdown would not take those for emphasis."""
    if not marks or not (words := text.strip()):
        return text
    lead, trail = text[: len(text) - len(text.lstrip())], text[len(text.rstrip()) :]
    before, after = lead or before, trail or after
    touches = "*" in (before, after) or (before.isalnum() and not words[0].isalnum())
    opening, closing = _TAGS[marks] if touches or (after.isalnum() and not words[-1].isalnum()) else (marks, marks)
    return f"{lead}{opening}{words}{closing}{trail}"
