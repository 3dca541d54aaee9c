"""Cross-validation of every step of a linear path: ridge, the lasso, or components."""

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, Seed, as_features
from ..families import Family, as_family
from ..learners.shrinkage import RefitPath
from ..losses import Loss, as_loss
from ..refits import constant_columns
from .folds import Folds, FoldsLike, as_folds
from .scoring import Batch, CrossValidation, HeldOut, score_folds


def cross_validate_path(
    refits: RefitPath,
    X: ArrayLike,
    y: ArrayLike,
    *,
    folds: FoldsLike = 10,
    family: str = "gaussian",
    rng: Seed = 0,
) -> CrossValidation[Floats]:
    """`cross_validate` at every step of, say, `partial(ridge_refits, penalties=grid)`.

    `refits` must be for the same `family`.
    """
    X, kind = as_features(X), as_family(family)
    y, _ = kind.response(y, len(X))
    splits = as_folds(folds, X, y, rng, strata=kind.strata(y))
    return score_path(refits, X, y, splits, kind, as_loss(None, kind))


def score_path(
    refits: RefitPath, X: Floats, y: Floats, folds: Folds, family: Family, loss: Loss
) -> CrossValidation[Floats]:
    constant_in = constant_columns(X)

    def kernel(batch: Batch) -> HeldOut:
        found = refits(X, y, counts=batch.training)
        lacking = np.array([constant_in(np.flatnonzero(seen)) for seen in batch.training])
        means = found.family.mean(batch.linear(found.coef, X))
        separated = None if found.separated is None else found.separated.T
        return HeldOut(means, np.asarray(lacking.any(axis=1)), lacking, separated)

    # Ten folds of the largest table make one batch, and so share one reading of it.
    room = max(len(y) // 2, X.shape[1] ** 2 // 40)
    return score_folds(kernel, y, folds, family=family, loss=loss, numbers_each=room)
