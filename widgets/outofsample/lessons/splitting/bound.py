"""The view that puts the guarantee to its hardest test."""

import numpy as np

from outofsample.live import looks
from outofsample.live.axes import Axis
from outofsample.live.content import Figure, Formula
from outofsample.live.lesson import Results, Sampled, Tile, View
from outofsample.live.marks import boxes, cursor, dots, layer, line, text, vline
from outofsample.live.shared import CANDIDATES
from outofsample.live.words import number, percent, strong, tex
from outofsample.studies.common.monte_carlo import Simulated
from outofsample.studies.common.rivals import (
    BOUND,
    CONFUSING,
    DISTANCES,
    RUNS,
    chance_fooled,
    rivals,
)

from ..drawings.margins import margin_band
from ..drawings.rivals import CANDIDATES_AXIS
from .common import require_noise

_TRIED = (1.0, CONFUSING, 3.0, BOUND)


def _radius(n: int, sigma: float, seed: int, candidates: int) -> float:
    return BOUND * float(rivals(n, sigma, seed, (candidates,), BOUND).unit[0] ** 0.5)


def wrong_picks(n: int, sigma: float, seed: int, candidates: int) -> Figure:
    require_noise(sigma)
    exact = chance_fooled(n, candidates)
    found = [rivals(n, sigma, seed, (candidates,), each).fooled.mean[0] for each in _TRIED]
    marks = [
        *layer(
            "bound",
            boxes(BOUND, DISTANCES[-1], 1 / candidates, 1, looks.MUTED, "Ruled out", alpha=0.2),
            text(5, [0.82, 0.73], ["Never", "above 1/K"], looks.DATA),
            vline(BOUND, looks.GUIDE, "The bound"),
        ),
        line(DISTANCES, exact, looks.COST, "Exact", width=3, at=0.25),
        dots(_TRIED, found, looks.DATA, "Simulated", size=10),
    ]
    x = Axis("Distance from the truth, in σ√(log(K)/n)", 0, DISTANCES[-1])
    y = Axis("Chance that a wrong one wins", 0, 1.05, "percent")
    return Figure(
        "Wrong candidates, from near to far",
        x,
        y,
        marks,
        data=lambda: {
            "Series": ["Exact"] * len(exact) + ["Simulated"] * len(found),
            x.label: [*DISTANCES, *_TRIED],
            y.label: [*exact, *found],
        },
    )


def bound_held(
    n: int, sigma: float, seed: int, candidates: int, candidates_steps: tuple[int, ...]
) -> Figure:
    steps = candidates_steps
    failed = rivals(n, sigma, seed, steps, BOUND).fooled
    kept = Simulated(1 - failed.mean, failed.margin)
    marks = [
        cursor(candidates),
        margin_band(steps, kept, looks.FIT),
        line(steps, 1 - 1 / np.array(steps), looks.THEORY, "Guaranteed: 1 − 1/K", width=2, at=0.2),
        line(steps, kept.mean, looks.FIT, "Held", width=3, at=0.1),
        dots(candidates, kept.mean[steps.index(candidates)], looks.FIT, size=13),
    ]
    y = Axis("Share of runs", 0.48, 1.04, "percent")
    return Figure("How often the bound held", CANDIDATES_AXIS, y, marks)


def sentence(n: int, sigma: float, seed: int, candidates: int) -> str:
    if not sigma:
        return "With no noise the bound is 0, and the pick is always the truth itself."
    runs = rivals(n, sigma, seed, (candidates,), BOUND)
    kept = round(RUNS * (1 - runs.fooled.mean[0]))
    exact = np.interp(BOUND, DISTANCES, chance_fooled(n, candidates))
    radius = number(_radius(n, sigma, seed, candidates))
    unlucky = kept / RUNS < 1 - 1 / candidates
    promised = 10_000 * (candidates - 1) // candidates / 10_000  # rounded down, for “at least”
    return (
        f"If the truth is a candidate, the pick is within {radius} of it at least "
        f"{strong(percent(promised, 2))} of the time. In the hardest test, this held in "
        f"{kept:,} of {RUNS:,} runs: {strong(percent(kept / RUNS, 2))}."
    ) + f" That is bad luck: the exact chance of a miss is {number(exact, 2)}." * bool(unlucky)


def formula(n: int, sigma: float, seed: int, candidates: int) -> Formula:
    radius = _radius(n, sigma, seed, candidates)
    return Formula(
        rf"\|\text{{pick}} - f\| \le 4\sigma\sqrt{{\frac{{\log K}}{{n}}}} = {tex(radius)}",
        rf"\text{{with probability at least }} 1 - \frac1K = {tex(1 - 1 / candidates, 4)}",
    )


def numbers(n: int, sigma: float, seed: int, candidates: int) -> Results:
    runs = rivals(n, sigma, seed, (candidates,), BOUND)
    return {
        "bound": _radius(n, sigma, seed, candidates),
        "guaranteed_rate": 1 - 1 / candidates,
        "held_rate": 1 - runs.fooled.mean[0],
    }


def widening(n: int, sigma: float, seed: int, candidates: int) -> str:
    few, now = (_radius(n, sigma, seed, each) for each in (16, candidates))
    return (
        f"The bound changes slowly with K. For 16 candidates it is {strong(few)}, and for "
        f"{candidates:,} it is {strong(now)}."
    )


VIEW = View(
    "bound",
    "Error bound",
    [Tile([wrong_picks, bound_held], sentence, sliders=[CANDIDATES])],
    formula,
    question="How far from the truth can the pick be?",
    numbers=numbers,
    sampled=Sampled(
        "held_rate",
        "Simulated share in which the bound holds",
        theory="guaranteed_rate",
        theory_label="Guaranteed",
    ),
)
