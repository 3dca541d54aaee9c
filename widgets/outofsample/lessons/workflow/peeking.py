"""The view of choosing on the test set."""

import numpy as np

from outofsample.live import looks
from outofsample.live.axes import Axis
from outofsample.live.content import Answer, Figure, Formula
from outofsample.live.controls import Slider
from outofsample.live.lesson import EVERY_FAMILY, Results, Sampled, Tile, View
from outofsample.live.marks import cursor, dots, hline, layer, line
from outofsample.live.words import count, short, strong, tex, with_margin
from outofsample.studies.common.monte_carlo import Simulated
from outofsample.studies.workflow.peeking import (
    MOST_MODELS,
    RUNS,
    TRUE_ERROR,
    bound,
    peeking,
    spread,
)

from ..drawings.axes import log_axis
from ..drawings.margins import margin_band

_STEPS = (1, 2, 3, 5, 10, 20, 30, 50, 100, 200, 300, 500, MOST_MODELS)
TRIED = Slider("tried", "Models tried K", _STEPS, 10)
ROWS = Slider("test_rows", "Test rows m", (25, 50, 100, 200, 500, 1_000), 50)
ASKED = 200
_ERRORS = Axis("Mean squared error", 0.4, 1.9)


def _models(label: str) -> Axis:
    return log_axis(label, 0.8, 1.25 * MOST_MODELS, (1, 10, 100, MOST_MODELS))


def one_test_set(seed: int, tried: int, test_rows: int) -> Figure:
    scores, places = peeking(seed, test_rows).scores[:tried], np.arange(1, tried + 1)
    size = 14 if tried <= 30 else 8
    marks = [
        hline(TRUE_ERROR, looks.TRUTH, "True test error", at=0.1),
        dots(
            places,
            scores,
            looks.TEST,
            "Test error",
            label=False,
            size=size,
            numbered=False,
            alpha=0.7,
        ),
        dots(scores.argmin() + 1, scores.min(), looks.PICK, "Reported", size=18),
    ]
    return Figure("One test set", _models("Model number"), _ERRORS, marks)


def reported_by_models(seed: int, tried: int, test_rows: int) -> Figure:
    steps, lowest = np.array(_STEPS), peeking(seed, test_rows).lowest
    shown = Simulated(lowest.mean[steps - 1], lowest.margin[steps - 1])
    marks = [
        cursor(tried),
        hline(TRUE_ERROR, looks.TRUTH, "True test error"),
        margin_band(steps, shown, looks.PICK),
        line(steps, shown.mean, looks.PICK, "Reported", width=3, at=0.8),
        *layer("bound", line(steps, bound(steps, test_rows), looks.THEORY, "Bound", at=0.5)),
    ]
    return Figure(f"The mean over {RUNS} test sets", _models("Models tried K"), _ERRORS, marks)


def _reported(seed: int, tried: int, test_rows: int) -> Simulated:
    return peeking(seed, test_rows).lowest.at(tried - 1)


def sentence(seed: int, tried: int, test_rows: int) -> str:
    reported = _reported(seed, tried, test_rows)
    said = (
        f"Every model’s true test error is {strong(TRUE_ERROR)}. Try {count(tried, 'model')} on "
        f"{test_rows:,} test rows, and on average you report "
        + with_margin(reported.mean, reported.margin)
    )
    if tried == 1:
        return f"{said}. With no choice to make, the test error is fair."
    return f"{said}. The gap grows as √(log\u00a0K), and shrinks as 1/√m."


def formula(seed: int, tried: int, test_rows: int) -> Formula:
    gap = TRUE_ERROR - _reported(seed, tried, test_rows).mean
    return Formula(
        r"\text{true} - E[\text{reported}] \le s\sqrt{2 \log K} = "
        rf"{tex(spread(test_rows))} \sqrt{{2 \log {tried}}} = "
        + tex(float(TRUE_ERROR - bound(tried, test_rows))),
        rf"\text{{simulated gap}} = {tex(float(gap), 2)}",
    )


def numbers(seed: int, tried: int, test_rows: int) -> Results:
    return {"reported_error": _reported(seed, tried, test_rows).mean, "true_error": TRUE_ERROR}


def too_low(seed: int, test_rows: int) -> Answer:
    reported = float(_reported(seed, ASKED, test_rows).mean)
    share = 1 - reported / TRUE_ERROR
    return Answer(
        round(100 * share),
        f"We report {strong(reported)} for a model whose true test error is {short(TRUE_ERROR)}.",
    )


VIEW = View(
    "peeking",
    "Peeking",
    [Tile([one_test_set, reported_by_models], sentence, sliders=[TRIED, ROWS])],
    formula,
    question="What harm is there in another look?",
    numbers=numbers,
    sampled=Sampled(
        "reported_error",
        "Simulated mean of the reported error",
        theory="true_error",
        theory_label="True test error",
    ),
    families=EVERY_FAMILY,
)
