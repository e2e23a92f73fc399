"""Writes outputs without losing what stood in their place, such as a character typed into blank.pdf."""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path

from rulepress.diagnostics import Report, fault
from rulepress.source.cache import recall, remember
from rulepress.source.files import digest
from rulepress.source.games import game_made_from
from rulepress.source.writing import write_files

OLD = "old"
"""The folder, beside those of the editions, for files that no longer belong in one."""


def write_outputs(files: Mapping[Path, bytes], report: Report) -> set[Path]:
    """A file that has changed since we wrote it is first copied aside. Returns the paths that needed writing."""
    needed = {path: data for path, data in files.items() if _contents(path) != data}
    _write(needed, [path for path, data in needed.items() if _may_hold_work(path, data)], report)
    for path, data in files.items():
        remember(_key(path), digest(data))
    return set(needed)


def write_named(path: Path, data: bytes, report: Report) -> None:
    """For a file that the user names with -o, where anything at all may stand."""
    old = _contents(path)
    is_foreign = bool(old) and old != data and not _is_as_written(path)
    if is_foreign and (game := game_made_from(path)):
        message = f"`{path}` is one of the files that the game in `{game}` is made from, so it is not replaced"
        raise fault(message, hint="Choose another name with -o.")
    _write({path: data}, [path] if is_foreign else [], report)
    remember(_key(path), digest(data))


def clear_stale(folder: Path, wanted: Collection[Path], is_output: Callable[[Path], bool], report: Report) -> None:
    """Empties `folder` of our files that are not `wanted`, since they may hold what has become a secret.

    `is_output` says whether we could have given a file its path. One that is known to be untouched is deleted.
    """
    # On Windows and macOS, a name with other capitals is the same file.
    kept = {str(path).casefold() for path in wanted}
    for path in sorted(folder.rglob("*.*")):
        if str(path).casefold() in kept or not is_output(path) or _is_kept_copy(path):
            continue
        if _is_as_written(path):
            path.unlink()
        elif _is_our_pdf(path):
            place = folder.parent / OLD / path.relative_to(folder.parent)
            place = _place_aside(place) if place.exists() else place
            place.parent.mkdir(parents=True, exist_ok=True)
            path.replace(place)
            message = f"`{path}` is no longer part of this edition, so it was moved to `{place}`"
            report.warn(message, hint="Delete it there, unless you have written in it.", kind="kept files")


def _write(files: Mapping[Path, bytes], to_keep: Collection[Path], report: Report) -> None:
    places = {path: _place_aside(path) for path in to_keep}
    write_files({place: _contents(path) for path, place in places.items()} | dict(files))
    for path, place in places.items():
        message = f"`{path}` is not as rulepress left it, so that copy is kept as `{place.name}`"
        report.warn(message, hint="Delete that copy if you do not need it.", kind="kept files")


def _key(path: Path) -> str:
    return f"wrote:{path.resolve()}"


def _contents(path: Path) -> bytes:
    with suppress(OSError):
        return path.read_bytes() if path.is_file() and not path.is_symlink() else b""
    return b""


def _is_as_written(path: Path) -> bool:
    return bool(recall(_key(path)) == digest(_contents(path)))


def _is_our_pdf(path: Path) -> bool:
    from rulepress.pdf.files import is_made_by_us

    return path.suffix == ".pdf" and is_made_by_us(_contents(path))


def _may_hold_work(path: Path, new: bytes) -> bool:
    if not (old := _contents(path)):
        return False
    if recall(_key(path)):
        return not _is_as_written(path)
    # The cache was cleared, or the folder has moved. Only the file itself can tell.
    from rulepress.pdf.forms.saved_values import was_written_in

    return path.suffix == ".pdf" and (not _is_our_pdf(path) or was_written_in(old, new))


def _is_kept_copy(path: Path) -> bool:
    return path.stem.rstrip("0123456789").endswith("-kept-")


def _place_aside(path: Path) -> Path:
    places = (path.with_stem(f"{path.stem}-kept-{number}") for number in count(1))
    return next(place for place in places if not place.exists() or _contents(place) == _contents(path))
