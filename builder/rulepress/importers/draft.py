"""A game on its way over from another program: its keys, chapters and pictures, and what had to stay behind."""

import posixpath
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from urllib.parse import quote, unquote

from rulepress.book.order import readable
from rulepress.diagnostics import Note, Position, Problem, RulepressError
from rulepress.importers.lines import Line, heading_line, plain, tidied, with_top_level, word_count
from rulepress.source.files import Folder
from rulepress.source.pictures import find_picture, identify
from rulepress.source.yaml import dump_yaml

LONG_DOCUMENT = 2_500
"""In words. A longer one with a single top heading is cut into chapters at the next level."""
OPENING_TITLES = ("introduction", "foreword", "preface", "overview", "contents", "table of contents", "credits")
_REMOTE = re.compile(r"\w+://|//")


@dataclass(frozen=True)
class DraftChapter:
    title: str
    lines: list[Line]
    parts: tuple[str, ...] = ()
    """The titles of the folders that it lies in."""


@dataclass
class GameDraft:
    folder: Folder
    """Where the document and its pictures lie."""
    keys: dict[str, str | list[str]] = field(default_factory=dict)
    chapters: list[DraftChapter] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    """Those that its text is kept for. Each gets an edition."""
    pictures: dict[str, bytes] = field(default_factory=dict)
    losses: list[Problem] = field(default_factory=list)
    """What the author would miss on the page."""
    changes: list[Problem] = field(default_factory=list)
    """What only served the other program's layout."""
    hidden: list[Problem] = field(default_factory=list)
    """What the other program does not show either."""

    def leave_hidden(self, what: str, at: Position) -> None:
        hint = "To print it in some editions, put it in a `::: only` block."
        self.hidden.append(Note("warning", f"{what} is left out", at, hint, what, is_advice=True))

    def lose(self, message: str, at: Position, hint: str, kind: str) -> None:
        self.losses.append(Problem("warning", message, at, hint, kind))

    def change(self, message: str, at: Position, hint: str, kind: str) -> None:
        self.changes.append(Problem("warning", message, at, hint, kind))

    def add_picture(self, name: str, data: bytes, at: Position) -> str | None:
        """Returns its path in the game."""
        try:
            picture = identify(data, name, at)
        except RulepressError:
            picture = None
        if not picture:
            hint = "Save it as PNG, JPEG, WebP or SVG in art/, and place it in the chapter."
            self.lose(f"the picture `{name}` is in a form that cannot be printed", at, hint, "unusable pictures")
            return None
        suffix = picture.media_type.removeprefix("image/").removesuffix("+xml").replace("jpeg", "jpg")
        stem = file_name(posixpath.splitext(name)[0]) or "picture"
        path, number = f"art/{stem}.{suffix}", 1
        while self.pictures.setdefault(path, data) != data:
            number += 1
            path = f"art/{stem}-{number}.{suffix}"
        return path

    def copy_picture(self, written: str, beside: str, at: Position) -> str | None:
        """`written` is an address in the file `beside`. Nothing is fetched."""
        if _REMOTE.match(written):
            hint = "Download it into art/, and place it with ![What it shows](art/NAME.png)."
            self.lose(f"the picture {written} is on the web, and was not fetched", at, hint, "remote pictures")
        elif path := find_picture(self.folder, unquote(written), beside):
            return self.add_picture(posixpath.basename(path), self.folder.data(path, at), at)
        else:
            hint = "Put it in art/, and place it with ![What it shows](art/NAME.png)."
            self.lose(f"there is no picture `{written}` beside the text", at, hint, "missing pictures")
        return None

    def picture_markdown(self, written: str, alt: str, beside: str, at: Position, attributes: str = "") -> str:
        """A picture that cannot be had leaves a comment at its place."""
        if not (path := written if written.startswith("data:") else self.copy_picture(written, beside, at)):
            return f"<!-- picture: {' '.join([alt, written]).strip().replace('--', '%2D%2D')} -->"
        return picture_markdown(path, alt, attributes)

    def add_document(self, lines: Sequence[Line], name: str) -> None:
        """Cuts one long text into chapters. `name` is its title if it gives none."""
        if not (lines := tidied(lines)):
            return
        lines = with_top_level(lines, 1)
        tops = [line for line in lines if line.heading and line.heading[0] == 1]
        if len(tops) == 1 and tops[0] is lines[0] and tops[0].heading:
            if (title := plain(tops[0].heading[1])).lower() not in OPENING_TITLES:
                self.keys.setdefault("title", title)
            if word_count(lines) > LONG_DOCUMENT and sum(line.text.startswith("## ") for line in lines) > 2:
                lines = [lines[0], *with_top_level(lines[1:], 1)]
        self.keys.setdefault("title", readable(name))
        if not (lines[0].heading and lines[0].heading[0] == 1):
            lines = [heading_line(1, str(self.keys["title"]), lines[0]), *lines]
        for line in lines:
            if line.heading and line.heading[0] == 1:
                self.chapters.append(DraftChapter(plain(line.heading[1]), []))
            self.chapters[-1].lines.append(line)

    def chapter_files(self) -> dict[str, list[Line]]:
        """By path. The names are numbered, so that they sort as the book reads."""
        digits = max(2, len(str(len(self.chapters))))
        folders: dict[tuple[str, ...], str] = {(): "chapters"}
        files = {}
        for number, chapter in enumerate(self.chapters, 1):
            for depth, part in enumerate(chapter.parts):
                above = folders[chapter.parts[:depth]]
                folders.setdefault(chapter.parts[: depth + 1], f"{above}/{number:0{digits}}-{file_name(part)}")
            name = f"{number:0{digits}}-{file_name(chapter.title) or 'chapter'}.md"
            files[f"{folders[chapter.parts]}/{name}"] = tidied(chapter.lines)
        return files

    def files(self) -> dict[str, bytes]:
        keys = {key: value for key, value in self.keys.items() if value}
        texts = {path: "".join(f"{line.text}\n" for line in lines) for path, lines in self.chapter_files().items()}
        texts["game.yaml"] = dump_yaml(keys)
        texts |= {f"editions/{tag}.yaml": dump_yaml({"tags": [tag]}) for tag in self.tags}
        return {**{path: text.encode() for path, text in texts.items()}, **self.pictures}


def file_name(title: str) -> str:
    """Only letters, digits and dashes, so that no title can lead out of the folder."""
    return "-".join(re.findall(r"[^\W_]+", title.lower()))[:50].strip("-")


def picture_markdown(path: str, alt: str, attributes: str = "") -> str:
    address = path if path.startswith("data:") else quote(path)
    label = re.sub(r"[\[\]\\]", "", " ".join(alt.split()))
    return f"![{label}]({address})" + (f"{{{attributes}}}" if attributes else "")
