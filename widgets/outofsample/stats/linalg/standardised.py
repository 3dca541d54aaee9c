"""Features centred and scaled to unit population sd, for many weightings of the rows at once."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, Undefined, finite_array
from ..progress import batches
from .blocks import Blocks, binary_units, blocks_of
from .centring import ROUNDING, centred, column_lengths, fewer_rows
from .qr_stack import marked_columns

MAX_FEATURES = 1_000
_FEW_CELLS = 3_000  # up to here, one QR for all weightings is quicker than blocks
_BATCHES_TOGETHER = 2  # solvers take many short steps, which cost less when shared


@dataclass(frozen=True, eq=False)
class Standardised:
    """Each field has a leading axis over the weightings.

    `features` and `response` are the data rotated into at most p + 1 rows and divided by √rows,
    so that featuresᵀ·features is the correlation matrix.
    """

    rows: Floats  # the sum of the weights
    centre: Floats  # (p,)
    scale: Floats  # (p,): infinite for a constant column, which makes it and its slope zero
    level: Floats  # the mean of y
    features: Floats
    response: Floats

    @classmethod
    def of(
        cls, rows: Floats, means: Floats, reduced: Floats, scale: Floats | None = None
    ) -> "Standardised":
        """From the means of [X y], and any few rows R for which RᵀR is its covariance matrix."""
        centre, columns = means[:, :-1], reduced[..., :-1]
        if scale is None:
            spread = column_lengths(columns)
            scale = np.where(spread > ROUNDING * np.abs(centre), spread, np.inf)
        return cls(rows, centre, scale, means[:, -1], columns / scale[:, None], reduced[..., -1])

    @property
    def is_wide(self) -> bool:
        return self.features.shape[1] < self.features.shape[2]

    @cached_property
    def eigen(self) -> tuple[Floats, Floats]:
        """The correlations' falling eigenvalues, and vectors as rows. If wide, the rows' own."""
        short = self.features if self.is_wide else self.features.mT
        squares, vectors = np.linalg.eigh(short @ short.mT)
        return squares[:, ::-1], np.ascontiguousarray(vectors.mT[:, ::-1])

    def coef(self, slopes: Floats, directions: Floats | None = None) -> Floats:
        """(weightings, steps, p) standardised slopes in original units, the intercept first.

        With (weightings, m, p) `directions`, the slopes are m weights on those.
        """
        coef = np.empty((*slopes.shape[:-1], self.scale.shape[-1] + 1))
        if directions is not None:
            slopes = np.matmul(slopes, directions, out=coef[..., 1:])
        np.divide(slopes, self.scale[:, None], out=coef[..., 1:])
        coef[..., 0] = self.level[:, None] - np.matvec(coef[..., 1:], self.centre)
        return coef


def standardise(
    X: Floats, y: Floats, counts: Floats | None = None, scale: Floats | None = None
) -> Standardised:
    """`counts` (weightings, n) is how often each row is seen; a given `scale` replaces the sd."""
    counts = np.ones((1, len(y))) if counts is None else counts
    return _standardiser(X, y, counts)(counts, scale)


def refit_coef(
    X: Floats,
    y: Floats,
    counts: Floats,
    coef_for: Callable[[Standardised], Floats],
    scale: Floats | None = None,
) -> Floats:
    """Apply `coef_for` to the data under as many rows of `counts` at a time as memory allows."""
    standardised, (n, p) = _standardiser(X, y, counts), X.shape
    parts = batches(len(counts), p * min(n, p) // _BATCHES_TOGETHER)
    return np.concatenate([coef_for(standardised(counts[part], scale)) for part in parts])


def _standardiser(
    X: Floats, y: Floats, all_counts: Floats
) -> Callable[[Floats, Floats | None], Standardised]:
    """For some of `all_counts`, which share what work they can."""
    n, p = X.shape
    if p > MAX_FEATURES:
        raise Undefined(f"Shrinkage takes at most {MAX_FEATURES:,} features, not {p:,}.")
    block = blocks_of(all_counts, p) if n > 1.5 * p and n * p > _FEW_CELLS else None
    reduce: Callable[[Floats], tuple[Floats, Floats]]
    if block is None:
        reduce = partial(_reduce, np.vstack([X.T, y]))
    else:
        reduce = Blocks(X, y, binary_units(X, y), block).reduce

    def standardised(counts: Floats, scale: Floats | None) -> Standardised:
        return Standardised.of(counts.sum(axis=1), *reduce(counts), scale)

    return standardised


def checked_counts(counts: ArrayLike, n: int) -> Floats:
    times = finite_array(counts, "counts")
    if times.ndim != 2 or times.shape[1] != n or not len(times):
        raise ValueError(f"counts must have shape (refits, {n}), not {times.shape}.")
    if times.min() < 0:
        raise ValueError(f"counts must be at least 0, not {times.min()}.")
    if not times.any(axis=1).all():
        raise ValueError(f"Refit {times.any(axis=1).argmin()} sees no rows: its counts are all 0.")
    return times


def _reduce(table: Floats, counts: Floats) -> tuple[Floats, Floats]:
    """The weighted means, and the centred table: R of its QR, if that has fewer rows."""
    if table.shape[1] <= len(table):
        seen, _ = marked_columns(counts > 0)
        return centred(table.T[seen].mT, np.take_along_axis(counts, seen, axis=1), spare=True)
    means, reduced = np.empty((len(counts), len(table))), []
    for part in batches(len(counts), table.size):
        # Rows that none of the batch sees are skipped, as when it is a single half.
        seen = np.flatnonzero(counts[part].any(axis=0))
        rows = seen if len(table) < len(seen) < 0.9 * table.shape[1] else slice(None)
        means[part], deviations = centred(table[:, rows], counts[part][:, rows])
        reduced.append(fewer_rows(deviations))
    return means, np.concatenate(reduced)
