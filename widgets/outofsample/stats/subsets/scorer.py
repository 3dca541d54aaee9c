"""One data set, ready to score any subset of its features by deviance: for least squares, RSS."""

from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Bools, Floats, Names, as_features, feature_names
from ..families import GAUSSIAN, Family, FamilyName, as_family
from ..linalg.qr_stack import tie_margin
from ..linalg.triangle import Triangle
from ..progress import report, stage
from .blocks import Blocks, Labels
from .branch_and_bound_glm import FitTree
from .fitter import Fitter, Optima
from .greedy_glm import best_addition, best_drop
from .large import LargeSearch
from .likelihoods import Likelihoods, deviance_margin
from .listing import all_shares
from .path import SubsetPath, largest_size
from .proof import Proof
from .searches import Search, run_search, search_by_fits, search_terms
from .squares import Squares


class Scorer(Protocol):
    n: int
    p: int
    names: Names
    blocks: Blocks
    family: FamilyName
    unit: float  # the deviance for which `toggled` gives 1
    y: Floats | None  # for the likelihood, which in least squares needs only the RSS

    @property
    def fitter(self) -> Fitter: ...

    def toggled(self, included: Bools, done: float) -> tuple[float, Floats]:
        """A subset's score, and its score with each term added or dropped.

        `done` is the share of the search to report, where this takes long.
        """

    def best_moves(self, included: Bools, done: float) -> Floats:
        """The same scores, of which all but the best addition and the best drop may be infinite."""

    def tie_margin(self, scores: Floats, /) -> Floats:
        """Two scores closer than this are tied."""

    def path(self, search: str, included: Bools, fits: int) -> SubsetPath:
        """Of these subsets, (sizes, p)."""

    def search(self, search: Search, largest: int) -> SubsetPath: ...

    def proof(self, largest: int) -> Proof:
        """Best subset search, to be run for as long as there is time."""

    def every(self) -> Floats:
        """The deviance of the subset that holds term j wherever bit j of its place is set."""


def scorer_for(X: ArrayLike, y: ArrayLike, family: FamilyName, terms: Labels = None) -> Scorer:
    kind = as_family(family)
    return LeastSquaresScorer(X, y, terms) if kind is GAUSSIAN else _Likelihood(X, y, kind, terms)


def search_one(
    search: Search,
    X: ArrayLike,
    y: ArrayLike,
    max_size: int | None,
    family: FamilyName,
    terms: Labels,
) -> SubsetPath:
    data = scorer_for(X, y, family, terms)
    largest = largest_size(search, data.n, data.p, max_size, data.family, data.blocks.count)
    return data.search(search, largest)


def _proof_by_fits(data: Scorer, largest: int) -> Proof:
    with stage(0, 0):
        tree = FitTree(data.fitter, data.blocks, largest, by_columns=False)
    return Proof(tree.best, tree, np.full(largest + 1, tree.best.rss[0, -1]))


class LeastSquaresScorer:
    family: FamilyName = "gaussian"
    y: Floats | None = None

    def __init__(self, X: ArrayLike, y: ArrayLike, terms: Labels) -> None:
        self.data = data = Triangle.of(X, y)
        self.n, self.p, self.names, self.unit = data.n, data.p, data.names, data.tss
        self.blocks = Blocks.of(terms, self.p, self.names)

    @property
    def fitter(self) -> Fitter:
        return Squares(self.data.R[None], self.blocks)

    def toggled(self, included: Bools, done: float) -> tuple[float, Floats]:
        report(done)
        share, after = self.data.toggled(included)
        after, wide = after[self.blocks.first], np.flatnonzero(self.blocks.widths > 1)
        after[wide] = [self.data.share(subset) for subset in self.blocks.toggled(included, wide)]
        return share, after

    def best_moves(self, included: Bools, done: float) -> Floats:
        return self.toggled(included, done)[1]

    def tie_margin(self, scores: Floats) -> Floats:
        return tie_margin(scores)

    def path(self, search: str, included: Bools, fits: int) -> SubsetPath:
        """Each RSS comes from QR, so a subset has the very same RSS whichever search found it."""
        rss = np.array([self.data.rss(subset) for subset in included])
        return SubsetPath(
            search, rss, included, fits, np.zeros(len(rss), bool), self.names, blocks=self.blocks
        )

    def search(self, search: Search, largest: int) -> SubsetPath:
        problem = self.data.products(), self.data.factors
        if self.blocks.single:
            included, _, fits = run_search(search, *problem, self.n, largest)
        else:
            included, fits = search_terms(search, *problem, self.blocks, largest)
        return self.path(search, included[0], fits)

    def proof(self, largest: int) -> Proof:
        if self.blocks.single:
            return LargeSearch(self.data.R, self.n, largest)
        return _proof_by_fits(self, largest)

    def every(self) -> Floats:
        return self.unit * all_shares(self.data, self.blocks)


