"""Least-squares best subset search where the job may be too large to finish.

Beside branch and bound, swaps find good subsets early, and small sizes are enumerated.
"""

from itertools import count as counter

import numpy as np

from ..arrays import Bools, Floats, Ints, Undefined
from ..linalg.crossproducts import CrossProducts, Factors
from ..linalg.full_fit import full_fit
from ..linalg.qr_stack import subset_qr, tie_margin
from ..progress import BATCH_NUMBERS, report, stage
from .branch_and_bound import CrossProductTree
from .branch_and_bound_qr import QRTree, without_repeats
from .enumeration import enumeration_work, screened, stems
from .greedy_qr import forward_order_qr
from .proof import OVERHEAD, Job, Proof
from .swaps import improve_by_swaps, shaken
from .tree import Incumbents, as_included, column_keys

# Work is in numbers handled, of which a second holds about 2²⁷.
MOST_WORK = 2**32
# An exact search gives its tree this much before other jobs join in, and this much before sizing.
HEAD_START, BEFORE_SIZING = 2**23, 2**26
MOST_FEATURES_BY_QR = 64
MOST_STARTS, PATIENCE = 16, 8


def large_searches(factors: Factors, count: int, n: int, largest: int) -> tuple[Bools, Floats, int]:
    """As `run_search`, one problem at a time. Raises Undefined if they would take too long."""
    winners, fits = [], 0
    for problem in range(count):
        with stage(problem / count, (problem + 1) / count):
            search = LargeSearch(factors(np.array([problem]))[0], n, largest)
            search.finish(MOST_WORK / count)
        winners.append(search.best.winners())
        fits += search.fits
    included, rss = map(np.concatenate, zip(*winners, strict=True))
    return included, rss, fits


