"""k nearest neighbours. With k = 1, the learner that memorises."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial import KDTree

from ..arrays import (
    Bools,
    Floats,
    Ints,
    Undefined,
    as_features,
    feature_names,
    features_like,
    whole_number,
)
from ..families import BINOMIAL, GAUSSIAN, holds_classes
from ..progress import batches
from ..refits import Refits, Refitter
from .fits import Fit
from .grids import Tunable

# Sites to list beyond 2k. A resample needs more less than once in 100,000 tries.
SPARE_SITES = 14
# Rows × k: the lists of neighbours then take about 200 MB.
MOST_NEIGHBOURS = 10_000_000


def _ranked(tree: KDTree, points: Floats, count: int) -> Ints:
    """Each point's `count` nearest sites, with −1 for any that may tie with one unlisted."""
    count = min(count, tree.n)
    distances, sites = (found.reshape(len(points), count) for found in tree.query(points, count))
    sites = np.take_along_axis(sites, np.lexsort((sites, distances)), axis=1)
    if count < tree.n:
        sites[distances == distances[:, -1:]] = -1
    return sites


def _mean_of_first(rows: Floats, means: Floats, ks: Ints) -> Floats:
    """(ks, points): the mean response of the first k rows. Sites are along axis 1, in order."""
    before = rows.cumsum(axis=1) - rows
    return np.array([np.vecdot(np.minimum(np.maximum(k - before, 0), rows), means) / k for k in ks])


def _check_enough(k: int, rows: float) -> None:
    if k > rows:
        raise Undefined(f"{k} neighbours need at least {k} rows, but a fit has only {rows:.0f}.")


class _Sites:
    """The distinct inputs, in sorted order, with the number and mean of the responses at each."""

    def __init__(self, points: Floats, rows: Floats, means: Floats) -> None:
        self.points, self.rows, self.means, self.tree = points, rows, means, KDTree(points)

    @classmethod
    def of(cls, X: Floats, y: Floats) -> tuple[_Sites, Ints]:
        """The sites, and the one that each row is at."""
        if not X.shape[1]:
            raise ValueError("NearestNeighbour needs at least one feature, but X has 0.")
        points, of_row = np.unique(X, axis=0, return_inverse=True)
        rows = np.bincount(of_row).astype(float)
        return cls(points, rows, np.bincount(of_row, y) / rows), of_row

    def predict(self, new: Floats, ks: Ints, listed: int | None = None) -> Floats:
        """(ks, points). Where ties cut a list of sites short, it is made longer."""
        most = int(ks.max())
        _check_enough(most, self.rows.sum())
        listed, predictions = listed or most + 1, np.empty((len(ks), len(new)))
        for part in batches(len(new), min(listed, self.tree.n)):
            sites = _ranked(self.tree, new[part], listed)
            rows = self.rows[sites] * (sites >= 0)
            found = _mean_of_first(rows, self.means[sites], ks)
            if (short := rows.sum(axis=1) < most).any():
                found[:, short] = self.predict(new[part][short], ks, 4 * listed)
            predictions[:, part] = found
        return predictions

    def shortlist(self, k: int) -> Ints:
        """Each site's nearest sites, starting with itself."""
        return _ranked(self.tree, self.points, 2 * k + SPARE_SITES)


def _refit(
    sites: _Sites, of_row: Ints, shortlist: Ints, y: Floats, k: int, counts: Floats
) -> Refits:
    _check_enough(k, counts.sum(axis=1).min())
    # One site more than there are, with no rows, stands for the −1 in a shortlist.
    size = len(sites.points) + 1
    cells = (of_row + size * np.arange(len(counts))[:, None]).ravel()
    rows, totals = (
        np.asarray(np.bincount(cells, each.ravel(), size * len(counts)), float)
        for each in (counts, counts * y)
    )
    means = totals / np.maximum(rows, 1)
    predictions = np.minimum(rows, k) / k * means
    short = np.flatnonzero((rows < k).reshape(-1, size) & (np.arange(size) < size - 1))
    site, wanted = short % size, k - rows[short]
    for neighbours in shortlist.T[1:]:
        if not len(short):
            break
        neighbour = short - site + neighbours[site]
        taken = np.minimum(rows[neighbour], wanted)
        predictions[short] += taken / k * means[neighbour]
        still = np.flatnonzero(taken < wanted)
        short, site, wanted = short[still], site[still], (wanted - taken)[still]
    refit = short // size
    rows, means, predictions = (each.reshape(-1, size) for each in (rows, means, predictions))
    # Rare, unless folds hold out whole regions.
    for i in np.unique(refit):
        seen, far = np.flatnonzero(rows[i]), site[refit == i]
        own = _Sites(sites.points[seen], rows[i, seen], means[i, seen])
        predictions[i, far] = own.predict(sites.points[far], np.array([k]))[0]
    lacking = np.zeros((len(counts), sites.points.shape[1]), dtype=bool)
    return Refits(predictions.take(of_row, axis=1), lacking)


