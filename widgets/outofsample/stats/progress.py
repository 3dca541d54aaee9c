"""How long work is cut into batches, says how far it has got, and learns to stop."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

# Numbers in one batch's largest array: bounds memory, and is near what a processor's cache holds.
BATCH_NUMBERS = 2**18

listener: ContextVar[Callable[[float], None] | None] = ContextVar("listener", default=None)


def report(fraction: float) -> None:
    """Call between chunks of work. It raises when the answer is no longer wanted."""
    if (listen := listener.get()) is not None:
        listen(fraction)


@contextmanager
def listening(listen: Callable[[float], None] | None) -> Iterator[None]:
    """Send the reports made inside to `listen`. With None they go where they went before."""
    token = listener.set(listen or listener.get())
    try:
        yield
    finally:
        listener.reset(token)


def ignore(_: float) -> None:
    """A listener for short work whose caller reports."""


@contextmanager
def stage(start: float, stop: float) -> Iterator[None]:
    """The work inside is the part of a larger job that runs from `start` to `stop`."""
    outer = listener.get()
    with listening(outer and (lambda fraction: outer(start + fraction * (stop - start)))):
        yield


def batches(count: int, numbers_each: int) -> Iterator[slice]:
    """Slices of `count` items that each need so many numbers, with a report between slices."""
    size = max(1, BATCH_NUMBERS // max(1, numbers_each))
    for start in range(0, count, size):
        if start:
            report(start / count)
        yield slice(start, min(start + size, count))
