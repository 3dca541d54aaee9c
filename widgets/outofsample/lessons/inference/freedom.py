"""The view of the degrees of freedom that a search spends."""

import numpy as np

from outofsample.data.sources import TableSource
from outofsample.live import looks
from outofsample.live.axes import Axis
from outofsample.live.content import Figure, Formula
from outofsample.live.lesson import Tile, View
from outofsample.live.marks import Mark, band, line, segments
from outofsample.live.words import count, number, strong, tex
from outofsample.studies.inference.freedom import MOST_SIZE, Freedom, freedom
from outofsample.studies.inference.plan import Plan

from .common import POOL, caveats


def _runs(table: TableSource, pool: int, draft: bool) -> tuple[Plan, Freedom]:
    plan = Plan.of(table, pool, draft, quick_up_to=8)
    return plan, freedom(plan)


def _reach(plan: Plan) -> tuple[Axis, float]:
    """The size axis, and the most that any step of the slider can spend along it."""
    most = min(plan.table.p, plan.n - 1)
    last = min(most, MOST_SIZE)
    return Axis.counting("Subset size d", 0, last), 1.1 * min(most + 1, 3.5 * last)


def spent(table: TableSource, pool: int, draft: bool) -> Figure:
    plan, runs = _runs(table, pool, draft)
    sizes, d, noise = np.arange(len(runs.fixed)), runs.widest, runs.on_noise
    marks: list[Mark] = [
        line(sizes, runs.fixed, looks.THEORY, "Fixed in advance: d + 1", at=0.7),
        segments(d, runs.fixed[d], d, noise.mean[d], looks.OPTIMISM, width=5),
    ]
    for found, look, name, at in (
        (noise, looks.OPTIMISM, "Search on noise", 0.3),
        (runs.on_signal, looks.TEST, "On this table’s truth", 0.55),
    ):
        if found is not None:
            marks += [
                band(sizes, found.low, found.high, look, label=False),
                line(sizes, found.mean, look, name, markers=True, at=at),
            ]
    x, top = _reach(plan)
    y = Axis("Degrees of freedom", 0, top)
    return Figure(f"What the search spends, in {plan.runs} runs", x, y, marks)


def undercharged(table: TableSource, pool: int, draft: bool) -> Figure:
    plan, runs = _runs(table, pool, draft)
    sizes = np.arange(len(runs.fixed))
    marks = [
        band(sizes, runs.claimed, runs.in_sample, looks.OPTIMISM, "Not charged", at=0.35),
        line(sizes, runs.in_sample, looks.IN_SAMPLE, "In-sample", markers=True, at=0.4),
        line(sizes, runs.claimed, looks.THEORY, "Training + 2(d + 1)σ²/n", at=0.7),
        line(sizes, runs.training, looks.TRAINING, "Training", markers=True, at=0.7),
    ]
    x, top = _reach(plan)
    y = Axis("Mean squared error / σ²", max(1 - top / plan.n, 0), 1 + top / plan.n)
    return Figure("So Cp charges too little (on noise)", x, y, marks)


def sentence(table: TableSource, pool: int, draft: bool) -> str:
    plan, runs = _runs(table, pool, draft)
    d = runs.widest
    found = f"{strong(f'{runs.on_noise.mean[d]:.1f}')} ± {number(runs.on_noise.margin[d], 1)}"
    if pool == 1:
        return (
            f"With one candidate there is nothing to search: size {d} spends {found} degrees of "
            f"freedom, and theory says {d + 1}.{caveats(plan)}"
        )
    real = " Real data has no known truth to repeat this on." * (not table.simulated)
    return (
        f"On pure noise, searching for {d} of {count(pool, 'candidate')} spends {found} degrees of "
        f"freedom. Cp, AIC and the t tests count only d + 1 = {strong(d + 1)}."
        f"{caveats(plan) or real}"
    )


def formula(table: TableSource, pool: int, draft: bool) -> Formula:
    _, runs = _runs(table, pool, draft)
    d = runs.widest
    return Formula(
        r"\text{df} = \frac{1}{\sigma^2} \sum_i \operatorname{Cov}(\hat y_i, y_i) \approx "
        + tex(runs.on_noise.mean[d]),
        rf"d + 1 = {d + 1}",
    )


VIEW = View(
    "freedom", "Hidden cost", [Tile([spent, undercharged], sentence, sliders=[POOL])], formula
)
