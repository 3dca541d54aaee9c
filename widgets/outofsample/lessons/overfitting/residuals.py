"""The view of points that can be dragged, with their fit, residuals and mean squared error."""

import math
from collections.abc import Mapping

import numpy as np

from outofsample import stats
from outofsample.live import looks
from outofsample.live.axes import Axis
from outofsample.live.content import Answer, Figure, Formula
from outofsample.live.controls import Numbers
from outofsample.live.lesson import Results, Tile, View
from outofsample.live.marks import bars, dots, hline, layer
from outofsample.live.words import if_live, number, strong, tex
from outofsample.stats.arrays import Floats
from outofsample.studies.overfitting import GRID, HIGHEST, on_points

from . import common

Points = tuple[float, ...]

_X, _Y = Axis("Input x", -1.05, 1.05), Axis("Response y", -2.4, 2.4)
_START = tuple(np.column_stack([common.SAMPLE.x, common.SAMPLE.y]).round(2).ravel().tolist())
_MEAN = looks.Look(looks.TRAINING.color, looks.DASHED)


def _check(values: tuple[float | None, ...]) -> None:
    if len(values) != len(_START):
        raise ValueError(f"it must give x and y for {common.SAMPLE.n} points")
    for axis, name, these in ((_X, "x", values[::2]), (_Y, "y", values[1::2])):
        if not all(value is not None and axis.low <= value <= axis.high for value in these):
            raise ValueError(f"every {name} must be a number from −{axis.high} to {axis.high}")


POINTS = Numbers("points", "Points", _START, _check)


def _table(points: Points, degree: int) -> Mapping[str, Floats]:
    own = on_points(points).training
    return {
        "Input x": own.x,
        "Response y": own.y,
        "Prediction": own.predicted[degree],
        "Residual": np.sign(own.y - own.predicted[degree]) * np.sqrt(own.squares[degree]),
        "Squared residual": own.squares[degree],
    }


def points_and_fit(points: Points, degree: int) -> Figure:
    fit = on_points(points)
    own = fit.training
    marks = [
        *layer("residuals", common.residuals(own, degree, looks.RESIDUAL, width=3.5)),
        *layer("fit", common.fit_line(GRID, fit, degree)),
        dots(own.x, own.y, looks.DATA, "Point", label=False, size=15, drags=POINTS.name),
    ]
    return Figure(
        f"The data: {len(own.x)} points", _X, _Y, marks, data=lambda: _table(points, degree)
    )


def squared_residuals(points: Points, degree: int) -> Figure:
    own = on_points(points).training
    squares, mse = own.squares[degree], own.mse[degree]
    tips = [number(square) for square in squares]
    marks = [
        bars(own.x, squares, looks.RESIDUAL, "Squared residual", width=0.055, tips=tips),
        *layer("mean", hline(mse, _MEAN, f"MSE = {number(mse)}", width=3, at=0.35)),
    ]
    # Its top moves in steps, so that it seldom does while a point is dragged.
    most = own.squares[min(degree, 1) :].max()
    up = Axis("Squared residual", 0, math.floor(4 * most + 1.3) / 4)
    title = "Each point’s residual, squared"
    return Figure(title, _X, up, marks, data=lambda: _table(points, degree))


def sentence(points: Points, degree: int) -> str:
    fit = on_points(points)
    mse, note = fit.training.mse[degree], common.fallback_note(fit, degree)
    kind = common.shape(degree) if degree < 2 else f"degree {degree} curve"
    found = f"This {kind} has a mean squared error (MSE) of {strong(mse)}"
    if not mse:
        return f"{found}: it passes through every point.{note}"
    return f"{found}, the least possible for its kind.{note or if_live(' Try dragging a point.')}"


def formula(points: Points, degree: int) -> Formula:
    own = on_points(points).training
    total, n = tex(own.squares[degree].sum()), len(own.x)
    return Formula(
        r"\text{residual} = y_i - \hat y_i",
        rf"\text{{MSE}} = \frac1n \sum_i (y_i - \hat y_i)^2 = \frac{{{total}}}{{{n}}}"
        f" = {tex(own.mse[degree])}",
    )


def numbers(points: Points, degree: int) -> Results:
    mse = on_points(points).training.mse
    return {"training_error": mse[degree], "lowest_training_error": mse[HIGHEST]}


def code(points: Points, degree: int) -> Results:
    x, y = np.array(points[::2]), np.array(points[1::2])
    fit = stats.Polynomial(degree).fit(x, y)  # by least squares
    residuals = y - fit.predict(x)
    return {"training_error": np.mean(residuals**2)}


def a_model(degree: int) -> str:
    return (
        f"A {strong('model')} is a rule that predicts y from x. This one is a "
        f"{common.shape(degree)}, fitted to the points.{if_live(' Drag a point, and it follows.')}"
    )


def a_residual(degree: int) -> str:
    return (
        f"A {strong('residual')} (an upright line) is how far the {common.shape(degree)} misses a "
        "point: the real y minus the predicted y."
    )


def a_polynomial(degree: int) -> str:
    turns = {0: "is flat", 1: "is a straight line", 2: "can turn once", 3: "can turn twice"}
    return (
        f"A {strong('polynomial')} of degree {degree} "
        f"{turns.get(degree, f'can turn {degree - 1} times')}. The higher its "
        f"{strong('degree')}, the more it can bend."
    )


def error_so_far(points: Points, degree: int) -> str:
    mse = on_points(points).training.mse[degree]
    return (
        f"At degree {degree} the MSE is {strong(mse)}. A curve that can bend more comes at least "
        "as close to the points."
    )


def error_falls(points: Points, degree: int) -> str:
    line, now = on_points(points).training.mse[[1, degree]]
    return f"A straight line has an MSE of {number(line)}. Degree {degree} has {strong(now)}."


def is_it_good(points: Points, degree: int) -> str:
    if on_points(points).training.mse[degree]:
        return error_so_far(points, degree)
    return "The fit is perfect. But is this a good model? Look at what it does between the points."


def lowest_error(points: Points) -> Answer:
    mse = on_points(points).training.mse[HIGHEST]
    if mse:
        return Answer(mse, "Some points share an x, so no curve can pass through them all.")
    return Answer(
        0, f"Degree {HIGHEST} can pass through {HIGHEST + 1} points: every residual is 0."
    )


VIEW = View(
    "residuals",
    "Mean squared error",
    [
        Tile(
            [points_and_fit, squared_residuals],
            sentence,
            sliders=[common.ANY_DEGREE],
            controls=[POINTS],
            layout="aaabb",
        )
    ],
    formula,
    question="How well does a curve fit the points?",
    numbers=numbers,
    code=code,
)
