"""The view of selecting before cross-validating, on its own wide table of noise."""

import numpy as np

from outofsample.live import looks
from outofsample.live.axes import Axis
from outofsample.live.content import Answer, Figure, Formula
from outofsample.live.controls import Slider
from outofsample.live.lesson import Tile, View
from outofsample.live.looks import Look
from outofsample.live.marks import Mark, band, cursor, dots, hline, line, segments
from outofsample.live.words import number, strong, tex
from outofsample.studies.inference.leak import LEAK_FOLDS, LEAK_ROWS, LEAK_RUNS, LEAK_SIZE, leak

from ..answers import one_of_three

WIDTH = Slider(
    "noise_features", "Candidate features", (10, 15, 20, 30, 50, 100, 200, 300, 500), 200
)
KEEP = Slider("keep", "Features kept", range(1, LEAK_SIZE + 1), 5)

_WAYS = {
    "Select, then CV": Look("red", looks.DASHED, "square"),
    "Select in each fold": looks.CROSS_VALIDATION,
    "True test error": looks.TEST,
}
_ERRORS = Axis("Mean squared error", 0, 3.2)
VERDICTS = ("Well below σ²", "About σ²", "Well above σ²")


def by_size(seed: int, noise_features: int, keep: int) -> Figure:
    sizes = np.arange(LEAK_SIZE + 1)
    marks: list[Mark] = [cursor(keep), hline(1, looks.GUIDE, "Noise floor σ²")]
    means = leak(seed, noise_features).means()
    for (name, look), errors, at in zip(_WAYS.items(), means, (0.4, 0.4, 0.9), strict=True):
        marks += [
            band(sizes, errors.low, errors.high, look, label=False, alpha=0.15),
            line(sizes, errors.mean, look, name, markers=True, at=at),
        ]
    x = Axis.counting("Features kept by forward search", 0, LEAK_SIZE)
    return Figure(f"{LEAK_ROWS} rows of noise, {noise_features:,} features", x, _ERRORS, marks)


def each_run(seed: int, noise_features: int, keep: int) -> Figure:
    runs, spread = leak(seed, noise_features), np.linspace(-0.25, 0.25, LEAK_RUNS)
    marks: list[Mark] = [hline(1, looks.GUIDE)]
    ways = zip(_WAYS.items(), (runs.before, runs.inside, runs.test), runs.means(), strict=True)
    for i, ((name, look), errors, average) in enumerate(ways):
        mean = average.mean[keep]
        marks += [
            dots(
                i + spread, errors[keep], look, name, label=False, size=7, alpha=0.6, numbered=False
            ),
            segments(i - 0.35, mean, i + 0.35, mean, looks.DATA, width=3),
        ]
    x = Axis.named(("Select first", "In each fold", "Truth"))
    return Figure(f"Each of {LEAK_RUNS} runs, keeping {keep}", x, _ERRORS, marks)


def sentence(seed: int, noise_features: int, keep: int) -> str:
    before, inside, test = (
        f"{strong(f'{errors.mean[keep]:.2f}')} ± {errors.margin[keep]:.2f}"
        for errors in leak(seed, noise_features).means()
    )
    return (
        f"Nothing can beat σ² = 1 here. Select {keep} first, and {LEAK_FOLDS}-fold CV "
        f"reports {before}. Select inside each fold, and it reports {inside}. The true error is "
        f"{test}."
    )


def formula(seed: int, noise_features: int, keep: int) -> Formula:
    before, inside, _ = (tex(e.mean[keep]) for e in leak(seed, noise_features).means())
    error = r"\frac1n \sum_i (y_i - \hat f_{-k(i)}(x_i;\, S%s))^2 = "
    return Formula(
        r"\text{first: } " + error % "" + before,
        r"\text{inside: } " + error % "_{-k(i)}" + inside,
    )


def reported(seed: int, noise_features: int, keep: int) -> Answer:
    before, _, test = (errors.mean[keep] for errors in leak(seed, noise_features).means())
    return Answer(
        one_of_three(VERDICTS, first=before <= 0.8, last=before > 1.2),
        f"It reports {strong(before, 2)} where the truth is {number(test, 2)}. The held-out rows "
        "had already helped to choose the features.",
    )


VIEW = View(
    "leak",
    "Leaky CV",
    [Tile([by_size, each_run], sentence, sliders=[WIDTH, KEEP], layout="aaaabbb")],
    formula,
)
