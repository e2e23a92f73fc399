"""The web edition: the game as one HTML file."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from rulepress.outputs.orders import Job, Output, Setup

if TYPE_CHECKING:
    from rulepress.game.game import Edition


@dataclass(frozen=True)
class WebPageOutput(Output):
    only = "web"
    on_request = True

    @classmethod
    def in_build(cls, edition: "Edition", setup: Setup) -> dict[str, Output]:
        return {"rulebook.html": cls(setup)}

    @classmethod
    def in_release(cls, edition: "Edition", setup: Setup, name: str) -> dict[str, Output]:
        return {f"{name}.html": cls(setup)}

    def make(self, job: Job) -> bytes:
        from rulepress.web.page import web_page

        return web_page(job.edition, self.setup.seed, job.report)
