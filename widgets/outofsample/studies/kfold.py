"""k-fold cross-validation of every degree, on the current curve."""

from dataclasses import dataclass

from outofsample.data.sources import CurveSource
from outofsample.stats.arrays import Floats, Ints
from outofsample.stats.criteria import pick
from outofsample.stats.crossval import one_standard_error
from outofsample.stats.degrees import cross_validate_degrees
from outofsample.stats.folds import assign_folds

from .cache import study
from .fits import MAX_DEGREE


@dataclass(frozen=True)
class KFold:
    """Arrays have the degree first."""

    mse: Floats
    standard_error: Floats
    fold_errors: Floats  # (degrees, k)
    deficient_folds: Ints  # those whose rows could not determine the degree
    pick: int
    cautious_pick: int  # by the one-standard-error rule


def fold_labels(curve: CurveSource, folds: int) -> Ints:
    return assign_folds(curve.n, folds, curve.rng("folds"))


@study
def k_fold(curve: CurveSource, folds: int) -> KFold:
    result = cross_validate_degrees(curve.x, curve.y, MAX_DEGREE, folds=fold_labels(curve, folds))
    mse, error = result.mse, result.standard_error
    picks = int(pick(mse)), int(one_standard_error(mse, error))
    return KFold(mse, error, result.fold_errors, result.deficient_folds, *picks)
