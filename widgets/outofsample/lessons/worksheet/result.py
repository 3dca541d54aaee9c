"""The view with the answer: training error beside leave-one-out error."""

from collections.abc import Sequence

import numpy as np

from outofsample.live import looks
from outofsample.live.axes import Axis
from outofsample.live.content import Answer, Figure, Formula
from outofsample.live.lesson import Tile, View
from outofsample.live.marks import Mark, bars, layer, line, note, text
from outofsample.live.words import number, percent, short, strong, tex
from outofsample.stats.arrays import Floats
from outofsample.studies.worksheet import MODELS, TIE, solve

from .pictures import LOOKS, fit_line, heights, on_the_grid, within_grid
from .points import EDITING, LETTERS, Points, level_note
from .scores import code, numbers
from .sheet import WINNERS


def all_points(points: Points) -> Figure:
    solution = solve(points)
    lines = [fit_line(ends, m) for m, ends in enumerate(solution.whole_ends)]
    i = solution.largest_miss
    without = line(*within_grid(solution.ends[1, i]), looks.GUIDE, label=f"Without {LETTERS[i]}")
    lines += layer("without", without)
    fits = {model: heights(solution.whole_ends[m], solution) for m, model in enumerate(MODELS)}
    return on_the_grid("Fitted to all the points", solution, lines, lambda: fits)


def _pairs(
    title: str, kind: str, names: Sequence[str], errors: Floats, layers: Sequence[str] = ()
) -> Figure:
    """A bar for each model at each name, from (models, names) errors.

    With `layers`, one for each name, there are few enough bars to name the model on each.
    """
    marks: list[Mark] = []
    top, decimals = errors.max() or 1, 2 if len(names) <= 4 else 1
    for (m, place), error in np.ndenumerate(errors):
        at, model = place + 0.4 * m - 0.2, MODELS[m].capitalize()
        bar = bars(at, error, LOOKS[m], model, width=0.37, hollow=not m)
        if layers:
            label = f"{model} {number(error)}"  # rounded as in the sentence
            marks += layer(layers[place], bar, note(at, error, label, LOOKS[m]))
        else:
            shown = short(round(error + 1e-9, decimals)) if error < 1e4 else number(error, 2)
            marks += [bar, text(at, error + 0.1 * top, [shown], LOOKS[m], size=0.9)]
    columns = {kind: names, **dict(zip(MODELS, errors, strict=True))}
    return Figure(title, Axis.named(names), Axis("", 0, 1.3 * top), marks, data=lambda: columns)


def squared_residuals(points: Points) -> Figure:
    solution, title = solve(points), "Squared residual when left out: constant, line"
    return _pairs(title, "point left out", LETTERS[: len(solution.x)], solution.residuals**2)


def mean_errors(points: Points) -> Figure:
    solution, names = solve(points), ("Training error", "LOOCV error")
    errors = np.column_stack([solution.training, solution.mse])
    return _pairs("Mean squared error", "error", names, errors, layers=("training", "loocv"))


def _scores(points: Points) -> str:
    solution = solve(points)
    (constant, line), seen = solution.mse, solution.training
    return (
        f"The constant has training error {number(seen[0])} and LOOCV error {strong(constant)}. "
        f"The line has {number(seen[1])} and {strong(line)}."
    )


def points_seen(points: Points) -> str:
    n = len(points) // 2
    return f"Now there are {n} points. With one left out, each fit still sees {n - 1}."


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


def largest_miss(points: Points) -> Answer:
    solution = solve(points)
    squares, i = solution.residuals[1] ** 2, solution.largest_miss
    if not squares.any():
        return Answer(LETTERS[i], "Or any other: the line predicts every point exactly.")
    return Answer(
        LETTERS[i],
        f"Without it the line predicts {strong(solution.predictions[1, i])} where y is "
        f"{short(solution.y[i])}. That one miss is "
        f"{strong(percent(squares[i] / squares.sum()))} of the line’s LOOCV error.",
    )


VIEW = View(
    "result",
    "LOOCV error",
    [
        Tile(
            [all_points, squared_residuals, mean_errors], sentence, controls=EDITING, layout="ab/ac"
        )
    ],
    formula,
    question="Constant or line: which predicts better?",
    numbers=numbers,
    code=code,
)
