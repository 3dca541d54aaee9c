"""The view of tr(H), in the optimism formula and in Cp."""

from dataclasses import replace

import numpy as np

from outofsample.data.sources import TableSource
from outofsample.live import looks
from outofsample.live.axes import Axis
from outofsample.live.content import Answer, Figure, Formula
from outofsample.live.lesson import Tile, View
from outofsample.live.marks import Mark, bars, cursor, dots, hline, line
from outofsample.live.words import count, number, short, strong, tex, with_margin
from outofsample.stats.arrays import Undefined
from outofsample.studies.shrinkage.slopes import Steps
from outofsample.studies.shrinkage.smoother import REPLICATES, fresh_noise, smoother

from ..drawings.margins import margin_whiskers
from .common import LOOKS, RIDGE_PENALTY, penalty_axis


def shares(table: TableSource, penalty: float, penalty_steps: Steps) -> Figure:
    kept = smoother(table, penalty_steps).shares[penalty_steps.index(penalty)]
    if not len(kept):
        raise Undefined("No feature varies, so ridge has nothing to shrink.")
    places = np.arange(1, len(kept) + 1)
    marks = [
        bars(places, 1, looks.MUTED, "Least squares", alpha=0.15),
        bars(places, kept, LOOKS["ridge"], "Ridge"),
    ]
    x = Axis.counting("Principal component", 1, len(kept))
    y = Axis("Share kept", 0, 1.04, "percent")
    return Figure("What ridge keeps of each direction", x, y, marks)


def optimism(table: TableSource, penalty: float, penalty_steps: Steps) -> Figure:
    steps, at, fits = penalty_steps, penalty_steps.index(penalty), smoother(table, penalty_steps)
    marks: list[Mark] = [cursor(penalty)]
    if not table.simulated:
        full = fits.shares.shape[1] + 1
        marks += [
            hline(full, looks.GUIDE, "Least squares"),
            line(steps, fits.trace, LOOKS["ridge"], "tr(H)", width=3, at=0.5),
            dots(penalty, fits.trace[at], LOOKS["ridge"], size=13),
        ]
        y = Axis.around("Degrees of freedom", 0, full, pad=0.1)
        return Figure("The shares, plus 1 for the intercept", penalty_axis(steps), y, marks)
    runs, full = fresh_noise(table, steps), 2 * table.sigma**2 * (table.p + 1) / table.n
    found = runs.optimism
    marks += [
        hline(full, looks.GUIDE, "2σ²(p + 1)/n"),
        line(steps, runs.theory, looks.THEORY, "2σ² tr(H)/n", at=0.6, width=2),
        margin_whiskers(steps, found, looks.OPTIMISM),
        dots(steps, found.mean, looks.OPTIMISM, "Simulated", size=8),
        dots(penalty, found.mean[at], looks.OPTIMISM, size=15),
    ]
    y = Axis.around("Mean optimism", 0, full, found.high, pad=0.1)
    return Figure(f"Optimism in {REPLICATES:,} runs", penalty_axis(steps), y, marks)


def errors(table: TableSource, penalty: float, penalty_steps: Steps) -> Figure:
    steps, fits = penalty_steps, smoother(table, penalty_steps)
    in_sample = fresh_noise(table, steps).in_sample if table.simulated else None
    series = [
        (name, values, look)
        for name, values, look in (
            ("Training", fits.training, looks.TRAINING),
            ("Cp", fits.cp, replace(looks.CP, dash=looks.DASHED)),
            ("In-sample", in_sample, looks.IN_SAMPLE),
        )
        if values is not None
    ]
    marks = [cursor(penalty)]
    for name, values, look in series:
        marks += [
            line(steps, values, look, name, at=0.15),
            dots(penalty, values[steps.index(penalty)], look, size=11),
        ]
    # The floor of the valley is what matters, and a high right-hand wall would flatten it.
    left_ends = [values[0] for _, values, _ in series]
    floor = max(values.min() for _, values, _ in series)
    top = max(*left_ends, 2 * floor) if floor > 1e-3 * fits.training[-1] else fits.training[-1]
    y = Axis.around("Mean squared error", fits.training[0], top, pad=0.12)
    return Figure("Errors in this sample", penalty_axis(steps), y, marks)


def sentence(table: TableSource, penalty: float, penalty_steps: Steps) -> str:
    fits, at = smoother(table, penalty_steps), penalty_steps.index(penalty)
    words = (
        f"At λ = {short(penalty)}, ridge’s {count(table.p + 1, 'coefficient')} are worth "
        f"tr(H) = {strong(fits.trace[at])}."
    )
    if table.simulated:
        runs = fresh_noise(table, penalty_steps)
        words += (
            f" That predicts an optimism of {strong(runs.theory[at])}; the simulation finds "
            f"{with_margin(runs.optimism.mean[at], runs.optimism.margin[at])}."
        )
    if fits.cp is None:
        return f"{words} There is no Cp: least squares leaves no rows to estimate σ² from."
    training = number(fits.training[at])
    return f"{words} Cp lifts training error from {training} to {strong(fits.cp[at])}."


def formula(table: TableSource, penalty: float, penalty_steps: Steps) -> Formula:
    fits, at = smoother(table, penalty_steps), penalty_steps.index(penalty)
    lines = [
        r"\operatorname{tr}(H) = 1 + \sum_j \frac{v_j}{v_j + \lambda} = " + tex(fits.trace[at])
    ]
    if fits.cp is not None and fits.variance is not None:
        lines += [
            r"C_p = \text{RSS}/n + 2\,(\operatorname{tr}(H) - 1)\,\hat\sigma^2/n",
            rf"= {tex(fits.training[at])} + 2 \cdot {tex(fits.trace[at] - 1)} \cdot "
            rf"{tex(fits.variance)}/{table.n} = {tex(fits.cp[at])}",
        ]
    return Formula(*lines)


def trace(table: TableSource, penalty: float, penalty_steps: Steps) -> Answer:
    found = smoother(table, penalty_steps).trace[penalty_steps.index(penalty)]
    return Answer(
        found,
        f"The bars add up to {strong(found - 1)}, and the intercept adds 1. That sum is tr(H), "
        "and it takes the place of the number of coefficients.",
    )


VIEW = View(
    "freedom",
    "Degrees of freedom",
    [Tile([shares, errors, optimism], sentence, sliders=[RIDGE_PENALTY], layout="ac/bc")],
    formula,
)
