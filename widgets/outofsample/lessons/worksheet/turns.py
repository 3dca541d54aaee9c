"""The view in which each point is left out in turn."""

import numpy as np

from outofsample.live.content import Figure, Formula
from outofsample.live.lesson import Tile, View
from outofsample.live.words import listing, short, strong
from outofsample.studies.worksheet import MODELS, solve

from . import pictures
from .points import EDITING, FEWEST, LEFT_OUT, LETTERS, SHEET, Points, coordinates, level_note

_EVERY_FIT = np.ones((len(MODELS), len(LETTERS)), dtype=bool)


def one_left_out(points: Points, left_out: int) -> Figure:
    return pictures.without(solve(points), left_out - 1, _EVERY_FIT)


def panels(points: Points, left_out: int) -> Figure:
    solution, columns = solve(points), 1 if len(points) // 2 == FEWEST else 2
    return pictures.panels("Every point takes a turn", solution, left_out - 1, _EVERY_FIT, columns)


def sentence(points: Points, left_out: int) -> str:
    solution, i = solve(points), left_out - 1
    others = listing(LETTERS[j] for j in range(len(solution.x)) if j != i)
    return (
        f"Both models see only {others}, and predict {strong(LETTERS[i])} at "
        f"x = {short(solution.x[i])}. Each upright bar is a {strong('residual')}: the true "
        f"y = {short(solution.y[i])}, less that model’s prediction.{level_note(points)}"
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


_TILE = Tile(
    [one_left_out, panels, coordinates],
    sentence,
    sliders=[LEFT_OUT],
    controls=[*EDITING, SHEET],
    layout="aaabbcc",
)
VIEW = View("turns", "Take turns", [_TILE], formula)
