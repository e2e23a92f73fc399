"""The book as a PDF: for the screen, to save ink, or for a printer."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from rulepress.layout.margins import PrintMargins
from rulepress.outputs.orders import Job, Output, Setup

if TYPE_CHECKING:
    from rulepress.book.model import ChangeMarks
    from rulepress.game.game import Edition

PATH = "rulebook.pdf"


@dataclass(frozen=True)
class RulebookOutput(Output):
    ink_saver: bool = False
    margins: PrintMargins | None = None
    """For a printer, whose book also has no cover and no form."""
    with_ink_saver: bool = field(default=False, compare=False)
    """An ink-saver will be ordered next, and most of its pages can come from this layout."""
    change_marks: "ChangeMarks" = ()

    only = "rulebook"
    paths = (PATH,)
    effort = 100

    @classmethod
    def in_build(cls, edition: "Edition", setup: Setup) -> dict[str, Output]:
        return {PATH: cls(setup)}

    @classmethod
    def in_release(cls, edition: "Edition", setup: Setup, name: str) -> dict[str, Output]:
        return {f"{name}.pdf": cls(setup), f"{name}-ink-saver.pdf": cls(setup, ink_saver=True)}

    def purpose(self, edition: "Edition", labels: Mapping[str, str]) -> tuple[str, str]:
        return "read_me_ink_saver" if self.ink_saver else "read_me_rulebook", ""

    @property
    def shares_work(self) -> bool:
        # A printer's book is ordered after the screen's, and only joins the same units anew.
        return self.margins is None

    def make(self, job: Job) -> bytes:
        from rulepress.layout.book import Rulebook

        pool = job.pool_for(self.setup, self.ink_saver) if job.pool_for else None
        press, seed = job.press(self.ink_saver), self.setup.seed
        book = Rulebook(press, seed, job.progress, pool, job.recalling, self.with_ink_saver, self.change_marks)
        for_printer = self.margins is not None
        return book.pdf(book.plan(for_printer), self.margins, flat=for_printer)
