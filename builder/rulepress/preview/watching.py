"""Notices the saves that can change a page."""

import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

import watchfiles

from rulepress.source.data.reading import DATA_SUFFIXES
from rulepress.source.files import MARKDOWN, PICTURES
from rulepress.source.games import BREW, WORD

FONTS = (".ttf", ".otf", ".woff", ".woff2")
WATCHED = (*MARKDOWN, WORD, BREW, *DATA_SUFFIXES, *PICTURES, *FONTS, ".css", ".html", ".pdf")
SETTLE_MS = 20
"""Editors save in several steps."""
GLANCE_MS = 500


def saves(root: Path, stop: threading.Event, bases: Callable[[], list[Path]] = list) -> Iterator[set[str]]:
    """The paths that each save touched. `bases` gives the folders of the games that a supplement is based on."""

    def matters(change: watchfiles.Change, name: str) -> bool:
        path = Path(name)
        top = next((folder for folder in reversed(folders) if path.is_relative_to(folder)), path)
        steps = path.relative_to(top).parts
        if any(step.startswith((".", "~$")) for step in steps) or steps[:1] == ("output",):
            return False
        # A folder may have any name, and what is gone may have been one.
        is_moved_folder = change != watchfiles.Change.modified and not path.is_file()
        return name.lower().endswith(WATCHED) or is_moved_folder

    while not stop.is_set():
        folders = [root, *bases()]
        watched = list(map(_identity, folders))
        with suppress(FileNotFoundError):
            for changes in watchfiles.watch(
                *folders,
                watch_filter=matters,
                step=SETTLE_MS,
                stop_event=stop,
                rust_timeout=GLANCE_MS,
                yield_on_timeout=True,
                raise_interrupt=False,
                ignore_permission_denied=True,
            ):
                # A watch stays with the old folder when a copy takes its place.
                if list(map(_identity, folders)) != watched or (watchfiles.Change.deleted, str(root)) in changes:
                    break
                if changes:
                    yield {path for _, path in changes}
                    if bases() != folders[1:]:
                        break
        # The copy needs time to fill.
        if not stop.wait(GLANCE_MS / 1000) and root.is_dir():
            yield {str(root)}


def _identity(folder: Path) -> int | None:
    with suppress(OSError):
        return folder.stat().st_ino
    return None
