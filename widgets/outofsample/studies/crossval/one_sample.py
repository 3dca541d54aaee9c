"""Cross-validation of the current curve: fold by fold, reshuffled, and by the leverage shortcut."""

from dataclasses import dataclass

import numpy as np

from outofsample.data.sources import CurveSource
from outofsample.stats.arrays import Floats, Ints
from outofsample.stats.criteria import pick
from outofsample.stats.learners.least_squares import LEAST_SLACK
from outofsample.stats.linalg.polybasis import polynomial_basis
from outofsample.stats.resampling.crossval import cross_validate
from outofsample.stats.resampling.degrees import cross_validate_degrees
from outofsample.stats.resampling.splits import assign_folds

from ..cache import study
from ..common.fits import MAX_DEGREE, fits, weighted_fits
from ..common.kfold import fold_labels, rounding_to_zero, shuffled_deck
from ..common.own_learner import OwnLearner

DRAWN_FITS = 20
MOST_REFITS = 1_000
MOST_LEARNER_FOLDS = 50  # a learner that we know nothing of is refitted once for every fold


@dataclass(frozen=True)
class FoldFits:
    """The fit that did not see one fold, among those that did not see the first few others."""

    rows: Ints  # of that fold
    predictions: Floats  # at those rows
    on_grid: Floats
    others: Floats  # (fits, grid)


@study
def fold_fits(curve: CurveSource, degree: int, folds: int, fold: int) -> FoldFits:
    """`fold` counts from 0."""
    labels = fold_labels(curve, folds)
    left_out = np.array([fold, *range(min(folds, DRAWN_FITS))])
    found = weighted_fits(curve, degree, labels != left_out[:, None])
    rows = np.flatnonzero(labels == fold)
    return FoldFits(rows, found.fitted[0, rows], found.on_grid[0], found.on_grid[1:])


@study
def learner_error(curve: CurveSource, folds: int, learner: OwnLearner) -> float | None:
    """A notebook's learner with the polynomials' input, folds and loss, if it can be scored."""
    if folds > MOST_LEARNER_FOLDS or learner.refusal(curve):
        return None
    # For least squares, deviance is squared error.
    labels, family = fold_labels(curve, folds), curve.family
    return cross_validate(
        learner.model, curve.x, curve.y, folds=labels, family=family, loss="deviance"
    ).error


@dataclass(frozen=True)
class Repeats:
    """The same rows, split at random several times."""

    mse: Floats  # (repeats, degrees)

    @property
    def picks(self) -> Ints:
        return pick(self.mse, axis=1)

    def spread(self, degree: int) -> float:
        return float(np.std(self.mse[:, degree], ddof=1))


def _repeats(curve: CurveSource) -> int:
    return 10 if curve.n <= 5_000 else 3


def _dealt(curve: CurveSource, folds: int, purpose: str) -> Ints:
    rng = curve.rng(purpose)
    return assign_folds(curve.n, folds, rng, repeats=_repeats(curve), groups=curve.groups)


@study
def single_splits(curve: CurveSource) -> Repeats:
    """Fit on one half, and score on the other."""
    halves = _dealt(curve, 2, "halves")
    splits = [(half == 0, half == 1) for half in halves]
    result = cross_validate_degrees(curve.x, curve.y, MAX_DEGREE, folds=splits)
    return Repeats(rounding_to_zero(curve, result.fold_errors.T))


@study
def reshuffles(curve: CurveSource, folds: int) -> Repeats:
    if curve.groups is None:
        result = shuffled_deck(curve, _repeats(curve)).cross_validate(folds)
    else:
        labels = _dealt(curve, folds, "folds")
        result = cross_validate_degrees(curve.x, curve.y, MAX_DEGREE, folds=labels)
    return Repeats(rounding_to_zero(curve, result.mse.T))


@dataclass(frozen=True)
class Shortcut:
    """Leave-one-out from the one fit to all rows. Arrays have the degree first."""

    mse: Floats
    refitted: Ints  # how many rows have leverage 1, and so were refitted after all
    # The row whose residual grows most when it is left out:
    row: Ints
    leverage: Floats
    residual: Floats
    held_out_residual: Floats


@study
def shortcut(curve: CurveSource) -> Shortcut:
    result = cross_validate_degrees(curve.x, curve.y, MAX_DEGREE, folds=curve.n)
    basis = fits(curve).basis
    leverage, residuals = basis.leverage(), curve.y - basis.fitted(curve.y)
    held_out, stuck = curve.y - result.predictions, 1 - leverage < LEAST_SLACK
    mse = rounding_to_zero(curve, result.mse)
    # Where every refit is exact no residual grows, so the row of highest leverage is shown.
    held_out, residuals = held_out * (mse > 0)[:, None], residuals * (mse > 0)[:, None]
    growth = np.where((mse > 0)[:, None], np.abs(held_out - residuals), leverage.round(9))
    row = np.argmax(np.where(stuck, -1, growth), axis=1)
    at = np.arange(len(row)), row
    return Shortcut(mse, stuck.sum(axis=1), row, leverage[at], residuals[at], held_out[at])


@study
def refitted_errors(curve: CurveSource, max_degree: int) -> Floats | None:
    """(degrees,): leave-one-out the long way, by n refits. None where n is too large for that."""
    if curve.n > MOST_REFITS:
        return None
    folds = np.arange(curve.n)
    result = cross_validate_degrees(curve.x, curve.y, max_degree, folds=folds, shortcut=False)
    return rounding_to_zero(curve, result.mse)


@study
def fit_without(curve: CurveSource, degree: int, row: int) -> Floats:
    """On the grid."""
    basis = polynomial_basis(curve.x, degree, weights=np.arange(curve.n) != row)
    return np.array(basis.predict(curve.y, curve.grid)[-1])


def spreads(curve: CurveSource, folds: int) -> tuple[int, float, float]:
    """Leave-one-out's pick, and there the standard deviations of single splits and of k folds."""
    best = int(pick(shortcut(curve).mse))
    shuffled = reshuffles(curve, folds).spread(best) if folds < curve.group_count else 0.0
    return best, single_splits(curve).spread(best), shuffled
