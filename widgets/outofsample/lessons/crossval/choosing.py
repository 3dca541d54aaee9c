"""The view that picks a degree, and then asks how good the pick is."""

from dataclasses import replace

import numpy as np

from outofsample.data.sources import CurveSource
from outofsample.live import looks, shared
from outofsample.live.axes import Axis
from outofsample.live.content import Answer, Figure, Formula
from outofsample.live.controls import log_steps
from outofsample.live.lesson import EVERY_FAMILY, Results, Tile, View
from outofsample.live.marks import Mark, boxes, dots, hline, layer, segments, text
from outofsample.live.words import number, percent_with_margin, strong, tex
from outofsample.stats.arrays import Undefined
from outofsample.studies.common.fits import irreducible_error, tested_degrees
from outofsample.studies.common.held_out import TestError
from outofsample.studies.common.kfold import k_fold, most_folds
from outofsample.studies.common.own_learner import OwnLearner
from outofsample.studies.crossval.many_samples import LARGEST_CANDIDATE, winners

from ..answers import one_of_three
from ..drawings.axes import error_axis
from ..drawings.curves import degree_axis
from ..drawings.families import loss_label
from ..drawings.held_out import SET_ASIDE, test_numbers, tested_words
from ..samples import CV_PICK
from . import one_se
from .common import around_the_lowest, error_by_degree, errors_table, folds_note, learner_note

_NAMES = ("Own CV error", "Test error", "CV on new data")
_LOOKS = (looks.PICK, looks.TEST, looks.CROSS_VALIDATION)


def _fold_counts(curve: CurveSource) -> tuple[int, ...]:
    """Few, where every fold of many samples has to be refitted."""
    if curve.simulated and curve.family != "gaussian":
        return tuple(sorted({min(k, curve.n) for k in (2, 5, 10)}))
    return log_steps(2, most_folds(curve))


FOLDS = replace(shared.FOLDS, steps=_fold_counts)


def selection(curve: CurveSource, folds: int, learner: OwnLearner | None) -> Figure:
    marks, y = error_by_degree(curve, folds, learner), around_the_lowest(curve)
    title = "Selection: CV error in one sample"
    return Figure(
        title, degree_axis(curve), y, marks, data=lambda: errors_table(curve, folds, learner)
    )


def _tested(curve: CurveSource, folds: int) -> tuple[float, TestError]:
    """The winner's own CV error, and its error on real data's test rows."""
    result = k_fold(curve, folds)
    return result.error[result.pick], tested_degrees(curve).at(result.pick)


def _on_test_rows(curve: CurveSource, folds: int) -> Figure:
    result, test = k_fold(curve, folds), _tested(curve, folds)[1]
    errors = np.array([result.error[result.pick], test.error])
    spreads, marks = np.array([result.standard_error[result.pick], test.standard_error]), []
    for i, (error, spread) in enumerate(zip(errors, spreads, strict=True)):
        marks += [
            segments(i, max(error - spread, 0), i, error + spread, _LOOKS[i], width=3),
            dots(i, error, _LOOKS[i], _NAMES[i], label=number(error), size=17),
        ]
    x = Axis.named(_NAMES[:2], f"The winner, degree {result.pick}")
    y = error_axis(loss_label(curve), errors + spreads, pad=0.2)
    columns = {"error": _NAMES[:2], "value": errors, "standard error": spreads}
    return Figure("Assessment: each error ±1 standard error", x, y, marks, data=lambda: columns)


