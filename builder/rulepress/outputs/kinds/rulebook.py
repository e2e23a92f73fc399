"""The book as a PDF: for the screen, to save ink, or for a printer."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from rulepress.outputs.orders import Job, Output, Setup

if TYPE_CHECKING:
    from rulepress.game.game import Edition

PATH = "rulebook.pdf"


@dataclass(frozen=True)
class RulebookOutput(Output):
    ink_saver: bool = False
    for_printer: bool = False

    only = "rulebook"
    effort = 100

    @classmethod
    def in_build(cls, edition: "Edition", setup: Setup) -> dict[str, Output]:
        return {PATH: cls(setup)}

    @classmethod
    def in_release(cls, edition: "Edition", setup: Setup, name: str) -> dict[str, Output]:
        return {f"{name}.pdf": cls(setup), f"{name}-ink-saver.pdf": cls(setup, ink_saver=True)}

    def make(self, job: Job) -> bytes:
        from rulepress.layout.book import Rulebook

        book = Rulebook(job.press(self.ink_saver), self.setup.seed, self.for_printer, job.progress)
        return book.pdf(book.plan(), flat=self.for_printer)
