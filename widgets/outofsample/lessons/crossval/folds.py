"""The view that steps through the folds."""

from typing import Any

import numpy as np

from outofsample import stats
from outofsample.data.sources import CurveSource
from outofsample.live import looks
from outofsample.live.axes import Axis
from outofsample.live.content import Figure, Formula
from outofsample.live.controls import Button, Slider
from outofsample.live.lesson import EVERY_FAMILY, Results, Tile, View
from outofsample.live.marks import Mark, bars, dots, hline, layer, line, segments
from outofsample.live.shared import FOLDS
from outofsample.live.words import count, number, strong, tex
from outofsample.stats.arrays import Bools
from outofsample.studies.common.fits import fits
from outofsample.studies.common.kfold import k_fold
from outofsample.studies.common.own_learner import OwnLearner
from outofsample.studies.crossval.one_sample import fold_fits

from ..drawings import curves
from ..drawings.axes import error_axis
from ..drawings.families import event, loss_label
from ..samples import CV_ERROR
from .common import folds_note, learner_column, learner_line, learner_note, steady_errors

_MOST_FOLDS, _MOST_HELD_OUT = 100, 200  # that are drawn
_MOST_NUMBERED = 20  # folds; among more, an arrow's number would hide its neighbours


def _turns(curve: CurveSource, folds: int) -> range:
    return range(1, min(folds, curve.group_count, _MOST_FOLDS) + 1)


FOLD = Slider("fold", "Fold", _turns, default=1)


def next_fold(curve: CurveSource, folds: int, fold: int) -> dict[str, int]:
    return {FOLD.name: fold % len(_turns(curve, folds)) + 1}


NEXT_FOLD = Button("Next fold", next_fold)


def one_fold(curve: CurveSource, degree: int, folds: int, fold: int) -> Figure:
    fold = min(fold, folds)  # k is swept, and so may pass below the chosen fold
    turn = fold_fits(curve, degree, folds, fold - 1)
    shown = curves.shown_rows(len(turn.rows), _MOST_HELD_OUT)
    x, y = curve.x[turn.rows[shown]], curve.y[turn.rows[shown]]
    name = f"Fold {fold}" + f" ({len(x)} of its rows)" * (len(x) < len(turn.rows))
    others = line(curve.grid, turn.others, looks.FIT, "Other fit", label=False, width=1, alpha=0.22)
    fit = line(curve.grid, turn.on_grid, looks.FIT, f"Fit without fold {fold}", width=3.2, at=0.8)
    # The residuals of a yes or no are long, and many thick ones would hide the fit.
    width = 0.8 if curve.family == "binomial" and len(x) > 30 else 2.5
    marks = [
        *layer("other folds", others),
        *layer("fit", fit, segments(x, y, x, turn.predictions[shown], looks.RESIDUAL, width=width)),
        curves.points(curve),
        dots(x, y, looks.HELD_OUT, name, size=2 * curves.point_size(curve.n)),
    ]
    kind = "Stratified fold" if curve.family == "binomial" else "Fold"
    return curves.on_data_axes(f"{kind} {fold} of {folds:,} is held out", curve, marks)


def fold_errors(
    curve: CurveSource, degree: int, folds: int, fold: int, learner: OwnLearner | None
) -> Figure:
    fold, result = min(fold, folds), k_fold(curve, folds)
    turns, mean = np.array(_turns(curve, folds)), result.error[degree]
    errors = result.fold_errors[degree, : len(turns)]
    typical = min(steady_errors(curve)[degree], 3 * fits(curve).training[0])
    y = error_axis(loss_label(curve), (2.5 + min(40 / curve.n, 2)) * typical)

    def columns(these: Bools, alpha: float) -> list[Mark]:
        at, heights, look = turns[these], errors[these], looks.HELD_OUT
        # A bar that is too tall gets an arrow, and one of no height a dot.
        unseen = (heights > y.high) | (heights == 0)
        return [
            bars(at, heights, look, "Fold error", alpha=alpha, picks=(FOLD.name, at.tolist())),
            dots(at[unseen], heights[unseen], looks.DATA, numbered=len(turns) <= _MOST_NUMBERED),
        ]

    def data() -> dict[str, Any]:
        every = {"fold": np.arange(folds) + 1, "fold error": result.fold_errors[degree]}
        return every | {"CV error": mean} | learner_column(curve, folds, learner)

    average = hline(mean, looks.DATA, f"CV error {number(mean)}", at=0.8, width=2.2)
    marks = [
        *columns(turns == fold, 1),
        *layer("other folds", *columns(turns != fold, 0.35)),
        *layer("average", average, learner_line(curve, folds, learner)),
    ]
    title = "Each fold’s error" if len(turns) == folds else f"The first {len(turns)} folds’ errors"
    return Figure(title, Axis.counting("Fold", 1, len(turns)), y, marks, data=data)


