"""The one gateway to a game's files. It keeps reads inside the game's folder and remembers what was read."""

import hashlib
import os
import posixpath
import re
import unicodedata
from collections import ChainMap
from collections.abc import Iterator, Mapping, MutableMapping
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path

from rulepress.diagnostics import Position, RulepressError, fault
from rulepress.source import limits

PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the games and themes inside the package; a checkout has them at its top.
BUNDLED = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parent.parent
GAMES = BUNDLED / "content"
TEMPLATES = BUNDLED / "templates"

MARKDOWN = (".md", ".markdown")
PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".svg")
YAML = (".yaml", ".yml")
BASE = ".base/"
"""In a supplement, this starts the path of a file of the game that it is based on."""
SKIPPED_FOLDERS = {"node_modules", "_site", "__MACOSX", "__pycache__"}
_PROSE = re.compile(rb"(?:^(?:[A-Za-z\x80-\xff][^\n:=<>{}%|`\[]*)?\r?\n)+", re.MULTILINE)
"""Runs of lines that can neither ask for anything nor hide it."""


@dataclass(frozen=True)
class Source:
    """A text file: `path` inside the game, and `name` as the user would type it."""

    path: str
    name: str
    text: str

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    def at(self, line: int = 1, column: int = 1) -> Position:
        return Position(self.name, line, column, self.lines[line - 1] if 0 < line <= len(self.lines) else "")

    def find(self, text: str, line: int = 1) -> Position:
        """Where `text` next stands, from `line` on."""
        for number in range(max(line, 1), len(self.lines) + 1):
            if (column := self.lines[number - 1].find(text)) >= 0:
                return self.at(number, column + 1)
        return self.at(line)


def digest(data: bytes | str) -> str:
    return hashlib.sha256(data.encode() if isinstance(data, str) else data).hexdigest()[:32]


