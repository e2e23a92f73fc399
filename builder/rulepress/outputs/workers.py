"""Fulfils independent orders in several processes."""

import importlib
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool

from rulepress.diagnostics import fault
from rulepress.outputs.orders import Order, Progress, Result, fulfil


def _end_with_parent() -> None:
    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=watch, daemon=True).start()


def fulfil_all(orders: Sequence[Order], jobs: int, progress: Progress) -> dict[Order, Result]:
    results: dict[Order, Result] = {}
    if jobs == 1 or len(orders) < 2:
        for order in orders:
            results[order] = fulfil(order, lambda task, done: progress(task, (len(results) + done) / len(orders)))
        return results
    # Forked workers share one import of WeasyPrint, but forking is only safe on Linux.
    importlib.import_module("rulepress.layout.book")
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    longest_first = sorted(orders, key=lambda order: -order.effort)
    pool = ProcessPoolExecutor(min(jobs, len(orders)), context, _end_with_parent)
    try:
        futures = {pool.submit(fulfil, order): order for order in longest_first}
        progress("Laying out", 0)
        for future in as_completed(futures):
            results[futures[future]] = future.result()
            progress("Laying out", len(results) / len(orders))
    except BrokenProcessPool:
        raise fault("a part of the build was stopped from outside", hint="If memory ran out, add --jobs 1.") from None
    finally:
        pool.shutdown(wait=len(results) == len(orders), cancel_futures=True)
    return {order: results[order] for order in orders}
