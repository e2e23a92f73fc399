"""Short documents for the table, such as basic moves or a GM's screen."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from rulepress.diagnostics import Report
from rulepress.outputs.orders import HOME_PAPERS, Job, Output, Setup

if TYPE_CHECKING:
    from rulepress.book.handouts import Handout
    from rulepress.game.game import Edition


def _handouts(edition: "Edition", report: Report) -> dict[str, "Handout"]:
    if not edition.book.handouts:
        return {}
    from rulepress.book.handouts import handouts_of

    return handouts_of(edition, report)


@dataclass(frozen=True)
class HandoutOutput(Output):
    name: str
    single_panels: bool = False
    """A screen's, each on a page for a home printer."""

    only = "handouts"
    paths = ("handouts/*.pdf",)
    needs = "Handouts are listed in game.yaml, as in `handouts: [moves.md]`."

    @classmethod
    def in_build(cls, edition: "Edition", setup: Setup) -> dict[str, Output]:
        outputs: dict[str, Output] = {}
        for name, handout in _handouts(edition, Report()).items():
            outputs[f"handouts/{name}.pdf"] = cls(setup, name)
            if handout.has_single_panels:
                outputs[f"handouts/{name}-panels.pdf"] = cls(setup, name, single_panels=True)
        return outputs

    @classmethod
    def in_release(cls, edition: "Edition", setup: Setup, name: str) -> dict[str, Output]:
        outputs: dict[str, Output] = {}
        for handout in _handouts(edition, Report()).values():
            start = f"handouts/{name}-{handout.name}"
            if handout.has_own_paper:
                outputs[f"{start}.pdf"] = cls(setup, handout.name)
            else:
                outputs |= {
                    f"{start}-{paper}.pdf": cls(replace(setup, paper=paper), handout.name) for paper in HOME_PAPERS
                }
            for paper in HOME_PAPERS if handout.has_single_panels else ():
                outputs[f"{start}-panels-{paper}.pdf"] = cls(replace(setup, paper=paper), handout.name, True)
        return outputs

    def purpose(self, edition: "Edition", labels: Mapping[str, str]) -> tuple[str, str]:
        from rulepress.book.order import readable

        folding = next(one.folding for one in _handouts(edition, Report()).values() if one.name == self.name)
        kind = "handouts" if not folding else "pamphlet" if folding.is_pamphlet else "screen"
        return f"read_me_{kind}", readable(self.name)

    def title(self, edition: "Edition") -> str:
        from rulepress.book.order import readable

        return f"Handout: {readable(self.name)}"

    def make(self, job: Job) -> bytes | None:
        from rulepress.layout.handouts import handout_pdf

        handout = _handouts(job.edition, job.report).get(self.name)
        if not handout:
            return None
        return handout_pdf(job.press(for_screen=True), handout, self.setup.seed, self.single_panels)
