"""The view in which half of the points stand in for new ones."""

import numpy as np

from outofsample import stats
from outofsample.data.sources import CurveSource
from outofsample.live import looks
from outofsample.live.content import Answer, Figure, Formula
from outofsample.live.lesson import Results, Sampled, Tile, View
from outofsample.live.marks import cursor, dots, layer, line
from outofsample.live.words import count, if_live, number, percent, strong, tex
from outofsample.studies.overfitting import highest_tried, training_rows, validated

from ..drawings import curves
from ..drawings.held_out import SET_ASIDE, test_band, test_numbers, tested_words
from ..own_data import needs_degree
from . import common


def _degrees(curve: CurveSource) -> range:
    return range(highest_tried(training_rows(curve.n)) + 1)


DEGREE = common.degree_slider(_degrees)


def split_and_fit(curve: CurveSource, degree: int) -> Figure:
    found = validated(curve)
    training, held_out = found.fit.training, found.held_out
    misses = common.residuals(held_out, degree, looks.VALIDATION)
    marks = [
        *layer("fit", misses, common.fit_line(curve.grid, found.fit, degree)),
        # Until the split covers them, the held-out points look like the rest.
        common.points(held_out, looks.DATA, "", label=False),
        common.points(training, looks.DATA, "", label=False),
        *layer(
            "split",
            common.points(training, looks.DATA, "Training set"),
            common.points(held_out, looks.VALIDATION, "Validation set", grow=1),
        ),
    ]
    return common.scatter(f"The data: {curve.n:,} points", curve, marks)


def validation_error(curve: CurveSource, degree: int) -> Figure:
    found, tried = validated(curve), _degrees(curve)
    training, errors = found.fit.training.mse[tried], found.held_out.mse[tried]
    held_out = curves.error_curve(tried, errors, degree, looks.VALIDATION, "Validation error")
    pick = dots(found.pick, errors[found.pick], looks.PICK, "Pick", size=20)
    marks = [
        cursor(degree),
        *curves.error_curve(tried, training, degree, looks.TRAINING, "Training error"),
        *layer("validation error", *held_out, pick),
    ]
    if curve.has_test_error:
        spread = test_band(tried, found.fit.tested(curve).at(tried)) if curve.test_rows else None
        test = line(tried, found.test[tried], looks.TEST, "Test error", at=0.7)
        marks[1:1] = layer("test error", spread, test)
    up = common.mse_axis(training[0], errors[0], pad=0.25)
    return Figure("The error at each degree", common.degree_axis(tried[-1]), up, marks)


def sentence(curve: CurveSource, degree: int) -> str:
    found = validated(curve)
    errors, fitted = found.held_out.mse, count(len(found.fit.training.x), "point")
    scored = (
        f"Fitted to {fitted}, degree {degree} has a validation error of {strong(errors[degree])} "
        f"on the other {len(found.held_out.x):,}."
    )
    verdict = f"The lowest is {number(errors[found.pick])}"
    if degree == found.pick:
        verdict = "No degree has less"
    elif errors[degree] <= errors[found.pick]:
        verdict = "A simpler fit does as well"
    note = common.fallback_note(found.fit, degree)
    return f"{scored} {verdict}, so we pick {strong(f'degree {found.pick}')}.{note}"


def formula(curve: CurveSource, degree: int) -> Formula:
    held_out = validated(curve).held_out
    mean = rf"\frac1{{{len(held_out.x)}}} \sum_{{\text{{held out}}}} (y_i - \hat y_i)^2"
    return Formula(rf"\text{{validation error}} = {mean} = {tex(held_out.mse[degree])}")


def numbers(curve: CurveSource, degree: int) -> Results:
    found = validated(curve)
    results = {
        "training_error": found.fit.training.mse[degree],
        "validation_error": found.held_out.mse[degree],
        "pick": found.pick,
    }
    if curve.test_rows:
        return results | test_numbers(found.fit.tested(curve).at(degree))
    return results | ({"test_error": found.test[degree]} if curve.simulated else {})


def code(curve: CurveSource, degree: int) -> Results:
    x, y = curve.x, curve.y
    rng = curve.rng("validation split")
    [(training, held_out)] = stats.validation_split(len(y), 0.5, rng, groups=curve.groups)
    errors = []
    for each in range(min(10, len(training))):
        fit = stats.Polynomial(each).fit(x[training], y[training])
        errors.append(float(np.mean((y[held_out] - fit.predict(x[held_out])) ** 2)))
    return {"validation_error": errors[degree], "pick": int(stats.criteria.pick(errors))}


def scored(curve: CurveSource, degree: int) -> str:
    error = validated(curve).held_out.mse[degree]
    return (
        "Fit the model to the training set alone. Its MSE on the validation set is the "
        f"{strong('validation error')}: here, {number(error)}."
    )


def picked(curve: CurveSource) -> str:
    return (
        "Do that for every degree, and pick the one with the lowest validation error. "
        f"Here it is degree {validated(curve).pick}."
    )


def checked(curve: CurveSource) -> str:
    found = validated(curve)
    if curve.test_rows:
        return (
            f"Your {curve.test_rows:,} test rows played no part in that, so they can check it. The "
            f"pick’s test error is {tested_words(found.fit.tested(curve).at(found.pick))}."
        )
    if not curve.simulated:
        return f"The pick was chosen for its low error, so check it on other rows. {SET_ASIDE}"
    return (
        "These points are simulated, so we can check. The pick’s validation error is "
        f"{number(found.held_out.mse[found.pick])}, and its test error is "
        f"{number(found.test[found.pick])}."
    )


def too_few_rows(curve: CurveSource) -> str:
    return needs_degree(curve, 7)  # so that a half can determine a cubic


def beyond_the_bend(curve: CurveSource) -> str:
    errors = validated(curve).held_out.mse[_degrees(curve)]
    gain = 1 - errors.min() / errors[:3].min() if errors[:3].min() else 0
    more = f"at best {percent(gain)} lower" if gain >= 0.005 else "hardly lower, if at all"
    return f"Above degree 2, validation error is {more}." + if_live(
        " Press New sample to try another split.", "seed"
    )


def curve_against_line(curve: CurveSource) -> Answer:
    straight, bent = validated(curve).held_out.mse[1:3]
    return Answer(
        SHAPES[int(bent < straight)],
        f"Validation error is {number(straight)} at degree 1, and {number(bent)} at degree 2.",
    )


SHAPES = ("The line", "The curve")

VIEW = View(
    "validation",
    "Validation set",
    [Tile([split_and_fit, validation_error], sentence, sliders=[DEGREE])],
    formula,
    question="How do we choose without new points?",
    numbers=numbers,
    sampled=Sampled("pick", "Degree picked by the validation set", on_real_data=True),
    code=code,
)
