"""Values kept in the user's cache folder. A missing, damaged or unwritable cache only costs time.

An entry is a file: a digest of its key and its body, then the body, which is a pickle of plain data and of our own
classes. It is written under another name and renamed, so workers can share the folder.
"""

import os
import pickle
import re
import secrets
import sys
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any, TypeVar

from platformdirs import user_cache_path

from rulepress.diagnostics import Problem
from rulepress.source.files import PACKAGE, TEMPLATES, Folder, digest

T = TypeVar("T")
MOST_BYTES = 500_000_000
OUR_FILES = re.compile(r"[0-9a-f]{32}\.(entry|draft|json)")
PLAIN_CLASSES = {("builtins", "range"), ("fractions", "Fraction"), ("decimal", "Decimal"), ("markupsafe", "Markup")}
SEAL_LENGTH = 32
TRIMS = 20
"""The folder is measured at a process's first write, and again each time that it has written this part of the limit."""
_written_since_trim = sys.maxsize


@cache
def program_fingerprint() -> str:
    files = sorted([*PACKAGE.rglob("*.py"), *PACKAGE.rglob("*.js"), *TEMPLATES.rglob("*.*")])
    # These names hold the version of every installed package, the fonts among them.
    packages = sorted({found.name for place in sys.path if place for found in Path(place).glob("*.dist-info")})
    return digest(repr([packages, *(digest(file.read_bytes()) for file in files)]))


def is_lasting(problems: Iterable[Problem]) -> bool:
    """Installing a font mends a missing character without changing any file of the game."""
    return not any(problem.kind == "missing characters" for problem in problems)


def _folder() -> Path:
    return Path(os.environ.get("RULEPRESS_CACHE") or user_cache_path("rulepress"))


def _path(key: str) -> Path:
    return _folder() / f"{digest(key)}.entry"


def _seal(key: str, body: bytes) -> bytes:
    return digest(key + digest(body)).encode()


class _DataReader(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        if module.startswith("rulepress.") or (module, name) in PLAIN_CLASSES:
            found = super().find_class(module, name)
            if isinstance(found, type) and found.__module__ == module:
                return found
        raise pickle.UnpicklingError(f"{module}.{name} is not data")


def recall(key: str) -> Any:
    path = _path(key)
    with suppress(OSError, pickle.UnpicklingError):
        data = path.read_bytes()
        if data[:SEAL_LENGTH] == _seal(key, body := data[SEAL_LENGTH:]):
            with suppress(OSError):
                os.utime(path)  # What is in use is not old.
            return _DataReader(BytesIO(body)).load()
    return None


def remember(key: str, value: object) -> None:
    global _written_since_trim
    body, draft = pickle.dumps(value), _folder() / f"{secrets.token_hex(16)}.draft"
    try:
        draft.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(_seal(key, body) + body)
        draft.replace(_path(key))
    except OSError:
        with suppress(OSError):
            draft.unlink()
    _written_since_trim += len(body)
    if _written_since_trim > MOST_BYTES / TRIMS:
        _written_since_trim = 0
        _trim()


def _trim() -> None:
    """Drops what has gone unused for longest, and leaves room for what is written before the next time."""
    entries = []
    with suppress(OSError):
        for entry in os.scandir(_folder()):
            with suppress(OSError):
                if OUR_FILES.fullmatch(entry.name):
                    entries.append((entry.stat().st_mtime_ns, entry.stat().st_size, entry.path))
    excess = sum(size for _, size, _ in entries) - MOST_BYTES * (1 - 1 / TRIMS)
    for _, size, path in sorted(entries):
        if excess <= 0:
            break
        with suppress(OSError):
            Path(path).unlink()
            excess -= size


class ResultCache:
    """Keeps what was made from a game's files, for as long as those that went into it are unchanged.

    It also holds in memory what it was last asked for. With `recalling` off, it takes nothing from the cache.
    """

    def __init__(self, folder: Folder, recalling: bool = True) -> None:
        self.folder, self.recalling = folder, recalling
        self._held: dict[str, tuple[Any, Mapping[str, str]]] = {}
        self._asked: set[str] = set()

    def _whole(self, key: str) -> str:
        # A message names a file as the user would, from where the command is run.
        return digest(f"{program_fingerprint()}:{self.folder.name('')}:{key}")

    def find(self, key: str) -> Any:
        self._asked.add(key := self._whole(key))
        entry = self._held.pop(key, None) or (recall(key) if self.recalling else None)
        if not entry or not self.folder.is_unchanged(entry[1]):
            return None
        self._held[key] = entry
        return entry[0]

    def keep(self, key: str, value: object, seen: Mapping[str, str], lasting: bool = True) -> None:
        """`seen` is what was read to make it, as `Folder.watching` gives it."""
        self._asked.add(key := self._whole(key))
        self._held[key] = value, seen
        self.folder.seen.update(seen)
        if lasting:
            remember(key, self._held[key])

    def found_or_made(self, key: str, make: Callable[[], T]) -> T:
        value: T | None = self.find(key)
        if value is None:
            with self.folder.watching() as seen:
                value = make()
            self.keep(key, value, seen)
        return value

    def let_go(self) -> None:
        """Frees what has not been asked for since the last time."""
        self._held = {key: entry for key, entry in self._held.items() if key in self._asked}
        self._asked = set()
