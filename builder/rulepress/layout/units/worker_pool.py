"""Who lays a book's units out: this process, or workers that each have a press of their own."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Protocol, TypeVar

from rulepress.layout.engine.press import Press

T = TypeVar("T")


class WorkerPool(Protocol):
    def submit(self, task: Callable[[Press], T]) -> Future[T]:
        """The task and its result must bear pickling."""


class InProcessPool:
    def __init__(self, press: Press) -> None:
        self.press = press

    def submit(self, task: Callable[[Press], T]) -> Future[T]:
        future: Future[T] = Future()
        future.set_result(task(self.press))
        return future
