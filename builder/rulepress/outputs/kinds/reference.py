"""The rules on one page."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from rulepress.outputs.orders import HOME_PAPERS, Job, Output, Setup

if TYPE_CHECKING:
    from rulepress.game.game import Edition


@dataclass(frozen=True)
class ReferenceOutput(Output):
    only = "reference"
    paths = ("reference.pdf",)
    needs = "The reference needs a reference.md beside game.yaml."

    @classmethod
    def in_build(cls, edition: "Edition", setup: Setup) -> dict[str, Output]:
        from rulepress.book.order import reference_file

        return {"reference.pdf": cls(setup)} if reference_file(edition) else {}

    @classmethod
    def in_release(cls, edition: "Edition", setup: Setup, name: str) -> dict[str, Output]:
        if not cls.in_build(edition, setup):
            return {}
        return {f"{name}-reference-{paper}.pdf": cls(replace(setup, paper=paper, columns=2)) for paper in HOME_PAPERS}

    def make(self, job: Job) -> bytes | None:
        from rulepress.layout.book import Rulebook

        return Rulebook(job.press(for_screen=True), self.setup.seed).reference_pdf()
