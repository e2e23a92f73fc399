"""Checks a game without making pages, unless nothing that it was read from has changed since the last time."""

from dataclasses import dataclass

from rulepress.diagnostics import Report
from rulepress.outputs.orders import Job, Order, Setup
from rulepress.outputs.results import Results
from rulepress.source.games import folder_of
from rulepress.source.stack import open_folder


@dataclass(frozen=True)
class GameCheck(Order):
    """The rules and the text of every edition: the `check` command."""

    def make(self, job: Job) -> None:
        from rulepress.outputs.proofreading import proofread

        proofread(job.edition.game, job.report)


@dataclass(frozen=True)
class RulesCheck(Order):
    """The rules of one edition, before anything is made from them."""

    def make(self, job: Job) -> None:
        from rulepress.game.checking import check_rules

        check_rules(job.edition, job.report)


def check(where: str, report: Report) -> None:
    Results(open_folder(folder_of(where)), report).of([GameCheck(Setup(where))])
