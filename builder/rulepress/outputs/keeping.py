"""Writes outputs without losing what somebody has put into the old ones, such as a character typed into blank.pdf."""

from collections.abc import Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path

from rulepress.diagnostics import Report
from rulepress.source.cache import recall, remember
from rulepress.source.files import digest
from rulepress.source.writing import write_files


def write_outputs(files: Mapping[Path, bytes], report: Report) -> None:
    """A file that has changed since we wrote it is first copied aside."""
    changed = {path: old for path, data in files.items() if (old := _changed(path, data))}
    places = {path: _place_aside(path, old) for path, old in changed.items()}
    write_files({places[path]: old for path, old in changed.items()} | dict(files))
    for path, data in files.items():
        remember(_key(path), digest(data))
    for path, place in places.items():
        message = f"`{path}` was changed after rulepress made it, so that copy is kept as `{place.name}`"
        report.warn(message, hint="Fill in a copy of a sheet, outside the output folder.", kind="kept files")


def _key(path: Path) -> str:
    return f"wrote:{path.resolve()}"


def _contents(path: Path) -> bytes:
    with suppress(OSError):
        return path.read_bytes() if path.is_file() and not path.is_symlink() else b""
    return b""


def _changed(path: Path, new: bytes) -> bytes | None:
    old = _contents(path)
    if not old or old == new:
        return None
    if written := recall(_key(path)):
        return None if digest(old) == written else old
    # The cache was cleared, or the folder has moved. Only the file itself can tell.
    from rulepress.pdf.forms.entries import was_written_in

    return old if path.suffix == ".pdf" and was_written_in(old, new) else None


def _place_aside(path: Path, data: bytes) -> Path:
    places = (path.with_stem(f"{path.stem}-kept-{number}") for number in count(1))
    return next(place for place in places if not place.exists() or _contents(place) == data)
