"""Principal components regression: least squares on the directions of largest variance.

The components are those of features standardised by their population sd.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import RANK_TOLERANCE, Floats, Ints, as_data, feature_names, whole_number
from ..linalg.spectrum import Spectrum
from ..linalg.standardised import Standardised, checked_counts, refit_coef, standardise
from .grids import whole_numbers
from .shrinkage import PathRefits, ShrinkageLearner, SmootherFit, SmootherPath, fitted_and_rss


@dataclass(frozen=True)
class ComponentLearner(ShrinkageLearner):
    """Least squares on the first `components` directions, or all that the rows determine."""

    components: int

    parameter = "components"

    def __post_init__(self) -> None:
        whole_number(self.components, "components", 0)

    def default_grid(self, X: Floats, y: Floats, rows: int) -> Ints:
        return np.arange(min(X.shape[1], rows - 1) + 1)


@dataclass(frozen=True)
class PrincipalComponents(ComponentLearner):
    """With 0 components the fit is the mean, and with all of them it is least squares."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> SmootherFit:
        return components_path(X, y, components=[self.components])[0]

    def refits(self, X: Floats, y: Floats, grid: ArrayLike, counts: ArrayLike) -> PathRefits:
        return components_refits(X, y, components=grid, counts=counts)

    def paths(self, data: Standardised, grid: Ints) -> Floats:
        return _coef(data, grid)


def components_path(X: ArrayLike, y: ArrayLike, *, components: ArrayLike) -> SmootherPath:
    """`PrincipalComponents` at each of `components`, from one decomposition."""
    names, (X, y) = feature_names(X), as_data(X, y)
    sizes = whole_numbers(components, "components", 0)
    spectrum = Spectrum(standardise(X, y), RANK_TOLERANCE)
    shares = _shares(spectrum, sizes)
    coef, freedom = spectrum.coef(shares)[0], 1 + shares[0].sum(axis=1)
    leverage = spectrum.leverage(shares, X)
    return SmootherPath(sizes, coef, *fitted_and_rss(coef, X, y), freedom, leverage, features=names)


def components_refits(
    X: ArrayLike, y: ArrayLike, *, components: ArrayLike, counts: ArrayLike
) -> PathRefits:
    """A path for each row of `counts` (refits, n): how often that refit sees each row."""
    X, y = as_data(X, y)
    sizes = whole_numbers(components, "components", 0)
    times = checked_counts(counts, len(y))
    return PathRefits(refit_coef(X, y, times, lambda data: _coef(data, sizes)))


def _coef(data: Standardised, sizes: Ints) -> Floats:
    spectrum = Spectrum(data, RANK_TOLERANCE)
    return spectrum.coef(_shares(spectrum, sizes))


def _shares(spectrum: Spectrum, sizes: Ints) -> Floats:
    among_first = np.arange(spectrum.present.shape[1]) < sizes[:, None]
    return (among_first & spectrum.present[:, None]).astype(float)