def sentence(
    curve: CurveSource, degree: int, folds: int, fold: int, learner: OwnLearner | None
) -> str:
    fold, result = min(fold, folds), k_fold(curve, folds)
    rows, events = fold_fits(curve, degree, folds, fold - 1).rows, ""
    if curve.family == "binomial":
        events = f" ({curve.y[rows].sum():,.0f} {event(curve)})"
    loss = "error" if curve.family == "gaussian" else "mean deviance"
    return (
        f"At degree {degree}, the {loss} on the {count(len(rows), 'row')}{events} of fold {fold} "
        f"is {strong(result.fold_errors[degree, fold - 1])}. Over all {folds:,} folds, the CV "
        f"error is {strong(result.error[degree])}; training error is "
        f"{number(fits(curve).training[degree])}."
        f"{learner_note(curve, folds, learner)}"
        f"{folds_note(curve, folds, degree) or curves.fallback_note(curve, degree)}"
    )


def dealing(curve: CurveSource) -> str:
    what = "the rows"
    if curve.real and curve.groups is not None:
        what = f"the rows, keeping those of one {curve.real.group_column} together,"
    return f"Shuffle {what} and deal them into k folds. Hold out one fold: the green triangles."


def scoring(curve: CurveSource) -> str:
    if curve.family == "gaussian":
        return "The mean of their squares is this fold’s error."
    return (
        "Each row is scored by its deviance, which is large if the fit thought its response "
        "unlikely. The mean is this fold’s error."
    )


_PREDICTION = r"\hat f_{-\text{fold}(i)}(x_i)"
_CV_ERROR = {
    "gaussian": [rf"\text{{CV}} = \frac1n \sum_i (y_i - {_PREDICTION})^2"],
    "binomial": [
        rf"p_i = {_PREDICTION}",
        r"\text{CV} = -\frac2n \sum_i (y_i \log p_i + (1 - y_i) \log(1 - p_i))",
    ],
    "poisson": [
        rf"\mu_i = {_PREDICTION}",
        r"\text{CV} = \frac2n \sum_i (y_i \log(y_i/\mu_i) - y_i + \mu_i)",
    ],
}


def formula(curve: CurveSource, degree: int, folds: int) -> Formula:
    error = k_fold(curve, folds).error[degree]
    return Formula(
        *_CV_ERROR[curve.family],
        rf"= \frac{{{tex(error * curve.n)}}}{{{curve.n}}} = {tex(error)}",
    )


def numbers(curve: CurveSource, degree: int, folds: int, fold: int) -> Results:
    result = k_fold(curve, folds)
    return {
        "fold_error": result.fold_errors[degree, min(fold, folds) - 1],
        "cv_error": result.error[degree],
        "training_error": fits(curve).training[degree],
    }


def code(curve: CurveSource, degree: int, folds: int, fold: int) -> Results:
    x, y, family = curve.x, curve.y, curve.family
    glm = {"binomial": stats.Logistic, "poisson": stats.Poisson}
    model = glm.get(family, stats.Polynomial)(degree)
    # Stratified folds share out each class evenly.
    strata = y if family == "binomial" else None
    labels = stats.assign_folds(
        len(y), folds, curve.rng("folds"), strata=strata, groups=curve.groups
    )
    held_out = np.empty(len(y))
    for k in range(folds):
        # Fit to the other folds, and predict this one.
        out = labels == k
        held_out[out] = model.fit(x[~out], y[~out]).predict(x[out])
    mean = np.array([held_out, model.fit(x, y).predict(x)])
    if family == "binomial":  # the deviance of a yes or no
        loss = -2 * np.log(np.where(y, mean, 1 - mean).clip(1e-15))
    elif family == "poisson":  # the deviance of a count
        loss = 2 * (y * np.log(y.clip(1) / mean.clip(1e-15)) - y + mean)
    else:
        loss = (y - mean) ** 2
    # stats.cross_validate(model, x, y, folds=labels) does the same in one call.
    return {
        "fold_error": loss[0, labels == min(fold, folds) - 1].mean(),
        "cv_error": loss[0].mean(),
        "training_error": loss[1].mean(),
    }


VIEW = View(
    "folds",
    "k-fold",
    [Tile([one_fold, fold_errors], sentence, sliders=[FOLDS], controls=[FOLD, NEXT_FOLD])],
    formula,
    question="How does every row get a turn as test data?",
    numbers=numbers,
    sampled=CV_ERROR,
    code=code,
    families=EVERY_FAMILY,
)