def assessment(curve: CurveSource, folds: int) -> Figure:
    if curve.test_rows:
        return _on_test_rows(curve, folds)
    if not curve.simulated:
        raise Undefined(f"The winner must be assessed on rows that did not pick it. {SET_ASIDE}")
    runs, marks = winners(curve, folds), list[Mark]()
    for i, (name, (low, median, high), look) in enumerate(
        zip(_NAMES, runs.quartiles, _LOOKS, strict=True)
    ):
        marks += layer(
            name,
            boxes(i - 0.15, i + 0.15, low, high, look, f"{name}, middle half", alpha=0.3),
            dots(i, median, look, f"{name}, median", label=False, size=15),
            text(i + 0.18, median, [number(median)], look, align="left"),
        )
    if least := irreducible_error(curve):
        floor = "Noise σ²" if curve.family == "gaussian" else "The truth’s deviance"
        marks.append(hline(least, looks.GUIDE, floor, at=0.5))
    x = Axis.named(_NAMES, f"The winner among degrees 0 to {LARGEST_CANDIDATE}")
    ends = np.array([winners(curve, k).quartiles for k in (2, _fold_counts(curve)[-1])])
    if curve.family != "gaussian":  # one separated or wild winner in four would flatten the rest
        ends = np.minimum(ends, 2 * ends[..., 1].max())
    y = error_axis("Median and middle half", ends)
    y = replace(y, low=0.9 * min(least, ends.min()))
    columns = dict(
        zip(("lower quartile", "median", "upper quartile"), runs.quartiles.T, strict=True)
    )
    title = f"Assessment: the winners of {runs.samples:,} samples"
    across = Axis(x.label, -0.5, 2.8, ticks=x.ticks)
    return Figure(title, across, y, marks, data=lambda: {"error": _NAMES, **columns})


def _medians(curve: CurveSource, folds: int) -> str:
    own, test, _ = winners(curve, folds).quartiles[:, 1]
    return (
        f"Over many samples, the winner among degrees 0 to {LARGEST_CANDIDATE} has a median CV "
        f"error of {strong(own)}, and a median test error of {strong(test)}."
    )


def sentence(curve: CurveSource, folds: int, learner: OwnLearner | None) -> str:
    result = k_fold(curve, folds)
    found = (
        f"Here {strong(f'degree {result.pick}')} wins, with a CV error of "
        f"{number(result.error[result.pick])}.{learner_note(curve, folds, learner)}"
        f"{folds_note(curve, folds, result.pick)}"
    )
    if curve.test_rows:
        test = tested_words(_tested(curve, folds)[1])
        return f"{found} On the {curve.test_rows:,} test rows, its error is {test}."
    if not curve.simulated:
        return f"{found} It was chosen for that low error, so assess it on other rows."
    return f"{found} {_medians(curve, folds)}"


def formula(curve: CurveSource, folds: int) -> Formula:
    result = k_fold(curve, folds)
    return Formula(
        rf"\min_d \text{{CV}}(d) = \text{{CV}}({result.pick}) = {tex(result.error[result.pick])}",
        r"E(\min_d \text{CV}(d)) \le \min_d E(\text{CV}(d))",
    )


SIDES = ("Below", "As often below as above", "Above")


def side(curve: CurveSource, folds: int) -> Answer:
    share = winners(curve, folds).too_low
    return Answer(
        one_of_three(SIDES, first=share.low > 0.5, last=share.high < 0.5),
        f"It is the lower in {percent_with_margin(share.mean, share.margin)} of samples.",
    )


def side_here(curve: CurveSource, folds: int) -> Answer:
    own, test = _tested(curve, folds)
    return Answer(
        SIDES[0] if own < test.error else SIDES[2],
        f"Its CV error is {number(own)}, and its test error is {tested_words(test)}.",
    )


def numbers(curve: CurveSource, folds: int) -> Results:
    found = one_se.numbers(curve, folds)
    if curve.test_rows:
        return {**found, **test_numbers(_tested(curve, folds)[1])}
    if not curve.simulated:
        return found
    runs = winners(curve, folds)
    return {
        **found,
        "median_cv_error": runs.quartiles[0, 1],
        "median_test_error": runs.quartiles[1, 1],
        "share_too_low": float(runs.too_low.mean),
        "cv_against_test": side(curve, folds).value,
    }


VIEW = View(
    "choosing",
    "Assessment",
    [Tile([selection, assessment], sentence, sliders=[FOLDS])],
    formula,
    question="How good is the model that we picked?",
    numbers=numbers,
    sampled=CV_PICK,
    code=one_se.code,
    families=EVERY_FAMILY,
)