def natural_key(path: str) -> list[str]:
    """Sorts `2` before `10`."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"([0-9]+)", path.casefold())]


def read_bytes(path: Path, limit: int, at: Position | None = None) -> bytes:
    at = at or Position(str(path))
    try:
        if not path.is_file():
            raise fault(f"there is no file `{path}`", at, "Check the spelling and the folder.")
        if path.stat().st_size > limit:
            raise fault(f"`{path.name}` is over the limit of {limit // 1_000_000} MB", at, "Split or shrink the file.")
        return path.read_bytes()
    except OSError as error:
        raise fault(f"cannot read `{path}`: {error.strerror}", at) from None


def decode(data: bytes, path: str, name: str) -> Source:
    hint = "Save it again with the encoding UTF-8."
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        before = error.object[: error.start]
        at = Position(name, before.count(b"\n") + 1, len(before.rpartition(b"\n")[2]) + 1)
        raise fault("this file is not UTF-8 text", at, hint) from None
    if "\0" in text:
        raise fault("this file is not UTF-8 text", Position(name), hint)
    return Source(path, name, unicodedata.normalize("NFC", re.sub(r"\r\n?", "\n", text)))


def read_source(path: Path) -> Source:
    """A file that the user named, or one of our own."""
    return decode(read_bytes(path, limits.TEXT_BYTES), path.name, str(path))


class Folder:
    base: "Folder | None" = None
    """That of the game that a supplement is based on."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._real = root.resolve()
        self.seen: MutableMapping[str, str] = {}
        """A fingerprint of every file read and every listing made, to tell later whether anything changed."""

    def name(self, path: str) -> str:
        return os.path.normpath(self.root / path)

    def path_of(self, name: str) -> str:
        """The reverse of `name`."""
        return Path(os.path.relpath(name, self.root)).as_posix()

    @property
    def roots(self) -> list[Path]:
        """Its own, and those of the games that it is based on."""
        return [self.root, *(self.base.roots if self.base else ())]

    def versions(self, path: str) -> list[str]:
        """The paths of this file in each folder that has it, a base's first."""
        return [path] if self.exists(path) else []

    @contextmanager
    def reading_base(self) -> Iterator[None]:
        """What is read from `base` within the block counts as seen here."""
        yield

    def _inside(self, path: str) -> Path | None:
        # Windows would log in to the other computer just to resolve a network path.
        if "\0" in path or re.match(r"[\\/]{2}", path):
            return None
        real = Path(os.path.realpath(self._real / path))
        return real if real.is_relative_to(self._real) else None

    def fingerprint(self, key: str) -> str:
        if key.startswith("list:"):
            return digest(repr(self._walk(*key[5:].split(":", 1))))
        real = self._inside(key[5:])
        if not real or not os.path.isfile(real):  # noqa: PTH113 (Path.is_file raises on an over-long name)
            return ""
        if key.startswith("skim:"):
            return digest(_PROSE.sub(b"\n", b"\n" + read_bytes(real, limits.PICTURE_BYTES) + b"\n"))
        return "there" if key.startswith("find:") else digest(read_bytes(real, limits.PICTURE_BYTES))

    def is_unchanged(self, seen: Mapping[str, str]) -> bool:
        """Whether what was once seen is still so. If it is, it counts as seen now."""
        try:
            unchanged = all(self.fingerprint(key) == fingerprint for key, fingerprint in seen.items())
        except RulepressError:
            return False
        if unchanged:
            self.seen.update(seen)
        return unchanged

    @contextmanager
    def watching(self) -> Iterator[dict[str, str]]:
        """Gives the part of `seen` that is looked at within the block, whether or not it was before."""
        whole, part = self.seen, dict[str, str]()
        self.seen = ChainMap(part, whole)
        try:
            yield part
        finally:
            whole.update(part)
            self.seen = whole

    @contextmanager
    def skimming(self) -> Iterator[None]:
        """Markdown that is read within the block counts as changed only when more than its plain prose has."""
        whole, self.seen = self.seen, {}
        try:
            yield
        finally:
            part, self.seen = self.seen, whole
            for key, fingerprint in part.items():
                if key.startswith("read:"):
                    whole[f"skim:{key[5:]}"] = self.fingerprint(f"skim:{key[5:]}")
                else:
                    whole[key] = fingerprint

    def exists(self, path: str) -> bool:
        found = self.seen[f"find:{path}"] = self.fingerprint(f"find:{path}")
        return bool(found)

    def data(self, path: str, at: Position | None = None, limit: int = limits.PICTURE_BYTES) -> bytes:
        at = at or Position(self.name(path))
        real = self._inside(path)
        if real is None:
            raise fault(f"`{path}` leads outside the game's folder", at, "Copy the file itself into the folder.")
        if not self.exists(path):
            close = get_close_matches(path.lower()[:200], self._walk("", "."), n=1, cutoff=0.8)
            hint = f"Did you mean `{close[0]}`?" if close else "Paths start from the game's folder."
            raise fault(f"there is no file `{path}`", at, hint)
        data = read_bytes(real, limit, at)
        self.seen[f"read:{path}"] = digest(data)
        return data

    def source(self, path: str, at: Position | None = None) -> Source:
        return decode(self.data(path, at, limits.TEXT_BYTES), path, self.name(path))

    def files(self, folder: str, suffixes: tuple[str, ...]) -> list[str]:
        """The files below `folder`, in natural order."""
        found = self._walk(",".join(suffixes), folder)
        self.seen[f"list:{','.join(suffixes)}:{folder}"] = digest(repr(found))
        return found

    def _walk(self, suffixes: str, folder: str) -> list[str]:
        top = self._inside(folder)
        if top is None:
            raise fault(f"`{folder}` leads outside the game's folder", Position(self.name(folder)), "Copy it in.")
        found, endings = [], tuple(suffixes.split(","))
        for parent, folders, names in os.walk(top):
            folders[:] = [name for name in folders if name[0] != "." and name not in SKIPPED_FOLDERS]
            below = Path(folder, Path(parent).relative_to(top)).as_posix()
            wanted = [name for name in names if name.lower().endswith(endings) and not name.startswith((".", "~$"))]
            found += [posixpath.normpath(f"{below}/{name}") for name in wanted]
            if len(found) > limits.FILES:
                raise fault(
                    f"`{self.name(folder)}` holds over {limits.FILES} files", hint="Name the game's own folder."
                )
        return sorted(found, key=lambda path: (natural_key(path), path))
