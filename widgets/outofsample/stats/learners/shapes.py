"""Curves fitted by exact least squares under a constraint on their shape.

Tied inputs are pooled by weight. A fit is linear between its inputs and constant beyond them.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import isotonic_regression

from ..arrays import Floats, as_data, feature_names, features_like, only_feature
from ..result import NumericLearner
from .fits import Fit
from .grids import Tunable, amount, amounts
from .solvers.convex import convex_fit
from .solvers.slope import bounded_slope
from .solvers.variation import bounded_variation

_CURVE = "A shape-constrained fit"
# Default bounds, as multiples of the bound that a line across the data's whole range would need.
_SHARES = np.append(0, np.geomspace(0.03, 100, 40))


@dataclass(frozen=True, eq=False, repr=False)
class ShapeFit(Fit):
    """The curve through `heights` at the distinct `inputs`."""

    inputs: Floats
    heights: Floats
    fitted: Floats = field(repr=False)
    rss: float

    def predict(self, X: ArrayLike) -> Floats:
        return np.interp(features_like(X, 1, self.features)[:, 0], self.inputs, self.heights)

    def columns(self) -> dict[str, Any]:
        return {"input": self.inputs, "height": self.heights}


@dataclass(frozen=True, eq=False, repr=False)
class ShapePath(Fit):
    """One curve for each bound: `heights`, `fitted` and predictions have a row for each."""

    bounds: Floats
    inputs: Floats
    heights: Floats
    fitted: Floats = field(repr=False)
    rss: Floats

    def predict(self, X: ArrayLike) -> Floats:
        x = features_like(X, 1, self.features)[:, 0]
        return np.array([np.interp(x, self.inputs, heights) for heights in self.heights])

    def __getitem__(self, step: int) -> ShapeFit:
        curve = self.inputs, self.heights[step], self.fitted[step]
        return ShapeFit(*curve, float(self.rss[step]), features=self.features)

    def columns(self) -> dict[str, Any]:
        return {"bound": self.bounds, "rss": self.rss}


@dataclass(frozen=True)
class Monotone(NumericLearner):
    """The best curve that never falls or, with `increasing=False`, never rises."""

    increasing: bool = True

    def __post_init__(self) -> None:
        _check_flag(self.increasing, "increasing")

    def fit(self, X: ArrayLike, y: ArrayLike) -> ShapeFit:
        data = _Pooled(X, y)
        best = isotonic_regression(data.means, weights=data.weights, increasing=self.increasing)
        return data.fit(best.x)


@dataclass(frozen=True)
class Convex(NumericLearner):
    """The best curve whose slope never falls or, with `concave=True`, never rises."""

    concave: bool = False

    def __post_init__(self) -> None:
        _check_flag(self.concave, "concave")

    def fit(self, X: ArrayLike, y: ArrayLike) -> ShapeFit:
        data, sign = _Pooled(X, y), -1 if self.concave else 1
        return data.fit(sign * convex_fit(data.inputs, sign * data.means, data.weights))


@dataclass(frozen=True)
class TotalVariation(Tunable):
    """The best curve whose rises and falls add up to at most `bound`."""

    bound: float

    parameter = "bound"

    def __post_init__(self) -> None:
        amount(self.bound, "bound")

    def fit(self, X: ArrayLike, y: ArrayLike) -> ShapeFit:
        return total_variation_path(X, y, bounds=[self.bound])[0]

    def default_grid(self, X: Floats, y: Floats, rows: int) -> Floats:
        return (np.ptp(y) or 1.0) * _SHARES

    def predict_grid(self, X: Floats, y: Floats, grid: Any, new: Floats) -> Floats:
        return total_variation_path(X, y, bounds=grid).predict(new)


@dataclass(frozen=True)
class Lipschitz(Tunable):
    """The best curve that is nowhere steeper than `bound`, in the input's own units."""

    bound: float

    parameter = "bound"

    def __post_init__(self) -> None:
        amount(self.bound, "bound")

    def fit(self, X: ArrayLike, y: ArrayLike) -> ShapeFit:
        return lipschitz_path(X, y, bounds=[self.bound])[0]

    def default_grid(self, X: Floats, y: Floats, rows: int) -> Floats:
        return (np.ptp(y) or 1.0) / (np.ptp(only_feature(X, _CURVE)) or 1.0) * _SHARES

    def predict_grid(self, X: Floats, y: Floats, grid: Any, new: Floats) -> Floats:
        return lipschitz_path(X, y, bounds=grid).predict(new)


def total_variation_path(X: ArrayLike, y: ArrayLike, *, bounds: ArrayLike) -> ShapePath:
    """`TotalVariation` at each of `bounds`, in about the time of one fit."""
    data = _Pooled(X, y)
    return data.path(bounds, lambda scaled: bounded_variation(data.means, data.weights, scaled))


def lipschitz_path(X: ArrayLike, y: ArrayLike, *, bounds: ArrayLike) -> ShapePath:
    """`Lipschitz` at each of `bounds`, solved together."""
    data = _Pooled(X, y)
    return data.path(
        bounds, lambda scaled: bounded_slope(data.inputs, data.means, data.weights, scaled)
    )


class _Pooled:
    """The distinct inputs in order, with their mean responses centred and scaled to range 1."""

    def __init__(self, X: ArrayLike, y: ArrayLike) -> None:
        self.names, (matrix, self.y) = feature_names(X), as_data(X, y)
        self.inputs, self.place = np.unique(only_feature(matrix, _CURVE), return_inverse=True)
        self.weights = np.bincount(self.place).astype(float)
        low, high = self.y.min(), self.y.max()
        self.centre, self.scale = (low + high) / 2, (high - low) or 1.0
        self.means = np.bincount(self.place, (self.y - self.centre) / self.scale) / self.weights

    def fit(self, scaled: Floats) -> ShapeFit:
        heights, fitted, rss = self._restore(scaled)
        return ShapeFit(self.inputs, heights, fitted, float(rss), features=self.names)

    def path(self, bounds: ArrayLike, solve: Callable[[Floats], Floats]) -> ShapePath:
        grid = amounts(bounds, "bounds")
        with np.errstate(over="ignore"):
            scaled = np.minimum(grid / self.scale, np.finfo(float).max)
        return ShapePath(grid, self.inputs, *self._restore(solve(scaled)), features=self.names)

    def _restore(self, scaled: Floats) -> tuple[Floats, Floats, Floats]:
        heights = self.centre + self.scale * scaled
        fitted = heights.take(self.place, axis=-1)
        return heights, fitted, ((self.y - fitted) ** 2).sum(axis=-1)


def _check_flag(value: Any, name: str) -> None:
    if not isinstance(value, bool | np.bool_):
        raise ValueError(f"{name} must be True or False, not {value!r}.")
