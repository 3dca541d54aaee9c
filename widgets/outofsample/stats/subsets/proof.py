"""Best subset search on one problem, which can stop at any time and say what it has proved.

Several jobs take turns, and the one that has done the least work goes next. One explores the whole
tree, which proves every size if it ends. Another raises the lower bounds meanwhile: it looks only
for subsets below some ceiling, which prunes far more, and if there is none the ceiling is a bound.

Work is counted in numbers handled, not in seconds, so each run takes the same steps.
"""

from collections.abc import Iterator
from heapq import heapify, heappop, heappush
from typing import Any, Protocol, TypeAlias

import numpy as np

from ..arrays import Bools, Floats, Ints
from .tree import Incumbents, expansions

# After each step, a job yields the work that it should be charged.
Job: TypeAlias = Iterator[float]

# NumPy's overhead in one step of a job, as if it were this many more numbers.
OVERHEAD = 2**14
# The work that one attempt at a bound may take, at first.
FIRST_ALLOWANCE = 2**19


class Tree(Protocol):
    root: Any
    fits: int

    def children(self, nodes: Any, /) -> Any: ...


class Proof:
    """`lower` starts as any bound by size. `best` holds this one problem."""

    def __init__(self, best: Incumbents, tree: Tree | None, lower: Floats) -> None:
        self.best, self.tree, self.lower, self.other_fits = best, tree, np.maximum(lower, 0), 0
        self.unsettled, self.work = np.ones(best.sizes, bool), 0.0
        self.settle(0)

    @property
    def fits(self) -> int:
        return self.other_fits + (self.tree.fits if self.tree else 1)

    @property
    def open(self) -> Bools:
        """By size, whether any search remains."""
        return self.best.limit[0, : len(self.lower)] > -np.inf

    @property
    def proved(self) -> Bools:
        """By size. Nothing beats a subset that fits as well as all features do."""
        return ~self.open | (self.best.rss[0, : len(self.lower)] <= self.best.floor)

    def settle(self, sizes: int | slice | Ints) -> None:
        self.unsettled[sizes] = False
        self.best.settle_all_but(self.unsettled[None])

    def jobs(self) -> list[Job]:
        return [self.whole_tree(), self.bounds()]

    def steps(self, jobs: list[Job] | None = None) -> Job:
        """Run the jobs until every size is settled."""
        queue = [(0.0, place, job) for place, job in enumerate(jobs or self.jobs())]
        heapify(queue)
        while self.open.any():
            spent, place, job = heappop(queue)
            if (work := next(job, None)) is not None:
                heappush(queue, (spent + work, place, job))
                yield work

    def whole_tree(self) -> Job:
        if self.tree:
            yield from self._explore(self.tree)
            self.settle(slice(None))

    def bounds(self) -> Job:
        """Each size in turn aims a stride above its bound. A stride grows while that is cheap."""
        allowance, stride = FIRST_ALLOWANCE, np.ones(len(self.lower)) / 2  # as shares of the gap
        while self.tree and self.open.any():
            for size in np.flatnonzero(self.open).tolist():
                spent = 0.0
                while spent < allowance / 2 and self.open[size]:
                    gap = self.best.limit[0, size] - self.lower[size]
                    ceiling = self.lower[size] + stride[size] * gap if stride[size] < 1 else np.inf
                    for work in self._explore_below(self.tree, size, ceiling):
                        yield work
                        if (spent := spent + work) > 2 * allowance:
                            stride[size] = min(stride[size], 1) / 3
                            break
                    else:
                        self._raise(size, ceiling)
                        stride[size] *= 1.5
            allowance *= 2

    def _raise(self, size: int, ceiling: float) -> None:
        """Every subset of this size up to `ceiling` has been met."""
        if ceiling >= self.best.limit[0, size]:
            self.settle(size)
        else:
            self.lower[size] = min(ceiling, self.best.rss[0, size])

    def _explore_below(self, tree: Tree, size: int, ceiling: float) -> Job:
        """The ceiling is lifted between steps, when other jobs run."""
        aim = np.where(np.arange(self.best.sizes) == size, ceiling, -np.inf)[None]
        steps = self._explore(tree)
        while self.open[size]:
            self.best.aim_below(aim)
            work = next(steps, None)
            self.best.settle_all_but(self.unsettled[None])
            if work is None:
                return
            yield work

    def _explore(self, tree: Tree) -> Job:
        for nodes, _ in expansions(tree.root, tree.children):
            yield self._did(nodes.numbers + OVERHEAD)

    def _did(self, work: float) -> float:
        self.work += work
        return work
