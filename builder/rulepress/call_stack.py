"""Spares deeply nested work a cost of Python's own.

Python keeps the frames of calls in blocks of 16 KB. It asks the system for a block whenever a call passes the end
of one, and gives it back on return, which costs a layout nearly a tenth of its time. A large frame gets a block with
as much room again after it.
"""

from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")
LARGE_FRAME = 2**16
"""In words of 8 bytes."""


def with_deep_stack(work: Callable[[], T]) -> T:
    return work()


with_deep_stack.__code__ = with_deep_stack.__code__.replace(co_stacksize=LARGE_FRAME)
