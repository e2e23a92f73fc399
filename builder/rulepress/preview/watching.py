"""Notices the saves that can change a page."""

import threading
from collections.abc import Iterator
from pathlib import Path

import watchfiles

from rulepress.source.data.reading import DATA_SUFFIXES
from rulepress.source.files import MARKDOWN
from rulepress.source.games import BREW, WORD
from rulepress.source.pictures import SUFFIXES

FONTS = (".ttf", ".otf", ".woff", ".woff2")
WATCHED = (*MARKDOWN, WORD, BREW, *DATA_SUFFIXES, *SUFFIXES, *FONTS, ".css", ".html", ".pdf")
SETTLE_MS = 20
"""Editors save in several steps."""


def saves(root: Path, stop: threading.Event) -> Iterator[set[str]]:
    """The paths that each save touched."""

    def matters(change: watchfiles.Change, name: str) -> bool:
        path = Path(name)
        steps = path.relative_to(root).parts if path.is_relative_to(root) else ()
        if any(step.startswith((".", "~$")) for step in steps) or steps[:1] == ("output",):
            return False
        # A folder may have any name, and what is gone may have been one.
        is_moved_folder = change != watchfiles.Change.modified and not path.is_file()
        return name.lower().endswith(WATCHED) or is_moved_folder

    for changes in watchfiles.watch(
        root,
        watch_filter=matters,
        step=SETTLE_MS,
        stop_event=stop,
        raise_interrupt=False,
        ignore_permission_denied=True,
    ):
        yield {path for _, path in changes}
