"""An order says all that decides one piece of work, so it can go to another process and serve as a key in the cache."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, TypeAlias

from rulepress.diagnostics import Problem, Report

# Most imports here are late: a command with nothing to do should wait for neither the rules nor WeasyPrint.
if TYPE_CHECKING:
    from rulepress.game.game import Edition
    from rulepress.layout.engine.press import Press
    from rulepress.layout.units.worker_pool import WorkerPool

HOME_PAPERS = ("letter", "a4")
"""A release holds what is printed at home on each of these."""
Progress: TypeAlias = Callable[[str, float], None]
"""Is told a task, and how much of the work is done, from 0 to 1."""
PoolFinder: TypeAlias = Callable[["Setup", bool], "WorkerPool"]
"""Is told a setup, and whether to save ink."""


def silent(task: str, done: float) -> None:
    pass


@dataclass(frozen=True)
class Setup:
    """An edition of a game, with what the command line changes in it."""

    where: str
    edition: str = "standard"
    paper: str | None = None
    columns: int | None = None
    theme: str | None = None
    seed: int = 1
    known_as: str | None = None
    """The folder of a newer copy of the game, whose name this one goes by, so that the two share what is cached."""

    def load(self, report: Report) -> "Edition":
        from rulepress.importers.opening import open_game

        game = open_game(self.where, report, self.known_as)
        return game.edition(self.edition, paper=self.paper, columns=self.columns, theme=self.theme)


@dataclass(frozen=True)
class Job:
    """What an order is given to work with."""

    edition: "Edition"
    report: Report
    progress: Progress
    pool_for: "PoolFinder | None" = None
    """Gives the workers that an order with `shares_work` hands its parts to. None if there is only this process."""
    recalling: bool = True
    """Whether parts may be taken from the cache."""

    def press(self, ink_saver: bool = False, for_screen: bool = False) -> "Press":
        from rulepress.layout.engine.press import Press

        return Press(self.edition, self.report, ink_saver, for_screen)


@dataclass(frozen=True)
class Order(ABC):
    setup: Setup

    effort: ClassVar[int] = 1
    """Roughly how long it takes beside other orders. The longest start first."""

    @property
    def shares_work(self) -> bool:
        """Whether it stays in the main process and hands its parts to the workers."""
        return False

    @property
    def reuses_work(self) -> bool:
        """Whether it is quick once the other orders have filled the cache. It then starts after them."""
        return False

    @abstractmethod
    def make(self, job: Job) -> bytes | None:
        """The file, or None if there is nothing to print."""


class Output(Order):
    """An order for a file that knows its own place in `build`, in a release and in the preview."""

    only: ClassVar[str] = ""
    """Its word for `build --only`."""
    on_request: ClassVar[bool] = False
    """`build` makes it only if `--only` names it, or to keep an earlier copy up to date."""
    needs: ClassVar[str] = ""
    """The hint for a game that has none of these to build."""
    paths: ClassVar[tuple[str, ...]] = ()
    """Patterns for all that `in_build` can give, to find the files that an edition has lost."""

    @classmethod
    def in_build(cls, edition: "Edition", setup: Setup) -> dict[str, "Output"]:
        """By path in the edition's folder. The preview shows these too."""
        return {}

    @classmethod
    def in_release(cls, edition: "Edition", setup: Setup, name: str) -> dict[str, "Output"]:
        """By path in the zip. `name` is the game's id with the edition's, and starts each file's name."""
        return {}

    def title(self, edition: "Edition") -> str:
        """What the preview's menu calls it."""
        return self.only.capitalize()

    def purpose(self, edition: "Edition", labels: Mapping[str, str]) -> tuple[str, str]:
        """For a release's read-me: the key of the label that says what such files are for, and this one's own name."""
        return f"read_me_{self.only}", ""


@dataclass(frozen=True)
class Result:
    data: bytes | None
    problems: tuple[Problem, ...]
    seen: Mapping[str, str]
    """The fingerprints of what was read, as `Folder.seen` holds them."""


def fulfil(
    order: Order, progress: Progress = silent, pool_for: PoolFinder | None = None, recalling: bool = True
) -> Result:
    """The game is loaded afresh, so that the result depends on no earlier order."""
    report = Report()
    data = None
    seen: Mapping[str, str] = {}
    with report.collecting():
        edition = order.setup.load(report)
        seen = edition.game.folder.seen
        data = order.make(Job(edition, report, progress, pool_for, recalling))
    return Result(data, tuple(report.problems), seen)
