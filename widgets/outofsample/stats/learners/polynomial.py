"""Least squares on the powers of one input. For all degrees at once, see `polybasis`."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import (
    Bools,
    Floats,
    Ints,
    Names,
    as_data,
    feature_names,
    features_like,
    only_feature,
    whole_number,
)
from ..linalg.curve_refits import ROWS_PER_TERM, CurveRefits
from ..linalg.polybasis import PolynomialBasis, polynomial_basis
from ..refits import Refits, Refitter
from .fits import term_names
from .grids import Tunable
from .least_squares import LinearFit, leverage_shortcut


@dataclass(frozen=True, eq=False, repr=False)
class PolynomialFit(LinearFit):
    @property
    def term_names(self) -> Names:
        if not self.features:
            return None
        (name,) = self.features
        return term_names(tuple(f"{name}^{d}" if d > 1 else name for d in range(1, len(self.coef))))

    def predict(self, X: ArrayLike) -> Floats:
        return self.predictor(features_like(X, 1, self.features))


@dataclass(frozen=True)
class Polynomial(Tunable):
    """Falls back to the highest degree that the distinct inputs determine."""

    degree: int

    parameter = "degree"
    refits_together = True

    def __post_init__(self) -> None:
        whole_number(self.degree, "degree", 0)

    def fit(self, X: ArrayLike, y: ArrayLike) -> PolynomialFit:
        names, (X, y) = feature_names(X), as_data(X, y)
        basis = self._basis(only_feature(X, "Polynomial"))
        coordinates, powers = basis.coordinates(y), self._padded(basis.powers())
        fitted = coordinates @ basis.values
        return PolynomialFit(
            coef=coordinates @ powers,
            kept=np.arange(self.degree) < basis.degree,
            fitted=fitted,
            rss=float(np.sum((y - fitted) ** 2)),
            leverage=basis.leverage()[-1].copy(),
            unit_errors=np.hypot.reduce(powers, axis=0, initial=0),
            predictor=partial(_curve, basis, coordinates),
            features=names,
        )

    def leave_one_out(self, X: Floats, y: Floats) -> tuple[Floats, Bools]:
        basis = self._basis(only_feature(X, "Polynomial"))
        return leverage_shortcut(y, basis.fitted(y)[-1], basis.leverage()[-1])

    def refitter(self, X: Floats, y: Floats) -> Refitter:
        x = only_feature(X, "Polynomial")
        powers, highest = np.arange(1, self.degree + 1), highest_degree(x)

        def on_own_bases(counts: Floats) -> Refits:
            basis = self._basis(x, counts)
            coordinates = basis.coordinates(y)
            return Refits(
                np.einsum("db,dbn->bn", coordinates, basis.values),
                (powers > basis.degree[:, None]) & (powers <= highest),
                lambda: self._padded(np.einsum("db,dbk->bk", coordinates, basis.powers())),
            )

        if len(x) < ROWS_PER_TERM * (self.degree + 1):
            return on_own_bases
        shared = CurveRefits(x, y, self.degree)

        def refit(counts: Floats) -> Refits:
            curves = shared(counts)
            (predictions,) = shared.predict(curves, slice(None), self.degree)
            lacking = (powers > curves.degree[:, None]) & (powers <= highest)
            return Refits(predictions, lacking, partial(shared.coef, curves))

        return refit

    def default_grid(self, X: Floats, y: Floats, rows: int) -> Ints:
        return np.arange(min(10, rows - 1, int(highest_degree(only_feature(X, "Polynomial")))) + 1)

    def _basis(self, x: Floats, counts: Floats | None = None) -> PolynomialBasis:
        return polynomial_basis(x, min(self.degree, len(x) - 1), weights=counts)

    def _padded(self, coef: Floats) -> Floats:
        return np.pad(coef, [(0, 0), (0, self.degree + 1 - coef.shape[1])])


def highest_degree(x: Floats) -> Ints:
    """One less than the number of distinct inputs along the last axis."""
    return np.count_nonzero(np.diff(np.sort(x)), axis=-1)


def _curve(basis: PolynomialBasis, coordinates: Floats, X: Floats) -> Floats:
    return coordinates @ basis.at(X[:, 0])
