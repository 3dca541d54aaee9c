"""The view of the estimate's bias and spread, by the number of folds."""

import numpy as np

from outofsample.data.sources import CurveSource
from outofsample.live import looks
from outofsample.live.axes import Axis
from outofsample.live.content import Answer, Figure, Formula
from outofsample.live.lesson import Tile, View
from outofsample.live.looks import Look
from outofsample.live.marks import band, cursor, dots, hline, line
from outofsample.live.shared import FOLDS
from outofsample.live.words import number, strong, tex
from outofsample.studies.crossval.many_samples import estimates

from .common import Steps, caveat, scale_for

LINKED = Look("orange", marker="diamond")


def _folds_axis(curve: CurveSource) -> Axis:
    ticks = [k for k in (2, 3, 5, 10, 20, 50, 100, 200, 500) if k < 0.7 * curve.n]
    named = (*((k, str(k)) for k in ticks), (curve.n, "n"))
    return Axis("Folds k", 1.85, 1.08 * curve.n, "log", named)


def bias(curve: CurveSource, degree: int, folds: int, folds_steps: Steps, draft: bool) -> Figure:
    steps, runs = folds_steps, estimates(curve, degree, folds_steps, draft)
    mean, look = runs.mean, looks.CROSS_VALIDATION
    marks = [
        cursor(folds),
        band(steps, runs.low, runs.high, look, "80% of samples", label=False, alpha=0.14),
        line(steps, runs.high, look, label="80% of samples", width=0.8, at=0.7),
        hline(float(runs.expected.mean), looks.EXPECTED, "Mean test error", at=0.15, width=2.5),
        line(steps, mean.mean, look, "Mean score", markers=True, at=0.3),
        dots(folds, mean.mean[steps.index(folds)], look, size=15),
    ]
    top = min(runs.high.max(), 3 * runs.high[-1])
    span = 0, runs.low[-1], top, runs.expected.mean, 1.5 * mean.mean[-1]
    y = Axis.around("Mean squared error", np.array(span), scale=scale_for(runs))
    return Figure(f"Bias: the score in {len(runs.test):,} samples", _folds_axis(curve), y, marks)


def spread(curve: CurveSource, degree: int, folds: int, folds_steps: Steps, draft: bool) -> Figure:
    steps, runs = folds_steps, estimates(curve, degree, folds_steps, draft)
    marks = [
        cursor(folds),
        line(steps, runs.independent, looks.THEORY, "If folds were independent", at=0.6),
        line(steps, runs.spread, looks.CROSS_VALIDATION, "Actual", markers=True, at=0.5),
        dots(folds, runs.spread[steps.index(folds)], looks.CROSS_VALIDATION, size=15),
    ]
    capped = np.minimum(runs.spread, (1e3 if runs.wild[-1] else 3.5) * runs.spread[-1])
    y = Axis.around("", 0, capped, scale=scale_for(runs), pad=0.15)
    return Figure("Spread: the score’s standard deviation", _folds_axis(curve), y, marks)


def linkage(curve: CurveSource, degree: int, folds: int, folds_steps: Steps, draft: bool) -> Figure:
    steps, runs = folds_steps, estimates(curve, degree, folds_steps, draft)
    marks = [
        cursor(folds),
        line(steps, runs.correlation, LINKED, "Correlation", label=False, markers=True),
        dots(folds, runs.correlation[steps.index(folds)], LINKED, size=15),
    ]
    y = Axis.around("", 0, 0.1, runs.correlation, pad=0.15)
    return Figure("Correlation between two folds’ errors", _folds_axis(curve), y, marks)


def _averages(curve: CurveSource, degree: int, folds: int, steps: Steps, draft: bool) -> str:
    runs, at = estimates(curve, degree, steps, draft), steps.index(folds)
    return (
        f"At degree {degree}, {folds:,} folds score {strong(runs.mean.mean[at])} ± "
        f"{number(runs.mean.margin[at], 1)} on average, for a mean test error of "
        f"{strong(float(runs.expected.mean))}."
    )


def sentence(curve: CurveSource, degree: int, folds: int, folds_steps: Steps, draft: bool) -> str:
    runs, at = estimates(curve, degree, folds_steps, draft), folds_steps.index(folds)
    scatter = (
        f" The score’s standard deviation is {strong(runs.spread[at], 2)}, against "
        f"{number(runs.spread[-1], 2)} for leave-one-out, and folds correlate at "
        f"{number(runs.correlation[at], 2)}."
    )
    return _averages(curve, degree, folds, folds_steps, draft) + (caveat(runs, at) or scatter)


def formula(
    curve: CurveSource, degree: int, folds: int, folds_steps: Steps, draft: bool
) -> Formula:
    runs, at = estimates(curve, degree, folds_steps, draft), folds_steps.index(folds)
    v, rho = tex(folds * runs.independent[at] ** 2), tex(runs.correlation[at], 2)
    return Formula(
        r"\operatorname{Var}(\text{CV}) = \frac{v}{k}\,(1 + (k-1)\rho)",
        rf"= \frac{{{v}}}{{{folds}}}\,(1 + {folds - 1}\cdot({rho})) = ({tex(runs.spread[at])})^2",
    )


SIDES = ("Too low", "About right", "Too high")


def side(curve: CurveSource, degree: int, folds: int, folds_steps: Steps, draft: bool) -> Answer:
    runs, at = estimates(curve, degree, folds_steps, draft), folds_steps.index(folds)
    truth = runs.expected
    which = 2 if runs.mean.low[at] > truth.high else 0 if runs.mean.high[at] < truth.low else 1
    why = _averages(curve, degree, folds, folds_steps, draft)
    return Answer(
        SIDES[which], why + (caveat(runs, at) or " Fewer rows make a worse fit." * (which == 2))
    )


VIEW = View(
    "how-many",
    "Bias and spread",
    [Tile([bias, spread, linkage], sentence, sliders=[FOLDS], layout="ab/ac")],
    formula,
)
