"""The learner that memorises: one nearest neighbour."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial import KDTree

from .arrays import Bools, Floats, Ints, as_data, as_features
from .refits import Refits, Refitter, batches
from .result import Result

# Neighbours to list at first. A resample lacks all of them about once in e¹⁶ tries.
SHORTLIST = 16


class _Sites:
    """The distinct inputs, in sorted order, and the responses seen at each."""

    def __init__(self, X: Floats, y: Floats) -> None:
        if not X.shape[1]:
            raise ValueError("NearestNeighbour needs at least one feature, but X has 0.")
        self.points, self.of_row = np.unique(X, axis=0, return_inverse=True)
        self.tree, self.y = KDTree(self.points), y

    def totals(self, values: Floats) -> Floats:
        """(refits, n) summed over the rows at each site."""
        size = len(self.points)
        cells = self.of_row + size * np.arange(len(values))[:, None]
        return np.asarray(np.bincount(cells.ravel(), values.ravel()), float).reshape(-1, size)

    def ranked(self, points: Floats, count: int) -> Ints:
        """Each point's `count` nearest sites, with −1 for any that may tie with one unlisted."""
        count = min(count, len(self.points))
        distances, sites = (a.reshape(len(points), count) for a in self.tree.query(points, count))
        sites = np.take_along_axis(sites, np.lexsort((sites, distances)), axis=1)
        if count < len(self.points):
            sites[distances == distances[:, -1:]] = -1
        return sites

    @cached_property
    def shortlist(self) -> Ints:
        return self.ranked(self.points, SHORTLIST)

    def nearest(self, points: Floats, ranked: Ints, present: Bools) -> Ints:
        """(refits, points): the nearest site among those that each refit has `present`."""
        present = np.pad(present, [(0, 0), (0, 1)])  # so that site −1 is never present
        chosen = np.tile(ranked[:, 0], (len(present), 1))
        refit, point = np.nonzero(~present[:, ranked[:, 0]])
        for candidates in ranked.T[1:]:
            if not len(point):
                break
            sites = candidates[point]
            chosen[refit, point] = sites
            missing = ~present[refit, sites]
            refit, point = refit[missing], point[missing]
        unresolved, longer = np.unique(point), 4 * ranked.shape[1]
        for part in batches(len(unresolved), longer):
            far = points[unresolved[part]]
            chosen[:, unresolved[part]] = self.nearest(
                far, self.ranked(far, longer), present[:, :-1]
            )
        return chosen

    def refit(self, counts: Floats) -> Refits:
        seen = self.totals(counts)
        means = self.totals(counts * self.y) / np.maximum(seen, 1)
        chosen = self.nearest(self.points, self.shortlist, seen > 0)
        predictions = np.take_along_axis(means, chosen[:, self.of_row], axis=1)
        return Refits(predictions, np.zeros((len(counts), self.points.shape[1]), dtype=bool))


@dataclass(frozen=True, eq=False, repr=False)
class NeighbourFit(Result):
    fitted: Floats
    rss: float
    sites: _Sites = field(repr=False)
    means: Floats = field(repr=False)

    def predict(self, X: ArrayLike) -> Floats:
        X, sites = as_features(X), self.sites
        if X.shape[1] != sites.tree.m:
            raise ValueError(f"The fit has {sites.tree.m} features, but X has {X.shape[1]}.")
        # In many dimensions a search for two neighbours is slow, but a hit at distance 0 is not.
        distances, chosen = sites.tree.query(X)
        apart, everywhere = X[distances > 0], np.ones((1, len(self.means)), dtype=bool)
        chosen[distances > 0] = sites.nearest(apart, sites.ranked(apart, 2), everywhere)[0]
        return self.means[chosen]

    def columns(self) -> dict[str, Any]:
        return {"fitted": self.fitted}


@dataclass(frozen=True)
class NearestNeighbour:
    """Predicts the response at the nearest training input, by distance in the features' own units.

    Rows with the same input are averaged. Of two equally near inputs, the lower one counts.
    """

    def fit(self, X: ArrayLike, y: ArrayLike) -> NeighbourFit:
        X, y = as_data(X, y)
        sites = _Sites(X, y)
        means = np.bincount(sites.of_row, y) / np.bincount(sites.of_row)
        fitted = means[sites.of_row]
        return NeighbourFit(fitted, float(np.sum((y - fitted) ** 2)), sites, means)

    def refitter(self, X: Floats, y: Floats) -> Refitter:
        return _Sites(X, y).refit

    def leave_one_out(self, X: Floats, y: Floats) -> tuple[Floats, Bools]:
        fit = self.fit(X, y)
        sites = fit.sites
        twins = np.bincount(sites.of_row)[sites.of_row] - 1
        twins_mean = fit.fitted + (fit.fitted - y) / np.maximum(twins, 1)
        other = sites.shortlist[sites.of_row, min(1, len(fit.means) - 1)]
        return np.where(twins, twins_mean, fit.means[other]), (twins == 0) & (other < 0)
