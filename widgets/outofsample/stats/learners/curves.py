"""Curves of every polynomial degree from 0 up, in any family, for one training set or thousands.

As in `polybasis`, data has shape (..., n) and results put the degree first.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Bools, Floats, Ints, finite_array
from ..families import GAUSSIAN, Family, as_family
from ..linalg.glm import Design, GlmFits
from ..linalg.polybasis import PolynomialBasis, polynomial_basis
from ..progress import report, stage
from ..result import Result


@dataclass(frozen=True, eq=False, repr=False)
class DegreeFits(Result):
    fitted: Floats  # (degrees, ..., n): means
    deviance: Floats  # (degrees, ...): RSS in the gaussian family, and the limit where separated
    separated: Bools  # (degrees, ...)
    degree: Ints  # (...): the highest that the distinct inputs determine. Higher ones equal it
    family: Family
    basis: PolynomialBasis = field(repr=False)
    coordinates: Floats = field(repr=False)  # (degrees, basis polynomials, ...)

    def predict(self, new: ArrayLike) -> Floats:
        """(degrees, ..., m) means, at inputs of shape (m,) or (..., m)."""
        values = np.moveaxis(self.basis.at(new), 0, -2)
        predictor = np.moveaxis(self.coordinates, (0, 1), (-2, -1)) @ values
        return self.family.mean(np.moveaxis(predictor, -2, 0))

    def columns(self) -> dict[str, Any]:
        degree = np.indices(self.deviance.shape)[0]
        by_fit = {"degree": degree, "deviance": self.deviance, "separated": self.separated}
        return {name: each.ravel() for name, each in by_fit.items()}


def fit_degrees(
    x: ArrayLike, y: ArrayLike, max_degree: int, *, family: str = "gaussian"
) -> DegreeFits:
    """`Polynomial`, `Logistic` or `Poisson` at each degree. The sets in x and y broadcast.

    So x and y may have leading axes, for thousands of training sets at once. The result's
    `.fitted`, `.deviance`, `.separated` and `.predict(x)` put the degree first.
    """
    kind = as_family(family)
    x, y = as_curves(x, y, kind)
    basis, shape = polynomial_basis(x, max_degree), np.broadcast_shapes(x.shape, y.shape)
    size, sets = len(basis.values), shape[:-1]
    degree = np.broadcast_to(basis.degree, sets)
    if kind is GAUSSIAN:
        coordinates = np.einsum("dk,k...->dk...", np.tri(size), basis.coordinates(y))
        never = np.zeros((size, *sets), dtype=bool)
        return DegreeFits(basis.fitted(y), basis.rss(y), never, degree, kind, basis, coordinates)

    tables = np.moveaxis(basis.values[1:], 0, -1)
    if x.ndim > 1:
        tables = np.broadcast_to(tables, (*shape, size - 1))
        tables = tables.reshape(int(np.prod(sets)), *tables.shape[-2:])
    fits = nested_fits(tables, np.broadcast_to(y, shape).reshape(-1, shape[-1]), kind)
    coordinates = np.zeros((size, size, *sets))
    for d, fit in enumerate(fits):
        coordinates[d, : d + 1] = fit.coef.T.reshape(d + 1, *sets)
    coordinates[:, 0] *= np.sqrt(shape[-1])
    return DegreeFits(
        np.reshape([fit.mean for fit in fits], (size, *shape)),
        np.reshape([fit.deviance for fit in fits], (size, *sets)),
        np.reshape([fit.separated for fit in fits], (size, *sets)),
        degree,
        kind,
        basis,
        coordinates,
    )


def nested_fits(
    tables: Floats, y: Floats, family: Family, weights: Floats | None = None
) -> list[GlmFits]:
    """`Design.fit` on no columns, the first, the first two, …, each starting from the last."""
    fits: list[GlmFits] = []
    design, size = Design(tables), tables.shape[-1] + 1
    for d in range(size):
        start = np.pad(fits[-1].start, [(0, 0), (0, 1)]) if d else None
        with stage(d / size, (d + 1) / size):
            fits.append(design.first(d).fit(y, family, weights=weights, start=start))
        report((d + 1) / size)
    return fits


def as_curves(x: ArrayLike, y: ArrayLike, family: Family) -> tuple[Floats, Floats]:
    x = finite_array(x, "x")
    if family is GAUSSIAN:
        y = finite_array(y, "y")
    else:
        y = family.response(y if np.ndim(y) == 1 else np.ravel(y), np.size(y))[0].reshape(
            np.shape(y)
        )
    if y.ndim == 1 and x.shape == (len(y), 1):  # a table of one column
        x = x[:, 0]
    if not x.ndim or not x.size or x.shape[-1:] != y.shape[-1:]:
        raise ValueError(f"x and y must have rows along the last axis, not {x.shape}, {y.shape}.")
    return x, y
