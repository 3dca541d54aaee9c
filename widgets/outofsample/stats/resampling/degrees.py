"""Cross-validation and the bootstrap for every polynomial degree from 0 up, on shared splits.

As in `polybasis`, data has shape (..., n) and results put the degree first.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Bools, Floats, Ints, Seed, as_features, only_feature, whole_number
from ..families import GAUSSIAN, Family, as_family
from ..learners.curves import as_curves, nested_fits
from ..learners.least_squares import leverage_shortcut
from ..learners.polynomial import highest_degree
from ..linalg.curve_refits import ROWS_PER_TERM, CurveRefits
from ..linalg.polybasis import polynomial_basis
from ..losses import Loss, as_loss
from ..progress import batches, stage
from ..refits import WORKING_ROOM
from ..tasks import Task
from .bootstrap import AtRows, RunningBootstrap, accumulate, at_rows
from .folds import Folds, FoldsLike, as_folds
from .resamples import Resamples
from .scoring import Batch, Candidates, CrossValidation, HeldOut, score_folds


def cross_validate_degrees(
    x: ArrayLike,
    y: ArrayLike,
    max_degree: int,
    *,
    folds: FoldsLike = 10,
    groups: ArrayLike | None = None,
    family: str = "gaussian",
    loss: str | None = None,
    rng: Seed = 0,
    shortcut: bool = True,
) -> CrossValidation[Floats]:
    """As `cross_validate`. Labels may have shape (..., n), with a different k in each partition.

    With `shortcut=False`, leave-one-out refits n times instead of using the leverages.
    """
    degrees = np.arange(whole_number(max_degree, "max_degree", 0) + 1)
    kind = as_family(family)
    x, y = as_curves(x, y, kind)
    n, strata, scoring = x.shape[-1], kind.strata(y), as_loss(loss, kind)
    splits = as_folds(
        folds,
        x.reshape(-1, n).T,
        y.reshape(-1, n)[0],
        rng,
        several=True,
        strata=strata,
        groups=groups,
    )
    return cross_validate_on(x, y, degrees, splits, family=kind, loss=scoring, shortcut=shortcut)


def cross_validate_on(
    x: Floats,
    y: Floats,
    degrees: Ints,
    folds: Folds,
    *,
    family: Family = GAUSSIAN,
    loss: Loss | None = None,
    shortcut: bool = True,
) -> CrossValidation[Floats]:
    """The same for checked data and any list of degrees."""
    shape, n = np.broadcast_shapes(x.shape[:-1], y.shape[:-1], folds.labels.shape[:-1]), folds.n
    x, y = np.broadcast_to(x, (*shape, n)), np.broadcast_to(y, (*shape, n))
    folds = replace(folds, labels=np.broadcast_to(folds.labels, (*shape, len(folds.rows))))
    one_out = np.ravel(folds.k == n) & (folds.is_partition and family is GAUSSIAN)
    known = _by_leverage(x, y, degrees, one_out) if shortcut and one_out.any() else None
    return score_degrees(x, y, degrees, folds, known, family, loss)


def score_degrees(
    x: Floats,
    y: Floats,
    degrees: Ints,
    folds: Folds,
    shortcut: tuple[Floats, Bools] | None,
    family: Family = GAUSSIAN,
    loss: Loss | None = None,
) -> CrossValidation[Floats]:
    """x, y and the folds' labels have the same leading axes."""
    max_degree = int(degrees.max())
    inputs, responses = x.reshape(-1, folds.n), y.reshape(-1, folds.n)
    highest = cache(lambda: highest_degree(inputs))

    def kernel(batch: Batch) -> HeldOut:
        sets = batch.partition if len(inputs) > 1 else 0
        means, reached, separated = _refit_degrees(
            inputs[sets], responses[sets], max_degree, batch.training, family, batch.held_out
        )
        fell_back = _fell_back(degrees, reached, highest()[batch.partition])
        separated = None if separated is None else separated[degrees]
        return HeldOut(means[degrees], fell_back, separated=separated)

    candidates = Candidates("degree", degrees)
    return score_folds(
        kernel, y, folds, family=family, loss=loss, candidates=candidates, shortcut=shortcut
    )


