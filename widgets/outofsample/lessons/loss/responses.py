"""The view in which the distribution is the current data's own responses."""

import math

import numpy as np

from outofsample.data.sources import CurveSource
from outofsample.live.axes import Axis
from outofsample.live.content import Figure, Formula
from outofsample.live.controls import FIRST, Choice, Slider
from outofsample.live.lesson import Tile, View
from outofsample.live.marks import histogram, vline
from outofsample.live.words import count, number, short, strong
from outofsample.studies.loss.risk import response_histogram, response_risk

from . import floor

_LARGEST = 9e14  # that a slider can hold


def _levels(curve: CurveSource) -> list[float]:
    """Round guesses across the responses, and the two best ones."""
    risk = response_risk(curve, "squared")
    span = np.ptp(risk.guesses)
    decimals = -math.floor(math.log10(span / 45))
    step = min(m * 10.0**-decimals for m in (2, 5, 10) if span <= 45 * m * 10.0**-decimals)
    first, last = math.ceil(risk.guesses[0] / step), math.floor(risk.guesses[-1] / step)
    even = [round(i * step, decimals) for i in range(first, last + 1)]
    best = [round(each, decimals + 1) for each in (risk.outcomes.mean, risk.outcomes.median)]
    return sorted({float(each) + 0 for each in np.clip([*even, *best], -_LARGEST, _LARGEST)})


LEVEL = Slider("level", "Guess c", _levels, default=FIRST, whole=False)
LOSS = Choice(
    "response_loss",
    "Loss",
    {name: floor.LOSS_LABELS[name] for name in ("squared", "absolute")},
    "squared",
)


def _across(curve: CurveSource, label: str) -> Axis:
    return Axis.around(label, response_risk(curve, "squared").guesses, pad=0.01)


def distribution(curve: CurveSource, level: float) -> Figure:
    edges, shares = response_histogram(curve)
    marks = [
        histogram(edges, shares, floor.OUTCOME, "Share of rows"),
        vline(level, floor.GUESS, f"Your guess: {short(level)}", width=3.5),
    ]
    up = Axis.around("Share of rows", 0, shares, scale="percent", pad=0.15)
    return Figure(f"The {count(curve.n, 'response')}", _across(curve, curve.y_label), up, marks)


def expected(curve: CurveSource, response_loss: str, level: float) -> Figure:
    risk = response_risk(curve, response_loss)
    best = floor.best_guess(risk, f"the {floor.BEST_GUESS[response_loss]}, {number(risk.best)}")
    up = Axis.around("Mean loss over the rows", 0, risk.curve)
    return floor.expected_loss(risk, level, _across(curve, "Guess c"), up, best)


def sentence(curve: CurveSource, response_loss: str, level: float) -> str:
    risk = response_risk(curve, response_loss)
    return (
        f"On these rows, guessing {strong(short(level))} {floor.verdict(risk, level)} Their "
        f"{floor.BEST_GUESS[response_loss]}, {strong(risk.best)}, is best for this sample, and "
        "only an estimate of what is best for new rows."
    )


def formula(curve: CurveSource, response_loss: str, level: float) -> Formula:
    return Formula(*floor.number_formula(response_risk(curve, response_loss), response_loss, level))


VIEW = View(
    "data",
    "On data",
    [Tile([distribution, expected], sentence, sliders=[LEVEL], controls=[LOSS])],
    formula,
)
