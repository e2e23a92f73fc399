"""An order says all that decides one output, so it can go to another process and serve as a key in the cache."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, TypeAlias

from rulepress.diagnostics import Problem, Report

# Most imports here are late: a command with nothing to do should wait for neither the rules nor WeasyPrint.
if TYPE_CHECKING:
    from rulepress.game.game import Edition

Progress: TypeAlias = Callable[[str, float], None]
"""Is told a task, and how much of the work is done, from 0 to 1."""


def silent(task: str, done: float) -> None:
    pass


@dataclass(frozen=True)
class Order:
    where: str
    edition: str
    kind: Literal["proofreading", "check", "rulebook", "reference", "sheet", "web page", "cover"]
    paper: str | None = None
    columns: int | None = None
    theme: str | None = None
    seed: int = 1
    genre: str | None = None
    pregens: int = 0
    """For a sheet; 0 is a blank one."""
    flat: bool = False
    ink_saver: bool = False
    for_printer: bool = False
    pages: int = 0
    """For a cover: how many it wraps."""

    def load(self, report: Report) -> "Edition":
        from rulepress.game.game import load_game

        return load_game(self.where, report).edition(
            self.edition, paper=self.paper, columns=self.columns, theme=self.theme
        )


@dataclass(frozen=True)
class Result:
    data: bytes | None
    problems: tuple[Problem, ...]
    seen: Mapping[str, str]
    """The fingerprints of what was read, as `Folder.seen` holds them."""


def fulfil(order: Order, progress: Progress = silent) -> Result:
    """The game is loaded afresh, so that the result depends on no earlier order."""
    report = Report()
    data, seen = None, {}
    with report.collecting():
        edition = order.load(report)
        seen = edition.game.folder.seen
        data = _make(order, edition, report, progress)
    return Result(data, tuple(report.problems), seen)


def _make(order: Order, edition: "Edition", report: Report, progress: Progress) -> bytes | None:
    if order.kind == "proofreading":
        from rulepress.outputs.proofreading import proofread

        proofread(edition.game, report)
        return None
    if order.kind == "check":
        from rulepress.game.checking import check_rules

        check_rules(edition, report)
        return None
    from rulepress.layout.book import Rulebook
    from rulepress.layout.engine.press import Press
    from rulepress.layout.sheet import sheet_pdf
    from rulepress.pdf.printing.printer import binding_for
    from rulepress.rules.characters.making import party
    from rulepress.web.page import web_page

    press = Press(edition, report, order.ink_saver)
    if order.kind == "sheet":
        rules = edition.rules(order.genre, edition.with_options)
        characters = party(rules, order.seed, order.pregens) if order.pregens else [None]
        return sheet_pdf(press, [(rules, character) for character in characters], edition.book.paper, order.flat)
    book = Rulebook(press, order.seed, order.for_printer, progress)
    if order.kind == "web page":
        return web_page(press, book.setting)
    if order.kind == "cover":
        binding = binding_for(order.pages)
        return book.cover_pdf(binding.spine, binding.spine_has_text)
    return book.reference_pdf() if order.kind == "reference" else book.pdf(book.plan(), flat=order.flat)
