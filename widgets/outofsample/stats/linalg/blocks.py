"""A tall table under a few weightings of its rows, such as folds, read only once.

Rows that every weighting treats alike form a block, and a block's means and cross-products are all
that a plane sees of it. Blocks are only ever added, so held-out rows leave no trace.
"""

from functools import cached_property

import numpy as np
from scipy.linalg.lapack import dpotrf, dtrcon, dtrtrs

from ..arrays import Bools, Floats, Ints
from ..progress import BATCH_NUMBERS
from .centring import centred, fewer_rows
from .reweighted import split_blocks

MOST_BLOCKS = 21  # more, while they average three rows a column and their products fit
MOST_PRODUCTS = 2**22
# Cross-products lose twice the digits that QR loses, so they serve only up to this condition.
WORST_CONDITION = 1e3


def binary_units(X: Floats, y: Floats) -> Floats:
    """Powers of 2 change no digit, and keep the squares of very large or small units in range."""
    lengths = np.sqrt(np.einsum("ij,ij->j", X, X))  # far quicker than each column's extremes
    extreme = (lengths < 1e-140) | (lengths > 1e140)
    lengths[extreme] = np.abs(X[:, extreme]).max(axis=0)
    return np.ldexp(1.0, np.frexp(np.append(lengths, np.abs(y).max()))[1] - 1)


def blocks_of(counts: Floats | Bools, p: int) -> Ints | None:
    """Each row's block, or None if there are too many for p features."""
    most = max(MOST_BLOCKS, min(counts.shape[1] // (3 * p + 3), MOST_PRODUCTS // (p + 1) ** 2))
    block = np.zeros(counts.shape[1], dtype=np.intp)
    for times in counts:
        if ((times != 0) & (times != 1)).any():
            return None
        block = split_blocks(block, times.astype(np.intp))
        if block.max() >= most:
            return None
    return block


class Blocks:
    """Of [X y] / units. Large blocks are cut into pieces that fit the processor's cache."""

    def __init__(self, X: Floats, y: Floats, units: Floats, block: Ints) -> None:
        self.X, self.y, self.units = X, y, units
        most = max(BATCH_NUMBERS // (2 * len(units)), 8 * len(units))
        members = (np.flatnonzero(block == at) for at in range(block.max() + 1))
        self.pieces = [
            piece for rows in members for piece in np.array_split(rows, -(-len(rows) // most))
        ]
        self.sizes = np.array([len(rows) for rows in self.pieces])
        self.first = np.array([rows[0] for rows in self.pieces])
        self.means = np.empty((len(self.pieces), len(units)))
        self.products = np.empty((len(self.pieces), len(units), len(units)))
        for at, rows in enumerate(self.pieces):
            self.means[at], deviations = self._centred(rows)
            np.matmul(deviations.T, deviations, out=self.products[at])
        self.products /= self.sizes[:, None, None]

    def covariances(self, counts: Floats | Bools) -> tuple[Floats, Floats]:
        """For each weighting, the means of [X y] and their covariance matrix."""
        means, shares, between = self._between(counts)
        return means, np.tensordot(shares, self.products, 1) + between.mT @ between

    def reduce(self, counts: Floats) -> tuple[Floats, Floats]:
        """For each weighting, the means of [X y], and R of its QR once centred, in their units."""
        means, products = self.covariances(counts)
        triangles = np.zeros(products.shape)
        for at, triangle in enumerate(triangles):
            if not _cholesky(products[at], triangle):
                _, (shares,), (between,) = self._between(counts[at : at + 1])
                parts = [s**0.5 * root for s, root in zip(shares, self._roots, strict=True)]
                triangle[:] = fewer_rows(np.vstack([*parts, between]))
        return means * self.units, triangles * self.units

    def _between(self, counts: Floats | Bools) -> tuple[Floats, Floats, Floats]:
        """The means, each block's share of the rows, and its weighted deviation from the means."""
        weights = counts[:, self.first] * self.sizes.astype(float)
        means, between = centred(self.means.T, weights)
        return means, weights / weights.sum(axis=1, keepdims=True), between

    def _centred(self, rows: Ints) -> tuple[Floats, Floats]:
        table = np.column_stack([self.X[rows], self.y[rows]])
        table /= self.units
        # Measured from one of the rows, a column that is constant in them is exactly zero.
        origin = table[0].copy()
        table -= origin
        shift = np.ones(len(rows)) @ table / len(rows)
        table -= shift
        return origin + shift, table

    @cached_property
    def _roots(self) -> list[Floats]:
        return [fewer_rows(self._centred(rows)[1]) / len(rows) ** 0.5 for rows in self.pieces]


def _cholesky(products: Floats, triangle: Floats) -> bool:
    """Fills the triangle if the columns are far from dependent. The last, y, need not be."""
    lengths = np.sqrt(products.diagonal()[:-1])
    units = np.where(lengths > 0, lengths, 1)
    correlations = products[:-1, :-1] / np.outer(units, units)
    np.fill_diagonal(correlations, 1)
    factor, failed = dpotrf(correlations.T, overwrite_a=True)
    # The estimate is in the 1-norm, which can exceed the usual condition by a factor of p.
    if failed or dtrcon(factor)[0] * WORST_CONDITION * len(factor) ** 0.5 < 1:
        return False
    np.multiply(factor, lengths, out=triangle[:-1, :-1])
    triangle[:-1, -1] = along = dtrtrs(factor, products[:-1, -1] / units, trans=1)[0]
    triangle[-1, -1] = np.sqrt(max(products[-1, -1] - along @ along, 0))
    return True
