"""Choosing the penalty, or the number of components, by cross-validation."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from outofsample import stats
from outofsample.data.sources import TableSource
from outofsample.stats.arrays import Bools, Floats, Ints
from outofsample.stats.criteria import pick, without_rounding
from outofsample.stats.learners.components import components_refits
from outofsample.stats.learners.lasso import lasso_refits
from outofsample.stats.learners.shrinkage import PathRefits
from outofsample.stats.linalg.standardised import Standardised, refit_coef
from outofsample.stats.resampling.paths import cross_validate_path

from ..cache import study
from ..common import kfold
from ..common.held_out import TestError, linear_on_test_rows
from ..common.table_error import error_on_fresh_rows
from .slopes import PENALTIES, Steps, lasso_arguments, penalised, sizes, units

FOLDS = 10


@dataclass(frozen=True)
class Tuning:
    error: Floats
    standard_error: Floats
    pick: int  # a place among the steps
    one_se_pick: int  # the largest penalty within one standard error of it
    one_class_folds: int
    capped: Bools  # by step: some held-out row's deviance was cut off
    worst_row: Floats  # by step: the largest loss of one row


def fold_labels(table: TableSource) -> Ints:
    return kfold.fold_labels(table, min(FOLDS, table.group_count))


def _ridge_refits(steps: Steps, X: Floats, y: Floats, *, counts: Floats) -> PathRefits:
    """Ridge's own solver is far quicker on a wide table. Its penalty is λ times the rows seen."""

    def paths(data: Standardised) -> Floats:
        return stats.Ridge(1).paths(replace(data, rows=np.ones(len(data.rows))), np.array(steps))

    return PathRefits(refit_coef(X, y, counts.astype(float), paths))


@study
def tuning(table: TableSource, method: str, steps: Steps) -> Tuning:
    """Only the standard penalties can be picked, so that a typed one changes no answer."""
    unit, refits = units(table).y, partial(lasso_refits, **lasso_arguments(table, method, steps))
    if method == "ridge" and table.family == "gaussian":
        refits = partial(_ridge_refits, steps)
    X, y = table.data.X, table.data.y / unit
    found = cross_validate_path(refits, X, y, folds=fold_labels(table), family=table.family)
    error, spread = unit**2 * found.error, unit**2 * found.standard_error
    falling = np.flatnonzero(np.isin(steps, PENALTIES[method]))[::-1]
    lowest = int(falling[pick(error[falling])])
    one_se = int(falling[stats.one_standard_error(error[falling], spread[falling])])
    capped = np.broadcast_to(found.capped_rows, error.shape) > 0
    one_class, worst = int(np.max(found.one_class_folds)), unit**2 * found.errors.max(axis=-1)
    return Tuning(error, spread, lowest, one_se, one_class, capped, worst)


@study
def component_errors(table: TableSource) -> Floats:
    """The cross-validation error of each number of components."""
    refits = partial(components_refits, components=sizes(table))
    mse = cross_validate_path(refits, table.data.X, table.data.y, folds=fold_labels(table)).mse
    return without_rounding(mse, mse[0])


def components_pick(table: TableSource) -> int:
    return int(pick(component_errors(table)))


@study
def test_errors_along(table: TableSource, method: str, steps: Steps) -> Floats:
    if not table.simulated:
        return tested_along(table, method, steps).error
    return error_on_fresh_rows(table, _coef(table, method, steps))


@study
def tested_along(table: TableSource, method: str, steps: Steps) -> TestError:
    """On real data's test rows."""
    return linear_on_test_rows(table, _coef(table, method, steps))


def _coef(table: TableSource, method: str, steps: Steps) -> Floats:
    fits = penalised(table, method, steps)
    return fits.coef[[fits.at(step) for step in steps]]
