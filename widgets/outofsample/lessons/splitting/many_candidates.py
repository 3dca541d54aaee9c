"""The view of excess error against K and against n, when the truth is a candidate."""

from dataclasses import replace

import numpy as np

from outofsample.live import looks
from outofsample.live.axes import Axis
from outofsample.live.content import Answer, Figure, Formula
from outofsample.live.lesson import Results, Sampled, Tile, View
from outofsample.live.marks import dots, hline, line, note
from outofsample.live.shared import CANDIDATES
from outofsample.live.words import number, short, strong, tex
from outofsample.stats.arrays import Undefined
from outofsample.studies.common.rivals import CONFUSING, RUNS, by_rows, one_run, rivals

from ..drawings.margins import margin_band
from ..drawings.rivals import CANDIDATES_AXIS, rivals_cost, rivals_sentence
from .common import require_noise

FEW, MANY = 16, 4_096
_ROWS = (10, 20, 50, 100, 200, 500, 1_000)
# All of the first rivals, and fewer where a log axis crowds them.
_SHOWN = np.geomspace(2, MANY, 400).round()


def one_validation_set(n: int, sigma: float, seed: int, candidates: int) -> Figure:
    require_noise(sigma)
    gaps, widest = one_run(n, sigma, seed, candidates), one_run(n, sigma, seed, MANY)
    places, wins = np.arange(2, candidates + 1), gaps < 0
    shown = ~wins & np.isin(places, _SHOWN)
    worse = "Worse" if shown.sum() == (~wins).sum() else "Worse (some shown)"
    marks = [
        hline(0, looks.TRUTH, "Truth", at=0.0),
        dots(places[shown], gaps[shown], looks.MUTED, worse, size=7, alpha=0.7),
        dots(places[wins], gaps[wins], looks.PICK, "Better, by luck", size=14),
    ]
    x = replace(CANDIDATES_AXIS, label="Candidate number")
    y = Axis.around("Score minus the truth’s", widest, gaps, -0.25 * widest.max())
    return Figure(
        "Scores on one validation set",
        x,
        y,
        marks,
        data=lambda: {x.label: places, y.label: gaps},
    )


def _growth(n: int, sigma: float, seed: int, candidates: int) -> float | None:
    """Excess error as a multiple of that among FEW, unless there was none."""
    few, now = rivals(n, sigma, seed, (FEW, candidates)).cost.mean
    return float(now / few) if few else None


def excess_by_candidates(
    n: int, sigma: float, seed: int, candidates: int, candidates_steps: tuple[int, ...]
) -> Figure:
    figure = rivals_cost(n, sigma, seed, candidates, candidates_steps)
    factor = _growth(n, sigma, seed, candidates)
    if candidates <= FEW or factor is None:
        return figure
    few, now = rivals(n, sigma, seed, (FEW, candidates)).cost.mean
    comparison = [
        dots(FEW, few, looks.COST, size=11, hollow=True),
        note(candidates, now, f"{number(factor, 2)}× that at {FEW}", looks.COST),
    ]
    return replace(figure, marks=[*figure.marks, *comparison])


def excess_by_rows(n: int, sigma: float, seed: int, candidates: int) -> Figure:
    require_noise(sigma)
    rows = tuple(sorted({*_ROWS, n}))
    runs = by_rows(rows, sigma, seed, candidates)
    marks = [
        margin_band(rows, runs.cost, looks.COST),
        line(rows, runs.unit, looks.THEORY, "σ² log(K)/n", width=1.8, at=0.6),
        line(rows, runs.cost.mean, looks.COST, "Simulated", width=3, at=0.8),
        dots(n, runs.cost.mean[rows.index(n)], looks.COST, size=13),
    ]
    x = Axis.around("Validation rows n", rows, scale="log", pad=0.03)
    most = CONFUSING**2 * sigma**2 * np.log(MANY) / rows[0]
    y = Axis.around("Excess error", sigma**2 / 2_500, most, scale="log", pad=0.02)
    return Figure("Excess error against rows", x, y, marks)


def sentence(
    n: int, sigma: float, seed: int, candidates: int, candidates_steps: tuple[int, ...]
) -> str:
    finding = rivals_sentence(n, sigma, seed, candidates, candidates_steps)
    if not sigma:
        return finding
    runs = rivals(n, sigma, seed, (candidates,))
    multiple = strong(number(runs.cost.mean[0] / runs.unit[0], 2) + "×")
    return (
        f"{finding} This excess is {multiple} σ² log(K)/n. Over {RUNS:,} runs, it is known to "
        f"within ±{number(runs.cost.margin[0], 1)}."
    )


def formula(n: int, sigma: float, seed: int, candidates: int) -> Formula:
    runs = rivals(n, sigma, seed, (candidates,))
    return Formula(
        r"\text{mean excess} = P(\text{a wrong one wins}) \cdot \frac{4\sigma^2 \log K}{n}",
        rf"= {tex(runs.fooled.mean[0])} \cdot \frac{{4 \cdot {short(sigma)}^2 \log {candidates}}}"
        rf"{{{n}}} = {tex(runs.cost.mean[0])}",
    )


def growth(n: int, sigma: float, seed: int) -> Answer:
    require_noise(sigma)
    if (factor := _growth(n, sigma, seed, MANY)) is None:
        raise Undefined(f"With so few rows, no wrong candidate among {FEW} was ever picked.")
    few, many = rivals(n, sigma, seed, (FEW, MANY)).cost.mean
    return Answer(
        factor,
        f"It goes from {strong(few)} to {strong(many)}, though K is {MANY // FEW} times as large.",
    )


def numbers(n: int, sigma: float, seed: int, candidates: int) -> Results:
    runs, factor = rivals(n, sigma, seed, (candidates,)), _growth(n, sigma, seed, MANY)
    results = {"excess_error": runs.cost.mean[0], "wrong_pick_rate": runs.fooled.mean[0]}
    return results if factor is None else results | {"growth": factor}


VIEW = View(
    "rivals",
    "Many candidates",
    [
        Tile(
            [one_validation_set, excess_by_candidates, excess_by_rows],
            sentence,
            sliders=[CANDIDATES],
        )
    ],
    formula,
    question="Does it hurt to try more models?",
    numbers=numbers,
    sampled=Sampled("excess_error", "Simulated mean excess error"),
)
