"""The lasso and the elastic net: minimise

    RSS/2n + penalty·(l1_ratio·‖β‖₁ + ½(1 − l1_ratio)·‖β‖²).

β holds the slopes of features standardised by their population sd, and the intercept is free.
This is scikit-learn's `ElasticNet(alpha=penalty, l1_ratio=l1_ratio)` after `StandardScaler`.
In another family the deviance takes the place of RSS, as in glmnet.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, as_data, feature_names
from ..families import GAUSSIAN, as_family
from ..linalg.crossproducts import standardise as unit_columns
from ..linalg.standardised import Standardised, checked_counts, refit_coef, standardise
from .grids import amount, amounts
from .penalties import PenalisedLearner, Penalty, glm_path, glm_refits, ridge_trace
from .shrinkage import (
    PathRefits,
    ShrunkFit,
    ShrunkPath,
    fitted_and_rss,
    unshrunk_at_zero,
)
from .solvers.homotopy import homotopy
from .solvers.sign_search import LARGEST_SLOPE, sign_search


@dataclass(frozen=True, repr=False)
class Lasso(PenalisedLearner):
    """Minimises RSS/2n + penalty·(l1_ratio·‖β‖₁ + ½(1 − l1_ratio)·‖β‖²) on standardised features.

    An `l1_ratio` below 1 gives the elastic net. Penalty 0 is `LeastSquares`. Of identical
    columns the lasso uses the earliest, and the elastic net uses all alike.
    """

    l1_ratio: float = 1.0

    def __post_init__(self) -> None:
        super().__post_init__()
        _check_ratio(self.l1_ratio)

    def fit(self, X: ArrayLike, y: ArrayLike) -> ShrunkFit:
        return lasso_path(
            X, y, penalties=[self.penalty], l1_ratio=self.l1_ratio, family=self.family
        )[0]

    def refits(self, X: Floats, y: Floats, grid: ArrayLike, counts: ArrayLike) -> PathRefits:
        return lasso_refits(
            X, y, penalties=grid, counts=counts, l1_ratio=self.l1_ratio, family=self.family
        )

    def paths(self, data: Standardised, grid: Floats) -> Floats:
        return _coef(data, grid, self.l1_ratio)

    def default_grid(self, X: Floats, y: Floats, rows: int) -> Floats:
        """Down from the least penalty that sets every slope to 0, as in glmnet."""
        columns, _, lengths = unit_columns(np.column_stack([X, y]))
        correlation = np.abs(columns[:, -1] @ columns[:, :-1]).max(initial=0)
        strongest = correlation * lengths[-1] / np.sqrt(len(y)) or 1.0
        shares = np.geomspace(1, 1e-4 if len(y) > X.shape[1] else 1e-2, 100)
        return strongest / max(self.l1_ratio, 1e-3) * shares


def lasso_path(
    X: ArrayLike,
    y: ArrayLike,
    *,
    penalties: ArrayLike,
    l1_ratio: float = 1.0,
    family: str = "gaussian",
) -> ShrunkPath:
    """`Lasso` at each of `penalties`, in one pass.

    The degrees of freedom are the unbiased estimate of Zou, Hastie and Tibshirani (2007): 1 plus
    the number of nonzero slopes or, for the elastic net, tr(H) of ridge on those features.
    """
    grid, ratio = amounts(penalties, "penalties"), _check_ratio(l1_ratio)
    if (kind := as_family(family)) is not GAUSSIAN:
        return glm_path(X, y, kind, Penalty(ratio, 1 - ratio, per_row=True), grid)
    names, (X, y) = feature_names(X), as_data(X, y)
    data = standardise(X, y)
    coef = unshrunk_at_zero(_coef(data, grid, ratio), grid, X, y, np.ones((1, len(y))))[0]
    freedom = [
        1 + ridge_trace(data.features[0][:, slopes != 0], penalty * (1 - ratio))
        for slopes, penalty in zip(coef[:, 1:], grid, strict=True)
    ]
    return ShrunkPath(grid, coef, *fitted_and_rss(coef, X, y), np.array(freedom), features=names)


def lasso_refits(
    X: ArrayLike,
    y: ArrayLike,
    *,
    penalties: ArrayLike,
    counts: ArrayLike,
    l1_ratio: float = 1.0,
    family: str = "gaussian",
) -> PathRefits:
    """A path for each row of `counts` (refits, n): how often that refit sees each row."""
    grid, ratio = amounts(penalties, "penalties"), _check_ratio(l1_ratio)
    if (kind := as_family(family)) is not GAUSSIAN:
        return glm_refits(X, y, kind, Penalty(ratio, 1 - ratio, per_row=True), grid, counts)
    X, y = as_data(X, y)
    times = checked_counts(counts, len(y))
    coef = refit_coef(X, y, times, lambda data: _coef(data, grid, ratio))
    return PathRefits(unshrunk_at_zero(coef, grid, X, y, times))


def _coef(data: Standardised, penalties: Floats, ratio: float) -> Floats:
    """Steps with penalty 0 are left to `unshrunk_at_zero`."""
    count, _, p = data.features.shape
    slopes = np.zeros((count, len(penalties), p))
    falling = np.argsort(-penalties)[: np.count_nonzero(penalties)]
    if p and len(falling):
        spread = np.hypot.reduce(data.response, axis=1)[:, None]
        spread[spread == 0] = 1
        # No correlation exceeds 1, so larger thresholds are all alike.
        l1 = np.minimum(ratio * penalties[falling], 2 * spread) / spread
        l2 = np.broadcast_to((1 - ratio) * penalties[falling], l1.shape)
        found = _slopes(data.features, data.response / spread, l1, l2)
        slopes[:, falling] = found * spread[:, None]
    return data.coef(slopes)


def _slopes(X: Floats, y: Floats, l1: Floats, l2: Floats) -> Floats:
    """The homotopy is the quicker, and sign search solves whatever it cannot."""
    if l2.any():
        return sign_search(X, y, l1, l2)
    slopes, solved = homotopy(X, y, l1)
    if (again := ~solved | (np.abs(slopes).max(axis=(1, 2)) > LARGEST_SLOPE)).any():
        slopes[again] = sign_search(X[again], y[again], l1[again], l2[again])
    return slopes


def _check_ratio(l1_ratio: float) -> float:
    if amount(l1_ratio, "l1_ratio") > 1:
        raise ValueError(f"l1_ratio must lie between 0 and 1, not {l1_ratio!r}.")
    return float(l1_ratio)