@dataclass(frozen=True, eq=False, repr=False)
class NeighbourFit(Fit):
    k: int
    fitted: Floats
    rss: float
    sites: _Sites = field(repr=False)

    def predict(self, X: ArrayLike) -> Floats:
        new, sites = features_like(X, self.sites.tree.m, self.features), self.sites
        if self.k > 1:
            return sites.predict(new, np.array([self.k]))[0]
        # In many dimensions a search for two neighbours is slow, but a hit at distance 0 is not.
        distances, nearest = sites.tree.query(new)
        predictions = sites.means[nearest]
        predictions[distances > 0] = sites.predict(new[distances > 0], np.array([1]))[0]
        return predictions

    def columns(self) -> dict[str, Any]:
        return {"fitted": self.fitted}


@dataclass(frozen=True)
class NearestNeighbour(Tunable):
    """The mean response of the k nearest rows, by distance in the features' own units.

    Rows with the same input each count as their average. Of two equally near inputs, the lower
    one comes first. For a yes/no response, the mean is the share of events.
    Rows × k may be at most 10 million.
    """

    k: int = 1

    parameter, falling = "k", True
    votes = True  # so a response of labels is taken as yes/no, and scored by the error rate

    def __post_init__(self) -> None:
        whole_number(self.k, "k", 1)

    def fit(self, X: ArrayLike, y: ArrayLike) -> NeighbourFit:
        names, X = feature_names(X), as_features(X)
        y, _ = (BINOMIAL if holds_classes(y) else GAUSSIAN).response(y, len(X))
        sites, of_row = self._sites(X, y)
        at_sites = sites.predict(sites.points, np.array([self.k]))[0] if self.k > 1 else sites.means
        fitted = at_sites[of_row]
        return NeighbourFit(self.k, fitted, float(np.sum((y - fitted) ** 2)), sites, features=names)

    def refitter(self, X: Floats, y: Floats) -> Refitter:
        sites, of_row = self._sites(X, y)
        return partial(_refit, sites, of_row, sites.shortlist(self.k), y, self.k)

    def leave_one_out(self, X: Floats, y: Floats) -> tuple[Floats, Bools]:
        sites, of_row = self._sites(X, y)
        nearest = sites.shortlist(self.k)[of_row]
        rows, means = sites.rows[nearest] * (nearest >= 0), sites.means[nearest]
        rows[:, 0] -= 1
        means[:, 0] += (means[:, 0] - y) / np.maximum(rows[:, 0], 1)
        return _mean_of_first(rows, means, np.array([self.k]))[0], rows.sum(axis=1) < self.k

    def default_grid(self, X: Floats, y: Floats, rows: int) -> Ints:
        return np.unique(np.geomspace(1, min(rows, 200), 60).round().astype(np.intp))

    def predict_grid(self, X: Floats, y: Floats, grid: Any, new: Floats) -> Floats:
        return _Sites.of(X, y)[0].predict(new, grid)

    def _sites(self, X: Floats, y: Floats) -> tuple[_Sites, Ints]:
        _check_enough(self.k, len(y))
        if self.k * len(y) > MOST_NEIGHBOURS:
            raise Undefined(
                f"With {len(y):,} rows k can be at most {MOST_NEIGHBOURS // len(y):,}, "
                f"not {self.k:,}."
            )
        return _Sites.of(X, y)
