"""The view of selecting before cross-validating, on its own wide table of noise."""

import numpy as np

from outofsample.live import looks
from outofsample.live.axes import Axis
from outofsample.live.content import Answer, Figure, Formula
from outofsample.live.controls import Slider
from outofsample.live.lesson import Results, Sampled, Tile, View
from outofsample.live.looks import Look
from outofsample.live.marks import Mark, band, cursor, dots, hline, layer, line, segments
from outofsample.live.words import number, strong, tex
from outofsample.studies.inference.leak import LEAK_FOLDS, LEAK_ROWS, LEAK_RUNS, LEAK_SIZE, leak

from ..answers import one_of_three
from ..drawings.records import by_column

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


def error_by_size(seed: int, noise_features: int, keep: int) -> Figure:
    sizes = np.arange(LEAK_SIZE + 1)
    marks: list[Mark] = [cursor(keep), hline(1, looks.GUIDE, "Noise variance σ²")]
    means = leak(seed, noise_features).means()
    for (name, look), errors, at in zip(_WAYS.items(), means, (0.4, 0.4, 0.9), strict=True):
        marks += layer(
            name,
            band(sizes, errors.low, errors.high, look, label=False, alpha=0.15),
            line(sizes, errors.mean, look, name, markers=True, at=at),
        )
    x = Axis.counting("Features kept by forward selection", 0, LEAK_SIZE)
    return Figure(f"{LEAK_ROWS} rows of noise, {noise_features:,} features", x, _ERRORS, marks)


def error_by_sample(seed: int, noise_features: int, keep: int) -> Figure:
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
    x = Axis.named(("Select first", "In each fold", "Test error"))
    rows = [
        (name, sample, error)
        for name, errors in zip(_WAYS, (runs.before, runs.inside, runs.test), strict=True)
        for sample, error in enumerate(errors[keep], 1)
    ]
    title, header = f"{LEAK_RUNS} samples, keeping {keep}", ["Way", "Sample", _ERRORS.label]
    return Figure(title, x, _ERRORS, marks, data=lambda: by_column(header, rows))


def sentence(seed: int, noise_features: int, keep: int) -> str:
    before, inside, test = (
        f"{strong(f'{errors.mean[keep]:.2f}')} ± {errors.margin[keep]:.2f}"
        for errors in leak(seed, noise_features).means()
    )
    return (
        f"Nothing can beat σ² = 1 here. Select {keep} first, and {LEAK_FOLDS}-fold CV "
        f"reports {before}. Select inside each fold, and it reports {inside}. The test error is "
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
        f"It reports {strong(before, 2)} where the true test error is {number(test, 2)}.",
    )


def numbers(seed: int, noise_features: int, keep: int) -> Results:
    names = "select_first_cv_error", "cv_error", "test_error"
    errors = (each.mean[keep] for each in leak(seed, noise_features).means())
    return dict(zip(names, errors, strict=True))


VIEW = View(
    "leak",
    "Data leakage",
    [Tile([error_by_size, error_by_sample], sentence, sliders=[WIDTH, KEEP], layout="aaaabbb")],
    formula,
    question="May we select first, and cross-validate after?",
    numbers=numbers,
    sampled=Sampled("select_first_cv_error", "Mean CV error when selecting first"),
)
