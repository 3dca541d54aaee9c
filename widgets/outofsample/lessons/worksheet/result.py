"""The view with the answer: training error beside leave-one-out error."""

import numpy as np

from outofsample.live.axes import Axis
from outofsample.live.content import Answer, Figure, Formula
from outofsample.live.lesson import Tile, View
from outofsample.live.marks import bars, text
from outofsample.live.words import number, percent, short, strong, tex
from outofsample.stats.arrays import Floats
from outofsample.studies.worksheet import MODELS, TIE, solve

from .pictures import LOOKS, fit_line, on_the_grid
from .points import EDITING, LETTERS, SHEET, Points, level_note
from .sheet import WINNERS


def all_points(points: Points) -> Figure:
    solution = solve(points)
    lines = [fit_line(ends, m) for m, ends in enumerate(solution.whole_ends)]
    return on_the_grid("Fitted to all the points: drag them", solution, lines)


def _pairs(title: str, x: Axis, errors: Floats) -> Figure:
    """A bar for each model at each place of x, from (models, places) errors."""
    marks, decimals = [], 2 if errors.shape[1] <= 4 else 1
    for m, heights in enumerate(errors):
        at, top = np.arange(len(heights)) + 0.4 * m - 0.2, errors.max() or 1
        marks += [
            bars(at, heights, LOOKS[m], MODELS[m].capitalize(), width=0.37, hollow=not m),
            text(
                at,
                heights + 0.13 * top,
                [short(round(h + 1e-9, decimals)) for h in heights],
                LOOKS[m],
                size=0.9,
            ),
        ]
    return Figure(title, x, Axis.around("", 0, errors, pad=0.3), marks)


def by_point(points: Points) -> Figure:
    solution = solve(points)
    x = Axis.named(LETTERS[: len(solution.x)])
    return _pairs("Squared residuals: constant, then line", x, solution.residuals**2)


def totals(points: Points) -> Figure:
    solution = solve(points)
    errors = np.column_stack([solution.training, solution.mse])
    return _pairs("Mean squared error", Axis.named(["Training", "Leave-one-out"]), errors)


def _scores(points: Points) -> str:
    solution = solve(points)
    (constant, line), seen = solution.mse, solution.training
    return (
        f"In training the constant scores {number(seen[0])} and the line {number(seen[1])}. With "
        f"each point left out, the constant scores {strong(constant)} and the line {strong(line)}."
    )


def sentence(points: Points) -> str:
    winner = solve(points).winner
    verdict = "It is a tie." if winner == TIE else f"The {winner} wins."
    return f"{_scores(points)} {strong(verdict)}{level_note(points)}"


def _sum(squares: Floats) -> str:
    return " + ".join(tex(square, 4) for square in squares)


def formula(points: Points) -> Formula:
    solution = solve(points)
    return Formula(
        *(
            rf"\text{{{model}}}: \frac{{{_sum(residuals**2)}}}{{{len(residuals)}}}"
            f" = {tex(mse)}"
            for model, residuals, mse in zip(MODELS, solution.residuals, solution.mse, strict=True)
        )
    )


def winner(points: Points) -> Answer:
    return Answer(WINNERS[solve(points).winner], _scores(points))


def costliest(points: Points) -> Answer:
    solution = solve(points)
    squares = solution.residuals[1] ** 2
    i = int(squares.argmax())
    return Answer(
        LETTERS[i],
        f"Without it the line predicts {strong(solution.predictions[1, i])} where y is "
        f"{number(solution.y[i])}. That one miss is "
        f"{strong(percent(squares[i] / (squares.sum() or 1)))} of the line’s error.",
    )


_TILE = Tile([all_points, by_point, totals], sentence, controls=[*EDITING, SHEET], layout="ab/ac")
VIEW = View("result", "The answer", [_TILE], formula)
