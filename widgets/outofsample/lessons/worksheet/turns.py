"""The view in which each point is left out in turn."""

import numpy as np

from outofsample import stats
from outofsample.live.content import Entry, Figure, Formula, Table
from outofsample.live.lesson import Results, Tile, View
from outofsample.live.words import listing, short, strong
from outofsample.studies.worksheet import MODELS, solve

from . import pictures
from .points import EDITING, FEWEST, LEFT_OUT, LETTERS, POINTS, Points, level_note

_EVERY_FIT = np.ones((len(MODELS), len(LETTERS)), dtype=bool)


def one_left_out(points: Points, left_out: int) -> Figure:
    return pictures.without(solve(points), left_out - 1, _EVERY_FIT)


def every_turn(points: Points, left_out: int) -> Figure:
    solution, columns = solve(points), 1 if len(points) // 2 == FEWEST else 2
    return pictures.panels("Each point left out in turn", solution, left_out - 1, columns)


def coordinates(points: Points, left_out: int) -> Table:
    def entry(point: int, axis: int) -> Entry:
        at = 2 * point + axis
        return Entry(POINTS.name, at, f"{'xy'[axis]} of {LETTERS[point]}", points[at])

    body = [(LETTERS[i], entry(i, 0), entry(i, 1)) for i in range(len(points) // 2)]
    return Table("The points", ("Point", "x", "y"), body, current=left_out - 1)


def sentence(points: Points, left_out: int) -> str:
    solution, i = solve(points), left_out - 1
    others = listing(LETTERS[j] for j in range(len(solution.x)) if j != i)
    return (
        f"Both models see only {others}, and predict {strong(LETTERS[i])} at "
        f"x = {short(solution.x[i])}. Each upright bar is a {strong('residual')}: the real "
        f"y = {short(solution.y[i])}, minus that model’s prediction.{level_note(points)}"
    )


def formula(points: Points, left_out: int) -> Formula:
    """The sums to do, with the numbers put in but not worked out."""
    solution, i = solve(points), left_out - 1
    x, y = ([f"{v:g}" for j, v in enumerate(each) if j != i] for each in (solution.x, solution.y))
    at = f"{solution.x[i]:g}"
    if i in solution.level:
        through = r"\text{constant}"
    elif len(x) == 2:
        through = rf"{y[0]} + \frac{{{y[1]} - {y[0]}}}{{{x[1]} - {x[0]}}}\,({at} - {x[0]})"
    else:
        slope = r"\frac{\sum (x_j - \bar x)(y_j - \bar y)}{\sum (x_j - \bar x)^2}"
        through = rf"\bar y + {slope}\,({at} - \bar x)"
    return Formula(
        rf"\text{{constant}} = \frac{{{' + '.join(y)}}}{{{len(y)}}}",
        rf"\text{{line}} = {through}",
        rf"\text{{residual}} = {solution.y[i]:g} - \text{{prediction}}",
    )


def numbers(points: Points, left_out: int) -> Results:
    solution, i = solve(points), left_out - 1
    return {
        f"{model}_{name}": values[m, i]
        for m, model in enumerate(MODELS)
        for name, values in (("prediction", solution.predictions), ("residual", solution.residuals))
    }


def code(points: Points, left_out: int) -> Results:
    x, y = np.reshape(points, (-1, 2)).T
    out = np.arange(len(x)) == left_out - 1
    # Fit each model to the other points, and predict the one that is left out.
    constant = y[~out].mean()
    line = stats.Polynomial(1).fit(x[~out], y[~out]).predict(x[out])[0]
    return {
        "constant_prediction": constant,
        "constant_residual": y[out][0] - constant,
        "line_prediction": line,
        "line_residual": y[out][0] - line,
    }


_TILE = Tile(
    [one_left_out, every_turn, coordinates],
    sentence,
    sliders=[LEFT_OUT],
    controls=EDITING,
    layout="aaabbcc",
)
VIEW = View(
    "turns",
    "Leave one out",
    [_TILE],
    formula,
    question="How can we test a model without new data?",
    numbers=numbers,
    code=code,
)
