"""Leave-one-out for ridge from a single fit, which is exact when the scaling is frozen."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, Undefined, as_data
from ..learners.least_squares import leverage_shortcut
from ..learners.ridge import ridge_path, ridge_refits
from .folds import Folds
from .scoring import Batch, HeldOut, score_folds

# Refits × rows × coefficients², for leave-one-out by refitting: a few seconds.
MAX_REFIT_WORK = 4e9


def ridge_leave_one_out(
    X: ArrayLike, y: ArrayLike, *, penalties: ArrayLike, shortcut: bool = True
) -> Floats:
    """(penalties, n): each row's prediction from the other rows, with the scaling frozen.

    The shortcut needs one fit, and refits only at a leverage near 1; `shortcut=False` refits for
    every row. `cross_validate` differs slightly from both, since it standardises in each fold.
    """
    X, y = as_data(X, y)
    n = len(y)
    if n < 2:
        raise Undefined("Leaving one row out needs at least 2 rows, but the data has 1.")
    path = ridge_path(X, y, penalties=penalties)
    predictions, stuck = leverage_shortcut(y, path.fitted, path.leverage)
    unsure = np.logical_or(stuck.any(axis=0), not shortcut)
    if int(unsure.sum()) * n * (X.shape[1] + 1) ** 2 > MAX_REFIT_WORK:
        raise Undefined(f"Refitting {unsure.sum():,} times on {n:,} rows would take too long.")

    def kernel(batch: Batch) -> HeldOut:
        refits = ridge_refits(X, y, penalties=penalties, counts=batch.training, frozen_scaling=True)
        return HeldOut(batch.linear(refits.coef, X))

    folds, known = Folds.partition(np.arange(n)), (predictions, unsure)
    return score_folds(kernel, y, folds, shortcut=known, numbers_each=n).predictions.copy()
