"""Weights that combine the predictions of several learners."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cache
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import brentq, nnls

from ..arrays import Floats, as_data, as_features, columns_named, feature_names
from ..linalg.centring import fewer_rows
from ..linalg.orthogonal import solve
from .fits import Fit


@dataclass(frozen=True, eq=False, repr=False)
class Stack(Fit):
    """`fitted` and `rss` describe the combination at the rows that chose its weights."""

    weights: Floats
    fitted: Floats = field(repr=False)
    rss: float

    def predict(self, predictions: ArrayLike) -> Floats:
        """The combination of the same learners' predictions at other rows."""
        matrix = as_features(columns_named(predictions, self.features))
        if matrix.shape[1] != len(self.weights):
            raise ValueError(
                f"There are {len(self.weights)} weights, but {matrix.shape[1]} columns to combine."
            )
        return matrix @ self.weights

    def columns(self) -> dict[str, Any]:
        return {"learner": self.features or np.arange(len(self.weights)), "weight": self.weights}


def stack(
    predictions: ArrayLike, y: ArrayLike, *, weights: Literal["simplex", "free", "q"] = "simplex"
) -> Stack:
    """The best weights for the K columns of `predictions`, with no intercept.

    - "simplex": least squares, with weights that are at least 0 and add up to 1.
    - "free": least squares. A column that depends on earlier ones gets weight 0.
    - "q": Q-aggregation, which minimises ½·MSE(Σ wₖPₖ) + ½·Σ wₖ·MSE(Pₖ) over the simplex.
    """
    if weights not in ("simplex", "free", "q"):
        raise ValueError(f"weights must be 'simplex', 'free' or 'q', not {weights!r}.")
    matrix, response = as_data(predictions, y)
    if not matrix.shape[1]:
        raise ValueError(f"predictions must have at least one column, not shape {matrix.shape}.")
    if weights == "free":
        chosen = _free(matrix, response)
    else:
        chosen = _on_simplex(matrix - response[:, None], q=weights == "q")
    fitted = matrix @ chosen
    return Stack(
        chosen, fitted, float(((response - fitted) ** 2).sum()), features=feature_names(predictions)
    )


def _free(matrix: Floats, y: Floats) -> Floats:
    # Rows and their mirror images have mean zero, which takes the intercept out of the fit.
    table = fewer_rows(np.column_stack([matrix, y]))
    mirrored = np.vstack([table, -table])
    return solve(mirrored[:, :-1], mirrored[:, -1], np.ones((1, len(mirrored)))).slopes[0]


def _on_simplex(errors: Floats, *, q: bool) -> Floats:
    sizes = np.linalg.norm(errors, axis=0)
    if sizes.min() == 0:
        return (np.arange(len(sizes)) == sizes.argmin()).astype(float)
    errors = errors / sizes.min()
    if len(errors) > 4 * len(sizes):
        errors = fewer_rows(errors)
    return _q_weights(errors) if q else _nearest_to_zero(errors)


def _nearest_to_zero(points: Floats) -> Floats:
    """The weights of the shortest mixture of the columns.

    Write u ≥ 0 as a total times weights. Whatever the total, ‖points·u‖² + (Σu − 1)² is least
    at the weights that we want, so non-negative least squares finds them exactly.
    """
    design = np.vstack([points, np.ones(points.shape[1])])
    target = np.zeros(len(design))
    target[-1] = 1
    lengths = np.linalg.norm(design, axis=0)  # one wild learner must not set the tolerance
    u = nnls(design / lengths, target, maxiter=50 * len(lengths))[0] / lengths
    return u / u.sum()


def _q_weights(errors: Floats) -> Floats:
    """Minimise ‖errors·w‖² + losses·w, where the smallest loss is 1.

    The square (level + losses·w)² / (4·level) has the same gradient as losses·w where losses·w
    equals the level. So add it as one more row, and search for the level at which that holds.
    """
    losses = (errors**2).sum(axis=0)

    @cache  # the search has already tried the level that it returns
    def weights_at(level: float) -> Floats:
        return _nearest_to_zero(np.vstack([errors, (level + losses) / (2 * np.sqrt(level))]))

    # No mixture has a mean loss below 1, and one of 3 or more is worse than the best learner.
    level = brentq(lambda level: losses @ weights_at(level) - level, 0.99, 3, xtol=1e-12)
    return weights_at(level)
