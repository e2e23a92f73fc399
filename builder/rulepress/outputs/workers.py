"""Fulfils orders in several processes: whole ones, and the parts of those that share their work."""

import gc
import importlib
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import TYPE_CHECKING, TypeVar

from rulepress.call_stack import with_deep_stack
from rulepress.diagnostics import Report, fault
from rulepress.outputs.orders import Order, Progress, Result, Setup, fulfil

if TYPE_CHECKING:
    from rulepress.layout.engine.press import Press

T = TypeVar("T")
START_METHOD = "fork" if sys.platform == "linux" else "spawn"
"""Forked workers share one import of WeasyPrint, but forking is only safe on Linux."""


def _end_with_parent() -> None:
    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=watch, daemon=True).start()


@lru_cache(maxsize=1)
def _press(setup: Setup, ink_saver: bool) -> "Press":
    """A worker lives for one command, so its copy of the game cannot grow old. The main process tells of its faults."""
    from rulepress.layout.engine.press import Press

    return Press(setup.load(Report()), Report(), ink_saver)


def _with_press(setup: Setup, ink_saver: bool, task: Callable[["Press"], T]) -> T:
    return with_deep_stack(partial(task, _press(setup, ink_saver)))


@dataclass(frozen=True)
class _Workers:
    pool: ProcessPoolExecutor
    setup: Setup
    ink_saver: bool

    def submit(self, task: Callable[["Press"], T]) -> Future[T]:
        return self.pool.submit(_with_press, self.setup, self.ink_saver, task)


def _load_styles(press: "Press") -> None:
    """A fault in them is found again, and told, by the first unit."""
    from rulepress.layout.typesetter import Typesetter

    with press.afresh() as report, report.collecting():
        _ = Typesetter(press).styles


def _ready_workers(pool: ProcessPoolExecutor, size: int, setup: Setup, ink_saver: bool) -> _Workers:
    """They load the game and its fonts while the main process reads the chapters."""
    workers = _Workers(pool, setup, ink_saver)
    for _ in range(size):
        workers.submit(_load_styles)
    return workers


@contextmanager
def _pool(size: int) -> Iterator[ProcessPoolExecutor]:
    importlib.import_module("rulepress.layout.book")
    pool = ProcessPoolExecutor(size, multiprocessing.get_context(START_METHOD), _end_with_parent)
    is_done = False
    # Sweeping what was imported would copy it all into each worker's own memory.
    gc.freeze()
    try:
        # The first task forks all the workers. That must come before Pango starts its threads here.
        pool.submit(int)
        yield pool
        is_done = True
    except BrokenProcessPool:
        raise fault("a part of the build was stopped from outside", hint="If memory ran out, add --jobs 1.") from None
    finally:
        pool.shutdown(wait=is_done, cancel_futures=True)
        gc.unfreeze()


def fulfil_all(orders: Sequence[Order], jobs: int, progress: Progress, recalling: bool = True) -> dict[Order, Result]:
    results: dict[Order, Result] = {}
    total = sum(order.effort for order in orders)

    def show(current: Order | None, task: str, done: float) -> None:
        efforts = sum(order.effort for order in results) + (current.effort * done if current else 0)
        progress(task, efforts / total)

    sharing = [order for order in orders if order.shares_work]
    if jobs == 1 or (len(orders) < 2 and not sharing):
        for order in orders:
            results[order] = fulfil(order, partial(show, order), recalling=recalling)
        return results
    if len(sharing) > 2 * jobs:
        # With this many books, a whole one for each worker leaves nobody waiting for a join.
        sharing = []
    whole = [order for order in orders if order not in sharing]
    whole.sort(key=lambda order: (order.reuses_work, -order.effort))
    with _pool(jobs if sharing else min(jobs, len(orders))) as pool:
        futures = {pool.submit(with_deep_stack, partial(fulfil, order, recalling=recalling)): order for order in whole}
        for order in sharing:
            results[order] = fulfil(order, partial(show, order), partial(_ready_workers, pool, jobs), recalling)
        for future in as_completed(futures):
            show(None, "Laying out", 0)
            results[futures[future]] = future.result()
    return {order: results[order] for order in orders}
