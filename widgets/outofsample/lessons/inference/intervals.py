"""The view of σ̂² and the confidence intervals after selection."""

import numpy as np

from outofsample.data.sources import TableSource
from outofsample.live import looks
from outofsample.live.axes import Axis
from outofsample.live.content import Figure, Formula
from outofsample.live.lesson import Tile, View
from outofsample.live.looks import Look
from outofsample.live.marks import Mark, dots, histogram, hline, line, segments, vline
from outofsample.live.words import percent_with_margin, tex
from outofsample.studies.inference.plan import Plan
from outofsample.studies.inference.pure_noise import on_noise, variance_shares

from .common import POOL, caveats, share

_COVERS, _MISSES = looks.FIT, Look("red", marker="square")


def coverage(table: TableSource, pool: int, draft: bool) -> Figure:
    lower, estimate, upper = on_noise(Plan.of(table, pool, draft)).tests.intervals
    place, misses = np.arange(1, len(lower) + 1), (lower > 0) | (upper < 0)
    marks: list[Mark] = [hline(0, looks.TRUTH, "Truth")]
    for rows, look, name, width in (
        (~misses, _COVERS, "Covers", 2),
        (misses, _MISSES, "Misses", 3),
    ):
        marks += [
            segments(place[rows], lower[rows], place[rows], upper[rows], look, width=width),
            dots(place[rows], estimate[rows], look, name, size=7),
        ]
    x = Axis(f"The first {len(place)} features kept on pure noise", 0, len(place) + 6, ticks=())
    y = Axis("Coefficient, in standard errors", -6.5, 6.5)
    return Figure(f"95% intervals: {misses.sum()} of {len(place)} miss", x, y, marks)


def variance(table: TableSource, pool: int, draft: bool) -> Figure:
    plan = Plan.of(table, pool, draft)
    edges, selected, full = variance_shares(plan)
    mean = 1 + float(on_noise(plan).bias.mean)
    outline = np.repeat(edges, 2)[1:-1], np.repeat(full, 2)
    marks = [
        histogram(edges, selected, looks.RESIDUAL, "The winner", alpha=0.4),
        line(*outline, looks.MUTED, "No selection", at=0.7, width=2),
        vline(1, looks.TRUTH, "Truth"),
        vline(mean, looks.RESIDUAL, f"Winner’s mean {mean:.3f}", at=0.9, width=2.5),
    ]
    x, y = Axis("σ̂²/σ²", edges[0], edges[-1]), Axis("Share of runs", 0, 0.25, "percent")
    return Figure(f"The noise estimate in {plan.runs} runs", x, y, marks)


def sentence(table: TableSource, pool: int, draft: bool) -> str:
    plan = Plan.of(table, pool, draft)
    runs = on_noise(plan)
    bias, margin = float(runs.bias.mean), max(float(runs.bias.margin), 0.001)
    return (
        f"On pure noise, the kept features’ 95% intervals cover the truth "
        f"{share(1 - runs.tests.significant, runs.tests.margin)} of the time, and the winner’s σ̂² "
        f"is {percent_with_margin(abs(bias), margin, 1)} too "
        f"{'small' if bias <= 0 else 'large'} on average.{caveats(plan)}"
    )


def formula(table: TableSource, pool: int, draft: bool) -> Formula:
    runs = on_noise(Plan.of(table, pool, draft))
    return Formula(
        r"E\,\hat\sigma^2 = E\,\frac{\text{RSS}}{n-d-1} \approx "
        rf"{tex(1 + float(runs.bias.mean))}\,\sigma^2",
        r"P(|\hat\beta - \beta| \le t_{0.975}\,\text{SE} \mid \text{kept}) \approx "
        + tex(1 - runs.tests.significant, 2),
    )


VIEW = View(
    "intervals", "Too sure", [Tile([coverage, variance], sentence, sliders=[POOL])], formula
)
