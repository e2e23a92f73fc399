"""Remembers what each file was made from, to skip it while that is unchanged, and to know which files are ours."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path

from rulepress.diagnostics import Problem
from rulepress.outputs.orders import Order, Result
from rulepress.source.cache import is_lasting, program_fingerprint, recall, remember
from rulepress.source.files import Folder, digest


def _key(order: Order, folder: Folder, path: Path | None, language: str) -> str:
    return repr((program_fingerprint(), order, folder.root.resolve(), path and path.absolute(), language))


def _digest_of(path: Path | None) -> str:
    with suppress(OSError):
        return digest(path.read_bytes()) if path else ""
    return ""


def earlier_warnings(order: Order, folder: Folder, path: Path | None, language: str = "") -> list[Problem] | None:
    """None unless the file is as we left it and all that it was made from is unchanged.

    `language` is the game's, which may have been guessed from files that this one was not made from.
    """
    record = recall(_key(order, folder, path, language))
    if not record or record["digest"] != _digest_of(path):
        return None
    return list(record["problems"]) if folder.is_unchanged(record["seen"]) else None


def record(order: Order, folder: Folder, path: Path | None, result: Result, language: str = "") -> None:
    if is_lasting(result.problems):
        made = digest(result.data) if result.data else ""
        remember(
            _key(order, folder, path, language), {"digest": made, "seen": result.seen, "problems": result.problems}
        )


def sweep(folder: Path, written: Mapping[Path, bytes], wanted: Collection[Path] | None) -> None:
    """Deletes the files that we once wrote below `folder`, that nobody has changed, and that are not `wanted` now."""
    key = f"written:{folder.resolve()}"
    ours: dict[str, str] = recall(key) or {}
    ours |= {
        str(path.relative_to(folder)): digest(data) for path, data in written.items() if path.is_relative_to(folder)
    }
    # On Windows and macOS, a name with other capitals is the same file.
    kept = {str(path).casefold() for path in wanted or ()}
    for name in [name for name in ours if wanted is not None and str(folder / name).casefold() not in kept]:
        if ours.pop(name) == _digest_of(folder / name):
            with suppress(OSError):
                (folder / name).unlink()
    remember(key, ours)