class _Likelihood:
    unit = 1.0

    def __init__(self, X: ArrayLike, y: ArrayLike, family: Family, terms: Labels) -> None:
        table = as_features(X)
        response = family.response(y, len(table))[0]
        (self.n, self.p), self.names, self.family = table.shape, feature_names(X), family.name
        self.y: Floats | None = response
        self.blocks = Blocks.of(terms, self.p, self.names)
        self.fitter = Likelihoods(table, response[None], np.ones((1, self.n)), family)

    def toggled(self, included: Bools, done: float) -> tuple[float, Floats]:
        likelihoods, blocks = self.fitter, self.blocks
        report(done)
        with stage(done, done):
            fit, after = likelihoods.fit_each(included), np.zeros(blocks.count)
            # A perfect fit stays so, whatever joins it.
            terms = np.flatnonzero(blocks.held(included) | (fit.deviance > 0))
            problem = np.zeros_like(terms)
            start = likelihoods.starts(fit)[problem]
            after[terms] = likelihoods.fit(problem, blocks.toggled(included, terms), start).deviance
        return float(fit.deviance[0]), after

    def best_moves(self, included: Bools, done: float) -> Floats:
        after = np.full(self.blocks.count, np.inf)
        report(done)
        with stage(done, done):
            fit = self.fitter.fit_each(included)
            for move, possible in (best_addition, ~included), (best_drop, included):
                if possible.any():
                    best = move(self.fitter, self.blocks, fit)
                    after[self.blocks.held(best.included[0] != included)] = best.deviance
        return after

    def tie_margin(self, scores: Floats) -> Floats:
        return deviance_margin(scores)

    def path(self, search: str, included: Bools, fits: int) -> SubsetPath:
        problem = np.zeros(len(included), np.intp)
        with stage(1, 1):
            found = self.fitter.fit(problem, included, self.fitter.null[problem])
        return self._path(search, found, fits)

    def search(self, search: Search, largest: int) -> SubsetPath:
        return self._path(search, *search_by_fits(search, self.fitter, self.blocks, largest))

    def proof(self, largest: int) -> Proof:
        return _proof_by_fits(self, largest)

    def _path(self, search: str, found: Optima, fits: int) -> SubsetPath:
        deviance, included, separated = found.deviance, found.included, found.separated
        return SubsetPath(
            search,
            deviance,
            included,
            fits,
            separated,
            self.names,
            blocks=self.blocks,
            family=self.family,
        )

    def every(self) -> Floats:
        """Terms join from the strongest down, so most fits start next to their answer."""
        likelihoods, blocks, count = self.fitter, self.blocks, 2**self.blocks.count
        with stage(0, 0):
            wald = likelihoods.around(likelihoods.fit_each(True)).wald(blocks)[0]
            fits = likelihoods.fit_each(False)
        for term in np.argsort(-wald):
            done, included = len(fits.problem) / count, blocks.toggled(fits.included, term[None])
            report(done)
            with stage(done, 2 * done):
                more = likelihoods.fit(fits.problem, included, likelihoods.starts(fits))
            fits = Optima.joined([fits, more])
        return fits.deviance[
            np.argsort(blocks.held(fits.included) @ (1 << np.arange(blocks.count)))
        ]
