"""The view that checks ridge's leave-one-out shortcut against refits."""

import numpy as np

from outofsample.data.sources import TableSource
from outofsample.live import looks
from outofsample.live.axes import Axis
from outofsample.live.content import Figure, Formula
from outofsample.live.lesson import Tile, View
from outofsample.live.marks import cursor, dots, line
from outofsample.live.words import number, strong, tex
from outofsample.studies.shrinkage.slopes import Steps
from outofsample.studies.shrinkage.smoother import left_out

from .common import RIDGE_PENALTY, penalty_axis


def row_by_row(table: TableSource, penalty: float, penalty_steps: Steps) -> Figure:
    runs, at = left_out(table, penalty_steps), penalty_steps.index(penalty)
    refitted, size = runs.refitted[at], 8 if runs.rows <= 40 else 6
    ends = np.quantile(runs.refitted, [0.03, 0.97])
    x = Axis.around("Held-out residual, by refitting", runs.refitted[0], ends, pad=0.1)
    y = Axis("Residual from one fit", x.low, x.high)
    marks = [
        line([x.low, x.high], [x.low, x.high], looks.THEORY, "Equal", width=1.5, at=0.05),
        dots(
            refitted, runs.training[at], looks.TRAINING, "Training residual", size=size, hollow=True
        ),
        dots(refitted, runs.shortcut[at], looks.LEAVE_ONE_OUT, "Divided by 1 − h", size=size + 2),
    ]
    return Figure("Row by row", x, y, marks)


def along_the_path(table: TableSource, penalty: float, penalty_steps: Steps) -> Figure:
    steps, runs = penalty_steps, left_out(table, penalty_steps)
    training, shortcut, refitted = runs.mse()
    marks = [
        cursor(penalty),
        line(steps, training, looks.TRAINING, "Training", at=0.15),
        line(steps, shortcut, looks.LEAVE_ONE_OUT.solid, "Shortcut", at=0.15),
        dots(steps, refitted, looks.DATA, f"{runs.rows} refits", size=8, hollow=True),
    ]
    floor = max(training.min(), shortcut.min() / 5)
    y = Axis.around("Mean squared error", floor, shortcut, training[-1], scale="log")
    return Figure("Leave-one-out error", penalty_axis(steps), y, marks)


def sentence(table: TableSource, penalty: float, penalty_steps: Steps) -> str:
    runs, at = left_out(table, penalty_steps), penalty_steps.index(penalty)
    _, shortcut, refitted = runs.mse()[:, at]
    gap = runs.largest_gap(at)
    rows = f"On a random {runs.rows} of the {table.n:,} rows, one" if runs.rows < table.n else "One"
    return (
        f"{rows} fit gives a leave-one-out error of {strong(shortcut, 6)}, and {runs.rows} refits "
        f"give {strong(refitted, 6)}. No residual differs by more than {number(gap, 2)}. The "
        "refits keep the scaling of all rows."
    )


def formula(table: TableSource, penalty: float, penalty_steps: Steps) -> Formula:
    runs, at = left_out(table, penalty_steps), penalty_steps.index(penalty)
    leverage, error = runs.leverage[at], tex(runs.mse()[1, at])
    return Formula(
        rf"\frac1n \sum_i \Big(\frac{{y_i - \hat y_i}}{{1 - h_i}}\Big)^2 = {error}",
        rf"{tex(leverage.min())} \le h_i \le {tex(leverage.max())}",
    )


VIEW = View(
    "shortcut",
    "Leave-one-out",
    [Tile([row_by_row, along_the_path], sentence, sliders=[RIDGE_PENALTY])],
    formula,
)
