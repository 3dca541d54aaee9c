"""Polynomials of every degree, refitted to many weightings of many rows.

A basis that is orthonormal over the *bulk* of the rows stays nearly so in a resample, which then
needs only its cross-products. That fails for the few rows in the *tails*, where one row more or
less changes a high degree entirely. So a polynomial is held as its coordinates in the bulk's basis
followed by its values in the tails, and each refit orthogonalises those short vectors.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..arrays import Floats, Ints
from .polybasis import RESOLUTION, PolynomialBasis, polynomial_basis
from .reweighted import reweighted_products

# A refit loses this factor of accuracy at the least eigenvalue of its cross-products in the bulk.
LEAST_EIGENVALUE = 1e-5
# With fewer rows for each coefficient, most refits would be below that.
ROWS_PER_TERM = 100
_TAIL_ROWS_PER_TERM = 3  # at each end


@dataclass(frozen=True, eq=False)
class Curves:
    """Each degree's fit in each refit."""

    coordinates: Floats  # (degrees, refits, terms)
    in_tails: Floats  # (degrees, refits, rows of the tails)
    degree: Ints  # (refits,): the highest that its rows determine
    # Where those numbers are void: by refit, a basis over the distinct inputs, and their responses.
    own: dict[int, tuple[PolynomialBasis, Floats]]

    @cached_property
    def at_distinct_inputs(self) -> dict[int, Floats]:
        return {refit: basis.fitted(y) for refit, (basis, y) in self.own.items()}


class CurveRefits:
    def __init__(self, x: Floats, y: Floats, max_degree: int) -> None:
        outer = _TAIL_ROWS_PER_TERM * (max_degree + 1)
        low, high = np.partition(x, [outer, -1 - outer])[[outer, -1 - outer]]
        bulk = (x >= low) & (x <= high)
        if (basis := polynomial_basis(x[bulk], max_degree)).degree < max_degree:
            bulk, basis = np.ones(len(x), bool), polynomial_basis(x, max_degree)
        self.basis, self.degree, self.tails = basis, int(basis.degree), np.flatnonzero(~bulk)
        self.values = np.zeros((self.degree + 1, len(x)))
        self.values[:, bulk] = basis.values[: self.degree + 1]
        self.x, self.y, self.level = x, y, y[0] + (y - y[0]).mean()
        self.unit = np.abs(y - self.level).max() or 1.0
        self.table = np.column_stack([*self.values, (y - self.level) / self.unit])
        t = (x - basis.centre) / basis.radius
        # Exact zeros, since rounding in a higher degree would grow in any gap between the inputs.
        self._times_t = np.tril((self.values * t) @ self.values.T, 1)
        # For the same reason, tied rows share one value, and so its rounding.
        self._tail_t, self._tail_places = np.unique_inverse(t[self.tails])
        self._least_length = 10 * RESOLUTION * np.abs(t).max()

    def __call__(self, counts: Floats) -> Curves:
        terms, products = self.degree + 1, reweighted_products(self.table, counts)
        gram, pooling = products[:, :-1, :-1], np.eye(len(self._tail_t))[self._tail_places]
        in_tails = counts[:, self.tails]
        singular = np.linalg.eigvalsh(gram)[:, 0] < LEAST_EIGENVALUE
        gram[singular] = np.eye(terms)
        with np.errstate(all="ignore"):
            polynomials, lengths = self._orthonormal(gram, in_tails @ pooling)
        unsure = singular | ~(lengths[1:] > self._least_length).all(axis=0)
        polynomials[:, unsure] = 0
        moments = np.hstack([products[:, :-1, -1], in_tails * self.table[self.tails, -1] @ pooling])
        along = np.vecdot(polynomials, moments) * self.unit
        fits = np.cumsum(polynomials * along[..., None], axis=0) + self.level * self._one()
        fits = fits[np.minimum(np.arange(len(self.basis.values)), self.degree)]
        own = {refit: self._own(counts[refit]) for refit in np.flatnonzero(unsure).tolist()}
        degree = np.full(len(counts), self.degree)
        degree[unsure] = [basis.degree for basis, _ in own.values()]
        return Curves(fits[..., :terms].copy(), fits[..., terms + self._tail_places], degree, own)

    def predict(self, curves: Curves, rows: slice, lowest: int = 0) -> Floats:
        """(degrees from `lowest`, refits, rows)."""
        coordinates, (start, stop, _) = curves.coordinates[lowest:], rows.indices(len(self.table))
        means = coordinates.reshape(-1, self.degree + 1) @ self.values[:, rows]
        means = means.reshape(*coordinates.shape[:2], -1)
        among = slice(*self.tails.searchsorted([start, stop]))
        means[..., self.tails[among] - start] = curves.in_tails[lowest:, :, among]
        for refit, fitted in curves.at_distinct_inputs.items():
            means[:, refit] = fitted[lowest:, self._distinct.inverse_indices[rows]]
        return means

    def coef(self, curves: Curves) -> Floats:
        """(refits, degrees): the highest degree's coefficients of 1, x, x², …"""
        coef: Floats = curves.coordinates[-1] @ self.basis.powers()[: self.degree + 1]
        for refit, (basis, y) in curves.own.items():
            coef[refit] = basis.coordinates(y) @ basis.powers()
        return coef

    @cached_property
    def _distinct(self) -> Any:
        return np.unique_inverse(self.x)

    def _own(self, counts: Floats) -> tuple[PolynomialBasis, Floats]:
        """Tied rows are pooled, since it is mostly an input with few values that needs this."""
        inputs, place = self._distinct
        weights, sums = (np.bincount(place, counts * each) for each in (1, self.y - self.level))
        basis = polynomial_basis(inputs, len(self.basis.values) - 1, weights=weights)
        return basis, self.level + sums / np.where(weights > 0, weights, 1)

    def _one(self) -> Floats:
        """The constant polynomial."""
        one = np.r_[np.zeros(self.degree + 1), np.ones(len(self._tail_t))]
        one[0] = 1 / self.basis.values[0, 0]
        return one

    def _orthonormal(self, gram: Floats, in_tails: Floats) -> tuple[Floats, Floats]:
        """Each refit's own basis by Arnoldi's recurrence, and the lengths that it divided by."""
        terms, rest = self.degree + 1, np.tile(self._one(), (len(gram), 1))
        polynomials, weighted = np.empty((2, len(gram), terms, rest.shape[1]))
        lengths = np.empty((terms, len(gram)))
        for d in range(terms):
            for _ in range(2):  # the second pass removes the rounding of the first
                rest -= np.vecmat(np.matvec(weighted[:, :d], rest), polynomials[:, :d])
            dual = np.hstack([np.matvec(gram, rest[:, :terms]), in_tails * rest[:, terms:]])
            lengths[d] = np.sqrt(np.vecdot(rest, dual))
            polynomials[:, d] = rest = rest / lengths[d, :, None]
            weighted[:, d] = dual / lengths[d, :, None]
            rest = np.hstack([rest[:, :terms] @ self._times_t, rest[:, terms:] * self._tail_t])
        return polynomials.swapaxes(0, 1), lengths
