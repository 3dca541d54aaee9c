"""The view of tr(H), in the optimism formula and in Cp."""

from dataclasses import replace

import numpy as np

from outofsample import stats
from outofsample.data.sources import TableSource
from outofsample.live import looks
from outofsample.live.axes import Axis
from outofsample.live.content import Answer, Figure, Formula
from outofsample.live.lesson import Results, Sampled, Tile, View
from outofsample.live.marks import Mark, bars, cursor, dots, hline, layer, line, text
from outofsample.live.shared import seed_of_real_table
from outofsample.live.words import number, strong, tex, with_margin
from outofsample.stats.arrays import Undefined
from outofsample.studies.shrinkage.slopes import Steps
from outofsample.studies.shrinkage.smoother import REPLICATES, fresh_noise, smoother

from ..drawings.axes import error_axis
from ..drawings.margins import margin_whiskers
from .common import LOOKS, RIDGE_PENALTY, at_penalty, penalty_axis


def shares_kept(table: TableSource, penalty: float, penalty_steps: Steps) -> Figure:
    kept = smoother(table, penalty_steps).shares[penalty_steps.index(penalty)]
    if not len(kept):
        raise Undefined("No feature varies, so ridge has nothing to shrink.")
    places = np.arange(1, len(kept) + 1)
    total = f"df = {number(kept.sum())} + 1 = {number(1 + kept.sum())}"
    marks = [
        bars(places, 1, looks.MUTED, "Least squares", alpha=0.25),
        *layer("ridge", bars(places, kept, LOOKS["ridge"], "Ridge")),
        *layer("total", text((1 + len(kept)) / 2, 1.1, [total], LOOKS["ridge"], size=1.2)),
    ]
    x = Axis.counting("Principal component", 1, len(kept))
    y = Axis("Share kept", 0, 1.19, "percent")
    return Figure(
        "How much of each component is kept",
        x,
        y,
        marks,
        data=lambda: {x.label: places, "Least squares": 1.0, "Ridge": kept},
    )


def optimism(table: TableSource, penalty: float, penalty_steps: Steps) -> Figure:
    steps, at, fits = penalty_steps, penalty_steps.index(penalty), smoother(table, penalty_steps)
    marks: list[Mark] = [cursor(penalty)]
    if not table.simulated:
        marks += [
            hline(fits.full_trace, looks.GUIDE, "Least squares"),
            line(steps, fits.trace, LOOKS["ridge"], "Ridge", width=3, at=0.5),
            dots(penalty, fits.trace[at], LOOKS["ridge"], size=13),
        ]
        y = Axis.around("Degrees of freedom", 0, fits.full_trace, pad=0.1)
        return Figure("The shares, plus 1 for the intercept", penalty_axis(steps), y, marks)
    runs, full = fresh_noise(table, steps), 2 * table.sigma**2 * fits.full_trace / table.n
    found = runs.optimism
    marks += [
        hline(full, looks.GUIDE, "Least squares"),
        line(steps, runs.theory, looks.THEORY, "2σ² df/n", at=0.6, width=2),
        margin_whiskers(steps, found, looks.OPTIMISM),
        dots(steps, found.mean, looks.OPTIMISM, "Simulated", size=8),
        dots(penalty, found.mean[at], looks.OPTIMISM, size=15),
    ]
    y = error_axis("Mean optimism", full, found.high, pad=0.1)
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
    y = error_axis("Mean squared error", *(values for _, values, _ in series))
    return Figure("Errors in this sample", penalty_axis(steps), y, marks)


def sentence(table: TableSource, penalty: float, penalty_steps: Steps) -> str:
    fits, at = smoother(table, penalty_steps), penalty_steps.index(penalty)
    words = (
        f"{at_penalty(table, 'ridge', penalty)} the fit has {strong(fits.trace[at])} degrees of "
        f"freedom (df), where least squares has {fits.full_trace}."
    )
    if table.simulated and table.sigma:
        runs = fresh_noise(table, penalty_steps)
        words += (
            f" Optimism is {strong(runs.theory[at])} in theory and "
            f"{with_margin(runs.optimism.mean[at], runs.optimism.margin[at])} in simulation."
        )
    elif table.simulated:
        words += " Without noise there is no optimism."
    if fits.cp is None:
        return f"{words} There is no Cp: too few rows to estimate σ²."
    return f"{words} Cp is {strong(fits.cp[at])}."


def formula(table: TableSource, penalty: float, penalty_steps: Steps) -> Formula:
    fits, at = smoother(table, penalty_steps), penalty_steps.index(penalty)
    lines = [
        r"\text{df} = \operatorname{tr}(H) = 1 + \sum_j \frac{v_j}{v_j + \lambda} = "
        + tex(fits.trace[at])
    ]
    if fits.cp is not None and fits.variance is not None:
        lines += [
            r"C_p = \text{RSS}/n + 2\,(\text{df} - 1)\,\hat\sigma^2/n",
            rf"= {tex(fits.training[at])} + 2 \cdot {tex(fits.trace[at] - 1)} \cdot "
            rf"{tex(fits.variance)}/{table.n} = {tex(fits.cp[at])}",
        ]
    return Formula(*lines)


def numbers(table: TableSource, penalty: float, penalty_steps: Steps) -> Results:
    fits, at = smoother(table, penalty_steps), penalty_steps.index(penalty)
    found = {"degrees_of_freedom": fits.trace[at], "training_error": fits.training[at]}
    if fits.cp is not None:
        found["cp"] = fits.cp[at]
    if table.simulated:
        found["mean_optimism"] = fresh_noise(table, penalty_steps).optimism.mean[at]
    return found


def code(table: TableSource, penalty: float) -> Results:
    X, y = table.data.X, table.data.y
    fit = stats.ridge_path(X, y, penalties=[len(y) * penalty])[0]  # n times the page's λ
    # A row's leverage says how far its fitted value follows its own response.
    return {"degrees_of_freedom": np.sum(fit.leverage), "training_error": fit.rss / len(y)}


def degrees_of_freedom(table: TableSource, penalty: float, penalty_steps: Steps) -> Answer:
    found = smoother(table, penalty_steps).trace[penalty_steps.index(penalty)]
    return Answer(
        found, f"The coloured bars add up to {strong(found - 1)}, and the intercept adds 1."
    )


VIEW = View(
    "freedom",
    "Degrees of freedom",
    [Tile([shares_kept, optimism, errors], sentence, sliders=[RIDGE_PENALTY])],
    formula,
    question="How flexible is a ridge fit?",
    numbers=numbers,
    sampled=Sampled("degrees_of_freedom", "Degrees of freedom"),
    code=code,
    ignores=seed_of_real_table,
)
