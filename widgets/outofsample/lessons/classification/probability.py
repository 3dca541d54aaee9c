"""The view of logistic regression at every degree."""

from collections.abc import Callable

import numpy as np

from outofsample import stats
from outofsample.data.sources import CurveSource
from outofsample.live import looks
from outofsample.live.axes import Axis
from outofsample.live.content import Answer, Figure, Formula
from outofsample.live.lesson import Results, Sampled, Tile, View
from outofsample.live.marks import Mark, cursor, hline, layer, line
from outofsample.live.words import number, strong, tex
from outofsample.stats.arrays import Floats
from outofsample.stats.criteria import pick
from outofsample.studies.classification.common import Scores
from outofsample.studies.classification.degrees import DEGREES, bayes_scores, by_degree, tested

from ..drawings import curves
from ..drawings.families import event, refits_note, separation_note
from ..drawings.held_out import test_band
from . import common


def probability_curve(curve: CurveSource, degree: int) -> Figure:
    fit = by_degree(curve).on_grid[degree]
    marks = [
        *layer("half", hline(0.5, looks.GUIDE)),
        *layer("truth", curves.truth(curve)),
        *layer("fit", line(curve.grid, fit, looks.FIT, f"Degree {degree} fit", width=3.5, at=0.6)),
        *common.responses(curve, curve.x, curve.y),
    ]
    many = curve.n > curves.MOST_POINTS
    shown = f"in {curves.MOST_POINTS:,} of the rows" if many else "at each input"
    truth = {"true probability": curve.truth(curve.grid)} if curve.simulated else {}
    return Figure(
        f"{curve.levels[1]} or {curve.levels[0]}, {shown}",
        Axis.around(curve.x_label, curve.grid, pad=0.025),
        common.probability_axis(curve),
        marks,
        lambda: {"input": curve.grid, "fitted probability": fit, **truth},
    )


def _by_degree(
    curve: CurveSource, degree: int, of: Callable[[Scores], Floats], floor: str, loss: int
) -> tuple[list[Mark], list[Floats]]:
    """The marks, and the values that the axis must hold. A wild fit may run off it."""
    found, (name, look) = by_degree(curve), common.new_rows(curve)
    training, new = of(found.training), of(found.new)
    marks = [
        cursor(degree),
        *curves.error_curve(DEGREES, training, degree, looks.TRAINING, "Training", at=0.85),
        *layer("test", *curves.error_curve(DEGREES, new, degree, look, name, at=0.7)),
    ]
    held = [training, np.minimum(new, 1.5 * new[0])]
    if curve.test_rows:
        test = tested(curve)[loss]
        held.append(np.minimum(test.error, 1.5 * test.error[0]))
        drawn = curves.error_curve(DEGREES, test.error, degree, looks.TEST, "Test", at=0.3)
        marks += layer("floor", test_band(DEGREES, test), *drawn)
    if curve.simulated:
        held.append(least := of(bayes_scores(curve)))
        marks += layer("floor", hline(float(least), looks.TRUTH, floor, at=0.0))
    return marks, held


def error_rate_by_degree(curve: CurveSource, degree: int) -> Figure:
    marks, held = _by_degree(curve, degree, lambda scores: scores.error_rate, "Bayes error", 0)
    up = Axis.around("Error rate", *held, scale="percent", pad=0.15)
    return Figure("The share of wrong predictions", common.DEGREE_AXIS, up, marks)


def deviance_by_degree(curve: CurveSource, degree: int) -> Figure:
    marks, held = _by_degree(curve, degree, lambda scores: scores.deviance, "Truth", 1)
    up = Axis.around("Mean deviance", *held, pad=0.15)
    return Figure("The loss of the probabilities", common.DEGREE_AXIS, up, marks)


def sentence(curve: CurveSource, degree: int) -> str:
    found = by_degree(curve)
    training, new = (strong(common.rate(s.error_rate[degree])) for s in (found.training, found.new))
    said = f"Degree {degree} gets {training} of training rows wrong, and {new} of "
    if curve.simulated:
        bayes = common.rate(float(bayes_scores(curve).error_rate))
        said += f"new rows, where no rule can beat {bayes}."
    else:
        said += f"held-out rows.{common.one_class_note(curve.y)}"
    if found.separated[degree]:
        said += separation_note(curve)
    else:
        name = common.new_rows(curve)[0]
        said += f" {name} deviance is lowest at degree {strong(int(pick(found.new.deviance)))}."
    said += refits_note("fit", capped=bool(found.new.capped[degree]))
    return said + (common.test_rate(tested(curve)[0].at(degree)) if curve.test_rows else "")


def formula(curve: CurveSource, degree: int) -> Formula:
    terms = ["b_0", "b_1 x", *(f"b_{d} x^{d}" for d in range(2, degree + 1))][: degree + 1]
    polynomial = " + ".join(terms if degree < 4 else [*terms[:2], r"\dots", terms[-1]])
    return Formula(
        rf"\log\frac{{\hat p}}{{1 - \hat p}} = {polynomial}",
        r"\text{mean deviance} = -\frac2n \sum_i \log(\text{probability given to } y_i)"
        f" = {tex(by_degree(curve).training.deviance[degree])}",
    )


def numbers(curve: CurveSource, degree: int) -> Results:
    found, new = by_degree(curve), "test" if curve.simulated else "cv"
    results = {
        "training_error_rate": found.training.error_rate[degree],
        "training_deviance": found.training.deviance[degree],
        f"{new}_error_rate": found.new.error_rate[degree],
        f"{new}_deviance": found.new.deviance[degree],
        "best_degree" if curve.simulated else "pick": pick(found.new.deviance),
    }
    if curve.simulated:
        results["bayes_error"] = bayes_scores(curve).error_rate
    elif curve.test_rows:
        rates, deviances = tested(curve)
        results |= {
            "test_error_rate": rates.error[degree],
            "test_deviance": deviances.error[degree],
        }
    return results


def code(curve: CurveSource, degree: int) -> Results:
    fit = stats.Logistic(degree).fit(curve.x, curve.y)
    probability = fit.predict(curve.x)  # of the event, which is coded as 1
    return {
        "training_error_rate": np.mean((probability.round(9) > 0.5) != curve.y),
        "training_deviance": fit.deviance / curve.n,
    }


CHOICES = {degree: f"Degree {degree}" for degree in (1, 3, 8)}


def best_degree(curve: CurveSource) -> Answer:
    errors = by_degree(curve).new.deviance
    best, last = min(CHOICES, key=errors.__getitem__), max(CHOICES)
    return Answer(
        CHOICES[best],
        f"Its {common.new_rows(curve)[0].lower()} deviance is {strong(errors[best])}, against "
        f"{number(errors[last])} at degree {last}.",
    )


def two_classes(curve: CurveSource) -> str:
    return (
        f"Each of your rows is {event(curve)} or not. Predicting such a response, here from "
        f"{curve.x_label}, is {strong('classification')}."
    )


VIEW = View(
    "probability",
    "Logistic",
    [
        Tile(
            [probability_curve, deviance_by_degree, error_rate_by_degree],
            sentence,
            sliders=[common.CURVE_DEGREE],
        )
    ],
    formula,
    question="How do we predict a yes or a no?",
    numbers=numbers,
    sampled=Sampled(
        "test_error_rate", "Test error rate", theory="bayes_error", theory_label="Bayes error"
    ),
    code=code,
    families=common.YES_NO,
    suitable_data=common.SINE | {"degree": 3},
)
