"""Turns WeasyPrint's log, which is silent by default, into warnings with a place."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal, TypeAlias

from rulepress.diagnostics import Position, Problem, Report
from rulepress.layout.engine.fetcher import BASE_URL
from rulepress.source.files import MARKDOWN, YAML, Folder, Source

# The first concerns the machine and changes no page. The second is expected when a part of a book is written alone.
HARMLESS = ("Using fontTools instead of HarfBuzz-Subset", "No anchor #")


Severity: TypeAlias = Literal["error", "warning"]


class _Listener(logging.Handler):
    def __init__(self, report: Report, folder: Folder, source: Source | None) -> None:
        super().__init__(logging.WARNING)
        self.report, self.folder, self.source = report, folder, source

    def emit(self, record: logging.LogRecord) -> None:
        message = record.getMessage().replace(f"{BASE_URL}game/", "").replace("RulepressError: ", "")
        if message.startswith(HARMLESS):
            return
        if glyph := re.match(r"\.notdef glyph.*\(U\+(\w+)\)", message, re.DOTALL):
            hint = "Use another character, or install a font that has it."
            at = self._find(chr(int(glyph[1], 16)))
            # A box in place of a letter loses a word. One in place of an emoji only looks bad.
            severity: Severity = "error" if chr(int(glyph[1], 16)).isalnum() else "warning"
            message = f"no font has the character U+{glyph[1]}"
            self.report.extend([Problem(severity, message, at, hint, "missing characters")])
        elif self.source:
            place = re.search(r" at (\d+):(\d+)", message)
            at = self.source.at(int(place[1]), int(place[2])) if place else self.source.at()
            self.report.warn(
                message.replace(place[0], "") if place else message, at, "This CSS has no effect in print."
            )
        else:
            name = re.search(r"Failed to load \w+ at [\"']?([^\"' ]+)", message)
            at = self._find(name[1].rpartition("/")[2]) if name else None
            self.report.warn(message.splitlines()[0][:300], at, kind="layout")

    def _find(self, text: str) -> Position | None:
        paths = [key.removeprefix("read:") for key in self.folder.seen if key.startswith("read:")]
        sources = (self.folder.source(path) for path in paths if path.endswith((*MARKDOWN, *YAML, ".css", ".html")))
        return next((source.find(text) for source in sources if text in source.text), None)


@contextmanager
def listening(report: Report, folder: Folder, source: Source | None = None) -> Iterator[None]:
    """`source` is the stylesheet being read, if it is the author's."""
    logger, listener = logging.getLogger("weasyprint"), _Listener(report, folder, source)
    logger.addHandler(listener)
    try:
        yield
    finally:
        logger.removeHandler(listener)