def _by_leverage(x: Floats, y: Floats, degrees: Ints, wanted: Bools) -> tuple[Floats, Bools]:
    """Leave-one-out predictions for the `wanted` data sets, and where refits are still needed."""
    shape, chosen = x.shape, np.flatnonzero(wanted)
    x, y = x.reshape(-1, shape[-1]), y.reshape(-1, shape[-1])
    predictions, unsure = np.empty((len(degrees), *x.shape)), np.ones(x.shape, dtype=bool)
    for part in batches(len(chosen), shape[-1] * WORKING_ROOM):
        sets = chosen[part]
        basis = polynomial_basis(x[sets], int(degrees.max()))
        predictions[:, sets], stuck = leverage_shortcut(
            y[sets], basis.fitted(y[sets])[degrees], basis.leverage()[degrees]
        )
        unsure[sets] = stuck.any(axis=0)
    return predictions.reshape(-1, *shape), unsure.reshape(shape)


def bootstrap_degrees(
    x: ArrayLike,
    y: ArrayLike,
    max_degree: int,
    *,
    resamples: int | ArrayLike = 500,
    steps: ArrayLike | None = None,
    family: str = "gaussian",
    loss: str | None = None,
    rng: Seed = 0,
) -> RunningBootstrap:
    """`running_bootstrap` for all degrees of one data set."""
    inputs, kind = only_feature(as_features(x), "A polynomial"), as_family(family)
    response, levels = kind.response(y, len(inputs))
    task = Task(inputs, response, kind, as_loss(loss, kind), levels)
    source = Resamples(resamples, len(response), rng, together=kind is GAUSSIAN)
    degrees, once = np.arange(whole_number(max_degree, "max_degree", 0) + 1), np.ones((1, source.n))
    whole, highest, _ = _refit_degrees(inputs, response, max_degree, once, kind)

    is_long = kind is GAUSSIAN and source.n >= ROWS_PER_TERM * len(degrees)
    shared = CurveRefits(inputs, response, max_degree) if is_long else None

    def predict(counts: Floats) -> tuple[AtRows, Bools, Bools | None]:
        if shared:
            curves = shared(counts)
            return (
                partial(shared.predict, curves),
                _fell_back(degrees, curves.degree, highest),
                None,
            )
        means, reached, separated = _refit_degrees(inputs, response, max_degree, counts, kind)
        return at_rows(means), _fell_back(degrees, reached, highest), separated

    no_information = task.loss.no_information(response, whole[:, 0])
    return accumulate(predict, whole[:, 0], no_information, task, source, steps)


def _fell_back(degrees: Ints, reached: Ints, highest: Ints) -> Bools:
    """(degrees, refits): whether a refit stopped below the degree that all rows allow."""
    return reached < np.minimum(degrees[:, None], highest)


def _refit_degrees(
    x: Floats,
    y: Floats,
    max_degree: int,
    weights: Any,
    family: Family,
    at: Callable[[Floats], Floats] = np.asarray,
) -> tuple[Floats, Ints, Bools | None]:
    """(degrees, refits, n) means, the degree that each refit reached, and which are separated.

    x and y have a row for each refit, or are (n,). `at` picks the rows whose means are wanted.
    """
    if family is GAUSSIAN:
        basis = polynomial_basis(x, max_degree, weights=weights)
        return at(basis.fitted(y)), basis.degree, None
    tables = np.moveaxis(polynomial_basis(x, max_degree).values[1:], 0, -1)
    with stage(0, 0):
        fits = nested_fits(tables, y, family, weights)
    means, separated = (
        np.array([at(fit.mean) for fit in fits]),
        np.array([fit.separated for fit in fits]),
    )
    return means, fits[-1].kept.sum(axis=1), separated
