"""Partial least squares: least squares on the directions that covary most with the response.

Features are standardised. This is R's `plsr(scale = TRUE)`, and scikit-learn's `PLSRegression`.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import RANK_TOLERANCE, Floats, Ints, as_data, feature_names
from ..linalg.standardised import Standardised, checked_counts, refit_coef, standardise
from .components import ComponentLearner
from .grids import whole_numbers
from .shrinkage import PathRefits, PlaneFit, PlanePath, fitted_and_rss

# Once no feature's covariance with the residuals passes this share of sd(y), the fit is complete.
CONVERGED = 1e-14


@dataclass(frozen=True)
class PartialLeastSquares(ComponentLearner):
    """With 0 components the fit is the mean, and with all of them it is least squares.

    The directions depend on y, so the fit has no leverages or simple degrees of freedom.
    """

    def fit(self, X: ArrayLike, y: ArrayLike) -> PlaneFit:
        return partial_least_squares_path(X, y, components=[self.components])[0]

    def refits(self, X: Floats, y: Floats, grid: ArrayLike, counts: ArrayLike) -> PathRefits:
        sizes = whole_numbers(grid, "components", 0)
        times = checked_counts(counts, len(y))
        return PathRefits(refit_coef(X, y, times, lambda data: _coef(data, sizes)))

    def paths(self, data: Standardised, grid: Ints) -> Floats:
        return _coef(data, grid)


def partial_least_squares_path(X: ArrayLike, y: ArrayLike, *, components: ArrayLike) -> PlanePath:
    """`PartialLeastSquares` at each of `components`, in the time of the largest."""
    names, (X, y) = feature_names(X), as_data(X, y)
    sizes = whole_numbers(components, "components", 0)
    coef = _coef(standardise(X, y), sizes)[0]
    return PlanePath(sizes, coef, *fitted_and_rss(coef, X, y), features=names)


def _coef(data: Standardised, sizes: Ints) -> Floats:
    """NIPALS for every weighting at once, deflating each new vector in place of the features."""
    count, rows, p = data.features.shape
    most = min(int(sizes.max()), rows, p)
    unit = np.hypot.reduce(data.response, axis=1)[:, None]
    unit[unit == 0] = 1
    residuals, all_scores = data.response / unit, np.zeros((count, most, rows))
    all_weights, directions = np.zeros((2, count, most, p))
    slopes, done = np.zeros((count, most + 1, p)), 0
    while done < most:
        weights = _deflated(np.vecmat(residuals, data.features), all_weights[:, :done])[0]
        weights /= _length(weights, CONVERGED)
        scores, overlap = _deflated(np.matvec(data.features, weights), all_scores[:, :done])
        spread = _length(scores, RANK_TOLERANCE)
        if np.isinf(spread).all():
            break
        all_weights[:, done], all_scores[:, done] = weights * np.isfinite(spread), scores / spread
        # The same scores as a combination of the features themselves.
        directions[:, done] = (weights - np.vecmat(overlap, directions[:, :done])) / spread
        along = np.vecdot(all_scores[:, done], residuals)[:, None]
        slopes[:, done + 1] = slopes[:, done] + along * directions[:, done]
        residuals -= along * all_scores[:, done]
        done += 1
    return data.coef(slopes[:, : done + 1] * unit[:, None])[:, np.minimum(sizes, done)]


def _deflated(vectors: Floats, basis: Floats) -> tuple[Floats, Floats]:
    """What an orthonormal basis leaves of each vector, and how much of each member it took."""
    overlap = np.matvec(basis, vectors)
    return vectors - np.vecmat(overlap, basis), overlap


def _length(vectors: Floats, least: float) -> Floats:
    """Infinite if below `least`, so that dividing by it adds no component."""
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return np.where(lengths > least, lengths, np.inf)
