"""The state of a preview: what is loaded, the last good pages, and the problems of the last save."""

import os
import posixpath
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from rulepress.diagnostics import Position, Problem, Report, RulepressError, describe
from rulepress.formula.values import make_id
from rulepress.game.game import STANDARD, LoadedGame
from rulepress.importers.opening import WHOLE_SOURCE, open_game
from rulepress.outputs.kinds.web_page import WebPageOutput
from rulepress.outputs.orders import Setup, fulfil
from rulepress.preview.background_build import BackgroundBuild
from rulepress.preview.editions import LoadedEdition
from rulepress.preview.views import BOOK, View
from rulepress.preview.watching import WATCHED
from rulepress.source.files import MARKDOWN, Folder
from rulepress.source.games import locate
from rulepress.source.stack import open_folder


@dataclass(frozen=True)
class GoodView:
    loaded: LoadedEdition
    view: View
    before: View | None
    """What it replaced."""


class Session:
    """Not safe for threads, and neither is the layout that it runs."""

    def __init__(self, where: str, root: Path, edition: str) -> None:
        self.where, self.folder, self.first_edition = where, Folder(root), edition
        self._is_one_file = locate(where).is_file()
        self._working_folder = Path.cwd()
        self._files: list[str] | None = None
        self._is_listed = False
        self._game: tuple[LoadedGame, Report] | None = None
        self._editions: tuple[str, ...] = ()
        self._new_editions: list[str] = []
        self._loaded_editions: dict[str, LoadedEdition] = {}
        self._failures: dict[str, list[Problem]] = {}
        """Why an edition could not be loaded since the last change."""
        self._good: dict[tuple[str, str], GoodView] = {}
        self._problems: dict[tuple[str, str], list[Problem]] = {}
        """Only of the views that have been made since the last change."""
        self._background_builds: dict[str, BackgroundBuild] = {}
        self._elsewhere: dict[str, list[Problem]] = {}
        """What only an edition's last background build found. It stands until the next is done."""

    def changed(self, paths: set[str]) -> None:
        # If the folder that the command runs in was replaced, the process is still in the old one.
        with suppress(OSError):
            os.chdir(self._working_folder)
        for edition, background_build in self._background_builds.items():
            background_build.cancel()
            if background_build.problems is not None:
                own = {problem for told in self._problems.values() for problem in told}
                self._elsewhere[edition] = [problem for problem in background_build.problems if problem not in own]
        self._background_builds, self._problems, self._failures, self._is_listed = {}, {}, {}, False
        if any(self._needs_loading(Path(path)) for path in paths):
            self._game, self._loaded_editions = None, {}

    def _needs_loading(self, path: Path) -> bool:
        if not self._game or path.is_dir():
            return True
        game, suffix = self._game[0], path.suffix.lower()
        if suffix not in MARKDOWN or any(path.is_relative_to(root.resolve()) for root in game.folder.roots[1:]):
            return suffix in WATCHED
        is_imported = WHOLE_SOURCE in game.folder.seen
        return is_imported or path in {self.folder.root.resolve() / note for note in game.data_notes}

    def roots(self) -> list[Path]:
        """The game's folder, and those of the games that it is based on just now."""
        with suppress(RulepressError):
            return [root.resolve() for root in open_folder(self.folder.root).roots]
        return [self.folder.root.resolve()]

    def _load_game(self) -> tuple[LoadedGame, Report]:
        if not self._is_listed and not self._is_one_file:
            files = [path for path in self.folder.files(".", WATCHED) if not path.startswith("output/")]
            if files != self._files:
                self._files, self._game, self._loaded_editions = files, None, {}
            self._is_listed = True
        if not self._game:
            report = Report()
            with report.collecting():
                self._game = open_game(self.where, report), report
            report.stop_on_errors()
            assert self._game
            before, self._editions = self._editions, self._game[0].editions
            self._new_editions = [id for id in self._editions if before and id not in before]
        return self._game

    def _load_edition(self, edition: str, report: Report) -> LoadedEdition | None:
        if edition not in self._failures:
            with report.collecting():
                game, loading = self._load_game()
                report.extend(loading.problems)
                if edition not in self._loaded_editions:
                    self._loaded_editions[edition] = LoadedEdition(game, Setup(self.where, edition))
                return self._loaded_editions[edition]
            self._failures[edition] = report.problems
        report.extend(self._failures[edition])
        return None

    def nearest(self, edition: str, name: str) -> tuple[str, str]:
        """What to show in place of an edition that was renamed, or of a view that this edition has not."""
        loaded = self._load_edition(edition, Report())
        if self._game and make_id(edition) not in map(make_id, self._editions):
            return self.nearest(next(iter(self._new_editions), STANDARD), name)
        if not loaded or name in loaded.titles:
            return edition, name
        alike = [other for other in loaded.titles if posixpath.dirname(other) == posixpath.dirname(name)]
        ending = posixpath.basename(name).rpartition("-")[2]
        return edition, next(iter([other for other in alike if other.endswith(ending)] or alike), BOOK)

    def refresh(self, edition: str, name: str) -> None:
        if (edition, name) in self._problems:
            return
        report = Report()
        with report.collecting():
            if loaded := self._load_edition(edition, report):
                self._good[edition, name] = GoodView(loaded, loaded.view(name, report), self.view(edition, name))
        self._problems[edition, name] = report.problems

    def refuse_if_broken(self, edition: str, name: str) -> None:
        """An older PDF would pass for the game as it is now."""
        self.refresh(edition, name)
        if (loaded := self._loaded_editions.get(edition)) and name not in loaded.titles:
            return
        if errors := [problem for problem in self._problems[edition, name] if problem.severity == "error"]:
            refusal = Problem("error", "there is no PDF while the game has errors", hint="Mend them, and reload.")
            raise RulepressError([*errors, refusal])

    def web_page(self, edition: str) -> bytes:
        result = fulfil(WebPageOutput(Setup(self.where, edition)))
        if result.data is None:
            refusal = Problem("error", "there is no web edition while the game has errors", hint="Mend them, and save.")
            raise RulepressError([*result.problems, refusal])
        return result.data

    def good(self, edition: str, name: str) -> GoodView | None:
        return self._good.get((edition, name))

    def view(self, edition: str, name: str) -> View | None:
        """The last that could be made."""
        return good.view if (good := self.good(edition, name)) else None

    def background_build(self, edition: str) -> BackgroundBuild:
        if edition not in self._background_builds:
            self._background_builds[edition] = BackgroundBuild(Setup(self.where, edition))
        return self._background_builds[edition]

    def problems(self, edition: str, name: str) -> list[dict[str, object]]:
        """Those of the view and of all else that `build` makes of the edition, errors first."""
        self.refresh(edition, name)
        built = self._background_builds[edition].problems if edition in self._background_builds else None
        others = self._elsewhere.get(edition, []) if built is None else built
        problems = dict.fromkeys([*self._problems[edition, name], *others])
        return [
            {"severity": problem.severity, "text": str(problem), "source": self.source(problem.at)}
            for problem in sorted(problems, key=lambda problem: problem.severity)
        ]

    def source(self, at: Position | None) -> dict[str, object] | None:
        """A place in one of the game's files, as an editor needs it."""
        if not at or not (path := Path(at.file).resolve()).is_file():
            return None
        own, *bases = self.roots()
        root = next((root for root in (own, *bases) if path.is_relative_to(root)), None)
        if not root:
            return None
        return {
            "name": path.relative_to(own if root == own else root.parent).as_posix(),
            "path": path.as_posix(),
            "line": max(1, at.line),
        }

    def state(self, edition: str, name: str) -> dict[str, object]:
        self.refresh(edition, name)
        errors = [problem for problem in self._problems[edition, name] if problem.severity == "error"]
        warnings = [problem for problem in self._problems[edition, name] if problem.severity == "warning"]
        view = self.view(edition, name)
        earlier = [good.loaded for (id, _), good in self._good.items() if id == edition]
        loaded = self._loaded_editions.get(edition) or next(reversed(earlier), None)
        book = loaded.edition.book if loaded else None
        return {
            "game": str(self.folder.root.resolve()),
            "edition": loaded.edition.id if loaded else edition,
            "view": name,
            "title": book.title if book else self.folder.root.resolve().name,
            "shape": book.paper.width / book.paper.height if book else 1,
            "editions": self._editions or list(dict.fromkeys([edition, STANDARD])),
            "views": loaded.titles if loaded else {name: name, BOOK: "Rulebook"},
            "pages": [asdict(leaf) for leaf in view.leaves] if view else [],
            "guides": {"bleed": loaded.printer.bleed, "safe": loaded.printer.safe} if loaded and name == BOOK else None,
            "isArtwork": bool(view and view.is_artwork),
            "problems": self.problems(edition, name),
            "errors": describe(errors),
            "warnings": describe(warnings),
            "warningCount": len(warnings),
        }

    def pdf(self, edition: str, name: str) -> bytes | None:
        self.refresh(edition, name)
        return view.pdf() if (view := self.view(edition, name)) else None
