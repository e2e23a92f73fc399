"""What the commands that make many files share."""

import atexit
import gc
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from rulepress.cli.common import reporting
from rulepress.cli.progress import showing_progress
from rulepress.diagnostics import Report

MOST_JOBS = 6
"""Each takes a few hundred megabytes."""


def _usable_cores() -> int:
    return min(MOST_JOBS, len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1)


jobs_option = click.option(
    "-j", "--jobs", type=click.IntRange(1), default=_usable_cores, help="How many cores work at once. By default, all."
)
output_option = click.option(
    "-o",
    "--output",
    "out",
    type=click.Path(file_okay=False, path_type=Path),
    default="output",
    help="The folder to write to.",
)


@contextmanager
def making() -> Iterator[tuple[Report, Callable[[str, float], None]]]:
    with reporting() as report, showing_progress() as progress:
        yield report, progress
    # Python would otherwise spend seconds freeing a long book's boxes one by one on its way out.
    atexit.register(gc.freeze)
