"""Writes results so that each file is either old or new, whatever happens meanwhile."""

import os
import secrets
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from rulepress.diagnostics import fault


def write_files(files: Mapping[Path, bytes]) -> None:
    """Nothing is replaced until all is safely on the disk."""
    drafts: dict[Path, Path] = {}
    path = Path()
    try:
        for path, data in files.items():
            if path.is_dir():
                raise fault(f"cannot write `{path}`: it is a folder", hint="Move it, or choose another place with -o.")
            path.parent.mkdir(parents=True, exist_ok=True)
            drafts[path] = path.with_name(f".{secrets.token_hex(6)}.rulepress-draft")
            with drafts[path].open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
        for path, draft in drafts.items():
            draft.replace(path)
    except OSError as error:
        hint = "Check that the disk has room, that the folder is yours and that no viewer holds the file."
        raise fault(f"cannot write `{path}`: {error.strerror}", hint=hint) from None
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()


def write_file(path: Path, data: bytes) -> None:
    write_files({path: data})


def refuse_links(path: Path, game_folder: Path) -> None:
    """A downloaded game may bring an `output` that is a link to somewhere else."""
    game = game_folder.resolve()
    for step in path.absolute().parents:
        if step.is_symlink() and step.parent.resolve().is_relative_to(game) and not step.resolve().is_relative_to(game):
            hint = "Delete the link, or name the real folder with -o."
            raise fault(f"`{step}` is a link that leads out of the game's folder", hint=hint)
