"""Sharing large jobs with a second thread. NumPy lets go of the GIL on large arrays."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from contextvars import copy_context
from typing import TypeVar

from .progress import listening, report, stage

Job = TypeVar("Job")
Answer = TypeVar("Answer")

# On a smaller table, two threads mostly wait for each other.
LARGE_TABLE = 500_000  # cells
LARGE_GLM_TABLE = 30_000  # whose fits go through every row many times


def each_of(jobs: Sequence[Job], do: Callable[[Job], Answer], *, shared: bool) -> list[Answer]:
    """The answers in order, with progress. Only the caller's thread reports, and stops both."""
    answers: dict[int, Answer] = {}
    places, stopped = iter(range(len(jobs))), threading.Event()

    def work() -> None:
        for at in places:
            with stage(at / len(jobs), (at + 1) / len(jobs)):
                report(0)
                answers[at] = do(jobs[at])

    def stop_if_told(_: float) -> None:
        if stopped.is_set():
            raise CancelledError

    def assist() -> None:
        with listening(stop_if_told):
            work()

    if not shared or len(jobs) < 2:
        work()
    else:
        with ThreadPoolExecutor(1) as pool:
            other = pool.submit(copy_context().run, assist)
            try:
                work()
                while wait([other], timeout=0.05).not_done:
                    report(1)
            finally:
                stopped.set()
        other.result()
    return [answers[at] for at in range(len(jobs))]
