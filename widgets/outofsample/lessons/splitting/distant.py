"""The view in which the truth is far from every candidate."""

import numpy as np

from outofsample.live import looks
from outofsample.live.axes import Axis
from outofsample.live.content import Answer, Figure, Formula
from outofsample.live.lesson import Results, Sampled, Tile, View
from outofsample.live.marks import dots, layer, line, text
from outofsample.live.shared import N
from outofsample.live.words import number, percent, strong, tex, with_margin
from outofsample.studies.common.monte_carlo import Simulated
from outofsample.studies.splitting.distant import COST_FACTOR, OFFSET, RUNS, distant

from ..drawings.margins import margin_whiskers
from .common import require_noise

_SHOWN = 100


def picks(n: int, sigma: float, seed: int) -> Figure:
    require_noise(sigma)
    runs, order = distant(n, sigma, seed), np.arange(1, _SHOWN + 1)
    means, wrong = runs.means[:_SHOWN], runs.wrong[:_SHOWN]
    reach, top = max(0.56, 2.2 * sigma), 1.15 * _SHOWN
    marks = [
        line([0, 0], [0, top], looks.BEST, "Always 0", width=3),
        line([1, 1], [0, top], looks.COST, "Always 1", width=3),
        line([runs.truth] * 2, [0, top], looks.TRUTH, "Truth", width=2),
        *layer(
            "runs",
            line([0.5, 0.5], [-11, _SHOWN], looks.MUTED, width=1),
            dots(means[~wrong], order[~wrong], looks.BEST, size=7, numbered=False),
            dots(means[wrong], order[wrong], looks.PICK, size=11, numbered=False),
            text(0.5 - 0.04 * reach, -6, ["← picks 0"], looks.BEST, align="right"),
            text(0.5 + 0.04 * reach, -6, ["picks 1 →"], looks.COST, align="left"),
        ),
    ]
    x = Axis("Mean of y", 0.5 - reach, 0.5 + reach)
    y = Axis("Validation set", -11, top, "whole")
    return Figure(
        "Two candidates, and neither is the truth",
        x,
        y,
        marks,
        data=lambda: {y.label: order, x.label: means, "Pick": wrong.astype(int)},
    )


def excess_by_rows(n: int, n_steps: tuple[int, ...], sigma: float, seed: int) -> Figure:
    require_noise(sigma)
    steps, runs = n_steps, [distant(rows, sigma, seed) for rows in n_steps]
    unit, theory = [each.unit for each in runs], [each.theory for each in runs]
    cost = Simulated.joined([each.cost for each in runs])
    marks = [
        *layer("log K", line(steps, unit, looks.THEORY, "σ² log(K)/n", width=2, at=0.7)),
        line(steps, theory, looks.COST, f"{COST_FACTOR:.2f}σ/√n", width=1.5, at=0.55),
        margin_whiskers(steps, cost, looks.COST),
        dots(steps, cost.mean, looks.COST, "Simulated", size=7),
        dots(n, distant(n, sigma, seed).cost.mean, looks.COST, size=15),
    ]
    x = Axis.around("Validation rows n", steps, scale="log", pad=0.04)
    y = Axis.around("Excess error", unit, theory, scale="log")
    return Figure("Excess error falls as 1/√n", x, y, marks)


def sentence(n: int, sigma: float, seed: int) -> str:
    require_noise(sigma)
    runs = distant(n, sigma, seed)
    cost, margin = float(runs.cost.mean), float(runs.cost.margin)
    return (
        f"With {n:,} rows the worse candidate wins {percent(runs.wrong.mean())} of {RUNS:,} runs. "
        f"The excess error is {with_margin(cost, margin)}, or "
        f"{strong(number(cost / runs.unit, 2) + '×')} σ² log(K)/n. That multiple grows with n."
    )


def formula(n: int, sigma: float, seed: int) -> Formula:
    runs = distant(n, sigma, seed)
    return Formula(
        rf"f = \tfrac12 - {OFFSET}\,\sigma/\sqrt n = {tex(runs.truth)}",
        rf"\text{{mean excess}} = \Phi(-{OFFSET}) \cdot (1 - 2f)"
        rf" = {COST_FACTOR:.2f}\,\sigma/\sqrt n = {tex(runs.theory)}",
    )


FEW, MANY = 10, 1_000
FACTORS = {"No smaller": 1, "10 times smaller": 10, "100 times smaller": 100}


def _few_and_many(sigma: float, seed: int) -> list[float]:
    return [float(distant(n, sigma, seed).cost.mean) for n in (FEW, MANY)]


def fall(sigma: float, seed: int) -> Answer:
    require_noise(sigma)
    few, many = _few_and_many(sigma, seed)
    return Answer(
        min(FACTORS, key=lambda choice: abs(np.log(FACTORS[choice] * many / few))),
        f"It goes from {strong(few)} to {strong(many)}. It falls as 1/√n, not as 1/n.",
    )


def numbers(n: int, sigma: float, seed: int) -> Results:
    runs = distant(n, sigma, seed)
    results = {"excess_error": float(runs.cost.mean), "wrong_pick_rate": float(runs.wrong.mean())}
    if sigma:
        few, many = _few_and_many(sigma, seed)
        results["fall_factor"] = few / many
    return results


VIEW = View(
    "distant",
    "Misspecification",
    [Tile([picks, excess_by_rows], sentence, sliders=[N])],
    formula,
    question="What if every candidate is wrong?",
    numbers=numbers,
    sampled=Sampled("wrong_pick_rate", "Simulated share of wrong picks"),
)
