"""One data set reduced by QR, so that the RSS of any subset is exact and independent of n."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg.lapack import dgeqrf

from .arrays import RANK_TOLERANCE, Bools, Floats, Ints, as_data
from .crossproducts import BATCH, CrossProducts, standardise

# Cross-products square a column's unexplained share; in this range that needs extended precision.
NEARLY_DEPENDENT = (1e-12, 1e-3)


@dataclass(frozen=True, eq=False)
class Triangle:
    """R of the standardised [X y]: at most p + 1 rows with the same lengths and angles."""

    R: Floats
    tss: float
    n: int

    @classmethod
    def of(cls, X: ArrayLike, y: ArrayLike) -> "Triangle":
        data, _, length = standardise(np.column_stack(as_data(X, y)))
        n, width = data.shape
        step = max(BATCH // width, 8 * width)
        R = data[:0]
        for start in range(0, n, step):
            R = np.triu(_factor(np.vstack([R, data[start : start + step]]))[:width])
        return cls(R, float(length[-1] ** 2), n)

    @property
    def p(self) -> int:
        return self.R.shape[1] - 1

    def products(self) -> CrossProducts:
        share = np.abs(self.R.diagonal())
        delicate = ((share > NEARLY_DEPENDENT[0]) & (share < NEARLY_DEPENDENT[1])).any()
        R = self.R.astype(np.longdouble) if delicate and self.p < self.n else self.R
        return CrossProducts.of_columns(R[:, :-1], R[None, :, -1])

    def rss(self, included: Bools) -> float:
        """The RSS of one subset, in the response's own units."""
        return self.tss * self.fit(np.flatnonzero(included))[1]

    def fit(self, columns: Ints) -> tuple[Ints, float]:
        """The columns that do not depend on earlier ones, and the share of y that they leave."""
        columns = np.concatenate([columns, [self.p]])
        while True:
            share = np.abs(_factor(self.R.take(columns, axis=1)).diagonal())
            independent = share > RANK_TOLERANCE
            first = independent.argmin()
            if independent[first]:
                return columns[:-1], float(share[-1] ** 2)
            if first == len(columns) - 1:
                return columns[:-1], _beyond_rounding(float(share[-1] ** 2))
            columns = np.delete(columns, first)


def _factor(matrix: Floats) -> Floats:
    """R of a QR factorisation, with scratch below its diagonal."""
    return dgeqrf(matrix, lwork=32 * matrix.shape[1])[0]


def _beyond_rounding(share: float) -> float:
    """A perfect fit has an RSS of exactly 0, so that rounding never ranks two of them."""
    return share if share > 1e-26 else 0.0