class LargeSearch(Proof):
    """On R of the standardised [X y], which has n rows."""

    def __init__(self, R: Floats, n: int, largest: int) -> None:
        self.R, self.p = without_repeats(R[None]), R.shape[1] - 1
        self.products = self.R[0].T @ self.R[0]
        self.keys, self.rng = column_keys(self.p), np.random.default_rng(0)
        p, products = self.p, self.products
        self.varying = np.flatnonzero(products.diagonal()[:p])
        cross = CrossProducts(products[None, :p, :p], products[None, p, :p], products[p, p:])
        lower = np.full(largest + 1, (R[p:, p] ** 2).sum())  # what all features leave
        tree: CrossProductTree | QRTree | None = None
        if len(self.varying) < n - 1 and (fit := full_fit(cross)).reliable[0]:
            tree = CrossProductTree(cross, fit, largest)
        elif p < n and p <= MOST_FEATURES_BY_QR:
            tree = QRTree(self.R, largest)
            tree.skips_aliased = False
        if tree:
            best = tree.best
        else:
            rss = np.append(products[p, p], np.full(p, np.inf))[None]
            floor = lower[:1] + tie_margin(lower[:1])
            best = Incumbents(np.arange(p)[None], rss, floor, largest, tie_margin)
        super().__init__(best, tree, lower)
        self.forward_work = largest * (self.R.size + OVERHEAD)
        if tree:  # its first incumbents are from backward search
            self._did(p**3 / 8)
        else:
            self._forward()

    def jobs(self) -> list[Job]:
        """Good subsets come first, since one step of a proof is slow on a wide table."""
        proofs = [self.enumeration(), *super().jobs()]
        return [self.swaps(), *(_after(32 * self.p**2, job) for job in proofs)]

    def finish(self, most_work: float) -> None:
        """Prove every size, or raise Undefined as soon as that is seen to take too long."""
        # The tree leads, unless enumeration could do the whole job.
        listing = self.enumeration()
        listing = listing if self._listing_work() <= most_work else _aside(listing)
        jobs = [self.whole_tree(), listing, _aside(self.swaps())]
        checkpoint, expected, done = min(BEFORE_SIZING, most_work / 4), np.inf, 0.0
        report(0.0)
        for _ in self.steps(jobs):
            report(done := max(done, min(self.work / expected, 0.99)))
            if self.work > checkpoint:
                expected = self._expected_work(most_work, checkpoint, done)
                checkpoint *= 2
                if max(expected, self.work / 2) > most_work:
                    raise Undefined(
                        f"Proving the best subsets of these {self.p:,} features would take too "
                        "long. Give a smaller max_size, or a time_limit in seconds to get good "
                        "subsets with a bound on how much better any could be."
                    )
        report(1.0)

    def bounds(self) -> Job:
        if isinstance(self.tree, CrossProductTree):
            self.lower = np.maximum(self.lower, self.tree.root_bounds(len(self.lower) - 1))
        yield from super().bounds()

    def swaps(self) -> Job:
        """Round after round, from near the best subsets so far."""
        p, largest = self.p, len(self.lower) - 1
        if self.open[1]:
            yield self._forward()
        xx, xy, stale = self.products[:p, :p].copy(), self.products[p, :p], 0
        for rounds in counter():
            before = self.best.key.copy()
            for size in np.flatnonzero(~self.proved).tolist():
                near = as_included(self.best.key[0, size - 1 : min(size + 1, largest) + 1], p)
                count = BATCH_NUMBERS // (size * p) if rounds else 0
                count = np.clip(count, len(near) + bool(rounds), MOST_STARTS)
                starts = shaken([*map(np.flatnonzero, near)], size, p, count, self.rng)
                subsets, about, steps = improve_by_swaps(xx, xy, *starts)
                self._refit(subsets[[about.argmin()]])
                self.other_fits += steps * size
                # The longer they find nothing, the more they give way to the other jobs.
                yield self._did(steps * size * p + 8 * OVERHEAD) * max(1, stale - PATIENCE) ** 2
            stale = stale + 1 if (before == self.best.key).all() else 0
            yield OVERHEAD

    def enumeration(self) -> Job:
        """Size by size. Each is charged in advance, so it begins only if the others are slower."""
        if self.open[1]:
            yield self._forward()
        columns = np.append(self.varying, self.p)
        products = self.products[columns[:, None], columns]
        for size in range(2, len(self.lower)):
            if self.open[size]:
                yield enumeration_work(len(self.varying), size)
            for stem in stems(len(self.varying), size):
                if not self.open[size]:
                    break
                subsets, bound = screened(products, stem, self.best.limit[0, size])
                later = len(products) - stem[0].max(initial=0)
                self.other_fits += len(stem) * int(later)
                self._did(len(stem) * (later**2 / 2 + 100) + OVERHEAD)
                yield 0
                waiting, batch = np.argsort(bound), 1 + BATCH_NUMBERS // (size * self.R.shape[1])
                while len(waiting := waiting[bound[waiting] <= self.best.limit[0, size]]):
                    self._refit(columns[subsets[waiting[:batch]]])
                    waiting = waiting[batch:]
                    yield self._did(min(batch, len(subsets)) * size * self.R.shape[1])
            self.settle(size)

    def _forward(self) -> float:
        largest = len(self.lower) - 1
        order, rss = forward_order_qr(self.R, largest)
        self._record(rss[0, 1:], np.arange(1, largest + 1), self.keys[order[0]].cumsum())
        self.settle(slice(2))  # its first step tries every feature
        self.other_fits += largest
        return self._did(self.forward_work)

    def _refit(self, subsets: Ints) -> None:
        """Record them with the RSS that `LeastSquares` would give."""
        count, size = subsets.shape
        columns = np.column_stack([np.sort(subsets), np.full(count, self.p)])
        fit = subset_qr(self.R[0].T[columns].mT, np.ones((count, size), bool))
        self._record(fit.rss, np.full(count, size), self.keys[subsets].sum(1))

    def _record(self, rss: Floats, size: Ints, key: Ints) -> None:
        self.best.record(rss, size, key)
        if not self.tree:  # which of many perfect fits has the earliest columns is not worth it
            self.settle(np.flatnonzero(self.proved))

    def _listing_work(self) -> float:
        sizes = np.flatnonzero(self.open[2:]) + 2
        return sum(enumeration_work(len(self.varying), size) for size in sizes.tolist())

    def _expected_work(self, most: float, spent: float, done: float) -> float:
        """For the quicker way: enumeration, or the tree, as judged by a sample of each level."""
        listing = self._listing_work() + 1
        if not self.tree:
            return listing
        nodes, weight, work = self.tree.root, 1.0, 1.0
        while not nodes.finished and work <= min(most, listing):
            report(done)
            room = max(1, int(min(spent / 256, 2**22) * nodes.width / nodes.numbers))
            if room < nodes.width:
                weight *= nodes.width / room
                nodes = nodes.take(self.rng.choice(nodes.width, room, replace=False))
            work += weight * nodes.numbers
            nodes = self.tree.children(nodes)
        return min(work, listing)


def _after(delay: float, job: Job) -> Job:
    yield delay
    yield from job


def _aside(job: Job) -> Job:
    """The job starts late, and gets a small share of the time."""
    return _after(HEAD_START, (16 * work for work in job))
