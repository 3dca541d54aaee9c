"""Ridge regression: minimise RSS + penalty·‖β‖².

β holds the slopes of features standardised by their population sd, and the intercept is free.
This is scikit-learn's `Ridge(alpha=penalty)` after `StandardScaler`.
In another family the deviance takes the place of RSS.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, overload

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, as_data, feature_names
from ..families import GAUSSIAN, as_family
from ..linalg.spectrum import Spectrum
from ..linalg.standardised import Standardised, checked_counts, refit_coef, standardise
from .grids import amounts
from .least_squares import LeastSquares
from .penalties import PenalisedLearner, Penalty, glm_path, glm_refits
from .shrinkage import (
    PathRefits,
    ShrunkFit,
    ShrunkPath,
    SmootherPath,
    fitted_and_rss,
    unshrunk_at_zero,
)

# A penalty tames even faint directions, so only those made by rounding are dropped.
ROUNDING_SPREAD = 1e-12
RIDGE = Penalty(0, 1, per_row=False)


@dataclass(frozen=True, repr=False)
class Ridge(PenalisedLearner):
    """Minimises RSS + penalty·‖β‖² on standardised features. Penalty 0 is `LeastSquares`."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> ShrunkFit:
        return ridge_path(X, y, penalties=[self.penalty], family=self.family)[0]

    def refits(self, X: Floats, y: Floats, grid: ArrayLike, counts: ArrayLike) -> PathRefits:
        return ridge_refits(X, y, penalties=grid, counts=counts, family=self.family)

    def paths(self, data: Standardised, grid: Floats) -> Floats:
        return _coef(data, grid)

    def default_grid(self, X: Floats, y: Floats, rows: int) -> Floats:
        """From nearly the mean to nearly the plain fit. n × the variance halves a lone slope."""
        variance = float(as_family(self.family).variance(np.asarray(y.mean()))) or 1.0
        return len(y) * variance * np.geomspace(1e3, 1e-6, 100)


@overload
def ridge_path(
    X: ArrayLike, y: ArrayLike, *, penalties: ArrayLike, family: Literal["gaussian"] = ...
) -> SmootherPath: ...
@overload
def ridge_path(X: ArrayLike, y: ArrayLike, *, penalties: ArrayLike, family: str) -> ShrunkPath: ...
def ridge_path(
    X: ArrayLike, y: ArrayLike, *, penalties: ArrayLike, family: str = "gaussian"
) -> ShrunkPath:
    """`Ridge` at each of `penalties`: in the gaussian family, from one decomposition."""
    grid = amounts(penalties, "penalties")
    if (kind := as_family(family)) is not GAUSSIAN:
        return glm_path(X, y, kind, RIDGE, grid)
    names, (X, y) = feature_names(X), as_data(X, y)
    spectrum = Spectrum(standardise(X, y), ROUNDING_SPREAD)
    shares = _shares(spectrum, grid)
    coef, leverage = spectrum.coef(shares)[0], spectrum.leverage(shares, X)
    if not grid.all():
        plain = LeastSquares().fit(X, y)
        coef[grid == 0], leverage[grid == 0] = plain.coef, plain.leverage
    return SmootherPath(
        grid, coef, *fitted_and_rss(coef, X, y), leverage.sum(axis=1), leverage, features=names
    )


def ridge_refits(
    X: ArrayLike,
    y: ArrayLike,
    *,
    penalties: ArrayLike,
    counts: ArrayLike,
    family: str = "gaussian",
    frozen_scaling: bool = False,
) -> PathRefits:
    """A path for each row of `counts` (refits, n), which says how often that refit sees each row.

    Each refit standardises afresh, unless `frozen_scaling` keeps the sds of all rows.
    """
    grid = amounts(penalties, "penalties")
    if (kind := as_family(family)) is not GAUSSIAN:
        if frozen_scaling:
            raise ValueError("frozen_scaling is for the gaussian family's leave-one-out shortcut.")
        return glm_refits(X, y, kind, RIDGE, grid, counts)
    X, y = as_data(X, y)
    scale = standardise(X, y).scale if frozen_scaling else None
    times = checked_counts(counts, len(y))
    coef = refit_coef(X, y, times, lambda data: _coef(data, grid), scale)
    return PathRefits(unshrunk_at_zero(coef, grid, X, y, times))


def _coef(data: Standardised, penalties: Floats) -> Floats:
    spectrum = Spectrum(data, ROUNDING_SPREAD)
    return spectrum.coef(_shares(spectrum, penalties))


def _shares(spectrum: Spectrum, penalties: Floats) -> Floats:
    squares = (spectrum.data.rows[:, None] * spectrum.spreads**2)[:, None]
    return squares / np.where(squares > 0, squares + penalties[:, None], 1)
