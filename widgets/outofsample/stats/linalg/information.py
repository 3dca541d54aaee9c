"""The information matrix XᵀWX of many fits, which is most of the work of Newton's method.

With many rows and columns, one matrix costs as much as several steps, so it is kept while its fit
stays near. The steps then shrink less quickly, and lead to the same maximum.
"""

from functools import cached_property

import numpy as np

from ..arrays import Floats, Ints
from ..cores import LARGE_TABLE, each_of
from ..progress import BATCH_NUMBERS, ignore, listening
from .newton import of_fits

MOST_PAIR_NUMBERS = 2**23  # 64 MB
# About how many arrays of a number for each row that a step works on.
STEP_ARRAYS = 8
MOST_TOGETHER = 32  # so many fits bring a matrix product near to its full speed
FEWEST_COLUMNS_TO_KEEP, LEAST_WORK_TO_KEEP = 12, 500_000  # work is rows × columns²
# While no η has moved further than this, no row's variance has grown by half.
MOST_DRIFT = 0.4
# A fit that takes more steps than this on one matrix is slow enough to deserve another.
STEPS_ON_ONE = 6


class Columns:
    """The (tables, q, n) columns of a model: one table for all fits, or one for each."""

    def __init__(self, values: Floats) -> None:
        self.values = values
        tables, q, n = values.shape
        self.shared = tables == 1
        self.costly = q >= FEWEST_COLUMNS_TO_KEEP and q * q * n >= LEAST_WORK_TO_KEEP
        # What to tell `batches` that one fit needs. Few stay in cache, but many share one reading.
        together = min(q * q // 12, MOST_TOGETHER) if self.shared else 0
        room = max(BATCH_NUMBERS // together, n // 4) if together else n * STEP_ARRAYS
        self.room = max(min(room, n * STEP_ARRAYS), q * q)

    def predictor(self, coef: Floats, fits: Ints | slice) -> Floats:
        """(fits, n) from (fits, q). `fits` picks the tables, where each has its own."""
        return coef @ self.values[0] if self.shared else np.vecmat(coef, self.values[fits])

    def score(self, residuals: Floats, fits: Ints | slice) -> Floats:
        """The log-likelihood's gradient."""
        if self.shared:
            return residuals @ self.values[0].T
        return np.asarray(np.matvec(self.values[fits], residuals))

    def information(self, variances: Floats, fits: Ints | slice) -> Floats:
        columns, (_, q, n) = of_fits(self.values, fits), self.values.shape
        if self.shared and len(variances) > max(q // 5, 2) and q * q * n <= 2 * MOST_PAIR_NUMBERS:
            products, place = self._pairs
            return (products @ variances.T).T.take(place, axis=1)
        if not (self.shared and self.costly):
            return (columns * variances[:, None]) @ columns.mT
        roots, size = np.sqrt(variances), max(BATCH_NUMBERS // (4 * q), q)

        def of_rows(rows: slice) -> Floats:
            # A matrix times its own transpose takes half the work, and a few rows stay in cache.
            weighted = (columns[0, :, rows] * each[rows] for each in roots)
            return np.array([each @ each.T for each in weighted])

        def of_half(firsts: range) -> Floats:
            return np.asarray(sum(of_rows(slice(first, first + size)) for first in firsts))

        halves = range(0, n, 2 * size), range(size, n, 2 * size)
        with listening(ignore):
            return np.add(*each_of(halves, of_half, shared=q * n > LARGE_TABLE))

    @cached_property
    def _pairs(self) -> tuple[Floats, Ints]:
        """The product of each pair of columns, so that one matrix product serves all fits."""
        (columns,) = self.values
        q, done = len(columns), 0
        products = np.empty((q * (q + 1) // 2, columns.shape[1]))
        place = np.empty((q, q), dtype=np.intp)
        for j in range(q):
            np.multiply(columns[: j + 1], columns[j], out=products[done : done + j + 1])
            place[j, : j + 1] = place[: j + 1, j] = np.arange(done, done + j + 1)
            done += j + 1
        return products, place


class KeptInformation:
    """The matrix of each of some fits, whose rows' weights never change."""

    def __init__(self, columns: Columns, fits: Ints, *, same_weights: bool) -> None:
        self.columns, self.fits, self.alike = columns, fits, same_weights and columns.shared
        if columns.costly:
            _, q, n = columns.values.shape
            self.matrices = np.empty((len(fits), q, q))
            self.made_at = np.full((len(fits), n), np.inf)

    def near(
        self, active: Ints, predictor: Floats, variances: Floats, step: int
    ) -> tuple[Floats, Floats | float]:
        """The matrices for this step, counted from 1, and how far η is from where they hold."""
        if not self.columns.costly:
            return self.columns.information(variances, self.fits[active]), 0.0
        moved = self.made_at[active]
        moved -= predictor
        drift = np.abs(moved, out=moved).max(axis=1)
        is_slow = step % (STEPS_ON_ONE + 1) == 0
        stale = np.flatnonzero((drift > MOST_DRIFT) | is_slow)
        if self.alike and len(stale) > 2 and not is_slow:
            # The most central fit's matrix serves all that are near it.
            others = of_fits(predictor, stale)
            spread = others - others.mean(axis=0)
            centre = stale[[np.vecdot(spread, spread).argmin()]]
            drift[stale] = np.abs(others - of_fits(predictor, centre)).max(axis=1)
            near, stale = (
                stale[drift[stale] <= MOST_DRIFT / 2],
                stale[drift[stale] > MOST_DRIFT / 2],
            )
            self._renew(active[near], of_fits(predictor, centre), of_fits(variances, centre))
        if len(stale):
            self._renew(active[stale], of_fits(predictor, stale), of_fits(variances, stale))
            drift[stale] = 0
        return self.matrices[active], drift

    def _renew(self, active: Ints, predictor: Floats, variances: Floats) -> None:
        self.matrices[active] = self.columns.information(variances, self.fits[active])
        self.made_at[active] = predictor
