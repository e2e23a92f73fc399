"""Finds all that `build` would say of an edition. It has a process of its own, so that no save waits for it."""

import multiprocessing
import os
import signal
import threading
from contextlib import suppress
from multiprocessing.connection import Connection

from rulepress.diagnostics import Problem, Report
from rulepress.outputs.check import RulesCheck
from rulepress.outputs.kinds import built_outputs
from rulepress.outputs.orders import Setup
from rulepress.outputs.results import Results

QUIET_SECONDS = 1
"""It starts only when the pages in view have had time to be drawn, and no other save has come."""
GLANCE_SECONDS = 0.05


class BackgroundBuild:
    def __init__(self, setup: Setup) -> None:
        self.problems: list[Problem] | None = None
        """None until it is done, and if it was cancelled."""
        self._cancelled = threading.Event()
        self._thread = threading.Thread(target=self._run, args=[setup], daemon=True)
        self._thread.start()

    def wait(self) -> None:
        self._thread.join()

    def cancel(self) -> None:
        self._cancelled.set()

    def _run(self, setup: Setup) -> None:
        if self._cancelled.wait(QUIET_SECONDS):
            return
        # A fork would copy the locks that other threads hold.
        context = multiprocessing.get_context("spawn")
        answer, sender = context.Pipe(duplex=False)
        process = context.Process(target=_tell, args=(setup, sender), daemon=True)
        process.start()
        sender.close()
        with answer, suppress(EOFError, BrokenPipeError):
            while self.problems is None and not self._cancelled.is_set():
                if answer.poll(GLANCE_SECONDS):
                    self.problems = answer.recv()
        process.kill()
        process.join()


def _tell(setup: Setup, sender: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)
    with suppress(BrokenPipeError):
        sender.send(problems_of_build(setup))


def problems_of_build(setup: Setup) -> list[Problem]:
    """No file is written, and an output whose files have not changed since the last time is not made again."""
    report = Report()
    with report.collecting():
        edition = setup.load(report)
        results = Results(edition.game.folder, report, str(edition.game.file.language))
        results.of([RulesCheck(setup)] if edition.game.has_rules else [])
        report.stop_on_errors()
        # One by one, so that what is done is kept when the next save ends this process.
        for order in built_outputs(edition, setup).values():
            results.of([order])
    return report.problems
