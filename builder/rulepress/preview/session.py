"""The state of a preview: what is loaded, the last good pages, and the problems of the last save."""

from dataclasses import asdict
from io import BytesIO
from pathlib import Path

from rulepress.diagnostics import Problem, Report, describe
from rulepress.preview.views import BOOK, LoadedEdition, View
from rulepress.source.data.reading import DATA_SUFFIXES
from rulepress.source.files import MARKDOWN, Folder
from rulepress.source.pictures import SUFFIXES

WATCHED = (*MARKDOWN, *DATA_SUFFIXES, *SUFFIXES, ".css", ".html", ".ttf", ".otf", ".woff", ".woff2")


class Session:
    """Not safe for threads, and neither is the layout that it runs."""

    def __init__(self, where: str, root: Path, edition: str) -> None:
        self.where, self.folder, self.first_edition = where, Folder(root), edition
        self._benches: dict[str, LoadedEdition] = {}
        self._good: dict[tuple[str, str], tuple[LoadedEdition, View]] = {}
        self._problems: dict[tuple[str, str], list[Problem]] = {}
        """Only of the views that have been made since the last change."""
        self._files: list[str] = []

    def changed(self, paths: set[str]) -> None:
        self._problems.clear()
        root = self.folder.root.resolve()
        notes = {str(root / note) for bench in self._benches.values() for note in bench.edition.game.data_notes}
        if any(Path(path).suffix.lower() not in ("", *MARKDOWN) or path in notes for path in paths):
            self._benches.clear()

    def _listing(self) -> list[str]:
        return [path for path in self.folder.files(".", WATCHED) if not path.startswith("output/")]

    def _refresh(self, edition: str, name: str) -> None:
        if (edition, name) in self._problems:
            return
        report = Report()
        with report.collecting():
            if (files := self._listing()) != self._files:
                self._files, self._benches = files, {}
            if edition not in self._benches:
                self._benches[edition] = LoadedEdition(self.where, edition)
            self._good[edition, name] = self._benches[edition], self._benches[edition].view(name, report)
        self._problems[edition, name] = report.problems

    def state(self, edition: str, name: str) -> dict[str, object]:
        self._refresh(edition, name)
        errors = [problem for problem in self._problems[edition, name] if problem.severity == "error"]
        warnings = [problem for problem in self._problems[edition, name] if problem.severity == "warning"]
        bench, view = self._good.get((edition, name), (None, None))
        bench = self._benches.get(edition, bench)
        book = bench.edition.book if bench else None
        return {
            "edition": edition,
            "title": book.title if book else self.folder.root.resolve().name,
            "shape": book.paper.width / book.paper.height if book else 1,
            "editions": bench.edition.game.editions if bench else list(dict.fromkeys([edition, "standard"])),
            "views": bench.titles() if bench else {BOOK: "Rulebook"},
            "pages": [asdict(leaf) for leaf in view.leaves] if view else [],
            "errors": describe(errors),
            "warnings": describe(warnings),
            "warningCount": len(warnings),
        }

    def picture(self, edition: str, name: str, version: str) -> bytes | None:
        _, view = self._good.get((edition, name), (None, None))
        versions = [leaf.version for leaf in view.leaves] if view else []
        if not view or version not in versions:
            return None
        output = BytesIO()
        view.picture(versions.index(version)).save(output, "PNG", compress_level=1)
        return output.getvalue()

    def pdf(self, edition: str, name: str) -> bytes | None:
        self._refresh(edition, name)
        _, view = self._good.get((edition, name), (None, None))
        return view.pdf() if view else None
