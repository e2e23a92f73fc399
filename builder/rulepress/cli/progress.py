"""A progress bar for work that takes a while."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

PATIENCE = 1.0
LOG_EVERY = 15.0
"""Seconds between the lines that stand in for a bar where there is no terminal."""


@contextmanager
def showing_progress() -> Iterator[Callable[[str, float], None]]:
    started = told = time.monotonic()
    bar: Any = None

    def show(task: str, done: float) -> None:
        nonlocal bar, told
        now = time.monotonic()
        if not sys.stderr.isatty():
            if now - told > LOG_EVERY:
                told = now
                print(f"{task} [{'#' * int(done * 20):.<20}] {done:.0%}", file=sys.stderr)
        elif now - started > PATIENCE:
            bar = bar or stack.enter_context(_bar())
            bar.update(0, description=task, completed=done, refresh=True)

    with ExitStack() as stack:
        yield show


def _bar() -> Any:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn

    # No thread of its own: workers are forked while it shows.
    columns = ("{task.description}", BarColumn(), TaskProgressColumn())
    bar = Progress(*columns, console=Console(stderr=True), transient=True, auto_refresh=False)
    bar.add_task("", total=1)
    return bar
