"""Writes results whole or not at all. Even after a crash, each file is either old or new."""

import os
import secrets
import shutil
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from rulepress.diagnostics import fault


def write_files(files: Mapping[Path, bytes]) -> None:
    """Nothing is replaced until all is safely on the disk, and if one file cannot be, the others are put back."""
    _refuse_twins(files)
    drafts: dict[Path, Path] = {}
    copies: dict[Path, Path] = {}
    replaced: list[Path] = []
    new_folders: list[Path] = []
    path = Path()
    try:
        for path, data in files.items():
            if path.is_dir():
                raise fault(f"cannot write `{path}`: it is a folder", hint="Move it, or choose another place with -o.")
            new_folders += [folder for folder in reversed(path.parents) if not folder.exists()]
            path.parent.mkdir(parents=True, exist_ok=True)
            drafts[path] = _beside(path)
            with drafts[path].open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if len(files) > 1 and path.is_file():
                copies[path] = _beside(path)
                shutil.copy2(path, copies[path])
        for path, draft in drafts.items():
            replaced.append(path)  # First, as Ctrl-C may come between the two.
            draft.replace(path)
    except OSError as error:
        hint = "Close the file if a viewer shows it. Check that the disk has room and that the folder is yours."
        raise fault(f"cannot write `{path}`: {error.strerror}", hint=hint) from None
    finally:
        replaced = [path for path in replaced if not drafts[path].exists()]
        is_whole = len(replaced) == len(files)
        if not is_whole:
            _put_back(replaced, copies)
        for leftover in (*drafts.values(), *copies.values()):
            with suppress(OSError):
                leftover.unlink()
        for folder in () if is_whole else reversed(new_folders):
            with suppress(OSError):
                folder.rmdir()


def _beside(path: Path) -> Path:
    return path.with_name(f".{secrets.token_hex(6)}.rulepress-draft")


def _put_back(replaced: list[Path], copies: Mapping[Path, Path]) -> None:
    for path in replaced:
        with suppress(OSError):
            if path in copies:
                copies[path].replace(path)
            else:
                path.unlink()


def _refuse_twins(paths: Iterable[Path]) -> None:
    """On Windows and macOS, one of them would silently take the other's place."""
    seen: dict[str, Path] = {}
    for path in paths:
        if (twin := seen.setdefault(str(path).casefold(), path)) is not path:
            raise fault(f"`{twin}` and `{path}` differ only in their capitals", hint="Rename what one is made from.")


def refuse_links(path: Path, game_folder: Path) -> None:
    """A downloaded game may bring an `output` that is a link to somewhere else."""
    game = game_folder.resolve()
    for step in path.absolute().parents:
        if step.is_symlink() and step.parent.resolve().is_relative_to(game) and not step.resolve().is_relative_to(game):
            hint = "Delete the link, or name the real folder with -o."
            raise fault(f"`{step}` is a link that leads out of the game's folder", hint=hint)
