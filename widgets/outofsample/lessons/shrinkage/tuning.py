"""The view that picks the penalty by cross-validation."""

import numpy as np

from outofsample.data.sources import TableSource
from outofsample.live import looks
from outofsample.live.axes import Axis
from outofsample.live.content import Answer, Figure, Formula
from outofsample.live.lesson import Tile, View
from outofsample.live.marks import band, cursor, dots, line, vline
from outofsample.live.words import number, short, strong, tex
from outofsample.studies.shrinkage.slopes import Steps, leading, penalised, true_slopes
from outofsample.studies.shrinkage.tuning import FOLDS, test_errors_along, tuning

from ..drawings.lengths import row_bars
from . import common
from .common import LABELS, LOOKS

_MOST_BARS = 14


def valley(table: TableSource, method: str, penalty: float, penalty_steps: Steps) -> Figure:
    steps, found = penalty_steps, tuning(table, method, penalty_steps)
    mse, error, look = found.mse, found.standard_error, looks.CROSS_VALIDATION
    fits, cautious = penalised(table, method, steps), found.cautious_pick
    test = test_errors_along(table, method, steps) if table.simulated else mse
    marks = [
        cursor(penalty),
        band(steps, mse - error, mse + error, look, "±1 standard error", label=False),
        line(fits.steps, fits.training, looks.TRAINING, "Training", at=0.2),
        line(steps, test, looks.TEST, "Test", markers=True, at=0.2) if table.simulated else None,
        line(steps, mse, look, "Cross-validation", markers=True, at=0.1),
        dots(steps[cautious], mse[cautious], looks.DATA, "One-SE rule", size=17, hollow=True),
        dots(steps[found.pick], mse[found.pick], looks.PICK, "Lowest", size=17),
    ]
    floor = max(fits.training.min(), min(mse.min(), test.min()) / 3)
    y = Axis.around("Mean squared error", floor, mse, test, scale="log", pad=0.08)
    title = f"{min(FOLDS, table.n)}-fold cross-validation"
    return Figure(title, common.penalty_axis(steps), y, marks)


def slopes(table: TableSource, method: str, penalty: float, penalty_steps: Steps) -> Figure:
    fits, shown = penalised(table, method, penalty_steps), sorted(leading(table)[:_MOST_BARS])
    rows, now = np.arange(len(shown)), fits.slopes[fits.at(penalty), shown]
    tips = [table.data.features[j] for j in shown]
    loose = f"λ = {short(penalty_steps[0])}"
    marks = [
        vline(0, looks.MUTED, width=1),
        row_bars(rows, fits.slopes[0, shown], looks.MUTED, loose, 0.72, hollow=True, tips=tips),
        row_bars(rows, now, LOOKS[method], LABELS[method], 0.72, tips=tips),
    ]
    if table.simulated:
        marks.append(dots(true_slopes(table)[shown], rows, looks.TRUTH, "Truth", size=11))
    x = common.slope_axis(table, fits.slopes[:, shown])
    title = f"Slopes now, and outlined at {loose}{common.of_features(table, shown)}"
    return Figure(title, x, common.feature_axis(table, shown), marks)


def sentence(table: TableSource, method: str, penalty: float, penalty_steps: Steps) -> str:
    steps, found = penalty_steps, tuning(table, method, penalty_steps)
    words = (
        f"Cross-validation scores {strong(found.mse[steps.index(penalty)])} here. It is lowest, "
        f"{number(found.mse[found.pick])}, at λ = {strong(short(steps[found.pick]))}; the "
        f"one-standard-error rule takes {strong(short(steps[found.cautious_pick]))}."
    )
    if not table.simulated:
        return f"{words} Real data has no test error to check that against."
    test = test_errors_along(table, method, steps)
    return (
        f"{words} The lowest one’s test error is {strong(test[found.pick])}, against "
        f"{strong(test[0])} with hardly any penalty."
    )


def formula(table: TableSource, method: str, penalty: float, penalty_steps: Steps) -> Formula:
    found, at = tuning(table, method, penalty_steps), penalty_steps.index(penalty)
    score, error = tex(found.mse[at]), tex(found.standard_error[at], 2)
    return Formula(
        r"\text{CV}(\lambda) = \frac1n \sum_i (y_i - \hat f_\lambda^{\,-\text{fold}(i)}(x_i))^2",
        rf"\text{{CV}}({tex(penalty)}) = {score} \pm {error}\ \text{{(one standard error)}}",
    )


EFFECTS = ("It falls", "It rises")


def effect_on_test_error(
    table: TableSource, method: str, penalty: float, penalty_steps: Steps
) -> Answer:
    test = test_errors_along(table, method, penalty_steps)
    loose, now = test[0], test[penalty_steps.index(penalty)]
    return Answer(
        EFFECTS[int(now > loose)],
        f"It goes from {strong(loose)} to {strong(now)}. Shrinking trades variance, which is "
        "large with so few rows, for bias.",
    )


VIEW = View(
    "tuning",
    "Tuning",
    [Tile([valley, slopes], sentence, sliders=[common.PENALTY], controls=[common.METHOD])],
    formula,
)
