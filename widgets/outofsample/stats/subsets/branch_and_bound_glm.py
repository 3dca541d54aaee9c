"""The exact best subset of each size by fits, for a stack of problems: any family, and any terms.

No subset has a lower deviance than a set that contains it. A node is a set of terms, some of
them undecided, and stands for all that is left by dropping any of those. Its children each drop
one, and settle on keeping those that matter more. So the largest branches lack the most useful
terms, and are the first to be ruled out, mostly by `Curvature.within` and without a fit.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Floats, Ints, Undefined
from ..linalg.full_fit import FullFit
from ..progress import ignore, listening, stage
from .blocks import Blocks
from .fitter import Curvature, Fitter, Optima
from .greedy import backward_order, nested_subsets
from .tree import Incumbents, as_included, column_keys, explore

# Sets that fit perfectly rule nothing out, and are the slowest to fit.
MOST_PERFECT_FITS = 10_000


class _Nodes(NamedTuple):
    """Sets that are yet to be fitted."""

    problem: Ints
    included: Bools  # (nodes, terms)
    undecided: Bools  # (nodes, terms)
    start: Floats  # (nodes, p + 1)
    bound: Floats
    numbers_each: int

    @property
    def width(self) -> int:
        return len(self.problem)

    @property
    def numbers(self) -> int:
        return self.width * self.numbers_each

    @property
    def finished(self) -> bool:
        return not self.width

    def take(self, index: Ints) -> "_Nodes":
        return _Nodes._make([*(field[index] for field in self[:-1]), self.numbers_each])


def best_fits(
    fitter: Fitter, blocks: Blocks, largest: int, *, by_columns: bool = False
) -> tuple[Optima, int]:
    """The winners' fits, in the order of `forward_fits`, and how many subsets were fitted.

    A size counts terms or, `by_columns`, is the most columns that a subset may have.
    """
    with stage(0, 0):
        search = FitTree(fitter, blocks, largest, by_columns)
    explore(search.root, search.children)
    held = np.concatenate(search.best.winners()[0].swapaxes(0, 1))
    problem = np.tile(np.arange(fitter.count), largest + 1)
    start = search.starts[problem, held @ search.size_of]
    with stage(1, 1):
        return fitter.fit(problem, blocks.columns(held), start), search.fits


class _WithinColumns(Incumbents):
    """The best subsets so far, by number of columns. Each must also beat all that have fewer."""

    def __init__(
        self,
        order: Ints,
        rss: Floats,
        floor: Floats,
        largest: int,
        tie_margin: Callable[[Floats], Floats],
        widths: Ints,
    ) -> None:
        super().__init__(order, rss, floor, largest, tie_margin)
        self.terms, self.sizes, keys = len(widths), widths.sum() + 1, self.key
        shape = len(order), self.sizes
        place = np.arange(len(order))[:, None], np.pad(widths[order].cumsum(1), ((0, 0), (1, 0)))
        self.rss, self.key = np.full(shape, np.inf), np.zeros(shape, np.int64)
        self.rss[place], self.key[place] = rss, keys
        self.settle_all_but(np.ones(shape, bool))

    def winners(self) -> tuple[Bools, Floats]:
        before = np.minimum.accumulate(self.rss, 1)[:, :-1]
        gains = np.pad(self.rss[:, 1:] + self.tie_margin(before) < before, ((0, 0), (1, 0)))
        size = np.maximum.accumulate(gains * np.arange(self.sizes), 1)[:, : self.largest + 1]
        key, rss = np.take_along_axis(self.key, size, 1), np.take_along_axis(self.rss, size, 1)
        return as_included(key, self.terms), rss

    def _set_limits(self) -> None:
        super()._set_limits()
        self.limit = np.minimum.accumulate(self.limit, 1)


class FitTree:
    """Its subsets mark terms."""

    def __init__(self, fitter: Fitter, blocks: Blocks, largest: int, by_columns: bool) -> None:
        count, terms = fitter.count, blocks.count
        self.fitter, self.blocks, self.keys = fitter, blocks, column_keys(terms)
        self.size_of = blocks.widths if by_columns else np.ones(terms, np.intp)
        self.sizes, self.fits = self.size_of.sum() + 1, count * (terms + 1)
        self.perfect_fits = np.zeros(count, np.intp)
        full = fitter.fit_each(True)
        curvature = fitter.around(full)
        # The first incumbents are those of backward search on the quadratic. A term stays as long
        # as any of its columns does.
        joins = np.argsort(backward_order(_as_least_squares(curvature))[0], 1)
        earliest = np.full((terms, count), fitter.p)
        np.minimum.at(earliest, blocks.term, joins.T)
        order = np.argsort(earliest.T, 1)
        held = nested_subsets(order, terms).reshape(count * (terms + 1), terms)
        problem, subsets = full.problem.repeat(terms + 1), blocks.columns(held)
        first = fitter.fit(problem, subsets, curvature.within(problem, subsets)[0])
        self.starts = fitter.null[:, None].repeat(self.sizes, 1)
        self.starts[problem, held @ self.size_of] = fitter.starts(first)
        floor = full.deviance + fitter.margin(full.deviance)
        leaders = order, first.deviance.reshape(count, terms + 1), floor, largest, fitter.margin
        self.best = _WithinColumns(*leaders, blocks.widths) if by_columns else Incumbents(*leaders)
        with listening(ignore):
            self.root = self._below(curvature, blocks.held(full.included))

    def children(self, nodes: _Nodes) -> _Nodes:
        fitter = self.fitter
        nodes = nodes.take(self._could_win(nodes.bound, *nodes[:3]))
        with listening(ignore):  # `explore` reports, and keeps each batch short
            fits = fitter.fit(nodes.problem, self.blocks.columns(nodes.included), nodes.start)
            self._record(fits)
            parents = self._could_win(fits.deviance, *nodes[:3])
            parents = parents[nodes.undecided[parents].any(1)]
            if not len(parents):
                return nodes.take(parents)
            return self._below(fitter.around(fits.take(parents)), nodes.undecided[parents])

    def _record(self, fits: Optima) -> None:
        held = self.blocks.held(fits.included)
        size, key = held @ self.size_of, held @ self.keys
        self.best.record(fits.deviance, fits.problem * self.sizes + size, key)
        leads = self.best.key[fits.problem, size] == key
        self.starts[fits.problem[leads], size[leads]] = self.fitter.starts(fits)[leads]
        self.fits += len(size)
        np.add.at(self.perfect_fits, fits.problem, fits.deviance == 0)
        if self.perfect_fits.max() > MOST_PERFECT_FITS:
            raise Undefined(
                f"More than {MOST_PERFECT_FITS:,} subsets fit these rows perfectly, so best subset "
                "search has no shortcut. Forward search still works."
            )

    def _below(self, curvature: Curvature, undecided: Bools) -> _Nodes:
        fits, blocks = curvature.fits, self.blocks
        rank = np.argsort(np.argsort(-curvature.wald(blocks), 1, kind="stable"), 1)
        parent, term = np.nonzero(undecided)
        included = blocks.held(blocks.toggled(fits.included[parent], term))
        undecided = undecided[parent] & (rank[parent] > rank[parent, term, None])
        hopeful = self._could_win(fits.deviance[parent], fits.problem[parent], included, undecided)
        parent, included, undecided = parent[hopeful], included[hopeful], undecided[hopeful]
        problem = fits.problem[parent]
        start, bound = curvature.within(parent, blocks.columns(included))

        # Often only a branch's smallest subset is within reach. Then go straight to it.
        least = (included & ~undecided) @ self.size_of
        larger = self._limit(problem, least + 1, included @ self.size_of)
        only = np.flatnonzero(undecided.any(1) & (bound > larger))
        only = only[bound[only] <= self.best.limit[problem[only], least[only]]]
        included[only] &= ~undecided[only]
        undecided[only] = False
        start[only], bound[only] = curvature.within(parent[only], blocks.columns(included[only]))

        # An incumbent with nothing below it needs no second fit.
        key = included @ self.keys
        bound[(key == self.best.key[problem, least]) & ~undecided.any(1)] = np.inf
        numbers_each = (self.fitter.n + (self.fitter.p + 1) ** 2) // 2
        nodes = _Nodes(problem, included, undecided, start, bound, numbers_each)
        return nodes.take(self._could_win(bound, problem, included, undecided))

    def _could_win(self, bound: Floats, problem: Ints, included: Bools, undecided: Bools) -> Ints:
        """The nodes that may hold a subset that beats or ties the best of its size."""
        least, most = (included & ~undecided) @ self.size_of, included @ self.size_of
        return np.flatnonzero(bound <= self._limit(problem, least, most))

    def _limit(self, problem: Ints, least: Ints, most: Ints) -> Floats:
        """The highest deviance that matters at any size from `least` to `most`."""
        sizes = np.arange(self.sizes)
        between = (sizes >= least[:, None]) & (sizes <= most[:, None])
        return np.asarray(self.best.limit[problem].max(1, where=between, initial=-np.inf))


def _as_least_squares(curvature: Curvature) -> FullFit:
    """The problem whose RSS rises as the quadratic does."""
    fits, trusted = curvature.fits, curvature.trusted
    inverse = curvature.covariance[:, 1:, 1:]
    return FullFit(inverse, np.ones(len(trusted)), fits.coef[:, 1:], fits.deviance, trusted)
