"""The records of published versions, in output/<game>/history/<version>/<edition>.json."""

import re
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from rulepress.diagnostics import Report, fault
from rulepress.outputs.orders import Job, Order
from rulepress.source import limits
from rulepress.source.files import natural_key, read_bytes

if TYPE_CHECKING:
    from rulepress.schema.history import Record

HISTORY = "history"
NO_VERSION = "unnumbered"


@dataclass(frozen=True)
class RecordOrder(Order):
    """What an edition prints, with the page of each passage."""

    follows_book: bool = field(default=False, compare=False, repr=False)
    """The book has just been made, so there is nothing to lay out and no work to share."""

    effort = 20

    @property
    def shares_work(self) -> bool:
        return not self.follows_book

    def make(self, job: Job) -> bytes:
        from rulepress.errata.paging import PageFinder
        from rulepress.errata.recording import record_of
        from rulepress.layout.book import Rulebook

        pool = job.pool_for(self.setup, False) if job.pool_for else None
        plan = Rulebook(job.press(), self.setup.seed, job.progress, pool, job.recalling, numbers_only=True).plan()
        return record_of(job.edition, job.report, PageFinder(plan)).saved()


def _folder_name(version: str) -> str:
    return re.sub(r"[^\w.+-]+", "-", version).strip(".-")[:80] or NO_VERSION


@dataclass(frozen=True)
class VersionHistory:
    folder: Path

    def versions(self, edition: str) -> list[str]:
        return sorted(
            (path.parent.name for path in self.folder.glob("*/*.json") if path.stem == edition), key=natural_key
        )

    def record(self, version: str, edition: str) -> "Record | None":
        from rulepress.schema.history import read_record

        path = self.folder / _folder_name(version) / f"{edition}.json"
        return read_record(read_bytes(path, limits.DATA_BYTES), str(path)) if path.is_file() else None

    def addition(self, version: str, edition: str, record: bytes, report: Report) -> dict[Path, bytes]:
        """The file to write. Other contents under a version that was published get a record beside the first."""
        first = _folder_name(version)
        for number in count(1):
            name = f"{first}+{number}" if number > 1 else first
            path = self.folder / name / f"{edition}.json"
            if not path.exists():
                break
            if read_bytes(path, limits.DATA_BYTES) == record:
                return {}
        if number > 1 and version:
            message = (
                f"version {version} of `{edition}` was published with other contents, so this one is kept as {name}"
            )
            report.note(f"{message}. Raise `version`, so that readers can tell the two apart", kind="versions")
        return {path: record}

    def not_found(self, since: str, edition: str) -> Exception:
        known = self.versions(edition)
        hint = f"The versions there are: {', '.join(known)}." if known else "`publish` keeps one of each version."
        message = f"`{since}` is no folder, and `{self.folder}` has no record of it for the edition `{edition}`"
        return fault(message, hint=f"{hint} You may name an older copy of the game's folder instead.")
